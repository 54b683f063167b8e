//! Genomes and patterns by name.
//!
//! A name is, in this order: a pattern file, or `-` for standard input; a built-in, such as
//! `acorn`; an apgcode; or `RUN:best`, `RUN:best@30`, `RUN:1234`, `RUN:elite` or `RUN:elite@30`.

mod built_ins;
mod folder;
mod in_run;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::pattern::{Pattern, SourceRule, is_apgcode};
use crate::{Error, Genome, Result, Rule};
use built_ins::{BUILT_INS, Entry};
#[doc(hidden)]
pub use folder::{Found, walk};
#[doc(hidden)]
pub use in_run::ids_in_run;

/// A genome, with what its source says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedGenome {
    /// The name as it was given. A member of an elite is `RUN:ID`.
    pub name: String,
    /// Its cells and box.
    pub genome: Genome,
    /// The rule that its file or run names.
    pub rule: Option<SourceRule>,
    /// The columns between its partners: those that a picture marks with `|`, or the seam of a run's fusion.
    pub seams: Vec<u32>,
    /// The folder of its run and its id there, if it comes from a run.
    pub individual: Option<(PathBuf, u64)>,
}

impl NamedGenome {
    /// A pattern as a genome. An error begins with the name.
    #[doc(hidden)]
    pub fn from_pattern(name: impl Into<String>, pattern: &Pattern) -> Result<NamedGenome> {
        let name = name.into();
        let genome = pattern.to_genome().map_err(|cause| Error::Input(format!("{name}: {cause}")))?;
        Ok(NamedGenome {
            name,
            genome,
            rule: pattern.rule().cloned(),
            seams: pattern.seams().to_vec(),
            individual: None,
        })
    }

    /// A warning, if the source names a rule whose live cells behave otherwise than under this one.
    #[doc(hidden)]
    pub fn rule_warning(&self, played: Rule) -> Option<String> {
        let named = self.rule.as_ref().filter(|named| named.life_like() != Some(played))?;
        Some(format!("{} is for rule {named}, but the rule here is {played}", self.name))
    }
}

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
}

/// Standard input can be read only once, but may be named twice.
fn standard_input() -> Result<&'static Pattern> {
    static READ: OnceLock<Result<Pattern, String>> = OnceLock::new();
    let read = || Pattern::from_reader(io::stdin().lock(), "standard input").map_err(|cause| cause.to_string());
    READ.get_or_init(read).as_ref().map_err(|cause| Error::Input(cause.clone()))
}

fn resolve(name: &OsStr) -> Result<Resolved> {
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
    in_run::resolve(&text).ok_or_else(|| unknown(path))?.map(Resolved::Genomes)
}

fn unknown(path: &Path) -> Error {
    let name = path.to_string_lossy();
    if path.is_dir() {
        return Error::Input(format!("{name} is a folder: name a pattern file in it or, if it is a run, {name}:best"));
    }
    if let Err(cause) = path.try_exists()
        && cause.kind() == io::ErrorKind::PermissionDenied
    {
        return Error::Input(format!("{name}: cannot read it: {cause}"));
    }
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &name.to_lowercase());
    let known = BUILT_INS.iter().map(|entry| entry.0).filter(|known| name.len() < 40 && distance(known) <= 2);
    let hint = known.min_by_key(distance).map_or_else(
        || "`symlife show --list` lists the built-in names".into(),
        |nearest| format!("did you mean {nearest}?"),
    );
    Error::Input(format!("{name:?} is not a file, a built-in name, an apgcode or a run's genome (RUN:best): {hint}"))
}

/// The genomes that a name stands for: a whole elite, or just one.
pub fn genomes(name: impl AsRef<OsStr>) -> Result<Vec<NamedGenome>> {
    match resolve(name.as_ref())? {
        Resolved::Pattern(pattern) => Ok(vec![NamedGenome::from_pattern(name.as_ref().to_string_lossy(), &pattern)?]),
        Resolved::Genomes(genomes) => Ok(genomes),
    }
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

/// The one genome that a name stands for.
pub fn genome(name: impl AsRef<OsStr>) -> Result<NamedGenome> {
    only(name.as_ref(), genomes(name.as_ref())?)
}

/// The pattern that a name stands for. It keeps its colours, rule and grid, and may be far larger than a genome.
pub fn pattern(name: impl AsRef<OsStr>) -> Result<Pattern> {
    match resolve(name.as_ref())? {
        Resolved::Pattern(pattern) => Ok(pattern.into_owned()),
        Resolved::Genomes(genomes) => {
            let NamedGenome { genome, rule, .. } = only(name.as_ref(), genomes)?;
            Ok(rule.into_iter().fold(Pattern::from_genome(&genome), Pattern::with_rule))
        }
    }
}
