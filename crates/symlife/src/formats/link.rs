//! Links to duels in the arena. `crates/arena/web/src/links.js` reads them, and their keys never change meaning.

use std::fmt::Write;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::contest::GameSettings;
use crate::model::tournament::{Pair, Tournament};
use crate::{Error, Genome, Result, Torus};

/// The longest side of a genome in the arena.
pub const MAX_SIDE: u32 = 256;
/// The most steps of a replay, which a browser still scrubs through at ease.
pub const MAX_STEPS: u32 = 50_000;
const MAX_AREA: u64 = 1 << 21;
/// The cell updates of a game that the arena records in a few seconds.
const MAX_UPDATES: u64 = 3_000_000_000;
/// Forums and mail programs cut off longer links.
pub(crate) const MAX_LENGTH: usize = 8000;

/// All that could end a link in HTML, Markdown or BBCode. What is left keeps a genome's cells readable.
const IN_A_VALUE: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b':').remove(b'$').remove(b'!').remove(b'/').remove(b'-').remove(b'.');
const IN_A_SITE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'[')
    .add(b']')
    .add(b'|')
    .add(b'\\')
    .add(b'`');

/// The address of an arena. The default is empty, for links within the arena itself.
#[derive(Clone, Debug, Default)]
pub struct Site(String);

impl FromStr for Site {
    type Err = String;

    fn from_str(text: &str) -> Result<Site, String> {
        let page = text.trim().split('#').next().unwrap_or_default();
        let host = page.strip_prefix("https://").or(page.strip_prefix("http://")).filter(|rest| !rest.is_empty());
        host.ok_or("it must begin with https:// or http://, and then name the arena's host")?;
        // A server's token opens its folder, and links are for passing on.
        let (path, query) = page.split_once('?').unwrap_or((page, ""));
        let kept = Vec::from_iter(query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("token=")));
        let page = if kept.is_empty() { path.into() } else { format!("{path}?{}", kept.join("&")) };
        Ok(Site(utf8_percent_encode(&page, IN_A_SITE).to_string()))
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Refuses a game that no page can replay.
pub fn check_replay(torus: Torus, steps: u32) -> Result<()> {
    if torus.area() > MAX_AREA || steps > MAX_STEPS {
        return Err(Error::Input(format!(
            "a game of {steps} steps on a board of {torus} is too large to replay: the limits are {MAX_STEPS} steps and {MAX_AREA} squares"
        )));
    }
    Ok(())
}

/// The board and the steps of a duel, unless it is too large for the arena.
pub fn board_for(settings: &GameSettings, red: &Genome, blue: &Genome) -> Result<(Torus, u32)> {
    let (torus, steps) = settings.board_for(red, blue)?;
    check_replay(torus, steps)?;
    if torus.area() * u64::from(steps) > MAX_UPDATES {
        return Err(Error::Input(format!(
            "a game of {steps} steps on a board of {torus} is too large for the arena, whose limit is {MAX_UPDATES} cell updates"
        )));
    }
    Ok((torus, steps))
}

/// The settings that are in force and are not the paper's, under the names of their arguments.
pub fn terms(settings: &GameSettings) -> Vec<(&'static str, String)> {
    let texts = |&GameSettings { rule, scoring, torus, steps, width_factor, height_factor, time_factor }| {
        [
            ("rule", Some(rule.to_string())),
            ("scoring", Some(scoring.to_string())),
            ("torus", torus.map(|torus| torus.to_string())),
            ("steps", steps.map(|steps| steps.to_string())),
            ("width_factor", torus.is_none().then(|| width_factor.to_string())),
            ("height_factor", torus.is_none().then(|| height_factor.to_string())),
            ("time_factor", steps.is_none().then(|| time_factor.to_string())),
        ]
    };
    let unusual = texts(settings).into_iter().zip(texts(&GameSettings::PAPER)).filter(|(own, usual)| own != usual);
    unusual.filter_map(|((key, text), _)| Some((key, text?))).collect()
}

impl Site {
    /// The link to a pair's own games in a tournament, unless the arena or a link cannot hold them.
    /// `names` are red's and blue's, and `trial` is the game that it opens with.
    pub(crate) fn duel(&self, played: &Tournament, pair: Pair, names: [&str; 2], trial: u64) -> Option<String> {
        let [red, blue] = pair.indices().map(|index| &played.genomes[index]);
        board_for(&played.settings, red, blue)
            .ok()
            .filter(|_| red.longest_side().max(blue.longest_side()) <= MAX_SIDE)?;
        let cells = |genome: &Genome| format!("{}x{}:{}", genome.width(), genome.height(), genome.to_rle_body());
        let mut keys = vec![
            ("red", cells(red)),
            ("red_name", names[0].into()),
            ("blue", cells(blue)),
            ("blue_name", names[1].into()),
        ];
        keys.extend(terms(&played.settings));
        let [first, second] = pair.indices();
        keys.extend([("pair", format!("{first}.{second}")), ("trials", played.trials.to_string())]);
        keys.extend((trial > 0).then(|| ("trial", trial.to_string())));
        // The seed is last, since a link that ends in `!` loses that in mail.
        keys.push(("seed", played.rng_seed.to_string()));
        let mut link = format!("{self}#/duel");
        for ((key, value), joint) in keys.iter().zip(std::iter::once('?').chain(std::iter::repeat('&'))) {
            let _ = write!(link, "{joint}{key}={}", utf8_percent_encode(value, IN_A_VALUE));
        }
        Some(link).filter(|link| link.len() <= MAX_LENGTH)
    }
}
