//! What P. D. Turney published, to stand beside our values. `published.csv` has the figures and their sources.

use crate::model::contest::Scoring;
use crate::model::evolution::{Fission, FusionAcceptance, Parameters};
use crate::store::run::{self, Run};
use crate::study::analysis::Measure::{self, Fitness};

/// The published runs of each configuration.
pub(super) const RUNS: usize = 12;
/// Their last generation.
pub(super) const LAST: u32 = 100;
/// The designed patterns of Table 7.
pub(super) const PATTERNS: usize = 29;

/// A figure's value in one column of its row, if he gave one.
fn printed(figure: &str, column: usize) -> Option<f64> {
    let row = include_str!("published.csv").lines().find_map(|line| line.strip_prefix(figure)?.strip_prefix(','))?;
    let value = row.split_once(',')?.1.split(' ').nth(column)?;
    (value != "-").then(|| value.parse().expect("the file holds numbers"))
}

/// The values of a figure that has one in each column.
pub(super) fn row<const N: usize>(figure: &str) -> [f64; N] {
    std::array::from_fn(|column| printed(figure, column).expect("the file has this figure"))
}

/// A published mean, with the standard deviation between runs where it was printed.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub mean: f64,
    pub spread: Option<f64>,
    pub runs: usize,
}

impl From<f64> for Value {
    fn from(mean: f64) -> Value {
        Value { mean, spread: None, runs: RUNS }
    }
}

/// Which of a run's values of a measure stands for the run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    Last,
    At(u32),
    /// The mean over all generations.
    Mean,
}

impl When {
    /// The name of a measure's figure at this time.
    fn figure(self, measure: Measure) -> String {
        match self {
            When::Last => format!("{measure} last"),
            When::At(generation) => format!("{measure} {generation}"),
            When::Mean => format!("{measure} mean"),
        }
    }
}

/// A configuration with published results, as its column in `published.csv`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// Layers 1 to 4 as 0 to 3, layer 4 shuffled as 4, and the journal's mutualism as 5.
    Growth(usize),
    /// Layers 1 to 4 as 0 to 3, scored by the total count.
    Total(usize),
    /// The study of 2022.
    Symbiotes,
}

pub(super) const LAYER_4: Source = Source::Growth(3);
pub(super) const SHUFFLED: Source = Source::Growth(4);
pub(super) const MUTUALISM: Source = Source::Growth(5);

impl Source {
    /// The published configuration that a run has, whatever its length and its [`corrections`].
    pub fn of(run: &Run) -> Option<Source> {
        let &Parameters {
            layer, num_generations, fusion_test_flag, scoring, fission, fusion_acceptance, racing, ..
        } = run.parameters();
        let plain = Parameters { layer, fusion_test_flag, scoring, ..Parameters::default() };
        let is = |parameters: Parameters| {
            *run.parameters() == Parameters { num_generations, fission, fusion_acceptance, racing, ..parameters }
        };
        match (scoring, layer as usize, fusion_test_flag) {
            _ if run.source() == run::Source::Custom => None,
            _ if !run.from().is_empty() || !run.against().is_empty() => None,
            _ if is(Parameters { immediate_symbiosis_flag: true, ..Parameters::default() }) => Some(MUTUALISM),
            _ if is(Parameters { borders: true, elite_size: 200, ..Parameters::default() }) => Some(Source::Symbiotes),
            _ if !is(plain) => None,
            (Scoring::Growth, 4, true) => Some(SHUFFLED),
            (Scoring::Growth, layer @ 1..=4, false) => Some(Source::Growth(layer - 1)),
            (Scoring::Total, layer @ 1..=4, false) => Some(Source::Total(layer - 1)),
            _ => None,
        }
    }

    fn pick(self, figure: &str) -> Option<Value> {
        let (figure, column) = match self {
            Source::Growth(column) => (figure.to_owned(), column),
            Source::Total(column) => (format!("{figure} by total"), column),
            Source::Symbiotes => return None,
        };
        Some(Value { mean: printed(&figure, column)?, spread: printed(&format!("{figure} sd"), column), runs: RUNS })
    }

    /// His mean of a measure at each generation from 0, if he plotted it.
    pub fn curve(self, measure: Measure) -> Vec<f64> {
        let configuration = match self {
            Source::Growth(column) => {
                ["layer1", "layer2", "layer3", "layer4", "layer4-shuffled", "layer4-mutualism"][column]
            }
            Source::Symbiotes => "symbiotes",
            Source::Total(_) => return Vec::new(),
        };
        let figure = format!("{measure} of {configuration}");
        (0..).map_while(|generation| printed(&figure, generation)).collect()
    }

    pub fn value(self, measure: Measure, when: When) -> Option<Value> {
        match (self, when) {
            (Source::Symbiotes, When::Last) => self.value(measure, When::At(LAST)),
            (Source::Symbiotes, When::At(generation)) => {
                self.curve(measure).get(generation as usize).map(|&mean| Value { mean, spread: None, runs: 40 })
            }
            _ => self.pick(&when.figure(measure)),
        }
    }

    /// The objects, and the kinds of object, that all 600 final elite genomes left.
    pub fn ash_totals(self) -> [Option<Value>; 2] {
        ["objects", "kinds of object"].map(|figure| self.pick(figure))
    }

    /// Fusions a run, and the fitness of their parts and of their wholes.
    pub fn fusions(self) -> [Option<Value>; 3] {
        ["fusions of 18 runs", "fitness of parts", "fitness of wholes"].map(|figure| self.pick(figure))
    }

    /// The journal's fusions and mutualisms a run, and the shares in which 0, 1 and 2 parts benefit.
    pub fn benefits(self) -> [Option<Value>; 5] {
        ["fusions", "mutualisms", "benefit 0", "benefit 1", "benefit 2"].map(|figure| self.pick(figure))
    }

    /// Welch's p for the mean fitness of two layers.
    pub fn welch_p(self, other: Source) -> Option<f64> {
        let (Source::Growth(a), Source::Growth(b)) = (self, other) else { return None };
        printed(&format!("p of layer{}", a.min(b) + 1), a.max(b))
    }
}

/// How a run's model differs from the program that gave the published values.
pub(super) fn corrections(run: &Run) -> Vec<&'static str> {
    let ours = run.parameters().in_effect();
    let his =
        Parameters { fission: Fission::Published, fusion_acceptance: FusionAcceptance::Published, ..ours.clone() }
            .in_effect();
    let fission = "fission cuts at the seam, where his program cuts elsewhere (fission = seam)";
    let test = "a whole must beat both parts, where his program asks for one (fusion_acceptance = strict)";
    let differences = [(ours.fission != his.fission, fission), (ours.fusion_acceptance != his.fusion_acceptance, test)];
    differences.into_iter().filter_map(|(differs, how)| differs.then_some(how)).collect()
}

/// Welch's p for the fitness of layer 4 and layer 4 shuffled.
pub(super) fn shuffling_p(when: When) -> Option<f64> {
    printed(&format!("p of {}", when.figure(Fitness)), 0)
}

/// Pearson's r between two measures.
pub(super) fn correlation(x: Measure, y: Measure, when: When) -> Option<f64> {
    printed(&format!("r of {x} and {}", when.figure(y)), 0)
}
