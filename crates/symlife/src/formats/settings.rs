//! TOML, with errors of one line.

use crate::{Error, Result};

/// An error names the line.
pub(crate) fn parse_toml(text: &str) -> Result<toml::Table> {
    text.parse().map_err(|cause: toml::de::Error| {
        let index = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default().matches('\n').count();
        let line: String = text.lines().nth(index).unwrap_or_default().trim().chars().take(80).collect();
        Error::Input(format!("line {}, {line:?}, is not TOML: {}", index + 1, cause.message()))
    })
}
