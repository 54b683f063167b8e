//! How each side of a contest fares in time, with its opponent and without.

use serde::Serialize;

use super::{Contest, Engine, GameSettings};
use crate::{Board, Colour, Counts, Result};

/// The most stretches that a game is cut into.
const STRETCHES: u32 = 100;
/// Getting a board back from the engine takes about as long as this many steps. Getting only its counts is free.
const STEPS_OF_UNPACKING: u32 = 350;
/// The boards in memory at once have at most this many squares, which take 64 MB, or are this many.
const SQUARES_AT_ONCE: u64 = 1 << 28;
const GAMES_AT_ONCE: u64 = 1024;

/// Mean counts of live cells over all the games of a contest. Each list has a value for each of `step`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Curves {
    /// Evenly spaced steps from 0, and the last: at most 101.
    pub step: Vec<u32>,
    /// Red's cells.
    pub red: Vec<f64>,
    /// Blue's cells.
    pub blue: Vec<f64>,
    /// Red's cells in the same games, had blue been left off the board.
    pub red_alone: Vec<f64>,
    /// Blue's cells, had red been left off.
    pub blue_alone: Vec<f64>,
    /// The games behind the means.
    #[serde(skip)]
    pub games: u64,
}

impl Curves {
    /// Plays a contest's games step by step.
    pub(crate) fn of(engine: &mut Engine, settings: &GameSettings, contest: Contest) -> Result<Curves> {
        let ((torus, steps), games) = (settings.board_for(contest.red, contest.blue)?, contest.trials);
        let stride = steps.div_ceil(STRETCHES).max(1) as usize;
        let step = Vec::from_iter((0..steps).step_by(stride).chain([steps]));
        let [mut red, mut blue, mut red_alone, mut blue_alone] = [(); 4].map(|()| vec![0u128; step.len()]);
        let (batch, mut across) = ((SQUARES_AT_ONCE / torus.area()).clamp(1, GAMES_AT_ONCE), [0; 2]);
        let monitor = engine.monitor().clone();
        for first in (0..games).step_by(batch as usize) {
            let trials = first..games.min(first + batch);
            let boards =
                trials.clone().map(|trial| Ok(contest.game(settings, trial)?.opening)).collect::<Result<_>>()?;
            follow(engine, settings, boards, &step, |at, counts| {
                red[at] += counts.iter().map(|counts| u128::from(counts.red)).sum::<u128>();
                blue[at] += counts.iter().map(|counts| u128::from(counts.blue)).sum::<u128>();
                monitor.report("curves", first + (trials.end - first) * at as u64 / step.len() as u64, games);
            })?;
            for places in trials.map(|trial| contest.places(torus, trial)) {
                across = [0, 1].map(|side| across[side] + u128::from(places[side].turn >> 2 & 1));
            }
        }
        // Alone on a torus, a genome's place and its mirroring change no count. Only swapping its axes does.
        let lone = [contest.red, contest.blue].into_iter().flat_map(|genome| [genome.turned(0), genome.turned(4)]);
        let boards = lone.map(|genome| {
            let mut board = Board::new(torus);
            genome.cells().for_each(|(x, y)| board.set(x, y, Some(Colour::Red)));
            board
        });
        follow(engine, settings, boards.collect(), &step, |at, counts| {
            let sum = |side: usize| {
                let [upright, swapped] = [0, 1].map(|turn| u128::from(counts[2 * side + turn].red));
                upright * (u128::from(games) - across[side]) + swapped * across[side]
            };
            (red_alone[at], blue_alone[at]) = (sum(0), sum(1));
        })?;
        let mean = |sums: Vec<u128>| Vec::from_iter(sums.into_iter().map(|sum| sum as f64 / games as f64));
        let [red, blue, red_alone, blue_alone] = [red, blue, red_alone, blue_alone].map(mean);
        Ok(Curves { step, red, blue, red_alone, blue_alone, games })
    }
}

/// Gives `take` the index of each of `steps`, and the boards' counts there.
fn follow(
    engine: &mut Engine,
    settings: &GameSettings,
    mut boards: Vec<Board>,
    steps: &[u32],
    mut take: impl FnMut(usize, &[Counts]),
) -> Result<()> {
    // So counts are taken from boards that lie a few stretches back: as many as balance the two costs.
    let stride = steps.get(1).copied().unwrap_or(1);
    let (span, mut reached) = ((2 * STEPS_OF_UNPACKING / stride).isqrt().max(1) as usize, 0);
    for (at, &step) in steps.iter().enumerate() {
        if at > 0 && at.is_multiple_of(span) {
            (boards, reached) = (engine.advance_all(settings.rule, &boards, step - reached)?, step);
            take(at, &Vec::from_iter(boards.iter().map(Board::counts)));
        } else {
            take(at, &engine.final_counts(settings.rule, &boards, step - reached)?);
        }
    }
    Ok(())
}
