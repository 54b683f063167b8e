//! Evolving a run, and choosing its champion.

use std::path::PathBuf;
use std::time::Instant;

use clap::{Arg, ArgMatches, Command};
use serde::{Deserialize, Serialize};

use crate::formats::text::counted;
use crate::model::contest::Engine;
use crate::model::evolution::{Overrides, Parameters};
use crate::store::naming::{Given, Names};
use crate::store::run::{Run, Writer};
use crate::study::analysis::{Achievement, Gain};
use crate::{Genome, Result};

/// What [`evolve`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EvolveRequest {
    /// The run's folder. If it holds a run, that is resumed with its own parameters
    #[arg(long, value_name = "RUN")]
    pub out: PathBuf,
    /// Parameters from a TOML file, Model-S's model_parameters.py, or a run.json to replay
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Set a parameter by name. This overrides --config, and flags override this
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    pub set: Vec<String>,
    /// Found the population with these genomes, or folders of them, repeated in turn
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    pub from: Vec<Given>,
    /// Take fitness from games against these fixed opponents, or folders of them
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    pub against: Vec<Given>,
    /// The seed of all randomness
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// The parameters of the model that were given
    #[command(flatten)]
    pub parameters: Assignments,
}

/// Parameters by name, with their values as text. The command has a flag for each.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Assignments(pub Vec<(String, String)>);

