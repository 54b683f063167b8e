//! A table of our values beside published ones, as HTML and as CSV.

use maud::{Markup, Render, html};

use super::groups::Group;
use super::marks::Style;
use super::published::Value;
use crate::formats::text::{csv_field, csv_table, csv_text, with_commas};
use crate::study::analysis::{GroupTest, SampleSummary, difference};

/// How many standard errors two means may differ by and still agree.
pub(super) const AGREEMENT: f64 = 3.0;
/// The most columns that fit a sheet of A4, and the most whose headings are groups' names. A wider table is set in blocks.
const MOST_COLUMNS: usize = 8;
const MOST_GROUPS: usize = 6;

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
            Format::Probability => {
                let text = format!("{value:.1e}");
                let (digits, power) = text.split_once("e-").unwrap_or((&text, ""));
                let raised = power.chars().filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize));
                format!("{digits} × 10⁻{}", String::from_iter(raised))
            }
        };
        // What rounds to zero has no sign.
        text.replace('-', if text.contains(|digit| matches!(digit, '1'..='9')) { "−" } else { "" })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    format: Format,
    ours: Option<SampleSummary>,
    published: Option<Value>,
    /// Our mean less the published one, in standard errors of that difference.
    pub z: Option<f64>,
    is_stressed: bool,
}

impl Cell {
    /// The mean and spread of one value a run.
    pub fn of_runs(values: &[f64], format: Format) -> Cell {
        Cell { format, ours: SampleSummary::of(values), published: None, z: None, is_stressed: false }
    }

    pub fn of(value: impl Into<Option<f64>>, format: Format) -> Cell {
        Cell::of_runs(value.into().as_slice(), format)
    }

    pub fn count(count: usize) -> Cell {
        Cell::of(count as f64, Format::Digits(0))
    }

    /// Its statistic, both its degrees of freedom, and its p.
    pub fn of_test(test: &GroupTest) -> [Cell; 4] {
        [
            Cell::of(test.statistic, Format::Digits(2)),
            Cell::of(test.freedom.0, Format::Digits(0)),
            Cell::of(test.freedom.1, Format::Digits(1)),
            Cell::of(test.p, Format::Probability),
        ]
    }

    pub fn beside(self, published: Option<impl Into<Value>>) -> Cell {
        Cell { published: published.map(Into::into), ..self }
    }

    /// Tests our mean against the published one. Where that has no spread, ours stands in.
    pub fn tested(self, is_comparable: bool) -> Cell {
        let z = || {
            let (ours, published) = (self.ours?, self.published?);
            let theirs = published.spread.or(ours.standard_deviation)?;
            let error = (ours.standard_error()?.powi(2) + theirs * theirs / published.runs as f64).sqrt();
            let lead = difference(ours.mean, published.mean);
            Some(if lead == 0.0 { 0.0 } else { lead / error })
        };
        Cell { z: z().filter(|_| is_comparable), ..self }
    }

    pub fn stressed(self, is_stressed: bool) -> Cell {
        Cell { is_stressed, ..self }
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
    fn to_html(self, room: usize, column: &str) -> Markup {
        let spread = |spread: Option<f64>| {
            html! {
                @if room > 0 {
                    span.spread style={ "min-width:" (room) "ch" } {
                        @if let Some(spread) = spread { " ± " (self.format.write(spread)) }
                    }
                }
            }
        };
        html! {
            td class=[self.differs().then_some("differs").or(self.is_stressed.then_some("stressed"))] data-column=(column) {
                (self.ours.map_or("–".into(), |ours| self.format.write(ours.mean)))
                (spread(self.ours.and_then(|ours| ours.standard_deviation)))
                @if let Some(value) = self.published {
                    span.published { (self.format.write(value.mean)) (spread(value.spread)) }
                }
                @if let Some(z) = self.z {
                    span.z {
                        @if self.differs() { "≠ " }
                        // Runs that all end alike have no spread, and so any difference is infinite.
                        @if z < -99.0 { "z < −99" } @else if z > 99.0 { "z > 99" }
                        @else { "z = " (Format::Digits(1).write(z)) }
                    }
                }
            }
        }
    }
}

/// The heading of a row or a column.
pub(super) struct Heading(String, Option<Style>);

impl From<&Group> for Heading {
    fn from(group: &Group) -> Heading {
        Heading(group.name.clone(), Some(group.style))
    }
}

impl<T: AsRef<str>> From<T> for Heading {
    fn from(text: T) -> Heading {
        Heading(text.as_ref().into(), None)
    }
}

impl Render for Heading {
    fn render(&self) -> Markup {
        html! { @if let Some(style) = self.1 { (style.key()) } (self.0) }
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

    pub fn is_wide(&self) -> bool {
        self.columns.len() > 3
    }

    pub fn to_html(&self) -> Markup {
        let count = self.columns.len();
        let most = if self.columns.iter().any(|heading| heading.1.is_some()) { MOST_GROUPS } else { MOST_COLUMNS };
        let each = count.div_ceil(count.div_ceil(most));
        let room = |column: usize| self.rows.iter().map(|(_, cells)| cells[column].spread_length()).max().unwrap_or(0);
        let rooms = Vec::from_iter((0..count).map(room));
        let has_published = self.cells().any(|cell| cell.published.is_some());
        html! {
            @for block in (0..count).step_by(each).map(|first| first..count.min(first + each)) {
                .scroll tabindex="0" {
                    table {
                        thead {
                            tr {
                                td { @if has_published { "ours, over " span.published { "published" } } }
                                @for heading in &self.columns[block.clone()] { th scope="col" { (heading) } }
                            }
                        }
                        tbody {
                            @for (heading, cells) in &self.rows {
                                tr {
                                    th scope="row" { (heading) }
                                    @for column in block.clone() { (cells[column].to_html(rooms[column], &self.columns[column].0)) }
                                }
                            }
                        }
                    }
                }
            }
        }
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
        assert!((z(Value { mean: 12.0, spread: Some(32f64.sqrt()), runs: 12 }).unwrap() + 1.0).abs() < 1e-12);
        assert_eq!(Cell::of_runs(&[25.0; 3], Format::Percent).beside(Some(25.0)).tested(true).z, Some(0.0));
        assert!(Cell::of_runs(&[0.2; 3], Format::Percent).beside(Some(0.217)).tested(true).differs());
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!(Format::Digits(0).write(1_043_005.0), "1,043,005");
        assert_eq!([-0.02, -0.2].map(|z| Format::Digits(1).write(z)), ["0.0", "−0.2"]);
        assert_eq!(Format::Probability.write(2.84e-10), "2.8 × 10⁻¹⁰");
    }
}
