//! How long an experiment's runs will take: a [guess](super::workload), corrected by what its runs have cost so far.
//!
//! Three ratios correct it: of the cell updates that were played to those guessed, of the seconds that they took, and of
//! the seconds that the measures took. Each is drawn from the run's own configuration as far as that has shown it, and
//! for the rest from the whole experiment or from the guess.

use serde::{Deserialize, Serialize};

use super::workload::Workload;
use crate::Backend;
use crate::formats::text::counted;
use crate::model::evolution::{AreaCap, Setup};
use crate::study::analysis::Survey;

/// What the smallest run takes, for its files and its analyses.
const LEAST_SECONDS: f64 = 0.03;
/// The guess at a configuration counts as much as this many of its runs, and that as this much of one run's own.
const GUESS_IN_RUNS: [f64; 2] = [0.5, 0.1];
/// The same for its speed.
const GUESS_IN_SECONDS: f64 = 1.0;
/// How far off a guess may be, as a factor: where genomes are bounded, and where they are not.
const DOUBT: [f64; 2] = [3.0, 20.0];

/// The seconds of one thread that an experiment has timed of a run.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Timing {
    pub evolution: f64,
    /// The work of those seconds.
    pub cell_updates: f64,
    pub measures: f64,
}

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    /// With those that racing spared.
    pub games: u64,
    pub cell_updates: f64,
    pub timing: Timing,
    pub is_evolved: bool,
    pub is_done: bool,
}

/// The processor time that an experiment's unfinished runs need, in seconds of one thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What is expected.
    pub seconds: f64,
    /// The lower end of a rough range, which narrows as runs are done.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The part of `seconds` that goes to evolution.
    pub evolution_seconds: f64,
    /// The part that goes to the measures.
    pub analysis_seconds: f64,
}

