//! Playing what algorithms ask for: one of them, or many through one engine.

use super::{Contest, Engine, GameSettings, Tally};
use crate::Result;

/// The contests that a [`Scheme`] waits for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// To be given back with the results, so that they cannot be taken for those of another question.
    pub turn: u64,
    /// What the contests are played under.
    pub settings: GameSettings,
    /// The contests.
    pub contests: Vec<Contest<'a>>,
}

impl<'a> Question<'a> {
    /// A question of these parts.
    pub fn new(turn: u64, settings: GameSettings, contests: Vec<Contest<'a>>) -> Question<'a> {
        Question { turn, settings, contests }
    }
}

/// An algorithm that asks for contests and is told their results, and so needs no engine of its own.
pub trait Scheme {
    /// What it waits for, or `None` once it is finished. Until it is told, it asks the same again.
    fn ask(&mut self) -> Option<Question<'_>>;

    /// Takes a tally for each contest of the last question, in order.
    fn tell(&mut self, turn: u64, tallies: &[Tally]) -> Result<()>;

    /// Its question will not be answered for now. This is the time to save.
    fn pause(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Plays until every scheme is finished. Those that share their settings share each batch, and each gets the
/// results that it would get alone. After an error all are paused.
///
/// ```
/// use symlife::contest::{Engine, drive};
/// use symlife::evolution::{Evolution, Overrides};
///
/// let mut overrides = Overrides::default();
/// overrides.set("pop_size", 10)?;
/// overrides.set("num_generations", 2)?;
/// let mut runs = [Evolution::begin(overrides.setup()?)?, Evolution::begin(overrides.setup()?)?];
/// drive(&mut Engine::default(), &mut runs)?;
/// assert_eq!(runs[1].generation(), Some(2));
/// # Ok::<(), symlife::Error>(())
/// ```
pub fn drive(engine: &mut Engine, schemes: &mut [impl Scheme]) -> Result<()> {
    while play_round(engine, schemes)? {}
    Ok(())
}

/// Answers one question of each scheme, and says whether there was any.
pub(crate) fn play_round(engine: &mut Engine, schemes: &mut [impl Scheme]) -> Result<bool> {
    answer(engine, schemes).map_err(|error| {
        // Each gets its chance to save, and a failure to do so is the graver news.
        let paused = Vec::from_iter(schemes.iter_mut().map(Scheme::pause));
        paused.into_iter().find_map(Result::err).unwrap_or(error)
    })
}

fn answer(engine: &mut Engine, schemes: &mut [impl Scheme]) -> Result<bool> {
    let mut batches: Vec<(GameSettings, Vec<Contest>)> = Vec::new();
    let mut asked = Vec::with_capacity(schemes.len());
    for (index, scheme) in schemes.iter_mut().enumerate() {
        let Some(Question { turn, settings, contests }) = scheme.ask() else { continue };
        let batch = batches.iter().position(|batch| batch.0 == settings).unwrap_or(batches.len());
        let start = batches.get(batch).map_or(0, |batch| batch.1.len());
        asked.push((index, turn, batch, start..start + contests.len()));
        match batches.get_mut(batch) {
            Some(batch) => batch.1.extend(contests),
            None => batches.push((settings, contests)),
        }
    }
    let play = |(settings, contests): (_, Vec<_>)| {
        engine.monitor().check()?;
        engine.play_contests(&settings, &contests)
    };
    let tallies = batches.into_iter().map(play).collect::<Result<Vec<_>>>()?;
    for (index, turn, batch, range) in &asked {
        schemes[*index].tell(*turn, &tallies[*batch][range.clone()])?;
    }
    Ok(!asked.is_empty())
}
