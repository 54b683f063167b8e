//! `experiment.json`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::folder::STATUS_FOLDER;
use super::manifest::Manifest;
use crate::error::AtPath;
use crate::formats::text;
use crate::store::envelope::{check_version, damaged};
use crate::store::files::write_atomically;
use crate::store::run::EXPERIMENT_FILE;
use crate::{Error, Result};

pub(super) fn write(manifest: &Manifest, folder: &Path) -> Result<()> {
    let json =
        serde_json::to_string_pretty(manifest).map_err(|cause| Error::Input(format!("{EXPERIMENT_FILE}: {cause}")))?;
    write_atomically(&folder.join(EXPERIMENT_FILE), (json + "\n").as_bytes())?;
    fs::create_dir_all(folder.join(STATUS_FOLDER)).at(folder)
}

/// The manifest. With `only`, it has just the configuration of that name, if there is one.
pub(super) fn read(folder: &Path, only: Option<&str>) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Version {
        format_version: u64,
    }
    let path = folder.join(EXPERIMENT_FILE);
    let json = text::decode(&fs::read(&path).at(&path)?);
    let json = only.and_then(|name| excerpt(&json, name)).unwrap_or(json);
    let Version { format_version } = serde_json::from_str(&json).map_err(|cause| damaged(&path, cause))?;
    check_version(&path, format_version)?;
    let manifest: Manifest = serde_json::from_str(&json).map_err(|cause| damaged(&path, cause))?;
    manifest.check().map_err(|cause| damaged(&path, cause))?;
    Ok(manifest)
}

/// The same JSON with one configuration. A cluster's task needs one of up to 100,000, so the others are only skimmed.
fn excerpt(json: &str, name: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    let is_wanted = |raw: &&RawValue| Named::deserialize(*raw).is_ok_and(|found| found.name == name);
    let mut fields: HashMap<&str, &RawValue> = serde_json::from_str(json).ok()?;
    let all = Vec::<&RawValue>::deserialize(*fields.get("configurations")?).ok()?;
    let wanted = to_raw_value(&[all.into_iter().find(is_wanted)?]).ok()?;
    fields.insert("configurations", &wanted);
    serde_json::to_string(&fields).ok()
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

        for json in [json.clone(), json.replace("\n  ", "")] {
            fs::write(&path, json.replace("\"layer\": 1", "\"layer\": \"?\"")).unwrap();
            let part = read(folder.path(), Some("layer=2")).unwrap();
            let [only] = &part.configurations[..] else { panic!("the others should be left out") };
            assert_eq!(only.setup(part.rng_seed), manifest.configurations[1].setup(manifest.rng_seed));
            assert!(read(folder.path(), None).is_err());
        }
    }
}
