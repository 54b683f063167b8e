//! What several requests share.

use serde::Deserialize;

use crate::model::contest::{GameSettings, Monitor, Scoring, Sources};
use crate::{Error, Result, Rule, Torus, draw_rng_seed};

pub(super) const GENOME_HELP: &str =
    "A pattern file (- is standard input), a built-in name, an apgcode, RUN:best[@GENERATION], RUN:champion or RUN:ID";

/// The settings of a game that the user gave.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[command(next_help_heading = "The game")]
#[non_exhaustive]
pub struct GameOptions {
    /// What a colour scores: growth (the cells that it gains) or total (its final count) [default: that of the genomes' runs and searches, else growth]
    #[arg(long, value_name = "KIND")]
    pub scoring: Option<Scoring>,
    /// A Life-like rule whose birth counts are odd [default: that of the genomes' files and runs, else B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<Rule>,
    /// A fixed board, such as 25x25 [default: in proportion to the genomes]
    #[arg(long, value_name = "WxH")]
    pub torus: Option<Torus>,
    /// A fixed length of game [default: in proportion to the board]
    #[arg(long, value_name = "N", value_parser = step_count())]
    pub steps: Option<u32>,
    /// The board's width, in units of the two genomes' longest side [default: 6]
    #[arg(long, value_name = "X")]
    pub width_factor: Option<f64>,
    /// The board's height, in the same units [default: 3]
    #[arg(long, value_name = "X")]
    pub height_factor: Option<f64>,
    /// The game's steps, in units of the board's width plus its height [default: 6]
    #[arg(long, value_name = "X")]
    pub time_factor: Option<f64>,
}

impl GameOptions {
    /// Each argument, and whether it was given.
    pub(super) fn given(&self) -> [(&'static str, bool); 7] {
        [
            ("scoring", self.scoring.is_some()),
            ("rule", self.rule.is_some()),
            ("torus", self.torus.is_some()),
            ("steps", self.steps.is_some()),
            ("width_factor", self.width_factor.is_some()),
            ("height_factor", self.height_factor.is_some()),
            ("time_factor", self.time_factor.is_some()),
        ]
    }

    /// The checked settings. Each is as it was given, else as the genomes' sources have it, else the paper's.
    pub fn settings(&self, sources: &Sources) -> Result<GameSettings> {
        let [.., torus, steps, width_factor, height_factor, time_factor] = self.given();
        exclusive(torus, &[width_factor, height_factor])?;
        exclusive(steps, &[time_factor])?;
        let settings = GameSettings {
            rule: sources.game_rule(self.rule)?,
            scoring: sources.scoring(self.scoring)?,
            width_factor: self.width_factor.unwrap_or(GameSettings::PAPER.width_factor),
            height_factor: self.height_factor.unwrap_or(GameSettings::PAPER.height_factor),
            time_factor: self.time_factor.unwrap_or(GameSettings::PAPER.time_factor),
            torus: self.torus,
            steps: self.steps,
        };
        settings.validate().map(|()| settings)
    }
}

impl From<&GameSettings> for GameOptions {
    fn from(settings: &GameSettings) -> GameOptions {
        let &GameSettings { rule, scoring, width_factor, height_factor, time_factor, torus, steps } = settings;
        let [width_factor, height_factor] =
            [width_factor, height_factor].map(|factor| torus.is_none().then_some(factor));
        let time_factor = steps.is_none().then_some(time_factor);
        GameOptions { rule: Some(rule), scoring: Some(scoring), torus, steps, width_factor, height_factor, time_factor }
    }
}

/// Refuses an argument beside any of those that it leaves without effect. Each is a name, and whether it was given.
pub(super) fn exclusive((name, is_given): (&str, bool), others: &[(&str, bool)]) -> Result<()> {
    match others.iter().find(|other| is_given && other.1) {
        Some((other, _)) => Err(Error::Input(format!("‹{name}› cannot be used with ‹{other}›"))),
        None => Ok(()),
    }
}

/// Reads a value as its flag would, where stored files have it in another form.
pub(super) fn parsed<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

/// The given RNG seed, or one that is drawn and told.
pub(super) fn seed_or_draw(given: Option<u64>, monitor: &Monitor) -> u64 {
    given.unwrap_or_else(|| {
        let rng_seed = draw_rng_seed();
        monitor.remark(format!("Drew ‹rng_seed› {rng_seed}"));
        rng_seed
    })
}

/// Reads a flag's whole number, and states its range when given anything else.
#[doc(hidden)]
pub fn whole_number<T: TryFrom<u64>>(least: u64, most: u64) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number
            .and_then(|number| T::try_from(number).ok())
            .ok_or(format!("it must be a whole number from {least} to {most}"))
    }
}

pub(super) fn step_count() -> impl Fn(&str) -> Result<u32, String> + Clone {
    whole_number(0, GameSettings::MAX_STEPS.into())
}
