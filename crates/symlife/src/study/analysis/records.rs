//! The measures that follow from a run's tables, without a game.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::subject::Subject;
use super::{Measure, Measurement, Measurements};
use crate::store::run::Source;
use crate::{Genome, Result};

/// How many genomes `activity` follows.
const MOST_ACTIVE: usize = 20;

/// One column of `generations.csv`.
pub(super) fn summary(subject: &Subject, measure: Measure, found: &mut Measurements) {
    for summary in subject.summaries.iter().filter(|summary| subject.is_sampled(summary.generation)) {
        let value = match measure {
            Measure::Area => Some(summary.area),
            Measure::Density => Some(summary.density),
            Measure::Diversity => summary.diversity,
            _ => summary.similarity,
        };
        match value {
            Some(value) => found.rows.push(subject.row(summary.generation, measure, value)),
            None => subject.note_unknown(measure, "enough of its population", found),
        }
    }
}

pub(super) fn distinct(subject: &Subject, found: &mut Measurements) -> Result<()> {
    // An elite is much like the one before it.
    let mut forms: HashMap<&Genome, Genome> = HashMap::new();
    for (generation, elite) in subject.sampled_elites()? {
        let mut earlier = std::mem::take(&mut forms);
        for genome in elite {
            forms.entry(genome).or_insert_with(|| earlier.remove(genome).unwrap_or_else(|| genome.canonical()));
        }
        let count = forms.values().collect::<HashSet<_>>().len();
        found.rows.push(subject.row(generation, Measure::Distinct, count as f64));
    }
    Ok(())
}

pub(super) fn score(subject: &Subject, found: &mut Measurements) -> Result<()> {
    if subject.run.against().is_empty() {
        found.note(format!("{}: score lacks values, because the run was not bred against opponents", subject.name));
        return Ok(());
    }
    let elites = subject.elites()?.by_generation.iter().filter(|&(&generation, _)| subject.is_sampled(generation));
    found.rows.extend(elites.map(|(&generation, elite)| subject.row(generation, Measure::Score, elite.mean_fitness)));
    Ok(())
}

pub(super) fn fusions(subject: &Subject, found: &mut Measurements) -> Result<()> {
    for (generation, birth) in subject.fusions(Measure::Fusions, found)? {
        for (part, fitness) in [("left", birth.fitness_a), ("right", birth.fitness_b), ("whole", birth.fitness)] {
            match fitness {
                Some(fitness) => {
                    let row = subject.row(generation, Measure::Fusions, fitness);
                    found.rows.push(Measurement { id: Some(birth.id), part: Some(part), ..row });
                }
                None if subject.run.source() == Source::Import => {
                    subject.note_unknown(Measure::Fusions, "the fitness at each birth", found)
                }
                // The child took this parent's slot.
                None => {}
            }
        }
    }
    Ok(())
}

pub(super) fn fusion_benefit(subject: &Subject, found: &mut Measurements) -> Result<()> {
    for (generation, birth) in subject.fusions(Measure::FusionBenefit, found)? {
        if let (Some(whole), Some(left), Some(right)) = (birth.fitness, birth.fitness_a, birth.fitness_b) {
            let row = subject.row(
                generation,
                Measure::FusionBenefit,
                f64::from(u8::from(left < whole) + u8::from(right < whole)),
            );
            found.rows.push(Measurement { id: Some(birth.id), ..row });
        }
    }
    Ok(())
}

/// The elite's mean of something that its genomes show at a glance.
pub(super) fn mean(subject: &Subject, measure: Measure, found: &mut Measurements) -> Result<()> {
    let value = |genome: &Genome| match measure {
        Measure::Live => genome.population() as usize,
        Measure::Partners if genome.has_borders() => genome.partners().len(),
        Measure::Partners => 1,
        _ => genome.has_borders().into(),
    };
    for (generation, elite) in subject.sampled_elites()? {
        let total: usize = elite.iter().map(value).sum();
        found.rows.push(subject.row(generation, measure, total as f64 / elite.len() as f64));
    }
    Ok(())
}

/// What one genome earned, in units of 1 / the elite's size, so that sums and ties are exact.
struct Earnings {
    /// The first individual to bring the genome into the elite.
    id: u64,
    by_generation: Vec<(u32, u64)>,
}

pub(super) fn activity(subject: &Subject, found: &mut Measurements) -> Result<()> {
    let elites = &subject.elites()?.by_generation;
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
    let mut rows = Vec::new();
    for Earnings { id, by_generation } in earners.into_iter().take(MOST_ACTIVE) {
        let span = by_generation[0].0..=by_generation[by_generation.len() - 1].0;
        let (mut earned, mut sum) = (by_generation.into_iter().peekable(), 0);
        for (&generation, _) in elites.range(span) {
            sum += earned.next_if(|&(when, _)| when == generation).map_or(0, |(_, units)| units);
            if subject.is_sampled(generation) {
                let row = subject.row(generation, Measure::Activity, sum as f64 / size as f64);
                rows.push(Measurement { id: Some(id), ..row });
            }
        }
    }
    rows.sort_by_key(|row| row.generation);
    found.rows.extend(rows);
    Ok(())
}
