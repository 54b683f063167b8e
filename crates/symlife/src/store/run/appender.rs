//! The writer's end of a table.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::table::{Extent, Table};
use crate::error::AtPath;
use crate::store::files;
use crate::store::lock::Lock;
use crate::{Error, Result};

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
    /// Opens a table that has been checked, and cuts off what lies beyond `saved`.
    pub fn open(folder: &Path, table: Table, saved: Extent, lock: &Lock) -> Result<Appender> {
        let path = folder.join(table.file());
        lock.check()?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        let pending = if saved.bytes == 0 { table.header().into() } else { String::new() };
        let mut appender = Appender { path, file, written: saved, pending };
        // The ousted writer keeps the old file, in which it can do no harm.
        if lock.has_ousted() {
            appender.renew(lock)?;
        }
        appender.check_length()?;
        Ok(appender)
    }

    /// Puts a new file at the table's path, with the rows that have been written.
    fn renew(&mut self, lock: &Lock) -> Result<()> {
        self.file = files::replace(&self.path, |new| {
            self.rows().and_then(|mut rows| io::copy(&mut rows, new)).at(&self.path)?;
            lock.check()
        })?;
        Ok(())
    }

    fn rows(&self) -> io::Result<impl Read> {
        (&self.file).rewind()?;
        Ok((&self.file).take(self.written.bytes))
    }

    /// Cuts off what others have added. Writing to a file that they have cut short would leave a hole in it.
    fn check_length(&self) -> Result<()> {
        match self.file.metadata().at(&self.path)?.len() {
            found if found > self.written.bytes => self.file.set_len(self.written.bytes).at(&self.path),
            found if found < self.written.bytes => Err(Error::Failed(format!(
                "{} was cut short while it was being written, so the run stays at its last checkpoint",
                self.path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Writes the pending rows. After a failure, such as a full disk, they are still pending.
    pub fn flush(&mut self) -> Result<()> {
        self.check_length()?;
        let end = SeekFrom::Start(self.written.bytes);
        if let Err(cause) = self.file.seek(end).and_then(|_| self.file.write_all(self.pending.as_bytes())) {
            let _ = self.file.set_len(self.written.bytes);
            return Err(cause).at(&self.path);
        }
        self.written = self.written.followed_by(self.pending.as_bytes());
        self.pending.clear();
        Ok(())
    }

    /// Makes every row durable, at the table's path.
    pub fn sync(&mut self, lock: &Lock) -> Result<Extent> {
        self.flush()?;
        files::sync(&self.file).at(&self.path)?;
        self.restore(lock)?;
        Ok(self.written)
    }

    /// Puts the table back if it was removed, or replaced as editors and sync tools save. An edit is kept beside it.
    pub fn restore(&mut self, lock: &Lock) -> Result<()> {
        let ours = self.file.try_clone().and_then(Handle::from_file).at(&self.path)?;
        match Handle::from_path(&self.path) {
            Ok(found) if found == ours => return Ok(()),
            Ok(found) if !self.begins_with(found.as_file()).at(&self.path)? => {
                let kept = self.path.with_extension(format!("edited-{}.csv", self.written.bytes));
                lock.check()?;
                fs::copy(&self.path, &kept).at(&kept)?;
            }
            _ => {}
        }
        self.renew(lock)
    }

    fn begins_with(&self, other: &File) -> io::Result<bool> {
        let mut ours = BufReader::new(self.rows()?).bytes();
        for byte in BufReader::new(other).bytes() {
            if Some(byte?) != ours.next().transpose()? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
