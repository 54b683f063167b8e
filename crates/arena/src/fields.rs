//! Reading what was typed into a form. A refusal begins with its field's key in brackets, so that the page can show
//! it there, and then speaks of "it".

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;
use symlife::contest::{GameSettings, Sources};
use symlife::verbs::GameOptions;
use symlife::{Error, Result, link};

pub fn refusal(field: &str, cause: impl Display) -> Error {
    Error::Input(format!("[{field}] {cause}"))
}

pub fn whole_number<T: FromStr + PartialOrd + Display>(field: &str, text: &str, range: RangeInclusive<T>) -> Result<T> {
    // Labels write 50,000, so that is read too. Any other comma may be a decimal one.
    let groups = Vec::from_iter(text.trim().split(','));
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = if is_grouped { groups.concat() } else { text.trim().into() };
    let number = digits.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| refusal(field, format!("it must be a whole number from {} to {}", range.start(), range.end())))
}

/// What is typed, unless that leaves the choice to the arena.
pub fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("auto"))
}

/// The value of a field, unless it is left to the arena.
pub fn parsed<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<Option<T>> {
    given(text).map(|text| text.parse().map_err(|cause| refusal(field, cause))).transpose()
}

/// The settings of a game as they were typed, under the keys of a link.
#[derive(Default, Deserialize)]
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

/// Empties one setting.
type Clear = fn(&mut GameOptions);

/// The settings that size a game.
const SIZES: [(&str, Clear); 5] = [
    ("torus", |options| options.torus = None),
    ("width_factor", |options| options.width_factor = None),
    ("height_factor", |options| options.height_factor = None),
    ("steps", |options| options.steps = None),
    ("time_factor", |options| options.time_factor = None),
];

impl Terms {
    /// As a verb takes them. The rule and the scoring are settled, since only here can a fault of theirs find its field.
    pub fn options(&self, sources: &Sources) -> Result<GameOptions> {
        let at = |field| move |cause: Error| refusal(field, symlife::worded(cause, |_| "the game’s settings".into()));
        let mut options = GameOptions::default();
        options.rule = Some(sources.game_rule(parsed("rule", &self.rule)?).map_err(at("rule"))?);
        options.settings(&Sources::default()).map_err(at("rule"))?;
        options.scoring = Some(sources.scoring(parsed("scoring", &self.scoring)?).map_err(at("scoring"))?);
        options.torus = parsed("torus", &self.torus)?;
        options.steps = given(&self.steps).map(|text| whole_number("steps", text, 0..=link::MAX_STEPS)).transpose()?;
        // A link may hold a factor beside what replaces it. The page shows that factor as out of use.
        if options.torus.is_none() {
            options.width_factor = factor("width_factor", &self.width_factor)?;
            options.height_factor = factor("height_factor", &self.height_factor)?;
        }
        if options.steps.is_none() {
            options.time_factor = factor("time_factor", &self.time_factor)?;
        }
        Ok(options)
    }
}

fn factor(field: &str, text: &str) -> Result<Option<f64>> {
    let Some(text) = given(text) else { return Ok(None) };
    let mut alone = GameSettings::default();
    alone.time_factor = text.parse().unwrap_or(f64::NAN);
    let range = |cause: Error| refusal(field, cause.to_string().rsplit(": ").next().unwrap_or_default());
    alone.validate().map(|()| Some(alone.time_factor)).map_err(range)
}

/// What `fit` makes of these settings. If it refuses their size, that goes to the field which is to blame. If it also
/// refuses the usual game, no setting is, and `otherwise` words the cause.
pub fn fitted<T>(
    options: &GameOptions,
    fit: impl Fn(&GameSettings) -> Result<T>,
    otherwise: impl FnOnce(String) -> Error,
) -> Result<T> {
    let attempt = |options: &GameOptions| fit(&options.settings(&Sources::default())?);
    attempt(options).map_err(|cause| {
        let cause = cause.to_string().replace('_', " ");
        let cause = cause.split_once(": a board").map_or(cause.clone(), |(_, rest)| format!("a board{rest}"));
        let helps = |clears: &[(&str, Clear)]| {
            let mut without = options.clone();
            clears.iter().for_each(|(_, clear)| clear(&mut without));
            attempt(&without).is_ok()
        };
        // The one that is to blame by itself, or else the last of several.
        let alone = (0..SIZES.len()).find(|&at| helps(&SIZES[at..=at]));
        match alone.or_else(|| (0..SIZES.len()).find(|&at| helps(&SIZES[..=at]))) {
            Some(at) => refusal(SIZES[at].0, cause),
            None => otherwise(cause),
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_commas_between_thousands_are_read() {
        let read = ["1,000", " 50,000 ", "7", "1,5", ",100", "1000,000"]
            .map(|text| super::whole_number("", text, 0..=u32::MAX).ok());
        assert_eq!(read, [Some(1000), Some(50_000), Some(7), None, None, None]);
    }
}
