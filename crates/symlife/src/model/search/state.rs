//! A search from its first round to its findings.

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::exhaustive::Exhaustive;
use super::judge::{Entrant, Judge};
use super::race::{Race, Round};
use super::variation::Variation;
use super::{Findings, Goal, Objective};
use crate::model::contest::Engine;
use crate::model::random::{Purpose, Stream};
use crate::{Error, Genome, Result};

/// The games that an exhaustive search is taken to have, when its play-off and score are sized.
const EXHAUSTIVE_GAMES: u64 = 100_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Method {
    Counter(Race),
    SelfPlay(Race, Archive),
    Exhaustive(Exhaustive),
}

/// A search in memory. Its course follows from its goal and RNG seed alone: the budget only says where it ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Search(pub(crate) State);

/// Kept apart so that its stored form is no part of the API.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    goal: Goal,
    rng_seed: u64,
    budget: Option<u64>,
    findings: Option<Findings>,
    /// What it found with its last budget, until it is over again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier: Option<Findings>,
    steps: u64,
    games: u64,
    candidates: u64,
    /// The least and the greatest mean that any candidate has had.
    range: Option<(f64, f64)>,
    method: Method,
}

/// The games of the closing play-off, and of each fresh score.
fn closing_games(budget: u64) -> (u64, u64) {
    ((budget / 50).clamp(512, 400_000), (budget / 200).clamp(1000, 100_000))
}

/// The games of an epoch of self-play that begins after so many: its race, its play-off and its winner's entry into
/// the archive. Epochs grow, so the archive stays small and later replies are sought harder.
fn epoch_games(since: u64) -> [u64; 3] {
    let race = (since / 6).max(25_000);
    [race, (race / 8).min(1_000_000), (race / 8).min(10_000_000)]
}

/// The smallest budget of a new search.
fn least_games(goal: &Goal) -> u64 {
    let opening = Race::opening_games(goal.from.len());
    if goal.against.is_empty() { 100_000.max(3 * opening) } else { 5000.max(2 * opening) }
}

/// What the next epoch of self-play may have come to by the end of its play-off, if it begins after so many games.
fn epoch_end(since: u64) -> u64 {
    let [race, play_off, _] = epoch_games(since);
    since + race + play_off
}

impl Search {
    /// The budget, where the user gives none.
    pub const DEFAULT_GAMES: u64 = 1_000_000;
    /// The largest budget.
    pub const MAX_GAMES: u64 = 1_000_000_000_000_000;

    /// A search that will play at most `games` games. An exhaustive one takes no budget.
    pub fn new(goal: Goal, games: Option<u64>, rng_seed: u64) -> Result<Search> {
        let founders = goal.founders()?;
        let method = if goal.exhaustive {
            Method::Exhaustive(Exhaustive::default())
        } else if goal.against.is_empty() {
            let stream = Stream::new(rng_seed, Purpose::Search).named("first");
            let drawn = || Variation { size: goal.box_size, parents: &[], stream }.child();
            let archive = Archive::new(founders.first().cloned().unwrap_or_else(drawn));
            Method::SelfPlay(Race::new(founders), archive)
        } else {
            Method::Counter(Race::new(founders))
        };
        let default = (!goal.exhaustive).then(|| Self::DEFAULT_GAMES.max(least_games(&goal)));
        let (budget, findings, earlier, range) = (None, None, None, None);
        let mut search = Search(State {
            goal,
            rng_seed,
            budget,
            findings,
            earlier,
            steps: 0,
            games: 0,
            candidates: 0,
            range,
            method,
        });
        games.or(default).map_or(Ok(()), |games| search.extend(games)).map(|()| search)
    }

