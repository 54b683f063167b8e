//! Measured runs, sorted into groups with equal parameters.

use std::collections::HashSet;

use maud::{Markup, Render, html};

use super::marks::Style;
use super::published::{self, LAYER_4, MUTUALISM, SHUFFLED, Source, Value, When};
use crate::model::evolution::{Champion, Parameters, Ranked};
use crate::store::run::{self, Run};
use crate::study::analysis::{self, Ciao, DEFAULT_LAG, Draws, Games, Luck, Measure, Measurement};

/// One run and its measures.
pub(super) struct Sample {
    pub name: String,
    /// Its configuration in an experiment, or its subfolder in a folder of groups.
    pub configuration: Option<String>,
    pub run: Run,
    pub last: u32,
    /// The best of that generation.
    pub best: Ranked,
    /// The winner of its play-off, if it was bred against opponents.
    pub champion: Option<Champion>,
    pub ciao: Ciao,
    /// Those of every measure but `ciao`.
    pub rows: Vec<Measurement>,
    /// That of the value on which groups are compared.
    pub luck: Luck,
}

impl Sample {
    pub fn rows(&self, measure: Measure) -> impl Iterator<Item = &Measurement> {
        self.rows.iter().filter(move |row| row.measure == measure)
    }

    /// The mean of its rows of a measure at that time.
    pub fn value(&self, measure: Measure, when: When) -> Option<f64> {
        let is_lagged = measure.draws() == Draws::Duels(Games::Progress);
        let last = self.last - if is_lagged { self.last % DEFAULT_LAG } else { 0 };
        mean(self.rows(measure).filter(|row| match when {
            When::Last => row.generation == last,
            When::At(generation) => row.generation == generation,
            When::Mean => true,
        }))
    }

    fn is_like(&self, other: &Sample) -> bool {
        let (a, b) = (&self.run, &other.run);
        self.configuration == other.configuration
            && (a.source() == run::Source::Custom) == (b.source() == run::Source::Custom)
            && (a.parameters().in_effect(), a.from(), a.against(), a.labels())
                == (b.parameters().in_effect(), b.from(), b.against(), b.labels())
    }
}

pub(super) fn mean<'a>(rows: impl Iterator<Item = &'a Measurement>) -> Option<f64> {
    analysis::mean(&rows.map(|row| row.value).collect::<Vec<_>>())
}

pub(super) struct Group {
    pub name: String,
    pub style: Style,
    pub samples: Vec<Sample>,
    /// The furthest generation of any of its runs.
    pub last: u32,
    pub source: Option<Source>,
}

impl Group {
    /// The run that stands for all in their parameters.
    pub fn run(&self) -> &Run {
        &self.samples[0].run
    }

    /// Whether its runs were bred against fixed opponents.
    pub fn is_counter(&self) -> bool {
        !self.run().against().is_empty()
    }

    /// Whether a run has reached `last`, or has spent its budget, which ends each at a generation of its own.
    pub fn counts(&self, sample: &Sample) -> bool {
        let has_spent =
            |sample: &Sample| sample.run.parameters().max_cell_updates.is_some() && sample.run.is_finished();
        if self.samples.iter().any(has_spent) { has_spent(sample) } else { sample.last == self.last }
    }

    /// The runs that [count](Self::counts). Only they enter the tables.
    pub fn complete(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| self.counts(sample))
    }

    /// The last generation that they all have.
    pub fn earliest_end(&self) -> u32 {
        self.complete().map(|sample| sample.last).min().unwrap_or(self.last)
    }

    /// Those of them that count in a test. A copy of a run, or one repeated with its seed, is no new observation.
    pub fn observations(&self) -> impl Iterator<Item = &Sample> {
        let mut seen = HashSet::new();
        self.complete().filter(move |sample| {
            sample.run.rng_seed().is_none_or(|seed| seen.insert((seed, sample.run.games(), &sample.best.genome)))
        })
    }

    /// One value an observation.
    pub fn observed(&self, measure: Measure, when: When) -> Vec<f64> {
        self.observations().filter_map(|sample| sample.value(measure, when)).collect()
    }

    /// Whether both have the same rule and scoring.
    pub fn plays_like(&self, other: &Group) -> bool {
        let (ours, theirs) = (self.run().parameters(), other.run().parameters());
        (ours.rule, ours.scoring) == (theirs.rule, theirs.scoring)
    }

    /// Whether their ends can be compared: both have finished, or else have come equally far.
    pub fn ends_like(&self, other: &Group) -> bool {
        self.last == other.last || [self, other].iter().all(|group| group.complete().all(|one| one.run.is_finished()))
    }

    /// One value a run.
    pub fn values(&self, measure: Measure, when: When) -> Vec<f64> {
        self.complete().filter_map(|sample| sample.value(measure, when)).collect()
    }

    /// Whether its runs are as long as the published ones, so that the two can be tested.
    pub fn is_comparable(&self) -> bool {
        self.last == published::LAST
    }

    pub fn published(&self, measure: Measure, when: When) -> Option<Value> {
        // His means are over every generation.
        let is_whole = |sample: &Sample| sample.rows(measure).count() > sample.last as usize;
        self.source?.value(measure, when).filter(|_| when != When::Mean || self.complete().all(is_whole))
    }

    /// Its parameters that are not those of `base`, as `name = value`.
    pub fn changes(&self, base: &Parameters) -> Vec<(&'static str, String)> {
        let pairs = self.run().parameters().in_effect().texts().into_iter().zip(base.in_effect().texts());
        pairs.filter(|(ours, base)| ours != base).map(|(ours, _)| ours).collect()
    }
}