impl Estimate {
    /// The time on so many threads, such as `about 3 hours (70 minutes to 9 hours)`.
    pub fn in_words(&self, threads: usize) -> String {
        let [expected, low, high] = [self.seconds, self.low, self.high].map(|seconds| {
            let (seconds, units) = (seconds / threads as f64, [("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)]);
            let (unit, length) = units.into_iter().find(|unit| seconds >= 2.0 * unit.1).unwrap_or(("second", 1.0));
            counted((seconds / length).round().max(1.0) as u64, unit)
        });
        if low == high { format!("about {expected}") } else { format!("about {expected} ({low} to {high})") }
    }
}

impl std::iter::Sum for Estimate {
    fn sum<I: Iterator<Item = Estimate>>(parts: I) -> Estimate {
        parts.fold(Estimate::default(), |a, b| Estimate {
            seconds: a.seconds + b.seconds,
            low: a.low + b.low,
            high: a.high + b.high,
            evolution_seconds: a.evolution_seconds + b.evolution_seconds,
            analysis_seconds: a.analysis_seconds + b.analysis_seconds,
        })
    }
}

/// What was seen over what was expected, as if `prior` had been seen of so much `weight` too.
fn ratio(pairs: impl Iterator<Item = (f64, f64)>, prior: f64, weight: f64) -> f64 {
    let (seen, expected) = pairs.fold((prior * weight, weight), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    if expected > 0.0 { seen / expected } else { prior }
}

/// One configuration, with the guess at one of its runs.
pub(super) struct Guess<'a> {
    /// Without its budget.
    setup: Setup,
    budget: Option<f64>,
    survey: &'a Survey,
    whole: Workload,
    /// The cell updates of all its generations, budget aside.
    unbudgeted: f64,
}

impl<'a> Guess<'a> {
    pub fn new(mut setup: Setup, survey: &'a Survey) -> Guess<'a> {
        let last = setup.parameters.num_generations.into();
        let whole = Workload::until(&setup, survey, last);
        let budget = setup.parameters.max_cell_updates.take().map(|budget| budget as f64);
        let unbudgeted = budget.map_or(whole.evolution, |_| Workload::until(&setup, survey, last).evolution);
        Guess { setup, budget, survey, whole, unbudgeted }
    }

    /// The cell updates that were expected of a run that has come so far.
    fn expected(&self, course: &Course) -> f64 {
        let ((founding, breeding), all) = (self.setup.games(), self.unbudgeted);
        let until = |generation: f64| Workload::until(&self.setup, self.survey, generation).evolution;
        match course.games {
            0 => 0.0,
            _ if course.is_evolved && self.budget.is_none() => all,
            games if games <= founding => until(0.0) * games as f64 / founding as f64,
            games => until((games - founding) as f64 / breeding as f64).min(all),
        }
    }

    /// What each of its runs has left. `speed` is the seconds that the experiment's cell updates have taken.
    fn left(&self, courses: &[Course], speed: f64) -> Vec<Estimate> {
        let (parameters, Workload { evolution: whole, measures }) = (&self.setup.parameters, self.whole);
        let expected = Vec::from_iter(courses.iter().map(|course| self.expected(course)));
        let played = courses.iter().zip(&expected).map(|(course, expected)| (course.cell_updates, *expected));
        let growth = ratio(played, 1.0, GUESS_IN_RUNS[0] * whole);
        let timed = courses.iter().map(|course| (course.timing.evolution, course.timing.cell_updates));
        let speed = ratio(timed, speed, GUESS_IN_SECONDS / speed);
        let analysed = courses.iter().filter(|course| course.is_done && course.timing.measures > 0.0);
        let analysed = analysed.map(|course| (course.timing.measures, course.cell_updates));
        let measuring = ratio(analysed, speed * measures / whole, GUESS_IN_RUNS[1] * whole);

        let (budget, all) = (self.budget.unwrap_or(f64::INFINITY), self.unbudgeted);
        let is_bounded = parameters.area_cap != AreaCap::None || parameters.layer == 1 || parameters.torus.is_some();
        let seen = courses.iter().map(|course| course.timing.cell_updates).sum::<f64>();
        let left = Vec::from_iter(courses.iter().zip(expected).map(|(course, so_far)| {
            let growth = ratio([(course.cell_updates, so_far)].into_iter(), growth, GUESS_IN_RUNS[1] * whole);
            // Its last generation overshoots a budget, as the guess does.
            let most = if budget > all { budget } else { whole.max(budget) };
            if course.is_evolved { 0.0 } else { ((all - so_far) * growth).min(most - course.cell_updates).max(0.0) }
        }));
        let share_seen = seen / (seen + left.iter().sum::<f64>()).max(1.0);
        let doubt = DOUBT[usize::from(!is_bounded && budget.is_infinite())].powf((1.0 + 9.0 * share_seen).powf(-0.5));
        let estimate = |(course, left): (&Course, f64)| {
            let (evolution_seconds, analysis_seconds) = match course.is_done {
                true => (0.0, 0.0),
                false => (left * speed, LEAST_SECONDS + (course.cell_updates + left) * measuring),
            };
            let seconds = evolution_seconds + analysis_seconds;
            Estimate { seconds, low: seconds / doubt, high: seconds * doubt, evolution_seconds, analysis_seconds }
        };
        courses.iter().zip(left).map(estimate).collect()
    }
}

/// What each run has left, in the order of the configurations and of their courses.
pub(super) fn left<'a>(
    configurations: impl Iterator<Item = (&'a Guess<'a>, &'a [Course])> + Clone,
    backend: Backend,
) -> Vec<Estimate> {
    // That of layer 4, which takes most of the time. Errors in it and in the workload must not merely cancel, since a
    // measured speed is shared between configurations and a measured workload is not.
    let rate = match backend {
        // No GPU has been timed, so it is taken for the CPU.
        Backend::Avx2 | Backend::Avx512 | Backend::Gpu => 1.0e11,
        _ => 0.4e11,
    };
    let timings = configurations.clone().flat_map(|(_, courses)| courses).map(|course| course.timing);
    let speed =
        ratio(timings.map(|timing| (timing.evolution, timing.cell_updates)), 1.0 / rate, GUESS_IN_SECONDS * rate);
    configurations.flat_map(|(guess, courses)| guess.left(courses, speed)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::evolution::Overrides;

    fn guess<'a>(assignments: &str, survey: &'a Survey) -> Guess<'a> {
        let mut overrides = Overrides::default();
        assignments.split_whitespace().for_each(|assignment| overrides.assign(assignment).unwrap());
        Guess::new(overrides.setup().unwrap(), survey)
    }

    fn estimate(assignments: &str, survey: &Survey, courses: &[Course]) -> Estimate {
        left([(&guess(assignments, survey), courses)].into_iter(), Backend::Avx2).into_iter().sum()
    }

    /// The figures are those of `experiment paper`, raced, on one core of a Zen 3. Its first run was twice the usual.
    #[test]
    fn one_long_run_does_not_double_the_time_of_the_papers_others() {
        let (survey, pending) = (Survey::default(), [Course::default(); 12]);
        let guesses = [4, 4, 3, 2, 1].map(|layer| guess(&format!("layer={layer} racing=true"), &survey));
        let (mut begun, cell_updates) = (pending, 4.2e13);
        let timing = Timing { evolution: 454.0, cell_updates, measures: 77.0 };
        begun[0] = Course { games: 8_000_000, cell_updates, timing, is_evolved: true, is_done: true };
        for (first, truth) in [(pending, 5247.0), (begun, 5247.0 - 531.0)] {
            let courses = [&first[..], &pending, &pending, &pending, &pending];
            let found: Estimate = left(guesses.iter().zip(courses), Backend::Avx2).into_iter().sum();
            assert!((0.5..2.0).contains(&(found.seconds / truth)), "{found:?} for {truth}");
        }
    }

    #[test]
    fn the_cap_the_budget_and_the_measures_all_count() {
        let fresh = |assignments| estimate(assignments, &Survey::default(), &[Course::default()]);
        let [capped, free] = ["area_cap=170", "area_cap=none"].map(fresh);
        assert!(free.seconds > 2.0 * capped.seconds && free.high / free.low > capped.high / capped.low);
        let budgeted = fresh("area_cap=none num_generations=1e8 max_cell_updates=2e13");
        assert!((200.0..260.0).contains(&budgeted.evolution_seconds), "{budgeted:?}");

        let (small, spaced) = (fresh("pop_size=50"), Survey { every: Some(20), ..Survey::default() });
        assert!(small.analysis_seconds > small.evolution_seconds, "{small:?}");
        assert!(estimate("pop_size=50", &spaced, &[Course::default()]).analysis_seconds < small.analysis_seconds / 2.0);
    }

    #[test]
    fn a_tenth_of_the_runs_corrects_a_guess_that_is_far_off() {
        let guess = estimate("", &Survey::default(), &[Course::default()]);
        for (growth, slowness) in [(8.0, 1.0), (0.3, 1.0), (1.0, 10.0), (4.0, 0.1)] {
            let (cell_updates, evolution) =
                (guess.evolution_seconds * growth * 1e11, guess.seconds * growth * slowness);
            let timing = Timing { evolution, cell_updates, measures: evolution };
            let done = Course { games: 8_000_000, cell_updates, timing, is_evolved: true, is_done: true };
            let found = estimate("", &Survey::default(), &[&[done; 2][..], &[Course::default(); 18]].concat());
            let truth = 18.0 * 2.0 * evolution;
            assert!((0.6..1.6).contains(&(found.seconds / truth)), "{growth} {slowness}: {found:?} for {truth}");
        }
    }
}
