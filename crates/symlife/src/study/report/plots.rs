//! Which figures a report has.

use std::collections::BTreeMap;

use super::figure::{Data, Figure, MOST_BANDS, Point, Series};
use super::groups::{Group, Study};
use super::marks::Style;
use super::published::{MUTUALISM, When};
use super::table::Format;
use crate::study::analysis::{Measure, Measurement, SampleSummary, Strength, Unit};

/// How many of a run's most active genomes are drawn: as many as there are colours.
const ACTIVE_SHOWN: usize = 7;

/// How a measure's values are written.
pub(super) fn format_of(measure: Measure) -> Format {
    Format::Digits(match measure.unit() {
        Unit::Points | Unit::Share => 3,
        Unit::Lead => 1,
        Unit::Amount(digits) => digits,
        Unit::Several => 2,
    })
}

fn curve<'a>(rows: impl Iterator<Item = &'a Measurement>) -> Vec<Point> {
    let mut values: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    rows.for_each(|row| values.entry(row.generation).or_default().push(row.value));
    let point = |(generation, values): (_, Vec<_>)| {
        Some(Point { generation, runs: SampleSummary::of(&values)?, interval: None })
    };
    values.into_iter().filter_map(point).collect()
}

/// A figure of `measure` by generation, as yet without series.
fn blank(measure: Measure) -> Figure {
    Figure {
        name: measure.name().into(),
        tag: "",
        title: measure.label().into(),
        caption: format!("{}.", measure.description()),
        x_label: "Generation",
        y_label: measure.label(),
        unit: measure.unit(),
        baseline: measure.unit().even(),
        series: Vec::new(),
    }
}

/// Whether the luck of each run's games is drawn, in place of the spread between runs.
pub(super) fn are_few_single_runs(groups: &[&Group]) -> bool {
    groups.len() <= MOST_BANDS && groups.iter().all(|group| group.samples.len() == 1)
}

pub(super) fn by_generation(measure: Measure, groups: &[&Group]) -> Figure {
    let series = groups.iter().filter_map(|group| {
        let mut points = curve(group.samples.iter().flat_map(|sample| sample.rows(measure)));
        // Where budgets end runs early, the rest of a curve would follow only those whose games were cheapest.
        let least = if group.earliest_end() < group.last { group.complete().count() } else { 0 };
        points.retain(|point| point.runs.count >= least);
        if let ([sample], Measure::Progress) = (&group.samples[..], measure) {
            let ends = sample.rows(Measure::ProgressLow).zip(sample.rows(Measure::ProgressHigh));
            points.iter_mut().zip(ends).for_each(|(point, (low, high))| point.interval = Some((low.value, high.value)));
        }
        if measure == Measure::Strength && are_few_single_runs(groups) {
            points.iter_mut().for_each(|point| point.interval = Some(Strength::luck(point.runs.mean, group.run())));
        }
        let published = group.published(measure, When::Last).filter(|_| group.is_comparable());
        let (name, style) = (group.name.clone(), group.style);
        let mut his = group.source.map_or_else(Vec::new, |source| source.curve(measure));
        his.truncate(points.last()?.generation as usize + 1);
        Some(Series { name, style, data: Data::Curve { points, published, his } })
    });
    Figure { series: series.collect(), ..blank(measure) }
}

pub(super) fn has_a_line(figure: &Figure) -> bool {
    figure.series.iter().any(|series| matches!(&series.data, Data::Curve { points, .. } if points.len() > 1))
}

impl Figure {
    fn numbered(self, tag: &'static str) -> Figure {
        Figure { name: format!("{}-{}", tag.to_lowercase().replace(' ', "-"), self.name), tag, ..self }
    }

    pub fn described(self, title: &str, caption: &str) -> Figure {
        Figure { title: title.into(), caption: caption.into(), ..self }
    }
}

