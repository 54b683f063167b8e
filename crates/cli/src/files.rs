//! Writing the files that flags name.

use std::path::Path;

use symlife::experiment::Experiment;
use symlife::pattern::{Pattern, SourceRule, immigration_rule_file, immigration_rule_name};
use symlife::run::{Run, StoredSearch};
use symlife::{Error, Result, write_atomically};

use crate::output;

/// Refuses, before any long work, a file that could not be made or must not be replaced.
fn check_target(flag: &str, path: Option<&Path>) -> Result<()> {
    let Some(path) = path.filter(|path| !is_standard_output(path)) else { return Ok(()) };
    let problem = if path.is_dir() {
        "it is a folder, and a file is wanted".into()
    } else if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        format!("there is no folder {}", folder.display())
    } else if let Some(owner) = Run::owns(path).then_some("run").or(Experiment::owns(path).then_some("experiment")) {
        format!("it is one of the {owner}'s own files: choose another name")
    } else if StoredSearch::owns(path) {
        "it is one of the search's own files: choose another name".into()
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("{flag} {}: {problem}", path.display())))
}

/// Refuses, before any long work, a folder that could not be made.
pub fn check_folder(flag: &str, folder: &Path) -> Result<()> {
    match folder.ancestors().find(|part| part.exists()).filter(|part| !part.is_dir()) {
        Some(file) => Err(Error::Input(format!(
            "{flag} {}: {} is a file, and a folder is wanted",
            folder.display(),
            file.display()
        ))),
        None => Ok(()),
    }
}

/// Warns if a flag that always writes one format, given as its extension, names a file of another.
pub fn warn_of_extension(flag: &str, path: Option<&Path>, format: &str) {
    const KNOWN: [&str; 12] = ["rle", "cells", "lif", "mc", "gz", "png", "gif", "svg", "html", "csv", "json", "dot"];
    let Some((path, extension)) = path.and_then(|path| Some((path, path.extension()?))) else { return };
    if let Some(other) = KNOWN.iter().find(|&&known| known != format && extension.eq_ignore_ascii_case(known)) {
        let (path, format) = (path.display(), format.to_uppercase());
        output::warning(format_args!("{flag} {path}: the file will hold {format}, although its name ends in .{other}"));
    }
}

/// The format that the extension of `--out` stands for. `choices` lists the values of `--to`.
pub fn format_of<F: Copy>(out: &Path, extensions: &[(&str, F)], choices: &str) -> Result<F> {
    let extension = out.extension().unwrap_or_default();
    let found = extensions.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|&(_, format)| format).ok_or_else(|| {
        Error::Input(format!(
            "--out {}: its extension names no format that can be written: add --to {choices}",
            out.display()
        ))
    })
}

/// Writes a file, or standard output if it is named `-`.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    if is_standard_output(path) {
        return output::bytes(contents);
    }
    write_atomically(path, contents)?;
    output::note(format_args!("Wrote {}", path.display()));
    Ok(())
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Checks the files that these flags name. Returns whether one is standard output, which then
/// has no room for a summary.
pub fn check_targets(targets: &[(&str, Option<&Path>)], json: bool) -> Result<bool> {
    targets.iter().try_for_each(|&(flag, path)| check_target(flag, path))?;
    let piped = targets.iter().filter(|(_, path)| path.is_some_and(is_standard_output));
    let flags: Vec<_> = piped.map(|(flag, _)| format!("{flag} -")).chain(json.then(|| "--json".into())).collect();
    if flags.len() > 1 {
        return Err(Error::Input(format!("{} cannot share standard output: name a file", flags.join(" and "))));
    }
    Ok(!json && !flags.is_empty())
}

/// Writes RLE and, for two colours, the rule file that Golly needs beside it.
pub fn save_rle(path: &Path, comment: &str, pattern: &Pattern) -> Result<()> {
    // Golly reads the position only on the first line, so the comment goes second.
    let comments: String = comment.lines().map(|line| format!("\n#C {line}")).collect();
    save(path, pattern.try_to_rle()?.replacen('\n', &format!("{comments}\n"), 1).as_bytes())?;
    let Some(&SourceRule::Immigration(rule)) = pattern.rule() else { return Ok(()) };
    let is_plain_file = !is_standard_output(path) && path.symlink_metadata().is_ok_and(|found| found.is_file());
    if !is_plain_file {
        return Ok(());
    }
    let (rule_path, text) = (path.with_file_name(immigration_rule_name(rule) + ".rule"), immigration_rule_file(rule)?);
    match std::fs::read(&rule_path) {
        Ok(found) if found == text.as_bytes() => Ok(()),
        Ok(_) => {
            output::warning(format_args!("{} differs from symlife's, and was left as it is", rule_path.display()));
            Ok(())
        }
        Err(_) => save(&rule_path, text.as_bytes()),
    }
}
