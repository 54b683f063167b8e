//! Writing files so that a crash leaves the old contents or the new, never a mixture.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::Result;
use crate::error::AtPath;

/// How the names of files that are still being written begin. A crash can leave one behind.
pub(crate) const PARTIAL_PREFIX: &str = ".symlife-partial-";

/// Compares a file's name as macOS and Windows do, without regard to letter case.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

/// Writes and syncs a file beside `path`, then renames it into place.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    // Renaming would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).at(path);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    replace(&target, contents).at(path)
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `create_new` gives the user's usual permissions, where a temporary file would be private.
    let mut file =
        tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder(folder);
    Ok(())
}

/// Makes a rename durable. Windows and some network file systems cannot, which is no reason to fail.
fn sync_folder(folder: &Path) {
    if cfg!(unix) {
        let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    }
}
