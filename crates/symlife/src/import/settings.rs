//! The original's parameters, which `model_parameters.py` sets and each log repeats.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::python::{self, Assignment};
use crate::evolution::canonical_name;
use crate::{Error, Result};

/// Switches of later versions of the original, for things that symlife does not model.
const SWITCHES: [&str; 2] = ["immediate_symbiosis_flag", "mutual_benefit_flag"];

/// What has no bearing on a run. The penalty counts only while its switch is on.
const IGNORED: [&str; 3] = ["log_directory", "experiment_type_name", "mutual_benefit_penalty_factor"];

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

pub(super) fn translate(assignments: Vec<Assignment>) -> Settings {
    // As in Python, the last assignment to a name is the one that counts.
    let mut lines = BTreeMap::new();
    let mut table = Table::new();
    for (line, name, value) in assignments {
        lines.insert(name.clone(), line);
        table.insert(name, value);
    }
    let mut unsupported = Vec::new();
    table.retain(|name, value| {
        let is_switch = SWITCHES.contains(&name) || name.starts_with("mutual_benefit_") && !IGNORED.contains(&name);
        if is_switch && number(value) != Some(0.0) {
            unsupported.push(format!("line {}: {name} is {value}, but symlife models only 0 (off)", lines[name]));
        }
        !is_switch && !IGNORED.contains(&name)
    });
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
    let Settings { table, unsupported } = translate(assignments);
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
        let text = "random_seed = -1\nlog_directory = 'a#b'\nnum_generations = 7\nrun_length = num_generations * 2\n\
                    immediate_symbiosis_flag = 0\nmutual_benefit_flag = False\nmutual_benefit_penalty_factor = 1.0\n";
        assert_eq!(read(text), "num_generations = 7; area_ramp_generations = 7");
        assert_eq!(read("random_seed = 0"), "rng_seed = 0");
        assert_eq!(
            read("pop_size = 10\nrun_length = 30"),
            "pop_size = 10; num_generations = 3; area_ramp_generations = 3"
        );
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
            ("\nimmediate_symbiosis_flag = 1", "line 2: immediate_symbiosis_flag is 1"),
            ("mutual_benefit_flag = True", "line 1: mutual_benefit_flag is true"),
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
