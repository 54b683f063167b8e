//! The original's parameters, which `model_parameters.py` sets and each log repeats.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::python::{self, Assignment};
use crate::evolution::canonical_name;
use crate::{Error, Result};

/// What has no bearing on a run.
const IGNORED: [&str; 2] = ["log_directory", "experiment_type_name"];

pub(super) struct Settings {
    /// Our parameters, and `rng_seed`.
    pub(super) table: Table,
    /// Each setting that symlife cannot follow, with its line.
    pub(super) unsupported: Vec<String>,
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Float(number) => Some(number),
        Value::Boolean(on) => Some(on.into()),
        _ => None,
    }
}

/// No version has a switch for borders. That of September 2022 alone has `mutual_benefit_flag`, and that of June
/// differs from the journal's only in keeping the whole population as its elite. Neither can shuffle a symbiote.
fn is_of_2022(table: &Table) -> bool {
    let keeps_all = table.contains_key("elite_size") && table.get("elite_size") == table.get("pop_size");
    let shuffles = table.get("fusion_test_flag").and_then(number).is_some_and(|flag| flag != 0.0);
    !shuffles
        && (table.contains_key("mutual_benefit_flag") || keeps_all && table.contains_key("immediate_symbiosis_flag"))
}

pub(super) fn translate(assignments: Vec<Assignment>) -> Settings {
    // As in Python, the last assignment to a name is the one that counts.
    let mut lines = BTreeMap::new();
    let mut table = Table::new();
    for (line, name, value) in assignments {
        lines.insert(name.clone(), line);
        table.insert(name, value);
    }
    let mut unsupported = Vec::new();
    table.retain(|name, _| !IGNORED.contains(&name));
    if is_of_2022(&table) {
        table.entry("borders").or_insert(Value::Boolean(true));
    }
    if let Some(seed) = table.remove("random_seed").filter(|seed| number(seed).is_none_or(|seed| seed >= 0.0)) {
        table.insert("rng_seed".into(), seed);
    }
    // The original computes this, but a user may have put a number in its place.
    if let Some(births) = table.remove("run_length") {
        let pop_size = table.get("pop_size").and_then(number).unwrap_or(200.0);
        let implied = number(&births).map(|births| births / pop_size).filter(|implied| implied.fract() == 0.0);
        match (implied, table.get("num_generations")) {
            (Some(implied), None) => drop(table.insert("num_generations".into(), Value::Integer(implied as i64))),
            (Some(implied), Some(stated)) if number(stated) == Some(implied) => {}
            _ => unsupported.push(format!(
                "line {}: run_length is {births}, but it must be num_generations * pop_size",
                lines["run_length"]
            )),
        }
    }
    if let Some(generations) = table.get("num_generations").cloned() {
        table.entry("area_ramp_generations").or_insert(generations);
    }
    Settings { table, unsupported }
}

/// The parameters that a `model_parameters.py` sets, and `rng_seed`, without running it. `source` names it in errors.
pub(crate) fn read_model_parameters(text: &str, source: &str, warnings: &mut Vec<String>) -> Result<Table> {
    let refusal = |fault: &str| Error::Input(format!("{source}, {fault}"));
    let mut computed = BTreeMap::new();
    let assignments = python::assignments(text, &mut computed).map_err(|fault| refusal(&fault))?;
    for (name, line) in computed.iter().filter(|(name, _)| *name == "random_seed" || canonical_name(name).is_ok()) {
        warnings.push(format!("{source}, line {line}: {name} is computed, so the line is skipped: write its value"));
    }
    if assignments.is_empty() {
        return Err(Error::Input(format!("{source} sets no parameter: it needs unindented lines like pop_size = 200")));
    }
    let says_which = assignments.iter().any(|(_, name, _)| name == "borders");
    let Settings { table, unsupported } = translate(assignments);
    if !says_which && table.contains_key("borders") {
        warnings.push(format!(
            "{source} is taken as the model of 2022, with borders: add the line borders = 0 if it is not"
        ));
    }
    unsupported.first().map_or(Ok(table), |fault| Err(refusal(fault)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let table = read_model_parameters(text, "m.py", &mut Vec::new());
        table.map_or_else(|cause| cause.to_string(), |table| table.to_string().trim().replace('\n', "; "))
    }

    #[test]
    fn the_originals_names_become_ours() {
        let text = "random_seed = -1\nlog_directory = 'a#b'\nnum_generations = 7\nrun_length = num_generations * 2";
        assert_eq!(read(text), "num_generations = 7; area_ramp_generations = 7");
        assert_eq!(read("random_seed = 0"), "rng_seed = 0");
        assert_eq!(
            read("pop_size = 10\nrun_length = 30"),
            "pop_size = 10; num_generations = 3; area_ramp_generations = 3"
        );
    }

    #[test]
    fn each_version_is_read_as_its_own_model() {
        let journal = "pop_size = 200\nelite_size = 50\nimmediate_symbiosis_flag = 1";
        assert_eq!(read(journal), "pop_size = 200; elite_size = 50; immediate_symbiosis_flag = 1");
        let june = "pop_size = 200\nelite_size = pop_size\nimmediate_symbiosis_flag = 0";
        assert_eq!(read(june), "pop_size = 200; elite_size = 200; immediate_symbiosis_flag = 0; borders = true");
        assert_eq!(read("mutual_benefit_flag = 0"), "mutual_benefit_flag = 0; borders = true");
        assert_eq!(read("mutual_benefit_flag = 0\nborders = 0"), "mutual_benefit_flag = 0; borders = 0");
    }

    #[test]
    fn only_top_level_literals_count() {
        let text = r#"
"""It's a docstring.
a = 1
"""
import os; b = 2  # comment
if b == 2: c = 3; d = 4
else: e = 5
if b:
    f = 6
g = dict(
h = 7
)
i = \
  -8.5e-1
j = k = 1_000
l: int = (9)
m = 2 * 3
n = os.system("x = 1")
b == 5
b += 1
o = 200L
p = 'one' + 'two'
q = r"C:\logs"
r = inf
_private = 1
"#;
        assert_eq!(read(text), r"b = 2; i = -0.85; j = 1000; k = 1000; l = 9; o = 200; q = 'C:\logs'");
    }

    #[test]
    fn what_cannot_be_followed_is_refused_by_line() {
        for (text, cause) in [
            ("num_generations = 2\nrun_length = 5", "line 2: run_length is 5"),
            ("a = 1\nb = '''\n\n", "line 2: a string"),
            ("a = 1\nb = (\n\n", "line 2: a bracket"),
            ("pop_size =", "line 1: pop_size has no value"),
            ("print('hello')", "sets no parameter"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}
