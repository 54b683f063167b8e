//! Genomes on their way to and from the pages.
//!
//! [`naming::genome`] reads any file and standard input, so names are resolved here instead.

use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::naming::{self, NamedGenome};
use symlife::pattern::Pattern;
use symlife::run::Run;
use symlife::{Error, Genome, Result};

use super::Arena;
use super::folder::Folder;

const MAX_SIDE: u64 = 256;
/// What the picker shows of the folder. The rest can still be asked for by name.
const MAX_SHELF: usize = 60;
const MAX_SHELVED_BYTES: u64 = 20_000;
const PATTERN_EXTENSIONS: [&str; 6] = ["rle", "cells", "lif", "life", "mc", "gz"];

/// A genome as the pages hold it: `Genome` in `web/src/genome.js`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PageGenome {
    pub name: String,
    rows: Vec<String>,
    /// The rule that its file or run names.
    pub rule: Option<String>,
    pub origin: Option<Origin>,
    pub seams: Vec<u32>,
}

/// An individual of a run.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub run: String,
    pub id: u64,
}

fn check_size(name: &str, width: u64, height: u64) -> Result<()> {
    if width.max(height) > MAX_SIDE {
        return Err(Error::Input(format!(
            "{name} is {width} x {height}, and the arena takes sides up to {MAX_SIDE}. The commands take larger genomes"
        )));
    }
    Ok(())
}

impl PageGenome {
    fn new(name: &str, genome: &Genome) -> PageGenome {
        PageGenome { name: name.to_owned(), rows: genome.rows(), ..PageGenome::default() }
    }

    fn of_pattern(name: &str, pattern: &Pattern) -> Result<PageGenome> {
        let NamedGenome { genome, rule, seams, .. } = NamedGenome::from_pattern(name, pattern)?;
        check_size(name, genome.width().into(), genome.height().into())?;
        let rule = rule.and_then(|rule| rule.life_like()).map(|rule| rule.to_string());
        Ok(PageGenome { rule, seams, ..PageGenome::new(name, &genome) })
    }

    pub fn of_individual(run_name: &str, run: &Run, id: u64, genome: &Genome) -> PageGenome {
        PageGenome {
            rule: Some(run.parameters().game().rule.to_string()),
            origin: Some(Origin { run: run_name.to_owned(), id }),
            ..PageGenome::new(&format!("{run_name}:{id}"), genome)
        }
    }

    pub fn genome(&self) -> Result<Genome> {
        check_size(&self.name, self.rows.first().map_or(0, String::len) as u64, self.rows.len() as u64)?;
        Genome::from_rows(&self.rows)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Name(String),
    /// A pattern in any format.
    Text(String),
}

pub fn read(arena: &Arena, _: &mut Engine, source: Source) -> Result<PageGenome> {
    match source {
        Source::Name(name) => resolve(&arena.folder, &name),
        Source::Text(text) => {
            let title = text.lines().find_map(|line| line.strip_prefix("#N ").or(line.strip_prefix("!Name:")));
            let title = title.map(str::trim).filter(|title| (1..=80).contains(&title.len()));
            PageGenome::of_pattern(title.unwrap_or("pasted pattern"), &Pattern::parse(&text, "the pasted text")?)
        }
    }
}

/// The cells of a link first, so that a link means the same in every folder; then as the commands do.
fn resolve(folder: &Folder, name: &str) -> Result<PageGenome> {
    if let Some((width, height, body)) = cells_in_link(name) {
        check_size("the linked genome", width.into(), height.into())?;
        return Ok(PageGenome::new("linked pattern", &Genome::from_rle_body(width, height, body)?));
    }
    if let Some(path) = folder.file(name) {
        return PageGenome::of_pattern(name, &Pattern::read(path)?);
    }
    if let Some(genome) = naming::built_in(name) {
        return Ok(PageGenome::new(name, &genome));
    }
    if let Some((run, member)) = name.rsplit_once(':') {
        return in_run(run, &folder.run(run)?, member);
    }
    let pattern = Pattern::from_apgcode(name).map_err(|_| {
        Error::Input(format!(
            "{name:?} is not a file in {}, a built-in name, an apgcode or a run's genome (RUN:best)",
            folder.display()
        ))
    })?;
    PageGenome::of_pattern(name, &pattern)
}

/// Splits `WxH:BODY!`.
fn cells_in_link(name: &str) -> Option<(u32, u32, &str)> {
    let (size, body) = name.split_once(':').filter(|(_, body)| body.ends_with('!'))?;
    let (width, height) = size.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?, body))
}

fn in_run(name: &str, run: &Run, member: &str) -> Result<PageGenome> {
    let [id] = naming::ids_in_run(run, member)?[..] else {
        return Err(Error::Input(format!("{member:?} is not one genome of a run: write best, best@30 or an id")));
    };
    Ok(PageGenome::of_individual(name, run, id, &run.individual(id)?.genome))
}

/// What the picker offers, on titled shelves.
pub fn library(arena: &Arena, _: &mut Engine, _: IgnoredAny) -> Result<Vec<Value>> {
    let folder = &arena.folder;
    let contents = folder.contents();
    let champions = contents.runs.iter().take(MAX_SHELF).map(|run| format!("{run}:best"));
    let files = contents.files.into_iter().filter(|name| {
        let extension = Path::new(name).extension().unwrap_or_default();
        PATTERN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
            && folder
                .file(name)
                .and_then(|path| path.metadata().ok())
                .is_some_and(|file| file.len() <= MAX_SHELVED_BYTES)
    });
    let shelves: [(_, Vec<_>); 3] = [
        ("Built in", naming::built_ins().map(|entry| PageGenome::new(entry.name, &entry.genome)).collect()),
        ("The best of each run", champions.flat_map(|name| resolve(folder, &name)).collect()),
        ("Files in this folder", files.take(MAX_SHELF).flat_map(|name| resolve(folder, &name)).collect()),
    ];
    let stocked = shelves.into_iter().filter(|(_, genomes)| !genomes.is_empty());
    Ok(stocked.map(|(title, genomes)| json!({ "title": title, "genomes": genomes })).collect())
}
