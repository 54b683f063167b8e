//! One measure of one run: how it is taken, and where its rows and notes go.

use super::cache::Cache;
use super::subject::Subject;
use super::{Measure, Measurement, Measurements, alone, ciao, duels, rating, records, strength};
use crate::Result;
use crate::model::contest::Engine;
use crate::model::tournament::Points;

pub(super) struct Taking<'a> {
    pub subject: &'a Subject<'a>,
    pub measure: Measure,
    pub found: &'a mut Measurements,
}

impl Taking<'_> {
    pub fn take(&mut self, engine: &mut Engine) -> Result<()> {
        use Measure::*;
        let monitor = engine.monitor();
        match self.measure {
            Area => records::summary(self, |row| Some(row.area)),
            Density => records::summary(self, |row| Some(row.density)),
            Diversity => records::summary(self, |row| row.diversity),
            Similarity => records::summary(self, |row| row.similarity),
            Live => records::mean(self, |genome| genome.population() as usize),
            Partners => records::mean(self, |genome| if genome.has_borders() { genome.partners().len() } else { 1 }),
            Symbiotes => records::mean(self, |genome| genome.has_borders().into()),
            Fusions => records::fusions(self),
            FusionBenefit => records::fusion_benefit(self),
            Activity => records::activity(self),
            Distinct => records::distinct(self),
            Score => records::score(self),
            Rating => rating::measure(self, engine),
            Strength => strength::measure(self, engine),
            Fitness | Generations | Versus | Designed => duels::totals(self, engine, duels::Duel::mean_points),
            PastWinnersTop10 => duels::totals(self, engine, duels::Duel::lead),
            Progress => duels::points(self, engine, Points::score),
            ProgressLow => duels::points(self, engine, |points| points.interval().0),
            ProgressHigh => duels::points(self, engine, |points| points.interval().1),
            PastWinners => ciao::past_winners(self, engine),
            Ciao => ciao::matrix(self, engine),
            Nash => ciao::nash(self, engine),
            Intransitivity => ciao::intransitivity(self, engine),
            Productivity | ProductivityShuffled => {
                alone::ash(self, monitor, |ash| ash.each(ash.objects.values().sum()))
            }
            AshDiversity | AshDiversityShuffled => alone::ash(self, monitor, |ash| ash.each(ash.kinds)),
            EliteAshDiversity => alone::ash(self, monitor, |ash| ash.objects.len() as f64),
            AshObjects => alone::ash_objects(self, monitor),
            Roles => alone::roles(self, monitor),
            Management => alone::traits(self, monitor, |[management, _, _]| management),
            Mutualism => alone::traits(self, monitor, |[_, mutualism, _]| mutualism),
            Interaction => alone::traits(self, monitor, |[_, _, interaction]| interaction),
        }
    }

    /// Adds a row, whose further columns can then be filled.
    pub fn add(&mut self, generation: u32, value: f64) -> &mut Measurement {
        self.found.rows.push(Measurement {
            run: self.subject.name.clone(),
            generation,
            measure: self.measure,
            value,
            pattern: None,
            id: None,
            part: None,
            quantity: None,
            object: None,
            opponent_generation: None,
            labels: None,
        });
        self.found.rows.last_mut().expect("one was added")
    }

    /// Notes something about the run.
    pub fn note(&mut self, note: &str) {
        self.found.note(format!("{}: {note}", self.subject.name));
    }

    pub fn note_unknown(&mut self, what: &str) {
        self.note(&format!("{} lacks values, because the run does not record {what}", self.measure));
    }

    /// Lets `work` use and add to kept results, and saves them even if it fails.
    pub fn caching<T>(&mut self, mut cache: Cache, work: impl FnOnce(&mut Self, &mut Cache) -> Result<T>) -> Result<T> {
        let result = work(self, &mut cache);
        // A run that we may only read can still be measured.
        if let Err(cause) = cache.save() {
            self.found.note(format!("results could not be kept for next time: {cause}"));
        }
        result
    }
}
