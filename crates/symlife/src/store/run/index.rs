//! A reader's end of a table.
//!
//! The checkpoint has one checksum for a whole table, so no row is trusted before one pass over the bytes, which costs
//! a small part of parsing them. That pass notes the first key and the checksum of each *block* of rows. From then on
//! any row is quick to find, and is checked again whenever it is read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use csv::StringRecord;

use super::table::{Extent, Table};
use crate::error::AtPath;
use crate::formats::text::quoted;
use crate::store::envelope::damaged;
use crate::{Error, Result};

/// A block is the rows that begin within so many bytes.
const BLOCK_BYTES: u64 = 1 << 15;

/// Makes something of a row, given the names of the columns.
pub(super) type Parse<T> = fn(&StringRecord, &StringRecord) -> Option<T>;

#[derive(Debug)]
struct Block {
    first_key: u64,
    /// The table up to its start, and up to its end.
    before: Extent,
    after: Extent,
}

/// A table that has the checkpoint's checksum.
#[derive(Debug)]
pub(super) struct Index {
    path: PathBuf,
    header: StringRecord,
    blocks: Vec<Block>,
}

fn key_of(row: &[u8]) -> Option<u64> {
    str::from_utf8(row.split(|&byte| byte == b',').next()?).ok()?.parse().ok()
}

impl Index {
    pub fn new(folder: &Path, table: Table, saved: Extent) -> Result<Index> {
        let mut index = Index { path: folder.join(table.file()), header: StringRecord::new(), blocks: Vec::new() };
        // An empty table need not exist.
        if saved.bytes == 0 {
            return Ok(index);
        }
        let (file, path) = (index.open()?, &index.path);
        let found = file.metadata().at(path)?.len();
        if found < saved.bytes {
            return Err(damaged(path, format_args!("it has {found} bytes and should have {}", saved.bytes)));
        }
        let (mut reader, mut bytes) = (BufReader::with_capacity(1 << 18, file.take(saved.bytes)), Vec::new());
        reader.read_until(b'\n', &mut bytes).at(path)?;
        index.header = String::from_utf8_lossy(&bytes).trim_end().split(',').collect();
        let mut seen = Extent::default().followed_by(&bytes);
        while !reader.fill_buf().at(path)?.is_empty() {
            bytes.clear();
            reader.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes).at(path)?;
            reader.read_until(b'\n', &mut bytes).at(path)?;
            let after = seen.followed_by(&bytes);
            index.blocks.push(Block { first_key: key_of(&bytes).unwrap_or(0), before: seen, after });
            seen = after;
        }
        if seen == saved { Ok(index) } else { Err(index.changed()) }
    }

    fn open(&self) -> Result<File> {
        match File::open(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Err(damaged(&self.path, "it is missing")),
            file => file.at(&self.path),
        }
    }

    fn changed(&self) -> Error {
        damaged(
            &self.path,
            "its checksum is not the one in the checkpoint, as when an editor or a spreadsheet saves it",
        )
    }

    fn rows_of(&self, block: &Block) -> Result<impl Iterator<Item = csv::Result<StringRecord>> + use<>> {
        let (mut file, length) = (self.open()?, block.after.bytes - block.before.bytes);
        let mut bytes = Vec::with_capacity(length as usize);
        file.seek(SeekFrom::Start(block.before.bytes)).at(&self.path)?;
        file.take(length).read_to_end(&mut bytes).at(&self.path)?;
        if block.before.followed_by(&bytes) != block.after {
            return Err(self.changed());
        }
        Ok(csv::ReaderBuilder::new().has_headers(false).from_reader(Cursor::new(bytes)).into_records())
    }

    fn parsed<T>(&self, row: csv::Result<StringRecord>, parse: Parse<T>) -> Result<T> {
        let row = row.map_err(|cause| damaged(&self.path, cause))?;
        parse(&row, &self.header).ok_or_else(|| {
            damaged(&self.path, format_args!("the row {} cannot be read", quoted(&Vec::from_iter(&row).join(","))))
        })
    }

    /// Every row. The iterator ends after an error.
    pub fn all<T>(self: Arc<Self>, parse: Parse<T>) -> impl Iterator<Item = Result<T>> + use<T> {
        let rows = (0..self.blocks.len()).flat_map(move |block| {
            let (index, rows) = (Arc::clone(&self), self.rows_of(&self.blocks[block]));
            let (rows, failure) = rows.map_or_else(|failure| (None, Some(Err(failure))), |rows| (Some(rows), None));
            rows.into_iter().flatten().map(move |row| index.parsed(row, parse)).chain(failure)
        });
        rows.scan(false, |has_failed, row| (!std::mem::replace(has_failed, row.is_err())).then_some(row)).fuse()
    }

    /// The rows with each of these keys. It reads only the blocks that can hold them.
    pub fn find<T>(&self, keys: impl IntoIterator<Item = u64>, parse: Parse<T>) -> Result<BTreeMap<u64, Vec<T>>> {
        let mut found = BTreeMap::from_iter(keys.into_iter().map(|key| (key, Vec::new())));
        let blocks_with = |&key: &u64| {
            let first = self.blocks.partition_point(|block| block.first_key < key).saturating_sub(1);
            first..self.blocks.partition_point(|block| block.first_key <= key)
        };
        for block in BTreeSet::from_iter(found.keys().flat_map(blocks_with)) {
            for row in self.rows_of(&self.blocks[block])? {
                let key = row.as_ref().ok().and_then(|row| key_of(row.get(0)?.as_bytes()));
                match key.map(|key| found.get_mut(&key)) {
                    Some(Some(rows)) => rows.push(self.parsed(row, parse)?),
                    Some(None) => {}
                    None => self.parsed(row, |_, _| None)?,
                }
            }
        }
        Ok(found)
    }

    /// The key of the last row.
    pub fn last_key(&self) -> Option<u64> {
        key_of(self.rows_of(self.blocks.last()?).ok()?.last()?.ok()?.get(0)?.as_bytes())
    }
}
