//! The opponents of self-play: each is the best reply that was found to the equilibrium of those before it.

use serde::{Deserialize, Serialize};

use super::judge::Judge;
use super::{Goal, Member};
use crate::model::contest::{Contest, Engine};
use crate::model::random::Stream;
use crate::model::tournament::equilibrium;
use crate::{Error, Genome, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Archive {
    pub members: Vec<Member>,
    /// Each member's mean points against those before it.
    scores: Vec<Vec<f64>>,
    /// The games that had been played when this epoch began.
    pub since: u64,
}

impl Archive {
    pub fn new(first: Genome) -> Archive {
        Archive { members: vec![Member { genome: first, weight: 1.0 }], scores: vec![Vec::new()], since: 0 }
    }

    pub fn judge<'a>(&'a self, goal: &'a Goal) -> Judge<'a> {
        let weighted = self.members.iter().map(|member| (&member.genome, (member.weight * 65536.0) as u64));
        Judge { goal, opponents: weighted.collect() }
    }

    /// The member of most weight, and of equals the latest.
    pub fn champion(&self) -> &Genome {
        &self.members.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)).expect("there is a first").genome
    }

    pub fn holds(&self, genome: &Genome) -> bool {
        self.members.iter().any(|member| member.genome.canonical() == genome.canonical())
    }

    /// The archive with one more member, who meets the others in at most `games` games, and the games that it took.
    pub fn with(
        &self,
        engine: &mut Engine,
        goal: &Goal,
        new: Genome,
        games: u64,
        mut stream: Stream,
    ) -> Result<(Archive, u64)> {
        let trials = games / self.members.len() as u64;
        let contests =
            Vec::from_iter(self.members.iter().map(|old| Contest::new(&new, &old.genome, trials, stream.word())));
        let tallies = engine.play_contests(&goal.settings, &contests)?;
        let mut archive = self.clone();
        archive.scores.push(tallies.iter().map(|tally| tally.red_score()).collect());
        archive.members.push(Member { genome: new, weight: 0.0 });
        let scores = &archive.scores;
        let score = |a: usize, b: usize| scores[a].get(b).copied().or(scores[b].get(a).map(|s| 1.0 - s)).unwrap_or(0.5);
        let weights = equilibrium(scores.len(), score, engine.monitor())?
            .ok_or_else(|| Error::Failed("the archive's equilibrium could not be found".into()))?;
        archive.members.iter_mut().zip(weights).for_each(|(member, weight)| member.weight = weight);
        Ok((archive, trials * tallies.len() as u64))
    }
}
