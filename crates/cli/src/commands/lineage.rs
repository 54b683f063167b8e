//! `symlife lineage`.

use std::path::{Path, PathBuf};

use symlife::Result;
use symlife::lineage::{Lineage, Milestone};
use symlife::outputs::{Outputs, format_of};
use symlife::text::with_commas;
use symlife::verbs::{self, LineageRequest};

use crate::context::Context;
use crate::{output, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife lineage runs/first:best
  symlife lineage runs/first:best --to dot | dot -Tsvg > tree.svg
  symlife lineage runs/first:elite --first-parents --out phylogeny.csv")]
pub struct Args {
    #[command(flatten)]
    request: LineageRequest,
    /// Format to write [default: that of --out's extension, else a table]
    #[arg(long, value_name = "FORMAT", alias = "format", ignore_case = true)]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show every ancestor in a table or graph, not an outline
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table for people
    Table,
    /// A Graphviz graph
    #[value(aliases = ["graphviz", "gv"])]
    Dot,
    /// Every ancestor, in the ALife data standard's phylogeny format
    #[value(alias = "alife")]
    Csv,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    use Format::*;
    context.is_piped(&[("out", &args.out)])?;
    let out = args.out.as_deref().or((!context.json).then_some(Path::new("-")));
    let target = out.map(|out| Outputs::default().claim("out", out)).transpose()?;
    let extensions = [("", Table), ("txt", Table), ("dot", Dot), ("gv", Dot), ("csv", Csv)];
    let format =
        args.to.map_or_else(|| format_of(out.unwrap_or("-".as_ref()), &extensions, "table, dot or csv"), Ok)?;
    let (lineage, mut engine) = context.call(verbs::lineage, &args.request)?;
    if let Some(target) = &target {
        let text = match format {
            Table => table(&lineage, args.all),
            Dot => lineage.to_dot(args.all),
            Csv => lineage.to_phylogeny_csv(),
        };
        progress::show(&mut engine, "games", |engine| target.save(text.as_bytes(), engine.monitor()))?;
        if matches!(format, Csv) && lineage.ancestors().iter().any(|ancestor| ancestor.parents.len() > 1) {
            output::note("Some ancestors have two parents. For tools that need a tree, add --first-parents.");
        }
    }
    if let Some(id) = lineage.common_root() {
        let joined = format!(" The CSV joins them under the id {id}, which is no individual's.");
        let is_joined = matches!(format, Csv) && target.is_some();
        let (trees, joined) = (lineage.roots().len(), if is_joined { &*joined } else { "" });
        output::note(format_args!("These first parents form {trees} trees, each from a founder of its own.{joined}"));
    }
    if context.json { context.print(&lineage, &engine, |_| String::new()) } else { Ok(()) }
}

fn table(lineage: &Lineage, in_full: bool) -> String {
    let milestones = if in_full { lineage.in_full() } else { lineage.outline() };
    let rows = milestones.iter().map(|Milestone { ancestor, from, .. }| {
        let from = from.iter().map(|descent| match descent.through.is_empty() {
            true => descent.id.to_string(),
            false => format!("{} (then {descent})", descent.id),
        });
        let (id, genome, from) = (ancestor.id, &ancestor.genome, Vec::from_iter(from).join(" + "));
        let generation = ancestor.generation.map_or(String::new(), |generation| generation.to_string());
        let fitness = ancestor.fitness.map_or(String::new(), |fitness| format!("{fitness:.3}"));
        let cells = format!("{} x {}\t{}", genome.width(), genome.height(), genome.population());
        format!("{id}\t{generation}\t{}\t{cells}\t{fitness}\t{from}", ancestor.origin())
    });
    let mut text = output::table("id\tgeneration\toperator\tbox\tlive\tfitness\tfrom", rows) + "\n";
    let operators =
        lineage.operators().into_iter().map(|(operator, count)| format!("{} {operator}", with_commas(count)));
    let (all, operators) = (lineage.ancestors().len(), operators.collect::<Vec<_>>().join(", "));
    text += &format!("{} in this lineage: {operators}\n", with_commas(all as u64));
    if milestones.len() < all {
        text += &format!("This outline shows {} of them, and --all shows every one.\n", milestones.len());
    }
    text
}
