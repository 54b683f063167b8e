//! Openings that are ready to play.

use super::{Position, Settings, stream};
use symlife::contest::Engine;
use symlife::{Board, Colour, Result, Rule, Stream, Torus};

const ATTEMPTS: u64 = 400;
/// The periods of all common oscillators divide this.
const COMMON_PERIOD: u32 = 6;

impl Position {
    /// A board that is already set out, with blue as the mirror image of red, so that left alone
    /// it is a tie. Wherever the settings allow, it is still in motion at the last step, and too
    /// sturdy to be wiped out by the first immigrant.
    pub fn mirrored(settings: Settings, engine: &mut Engine, rng_seed: u64) -> Result<Position> {
        let torus = settings.torus()?;
        let stream = stream(rng_seed).named("opening");
        let mut best = None;
        for attempt in 0..ATTEMPTS {
            let position = Position::set_out(settings, mirrored_soup(torus, settings.cells, stream.at(attempt)));
            let end = engine.advance(Rule::LIFE, position.board(), settings.steps)?;
            let population = end.counts().red;
            let lively = population > settings.cells && engine.advance(Rule::LIFE, &end, COMMON_PERIOD)? != end;
            if lively && position.is_sturdy(engine)? {
                return Ok(position);
            }
            if best.as_ref().is_none_or(|&(merit, _)| (lively, population) > merit) {
                best = Some(((lively, population), position));
            }
        }
        Ok(best.expect("there was an attempt").1)
    }

    /// Whether both colours reach the second round, wherever one cell is added in the first.
    fn is_sturdy(&self, engine: &mut Engine) -> Result<bool> {
        let mut first = self.clone();
        first.run(engine, |_| {})?;
        let boards: Vec<Board> =
            first.squares_in_reach().map(|square| first.board_after(&[square], Colour::Red)).collect();
        let counts = engine.final_counts(Rule::LIFE, &boards, first.steps_to_next_round())?;
        Ok(counts.iter().all(|counts| counts.red.min(counts.blue) > 0))
    }
}

/// Red's cells at random in a box that they about half fill, and blue's in its mirror image.
fn mirrored_soup(torus: Torus, cells: u32, mut stream: Stream) -> Board {
    let (width, height) = (torus.width(), torus.height());
    let across = ((2 * cells).isqrt() + 1).min(width / 2 - 1);
    let down = (2 * cells).div_ceil(across).min(height);
    let (left, top) = ((width / 2 - across) / 2, (height - down) / 2);
    let mut squares: Vec<_> = (0..across * down).map(|at| (left + at % across, top + at / across)).collect();
    stream.shuffle(&mut squares);
    let mut board = Board::new(torus);
    for (x, y) in squares.into_iter().take(cells as usize) {
        board.set(x, y, Some(Colour::Red));
        board.set(width - 1 - x, y, Some(Colour::Blue));
    }
    board
}
