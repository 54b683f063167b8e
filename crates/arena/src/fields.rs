//! Reading what was typed into a form. A refusal begins with its field's key in brackets, so that the page can show
//! it there, and then speaks of "it".

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use symlife::contest::{GameSettings, Sources};
use symlife::{Error, Genome, Result, Torus};

pub fn refusal(field: &str, cause: impl Display) -> Error {
    Error::Input(format!("[{field}] {cause}"))
}

pub fn whole_number<T: FromStr + PartialOrd + Display>(field: &str, text: &str, range: RangeInclusive<T>) -> Result<T> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| refusal(field, format!("it must be a whole number from {} to {}", range.start(), range.end())))
}

/// What is typed, unless that leaves the choice to the arena.
pub fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("auto"))
}

/// The settings of a game as they were typed, under the keys of a link. An empty one is the paper's.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    rule: String,
    scoring: String,
    torus: String,
    steps: String,
    width_factor: String,
    height_factor: String,
    time_factor: String,
}

impl Terms {
    pub fn of(settings: &GameSettings) -> Terms {
        let texts = |settings: &GameSettings| {
            let GameSettings { rule, scoring, torus, steps, width_factor, height_factor, time_factor, .. } = settings;
            let (torus, steps) = (torus.map(|torus| torus.to_string()), steps.map(|steps| steps.to_string()));
            let [width, height, time] = [width_factor, height_factor, time_factor].map(f64::to_string);
            [
                rule.to_string(),
                scoring.to_string(),
                torus.unwrap_or_default(),
                steps.unwrap_or_default(),
                width,
                height,
                time,
            ]
        };
        let (mut own, usual) = (texts(settings), texts(&GameSettings::default()));
        own.iter_mut().zip(usual).filter(|(own, usual)| *own == usual).for_each(|(own, _)| own.clear());
        let [rule, scoring, torus, steps, width_factor, height_factor, time_factor] = own;
        Terms { rule, scoring, torus, steps, width_factor, height_factor, time_factor }
    }

    /// An empty rule or scoring is that of the genomes.
    pub fn settings(&self, sources: &Sources) -> Result<GameSettings> {
        fn parsed<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<Option<T>> {
            given(text).map(|text| text.parse().map_err(|cause| refusal(field, cause))).transpose()
        }
        let at = |field| move |cause: Error| refusal(field, symlife::worded(cause, |_| "the game’s settings".into()));
        let mut settings = GameSettings::default();
        settings.rule = sources.game_rule(parsed("rule", &self.rule)?).map_err(at("rule"))?;
        settings.validate().map_err(|cause| refusal("rule", cause))?;
        settings.scoring = sources.scoring(parsed("scoring", &self.scoring)?).map_err(at("scoring"))?;
        settings.torus = parsed("torus", &self.torus)?;
        settings.steps = given(&self.steps).map(|text| whole_number("steps", text, 0..=50_000)).transpose()?;
        for (field, text, factor) in [
            ("width_factor", &self.width_factor, &mut settings.width_factor),
            ("height_factor", &self.height_factor, &mut settings.height_factor),
            ("time_factor", &self.time_factor, &mut settings.time_factor),
        ] {
            let number = given(text).map_or(Some(*factor), |text| text.parse().ok());
            let number = number.filter(|&number| number > 0.0 && number <= 10_000.0);
            *factor = number.ok_or_else(|| refusal(field, "it must be a number above 0 and at most 10000"))?;
        }
        Ok(settings)
    }
}

/// The board and the steps for a pair. A fixed board mends any fault of size, so the refusal goes to that field.
pub fn board_for(settings: &GameSettings, red: &Genome, blue: &Genome) -> Result<(Torus, u32)> {
    settings.board_for(red, blue).map_err(|cause| {
        let cause = cause.to_string().replace('_', " ");
        refusal("torus", cause.strip_prefix("torus: ").unwrap_or(&cause))
    })
}
