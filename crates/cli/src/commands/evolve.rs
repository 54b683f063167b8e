//! `symlife evolve`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Arg, ArgMatches, Command};
use indicatif::HumanCount;
use serde::Serialize;
use symlife::analysis::Strength;
use symlife::contest::Engine;
use symlife::evolution::{Champion, Overrides, Parameters};
use symlife::run::{Run, Writer};
use symlife::{Error, Result};

use crate::context::Context;
use crate::flags;
use crate::output::{self, counted, quoted};
use crate::progress::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The run's folder. If it holds a run, that is resumed with its own parameters
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
    /// Parameters from a TOML file, Model-S's model_parameters.py, or a run.json to replay
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Set a parameter by name. This overrides --config, and flags override this
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    set: Vec<String>,
    /// Found the population with these genomes, or folders of them, repeated in turn
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    from: Vec<OsString>,
    /// Take fitness from games against these fixed opponents, or folders of them
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    against: Vec<OsString>,
    #[command(flatten)]
    parameters: ParameterFlags,
}

/// A flag for each of the model's parameters, and the values that were given.
struct ParameterFlags(Vec<(&'static str, String)>);

impl clap::Args for ParameterFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Parameters::describe().into_iter().map(|parameter| {
            let long = parameter.name.replace('_', "-");
            let flag = Arg::new(parameter.name)
                .help(format!("{} [default: {}]", parameter.help.trim_end_matches('.'), parameter.default))
                .help_heading("Parameters of the model")
                .value_name(parameter.placeholder)
                .allow_negative_numbers(true)
                .aliases(parameter.name.contains('_').then_some(parameter.name));
            match (parameter.name, parameter.placeholder) {
                ("num_generations", _) => flag.long("generations").alias(long),
                (_, "BOOL") => flag.long(long).num_args(0..=1).default_missing_value("true"),
                _ => flag.long(long),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ParameterFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some((name, matches.get_one::<String>(name)?.clone()));
        Ok(ParameterFlags(Parameters::describe().iter().filter_map(|parameter| given(parameter.name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

impl Args {
    /// What the user asked for.
    fn overrides(&self, context: &Context) -> Result<Overrides> {
        let mut overrides = self.config.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
        self.set.iter().try_for_each(|assignment| overrides.assign(assignment))?;
        let mut flags = Overrides::default();
        self.parameters.0.iter().try_for_each(|(name, value)| flags.set(name, value))?;
        flags.rng_seed = context.rng_seed;
        let [mut founders, mut opponents] = [context.names()?, context.names()?];
        flags.from = flags::gather(&self.from, &mut founders)?;
        flags.against = flags::gather(&self.against, &mut opponents)?;
        flags.sources = [founders.sources, opponents.sources];
        overrides.merge(flags);
        Ok(overrides)
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let overrides = args.overrides(context)?;
    let mut engine = context.engine()?;
    let start = Instant::now();
    let writer = Writer::open(&args.out, &overrides)?;
    announce(&args.out, &writer, &engine, overrides.num_generations());
    let earlier_games = writer.evolution().games();
    let run = finish(writer, &mut engine).inspect_err(|error| {
        let resume = format!("symlife evolve --out {}", quoted(&args.out.display().to_string()));
        match error {
            Error::Interrupted => output::note(format_args!("Stopped and saved. To go on: {resume}")),
            Error::Io { .. } => output::note(format_args!("The last checkpoint is safe. To go on from it: {resume}")),
            _ => {}
        }
    })?;
    let seconds = start.elapsed().as_secs_f64();
    let (strength, champion) = progress::show_games(engine.monitor().clone(), 0, "scoring the best", || {
        let champion = run.champion(&mut engine)?;
        Strength::of_champion(&mut engine, &run, &champion).map(|strength| (strength, champion))
    })?;
    if context.json {
        return output::json(&Report::new(&run, &champion, strength, &engine, seconds));
    }
    if run.games() > earlier_games {
        output::note(format_args!("Played {} games in {seconds:.1} s.", HumanCount(run.games() - earlier_games)));
    }
    output::line(closing_text(&run, &champion, strength))
}

fn announce(path: &Path, writer: &Writer, engine: &Engine, asked_generations: Option<u32>) {
    let (path, evolution) = (path.display(), writer.evolution());
    let setup = evolution.setup();
    let Parameters { layer, pop_size, num_generations, .. } = setup.parameters;
    if writer.is_finished() {
        let generations = counted(evolution.generation().unwrap_or(0).into(), "generation");
        return output::note(format_args!("{path} already has {generations}. A larger --generations extends it."));
    }
    setup.warnings().iter().for_each(output::warning);
    if let Some(asked) = asked_generations.filter(|&asked| asked < num_generations) {
        output::note(format_args!(
            "--generations {asked} is below the recorded total, so the run goes on to {num_generations}."
        ));
    }
    let opening = match evolution.generation() {
        Some(generation) => format!("Resuming {path} after generation {generation}"),
        None => format!("Evolving {path}"),
    };
    output::note(format_args!(
        "{opening}: layer {layer}, {pop_size} genomes, {}, --rng-seed {} ({}, {})",
        counted(num_generations.into(), "generation"),
        setup.rng_seed,
        engine.backend(),
        counted(engine.threads() as u64, "thread"),
    ));
}

fn finish(mut writer: Writer, engine: &mut Engine) -> Result<Run> {
    let (mut setup, earlier) = (writer.evolution().setup().clone(), writer.evolution().full_games());
    let (total, generations) = (setup.total_games(), u64::from(setup.parameters.num_generations));
    setup.parameters.num_generations = 0;
    let founding = setup.total_games();
    let per_generation = ((total - founding) / generations.max(1)).max(1);
    let monitor = engine.monitor().clone();
    let status = move || {
        let done = earlier + monitor.full_games();
        let generation = done.saturating_sub(founding).div_ceil(per_generation).min(generations);
        Status { done, total, message: format!("generation {generation} of {generations}") }
    };
    progress::show("games", status, || {
        if writer.evolution().generation().is_none() {
            writer.advance(engine)?;
            writer.evolution().warning().into_iter().for_each(output::warning);
        }
        writer.finish(engine)
    })
}

#[derive(Serialize)]
struct Report {
    path: String,
    generations: u32,
    games: u64,
    cell_updates: u128,
    rng_seed: Option<u64>,
    backend: String,
    threads: usize,
    seconds: f64,
    champion: serde_json::Value,
}

impl Report {
    fn new(run: &Run, champion: &Champion, strength: Option<Strength>, engine: &Engine, seconds: f64) -> Report {
        let Champion { id, rank, genome, score, games, .. } = champion;
        Report {
            path: run.path().display().to_string(),
            generations: run.last_generation().unwrap_or(0),
            games: run.games(),
            cell_updates: run.cell_updates(),
            rng_seed: run.rng_seed(),
            backend: engine.backend().to_string(),
            threads: engine.threads(),
            seconds,
            champion: serde_json::json!({
                "name": format!("{}:{id}", run.path().display()),
                "id": id,
                "rank": rank,
                "score": score,
                "games": games,
                "opponents": if run.against().is_empty() { "shuffles" } else { "against" },
                "strength": strength.map(|strength| strength.score),
                "strength_interval": strength.map(|strength| strength.interval),
                "width": genome.width(),
                "height": genome.height(),
                "population": genome.population(),
                "rows": genome.rows(),
                "marked_rows": genome.marked_rows(),
            }),
        }
    }
}

fn closing_text(run: &Run, champion: &Champion, strength: Option<Strength>) -> String {
    let genome = &champion.genome;
    let path = run.path().display().to_string();
    let name = format!("{path}:best");
    let (generation, width, height) = (run.last_generation().unwrap_or(0), genome.width(), genome.height());
    let mut lines = vec![format!(
        "The best genome of generation {generation} is {name} ({width} x {height}, {} live cells).\n",
        genome.population()
    )];
    lines.extend(output::drawn(genome));
    lines.push(scores_text(run, champion, strength) + "\n");
    let (name, path) = (quoted(&name), quoted(&path));
    lines.push(format!("Next:\n  symlife play {name} acorn --watch\n  symlife report {path}"));
    lines.push(format!("  symlife evolve --out {path} --generations {}", (2 * generation).max(10)));
    lines.join("\n")
}

fn scores_text(run: &Run, &Champion { score, games, .. }: &Champion, strength: Option<Strength>) -> String {
    let strength = strength.map(|Strength { score, interval: (low, high), .. }| {
        format!("{score:.3} (95% confidence: {low:.3} to {high:.3})")
    });
    let scored = format!("It scores {score:.3} in {} fresh games against", HumanCount(games));
    let opponents = match run.against().len() {
        0 => {
            let strength =
                strength.map_or("It is too large for the board on which strength is measured.".into(), |strength| {
                    format!("Its strength is {strength}: its points against a fixed panel, without dead margin.")
                });
            return format!("{strength}\n{scored} shuffles of itself: the paper's measure, which dead margin raises.");
        }
        1 => "its opponent".into(),
        count => format!("its {count} opponents"),
    };
    let strength = strength.map(|strength| format!("\nWithout dead margin, its strength there is {strength}."));
    format!("{scored} {opponents}.{}", strength.unwrap_or_default())
}
