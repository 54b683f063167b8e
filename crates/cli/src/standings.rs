//! A round robin with its progress shown, and its result as a table or as JSON.

use serde::Serialize;
use serde_json::{Value, json};
use symlife::contest::GameSettings;
use symlife::tournament::{Place, Ranking, Tournament, round_robin};
use symlife::{Genome, Result};

use crate::context::Context;
use crate::output::printable;
use crate::progress::{self, Status};

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    #[serde(flatten)]
    place: Place,
    width: u32,
    height: u32,
}

pub struct Standings<'a> {
    pub played: Tournament,
    pub ranking: Ranking,
    rows: Vec<Row<'a>>,
    /// What it was played under.
    terms: Value,
}

impl<'a> Standings<'a> {
    pub fn play(
        context: &Context,
        settings: &GameSettings,
        names: &'a [String],
        genomes: &[Genome],
        trials: Option<u64>,
    ) -> Result<Self> {
        let trials = trials.unwrap_or_else(|| Tournament::default_trials(settings, genomes));
        let (rng_seed, mut engine) = (context.rng_seed_or_draw(), context.engine()?);
        let (monitor, count) = (engine.monitor().clone(), genomes.len() as u64);
        let total = (count * count.saturating_sub(1) / 2).saturating_mul(trials);
        let play = || round_robin(&mut engine, settings, genomes, trials, rng_seed);
        let played = progress::show_games(monitor.clone(), total, "", play)?;
        let status = || Status { done: played.games(), total: 0, message: "ranking".into() };
        let ranking = progress::show("games", status, || Ranking::of(&played, &monitor))?;
        let rows = Vec::from_iter(ranking.places.iter().map(|&place| {
            let genome = &genomes[place.index];
            Row { name: &names[place.index], place, width: genome.width(), height: genome.height() }
        }));
        let terms = json!({
            "games": played.games(), "cell_updates": played.cell_updates(), "trials": trials,
            "rule": settings.rule, "scoring": settings.scoring, "rng_seed": rng_seed, "backend": engine.backend(),
        });
        Ok(Standings { played, ranking, rows, terms })
    }

    pub fn json(&self) -> Value {
        let (mut report, ranking) = (self.terms.clone(), &self.ranking);
        report["standings"] = json!(self.rows);
        report["settled_places"] = json!(ranking.settled_places);
        report["trials_to_settle"] = json!(ranking.trials_to_settle);
        report["intransitivity"] = json!(ranking.intransitivity);
        report["verdict"] = json!(ranking.verdict());
        report
    }

    pub fn table(&self) -> String {
        let rows = &self.rows;
        let wide = rows
            .first()
            .map_or(0, |Row { place, .. }| (place.wins + place.ties + place.losses).to_string().len())
            .max(6);
        let mut text = format!(
            "rank   score  95% interval  rating   nash  {:>wide$}  {:>wide$}  {:>wide$}  {:<9}  name",
            "wins", "ties", "losses", "box"
        );
        for Row { name, place, width, height } in rows {
            let Place { rank, score, wins, ties, losses, interval: (low, high), rating, nash, .. } = place;
            let (size, name) = (format!("{width} x {height}"), printable(name));
            let (rating, nash) = (rating.round() as i64, nash.map_or("-".into(), |weight| format!("{weight:.3}")));
            text += &format!("\n{rank:>4}  {score:.4}   {low:.3}-{high:.3}  {rating:>6}  {nash:>5}  ");
            text += &format!("{wins:>wide$}  {ties:>wide$}  {losses:>wide$}  {size:<9}  {name}");
        }
        text
    }
}
