//! `symlife show`.

use std::io::{self, IsTerminal};

use serde_json::json;
use symlife::naming::{BuiltIn, built_ins};
use symlife::outputs::is_standard_output;
use symlife::verbs::{self, Format, ShowRequest};
use symlife::{Error, Result};

use crate::context::Context;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  symlife show acorn\n  symlife show runs/first:best --out best.png\n  \
    symlife show xq4_153 --to rle\n  symlife show --list")]
pub struct Args {
    #[command(flatten)]
    request: Option<ShowRequest>,
    /// List the built-in genomes
    #[arg(long, conflicts_with = "ShowRequest")]
    list: bool,
}

fn list(context: &Context) -> Result<()> {
    if context.json {
        return output::json(&Vec::from_iter(built_ins().map(|BuiltIn { name, description, genome, .. }| {
            json!({"name": name, "description": description, "width": genome.width(),
                "height": genome.height(), "population": genome.population()})
        })));
    }
    built_ins().try_for_each(|BuiltIn { name, description, genome, .. }| {
        let size = format!("{} x {}", genome.width(), genome.height());
        output::line(format_args!("{name:<18} {size:<8} {description}"))
    })
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Some(request) = args.request else { return list(context) };
    let is_printed = request.out.as_deref().is_none_or(is_standard_output);
    if request.to == Some(Format::Png) && is_printed && (context.json || io::stdout().is_terminal()) {
        return Err(Error::Input("--to png writes binary data: add --out FILE".into()));
    }
    let (shown, engine) = context.without_gpu().call(verbs::show, &request)?;
    match &shown.contents {
        Some(contents) if !context.json => output::bytes(contents),
        _ if context.json || is_printed => context.print(&shown, &engine, |shown| shown.drawing.trim_end().into()),
        _ => Ok(()),
    }
}
