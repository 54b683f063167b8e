//! Files of parameters: TOML, the original's `model_parameters.py`, and a run's `run.json`.

use std::path::Path;

use crate::formats::settings::parse_toml;
use crate::formats::text::read_text;
use crate::model::contest::{Engine, Sources};
use crate::model::evolution::{Overrides, canonical_name};
use crate::store::naming::Names;
use crate::store::{import, naming, run};
use crate::{Error, Genome, Result};

/// Room for a `run.json` with thousands of large genomes.
const MAX_BYTES: u64 = 64 << 20;

impl Overrides {
    /// Reads a TOML file of parameters, the original's `model_parameters.py` (which is never
    /// executed), or a `run.json`, whose run it replays.
    ///
    /// In TOML, `from` and `against` are lists of genome names. A path in them may start from the
    /// file's folder. A parameter that `model_parameters.py` computes must be [set](Self::set) afterwards.
    pub fn read(path: &Path) -> Result<Overrides> {
        let text = read_text(path, MAX_BYTES)?;
        let located = |cause: Error| Error::Input(format!("{}: {cause}", path.display()));
        if text.trim_start().starts_with('{') {
            return run::replaying(&text, path).map_err(located);
        }
        // The second test finds a renamed copy, or one that comes through a pipe.
        let is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
            || line_of(&text, "log_directory").is_some();
        let (table, unread) = match is_python {
            true => import::read_model_parameters(&text, &path.display().to_string())?,
            false => (parse_toml(&text).map_err(located)?, Default::default()),
        };
        let at_its_line = |(key, cause)| match line_of(&text, key) {
            Some(line) => Error::Input(format!("{}, line {line}: {cause}", path.display())),
            None => located(cause),
        };
        let mut overrides =
            Overrides::from_entries(&table, path.parent().unwrap_or(Path::new(""))).map_err(at_its_line)?;
        (overrides.as_published, overrides.unread) = (is_python, unread);
        Ok(overrides)
    }

    /// An error comes with its key.
    fn from_entries<'a>(table: &'a toml::Table, folder: &Path) -> Result<Overrides, (&'a str, Error)> {
        let mut overrides = Overrides::default();
        let mut seen = Vec::new();
        for (key, value) in table {
            let mut take = || {
                if value.is_table() {
                    return Err(Error::Input(format!(
                        "[{key}] is a section: parameters stand alone, as in pop_size = 100"
                    )));
                }
                let name = canonical_name(key)?;
                if seen.contains(&name) {
                    return Err(Error::Input(format!("{key} sets {name} a second time")));
                }
                seen.push(name);
                overrides.set_toml(name, value, folder)
            };
            take().map_err(|cause| (key.as_str(), cause))?;
        }
        Ok(overrides)
    }

    /// Sets one key from a file in `folder`.
    pub(crate) fn set_toml(&mut self, key: &str, value: &toml::Value, folder: &Path) -> Result<()> {
        match (canonical_name(key)?, value) {
            ("from", _) => (self.from, self.sources[0]) = genomes("from", value, folder)?,
            ("against", _) => (self.against, self.sources[1]) = genomes("against", value, folder)?,
            (name, toml::Value::String(text)) => self.set(name, text)?,
            (name, _) => self.set(name, value)?,
        }
        Ok(())
    }
}

fn genomes(key: &str, value: &toml::Value, folder: &Path) -> Result<(Vec<Genome>, Sources)> {
    let (mut genomes, mut names) = (Vec::new(), Names::on(&Engine::default()));
    for name in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        let refusal = || format!("{key} holds {name}: it takes names of genomes, as in {key} = [\"acorn\"]");
        let name = name.as_str().ok_or_else(|| Error::Input(refusal()))?;
        genomes.extend(named(name, folder, &mut names)?);
    }
    Ok((genomes, names.sources))
}

/// The genomes of a name, whose path may start from `folder`.
fn named(name: &str, folder: &Path, names: &mut Names) -> Result<Vec<Genome>> {
    let run = name.rsplit_once(':').map(|(run, _)| folder.join(run));
    let is_folder = folder.join(name).is_dir() && naming::built_in(name).is_none();
    let is_beside = folder.join(name).is_file() || is_folder || run.is_some_and(|run| run.is_dir());
    names.cells(&[if is_beside { folder.join(name).into() } else { name.into() }])
}

/// The number of the line that sets a key.
fn line_of(text: &str, key: &str) -> Option<usize> {
    let sets_key =
        |line: &str| line.split('=').next().is_some_and(|left| left.trim().trim_matches(['"', '[', ']']) == key);
    Some(text.lines().position(sets_key)? + 1)
}
