//! Genomes and patterns by name.
//!
//! A name is, in this order: a pattern file, or `-` for standard input; a built-in, such as
//! `acorn`; an apgcode; or `RUN:best`, `RUN:best@30`, `RUN:1234`, `RUN:champion`, `RUN:elite` or `RUN:elite@30`.
//! Where several genomes are wanted, it may also be a folder of pattern files.

mod built_ins;
mod folder;
mod hill;
mod in_run;
mod named;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use crate::formats::pattern::{Pattern, is_apgcode};
use crate::model::contest::{Engine, Sources};
use crate::{Error, Genome, Result};
use built_ins::{BUILT_INS, Entry};
pub use folder::{Found, walk};
pub use hill::Hill;
pub use in_run::ids_in_run;
pub use named::NamedGenome;

/// A genome that needs no file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its name, such as `r-pentomino`.
    pub name: &'static str,
    /// What it is, in a few words.
    pub description: &'static str,
    /// Its cells and box.
    pub genome: Genome,
}

impl BuiltIn {
    fn new(&(name, description, rows): &Entry) -> BuiltIn {
        BuiltIn { name, description, genome: Genome::from_rows(rows).expect("the table is tested") }
    }
}

/// Every built-in genome.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
    BUILT_INS.iter().map(BuiltIn::new)
}

/// The built-in genome of this name, whatever its letter case, hyphens and spaces. No file is read.
pub fn built_in(name: &str) -> Option<Genome> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let wanted = letters(name);
    BUILT_INS.iter().find(|entry| letters(entry.0) == wanted).map(|entry| BuiltIn::new(entry).genome)
}

enum Resolved {
    Pattern(Cow<'static, Pattern>),
    Genomes(Vec<NamedGenome>),
    Folder,
}

/// Standard input can be read only once, but may be named twice.
fn standard_input() -> Result<&'static Pattern> {
    static READ: OnceLock<Result<Pattern, String>> = OnceLock::new();
    let read = || Pattern::from_reader(io::stdin().lock(), "standard input").map_err(|cause| cause.to_string());
    READ.get_or_init(read).as_ref().map_err(|cause| Error::Input(cause.clone()))
}

fn resolve(name: &OsStr, engine: &mut Engine) -> Result<Resolved> {
    let (path, text) = (Path::new(name), name.to_string_lossy());
    let owned = |pattern| Resolved::Pattern(Cow::Owned(pattern));
    if name == "-" {
        return Ok(Resolved::Pattern(Cow::Borrowed(standard_input()?)));
    }
    if path.exists() && !path.is_dir() {
        return Pattern::read(path).map(owned);
    }
    if let Some(genome) = built_in(&text) {
        return Ok(owned(Pattern::from_genome(&genome)));
    }
    if is_apgcode(&text) && !text.contains([':', '.', '/', '\\']) {
        return Pattern::from_apgcode(&text).map(owned);
    }
    if path.is_dir() {
        return Ok(Resolved::Folder);
    }
    in_run::resolve(name, engine).ok_or_else(|| unknown(path))?.map(Resolved::Genomes)
}

fn unknown(path: &Path) -> Error {
    let name = path.to_string_lossy();
    if let Err(cause) = path.try_exists()
        && cause.kind() == io::ErrorKind::PermissionDenied
    {
        return Error::Input(format!("{name}: cannot read it: {cause}"));
    }
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &name.to_lowercase());
    let known = BUILT_INS.iter().map(|entry| entry.0).filter(|known| name.len() < 40 && distance(known) <= 2);
    let hint = known.min_by_key(distance).map_or_else(
        || format!("the built-in names are {}", Vec::from_iter(BUILT_INS.iter().map(|entry| entry.0)).join(", ")),
        |nearest| format!("did you mean {nearest}?"),
    );
    Error::Input(format!("{name:?} is not a file, a built-in name, an apgcode or a run's genome (RUN:best): {hint}"))
}

