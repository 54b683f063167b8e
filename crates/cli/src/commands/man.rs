//! `symlife man`.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;
use serde_json::json;
use symlife::outputs::Outputs;
use symlife::{Error, Result};

use crate::context::Context;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife man play | man -l -
  symlife man --out ~/.local/share/man/man1")]
pub struct Args {
    /// The command whose page to print [default: the overview]
    command: Option<String>,
    /// Write every page into this folder instead
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let manual = |command: &clap::Command| {
        let (man, mut page) =
            (Man::new(command.clone()).source(concat!("symlife ", env!("CARGO_PKG_VERSION"))), Vec::new());
        man.render(&mut page).expect("writing to memory succeeds");
        (man.get_filename(), page)
    };
    if let Some(folder) = &args.out {
        Outputs::check_folder("out", folder)?;
        std::fs::create_dir_all(folder).map_err(|source| Error::Io { path: folder.clone(), source })?;
        let mut names = Vec::new();
        for (name, page) in std::iter::once(&root).chain(root.get_subcommands()).map(manual) {
            Outputs::default().claim("out", &folder.join(&name))?.write(&page)?;
            names.push(name);
        }
        output::note(format_args!("Wrote {} pages into {}", names.len(), folder.display()));
        return if context.json { output::json(&json!({ "pages": names })) } else { Ok(()) };
    }
    let command = match &args.command {
        None => &root,
        Some(name) => root.find_subcommand(name).ok_or_else(|| {
            let names: Vec<_> = root.get_subcommands().map(clap::Command::get_name).collect();
            Error::Input(format!("there is no command {name:?}: choose from {}", names.join(", ")))
        })?,
    };
    let (_, page) = manual(command);
    if context.json { output::json(&json!({ "page": String::from_utf8_lossy(&page) })) } else { output::bytes(&page) }
}
