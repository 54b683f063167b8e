//! What a pattern is called on a page that others will see, where its path would mean nothing.

use std::path::Path;

pub(crate) const PATTERN_EXTENSIONS: [&str; 6] = ["rle", "cells", "lif", "life", "mc", "gz"];

/// The name that a pattern's text gives it.
pub(crate) fn in_text(text: &str) -> Option<&str> {
    let title = text.lines().take(50).find_map(|line| line.strip_prefix("#N ").or(line.strip_prefix("!Name:")));
    title.map(str::trim).filter(|title| (1..=80).contains(&title.len()))
}

/// The name that a pattern file gives itself, if it is a plain file of text.
pub fn in_file(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() < 1 << 20)?;
    in_text(&std::fs::read_to_string(path).ok()?).map(str::to_owned)
}

/// A file's name or a run's genome, without the folders above it. Any other name stays whole.
pub fn without_folders(name: &str) -> &str {
    let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
    match last.rsplit_once('.') {
        Some((stem, extension)) if PATTERN_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)) => stem,
        _ if last.contains(':') || Path::new(name).is_absolute() => last,
        _ => name,
    }
}
