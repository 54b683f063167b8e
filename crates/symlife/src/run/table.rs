//! An append-only CSV file whose first column never falls. No field needs quoting.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::damaged;
use crate::Result;
use crate::error::AtPath;

#[derive(Clone, Copy, Debug)]
pub(super) enum Table {
    Births,
    Elite,
    Generations,
}

impl Table {
    pub const ALL: [Table; 3] = [Table::Births, Table::Elite, Table::Generations];

    pub fn file(self) -> &'static str {
        ["births.csv", "elite.csv", "generations.csv"][self as usize]
    }

    pub fn header(self) -> &'static str {
        match self {
            Table::Births => {
                "id,generation,drawn,operator,mutation,parent_a,parent_b,replaced,fitness,fitness_a,fitness_b,width,height,live,seam,rle\n"
            }
            Table::Elite => "generation,rank,id,fitness\n",
            Table::Generations => "generation,area,density,diversity,similarity\n",
        }
    }
}

/// The part of a table that a checkpoint vouches for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub bytes: u64,
    pub crc32: u32,
}

impl Extent {
    #[must_use]
    pub fn followed_by(self, text: &str) -> Extent {
        let mut hasher = Hasher::new_with_initial(self.crc32);
        hasher.update(text.as_bytes());
        Extent { bytes: self.bytes + text.len() as u64, crc32: hasher.finalize() }
    }
}

/// The writer's end of a table.
#[derive(Debug)]
pub(super) struct Appender {
    path: PathBuf,
    file: File,
    /// What is in the file.
    written: Extent,
    /// Rows that are not yet.
    pub pending: String,
}

impl Appender {
    /// Opens a table that has been [verified](Rows::verify), and cuts off what lies beyond `saved`.
    pub fn open(folder: &Path, table: Table, saved: Extent) -> Result<Appender> {
        let path = folder.join(table.file());
        let file = File::options().write(true).create(true).truncate(false).open(&path).at(&path)?;
        if file.metadata().at(&path)?.len() != saved.bytes {
            file.set_len(saved.bytes).at(&path)?;
        }
        let pending = if saved.bytes == 0 { table.header().into() } else { String::new() };
        Ok(Appender { path, file, written: saved, pending })
    }

    /// Writes the pending rows. After a failure, such as a full disk, they are still pending.
    pub fn flush(&mut self) -> Result<()> {
        let end = SeekFrom::Start(self.written.bytes);
        if let Err(cause) = self.file.seek(end).and_then(|_| self.file.write_all(self.pending.as_bytes())) {
            let _ = self.file.set_len(self.written.bytes);
            return Err(cause).at(&self.path);
        }
        self.written = self.written.followed_by(&self.pending);
        self.pending.clear();
        Ok(())
    }

    /// Makes every row durable.
    pub fn sync(&mut self) -> Result<Extent> {
        self.flush()?;
        self.file.sync_data().at(&self.path)?;
        Ok(self.written)
    }
}

/// A reader's end of a table.
pub(super) struct Rows {
    path: PathBuf,
    /// An empty table need not exist.
    reader: Option<BufReader<Take<File>>>,
    saved: Extent,
    /// What has been read, unless a search skipped some of it.
    seen: Option<Extent>,
    line: String,
}

impl Rows {
    pub fn open(folder: &Path, table: Table, saved: Extent) -> Result<Rows> {
        let path = folder.join(table.file());
        let mut rows = Rows { path, reader: None, saved, seen: Some(Extent::default()), line: String::new() };
        if saved.bytes > 0 {
            let file = match File::open(&rows.path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => return Err(damaged(&rows.path, "it is missing")),
                file => file.at(&rows.path)?,
            };
            let found = file.metadata().at(&rows.path)?.len();
            if found < saved.bytes {
                return Err(damaged(&rows.path, format_args!("it has {found} bytes and should have {}", saved.bytes)));
            }
            rows.reader = Some(BufReader::new(file.take(saved.bytes)));
            rows.advance()?;
            if rows.line != table.header() {
                return Err(damaged(&rows.path, "its header has changed, as when a spreadsheet saves it"));
            }
        }
        Ok(rows)
    }

    /// Reads a line, or checks the checksum at the end.
    fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        let Some(reader) = &mut self.reader else { return Ok(false) };
        match reader.read_line(&mut self.line) {
            Err(cause) if cause.kind() == ErrorKind::InvalidData => Err(damaged(&self.path, "it is not text")),
            Err(cause) => Err(cause).at(&self.path),
            Ok(0) if self.seen.is_some_and(|seen| seen != self.saved) => {
                Err(damaged(&self.path, "its checksum is not the one in the checkpoint"))
            }
            Ok(bytes) => {
                self.seen = self.seen.map(|seen| seen.followed_by(&self.line));
                Ok(bytes > 0)
            }
        }
    }

    /// Moves to the next row and gives its first column.
    pub fn next_key(&mut self) -> Result<Option<u64>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.parsed(|row| row.split(',').next()?.parse().ok()).map(Some)
    }

    /// The present row.
    pub fn parsed<T>(&self, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        self.line.strip_suffix('\n').and_then(parse).ok_or_else(|| {
            let row: String = self.line.trim_end().chars().take(120).collect();
            damaged(&self.path, format_args!("the row {row:?} cannot be read"))
        })
    }

    /// Reads to the end, which checks the checksum.
    pub fn verify(mut self) -> Result<()> {
        while self.advance()? {}
        Ok(())
    }

    /// Moves from the start to a little before the first row with this key, by bisection.
    pub fn skip_towards(&mut self, key: u64) -> Result<()> {
        const NEAR: u64 = 1 << 14;
        let (mut low, mut high) = (0, self.saved.bytes);
        if high <= NEAR {
            return Ok(());
        }
        self.seen = None;
        while high - low > NEAR {
            let middle = low.midpoint(high);
            self.skip_line_at(middle).at(&self.path)?;
            if self.next_key()?.is_some_and(|found| found < key) {
                low = middle;
            } else {
                high = middle;
            }
        }
        self.skip_line_at(low).at(&self.path)
    }

    fn skip_line_at(&mut self, offset: u64) -> io::Result<()> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        reader.consume(reader.buffer().len());
        reader.get_mut().get_mut().seek(SeekFrom::Start(offset))?;
        reader.get_mut().set_limit(self.saved.bytes - offset);
        reader.skip_until(b'\n').map(drop)
    }
}
