//! `RUN:best` and its kin.

use std::path::Path;

use super::NamedGenome;
use crate::evolution::Birth;
use crate::pattern::SourceRule;
use crate::run::Run;
use crate::{Error, Result};

/// The genomes of a name of the form `RUN:…`, or nothing if it is not meant as one.
pub(super) fn resolve(name: &str) -> Option<Result<Vec<NamedGenome>>> {
    let (folder, wanted) = name.rsplit_once(':').filter(|(folder, _)| !folder.is_empty())?;
    let wanted = wanted.to_ascii_lowercase();
    let looks_right = wanted.starts_with("best") || wanted.starts_with("elite") || wanted.parse::<u64>().is_ok();
    // A drive letter is no run: C:\missing.rle is a file that does not exist.
    (looks_right || Path::new(folder).is_dir() && !wanted.contains(['/', '\\'])).then(|| read(name, folder, &wanted))
}

fn read(name: &str, folder: &str, wanted: &str) -> Result<Vec<NamedGenome>> {
    let run = Run::open(Path::new(folder))?;
    let named = |name: String, id: u64| {
        let Birth { genome, seam, .. } = run.individual(id)?;
        let rule = Some(SourceRule::LifeLike(run.parameters().rule));
        Ok(NamedGenome { name, genome, rule, seams: seam.into_iter().collect(), individual: Some((folder.into(), id)) })
    };
    let name_of = |id| if wanted.starts_with("elite") { format!("{folder}:{id}") } else { name.into() };
    ids_in_run(&run, name, wanted)?.into_iter().map(|id| named(name_of(id), id)).collect()
}

/// The individuals that `wanted`, the part of `name` after its colon, stands for in an open run.
pub fn ids_in_run(run: &Run, name: &str, wanted: &str) -> Result<Vec<u64>> {
    if let Ok(id) = wanted.parse() {
        return Ok(vec![id]);
    }
    let malformed =
        || Error::Input(format!("{name}: after a run comes :best, :best@GENERATION, :elite, :elite@GENERATION or :ID"));
    let (kind, generation) = match wanted.split_once('@') {
        Some((kind, generation)) => (kind, Some(generation.parse().map_err(|_| malformed())?)),
        None => (wanted, run.last_generation()),
    };
    if kind != "best" && kind != "elite" {
        return Err(malformed());
    }
    let generation =
        generation.ok_or_else(|| Error::Input(format!("{name}: the run has no complete generation yet")))?;
    let count = if kind == "best" { 1 } else { usize::MAX };
    Ok(run.elite(generation)?.iter().take(count).map(|member| member.id).collect())
}
