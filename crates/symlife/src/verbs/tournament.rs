//! A round robin among any genomes.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::seed_or_draw;
use super::{GameOptions, Pick, whole_number};
use crate::formats::forum::Forum;
use crate::formats::link::{self, Site};
use crate::model::contest::{Engine, GameSettings, Sources};
use crate::model::tournament::{BoxSize, Place, Ranking, Tournament, round_robin};
use crate::store::naming::{Given, NamedGenome, Names, Skipped};
use crate::study::outputs::Outputs;
use crate::study::report::{Billing, Cup, matrix_csv, standings_csv};
use crate::{Error, Result};

/// A heading has to fit a page.
const LONGEST_TITLE: usize = 200;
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
    /// The heading of the standings, the page and the posts
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The address of an arena, in which the page and the posts then link to each pair's duel
    #[arg(long, value_name = "URL")]
    #[serde(deserialize_with = "super::arguments::parsed")]
    pub site: Option<Site>,
    /// Write the standings, the matrix and the entrants as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the rules, the standings and the duels as a post in Markdown
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Write that post in BBCode
    #[arg(long, value_name = "FILE")]
    pub bbcode: Option<PathBuf>,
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
    /// The heading that was given.
    pub title: Option<String>,
    /// The box that all played in, if they were put in one. In JSON it is `WxH`.
    #[serde(rename = "box", serialize_with = "as_text")]
    pub box_size: Option<BoxSize>,
    /// Every entrant, best first.
    pub standings: Vec<Entrant>,
    /// How far their order can be trusted.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The same in a sentence or two.
    pub verdict: String,
    /// The link to the duel of the first two, if an arena was named and can play it.
    pub final_link: Option<String>,
    /// Those that could not play.
    pub skipped: Vec<Skipped>,
    /// The games and their scores.
    #[serde(flatten)]
    pub played: Tournament,
    /// Why a file could not be written. That is no reason to lose the standings.
    #[serde(skip)]
    pub unsaved: Option<Error>,
    #[serde(skip)]
    billings: Vec<Billing>,
}

fn as_text<S: serde::Serializer>(size: &Option<BoxSize>, serializer: S) -> Result<S::Ok, S::Error> {
    size.map(|size| size.to_string()).serialize(serializer)
}

