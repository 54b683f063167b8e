//! Genomes as a request gives them.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::NamedGenome;
use crate::Error;
use crate::formats::pattern::Pattern;

/// A genome in a request: a name for [`Names`](super::Names) to read, or its cells.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a name or a genome")]
pub enum Given {
    /// Some names stand for several genomes.
    Name(PathBuf),
    /// A genome that has been read or made already.
    Genome(NamedGenome),
    /// A board, which may have two colours and be far larger than a genome.
    #[serde(skip)]
    Pattern(Box<Pattern>),
}

impl Given {
    /// Its name, if it is given by one.
    pub fn name(&self) -> Option<&Path> {
        if let Given::Name(name) = self { Some(name) } else { None }
    }
}

impl Default for Given {
    fn default() -> Self {
        "".into()
    }
}

impl<T: Into<OsString>> From<T> for Given {
    fn from(name: T) -> Given {
        Given::Name(name.into().into())
    }
}

/// A file or a genome that was left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its path or its name.
    pub name: String,
    /// Why.
    #[serde(serialize_with = "plainly")]
    pub reason: String,
}

fn plainly<S: serde::Serializer>(reason: &str, serializer: S) -> Result<S::Ok, S::Error> {
    crate::worded(reason, str::to_owned).serialize(serializer)
}

impl Skipped {
    pub(crate) fn new(name: &str, cause: Error) -> Skipped {
        let cause = cause.to_string();
        Skipped { name: name.into(), reason: cause.strip_prefix(&format!("{name}: ")).unwrap_or(&cause).into() }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.reason)
    }
}
