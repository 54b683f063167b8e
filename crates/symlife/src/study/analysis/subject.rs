//! One run under analysis. Its tables are read when a measure first needs them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::opponents::Opponents;
use super::rating::Ladder;
use super::{Request, Sampling};
use crate::model::evolution::{Birth, GenerationSummary, Operator};
use crate::model::random::{Purpose, Stream};
use crate::store::run::Run;
use crate::{Genome, Result};

/// One generation's best individuals, best first.
pub(super) struct Elite {
    pub ids: Vec<u64>,
    pub genomes: Vec<Genome>,
    pub mean_fitness: f64,
}

/// A run's elites by generation. An imported run may have gaps.
pub(super) struct Elites {
    pub by_generation: BTreeMap<u32, Elite>,
    /// The best genome of each, in order.
    pub champions: Vec<Genome>,
    /// The best ten of each in turn, or as many as the smallest elite has.
    pub leaders: Vec<Genome>,
}

impl Elites {
    fn read(run: &Run) -> Result<Elites> {
        let generations: Vec<u32> = run.summaries()?.iter().map(|summary| summary.generation).collect();
        let by_generation: BTreeMap<u32, Elite> = (generations.iter().zip(run.elites(&generations)?))
            .filter(|(_, elite)| !elite.is_empty())
            .map(|(&generation, elite)| {
                let mean_fitness = elite.iter().map(|ranked| ranked.fitness).sum::<f64>() / elite.len() as f64;
                let (ids, genomes) = elite.into_iter().map(|ranked| (ranked.id, ranked.genome)).unzip();
                (generation, Elite { ids, genomes, mean_fitness })
            })
            .collect();
        let champions = by_generation.values().map(|elite| elite.genomes[0].clone()).collect();
        let count = by_generation.values().map(|elite| elite.genomes.len()).fold(10, usize::min);
        let leaders = by_generation.values().flat_map(|elite| &elite.genomes[..count]).cloned().collect();
        Ok(Elites { by_generation, champions, leaders })
    }
}

pub(super) struct Subject<'a> {
    pub run: &'a Run,
    pub request: &'a Request,
    pub opponents: &'a Opponents,
    /// The run that it meets in `versus`.
    pub rival: Option<&'a Run>,
    pub name: String,
    pub summaries: Vec<GenerationSummary>,
    elites: OnceCell<Elites>,
    rival_elites: OnceCell<Elites>,
    fusions: OnceCell<Vec<Birth>>,
    ladder: OnceCell<Ladder>,
}

fn read_once<T>(cell: &OnceCell<T>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => read().map(|value| cell.get_or_init(|| value)),
    }
}

impl<'a> Subject<'a> {
    pub fn new(run: &'a Run, request: &'a Request, rival: Option<&'a Run>, opponents: &'a Opponents) -> Result<Self> {
        Ok(Subject {
            run,
            request,
            opponents,
            rival,
            name: run.path().display().to_string(),
            summaries: run.summaries()?,
            elites: OnceCell::new(),
            rival_elites: OnceCell::new(),
            fusions: OnceCell::new(),
            ladder: OnceCell::new(),
        })
    }

    /// The last complete generation.
    pub fn last(&self) -> u32 {
        self.run.last_generation().unwrap_or(0)
    }

    pub fn is_sampled(&self, generation: u32) -> bool {
        generation <= self.last() && self.request.sampling.includes(generation, self.last())
    }

    /// Whether a costly measure takes this generation. Unless the request spaces them, it takes
    /// every `step`, and the last.
    pub fn is_sampled_every(&self, step: u32, generation: u32) -> bool {
        let is_due =
            self.request.sampling != Sampling::All || generation.is_multiple_of(step) || generation == self.last();
        self.is_sampled(generation) && is_due
    }

    pub fn elites(&self) -> Result<&Elites> {
        read_once(&self.elites, || Elites::read(self.run))
    }

    pub fn sampled_elites(&self) -> Result<impl Iterator<Item = (u32, &[Genome])>> {
        let all = self.elites()?.by_generation.iter().map(|(&generation, elite)| (generation, &elite.genomes[..]));
        Ok(all.filter(|&(generation, _)| self.is_sampled(generation)))
    }

    pub fn rival_elites(&self) -> Result<&Elites> {
        read_once(&self.rival_elites, || Elites::read(self.rival.expect("versus was given runs")))
    }

    pub fn ladder(&self) -> Result<&Ladder> {
        read_once(&self.ladder, || Ladder::of(self))
    }

    /// The fusions, and the births whose origin is not on record.
    pub fn possible_fusions(&self) -> Result<&Vec<Birth>> {
        let wanted = |birth: &Birth| matches!(birth.operator, Some(Operator::Fusion) | None);
        read_once(&self.fusions, || self.run.births()?.filter(|birth| birth.as_ref().map_or(true, wanted)).collect())
    }

    /// The seed of its measures. An import may have none of its own.
    pub fn rng_seed(&self) -> u64 {
        self.request.rng_seed.or(self.run.rng_seed()).unwrap_or(0)
    }

    pub fn stream(&self, name: &str) -> Stream {
        Stream::new(self.rng_seed(), Purpose::Measure).named(name)
    }
}
