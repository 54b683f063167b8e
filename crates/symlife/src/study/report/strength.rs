//! The report's opening: how strong the elites are, and how varied.

use maud::html;

use super::comparisons::by_group;
use super::figure::Figure;
use super::groups::Study;
use super::layout::Page;
use super::plots;
use super::published::When;
use super::table::Table;
use crate::study::analysis::Measure;

fn table(study: &Study) -> Table {
    let columns = [
        ("Strength of the founders' elite", Measure::Strength, When::At(0)),
        ("Strength at the end", Measure::Strength, When::Last),
        ("Distinct genomes at the end", Measure::Distinct, When::Last),
    ];
    let caption = "Each value is a mean over runs, ± the standard deviation between them. Genomes are distinct if \
        they differ by more than turning and margin.";
    by_group(Table::new("strength-summary", "", "Did the runs get stronger?", caption), &columns, study)
}

pub(super) fn add_section(page: &mut Page, study: &Study) {
    let counters = study.groups.iter().filter(|group| group.is_counter()).count();
    let lead = html! {
        "Strength is the elite's mean points, each genome trimmed of its dead margin, against "
        @if counters < study.groups.len() {
            "a panel that never changes: the R-pentomino, the acorn, the rabbits and three evolved champions, on a "
            "torus of 144 × 72. At ½ the elite is level with the panel. Genomes fit the board that they evolved on, "
            "so a gain there need not show here."
            @if study.groups.iter().any(|group| group.run().parameters().layer == 4 && group.run().parameters().torus.is_none()) {
                " Where that board grows with the genomes, a fusion also buys a larger one."
            }
            @if counters > 0 { " For a run that was bred against opponents, the panel is those." }
        } @else {
            "the run's opponents, in fresh games."
        }
        @if !study.has_one_scale_of_strength() {
            " " strong { "These groups differ in their rule, scoring or panel, so their strengths are not on one scale." }
        }
    };
    let all = Vec::from_iter(&study.groups);
    let figures = [Measure::Strength, Measure::Distinct].map(|measure| plots::by_generation(measure, &all));
    page.section("Strength", lead, |page| {
        html! {
            (page.tables([table(study)]))
            (page.drawings(figures.into_iter().filter(plots::has_a_line).map(Figure::draw)))
        }
    });
}

pub(super) fn add_rating(page: &mut Page, study: &Study) {
    let lead = "The best genomes of a run's generations all meet on the board of the largest. A lead of 400 stands for \
        odds of 10 to 1, and there is no ceiling. Each run is rated against its own best founder, and not against other runs.";
    let figure = plots::by_generation(Measure::Rating, &Vec::from_iter(&study.groups));
    page.section("Rating", lead, |page| page.drawings(Some(figure).filter(plots::has_a_line).map(Figure::draw)));
}
