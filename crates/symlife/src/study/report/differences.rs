//! Whether groups of runs differ in one outcome, and by how much.

use maud::{Markup, html};

use super::groups::{Group, Study};
use super::outcome::{Observed, Outcome};
use super::pairs::{self, Pair, SIGNIFICANT};
use super::plots::format_of;
use super::table::{Cell, Format, Table};
use crate::formats::text::counted;
use crate::study::analysis::{
    GroupTest, Settings, difference, holm, kruskal_wallis, omega_squared, varying, welch_anova,
};

/// With more groups than this, each is tested against the first alone.
const MOST_IN_ALL_PAIRS: usize = 10;

/// Groups whose outcomes mean the same. Nothing is tested between two scales.
struct Scale<'a> {
    /// What sets it apart, unless it is the only one.
    name: Option<String>,
    groups: Vec<(&'a Group, Observed)>,
}

impl Scale<'_> {
    fn values(&self) -> Vec<Vec<f64>> {
        self.groups.iter().map(|(_, runs)| runs.values.clone()).collect()
    }

    /// The values, unless runs share so much luck that their ranks and their spread would pass it off as an effect.
    fn independent_values(&self) -> Option<Vec<Vec<f64>>> {
        self.groups.iter().all(|(_, runs)| runs.are_independent).then(|| self.values())
    }

    /// The tests across all its groups that their values allow. The verdict rests on the first.
    fn tests(&self) -> impl Iterator<Item = (&'static str, GroupTest)> {
        let means: Option<Vec<_>> = self.groups.iter().map(|(_, runs)| runs.estimate).collect();
        let tests = [
            ("Welch's ANOVA", means.and_then(|means| welch_anova(&means))),
            ("Kruskal–Wallis", self.independent_values().and_then(|values| kruskal_wallis(&values))),
        ];
        tests.into_iter().filter_map(|(name, test)| Some((name, test?)))
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        let places =
            pairs::places(self.groups.len(), MOST_IN_ALL_PAIRS).map(|(a, b)| (&self.groups[a], &self.groups[b]));
        places.map(|((a, ours), (b, theirs))| Pair::new(format!("{} and {}", a.name, b.name), ours, theirs))
    }

    /// `p` is that of its first test, with the test's name.
    fn verdict(&self, outcome: &str, p: Option<(&str, f64)>) -> Markup {
        let values = self.values().concat();
        html! {
            @if let Some(name) = &self.name { "With " (name) ": " }
            @if values.iter().all(|&value| difference(value, values[0]) == 0.0) {
                strong { "These runs show no difference in " (outcome) } ": all have the same value."
            } @else if let Some((name, p)) = p {
                strong {
                    (if p < SIGNIFICANT { "The groups differ in " } else { "These runs show no clear difference in " })
                    (outcome)
                }
                " (" (name) ", p = " (Format::Probability.write(p)) ")."
            } @else {
                strong { "The groups cannot be tested for a difference in " (outcome) }
                ": that takes several runs in a group, and values that vary."
            }
        }
    }
}

/// For each scale, the settings that its groups agree on and the others do not, such as `rule = B37/S23`.
fn names(scales: &[Vec<&Group>]) -> Vec<String> {
    let settings = |groups: &[&Group]| Vec::from_iter(groups.iter().map(|group| Settings::of(group.run())));
    let all = settings(&scales.concat());
    let differing = varying(&all);
    let name = |groups: &Vec<&Group>| {
        let own = settings(groups);
        let (within, text) = (varying(&own), |name| own[0].text(name).unwrap_or("none".into()));
        let agreed = differing.iter().filter(|name| !within.contains(name));
        let stop = groups.iter().find(|group| group.complete().any(|sample| !sample.run.is_finished()));
        let parts = agreed.map(|name| format!("{name} = {}", text(name)));
        let parts = Vec::from_iter(parts.chain(stop.map(|group| format!("runs at generation {}", group.last))));
        if parts.is_empty() { format!("groups like {}", groups[0].name) } else { parts.join(", ") }
    };
    scales.iter().map(name).collect()
}

