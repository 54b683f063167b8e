//! Whether groups of runs differ in one outcome, and by how much.

use maud::{Markup, html};

use super::groups::{Group, Study};
use super::plots::{format_of, label};
use super::published::When;
use super::table::{Cell, Format, Table};
use crate::analysis::{
    GroupTest, Measure, SampleSummary, WelchTest, hedges_g, holm, kruskal_wallis, omega_squared, t_interval,
    welch_anova, welch_test,
};
use crate::text::counted;

/// With more groups than this, each is tested against the first alone.
const MOST_IN_ALL_PAIRS: usize = 10;
const SIGNIFICANT: f64 = 0.05;

/// The one number that stands for a run.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub measure: Measure,
    pub when: When,
}

impl Outcome {
    pub fn values(self, group: &Group) -> Vec<f64> {
        group.values(self.measure, self.when)
    }

    /// Such as `strength at the end`.
    pub fn phrase(self) -> String {
        let when = if self.when == When::Mean { "averaged over the generations" } else { "at the end" };
        format!("{} {when}", label(self.measure).to_lowercase())
    }
}

/// Two groups by their indices, and the test between them with its p-value after Holm's correction.
struct Pair {
    groups: [usize; 2],
    test: WelchTest,
    corrected: f64,
}

pub(super) struct Differences<'a> {
    outcome: Outcome,
    /// The groups that have values, and those values.
    groups: Vec<&'a Group>,
    values: Vec<Vec<f64>>,
    pairs: Vec<Pair>,
}

impl<'a> Differences<'a> {
    /// There are none unless two groups have the outcome.
    pub fn new(study: &'a Study, outcome: Outcome) -> Option<Differences<'a>> {
        let with_values = study.groups.iter().map(|group| (group, outcome.values(group)));
        let (groups, values): (Vec<_>, Vec<_>) = with_values.filter(|(_, values)| !values.is_empty()).unzip();
        let count = groups.len();
        let firsts = 0..if count <= MOST_IN_ALL_PAIRS { count } else { 1 };
        let all = firsts.flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        let tests = Vec::from_iter(all.filter_map(|[a, b]| Some(([a, b], welch_test(&values[a], &values[b])?))));
        let corrected = holm(&Vec::from_iter(tests.iter().map(|(_, test)| test.p)));
        let pairs =
            tests.into_iter().zip(corrected).map(|((groups, test), corrected)| Pair { groups, test, corrected });
        (count > 1).then(|| Differences { outcome, groups, pairs: pairs.collect(), values })
    }

    /// The tests across all groups that these values allow. The verdict rests on the first.
    fn tests(&self) -> impl Iterator<Item = (&'static str, GroupTest)> {
        let tests = [("Welch's ANOVA", welch_anova(&self.values)), ("Kruskal–Wallis", kruskal_wallis(&self.values))];
        tests.into_iter().filter_map(|(name, test)| Some((name, test?)))
    }

    pub fn verdict(&self) -> Markup {
        let (outcome, differing) =
            (self.outcome.phrase(), self.pairs.iter().filter(|pair| pair.corrected < SIGNIFICANT));
        html! {
            @if let Some((name, test)) = self.tests().next() {
                strong {
                    (if test.p < SIGNIFICANT { "The groups differ in " } else { "These runs show no clear difference in " })
                    (outcome)
                }
                " (" (name) ", p = " (Format::Probability.write(test.p)) ")."
                @if !self.pairs.is_empty() {
                    " After Holm's correction, " (differing.count()) " of " (counted(self.pairs.len() as u64, "pair"))
                    " tested have p below " (SIGNIFICANT) "."
                }
                " Each run counts as one observation."
            } @else {
                strong { "The groups cannot be tested for a difference in " (outcome) }
                ": that takes several runs in a group, and values that vary."
            }
        }
    }

    fn means(&self) -> Table {
        let title = format!("{} by group", label(self.outcome.measure));
        let caption = format!(
            "The mean of {}, ± the standard deviation between runs, and its 95% interval.",
            self.outcome.phrase()
        );
        let mut table = Table::new("outcome", "", &title, &caption).with_columns(["Runs", "Mean", "From", "To"]);
        let format = format_of(self.outcome.measure);
        for (&group, values) in self.groups.iter().zip(&self.values) {
            let (low, high) = SampleSummary::of(values).and_then(|runs| runs.interval()).unzip();
            let cells = [Cell::of_runs(values, format), Cell::of(low, format), Cell::of(high, format)];
            table.add(group, [Cell::count(values.len())].into_iter().chain(cells));
        }
        table
    }

    fn across_groups(&self) -> Table {
        let caption = "Welch's analysis of variance lets the groups' spreads differ. Kruskal–Wallis uses only ranks. \
            ω² is the share of the variance between runs that their groups explain.";
        let mut table = Table::new("outcome-across-groups", "", "Does any group differ?", caption).with_columns([
            "Statistic",
            "df between",
            "df within",
            "p",
            "ω²",
        ]);
        for (index, (name, test)) in self.tests().enumerate() {
            let cells = [
                Cell::of(test.statistic, Format::Digits(2)),
                Cell::of(test.freedom.0, Format::Digits(0)),
                Cell::of(test.freedom.1, Format::Digits(1)),
                Cell::of(test.p, Format::Probability),
                Cell::of(omega_squared(&self.values).filter(|_| index == 0), Format::Digits(2)),
            ];
            table.add(name, cells);
        }
        table
    }

    fn between_pairs(&self) -> Table {
        let mut caption = "Two-tailed Welch tests. The difference is the first group's mean less the second's, with its \
            uncorrected 95% interval. Hedges' g is that in standard deviations. Holm's p allows for the number of pairs."
            .to_owned();
        if self.groups.len() > MOST_IN_ALL_PAIRS {
            caption += &format!(" With over {MOST_IN_ALL_PAIRS} groups, each is tested against the first alone.");
        }
        let mut table = Table::new("outcome-pairs", "", "Which groups differ?", &caption).with_columns([
            "Difference",
            "From",
            "To",
            "Hedges' g",
            "p",
            "Holm's p",
        ]);
        let format = format_of(self.outcome.measure);
        for Pair { groups: [a, b], test, corrected } in &self.pairs {
            let (ours, theirs) = (&self.values[*a], &self.values[*b]);
            let Some((first, second)) = SampleSummary::of(ours).zip(SampleSummary::of(theirs)) else { continue };
            let error =
                [first, second].iter().filter_map(|runs| Some(runs.standard_error()?.powi(2))).sum::<f64>().sqrt();
            let (low, high) = t_interval(first.mean - second.mean, error, test.degrees_of_freedom).unzip();
            let cells = [
                Cell::of(first.mean - second.mean, format),
                Cell::of(low, format),
                Cell::of(high, format),
                Cell::of(hedges_g(ours, theirs), Format::Digits(2)),
                Cell::of(test.p, Format::Probability),
                Cell::of(*corrected, Format::Probability).stressed(*corrected < SIGNIFICANT),
            ];
            table.add(format!("{} and {}", self.groups[*a].name, self.groups[*b].name), cells);
        }
        table
    }

    pub fn tables(&self) -> [Table; 3] {
        [self.across_groups(), self.means(), self.between_pairs()]
    }
}
