//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which lists coordinates.

use super::fields::{position, read_rule_line};
use super::lines::{Line, Lines};
use crate::formats::pattern::cells::{Cells, Fault};
use crate::formats::pattern::{Pattern, SourceRule};
use crate::formats::text::quoted;
use crate::{Colour, Rule};

/// Reads the lines that name a rule, and passes every other line that is not blank to `read_line`.
fn read_with(lines: Lines, mut read_line: impl FnMut(Line, &mut Cells) -> Result<(), Fault>) -> Result<Pattern, Fault> {
    let mut cells = Cells::default();
    let (mut named, mut is_life) = (None, false);
    for line in lines.map(Line::trimmed).filter(|line| !line.is_blank()) {
        if let Some(text) = line.comment('R').filter(|text| !text.is_empty()) {
            read_rule_line(line, text, &mut named)?;
        } else {
            is_life |= line.comment('N') == Some("");
            read_line(line, &mut cells)?;
        }
    }
    let (rule, grid) = named.unzip();
    let rule = rule.or(is_life.then_some(SourceRule::LifeLike(Rule::LIFE)));
    Ok(Pattern { rule, grid: grid.unwrap_or_default(), ..cells.into_pattern() })
}

fn read_position(line: Line, text: &str) -> Result<(i64, i64), Fault> {
    position(text).ok_or_else(|| {
        line.fault(format_args!(
            "{} is not a position: write x and y as whole numbers of up to 18 digits",
            quoted(text)
        ))
    })
}

pub(super) fn read_blocks(lines: Lines) -> Result<Pattern, Fault> {
    let (mut left, mut y) = (0, 0);
    read_with(lines, |line, cells| {
        if let Some(text) = line.comment('P') {
            (left, y) = if text.is_empty() { (0, 0) } else { read_position(line, text)? };
        } else if !line.is_comment() {
            for (x, byte) in line.text.bytes().enumerate() {
                match byte {
                    b'.' => {}
                    b'*' | b'O' | b'o' => cells.push(left + x as i64, y, 1, Colour::Red)?,
                    _ => return Err(line.unexpected(x, "a Life 1.05 row has . for a dead cell and * for a live one")),
                }
            }
            y += 1;
        }
        Ok(())
    })
}

pub(super) fn read_list(lines: Lines) -> Result<Pattern, Fault> {
    read_with(lines, |line, cells| {
        if line.is_comment() {
            return Ok(());
        }
        let (x, y) = read_position(line, line.text)?;
        cells.push(x, y, 1, Colour::Red)
    })
}
