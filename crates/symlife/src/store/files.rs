//! Writing files so that a crash leaves the old contents or the new, never a mixture.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use crate::error::AtPath;
use crate::{Error, Result};

/// How the names of files that are still being written begin. A crash can leave one behind.
pub(crate) const PARTIAL_PREFIX: &str = ".symlife-partial-";

/// Compares a file's name as macOS and Windows do, without regard to letter case.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

/// Writes a file so that a crash or a full disk leaves its old contents or the new, never a mixture.
///
/// A link is followed, and a device or a pipe is written to as it is.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    // Renaming would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).at(path);
    }
    let write = || replace(path, |file| file.write_all(contents).at(path)).map(drop);
    match write() {
        // Another process took the partial file for a crash's, and cleared it away.
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::NotFound => write(),
        result => result,
    }
}

/// Has `fill` write a partial file beside `path`, syncs that, and renames it into place. It stays open.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<File> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `create_new` gives the user's usual permissions, where a temporary file would be private.
    let partial = tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |path| File::create_new(path));
    let (mut file, mut partial) = partial.at(path)?.into_parts();
    fill(&mut file)?;
    sync(&file).at(path)?;
    patiently(is_in_use, || fs::rename(&partial, &target)).at(path)?;
    partial.disable_cleanup(true);
    sync_folder(folder);
    Ok(file)
}

/// Makes a file's contents durable, as far as its file system can.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // On macOS the first is `F_FULLFSYNC`, which SMB shares lack.
    first_offered(&[
        &|| file.sync_data(),
        #[cfg(unix)]
        &|| Ok(rustix::fs::fsync(file)?),
    ])
}

/// The result of the first way that the file system offers. No other failure is tried again, since a second sync can
/// succeed although the data are lost.
fn first_offered(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    ways.iter().map(|way| way()).find(|result| !result.as_ref().is_err_and(is_not_offered)).unwrap_or(Ok(()))
}

fn is_not_offered(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(cause).is_some_and(|code| [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL].contains(&code)) {
            return true;
        }
    }
    cause.kind() == ErrorKind::Unsupported
}

/// Windows denies access, or reports a sharing violation, while a reader or a virus scanner has a file open.
fn is_in_use(cause: &io::Error) -> bool {
    cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32))
}

/// Tries again for 8 seconds, while the cause is one that passes.
fn patiently(passes: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for milliseconds in (0..13).map(|doubling| 1 << doubling) {
        match attempt() {
            Err(cause) if passes(&cause) => std::thread::sleep(Duration::from_millis(milliseconds)),
            result => return result,
        }
    }
    attempt()
}

/// Makes a rename durable. Windows and some network file systems cannot, which is no reason to fail.
fn sync_folder(folder: &Path) {
    if cfg!(unix) {
        let _ = File::open(folder).and_then(|folder| sync(&folder));
    }
}

/// Clears away what killed writers left half written in a folder.
pub(crate) fn remove_partial_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_cause_that_passes_is_tried_again() {
        let is_busy = |cause: &io::Error| cause.kind() == ErrorKind::ResourceBusy;
        for (kind, is_ok) in [(ErrorKind::ResourceBusy, true), (ErrorKind::StorageFull, false)] {
            let mut failures = [kind; 3].into_iter();
            assert_eq!(patiently(is_busy, || failures.next().map_or(Ok(()), |kind| Err(kind.into()))).is_ok(), is_ok);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_sync_that_is_not_offered_gives_way_to_the_next_and_one_that_fails_does_not() {
        use rustix::io::Errno;
        let [lacking, failing] = [Errno::NOTSUP, Errno::IO].map(|code| move || Err(code.into()));
        assert!(first_offered(&[&lacking, &|| Ok(())]).is_ok() && first_offered(&[&lacking, &lacking]).is_ok());
        assert!(first_offered(&[&lacking, &failing]).is_err() && first_offered(&[&failing, &|| Ok(())]).is_err());
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_a_scanner_has_open_is_replaced_once_it_is_closed() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        fs::write(&path, "old").unwrap();
        let scanned = File::options().read(true).share_mode(1).open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            drop(scanned);
        });
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
