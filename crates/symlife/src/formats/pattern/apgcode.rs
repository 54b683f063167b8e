//! Catagolue's names for objects, such as `xq4_153`.
//!
//! The cells come in strips five rows high, a character a column, with the top cell in the lowest bit.

use std::collections::BTreeMap;

use super::Pattern;
use super::cells::{Cells, Fault, with_cells};
use crate::formats::text::quoted;
use crate::{Colour, Error, Result};

const STRIP: i64 = 5;

/// Whether the text begins as one of Catagolue's codes does, with cells or without.
pub(crate) fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let (Some(kind), Some(number)) = (prefix.get(..2), prefix.get(2..)) else { return false };
    match kind.to_ascii_lowercase().as_str() {
        "xs" | "xp" | "xq" | "yl" => !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()),
        "ov" | "zz" => number.is_empty(),
        _ => false,
    }
}

pub(super) fn decode(code: &str) -> Result<Pattern, Fault> {
    let fault = |cause: &str| format!("apgcode {} {cause}", quoted(code));
    let (prefix, body) = code
        .split_once('_')
        .filter(|_| is_apgcode(code))
        .ok_or_else(|| fault("must begin with xs, xp or xq, a number and _, as in xq4_153"))?;
    if !prefix.starts_with(['x', 'X']) {
        return Err(fault("holds no cells: only xs, xp and xq codes do"));
    }
    let mut cells = Cells::default();
    let (mut x, mut top) = (0, 0);
    let mut characters = body.chars().map(|c| c.to_ascii_lowercase());
    while let Some(c) = characters.next() {
        match (c, c.to_digit(32)) {
            (_, Some(column)) => {
                for row in (0..STRIP).filter(|row| column >> row & 1 == 1) {
                    cells.push(x, top + row, 1, Colour::Red)?;
                }
                x += 1;
            }
            ('w', _) => x += 2,
            ('x', _) => x += 3,
            ('y', _) => {
                let more = characters.next().and_then(|digit| digit.to_digit(36));
                x += 4 + i64::from(more.ok_or_else(|| fault("is cut short: a digit or a letter must follow y"))?);
            }
            ('z', _) => (x, top) = (0, top + STRIP),
            _ => return Err(fault(&format!("has the unexpected character {c:?}: its cells are in 0-9 and a-z"))),
        }
    }
    let mut pattern = cells.into_pattern();
    // A still life's code states its population, which shows up a slip or a truncated paste.
    if prefix[..2].eq_ignore_ascii_case("xs") && prefix[2..].parse() != Ok(pattern.population()) {
        return Err(fault(&format!("holds {} live cells, which is not the number after xs", pattern.population())));
    }
    let bounds = pattern.bounds();
    pattern.frame = Some((bounds.left as u64 + bounds.width, bounds.top as u64 + bounds.height));
    Ok(pattern)
}

/// The part of an apgcode after the `_`, for these cells as they lie: one phase in one orientation.
pub(crate) fn encode(cells: &[(i64, i64)]) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36).expect("a value below 36");
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut columns = BTreeMap::<(i64, i64), i64>::new();
    for &(x, y) in cells {
        *columns.entry(((y - top) / STRIP, x - left)).or_default() |= 1 << ((y - top) % STRIP);
    }
    let mut code = String::new();
    let (mut current_strip, mut next_x) = (0, 0);
    for ((strip, x), column) in columns {
        while current_strip < strip {
            code.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(39);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            next_x += gap;
        }
        code.push(digit(column));
        next_x += 1;
    }
    code
}

impl Pattern {
    /// The cells of an apgcode, such as `xq4_153`.
    pub fn from_apgcode(code: &str) -> Result<Pattern> {
        decode(code).and_then(with_cells).map_err(Error::Input)
    }
}