/// A row of [`Standings`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entrant {
    /// As it was given. A genome without a name goes by its index.
    pub name: String,
    /// What the page and the posts call it: the name in its file, else that of the file. No two have the same.
    pub title: String,
    /// The author that its file names.
    pub author: Option<String>,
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
        outputs.claim_if("markdown", &request.markdown, "md")?,
        outputs.claim_if("bbcode", &request.bbcode, "txt")?,
    ];
    let title = request.title.as_deref().map(checked_title).transpose()?;
    // The rule and the scoring follow from who plays, so only the boards are known at first.
    let (boards, mut reader) = (request.game.settings(&Sources::default())?, Names::on(engine));
    let (mut entrants, mut skipped, mut sources) = (Vec::new(), Vec::new(), Sources::default());
    for given in &request.genomes {
        for found in reader.each(given)? {
            match found.and_then(|named| request.admit(named, entrants.len(), &boards)) {
                Ok(named) => {
                    let (name, width, height) = (&named.name, named.genome.width(), named.genome.height());
                    if width.max(height) > SLOW_SIDE && request.max_side.is_none() && boards.torus.is_none() {
                        let advice = "so its games are slow: ‹max_side› leaves it out";
                        engine.monitor().warn(format!("{name} is {width} x {height}, {advice}"));
                    }
                    named.add_to(&mut sources);
                    entrants.push(named);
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
    let ranked = rank(engine, &request.game.settings(&sources)?, &entrants, request.trials, request.rng_seed)?;
    let result = Standings { title, box_size: request.box_size, skipped, ..ranked };
    let cup = result.cup(request.site.as_ref());
    let cup = Cup { final_trial: telling_trial(&cup, engine)?, ..cup };
    let names = Vec::from_iter(entrants.into_iter().map(|named| named.name));
    if cup.lacks_links() {
        let limits =
            format!("a link has at most {} characters, and a side is at most 145 on the usual board", link::MAX_LENGTH);
        engine.monitor().warn(format!("some pairs are too large for the arena, and have no link: {limits}"));
    }
    let writers: [&dyn Fn() -> String; 5] = [
        &|| standings_csv(cup.played, cup.ranking, &names),
        &|| matrix_csv(cup.played, &names),
        &|| cup.page(),
        &|| cup.post(Forum::Markdown),
        &|| cup.post(Forum::BbCode),
    ];
    let faults = files
        .iter()
        .zip(writers)
        .filter_map(|(file, write)| file.as_ref()?.save(write().as_bytes(), engine.monitor()).err());
    let (unsaved, final_link) = (faults.reduce(|first, _| first), cup.final_link());
    Ok(Standings { unsaved, final_link, ..result })
}

/// The first game of the final that goes the way that the whole does. Another would mislead those who watch it.
fn telling_trial(cup: &Cup, engine: &mut Engine) -> Result<u64> {
    let (played, pair) = (cup.played, cup.finalists());
    let ([red, blue], genomes) = (pair.indices(), &played.genomes);
    if cup.final_link().is_none() || played.score(red, blue) == 0.5 {
        return Ok(0);
    }
    let pick = if played.score(red, blue) > 0.5 { Pick::Red } else { Pick::Blue };
    let contest = pair.contest(&genomes[red], &genomes[blue], played.trials, played.rng_seed);
    match pick.trial(engine, &played.settings, contest) {
        // Wins may be too rare to find.
        Err(Error::Input(_)) => Ok(0),
        found => found,
    }
}

fn checked_title(title: &str) -> Result<String> {
    let title = title.trim();
    if !(1..=LONGEST_TITLE).contains(&title.chars().count()) || title.contains(char::is_control) {
        return Err(Error::Input(format!("‹title› must be one line of 1 to {LONGEST_TITLE} characters")));
    }
    Ok(title.into())
}

impl TournamentRequest {
    /// The entrant with a name, in the box that it plays in.
    fn admit(&self, mut named: NamedGenome, index: usize, boards: &GameSettings) -> Result<NamedGenome, Skipped> {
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
        Ok(NamedGenome { name, ..named })
    }
}

/// Plays the round robin of these entrants, which have names.
pub(super) fn rank(
    engine: &mut Engine,
    settings: &GameSettings,
    entrants: &[NamedGenome],
    trials: Option<u64>,
    rng_seed: Option<u64>,
) -> Result<Standings> {
    let (monitor, genomes) =
        (engine.monitor().clone(), Vec::from_iter(entrants.iter().map(|named| named.genome.clone())));
    let (trials, count) =
        (trials.unwrap_or_else(|| Tournament::default_trials(settings, &genomes)), genomes.len() as u64);
    let rng_seed = seed_or_draw(rng_seed, &monitor);
    monitor.report("", 0, (count * count.saturating_sub(1) / 2).saturating_mul(trials));
    let played = round_robin(engine, settings, &genomes, trials, rng_seed)?;
    monitor.report("ranking", played.games(), 0);
    let (ranking, billings) = (Ranking::of(&played, &monitor)?, Billing::of_all(entrants));
    let standings = Vec::from_iter(ranking.places.iter().map(|&place| {
        let (NamedGenome { name, genome, .. }, Billing { title, author }) =
            (&entrants[place.index], billings[place.index].clone());
        Entrant { name: name.clone(), title, author, place, width: genome.width(), height: genome.height() }
    }));
    let ((title, box_size, final_link, skipped, unsaved), verdict) = (Default::default(), ranking.verdict());
    Ok(Standings { title, box_size, standings, ranking, verdict, final_link, skipped, played, unsaved, billings })
}

impl Standings {
    /// What its page and its posts are made from.
    pub(super) fn cup<'a>(&'a self, site: Option<&'a Site>) -> Cup<'a> {
        let Standings { played, ranking, billings, .. } = self;
        let (title, box_size) = (self.title.as_deref(), self.box_size);
        Cup { played, ranking, billings, title, box_size, site, final_trial: 0, hill: None }
    }

    /// The link to the games between the entrants of two different indices, unless the arena cannot play them.
    #[doc(hidden)]
    pub fn link(&self, site: &Site, one: usize, other: usize) -> Option<String> {
        self.cup(Some(site)).link(one, other)
    }

    /// Says so if the pairs played on different boards.
    pub fn caveat(&self) -> Option<String> {
        self.cup(None).caveat()
    }
}