impl clap::Args for Assignments {
    fn augment_args(command: Command) -> Command {
        command.args(Parameters::describe().into_iter().map(|parameter| {
            let long = parameter.name.replace('_', "-");
            let flag = Arg::new(parameter.name)
                .help(format!("{} [default: {}]", parameter.help.trim_end_matches('.'), parameter.default))
                .help_heading("Parameters of the model")
                .value_name(parameter.placeholder)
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

impl clap::FromArgMatches for Assignments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| Some((name.into(), matches.get_one::<String>(name)?.clone()));
        Ok(Assignments(Parameters::describe().iter().filter_map(|parameter| given(parameter.name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

impl EvolveRequest {
    /// All that it gives, with its file and its genomes read.
    pub fn overrides(&self, engine: &Engine) -> Result<Overrides> {
        let mut overrides = self.config.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
        self.set.iter().try_for_each(|assignment| overrides.assign(assignment))?;
        let mut own = Overrides::default();
        self.parameters.0.iter().try_for_each(|(name, value)| own.set(name, value))?;
        let [mut founders, mut opponents] = [Names::on(engine), Names::on(engine)];
        (own.from, own.against) = (founders.cells(&self.from)?, opponents.cells(&self.against)?);
        (own.sources, own.rng_seed) = ([founders.sources, opponents.sources], self.rng_seed);
        overrides.merge(own);
        Ok(overrides)
    }
}

/// What [`evolve`] gives.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Evolved {
    /// The run's folder, as it was given.
    pub path: String,
    /// Its last generation.
    pub generations: u32,
    /// The games of the whole run.
    pub games: u64,
    /// The sum of width · height · steps over those games.
    pub cell_updates: u128,
    /// The seed of all its randomness.
    pub rng_seed: Option<u64>,
    /// The threads of this call.
    pub threads: usize,
    /// The clock time of this call.
    pub seconds: f64,
    /// The run, to be read.
    #[serde(skip)]
    pub run: Run,
}

/// Starts, resumes or extends a run, and takes it to its last generation. When it is stopped, it saves first.
pub fn evolve(request: &EvolveRequest, engine: &mut Engine) -> Result<Evolved> {
    let (overrides, monitor, start) = (request.overrides(engine)?, engine.monitor().clone(), Instant::now());
    monitor.report("opening", 0, 0);
    let (mut writer, path) = (Writer::open(&request.out, &overrides)?, request.out.display().to_string());
    announce(&path, &writer, engine, &overrides);
    let (setup, earlier_games) = (writer.evolution().setup(), writer.evolution().games());
    let (total, Parameters { num_generations: last, max_cell_updates, .. }) =
        (setup.total_games(), setup.parameters.clone());
    while !writer.is_finished() {
        let next = writer.evolution().generation().map_or(0, |done| done + 1);
        let (games, spent) = (writer.evolution().full_games(), writer.evolution().cell_updates() as f64);
        match max_cell_updates.map(|budget| games as f64 * budget as f64 / spent).filter(|&most| most < total as f64) {
            Some(most) => monitor.report(format!("generation {next}"), games, most as u64),
            None => monitor.report(format!("generation {next} of {last}"), games, total),
        }
        writer.advance(engine)?;
        if let Some(warning) = (next == 0).then(|| writer.evolution().warning()).flatten() {
            monitor.warn(warning);
        }
    }
    let (run, seconds) = (writer.finish(engine)?, start.elapsed().as_secs_f64());
    if run.games() > earlier_games {
        monitor.remark(format!("Played {} in {seconds:.1} s.", counted(run.games() - earlier_games, "game")));
    }
    let (generations, games, cell_updates) = (run.last_generation().unwrap_or(0), run.games(), run.cell_updates());
    Ok(Evolved {
        path,
        generations,
        games,
        cell_updates,
        rng_seed: run.rng_seed(),
        threads: engine.threads(),
        seconds,
        run,
    })
}

fn announce(path: &str, writer: &Writer, engine: &Engine, overrides: &Overrides) {
    let (monitor, evolution, setup) = (engine.monitor(), writer.evolution(), writer.evolution().setup());
    let Parameters { layer, pop_size, num_generations, max_cell_updates, .. } = setup.parameters;
    if writer.is_finished() {
        let generations = counted(evolution.generation().unwrap_or(0).into(), "generation");
        let more = match writer.limit() {
            ("num_generations", _) => "A larger ‹generations›".into(),
            (name, spent) => format!("A ‹{name}› above {spent}"),
        };
        return monitor.remark(format!("{path} already has {generations}. {more} extends it."));
    }
    setup.warnings().into_iter().for_each(|warning| monitor.warn(warning));
    if let Some(asked) = overrides.num_generations().filter(|&asked| asked < num_generations) {
        let outcome = format!("so the run goes on to {num_generations}");
        monitor.remark(format!("‹generations› {asked} is below the recorded total, {outcome}."));
    }
    let mut generations = counted(num_generations.into(), "generation");
    if let Some(budget) = max_cell_updates {
        generations += &format!(" or {budget:e} cell updates");
        if let Some(asked) = overrides.max_cell_updates().filter(|&asked| asked < budget) {
            monitor.remark(format!("‹max_cell_updates› {asked} is below the recorded budget, which stays."));
        }
    }
    let opening = match evolution.generation() {
        Some(generation) => format!("Resuming {path} after generation {generation}"),
        None => format!("Evolving {path}"),
    };
    let rng_seed = setup.rng_seed;
    monitor.remark(format!(
        "{opening}: layer {layer}, {pop_size} genomes, {generations}, ‹rng_seed› {rng_seed} ({engine})"
    ));
}

/// What [`champion`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Crowned {
    /// `RUN:ID`.
    pub name: String,
    /// Its number in the run.
    pub id: u64,
    /// Its rank in the elite: 0, unless another won the play-off against fixed opponents.
    pub rank: usize,
    /// Its mean points in fresh games.
    pub score: f64,
    /// How many games those were.
    pub games: u64,
    /// Whom it met in them: `against`, the run's fixed opponents, or else `shuffles` of itself.
    pub opponents: &'static str,
    /// The measure of that name. A genome that is too large for its board has none.
    pub strength: Option<f64>,
    /// It holds `strength` with 95% confidence.
    pub strength_interval: Option<(f64, f64)>,
    /// How far the run has come from its founders.
    #[serde(flatten)]
    pub gain: Gain,
    /// All this in plain sentences: first those on the population, and then those on the champion.
    #[serde(skip)]
    pub account: [Vec<String>; 2],
    /// Its cells.
    #[serde(flatten, serialize_with = "super::show::described")]
    pub genome: Genome,
}

/// Chooses the best of a run's last generation, and scores it in games that played no part in its evolution.
pub fn champion(run: &Run, engine: &mut Engine) -> Result<Crowned> {
    engine.monitor().report("scoring the best", 0, 0);
    let Achievement { champion: best, strength, gain, verdict, of_population, of_champion } =
        Achievement::of(run, None, engine)?;
    Ok(Crowned {
        name: format!("{}:{}", run.path().display(), best.id),
        id: best.id,
        rank: best.rank,
        score: best.score,
        games: best.games,
        opponents: if run.against().is_empty() { "shuffles" } else { "against" },
        strength: strength.map(|strength| strength.score),
        strength_interval: strength.map(|strength| strength.interval),
        gain,
        account: [[vec![verdict.to_owned()], of_population].concat(), of_champion],
        genome: best.genome,
    })
}
