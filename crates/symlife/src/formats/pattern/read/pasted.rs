//! Undoing what web pages, word processors and old transfers do to a pattern's characters.

use crate::formats::text;

/// Text whose lines end in LF, and whose only spaces are ASCII.
pub(super) fn plain_text(bytes: &[u8]) -> String {
    // A page that was saved in Latin-1 has its no-break spaces as a byte that is no UTF-8.
    let pieces = bytes.utf8_chunks().flat_map(|chunk| match chunk.invalid() {
        [0xA0] => [chunk.valid().as_bytes(), b" "],
        invalid => [chunk.valid().as_bytes(), invalid],
    });
    let mut spaced = Vec::with_capacity(bytes.len());
    pieces.for_each(|piece| spaced.extend_from_slice(piece));
    // Converting line ends twice gives CR CR LF, which would read as a dead row after each row.
    if spaced.windows(3).any(|three| three == b"\r\r\n") {
        spaced.retain(|&byte| byte != b'\r');
    }

    let text = text::decode(&spaced);
    let text = text.trim_end_matches(['\0', '\x1a', '\n']).replace("&nbsp;", " ");
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '…' => plain.push_str("..."),
            '−' => plain.push('-'),
            c if !c.is_ascii() && c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}

/// What a text is, if it is a whole document. A pattern found in one may be any of its examples.
pub(super) fn document_kind(text: &str) -> Option<&'static str> {
    let opens =
        |tag: &str| text.trim_ascii_start().get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    if ["<!doctype", "<html", "<?xml", "<svg"].into_iter().any(opens) {
        return Some("an HTML page or an XML document");
    }
    opens("@RULE").then_some("a Golly rule")
}
