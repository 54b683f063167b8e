//! A game played out in the terminal.

use std::io::Write;
use std::time::{Duration, Instant};

use console::{Style, Term};
use symlife::contest::{Engine, Game};
use symlife::{Board, Colour, Error, Result, Rule};

const MAX_FRAMES_A_SECOND: u32 = 30;
/// A long game is hurried so as to end in this time, unless the speed is given.
const SECONDS: u32 = 20;
/// The columns and rows assumed where there is no terminal to ask.
const PLAIN_SIZE: (u32, u32) = (200, 200);

/// Shows the game as it runs. Where `term` is a file or a pipe, it gets the first board and the last.
pub fn watch(term: &Term, engine: &mut Engine, rule: Rule, game: &Game, speed: Option<u32>) -> Result<()> {
    let print = |text: &str| {
        let mut term = term;
        term.write_all(text.as_bytes()).map_err(|source| Error::Io { path: "the terminal".into(), source })
    };
    let caption = |step: u32, board: &Board| {
        format!("step {step} of {}: red {}, blue {}", game.steps, board.counts().red, board.counts().blue)
    };
    if !term.is_term() {
        let end = engine.advance(rule, &game.opening, game.steps)?;
        return [(0, &game.opening), (game.steps, &end)].into_iter().try_for_each(|(step, board)| {
            print(&format!("{}\n{}\n\n", caption(step, board), draw(board, PLAIN_SIZE, false).join("\n")))
        });
    }

    let in_colour = match term.target() {
        console::TermTarget::Stderr => console::colors_enabled_stderr(),
        _ => console::colors_enabled(),
    };
    let speed = speed.unwrap_or((game.steps / SECONDS).max(MAX_FRAMES_A_SECOND));
    let stride = speed.div_ceil(MAX_FRAMES_A_SECOND);
    let _cursor = HiddenCursor::new(term);
    let (mut board, mut step, mut lines_shown, start) = (game.opening.clone(), 0, 0, Instant::now());
    loop {
        let (rows, columns) = term.size();
        // The frame takes two of each, and the caption and the cursor a row each.
        let room = (u32::from(columns).saturating_sub(2), u32::from(rows).saturating_sub(4));
        let mut lines = framed(draw(&board, room, in_colour));
        lines.push(console::truncate_str(&caption(step, &board), columns.into(), "").into_owned());
        let _ = term.move_cursor_up(lines_shown);
        print(&lines.iter().map(|line| format!("{line}\x1b[K\n")).collect::<String>())?;
        lines_shown = lines.len();
        if step == game.steps {
            return Ok(());
        }
        let steps = stride.min(game.steps - step);
        engine.monitor().check()?;
        (board, step) = (engine.advance(rule, &board, steps)?, step + steps);
        let due = Duration::from_secs_f64(f64::from(step) / f64::from(speed));
        std::thread::sleep(due.saturating_sub(start.elapsed()));
    }
}

/// Puts the cursor back however the game ends.
struct HiddenCursor<'a>(&'a Term);

impl<'a> HiddenCursor<'a> {
    fn new(term: &'a Term) -> Self {
        let _ = term.hide_cursor();
        HiddenCursor(term)
    }
}

impl Drop for HiddenCursor<'_> {
    fn drop(&mut self) {
        let _ = self.0.show_cursor();
    }
}

/// The board within this many columns and rows: half blocks in colour, else `A` for red and `B` for blue.
/// Where it does not fit, each mark stands for a square of cells and shows its commoner colour.
fn draw(board: &Board, (columns, rows): (u32, u32), in_colour: bool) -> Vec<String> {
    let (width, height) = (board.torus().width(), board.torus().height());
    let marks_down = if in_colour { 2 * rows } else { rows };
    let scale = width.div_ceil(columns.max(1)).max(height.div_ceil(marks_down.max(1)));
    let mut counts = vec![vec![[0u32; 2]; width.div_ceil(scale) as usize]; height.div_ceil(scale) as usize];
    for (x, y, colour) in board.cells() {
        counts[(y / scale) as usize][(x / scale) as usize][usize::from(colour == Colour::Blue)] += 1;
    }
    let mark =
        |&[red, blue]: &[u32; 2]| (red + blue > 0).then_some(if blue > red { Colour::Blue } else { Colour::Red });
    if !in_colour {
        let letter = |counts| mark(counts).map_or('.', |colour| if colour == Colour::Red { 'A' } else { 'B' });
        return counts.iter().map(|row| row.iter().map(letter).collect()).collect();
    }
    let line = |pair: &[Vec<[u32; 2]>]| {
        (0..pair[0].len()).map(|x| half_blocks(mark(&pair[0][x]), pair.get(1).and_then(|row| mark(&row[x])))).collect()
    };
    counts.chunks(2).map(line).collect()
}

fn half_blocks(upper: Option<Colour>, lower: Option<Colour>) -> String {
    // The nearest of the 256 terminal colours to the pictures' vermilion and blue.
    let code = |colour| if colour == Colour::Red { 166 } else { 32 };
    let ink = |colour| Style::new().force_styling(true).color256(code(colour));
    match (upper, lower) {
        (None, None) => " ".into(),
        (Some(upper), None) => ink(upper).apply_to('▀').to_string(),
        (None, Some(lower)) => ink(lower).apply_to('▄').to_string(),
        (Some(upper), Some(lower)) => ink(upper).on_color256(code(lower)).apply_to('▀').to_string(),
    }
}

fn framed(lines: Vec<String>) -> Vec<String> {
    let edge = "─".repeat(console::measure_text_width(&lines[0]));
    let sides = lines.iter().map(|line| format!("│{line}│"));
    std::iter::once(format!("┌{edge}┐")).chain(sides).chain([format!("└{edge}┘")]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_shrinks_to_fit_the_terminal() {
        let mut board = Board::new("6x3".parse().unwrap());
        board.set(0, 0, Some(Colour::Red));
        board.set(5, 2, Some(Colour::Blue));
        assert_eq!(draw(&board, (80, 24), false), ["A.....", "......", ".....B"]);
        assert_eq!(draw(&board, (3, 24), false), ["A..", "..B"]);
        assert_eq!(draw(&board, (0, 0), false), ["A"]);
        let coloured = framed(draw(&board, (80, 2), true)).join("\n");
        assert_eq!(console::strip_ansi_codes(&coloured), "┌──────┐\n│▀     │\n│     ▀│\n└──────┘");
    }
}
