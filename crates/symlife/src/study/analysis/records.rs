//! The measures that follow from a run's tables, without a game.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::taking::Taking;
use crate::model::evolution::{Birth, GenerationSummary};
use crate::store::run::Source;
use crate::{Genome, Result};

/// How many genomes `activity` follows.
const MOST_ACTIVE: usize = 20;

/// One column of `generations.csv`.
pub(super) fn summary(taking: &mut Taking, column: fn(&GenerationSummary) -> Option<f64>) -> Result<()> {
    let subject = taking.subject;
    for summary in subject.summaries.iter().filter(|summary| subject.is_sampled(summary.generation)) {
        match column(summary) {
            Some(value) => _ = taking.add(summary.generation, value),
            None => taking.note_unknown("enough of its population"),
        }
    }
    Ok(())
}

pub(super) fn distinct(taking: &mut Taking) -> Result<()> {
    // An elite is much like the one before it.
    let mut forms: HashMap<&Genome, Genome> = HashMap::new();
    for (generation, elite) in taking.subject.sampled_elites()? {
        let mut earlier = std::mem::take(&mut forms);
        for genome in elite {
            forms.entry(genome).or_insert_with(|| earlier.remove(genome).unwrap_or_else(|| genome.canonical()));
        }
        let count = forms.values().collect::<HashSet<_>>().len();
        taking.add(generation, count as f64);
    }
    Ok(())
}

pub(super) fn score(taking: &mut Taking) -> Result<()> {
    let subject = taking.subject;
    if subject.run.against().is_empty() || subject.run.setup().adjusted_fitness {
        let cause = if subject.run.against().is_empty() { "was not bred against opponents" } else { "adjusted them" };
        taking.note(&format!("score lacks values, because the run {cause}"));
        return Ok(());
    }
    for (&generation, elite) in subject.elites()?.by_generation.iter().filter(|&(&at, _)| subject.is_sampled(at)) {
        taking.add(generation, elite.mean_fitness);
    }
    Ok(())
}

/// The fusions of the sampled generations, each with its generation. Notes what an import lacks.
pub(super) fn sampled_fusions<'a>(taking: &mut Taking<'a>) -> Result<Vec<(u32, &'a Birth)>> {
    let births = taking.subject.possible_fusions()?;
    let known = births.iter().filter_map(|birth| Some((birth.operator.as_ref().and(birth.generation)?, birth)));
    if known.clone().count() < births.len() {
        taking.note_unknown("how and when individuals were born");
    }
    Ok(known.filter(|&(generation, _)| taking.subject.is_sampled(generation)).collect())
}

pub(super) fn fusions(taking: &mut Taking) -> Result<()> {
    for (generation, birth) in sampled_fusions(taking)? {
        for (part, fitness) in [("left", birth.fitness_a), ("right", birth.fitness_b), ("whole", birth.fitness)] {
            match fitness {
                Some(fitness) => {
                    let row = taking.add(generation, fitness);
                    (row.id, row.part) = (Some(birth.id), Some(part));
                }
                None if taking.subject.run.source() == Source::Import => {
                    taking.note_unknown("the fitness at each birth")
                }
                // The child took this parent's slot.
                None => {}
            }
        }
    }
    Ok(())
}

pub(super) fn fusion_benefit(taking: &mut Taking) -> Result<()> {
    for (generation, birth) in sampled_fusions(taking)? {
        if let (Some(whole), Some(left), Some(right)) = (birth.fitness, birth.fitness_a, birth.fitness_b) {
            taking.add(generation, f64::from(u8::from(left < whole) + u8::from(right < whole))).id = Some(birth.id);
        }
    }
    Ok(())
}

/// The elite's mean of something that its genomes show at a glance.
pub(super) fn mean(taking: &mut Taking, value: fn(&Genome) -> usize) -> Result<()> {
    for (generation, elite) in taking.subject.sampled_elites()? {
        let total: usize = elite.iter().map(value).sum();
        taking.add(generation, total as f64 / elite.len() as f64);
    }
    Ok(())
}

/// What one genome earned, in units of 1 / the elite's size, so that sums and ties are exact.
struct Earnings {
    /// The first individual to bring the genome into the elite.
    id: u64,
    by_generation: Vec<(u32, u64)>,
}

pub(super) fn activity(taking: &mut Taking) -> Result<()> {
    let elites = &taking.subject.elites()?.by_generation;
    let size = elites.values().map(|elite| elite.ids.len()).max().unwrap_or(0);
    let mut earners: HashMap<&Genome, Earnings> = HashMap::new();
    for (&generation, elite) in elites {
        for (rank, (&id, genome)) in elite.ids.iter().zip(&elite.genomes).enumerate() {
            let earned = &mut earners.entry(genome).or_insert(Earnings { id, by_generation: Vec::new() }).by_generation;
            if earned.last().is_none_or(|&(last, _)| last < generation) {
                earned.push((generation, (size - rank) as u64));
            }
        }
    }
    let mut earners: Vec<Earnings> = earners.into_values().collect();
    earners.sort_by_cached_key(|earner| (Reverse(earner.by_generation.iter().map(|e| e.1).sum::<u64>()), earner.id));
    let first_row = taking.found.rows.len();
    for Earnings { id, by_generation } in earners.into_iter().take(MOST_ACTIVE) {
        let span = by_generation[0].0..=by_generation[by_generation.len() - 1].0;
        let (mut earned, mut sum) = (by_generation.into_iter().peekable(), 0);
        for (&generation, _) in elites.range(span) {
            sum += earned.next_if(|&(when, _)| when == generation).map_or(0, |(_, units)| units);
            if taking.subject.is_sampled(generation) {
                taking.add(generation, sum as f64 / size as f64).id = Some(id);
            }
        }
    }
    taking.found.rows[first_row..].sort_by_key(|row| row.generation);
    Ok(())
}
