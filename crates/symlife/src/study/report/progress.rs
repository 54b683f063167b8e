//! The section that says whether runs advance, stall or cycle.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::figure::Figure;
use super::groups::{Sample, Study};
use super::heat_map::{HeatMap, Scale};
use super::layout::Page;
use super::plots;
use super::svg::{Drawing, WIDTH};
use super::table::{Cell, Format, Table};
use super::trend::{CYCLING, LEVEL, Lead, Trend, Verdict};
use crate::formats::text::{counted, csv_table, with_commas};
use crate::study::analysis::Measure;

/// The most runs whose matrix is drawn.
const MOST_MATRICES: usize = 9;
/// The width of a matrix that fills a third of the page.
const SMALL: f64 = 340.0;

/// Each verdict with the heading of its column, and what is said of one run and of several.
const VERDICTS: [(Verdict, &str, &str, &str); 5] = [
    (Verdict::Advances, "Advance", "still advances", "still advance"),
    (Verdict::Stalls, "Stall", "has stalled", "have stalled"),
    (Verdict::Declines, "Lose ground", "loses ground", "lose ground"),
    (Verdict::Cycles, "Cycle", "cycles", "cycle"),
    (Verdict::Unclear, "Cannot tell", "is too short or noisy to tell", "are too short or noisy to tell"),
];

fn phrase(verdict: Verdict) -> &'static str {
    VERDICTS.iter().find(|words| words.0 == verdict).expect("every verdict has words").2
}

fn points(Lead { score, interval: (low, high) }: Lead) -> String {
    format!("{score:.2} ({low:.2} to {high:.2})")
}

fn of_one(trend: &Trend) -> Markup {
    html! {
        @if trend.verdict() != Verdict::Unclear { strong { "The run " (phrase(trend.verdict())) "." } }
        @if let Some((lately, overall)) = trend.lately.zip(trend.overall) {
            " The best genomes of its last third score " (points(lately)) " against those of its middle third, and "
            (points(overall)) " against those of its first, with 95% intervals. These games are between near relatives "
            "on the run's own board, so they can look level while strength rises."
        }
    }
}

fn of_several(trends: &[&Trend]) -> Markup {
    let parts = VERDICTS.iter().filter_map(|&(verdict, _, one, several)| {
        let count = trends.iter().filter(|trend| trend.verdict() == verdict).count();
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { several }))
    });
    html! {
        strong {
            @if trends.iter().all(|trend| trend.verdict() == Verdict::Unclear) {
                "The report cannot tell whether the runs advance, stall or cycle: they are too short or noisy."
            } @else {
                "Of " (counted(trends.len() as u64, "run")) ", " (Vec::from_iter(parts).join("; ")) "."
            }
        }
    }
}

fn lead(study: &Study, trends: &[&Trend]) -> Markup {
    let (clear, cyclic) =
        trends.iter().fold((0, 0), |sum, trend| (sum.0 + trend.triads.clear, sum.1 + trend.triads.cyclic));
    html! {
        @if let [trend] = trends { (of_one(trend)) } @else { (of_several(trends)) }
        @if clear == 0 {
            " No three generations have results that are all clear of chance, so a cycle could not be seen."
        } @else {
            " Of " (counted(clear, "triad")) " of generations whose results are all clear of chance, "
            (with_commas(cyclic)) " beat each other in a circle."
        }
        @if study.groups.iter().any(|group| group.is_counter()) {
            " A counter is bred to beat its opponents, and need not beat its ancestors."
        }
    }
}

fn table(study: &Study, trends: &[Vec<Trend>]) -> Table {
    let caption = format!(
        "The best genomes of a run's last third play those of its middle third. It advances or loses ground if the 95% \
        interval of that score lies above or below ½, but stalls if the interval is within {LEVEL} of ½. It cycles if \
        its intransitivity, the share of its clear triads that are circles, is {CYCLING} or more."
    );
    let columns = VERDICTS.map(|words| words.1).into_iter().chain(["Last third against middle", "Intransitivity"]);
    let mut table = Table::new("trends", "", "How many runs do what?", &caption).with_columns(columns);
    for (group, trends) in study.groups.iter().zip(trends) {
        let count = |verdict| Cell::count(trends.iter().filter(|trend| trend.verdict() == verdict).count());
        let mean = |value: fn(&Trend) -> Option<f64>| {
            Cell::of_runs(&Vec::from_iter(trends.iter().filter_map(value)), Format::Digits(3))
        };
        let means = [mean(|trend| Some(trend.lately?.score)), mean(|trend| trend.triads.intransitivity())];
        table.add(group, VERDICTS.map(|words| count(words.0)).into_iter().chain(means));
    }
    table
}

