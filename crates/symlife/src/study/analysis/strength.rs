//! Strength: points against a fixed panel, which dead margin cannot buy.
//!
//! A pattern plays in its canonical form, and its games are addressed by that form and not by the
//! run or its seed. So it has the same strength wherever it turns up, and runs that hold it share
//! its [luck](super::Luck).

use std::cmp::Ordering;
use std::collections::HashMap;

use serde_json::json;

use super::cache::{Address, Cache};
use super::request::thinning;
use super::subject::Subject;
use super::taking::Taking;
use super::{Measure, Request};
use crate::error::within;
use crate::model::contest::{Contest, Engine, GameSettings, wilson_interval};
use crate::model::evolution::{Champion, Setup};
use crate::model::random::{Purpose, Stream};
use crate::model::tournament::Points;
use crate::store::naming;
use crate::store::run::Run;
use crate::{Genome, Result, Torus};

// Published figures rest on these three, so they never change.
const PANEL: [&str; 6] = ["r-pentomino", "acorn", "rabbits", "champion-2", "champion-3", "champion-4"];
const BOARD: (u32, u32) = (144, 72);
const STEPS: u32 = 1296;

/// The games of each member of an elite, shared among the panel.
pub(super) const GAMES_EACH: u64 = 24;
pub(super) const CELL_UPDATES: u32 = BOARD.0 * BOARD.1 * STEPS;
const MOST_GAMES_OF_A_CHAMPION: u64 = 600;

#[derive(PartialEq)]
struct Panel {
    genomes: Vec<Genome>,
    settings: GameSettings,
    rng_seed: u64,
}

impl Panel {
    fn new(run: &Run, request: &Request) -> Panel {
        Panel::of(run.parameters().game(), run.against(), request)
    }

    fn of(mut settings: GameSettings, against: &[Genome], request: &Request) -> Panel {
        let genomes = match (&request.panel[..], against) {
            ([], own @ [_, ..]) => own.to_vec(),
            (named, _) => {
                let (torus, GameSettings { rule, scoring, .. }) = (Torus::new(BOARD.0, BOARD.1).ok(), settings);
                settings = GameSettings { rule, scoring, torus, steps: Some(STEPS), ..GameSettings::default() };
                let fixed = || PANEL.map(|name| naming::built_in(name).expect("the panel is built in")).to_vec();
                if named.is_empty() { fixed() } else { named.to_vec() }
            }
        };
        settings.torus = request.panel_torus.or(settings.torus);
        settings.steps = request.panel_steps.or(settings.steps);
        Panel { genomes, settings, rng_seed: request.rng_seed.unwrap_or(0) }
    }

    /// The trials against each of the panel that make up these games.
    fn trials(&self, games: u64) -> u64 {
        games.div_ceil(self.genomes.len() as u64)
    }

    /// The canonical forms of these genomes, if the board can hold them all. The strength of the smaller ones
    /// alone would not be that of the elite.
    fn entrants(&self, genomes: &[Genome]) -> Option<Vec<Genome>> {
        let fits = |form: &Genome| {
            self.genomes.iter().all(|other| self.settings.board(form.longest_side().max(other.longest_side())).is_ok())
        };
        let forms = Vec::from_iter(genomes.iter().map(Genome::canonical));
        (!forms.is_empty() && forms.iter().all(fits)).then_some(forms)
    }

    fn play(&self, entrants: &[Genome], trials: u64, engine: &mut Engine) -> Result<Points> {
        // Copies play on from where the first stopped, or they would all repeat its games.
        let mut copies: HashMap<&Genome, u64> = HashMap::new();
        entrants.iter().for_each(|form| *copies.entry(form).or_default() += 1);
        let root = Stream::new(self.rng_seed, Purpose::Measure).named(Measure::Strength.name());
        let mut contests = Vec::new();
        for (red, copies) in entrants.iter().filter_map(|form| copies.remove_entry(form)) {
            contests.extend(
                self.genomes.iter().map(|blue| {
                    Contest::addressed(red, blue, copies * trials, Address::new(0, [red, blue]).stream(root))
                }),
            );
        }
        let mut points = Points::default();
        engine.play_contests(&self.settings, &contests)?.iter().for_each(|tally| points.add_red(tally));
        Ok(points)
    }
}

/// Whether two runs' strengths come from the same opponents in the same game, and so can be compared.
pub(crate) fn share_a_panel(a: &Run, b: &Run) -> bool {
    Panel::new(a, &Request::default()) == Panel::new(b, &Request::default())
}

/// Refuses a panel that its board cannot hold.
pub(super) fn check(run: &Run, request: &Request) -> Result<()> {
    if !request.chosen().contains(&Measure::Strength) {
        return Ok(());
    }
    let Panel { genomes, settings, .. } = Panel::new(run, request);
    let side = genomes.iter().map(Genome::longest_side).max().unwrap_or(1);
    within("the panel of strength", settings.validate().and_then(|()| settings.board(side)).map(drop))
}

