//! `symlife import`.

use std::path::PathBuf;

use serde_json::json;
use symlife::Result;
use symlife::import::{Archive, Options};

use crate::context::Context;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Folder with a log-….txt, its …-pickle-N.bin files and perhaps all_seed_storage.bin
    folder: PathBuf,
    /// New folder for the run
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
    /// Name of the log to read, where the folder has several
    #[arg(long, value_name = "NAME")]
    log: Option<String>,
    /// Warn of a damaged pickle, as a killed run leaves, and import the rest
    #[arg(long)]
    skip_damaged: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut options = Options::default();
    options.log = args.log;
    options.skip_damaged = args.skip_damaged;
    let archive = Archive::read(&args.folder, &options)?;
    archive.warnings().iter().for_each(output::warning);
    let last = archive.write_run(&args.out)?.last_generation().unwrap_or(0);
    let (elites, births) = (archive.generations().len(), archive.births().len());
    let (log, out) = (archive.log().to_string_lossy(), args.out.to_string_lossy());
    if context.json {
        return output::json(
            &json!({"generations": last, "elites": elites, "births": births, "log": log, "path": out}),
        );
    }
    output::line(format_args!(
        "Imported {log} into {out}: {elites} elites up to generation {last}, and {births} individuals.\n\
         Next: symlife analyze {out}"
    ))
}
