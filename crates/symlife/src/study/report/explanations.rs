//! The tables of the paper's sequels: what genomes leave behind, and the roles of a fusion's parts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparisons::{cell, relate};
use super::groups::{Group, Study, are_the_papers};
use super::published::{self, LAYER_4, When, row};
use super::table::{Cell, Format, Table};
use crate::Rule;
use crate::study::analysis::{self, Measure, Measurement};
use crate::study::ash::common_name;

const MOST_OBJECTS: usize = 20;
const MOST_ROLE_TABLES: usize = 6;

/// How many of each object the final elites of these groups leave.
fn objects<'a>(groups: impl IntoIterator<Item = &'a Group>) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    for sample in groups.into_iter().flat_map(Group::complete) {
        for row in sample.rows(Measure::AshObjects).filter(|row| row.generation == sample.last) {
            *counts.entry(row.object.as_deref().unwrap_or_default()).or_default() += row.value as usize;
        }
    }
    counts
}

pub(super) fn ash(study: &Study) -> Table {
    use Measure::*;
    let measures = [Productivity, ProductivityShuffled, AshDiversity, AshDiversityShuffled];
    let caption = "Each genome of the last elite runs alone on the plane until it settles. Productivity counts the \
        objects that it leaves, and ash diversity their kinds. The last two columns pool all of a group's runs.";
    let columns = measures.map(Measure::label).into_iter().chain(["Objects", "Kinds"]);
    let mut table = Table::new("ash", "", "The ash of the last elite", caption).with_columns(columns);
    for group in study.groups.iter().filter(|group| !group.values(Productivity, When::Last).is_empty()) {
        let counts = objects([group]);
        let source = group.source.filter(|_| group.complete().count() == published::RUNS);
        let [total, kinds] = source.map_or([None; 2], published::Source::ash_totals);
        let pooled = [Cell::count(counts.values().sum()).beside(total), Cell::count(counts.len()).beside(kinds)];
        table.add(group, measures.map(|measure| cell(group, measure, When::Last)).into_iter().chain(pooled));
    }
    table
}

pub(super) fn ash_correlations(study: &Study) -> Table {
    let caption = "Pearson's r over runs at their last generation, with a two-tailed t-test.";
    let table = Table::new("ash-correlations", "", "Does richer ash go with fitness?", caption);
    let measures = [Measure::Area, Measure::Productivity, Measure::AshDiversity];
    relate(table, &measures.map(|x| (x, Measure::Fitness, When::Last)), &study.main(), are_the_papers(&study.main(), 4))
}

pub(super) fn common_objects(study: &Study) -> Table {
    let caption = format!("How many of each the last elites leave in all, for up to {MOST_OBJECTS} kinds.");
    let mut table = Table::new("ash-objects", "", "The commonest objects", &caption).with_columns(&study.groups);
    let mut codes = Vec::from_iter(objects(&study.groups));
    codes.sort_by_key(|&(_, count)| Reverse(count));
    let by_group: Vec<_> = study.groups.iter().map(|group| objects([group])).collect();
    let is_life = study.groups.iter().all(|group| group.run().parameters().rule == Rule::LIFE);
    for (code, _) in codes.into_iter().take(MOST_OBJECTS) {
        let cells = by_group.iter().map(|counts| Cell::of(counts.get(code).map(|&n| n as f64), Format::Digits(0)));
        table.add(common_name(code).filter(|_| is_life).unwrap_or(code), cells);
    }
    table
}

/// The rows of `roles` for one fusion.
struct Fusion<'a>(Vec<&'a Measurement>);

impl Fusion<'_> {
    fn values(&self, quantity: &'static str, of_whole: bool) -> impl Iterator<Item = f64> {
        let wanted =
            move |row: &&&Measurement| row.quantity == Some(quantity) && (row.part == Some("whole")) == of_whole;
        self.0.iter().filter(wanted).map(|row| row.value)
    }

    fn growth(&self) -> f64 {
        self.values("growth", true).sum()
    }

    /// The sum over both parts: for a role, how many of them have it.
    fn sum(&self, quantity: &'static str) -> f64 {
        self.values(quantity, false).sum()
    }

    fn best_part(&self) -> f64 {
        self.values("growth", false).fold(f64::MIN, f64::max)
    }
}

fn fusions(group: &Group) -> Vec<Fusion<'_>> {
    let mut fusions = Vec::new();
    for sample in group.complete() {
        let rows: Vec<_> = sample.rows(Measure::Roles).collect();
        fusions.extend(rows.chunk_by(|a, b| a.id == b.id).map(|rows| Fusion(rows.to_vec())));
    }
    fusions
}

