//! From a file's bytes to plain text.

use std::io::Read;

use flate2::bufread::GzDecoder;

use crate::pattern::{Fault, Pattern};
use crate::text;

const GZIP: &[u8] = b"\x1f\x8b";

/// Each costs time even if it is empty. `bgzip` needs about 500 for the largest file.
const MAX_GZIP_MEMBERS: usize = 2000;

/// A list of cells needs one line for each.
const MAX_LINES: usize = Pattern::MAX_CELLS + 100_000;

/// How the files begin that people mistake for patterns.
const SIGNATURES: [(&[u8], &str); 15] = [
    (b"\x89PNG", "a PNG image"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a rich-text document"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive"),
    (b"BZh", "a bzip2 archive"),
    (b"\x93NUMPY", "a binary NumPy array"),
    (b"<!doctype", "an HTML page"),
    (b"<html", "an HTML page"),
    (b"<?xml", "an XML document"),
    (b"<svg", "an SVG image"),
    (b"@RULE", "a Golly rule"),
];

/// Adds what a reader gives, up to the limit. `failure` says what an error of the reader means.
fn append(bytes: &mut Vec<u8>, reader: impl Read, failure: &str) -> Result<(), Fault> {
    let room = Pattern::MAX_BYTES + 1 - bytes.len();
    reader.take(room as u64).read_to_end(bytes).map_err(|cause| format!("{failure}: {cause}"))?;
    if bytes.len() > Pattern::MAX_BYTES {
        return Err(format!("file too large: the limit is {} MiB, unzipped", Pattern::MAX_BYTES >> 20));
    }
    Ok(())
}

fn gunzip(mut zipped: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    for _ in 0..MAX_GZIP_MEMBERS {
        append(&mut bytes, GzDecoder::new(&mut zipped), "damaged or truncated gzip data")?;
        // Tapes and some transfers pad a file with zeros.
        if zipped.iter().all(|&byte| byte == 0) {
            return Ok(bytes);
        }
    }
    Err(format!("file too large: the limit is {MAX_GZIP_MEMBERS} gzip streams in one file"))
}

/// Text whose lines end in LF, and whose only spaces are ASCII.
pub(super) fn to_text(reader: impl Read) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    append(&mut bytes, reader, "cannot read it")?;
    // Some web servers gzip a download that is gzipped already.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes = gunzip(&bytes)?;
        }
    }
    let opening = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii_start();
    for (signature, kind) in SIGNATURES {
        if opening.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature)) {
            return Err(format!("this is {kind}, not a pattern file"));
        }
    }
    let text = tidy(decode(bytes));
    if text.bytes().take(4096).any(|byte| byte == 0) {
        return Err("this is binary data, not a pattern file".into());
    }
    if text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
        return Err(format!("file too large: the limit is {MAX_LINES} lines"));
    }
    Ok(text)
}

fn decode(mut bytes: Vec<u8>) -> String {
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..]) {
        return text::decode(&bytes);
    }
    // A byte that is not UTF-8 belongs to a comment, or is Latin-1's no-break space. Replacing it
    // in place, rather than by the three bytes of U+FFFD, keeps junk from tripling in size.
    let mut start = 0;
    while let Err(invalid) = str::from_utf8(&bytes[start..]) {
        start += invalid.valid_up_to();
        bytes[start] = if bytes[start] == 0xA0 { b' ' } else { b'?' };
    }
    // Converting line ends twice gives CR CR LF, which would read as a dead row after each row.
    if bytes.contains(&b'\n') && bytes.windows(3).any(|three| three == b"\r\r\n") {
        bytes.retain(|&byte| byte != b'\r');
    }
    text::decode(&bytes)
}

/// Undoes what web pages, word processors and DOS add to text.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches(['\0', '\x1a', '\n']).len());
    if text.contains("&nbsp;") {
        text = text.replace("&nbsp;", " ");
    }
    if text.is_ascii() {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            '…' => tidied.push_str("..."),
            '−' => tidied.push('-'),
            c if !c.is_ascii() && c.is_whitespace() => tidied.push(' '),
            c => tidied.push(c),
        }
    }
    tidied
}
