//! A genome with its name and origin.

use std::path::PathBuf;

use crate::formats::pattern::{Pattern, SourceRule};
use crate::model::contest::{Scoring, Sources};
use crate::{Error, Genome, Result, Rule};

/// A genome, with what its source says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedGenome {
    /// The name as it was given. A member of an elite is `RUN:ID`.
    pub name: String,
    /// Its cells and box.
    pub genome: Genome,
    /// The rule that its file or run names.
    pub rule: Option<SourceRule>,
    /// The scoring of its run or search.
    pub scoring: Option<Scoring>,
    /// The columns between its partners: those that a picture marks with `|`, or the seam of a run's fusion.
    pub seams: Vec<u32>,
    /// The folder of its run and its id there, if it comes from a run.
    pub individual: Option<(PathBuf, u64)>,
}

impl NamedGenome {
    /// A pattern as a genome. An error begins with the name.
    pub fn from_pattern(name: impl Into<String>, pattern: &Pattern) -> Result<NamedGenome> {
        let name = name.into();
        let genome = pattern.to_genome().map_err(|cause| Error::Input(format!("{name}: {cause}")))?;
        Ok(NamedGenome {
            name,
            genome,
            rule: pattern.rule().cloned(),
            scoring: None,
            seams: pattern.seams().to_vec(),
            individual: None,
        })
    }

    /// Adds what its source says to those of a job.
    pub fn add_to(&self, sources: &mut Sources) {
        sources.add(&self.name, self.rule_name().as_deref(), self.scoring);
    }

    /// The rule that its source names, without colours and marks.
    pub fn rule_name(&self) -> Option<String> {
        self.rule.as_ref().map(|rule| rule.plain().to_string())
    }

    /// An RLE file that keeps the box, and names the source's rule without its colours and marks, or else Life.
    pub fn to_rle(&self) -> String {
        self.genome.to_rle_naming(self.rule.as_ref().unwrap_or(&SourceRule::LifeLike(Rule::LIFE)))
    }

    /// A plaintext file that keeps the box and the source's rule.
    pub fn to_plaintext(&self) -> String {
        self.genome.to_picture(&format!("Name: {}", self.name), self.rule.as_ref())
    }

    /// The same, with its size in the first line.
    pub fn drawing(&self) -> String {
        let NamedGenome { name, genome, rule, .. } = self;
        let caption = format!(" {name}: {} x {}, {} live", genome.width(), genome.height(), genome.population());
        genome.to_picture(&caption, rule.as_ref())
    }
}
