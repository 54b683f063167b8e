//! `symlife lineage`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use symlife::lineage::{Lineage, Milestone};
use symlife::run::Run;
use symlife::{Error, Outputs, Result};

use crate::context::Context;
use crate::files::{self, Target, Targets};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife lineage runs/first:best
  symlife lineage runs/first:best --to dot | dot -Tsvg > tree.svg
  symlife lineage runs/first:elite --first-parents --out phylogeny.csv")]
pub struct Args {
    /// RUN:ID, RUN:best[@GENERATION], or RUN:elite[@GENERATION] for the tree that joins a whole elite
    individual: OsString,
    /// Format to write [default: that of --out's extension, else a table]
    #[arg(long, value_name = "FORMAT", alias = "format", ignore_case = true)]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show every ancestor in a table or graph, not an outline
    #[arg(long)]
    all: bool,
    /// Follow only first parents. The CSV is then one tree, as most phylogeny tools require
    #[arg(long)]
    first_parents: bool,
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

impl Format {
    fn of_file(path: &Path) -> Result<Format> {
        use Format::*;
        let extensions = [("", Table), ("txt", Table), ("dot", Dot), ("gv", Dot), ("csv", Csv)];
        files::format_of(path, &extensions, "table, dot or csv")
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let target = Targets::new(Outputs::default(), context.json).claim("out", args.out.as_deref(), None)?;
    let target = target.or((!context.json).then_some(Target::StandardOutput));
    let out = args.out.as_deref().unwrap_or(Path::new("-"));
    let format = args.to.map_or_else(|| Format::of_file(out), Ok)?;
    let individuals: Vec<_> = match Run::exists(&args.individual) {
        true => Vec::new(),
        false => context.names()?.genomes(&args.individual)?.into_iter().filter_map(|named| named.individual).collect(),
    };
    let Some((folder, _)) = individuals.first() else {
        return Err(Error::Input(format!(
            "{} is not an individual of a run: name one as RUN:ID, RUN:best or RUN:elite",
            args.individual.display()
        )));
    };
    let ids: Vec<_> = individuals.iter().map(|&(_, id)| id).collect();
    let mut lineage = Lineage::trace(&Run::open(folder)?, &ids, context.engine()?.monitor())?;
    if args.first_parents {
        lineage = lineage.first_parents();
    }
    if let Some(target) = &target {
        let text = match format {
            Format::Table => table(&lineage, args.all),
            Format::Dot => lineage.to_dot(args.all),
            Format::Csv => lineage.to_phylogeny_csv(),
        };
        target.save(text.as_bytes())?;
        if matches!(format, Format::Csv) && lineage.ancestors().iter().any(|ancestor| ancestor.parents.len() > 1) {
            output::note("Some ancestors have two parents. For tools that need a tree, add --first-parents.");
        }
    }
    if let Some(id) = lineage.common_root() {
        let joined = format!(" The CSV joins them under the id {id}, which is no individual's.");
        let is_joined = matches!(format, Format::Csv) && target.is_some();
        let (trees, joined) = (lineage.roots().len(), if is_joined { &*joined } else { "" });
        output::note(format_args!("These first parents form {trees} trees, each from a founder of its own.{joined}"));
    }
    if context.json { output::json(&lineage) } else { Ok(()) }
}

fn table(lineage: &Lineage, in_full: bool) -> String {
    let milestones = if in_full { lineage.in_full() } else { lineage.outline() };
    let mut text = format!("{:>7}  generation  {:<16}  {:<7}  live  fitness  from\n", "id", "operator", "box");
    for Milestone { ancestor, from, .. } in &milestones {
        let from = from.iter().map(|descent| match descent.through.is_empty() {
            true => descent.id.to_string(),
            false => format!("{} (then {descent})", descent.id),
        });
        let line = format!(
            "{:>7}  {:>10}  {:<16}  {:<7}  {:>4}  {:>7}  {}",
            ancestor.id,
            ancestor.generation.map_or(String::new(), |generation| generation.to_string()),
            ancestor.origin(),
            format!("{} x {}", ancestor.genome.width(), ancestor.genome.height()),
            ancestor.genome.population(),
            ancestor.fitness.map_or(String::new(), |fitness| format!("{fitness:.3}")),
            from.collect::<Vec<_>>().join(" + "),
        );
        text += &format!("{}\n", line.trim_end());
    }
    let operators =
        lineage.operators().into_iter().map(|(operator, count)| format!("{} {operator}", HumanCount(count)));
    let (all, operators) = (lineage.ancestors().len(), operators.collect::<Vec<_>>().join(", "));
    text += &format!("{} in this lineage: {operators}\n", HumanCount(all as u64));
    if milestones.len() < all {
        text += &format!("This outline shows {} of them, and --all shows every one.\n", milestones.len());
    }
    text
}
