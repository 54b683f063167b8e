//! The markup of forums. Users' text goes through [`Forum::text`], and then stays text.

/// A language that posts are written in.
#[derive(Clone, Copy)]
pub(crate) enum Forum {
    /// With GitHub's tables.
    Markdown,
    /// Only the tags that every phpBB has, which leaves out tables.
    BbCode,
}

impl Forum {
    /// A user's text, for anywhere but the start of a line.
    pub fn text(self, text: &str) -> String {
        let mut safe = String::new();
        for c in text.chars() {
            match (self, c) {
                (_, c) if c.is_control() => safe.push(' '),
                (Forum::Markdown, c) if c.is_ascii_punctuation() && !",.;'-/?%".contains(c) => safe.extend(['\\', c]),
                // BBCode has no way to escape, so wide brackets stand in.
                (Forum::BbCode, '[') => safe.push('［'),
                (Forum::BbCode, ']') => safe.push('］'),
                (_, c) => safe.push(c),
            }
        }
        safe
    }

    /// `level` is 1 for the title, and 2 below it.
    pub fn heading(self, level: usize, markup: &str) -> String {
        match self {
            Forum::Markdown => format!("{} {markup}", "#".repeat(level)),
            Forum::BbCode if level == 1 => format!("[size=150][b]{markup}[/b][/size]"),
            Forum::BbCode => self.bold(markup),
        }
    }

    pub fn bold(self, markup: &str) -> String {
        match self {
            Forum::Markdown => format!("**{markup}**"),
            Forum::BbCode => format!("[b]{markup}[/b]"),
        }
    }

    /// The address must be percent-encoded. Without one, the words stand alone.
    pub fn link(self, markup: &str, address: Option<&str>) -> String {
        match (self, address) {
            (_, None) => markup.into(),
            (Forum::Markdown, Some(address)) => format!("[{markup}]({address})"),
            (Forum::BbCode, Some(address)) => format!("[url={address}]{markup}[/url]"),
        }
    }

    pub fn list(self, items: impl Iterator<Item = String>) -> String {
        match self {
            Forum::Markdown => Vec::from_iter(items.map(|item| format!("- {item}"))).join("\n"),
            Forum::BbCode => format!("[list]\n{}[/list]", String::from_iter(items.map(|item| format!("[*]{item}\n")))),
        }
    }

    /// A line of our own, as a block of code.
    pub fn code(self, line: &str) -> String {
        match self {
            Forum::Markdown => format!("```\n{line}\n```"),
            Forum::BbCode => format!("[code]{line}[/code]"),
        }
    }
}
