//! Round robins: every pair of genomes plays one contest.

use super::Pair;
use super::points::Points;
use crate::model::contest::{Engine, GameSettings};
use crate::{Error, Genome, Result, Torus};

/// Contests in one call of the engine: enough to keep many threads busy, in little memory.
const BATCH: usize = 1 << 14;

/// The result of a round robin. Genomes go by their index in the list that was played.
#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// What its games were played under.
    pub settings: GameSettings,
    pub(crate) genomes: Vec<Genome>,
    pub(crate) trials: u64,
    pub(crate) rng_seed: u64,
    /// Red's points, doubled, for each pair in the order of [`pairs`].
    half_points: Vec<u32>,
    pub(super) records: Vec<Points>,
    cell_updates: u64,
}

/// A board that some pairs of a round robin play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SharedBoard {
    /// Its size.
    pub torus: Torus,
    /// How long a game on it lasts.
    pub steps: u32,
    /// How many pairs play on it.
    pub pairs: u64,
}

/// From the smallest to the largest. Genomes that have no board are left out.
fn boards(settings: &GameSettings, genomes: &[Genome]) -> Vec<SharedBoard> {
    let (mut sides, mut boards) = (Vec::from_iter(genomes.iter().map(Genome::longest_side)), Vec::<SharedBoard>::new());
    sides.sort_unstable();
    // Each genome sizes the board against all that are before it.
    for (pairs, side) in (0..).zip(sides).skip(1) {
        let Ok((torus, steps)) = settings.board(side) else { continue };
        match boards.last_mut().filter(|last| last.torus == torus) {
            Some(last) => last.pairs += pairs,
            None => boards.push(SharedBoard { torus, steps, pairs }),
        }
    }
    boards
}

impl Tournament {
    /// The most genomes.
    pub const MAX_GENOMES: usize = 10_000;
    /// The most trials a pair.
    pub const MAX_TRIALS: u64 = 1_000_000_000;

    /// The games between each pair, where the user gives none: a round number, and at least 2, that keeps the whole
    /// within 500,000 games and 5 · 10¹¹ cell updates. That is a few seconds of one core.
    pub(crate) fn default_trials(settings: &GameSettings, genomes: &[Genome]) -> u64 {
        const GAMES: u64 = 500_000;
        const CELL_UPDATES: u64 = 500_000_000_000;
        let (mut pairs, mut updates) = (0, 0u64);
        for board in boards(settings, genomes) {
            let game = board.torus.area() * u64::from(board.steps.max(1));
            (pairs, updates) = (pairs + board.pairs, updates.saturating_add(game.saturating_mul(board.pairs)));
        }
        let most = (GAMES / pairs.max(1)).min(CELL_UPDATES / updates.max(1));
        round_numbers().take_while(|&round| round <= most).fold(2, u64::max)
    }

    /// The mean points of genome `row` against genome `column`, and ½ against itself.
    ///
    /// # Panics
    /// If either is not the index of a genome.
    pub fn score(&self, row: usize, column: usize) -> f64 {
        let (red, blue) = (row.max(column), row.min(column));
        assert!(red < self.records.len(), "there is no genome {red}");
        if red == blue {
            return 0.5;
        }
        let (reds, all) = (u64::from(self.half_points[red * (red - 1) / 2 + blue]), 2 * self.trials);
        (if row == red { reds } else { all - reds }) as f64 / all as f64
    }

    /// The games between each pair.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// The boards that its pairs played on, from the smallest to the largest.
    pub fn boards(&self) -> Vec<SharedBoard> {
        boards(&self.settings, &self.genomes)
    }

    /// Games played.
    pub fn games(&self) -> u64 {
        self.half_points.len() as u64 * self.trials
    }

    /// The sum of width · height · steps over the games, whatever the engine skipped.
    pub fn cell_updates(&self) -> u64 {
        self.cell_updates
    }
}