/// The games of one run's strength.
struct Plan {
    panel: Panel,
    trials: u64,
    /// Each generation with its entrants.
    elites: Vec<(u32, Vec<Genome>)>,
    /// Whether the board can hold every elite.
    is_whole: bool,
}

impl Plan {
    fn new(subject: &Subject) -> Result<Plan> {
        let (panel, step) = (Panel::new(subject.run, subject.request), thinning(subject.last(), 10).max(5));
        let sampled = Vec::from_iter(subject.sampled_elites()?.filter(|&(at, _)| subject.is_sampled_every(step, at)));
        let elites = Vec::from_iter(sampled.iter().filter_map(|&(at, elite)| Some((at, panel.entrants(elite)?))));
        let trials = subject.request.trials.map_or(panel.trials(GAMES_EACH), u64::from);
        Ok(Plan { is_whole: elites.len() == sampled.len(), panel, trials, elites })
    }

    fn cache(&self, run: &Run) -> Cache {
        let Panel { genomes, settings, rng_seed } = &self.panel;
        let panel = Vec::from_iter(genomes.iter().map(Genome::rows));
        let key = json!({ "rng_seed": rng_seed, "game": settings, "trials": self.trials, "panel": panel });
        Cache::open(run.path(), Measure::Strength.name(), key)
    }
}

pub(super) fn games_left(subject: &Subject) -> Result<u64> {
    if !subject.request.chosen().contains(&Measure::Strength) {
        return Ok(0);
    }
    let plan = Plan::new(subject)?;
    let cache = plan.cache(subject.run);
    let left = plan.elites.iter().filter(|(generation, entrants)| !cache.has(Address::new(*generation, entrants)));
    Ok(left.map(|(_, entrants)| (entrants.len() * plan.panel.genomes.len()) as u64 * plan.trials).sum())
}

pub(super) fn measure(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    let plan = Plan::new(taking.subject)?;
    if !plan.is_whole {
        taking.note("strength lacks values, because its board cannot hold every genome of an elite");
    }
    taking.caching(plan.cache(taking.subject.run), |taking, cache| {
        for (generation, entrants) in &plan.elites {
            let play = || plan.panel.play(entrants, plan.trials, engine);
            let points = cache.get_or_compute(Address::new(*generation, entrants), play)?;
            taking.add(*generation, points.score());
        }
        Ok(())
    })
}

/// The [strength](Measure::Strength) of a genome or an elite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// Its mean points against the panel.
    pub score: f64,
    /// A 95% confidence interval for them.
    pub interval: (f64, f64),
}

impl Strength {
    /// That of a run's champion, unless the board cannot hold it. A small run plays fewer games.
    pub(crate) fn of_champion(engine: &mut Engine, run: &Run, champion: &Champion) -> Result<Option<Strength>> {
        let (panel, games) = (Panel::new(run, &Request::default()), champion.games.min(MOST_GAMES_OF_A_CHAMPION));
        Strength::of(engine, &panel, std::slice::from_ref(&champion.genome), games)
    }

    /// That of an elite of an evolution, as the measure takes it, unless the board cannot hold it all.
    pub fn of_elite(engine: &mut Engine, setup: &Setup, elite: &[Genome]) -> Result<Option<Strength>> {
        Strength::of(
            engine,
            &Panel::of(setup.parameters.game(), &setup.against, &Request::default()),
            elite,
            GAMES_EACH,
        )
    }

    /// The score of an elite of a run, as the measure takes it with this seed.
    pub(super) fn of_elite_in(
        engine: &mut Engine,
        run: &Run,
        rng_seed: Option<u64>,
        elite: &[Genome],
    ) -> Result<Option<f64>> {
        let panel = Panel::new(run, &Request { rng_seed, ..Request::default() });
        Ok(Strength::of(engine, &panel, elite, GAMES_EACH)?.map(|strength| strength.score))
    }

    /// The 95% interval that the luck of its games gives to the score of an elite. Ties would narrow it.
    pub(crate) fn luck(score: f64, run: &Run) -> (f64, f64) {
        let opponents = if run.against().is_empty() { PANEL.len() } else { run.against().len() } as u64;
        let games = u64::from(run.parameters().elite_size) * GAMES_EACH.next_multiple_of(opponents);
        wilson_interval(score, score * (1.0 - score), games as f64)
    }

    /// Whether one elite's score is clearly above or below an earlier one's: whether their intervals are apart.
    pub(crate) fn change(first: f64, last: f64, run: &Run) -> Ordering {
        let [first, last] = [first, last].map(|score| Strength::luck(score, run));
        (last.0 > first.1).cmp(&(last.1 < first.0))
    }

    fn of(engine: &mut Engine, panel: &Panel, genomes: &[Genome], games_each: u64) -> Result<Option<Strength>> {
        let Some(entrants) = panel.entrants(genomes) else { return Ok(None) };
        let points = panel.play(&entrants, panel.trials(games_each), engine)?;
        Ok(Some(Strength { score: points.score(), interval: points.interval() }))
    }
}
