//! `show`, `import`, and the names of genomes.

mod import;
mod show;

use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use crate::support::Scratch;

/// Copies a folder of test data, and returns what its `expected.json` says of each file.
fn copy_data(scratch: &Scratch, data: &str, to: &str) -> Map<String, Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(data);
    for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        scratch.write(&format!("{to}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
    serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap()
}
