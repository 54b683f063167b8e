//! The original's parameters, which `model_parameters.py` sets and each log repeats.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::python::{Assignment, Module};
use crate::model::evolution::canonical_name;
use crate::{Error, Result};

/// What has no bearing on a run.
const IGNORED: [&str; 2] = ["log_directory", "experiment_type_name"];
/// How the original computes `run_length`.
const RUN_LENGTHS: [&str; 2] = ["run_length=num_generations*pop_size", "run_length=pop_size*num_generations"];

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
/// Beside them come those that it leaves in doubt, each with the refusal for a user who does not give it.
pub(crate) fn read_model_parameters(text: &str, source: &str) -> Result<(Table, BTreeMap<&'static str, String>)> {
    let refusal = |fault: &str| Error::Input(format!("{source}, {fault}"));
    let Module { mut assignments, computed } = Module::read(text).map_err(|fault| refusal(&fault))?;
    let mut unread = BTreeMap::new();
    for (name, (line, code)) in &computed {
        let ours = match name.as_str() {
            "run_length" if !RUN_LENGTHS.contains(&code.as_str()) => Some("num_generations"),
            // Neither could be given as a value.
            "from" | "against" => None,
            _ => canonical_name(name).ok(),
        };
        let fault = |ours| {
            format!(
                "{source}, line {line}: only Python could tell what this makes of {name}, and the file is not executed: write {ours} = VALUE, unindented, in its place, or give {ours} beside the file"
            )
        };
        unread.extend(ours.map(|ours| (ours, fault(ours))));
    }
    if assignments.is_empty() && unread.is_empty() {
        return Err(Error::Input(format!("{source} sets no parameter: it needs unindented lines like pop_size = 200")));
    }
    let sets = |wanted: &str| assignments.iter().any(|(_, name, _)| name == wanted);
    let (says_which, has_elite, has_ramp) = (sets("borders"), sets("elite_size"), sets("area_ramp_generations"));
    assignments.retain(|(_, name, _)| name != "run_length" || !computed.contains_key(name));
    let Settings { mut table, unsupported } = translate(assignments);
    if let Some(fault) = unsupported.first() {
        return Err(refusal(fault));
    }
    let may_keep_all = table.contains_key("borders") || computed.contains_key("elite_size") && !has_elite;
    if may_keep_all
        && !says_which
        && table.contains_key("immediate_symbiosis_flag")
        && !table.contains_key("mutual_benefit_flag")
    {
        let doubt = "an elite of the whole population marks the model of June 2022, which has borders, but the journal's can have one too";
        unread
            .entry("borders")
            .or_insert(format!("{source} may be of two models, since {doubt}: set borders to true or false"));
    }
    if unread.contains_key("num_generations") && !has_ramp {
        table.remove("area_ramp_generations");
    }
    // An earlier value is not the one that Python would end with, and other names are the file's own.
    table
        .retain(|name, _| canonical_name(name).map_or(!computed.contains_key(name), |ours| !unread.contains_key(ours)));
    Ok((table, unread))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let table = read_model_parameters(text, "m.py");
        table.map_or_else(|cause| cause.to_string(), |(table, _)| table.to_string().trim().replace('\n', "; "))
    }

    #[test]
    fn the_originals_names_become_ours() {
        let text =
            "random_seed = -1\nlog_directory = 'a#b'\nnum_generations = 7\nrun_length = num_generations * pop_size";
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
        assert_eq!(read(june), "pop_size = 200; elite_size = 200; immediate_symbiosis_flag = 0");
        assert!(read_model_parameters(june, "m.py").unwrap().1["borders"].contains("two models"));
        assert!(read_model_parameters(&format!("{june}\nborders = 1"), "m.py").unwrap().1.is_empty());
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
        assert_eq!(read(text), r"i = -0.85; j = 1000; k = 1000; l = 9; o = 200; q = 'C:\logs'");
    }

    #[test]
    fn every_way_to_set_a_parameter_is_noticed_and_no_way_to_read_one() {
        let unread = |statement: &str| {
            let (table, unread) = read_model_parameters(&format!("pop_size = 6\n{statement}"), "m.py").unwrap();
            assert_eq!(table.contains_key("pop_size"), !unread.contains_key("pop_size"), "{statement}");
            Vec::from_iter(unread.into_keys())
        };
        for statement in [
            "pop_size *= 2",
            "pop_size <<= 1",
            "pop_size = 2*3",
            "pop_size: int = 2*3",
            "if True:\n    pop_size = 8",
            "if a == 1: pop_size = 8",
            "if a: b = 1; pop_size = 8",
            "a, pop_size = 1, 8",
            "[a, pop_size] = b",
            "print(pop_size := 8)",
            "for pop_size in (8, 9): pass",
            "from mine import a, pop_size",
            "del pop_size",
        ] {
            assert_eq!(unread(statement), ["pop_size"], "{statement}");
        }
        for statement in [
            "assert pop_size >= 2 and pop_size == 6 and pop_size != 1",
            "if pop_size <= 2: a = 1",
            "a = dict(pop_size=8)",
            "a.pop_size = 8",
            "print('pop_size = 8, exec')",
            "for a in range(pop_size): pass",
            "pop_size *= 2\npop_size = 8",
            "run_length = num_generations * pop_size",
        ] {
            assert!(unread(statement).is_empty(), "{statement}");
        }
        assert_eq!(unread("run_length = 2 * pop_size"), ["num_generations"]);
        assert_eq!(unread("random_seed = int(time())"), ["rng_seed"]);
        assert_eq!(
            unread("pop_size *= 2\nelite_size = pop_size\nimmediate_symbiosis_flag = 0"),
            ["borders", "elite_size", "pop_size"]
        );
    }

    #[test]
    fn what_cannot_be_followed_is_refused_by_line() {
        for (text, cause) in [
            ("num_generations = 2\nrun_length = 5", "line 2: run_length is 5"),
            ("a = 1\nb = '''\n\n", "line 2: a string"),
            ("a = 1\nb = (\n\n", "line 2: a bracket"),
            ("pop_size =", "line 1: pop_size has no value"),
            ("a = 1\nfrom mine import *", "line 2: this statement could set any"),
            ("a = 1\nglobals().update(mine)", "line 2: this statement could set any"),
            ("print('hello')", "sets no parameter"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}
