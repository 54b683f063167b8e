//! The tables of the journal version, and the figures and tables on genomes with borders.

use std::collections::BTreeMap;

use maud::html;

use super::comparisons::{cell, fusion_count, relate};
use super::figure::Figure;
use super::groups::{Group, Sample, Study, are_the_papers};
use super::layout::Page;
use super::plots::{by_generation, format_of, has_a_line};
use super::published::{self, Source, When};
use super::table::{Cell, Format, Table};
use crate::study::analysis::{Measure, mean};

pub(super) fn benefits(study: &Study) -> Table {
    let caption = "A part benefits if the whole is fitter than it. The shares leave out a fusion that took the place of one of \
        its parts, and one that fails its test is not counted at all. Published values are the journal's.";
    let mut table = Table::new("fusion-benefit", "", "Who benefits from a fusion?", caption).with_columns([
        "Fusions a run",
        "Of benefit to both",
        "No part",
        "One part",
        "Both",
    ]);
    for group in study.groups.iter().filter(|group| !group.values(Measure::FusionBenefit, When::Mean).is_empty()) {
        let count = |sample: &Sample, parts: Option<usize>| {
            sample
                .rows(Measure::FusionBenefit)
                .filter(|row| parts.is_none_or(|parts| row.value == parts as f64))
                .count() as f64
        };
        let all = |sample: &Sample| fusion_count(sample).max(count(sample, None));
        let counts = [&all as &dyn Fn(&Sample) -> f64, &|sample| count(sample, Some(2))]
            .map(|count| Cell::of_runs(&Vec::from_iter(group.complete().map(count)), Format::Digits(1)));
        let shares = [0, 1, 2].map(|parts| {
            let shares = group.complete().map(|sample| count(sample, Some(parts)) / count(sample, None));
            Cell::of_runs(&Vec::from_iter(shares.filter(|share| !share.is_nan())), Format::Percent)
        });
        let published = group.source.map_or([None; 5], Source::benefits);
        let beside = |(cell, published): (Cell, _)| cell.beside(published).tested(group.is_comparable());
        table.add(group, counts.into_iter().chain(shares).zip(published).map(beside));
    }
    table
}

/// The journal's measure of past winners, where it was asked for.
pub(super) fn best_ten(study: &Study) -> [Table; 2] {
    let caption = "The journal's measure: the best ten of a generation against the best ten of each earlier one.";
    let mut table =
        Table::new("past-winners-top10", "", "Lead of the best ten", caption).with_columns(["Last", "Mean"]);
    for group in &study.groups {
        table.add(group, [When::Last, When::Mean].map(|when| cell(group, Measure::PastWinnersTop10, when)));
    }
    let caption = "Pearson's r over runs between external fitness and the lead of the best ten.";
    let relations = Table::new("past-winners-top10-correlations", "", "Does that agree with fitness?", caption);
    let groups = Vec::from_iter(&study.groups);
    let pairs = [When::Mean, When::Last].map(|when| (Measure::Fitness, Measure::PastWinnersTop10, when));
    [table, relate(relations, &pairs, &groups, are_the_papers(&groups, 6))]
}

fn over_time(group: &Group) -> Table {
    let generations = [0, 10, 20, 30, 50, 70].into_iter().filter(|&at| at < group.last).chain([group.last]);
    let caption = "By generation, as a mean over runs ± the standard deviation between them.";
    let mut table = Table::new(
        &format!("symbiotes-group-{}", group.style.0 + 1),
        "",
        &format!("The rise of symbiotes in {}", group.name),
        caption,
    )
    .with_columns(generations.clone().map(|at| at.to_string()));
    for measure in [Measure::Area, Measure::Fitness].into_iter().chain(Measure::OF_SYMBIOTES) {
        let cell = |at| {
            let ours = Cell::of_runs(&group.values(measure, When::At(at)), format_of(measure));
            // His curves hold for any generation, so a shorter run can be tested too.
            ours.beside(group.published(measure, When::At(at))).tested(true)
        };
        table.add(measure.label(), generations.clone().map(cell));
    }
    table
}

