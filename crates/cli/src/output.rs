//! Results go to standard output and everything else to standard error.
//!
//! `println!` panics on a closed pipe, so commands print through this module.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use symlife::{Error, Genome, Result};
use tabwriter::{Alignment, TabWriter};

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

/// Prints the one value of `--json`.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(|cause| Error::Failed(format!("cannot write JSON: {cause}")))?;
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

/// Rows whose cells are parted by tabs, in columns. All but the last are aligned on the right.
pub fn table(header: &str, rows: impl Iterator<Item = String>) -> String {
    let mut writer = TabWriter::new(Vec::new()).alignment(Alignment::Right).padding(2).minwidth(0);
    for line in std::iter::once(header.to_owned()).chain(rows) {
        writeln!(writer, "{line}").expect("memory takes any write");
    }
    let text = String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("the cells are text");
    Vec::from_iter(text.lines().map(str::trim_end)).join("\n")
}

/// A score with its interval.
pub fn estimate(score: f64, (low, high): (f64, f64)) -> String {
    format!("{score:.3} (95% confidence: {low:.3} to {high:.3})")
}

/// The library's words, with a flag for each argument that they name.
pub fn with_flags(text: impl Display) -> String {
    symlife::worded(text, |name| format!("--{}", name.replace('_', "-")))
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
    shlex::try_quote(word).map_or(word.into(), Into::into)
}

/// A genome's picture and a blank line, unless it is too large for a terminal.
pub fn drawn(genome: &Genome) -> Option<String> {
    const LARGEST: u32 = 60;
    let spaced = |row: &String| row.chars().fold(" ".to_owned(), |line, cell| format!("{line} {cell}")) + "\n";
    (genome.longest_side() <= LARGEST).then(|| genome.marked_rows().iter().map(spaced).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_last_row_with_an_empty_last_cell_is_aligned() {
        assert_eq!(super::table("run\tnote", ["a\t".into()].into_iter()), "run  note\n  a");
    }
}
