//! An outcome against the parameters that vary between groups.

use std::cmp::Ordering;

use maud::html;

use super::axis::Axis;
use super::frame::{Frame, LEFT, legend};
use super::groups::{Group, Study};
use super::heat_map::{HeatMap, Scale};
use super::marks::Style;
use super::outcome::{Observed, Outcome};
use super::plots::format_of;
use super::svg::{self, Canvas, Drawing, WIDTH, stroke};
use crate::formats::text::{csv_field, csv_table, csv_text};
use crate::study::analysis::{settings_of, varying};

/// More lines than this in one plot could not be told apart.
const MOST_LINES: usize = 5;
const MOST_HEAT_MAPS: usize = 6;

/// Something that sets groups apart.
struct Factor {
    name: &'static str,
    /// Its values, in order.
    levels: Vec<String>,
    /// The index of each group's level.
    of_groups: Vec<usize>,
}

impl Factor {
    fn new(name: &'static str, values: &[String]) -> Factor {
        let by_size = |a: &String, b: &String| match (a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(x), Ok(y)) => x.total_cmp(&y).then(a.cmp(b)),
            (Ok(_), Err(_)) => Ordering::Greater,
            (Err(_), Ok(_)) => Ordering::Less,
            (Err(_), Err(_)) => alphanumeric_sort::compare_str(a, b),
        };
        let mut levels = values.to_vec();
        levels.sort_by(by_size);
        levels.dedup();
        let of_groups =
            values.iter().map(|value| levels.partition_point(|level| by_size(level, value).is_lt())).collect();
        Factor { name, levels, of_groups }
    }

    /// Whether each level of one meets several of the other, as in a grid.
    fn crosses(&self, other: &Factor) -> bool {
        let mut cells = Vec::from_iter(self.of_groups.iter().zip(&other.of_groups));
        cells.sort();
        cells.dedup();
        cells.len() >= self.levels.len() + other.levels.len()
    }
}

struct Sweep<'a> {
    outcome: Outcome,
    /// Each group, with the index of its scale if it has the outcome.
    groups: Vec<(&'a Group, Option<usize>)>,
}

impl Sweep<'_> {
    /// The runs that have all these levels, unless that would pool several scales.
    fn runs(&self, levels: &[(&Factor, usize)]) -> Option<Observed> {
        let chosen = (0..self.groups.len())
            .filter(|&group| levels.iter().all(|(factor, level)| factor.of_groups[group] == *level))
            .filter_map(|group| Some((self.groups[group].0, self.groups[group].1?)));
        let (groups, scales): (Vec<_>, Vec<_>) = chosen.unzip();
        self.outcome.of(&groups).filter(|_| scales.iter().all(|&scale| scale == scales[0]))
    }

    /// What a caption adds where values of several scales stand side by side.
    fn caution(&self) -> &'static str {
        let has_several = self.groups.iter().any(|&(_, scale)| scale > Some(0));
        if has_several { " The groups are not all on one scale, and only those that are get pooled." } else { "" }
    }

    /// One record for each level of the first factor, or for each pair of levels.
    fn to_csv(&self, first: &Factor, second: Option<&Factor>) -> String {
        let names = [first].into_iter().chain(second).map(|factor| factor.name);
        let mut records = Vec::new();
        for (a, b) in
            (0..first.levels.len()).flat_map(|a| (0..second.map_or(1, |by| by.levels.len())).map(move |b| (a, b)))
        {
            let levels = Vec::from_iter([(first, a)].into_iter().chain(second.map(|by| (by, b))));
            let Some(runs) = self.runs(&levels) else { continue };
            let (low, high) = runs.interval.unzip();
            let numbers = [Some(runs.values.len() as f64), Some(runs.mean), low, high].map(csv_field);
            records
                .push(levels.iter().map(|(factor, at)| csv_text(&factor.levels[*at]).into()).chain(numbers).collect());
        }
        csv_table(&Vec::from_iter(names.chain(["runs", "mean", "low", "high"])), records)
    }

    /// The outcome against a factor, with a line for each level of `by`.
    fn plot(&self, factor: &Factor, by: Option<&Factor>, is_pooled: bool) -> Option<Drawing> {
        let (measure, format) = (self.outcome.measure, format_of(self.outcome.measure));
        let line = |line: usize| {
            Vec::from_iter((0..factor.levels.len()).filter_map(|level| {
                let runs = self.runs(&Vec::from_iter([(factor, level)].into_iter().chain(by.map(|by| (by, line)))))?;
                Some((level, runs.mean, runs.interval.map_or([runs.mean; 2], Into::into)))
            }))
        };
        let lines = Vec::from_iter((0..by.map_or(1, |by| by.levels.len())).map(line));
        lines.iter().flatten().next()?;
        let names =
            Vec::from_iter(by.iter().flat_map(|by| by.levels.iter().map(|level| format!("{} = {level}", by.name))));
        let (legend, top) = legend(names.iter().enumerate().map(|(line, name)| (Style(line), true, name.as_str())));
        let frame = Frame {
            axis: Axis::covering(lines.iter().flatten().flat_map(|point| point.2), 0.0),
            top,
            right: WIDTH - 18.0,
        };
        let slot = (frame.right - LEFT) / factor.levels.len() as f64;
        let (labels, height) = svg::categories(&factor.levels, factor.name, LEFT, slot, frame.bottom());
        let is_ordered = factor.levels.iter().all(|level| level.parse::<f64>().is_ok());
        let body = html! {
            (legend) (frame.draw(measure.label(), measure.unit().even())) (labels)
            @for (line, points) in lines.iter().enumerate() {
                // Lines stand a little apart, so that their intervals do not hide each other.
                @let shift = (slot / 8.0).min(10.0) * (line as f64 - (lines.len() - 1) as f64 / 2.0);
                @let (style, x) = (Style(line), |level: usize| LEFT + slot * (level as f64 + 0.5) + shift);
                @if is_ordered && !points.is_empty() {
                    @let corners = points.iter().map(|&(level, mean, _)| format!("{:.1} {:.1}", x(level), frame.y(mean)));
                    (stroke(&Vec::from_iter(corners).join("L"), style.colour(), 1.8))
                }
                @for &(level, mean, ends) in points {
                    @let [low, high] = ends.map(|end| frame.y(end));
                    (stroke(&format!("{:.1} {low:.1}h6h-3V{high:.1}h-3h6", x(level) - 3.0), style.colour(), 1.2))
                    (style.mark(x(level), frame.y(mean), true, &format!("{}: {}", factor.levels[level], format.write(mean))))
                }
            }
        };
        let pooling = if is_pooled { " Runs that differ in the other parameters are pooled." } else { "" };
        let (outcome, caution) = (self.outcome.phrase(), self.caution());
        Some(Drawing {
            name: format!("outcome-by-{}", factor.name),
            tag: "",
            title: format!("{} against {}", measure.label(), factor.name),
            caption: format!("The mean of {outcome} over runs, with its 95% interval.{pooling}{caution}"),
            canvas: Canvas { width: WIDTH, height, body },
            csv: self.to_csv(factor, by),
        })
    }

    fn heat_map(&self, across: &Factor, up: &Factor) -> Option<Drawing> {
        let measure = self.outcome.measure;
        let row = |y| Vec::from_iter((0..across.levels.len()).map(|x| Some(self.runs(&[(across, x), (up, y)])?.mean)));
        let means = Vec::from_iter((0..up.levels.len()).rev().map(row));
        means.iter().flatten().flatten().next()?;
        let map = HeatMap {
            columns: (across.name, &across.levels),
            rows: (up.name, &Vec::from_iter(up.levels.iter().rev().cloned())),
            value: &|row, column| means[row][column],
            scale: Scale::covering(measure.label(), means.iter().flatten().flatten().copied(), format_of(measure)),
            weights: None,
        };
        let (outcome, caution) = (self.outcome.phrase(), self.caution());
        Some(Drawing {
            name: format!("outcome-by-{}-and-{}", across.name, up.name),
            tag: "",
            title: format!("{} by {} and {}", measure.label(), across.name, up.name),
            caption: format!("The mean of {outcome} over the runs that have both values.{caution}"),
            canvas: map.draw(WIDTH),
            csv: self.to_csv(across, Some(up)),
        })
    }
}

