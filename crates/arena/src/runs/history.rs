//! What the pages read of a run, wherever it is kept.

use serde_json::{Value, json};
use symlife::contest::{Engine, Monitor};
use symlife::evolution::{Champion, GenerationSummary, Parameters, Ranked};
use symlife::lineage::Lineage;
use symlife::run::Run;
use symlife::{Genome, Result, link};

pub trait History {
    fn parameters(&self) -> &Parameters;
    fn rng_seed(&self) -> Option<u64>;
    fn founders(&self) -> &[Genome];
    fn against(&self) -> &[Genome];
    fn last_generation(&self) -> Option<u32>;
    fn is_busy(&self) -> bool;
    fn is_finished(&self) -> bool;
    fn summaries(&self) -> Result<Vec<GenerationSummary>>;
    fn elites(&self, generations: &[u32]) -> Result<Vec<Vec<Ranked>>>;
    fn champion(&self, engine: &mut Engine) -> Result<Champion>;
    fn lineage(&self, id: u64, monitor: &Monitor) -> Result<Lineage>;

    /// Whether a budget has ended it. The page cannot raise that.
    fn is_spent(&self) -> bool {
        let parameters = self.parameters();
        parameters.max_cell_updates.is_some()
            && self.is_finished()
            && self.last_generation() < Some(parameters.num_generations)
    }

    /// The generation with which it ends, as far as that is known.
    fn length(&self) -> u32 {
        self.last_generation().filter(|_| self.is_spent()).unwrap_or(self.parameters().num_generations)
    }

    /// `Run` in `web/src/run.js`.
    fn describe(&self, name: &str, best: Option<&Genome>) -> Value {
        let mut facts = Vec::new();
        for (phrase, noun, count) in
            [("from", "founder", self.founders().len()), ("against", "opponent", self.against().len())]
        {
            facts.extend((count > 0).then(|| format!("{phrase} {count} {noun}{}", if count == 1 { "" } else { "s" })));
        }
        let (parameters, defaults) = (self.parameters(), json!(Parameters::default()));
        for (name, value) in json!(parameters).as_object().into_iter().flatten() {
            if *value != defaults[name] && name != "layer" && name != "num_generations" {
                facts.push(format!("{name} {}", value.to_string().trim_matches('"')));
            }
        }
        facts.extend(self.rng_seed().map(|rng_seed| format!("RNG seed {rng_seed}")));
        json!({
            "name": name, "layer": parameters.layer, "generation": self.last_generation(),
            "generations": self.length(), "busy": self.is_busy(), "resumable": !self.is_spent(), "facts": facts,
            "best": best.map(Genome::marked_rows), "terms": Value::from_iter(link::terms(&parameters.game())),
        })
    }
}

impl History for Run {
    fn parameters(&self) -> &Parameters {
        self.parameters()
    }

    fn rng_seed(&self) -> Option<u64> {
        self.rng_seed()
    }

    fn founders(&self) -> &[Genome] {
        self.from()
    }

    fn against(&self) -> &[Genome] {
        self.against()
    }

    fn last_generation(&self) -> Option<u32> {
        self.last_generation()
    }

    fn is_finished(&self) -> bool {
        self.is_finished()
    }

    fn is_busy(&self) -> bool {
        self.is_being_written()
    }

    fn summaries(&self) -> Result<Vec<GenerationSummary>> {
        self.summaries()
    }

    fn elites(&self, generations: &[u32]) -> Result<Vec<Vec<Ranked>>> {
        self.elites(generations)
    }

    fn champion(&self, engine: &mut Engine) -> Result<Champion> {
        self.champion(engine)
    }

    fn lineage(&self, id: u64, monitor: &Monitor) -> Result<Lineage> {
        Lineage::trace(self, &[id], monitor)
    }
}
