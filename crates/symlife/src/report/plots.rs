//! Which figures a report has.

use std::collections::BTreeMap;

use super::figure::{Data, Figure, Series};
use super::groups::{Group, Study};
use super::marks::Style;
use super::published::When;
use crate::analysis::{Measure, Measurement, Summary};

/// How many of a run's most active genomes are drawn: as many as there are colours.
const ACTIVE_SHOWN: usize = 7;

/// A measure's name in a heading.
pub(super) fn label(measure: Measure) -> &'static str {
    match measure {
        Measure::Area => "Area",
        Measure::Density => "Density",
        Measure::Diversity => "Diversity",
        Measure::Similarity => "Similarity",
        Measure::Fitness => "External fitness",
        Measure::PastWinners => "Lead over past winners",
        Measure::Progress | Measure::Generations => "Mean points",
        Measure::Activity => "Activity",
        Measure::Productivity => "Productivity",
        Measure::ProductivityShuffled => "Productivity, shuffled",
        Measure::AshDiversity => "Ash diversity",
        Measure::AshDiversityShuffled => "Ash diversity, shuffled",
        Measure::EliteAshDiversity => "Ash diversity of the elite",
        other => other.name(),
    }
}

fn curve<'a>(rows: impl Iterator<Item = &'a Measurement>) -> Vec<(u32, Summary)> {
    let mut values: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    rows.for_each(|row| values.entry(row.generation).or_default().push(row.value));
    values.into_iter().filter_map(|(generation, values)| Some((generation, Summary::of(&values)?))).collect()
}

/// A figure of `measure` by generation, as yet without series.
fn blank(measure: Measure) -> Figure {
    let (limits, baseline) = match measure {
        Measure::Fitness | Measure::Progress | Measure::Generations => ((0.0, 1.0), Some(0.5)),
        Measure::Density | Measure::Similarity => ((0.0, 1.0), None),
        Measure::PastWinners => ((f64::MIN, f64::MAX), Some(0.0)),
        _ => ((0.0, f64::MAX), None),
    };
    Figure {
        name: measure.name().into(),
        tag: "",
        title: label(measure).into(),
        caption: format!("{}.", measure.description()),
        x_label: "Generation",
        y_label: label(measure),
        limits,
        baseline,
        series: Vec::new(),
    }
}

fn by_generation(measure: Measure, groups: &[&Group]) -> Figure {
    let series = groups.iter().filter_map(|group| {
        let points = curve(group.samples.iter().flat_map(|sample| sample.rows(measure)));
        let published = group.published(measure, When::Last).filter(|_| group.is_comparable());
        let (name, style) = (group.name.clone(), group.style);
        (!points.is_empty()).then_some(Series { name, style, data: Data::Curve { points, published } })
    });
    Figure { series: series.collect(), ..blank(measure) }
}

fn has_a_line(figure: &Figure) -> bool {
    figure.series.iter().any(|series| matches!(&series.data, Data::Curve { points, .. } if points.len() > 1))
}

impl Figure {
    fn numbered(self, tag: &'static str) -> Figure {
        Figure { name: format!("{}-{}", tag.to_lowercase().replace(' ', "-"), self.name), tag, ..self }
    }

    fn described(self, title: &str, caption: &str) -> Figure {
        Figure { title: title.into(), caption: caption.into(), ..self }
    }
}

/// The paper's figures 6 to 11, and the other measures of evolution.
pub(super) fn evolution(study: &Study) -> Vec<Figure> {
    let (main, all) = (study.main(), Vec::from_iter(&study.groups));
    let mut figures = vec![
        by_generation(Measure::Fitness, &main).numbered("Figure 6").described(
            "External fitness",
            "Mean points of the elite against shuffles of themselves. Above ½, the arrangement of cells is what wins.",
        ),
        by_generation(Measure::Area, &main).numbered("Figure 7"),
        by_generation(Measure::Density, &main).numbered("Figure 8"),
        by_generation(Measure::Diversity, &main).numbered("Figure 9"),
    ];
    figures.extend(study.shuffling().map(|pair| {
        Figure { name: "shuffled-fusion".into(), ..by_generation(Measure::Fitness, &pair) }.numbered("Figure 10").described(
            "Fusion with a shuffled partner",
            "The control shuffles one partner before each fusion, so the child gains size but not a second structure.",
        )
    }));
    figures.push(by_generation(Measure::PastWinners, &all).numbered("Figure 11"));
    figures.retain(|figure| !figure.series.is_empty());
    let further = [
        by_generation(Measure::Progress, &all).described(
            "Progress",
            "Mean points of the elite against that of 10 generations before. Above ½, a run still improves.",
        ),
        by_generation(Measure::Similarity, &all),
        by_generation(Measure::Generations, &all)
            .described("Against the final elite", "Mean points of each generation's elite against the run's last."),
    ];
    figures.extend(further.into_iter().chain(activity(study)).filter(has_a_line));
    figures
}

/// The most active genomes, in a report on one run.
fn activity(study: &Study) -> Option<Figure> {
    let [sample] = study.samples().collect::<Vec<_>>()[..] else { return None };
    let totals: BTreeMap<u64, f64> =
        sample.rows(Measure::Activity).filter_map(|row| Some((row.id?, row.value))).collect();
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let series = totals.iter().take(ACTIVE_SHOWN).enumerate().map(|(rank, &(id, _))| {
        let points = curve(sample.rows(Measure::Activity).filter(|row| row.id == Some(id)));
        Series { name: format!("id {id}"), style: Style(rank), data: Data::Curve { points, published: None } }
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
        title: format!("Fitness against {}", label(measure).to_lowercase()),
        caption: "Each filled mark is one run at its last generation.".into(),
        x_label: label(measure),
        baseline: None,
        series: series.collect(),
        ..blank(Measure::Fitness)
    };
    (runs > 2).then_some(figure)
}
