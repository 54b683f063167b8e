//! The `symlife` command, as a library so that the Python wheel can embed it.

#![deny(unsafe_code)]

mod commands;
mod context;
mod output;
mod progress;
mod signals;
mod watch;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::Parser;
use symlife::Error;

/// Evolve Game of Life patterns by having them compete in the two-colour Immigration Game.
#[derive(Parser)]
#[command(mut_subcommands = |command| command.allow_negative_numbers(true))]
#[command(name = "symlife", bin_name = "symlife", version, max_term_width = 100)]
#[command(
    after_help = "Start with:\n  symlife evolve --out runs/first --generations 30\n  symlife report runs/first\n  symlife play runs/first:best acorn --watch\n  symlife serve runs"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    context: context::Context,
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    match cli.command.run(&cli.context) {
        Ok(()) => 0,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(Error::Interrupted) => 130,
        Err(error) => {
            output::error(output::with_flags(&error));
            if matches!(error, Error::Input(_)) { 2 } else { 1 }
        }
    }
}
