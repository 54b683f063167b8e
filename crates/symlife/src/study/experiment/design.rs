//! Experiment files: configurations, a grid of parameter values, and replicates.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::folder::{check_name, shortened};
use crate::error::within;
use crate::formats::settings::parse_toml;
use crate::formats::text;
use crate::model::evolution::{Overrides, canonical_name, whole_number};
use crate::study::analysis::{Measure, Survey};
use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most runs in one experiment.
pub(super) const MAX_RUNS: usize = 100_000;
/// The keys of a file that are not parameters.
const OWN_KEYS: [&str; 8] =
    ["title", "replicates", "measures", "only_measures", "every", "patterns", "configurations", "grid"];

/// What an experiment is to run, as its file says.
#[derive(Clone, Debug)]
pub struct Design {
    pub(super) title: Option<String>,
    pub(super) rng_seed: Option<u64>,
    pub(super) survey: Survey,
    pub(super) configurations: Vec<Variant>,
}

/// A configuration, before the command line has had its say.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub name: String,
    pub replicates: u32,
    pub overrides: Overrides,
    /// The parameters whose values its name stands for, each with the table that sets it.
    pub own_keys: Vec<(&'static str, &'static str)>,
}

impl Design {
    fn built_in(name: &str) -> Option<Design> {
        let text = match name {
            "paper" => include_str!("paper.toml"),
            "journal" => concat!(
                "measures = ['past_winners_top10']\n",
                include_str!("paper.toml"),
                "[configurations.layer4-mutualism]\nlayer = 4\nimmediate_symbiosis_flag = true"
            ),
            "symbiotes" => include_str!("symbiotes.toml"),
            "boards" => include_str!("boards.toml"),
            _ => return None,
        };
        Some(Design::parse(text).expect("the built-in files are valid"))
    }

    /// The design in a file, or else a built-in one: `paper`, with 12 runs each of `layer1` to `layer4` and
    /// `layer4-shuffled`; `journal`, which adds `layer4-mutualism` and the measure `past_winners_top10`; `symbiotes`,
    /// the 40 runs with borders of 2022; or `boards`, which repeats layers 1, 3 and 4 with one board for all.
    pub fn named(name: impl AsRef<Path>) -> Result<Design> {
        let name = name.as_ref();
        name.to_str().filter(|_| !name.is_file()).and_then(Design::built_in).map_or_else(|| Design::read(name), Ok)
    }

    /// Reads an experiment file. The paths in it count from its own folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Design> {
        let path = path.as_ref();
        let text = text::read_text(path, MAX_FILE_BYTES)?;
        within(path.display(), Design::parse_in(&text, path.parent().unwrap_or(Path::new(""))))
    }

    /// Reads the TOML of an experiment file.
    pub fn parse(text: &str) -> Result<Design> {
        Design::parse_in(text, Path::new(""))
    }

    fn parse_in(text: &str, folder: &Path) -> Result<Design> {
        let mut table = parse_toml(text)?;
        if table.is_empty() {
            return Err(Error::Input("it sets nothing: give it a parameter, or a line like replicates = 12".into()));
        }
        let title = take(&mut table, "title", "text in quotes")?;
        let patterns: Option<PathBuf> = take(&mut table, "patterns", "a folder's name in quotes")?;
        let mut measures = |key| {
            let names: Vec<String> = take(&mut table, key, "a list of names in quotes")?.unwrap_or_default();
            names.iter().map(|name| name.parse().map_err(Error::Input)).collect::<Result<Vec<Measure>>>()
        };
        let (measures, only_measures) = (measures("measures")?, measures("only_measures")?);
        let every = take(&mut table, "every", "a whole number of generations")?;
        let named: Table =
            take(&mut table, "configurations", "tables, as in [configurations.NAME]")?.unwrap_or_default();
        let grid: Table = take(&mut table, "grid", "a table of lists, under [grid]")?.unwrap_or_default();

        let unnamed =
            Variant { name: String::new(), replicates: 12, overrides: Overrides::default(), own_keys: Vec::new() };
        let mut shared = unnamed.with(table, folder)?;
        let rng_seed = shared.overrides.rng_seed.take();
        let mut configurations = if named.is_empty() { vec![shared.clone()] } else { Vec::new() };
        for (name, value) in named {
            let place = format!("[configurations.{name}]");
            let Value::Table(table) = value else {
                return Err(Error::Input(format!("configurations.{name} is {value}: it must be a table, {place}")));
            };
            check_name(&name)?;
            let own_keys =
                table.keys().filter_map(|key| Some((canonical_name(key).ok()?, "this configuration"))).collect();
            configurations.push(Variant { name, own_keys, ..within(place, shared.with(table, folder))? });
        }
        for (key, values) in &grid {
            configurations = within("[grid]", multiply(&configurations, key, values, folder))?;
        }
        if let [only] = &mut configurations[..]
            && only.name.is_empty()
        {
            only.name = "default".into();
        }
        configurations.iter_mut().for_each(|variant| variant.name = shortened(std::mem::take(&mut variant.name)));
        let patterns = patterns.map(|patterns| folder.join(patterns));
        let survey = Survey { measures, patterns, only_measures, every };
        Ok(Design { title, rng_seed, survey, configurations })
    }
}

