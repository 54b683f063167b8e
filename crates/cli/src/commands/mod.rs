//! One module a command.

mod analyze;
mod backends;
mod census;
mod completions;
mod evolve;
mod experiment;
mod families;
mod hill;
mod import;
mod lineage;
mod man;
mod play;
mod report;
mod roles;
mod search;
mod serve;
mod show;
mod step;
mod tournament;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Evolve a population, or resume or extend a run
    Evolve(evolve::Args),
    /// Find the strongest pattern of a box, or a counter to given opponents
    Search(search::Args),
    /// Rank a pattern against the kings of its size
    Hill(hill::Args),
    /// Play a contest between two genomes
    Play(play::Args),
    /// Play a round robin among genomes and folders of patterns
    Tournament(tournament::Args),
    /// Run one board, on a torus or the unbounded plane
    Step(step::Args),
    /// Print a genome, or convert it to another format
    Show(show::Args),
    /// Measure runs, as tidy CSV
    Analyze(analyze::Args),
    /// Run configurations × replicates, with their analyses and report
    Experiment(experiment::Args),
    /// Write one self-contained HTML report on runs
    Report(report::Args),
    /// Read the logs and pickles of Turney's Model-S into a run
    Import(import::Args),
    /// Trace the ancestry of an individual
    Lineage(lineage::Args),
    /// Find the descendants of each fusion, and the roles in the most and least prolific
    Families(families::Args),
    /// Name the objects that a genome leaves when it settles
    Census(census::Args),
    /// Find the Management Game roles of a fusion's partners
    Roles(roles::Args),
    /// Open the arena: watch, explore and play in a browser
    Serve(serve::Args),
    /// List the processors that can play games, or check and time one
    Backends(backends::Args),
    /// Print a shell completion script
    Completions(completions::Args),
    /// Write the manual pages
    Man(man::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> symlife::Result<()> {
        match self {
            Command::Evolve(args) => evolve::run(args, context),
            Command::Search(args) => search::run(args, context),
            Command::Hill(args) => hill::run(args, context),
            Command::Play(args) => play::run(args, context),
            Command::Tournament(args) => tournament::run(args, context),
            Command::Step(args) => step::run(args, context),
            Command::Show(args) => show::run(args, context),
            Command::Analyze(args) => analyze::run(args, context),
            Command::Experiment(args) => experiment::run(args, context),
            Command::Report(args) => report::run(args, context),
            Command::Import(args) => import::run(args, context),
            Command::Lineage(args) => lineage::run(args, context),
            Command::Families(args) => families::run(args, context),
            Command::Census(args) => census::run(args, context),
            Command::Roles(args) => roles::run(args, context),
            Command::Serve(args) => serve::run(args, context),
            Command::Backends(args) => backends::run(args, context),
            Command::Completions(args) => completions::run(args, context),
            Command::Man(args) => man::run(args, context),
        }
    }
}
