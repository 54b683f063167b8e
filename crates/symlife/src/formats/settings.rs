//! TOML as people type it: with Python's `True`, and with a word processor's quotes and spaces.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::{Error, Result};

/// An error names the line.
pub(crate) fn parse_toml(text: &str) -> Result<toml::Table> {
    let plain = plain(text);
    plain.parse().map_err(|cause: toml::de::Error| {
        let index = cause.span().and_then(|span| plain.get(..span.start)).unwrap_or_default().matches('\n').count();
        let line: String = text.lines().nth(index).unwrap_or_default().trim().chars().take(80).collect();
        Error::Input(format!("line {}, {line:?}, is not TOML: {}", index + 1, cause.message()))
    })
}

/// Changes only what TOML would refuse, so strings and keys stay as they are.
fn plain(text: &str) -> String {
    // Whether the line has come to a value, in which no string has begun.
    let (mut plain, mut is_bare_value) = (String::with_capacity(text.len()), false);
    for token in Source::new(text).lex() {
        let word = &text[token.span().start()..token.span().end()];
        let is_closed = word.len() > 1 && word.ends_with(&word[..word.ceil_char_boundary(1)]);
        match token.kind() {
            TokenKind::BasicString | TokenKind::LiteralString if is_closed => plain.push_str(word),
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => {
                let word = word.replace('\u{A0}', " ").replace(['“', '”'], "\"").replace(['‘', '’'], "'");
                is_bare_value &= !word.contains(['"', '\'']);
                let is_truth = ["true", "false"].iter().any(|truth| word.trim().eq_ignore_ascii_case(truth));
                plain.push_str(&if is_bare_value && is_truth { word.to_lowercase() } else { word });
            }
            TokenKind::Equals => {
                // After a string's opening quote, an equals sign is only text.
                is_bare_value = plain.rsplit(['\n', '=']).next().is_none_or(|key| key.matches('"').count() % 2 != 1);
                plain.push('=');
            }
            kind => {
                is_bare_value &= !matches!(kind, TokenKind::Newline | TokenKind::LeftCurlyBracket);
                plain.push_str(word);
            }
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn habits_are_understood_and_sound_toml_is_left_alone() {
        let sound = "title = \"Is “True” it’s\u{A0}best?\" # ‘a’\nTrue = [true, 'False']\n[grid.False]\n";
        assert_eq!(plain(sound), sound);
        let typed = "a\u{A0}=\u{A0}True\nb = [FALSE, True] # x\nc = “if x = True then”\nd = \"seam”\ne = ‘9x9’";
        let meant = "a = true\nb = [false, true]\nc = 'if x = True then'\nd = 'seam'\ne = '9x9'";
        assert_eq!(parse_toml(typed).unwrap(), parse_toml(meant).unwrap());
    }
}
