//! The section that says whether one factor changes the effect of another.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::factors::{Factor, each_two};
use super::groups::Study;
use super::layout::Page;
use super::outcome::{Observed, Outcome};
use super::pairs::{self, Pair, SIGNIFICANT};
use super::svg::Drawing;
use super::sweep::{MOST_LINES, Sweep};
use super::table::{Cell, Format, Table};
use crate::store::run::Source;
use crate::study::analysis::{GroupTest, holm, pooled_interaction, welch_interaction};

const MOST_GRIDS: usize = 6;
/// With more levels than this, each is tested against the first alone.
const MOST_IN_ALL_PAIRS: usize = 4;

/// Groups of one scale that have each of some levels of one factor with each of some of another, and are otherwise alike.
struct Grid<'a> {
    /// That of the rows and that of the columns, each with its levels.
    sides: [(&'a Factor, Vec<usize>); 2],
    /// The level of each factor that those two do not decide.
    held: Vec<(&'a Factor, usize)>,
    /// Row by row.
    cells: Vec<Observed>,
}

/// Levels of two factors that form a whole grid. The level with the most gaps goes, until there are none.
fn whole(mut cells: BTreeSet<[usize; 2]>) -> Option<[Vec<usize>; 2]> {
    loop {
        let mut counts = [BTreeMap::<usize, usize>::new(), BTreeMap::new()];
        cells.iter().for_each(|cell| (0..2).for_each(|side| *counts[side].entry(cell[side]).or_default() += 1));
        let sizes = counts.each_ref().map(BTreeMap::len);
        if sizes[0] < 2 || sizes[1] < 2 {
            return None;
        }
        if cells.len() == sizes[0] * sizes[1] {
            return Some(counts.map(|levels| levels.into_keys().collect()));
        }
        let filled =
            (0..2).flat_map(|side| counts[side].iter().map(move |(&level, count)| (count * sizes[side], side, level)));
        let (_, side, level) = filled.min()?;
        cells.retain(|cell| cell[side] != level);
    }
}

impl<'a> Grid<'a> {
    /// Those of two factors: one for each setting of the others.
    fn all(sweep: &Sweep, factors: &'a [Factor], pair: [&'a Factor; 2]) -> Vec<Grid<'a>> {
        let others = Vec::from_iter(factors.iter().filter(|&other| pair.iter().all(|&one| !one.decides(other))));
        let mut strata = BTreeMap::<Vec<usize>, BTreeSet<[usize; 2]>>::new();
        for group in sweep.observed() {
            let held = others.iter().map(|factor| factor.of_groups[group]).collect();
            strata.entry(held).or_default().insert(pair.map(|factor| factor.of_groups[group]));
        }
        let grid = |(held, cells): (Vec<usize>, _)| {
            let ([rows, columns], held) = (whole(cells)?, Vec::from_iter(others.iter().copied().zip(held)));
            let places = rows.iter().flat_map(|&row| columns.iter().map(move |&at| [(pair[0], row), (pair[1], at)]));
            let places = Vec::from_iter(places.map(|place| [&held[..], &place].concat()));
            let scales = BTreeSet::from_iter(places.iter().map(|place| sweep.scale(place)));
            let cells = places.iter().map(|place| sweep.runs(place)).collect::<Option<_>>()?;
            (scales.len() == 1).then_some(Grid { sides: [(pair[0], rows), (pair[1], columns)], held, cells })
        };
        strata.into_iter().filter_map(grid).collect()
    }

    /// Such as `, with rule = B3/S23`.
    fn condition(&self) -> String {
        let held = Vec::from_iter(self.held.iter().map(|(factor, level)| factor.at(*level)));
        if held.is_empty() { String::new() } else { format!(", with {}", held.join(" and ")) }
    }

    /// The tests that its values allow. The verdict rests on the first.
    fn tests(&self) -> Vec<(&'static str, GroupTest)> {
        let means: Option<Vec<_>> = self.cells.iter().map(|runs| runs.estimate).collect();
        let values: Option<Vec<_>> =
            self.cells.iter().map(|runs| runs.are_independent.then(|| runs.values.clone())).collect();
        let columns = self.sides[1].1.len();
        let tests = [
            ("Welch–James", means.and_then(|means| welch_interaction(&means, columns))),
            ("Two-way ANOVA", values.and_then(|values| pooled_interaction(&values, columns))),
        ];
        tests.into_iter().filter_map(|(name, test)| Some((name, test?))).collect()
    }

    /// The levels of one side against each other, within each level of the other.
    fn contrasts(&self, side: usize, number: usize, outcome: Outcome) -> Table {
        let ((varied, levels), (fixed, within)) = (&self.sides[side], &self.sides[1 - side]);
        let strides = [self.sides[1].1.len(), 1];
        let cell = |level: usize, at: usize| &self.cells[level * strides[side] + at * strides[1 - side]];
        let places = (0..within.len())
            .flat_map(|at| pairs::places(levels.len(), MOST_IN_ALL_PAIRS).map(move |(a, b)| (at, a, b)));
        let family = Pair::family(places.map(|(at, a, b)| {
            let name =
                format!("{} less {}, at {}", varied.at(levels[b]), varied.levels[levels[a]], fixed.at(within[at]));
            Pair::new(name, cell(b, at), cell(a, at))
        }));
        let title = format!("The effect of {} at each {}{}", varied.name, fixed.name, self.condition());
        let caption = "Two-tailed Welch tests, with the uncorrected 95% interval of each difference. Holm's p allows for \
            the rows of this table alone.";
        pairs::tabulate(Table::new(&format!("outcome-contrasts-{number}"), "", &title, caption), &family, outcome)
    }

    fn plot(&self, sweep: &Sweep, number: usize) -> Option<Drawing> {
        let [(across, _), (by, _)] = self.sides;
        let (across, by) = if by.levels.len() > MOST_LINES { (by, across) } else { (across, by) };
        let plot = sweep.within(&self.held).plot(across, Some(by), false).filter(|_| by.levels.len() <= MOST_LINES)?;
        Some(Drawing { name: format!("outcome-interaction-{number}"), title: plot.title + &self.condition(), ..plot })
    }

    /// `p` is that of its first test, with the test's name.
    fn verdict(&self, outcome: Outcome, p: Option<(&str, f64)>) -> Markup {
        let [a, b] = [0, 1].map(|side| &self.sides[side].0.name);
        let effect = format!("effect of {a} on {}", outcome.phrase());
        html! {
            strong {
                @match p {
                    Some((_, p)) if p < SIGNIFICANT => { "The " (effect) " depends on " (b) }
                    Some(_) => { "These runs do not show that the " (effect) " depends on " (b) }
                    None => { "Whether the " (effect) " depends on " (b) " cannot be tested" }
                }
            }
            (self.condition())
            @match p {
                Some((name, p)) => { " (" (name) ", p = " (Format::Probability.write(p)) "). " }
                None => { ": that takes several runs in each group, and values that vary. " }
            }
        }
    }
}

