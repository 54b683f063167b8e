//! A tournament's standings and matrix as CSV.

use crate::formats::text::{csv_field, csv_table, csv_text};
use crate::model::tournament::{Place, Ranking, Tournament};

/// The standings as CSV, best first. `names` are those of its genomes, in their order.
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
