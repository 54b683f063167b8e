//! David Bell's dblife: `!` comments, a line that moves the cursor, such as `3k5h@!`, and rows of `.` and `O`
//! in which a count may stand before either.

use super::lines::{Line, Lines};
use crate::Colour;
use crate::formats::pattern::Pattern;
use crate::formats::pattern::cells::{Cells, Count, Fault};

/// Whether a line moves the cursor. That places the pattern in the editor, and changes none of its cells.
pub(super) fn is_position(line: Line) -> bool {
    let moves = line.text.strip_suffix('!').unwrap_or(line.text).strip_suffix('@');
    moves.is_some_and(|moves| moves.bytes().all(|byte| b"0123456789hjkl".contains(&byte.to_ascii_lowercase())))
}

/// Whether these are several rows with counts. They have none of the `$` and `!` that would make them RLE.
pub(super) fn are_counted_rows(lines: Lines) -> bool {
    let (mut rows, mut has_count, mut has_cell) = (0, false, false);
    // A lone `!` closes RLE.
    let is_closed =
        lines.clone().skip_while(|line| line.is_blank() || line.is_comment()).any(|line| line.trimmed().text == "!");
    for row in lines.content().map(|line| line.trimmed().text) {
        if !row.bytes().all(|byte| b"0123456789.O".contains(&byte)) {
            return false;
        }
        rows += 1;
        // A 0 alone is more likely a slip for O.
        has_count |= row.contains(|c| matches!(c, '1'..='9'));
        has_cell |= row.contains('O');
    }
    rows > 1 && has_count && has_cell && !is_closed
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    let mut lines = lines.map(Line::trimmed).skip_while(|line| line.is_blank()).peekable();
    if let Some(&first) = lines.peek().filter(|line| !is_position(**line) && !line.is_comment()) {
        return Err(first.fault(
            "these lines may be rows with counts, or one long row of RLE: \
             put a ! comment above rows, or end RLE with !",
        ));
    }
    let mut cells = Cells::default();
    let (mut y, mut width, mut height) = (0, 0, 0);
    for line in lines.filter(|line| !line.is_comment()) {
        if is_position(line) && y > 0 {
            return Err(line.fault("a second pattern begins here: a file holds one pattern"));
        }
        if is_position(line) || line.is_blank() {
            y += i64::from(y > 0);
            continue;
        }
        let (mut x, mut count) = (0, Count::default());
        for (at, byte) in line.text.bytes().enumerate() {
            match byte {
                b'0'..=b'9' => count.push_digit(byte).map_err(|fault| line.fault(fault))?,
                b'.' | b'O' | b'o' | b'*' => {
                    let length = count.take().map_err(|fault| line.fault(fault))?;
                    if byte != b'.' {
                        cells.push(x, y, length, Colour::Red).map_err(|fault| line.fault(fault))?;
                    }
                    x += length;
                }
                _ => return Err(line.unexpected(at, "a dblife row has counts, . (dead) and O (alive)")),
            }
        }
        if count.is_pending() {
            return Err(line.fault("this row ends in a count, with no . or O after it"));
        }
        y += 1;
        (width, height) = (width.max(x), y);
    }
    Ok(Pattern { frame: Some((width as u64, height as u64)), ..cells.into_pattern() })
}
