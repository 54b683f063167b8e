//! Mirek Wójtowicz's MCell: `#` lines of settings, and run-length encoded cells on the `#L` lines.

use super::lines::{Line, Lines};
use crate::formats::pattern::cells::{Cells, Count, Fault};
use crate::formats::pattern::{Bounds, Grid, Pattern, SourceRule, rules};
use crate::formats::text::quoted;
use crate::{Colour, Rule};

/// The families whose `#RULE` is written as Golly writes it.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// The rule tables that spell out Life, and how those begin that spell out LifeHistory.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// What follows a keyword, such as `#RULE`, on a line that begins with it.
fn value<'a>(line: Line<'a>, keyword: &str) -> Option<Line<'a>> {
    line.trimmed().after(keyword).filter(|rest| !rest.indent().is_empty()).map(Line::trimmed)
}

fn setting<'a>(mut lines: Lines<'a>, keyword: &str) -> Option<Line<'a>> {
    lines.find_map(|line| value(line, keyword))
}

/// The rule, and any grid that is part of its name.
fn read_rule(lines: Lines) -> Result<Option<(SourceRule, Grid)>, Fault> {
    let parse = |line: Line| rules::parse(line.text).map(Some).map_err(|fault| line.fault(fault));
    if let Some(name) = setting(lines.clone(), "#GOLLY") {
        return parse(name);
    }
    match (setting(lines.clone(), "#GAME"), setting(lines, "#RULE")) {
        (_, Some(table)) if table.text.starts_with(HISTORY_TABLE) => {
            Ok(Some((SourceRule::History(Rule::LIFE), Grid::Plane)))
        }
        (_, Some(table)) if table.text == LIFE_TABLE => Ok(Some((SourceRule::LifeLike(Rule::LIFE), Grid::Plane))),
        (Some(game), _) if !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game.text)) => {
            Err(game.fault(format_args!("MCell's game {} is not read: only two-state rules are", quoted(game.text))))
        }
        (_, rule) => rule.map_or(Ok(None), parse),
    }
}

/// The board's box and its surface.
fn read_board(lines: Lines) -> Result<Option<(Bounds, Grid)>, Fault> {
    let Some(board) = setting(lines.clone(), "#BOARD") else { return Ok(None) };
    let side = |text: &str| text.trim_ascii().parse::<u32>().ok().filter(|&side| side > 0);
    let (width, height) = (board.text.split_once(['x', 'X']))
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| board.fault(format_args!("the board {} is not a size, such as 80x60", quoted(board.text))))?;
    let surface = match setting(lines, "#WRAP") {
        Some(wrap) if wrap.text == "1" => 'T',
        Some(wrap) if wrap.text != "0" => return Err(wrap.fault("#WRAP is 1 for a torus, or 0")),
        _ => 'P',
    };
    let grid = rules::parse_grid(&format!("{surface}{width},{height}"));
    Ok(grid.map(|grid| (Bounds::centred(width.into(), height.into()), grid)))
}

fn colour(state: u32, rule: Option<&SourceRule>) -> Option<Option<Colour>> {
    match rule {
        Some(SourceRule::Immigration(_) | SourceRule::Super(_)) => rules::cell_in_state(state, rule),
        // MCell's tables have more marks than LifeHistory has.
        Some(SourceRule::History(_)) => Some((state % 2 == 1).then_some(Colour::Red)),
        // Under a rule of two states, a letter tells a live cell's age.
        _ => Some(Some(Colour::Red)),
    }
}

fn read_cells(lines: Lines, rule: Option<&SourceRule>) -> Result<Pattern, Fault> {
    const ALLOWED: &str = "MCell's #L lines have counts, . (dead), the rule's states from A, and $";
    let (mut cells, mut count) = (Cells::default(), Count::default());
    let (mut x, mut y, mut prefix) = (0, 0, 0);
    let mut last = None;
    for whole in lines.filter(|line| !line.is_blank()) {
        if !whole.is_comment() {
            return Err(whole.fault("each line of an MCell file begins with #, and those of its cells with #L"));
        }
        if last.is_some() && whole.trimmed().after("#MCell").is_some() {
            return Err(whole.fault("a second pattern begins here: a file holds one pattern"));
        }
        let Some(line) = value(whole, "#L") else { continue };
        last = Some(line);
        for (at, byte) in line.text.bytes().enumerate() {
            let located = |fault| line.fault(fault);
            match byte {
                b'A'..=b'X' => {
                    let state = 24 * std::mem::take(&mut prefix) + u32::from(byte - b'@');
                    let length = count.take().map_err(located)?;
                    if let Some(colour) = colour(state, rule).ok_or_else(|| line.unexpected(at, ALLOWED))? {
                        cells.push(x, y, length, colour).map_err(located)?;
                    }
                    x += length;
                }
                _ if prefix > 0 => return Err(line.unexpected(at, "a capital must follow a letter from a to j")),
                b'a'..=b'j' => prefix = u32::from(byte - b'`'),
                b'0'..=b'9' => count.push_digit(byte).map_err(located)?,
                b'.' => x += count.take().map_err(located)?,
                b'$' => (x, y) = (0, y + count.take().map_err(located)?),
                b' ' | b'\t' => {}
                _ => return Err(line.unexpected(at, ALLOWED)),
            }
        }
    }
    match last.filter(|_| count.is_pending() || prefix > 0) {
        Some(last) => Err(last.fault("the file is cut short: it ends within a run of cells")),
        None => Ok(cells.into_pattern()),
    }
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    let (rule, named_grid) = read_rule(lines.clone())?.unzip();
    let mut pattern = read_cells(lines.clone(), rule.as_ref())?;
    let drawn = pattern.bounds();
    let Some((board, grid)) = read_board(lines)? else {
        pattern.frame = Some((drawn.left as u64 + drawn.width, drawn.top as u64 + drawn.height));
        return Ok(Pattern { rule, grid: named_grid.unwrap_or_default(), ..pattern });
    };
    // MCell centres the cells on the board, with an odd column or row of margin before them.
    let margin = |side: u64, extent: u64| ((side + 1).saturating_sub(extent) / 2) as i64;
    let (left, top) = (board.left + margin(board.width, drawn.width), board.top + margin(board.height, drawn.height));
    pattern.cells.iter_mut().for_each(|cell| (cell.0, cell.1) = (cell.0 + left, cell.1 + top));
    Ok(Pattern { rule, grid, ..pattern })
}
