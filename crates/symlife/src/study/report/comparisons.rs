//! The tables of the 2020 paper: groups side by side, tests between them, and correlations.

use std::collections::BTreeSet;

use super::groups::{Group, Sample, Study, are_the_papers, mean};
use super::plots::format_of;
use super::published::{self, LAYER_4, When};
use super::table::{Cell, Format, Table};
use crate::study::analysis::{Measure, correlation, holm, welch_test};

/// With more groups than this, each is tested against the first alone.
const MOST_IN_ALL_PAIRS: usize = 6;

/// A group's mean and spread, beside the published ones.
pub(super) fn cell(group: &Group, measure: Measure, when: When) -> Cell {
    let ours = Cell::of_runs(&group.values(measure, when), format_of(measure));
    ours.beside(group.published(measure, when)).tested(group.is_comparable())
}

pub(super) fn overview(study: &Study) -> Table {
    let columns = [
        ("External fitness", Measure::Fitness, When::Last),
        ("Area", Measure::Area, When::Last),
        ("Density", Measure::Density, When::Last),
        ("Diversity", Measure::Diversity, When::Last),
        ("Past winners", Measure::PastWinners, When::Last),
        ("Mean fitness", Measure::Fitness, When::Mean),
        ("Mean past winners", Measure::PastWinners, When::Mean),
    ];
    let caption = "The elite at each group's last generation, as a mean over runs ± the standard deviation between them. \
        The two means are over all generations.";
    by_group(Table::new("overview", "", "Where the runs ended, by the paper's measures", caption), &columns, study)
}

/// Fills a table with a row for each group: its runs, and then a measure at some time under each heading.
pub(super) fn by_group(table: Table, columns: &[(&str, Measure, When)], study: &Study) -> Table {
    let mut table = table.with_columns(["Runs"].into_iter().chain(columns.iter().map(|column| column.0)));
    let is_taken = |group: &&Group| {
        columns.iter().any(|column| group.samples.iter().any(|sample| sample.rows(column.1).next().is_some()))
    };
    for group in study.groups.iter().filter(is_taken) {
        let cells = columns.iter().map(|&(_, measure, when)| cell(group, measure, when));
        table.add(group, [Cell::count(group.complete().count())].into_iter().chain(cells));
    }
    table
}

const TEST_COLUMNS: [&str; 3] = ["t", "df", "p"];

fn test(a: &[f64], b: &[f64], published_p: Option<f64>) -> [Cell; 3] {
    let test = welch_test(a, b);
    [
        Cell::of(test.map(|test| test.t), Format::Digits(2)),
        Cell::of(test.map(|test| test.degrees_of_freedom), Format::Digits(1)),
        Cell::of(test.map(|test| test.p), Format::Probability).beside(published_p),
    ]
}

pub(super) fn welch_tests(study: &Study) -> Table {
    let groups = study.main();
    let firsts = if groups.len() <= MOST_IN_ALL_PAIRS { groups.len() } else { 1 };
    let pairs = Vec::from_iter((0..firsts).flat_map(|a| (a + 1..groups.len()).map(move |b| [a, b])));
    let tested = Vec::from_iter(pairs.iter().filter_map(|pair| {
        let [a, b] = Some(pair.map(|index| groups[index])).filter(|[a, b]| a.plays_like(b) && a.ends_like(b))?;
        let [ours, theirs] = [a, b].map(|group| group.observed(Measure::Fitness, When::Mean));
        let published = a.source.zip(b.source).and_then(|(a, b)| a.welch_p(b));
        Some((welch_test(&ours, &theirs)?.p, format!("{} and {}", a.name, b.name), test(&ours, &theirs, published)))
    }));
    let mut caption = "Two-tailed Welch tests on each run's external fitness, averaged over its generations. \
        The paper gives p as it is. Holm's p allows for the number of pairs."
        .to_owned();
    if tested.len() < pairs.len() {
        caption += " Pairs are left out that play different games, have not come equally far, or have no spread.";
    }
    let mut table = Table::new("table-2-welch-tests", "Table 2", "Does external fitness differ?", &caption)
        .with_columns(TEST_COLUMNS.into_iter().chain(["Holm's p"]));
    let corrected = holm(&Vec::from_iter(tested.iter().map(|pair| pair.0)));
    for ((_, heading, cells), p) in tested.into_iter().zip(corrected) {
        table.add(heading, cells.into_iter().chain([Cell::of(p, Format::Probability)]));
    }
    table
}

/// Two measures, and the value that stands for a run.
type Relation = (Measure, Measure, When);

/// Fills a table with correlations over the runs of `groups`.
pub(super) fn relate(table: Table, relations: &[Relation], groups: &[&Group], is_published: bool) -> Table {
    let mut table = table.with_columns(["Runs", "r", "p"]);
    for &(x, y, when) in relations {
        let pair = |sample: &Sample| sample.value(x, when).zip(sample.value(y, when));
        let (xs, ys): (Vec<_>, Vec<_>) = groups.iter().flat_map(|group| group.observations()).filter_map(pair).unzip();
        let Some(found) = correlation(&xs, &ys) else { continue };
        let heading = match (x, y, when) {
            (_, Measure::PastWinners | Measure::PastWinnersTop10, When::Mean) => "Means over all generations".into(),
            (_, Measure::PastWinners | Measure::PastWinnersTop10, _) => "At the last generation".into(),
            _ => format!("{} and {y}", x.label()),
        };
        let r =
            Cell::of(found.r, Format::Digits(3)).beside(published::correlation(x, y, when).filter(|_| is_published));
        table.add(heading, [Cell::count(xs.len()), r, Cell::of(found.p, Format::Probability)]);
    }
    table
}