/// The paper's figures 6 to 11, and the other measures of evolution.
pub(super) fn evolution(study: &Study) -> Vec<Figure> {
    let (main, all) = (study.main(), Vec::from_iter(&study.groups));
    let mut figures = vec![
        by_generation(Measure::Fitness, &main).numbered("Figure 6").described(
            "External fitness",
            "Mean points of the elite against shuffles of themselves. Dead margin raises it too.",
        ),
        by_generation(Measure::Area, &main).numbered("Figure 7"),
        by_generation(Measure::Density, &main).numbered("Figure 8"),
        by_generation(Measure::Diversity, &main).numbered("Figure 9").described(
            "Diversity",
            "Standard deviation of the elite's fitness within the population. It does not count different genomes.",
        ),
    ];
    figures.extend(study.shuffling().map(|pair| {
        let pair = Vec::from_iter(pair.into_iter().chain(study.groups.iter().filter(|group| group.source == Some(MUTUALISM))));
        Figure { name: "shuffled-fusion".into(), ..by_generation(Measure::Fitness, &pair) }.numbered("Figure 10").described(
            "Fusion with a shuffled partner",
            "The control shuffles one partner before each fusion, so the child gains size but not a second structure.",
        )
    }));
    figures.push(by_generation(Measure::PastWinners, &all).numbered("Figure 11"));
    figures.retain(|figure| !figure.series.is_empty());
    let further = [
        by_generation(Measure::PastWinnersTop10, &all),
        by_generation(Measure::Similarity, &all),
        by_generation(Measure::Generations, &all)
            .described("Against the final elite", "Mean points of each generation's elite against the run's last."),
    ];
    figures.extend(further.into_iter().chain(activity(study)).filter(has_a_line));
    figures
}

pub(super) fn progress(study: &Study) -> Option<Figure> {
    let figure = by_generation(Measure::Progress, &Vec::from_iter(&study.groups)).described(
        "Progress",
        "Mean points of the elite against that of 10 generations before. Above ½, a run still improves. The band is \
        one standard deviation between runs, or the 95% interval of a single run's games.",
    );
    (!figure.series.is_empty()).then_some(figure)
}

/// The most active genomes, in a report on one run.
fn activity(study: &Study) -> Option<Figure> {
    let sample = study.only_run()?;
    let totals: BTreeMap<u64, f64> =
        sample.rows(Measure::Activity).filter_map(|row| Some((row.id?, row.value))).collect();
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let series = totals.iter().take(ACTIVE_SHOWN).enumerate().map(|(rank, &(id, _))| {
        let points = curve(sample.rows(Measure::Activity).filter(|row| row.id == Some(id)));
        Series {
            name: format!("id {id}"),
            style: Style(rank),
            data: Data::Curve { points, published: None, his: Vec::new() },
        }
    });
    let caption = "Running credit for high ranks in the elite, of the genomes that earn most.";
    Some(Figure { series: series.collect(), ..blank(Measure::Activity) }.described("Evolutionary activity", caption))
}

/// The measures of ash by generation, where they were asked for.
pub(super) fn ash(study: &Study) -> impl Iterator<Item = Figure> {
    use Measure::*;
    let measures = [Productivity, AshDiversity, ProductivityShuffled, AshDiversityShuffled, EliteAshDiversity];
    measures.into_iter().map(|measure| by_generation(measure, &Vec::from_iter(&study.groups))).filter(has_a_line)
}

/// Each run's last fitness against its last value of `measure`, if there are runs to compare.
pub(super) fn fitness_against(measure: Measure, study: &Study) -> Option<Figure> {
    let mut runs = 0;
    let series = study.groups.iter().map(|group| {
        let dots = Vec::from_iter(group.complete().filter_map(|sample| {
            Some((sample.name.clone(), sample.value(measure, When::Last)?, sample.value(Measure::Fitness, When::Last)?))
        }));
        runs += dots.len();
        let published = |measure| Some(group.published(measure, When::Last).filter(|_| group.is_comparable())?.mean);
        let data = Data::Dots { dots, published: published(measure).zip(published(Measure::Fitness)) };
        Series { name: group.name.clone(), style: group.style, data }
    });
    let figure = Figure {
        name: format!("fitness-against-{measure}"),
        title: format!("Fitness against {}", measure.label().to_lowercase()),
        caption: "Each filled mark is one run at its last generation.".into(),
        x_label: measure.label(),
        baseline: None,
        series: series.collect(),
        ..blank(Measure::Fitness)
    };
    (runs > 2).then_some(figure)
}
