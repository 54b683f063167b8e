//! Reading patterns. Formats are told apart by content, and whatever fits none of them is refused.

mod bytes;
mod life;
mod lines;
mod macrocell;
mod matrix;
mod plaintext;
mod rle;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::write::EMPTY_MARK;
use super::{Fault, Grid, Pattern, SourceRule, apgcode, quoted, rules};
use crate::{Colour, Error, Result};
use lines::{Line, Lines};

/// The farthest that a cell may lie from the origin. Sums of a few such numbers fit 64 bits.
const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// The live cells that a reader has found so far, held to the limit.
#[derive(Default)]
pub(super) struct Cells(Vec<(i64, i64, Colour)>);

impl Cells {
    /// Adds `length` cells, rightwards from (x, y).
    pub(super) fn push(&mut self, x: i64, y: i64, length: i64, colour: Colour) -> Result<(), Fault> {
        if length > (Pattern::MAX_CELLS - self.0.len()) as i64 {
            return Err(too_many_cells());
        }
        self.0.extend((x..x + length).map(|x| (x, y, colour)));
        Ok(())
    }

    pub(super) fn into_pattern(self) -> Pattern {
        Pattern::from_cells(self.0)
    }
}

fn too_many_cells() -> Fault {
    format!("pattern too large: the limit is {} live cells", Pattern::MAX_CELLS)
}

/// Refuses a pattern with no live cell, unless it is a genome file, which states its box.
pub(super) fn with_cells(pattern: Pattern) -> Result<Pattern, Fault> {
    if pattern.cells.is_empty() && pattern.genome_box.is_none() {
        return Err("no live cell: a pattern needs at least one".into());
    }
    Ok(pattern)
}

fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number))
}

/// Two coordinates, split by spaces or a comma.
fn position(text: &str) -> Option<(i64, i64)> {
    let mut fields = text.split([' ', '\t', ',']).filter(|field| !field.is_empty());
    let position = (coordinate(fields.next()?)?, coordinate(fields.next()?)?);
    fields.next().is_none().then_some(position)
}

/// Reads the `#R` line of Life 1.0x or macrocell, of which there is at most one.
fn read_rule_line(line: Line, text: &str, named: &mut Option<(SourceRule, Grid)>) -> Result<(), Fault> {
    match named.replace(rules::parse(text).map_err(|fault| line.fault(fault))?) {
        Some(_) => Err(line.fault("a second rule is named here: a file holds one pattern")),
        None => Ok(()),
    }
}

type Reader = fn(Lines) -> Result<Pattern, Fault>;

/// Chooses a reader by the opening comments and the first line after them.
fn choose_reader(mut lines: Lines) -> Option<Reader> {
    let mut has_block = false;
    let first = loop {
        let line = lines.next()?.trimmed();
        if let Some(version) = line.after("#Life").map(Line::trimmed) {
            match version.text.get(..4) {
                Some("1.05") => return Some(life::read_blocks),
                Some("1.06") => return Some(life::read_list),
                _ => {}
            }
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
         apgcodes, and matrices of 0 and 1 without labels",
        quoted(first.trimmed().text)
    )))
}

fn read_stream(reader: impl Read) -> Result<Pattern, Fault> {
    let text = bytes::to_text(reader)?;
    let pattern = read_text(&text)?;
    let is_marked = || Lines::new(&text).any(|line| line.comment('C') == Some(EMPTY_MARK));
    if pattern.cells.is_empty() && is_marked() { Ok(pattern) } else { with_cells(pattern) }
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode or a 0/1 matrix, gzipped or
    /// not, in any ordinary encoding. `source` names the data in errors.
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
