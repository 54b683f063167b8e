//! The genomes that one call names, and what their sources say about its games.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use pyo3::prelude::*;
use symlife::contest::Sources;
use symlife::naming::{self, NamedGenome};

use crate::genome::Cells;
use crate::work::{Hardware, Result, parse};

/// A genome's name, and the rule and the scoring of its source.
type Source = (String, Option<String>, Option<String>);

/// A genome's source, cells and seams.
type Named = (Source, Cells, Vec<u32>);

#[pyclass(frozen, module = "symlife._symlife")]
pub struct Names(Mutex<naming::Names>);

impl Names {
    fn locked(&self) -> MutexGuard<'_, naming::Names> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn sources(&self) -> Sources {
        self.locked().sources.clone()
    }
}

#[pymethods]
impl Names {
    #[new]
    fn new(hardware: Hardware) -> Result<Names> {
        Ok(Names(naming::Names::on(hardware.processor()?).into()))
    }

    /// The genomes that a name stands for. If `skips`, a folder's other files are left out, each with a warning.
    fn read(&self, py: Python, name: PathBuf, skips: bool) -> Result<(Vec<Named>, Vec<String>)> {
        let describe = |found: NamedGenome| {
            let source = (found.name.clone(), found.rule_name(), found.scoring.map(|scoring| scoring.to_string()));
            let seams = if found.genome.has_borders() { Vec::new() } else { found.seams };
            (source, Cells(found.genome), seams)
        };
        let mut skipped = Vec::new();
        let found =
            py.detach(|| if skips { self.locked().gather(&name, &mut skipped) } else { self.locked().genomes(&name) })?;
        let warnings = skipped.iter().map(|reason| format!("skipped {reason}"));
        Ok((found.into_iter().map(describe).collect(), warnings.collect()))
    }

    /// Notes the source of a genome that was read earlier.
    fn add(&self, source: Source) -> Result<()> {
        let (name, rule, scoring) = source;
        self.locked().sources.add(&name, rule.as_deref(), scoring.as_deref().map(parse).transpose()?);
        Ok(())
    }

    /// The rule to step them by.
    fn rule(&self, given: Option<&str>) -> Result<String> {
        Ok(self.sources().rule(given.map(parse).transpose()?)?.to_string())
    }
}
