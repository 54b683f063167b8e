//! Users' text on its way in (any ordinary encoding) and out (messages, HTML and CSV).

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// Decodes UTF-8, or what a byte-order mark names, and makes every line end LF.
///
/// Bytes that are not valid become U+FFFD, since comments come in all encodings.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// Reads and decodes a file that the user named, of at most `max_bytes`.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::Input(format!("cannot read {}: {cause}", path.display())))?;
    if bytes.len() as u64 > max_bytes {
        return Err(Error::Input(format!("{} is too large: the limit is {max_bytes} bytes", path.display())));
    }
    Ok(decode(&bytes))
}

/// A finished template. It has escaped users' text, but XML has no way to write some characters at all.
pub(crate) fn markup_text(markup: maud::Markup) -> String {
    let is_forbidden = |c: char| (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    markup.into_string().replace(is_forbidden, "\u{FFFD}")
}

/// A user's name for something, as a CSV field that a spreadsheet will not run as a formula. A negative number is none.
pub(crate) fn csv_text(text: &str) -> Cow<'_, str> {
    let is_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// A CSV field, which is empty where there is no value.
pub(crate) fn csv_field(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

/// A header and records of the same length, as CSV.
pub(crate) fn csv_table(header: &[impl AsRef<str>], records: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(header.iter().map(|name| name.as_ref().into()).collect()).chain(records) {
        writer.write_record(record).expect("the records are of equal length");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("the fields are text")
}

/// A user's text for a message: quoted, short, and harmless to a terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A number with commas between its thousands.
pub fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

/// Such as `1 game` or `1,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordinary_encoding_gives_the_same_text() {
        let marked = "\u{FEFF}x = 1\r\né\r";
        let units = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [marked.into(), marked[3..].into(), units(u16::to_le_bytes), units(u16::to_be_bytes)] {
            assert_eq!(decode(Vec::as_slice(&bytes)), "x = 1\né\n");
        }
    }

    #[test]
    fn numbers_read_as_people_expect() {
        assert_eq!([0, 1, 1_000_020].map(|count| counted(count, "game")), ["0 games", "1 game", "1,000,020 games"]);
    }

    #[test]
    fn names_stay_text() {
        assert_eq!(markup_text(maud::html! { ("<b>&\"\u{1B}\u{FFFE}") }), "&lt;b&gt;&amp;&quot;\u{FFFD}\u{FFFD}");
        assert_eq!(csv_text("=1+1"), "'=1+1");
        assert_eq!(csv_text("acorn"), "acorn");
    }
}