pub(super) fn add_section(page: &mut Page, study: &Study, outcome: Outcome) {
    let groups = Vec::from_iter(&study.groups);
    let (mut factors, sweep) = (Factor::all(&groups), Sweep::new(&groups, outcome));
    // Groups of the model's own with equal settings are one cell.
    factors
        .retain(|factor| factor.stem != "group" || study.samples().any(|sample| sample.run.source() == Source::Custom));
    let all = each_two(&factors).flat_map(|(a, b)| Grid::all(&sweep, &factors, [a, b]));
    let mut grids = Vec::from_iter(all.take(MOST_GRIDS + 1));
    let has_more = grids.len() > MOST_GRIDS;
    grids.truncate(MOST_GRIDS);

    let caption = "An interaction is the part of the groups' means that the separate effects of two factors do not \
        explain. Welch and James's test lets the groups' spreads differ. The usual analysis of variance takes them to be \
        equal, and is left out where runs share the luck of their games.";
    let mut table = Table::new("outcome-interactions", "", "Does one factor change the effect of another?", caption)
        .with_columns(["F", "df between", "df within", "p"]);
    let tests = Vec::from_iter(grids.iter().map(Grid::tests));
    let ps = Vec::from_iter(tests.iter().filter_map(|tests| Some(tests.first()?.1.p)));
    let (mut corrected, mut verdicts) = (holm(&ps).into_iter(), Vec::new());
    for (grid, tests) in grids.iter().zip(&tests) {
        verdicts.push(grid.verdict(outcome, tests.first().and_then(|test| Some((test.0, corrected.next()?)))));
        for (name, test) in tests {
            let heading = format!("{name}: {} × {}{}", grid.sides[0].0.name, grid.sides[1].0.name, grid.condition());
            table.add(heading, Cell::of_test(test));
        }
    }
    let lead = html! {
        @for verdict in verdicts { (verdict) }
        @if ps.len() > 1 { "By Holm's correction, each p allows for the others. " }
        @if has_more { "The study has more grids of two factors than the " (MOST_GRIDS) " that are tested here." }
    };
    page.section("Interactions", lead, |page| {
        html! {
            (page.tables([table]))
            @for (grid, number) in grids.iter().zip(1..) {
                // The comparison has drawn a grid that is the whole study.
                (page.drawings(grid.plot(&sweep, number).filter(|_| !grid.held.is_empty())))
                (page.tables([0, 1].map(|side| grid.contrasts(side, 2 * number + side - 1, outcome))))
            }
        }
    });
}
