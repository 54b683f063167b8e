//! Pictures in `.` and `O`, as in `.cells` files.

use super::Cells;
use super::lines::{Line, Lines};
use crate::pattern::{Bounds, Fault, Pattern, SourceRule};
use crate::{Colour, Genome, Rule};

const ALLOWED: &str = "a picture has . for a dead cell and O, o or * for a live one, or A and B for two colours";

/// Whether a line opens a picture. One with a slip in it counts, so that the reader can point to the slip.
pub(super) fn is_row(line: Line) -> bool {
    let cells = line.text.bytes().filter(|byte| b".Oo*AB|".contains(byte)).count();
    let has_slip = line.text.len() > 2 && cells + 1 == line.text.len() && line.text.contains('.');
    cells == line.text.len() || has_slip && !line.text.contains(|c: char| c.is_ascii_digit() || "b$!".contains(c))
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    let mut cells = Cells::default();
    let mut first: Option<Line> = None;
    let (mut y, mut width, mut height) = (0, 0, 0);
    let (mut is_ragged, mut has_dot, mut two_colours) = (false, false, None);
    let mut out_of_line = None;
    let mut seams = Vec::new();
    for line in lines {
        let row = line.trimmed();
        if row.is_comment() {
            if first.is_some() && row.after("!Name:").is_some() {
                return Err(line.fault("a second picture begins here: a file holds one pattern"));
            }
            continue;
        }
        if row.is_blank() {
            y += i64::from(first.is_some());
            continue;
        }
        let bars = (0..).zip(row.text.bytes()).filter(|&(_, byte)| byte == b'|').map(|(x, _)| x);
        if first.is_none() {
            seams = bars.take(Genome::MAX_SIDE as usize).collect();
        } else if !bars.eq(seams.iter().copied()) {
            return Err(line.fault("each | must be part of a whole column of them, between two partners"));
        }
        let first = *first.get_or_insert(line);
        is_ragged |= width != 0 && row.text.len() != width;
        if line.indent() != first.indent() {
            out_of_line.get_or_insert(line);
        }
        for (x, byte) in row.text.bytes().enumerate() {
            let is_lettered = matches!(byte, b'A' | b'B');
            match byte {
                b'.' => has_dot = true,
                b'|' => {}
                b'O' | b'o' | b'*' | b'A' | b'B' if *two_colours.get_or_insert(is_lettered) == is_lettered => {
                    cells.push(x as i64, y, 1, if byte == b'B' { Colour::Blue } else { Colour::Red })?;
                }
                _ => return Err(row.unexpected(x, ALLOWED)),
            }
        }
        y += 1;
        (width, height) = (width.max(row.text.len()), y);
    }
    // Spaces might stand for dead cells, unless the rows make a full rectangle without them.
    if let Some(line) = out_of_line.filter(|_| is_ragged || !has_dot) {
        return Err(line.fault("this row is indented unlike the first: write . for each dead cell"));
    }
    if let Some(line) = first.filter(|_| two_colours == Some(true) && !has_dot) {
        return Err(line.fault(format_args!("these letters are not a picture: {ALLOWED}")));
    }
    if let Some(line) = first.filter(|_| seams.first() == Some(&0) || seams.last() == Some(&(width as u32 - 1))) {
        return Err(line.fault("a column of | needs a partner on each side: remove any frame around the picture"));
    }
    let drawn = Bounds { left: 0, top: 0, width: width as u64, height: height as u64 };
    Ok(Pattern {
        genome_box: (!seams.is_empty()).then_some(drawn),
        seams,
        frame: Some((drawn.width, drawn.height)),
        rule: (two_colours == Some(true)).then_some(SourceRule::Immigration(Rule::LIFE)),
        ..cells.into_pattern()
    })
}
