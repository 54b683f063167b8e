//! Each entrant's points against each other: a table whose cells link to the duels, and a figure to save.

use maud::{Markup, html};

use super::super::heat_map::{HeatMap, Scale};
use super::super::svg::Drawing;
use super::Cup;
use crate::formats::text::{csv_table, csv_text};
use crate::model::tournament::Place;

impl Cup<'_> {
    /// Columns go by their ranks, so that names of any length can be read on any screen.
    pub(super) fn matrix(&self, places: &[Place]) -> Markup {
        let title = |place: &Place| &self.billings[place.index].title;
        let cell = |row: &Place, column: &Place| {
            let score = self.played.score(row.index, column.index);
            let (points, pair) = (format!("{score:.2}"), format!("{} against {}", title(row), title(column)));
            html! {
                td style=(Scale::POINTS.style(score)) title=(pair) {
                    @match self.link(row.index, column.index) {
                        Some(link) => a href=(link) aria-label={ (pair) ": " (points) } { (points) },
                        None => (points),
                    }
                }
            }
        };
        html! {
            figure.wide {
                header { h3 { "Each entrant against each other" } }
                .scroll tabindex="0" {
                    table.matrix {
                        thead { tr { td {} @for place in places { th scope="col" title=(title(place)) { (place.rank) } } } }
                        tbody {
                            @for row in places {
                                tr.challenger[self.is_challenger(row)] {
                                    th scope="row" { (row.rank) ". " (title(row)) }
                                    @for column in places { @if row.index == column.index { td {} } @else { (cell(row, column)) } }
                                }
                            }
                        }
                    }
                }
                figcaption {
                    "A row's mean points against the entrant of each rank. Red above the diagonal is an upset."
                    @if self.site.is_some() { " Each score opens that pair's own games in the arena." }
                }
            }
        }
    }

    pub(super) fn heat_map(&self, places: &[Place]) -> Drawing {
        let title = |place: &Place| &self.billings[place.index].title;
        // The number keeps labels apart when they are cut short.
        let labels =
            Vec::from_iter(places.iter().zip(1..).map(|(place, number)| format!("{number}. {}", title(place))));
        let score = |row: usize, column: usize| self.played.score(places[row].index, places[column].index);
        let map = HeatMap {
            columns: ("Opponent", &labels),
            rows: ("Entrant", &labels),
            value: &|row, column| (row != column).then(|| score(row, column)),
            scale: Scale::POINTS,
            weights: places.iter().map(|place| place.nash).collect(),
        };
        let pairs = (0..places.len()).flat_map(|row| (0..places.len()).map(move |column| (row, column)));
        let name = |index: usize| csv_text(title(&places[index])).into_owned();
        let records = pairs.map(|(row, column)| vec![name(row), name(column), score(row, column).to_string()]);
        Drawing {
            name: "matrix".into(),
            tag: "",
            title: "Each entrant against each other".into(),
            caption: "Both are in the order of the standings. The bars are the weights in the equilibrium.".into(),
            canvas: map.draw(1080.0),
            csv: csv_table(&["name", "opponent", "score"], records),
        }
    }
}
