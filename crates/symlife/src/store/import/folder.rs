//! Which files of a folder belong to which log.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

pub(super) struct Files {
    pub(super) log: PathBuf,
    /// By generation.
    pub(super) elites: BTreeMap<u32, PathBuf>,
    pub(super) storage: Option<PathBuf>,
}

/// The name without an ending, which may be in either letter case.
fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    rest.eq_ignore_ascii_case(ending).then_some(stem)
}

/// The log's name and the generation, from `NAME-pickle-N.bin`.
fn elite_name(name: &str) -> Option<(&str, u32)> {
    let (rest, generation) = without(name, ".bin")?.rsplit_once('-')?;
    Some((without(rest, "-pickle")?, generation.parse().ok()?))
}

pub(super) fn find(folder: &Path, wanted: Option<&str>) -> Result<Files> {
    let refusal = |cause: String| Error::Input(format!("{}: {cause}", folder.display()));
    let paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>())
        .map_err(|cause| refusal(format!("cannot read it as a folder of Model-S logs: {cause}")))?;
    let mut texts = BTreeMap::new();
    let mut runs = BTreeMap::<&str, BTreeMap<u32, PathBuf>>::new();
    let mut storage = None;
    for path in paths.iter().filter(|path| path.is_file()) {
        // Archives made on macOS have a hidden twin of each file.
        let Some(name) = path.file_name().and_then(|name| name.to_str()).filter(|name| !name.starts_with('.')) else {
            continue;
        };
        if let Some((log, generation)) = elite_name(name) {
            runs.entry(log).or_default().insert(generation, path.clone());
        } else if let Some(stem) = without(name, ".txt") {
            texts.insert(stem, path);
            if stem.starts_with("log-") {
                runs.entry(stem).or_default();
            }
        } else if name.eq_ignore_ascii_case("all_seed_storage.bin") {
            storage = Some(path.clone());
        }
    }
    let names = runs.keys().copied().collect::<Vec<_>>();
    let listed = names.join(", ");
    let wanted = wanted.map(|name| name.rsplit(['/', '\\']).next().unwrap_or(name));
    let name = match (wanted.map(|name| without(name, ".txt").unwrap_or(name)), &names[..]) {
        (_, []) => return Err(refusal("it holds no Model-S log (log-….txt) and no pickle (…-pickle-N.bin)".into())),
        (Some(name), _) if names.contains(&name) => name,
        (Some(name), _) => return Err(refusal(format!("{name} is not one of its logs: ‹log› takes one of {listed}"))),
        (None, &[name]) => name,
        (None, _) => return Err(refusal(format!("it holds several logs, so choose one with ‹log›: {listed}"))),
    };
    let log =
        texts.get(name).ok_or_else(|| refusal(format!("{name}.txt is missing, and only it has the parameters")))?;
    let elites = runs.remove(name).filter(|elites| !elites.is_empty());
    let elites = elites.ok_or_else(|| refusal(format!("it holds no {name}-pickle-N.bin, so there is no elite")))?;
    Ok(Files { log: log.to_path_buf(), elites, storage })
}
