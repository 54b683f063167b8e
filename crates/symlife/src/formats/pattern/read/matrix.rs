//! Matrices of 0 and 1, as spreadsheets, NumPy and R write them.

use super::lines::{Line, Lines};
use crate::Colour;
use crate::formats::pattern::Pattern;
use crate::formats::pattern::cells::{Cells, Fault};
use crate::formats::text::quoted;

/// What a spreadsheet saves for a failed formula. In the first column it looks like a comment.
const SPREADSHEET_ERRORS: [&str; 8] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

fn is_empty_row(line: Line) -> bool {
    line.text.bytes().all(|byte| b",; \t".contains(&byte))
}

/// Whether a line opens a matrix.
pub(super) fn is_row(line: Line) -> bool {
    let start = line.text.trim_start_matches(['[', '"', ' ', ',', ';', '-']);
    let word = start.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next().unwrap_or("");
    let is_numeric = line.text.bytes().all(|byte| b"0123456789.eE+-,; \t\"[]".contains(&byte));
    let opens_with_value = value(word).is_some() && !start[word.len()..].trim_start().starts_with(char::is_alphabetic);
    is_numeric && word.starts_with(|c: char| c.is_ascii_digit())
        || opens_with_value
        || ["true", "false"].iter().any(|truth| word.eq_ignore_ascii_case(truth))
        || line.text == "["
        || is_hint(line)
        || is_empty_row(line)
}

/// The line with which some programs tell Excel the separator.
fn is_hint(line: Line) -> bool {
    line.after("sep=").is_some_and(|separator| separator.text.len() <= 1)
}

fn value(field: &str) -> Option<bool> {
    match field {
        "0" => return Some(false),
        "1" => return Some(true),
        _ if field.len() > 64 => return None,
        _ => {}
    }
    let field = field.trim_matches('"');
    // As numbers, 01 and 00 would be single cells.
    if field.len() > 1 && field.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match field.parse::<f64>().or_else(|_| field.replace(',', ".").parse()) {
        Ok(0.0) => Some(false),
        Ok(1.0) => Some(true),
        _ => field.to_ascii_lowercase().parse().ok(),
    }
}

/// Passes each value of a row to `put`, as text.
fn split(row: &str, mut put: impl FnMut(&str) -> Result<(), Fault>) -> Result<(), Fault> {
    // Beside a semicolon or a tab, a comma is a decimal comma.
    match [';', '\t', ','].into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) if separator != '\t' || !row.contains(",\t") && row.contains(',') => {
            row.strip_suffix(separator).unwrap_or(row).split(separator).try_for_each(|field| put(field.trim_ascii()))
        }
        Some('\t') if row.contains(",\t") => row.split(',').try_for_each(|field| put(field.trim_ascii())),
        // Two tabs in a row are an empty cell of a spreadsheet, which must not shift its neighbours.
        Some(_) if row.contains("\t\t") => put(""),
        None if row.bytes().all(|byte| matches!(byte, b'0' | b'1')) => {
            (0..row.len()).try_for_each(|at| put(&row[at..=at]))
        }
        _ => row.split_ascii_whitespace().try_for_each(put),
    }
}

/// Refuses a picture that has 1 for live cells and spaces for dead ones. Split at its spaces, it would lose them.
fn check_is_no_picture(lines: Lines) -> Result<(), Fault> {
    if !lines.clone().content().all(|line| line.text.bytes().all(|byte| b"1 ".contains(&byte))) {
        return Ok(());
    }
    let first = lines.clone().content().next().map(|line| line.text);
    // A full block is the one matrix without a 0.
    let is_full = |row: &str| !(row.contains("  ") || row.contains("11") && row.contains(' '));
    match lines.content().find(|line| Some(line.text) != first || !is_full(line.trimmed().text)) {
        Some(line) => {
            Err(line.fault("these spaces may be dead cells or gaps between values: write 0 for each dead cell"))
        }
        None => Ok(()),
    }
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    check_is_no_picture(lines.clone())?;
    let mut cells = Cells::default();
    let (mut width, mut y) = (0, 0);
    let mut last = None;
    let (mut opened, mut closed) = (0, 0);
    let mut first_tabs = None;
    let mut empty_row = None;
    for line in lines.filter(|line| !line.is_blank() && !is_hint(line.trimmed())) {
        if line.is_comment() && !SPREADSHEET_ERRORS.iter().any(|error| line.text.starts_with(error)) {
            continue;
        }
        // Spreadsheets save unused rows around the data. Within it, one might be a dead row or nothing.
        if is_empty_row(line) {
            empty_row = empty_row.or(last.and(Some(line)));
            continue;
        }
        if let Some(empty) = empty_row {
            return Err(empty.fault("this row has no values: write 0 for each dead cell"));
        }
        let (tabs, line) = (line.indent().matches('\t').count(), line.trimmed());
        if opened == 0 && *first_tabs.get_or_insert(tabs) != tabs {
            return Err(line.fault("this row begins with other tabs than row 1: write 0 for each dead cell"));
        }
        last = Some(line);
        // A printed array or JSON has its rows in brackets, and may have several on a line.
        for piece in line.text.split_inclusive(']') {
            let mut row = piece;
            if opened > 0 || piece.starts_with('[') {
                row = piece.trim_start_matches(['[', ',', ' ', '\t']).trim_end_matches([']', ' ']);
                opened += piece.matches('[').count();
                closed += usize::from(piece.ends_with(']'));
                if !row.is_empty() && !piece.ends_with(']') {
                    return Err(line.fault("a row in brackets must end on the line where it begins"));
                }
            }
            if row.is_empty() {
                continue;
            }
            let mut x = 0;
            split(row, |field| {
                let is_live = value(field).ok_or_else(|| {
                    format!(
                        "value {} of row {} is {}: a matrix holds only 0 and 1, with no labels, \
                         and a list of coordinates needs the line #Life 1.06",
                        x + 1,
                        y + 1,
                        quoted(field)
                    )
                })?;
                x += 1;
                if is_live { cells.push(x - 1, y, 1, Colour::Red) } else { Ok(()) }
            })
            .map_err(|fault| line.fault(fault))?;
            if y > 0 && x != width {
                return Err(line.fault(format_args!("row {} has {x} values, row 1 has {width}", y + 1)));
            }
            (width, y) = (x, y + 1);
        }
    }
    if let Some(line) = last.filter(|_| opened != closed) {
        return Err(line.fault("the brackets do not match: the file may be cut short"));
    }
    if let Some(line) = last.filter(|line| y == 1 && width > 1 && line.text.len() == width as usize) {
        return Err(line.fault("a lone number is not a pattern: put commas between a row's 0s and 1s"));
    }
    Ok(Pattern { frame: Some((width as u64, y as u64)), ..cells.into_pattern() })
}
