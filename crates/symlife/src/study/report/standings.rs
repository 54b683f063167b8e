//! A tournament as a page and as CSV: its standings, its matrix and its entrants.

use maud::{Markup, html};

use super::heat_map::{HeatMap, Scale};
use super::layout::{Page, Portrait, Surround, gallery};
use super::svg::Drawing;
use super::table::{Cell, Format, Table};
use crate::formats::text::{counted, csv_field, csv_table, csv_text};
use crate::model::tournament::{Place, Ranking, Tournament};

/// The most places that the page shows, and the most in its matrix, which must fit a sheet of paper.
const MOST_PLACES: usize = 200;
const MOST_IN_MATRIX: usize = 60;

fn table(places: &[Place], names: &[String]) -> Table {
    let caption = "The score is mean points a game against this field, with its 95% interval. The rating is \
        Bradley–Terry's on Elo's scale: 400 more are odds of 10 to 1. The weight is a genome's share in the mixture \
        that no entrant beats.";
    let columns = ["Score", "From", "To", "Rating", "Weight", "Wins", "Ties", "Losses"];
    let mut table = Table::new("standings", "", "Best first", caption).with_columns(columns);
    for place in places {
        let scores = [place.score, place.interval.0, place.interval.1].map(|score| Cell::of(score, Format::Digits(3)));
        let standing = [Cell::of(place.rating, Format::Digits(0)), Cell::of(place.nash, Format::Digits(3))];
        let games = [place.wins, place.ties, place.losses].map(|games| Cell::of(games as f64, Format::Digits(0)));
        table.add(format!("{}. {}", place.rank, names[place.index]), scores.into_iter().chain(standing).chain(games));
    }
    table
}

fn matrix(played: &Tournament, places: &[Place], names: &[String]) -> Drawing {
    let labels = Vec::from_iter(places.iter().map(|place| names[place.index].clone()));
    let score = |row: usize, column: usize| played.score(places[row].index, places[column].index);
    let map = HeatMap {
        columns: ("Opponent", &labels),
        rows: ("Entrant", &labels),
        value: &|row, column| (row != column).then(|| score(row, column)),
        scale: Scale::POINTS,
        weights: places.iter().map(|place| place.nash).collect(),
    };
    let pairs = (0..places.len()).flat_map(|row| (0..places.len()).map(move |column| (row, column)));
    let name = |index: usize| csv_text(&labels[index]).into_owned();
    let records = pairs.map(|(row, column)| vec![name(row), name(column), score(row, column).to_string()]);
    Drawing {
        name: "matrix".into(),
        tag: "",
        title: "Each entrant against each other".into(),
        caption: "Both are in the order of the standings, so red above the diagonal is an upset.".into(),
        canvas: map.draw(1080.0),
        csv: csv_table(&["name", "opponent", "score"], records),
    }
}

/// Says so if only the first `shown` of `all` are there.
fn extent(shown: usize, all: usize) -> Markup {
    html! { @if shown < all { " These are the first " (shown) " of " (counted(all as u64, "entrant")) "." } }
}

/// One self-contained HTML page on a tournament. `names` are those of its genomes, in their order.
///
/// # Panics
/// If there are fewer names than genomes, or the ranking is of a larger tournament.
pub fn tournament_page(played: &Tournament, ranking: &Ranking, names: &[String]) -> String {
    let (mut page, count, settings) = (Page::default(), ranking.places.len(), &played.settings);
    let (places, in_matrix) = (&ranking.places[..count.min(MOST_PLACES)], count.min(MOST_IN_MATRIX));
    let lead = html! { strong { (ranking.verdict()) } (extent(places.len(), count)) };
    page.section("Standings", lead, |page| page.tables([table(places, names)]));
    let lead = html! {
        @match ranking.intransitivity {
            Some(share) => {
                "Of the triads whose three results are clear of chance, " (format!("{:.1}%", 100.0 * share))
                " beat each other in a circle."
            }
            None => { "No three entrants have results that are all clear of chance, so a circle could not be seen." }
        }
        (extent(in_matrix, count))
    };
    page.section("Matrix", lead, |page| page.drawings([matrix(played, &places[..in_matrix], names)]));
    let portraits = Vec::from_iter(places.iter().map(|place| Portrait {
        genome: &played.genomes[place.index],
        rule: settings.rule,
        name: format!("{}. {}", place.rank, names[place.index]),
        description: format!("The cells of {}", names[place.index]),
        facts: vec![format!("score {:.3}", place.score)],
        stem: names[place.index].clone(),
    }));
    let lead =
        html! { "Each in the box that it played in. The RLE files open in Golly." (extent(places.len(), count)) };
    page.section("Entrants", lead, |_| gallery("Best first", &portraits));

    let mut facts = vec![counted(count as u64, "entrant"), format!("{} a pair", counted(played.trials, "trial"))];
    facts.extend([counted(played.games(), "game"), settings.rule.to_string(), format!("{} scoring", settings.scoring)]);
    facts.extend(settings.torus.map(|torus| format!("torus {torus}")));
    facts.extend(settings.steps.map(|steps| counted(steps.into(), "step")));
    facts.push(format!("RNG seed {}", played.rng_seed));
    page.to_html(&Surround {
        kind: "tournament",
        title: "A round robin in the Immigration Game",
        introduction: "Every pair of these Game of Life patterns met in two colours, each turned and placed at random. \
            A win is 1 point and a tie ½.",
        facts: &facts,
        notice: Markup::default(),
        credit: Markup::default(),
    })
}

/// The standings as CSV, best first. It takes and panics as [`tournament_page`] does.
pub fn standings_csv(played: &Tournament, ranking: &Ranking, names: &[String]) -> String {
    let header =
        ["rank", "name", "score", "wins", "ties", "losses", "width", "height", "low", "high", "rating", "nash"];
    let records = ranking.places.iter().map(|place| {
        let Place { rank, index, score, wins, ties, losses, interval: (low, high), rating, nash } = place;
        let (name, genome, nash) = (csv_text(&names[*index]), &played.genomes[*index], csv_field(*nash));
        let fields: [&dyn ToString; 12] =
            [rank, &name, score, wins, ties, losses, &genome.width(), &genome.height(), low, high, rating, &nash];
        fields.map(ToString::to_string).into()
    });
    csv_table(&header, records)
}

/// Each row's mean points against each column, as CSV.
///
/// # Panics
/// If there are more names than genomes.
pub fn matrix_csv(played: &Tournament, names: &[String]) -> String {
    let labels: Vec<String> = names.iter().map(|name| csv_text(name).into()).collect();
    let records = labels.iter().enumerate().map(|(row, label)| {
        let scores = (0..labels.len()).map(|column| played.score(row, column).to_string());
        std::iter::once(label.clone()).chain(scores).collect()
    });
    csv_table(&[&["name".into()], &labels[..]].concat(), records)
}
