//! Clearing a folder of figures of what an earlier report wrote, and of nothing else.
//!
//! A file is a report's if it has both a name and a beginning that a report gives. So a user's own files stay, and
//! so do figures that were renamed, or saved from an editor.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::factors::LABEL;
use crate::Result;
use crate::error::AtPath;
use crate::model::evolution::Parameters;
use crate::study::analysis::Measure;

/// The stems of a report's files. `#` is a number, `@` a measure, and `%` what sets groups apart.
const STEMS: &str = "@ ash ash-correlations ash-objects ciao-# figure-#-@ figure-#-shuffled-fusion fitness-against-@ \
    fusion-benefit outcome outcome-across-groups outcome-by-% outcome-by-%-and-% outcome-contrasts-# \
    outcome-interaction-# outcome-interactions outcome-pairs overview \
    past-winners-top10 past-winners-top10-correlations roles-2021-group-# roles-2022 slopes-group-# strength-summary \
    symbiotes-group-# table-2-welch-tests table-3-correlations table-4-shuffled-fusion table-5-fusions \
    table-7-designed table-8-9-two-fitnesses trends";

/// What the first line of each kind of CSV file holds.
const HEADERS: [&str; 5] = [
    "row,column,value,standard_deviation,published,",
    "group,generation,runs,mean,",
    "group,run,",
    "generation,opponent_generation,value",
    ",runs,mean,low,high",
];

fn fits(stem: &str, pattern: &str) -> bool {
    let fits = |(word, wanted): (&str, &str)| match wanted {
        "#" => word.parse::<u32>().is_ok(),
        "@" => Measure::ALL.iter().any(|measure| measure.name() == word),
        "%" => {
            word.starts_with(LABEL)
                || ["group", "from", "against"].contains(&word)
                || Parameters::describe().iter().any(|key| key.name == word)
        }
        _ => word == wanted,
    };
    stem.split('-').count() == pattern.split('-').count() && stem.split('-').zip(pattern.split('-')).all(fits)
}

fn is_a_reports(name: &str, start: impl FnOnce() -> String) -> bool {
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    STEMS.split(' ').any(|pattern| fits(stem, pattern))
        && match (extension, start().lines().next()) {
            ("svg", Some(line)) => line.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\""),
            ("csv", Some(line)) => HEADERS.iter().any(|header| line.contains(header)),
            _ => false,
        }
}

/// Removes a report's files from `folder`, but for the `current` ones, which are given with their contents.
pub(super) fn remove(folder: &Path, current: &[(String, String)]) -> Result<()> {
    for (name, contents) in current {
        debug_assert!(is_a_reports(name, || contents.clone()), "{name} would outlive its report");
    }
    for entry in fs::read_dir(folder).at(folder)? {
        let entry = entry.at(folder)?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let start = || {
            let mut bytes = Vec::new();
            let _ = File::open(&path).and_then(|file| file.take(256).read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file && current.iter().all(|file| file.0 != name) && is_a_reports(&name, start) {
            fs::remove_file(&path).at(&path)?;
        }
    }
    Ok(())
}
