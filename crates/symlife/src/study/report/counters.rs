//! Runs that were bred against fixed opponents: whom they met, how they scored, and their champions.

use maud::html;

use super::groups::{Group, Sample, Study};
use super::layout::{Page, Portrait, gallery};
use super::plots;
use crate::formats::text::counted;
use crate::study::analysis::{Measure, built_in_name};

/// The most opponents of one group that are drawn.
const MOST_OPPONENTS: usize = 60;

fn opponents(group: &Group) -> Vec<Portrait<'_>> {
    let numbered = group.run().against().iter().zip(1..).take(MOST_OPPONENTS);
    let portraits = numbered.map(|(genome, number): (_, u32)| {
        let name = built_in_name(genome).map_or_else(|| format!("opponent {number}"), Into::into);
        let (rule, description) = (group.run().parameters().rule, format!("The cells of {name}"));
        Portrait { genome, rule, description, facts: Vec::new(), stem: name.clone(), name }
    });
    portraits.collect()
}

fn champion(sample: &Sample) -> Option<Portrait<'_>> {
    let champion = sample.champion.as_ref()?;
    Some(Portrait {
        genome: &champion.genome,
        rule: sample.run.parameters().rule,
        name: format!("{}:{}", sample.name, champion.id),
        description: format!("The champion of {}", sample.name),
        facts: vec![format!("{:.3} in {}", champion.score, counted(champion.games, "fresh game"))],
        stem: format!("{}-champion", sample.name),
    })
}

pub(super) fn add_section(page: &mut Page, study: &Study) {
    let groups = Vec::from_iter(study.groups.iter().filter(|group| group.is_counter()));
    let Some(first) = groups.first() else { return };
    let share_opponents = groups.iter().all(|group| group.run().against() == first.run().against());
    let lead = "A counter is bred to beat fixed opponents. Luck put some of its elite at the top, so the best play off, \
        and the winner is scored in fresh games.";
    let score = plots::by_generation(Measure::Score, &groups).described(
        "Score against the opponents",
        "The elite's mean points in the games that selected it, which flatter it. Strength is from fresh games.",
    );
    page.section("Counters", lead, |page| {
        html! {
            @for group in groups.iter().take(if share_opponents { 1 } else { groups.len() }) {
                @let count = group.run().against().len();
                @let heading = html! {
                    (if count == 1 { "The opponent" } else { "The opponents" })
                    @if !share_opponents { " of " (group) }
                    @if count > MOST_OPPONENTS { ": the first " (MOST_OPPONENTS) " of " (count) }
                };
                (gallery(heading, &opponents(group)))
            }
            @for group in groups.iter().filter(|_| study.only_run().is_none()) {
                @let champions = Vec::from_iter(group.samples.iter().filter_map(champion));
                @let noun = if champions.len() == 1 { "The champion of " } else { "The champions of " };
                (gallery(html! { (noun) (group) }, &champions))
            }
            (page.drawings([score.draw()]))
        }
    });
}
