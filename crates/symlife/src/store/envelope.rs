//! How symlife keeps what only it reads: as lines of JSON, each after its CRC-32 in hexadecimal and a space.

use std::fmt::Display;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The newest version of runs, searches and experiments. Each only adds to the one before, so all are read alike.
pub(crate) const FORMAT_VERSION: u32 = 3;

/// A value as one such line.
pub(crate) fn seal(value: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string(value).expect("what is stored is plain data");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())).into_bytes()
}

/// The value of a line of `file`.
pub(crate) fn unseal<T: DeserializeOwned>(file: &Path, line: &[u8]) -> Result<T> {
    let (checksum, json) = line.strip_suffix(b"\n").and_then(|line| line.split_at_checked(9)).unwrap_or_default();
    parse_if(checksum == format!("{:08x} ", crc32fast::hash(json)).as_bytes(), file, json)
}

/// Reads JSON that a checksum has vouched for.
pub(crate) fn parse_if<T: DeserializeOwned>(is_intact: bool, file: &Path, json: &[u8]) -> Result<T> {
    if !is_intact {
        return Err(damaged(file, "its checksum is wrong"));
    }
    serde_json::from_slice(json).map_err(|cause| damaged(file, cause))
}

/// The first line, with its end, and the rest.
pub(crate) fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1))
}

pub(crate) fn damaged(file: &Path, problem: impl Display) -> Error {
    Error::Failed(format!(
        "{} is damaged: {problem}. It was left as it is. Restore it from a copy, or make it again in a new folder. If evolve made it, an intact run.json as the config replays it",
        file.display()
    ))
}

pub(crate) fn check_version(file: &Path, version: u64) -> Result<()> {
    if version > FORMAT_VERSION.into() {
        return Err(Error::Failed(format!(
            "{} has format_version {version}, and this symlife reads up to {FORMAT_VERSION}: install a newer one",
            file.display()
        )));
    }
    Ok(())
}