impl Variant {
    /// This, with the settings of a table on top.
    fn with(&self, mut table: Table, folder: &Path) -> Result<Variant> {
        let mut variant = self.clone();
        if let Some(value) = table.remove("replicates") {
            let refusal = || format!("replicates is {value}: it must be a whole number from 1 to {MAX_RUNS}");
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            variant.replicates = whole_number(text.trim()).map_err(|_| Error::Input(refusal()))?;
        }
        for (key, value) in table {
            let explained = |cause| explain(&key, &value).map_or(cause, Error::Input);
            variant.overrides.set_toml(&key, &value, folder).map_err(explained)?;
        }
        Ok(variant)
    }
}

/// Why a key that is no parameter is wrong, if it looks meant for the experiment itself.
fn explain(key: &str, value: &Value) -> Option<String> {
    match OWN_KEYS.into_iter().find(|own| strsim::levenshtein(own, &key.to_lowercase()) <= 2) {
        Some(own) if own == key => Some(format!("{key} belongs at the top of the file, before any [table]")),
        Some(own) => Some(format!("unknown key {key:?}: the nearest known one is {own}")),
        None if value.is_table() => Some(format!(
            "unknown table [{key}]: a configuration is [configurations.NAME], and shared parameters go at the top"
        )),
        None if value.is_array() && !matches!(key, "from" | "against") => {
            Some(format!("{key} is {value}: lists of values belong under [grid]"))
        }
        None => None,
    }
}

/// Each configuration with each value of one key of the grid.
fn multiply(configurations: &[Variant], key: &str, values: &Value, folder: &Path) -> Result<Vec<Variant>> {
    let Some(values) = values.as_array().filter(|values| !values.is_empty()) else {
        return Err(Error::Input(format!("{key} is {values}: it must be a list of one value or more, as in [1, 2]")));
    };
    if configurations.len() * values.len() > MAX_RUNS {
        return Err(Error::Input(format!("{key} takes the grid over the limit of {MAX_RUNS} runs")));
    }
    let mut product = Vec::new();
    for configuration in configurations {
        for value in values {
            let mut variant = configuration.with(Table::from_iter([(key.to_owned(), value.clone())]), folder)?;
            variant.own_keys.extend(canonical_name(key).ok().map(|key| (key, "[grid]")));
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            let text = text.replace(|c: char| !c.is_alphanumeric() && c != '.' && c != '-', "_");
            let comma = if configuration.name.is_empty() { "" } else { "," };
            product.push(Variant { name: format!("{}{comma}{key}={text}", configuration.name), ..variant });
        }
    }
    Ok(product)
}

fn take<'a, T: serde::Deserialize<'a>>(table: &mut Table, key: &str, allowed: &str) -> Result<Option<T>> {
    let read = |value: Value| {
        value.clone().try_into().map_err(|_| Error::Input(format!("{key} is {value}: it must be {allowed}")))
    };
    table.remove(key).map(read).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_multiplies_the_configurations() {
        let text = "pop_size = 20\nreplicates = 3\n[configurations.a]\nlayer = 1\n[configurations.b]\nreplicates = 2\n\
            [grid]\nrule = ['B3/S23', 'B37/S23']\nmutation_rate = [0.02]";
        let found: Vec<_> = (Design::parse(text).unwrap().configurations.iter())
            .map(|variant| {
                let set = variant.overrides.parameters().unwrap();
                format!("{} {} {} {} {}", variant.name, variant.replicates, set.pop_size, set.layer, set.rule)
            })
            .collect();
        let expected = [
            "a,rule=B3_S23,mutation_rate=0.02 3 20 1 B3/S23",
            "a,rule=B37_S23,mutation_rate=0.02 3 20 1 B37/S23",
            "b,rule=B3_S23,mutation_rate=0.02 2 20 4 B3/S23",
            "b,rule=B37_S23,mutation_rate=0.02 2 20 4 B37/S23",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn long_names_are_shortened_and_replicates_are_spelt_as_parameters_are() {
        let name = "é".repeat(95);
        let text = format!("replicates = '2'\n[configurations.'{name}']\n[grid]\nmutation_rate = [0.01, 0.02]");
        let [a, b] = &Design::parse(&text).unwrap().configurations[..] else { panic!("there are two") };
        assert!(a.name != b.name && check_name(&a.name).is_ok() && a.replicates == 2);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("# lost", "it sets nothing"),
            ("replicate = 3", "nearest known one is replicates"),
            ("replicates = -3", "replicates is -3"),
            ("\nlayer = ", "line 2"),
            ("layer = [1, 2]", "belong under [grid]"),
            ("[seam]\nlayer = 4", "[configurations.NAME]"),
            ("[configurations.a]\npop_sise = 4", "[configurations.a]: unknown parameter \"pop_sise\""),
            ("[configurations.a]\nmeasures = []", "belongs at the top"),
            ("[configurations.\"../up\"]", "cannot name a folder"),
            ("[grid]\nlayer = []", "one value or more"),
            ("measures = ['fitnes']", "\"fitnes\" is unknown"),
        ] {
            let error = Design::parse(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
