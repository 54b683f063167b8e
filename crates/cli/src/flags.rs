//! Arguments that several commands take.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use symlife::contest::{GameSettings, Scoring};
use symlife::evolution::Parameters;
use symlife::naming::{self, NamedGenome};
use symlife::{Genome, Result, Rule, Torus};

use crate::output;

pub const GENOME_HELP: &str =
    "A pattern file (- is standard input), a built-in name, an apgcode, RUN:best[@GENERATION], RUN:champion or RUN:ID";

#[derive(clap::Args)]
#[command(next_help_heading = "The game", allow_negative_numbers = true)]
pub struct GameFlags {
    /// What a colour scores: growth (the cells that it gains) or total (its final count) [default: growth]
    #[arg(long, value_name = "KIND")]
    scoring: Option<Scoring>,
    /// A Life-like rule whose birth counts are odd [default: B3/S23]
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

    pub fn settings(&self) -> Result<GameSettings> {
        let mut parameters = Parameters::default();
        self.given().iter().try_for_each(|(name, value)| parameters.set(name, value))?;
        parameters.game().validate().map(|()| parameters.game())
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

/// The one genome of this name, with a warning if its source is for another rule.
pub fn genome_for(rule: Rule, name: &OsStr) -> Result<NamedGenome> {
    let named = naming::genome(name)?;
    named.rule_warning(rule).into_iter().for_each(output::warning);
    Ok(named)
}

/// The genomes of names and folders. Those whose rule may deserve a warning are added to `sources`.
pub fn gather(names: &[OsString], sources: &mut Vec<NamedGenome>) -> Result<Vec<Genome>> {
    let mut genomes = Vec::new();
    for name in names {
        let mut skipped = Vec::new();
        let found = naming::gather(name, &mut skipped)?;
        skipped.iter().for_each(|reason| output::warning(format_args!("skipped {reason}")));
        genomes.extend(found.iter().map(|found| found.genome.clone()));
        // The members of an elite share their rule, and one warning.
        let warnings = if Path::new(name).is_dir() { found.len() } else { 1 };
        sources.extend(found.into_iter().take(warnings));
    }
    Ok(genomes)
}
