//! `experiment.json`, and an index of where each configuration lies in it.
//!
//! Each of a cluster's tasks needs one configuration of up to 100,000. The index is only a guide: what it points at
//! is read from `experiment.json` itself, and must have the right name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::STATUS_FOLDER;
use super::manifest::{Configuration, FORMAT_VERSION, Manifest};
use crate::error::AtPath;
use crate::formats::text;
use crate::store::files::write_atomically;
use crate::store::run::EXPERIMENT_FILE;
use crate::{Error, Result};

/// What opens each configuration, and nothing else, in the indented JSON.
const OPENING: &str = "\n    {\n";

/// It has two little-endian 64-bit numbers for each configuration: the CRC-32 of its name, and its offset.
fn index_path(folder: &Path) -> PathBuf {
    folder.join(STATUS_FOLDER).join(".index")
}

fn digest(name: &str) -> [u8; 8] {
    u64::from(crc32fast::hash(name.as_bytes())).to_le_bytes()
}

pub(super) fn write(manifest: &Manifest, folder: &Path) -> Result<()> {
    let json =
        serde_json::to_string_pretty(manifest).map_err(|cause| Error::Input(format!("{EXPERIMENT_FILE}: {cause}")))?;
    let places = manifest.configurations.iter().zip(json.match_indices(OPENING));
    let index = places.flat_map(|(configuration, (at, _))| [digest(&configuration.name), (at as u64).to_le_bytes()]);
    let index = Vec::from_iter(index);
    write_atomically(&folder.join(EXPERIMENT_FILE), (json + "\n").as_bytes())?;
    fs::create_dir_all(folder.join(STATUS_FOLDER)).at(folder)?;
    write_atomically(&index_path(folder), index.as_flattened())
}

fn parse(path: &Path, json: &str) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Version {
        format_version: u64,
    }
    let damaged = |cause: &dyn Display| Error::Failed(format!("{} is damaged: {cause}", path.display()));
    let Version { format_version } = serde_json::from_str(json).map_err(|cause| damaged(&cause))?;
    if format_version > FORMAT_VERSION.into() {
        return Err(Error::Failed(format!("{} is from a newer symlife: please upgrade", path.display())));
    }
    let manifest: Manifest = serde_json::from_str(json).map_err(|cause| damaged(&cause))?;
    manifest.check().map_err(|cause| damaged(&cause))?;
    Ok(manifest)
}

pub(super) fn read(folder: &Path) -> Result<Manifest> {
    let path = folder.join(EXPERIMENT_FILE);
    let json = text::decode(&fs::read(&path).at(&path)?);
    parse(&path, &json)
}

/// The manifest with this one configuration, if the index leads to it.
pub(super) fn read_part(folder: &Path, name: &str) -> Option<Manifest> {
    let (path, index, wanted) = (folder.join(EXPERIMENT_FILE), fs::read(index_path(folder)).ok()?, digest(name));
    let entries = index.as_chunks().0.as_chunks().0;
    let (mut file, mut head) = (File::open(&path).ok()?, String::new());
    (&file).take(entries.first().map(|&[_, at]| u64::from_le_bytes(at))?).read_to_string(&mut head).ok()?;
    let configuration = entries.iter().filter(|[digest, _]| *digest == wanted).find_map(|&[_, at]| {
        file.seek(SeekFrom::Start(u64::from_le_bytes(at))).ok()?;
        let found = Configuration::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(&file)));
        found.ok().filter(|found| found.name == name)
    })?;
    let mut manifest = parse(&path, &(head + "]}")).ok()?;
    manifest.configurations = vec![configuration];
    manifest.check().is_ok().then_some(manifest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::experiment::{Design, Options};

    #[test]
    fn one_configuration_is_read_without_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let design = Design::parse("title = \"\\n    {\\n\"\nfrom = 'acorn'\n[grid]\nlayer = [1, 2, 3]").unwrap();
        let manifest = Manifest::new(&design, &Options::default(), None).unwrap();
        write(&manifest, folder.path()).unwrap();
        let path = folder.path().join(EXPERIMENT_FILE);
        let json = fs::read_to_string(&path).unwrap();

        fs::write(&path, json.replace("\"layer\": 1", "\"layer\": ?")).unwrap();
        let part = read_part(folder.path(), "layer=2").unwrap();
        assert_eq!(part.configurations[0].setup(part.rng_seed), manifest.configurations[1].setup(manifest.rng_seed));
        assert!(read(folder.path()).is_err());

        fs::write(&path, json.replace("\"layer\": 1", "\"layer\":      1")).unwrap();
        assert!(read_part(folder.path(), "layer=2").is_none() && read(folder.path()).is_ok());
    }
}
