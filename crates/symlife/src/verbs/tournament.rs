//! Round robins: among any genomes, or of one against the kings of its class.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::{GENOME_HELP, seed_or_draw};
use super::{GameOptions, whole_number};
use crate::error::within;
use crate::model::contest::{Engine, GameSettings, Scoring, Sources};
use crate::model::tournament::{BoxSize, Place, Ranking, Tournament, round_robin};
use crate::store::naming::{Given, Hill, NamedGenome, Names, Skipped};
use crate::study::outputs::{Output, Outputs};
use crate::study::report::{matrix_csv, standings_csv, tournament_page};
use crate::{Error, Genome, Result, Rule};

/// A game costs the cube of the longest side, so one such genome can take longer than all the rest.
const SLOW_SIDE: u32 = 300;

/// What [`tournament`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TournamentRequest {
    /// Pattern files, folders of them, built-in names, apgcodes, RUN:best, RUN:ID or RUN:elite[@GENERATION]
    #[arg(required = true, value_name = "GENOME")]
    pub genomes: Vec<Given>,
    /// Games between each pair [default: as many as fit 500,000 games in all, or fewer on large boards]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1, Tournament::MAX_TRIALS))]
    pub trials: Option<u64>,
    /// Leave out genomes with a longer side than this
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(1, u32::MAX.into()))]
    pub max_side: Option<u32>,
    /// Put each genome's live cells in the middle of this box, so that all play on one board
    #[arg(long = "box", value_name = "WxH")]
    #[serde(rename = "box", deserialize_with = "super::arguments::parsed")]
    pub box_size: Option<BoxSize>,
    /// Write the standings, the matrix and the entrants as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the score matrix as CSV: each row's mean points against each column
    #[arg(long, value_name = "FILE")]
    pub matrix: Option<PathBuf>,
    /// Write the standings as CSV
    #[arg(long, value_name = "FILE")]
    pub standings: Option<PathBuf>,
    /// The seed of the turns and places
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// The board, the length and the winner of a game
    #[command(flatten)]
    pub game: GameOptions,
}

/// What [`tournament`] gives.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// Every entrant, best first.
    pub standings: Vec<Entrant>,
    /// How far their order can be trusted.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The same in a sentence or two.
    pub verdict: String,
    /// Those that could not play.
    pub skipped: Vec<Skipped>,
    /// The games and their scores.
    #[serde(flatten)]
    pub played: Tournament,
    /// Why a file could not be written. That is no reason to lose the standings.
    #[serde(skip)]
    pub unsaved: Option<Error>,
}

/// A row of [`Standings`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entrant {
    /// As it was given. A genome without a name goes by its index.
    pub name: String,
    /// How it fared.
    #[serde(flatten)]
    pub place: Place,
    /// The width of the box that it played in.
    pub width: u32,
    /// The height of that box.
    pub height: u32,
}

/// Plays a round robin. An entrant that is given by name and cannot play is left out with a warning.
pub fn tournament(request: &TournamentRequest, engine: &mut Engine) -> Result<Standings> {
    let mut outputs = Outputs::reading(request.genomes.iter().filter_map(Given::name));
    let files = [
        outputs.claim_if("standings", &request.standings, "csv")?,
        outputs.claim_if("matrix", &request.matrix, "csv")?,
        outputs.claim_if("html", &request.html, "html")?,
    ];
    // The rule and the scoring follow from who plays, so only the boards are known at first.
    let (boards, mut reader) = (request.game.settings(&Sources::default())?, Names::on(engine));
    let (mut entrants, mut skipped, mut sources) = (Vec::new(), Vec::new(), Sources::default());
    for given in &request.genomes {
        for found in reader.each(given)? {
            match found.and_then(|named| request.admit(named, entrants.len(), &boards)) {
                Ok((name, named)) => {
                    let (width, height) = (named.genome.width(), named.genome.height());
                    if width.max(height) > SLOW_SIDE && request.max_side.is_none() && boards.torus.is_none() {
                        let advice = "so its games are slow: ‹max_side› leaves it out";
                        engine.monitor().warn(format!("{name} is {width} x {height}, {advice}"));
                    }
                    named.add_to(&mut sources);
                    entrants.push((name, named.genome));
                }
                // A caller who hands in genomes counts on their indices.
                Err(left_out) if given.name().is_none() => return Err(Error::Input(format!("genome {left_out}"))),
                Err(left_out) => {
                    engine.monitor().warn(format!("skipped {left_out}"));
                    skipped.push(left_out);
                }
            }
        }
    }
    let settings = request.game.settings(&sources)?;
    Ok(Standings { skipped, ..rank(engine, &settings, entrants, request.trials, request.rng_seed, files)? })
}

