//! Arguments that several commands take.

use std::ffi::OsString;

use symlife::contest::{GameSettings, Scoring, Sources};
use symlife::evolution::Parameters;
use symlife::naming::Names;
use symlife::{Genome, Result, Rule, Torus};

pub const GENOME_HELP: &str =
    "A pattern file (- is standard input), a built-in name, an apgcode, RUN:best[@GENERATION], RUN:champion or RUN:ID";

#[derive(clap::Args)]
#[command(next_help_heading = "The game", allow_negative_numbers = true)]
pub struct GameFlags {
    /// What a colour scores: growth (the cells that it gains) or total (its final count) [default: that of the genomes' runs and searches, else growth]
    #[arg(long, value_name = "KIND")]
    scoring: Option<Scoring>,
    /// A Life-like rule whose birth counts are odd [default: that of the genomes' files and runs, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<Rule>,
    /// A fixed board, such as 25x25 [default: in proportion to the genomes]
    #[arg(long, value_name = "WxH", conflicts_with_all = ["width_factor", "height_factor"])]
    torus: Option<Torus>,
    /// A fixed length of game [default: in proportion to the board]
    #[arg(long, value_name = "N", conflicts_with = "time_factor", value_parser = step_count())]
    steps: Option<u32>,
    /// The board's width, in units of the two genomes' longest side [default: 6]
    #[arg(long, value_name = "X")]
    width_factor: Option<f64>,
    /// The board's height, in the same units [default: 3]
    #[arg(long, value_name = "X")]
    height_factor: Option<f64>,
    /// The game's steps, in units of the board's width plus its height [default: 6]
    #[arg(long, value_name = "X")]
    time_factor: Option<f64>,
}

impl GameFlags {
    /// The flags that were given, by name, with their values as text.
    pub fn given(&self) -> Vec<(String, String)> {
        fn named(name: &str, value: Option<impl ToString>) -> Option<(String, String)> {
            value.map(|value| (name.into(), value.to_string()))
        }
        let all = [
            named("rule", self.rule),
            named("scoring", self.scoring),
            named("torus", self.torus),
            named("steps", self.steps),
            named("width_factor", self.width_factor),
            named("height_factor", self.height_factor),
            named("time_factor", self.time_factor),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn settings(&self, sources: &Sources) -> Result<GameSettings> {
        Parameters::game_of(&self.given(), sources)
    }
}

/// Reads a whole number in a range, and states the range when given anything else.
pub fn whole_number<T: TryFrom<u64>>(least: u64, most: u64) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number
            .and_then(|number| T::try_from(number).ok())
            .ok_or(format!("it must be a whole number from {least} to {most}"))
    }
}

pub fn step_count() -> impl Fn(&str) -> Result<u32, String> + Clone {
    whole_number(0, GameSettings::MAX_STEPS.into())
}

/// The genomes of names and folders.
pub fn gather(given: &[OsString], names: &mut Names) -> Result<Vec<Genome>> {
    let found = given.iter().map(|name| names.genomes(name)).collect::<Result<Vec<_>>>()?;
    Ok(found.into_iter().flatten().map(|named| named.genome).collect())
}
