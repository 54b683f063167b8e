//! A genome, described or converted.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::GENOME_HELP;
use crate::formats::pattern::Pattern;
use crate::formats::picture::Picture;
use crate::model::contest::Engine;
use crate::store::naming::{Given, NamedGenome, Names};
use crate::study::outputs::{Outputs, format_of, is_standard_output};
use crate::{Error, Genome, Result};

/// What [`show`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShowRequest {
    /// What is shown
    #[arg(help = GENOME_HELP)]
    pub genome: Given,
    /// Format to write [default: that of --out's extension, else a drawing]
    #[arg(long, value_name = "FORMAT", alias = "format", ignore_case = true)]
    pub to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// What a genome can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Run-length encoding, which Golly opens
    Rle,
    /// Plaintext, in . and O
    #[value(alias = "plaintext")]
    Cells,
    /// A bitmap
    Png,
    /// A vector drawing
    Svg,
}

impl Format {
    fn write(self, named: &NamedGenome) -> Result<Vec<u8>> {
        let (name, live, limit) = (&named.name, named.genome.population(), Pattern::MAX_CELLS);
        Ok(match self {
            Format::Rle | Format::Cells if live as usize > limit => {
                return Err(Error::Input(format!(
                    "{name} has {live} live cells, and a pattern file holds at most {limit}"
                )));
            }
            Format::Rle => named.to_rle().into(),
            Format::Cells => named.to_plaintext().into(),
            Format::Png => Picture::of_genome(&named.genome).to_png(),
            Format::Svg => Picture::of_genome(&named.genome).to_svg(name).into(),
        })
    }
}

/// What [`show`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// The name as it was given.
    pub name: String,
    /// Its cells.
    #[serde(flatten, serialize_with = "described")]
    pub genome: Genome,
    /// The rule that its file or run names.
    pub rule: Option<String>,
    /// The file that was written.
    pub path: Option<String>,
    /// What was converted, if there was no file to write it to.
    #[serde(rename = "text", serialize_with = "as_text")]
    pub contents: Option<Vec<u8>>,
    /// The genome in plaintext, with its size in the first line.
    #[serde(skip)]
    pub drawing: String,
}

/// A genome in JSON: `width`, `height`, `population`, `rows` and `marked_rows`.
pub(super) fn described<S: serde::Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    let keys = serde_json::json!({
        "width": genome.width(), "height": genome.height(), "population": genome.population(),
        "rows": genome.rows(), "marked_rows": genome.marked_rows(),
    });
    keys.serialize(serializer)
}

fn as_text<S: serde::Serializer>(contents: &Option<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
    contents.as_deref().map(String::from_utf8_lossy).serialize(serializer)
}

/// Describes a genome, and converts it if a format or a file is given.
pub fn show(request: &ShowRequest, engine: &mut Engine) -> Result<Shown> {
    use Format::*;
    let out = request.out.as_deref().filter(|path| !is_standard_output(path));
    let file = out.map(|path| Outputs::reading(request.genome.name()).claim("out", path)).transpose()?;
    let extensions = [("", Rle), ("rle", Rle), ("cells", Cells), ("txt", Cells), ("png", Png), ("svg", Svg)];
    let format = request.to.map(Ok).or(out.map(|out| format_of(out, &extensions, "rle, cells, png or svg")));
    let (format, named) = (format.transpose()?, Names::on(engine).genome(&request.genome)?);
    let mut contents = format.map(|format| format.write(&named)).transpose()?;
    if let Some(file) = file {
        file.save(&contents.take().expect("a file has a format"), engine.monitor())?;
    }
    let (rule, path) = (named.rule.as_ref().map(ToString::to_string), out.map(|out| out.display().to_string()));
    Ok(Shown { drawing: named.drawing(), name: named.name, genome: named.genome, rule, path, contents })
}
