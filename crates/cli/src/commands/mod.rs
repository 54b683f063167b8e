//! One module a command. Each calls its verb, and puts the result into words.

mod analyze;
mod backends;
mod census;
mod completions;
mod evolve;
mod experiment;
mod families;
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

use symlife::verbs;

use crate::context::Context;

#[derive(clap::Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a process has only one")]
pub enum Command {
    /// Evolve a population, or resume or extend a run
    Evolve(verbs::EvolveRequest),
    /// Find the strongest pattern of a box, or a counter to given opponents
    #[command(after_help = search::HELP)]
    Search(verbs::SearchRequest),
    /// Rank a pattern against the kings of its size
    #[command(after_help = tournament::HILL_HELP)]
    Hill(verbs::HillRequest),
    /// Play a contest between two genomes
    Play(play::Args),
    /// Play a round robin among genomes and folders of patterns
    #[command(after_help = tournament::HELP)]
    Tournament(verbs::TournamentRequest),
    /// Run one board, on a torus or the unbounded plane
    #[command(after_help = step::HELP)]
    Step(verbs::StepRequest),
    /// Print a genome, or convert it to another format
    Show(show::Args),
    /// Measure runs, as tidy CSV
    #[command(after_help = analyze::help())]
    Analyze(verbs::AnalyzeRequest),
    /// Run configurations × replicates, with their analyses and report
    Experiment(experiment::Args),
    /// Write one self-contained HTML report on runs
    Report(verbs::ReportRequest),
    /// Read the logs and pickles of Turney's Model-S into a run
    Import(verbs::ImportRequest),
    /// Trace the ancestry of an individual
    Lineage(lineage::Args),
    /// Find the descendants of each fusion, and the roles in the most and least prolific
    #[command(after_help = families::HELP)]
    Families(verbs::FamiliesRequest),
    /// Name the objects that a genome leaves when it settles
    #[command(after_help = census::HELP)]
    Census(verbs::CensusRequest),
    /// Find the Management Game roles of a fusion's partners
    #[command(after_help = roles::HELP)]
    Roles(verbs::RolesRequest),
    /// Open the arena: watch, explore and play in a browser
    Serve(serve::Args),
    /// List the processors that can play games, or check and time one
    #[command(after_help = backends::HELP)]
    Backends(verbs::BackendsRequest),
    /// Print a shell completion script
    Completions(completions::Args),
    /// Write the manual pages
    Man(man::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> symlife::Result<()> {
        match self {
            Command::Evolve(request) => evolve::run(&request, context),
            Command::Search(request) => search::run(&request, context),
            Command::Hill(request) => tournament::run_hill(&request, context),
            Command::Play(args) => play::run(args, context),
            Command::Tournament(request) => tournament::run(&request, context),
            Command::Step(request) => step::run(&request, context),
            Command::Show(args) => show::run(args, context),
            Command::Analyze(request) => analyze::run(&request, context),
            Command::Experiment(args) => experiment::run(args, context),
            Command::Report(request) => report::run(&request, context),
            Command::Import(request) => import::run(&request, context),
            Command::Lineage(args) => lineage::run(args, context),
            Command::Families(request) => families::run(&request, context),
            Command::Census(request) => census::run(&request, context),
            Command::Roles(request) => roles::run(&request, context),
            Command::Serve(args) => serve::run(args, context),
            Command::Backends(request) => backends::run(&request, context),
            Command::Completions(args) => completions::run(args, context),
            Command::Man(args) => man::run(args, context),
        }
    }
}