/// A group's mean, and the corrected p of its difference from the leader, if that can be tested.
pub(super) struct Place<'a> {
    pub group: &'a Group,
    pub mean: f64,
    pub p: Option<f64>,
}

/// The groups of one scale, by their means.
pub(super) struct Ranking<'a> {
    pub scale: Option<&'a str>,
    pub leader: Place<'a>,
    pub others: Vec<Place<'a>>,
}

pub(super) struct Differences<'a> {
    outcome: Outcome,
    scales: Vec<Scale<'a>>,
    pairs: Vec<Pair>,
    /// The report's runs that are no observation of the outcome.
    left_out: usize,
}

impl<'a> Differences<'a> {
    /// There are none unless two groups have the outcome.
    pub fn new(study: &'a Study, outcome: Outcome) -> Option<Differences<'a>> {
        let sets = outcome.scales(&study.groups);
        let scale = |(groups, name): (&Vec<&'a Group>, String)| Scale {
            name: (sets.len() > 1).then_some(name),
            groups: groups.iter().filter_map(|&group| Some((group, outcome.of(&[group])?))).collect(),
        };
        let scales = Vec::from_iter(sets.iter().zip(names(&sets)).map(scale));
        let pairs = Pair::family(scales.iter().flat_map(Scale::pairs));
        let sizes = Vec::from_iter(scales.iter().flat_map(|scale| &scale.groups).map(|(_, runs)| runs.values.len()));
        let left_out = study.samples().count() - sizes.iter().sum::<usize>();
        (sizes.len() > 1).then_some(Differences { outcome, scales, pairs, left_out })
    }

    /// Whether any two groups are on one scale.
    pub fn has_a_pair(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// Each scale that has several groups, best first.
    pub fn rankings(&'a self) -> impl Iterator<Item = Ranking<'a>> {
        let mut family = self.pairs.iter();
        let ranking = move |scale: &'a Scale<'a>| {
            let (count, groups) = (scale.groups.len(), &scale.groups);
            let own = Vec::from_iter(pairs::places(count, MOST_IN_ALL_PAIRS).zip(family.by_ref()));
            let mut order = Vec::from_iter(0..count);
            order.sort_by(|&a, &b| groups[b].1.mean.total_cmp(&groups[a].1.mean));
            let (&best, others) = order.split_first().filter(|_| count > 1)?;
            let corrected = |other: usize| match count <= MOST_IN_ALL_PAIRS {
                true => Some(own.iter().find(|(places, _)| *places == (best.min(other), best.max(other)))?.1.p?.1),
                // The leader was picked from among all, so Bonferroni's correction counts every pair.
                false => {
                    let (p, _) = Pair::new(String::new(), &groups[best].1, &groups[other].1).p?;
                    Some((p * (count * (count - 1) / 2) as f64).min(1.0))
                }
            };
            let place = |index: usize, p| Place { group: groups[index].0, mean: groups[index].1.mean, p };
            let others = others.iter().map(|&other| place(other, corrected(other))).collect();
            Some(Ranking { scale: scale.name.as_deref(), leader: place(best, None), others })
        };
        self.scales.iter().filter_map(ranking)
    }

    fn verdicts(&self) -> Vec<Markup> {
        let compared = self.scales.iter().filter(|scale| scale.groups.len() > 1);
        let tests = Vec::from_iter(compared.map(|scale| (scale, scale.tests().next())));
        let ps = Vec::from_iter(tests.iter().filter_map(|(_, test)| Some(test.as_ref()?.1.p)));
        let (mut corrected, outcome) = (holm(&ps).into_iter(), self.outcome.phrase());
        let mut verdicts = Vec::from_iter(tests.iter().map(|(scale, test)| {
            scale.verdict(&outcome, test.as_ref().and_then(|test| Some((test.0, corrected.next()?))))
        }));
        verdicts.extend((ps.len() > 1).then(|| html! { "By Holm's correction, each p allows for the others." }));
        verdicts
    }

    pub fn verdict(&self) -> Markup {
        let tested = Vec::from_iter(self.pairs.iter().filter_map(|pair| Some(pair.p?.1)));
        let untested = self.pairs.len() - tested.len();
        html! {
            @if self.scales.len() > 1 {
                "Groups are not on one scale if they play another game or panel, or have not run to their ends. "
                @if self.has_a_pair() {
                    "Each is tested only against those of its own. "
                } @else {
                    strong { "No two of these groups can be compared on " (self.outcome.phrase()) "." } " "
                }
            }
            @for verdict in self.verdicts() { (verdict) " " }
            @if !tested.is_empty() {
                "After Holm's correction, " (tested.iter().filter(|&&p| p < SIGNIFICANT).count()) " of "
                (counted(tested.len() as u64, "pair")) " tested have p below " (SIGNIFICANT) ". "
            }
            @if untested > 0 {
                "The difference of " (counted(untested as u64, "pair"))
                " stands without a test, for lack of spread between runs. "
            }
            "Each run counts as one observation"
            @if self.left_out > 0 {
                ", except for " (self.left_out) ": those that are behind their group, repeat another or lack this value"
            }
            "."
        }
    }

    fn means(&self) -> Table {
        let title = format!("{} by group", self.outcome.measure.label());
        let caption = format!(
            "The mean of {}, ± the standard deviation between runs, and its 95% interval.",
            self.outcome.phrase()
        );
        let mut table = Table::new("outcome", "", &title, &caption).with_columns(["Runs", "Mean", "From", "To"]);
        let format = format_of(self.outcome.measure);
        for (group, runs) in self.scales.iter().flat_map(|scale| &scale.groups) {
            let (low, high) = runs.interval.unzip();
            let cells = [Cell::of_runs(&runs.values, format), Cell::of(low, format), Cell::of(high, format)];
            table.add(*group, [Cell::count(runs.values.len())].into_iter().chain(cells));
        }
        table
    }

    fn across_groups(&self) -> Table {
        let mut caption =
            "Welch's analysis of variance lets the groups' spreads differ. Kruskal–Wallis uses only ranks. \
            ω² is the share of the variance between runs that their groups explain."
                .to_owned();
        if self.scales.iter().any(|scale| scale.independent_values().is_none()) {
            caption += " Runs that hold the same patterns share the luck of their games. Welch's test allows for that, \
                and the other two are left out where it matters.";
        }
        let mut table = Table::new("outcome-across-groups", "", "Does any group differ?", &caption).with_columns([
            "Statistic",
            "df between",
            "df within",
            "p",
            "ω²",
        ]);
        for scale in &self.scales {
            let mut share = scale.independent_values().and_then(|values| omega_squared(&values));
            for (name, test) in scale.tests() {
                let cells = Cell::of_test(&test).into_iter().chain([Cell::of(share.take(), Format::Digits(2))]);
                table.add(scale.name.as_ref().map_or(name.into(), |scale| format!("{name}, with {scale}")), cells);
            }
        }
        table
    }

    fn between_pairs(&self) -> Table {
        let mut caption = "Two-tailed Welch tests. The difference is the first group's mean less the second's, with its \
            uncorrected 95% interval. Hedges' g is that in standard deviations. Holm's p allows for the number of pairs."
            .to_owned();
        if self.scales.iter().any(|scale| scale.groups.len() > MOST_IN_ALL_PAIRS) {
            caption += &format!(" With over {MOST_IN_ALL_PAIRS} groups, each is tested against the first alone.");
        }
        pairs::tabulate(Table::new("outcome-pairs", "", "Which groups differ?", &caption), &self.pairs, self.outcome)
    }

    pub fn tables(&self) -> [Table; 3] {
        [self.across_groups(), self.means(), self.between_pairs()]
    }
}