impl Render for Group {
    fn render(&self) -> Markup {
        html! { (self.style.key()) (self.name) }
    }
}

/// The groups of a report, in the order of their first runs.
pub(super) struct Study {
    pub groups: Vec<Group>,
}

impl Study {
    pub fn new(samples: Vec<Sample>) -> Study {
        let mut groups: Vec<Group> = Vec::new();
        for sample in samples {
            match groups.iter_mut().find(|group| group.samples[0].is_like(&sample)) {
                Some(group) => {
                    group.last = group.last.max(sample.last);
                    group.samples.push(sample);
                }
                None => groups.push(Group {
                    name: String::new(),
                    style: Style(groups.len()),
                    last: sample.last,
                    source: Source::of(&sample.run),
                    samples: vec![sample],
                }),
            }
        }
        // Turney's means of 12 long runs say nothing of one short one.
        if let [group] = &mut groups[..]
            && group.samples.len() == 1
            && group.last < published::LAST
        {
            group.source = None;
        }
        let names: Vec<String> = groups.iter().map(|group| name(group, &groups)).collect();
        for (group, name) in groups.iter_mut().zip(&names) {
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            group.name = if is_shared { format!("{name} ({})", group.samples[0].name) } else { name.clone() };
        }
        Study { groups }
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.groups.iter().flat_map(|group| &group.samples)
    }

    /// Its run, if it has just one.
    pub fn only_run(&self) -> Option<&Sample> {
        self.samples().next().filter(|_| self.samples().nth(1).is_none())
    }

    /// Whether all the groups' strengths come from one panel and one game.
    pub fn has_one_scale_of_strength(&self) -> bool {
        self.groups.windows(2).all(|pair| analysis::share_a_panel(pair[0].run(), pair[1].run()))
    }

    /// The first group that has layer 4 with shuffled fusion, and the same without.
    pub fn shuffling(&self) -> Option<[&Group; 2]> {
        self.groups.iter().find_map(|shuffled| {
            let is_shuffled = shuffled.run().parameters().layer == 4 && shuffled.run().parameters().fusion_test_flag;
            let plain = Parameters { fusion_test_flag: false, ..shuffled.run().parameters().in_effect() };
            let unshuffled =
                self.groups.iter().find(|group| is_shuffled && group.run().parameters().in_effect() == plain)?;
            Some([unshuffled, shuffled])
        })
    }

    /// The groups that are compared with each other. As in the paper, a single shuffled control is
    /// compared only with the group that it controls, and so then is the journal's mutualism.
    pub fn main(&self) -> Vec<&Group> {
        let controls = self.groups.iter().filter(|group| group.run().parameters().fusion_test_flag).count();
        let control =
            self.shuffling().filter(|_| self.groups.len() > 2 && controls == 1).map(|[_, shuffled]| shuffled.style);
        let is_variant = |group: &Group| control.is_some() && group.source == Some(MUTUALISM);
        self.groups.iter().filter(|group| Some(group.style) != control && !is_variant(group)).collect()
    }
}

/// Whether these are the first `count` of layers 1 to 4, layer 4 shuffled and mutualism, and no more.
pub(super) fn are_the_papers(groups: &[&Group], count: usize) -> bool {
    let wanted = [Source::Growth(0), Source::Growth(1), Source::Growth(2), LAYER_4, SHUFFLED, MUTUALISM];
    let wanted = &wanted[..count];
    groups.len() == wanted.len() && wanted.iter().all(|&source| groups.iter().any(|group| group.source == Some(source)))
}

/// Its configuration's name, or that of a report's only run, or else its layer and what sets it apart from the other groups.
fn name(group: &Group, groups: &[Group]) -> String {
    let parameters = group.run().parameters();
    let only = (groups.len() == 1 && group.samples.len() == 1).then(|| group.samples[0].name.clone());
    group.samples[0].configuration.clone().or(only).unwrap_or_else(|| {
        let mut name =
            format!("layer{}{}", parameters.layer, if parameters.fusion_test_flag { "-shuffled" } else { "" });
        for (key, value) in group.changes(&Parameters::default()) {
            let varies = groups.iter().any(|other| other.changes(parameters).iter().any(|change| change.0 == key));
            if varies && !matches!(key, "layer" | "fusion_test_flag") {
                name += &format!(", {key}={value}");
            }
        }
        for (key, value) in group.run().labels() {
            if groups.iter().any(|other| other.run().labels().get(key) != Some(value)) {
                name += &format!(", {key}={value}");
            }
        }
        name
    })
}
