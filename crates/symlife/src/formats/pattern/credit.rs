//! What a pattern is called, and who made it.

/// The extensions of pattern files.
#[doc(hidden)]
pub const EXTENSIONS: [&str; 6] = ["rle", "cells", "lif", "life", "mc", "gz"];

/// A longer name is cut short, since it has to fit a table.
const MOST_LETTERS: usize = 80;

/// What a pattern's comments say of it: `#N` and `#O` in RLE, or `!Name:` and `!Author:` in plaintext.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Credit {
    /// Its name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
}

impl Credit {
    pub(super) fn new(title: Option<&str>, author: Option<&str>) -> Credit {
        // Golly and the wiki often give the file's name.
        Credit { title: title.map(without_extension).and_then(one_line), author: author.and_then(one_line) }
    }

    /// What others should see it called: its title, else the name that it was given by, without the folders.
    pub fn title_or(&self, name: &str) -> String {
        self.title.clone().unwrap_or_else(|| {
            let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
            one_line(without_extension(last)).unwrap_or_default()
        })
    }
}

fn without_extension(name: &str) -> &str {
    let is_known = |extension: &str| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    match name.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && is_known(extension) => without_extension(stem),
        _ => name,
    }
}

fn one_line(text: &str) -> Option<String> {
    let words =
        Vec::from_iter(text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()));
    let mut line = words.join(" ");
    if let Some((end, _)) = line.char_indices().nth(MOST_LETTERS) {
        line.replace_range(end.., "…");
    }
    Some(line).filter(|line| !line.is_empty())
}
