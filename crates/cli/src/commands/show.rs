//! `symlife show`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;
use symlife::naming::{self, NamedGenome};
use symlife::pattern::Pattern;
use symlife::picture::Picture;
use symlife::{Error, Outputs, Result};

use crate::context::Context;
use crate::files::{self, Targets};
use crate::flags::GENOME_HELP;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  symlife show acorn\n  symlife show runs/first:best --out best.png\n  \
                        symlife show xq4_153 --to rle\n  symlife show --list")]
pub struct Args {
    #[arg(help = GENOME_HELP, required_unless_present = "list")]
    genome: Option<OsString>,
    /// Format to write [default: that of --out's extension, else a drawing]
    #[arg(long, value_name = "FORMAT", alias = "format", ignore_case = true)]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// List the built-in genomes
    #[arg(long, conflicts_with_all = ["genome", "to", "out"])]
    list: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Run-length encoding, which Golly opens
    Rle,
    /// Plaintext, in . and O
    #[value(alias = "plaintext")]
    Cells,
    /// A bitmap
    Png,
    /// A vector drawing
    Svg,
}

impl Format {
    fn of_file(path: &Path) -> Result<Format> {
        use Format::*;
        let extensions = [("", Rle), ("rle", Rle), ("cells", Cells), ("txt", Cells), ("png", Png), ("svg", Svg)];
        files::format_of(path, &extensions, "rle, cells, png or svg")
    }

    fn write(self, named: &NamedGenome) -> Result<Vec<u8>> {
        let NamedGenome { name, genome, .. } = named;
        if matches!(self, Format::Rle | Format::Cells) && genome.population() as usize > Pattern::MAX_CELLS {
            let (live, limit) = (genome.population(), Pattern::MAX_CELLS);
            return Err(Error::Input(format!(
                "{name} has {live} live cells, and a pattern file holds at most {limit}"
            )));
        }
        Ok(match self {
            Format::Rle => named.to_rle().into(),
            Format::Cells => named.to_plaintext().into(),
            Format::Png => Picture::of_genome(genome).to_png(),
            Format::Svg => Picture::of_genome(genome).to_svg(name).into(),
        })
    }
}

fn list(context: &Context) -> Result<()> {
    if context.json {
        let entries = naming::built_ins().map(|entry| {
            let genome = entry.genome;
            json!({"name": entry.name, "description": entry.description, "width": genome.width(),
                   "height": genome.height(), "population": genome.population()})
        });
        return output::json(&entries.collect::<Vec<_>>());
    }
    naming::built_ins().try_for_each(|entry| {
        let size = format!("{} x {}", entry.genome.width(), entry.genome.height());
        output::line(format_args!("{:<18} {size:<8} {}", entry.name, entry.description))
    })
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Some(name) = args.genome else { return list(context) };
    let out = args.out.filter(|path| !files::is_standard_output(path));
    let file = Targets::new(Outputs::reading([&name]), context.json).claim("out", out.as_deref(), None)?;
    let format = args.to.map(Ok).or_else(|| out.as_deref().map(Format::of_file)).transpose()?;
    if format == Some(Format::Png) && out.is_none() && (context.json || io::stdout().is_terminal()) {
        return Err(Error::Input("--to png writes binary data: add --out FILE".into()));
    }
    let named = context.names()?.genome(name)?;
    let genome = &named.genome;
    let converted = format.map(|format| format.write(&named)).transpose()?;
    if let (Some(file), Some(contents)) = (file, &converted) {
        file.save(contents)?;
    }
    let printed = converted.filter(|_| out.is_none());
    if context.json {
        output::json(&json!({
            "name": named.name,
            "width": genome.width(),
            "height": genome.height(),
            "population": genome.population(),
            "rule": named.rule.as_ref().map(ToString::to_string),
            "rows": genome.rows(),
            "marked_rows": genome.marked_rows(),
            "text": printed.as_deref().map(String::from_utf8_lossy),
            "path": out.as_deref().map(Path::to_string_lossy),
        }))
    } else if let Some(contents) = printed {
        output::bytes(&contents)
    } else if out.is_none() {
        output::line(named.drawing().trim_end())
    } else {
        Ok(())
    }
}
