//! Just enough of Python's syntax to find top-level `name = literal` statements.

use std::collections::BTreeMap;

use toml::Value;

/// `name = value`, and its line.
pub(super) type Assignment = (usize, String, Value);

const MAX_ASSIGNMENTS: usize = 10_000;

/// The words that open a block. What follows them on the line is not at the top level.
const BLOCKS: [&str; 11] = ["if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class"];

/// The length of the string literal that a text begins with, if it ends.
fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = if bytes.starts_with(&[*bytes.first()?; 3]) { &bytes[..3] } else { &bytes[..1] };
    let mut at = quote.len();
    while !bytes.get(at..)?.starts_with(quote) {
        match bytes.get(at)? {
            b'\\' => at += 2,
            b'\n' if quote.len() == 1 => return None,
            _ => at += 1,
        }
    }
    Some(at + quote.len())
}

/// The statements of the logical line that a text begins with, less comments, and the text after it.
fn logical_line(mut text: &str) -> Result<(Vec<String>, &str), &'static str> {
    let (mut statements, mut statement) = (Vec::new(), String::new());
    let mut depth = 0usize;
    while let Some(c) = text.chars().next() {
        let mut length = c.len_utf8();
        match c {
            '#' => length = text.find('\n').unwrap_or(text.len()),
            '"' | '\'' => {
                length = string_length(text).ok_or("a string is never closed")?;
                statement += &text[..length];
            }
            '\\' if text[1..].starts_with('\n') => length = 2,
            '\n' if depth == 0 => {
                text = &text[1..];
                break;
            }
            ';' if depth == 0 && statements.len() < MAX_ASSIGNMENTS => statements.push(std::mem::take(&mut statement)),
            _ => {
                depth = (depth + usize::from("([{".contains(c))).saturating_sub(usize::from(")]}".contains(c)));
                statement.push(c);
            }
        }
        text = &text[length..];
    }
    statements.push(statement);
    if depth > 0 { Err("a bracket is never closed") } else { Ok((statements, text)) }
}

/// A number, a truth value or a plain string. Escapes in a string stay as they are written.
pub(super) fn literal(text: &str) -> Option<Value> {
    let mut text = text.trim();
    while let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        text = inner.trim();
    }
    let quoted = text.strip_prefix(['r', 'R', 'u', 'U']).unwrap_or(text);
    if quoted.starts_with(['"', '\'']) {
        return (string_length(quoted)? == quoted.len()).then(|| quoted.trim_matches(['"', '\'']).into());
    }
    if let "True" | "False" | "true" | "false" = text {
        return Some(Value::Boolean(text.starts_with(['T', 't'])));
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let digits = unsigned.strip_suffix(['L', 'l']).unwrap_or(unsigned).replace('_', "");
    let number = if text.starts_with('-') { format!("-{digits}") } else { digits };
    match number.parse() {
        Ok(integer) => Some(Value::Integer(integer)),
        // A seed above TOML's range must not be rounded.
        Err(_) if number.parse::<u64>().is_ok() => Some(Value::String(number)),
        Err(_) => number.parse().ok().map(Value::Float),
    }
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The names that a statement assigns to, and the text of their value.
fn split_assignment(mut statement: &str) -> (Vec<&str>, &str) {
    let mut names = Vec::new();
    while let Some((target, rest)) = statement.split_once('=').filter(|(_, rest)| !rest.starts_with('=')) {
        let name = target.split_once(':').map_or(target, |(name, _annotation)| name).trim();
        if !is_name(name) || names.len() > MAX_ASSIGNMENTS {
            break;
        }
        names.push(name);
        statement = rest;
    }
    (names, statement)
}

/// The top-level assignments of literals, or of earlier names' numbers, to public names, in order. `computed` gets the names whose
/// last value is no literal, with their lines.
pub(super) fn assignments(mut text: &str, computed: &mut BTreeMap<String, usize>) -> Result<Vec<Assignment>, String> {
    let mut found = Vec::new();
    let mut line = 1;
    while !text.is_empty() {
        let (statements, rest) = logical_line(text).map_err(|fault| format!("line {line}: {fault}"))?;
        let first_word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        if !text.starts_with([' ', '\t']) && !BLOCKS.contains(&first_word) {
            for statement in &statements {
                let (names, value) = split_assignment(statement);
                if let Some(name) = names.last().filter(|_| value.trim().is_empty()) {
                    return Err(format!("line {line}: {name} has no value"));
                }
                if found.len() + names.len() > MAX_ASSIGNMENTS || names.len() > 1 && value.len() > 1000 {
                    return Err(format!("line {line}: too many assignments: the limit is {MAX_ASSIGNMENTS}"));
                }
                let earlier = || {
                    found
                        .iter()
                        .rfind(|(_, name, _): &&Assignment| name == value.trim() && !computed.contains_key(name))
                };
                if let Some(value) =
                    literal(value).or_else(|| Some(earlier()?.2.clone()).filter(|value| !value.is_str()))
                {
                    for name in names {
                        computed.remove(name);
                        found.push((line, name.into(), value.clone()));
                    }
                } else {
                    computed.extend(names.into_iter().map(|name| (name.into(), line)));
                }
            }
        }
        line += text[..text.len() - rest.len()].matches('\n').count();
        text = rest;
    }
    Ok(found)
}
