//! The luck that runs have in common.
//!
//! A pattern plays the same games of strength in every run. Runs that hold it therefore err alike, and neither their
//! number lessens that error nor their spread shows it.

use std::collections::{BTreeMap, HashMap};

use super::cache::Address;
use super::strength::GAMES_EACH;
use crate::model::evolution::Ranked;
use crate::store::run::Run;
use crate::{Genome, Result};

/// The most that the mean points of one member of an elite can vary: a game's points lie between 0 and 1.
const VARIANCE: f64 = 0.25 / GAMES_EACH as f64;

/// The games behind a run's value: those of each copy of each pattern, with their weight in it.
#[derive(Default)]
pub(crate) struct Luck(BTreeMap<Address, f64>);

impl Luck {
    /// That of a run's strength, averaged over these generations.
    pub fn of_strength(run: &Run, generations: &[u32]) -> Result<Luck> {
        let genomes = |elite: Vec<Ranked>| elite.into_iter().map(|ranked| ranked.genome).collect();
        Ok(Luck::of_elites(&Vec::from_iter(run.elites(generations)?.into_iter().map(genomes))))
    }

    fn of_elites(elites: &[Vec<Genome>]) -> Luck {
        let mut weights = BTreeMap::new();
        for elite in elites {
            let mut copies: HashMap<Address, u64> = HashMap::new();
            for form in elite.iter().map(|genome| Address::new(0, [&genome.canonical()])) {
                let copy = *copies.entry(form).and_modify(|count| *count += 1).or_default();
                *weights.entry(form.with(copy)).or_default() += 1.0 / (elites.len() * elite.len()) as f64;
            }
        }
        Luck(weights)
    }

    /// A bound on the mean covariance of two of these runs' values, which the variance of their mean must include.
    pub fn shared(runs: &[&Luck]) -> f64 {
        let (mut earlier, mut products) = (HashMap::<&Address, f64>::new(), 0.0);
        for (games, weight) in runs.iter().flat_map(|run| &run.0) {
            let sum = earlier.entry(games).or_default();
            products += *sum * weight;
            *sum += weight;
        }
        let pairs = runs.len() * runs.len().saturating_sub(1) / 2;
        VARIANCE * products / pairs.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_share_the_games_of_the_copies_that_both_hold() {
        let luck = |names: &[&str]| {
            Luck::of_elites(&[Vec::from_iter(names.iter().map(|name| crate::store::naming::built_in(name).unwrap()))])
        };
        let (acorns, mixed, other) = (luck(&["acorn"; 4]), luck(&["acorn", "glider"]), luck(&["block"; 2]));
        // Equal elites have all the luck of their 96 games in common, however many there are.
        assert!((Luck::shared(&[&acorns; 5]) - 0.25 / 96.0).abs() < 1e-15);
        assert!((Luck::shared(&[&acorns, &mixed]) - 0.25 * 24.0 / (96.0 * 48.0)).abs() < 1e-15);
        assert_eq!([Luck::shared(&[&acorns, &other]), Luck::shared(&[&acorns])], [0.0; 2]);
    }
}
