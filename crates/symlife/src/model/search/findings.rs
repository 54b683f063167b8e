//! What a search ends with.

use serde::{Deserialize, Serialize};

use crate::Genome;

/// A genome with its results in fresh games, which had no part in choosing it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scored {
    /// Its cells, in the search's box.
    #[serde(rename = "rows")]
    pub genome: Genome,
    /// Its mean points, whatever the objective.
    pub score: f64,
    /// It holds `score` with 95% confidence.
    pub interval: (f64, f64),
    /// Its mean share of the final cells.
    pub share: f64,
    /// The games behind those.
    pub games: u64,
}

/// A genome in the archive of self-play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its cells.
    #[serde(rename = "rows")]
    pub genome: Genome,
    /// Its weight in the archive's equilibrium.
    pub weight: f64,
}

/// What an exhaustive search may have missed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Oversight {
    /// A value of the objective, a little above the champion's.
    pub above: f64,
    /// If the best genome of the box is worth more than that, the chance that it was dropped is at most this.
    pub chance: f64,
}

/// What a search ends with. Its fields are those of `symlife search --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// All games played, those of the play-off and the scores included.
    pub games: u64,
    /// The genomes that played at least one.
    pub candidates: u64,
    /// The winner of the play-off, against the opponents. In self-play it is the member of most weight, against the
    /// whole archive.
    pub champion: Scored,
    /// In self-play, the best reply of each epoch, earliest first.
    pub archive: Vec<Member>,
    /// In self-play, the best reply that was found to the equilibrium, against that.
    pub reply: Option<Scored>,
    /// The same reply, against the champion alone.
    pub reply_to_champion: Option<Scored>,
    /// In an exhaustive search, what it may have missed.
    pub oversight: Option<Oversight>,
}
