//! A table of our values beside published ones, as HTML and as CSV.

use super::groups::Group;
use super::marks::Style;
use super::published::{self, Value};
use crate::analysis::Summary;
use crate::text::{csv_field, csv_table, csv_text, escape_markup, with_commas};

/// How many standard errors two means may differ by and still agree.
pub(super) const AGREEMENT: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Digits(usize),
    Percent,
    Probability,
}

impl Format {
    pub fn write(self, value: f64) -> String {
        let text = match self {
            Format::Digits(0) if value >= 1000.0 => with_commas(value.round() as u64),
            Format::Digits(digits) => format!("{value:.digits$}"),
            Format::Percent => format!("{:.0}%", 100.0 * value),
            Format::Probability if value >= 0.1 => format!("{value:.2}"),
            Format::Probability if value >= 0.001 => format!("{value:.3}"),
            Format::Probability if value == 0.0 => "0".into(),
            Format::Probability => format!("{value:.1e}</sup>").replace('e', " × 10<sup>"),
        };
        // What rounds to zero has no sign.
        text.replace('-', if text.contains(|digit| matches!(digit, '1'..='9')) { "−" } else { "" })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    format: Format,
    ours: Option<Summary>,
    published: Option<Value>,
    /// Our mean less the published one, in standard errors of that difference.
    pub z: Option<f64>,
}

impl Cell {
    /// The mean and spread of one value a run.
    pub fn of_runs(values: &[f64], format: Format) -> Cell {
        Cell { format, ours: Summary::of(values), published: None, z: None }
    }

    pub fn of(value: impl Into<Option<f64>>, format: Format) -> Cell {
        Cell::of_runs(value.into().as_slice(), format)
    }

    pub fn count(count: usize) -> Cell {
        Cell::of(count as f64, Format::Digits(0))
    }

    pub fn beside(self, published: Option<impl Into<Value>>) -> Cell {
        Cell { published: published.map(Into::into), ..self }
    }

    /// Tests our mean against the published one. Where that has no spread, ours stands in.
    pub fn tested(self, is_comparable: bool) -> Cell {
        let z = || {
            let (ours, published) = (self.ours?, self.published?);
            let theirs = published.spread.or(ours.standard_deviation)?;
            let error = (ours.standard_error()?.powi(2) + theirs * theirs / published::RUNS as f64).sqrt();
            Some(if ours.mean == published.mean { 0.0 } else { (ours.mean - published.mean) / error })
        };
        Cell { z: z().filter(|_| is_comparable), ..self }
    }

    pub fn differs(&self) -> bool {
        self.z.is_some_and(|z| z.abs() > AGREEMENT)
    }

    /// The letters of its longer spread, with the sign.
    fn spread_length(&self) -> usize {
        let spreads =
            [self.ours.and_then(|ours| ours.standard_deviation), self.published.and_then(|value| value.spread)];
        spreads.into_iter().flatten().map(|spread| self.format.write(spread).len() + 2).max().unwrap_or(0)
    }

    /// Every spread of a column takes the same `room`, even if it is missing, so that the means line up.
    fn to_html(self, room: usize) -> String {
        let spread = |spread: Option<f64>| {
            let text = spread.map(|spread| format!(" ± {}", self.format.write(spread))).unwrap_or_default();
            if room == 0 { text } else { format!("<span class=\"spread\" style=\"min-width:{room}ch\">{text}</span>") }
        };
        let mut html = self.ours.map_or("–".into(), |ours| self.format.write(ours.mean));
        html += &spread(self.ours.and_then(|ours| ours.standard_deviation));
        if let Some(value) = self.published {
            html +=
                &format!("<span class=\"published\">{}{}</span>", self.format.write(value.mean), spread(value.spread));
        }
        if let Some(z) = self.z {
            let mark = if self.differs() { "≠ " } else { "" };
            // Runs that all end alike have no spread, and so any difference is infinite.
            let relation = match z {
                ..-99.0 => "&lt; −99".into(),
                99.0.. => "&gt; 99".into(),
                _ => format!("= {}", Format::Digits(1).write(z)),
            };
            html += &format!("<span class=\"z\">{mark}z {relation}</span>");
        }
        format!("<td{}>{html}</td>", if self.differs() { " class=\"differs\"" } else { "" })
    }
}

/// The heading of a row or a column.
pub(super) struct Heading(String, Option<Style>);

impl From<&Group> for Heading {
    fn from(group: &Group) -> Heading {
        Heading(group.name.clone(), Some(group.style))
    }
}

impl From<&str> for Heading {
    fn from(text: &str) -> Heading {
        Heading(text.into(), None)
    }
}

impl From<String> for Heading {
    fn from(text: String) -> Heading {
        Heading(text, None)
    }
}

impl Heading {
    fn to_html(&self, scope: &str) -> String {
        format!("<th scope=\"{scope}\">{}{}</th>", self.1.map(Style::key).unwrap_or_default(), escape_markup(&self.0))
    }
}

pub(super) struct Table {
    /// The stem of its file's name.
    pub name: String,
    /// Its number in the paper, or nothing.
    pub tag: &'static str,
    pub title: String,
    pub caption: String,
    columns: Vec<Heading>,
    pub rows: Vec<(Heading, Vec<Cell>)>,
}

impl Table {
    pub fn new(name: &str, tag: &'static str, title: &str, caption: &str) -> Table {
        let (name, title, caption) = (name.into(), title.into(), caption.into());
        Table { name, tag, title, caption, columns: Vec::new(), rows: Vec::new() }
    }