/// What was played, without the scores.
impl serde::Serialize for Tournament {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = serde_json::json!({
            "games": self.games(), "cell_updates": self.cell_updates, "trials": self.trials,
            "rule": self.settings.rule, "scoring": self.settings.scoring, "rng_seed": self.rng_seed,
            "boards": self.boards(),
        });
        keys.serialize(serializer)
    }
}

/// 1, 2, 5, 10, 20 and so on.
pub(super) fn round_numbers() -> impl Iterator<Item = u64> {
    (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
}

/// Each pair as (red, blue). Red is the later, so a genome added at the end changes no other game.
fn pairs(genomes: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..genomes).flat_map(|red| (0..red).map(move |blue| (red, blue)))
}

/// Plays `trials` games between each pair of genomes, with turns and places drawn from `rng_seed`.
pub fn round_robin(
    engine: &mut Engine,
    settings: &GameSettings,
    genomes: &[Genome],
    trials: u64,
    rng_seed: u64,
) -> Result<Tournament> {
    let count = genomes.len();
    if !(2..=Tournament::MAX_GENOMES).contains(&count) {
        let most = Tournament::MAX_GENOMES;
        return Err(Error::Input(format!("a tournament takes from 2 to {most} genomes, and this has {count}")));
    }
    if !(1..=Tournament::MAX_TRIALS).contains(&trials) {
        return Err(Error::Input(format!("‹trials› is {trials}: it must be from 1 to {}", Tournament::MAX_TRIALS)));
    }
    settings.validate()?;
    // The largest genome may come last, and should not be refused after hours of play.
    settings.board(genomes.iter().map(Genome::longest_side).max().unwrap_or(1))?;

    let mut result = Tournament {
        settings: settings.clone(),
        genomes: genomes.to_vec(),
        trials,
        rng_seed,
        half_points: Vec::with_capacity(count * (count - 1) / 2),
        records: vec![Points::default(); count],
        cell_updates: 0,
    };
    let (mut unplayed, mut unrecorded) = (pairs(count), pairs(count));
    let mut contests = Vec::new();
    loop {
        contests.clear();
        contests.extend(
            unplayed
                .by_ref()
                .take(BATCH)
                .map(|(red, blue)| Pair::of(red, blue).contest(&genomes[red], &genomes[blue], trials, rng_seed)),
        );
        if contests.is_empty() {
            return Ok(result);
        }
        for (tally, (red, blue)) in engine.play_contests(settings, &contests)?.iter().zip(&mut unrecorded) {
            result.half_points.push(tally.red_half_points() as u32);
            result.records[red].add_red(tally);
            result.records[blue].add(tally.blue_wins, tally.ties, tally.red_wins);
            result.cell_updates = result.cell_updates.saturating_add(tally.cell_updates);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::contest::Scoring;

    #[test]
    fn every_pair_is_recorded_in_its_place_across_batches() {
        // With no steps and total scoring, the genome with more cells wins every game.
        let settings = GameSettings { scoring: Scoring::Total, steps: Some(0), ..GameSettings::default() };
        let cells = |index: usize| (index * 7 % 5) as u32;
        let genomes: Vec<_> =
            (0..200).map(|index| Genome::from_fn(2, 2, |x, y| 2 * y + x < cells(index)).unwrap()).collect();
        let result = round_robin(&mut Engine::default(), &settings, &genomes, 1, 1).unwrap();
        assert!(result.games() == 19_900 && result.games() > BATCH as u64);
        for (a, b) in pairs(200).flat_map(|(a, b)| [(a, b), (b, a), (a, a)]) {
            assert_eq!(result.score(a, b), 0.5 + f64::from(cells(a).cmp(&cells(b)) as i8) / 2.0);
        }
        let first = crate::model::tournament::Ranking::of(&result, &Default::default()).unwrap().places[0];
        assert_eq!((first.index, first.wins, first.ties, first.losses), (2, 160, 39, 0));
    }
}
