//! A run that is held in memory, where there are no files.

use super::rows;
use super::table::Table;
use crate::model::contest::Engine;
use crate::model::evolution::{Birth, Champion, Evolution, Finals, GenerationSummary, Ranked, Setup};
use crate::{Error, Result};

/// An evolution with the tables that a [`Writer`](super::Writer) would write, and the elite of each generation.
#[derive(Debug)]
pub struct MemoryRun {
    evolution: Evolution,
    tables: [String; 3],
    elites: Vec<Vec<Ranked>>,
    summaries: Vec<GenerationSummary>,
}

impl MemoryRun {
    /// The founders, before any game.
    pub fn begin(setup: Setup) -> Result<MemoryRun> {
        let tables = Table::ALL.map(|table| table.header().to_owned());
        Ok(MemoryRun { evolution: Evolution::begin(setup)?, tables, elites: Vec::new(), summaries: Vec::new() })
    }

    /// The population as it stands.
    pub fn evolution(&self) -> &Evolution {
        &self.evolution
    }

    /// Plays the founders, one birth or a round of a race, and says whether anything was left to play.
    pub fn step(&mut self, engine: &mut Engine) -> Result<bool> {
        let before = self.evolution.generation();
        let Some(births) = self.evolution.answer(engine)? else { return Ok(false) };
        if let Some((elite, summary)) = rows::record(self.tables.each_mut(), &self.evolution, before, &births) {
            self.elites.push(elite);
            self.summaries.push(summary);
        }
        Ok(true)
    }

    /// Raises `num_generations`. A smaller one changes nothing.
    pub fn extend(&mut self, generations: u32) -> Result<()> {
        let mut setup = self.evolution.setup().clone();
        setup.parameters.num_generations = generations.max(setup.parameters.num_generations);
        setup.validate()?;
        self.evolution = Evolution::restored(setup, self.evolution.state().clone());
        Ok(())
    }

    /// The elite of each complete generation, from 0.
    pub fn elites(&self) -> &[Vec<Ranked>] {
        &self.elites
    }

    /// The rows of `births.csv`.
    pub fn births(&self) -> impl Iterator<Item = Result<Birth>> {
        let mut reader = csv::Reader::from_reader(self.tables[Table::Births as usize].as_bytes());
        let header = reader.headers().cloned().unwrap_or_default();
        let unreadable = || Error::Failed("a birth of the run cannot be read back".into());
        reader
            .into_records()
            .map(move |row| row.ok().and_then(|row| rows::read_birth(&row, &header)).ok_or_else(unreadable))
    }

    /// The rows of `generations.csv`.
    pub fn summaries(&self) -> &[GenerationSummary] {
        &self.summaries
    }

    /// As [`Run::champion`](super::Run::champion).
    pub fn champion(&self, engine: &mut Engine) -> Result<Champion> {
        let elite = self.elites.last().ok_or_else(|| Error::Input("the run has no complete generation yet".into()))?;
        let finals =
            Finals::new(self.evolution.setup(), self.elites.len() as u32 - 1, elite, self.evolution.full_games());
        finals.champion(finals.winner(engine)?, engine)
    }

    /// The name of each table's file, and its text.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &str)> {
        Table::ALL.into_iter().map(|table| (table.file(), self.tables[table as usize].as_str()))
    }
}
