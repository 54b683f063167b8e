//! Just enough of Python's syntax to find top-level `name = literal` statements, and the names that others set.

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

/// A statement with its strings emptied, so that what is left is code.
fn code(mut statement: &str) -> String {
    let mut code = String::new();
    while let Some(start) = statement.find(['"', '\'']) {
        code = code + &statement[..start] + "''";
        statement = string_length(&statement[start..]).map_or("", |length| &statement[start + length..]);
    }
    code + statement
}

fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').filter(|word| !word.is_empty())
}

/// The names that any statement may bind, from its [`code`].
fn bound_names(code: &str) -> Vec<&str> {
    let (bytes, mut names) = (code.as_bytes(), Vec::new());
    let (mut start, mut depth) = (0, 0usize);
    let mut is_header = words(code).next().is_some_and(|word| BLOCKS.contains(&word));
    for (at, &byte) in bytes.iter().enumerate() {
        let (before, is_before_equals) = (&bytes[..at], bytes.get(at + 1) == Some(&b'='));
        let compares = || match before {
            [.., b'<', b'<'] | [.., b'>', b'>'] => false,
            _ => is_before_equals || before.last().is_some_and(|last| b"=!<>:".contains(last)),
        };
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b':' if is_before_equals => names.extend(words(&code[..at]).next_back()),
            b':' if depth == 0 && is_header => (start, is_header) = (at + 1, false),
            b'=' if depth == 0 && !compares() => {
                names.extend(words(&code[start..at]));
                start = at + 1;
            }
            _ => {}
        }
    }
    let mut is_binding = false;
    for word in words(code) {
        match word {
            "for" | "import" | "as" | "del" => is_binding = true,
            "in" => is_binding = false,
            _ => names.extend(is_binding.then_some(word)),
        }
    }
    names
}

/// Whether a statement can bind names that it does not spell, from its [`code`].
fn binds_unseen(code: &str) -> bool {
    let imports_all = code.trim_end().strip_suffix('*').is_some_and(|rest| rest.trim_end().ends_with("import"));
    imports_all || words(code).any(|word| ["exec", "execfile", "globals", "locals", "vars", "setattr"].contains(&word))
}

/// What a file sets.
#[derive(Default)]
pub(super) struct Module {
    /// The top-level assignments of literals, or of earlier names' numbers, to public names, in order.
    pub assignments: Vec<Assignment>,
    /// The names whose last value only Python could tell, each with its line and its statement's code.
    pub computed: BTreeMap<String, (usize, String)>,
}

impl Module {
    pub fn read(mut text: &str) -> Result<Module, String> {
        let (mut module, mut line) = (Module::default(), 1);
        while !text.is_empty() {
            let at_line = |fault: &str| format!("line {line}: {fault}");
            let (statements, rest) = logical_line(text).map_err(at_line)?;
            let first_word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
            let is_top_level = !text.starts_with([' ', '\t']) && !BLOCKS.contains(&first_word);
            for statement in &statements {
                module.add(statement, line, is_top_level).map_err(|fault| at_line(&fault))?;
            }
            line += text[..text.len() - rest.len()].matches('\n').count();
            text = rest;
        }
        Ok(module)
    }

    fn add(&mut self, statement: &str, line: usize, is_top_level: bool) -> Result<(), String> {
        let (names, value) = if is_top_level { split_assignment(statement) } else { (Vec::new(), statement) };
        if let Some(name) = names.last().filter(|_| value.trim().is_empty()) {
            return Err(format!("{name} has no value"));
        }
        let too_many = || Err(format!("too many assignments: the limit is {MAX_ASSIGNMENTS}"));
        if self.assignments.len() + names.len() > MAX_ASSIGNMENTS || names.len() > 1 && value.len() > 1000 {
            return too_many();
        }
        let earlier = || {
            let name = Some(value.trim()).filter(|name| !names.is_empty() && !self.computed.contains_key(*name))?;
            Some(self.assignments.iter().rfind(|earlier| earlier.1 == name)?.2.clone()).filter(|value| !value.is_str())
        };
        if let Some(value) = literal(value).or_else(earlier) {
            for name in names {
                self.computed.remove(name);
                self.assignments.push((line, name.into(), value.clone()));
            }
            return Ok(());
        }
        let code = code(statement);
        if binds_unseen(&code) {
            return Err("this statement could set any parameter, and the file is not executed: write the values".into());
        }
        let compact: String = code.split_whitespace().flat_map(str::chars).take(80).collect();
        self.computed.extend(bound_names(&code).into_iter().map(|name| (name.into(), (line, compact.clone()))));
        if self.computed.len() > MAX_ASSIGNMENTS { too_many() } else { Ok(()) }
    }
}
