//! Genomes on their way to and from the pages.
//!
//! [`naming::Names`] reads any file and standard input, so names are resolved here instead.

use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use symlife::contest::{Engine, GameSettings, Sources};
use symlife::evolution::Birth;
use symlife::naming::{self, BuiltIn, NamedGenome};
use symlife::pattern::{EXTENSIONS, Pattern};
use symlife::run::Run;
use symlife::{Error, Genome, Result};

use crate::Arena;
use crate::folder::{Contents, Folder};

const MAX_SIDE: u64 = symlife::link::MAX_SIDE as u64;
/// What the picker shows of the folder. The rest can still be asked for by name.
const MAX_SHELF: usize = 60;
const MAX_SHELVED_BYTES: u64 = 20_000;

/// A genome as the pages hold it: `Genome` in `web/src/genome.js`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PageGenome {
    pub name: String,
    /// With `|` for a border.
    rows: Vec<String>,
    /// The rule that its file or run names.
    pub rule: Option<String>,
    /// The scoring of its run.
    scoring: Option<String>,
    pub origin: Option<Origin>,
    pub seams: Vec<u32>,
}

/// An individual of a run.
#[derive(Clone, Serialize, Deserialize)]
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

fn is_pattern_file(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

impl PageGenome {
    pub fn new(name: &str, genome: &Genome) -> PageGenome {
        PageGenome { name: name.to_owned(), rows: genome.marked_rows(), ..PageGenome::default() }
    }

    /// It has this name unless it brings its own.
    fn of_pattern(name: &str, pattern: &Pattern) -> Result<PageGenome> {
        let name = pattern.credit().title.as_deref().unwrap_or(name);
        let named = NamedGenome::from_pattern(name, pattern)?;
        let (rule, NamedGenome { genome, seams, .. }) = (named.rule_name(), named);
        check_size(name, genome.width().into(), genome.height().into())?;
        Ok(PageGenome { rule, seams, ..PageGenome::new(name, &genome) })
    }

    pub fn of_individual(run_name: &str, game: &GameSettings, id: u64, genome: &Genome) -> PageGenome {
        PageGenome {
            rule: Some(game.rule.to_string()),
            scoring: Some(game.scoring.to_string()),
            origin: Some(Origin { run: run_name.to_owned(), id }),
            ..PageGenome::new(&format!("{run_name}:{id}"), genome)
        }
    }

    /// What these genomes' files and runs say about their games.
    pub fn sources(genomes: &[&PageGenome]) -> Result<Sources> {
        let mut sources = Sources::default();
        for PageGenome { name, rule, scoring, .. } in genomes {
            sources.add(name, rule.as_deref(), scoring.as_deref().map(str::parse).transpose().map_err(Error::Input)?);
        }
        Ok(sources)
    }

    /// As a verb takes it, with the rule of its source.
    pub fn named(&self) -> Result<NamedGenome> {
        let mut named = NamedGenome::from(self.genome()?);
        (named.name, named.seams) = (self.name.clone(), self.seams.clone());
        named.rule = self.rule.as_deref().map(str::parse).transpose().map_err(Error::Input)?;
        // Only the name of a file or of a run's genome has folders to lose.
        named.credit.title = (self.origin.is_none() && !is_pattern_file(&self.name)).then(|| self.name.clone());
        Ok(named)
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

pub fn read(arena: &Arena, engine: &mut Engine, source: Source) -> Result<PageGenome> {
    match source {
        Source::Name(name) => resolve(arena.folder.as_ref(), &name, engine),
        Source::Text(text) => PageGenome::of_pattern("pasted pattern", &Pattern::parse(&text, "the pasted text")?),
    }
}

/// The cells of a link first, so that a link means the same in every folder; then as the commands do.
fn resolve(folder: Option<&Folder>, name: &str, engine: &mut Engine) -> Result<PageGenome> {
    let in_link = cells_in_link(name);
    if let Some((width, height, body)) = in_link.filter(|(.., body)| body.ends_with('!')) {
        check_size("the linked genome", width.into(), height.into())?;
        return Ok(PageGenome::new("linked pattern", &Genome::from_rle_body(width, height, body)?));
    }
    if let Some(path) = folder.and_then(|folder| folder.file(name)) {
        return PageGenome::of_pattern(name, &Pattern::read(path)?);
    }
    if let Some(genome) = naming::built_in(name) {
        return Ok(PageGenome::new(name, &genome));
    }
    let run = folder.zip(name.rsplit_once(':')).map(|(folder, (run, member))| (run, folder.run(run), member));
    match run {
        Some((name, Ok(run), member)) => return in_run(name, &run, member, engine),
        _ if in_link.is_some() => {
            return Err(Error::Input("the link is incomplete: a genome's cells end with a !".into()));
        }
        Some((_, Err(cause), _)) => return Err(cause),
        None => {}
    }
    let pattern = Pattern::from_apgcode(name).map_err(|_| {
        let more = folder.map(|folder| format!(", nor a file or a run's genome (RUN:best) in {}", folder.display()));
        let shown: String = name.chars().take(80).collect();
        Error::Input(format!("{shown:?} is not a built-in name or an apgcode{}", more.unwrap_or_default()))
    })?;
    PageGenome::of_pattern(name, &pattern)
}

/// Splits `WxH:BODY`.
fn cells_in_link(name: &str) -> Option<(u32, u32, &str)> {
    let (size, body) = name.split_once(':')?;
    let (width, height) = size.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?, body))
}

fn in_run(name: &str, run: &Run, member: &str, engine: &mut Engine) -> Result<PageGenome> {
    let [id] = naming::ids_in_run(run, member, engine)?[..] else {
        return Err(Error::Input(format!("{member:?} is not one genome of a run: write best, best@30 or an id")));
    };
    let Birth { genome, seam, .. } = run.individual(id)?;
    Ok(PageGenome {
        seams: Vec::from_iter(seam),
        ..PageGenome::of_individual(name, &run.parameters().game(), id, &genome)
    })
}

pub fn is_king(entry: &BuiltIn) -> bool {
    entry.name.starts_with("king-")
}

fn built_ins(wanted: impl Fn(&BuiltIn) -> bool) -> Vec<PageGenome> {
    naming::built_ins().filter(wanted).map(|entry| PageGenome::new(entry.name, &entry.genome)).collect()
}

pub fn kings(_: &Arena, _: &mut Engine, _: IgnoredAny) -> Result<Vec<PageGenome>> {
    Ok(built_ins(is_king))
}

/// What the picker offers, on titled shelves.
pub fn library(arena: &Arena, engine: &mut Engine, _: IgnoredAny) -> Result<Vec<Value>> {
    let mut shelves = vec![("Kings", built_ins(is_king)), ("Built in", built_ins(|entry| !is_king(entry)))];
    if let Some(folder) = &arena.folder {
        let Contents { runs, files, .. } = folder.contents();
        let is_small = |name: &str| {
            folder.file(name).and_then(|path| path.metadata().ok()).is_some_and(|file| file.len() <= MAX_SHELVED_BYTES)
        };
        let files = files.into_iter().filter(|name| is_pattern_file(name) && is_small(name));
        let bests = runs.iter().map(|run| format!("{run}:best"));
        let mut read = |name: String| resolve(Some(folder), &name, engine);
        shelves.push(("The best of each run", bests.take(MAX_SHELF).flat_map(&mut read).collect()));
        shelves.push(("Files in this folder", files.take(MAX_SHELF).flat_map(read).collect()));
    }
    let stocked = shelves.into_iter().filter(|(_, genomes)| !genomes.is_empty());
    Ok(stocked.map(|(title, genomes)| json!({ "title": title, "genomes": genomes })).collect())
}
