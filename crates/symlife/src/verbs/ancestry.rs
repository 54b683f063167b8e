//! Who descends from whom in a run.

use std::path::PathBuf;

use serde::Deserialize;

use crate::model::contest::Engine;
use crate::store::naming::{Given, Names};
use crate::store::run::Run;
use crate::study::lineage::{Families, Lineage};
use crate::{Error, Result};

/// What [`lineage`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LineageRequest {
    /// RUN:ID, RUN:best[@GENERATION], or RUN:elite[@GENERATION] for the tree that joins a whole elite
    pub individual: PathBuf,
    /// Several individuals by their ids. `individual` is then their run
    #[arg(skip)]
    pub ids: Option<Vec<u64>>,
    /// Follow only first parents. The CSV is then one tree, as most phylogeny tools require
    #[arg(long)]
    pub first_parents: bool,
}

/// Traces the ancestry of one or several individuals.
pub fn lineage(request: &LineageRequest, engine: &mut Engine) -> Result<Lineage> {
    let (mut folder, mut ids) = (request.individual.clone(), request.ids.clone());
    if ids.is_none() && !Run::exists(&folder) {
        let named = Names::on(engine).genomes(&[Given::Name(folder.clone())])?;
        for (run, id) in named.into_iter().filter_map(|named| named.individual) {
            folder = run;
            ids.get_or_insert_default().push(id);
        }
    }
    let advice = "is not an individual of a run: name one as RUN:ID, RUN:best or RUN:elite";
    let ids = ids.ok_or_else(|| Error::Input(format!("{} {advice}", folder.display())))?;
    engine.monitor().report("tracing", 0, 0);
    let lineage = Lineage::trace(&Run::open(folder)?, &ids, engine.monitor())?;
    Ok(if request.first_parents { lineage.first_parents() } else { lineage })
}

/// What [`families`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FamiliesRequest {
    /// Runs, folders of runs, or an experiment's folder
    #[arg(required = true, value_name = "RUN|DIR")]
    pub runs: Vec<PathBuf>,
}

/// Finds the descendants of each fusion, and the roles in the most and the least prolific of them.
pub fn families(request: &FamiliesRequest, engine: &mut Engine) -> Result<Families> {
    engine.monitor().report("tracing", 0, 0);
    let runs = super::measures::started(&request.runs, engine)?;
    Families::of(&runs.iter().map(Run::open).collect::<Result<Vec<_>>>()?, engine.monitor())
}
