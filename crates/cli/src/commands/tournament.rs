//! `symlife tournament`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;
use symlife::contest::{GameSettings, Sources};
use symlife::experiment::Experiment;
use symlife::naming::{self, NamedGenome, Names};
use symlife::report::{matrix_csv, standings_csv, tournament_page};
use symlife::run::Run;
use symlife::tournament::{BoxSize, Tournament};
use symlife::{Error, Genome, Outputs, Result};

use crate::context::Context;
use crate::files::{Target, Targets};
use crate::flags::{GameFlags, whole_number};
use crate::output::{self, counted, printable};
use crate::standings::Standings;

/// A game costs the cube of the longest side, so one such genome can take longer than all the rest.
const SLOW_SIDE: u32 = 300;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife tournament acorn r-pentomino rabbits diehard --trials 1000
  symlife tournament runs/first:elite champion-2 --box 30x30 --trials 100 --html standings.html
  symlife tournament runs/first:elite my-patterns --max-side 50 --matrix scores.csv")]
pub struct Args {
    /// Pattern files, folders of them, built-in names, apgcodes, RUN:best, RUN:ID or RUN:elite[@GENERATION]
    #[arg(required = true, value_name = "GENOME")]
    genomes: Vec<OsString>,
    /// Games between each pair [default: as many as fit 500,000 games in all, or fewer on large boards]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1, Tournament::MAX_TRIALS))]
    trials: Option<u64>,
    /// Leave out genomes with a longer side than this
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1, u32::MAX.into()))]
    max_side: Option<u64>,
    /// Put each genome's live cells in the middle of this box, so that all play on one board
    #[arg(long = "box", value_name = "WxH")]
    box_size: Option<BoxSize>,
    /// Write the standings, the matrix and the entrants as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the score matrix as CSV: each row's mean points against each column
    #[arg(long, value_name = "FILE", visible_alias = "csv", alias = "out")]
    matrix: Option<PathBuf>,
    /// Write the standings as CSV
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

/// Who plays, and who does not and why.
struct Field {
    /// Only its boards count here, since the rule and the scoring follow from who plays.
    settings: GameSettings,
    reader: Names,
    sources: Sources,
    max_side: Option<u64>,
    box_size: Option<BoxSize>,
    names: Vec<String>,
    genomes: Vec<Genome>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
struct Skipped {
    name: String,
    reason: String,
}

impl Field {
    fn gather(&mut self, argument: &OsStr) -> Result<()> {
        let (path, name) = (Path::new(argument), argument.to_string_lossy());
        if path.is_dir() && Run::exists(path) {
            return Err(Error::Input(format!("{name} is a run: name its genomes as {name}:elite or {name}:best")));
        }
        if Experiment::exists(path) {
            return Err(Error::Input(format!(
                "{name} is an experiment: name its genomes as {name}/CONFIGURATION/REPLICATE:elite or :best"
            )));
        }
        if path.is_dir() {
            for found in naming::walk(path)? {
                let name = found.path.to_string_lossy();
                match found
                    .pattern
                    .map_err(Error::Input)
                    .and_then(|pattern| NamedGenome::from_pattern(&*name, &pattern))
                {
                    Ok(named) => self.enter(named),
                    Err(cause) => self.skip(&name, &cause.to_string()),
                }
            }
            return Ok(());
        }
        match self.reader.genomes(argument) {
            Ok(genomes) => genomes.into_iter().for_each(|named| self.enter(named)),
            // A file that cannot be played is skipped, but a name that stands for nothing is a slip.
            Err(Error::Input(cause)) if path.exists() => self.skip(&name, &cause),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn enter(&mut self, mut named: NamedGenome) {
        match self.box_size.map(|size| size.fit(&named.genome)) {
            Some(Ok(boxed)) => named.genome = boxed,
            Some(Err(cause)) => return self.skip(&named.name, &cause.worded(|name| format!("--{name}"))),
            None => {}
        }
        let (width, height) = (named.genome.width(), named.genome.height());
        let side = named.genome.longest_side();
        if let Some(most) = self.max_side.filter(|&most| u64::from(side) > most) {
            return self.skip(&named.name, &format!("its box of {width} x {height} exceeds --max-side {most}"));
        }
        if let Err(cause) = self.settings.board(side) {
            return self.skip(&named.name, &cause.to_string());
        }
        named.add_to(&mut self.sources);
        if side > SLOW_SIDE && self.max_side.is_none() && self.settings.torus.is_none() {
            let name = printable(&named.name);
            output::warning(format_args!(
                "{name} is {width} x {height}, so its games are slow: --max-side leaves it out"
            ));
        }
        self.names.push(named.name);
        self.genomes.push(named.genome);
    }

    fn skip(&mut self, name: &str, reason: &str) {
        let reason = reason.strip_prefix(&format!("{name}: ")).unwrap_or(reason);
        output::warning(printable(&format!("skipped {name}: {reason}")));
        self.skipped.push(Skipped { name: name.into(), reason: reason.into() });
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut targets = Targets::new(Outputs::reading(&args.genomes), context.json);
    let matrix = targets.claim("matrix", args.matrix.as_deref(), Some("csv"))?;
    let table = targets.claim("standings", args.standings.as_deref(), Some("csv"))?;
    let page = targets.claim("html", args.html.as_deref(), Some("html"))?;
    let mut field = Field {
        settings: args.game.settings(&Sources::default())?,
        reader: context.names()?,
        sources: Sources::default(),
        max_side: args.max_side,
        box_size: args.box_size,
        names: Vec::new(),
        genomes: Vec::new(),
        skipped: Vec::new(),
    };
    args.genomes.iter().try_for_each(|argument| field.gather(argument))?;
    let Field { names, genomes, skipped, sources, .. } = field;
    let settings = args.game.settings(&sources)?;

    let standings = Standings::play(context, &settings, &names, &genomes, args.trials)?;
    let (Standings { played: result, ranking, .. }, count) = (&standings, genomes.len());
    // The results are printed even if a file cannot be written.
    let save =
        |file: Option<Target>, text: &dyn Fn() -> String| file.iter().try_for_each(|file| file.save(text().as_bytes()));
    let saved = save(table, &|| standings_csv(result, ranking, &names))
        .and(save(matrix, &|| matrix_csv(result, &names)))
        .and(save(page, &|| tournament_page(result, ranking, &names)));
    if context.json {
        let mut report = standings.json();
        report["skipped"] = json!(skipped);
        output::json(&report)?;
    } else if !targets.is_piped() {
        output::line(standings.table())?;
        let left_out = if skipped.is_empty() { String::new() } else { format!("; {} skipped", skipped.len()) };
        let (games, trials) = (counted(result.games(), "game"), counted(result.trials(), "trial"));
        let GameSettings { rule, scoring, .. } = settings;
        output::line(format_args!(
            "{games} among {count} genomes: {trials} a pair, {rule}, {scoring} scoring{left_out}"
        ))?;
        output::line(ranking.verdict())?;
    }
    saved
}
