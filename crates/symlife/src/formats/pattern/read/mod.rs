//! Reading patterns. Formats are told apart by content, and whatever fits none of them is refused.

mod dblife;
mod fields;
mod life;
mod lines;
mod macrocell;
mod matrix;
mod mcell;
mod pasted;
mod plaintext;
mod rle;
mod stream;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use infer::MatcherType;

use super::cells::{Fault, with_cells};
use super::write::EMPTY_MARK;
use super::{Credit, Pattern, apgcode};
use crate::formats::text::quoted;
use crate::{Error, Result};
use lines::{Line, Lines};

/// A list of cells needs one line for each.
const MAX_LINES: usize = Pattern::MAX_CELLS + 100_000;

type Reader = fn(Lines) -> Result<Pattern, Fault>;

/// Whether a line belongs to a format whose `#` lines are never cells.
fn opens_other_format(line: Line) -> bool {
    ["#Life 1.0", "#MCell", "#P "].iter().any(|mark| line.trimmed().after(mark).is_some())
}

/// Chooses a reader by the opening comments and the first line after them.
fn choose_reader(all: Lines) -> Option<Reader> {
    if plaintext::is_in_hashes(all.clone()) && !all.clone().any(opens_other_format) {
        return Some(plaintext::read);
    }
    let (mut lines, mut has_block) = (all.clone(), false);
    let first = loop {
        let line = lines.next()?.trimmed();
        if let Some(version) = line.after("#Life").map(Line::trimmed) {
            match version.text.get(..4) {
                Some("1.05") => return Some(life::read_blocks),
                Some("1.06") => return Some(life::read_list),
                _ => {}
            }
        }
        if line.after("#MCell").is_some() && all.clone().any(|line| line.comment('L').is_some()) {
            return Some(mcell::read);
        }
        has_block |= line.comment('P').is_some();
        if !line.is_blank() && !line.is_comment() {
            break line;
        }
    };
    if first.after("[M").is_some_and(|rest| rest.text.starts_with(|c: char| c.is_ascii_digit())) {
        Some(macrocell::read)
    } else if rle::is_header(first) {
        Some(rle::read)
    } else if apgcode::is_apgcode(first.text) {
        Some(read_apgcode)
    } else if dblife::is_position(first) || !has_block && dblife::are_counted_rows(all) {
        Some(dblife::read)
    } else if plaintext::is_row(first) && !lines.content().any(|line| line.text.contains('$')) {
        Some(if has_block { life::read_blocks } else { plaintext::read })
    } else if rle::is_bare_body(first) {
        Some(rle::read)
    } else if matrix::is_row(first) {
        Some(matrix::read)
    } else {
        None
    }
}

fn read_apgcode(lines: Lines) -> Result<Pattern, Fault> {
    let mut content = lines.content().map(Line::trimmed);
    let first = content.next().ok_or("no apgcode")?;
    let pattern = apgcode::decode(first.text).map_err(|fault| first.fault(fault))?;
    match content.next() {
        Some(line) => Err(line.fault(format_args!("{} follows an apgcode, which must stand alone", quoted(line.text)))),
        None => Ok(pattern),
    }
}

fn read_text(text: &str) -> Result<Pattern, Fault> {
    if text.trim_ascii().is_empty() {
        return Err("empty file: there is no pattern in it".into());
    }
    if text.bytes().take(4096).any(|byte| byte == 0) {
        return Err("this is binary data, or UTF-16 without a byte-order mark, not a pattern file".into());
    }
    if text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
        return Err(format!("file too large: the limit is {MAX_LINES} lines"));
    }
    if let Some(kind) = pasted::document_kind(text) {
        return Err(format!("this is {kind}, not a pattern file"));
    }
    let lines = Lines::new(text);
    if let Some(read) = choose_reader(lines.clone()) {
        return read(lines);
    }
    if let Some(block) = lines.clone().code_block()
        && let Some(read) = choose_reader(block.clone())
    {
        return read(block);
    }
    if let Some(outcome) = rle::read_among_prose(lines.clone()) {
        return outcome;
    }
    let Some(first) = lines.content().next() else {
        return Err("no live cell: there are only comments".into());
    };
    Err(first.fault(format_args!(
        "{} is not a pattern: symlife reads RLE, plaintext in . and O, Life 1.05 and 1.06, macrocell, \
         dblife, MCell, apgcodes, and matrices of 0 and 1 without labels",
        quoted(first.trimmed().text)
    )))
}

/// The fault of a file that is of some other known type.
fn other_type(bytes: &[u8]) -> Option<Fault> {
    // A paste may well begin with a tag, and then its own fault says more.
    let found = infer::get(bytes).filter(|found| found.matcher_type() != MatcherType::Text)?;
    Some(match found.matcher_type() {
        MatcherType::Image => format!("this is a {} image, not a pattern file", found.extension().to_uppercase()),
        _ => format!("this is a .{} file, not a pattern file", found.extension()),
    })
}

/// The name and the author among the opening comments, which may be in a post's block of code.
fn read_credit(text: &str) -> Credit {
    const OPENING_BYTES: usize = 1 << 14;
    let all = Lines::new(&text[..text.floor_char_boundary(OPENING_BYTES)]);
    let find = |kind: char, label: &str| {
        let lines = all.clone().code_block().into_iter().chain([all.clone()]);
        // What follows the header may be about another pattern.
        let mut opening = lines.flat_map(|lines| lines.map(Line::trimmed).take_while(|&line| !rle::is_header(line)));
        let labelled = |line: Line<'_>| Some(line.after("!")?.trimmed().after(label)?.text.to_owned());
        opening.find_map(|line| line.comment(kind).map(str::to_owned).or_else(|| labelled(line)))
    };
    Credit::new(find('N', "Name:").as_deref(), find('O', "Author:").as_deref())
}

fn read_stream(reader: impl Read) -> Result<Pattern, Fault> {
    let bytes = stream::contents(reader)?;
    let text = pasted::plain_text(&bytes);
    let pattern = read_text(&text).map_err(|fault| other_type(&bytes).unwrap_or(fault))?;
    let pattern = Pattern { credit: read_credit(&text), ..pattern };
    let is_marked = || Lines::new(&text).any(|line| line.comment('C') == Some(EMPTY_MARK));
    if pattern.cells.is_empty() && is_marked() { Ok(pattern) } else { with_cells(pattern) }
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, dblife, MCell, an apgcode or a 0/1 matrix,
    /// gzipped or not, in any ordinary encoding. `source` names the data in errors.
    pub fn parse(data: impl AsRef<[u8]>, source: &str) -> Result<Pattern> {
        Pattern::from_reader(data.as_ref(), source)
    }

    /// As [`parse`](Self::parse), from a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Pattern> {
        let path = path.as_ref();
        Pattern::read_unnamed(path).map_err(|fault| Error::Input(format!("{}: {fault}", path.display())))
    }

    /// As [`parse`](Self::parse), from a stream.
    pub fn from_reader(reader: impl Read, source: &str) -> Result<Pattern> {
        read_stream(reader).map_err(|fault| Error::Input(format!("{source}: {fault}")))
    }

    pub(crate) fn read_unnamed(path: &Path) -> Result<Pattern, Fault> {
        read_stream(File::open(path).map_err(|cause| format!("cannot read it: {cause}"))?)
    }
}
