//! An animated GIF of a game.

use super::canvas::{Layout, index_of, palette_bytes};
use crate::formats::palette::BORDER;
use crate::model::contest::{Engine, Game};
use crate::{Board, Error, Result, Rule, Torus};

/// How large a film may be.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    /// The longer side that a small board is enlarged towards, in pixels.
    wanted_side: u32,
    max_side: u32,
    max_frames: u32,
}

pub(super) const FULL: Gauge = Gauge { wanted_side: 640, max_side: 1280, max_frames: 1000 };
const SMALL: Gauge = Gauge { wanted_side: 1, max_side: 320, max_frames: 300 };

// How long frames stay, in hundredths of a second.
const FIRST_DELAY: u16 = 100;
const DELAY: u16 = 5;
const LAST_DELAY: u16 = 250;

/// A game as an animated GIF. A long game shows every so many steps.
pub fn film(engine: &mut Engine, rule: Rule, game: &Game) -> Result<Vec<u8>> {
    shoot(engine, rule, game, FULL)
}

/// The same with one pixel a cell, for a page that holds it and enlarges it.
pub(crate) fn small_film(engine: &mut Engine, rule: Rule, game: &Game) -> Result<Vec<u8>> {
    shoot(engine, rule, game, SMALL)
}

fn shoot(engine: &mut Engine, rule: Rule, game: &Game, gauge: Gauge) -> Result<Vec<u8>> {
    let (stride, mut board) = (game.steps.div_ceil(gauge.max_frames - 1).max(1), game.opening.clone());
    let later = (0..game.steps).step_by(stride as usize).map(|step| {
        board = engine.advance(rule, &board, stride.min(game.steps - step))?;
        Ok(board.clone())
    });
    encode(game.opening.torus(), gauge, [Ok(game.opening.clone())].into_iter().chain(later))
}

/// Boards of one size as a looping GIF, which lingers on the first and the last.
pub(super) fn encode(torus: Torus, gauge: Gauge, boards: impl Iterator<Item = Result<Board>>) -> Result<Vec<u8>> {
    let failed = |cause| Error::Failed(format!("cannot make the GIF: {cause}"));
    let layout = Layout::new(torus.width().into(), torus.height().into(), gauge.wanted_side, gauge.max_side);
    let mut encoder =
        gif::Encoder::new(Vec::new(), layout.width as u16, layout.height as u16, &palette_bytes()).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let (background, mut boards) = (layout.background(), boards.peekable());
    // `shown` has the pixels that the written frames add up to.
    let (mut shown, mut next_delay) = (vec![index_of(BORDER); background.len()], FIRST_DELAY);
    while let Some(board) = boards.next() {
        let mut pixels = background.clone();
        board?.cells().for_each(|(x, y, colour)| layout.paint(&mut pixels, x.into(), y.into(), colour.into()));
        let delay = if boards.peek().is_some() { next_delay } else { LAST_DELAY };
        encoder.write_frame(&gif::Frame { delay, ..changes(layout, &shown, &pixels) }).map_err(failed)?;
        (shown, next_delay) = (pixels, DELAY);
    }
    encoder.into_inner().map_err(failed)
}

/// A frame of only the rows that changed, and in them only the pixels that did, which keeps ash cheap.
fn changes(Layout { width, height, .. }: Layout, old: &[u8], new: &[u8]) -> gif::Frame<'static> {
    // A game has no borders, so their colour is free to stand for a pixel that stays as it was.
    let unchanged = index_of(BORDER);
    let differs = |&y: &usize| new[y * width..][..width] != old[y * width..][..width];
    let top = (0..height).find(differs).unwrap_or(0);
    let bottom = (0..height).rfind(differs).unwrap_or(0) + 1;
    let band = top * width..bottom * width;
    let pairs = new[band.clone()].iter().zip(&old[band]);
    gif::Frame {
        transparent: Some(unchanged),
        top: top as u16,
        width: width as u16,
        height: (bottom - top) as u16,
        buffer: pairs.map(|(&new, &old)| if new == old { unchanged } else { new }).collect(),
        ..gif::Frame::default()
    }
}
