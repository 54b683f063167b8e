//! A tournament as a page: its standings, its matrix and its entrants.

use maud::{Markup, PreEscaped, html};

use super::super::layout::{Page, Portrait, Surround, gallery};
use super::super::table::{Cell, Format, Table};
use super::{Cup, MOST_IN_MATRIX, MOST_PLACES};
use crate::model::tournament::Place;

impl Cup<'_> {
    /// One self-contained HTML page.
    pub fn page(&self) -> String {
        let (mut page, places, in_matrix) = (Page::default(), self.first(MOST_PLACES), self.first(MOST_IN_MATRIX));
        let extent = |shown: &[Place]| html! { @if let Some(extent) = self.extent(shown.len()) { " " (extent) } };
        let lead = html! {
            (self.outcome()) " " (self.ranking.verdict())
            @if let Some(caveat) = self.caveat() { " " (caveat) }
            (extent(places))
        };
        page.section("Standings", lead, |page| page.tables([self.table(places)]));
        let lead = html! {
            @match self.ranking.intransitivity {
                Some(share) => {
                    "Of the triads whose three results are clear of chance, " (format!("{:.1}%", 100.0 * share))
                    " beat each other in a circle."
                }
                None => { "No three entrants have results that are all clear of chance, so a circle could not be seen." }
            }
            (extent(in_matrix))
        };
        page.section("Matrix", lead, |page| {
            let figure = page.drawings([self.heat_map(in_matrix)]);
            html! { (self.matrix(in_matrix)) details { summary { "As a figure, with SVG and CSV" } div tabindex="0" { (figure) } } }
        });
        let portraits = Vec::from_iter(places.iter().map(|place| self.portrait(place)));
        let lead = html! { "Each in the box that it played in. The RLE files open in Golly." (extent(places)) };
        page.section("Entrants", lead, |_| gallery("Best first", &portraits));
        let (lead, command) = self.repetition();
        page.section("Repeating it", lead, |_| html! { code { (command) } });
        page.to_html(&Surround {
            kind: if self.hill.is_some() { "hill" } else { "tournament" },
            title: &self.heading(),
            introduction: &self.introduction(),
            facts: &self.facts(),
            notice: html! { style { (PreEscaped(include_str!("page.css"))) } },
            credit: Markup::default(),
        })
    }

    pub(super) fn is_challenger(&self, place: &Place) -> bool {
        self.hill.is_some() && place.index == 0
    }

    /// The final of a cup, or the challenger's rank on a hill.
    fn outcome(&self) -> Markup {
        let Some(king) = self.hill else {
            let watch =
                html! { @if let Some(link) = self.final_link() { " " a href=(link) { "Watch the final" } "." } };
            return html! { strong { "In the final, " (self.final_result()) "." } (watch) };
        };
        let places = &self.ranking.places;
        let rank = places.iter().find(|place| place.index == 0).map_or(0, |place| place.rank);
        html! {
            strong {
                (self.billings[0].title) " is number " (rank) " of " (places.len()) ", and "
                @if king == 0 { "is the king of this hill." } @else {
                    "takes " (format!("{:.1}%", 100.0 * self.played.score(0, king))) " of the points against the king, "
                    (self.billings[king].title) "."
                }
            }
        }
    }

    fn table(&self, places: &[Place]) -> Table {
        let caption = "The score is mean points a game against this field, with its 95% interval. The rating is \
            Bradley–Terry's on Elo's scale: 400 more are odds of 10 to 1. The weight is a genome's share in the mixture \
            that no entrant beats.";
        let columns = ["Score", "From", "To", "Rating", "Weight", "Wins", "Ties", "Losses"];
        let mut table = Table::new("standings", "", "Best first", caption).with_columns(columns);
        for place in places {
            let scores =
                [place.score, place.interval.0, place.interval.1].map(|score| Cell::of(score, Format::Digits(3)));
            let standing = [Cell::of(place.rating, Format::Digits(0)), Cell::of(place.nash, Format::Digits(3))];
            let games = [place.wins, place.ties, place.losses].map(|games| Cell::of(games as f64, Format::Digits(0)));
            let cells =
                scores.into_iter().chain(standing).chain(games).map(|cell| cell.stressed(self.is_challenger(place)));
            let mark = if self.is_challenger(place) { " (the challenger)" } else { "" };
            table.add(format!("{}. {}{mark}", place.rank, self.billings[place.index]), cells);
        }
        table
    }

    fn portrait(&self, place: &Place) -> Portrait<'_> {
        let billing = &self.billings[place.index];
        let mark = if self.is_challenger(place) { ", the challenger" } else { "" };
        Portrait {
            genome: &self.played.genomes[place.index],
            rule: self.played.settings.rule,
            name: format!("{}. {billing}", place.rank),
            description: format!("The cells of {}", billing.title),
            facts: vec![format!("score {:.3}{mark}", place.score)],
            stem: billing.title.clone(),
        }
    }
}
