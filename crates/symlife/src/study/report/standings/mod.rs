//! A tournament for others to read: as a page, as a post for a forum, and as CSV.

mod billing;
mod csv;
mod matrix;
mod page;
mod post;

pub use self::billing::Billing;
pub use self::csv::{matrix_csv, standings_csv};
use crate::formats::link::{self, Site};
use crate::formats::text::counted;
use crate::model::contest::Scoring;
use crate::model::tournament::{BoxSize, Pair, Place, Ranking, SharedBoard, Tournament};

/// The most places that are shown, and the most whose pairs are.
const MOST_PLACES: usize = 200;
const MOST_IN_MATRIX: usize = 60;

/// A tournament with all that its readers are told. The page and the posts take their words from here.
#[derive(Clone, Copy)]
pub struct Cup<'a> {
    pub played: &'a Tournament,
    pub ranking: &'a Ranking,
    /// In the order of the genomes.
    pub billings: &'a [Billing],
    pub title: Option<&'a str>,
    pub box_size: Option<BoxSize>,
    pub site: Option<&'a Site>,
    /// The game that the link to the final opens with.
    pub final_trial: u64,
    /// On a hill, the index of the king. The challenger's is 0.
    pub hill: Option<usize>,
}

/// One self-contained HTML page on a tournament. `names` are those of its genomes, in their order.
///
/// # Panics
/// If there are fewer names than genomes, or the ranking is of a larger tournament.
pub fn tournament_page(played: &Tournament, ranking: &Ranking, names: &[String]) -> String {
    let billings = &Vec::from_iter(names.iter().map(|name| Billing { title: name.clone(), author: None }));
    Cup { played, ranking, billings, title: None, box_size: None, site: None, final_trial: 0, hill: None }.page()
}

impl Cup<'_> {
    /// The link to the duel of two entrants, by their indices.
    pub fn link(&self, one: usize, other: usize) -> Option<String> {
        let pair = Pair::of(one, other);
        let trial = if pair == self.finalists() { self.final_trial } else { 0 };
        self.site?.duel(self.played, pair, pair.indices().map(|index| &*self.billings[index].title), trial)
    }

    pub fn finalists(&self) -> Pair {
        Pair::of(self.ranking.places[0].index, self.ranking.places[1].index)
    }

    pub fn final_link(&self) -> Option<String> {
        let [red, blue] = self.finalists().indices();
        self.link(red, blue)
    }

    /// Whether there is an arena, and a pair that is shown has no link to it.
    pub fn lacks_links(&self) -> bool {
        let places = self.first(MOST_IN_MATRIX);
        let lacks = |row: usize| places[..row].iter().any(|other| self.link(places[row].index, other.index).is_none());
        self.site.is_some() && (0..places.len()).any(lacks)
    }

    /// Says so if the pairs played on different boards.
    pub fn caveat(&self) -> Option<String> {
        let boards = self.played.boards();
        let [smallest, .., largest] = &boards[..] else { return None };
        Some(format!(
            "The pairs played on {} different boards, from {} to {}, each sized by the larger genome.",
            boards.len(),
            smallest.torus,
            largest.torus
        ))
    }

    fn first(&self, most: usize) -> &[Place] {
        &self.ranking.places[..self.ranking.places.len().min(most)]
    }

    /// Says so if only the first `shown` places are there.
    fn extent(&self, shown: usize) -> Option<String> {
        let all = self.ranking.places.len();
        (shown < all).then(|| format!("These are the first {shown} of {}.", counted(all as u64, "entrant")))
    }

    fn heading(&self) -> String {
        match (self.title, self.hill.and(self.box_size)) {
            (Some(title), _) => title.into(),
            (None, Some(class)) => format!("{} on the hill of {class}", self.billings[0].title),
            (None, None) => "A round robin in the Immigration Game".into(),
        }
    }

    fn introduction(&self) -> String {
        let aim = match self.played.settings.scoring {
            Scoring::Growth => "has gained more cells",
            Scoring::Total => "has more cells",
        };
        format!(
            "Every pair of these Game of Life patterns met on a torus in two colours, each turned and placed at random. \
             The colour that {aim} at the end wins. A win is 1 point and a tie ½."
        )
    }

    /// The rules, the board and the seed, in a few words each.
    fn facts(&self) -> Vec<String> {
        let (played, settings) = (self.played, &self.played.settings);
        let mut facts = vec![counted(self.ranking.places.len() as u64, "entrant")];
        facts.extend([format!("{} a pair", counted(played.trials, "trial")), counted(played.games(), "game")]);
        facts.extend([format!("rule {}", settings.rule), format!("{} scoring", settings.scoring)]);
        facts.extend(self.box_size.map(|size| format!("box {size}")));
        match played.boards()[..] {
            [SharedBoard { torus, steps, .. }] => {
                facts.extend([format!("torus {torus}"), counted(steps.into(), "step")])
            }
            [first, .., last] => {
                facts.push(format!("tori from {} to {}", first.torus, last.torus));
                let from = if first.steps < last.steps { format!("from {} to ", first.steps) } else { String::new() };
                facts.push(from + &counted(last.steps.into(), "step"));
            }
            [] => {}
        }
        facts.push(format!("RNG seed {}", played.rng_seed));
        facts
    }

    /// How the first two fared against each other.
    fn final_result(&self) -> String {
        let [first, second] = [0, 1].map(|rank| self.ranking.places[rank].index);
        let share = 100.0 * self.played.score(first, second);
        format!(
            "{} takes {share:.1}% of the points against {}",
            self.billings[first].title, self.billings[second].title
        )
    }

    /// What the command needs beside the flags, and the command that plays the same games.
    fn repetition(&self) -> (String, String) {
        let (played, settings) = (self.played, &self.played.settings);
        let mut flags = vec![("rule", settings.rule.to_string()), ("scoring", settings.scoring.to_string())];
        flags.extend(link::terms(settings).into_iter().filter(|(key, _)| !["rule", "scoring"].contains(key)));
        flags.extend(self.box_size.filter(|_| self.hill.is_none()).map(|size| ("box", size.to_string())));
        flags.extend([("trials", played.trials.to_string()), ("rng_seed", played.rng_seed.to_string())]);
        let flags = String::from_iter(flags.iter().map(|(key, value)| format!(" --{} {value}", key.replace('_', "-"))));
        if self.hill.is_some() {
            return ("This plays the same games again.".into(), format!("symlife hill PATTERN{flags}"));
        }
        let order = match self.billings.len() {
            ..=MOST_IN_MATRIX => {
                format!("this order: {}", Vec::from_iter(self.billings.iter().map(|one| &*one.title)).join("; "))
            }
            _ => "their first order".into(),
        };
        (
            format!("The same games are played again if the entrants come in {order}."),
            format!("symlife tournament ENTRANTS{flags}"),
        )
    }
}