/// A value of a fusion, if it counts towards a mean.
type Quantity = fn(&Fusion) -> Option<f64>;

fn mean<'a>(fusions: impl IntoIterator<Item = &'a Fusion<'a>>, quantity: Quantity) -> Option<f64> {
    analysis::mean(&fusions.into_iter().filter_map(quantity).collect::<Vec<_>>())
}

/// For each group with fusions, their growth by how many parts are managers in the sense of 2021.
pub(super) fn managers(study: &Study) -> Vec<Table> {
    let his_fusions: [f64; 4] = row("fusions by managers");
    let shares = |counts: [f64; 4]| std::array::from_fn(|column| counts[column] / his_fusions[column]);
    let (number, percent) = (Format::Digits(1), Format::Percent);
    let rows: [(&str, Quantity, Format, [f64; 4]); 7] = [
        ("Growth of the whole", |f| Some(f.growth()), number, row("growth")),
        ("Sum of the parts' growth", |f| Some(f.sum("growth")), number, row("sum of parts")),
        ("Growth of the better part", |f| Some(f.best_part()), number, row("maximum of parts")),
        ("Outgrow the sum", |f| Some((f.growth() > f.sum("growth")).into()), percent, shares(row("successes by sum"))),
        (
            "Growth of those over the sum",
            |f| Some(f.growth()).filter(|&g| g > f.sum("growth")),
            number,
            row("growth by sum"),
        ),
        (
            "Outgrow the better part",
            |f| Some((f.growth() > f.best_part()).into()),
            percent,
            shares(row("successes by maximum")),
        ),
        (
            "Growth of those over the better part",
            |f| Some(f.growth()).filter(|&g| g > f.best_part()),
            number,
            row("growth by maximum"),
        ),
    ];
    let caption = "Every fusion runs alone for 1,000 steps. In the sense of 2021, a manager is a part that supports \
        more of the other's births than its own side gains. Growth is the mean of cells gained.";
    let groups =
        study.main().into_iter().map(|group| (group, fusions(group))).filter(|(_, fusions)| !fusions.is_empty());
    let tables = groups.take(MOST_ROLE_TABLES).map(|(group, fusions)| {
        let (name, title) =
            (format!("roles-2021-group-{}", group.style.0 + 1), format!("Managers and workers in {}", group.name));
        let mut table = Table::new(&name, "", &title, caption).with_columns(["Two managers", "One", "None", "All"]);
        let kinds = [Some(2.0), Some(1.0), Some(0.0), None].map(|managers| {
            Vec::from_iter(fusions.iter().filter(|f| managers.is_none_or(|n| f.sum("manager_2021") == n)))
        });
        let published = |value: f64| (group.source == Some(LAYER_4)).then_some(value);
        let columns = || kinds.iter().enumerate();
        table.add("Fusions", columns().map(|(n, kind)| Cell::count(kind.len()).beside(published(his_fusions[n]))));
        let share = |(n, kind): (usize, &Vec<_>)| {
            Cell::of(kind.len() as f64 / fusions.len() as f64, percent)
                .beside(published(his_fusions[n] / his_fusions[3]))
        };
        table.add("Share of all", columns().map(share));
        for (heading, quantity, format, values) in rows {
            let cell = |(n, kind): (usize, &Vec<_>)| {
                Cell::of(mean(kind.iter().copied(), quantity), format).beside(published(values[n]))
            };
            table.add(heading, columns().map(cell));
        }
        table
    });
    tables.collect()
}

pub(super) fn symbiotes(study: &Study) -> Table {
    let columns: [(&str, Quantity); 3] = [
        ("Management", |fusion| Some((fusion.sum("manager_2022") == 1.0).into())),
        ("Mutualism", |fusion| Some((fusion.sum("insider") == 2.0).into())),
        ("Interaction", |fusion| Some((fusion.sum("ensemblist") == 2.0).into())),
    ];
    let caption = "Shares of all fusions, in the sense of 2022. Management: exactly one part leads mixed births. \
        Mutualism: both grow more together than alone. Interaction: both grow more through mixed births than their own.";
    let mut table =
        Table::new("roles-2022", "", "Three traits of symbiotes", caption).with_columns(columns.map(|column| column.0));
    for group in &study.groups {
        let fusions = fusions(group);
        table.add(group, columns.map(|(_, quantity)| Cell::of(mean(&fusions, quantity), Format::Percent)));
    }
    table
}
