//! Results go to standard output and everything else to standard error.
//!
//! `println!` panics on a closed pipe, so commands print through this module.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use symlife::{Error, Result};

/// Writes bytes to standard output.
pub fn bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(|source| Error::Io { path: "standard output".into(), source })
}

/// Prints a line, or several, on standard output.
pub fn line(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

/// Prints the one value of `--json`.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    line(serde_json::to_string(value).map_err(|cause| Error::Failed(format!("cannot write JSON: {cause}")))?)
}

/// Prints a line on standard error.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warning(text: impl Display) {
    note(format_args!("{} {text}", style("warning:").for_stderr().yellow().bold()));
}

pub fn error(text: impl Display) {
    note(format_args!("{} {text}", style("error:").for_stderr().red().bold()));
}

/// A name from a file or a folder, made safe for one line of a terminal.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}
