//! What a user asks of a search, whether that begins or is resumed.

use std::path::Path;

use serde_json::{Value, json};

use crate::model::contest::Sources;
use crate::model::evolution::Parameters;
use crate::model::search::{Goal, Objective, Search};
use crate::model::tournament::BoxSize;
use crate::{Error, Genome, Result, draw_rng_seed};

/// What a user gave. The rest takes its default in a new search, and its recorded value in a resumed one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchRequest {
    /// See [`Goal::box_size`]. A new search needs it.
    pub box_size: Option<BoxSize>,
    /// See [`Goal::against`].
    pub against: Vec<Genome>,
    /// See [`Goal::from`](Goal#structfield.from).
    pub from: Vec<Genome>,
    /// See [`Goal::objective`].
    pub objective: Option<Objective>,
    /// See [`Goal::exhaustive`].
    pub exhaustive: Option<bool>,
    /// Fields of [`GameSettings`](crate::model::contest::GameSettings) by name, with their values as text.
    pub game: Vec<(String, String)>,
    /// Those of `against` and `from`. A new search takes from them the rule and the scoring that `game` lacks.
    pub sources: Sources,
    /// The most games to play. It is the only value that a resumed search may change.
    pub games: Option<u64>,
    /// The seed of all randomness. A new search without one draws it.
    pub rng_seed: Option<u64>,
}

impl SearchRequest {
    pub(super) fn begin(&self, folder: &Path) -> Result<Search> {
        let missing = || Error::Input(format!("{} holds no search: give `box` to begin one", folder.display()));
        let goal = Goal {
            box_size: self.box_size.ok_or_else(missing)?,
            against: self.against.clone(),
            from: self.from.clone(),
            objective: self.objective.unwrap_or_default(),
            exhaustive: self.exhaustive.unwrap_or_default(),
            settings: Parameters::game_of(&self.game, &self.sources)?,
        };
        Search::new(goal, self.games, self.rng_seed.unwrap_or_else(draw_rng_seed))
    }

    pub(super) fn resume(&self, folder: &Path, mut search: Search) -> Result<Search> {
        if let Some(difference) = self.difference(&search)? {
            return Err(Error::Input(format!(
                "the search in {} has another {difference}: give only `out` to go on with it, or name a new folder",
                folder.display()
            )));
        }
        self.games.map_or(Ok(()), |games| search.extend(games)).map(|()| search)
    }

    /// The first thing that was given and is not as the search has it.
    fn difference(&self, search: &Search) -> Result<Option<String>> {
        let goal = search.goal();
        let lists = [("`against`", &self.against, &goal.against), ("`from`", &self.from, &goal.from)];
        if let Some((name, ..)) = lists.iter().find(|(_, given, recorded)| !given.is_empty() && given != recorded) {
            return Ok(Some(name.to_string()));
        }
        let size = |size: BoxSize| json!(size.to_string());
        let arguments = [
            self.box_size.map(|given| ("`box`", size(given), size(goal.box_size))),
            self.objective.map(|given| ("`objective`", json!(given), json!(goal.objective))),
            self.exhaustive.map(|given| ("`exhaustive`", json!(given), json!(goal.exhaustive))),
            self.rng_seed.map(|given| ("`rng_seed`", json!(given), json!(search.rng_seed()))),
        ];
        // A factor also says that what it scales is not fixed.
        let names = self.game.iter().flat_map(|(name, _)| match name.as_str() {
            name @ ("width_factor" | "height_factor") => vec![name, "torus"],
            name @ "time_factor" => vec![name, "steps"],
            name => vec![name],
        });
        let (given, recorded) = (json!(Parameters::game_of(&self.game, &Sources::default())?), json!(goal.settings));
        let game = names.map(|name| (name, given[name].clone(), recorded[name].clone()));
        let shown = |value: Value| match value {
            Value::Null => "none".into(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        let other = arguments.into_iter().flatten().chain(game).find(|(_, given, recorded)| given != recorded);
        Ok(other.map(|(name, given, recorded)| format!("{name} ({}, not {})", shown(recorded), shown(given))))
    }
}
