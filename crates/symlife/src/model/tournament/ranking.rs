//! A round robin's order, with its uncertainty.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::equilibrium::equilibrium;
use super::points::Points;
use super::ratings::ratings;
use super::round_robin::{Tournament, round_numbers};
use super::triads::Triads;
use crate::Result;
use crate::model::contest::Monitor;

/// The leading places whose order is judged.
const JUDGED: usize = 3;
/// Scores that are known to be this close are level, and no more games are asked for.
const LEVEL: f64 = 0.01;

/// One genome's place in a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// From 1. Equal scores share a rank.
    pub rank: usize,
    /// The genome's index.
    pub index: usize,
    /// Its mean points a game.
    pub score: f64,
    /// Games that it won.
    pub wins: u64,
    /// Games with equal scores.
    pub ties: u64,
    /// Games that it lost.
    pub losses: u64,
    /// A 95% confidence interval for its score against this field.
    pub interval: (f64, f64),
    /// Its Bradley–Terry rating on Elo's scale. The field's mean is 0.
    pub rating: f64,
    /// Its weight in the maximum-entropy equilibrium. There is none if over 512 genomes contend for one.
    pub nash: Option<f64>,
}

/// The order of a [`Tournament`], and how far it can be trusted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// Every genome, best first. Equal scores keep the genomes' order.
    #[serde(skip)]
    pub places: Vec<Place>,
    /// How many places, from the first, have an interval wholly above those of all later ones.
    pub settled_places: usize,
    /// About how many trials would settle the first three places or show them level, unless these did.
    pub trials_to_settle: Option<u64>,
    /// The share of cyclic triads, among those whose three results are each clear of chance.
    pub intransitivity: Option<f64>,
}

impl Ranking {
    /// Ranks a tournament. With many thousands of genomes this takes seconds, and `monitor` can stop it.
    pub fn of(played: &Tournament, monitor: &Monitor) -> Result<Ranking> {
        let score = |a, b| played.score(a, b);
        let totals = Vec::from_iter(played.records.iter().map(|record| 2 * record.wins + record.ties));
        let ratings = ratings(&totals, played.trials, monitor)?;
        let weights = weights(played, monitor)?;
        let mut order = Vec::from_iter(played.records.iter().enumerate());
        order.sort_by_key(|&(index, _)| Reverse(totals[index]));
        let place = |&(index, record): &(usize, &Points)| Place {
            rank: 1 + order.partition_point(|(_, better)| better.score() > record.score()),
            index,
            score: record.score(),
            wins: record.wins,
            ties: record.ties,
            losses: record.losses,
            interval: record.interval(),
            rating: ratings[index],
            nash: weights.as_ref().map(|weights| weights[index]),
        };
        let places = Vec::from_iter(order.iter().map(place));
        Ok(Ranking {
            settled_places: (0..places.len()).take_while(|&rank| is_settled(&places[rank..])).count(),
            trials_to_settle: trials_to_settle(&places, played.trials),
            intransitivity: Triads::count(places.len(), played.trials, score).intransitivity(),
            places,
        })
    }

    /// How far the order can be trusted, in a sentence or two.
    pub fn verdict(&self) -> String {
        let settled = match self.settled_places {
            all if all == self.places.len() => return "Every place is clear of chance.".into(),
            0 if self.trials_to_settle.is_some() => {
                "The order at the top is noise: not even first place is clear of chance.".into()
            }
            0 => "No genome is clearly first.".into(),
            1 => "Only first place is clear of chance.".into(),
            count => format!("The first {count} places are clear of chance, and the next is not."),
        };
        match self.trials_to_settle {
            Some(trials) => format!(
                "{settled} About {trials} trials would settle the top {}, or show them level to {LEVEL}.",
                JUDGED.min(self.places.len())
            ),
            None if self.settled_places < JUDGED => format!("{settled} Scores at the top are level to about {LEVEL}."),
            None => settled,
        }
    }
}

/// Each genome's weight in the equilibrium.
///
/// Copies have the same cells in the same box, however turned, since every game turns them anew. Their results differ
/// by luck alone, which an equilibrium would reward. So the first of them stands for all, and they share its weight.
fn weights(played: &Tournament, monitor: &Monitor) -> Result<Option<Vec<f64>>> {
    let (mut seen, mut kinds) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (index, genome) in played.genomes.iter().enumerate() {
        let kind = *seen.entry((genome.canonical(), genome.longest_side(), genome.area())).or_insert(kinds.len());
        kinds.resize(seen.len(), Vec::new());
        kinds[kind].push(index);
    }
    let found = equilibrium(kinds.len(), |a, b| played.score(kinds[a][0], kinds[b][0]), monitor)?;
    Ok(found.map(|found| {
        let mut weights = vec![0.0; played.genomes.len()];
        for (copies, weight) in kinds.iter().zip(found) {
            copies.iter().for_each(|&index| weights[index] = weight / copies.len() as f64);
        }
        weights
    }))
}

/// Whether the first of these places is clear of the rest.
fn is_settled(places: &[Place]) -> bool {
    places[1..].iter().all(|later| later.interval.1 < places[0].interval.0)
}

fn trials_to_settle(places: &[Place], trials: u64) -> Option<u64> {
    let reach = |place: &Place| (place.interval.1 - place.interval.0) / 2.0;
    // Luck spreads the scores, so the true gaps are narrower by about its share of their variance.
    let luck: f64 = places.iter().map(|place| reach(place) * reach(place) / 4.0).sum();
    let spread: f64 = places.iter().map(|place| (place.score - 0.5) * (place.score - 0.5)).sum();
    let real = (1.0 - luck / spread).max(0.0);
    let wanted = (0..JUDGED.min(places.len())).filter(|&rank| !is_settled(&places[rank..])).filter_map(|rank| {
        let (upper, lower) = (&places[rank], &places[rank + 1]);
        let (reaches, gap) = (reach(upper) + reach(lower), (real * (upper.score - lower.score)).max(LEVEL));
        // At the trials that just part the intervals, they part only half the time.
        (reaches > LEVEL).then(|| 2.0 * trials as f64 * (reaches / gap).max(1.0) * (reaches / gap).max(1.0))
    });
    let wanted = wanted.reduce(f64::max)?;
    round_numbers().find(|&round| round as f64 >= wanted)
}
