//! Contests between lists of genomes.

use super::{Contest, Engine, GameSettings};
use crate::model::random::{Purpose, Stream};
use crate::{Error, Genome, Result};

/// Contests in one call of the engine: enough to keep many threads busy, in little memory.
const BATCH: usize = 1 << 14;

/// A contest between `reds[i]` and `blues[i]` for each i. One genome on a side meets all of the other.
///
/// The first pair has the games of [`Engine::play`] for this RNG seed, and pair i those [numbered](Contest::numbered) i.
pub fn pairs<'a>(reds: &'a [Genome], blues: &'a [Genome], trials: u64, rng_seed: u64) -> Result<Vec<Contest<'a>>> {
    let count = reds.len().max(blues.len());
    if count == 0 || [reds, blues].iter().any(|side| side.len() != count && side.len() != 1) {
        return Err(Error::Input(format!(
            "reds has {} genomes and blues has {}: give equally many, or just one on a side, and never none",
            reds.len(),
            blues.len()
        )));
    }
    let pairs = reds.iter().cycle().zip(blues.iter().cycle()).take(count);
    Ok(pairs.zip(0..).map(|((red, blue), index)| Contest::new(red, blue, trials, rng_seed).numbered(index)).collect())
}

/// The mean points of each of `rows`, as red, against each of `columns`, row by row.
///
/// A genome added at the end of either list changes no other's games.
pub fn score_matrix(
    engine: &mut Engine,
    settings: &GameSettings,
    rows: &[Genome],
    columns: &[Genome],
    trials: u64,
    rng_seed: u64,
) -> Result<Vec<f64>> {
    let size = rows.len() as u64 * columns.len() as u64;
    if !(1..=Engine::MAX_GAMES_KEPT).contains(&size) {
        return Err(Error::Input(format!(
            "a matrix of {} x {} genomes is out of range: it has from 1 to {} scores",
            rows.len(),
            columns.len(),
            Engine::MAX_GAMES_KEPT
        )));
    }
    settings.validate()?;
    settings.board(rows.iter().chain(columns).map(Genome::longest_side).max().unwrap_or(1))?;
    let root = Stream::new(rng_seed, Purpose::Panel);
    let mut contests = rows.iter().zip(0..).flat_map(|(red, row)| {
        let streams = root.at(row);
        columns.iter().zip(0..).map(move |(blue, column)| Contest::addressed(red, blue, trials, streams.at(column)))
    });
    let mut scores = Vec::with_capacity(size as usize);
    while scores.len() < size as usize {
        let batch = Vec::from_iter(contests.by_ref().take(BATCH));
        scores.extend(engine.play_contests(settings, &batch)?.iter().map(|tally| tally.red_score()));
    }
    Ok(scores)
}
