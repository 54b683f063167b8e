//! How strong the elites are, and how varied.

use maud::html;

use super::comparisons::by_group;
use super::figure::{Figure, MOST_BANDS};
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
        @if counters < study.groups.len() {
            "The six opponents never change. They are the R-pentomino, the acorn, the rabbits and three evolved patterns "
            "that come with symlife. Strength is always measured on a board of 144 × 72 cells. "
            @if study.groups.iter().any(|group| group.run().parameters().torus.is_none()) {
                "During evolution the board grows with the genomes, so a genome may do well there and less well here."
            } @else {
                "A genome may do well on the board where it evolved, and less well here."
            }
            @if counters > 0 { " A run that was bred against opponents plays those instead." }
        } @else {
            "The elite plays the run's opponents in fresh games, each genome without the dead rows and columns around it."
        }
        @if !study.has_one_scale_of_strength() {
            " " strong { "These groups differ in their rule, scoring or panel, so their strengths are not on one scale." }
        }
    };
    let all = Vec::from_iter(&study.groups);
    let band = match plots::are_few_single_runs(&all) {
        true => "Patterns are placed at random, and the band shows how much that luck could matter (95%).",
        false if all.len() > MOST_BANDS => "",
        false => "A band is one standard deviation between runs.",
    };
    let figures = [
        plots::by_generation(Measure::Strength, &all).described(
            "Strength",
            &format!("The elite's mean strength. The dashed line is level with the opponents. {band}"),
        ),
        plots::by_generation(Measure::Distinct, &all).described(
            "Distinct genomes",
            "How many of the elite are different patterns. The number falls when copies of a few winners take over.",
        ),
    ];
    page.section("Strength", lead, |page| {
        html! {
            (page.tables(study.only_run().is_none().then(|| table(study))))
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
