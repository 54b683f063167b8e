//! `RUN:best` and its kin.

use std::ffi::OsStr;
use std::path::Path;

use super::NamedGenome;
use crate::error::within;
use crate::formats::pattern::SourceRule;
use crate::model::contest::Engine;
use crate::model::evolution::Birth;
use crate::store::run::{Run, StoredSearch};
use crate::{Error, Result};

/// What comes before a name's last colon, which need not be Unicode, and what comes after it.
fn split(name: &OsStr) -> Option<(&Path, &str)> {
    #[cfg(unix)]
    {
        use std::os::unix::ffi::OsStrExt;
        let (folder, wanted) = name.as_bytes().split_at(name.as_bytes().iter().rposition(|&byte| byte == b':')?);
        Some((Path::new(OsStr::from_bytes(folder)), str::from_utf8(&wanted[1..]).ok()?))
    }
    #[cfg(not(unix))]
    name.to_str()?.rsplit_once(':').map(|(folder, wanted)| (Path::new(folder), wanted))
}

/// The genomes of a name of the form `RUN:…`, or nothing if it is not meant as one.
pub(super) fn resolve(name: &OsStr, engine: &mut Engine) -> Option<Result<Vec<NamedGenome>>> {
    let (folder, wanted) = split(name).filter(|(folder, _)| !folder.as_os_str().is_empty())?;
    let wanted = wanted.to_ascii_lowercase();
    let looks_right =
        ["best", "elite", "champion"].iter().any(|kind| wanted.starts_with(kind)) || wanted.parse::<u64>().is_ok();
    // A drive letter is no run: C:\missing.rle is a file that does not exist.
    (looks_right || folder.is_dir() && !wanted.contains(['/', '\\']))
        .then(|| read(&name.to_string_lossy(), folder, &wanted, engine))
}

fn read(name: &str, folder: &Path, wanted: &str, engine: &mut Engine) -> Result<Vec<NamedGenome>> {
    if StoredSearch::exists(folder) {
        return within(name, searched(name, folder, wanted)).map(|champion| vec![champion]);
    }
    let run = Run::open(folder)?;
    let named = |id: u64| {
        let name = if wanted.starts_with("elite") { format!("{}:{id}", folder.display()) } else { name.into() };
        let Birth { genome, seam, .. } = run.individual(id)?;
        let (rule, scoring) = (Some(SourceRule::LifeLike(run.parameters().rule)), Some(run.parameters().scoring));
        let (seams, individual) = (seam.into_iter().collect(), Some((folder.into(), id)));
        Ok(NamedGenome { name, rule, scoring, seams, individual, ..genome.into() })
    };
    within(name, ids_in_run(&run, wanted, engine))?.into_iter().map(named).collect()
}

fn searched(name: &str, folder: &Path, wanted: &str) -> Result<NamedGenome> {
    let search = StoredSearch::read(folder)?;
    let refuse = |cause: &str| Err(Error::Input(cause.into()));
    let genome = match (wanted, search.last_findings()) {
        ("champion", Some(findings)) => findings.champion.genome.clone(),
        ("reply", Some(findings)) => match &findings.reply {
            Some(reply) => reply.genome.clone(),
            None => return refuse("only self-play has a reply"),
        },
        ("champion" | "reply", None) => return refuse("the search is not over: :best is its leader so far"),
        ("best", Some(findings)) if search.findings().is_some() => findings.champion.genome.clone(),
        ("best", _) => match search.leader() {
            Some((leader, _)) => leader,
            None => return refuse("the search has no leader yet"),
        },
        _ => return refuse("after a search comes :champion, :best or :reply"),
    };
    let settings = &search.goal().settings;
    let (rule, scoring) = (Some(SourceRule::LifeLike(settings.rule)), Some(settings.scoring));
    Ok(NamedGenome { name: name.into(), rule, scoring, ..genome.into() })
}

/// The individuals of an open run that the part of a name after its colon stands for, such as `best@30`.
pub fn ids_in_run(run: &Run, wanted: &str, engine: &mut Engine) -> Result<Vec<u64>> {
    if let Ok(id) = wanted.parse() {
        return Ok(vec![id]);
    }
    if wanted == "champion" {
        return Ok(vec![run.champion(engine)?.id]);
    }
    if wanted == "best" && run.last_generation().is_some() {
        return Ok(vec![run.best(engine)?.id]);
    }
    let malformed = || {
        Error::Input("after a run comes :best, :best@GENERATION, :elite, :elite@GENERATION, :champion or :ID".into())
    };
    let (kind, generation) = match wanted.split_once('@') {
        Some((kind, generation)) => (kind, Some(generation.parse().map_err(|_| malformed())?)),
        None => (wanted, run.last_generation()),
    };
    if kind != "best" && kind != "elite" {
        return Err(malformed());
    }
    let generation = generation.ok_or_else(|| Error::Input("the run has no complete generation yet".into()))?;
    let count = if kind == "best" { 1 } else { usize::MAX };
    Ok(run.elite(generation)?.iter().take(count).map(|member| member.id).collect())
}
