//! Differences between two sets of runs, tested as one family.

use super::outcome::{Observed, Outcome};
use super::plots::format_of;
use super::table::{Cell, Format, Table};
use crate::study::analysis::{Estimate, difference, hedges_g, holm};

pub(super) const SIGNIFICANT: f64 = 0.05;

/// Two sets of runs of one scale.
pub(super) struct Pair {
    name: String,
    difference: f64,
    /// That with its uncertainty, unless a set has one run or neither has any spread.
    estimate: Option<Estimate>,
    g: Option<f64>,
    /// Welch's p, and the same after Holm's correction.
    pub p: Option<(f64, f64)>,
}

impl Pair {
    pub fn new(name: String, ours: &Observed, theirs: &Observed) -> Pair {
        let estimate = ours.estimate.zip(theirs.estimate).and_then(|(ours, theirs)| ours.less(&theirs));
        Pair {
            name,
            difference: difference(ours.mean, theirs.mean),
            estimate,
            g: hedges_g(&ours.values, &theirs.values),
            p: estimate.and_then(|estimate| estimate.test()).map(|test| (test.p, test.p)),
        }
    }

    /// These pairs, each corrected for the others.
    pub fn family(pairs: impl Iterator<Item = Pair>) -> Vec<Pair> {
        let mut pairs = Vec::from_iter(pairs);
        let corrected = holm(&Vec::from_iter(pairs.iter().filter_map(|pair| Some(pair.p?.0))));
        pairs.iter_mut().filter_map(|pair| pair.p.as_mut()).zip(corrected).for_each(|(p, corrected)| p.1 = corrected);
        pairs
    }
}

/// The places of each two of `count` things. Of more than `most`, each is paired with the first alone.
pub(super) fn places(count: usize, most: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..if count <= most { count } else { 1 }).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// Gives a table a row for each pair.
pub(super) fn tabulate(table: Table, pairs: &[Pair], outcome: Outcome) -> Table {
    let mut table = table.with_columns(["Difference", "From", "To", "Hedges' g", "p", "Holm's p"]);
    if pairs.iter().any(|pair| pair.p.is_none()) {
        table.caption += " A pair has no test if neither group's runs vary, or if one has a single run.";
    }
    let (format, (least, most)) = (format_of(outcome.measure), outcome.measure.unit().limits());
    for pair in pairs {
        let (low, high) = pair.estimate.and_then(|lead| lead.interval((least - most, most - least))).unzip();
        let (p, corrected) = pair.p.unzip();
        let cells = [
            Cell::of(pair.difference, format),
            Cell::of(low, format),
            Cell::of(high, format),
            Cell::of(pair.g, Format::Digits(2)),
            Cell::of(p, Format::Probability),
            Cell::of(corrected, Format::Probability).stressed(corrected.is_some_and(|p| p < SIGNIFICANT)),
        ];
        table.add(pair.name.as_str(), cells);
    }
    table
}
