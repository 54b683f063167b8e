//! The files that flags name. The library guards them, and `-` is standard output.

use std::io::ErrorKind;
use std::path::Path;

use symlife::pattern::{Pattern, SourceRule, immigration_rule_file, immigration_rule_name};
use symlife::{Error, Output, Outputs, Result};

use crate::output;

/// Where one command's results go. Each target is claimed before any long work.
pub struct Targets {
    outputs: Outputs,
    json: bool,
    /// The flag whose file is standard output.
    piped: Option<String>,
}

pub enum Target {
    StandardOutput,
    File(Output),
}

impl Targets {
    pub fn new(outputs: Outputs, json: bool) -> Targets {
        Targets { outputs, json, piped: None }
    }

    /// The target of `--flag`, if it was given. `format` is the extension of what the flag always writes, if there is one.
    pub fn claim(&mut self, flag: &str, path: Option<&Path>, format: Option<&str>) -> Result<Option<Target>> {
        let Some(path) = path else { return Ok(None) };
        if is_standard_output(path) {
            let own = format!("--{flag} -");
            return match self.piped.replace(own.clone()).or(self.json.then(|| "--json".into())) {
                Some(other) => {
                    Err(Error::Input(format!("{own} and {other} cannot share standard output: name a file")))
                }
                None => Ok(Some(Target::StandardOutput)),
            };
        }
        let file = match format {
            Some(format) => self.outputs.claim_as(flag, path, format),
            None => self.outputs.claim(flag, path),
        };
        file.map(|file| Some(Target::File(file)))
    }

    /// Whether a target is standard output, which then has no room for a summary.
    pub fn is_piped(&self) -> bool {
        self.piped.is_some()
    }
}

impl Target {
    pub fn save(&self, contents: &[u8]) -> Result<()> {
        let Target::File(file) = self else { return output::bytes(contents) };
        file.write(contents)?;
        output::note(format_args!("Wrote {}", file.path().display()));
        Ok(())
    }

    /// Writes RLE and, for two colours, the rule file that Golly needs beside it.
    pub fn save_rle(&self, comment: &str, pattern: &Pattern) -> Result<()> {
        // Golly reads the position only on the first line, so the comment goes second.
        let comments: String = comment.lines().map(|line| format!("\n#C {line}")).collect();
        self.save(pattern.to_rle()?.replacen('\n', &format!("{comments}\n"), 1).as_bytes())?;
        let (Target::File(file), Some(&SourceRule::Immigration(rule))) = (self, pattern.rule()) else { return Ok(()) };
        if !file.path().symlink_metadata().is_ok_and(|found| found.is_file()) {
            return Ok(());
        }
        let (path, text) =
            (file.path().with_file_name(immigration_rule_name(rule) + ".rule"), immigration_rule_file(rule)?);
        match std::fs::read(&path) {
            Ok(found) if found == text.as_bytes() => Ok(()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                Target::File(Outputs::default().claim("rle", &path)?).save(text.as_bytes())
            }
            _ => {
                output::warning(format_args!("{} differs from symlife's, and was left as it is", path.display()));
                Ok(())
            }
        }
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

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}
