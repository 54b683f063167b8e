//! Searching a box for its strongest pattern.

use std::fmt::Display;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{GameOptions, whole_number};
use crate::formats::text::counted;
use crate::model::contest::{Engine, GameSettings, Scoring, Sources};
use crate::model::search::{Findings, Goal, Objective, Search};
use crate::model::tournament::BoxSize;
use crate::store::naming::{Given, Names};
use crate::store::run::StoredSearch;
use crate::{Error, Genome, Result, Rule, draw_rng_seed};

/// What [`search`] takes. What it omits takes its default in a new search, and its recorded value in a resumed one.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The search's folder. If it holds a search, that is resumed with its own settings
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The box that the pattern must fit
    #[arg(long = "box", value_name = "WxH")]
    #[serde(rename = "box", deserialize_with = "super::arguments::parsed")]
    pub box_size: Option<BoxSize>,
    /// The opponents, or folders of them [default: the search's own earlier finds]
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    pub against: Vec<Given>,
    /// Start from these genomes, or folders of them
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    pub from: Vec<Given>,
    /// The most games to play. More than before extend a search [default: 1000000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0, Search::MAX_GAMES))]
    pub games: Option<u64>,
    /// What a game is worth: points, or share (of the final cells) [default: points]
    #[arg(long, value_name = "KIND")]
    pub objective: Option<Objective>,
    /// Try every genome of a box of up to 25 cells
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub exhaustive: Option<bool>,
    /// The seed of all randomness
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// The board, the length and the winner of a game
    #[command(flatten)]
    pub game: GameOptions,
}

/// What [`search`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Searched {
    /// What it found.
    #[serde(flatten)]
    pub findings: Findings,
    /// If the champion is only one of the founders, its index among them.
    pub founder: Option<usize>,
    /// The rule of its games.
    pub rule: Rule,
    /// What a colour scored in them.
    pub scoring: Scoring,
    /// The folder, as it was given.
    pub path: String,
    /// The seed of all its randomness.
    pub rng_seed: u64,
    /// What it looked for.
    #[serde(skip)]
    pub goal: Goal,
    /// The most games that it might play. An exhaustive search has no such limit.
    #[serde(skip)]
    pub budget: Option<u64>,
}

/// Starts, resumes or extends a search, and takes it to its end. When it is stopped, it saves first.
pub fn search(request: &SearchRequest, engine: &mut Engine) -> Result<Searched> {
    let (mut names, monitor, path) = (Names::on(engine), engine.monitor().clone(), request.out.display().to_string());
    let (against, from) = (names.cells(&request.against)?, names.cells(&request.from)?);
    monitor.report("opening", 0, 0);
    let mut stored = StoredSearch::open(&request.out, |stored| match stored {
        Some(search) => request.resume(search, &against, &from),
        None => request.begin(against.clone(), from.clone(), &names.sources),
    })?;
    monitor.remark(announcement(&path, stored.search(), engine));
    let mut has_warned = false;
    let findings = stored.finish(engine, |search| {
        let total = search.budget().unwrap_or((search.games() as f64 / search.share_done()) as u64);
        let leader = search.leader().map(|(_, worth)| format!("best so far {worth:.3}"));
        monitor.report(leader.unwrap_or_default(), search.games(), total);
        if let Some(warning) = search.warning().filter(|_| !has_warned) {
            monitor.warn(warning);
            has_warned = true;
        }
    })?;
    let (goal, rng_seed, budget) =
        (stored.search().goal().clone(), stored.search().rng_seed(), stored.search().budget());
    let (founder, GameSettings { rule, scoring, .. }) = (goal.founder_like(&findings.champion.genome), &goal.settings);
    Ok(Searched { findings, founder, rule: *rule, scoring: *scoring, path, rng_seed, goal, budget })
}

impl SearchRequest {
    fn begin(&self, against: Vec<Genome>, from: Vec<Genome>, sources: &Sources) -> Result<Search> {
        let missing = || Error::Input(format!("{} holds no search: give ‹box› to begin one", self.out.display()));
        let goal = Goal {
            box_size: self.box_size.ok_or_else(missing)?,
            against,
            from,
            objective: self.objective.unwrap_or_default(),
            exhaustive: self.exhaustive.unwrap_or_default(),
            settings: self.game.settings(sources)?,
        };
        Search::new(goal, self.games, self.rng_seed.unwrap_or_else(draw_rng_seed))
    }

    /// Refuses whatever was given and is not as the search has it, apart from `games`.
    fn resume(&self, mut search: Search, against: &[Genome], from: &[Genome]) -> Result<Search> {
        fn other<T: Display + PartialEq>(name: &str, given: Option<T>, recorded: Option<T>) -> Option<String> {
            let shown = recorded.as_ref().map_or("none".into(), ToString::to_string);
            given
                .filter(|given| Some(given) != recorded.as_ref())
                .map(|given| format!("‹{name}› ({shown}, not {given})"))
        }
        let (goal, game, settings) = (search.goal(), &self.game, &search.goal().settings);
        // A factor is not in force where what it would scale is fixed.
        let (is_scaled, is_timed) = (settings.torus.is_none(), settings.steps.is_none());
        let differences = [
            (!against.is_empty() && against != goal.against).then(|| "‹against›".into()),
            (!from.is_empty() && from != goal.from).then(|| "‹from›".into()),
            other("box", self.box_size, Some(goal.box_size)),
            other("objective", self.objective, Some(goal.objective)),
            other("exhaustive", self.exhaustive, Some(goal.exhaustive)),
            other("rng_seed", self.rng_seed, Some(search.rng_seed())),
            other("rule", game.rule, Some(settings.rule)),
            other("scoring", game.scoring, Some(settings.scoring)),
            other("torus", game.torus, settings.torus),
            other("steps", game.steps, settings.steps),
            other("width_factor", game.width_factor, is_scaled.then_some(settings.width_factor)),
            other("height_factor", game.height_factor, is_scaled.then_some(settings.height_factor)),
            other("time_factor", game.time_factor, is_timed.then_some(settings.time_factor)),
        ];
        if let Some(difference) = differences.into_iter().flatten().next() {
            return Err(Error::Input(format!(
                "the search in {} has another {difference}: give only ‹out› to go on with it, or name a new folder",
                self.out.display()
            )));
        }
        self.games.map_or(Ok(()), |games| search.extend(games)).map(|()| search)
    }
}

fn announcement(path: &str, search: &Search, engine: &Engine) -> String {
    let Goal { box_size, against, settings, .. } = search.goal();
    let mut goal = match against.len() {
        0 => format!("{box_size} by self-play"),
        count => format!("{box_size} against {}", counted(count as u64, "opponent")),
    };
    if settings.rule != Rule::LIFE {
        goal += &format!(" under {}", settings.rule);
    }
    if search.findings().is_some() {
        let more = if search.budget().is_some() { " A larger ‹games› extends it." } else { "" };
        return format!("The search in {path} is over: {goal}.{more}");
    }
    let opening = if search.games() == 0 { "Searching in" } else { "Resuming" };
    let budget = search.budget().map_or("every genome".into(), |games| counted(games, "game"));
    format!("{opening} {path}: {goal}, {budget}, ‹rng_seed› {} ({engine})", search.rng_seed())
}
