//! A caller's own parameters, which a run records and never reads.

use std::collections::BTreeMap;

use serde_json::Value;

use super::canonical_name;
use super::value::excerpt;
use crate::{Error, Result};

/// A number, a text or a truth value for each name.
pub type Labels = BTreeMap<String, Value>;

const MAX_LABELS: usize = 100;
const MAX_NAME: usize = 64;
const MAX_TEXT: usize = 1000;
/// A label becomes a column of tables that have these.
const COLUMNS: &str = "run generation measure value pattern id part quantity object opponent_generation configuration \
    replicate group runs mean low high";

pub(super) fn check(labels: &Labels) -> Result<()> {
    if labels.len() > MAX_LABELS {
        return Err(Error::Input(format!("there are {} labels: a run takes up to {MAX_LABELS}", labels.len())));
    }
    for (name, value) in labels {
        let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let problem = match value {
            _ if !is_plain || name.len() > MAX_NAME => {
                format!("a name starts with a letter, and has at most {MAX_NAME} letters, digits and underscores")
            }
            _ if canonical_name(name).is_ok() => "that is a parameter of the model, so choose another name".into(),
            _ if COLUMNS.split(' ').any(|column| column == name) => {
                "that is a column of the measures, so choose another name".into()
            }
            Value::Bool(_) | Value::Number(_) => continue,
            Value::String(text) if text.chars().count() <= MAX_TEXT => continue,
            _ => format!("its value must be a finite number, true, false or a text of up to {MAX_TEXT} letters"),
        };
        return Err(Error::Input(format!("label \"{}\": {problem}", excerpt(name))));
    }
    Ok(())
}