    /// Sets any budget that the search has not passed. The findings will be those of one that had it from the start.
    pub fn extend(&mut self, games: u64) -> Result<()> {
        let state = &mut self.0;
        let refuse = |cause: String| Err(Error::Input(format!("‹games› is {games}: {cause}")));
        if state.goal.exhaustive {
            return Err(Error::Input("‹exhaustive› plays as many games as it needs: leave out ‹games›".into()));
        }
        if games > Self::MAX_GAMES {
            return refuse(format!("it must be at most {}", Self::MAX_GAMES));
        }
        let (least, reached) = (least_games(&state.goal), state.least_budget());
        if games < reached && reached > least {
            let played = state.games;
            return refuse(format!("the search has played {played}, and needs at least {reached} to come to an end"));
        }
        if games < least {
            let needed = if state.goal.against.is_empty() { "the first epochs of self-play" } else { "one round" };
            return refuse(format!("that is too few for {needed}, a play-off and a score, which need {least}"));
        }
        if state.budget.replace(games) != Some(games) {
            state.earlier = state.findings.take().or(state.earlier.take());
        }
        Ok(())
    }

    /// What it looks for.
    pub fn goal(&self) -> &Goal {
        &self.0.goal
    }

    /// The seed of all its randomness.
    pub fn rng_seed(&self) -> u64 {
        self.0.rng_seed
    }

    /// The most games that it will play, unless it is exhaustive.
    pub fn budget(&self) -> Option<u64> {
        self.0.budget
    }

    /// Games played so far.
    pub fn games(&self) -> u64 {
        self.findings().map_or(self.0.games, |findings| findings.games)
    }

    /// How far it has come, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        match &self.0.method {
            _ if self.findings().is_some() => 1.0,
            Method::Exhaustive(all) => all.share_done(self.goal()),
            _ => self.0.games as f64 / self.0.budget.unwrap_or(1) as f64,
        }
    }

    /// The best genome so far, with the mean worth of the games that chose it. Luck flatters that.
    pub fn leader(&self) -> Option<(Genome, f64)> {
        let best = self.0.leaders().into_iter().find(|leader| leader.games > 0)?;
        Some((best.genome.clone(), best.mean()))
    }

    /// A warning, if all candidates so far have scored the same, which leaves nothing to climb.
    pub fn warning(&self) -> Option<String> {
        let (worth, _) = self.0.range.filter(|(least, most)| least == most && self.0.candidates > 1)?;
        let advice = match self.goal().objective {
            Objective::Points => "‹objective› share also tells how near a game was",
            Objective::Share => "try another box, other founders or other opponents",
        };
        Some(format!("every candidate so far scores {worth}, so the search has nothing to climb: {advice}"))
    }

    /// What it found, once it is over.
    pub fn findings(&self) -> Option<&Findings> {
        self.0.findings.as_ref()
    }

    /// What it found when it was last over. That stands while a new budget is played.
    pub(crate) fn last_findings(&self) -> Option<&Findings> {
        self.findings().or(self.0.earlier.as_ref())
    }

    /// Plays one round, or closes an epoch or the search. If that fails or is interrupted, nothing changes.
    pub fn step(&mut self, engine: &mut Engine) -> Result<()> {
        if self.findings().is_none() {
            self.0.step(engine)?;
        }
        if self.findings().is_some() {
            self.0.earlier = None;
        }
        Ok(())
    }
}

impl State {
    /// A budget from which on every search would have come this far, and still has room to close.
    fn least_budget(&self) -> u64 {
        let needs = |budget: u64| {
            let (play_off, fresh) = closing_games(budget);
            match &self.method {
                // The last entry into the archive was allowed for in full, whatever it took.
                Method::SelfPlay(_, Archive { since, .. }) => epoch_end(since + epoch_games(*since)[2]) + 3 * fresh,
                Method::Counter(_) | Method::Exhaustive(_) => self.games + play_off + fresh,
            }
        };
        let mut least = self.games;
        // Rounding can leave a larger budget up to 2 games less room.
        while needs(least) + 2 > least {
            least = needs(least) + 2;
        }
        least.min(self.budget.unwrap_or(0))
    }

    fn leaders(&self) -> Vec<Entrant> {
        match &self.method {
            Method::Counter(race) | Method::SelfPlay(race, _) => race.leaders(),
            Method::Exhaustive(all) => all.leaders(),
        }
    }

