//! Playing what algorithms ask for.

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

    /// Its turn and its results, to be told.
    pub(crate) fn play(self, engine: &mut Engine) -> Result<(u64, Vec<Tally>)> {
        engine.monitor().check()?;
        Ok((self.turn, engine.play_contests(&self.settings, &self.contests)?))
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

/// Plays each scheme in turn to its end, with the results that it would get alone. After an error the one in play is
/// paused. To play several at once, give each a thread and [another](Engine::another) engine, as experiments do.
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
    for scheme in schemes {
        while play_round(engine, scheme)? {}
    }
    Ok(())
}

/// Answers a scheme's question, and says whether it had one.
pub(crate) fn play_round(engine: &mut Engine, scheme: &mut impl Scheme) -> Result<bool> {
    let Some(question) = scheme.ask() else { return Ok(false) };
    match question.play(engine).and_then(|(turn, tallies)| scheme.tell(turn, &tallies)) {
        Ok(()) => Ok(true),
        // A failure to save is the graver news.
        Err(error) => scheme.pause().and(Err(error)),
    }
}
