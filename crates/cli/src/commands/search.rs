//! `symlife search`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;

use indicatif::HumanCount;
use serde_json::json;
use symlife::contest::{Engine, GameSettings};
use symlife::run::{SearchRequest, SearchResult, StoredSearch};
use symlife::search::{Findings, Goal, Objective, Scored, Search};
use symlife::tournament::BoxSize;
use symlife::{Error, Result};

use crate::context::Context;
use crate::flags::{self, GameFlags, whole_number};
use crate::output::{self, counted, quoted};
use crate::progress::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife search --out runs/counter --box 7x7 --against acorn --games 8000000
  symlife search --out runs/strongest --box 8x8
  symlife search --out runs/all --box 4x4 --against r-pentomino --exhaustive")]
pub struct Args {
    /// The search's folder. If it holds a search, that is resumed with its own settings
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The box that the pattern must fit
    #[arg(long = "box", value_name = "WxH")]
    box_size: Option<BoxSize>,
    /// The opponents, or folders of them [default: the search's own earlier finds]
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    against: Vec<OsString>,
    /// Start from these genomes, or folders of them
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    from: Vec<OsString>,
    /// The most games to play. More than before extend a search [default: 1000000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0, Search::MAX_GAMES))]
    games: Option<u64>,
    /// What a game is worth: points, or share (of the final cells) [default: points]
    #[arg(long, value_name = "KIND")]
    objective: Option<Objective>,
    /// Try every genome of a box of up to 25 cells
    #[arg(long)]
    exhaustive: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl Args {
    fn request(&self, context: &Context) -> Result<SearchRequest> {
        let (mut request, mut names) = (SearchRequest::default(), context.names()?);
        request.against = flags::gather(&self.against, &mut names)?;
        request.from = flags::gather(&self.from, &mut names)?;
        request.sources = names.sources;
        (request.box_size, request.objective) = (self.box_size, self.objective);
        (request.exhaustive, request.game) = (self.exhaustive.then_some(true), self.game.given());
        (request.games, request.rng_seed) = (self.games, context.rng_seed);
        Ok(request)
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (request, mut engine, path) = (args.request(context)?, context.engine()?, args.out.display().to_string());
    let mut stored = StoredSearch::open(&args.out, &request)?;
    announce(&path, stored.search(), &engine);
    let result = finish(&mut stored, &mut engine).inspect_err(|error| {
        if matches!(error, Error::Interrupted) {
            output::note(format_args!("Stopped and saved. To go on: symlife search --out {}", quoted(&path)));
        }
    })?;
    if context.json {
        return output::json(&engine.sign(json!(result)));
    }
    output::line(closing_text(stored.search(), &result))
}

fn announce(path: &str, search: &Search, engine: &Engine) {
    let Goal { box_size, against, settings, .. } = search.goal();
    let mut goal = match against.len() {
        0 => format!("{box_size} by self-play"),
        count => format!("{box_size} against {}", counted(count as u64, "opponent")),
    };
    if settings.rule != GameSettings::default().rule {
        goal += &format!(" under {}", settings.rule);
    }
    if search.findings().is_some() {
        let more = if search.budget().is_some() { " A larger --games extends it." } else { "" };
        return output::note(format_args!("The search in {path} is over: {goal}.{more}"));
    }
    output::note(format_args!(
        "{} {path}: {goal}, {}, --rng-seed {} ({}, {})",
        if search.games() == 0 { "Searching in" } else { "Resuming" },
        search.budget().map_or("every genome".into(), |games| counted(games, "game")),
        search.rng_seed(),
        engine.backend(),
        counted(engine.threads() as u64, "thread"),
    ));
}

fn finish(stored: &mut StoredSearch, engine: &mut Engine) -> Result<SearchResult> {
    let status_of = |search: &Search| Status {
        done: search.games(),
        total: search.budget().unwrap_or((search.games() as f64 / search.share_done()) as u64),
        message: search.leader().map(|(_, worth)| format!("best so far {worth:.3}")).unwrap_or_default(),
    };
    let (status, mut has_warned) = (Mutex::new(status_of(stored.search())), false);
    let latest = || status.lock().expect("nothing panics under this lock");
    let watch = |search: &Search| {
        *latest() = status_of(search);
        if let Some(warning) = search.warning().filter(|_| !has_warned) {
            output::warning(output::with_flags(warning));
            has_warned = true;
        }
    };
    progress::show("games", || latest().clone(), || stored.finish(engine, watch))
}

fn closing_text(search: &Search, result: &SearchResult) -> String {
    let SearchResult { findings, founder, path, .. } = result;
    let Findings { games, candidates, champion, archive, .. } = findings;
    let scores = |Scored { score, interval: (low, high), .. }: &Scored| {
        format!("{score:.3} (95% confidence: {low:.3} to {high:.3})")
    };
    let (name, cells) = (format!("{path}:champion"), counted(champion.genome.population().into(), "live cell"));
    let (tried, games) = (counted(*candidates, "candidate"), HumanCount(*games));
    let mut lines = vec![match founder {
        None => format!("The best of {tried}, after {games} games, is {name} ({cells}).\n"),
        Some(index) => {
            let count = search.goal().from.len();
            let founder = if count == 1 { "its founder".into() } else { format!("founder {} of {count}", index + 1) };
            format!("Nothing better than {founder} was found in {games} games. {name} is that founder ({cells}).\n")
        }
    }];
    lines.extend(output::drawn(&champion.genome));
    let opponents = match search.goal().against.len() {
        0 => format!("the {} of the archive", counted(archive.len() as u64, "genome")),
        1 => "its opponent".into(),
        count => format!("its {count} opponents"),
    };
    lines.push(format!(
        "It scores {} in {} fresh games against {opponents}.",
        scores(champion),
        HumanCount(champion.games)
    ));
    if search.goal().objective == Objective::Share {
        lines.push(format!("Its share of the final cells is {:.3}.", champion.share));
    }
    if let Some((reply, duel)) = findings.reply.as_ref().zip(findings.reply_to_champion.as_ref()) {
        let weights = Vec::from_iter(archive.iter().map(|member| member.weight).filter(|&weight| weight > 0.0));
        let (most, count) = (weights.iter().copied().fold(0.0, f64::max), weights.len() as u64);
        lines.push(format!(
            "It has a weight of {most:.2} in their equilibrium, which holds {}.",
            counted(count, "genome")
        ));
        lines.push(format!("The best reply that was found, {path}:reply, scores {} against that,", scores(reply)));
        lines.push(format!("and {} against the champion.", scores(duel)));
    }
    lines.extend(findings.oversight.map(|oversight| {
        let (above, percent) = (oversight.above, 100.0 * oversight.chance);
        format!("The chance that the racing dropped a best genome worth over {above:.3} is at most {percent}%.")
    }));
    lines.push(format!("\nNext:\n  symlife hill {}", quoted(&name)));
    let more = search.budget().map(|games| games.saturating_mul(4).min(Search::MAX_GAMES));
    lines.extend(more.map(|games| format!("  symlife search --out {} --games {games}", quoted(path))));
    lines.join("\n")
}
