//! The tidy rows that measures give.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::Measure;
use super::settings::Settings;
use crate::formats::text::{csv_table, csv_text};

/// One value of a measure: a row of a tidy table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The run's folder, as it was named.
    pub run: String,
    /// The generation.
    pub generation: u32,
    /// What was measured.
    pub measure: Measure,
    /// The result.
    pub value: f64,
    /// The opponent in `designed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The individual in `activity`, `fusions` and `roles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// `left`, `right` or `whole`, in `fusions` and `roles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<&'static str>,
    /// What the value is in `roles`: `growth`, or a role that the part has (1) or lacks (0).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<&'static str>,
    /// The apgcode in `ash_objects`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// The earlier generation in `ciao`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_generation: Option<u32>,
    #[serde(flatten)]
    pub(crate) labels: Option<Arc<Settings>>,
}

/// The rows of one or more runs, and what their reader should know.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measurements {
    /// The values, by run, then measure, then generation.
    pub rows: Vec<Measurement>,
    /// What was left out and why, such as a pattern that is too large.
    pub notes: Vec<String>,
}

impl Measurements {
    /// The rows as CSV. Columns after the first four appear only if a row fills them.
    pub fn to_csv(&self) -> String {
        type Column = (&'static str, fn(&Measurement) -> Option<String>);
        const COLUMNS: [Column; 10] = [
            ("run", |row| Some(csv_text(&row.run).into())),
            ("generation", |row| Some(row.generation.to_string())),
            ("measure", |row| Some(row.measure.to_string())),
            ("value", |row| Some(row.value.to_string())),
            ("pattern", |row| row.pattern.as_deref().map(|name| csv_text(name).into())),
            ("id", |row| row.id.map(|id| id.to_string())),
            ("part", |row| row.part.map(Into::into)),
            ("quantity", |row| row.quantity.map(Into::into)),
            ("object", |row| row.object.clone()),
            ("opponent_generation", |row| row.opponent_generation.map(|generation| generation.to_string())),
        ];
        let filled = COLUMNS[4..].iter().filter(|(_, field)| self.rows.iter().any(|row| field(row).is_some()));
        let columns: Vec<_> = COLUMNS[..4].iter().chain(filled).collect();
        let mut labels = Vec::new();
        for name in self.rows.iter().flat_map(|row| &row.labels).flat_map(|labels| labels.names()) {
            if !labels.contains(&name) {
                labels.push(name);
            }
        }
        let header = Vec::from_iter(columns.iter().map(|&&(name, _)| name).chain(labels.iter().copied()));
        let record = |row: &Measurement| {
            let labels = labels.iter().map(|name| Some(csv_text(&row.labels.as_ref()?.text(name)?).into()));
            columns.iter().map(|(_, get)| get(row)).chain(labels).map(Option::unwrap_or_default).collect()
        };
        csv_table(&header, self.rows.iter().map(record))
    }

    /// Adds a note, once.
    pub(crate) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Gives the rows of these runs, by name, their further columns.
    pub(crate) fn label(&mut self, runs: impl IntoIterator<Item = (String, Settings)>) {
        let runs: HashMap<_, _> = runs.into_iter().map(|(name, labels)| (name, Arc::new(labels))).collect();
        for row in &mut self.rows {
            row.labels = runs.get(&row.run).cloned().or(row.labels.take());
        }
    }
}