fn only(name: &OsStr, genomes: Vec<NamedGenome>) -> Result<NamedGenome> {
    let count = genomes.len();
    <[NamedGenome; 1]>::try_from(genomes).map(|[genome]| genome).map_err(|_| {
        Error::Input(format!(
            "{} names {count} genomes, but one is wanted here: use RUN:best or RUN:ID",
            name.display()
        ))
    })
}

fn is_a_folder(name: &OsStr) -> Error {
    let name = name.display();
    Error::Input(format!("{name} is a folder: name a pattern file in it or, if it is a run, {name}:best"))
}

/// Reads the names of one job, and keeps what their sources say about its games.
#[derive(Default)]
pub struct Names {
    engine: Engine,
    /// Those of every genome that was read.
    pub sources: Sources,
}

impl Names {
    /// The engine plays the play-off that chooses a run's champion.
    pub fn on(engine: Engine) -> Names {
        Names { engine, sources: Sources::default() }
    }

    /// The one genome that a name stands for.
    pub fn genome(&mut self, name: impl AsRef<OsStr>) -> Result<NamedGenome> {
        let name = name.as_ref();
        let named = match resolve(name, &mut self.engine)? {
            Resolved::Pattern(pattern) => NamedGenome::from_pattern(name.to_string_lossy(), &pattern),
            Resolved::Genomes(genomes) => only(name, genomes),
            Resolved::Folder => Err(is_a_folder(name)),
        };
        named.inspect(|named| named.add_to(&mut self.sources))
    }

    /// The genomes that a name stands for: a whole elite, the patterns in a folder and below it, or just one.
    ///
    /// A folder is refused if any of its files is no genome. [`gather`](Self::gather) leaves such files out.
    pub fn genomes(&mut self, name: impl AsRef<OsStr>) -> Result<Vec<NamedGenome>> {
        let mut skipped = Vec::new();
        let genomes = self.gather(name, &mut skipped)?;
        skipped.into_iter().next().map_or(Ok(genomes), |reason| Err(Error::Input(reason)))
    }

    /// As [`genomes`](Self::genomes), but each file of a folder that is no genome is left out, with its path and the
    /// reason in `skipped`.
    pub fn gather(&mut self, name: impl AsRef<OsStr>, skipped: &mut Vec<String>) -> Result<Vec<NamedGenome>> {
        let name = name.as_ref();
        let genomes = match resolve(name, &mut self.engine)? {
            Resolved::Pattern(pattern) => vec![NamedGenome::from_pattern(name.to_string_lossy(), &pattern)?],
            Resolved::Genomes(genomes) => genomes,
            Resolved::Folder => folder::genomes(Path::new(name), skipped)?,
        };
        genomes.iter().for_each(|named| named.add_to(&mut self.sources));
        Ok(genomes)
    }

    /// The pattern that a name stands for. It keeps its colours, rule and grid, and may be far larger than a genome.
    pub fn pattern(&mut self, name: impl AsRef<OsStr>) -> Result<Pattern> {
        let name = name.as_ref();
        match resolve(name, &mut self.engine)? {
            Resolved::Pattern(pattern) => Ok(pattern.into_owned()),
            Resolved::Genomes(genomes) => {
                let NamedGenome { genome, rule, .. } = only(name, genomes)?;
                Ok(rule.into_iter().fold(Pattern::from_genome(&genome), Pattern::with_rule))
            }
            Resolved::Folder => Err(is_a_folder(name)),
        }
    }
}

/// [`Names::genome`], on the default engine.
pub fn genome(name: impl AsRef<OsStr>) -> Result<NamedGenome> {
    Names::default().genome(name)
}

/// [`Names::genomes`], on the default engine.
pub fn genomes(name: impl AsRef<OsStr>) -> Result<Vec<NamedGenome>> {
    Names::default().genomes(name)
}

/// [`Names::gather`], on the default engine.
pub fn gather(name: impl AsRef<OsStr>, skipped: &mut Vec<String>) -> Result<Vec<NamedGenome>> {
    Names::default().gather(name, skipped)
}

/// [`Names::pattern`], on the default engine.
pub fn pattern(name: impl AsRef<OsStr>) -> Result<Pattern> {
    Names::default().pattern(name)
}
