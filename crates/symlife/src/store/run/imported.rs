//! Writing a whole run at once, from what Model-S recorded.

use std::path::Path;

use super::appender::Appender;
use super::checkpoint::{self, Status};
use super::manifest::{Manifest, Source};
use super::reader::Run;
use super::table::{Extent, Table};
use super::{folder, rows};
use crate::model::evolution::{Birth, GenerationSummary, Parameters, Ranked, Setup};
use crate::store::lock::Lock;
use crate::{Error, Result};

/// Writes a run in a new or empty folder, or over an import that was cut short.
///
/// `births` rise by id and hold every member of `elites`, which rise by generation and are not empty.
pub(crate) fn write_imported(
    path: &Path,
    parameters: &Parameters,
    rng_seed: Option<u64>,
    births: &[Birth],
    elites: &[(u32, Vec<Ranked>)],
) -> Result<Run> {
    debug_assert!(births.is_sorted_by(|a, b| a.id < b.id) && elites.is_sorted_by(|a, b| a.0 < b.0));
    check_free(path)?;
    let lock = Lock::take(path, path)?;
    check_free(path)?;

    let setup = Setup::new(parameters.clone(), 0);
    let manifest = Manifest { rng_seed, ..Manifest::new(Source::Import, setup) };
    // What an import left when it was cut short might disagree with the new run.json.
    for file in Table::ALL.map(Table::file).into_iter().chain([folder::CHECKPOINT]) {
        let _ = std::fs::remove_file(path.join(file));
    }
    manifest.write(path)?;
    checkpoint::write(path, &lock, Status::default(), &manifest, None)?;

    let open = |table| Appender::open(path, table, Extent::default(), &lock);
    let mut tables = [open(Table::Births)?, open(Table::Elite)?, open(Table::Generations)?];
    births.iter().for_each(|birth| rows::write_birth(&mut tables[0].pending, birth));
    for (generation, elite) in elites {
        let pending = tables.each_mut().map(|table| &mut table.pending);
        rows::write_generation(pending, elite, &GenerationSummary::of(*generation, elite));
    }
    let tables = [tables[0].sync(&lock)?, tables[1].sync(&lock)?, tables[2].sync(&lock)?];
    let generation = elites.last().map(|&(generation, _)| generation);
    checkpoint::write(path, &lock, Status { generation, tables, ..Status::default() }, &manifest, None)?;
    Run::open(path)
}

fn check_free(path: &Path) -> Result<()> {
    match Manifest::read(path)? {
        None => folder::check_unused(path, "run"),
        Some(found) if found.source == Source::Import && Run::open(path)?.last_generation().is_none() => Ok(()),
        Some(_) => Err(Error::Input(format!("{} already holds a run: import into a new folder", path.display()))),
    }
}
