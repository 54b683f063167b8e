//! The one way to write a file that a user names.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::AtPath;
use crate::formats::pattern::{Pattern, SourceRule, immigration_rule_file, immigration_rule_name};
use crate::model::contest::Monitor;
use crate::store::files::{is_named, write_atomically};
use crate::store::run::{Run, StoredSearch};
use crate::study::experiment::{Experiment, FIGURES_FOLDER, MEASURES_FILE, REPORT_FILE, SLURM_FOLDER, STATUS_FOLDER};
use crate::{Error, Result};

/// Extensions that promise a format.
const FORMATS: [&str; 12] = ["rle", "cells", "lif", "mc", "gz", "png", "gif", "svg", "html", "csv", "json", "dot"];

/// The files of one job. Each output is claimed before the work begins, and none may replace a file of a run, a search
/// or an experiment, an input of the job, or another of its outputs.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    reported: Vec<PathBuf>,
    /// Each output's argument, and where it lies.
    claimed: Vec<(String, PathBuf)>,
}

/// A file that may be written.
#[derive(Clone, Debug)]
pub struct Output(PathBuf);

impl Outputs {
    /// For a job that reads these files and folders of patterns. Other names, such as `acorn`, do no harm.
    pub(crate) fn reading(inputs: impl IntoIterator<Item: AsRef<OsStr>>) -> Outputs {
        let path = |name: &OsStr| PathBuf::from(if name == "-" { "/dev/stdin".as_ref() } else { name });
        Outputs { inputs: inputs.into_iter().map(|name| path(name.as_ref())).collect(), ..Outputs::default() }
    }

    /// For a job that studies these folders. It may renew the report, the measures and the figures of each experiment
    /// among them.
    #[must_use]
    pub(crate) fn studying(self, folders: impl IntoIterator<Item: AsRef<Path>>) -> Outputs {
        Outputs { reported: folders.into_iter().map(|folder| place(folder.as_ref())).collect(), ..self }
    }

    /// Claims the file that an argument such as `out` names.
    pub fn claim(&mut self, argument: &str, path: &Path) -> Result<Output> {
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(refusal(argument, path, &format!("there is no folder {}", folder.display()))),
            None => self.take(argument, path),
        }
    }

    /// Claims a file that will hold one format, given as its extension, if its argument was given.
    pub fn claim_if(&mut self, argument: &str, path: &Option<PathBuf>, format: &str) -> Result<Option<Output>> {
        path.as_ref().map(|path| self.claim(argument, path)?.holding(argument, format)).transpose()
    }

    /// Claims a file in a folder that an argument names. The caller makes the folder, if it is new.
    pub(crate) fn claim_in(&mut self, argument: &str, folder: &Path, name: &str) -> Result<Output> {
        Outputs::check_folder(argument, folder)?;
        self.take(argument, &folder.join(name))
    }

    /// Refuses a folder that could not be made.
    pub fn check_folder(argument: &str, folder: &Path) -> Result<()> {
        match folder.ancestors().find(|part| part.exists()).filter(|part| !part.is_dir()) {
            Some(file) => {
                Err(refusal(argument, folder, &format!("{} is a file, and a folder is wanted", file.display())))
            }
            None => Ok(()),
        }
    }

    fn take(&mut self, argument: &str, path: &Path) -> Result<Output> {
        let refuse = |problem: &str| Err(refusal(argument, path, problem));
        if is_standard_output(path) {
            return Ok(Output(path.into()));
        }
        if path.is_dir() || path.file_name().is_none() {
            return refuse("it is a folder, and a file is wanted");
        }
        // A device or a pipe keeps nothing that could be lost.
        if path.exists() && !path.is_file() {
            return Ok(Output(path.into()));
        }
        let file = place(path);
        if let Some(owner) = self.owner(&file) {
            return refuse(&format!("it is one of the {owner}'s own files: choose another name"));
        }
        if self.is_input(&file) {
            return refuse("it is also an input, which would be lost: choose another name");
        }
        // On macOS and Windows, names that differ in letter case are one file.
        let is_taken = |(_, other): &&(String, PathBuf)| other.as_os_str().eq_ignore_ascii_case(&file);
        if let Some((other, _)) = self.claimed.iter().find(is_taken) {
            return refuse(&format!("‹{other}› writes that file too: choose another name"));
        }
        self.claimed.push((argument.into(), file));
        Ok(Output(path.into()))
    }

    fn owner(&self, file: &Path) -> Option<&'static str> {
        let is_experiments = |part: &Path| {
            let is_among = |names: &[&str]| names.iter().any(|name| is_named(part, name));
            part.parent().is_some_and(|folder| {
                let is_result = is_among(&[REPORT_FILE, MEASURES_FILE, FIGURES_FOLDER])
                    && !self.reported.iter().any(|reported| reported == folder);
                (is_result || is_among(&[STATUS_FOLDER, SLURM_FOLDER])) && Experiment::exists(folder)
            })
        };
        let is_cached =
            file.parent().is_some_and(|cache| is_named(cache, "analysis") && cache.parent().is_some_and(Run::exists))
                && file.extension().is_some_and(|extension| extension == "cache" || extension == "json");
        ((Run::owns(file) || is_cached).then_some("run"))
            .or(StoredSearch::owns(file).then_some("search"))
            .or((Experiment::owns(file) || file.ancestors().any(is_experiments)).then_some("experiment"))
    }

    /// Of a folder's files only the patterns are inputs, so a job can be repeated with its results beside them.
    fn is_input(&self, file: &Path) -> bool {
        let mut entries = self.inputs.iter().flat_map(|input| WalkDir::new(input).follow_links(true)).flatten();
        file.exists()
            && entries.any(|entry| place(entry.path()) == file && (entry.depth() == 0 || Pattern::read(file).is_ok()))
    }
}

