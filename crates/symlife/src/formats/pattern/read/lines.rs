//! Numbered lines, without the quoting and the code tags that forums and mail add.

use std::fmt::Display;

use crate::formats::pattern::cells::Fault;

/// What opens a block of code, and what closes it.
const CODE_TAGS: [(&str, &str); 4] = [("[code", "[/code]"), ("<code", "</code>"), ("<pre", "</pre>"), ("```", "```")];

/// How far into a line a code block may open. Searching megabytes of junk for each tag is slow.
const MAX_LEAD_IN: usize = 10_000;

/// A line, or its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: usize,
    /// The bytes before `text` in the line.
    offset: usize,
}

impl<'a> Line<'a> {
    pub(super) fn skip(self, bytes: usize) -> Line<'a> {
        Line { text: &self.text[bytes..], offset: self.offset + bytes, ..self }
    }

    pub(super) fn indent(self) -> &'a str {
        &self.text[..self.text.len() - self.text.trim_ascii_start().len()]
    }

    pub(super) fn trimmed(self) -> Line<'a> {
        self.skip(self.indent().len())
    }

    /// What follows a prefix, in either letter case.
    pub(super) fn after(self, prefix: &str) -> Option<Line<'a>> {
        let start = self.text.as_bytes().get(..prefix.len())?;
        start.eq_ignore_ascii_case(prefix.as_bytes()).then(|| self.skip(prefix.len()))
    }

    pub(super) fn is_blank(self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn is_comment(self) -> bool {
        matches!(self.text.trim_ascii_start().as_bytes(), [b'#' | b'!', ..])
    }

    /// The text of a `#` line of one kind, such as `#P 3 4`. A word that begins with the letter is no such line.
    pub(super) fn comment(self, kind: char) -> Option<&'a str> {
        let rest = self.text.trim_ascii_start().strip_prefix('#')?;
        let rest = rest.strip_prefix([kind, kind.to_ascii_lowercase()])?;
        (!rest.starts_with(|c: char| c.is_alphabetic())).then(|| rest.trim_ascii_start())
    }

    pub(super) fn fault(self, cause: impl Display) -> Fault {
        format!("line {}: {cause}", self.number)
    }

    /// The fault of a character that does not belong, `at` bytes into the text.
    pub(super) fn unexpected(self, at: usize, allowed: &str) -> Fault {
        let c = self.text[at..].chars().next().unwrap_or('\n');
        let kind = if c.is_alphabetic() { "letter" } else { "character" };
        format!("unexpected {kind} {c:?} on line {}, column {}: {allowed}", self.number, self.offset + at + 1)
    }

    /// Where an ASCII tag first occurs, in either letter case.
    fn find(self, tag: &str) -> Option<usize> {
        let mut starts = self.text.match_indices(char::from(tag.as_bytes()[0])).map(|(at, _)| at);
        starts.find(|&at| self.skip(at).after(tag).is_some())
    }

    /// What follows the first opening tag of a code block, and the tag that will close it.
    fn after_opening_tag(self) -> Option<(Line<'a>, &'static str)> {
        let start = Line { text: &self.text[..self.text.floor_char_boundary(MAX_LEAD_IN)], ..self };
        let opened = |(opening, closing): (&str, _)| Some((self.skip(start.find(opening)? + opening.len()), closing));
        let Some((mut rest, closing)) = CODE_TAGS.into_iter().find_map(opened) else {
            // Within a sentence, backticks around a `*` are no pattern.
            return self.trimmed().after("`").filter(|rest| rest.text.ends_with('`')).map(|rest| (rest, "`"));
        };
        if closing != "```" {
            rest = rest.skip(rest.text.find([']', '>'])? + 1);
        } else if rest.text.bytes().all(|byte| byte.is_ascii_alphabetic())
            && rest.text.contains(|c| c != 'O' && c != 'o')
        {
            // The name of a language.
            rest = rest.skip(rest.text.len());
        }
        Some((rest, closing))
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// The end of a line, to be given before the rest.
    pending: Option<Line<'a>>,
    closing_tag: Option<&'static str>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Lines<'a> {
        Lines { rest: text, number: 0, pending: None, closing_tag: None }
    }

    /// These lines, with one more in front.
    pub(super) fn starting_with(self, line: Line<'a>) -> Lines<'a> {
        Lines { pending: Some(line), ..self }
    }

    /// The lines that are neither blank nor comments.
    pub(super) fn content(self) -> impl Iterator<Item = Line<'a>> {
        self.filter(|line| !line.is_blank() && !line.is_comment())
    }

    /// The inside of the first block of code.
    pub(super) fn code_block(mut self) -> Option<Lines<'a>> {
        let (first, closing) = self
            .by_ref()
            .filter(|line| line.text.bytes().any(|byte| matches!(byte, b'[' | b'<' | b'`')))
            .find_map(Line::after_opening_tag)?;
        Some(Lines { closing_tag: Some(closing), ..self.starting_with(first) })
    }

    fn next_whole(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| byte == b'\n').unwrap_or(self.rest.len());
        let mut text = self.rest[..end].trim_ascii_end();
        if text.ends_with('>') {
            text = ["<br>", "<br/>", "<br />"].iter().find_map(|tag| text.strip_suffix(tag)).unwrap_or(text);
            text = text.trim_ascii_end();
        }
        self.rest = self.rest.get(end + 1..).unwrap_or("");
        self.number += 1;
        let margin = text.bytes().take_while(|byte| matches!(byte, b'>' | b' ')).count();
        let quoting = text.as_bytes()[..margin].iter().rposition(|&byte| byte == b'>').map_or(0, |last| last + 1);
        Some(Line { text, number: self.number, offset: 0 }.skip(quoting))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut line = self.pending.take().or_else(|| self.next_whole())?;
        if let Some(end) = self.closing_tag.and_then(|tag| line.find(tag)) {
            line.text = line.text[..end].trim_ascii_end();
            self.rest = "";
        }
        Some(line)
    }
}
