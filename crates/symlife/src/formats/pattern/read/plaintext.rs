//! Pictures in `.` and `O`, as in `.cells` files, or with another sign for the live cells.

use super::lines::{Line, Lines};
use crate::formats::pattern::cells::{Cells, Fault};
use crate::formats::pattern::rules::{self, RULE_COMMENT};
use crate::formats::pattern::write::GENOME_MARK;
use crate::formats::pattern::{Bounds, Pattern, SourceRule};
use crate::{Colour, Genome, Rule};

const ALLOWED: &str =
    "a picture has . for a dead cell and one of O, *, X and # for a live one, or A and B for two colours";

/// How a picture draws its live cells. Beside another of these, a sign might as well mean a dead cell.
#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Round,
    Cross,
    Hash,
    TwoColours,
}

impl Ink {
    fn of(byte: u8) -> Option<Ink> {
        match byte {
            b'O' | b'o' | b'*' => Some(Ink::Round),
            b'X' | b'x' => Some(Ink::Cross),
            b'#' => Some(Ink::Hash),
            b'A' | b'B' => Some(Ink::TwoColours),
            _ => None,
        }
    }
}

/// Whether a line opens a picture. One with a slip in it counts, so that the reader can point to the slip.
pub(super) fn is_row(line: Line) -> bool {
    let cells = line.text.bytes().filter(|&byte| b".|".contains(&byte) || Ink::of(byte).is_some()).count();
    let has_slip = line.text.len() > 2 && cells + 1 == line.text.len() && line.text.contains('.');
    cells == line.text.len() || has_slip && !line.text.contains(|c: char| c.is_ascii_digit() || "b$!".contains(c))
}

fn is_hash_row(line: Line) -> bool {
    line.text.bytes().all(|byte| b"#. \t".contains(&byte))
}

/// Whether the live cells are drawn in `#`, so that a line which begins with one need not be a comment.
pub(super) fn is_in_hashes(lines: Lines) -> bool {
    let (mut has_hash, mut has_dot, mut has_words) = (false, false, false);
    for line in lines {
        if is_hash_row(line) {
            has_hash |= line.text.contains('#');
            has_dot |= line.text.contains('.');
        } else if line.is_comment() {
            has_words = true;
        } else {
            return false;
        }
    }
    has_hash && (has_dot || !has_words)
}

/// Among `#` comments, a line of `#` may be a row or a ruled line. It is a row only in a full rectangle below them.
fn check_hash_rows(lines: Lines) -> Result<(), Fault> {
    let lines = lines.map(Line::trimmed).filter(|line| !line.is_blank());
    let Some(comment) = lines.clone().filter(|&line| line.text.starts_with('#') && !is_hash_row(line)).last() else {
        return Ok(());
    };
    let mut rows = lines.filter(|&line| is_hash_row(line));
    let width = rows.clone().find(|row| !row.text.bytes().all(|byte| byte == b'#')).map(|row| row.text.len());
    match rows.find(|row| row.text.starts_with('#') && (row.number < comment.number || Some(row.text.len()) != width)) {
        Some(row) => Err(row.fault("this may be a comment or a row of live cells: begin each comment with !")),
        None => Ok(()),
    }
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    let in_hashes = is_in_hashes(lines.clone());
    if in_hashes {
        check_hash_rows(lines.clone())?;
    }
    let mut cells = Cells::default();
    let mut first: Option<Line> = None;
    let (mut y, mut width, mut height) = (0, 0, 0);
    let (mut ragged, mut has_dot, mut ink) = (None, false, None);
    let mut out_of_line = None;
    let mut bars = Vec::new();
    let (mut keeps_box, mut rule) = (false, None);
    for line in lines {
        let row = line.trimmed();
        if row.is_comment() && !(in_hashes && is_hash_row(row)) {
            if first.is_some() && row.after("!Name:").is_some() {
                return Err(line.fault("a second picture begins here: a file holds one pattern"));
            }
            keeps_box |= row.text.strip_prefix('!') == Some(GENOME_MARK);
            // Other programs know no such comment, so one that names no rule is prose.
            rule = rule.or_else(|| rules::parse(row.after(RULE_COMMENT)?.text).ok().map(|(rule, _)| rule.plain()));
            continue;
        }
        if row.is_blank() {
            y += i64::from(first.is_some());
            continue;
        }
        let first = *first.get_or_insert(line);
        if width != 0 && row.text.len() != width {
            ragged.get_or_insert(line);
        }
        if line.indent() != first.indent() {
            out_of_line.get_or_insert(line);
        }
        for (x, byte) in row.text.bytes().enumerate() {
            match (byte, Ink::of(byte)) {
                (b'.', _) => has_dot = true,
                (b'|', _) if (x as i64).max(y) < Genome::MAX_SIDE.into() => bars.push((x as u16, y as u16)),
                // Elsewhere its rows that begin with # would have been taken for comments.
                (_, Some(found)) if *ink.get_or_insert(found) == found && (found != Ink::Hash || in_hashes) => {
                    cells.push(x as i64, y, 1, if byte == b'B' { Colour::Blue } else { Colour::Red })?;
                }
                _ => return Err(row.unexpected(x, ALLOWED)),
            }
        }
        y += 1;
        (width, height) = (width.max(row.text.len()), y);
    }
    // Spaces might stand for dead cells, unless the rows make a full rectangle without them.
    if let Some(line) = out_of_line.filter(|_| ragged.is_some() || !has_dot) {
        return Err(line.fault("this row is indented unlike the first: write . for each dead cell"));
    }
    if let Some(line) = first.filter(|_| ink != Some(Ink::Round) && !has_dot) {
        return Err(line.fault(format_args!("without a . these signs are not a picture: {ALLOWED}")));
    }
    let mut marked = bars.iter().peekable();
    let is_bar = |x: u32, y: u32| marked.next_if_eq(&&(x as u16, y as u16)).is_some();
    let side = |side: u64| u32::try_from(side).unwrap_or(u32::MAX);
    let borders = (!bars.is_empty()).then(|| Genome::from_fn(side(width as u64), side(height as u64), is_bar));
    let borders = borders.transpose().map_err(|cause| cause.to_string())?;
    let is_seam = |&x: &u32| borders.as_ref().is_some_and(|all| (0..all.height()).all(|y| all.is_live(x, y)));
    let seams = Vec::from_iter((0..borders.as_ref().map_or(0, Genome::width)).filter(is_seam));
    // In rows of unequal length, a | that is out of line is a slip.
    if let Some(line) = ragged.filter(|_| bars.len() != seams.len() * height as usize) {
        return Err(line.fault("each | must be part of a whole column of them, unless all rows are of one length"));
    }
    if let Some(line) = first.filter(|_| seams.first() == Some(&0) && !keeps_box) {
        return Err(line.fault("a column of | needs a partner on its left: remove any frame around the picture"));
    }
    if let Some(line) = first.filter(|_| ink == Some(Ink::TwoColours)) {
        let named = rule.map_or(Some(Rule::LIFE), |rule| rule.life_like()).filter(|rule| rule.allows_two_colours());
        let refusal = || line.fault("two colours need a Life-like rule whose birth counts are odd");
        rule = Some(SourceRule::Immigration(named.ok_or_else(refusal)?));
    }
    let drawn = Bounds { left: 0, top: 0, width: width as u64, height: height as u64 };
    Ok(Pattern {
        genome_box: (keeps_box || borders.is_some()).then_some(drawn),
        borders,
        seams,
        frame: Some((drawn.width, drawn.height)),
        rule,
        ..cells.into_pattern()
    })
}
