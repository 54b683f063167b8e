//! A file's bytes, unzipped and held to the limit.

use std::io::Read;

use flate2::bufread::GzDecoder;

use crate::formats::pattern::Pattern;
use crate::formats::pattern::cells::Fault;

const GZIP: &[u8] = b"\x1f\x8b";

/// Each costs time even if it is empty. `bgzip` needs about 500 for the largest file.
const MAX_GZIP_MEMBERS: usize = 2000;

/// Adds what a reader gives, up to the limit. `failure` says what an error of the reader means.
fn append(bytes: &mut Vec<u8>, reader: impl Read, failure: &str) -> Result<(), Fault> {
    let room = Pattern::MAX_BYTES + 1 - bytes.len();
    reader.take(room as u64).read_to_end(bytes).map_err(|cause| format!("{failure}: {cause}"))?;
    if bytes.len() > Pattern::MAX_BYTES {
        return Err(format!("file too large: the limit is {} MiB, unzipped", Pattern::MAX_BYTES >> 20));
    }
    Ok(())
}

fn gunzip(mut zipped: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    for _ in 0..MAX_GZIP_MEMBERS {
        append(&mut bytes, GzDecoder::new(&mut zipped), "damaged or truncated gzip data")?;
        // Tapes and some transfers pad a file with zeros.
        if zipped.iter().all(|&byte| byte == 0) {
            return Ok(bytes);
        }
    }
    Err(format!("file too large: the limit is {MAX_GZIP_MEMBERS} gzip streams in one file"))
}

/// All the bytes of a stream, unzipped.
pub(super) fn contents(reader: impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    append(&mut bytes, reader, "cannot read it")?;
    // Some web servers gzip a download that is gzipped already.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes = gunzip(&bytes)?;
        }
    }
    Ok(bytes)
}