    /// The next round, if there is room for it.
    fn plan(&self, engine: &mut Engine, stream: Stream) -> Result<Option<Round>> {
        let budget = self.budget.unwrap_or(EXHAUSTIVE_GAMES);
        let (race, begun, end) = match &self.method {
            Method::Exhaustive(all) => return Ok((!all.is_over(&self.goal)).then(|| all.plan(&self.goal))),
            Method::Counter(race) => (race, 0, budget - closing_games(budget).0 - closing_games(budget).1),
            Method::SelfPlay(race, archive) => (race, archive.since, archive.since + epoch_games(archive.since)[0]),
        };
        let round = race.plan(engine, &self.goal, stream)?;
        Ok((self.games == begun || self.games + round.games.iter().sum::<u64>() <= end).then_some(round))
    }

    fn step(&mut self, engine: &mut Engine) -> Result<()> {
        let stream = Stream::new(self.rng_seed, Purpose::Search).at(self.steps);
        let Some(mut round) = self.plan(engine, stream.named("children"))? else { return self.close(engine, stream) };
        let newcomers = round.entrants.iter().filter(|entrant| entrant.games == 0).count();
        let (given, draws) = (Judge::evenly(&self.goal, &self.goal.against), stream.named("games"));
        match &mut self.method {
            Method::Counter(race) => race.play(engine, &given, &mut round, draws)?,
            Method::SelfPlay(race, archive) => race.play(engine, &archive.judge(&self.goal), &mut round, draws)?,
            Method::Exhaustive(all) => all.play(engine, &given, &mut round, draws)?,
        }
        for mean in round.entrants.iter().map(Entrant::mean) {
            self.range = Some(self.range.map_or((mean, mean), |(least, most)| (least.min(mean), most.max(mean))));
        }
        self.steps += 1;
        self.games += round.games.iter().sum::<u64>();
        self.candidates += newcomers as u64;
        Ok(())
    }

    /// Ends the search, or else an epoch. Ending changes only `findings`, so a larger budget can go on from here.
    fn close(&mut self, engine: &mut Engine, stream: Stream) -> Result<()> {
        let (goal, leaders, budget) = (&self.goal, self.leaders(), self.budget.unwrap_or(EXHAUSTIVE_GAMES));
        let ((play_off, fresh), draws) = (closing_games(budget), stream.named("play-off"));
        let score = |engine: &mut Engine, judge: &Judge, genome: &Genome, name| {
            judge.score(engine, genome, fresh, stream.named("score").named(name))
        };
        let found = |games, champion| Findings {
            games,
            candidates: self.candidates,
            champion,
            archive: Vec::new(),
            reply: None,
            reply_to_champion: None,
            oversight: None,
        };
        let Method::SelfPlay(race, archive) = &mut self.method else {
            let judge = Judge::evenly(goal, &goal.against);
            let (winner, played) = judge.play_off(engine, &leaders, play_off, draws)?;
            let oversight = if let Method::Exhaustive(all) = &self.method { Some(all.oversight()) } else { None };
            let champion = score(engine, &judge, &winner, "champion")?;
            self.findings = Some(Findings { oversight, ..found(self.games + played + fresh, champion) });
            return Ok(());
        };

        let ([_, play_off, entry], judge) = (epoch_games(archive.since), archive.judge(goal));
        let (reply, played) = judge.play_off(engine, &leaders, play_off, draws)?;
        let mut games = self.games + played;
        if epoch_end(games + entry) + 3 * fresh > budget {
            let (champion, members) = (archive.champion(), archive.members.iter().map(|member| &member.genome));
            self.findings = Some(Findings {
                archive: archive.members.clone(),
                reply: Some(score(engine, &judge, &reply, "reply")?),
                reply_to_champion: Some(score(engine, &Judge::evenly(goal, [champion]), &reply, "duel")?),
                ..found(games + 3 * fresh, score(engine, &Judge::evenly(goal, members), champion, "champion")?)
            });
            return Ok(());
        }
        if !archive.holds(&reply) {
            let played;
            (*archive, played) = archive.with(engine, goal, reply, entry, stream.named("entry"))?;
            games += played;
            race.restart();
        }
        (archive.since, self.games, self.steps) = (games, games, self.steps + 1);
        Ok(())
    }
}
