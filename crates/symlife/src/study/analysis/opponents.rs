//! The designed patterns that a run's champion meets.

use std::path::Path;

use super::Measurements;
use crate::formats::pattern::{Pattern, SourceRule};
use crate::model::contest::GameSettings;
use crate::store::naming;
use crate::{Error, Genome, Result, Rule};

struct Opponent {
    genome: Genome,
    rule: Option<SourceRule>,
}

/// Each file of a folder by name, as an opponent or as the reason why it is none.
#[derive(Default)]
pub(super) struct Opponents(Vec<(String, Result<Opponent, String>)>);

impl Opponent {
    fn new(pattern: &Pattern, max_area: u64) -> Result<Opponent, String> {
        let bounds = pattern.bounds();
        if bounds.area() > max_area {
            return Err(format!("its area of {} is over the limit of {max_area}", bounds.area()));
        }
        if bounds.width.min(bounds.height) < 2 {
            return Err(if pattern.population() == 0 { "it is empty" } else { "it is one cell thick" }.into());
        }
        // Only the cells count: not a grid, nor a dead margin.
        let genome = Pattern::from_cells(pattern.cells()).to_genome().map_err(|cause| cause.to_string())?;
        Ok(Opponent { genome, rule: pattern.rule().cloned() })
    }

    fn genome_for(&self, settings: &GameSettings, champion: &Genome) -> Result<&Genome, String> {
        match self.rule.clone().unwrap_or(SourceRule::LifeLike(Rule::LIFE)) {
            SourceRule::LifeLike(rule) if rule == settings.rule => {}
            other => return Err(format!("its rule is {other}, not {}", settings.rule)),
        }
        settings.board(self.genome.longest_side().max(champion.longest_side())).map_err(|cause| cause.to_string())?;
        Ok(&self.genome)
    }
}

impl Opponents {
    pub fn read(folder: &Path, max_area: u64) -> Result<Opponents> {
        let read = |found: naming::Found| (found.name, found.pattern.and_then(|read| Opponent::new(&read, max_area)));
        let files: Vec<_> = naming::walk(folder)?.map(read).collect();
        match files.is_empty() {
            true => Err(Error::Input(format!("‹patterns› {} holds no files", folder.display()))),
            false => Ok(Opponents(files)),
        }
    }

    /// Those that `champion` can play under `settings`. The rest are noted, each with its reason.
    pub fn playable(
        &self,
        settings: &GameSettings,
        champion: &Genome,
        found: &mut Measurements,
    ) -> Vec<(&str, &Genome)> {
        let mut playable = Vec::new();
        for (name, opponent) in &self.0 {
            match opponent.as_ref().map_err(String::clone).and_then(|opponent| opponent.genome_for(settings, champion))
            {
                Ok(genome) => playable.push((name.as_str(), genome)),
                Err(reason) => found.note(format!("skipped {name}: {reason}")),
            }
        }
        playable
    }
}
