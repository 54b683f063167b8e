//! What P. D. Turney published, to stand beside our values.
//!
//! - 2019: *Modeling Major Transitions in Evolution with the Game of Life* (`scoring = "total"`).
//! - 2020: *Symbiosis Promotes Fitness Improvements in the Game of Life*.
//! - 2021: *Evolution of Autopoiesis and Multicellularity in the Game of Life* (ash), and *Major
//!   Cooperative Transitions and Management Theory in the Game of Life* (roles).
//! - 2022: *Evolution of Symbiosis in the Game of Life: Three Characteristics of Successful Symbiotes* (borders).

use crate::model::contest::Scoring;
use crate::model::evolution::{Fission, FusionAcceptance, Parameters};
use crate::store::run::{self, Run};
use crate::study::analysis::Measure::{self, *};

/// The published runs of each configuration.
pub(super) const RUNS: usize = 12;
/// Their last generation.
pub(super) const LAST: u32 = 100;
/// The designed patterns of Table 7.
pub(super) const PATTERNS: usize = 29;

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

/// A configuration with published results, as its column in the tables below.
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

    fn pick(self, growth: &[f64]) -> Option<Value> {
        if let Source::Growth(column) = self { growth.get(column).map(|&mean| mean.into()) } else { None }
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
        let key = format!("{measure},{configuration},");
        let line = include_str!("published_curves.csv").lines().find_map(|line| line.strip_prefix(&key));
        line.into_iter()
            .flat_map(|line| line.split(','))
            .map(|value| value.parse().expect("the file holds numbers"))
            .collect()
    }

    pub fn value(self, measure: Measure, when: When) -> Option<Value> {
        let with_spread = |mean, spread| Some(Value { mean, spread: Some(spread), runs: RUNS });
        match (self, measure, when) {
            (Source::Symbiotes, _, When::Last) => self.value(measure, When::At(LAST)),
            (Source::Symbiotes, _, When::At(generation)) => {
                self.curve(measure).get(generation as usize).map(|&mean| Value { mean, spread: None, runs: 40 })
            }
            (MUTUALISM, Fitness, When::Last) => Some(0.944.into()),
            (MUTUALISM, Fitness, When::Mean) => Some(0.897.into()),
            (Source::Total(column), _, When::Last) => match measure {
                Fitness => Some([0.802, 0.909, 0.886, 0.930][column].into()),
                Area => Some([25.0, 85.2, 75.5, 118.8][column].into()),
                Density => Some([0.532, 0.315, 0.363, 0.327][column].into()),
                Diversity => Some([0.0092, 0.0149, 0.0130, 0.0129][column].into()),
                _ => None,
            },
            (LAYER_4, Fitness, When::Last) => with_spread(0.936, 0.042),
            (LAYER_4, Fitness, When::At(30)) => with_spread(0.903, 0.043),
            (LAYER_4, Fitness, When::Mean) => with_spread(0.892, 0.029),
            (SHUFFLED, Fitness, When::Last) => with_spread(0.927, 0.039),
            (SHUFFLED, Fitness, When::At(30)) => with_spread(0.837, 0.057),
            (SHUFFLED, Fitness, When::Mean) => with_spread(0.871, 0.023),
            (_, Fitness, When::Last) => self.pick(&[0.743, 0.846, 0.810]),
            (_, Fitness, When::Mean) => self.pick(&[0.738, 0.814, 0.799]),
            (_, Area, When::Last) => self.pick(&[25.0, 32.8, 29.5, 94.1, 90.5, 91.3]),
            (_, Density, When::Last) => self.pick(&[0.217, 0.229, 0.212, 0.245, 0.245, 0.233]),
            (_, Diversity, When::Last) => self.pick(&[0.0105, 0.0100, 0.0111, 0.0139, 0.0140, 0.0142]),
            (_, PastWinners, When::Last) => self.pick(&[2.6, 8.8, 7.2, 20.7, 23.8]),
            (_, PastWinners, When::Mean) => self.pick(&[1.9, 3.4, 2.4, 11.2, 10.9]),
            (_, Designed, When::Last) => self.pick(&[0.47, 0.51, 0.52, 0.73, 0.72, 0.70]),
            (_, PastWinnersTop10, When::Last) => self.pick(&[2.7, 7.7, 4.4, 21.6, 24.5, 23.6]),
            (_, PastWinnersTop10, When::Mean) => self.pick(&[2.3, 3.2, 2.4, 11.7, 10.8, 12.0]),
            (_, Productivity, When::Last) => self.pick(&[13.00, 17.48, 16.98, 73.11]),
            (_, ProductivityShuffled, When::Last) => self.pick(&[0.94, 2.52, 1.71, 7.18]),
            (_, AshDiversity, When::Last) => self.pick(&[3.05, 4.05, 3.73, 7.87]),
            (_, AshDiversityShuffled, When::Last) => self.pick(&[0.57, 0.82, 0.68, 2.57]),
            _ => None,
        }
    }

    /// The objects, and the kinds of object, that all 600 final elite genomes left.
    pub fn ash_totals(self) -> [Option<Value>; 2] {
        [self.pick(&[7_799.0, 10_490.0, 10_187.0, 43_865.0]), self.pick(&[7.0, 11.0, 11.0, 19.0])]
    }

    /// Fusions a run, and the fitness of their parts and of their wholes.
    pub fn fusions(self) -> [Option<Value>; 3] {
        match self {
            LAYER_4 => [46.9, 0.517, 0.310].map(|mean| Some(mean.into())),
            SHUFFLED => [None, Some(0.515.into()), Some(0.272.into())],
            _ => [None; 3],
        }
    }

    /// The journal's Tables 4 and 6: fusions and mutualisms a run, and the shares in which 0, 1 and 2 parts benefit.
    pub fn benefits(self) -> Option<[f64; 5]> {
        match self {
            LAYER_4 => Some([44.3, 6.6, 0.805, 0.045, 0.150]),
            SHUFFLED => Some([61.5, 4.9, 0.893, 0.027, 0.080]),
            MUTUALISM => Some([5.4, 5.4, 0.0, 0.0, 1.0]),
            _ => None,
        }
    }

    /// Table 2: Welch's p for the mean fitness of two layers.
    pub fn welch_p(self, other: Source) -> Option<f64> {
        let (Source::Growth(a), Source::Growth(b)) = (self, other) else { return None };
        let pairs = [(0, 1, 5.0e-6), (0, 2, 4.1e-5), (0, 3, 2.8e-10), (1, 2, 0.28), (1, 3, 3.4e-6), (2, 3, 2.3e-7)];
        pairs.into_iter().find(|&(low, high, _)| (low, high) == (a.min(b), a.max(b))).map(|(.., p)| p)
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

/// Table 4: when layer 4 and layer 4 shuffled were compared, and Welch's p.
pub(super) const SHUFFLING: [(When, f64); 3] = [(When::At(30), 0.004), (When::Last, 0.60), (When::Mean, 0.057)];
/// Table 5: Welch's p for the wholes of layer 4 and layer 4 shuffled.
pub(super) const WHOLES_P: f64 = 0.033;

/// Two measures, the value that stands for a run, and Pearson's r.
pub(super) type Relation = (Measure, Measure, When, f64);

/// Table 3, over the 48 runs of layers 1 to 4.
pub(super) const RELATIONS: [Relation; 6] = [
    (Area, Density, When::Mean, 0.362),
    (Area, Diversity, When::Mean, 0.816),
    (Area, Fitness, When::Mean, 0.843),
    (Density, Diversity, When::Mean, 0.418),
    (Density, Fitness, When::Mean, 0.405),
    (Diversity, Fitness, When::Mean, 0.566),
];
/// Tables 8 and 9, over all 60 runs.
pub(super) const FITNESS_RELATIONS: [Relation; 2] =
    [(Fitness, PastWinners, When::Mean, 0.759), (Fitness, PastWinners, When::Last, 0.744)];
/// The journal's Tables 9 and 10, over its 72 runs.
pub(super) const JOURNAL_RELATIONS: [Relation; 2] =
    [(Fitness, PastWinnersTop10, When::Mean, 0.767), (Fitness, PastWinnersTop10, When::Last, 0.765)];
/// Table 8 of 2022: each trait's slope as a percentage of symbiotes, from generations 1 and 50 on.
pub(super) const SLOPES: [(Measure, [f64; 2]); 3] =
    [(Management, [0.053, 0.106]), (Mutualism, [0.020, 0.092]), (Interaction, [0.186, 0.181])];
/// From 2021, over the 48 runs of layers 1 to 4.
pub(super) const ASH_RELATIONS: [Relation; 3] = [
    (Area, Fitness, When::Last, 0.811),
    (Productivity, Fitness, When::Last, 0.706),
    (AshDiversity, Fitness, When::Last, 0.834),
];

/// The fusions of 18 runs of layer 4, by their managers: two, one, none and any.
pub(super) mod roles {
    pub const COUNT: [f64; 4] = [231.0, 522.0, 91.0, 844.0];
    pub const GROWTH: [f64; 4] = [21.9, 94.9, 121.5, 77.8];
    pub const SUM_OF_PARTS: [f64; 4] = [268.3, 270.6, 582.0, 303.5];
    pub const MAXIMUM_OF_PARTS: [f64; 4] = [152.7, 174.1, 298.7, 181.7];
    pub const SUCCESSES_BY_SUM: [f64; 4] = [7.0, 84.0, 8.0, 99.0];
    pub const GROWTH_BY_SUM: [f64; 4] = [274.6, 285.3, 532.9, 304.6];
    pub const SUCCESSES_BY_MAXIMUM: [f64; 4] = [20.0, 129.0, 18.0, 167.0];
    pub const GROWTH_BY_MAXIMUM: [f64; 4] = [226.6, 236.6, 350.7, 247.7];
}
