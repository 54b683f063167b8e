//! An outcome against the parameters that vary between groups.

use maud::html;

use super::axis::Axis;
use super::factors::{Factor, each_two};
use super::frame::{Frame, LEFT, legend};
use super::groups::{Group, Study};
use super::heat_map::{HeatMap, Scale};
use super::marks::Style;
use super::outcome::{Observed, Outcome};
use super::plots::format_of;
use super::svg::{self, Canvas, Drawing, WIDTH, stroke};
use crate::formats::text::{csv_field, csv_table, csv_text};

/// More lines than this in one plot could not be told apart.
pub(super) const MOST_LINES: usize = 5;
const MOST_HEAT_MAPS: usize = 6;

pub(super) struct Sweep<'a> {
    outcome: Outcome,
    /// Each group, with the index of its scale if it has the outcome.
    groups: Vec<(&'a Group, Option<usize>)>,
}

impl<'a> Sweep<'a> {
    pub fn new(groups: &[&'a Group], outcome: Outcome) -> Sweep<'a> {
        let scales = outcome.scales(groups.iter().copied());
        let scale =
            |group: &Group| scales.iter().position(|scale| scale.iter().any(|other| other.style == group.style));
        Sweep { outcome, groups: groups.iter().map(|&group| (group, scale(group))).collect() }
    }

    /// The same, as if only the groups that have all these levels had the outcome.
    pub fn within(&self, levels: &[(&Factor, usize)]) -> Sweep<'a> {
        let has_levels = |index: usize| levels.iter().all(|(factor, level)| factor.of_groups[index] == *level);
        let groups =
            self.groups.iter().enumerate().map(|(at, &(group, scale))| (group, scale.filter(|_| has_levels(at))));
        Sweep { outcome: self.outcome, groups: groups.collect() }
    }

    /// The places of the groups that have the outcome.
    pub fn observed(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|&group| self.groups[group].1.is_some())
    }

    /// The scale of the groups that have all these levels, unless they have several.
    pub fn scale(&self, levels: &[(&Factor, usize)]) -> Option<usize> {
        self.within(levels).only_scale()
    }

    fn only_scale(&self) -> Option<usize> {
        let mut scales = self.groups.iter().filter_map(|&(_, scale)| scale);
        scales.next().filter(|&first| scales.all(|scale| scale == first))
    }

    /// Their runs, if they have one scale.
    pub fn runs(&self, levels: &[(&Factor, usize)]) -> Option<Observed> {
        let within = self.within(levels);
        within.only_scale()?;
        self.outcome.of(&Vec::from_iter(within.observed().map(|group| self.groups[group].0)))
    }

    /// What a caption adds where values of several scales stand side by side.
    fn caution(&self) -> &'static str {
        let has_several = self.only_scale().is_none();
        if has_several { " The groups are not all on one scale, and only those that are get pooled." } else { "" }
    }

    /// One record for each level of the first factor, or for each pair of levels.
    fn to_csv(&self, first: &Factor, second: Option<&Factor>) -> String {
        let names = [first].into_iter().chain(second).map(|factor| factor.name.as_str());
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
    pub fn plot(&self, factor: &Factor, by: Option<&Factor>, is_pooled: bool) -> Option<Drawing> {
        let (measure, format) = (self.outcome.measure, format_of(self.outcome.measure));
        let line = |line: usize| {
            Vec::from_iter((0..factor.levels.len()).filter_map(|level| {
                let runs = self.runs(&Vec::from_iter([(factor, level)].into_iter().chain(by.map(|by| (by, line)))))?;
                Some((level, runs.mean, runs.interval.map_or([runs.mean; 2], Into::into)))
            }))
        };
        let lines = Vec::from_iter((0..by.map_or(1, |by| by.levels.len())).map(line));
        lines.iter().flatten().next()?;
        let names = Vec::from_iter(by.iter().flat_map(|by| (0..by.levels.len()).map(|level| by.at(level))));
        let (legend, top) = legend(names.iter().enumerate().map(|(line, name)| (Style(line), true, name.as_str())));
        let frame = Frame {
            axis: Axis::covering(
                lines.iter().flatten().flat_map(|point| point.2).chain(measure.unit().in_view().to_vec()),
                0.0,
            ),
            top,
            right: WIDTH - 18.0,
        };
        let slot = (frame.right - LEFT) / factor.levels.len() as f64;
        let (labels, height) = svg::categories(&factor.levels, &factor.name, LEFT, slot, frame.bottom());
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
            name: format!("outcome-by-{}", factor.stem),
            tag: "",
            title: format!("{} against {}", measure.label(), factor.name),
            caption: format!("The mean of {outcome} over runs, with its 95% interval.{pooling}{caution}"),
            canvas: Canvas { width: WIDTH, height, body },
            csv: self.to_csv(factor, by),
        })
    }

    fn heat_map(&self, across: &Factor, up: &Factor) -> Option<Drawing> {
        let measure = self.outcome.measure;
        let row = |y| Vec::from_iter((0..across.levels.len()).map(|x| self.runs(&[(across, x), (up, y)])));
        let cells = Vec::from_iter((0..up.levels.len()).rev().map(row));
        cells.iter().flatten().flatten().next()?;
        // The colours span the intervals too, so that cells which differ only by chance look alike.
        let ends = cells.iter().flatten().flatten().flat_map(|runs| runs.interval.map_or([runs.mean; 2], Into::into));
        let map = HeatMap {
            columns: (&across.name, &across.levels),
            rows: (&up.name, &Vec::from_iter(up.levels.iter().rev().cloned())),
            value: &|row, column| Some(cells[row][column].as_ref()?.mean),
            scale: Scale::covering(measure.label(), ends, format_of(measure)),
            weights: None,
        };
        let (outcome, caution) = (self.outcome.phrase(), self.caution());
        Some(Drawing {
            name: format!("outcome-by-{}-and-{}", across.stem, up.stem),
            tag: "",
            title: format!("{} by {} and {}", measure.label(), across.name, up.name),
            caption: format!("The mean of {outcome} over the runs that have both values.{caution}"),
            canvas: map.draw(WIDTH),
            csv: self.to_csv(across, Some(up)),
        })
    }
}

pub(super) fn drawings(study: &Study, outcome: Outcome) -> Vec<Drawing> {
    let groups = study.main();
    let (factors, sweep) = (Factor::all(&groups), Sweep::new(&groups, outcome));
    let plots = factors.iter().enumerate().filter_map(|(index, factor)| {
        let other = (factors.len() == 2).then(|| &factors[1 - index]);
        let by = other.filter(|other| other.levels.len() <= MOST_LINES && other.crosses(factor));
        sweep.plot(factor, by, by.is_none() && factor.levels.len() < groups.len())
    });
    // The longer side runs across, where there is more room.
    let grids = each_two(&factors)
        .filter(|(a, b)| a.crosses(b))
        .map(|(a, b)| if a.levels.len() < b.levels.len() { (b, a) } else { (a, b) });
    plots.chain(grids.filter_map(|(across, up)| sweep.heat_map(across, up)).take(MOST_HEAT_MAPS)).collect()
}
