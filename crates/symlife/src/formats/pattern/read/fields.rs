//! The positions and rules that the lines of several formats state.

use super::lines::Line;
use crate::formats::pattern::cells::Fault;
use crate::formats::pattern::{Grid, Pattern, SourceRule, rules};

pub(super) fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| number.unsigned_abs() <= Pattern::MAX_COORDINATE)
}

/// Two coordinates, split by spaces or a comma.
pub(super) fn position(text: &str) -> Option<(i64, i64)> {
    let mut fields = text.split([' ', '\t', ',']).filter(|field| !field.is_empty());
    let position = (coordinate(fields.next()?)?, coordinate(fields.next()?)?);
    fields.next().is_none().then_some(position)
}

/// Reads the `#R` line of Life 1.0x or macrocell, of which there is at most one.
pub(super) fn read_rule_line(line: Line, text: &str, named: &mut Option<(SourceRule, Grid)>) -> Result<(), Fault> {
    match named.replace(rules::parse(text).map_err(|fault| line.fault(fault))?) {
        Some(_) => Err(line.fault("a second rule is named here: a file holds one pattern")),
        None => Ok(()),
    }
}