fn matrix(sample: &Sample, trend: &Trend, number: usize, is_alone: bool) -> Option<Drawing> {
    let (ciao, last) = (&sample.ciao, sample.ciao.generations.len().checked_sub(1)?);
    let columns = Vec::from_iter(ciao.generations.iter().map(u32::to_string));
    // Later generations stand higher.
    let rows = Vec::from_iter(columns.iter().rev().cloned());
    let weights = BTreeMap::from_iter(sample.rows(Measure::Nash).map(|row| (row.generation, row.value)));
    let map = HeatMap {
        columns: ("Earlier generation", &columns),
        rows: ("Generation", &rows),
        value: &|row, column| (column < last - row).then(|| ciao.score(last - row, column)),
        scale: Scale::POINTS,
        weights: ciao.generations.iter().rev().map(|generation| weights.get(generation).copied()).collect(),
    };
    let pairs = (0..=last).flat_map(|a| (0..a).map(move |b| (a, b)));
    let records = pairs.map(|(a, b)| vec![columns[a].clone(), columns[b].clone(), ciao.score(a, b).to_string()]);
    Some(Drawing {
        name: format!("ciao-{number}"),
        tag: "",
        title: if is_alone { "Each generation's best against the earlier ones".into() } else { sample.name.clone() },
        caption: if is_alone { HOW_TO_READ.into() } else { format!("This run {}.", phrase(trend.verdict())) },
        canvas: map.draw(if is_alone { WIDTH } else { SMALL }),
        csv: csv_table(&["generation", "opponent_generation", "value"], records),
    })
}

const HINT: &str = "Do later generations beat earlier ones?";

const HOW_TO_READ: &str = "Steady progress is blue throughout, a stall is pale, and cycles are bands of blue and red. \
    The bars are each generation's weight in the mixture that none of them beats.";

pub(super) fn add_section(page: &mut Page, study: &Study) {
    if study
        .samples()
        .all(|sample| sample.rows(Measure::PastWinners).next().is_none() && sample.ciao.generations.is_empty())
    {
        return page.fold(["Progress", HINT], "", |page| page.drawings(plots::progress(study).map(Figure::draw)));
    }
    let of_group = |samples: &[Sample]| Vec::from_iter(samples.iter().map(|sample| Trend::of(&sample.ciao)));
    let trends = Vec::from_iter(study.groups.iter().map(|group| of_group(&group.samples)));
    let all = Vec::from_iter(trends.iter().flatten());
    if let [Trend { lately: None, .. }] = all[..]
        && all[0].verdict() == Verdict::Unclear
    {
        return;
    }
    // Every group gets as many of its first runs drawn as there is room for.
    let each = (MOST_MATRICES / study.groups.len()).max(1);
    let shown =
        study.groups.iter().zip(&trends).flat_map(|(group, trends)| group.samples.iter().zip(trends).take(each));
    let numbered = shown.take(MOST_MATRICES).zip(1..);
    let matrices =
        Vec::from_iter(numbered.filter_map(|((sample, trend), number)| matrix(sample, trend, number, all.len() == 1)));
    let lead = html! {
        (lead(study, &all))
        @if all.len() > 1 && !matrices.is_empty() {
            " The triangles show each generation's best against the earlier ones"
            @if matrices.len() < all.len() { ", in " (matrices.len()) " of the runs" }
            ". " (HOW_TO_READ)
        }
    };
    page.fold(["Progress or cycles", HINT], lead, |page| {
        html! {
            @if all.len() > 1 { (page.tables([table(study, &trends)])) }
            (page.drawings(matrices))
            (page.drawings(plots::progress(study).map(Figure::draw)))
        }
    });
}
