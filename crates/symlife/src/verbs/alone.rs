//! What a genome does alone on the plane: its census, and the roles of its partners.

use serde::Deserialize;

use super::arguments::{GENOME_HELP, step_count, whole_number};
use crate::model::contest::Engine;
use crate::model::roles::{self, RoleSettings, Roles};
use crate::store::naming::{Given, Names};
use crate::study::ash::{self, Census, CensusSettings};
use crate::{Error, Genome, Result, Rule};

/// What [`census`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CensusRequest {
    /// What is run
    #[arg(help = GENOME_HELP)]
    pub genome: Given,
    /// A Life-like rule without B0 [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<Rule>,
    /// Steps after which the genome counts as unsettled [default: 100000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0, CensusSettings::MAX_STEPS))]
    pub max_steps: Option<u64>,
}

/// Runs a genome until it settles, and counts the objects that it leaves.
pub fn census(request: &CensusRequest, engine: &mut Engine) -> Result<Census> {
    let mut names = Names::on(engine);
    let genome = names.genome(&request.genome)?.genome;
    let max_steps = request.max_steps.unwrap_or(CensusSettings::default().max_steps);
    engine.monitor().report("settling", 0, 0);
    ash::census(&genome, &CensusSettings { rule: names.sources.rule(request.rule)?, max_steps }, engine.monitor())
}

/// What [`roles`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RolesRequest {
    /// A genome with borders, a fusion of a run (RUN:ID), a plaintext pattern whose partners are parted by |, or any genome with --seam
    pub genome: Given,
    /// A dead column between two partners, counting from 0; repeat it for more partners
    #[arg(long = "seam", value_name = "COLUMN", value_delimiter = ',')]
    #[arg(value_parser = whole_number::<u32>(0, Genome::MAX_SIDE.into()))]
    pub seams: Vec<u32>,
    /// A Life-like rule whose birth counts are odd [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<Rule>,
    /// Steps to run [default: 1000]
    #[arg(long, value_name = "N", value_parser = step_count())]
    pub steps: Option<u32>,
}

/// Finds the Management Game roles of a fusion's partners.
pub fn roles(request: &RolesRequest, engine: &mut Engine) -> Result<Roles> {
    let mut names = Names::on(engine);
    let named = names.genome(&request.genome)?;
    let has_borders = named.genome.has_borders();
    let seams = if request.seams.is_empty() && !has_borders { &named.seams } else { &request.seams };
    if seams.is_empty() && !has_borders {
        return Err(Error::Input(format!(
            "{} has no marked partners: name a fusion of a run (its lineage lists those among a genome's \
             ancestors), part the partners of a plaintext pattern with columns of |, or give ‹seam›",
            if named.name.is_empty() { "the genome" } else { &named.name }
        )));
    }
    let steps = request.steps.unwrap_or(RoleSettings::default().steps);
    let settings = RoleSettings { rule: names.sources.game_rule(request.rule)?, steps };
    engine.monitor().report("running the partners", 0, 0);
    roles::roles(&named.genome, seams, &settings, engine.monitor())
}
