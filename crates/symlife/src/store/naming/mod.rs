//! Genomes and patterns by name.
//!
//! A name is, in this order: a pattern file, or `-` for standard input; a built-in, such as
//! `acorn`; an apgcode; or `RUN:best`, `RUN:best@30`, `RUN:1234`, `RUN:champion`, `RUN:elite` or `RUN:elite@30`.
//! Where several genomes are wanted, it may also be a folder of pattern files.

mod built_ins;
mod folder;
mod given;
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
pub(crate) use folder::{Found, walk};
pub use given::{Given, Skipped};
pub(crate) use hill::Hill;
#[doc(hidden)]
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

enum Resolved<'a> {
    Pattern(Cow<'a, Pattern>),
    Genomes(Vec<NamedGenome>),
    Folder,
}

/// Standard input can be read only once, but may be named twice.
fn standard_input() -> Result<&'static Pattern> {
    static READ: OnceLock<Result<Pattern, String>> = OnceLock::new();
    let read = || Pattern::from_reader(io::stdin().lock(), "standard input").map_err(|cause| cause.to_string());
    READ.get_or_init(read).as_ref().map_err(|cause| Error::Input(cause.clone()))
}

fn resolve(name: &OsStr, engine: &mut Engine) -> Result<Resolved<'static>> {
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

fn label(given: &Given) -> Cow<'_, str> {
    given.name().map(Path::to_string_lossy).unwrap_or_default()
}

fn only(given: &Given, genomes: Vec<NamedGenome>) -> Result<NamedGenome> {
    let (name, count) = (label(given), genomes.len());
    let refusal = |_| format!("{name} names {count} genomes, but one is wanted here: use RUN:best or RUN:ID");
    <[NamedGenome; 1]>::try_from(genomes).map(|[genome]| genome).map_err(refusal).map_err(Error::Input)
}

fn is_a_folder(given: &Given) -> Error {
    let name = label(given);
    Error::Input(format!("{name} is a folder: name a pattern file in it or, if it is a run, {name}:best"))
}

/// Reads the genomes of one job, and keeps what their sources say about its games.
pub struct Names {
    engine: Engine,
    /// Those of every genome that was read.
    pub sources: Sources,
}

impl Names {
    /// An engine like this one plays the play-off that chooses a run's champion.
    pub fn on(engine: &Engine) -> Names {
        Names { engine: engine.another().with_monitor(engine.monitor().clone()), sources: Sources::default() }
    }

    /// The one genome that is given.
    pub fn genome(&mut self, given: &Given) -> Result<NamedGenome> {
        let named = match self.resolve(given)? {
            Resolved::Pattern(pattern) => NamedGenome::from_pattern(label(given), &pattern),
            Resolved::Genomes(genomes) => only(given, genomes),
            Resolved::Folder => Err(is_a_folder(given)),
        };
        named.inspect(|named| named.add_to(&mut self.sources))
    }

    /// Each genome that a name stands for: a whole elite, the patterns in a folder and below it, or just one.
    ///
    /// A file that holds no genome comes with the reason, but a name that stands for nothing is an error. The sources
    /// are not noted, since the caller decides who plays.
    pub fn each(&mut self, given: &Given) -> Result<Vec<Result<NamedGenome, Skipped>>> {
        let skip = |cause| Skipped::new(&label(given), cause);
        Ok(match self.resolve(given) {
            Ok(Resolved::Pattern(pattern)) => vec![NamedGenome::from_pattern(label(given), &pattern).map_err(skip)],
            Ok(Resolved::Genomes(genomes)) => genomes.into_iter().map(Ok).collect(),
            Ok(Resolved::Folder) => folder::genomes(given.name().expect("a folder has a name"))?,
            Err(cause @ Error::Input(_)) if given.name().is_some_and(Path::exists) => vec![Err(skip(cause))],
            Err(other) => return Err(other),
        })
    }

    /// All the genomes of these names. A folder is refused if any of its files holds no genome.
    pub fn genomes(&mut self, given: &[Given]) -> Result<Vec<NamedGenome>> {
        let mut genomes = Vec::new();
        for given in given {
            let all = self.each(given)?;
            if all.is_empty() {
                return Err(Error::Input(format!("{} is a folder that holds no files", label(given))));
            }
            for found in all {
                let named = found.map_err(|skipped| Error::Input(skipped.to_string()))?;
                named.add_to(&mut self.sources);
                genomes.push(named);
            }
        }
        Ok(genomes)
    }

    /// The same without their names.
    pub fn cells(&mut self, given: &[Given]) -> Result<Vec<Genome>> {
        Ok(self.genomes(given)?.into_iter().map(|named| named.genome).collect())
    }

    /// The pattern that is given. It keeps its colours, rule and grid, and may be far larger than a genome.
    pub fn pattern(&mut self, given: &Given) -> Result<Pattern> {
        match self.resolve(given)? {
            Resolved::Pattern(pattern) => Ok(pattern.into_owned()),
            Resolved::Genomes(genomes) => {
                let NamedGenome { genome, rule, .. } = only(given, genomes)?;
                Ok(rule.into_iter().fold(Pattern::from_genome(&genome), Pattern::with_rule))
            }
            Resolved::Folder => Err(is_a_folder(given)),
        }
    }

    fn resolve<'a>(&mut self, given: &'a Given) -> Result<Resolved<'a>> {
        match given {
            Given::Name(name) => resolve(name.as_os_str(), &mut self.engine),
            Given::Genome(named) => Ok(Resolved::Genomes(vec![named.clone()])),
            Given::Pattern(pattern) => Ok(Resolved::Pattern(Cow::Borrowed(pattern))),
        }
    }
}