/// The parameters that vary, or else the groups themselves.
fn factors(groups: &[&Group]) -> Vec<Factor> {
    let settings = Vec::from_iter(groups.iter().map(|group| settings_of(group.run())));
    let factor =
        |name| Factor::new(name, &Vec::from_iter(settings.iter().map(|of| of.text(name).unwrap_or("none".into()))));
    let mut factors = Vec::from_iter(varying(&settings).into_iter().map(factor));
    // A caller's own algorithms differ in ways that no parameter records.
    if (1..settings.len()).any(|index| settings[..index].contains(&settings[index])) || factors.is_empty() {
        factors.insert(0, Factor::new("group", &Vec::from_iter(groups.iter().map(|group| group.name.clone()))));
    }
    factors
}

pub(super) fn drawings(study: &Study, outcome: Outcome) -> Vec<Drawing> {
    let groups = study.main();
    let (factors, scales) = (factors(&groups), outcome.scales(groups.iter().copied()));
    let scale = |group: &Group| scales.iter().position(|scale| scale.iter().any(|other| other.style == group.style));
    let sweep = Sweep { outcome, groups: groups.iter().map(|&group| (group, scale(group))).collect() };
    let plots = factors.iter().enumerate().filter_map(|(index, factor)| {
        let other = (factors.len() == 2).then(|| &factors[1 - index]);
        let by = other.filter(|other| other.levels.len() <= MOST_LINES && other.crosses(factor));
        sweep.plot(factor, by, by.is_none() && factor.levels.len() < groups.len())
    });
    let pairs = factors.iter().enumerate().flat_map(|(index, a)| factors[index + 1..].iter().map(move |b| (a, b)));
    // The longer side runs across, where there is more room.
    let grids =
        pairs.filter(|(a, b)| a.crosses(b)).map(|(a, b)| if a.levels.len() < b.levels.len() { (b, a) } else { (a, b) });
    plots.chain(grids.filter_map(|(across, up)| sweep.heat_map(across, up)).take(MOST_HEAT_MAPS)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_sort_as_people_expect() {
        let levels = ["run-2", "run-2-b", "run-10", "run-10-a", "2", "10"].map(String::from);
        assert_eq!(Factor::new("group", &Vec::from_iter(levels.iter().rev().cloned())).levels, levels);
    }
}