    pub fn with_columns(self, columns: impl IntoIterator<Item = impl Into<Heading>>) -> Table {
        Table { columns: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Adds a row, unless it has no value of ours.
    pub fn add(&mut self, heading: impl Into<Heading>, cells: impl IntoIterator<Item = Cell>) {
        let cells = Vec::from_iter(cells);
        if cells.iter().any(|cell| cell.ours.is_some()) {
            self.rows.push((heading.into(), cells));
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|(_, cells)| cells)
    }

    pub fn to_html(&self) -> String {
        let head: String = self.columns.iter().map(|heading| heading.to_html("col")).collect();
        let room = |column: usize| self.rows.iter().map(|(_, cells)| cells[column].spread_length()).max().unwrap_or(0);
        let rooms: Vec<usize> = (0..self.columns.len()).map(room).collect();
        let row = |(heading, cells): &(Heading, Vec<Cell>)| {
            let cells: String = cells.iter().zip(&rooms).map(|(cell, &room)| cell.to_html(room)).collect();
            format!("<tr>{}{cells}</tr>\n", heading.to_html("row"))
        };
        let body: String = self.rows.iter().map(row).collect();
        let has_published = self.cells().any(|cell| cell.published.is_some());
        let key = if has_published { "ours, over <span class=\"published\">published</span>" } else { "" };
        format!("<table><thead><tr><td>{key}</td>{head}</tr></thead><tbody>\n{body}</tbody></table>")
    }

    /// One record a cell, unrounded.
    pub fn to_csv(&self) -> String {
        let header = ["row", "column", "value", "standard_deviation", "published", "published_standard_deviation", "z"];
        let mut records = Vec::new();
        for (row, cells) in &self.rows {
            for (column, Cell { ours, published, z, .. }) in self.columns.iter().zip(cells) {
                let ours = [ours.map(|ours| ours.mean), ours.and_then(|ours| ours.standard_deviation)];
                let published = [published.map(|value| value.mean), published.and_then(|value| value.spread)];
                let numbers = ours.into_iter().chain(published).chain([*z]).map(csv_field);
                records.push(
                    [row, column].map(|heading| csv_text(&heading.0).into()).into_iter().chain(numbers).collect(),
                );
            }
        }
        csv_table(&header, records)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn z_counts_the_error_of_both_means() {
        // Our spread is 2 over 3 runs, so with the published 12 the variance is 4/3 + 4/12, or 4/3 + 32/12.
        let z = |published: Value| {
            Cell::of_runs(&[8.0, 10.0, 12.0], Format::Percent).beside(Some(published)).tested(true).z
        };
        assert!((z(5.0.into()).unwrap() - 5.0 / (5.0f64 / 3.0).sqrt()).abs() < 1e-12);
        assert!((z(Value { mean: 12.0, spread: Some(32f64.sqrt()) }).unwrap() + 1.0).abs() < 1e-12);
        assert_eq!(Cell::of_runs(&[25.0; 3], Format::Percent).beside(Some(25.0)).tested(true).z, Some(0.0));
        assert!(Cell::of_runs(&[0.2; 3], Format::Percent).beside(Some(0.217)).tested(true).differs());
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!(Format::Digits(0).write(1_043_005.0), "1,043,005");
        assert_eq!([-0.02, -0.2].map(|z| Format::Digits(1).write(z)), ["0.0", "−0.2"]);
        assert_eq!(Format::Probability.write(2.84e-10), "2.8 × 10<sup>−10</sup>");
    }
}