impl Output {
    /// Refuses a name that promises another format than this extension's. So `--html *.rle` replaces no pattern.
    pub(crate) fn holding(self, argument: &str, format: &str) -> Result<Output> {
        let extension = self.0.extension().unwrap_or_default();
        let Some(other) = FORMATS.iter().find(|&&known| known != format && extension.eq_ignore_ascii_case(known))
        else {
            return Ok(self);
        };
        let held = format.to_uppercase();
        Err(refusal(argument, &self.0, &format!("it would hold {held}, so end it in .{format} and not .{other}")))
    }

    /// Its path, as it was given.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes it so that a crash or a full disk leaves its old contents or the new.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        if !is_standard_output(&self.0) {
            return write_atomically(&self.0, contents);
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(contents).and_then(|()| stdout.flush()).at("standard output".as_ref())
    }

    /// Writes it, and says so.
    pub fn save(&self, contents: &[u8], monitor: &Monitor) -> Result<()> {
        self.write(contents)?;
        if !is_standard_output(&self.0) {
            monitor.remark(format!("Wrote {}", self.0.display()));
        }
        Ok(())
    }

    /// Saves RLE and, for two colours, the rule file that Golly needs beside it.
    pub(crate) fn save_rle(&self, comment: &str, pattern: &Pattern, monitor: &Monitor) -> Result<()> {
        self.save(pattern.to_commented_rle(comment)?.as_bytes(), monitor)?;
        let is_file = !is_standard_output(&self.0) && self.0.symlink_metadata().is_ok_and(|found| found.is_file());
        let Some(&SourceRule::Immigration(rule)) = pattern.rule().filter(|_| is_file) else { return Ok(()) };
        let (path, text) = (self.0.with_file_name(immigration_rule_name(rule) + ".rule"), immigration_rule_file(rule)?);
        match fs::read(&path) {
            Ok(found) if found == text.as_bytes() => {}
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Outputs::default().claim("rle", &path)?.save(text.as_bytes(), monitor)?;
            }
            _ => monitor.warn(format!("{} differs from symlife's, and was left as it is", path.display())),
        }
        Ok(())
    }
}

/// Whether a path is `-`, which stands for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The format that the extension of `out` stands for. `choices` lists the values of `to`.
pub fn format_of<F: Copy>(out: &Path, extensions: &[(&str, F)], choices: &str) -> Result<F> {
    let extension = out.extension().unwrap_or_default();
    let found = extensions.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    let problem = format!("its extension names no format that can be written: add ‹to› {choices}");
    found.map(|&(_, format)| format).ok_or_else(|| refusal("out", out, &problem))
}

fn refusal(argument: &str, path: &Path, problem: &str) -> Error {
    Error::Input(format!("‹{argument}› {}: {problem}", path.display()))
}

/// Where a path leads, through links and `..`, even if its last parts are yet to be made.
fn place(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => place(folder).join(name),
        (Some(folder), None) => place(folder).parent().map_or_else(|| path.into(), Path::to_owned),
        (None, _) => Path::new(".").canonicalize().unwrap_or_default().join(path),
    })
}
