//! A genome with its name and origin.

use std::path::PathBuf;

use serde::Deserialize;

use crate::formats::pattern::{Credit, Pattern, SourceRule};
use crate::model::contest::{Scoring, Sources};
use crate::{Error, Genome, Result, Rule};

/// A genome, with what its source says about it.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct NamedGenome {
    /// The name as it was given, or empty. A member of an elite is `RUN:ID`.
    #[serde(default)]
    pub name: String,
    /// Its cells and box.
    pub genome: Genome,
    /// The rule that its file or run names.
    #[serde(default, deserialize_with = "source_rule")]
    pub rule: Option<SourceRule>,
    /// The scoring of its run or search.
    pub scoring: Option<Scoring>,
    /// The columns between its partners: those that a picture marks with `|`, or the seam of a run's fusion.
    #[serde(default)]
    pub seams: Vec<u32>,
    /// The folder of its run and its id there, if it comes from a run.
    pub individual: Option<(PathBuf, u64)>,
    /// The name and the author that its file gives.
    #[serde(skip)]
    pub credit: Credit,
}

fn source_rule<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<SourceRule>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|text| text.parse().map_err(serde::de::Error::custom)).transpose()
}

impl From<Genome> for NamedGenome {
    fn from(genome: Genome) -> NamedGenome {
        let (name, seams, credit) = Default::default();
        NamedGenome { name, genome, rule: None, scoring: None, seams, individual: None, credit }
    }
}

impl NamedGenome {
    /// A pattern as a genome. An error begins with the name.
    pub fn from_pattern(name: impl Into<String>, pattern: &Pattern) -> Result<NamedGenome> {
        let name = name.into();
        let genome = pattern.to_genome().map_err(|cause| Error::Input(format!("{name}: {cause}")))?;
        let (rule, seams, credit) = (pattern.rule().cloned(), pattern.seams().to_vec(), pattern.credit().clone());
        Ok(NamedGenome { name, rule, seams, credit, ..genome.into() })
    }

    /// What it is called where others will see it, to whom its path means nothing.
    pub fn title(&self) -> String {
        self.credit.title_or(&self.name)
    }

    /// Adds what its source says to those of a job.
    pub fn add_to(&self, sources: &mut Sources) {
        let name = if self.name.is_empty() { "a given genome" } else { &self.name };
        sources.add(name, self.rule_name().as_deref(), self.scoring);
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
    pub(crate) fn to_plaintext(&self) -> String {
        self.genome.to_picture(&format!("Name: {}", self.name), self.rule.as_ref())
    }

    /// The same, with its size in the first line.
    pub fn drawing(&self) -> String {
        let NamedGenome { name, genome, rule, .. } = self;
        let caption = format!(" {name}: {} x {}, {} live", genome.width(), genome.height(), genome.population());
        genome.to_picture(&caption, rule.as_ref())
    }
}