/// The least-squares slope of a trait, as a percentage of these runs' pooled symbiotes, from a generation on.
fn slope<'a>(samples: impl Iterator<Item = &'a Sample>, measure: Measure, first: u32) -> Option<f64> {
    let mut pooled = BTreeMap::<u32, (f64, f64)>::new();
    for sample in samples {
        sample.rows(measure).for_each(|row| pooled.entry(row.generation).or_default().0 += row.value);
        sample.rows(Measure::Symbiotes).for_each(|row| pooled.entry(row.generation).or_default().1 += row.value);
    }
    let points = pooled.range(first..).filter(|(_, (_, all))| *all > 0.0);
    let (xs, ys): (Vec<_>, Vec<_>) = points.map(|(&at, (some, all))| (f64::from(at), 100.0 * some / all)).unzip();
    let centre = mean(&xs)?;
    let moment = |values: &[f64]| xs.iter().zip(values).map(|(x, value)| (x - centre) * value).sum::<f64>();
    (xs.len() > 1).then(|| moment(&ys) / moment(&xs))
}

/// Its standard error, by the jackknife over runs.
fn slope_error(group: &Group, measure: Measure, first: u32) -> Option<f64> {
    let runs = group.complete().count();
    let without = |left_out| {
        slope(
            group.complete().enumerate().filter(|&(run, _)| run != left_out).map(|(_, sample)| sample),
            measure,
            first,
        )
    };
    let slopes = (0..runs).map(without).collect::<Option<Vec<_>>>()?;
    let centre = mean(&slopes)?;
    Some((slopes.iter().map(|slope| (slope - centre).powi(2)).sum::<f64>() * (runs - 1) as f64 / runs as f64).sqrt())
}

fn slopes(group: &Group) -> Table {
    let firsts = [1, group.last / 2];
    let caption = "Each trait as a percentage of the pooled symbiotes, in points a generation. The standard error \
        comes from leaving out each run in turn, since a run's generations are not independent.";
    let columns = firsts.into_iter().flat_map(|first| [format!("From {first}"), "Standard error".into()]);
    let mut table = Table::new(
        &format!("slopes-group-{}", group.style.0 + 1),
        "",
        &format!("Do the traits spread in {}?", group.name),
        caption,
    )
    .with_columns(columns);
    let is_published = group.source == Some(Source::Symbiotes) && group.is_comparable();
    for measure in [Measure::Management, Measure::Mutualism, Measure::Interaction] {
        let published = published::row::<2>(&format!("slope of {measure}"));
        let cells = firsts.into_iter().zip(published).flat_map(|(first, published)| {
            let ours = Cell::of(slope(group.complete(), measure, first), Format::Digits(3));
            [
                ours.beside(is_published.then_some(published)),
                Cell::of(slope_error(group, measure, first), Format::Digits(3)),
            ]
        });
        table.add(measure.label(), cells);
    }
    table
}

pub(super) fn add_symbiotes(page: &mut Page, study: &Study) {
    let groups =
        Vec::from_iter(study.groups.iter().filter(|group| !group.values(Measure::Partners, When::Last).is_empty()));
    let lead = "With borders, a fusion's partners stay apart in all its descendants. A manager leads the births that \
        descend from several partners, an outsider grows as much alone, and a soloist grows most through its own cells.";
    page.section("Symbiotes", lead, |page| {
        let figures = Measure::OF_SYMBIOTES.map(|measure| by_generation(measure, &Vec::from_iter(&study.groups)));
        html! {
            (page.drawings(figures.into_iter().filter(has_a_line).map(Figure::draw)))
            (page.tables(groups.iter().flat_map(|group| [over_time(group), slopes(group)])))
        }
    });
}
