//! A round robin of one pattern and the strong built-ins of its class.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::GENOME_HELP;
use super::tournament::rank;
use super::{GameOptions, Standings, whole_number};
use crate::error::within;
use crate::model::contest::{Engine, Scoring};
use crate::model::tournament::Tournament;
use crate::store::naming::{Given, Hill, Names};
use crate::study::outputs::Outputs;
use crate::study::report::Cup;
use crate::{Result, Rule};

/// What [`hill`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HillRequest {
    /// The challenger
    #[arg(help = GENOME_HELP)]
    pub genome: Given,
    /// Games between each pair [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1, Tournament::MAX_TRIALS))]
    pub trials: Option<u64>,
    /// A Life-like rule whose birth counts are odd [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<Rule>,
    /// What a colour scores: growth or total [default: that of the genome's run or search, else growth]
    #[arg(long, value_name = "KIND")]
    pub scoring: Option<Scoring>,
    /// Write the standings, the matrix and the entrants as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// The seed of the turns and places
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
}

/// What [`hill`] gives.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct HillRank {
    /// The round robin, in which the challenger has index 0.
    #[serde(flatten)]
    pub standings: Standings,
    /// The box of its class, as `WxH`.
    #[serde(skip)]
    pub class: String,
    /// Its rank, from 1.
    pub rank: usize,
    /// The built-in that it is, if it is one of the hill's own.
    pub same_as: Option<&'static str>,
    /// The name of its class's king.
    pub king: String,
    /// Its mean points against that king, unless it is the king.
    pub score_against_king: Option<f64>,
}

impl HillRequest {
    /// The games between each pair, where none are given.
    pub const DEFAULT_TRIALS: u64 = Hill::DEFAULT_TRIALS;
}

/// Ranks a pattern against the kings and the other strong built-ins of its class.
pub fn hill(request: &HillRequest, engine: &mut Engine) -> Result<HillRank> {
    let page = Outputs::reading(request.genome.name()).claim_if("html", &request.html, "html")?;
    let mut names = Names::on(engine);
    let mut challenger = names.genome(&request.genome)?;
    if challenger.name.is_empty() {
        challenger.name = "challenger".into();
    }
    let game = GameOptions { rule: request.rule, scoring: request.scoring, ..GameOptions::default() };
    let (settings, hill) = (game.settings(&names.sources)?, within(&challenger.name, Hill::of(&challenger.genome))?);
    let (same_as, king) = (hill.rival_like(&challenger.genome), hill.king());
    let (entrants, trials) = (hill.entrants(challenger)?, request.trials.or(Some(Hill::DEFAULT_TRIALS)));
    let mut standings = rank(engine, &settings, &entrants, trials, request.rng_seed)?;
    standings.box_size = Some(hill.box_size);
    // A king that is the challenger has given up its place.
    let throne = (1..entrants.len()).find(|&index| entrants[index].name == king).unwrap_or(0);
    let cup = Cup { hill: Some(throne), ..standings.cup(None) };
    standings.unsaved = page.and_then(|page| page.save(cup.page().as_bytes(), engine.monitor()).err());
    let rank = standings.ranking.places.iter().find(|place| place.index == 0).expect("it has played").rank;
    let score_against_king = (throne > 0).then(|| standings.played.score(0, throne));
    Ok(HillRank { standings, class: hill.box_size.to_string(), rank, same_as, king, score_against_king })
}
