//! The report's opening, which says what happened before any figure does.

use std::cmp::Ordering;

use maud::{Markup, html};

use super::differences::{Differences, Place, Ranking};
use super::groups::{Group, Sample, Study};
use super::layout::Page;
use super::outcome::Outcome;
use super::pairs::SIGNIFICANT;
use super::plots::format_of;
use super::published::When;
use super::showcase;
use super::table::Format;
use crate::Result;
use crate::formats::text::counted;
use crate::model::contest::Engine;
use crate::study::analysis::{Achievement, Measure, Strength, difference, mean, strength_in_words};

/// The most groups, and the most scales, that a sentence lists.
const MOST_NAMED: usize = 4;

/// Some of the `all` groups that follow a leader.
fn named(places: &[&Place], all: usize) -> String {
    match &Vec::from_iter(places.iter().map(|place| place.group.name.as_str()))[..] {
        [only] => (*only).into(),
        each if each.len() == all => "each other group".into(),
        [first @ .., last] if first.len() < MOST_NAMED => format!("{} and {last}", first.join(", ")),
        many => counted(many.len() as u64, "group"),
    }
}

/// Which group did best, and how sure that is.
fn standing(Ranking { scale, leader, others }: &Ranking, outcome: Outcome) -> Markup {
    let (format, next) = (format_of(outcome.measure), &others[0]);
    let with = |is_so: fn(Option<f64>) -> bool| Vec::from_iter(others.iter().filter(|place| is_so(place.p)));
    let (clear, close) = (with(|p| p.is_some_and(|p| p < SIGNIFICANT)), with(|p| p.is_some_and(|p| p >= SIGNIFICANT)));
    let (untested, is_score) = (with(|p| p.is_none()), outcome.measure.unit().even().is_some());
    let level = Vec::from_iter(others.iter().filter(|place| difference(leader.mean, place.mean) == 0.0));
    html! {
        @if let Some(scale) = scale { "With " (scale) ": " }
        @if !level.is_empty() {
            strong { "The group " (leader.group.name) " shares the lead with " (named(&level, others.len())) "." }
            " Their " (outcome.phrase()) " is " (format.write(leader.mean)) "."
        } @else {
            strong {
                "The group " (leader.group.name) (if is_score { " did best" } else { " came highest" })
                (if clear.len() == others.len() { ", and clearly so." } else { ", but that may be chance." })
            }
            " Its " (outcome.phrase()) " is " (format.write(leader.mean)) ", and " (next.group.name) " comes next with "
            (format.write(next.mean)) "."
            @if let Some(p) = clear.iter().filter_map(|place| place.p).reduce(f64::max) {
                " Its lead over " (named(&clear, others.len())) " is too large for chance (p "
                (if clear.len() > 1 { "≤ " } else { "= " }) (Format::Probability.write(p)) ", allowing for all the pairs)."
            }
            @if !close.is_empty() { " Luck could explain its lead over " (named(&close, others.len())) "." }
            @if !untested.is_empty() {
                " Its lead over " (named(&untested, others.len())) " cannot be tested: that takes several runs in a group, and values that vary."
            }
        }
    }
}

/// A run's strength at its start and at its end.
fn strengths(sample: &Sample) -> Option<(f64, f64)> {
    sample.value(Measure::Strength, When::At(0)).zip(sample.value(Measure::Strength, When::Last))
}

/// How many of some runs got stronger.
fn gains(groups: &[Group]) -> Markup {
    let measured = groups.iter().flat_map(Group::observations).filter_map(|sample| Some((sample, strengths(sample)?)));
    let (samples, ends): (Vec<_>, Vec<_>) = measured.unzip();
    let has_gained =
        |(sample, &(first, last)): (&&Sample, _)| Strength::change(first, last, &sample.run) == Ordering::Greater;
    let gained = samples.iter().zip(&ends).map(has_gained).filter(|&has| has).count();
    let (firsts, lasts): (Vec<_>, Vec<_>) = ends.into_iter().unzip();
    html! {
        @if let Some((first, last)) = mean(&firsts).zip(mean(&lasts)) {
            @let count = format!("Of {}, {gained} got clearly stronger than the founders.", counted(samples.len() as u64, "run"));
            @if groups.len() == 1 {
                strong { (count) } " " (format!("On average, strength went from {first:.3} to {last:.3}. "))
            } @else {
                (count) " "
            }
            (strength_in_words(&Vec::from_iter(samples.iter().map(|sample| &sample.run)))) " A run's strength is the mean of its best genomes, the elite."
        }
    }
}

/// `rng_seed` is the one that was given for the measures.
pub(super) fn add_section(
    page: &mut Page,
    study: &Study,
    outcome: Outcome,
    rng_seed: Option<u64>,
    engine: &mut Engine,
) -> Result<()> {
    let differences = Differences::new(study, outcome);
    let rankings = Vec::from_iter(differences.iter().flat_map(Differences::rankings));
    let group = rankings.first().map_or(&study.groups[0], |ranking| ranking.leader.group);
    let strength = |sample: &Sample| sample.value(Measure::Strength, When::Last).unwrap_or(0.0);
    let shown = group.complete().max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or(&group.samples[0]);
    let (lead, of_champion) = if study.only_run().is_some() {
        let Achievement { verdict, of_population, of_champion, .. } = Achievement::of(&shown.run, rng_seed, engine)?;
        let lead = html! { strong { (verdict) } " " (of_population.join(" ")) };
        (lead, format!("The best genome of the last generation is called the champion. {}", of_champion.join(" ")))
    } else {
        let lead = html! {
            @for ranking in rankings.iter().take(MOST_NAMED) { (standing(ranking, outcome)) " " }
            @if rankings.len() > MOST_NAMED { "The section Comparison has the other groups. " }
            (gains(&study.groups))
        };
        let run = if strength(shown) > 0.0 && group.samples.len() > 1 { "the strongest run" } else { "a run" };
        let of_group = if study.groups.len() > 1 { format!(" of {}", group.name) } else { String::new() };
        (lead, format!("Here is the champion, or best final genome, of {run}{of_group}."))
    };
    let cards = showcase::cards(shown, &of_champion, engine)?;
    page.section("Summary", lead, |_| cards);
    Ok(())
}