pub(super) fn correlations(study: &Study) -> Table {
    let caption = "Pearson's r over runs, each averaged over its generations, with a two-tailed t-test.";
    let table = Table::new("table-3-correlations", "Table 3", "Which measures go together?", caption);
    let measures = [Measure::Area, Measure::Density, Measure::Diversity, Measure::Fitness];
    let pairs = (0..4).flat_map(|x| (x + 1..4).map(move |y| (measures[x], measures[y], When::Mean)));
    relate(table, &Vec::from_iter(pairs), &study.main(), are_the_papers(&study.main(), 4))
}

pub(super) fn fitness_correlations(study: &Study) -> Table {
    let caption = "Pearson's r over runs between external fitness and the lead over past winners.";
    let table = Table::new("table-8-9-two-fitnesses", "Tables 8 and 9", "Do the two fitnesses agree?", caption);
    let groups = Vec::from_iter(&study.groups);
    let relations = [When::Mean, When::Last].map(|when| (Measure::Fitness, Measure::PastWinners, when));
    relate(table, &relations, &groups, are_the_papers(&groups, 5))
}

/// The fitness of each run's fusions, as its mean over these parts.
fn fusion_fitness(group: &Group, parts: &[&str]) -> Vec<f64> {
    let of_run = |sample: &Sample| {
        mean(sample.rows(Measure::Fusions).filter(|row| row.part.is_some_and(|part| parts.contains(&part))))
    };
    group.observations().filter_map(of_run).collect()
}

pub(super) fn shuffling(study: &Study) -> Option<Table> {
    let pair = study.shuffling().filter(|[plain, shuffled]| plain.ends_like(shuffled))?;
    let caption = "Two-tailed Welch tests between fusion as it is and fusion with a shuffled partner.";
    let columns = pair.map(Into::into).into_iter().chain(TEST_COLUMNS.map(super::table::Heading::from));
    let mut table = Table::new("table-4-shuffled-fusion", "Table 4", "Does the partner's structure matter?", caption)
        .with_columns(columns);
    let is_published = pair[0].source == Some(LAYER_4);
    for when in [When::At(30), When::Last, When::Mean] {
        let heading = match when {
            When::At(generation) => format!("Fitness at generation {generation}"),
            When::Last => "Fitness at the last generation".into(),
            When::Mean => "Mean fitness".into(),
        };
        let [plain, shuffled] = pair.map(|group| group.observed(Measure::Fitness, when));
        let cells = pair.map(|group| cell(group, Measure::Fitness, when));
        let p = published::shuffling_p(when).filter(|_| is_published);
        table.add(heading, cells.into_iter().chain(test(&plain, &shuffled, p)));
    }
    let [plain, shuffled] = pair.map(|group| fusion_fitness(group, &["whole"]));
    let cells = pair.map(|group| fusion_cells(group)[2]).into_iter();
    let [p] = published::row("p of fitness of wholes");
    table.add("Fitness of new fusions", cells.chain(test(&plain, &shuffled, is_published.then_some(p))));
    Some(table)
}

pub(super) fn fusion_count(sample: &Sample) -> f64 {
    sample.rows(Measure::Fusions).filter(|row| row.part == Some("whole")).count() as f64
}

fn fusion_cells(group: &Group) -> [Cell; 3] {
    let published = group.source.map_or([None; 3], published::Source::fusions);
    let fitness = |parts, published| {
        Cell::of_runs(&fusion_fitness(group, parts), Format::Digits(3)).beside(published).tested(group.is_comparable())
    };
    [
        Cell::of_runs(&group.complete().map(fusion_count).collect::<Vec<_>>(), Format::Digits(1)).beside(published[0]),
        fitness(&["left", "right"], published[1]),
        fitness(&["whole"], published[2]),
    ]
}

pub(super) fn fusions(study: &Study) -> Table {
    let caption = "Fitness within the population, just after each fusion. The population's mean is always ½.";
    let mut table = Table::new("table-5-fusions", "Table 5", "Is the whole fitter than its parts?", caption)
        .with_columns(["Fusions a run", "Parts", "Whole"]);
    for group in study.groups.iter().filter(|group| !fusion_fitness(group, &["whole"]).is_empty()) {
        table.add(group, fusion_cells(group));
    }
    table
}

pub(super) fn designed(study: &Study) -> Table {
    let caption = "The share of points that each run's best final genome takes in 20 games against each pattern.";
    let mut table =
        Table::new("table-7-designed", "Table 7", "Evolved against designed", caption).with_columns(&study.groups);
    let rows = study.samples().flat_map(|sample| sample.rows(Measure::Designed));
    let patterns: BTreeSet<&str> = rows.filter_map(|row| row.pattern.as_deref()).collect();
    let overall = |group: &Group| {
        // The published mean is over Golly's patterns, and means nothing beside that of others.
        let is_golly =
            patterns.len() == published::PATTERNS && patterns.iter().any(|name| name.ends_with("spacefiller.rle"));
        let published = group.published(Measure::Designed, When::Last).filter(|_| is_golly);
        let ours = Cell::of_runs(&group.values(Measure::Designed, When::Last), Format::Percent);
        ours.beside(published).tested(group.is_comparable())
    };
    table.add(format!("All {} patterns", patterns.len()), study.groups.iter().map(overall));
    for &pattern in &patterns {
        let against = |group: &Group| {
            let rows = group.complete().flat_map(|sample| sample.rows(Measure::Designed));
            Cell::of(mean(rows.filter(|row| row.pattern.as_deref() == Some(pattern))), Format::Percent)
        };
        table.add(pattern, study.groups.iter().map(against));
    }
    table
}