impl TournamentRequest {
    /// The entrant's name, and the entrant in the box that it plays in.
    fn admit(
        &self,
        mut named: NamedGenome,
        index: usize,
        boards: &GameSettings,
    ) -> Result<(String, NamedGenome), Skipped> {
        let name = if named.name.is_empty() { index.to_string() } else { named.name.clone() };
        let skip = |cause| Skipped::new(&name, cause);
        if let Some(size) = self.box_size {
            named.genome = size.fit(&named.genome).map_err(skip)?;
        }
        let (width, height, side) = (named.genome.width(), named.genome.height(), named.genome.longest_side());
        if let Some(most) = self.max_side.filter(|&most| side > most) {
            return Err(skip(Error::Input(format!("its box of {width} x {height} exceeds ‹max_side› {most}"))));
        }
        boards.board(side).map_err(skip)?;
        Ok((name, named))
    }
}

/// `files` are for the standings, the matrix and the page.
fn rank(
    engine: &mut Engine,
    settings: &GameSettings,
    entrants: Vec<(String, Genome)>,
    trials: Option<u64>,
    rng_seed: Option<u64>,
    files: [Option<Output>; 3],
) -> Result<Standings> {
    let (monitor, (names, genomes)): (_, (Vec<_>, Vec<_>)) = (engine.monitor().clone(), entrants.into_iter().unzip());
    let (trials, count) =
        (trials.unwrap_or_else(|| Tournament::default_trials(settings, &genomes)), names.len() as u64);
    let rng_seed = seed_or_draw(rng_seed, &monitor);
    monitor.report("", 0, (count * count.saturating_sub(1) / 2).saturating_mul(trials));
    let played = round_robin(engine, settings, &genomes, trials, rng_seed)?;
    monitor.report("ranking", played.games(), 0);
    let ranking = Ranking::of(&played, &monitor)?;
    let writers = [standings_csv, |played: &_, _: &_, names: &_| matrix_csv(played, names), tournament_page];
    let saved = files
        .iter()
        .zip(writers)
        .filter_map(|(file, write)| file.as_ref()?.save(write(&played, &ranking, &names).as_bytes(), &monitor).err());
    let unsaved = saved.reduce(|first, _| first);
    let standings = Vec::from_iter(ranking.places.iter().map(|&place| {
        let genome = &genomes[place.index];
        Entrant { name: names[place.index].clone(), place, width: genome.width(), height: genome.height() }
    }));
    Ok(Standings { standings, verdict: ranking.verdict(), ranking, skipped: Vec::new(), played, unsaved })
}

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
    #[serde(rename = "box")]
    pub class: String,
    /// Its rank, from 1.
    pub rank: usize,
    /// The built-in that it is, if it is one of the hill's own.
    pub same_as: Option<&'static str>,
}

/// Ranks a pattern against the kings and the other strong built-ins of its class.
pub fn hill(request: &HillRequest, engine: &mut Engine) -> Result<HillRank> {
    let page = Outputs::reading(request.genome.name()).claim_if("html", &request.html, "html")?;
    let mut names = Names::on(engine);
    let NamedGenome { name, genome, .. } = names.genome(&request.genome)?;
    let name = if name.is_empty() { "challenger" } else { &name };
    let game = GameOptions { rule: request.rule, scoring: request.scoring, ..GameOptions::default() };
    let (settings, hill) = (game.settings(&names.sources)?, within(name, Hill::of(&genome))?);
    let (entrants, trials) = (hill.entrants(name, &genome)?, request.trials.or(Some(Hill::DEFAULT_TRIALS)));
    let standings = rank(engine, &settings, entrants, trials, request.rng_seed, [None, None, page])?;
    let rank = standings.ranking.places.iter().find(|place| place.index == 0).expect("it has played").rank;
    Ok(HillRank { standings, class: hill.box_size.to_string(), rank, same_as: hill.rival_like(&genome) })
}
