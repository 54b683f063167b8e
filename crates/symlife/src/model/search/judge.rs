//! Playing candidates against a mixture of opponents.

use serde::{Deserialize, Serialize};

use super::{Goal, Objective, Scored};
use crate::model::contest::{Contest, Engine, Outcome};
use crate::model::random::Stream;
use crate::model::tournament::Points;
use crate::{Colour, Genome, Result};

/// The most genomes in a play-off.
pub(super) const FINALISTS: usize = 16;

/// A candidate, with what its games so far were worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    #[serde(with = "super::compact")]
    pub genome: Genome,
    /// Equal for genomes that soon become the same pattern.
    pub fate: u32,
    pub games: u64,
    pub sum: f64,
    squares: f64,
}

impl Entrant {
    pub fn new(genome: Genome, fate: u32) -> Entrant {
        Entrant { genome, fate, games: 0, sum: 0.0, squares: 0.0 }
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.games.max(1) as f64
    }

    /// The mean, moved by so many standard errors. A made-up win and loss keep a few equal games from seeming sure.
    pub fn bound(&self, errors: f64) -> f64 {
        let games = self.games as f64 + 2.0;
        let mean = (self.sum + 1.0) / games;
        self.mean() + errors * (((self.squares + 1.0) / games - mean * mean) / games).sqrt()
    }
}

/// Sorts the best first. Among equal means, more games count for more.
pub(super) fn rank(entrants: &mut [Entrant]) {
    entrants.sort_by(|a, b| b.bound(-1.0).total_cmp(&a.bound(-1.0)));
}

pub(super) struct Judge<'a> {
    pub goal: &'a Goal,
    /// Each with its weight.
    pub opponents: Vec<(&'a Genome, u64)>,
}

impl<'a> Judge<'a> {
    /// Opponents that count equally.
    pub fn evenly(goal: &'a Goal, opponents: impl IntoIterator<Item = &'a Genome>) -> Judge<'a> {
        Judge { goal, opponents: opponents.into_iter().map(|genome| (genome, 1)).collect() }
    }

    /// Plays each genome so many games, shared among the opponents by weight, and gives `take` each contest's.
    fn play<'g>(
        &self,
        engine: &mut Engine,
        orders: impl Iterator<Item = (&'g Genome, u64)>,
        mut stream: Stream,
        mut take: impl FnMut(usize, &[Outcome]),
    ) -> Result<()> {
        let total: u64 = self.opponents.iter().map(|&(_, weight)| weight).sum();
        let (mut contests, mut owners) = (Vec::new(), Vec::new());
        for (index, (genome, games)) in orders.enumerate() {
            // A random start rounds each opponent's share up or down without bias.
            let mut owed = stream.below(total as usize) as u64;
            for &(opponent, weight) in &self.opponents {
                owed += games * weight;
                if owed >= total {
                    contests.push(Contest::new(genome, opponent, owed / total, stream.word()));
                    owners.push(index);
                    owed %= total;
                }
            }
        }
        let outcomes = engine.play_games(&self.goal.settings, &contests)?;
        let mut outcomes = outcomes.as_slice();
        for (contest, owner) in contests.iter().zip(owners) {
            take(owner, outcomes.split_off(..contest.trials as usize).expect("every game has ended"));
        }
        Ok(())
    }

    /// Gives each entrant so many more games.
    pub fn test(&self, engine: &mut Engine, entrants: &mut [Entrant], games: &[u64], stream: Stream) -> Result<()> {
        let mut gains = vec![(0.0, 0.0); entrants.len()];
        let orders = entrants.iter().map(|entrant| &entrant.genome).zip(games.iter().copied());
        self.play(engine, orders, stream, |index, outcomes| {
            for value in outcomes.iter().map(|outcome| self.goal.objective.value(outcome)) {
                gains[index] = (gains[index].0 + value, gains[index].1 + value * value);
            }
        })?;
        for ((entrant, games), (sum, squares)) in entrants.iter_mut().zip(games).zip(gains) {
            entrant.games += games;
            entrant.sum += sum;
            entrant.squares += squares;
        }
        Ok(())
    }

    /// The best of some ranked entrants, by halving them in at most `games` games, and the games that it took.
    pub fn play_off(
        &self,
        engine: &mut Engine,
        ranked: &[Entrant],
        games: u64,
        stream: Stream,
    ) -> Result<(Genome, u64)> {
        let (mut left, mut played) = (ranked[..ranked.len().min(FINALISTS)].to_vec(), 0);
        while left.len() > 1 {
            let count = left.len();
            let each = games / u64::from(FINALISTS.ilog2()) / count as u64;
            self.test(engine, &mut left, &vec![each; count], stream.at(count as u64))?;
            played += each * count as u64;
            rank(&mut left);
            left.truncate(count.div_ceil(2));
        }
        Ok((left.remove(0).genome, played))
    }

    pub fn score(&self, engine: &mut Engine, genome: &Genome, games: u64, stream: Stream) -> Result<Scored> {
        let (mut points, mut shares) = (Points::default(), 0.0);
        self.play(engine, [(genome, games)].into_iter(), stream, |_, outcomes| {
            let count = |winner| outcomes.iter().filter(|outcome| outcome.winner == winner).count() as u64;
            points.add(count(Some(Colour::Red)), count(None), count(Some(Colour::Blue)));
            shares += outcomes.iter().map(|outcome| Objective::Share.value(outcome)).sum::<f64>();
        })?;
        let (score, interval, share) = (points.score(), points.interval(), shares / games as f64);
        Ok(Scored { genome: genome.clone(), score, interval, share, games })
    }
}
