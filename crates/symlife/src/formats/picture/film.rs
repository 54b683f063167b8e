//! An animated GIF of a game.

use std::borrow::Cow;

use super::canvas::{Ink, Layout, palette_bytes};
use crate::model::contest::{Engine, Game};
use crate::{Board, Error, Result, Rule, Torus};

/// The longer side that a small board is enlarged towards, and the most that it may be, in pixels.
const WANTED_SIDE: u32 = 640;
const MAX_SIDE: u32 = 1280;

const MAX_FRAMES: u32 = 1000;

// How long frames stay, in hundredths of a second.
const FIRST_DELAY: u16 = 100;
const DELAY: u16 = 5;
const LAST_DELAY: u16 = 250;

/// The index of a pixel that stays as it was. A game has no borders.
const UNCHANGED: u8 = Ink::Border as u8;

/// A game as an animated GIF. A long game shows every so many steps.
pub fn film(engine: &mut Engine, rule: Rule, game: &Game) -> Result<Vec<u8>> {
    let (mut film, mut board) = (Film::new(game.opening.torus())?, game.opening.clone());
    film.push(&board)?;
    let stride = game.steps.div_ceil(MAX_FRAMES - 1).max(1);
    for step in (0..game.steps).step_by(stride as usize) {
        board = engine.advance(rule, &board, stride.min(game.steps - step))?;
        film.push(&board)?;
    }
    film.finish()
}

/// A looping GIF, built a board at a time. It lingers on the first board and the last.
pub(super) struct Film {
    torus: Torus,
    layout: Layout,
    encoder: gif::Encoder<Vec<u8>>,
    background: Vec<u8>,
    /// The newest board's pixels, held back until it is known whether they are the last.
    held: Vec<u8>,
    /// The pixels that the written frames add up to.
    shown: Vec<u8>,
    frames: u32,
}

fn failed(cause: gif::EncodingError) -> Error {
    Error::Failed(format!("cannot make the GIF: {cause}"))
}

impl Film {
    /// A film of boards of this size, with no frame yet.
    pub fn new(torus: Torus) -> Result<Film> {
        let layout = Layout::new(torus.width().into(), torus.height().into(), WANTED_SIDE, MAX_SIDE);
        let palette = palette_bytes();
        let mut encoder =
            gif::Encoder::new(Vec::new(), layout.width as u16, layout.height as u16, &palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let background = layout.background();
        let shown = vec![UNCHANGED; background.len()];
        Ok(Film { torus, layout, encoder, background, held: Vec::new(), shown, frames: 0 })
    }

    /// Adds a frame.
    pub fn push(&mut self, board: &Board) -> Result<()> {
        if board.torus() != self.torus {
            return Err(Error::Input(format!("a board of {} cannot join a film of {}", board.torus(), self.torus)));
        }
        if self.frames == MAX_FRAMES {
            return Err(Error::Input(format!("a GIF has at most {} frames", MAX_FRAMES)));
        }
        if self.frames > 0 {
            self.write_held(if self.frames == 1 { FIRST_DELAY } else { DELAY })?;
        }
        self.held.clone_from(&self.background);
        for (x, y, colour) in board.cells() {
            self.layout.paint(&mut self.held, x.into(), y.into(), colour.into());
        }
        self.frames += 1;
        Ok(())
    }

    /// Writes only the rows that changed, and in them only the pixels that did, which keeps ash cheap.
    fn write_held(&mut self, delay: u16) -> Result<()> {
        let width = self.layout.width;
        let differs = |&y: &usize| self.held[y * width..][..width] != self.shown[y * width..][..width];
        let top = (0..self.layout.height).find(differs).unwrap_or(0);
        let bottom = (0..self.layout.height).rfind(differs).unwrap_or(0) + 1;
        let band = top * width..bottom * width;
        let pairs = self.held[band.clone()].iter().zip(&self.shown[band]);
        let frame = gif::Frame {
            delay,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: Cow::Owned(pairs.map(|(&new, &old)| if new == old { UNCHANGED } else { new }).collect()),
            ..gif::Frame::default()
        };
        std::mem::swap(&mut self.held, &mut self.shown);
        self.encoder.write_frame(&frame).map_err(failed)
    }

    /// The GIF file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        if self.frames == 0 {
            self.push(&Board::new(self.torus))?;
        }
        self.write_held(LAST_DELAY)?;
        self.encoder.into_inner().map_err(failed)
    }
}
