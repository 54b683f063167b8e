//! Results go to standard output and everything else to standard error.
//!
//! `println!` panics on a closed pipe, so commands print through this module.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use console::style;
use indicatif::HumanCount;
use symlife::contest::Engine;
use symlife::{Error, Genome, Result};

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
    bytes(format!("{}\n", harmless(text)).as_bytes())
}

static ON_GPU: Mutex<Option<Engine>> = Mutex::new(None);

/// If this engine has a GPU, the JSON of whichever command it plays for will say so.
pub fn report_on(engine: &Engine) {
    *ON_GPU.lock().expect("nothing panics under this lock") = engine.gpu_use().map(|_| engine.another());
}

/// Prints the one value of `--json`.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    let json = match &*ON_GPU.lock().expect("nothing panics under this lock") {
        Some(engine) => serde_json::to_value(value).map(|value| engine.sign(value).to_string()),
        None => serde_json::to_string(value),
    };
    let json = json.map_err(|cause| Error::Failed(format!("cannot write JSON: {cause}")))?;
    bytes(format!("{json}\n").as_bytes())
}

/// Prints a line on standard error.
pub fn note(text: impl Display) {
    labelled("", text);
}

fn labelled(label: impl Display, text: impl Display) {
    let _ = io::stderr().write_all(format!("{label}{}\n", harmless(text)).as_bytes());
}

pub fn warning(text: impl Display) {
    labelled(style("warning: ").for_stderr().yellow().bold(), text);
}

pub fn error(text: impl Display) {
    labelled(style("error: ").for_stderr().red().bold(), text);
}

/// Such as `1 game` or `1,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The library's words, with a flag for each argument that they name.
pub fn with_flags(text: impl Display) -> String {
    Error::Failed(text.to_string()).worded(|name| format!("--{}", name.replace('_', "-")))
}

/// Text that cannot command a terminal, whatever names it quotes.
fn harmless(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}")
}

/// A name from a file or a folder, made safe for one line of a terminal.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}

/// One word of a command that the user can paste.
pub fn quoted(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "_-./:@+".contains(c) || (cfg!(windows) && c == '\\');
    match word.chars().all(plain) {
        true => word.into(),
        false if cfg!(windows) => format!("\"{word}\""),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// A genome's picture and a blank line, unless it is too large for a terminal.
pub fn drawn(genome: &Genome) -> Option<String> {
    const LARGEST: u32 = 60;
    let spaced = |row: &String| row.chars().fold(" ".to_owned(), |line, cell| format!("{line} {cell}")) + "\n";
    (genome.longest_side() <= LARGEST).then(|| genome.marked_rows().iter().map(spaced).collect())
}
