//! The rule and the grid that a file names, as in `Immigration:T30,15`.

use std::fmt;
use std::str::FromStr;

use super::immigration_rule_name;
use crate::formats::text::quoted;
use crate::{Colour, Rule, Torus};

/// The state of LifeHistory and LifeSuper that kills its neighbours.
pub(super) const KILLER: u32 = 6;

pub(super) const RULE_COMMENT: &str = "!Rule:";

/// The rule that a file or a run names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceRule {
    /// A Life-like rule of two states.
    LifeLike(Rule),
    /// A Life-like rule whose live cells are red or blue.
    Immigration(Rule),
    /// A Life-like rule with extra states that mark cells, such as LifeHistory. The marks are not kept.
    History(Rule),
    /// The same with more marks, such as LifeSuper.
    Super(Rule),
    /// A rule that symlife cannot run, as the file spells it: one of two states, or LifeHistory with cells that kill.
    Other(String),
}

impl SourceRule {
    /// The rule that live cells follow when colours and marks are ignored.
    pub(crate) fn life_like(&self) -> Option<Rule> {
        use SourceRule::*;
        match *self {
            LifeLike(rule) | Immigration(rule) | History(rule) | Super(rule) => Some(rule),
            Other(_) => None,
        }
    }

    /// The same without colours and marks.
    #[must_use]
    pub fn plain(&self) -> SourceRule {
        self.life_like().map_or_else(|| self.clone(), SourceRule::LifeLike)
    }

    /// The rule of a file with cells in [`KILLER`] state. Without them it would not run as written.
    pub(super) fn with_killers(self) -> SourceRule {
        match self {
            SourceRule::History(_) | SourceRule::Super(_) => SourceRule::Other(self.to_string()),
            _ => self,
        }
    }

    /// The line that names it in a plaintext picture. Life needs none.
    pub fn plaintext_comment(&self) -> Option<String> {
        (self.life_like() != Some(Rule::LIFE)).then(|| format!("{RULE_COMMENT} {}", self.plain()))
    }
}

/// The colour of a cell in one of Golly's numbered states, or `Some(None)` for a dead one.
/// There is nothing if the rule lacks the state.
pub(super) fn cell_in_state(state: u32, rule: Option<&SourceRule>) -> Option<Option<Colour>> {
    match (state, rule) {
        (2, Some(SourceRule::Immigration(_))) => Some(Some(Colour::Blue)),
        (..=1, _) | (..=6, Some(SourceRule::History(_))) | (..=25, Some(SourceRule::Super(_))) => {
            Some((state % 2 == 1).then_some(Colour::Red))
        }
        _ => None,
    }
}

impl FromStr for SourceRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse(text)? {
            (rule, Grid::Plane) => Ok(rule),
            _ => Err(format!("rule {} names a grid too: give the rule alone", quoted(text))),
        }
    }
}

impl fmt::Display for SourceRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SourceRule::LifeLike(rule) => rule.fmt(f),
            SourceRule::Immigration(rule) => f.write_str(&immigration_rule_name(*rule)),
            SourceRule::History(Rule::LIFE) => f.write_str("LifeHistory"),
            SourceRule::History(rule) => write!(f, "{rule}History"),
            SourceRule::Super(Rule::LIFE) => f.write_str("LifeSuper"),
            SourceRule::Super(rule) => write!(f, "{rule}Super"),
            SourceRule::Other(name) => f.write_str(name),
        }
    }
}

/// The surface that a pattern lives on. It displays as a rule's suffix, such as `:T30,15`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// The unbounded plane.
    #[default]
    Plane,
    /// A plain torus.
    Torus(Torus),
    /// A surface that wraps round one way. The other side is 0, and unbounded.
    Tube {
        /// Cells across, or 0.
        width: u32,
        /// Cells down, or 0.
        height: u32,
    },
    /// Any other of Golly's surfaces, such as `T30+7,20` or `K40*,20`.
    Other(String),
}

impl Grid {
    /// The width and height of a surface that wraps round plainly, where 0 is unbounded.
    pub(super) fn sides(&self) -> Option<(u64, u64)> {
        match *self {
            Grid::Torus(torus) => Some((torus.width().into(), torus.height().into())),
            Grid::Tube { width, height } => Some((width.into(), height.into())),
            Grid::Plane | Grid::Other(_) => None,
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.sides()) {
            (Grid::Other(suffix), _) => write!(f, ":{suffix}"),
            (_, Some((width, height))) => write!(f, ":T{width},{height}"),
            (_, None) => Ok(()),
        }
    }
}

/// Golly's own limit, which leaves room for a `MAP` rule.
const MAX_RULE_LENGTH: usize = 2000;

/// Reads a rule with its optional suffix.
pub(super) fn parse(text: &str) -> Result<(SourceRule, Grid), String> {
    if text.len() > MAX_RULE_LENGTH {
        return Err(format!("rule {} is longer than {MAX_RULE_LENGTH} characters", quoted(text)));
    }
    let text: String = text.split_whitespace().collect();
    let (name, suffix) = text.split_once(':').unwrap_or((&text, ""));
    let rule = parse_name(name).ok_or_else(|| {
        let is_tame = name.len() <= 40 && !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic());
        let shown = if is_tame { name.to_owned() } else { quoted(name) };
        format!("unknown or many-state rule {shown}: symlife reads two-state rules, Immigration and LifeHistory")
    })?;
    let grid = parse_grid(&suffix.to_ascii_uppercase())
        .ok_or_else(|| format!("grid {} is not a bounded grid: a torus is written :T30,15", quoted(suffix)))?;
    Ok((rule, grid))
}

fn parse_name(name: &str) -> Option<SourceRule> {
    let lower = name.to_ascii_lowercase();
    // Turney's files for the two-colour forms of other rules have names like Group-1-B37-S23.
    let in_group = lower.strip_prefix("group-").and_then(|rest| rest.strip_prefix(|c: char| c.is_ascii_digit()));
    if let Some(rest) = lower.strip_prefix("immigration").or(in_group.filter(|rest| rest.starts_with("-b"))) {
        let rest = rest.trim_start_matches(['-', '_']).replace('-', "/");
        let rule = if rest.is_empty() { Rule::LIFE } else { life_like(&rest)? };
        return rule.allows_two_colours().then_some(SourceRule::Immigration(rule));
    }
    // LifeViewer takes History alone for LifeHistory.
    let marked = |rest: &str| if rest.is_empty() { Some(Rule::LIFE) } else { life_like(rest) };
    if let Some(rest) = lower.strip_suffix("history") {
        return marked(rest).map(SourceRule::History);
    }
    if let Some(rest) = lower.strip_suffix("super") {
        return marked(rest).map(SourceRule::Super);
    }
    life_like(&lower)
        .map(SourceRule::LifeLike)
        .or_else(|| has_two_states(&lower).then(|| SourceRule::Other(name.into())))
}

fn life_like(lower: &str) -> Option<Rule> {
    let spelt = match lower {
        "conway" | "conwaylife" | "conway'slife" | "conwayslife" => "life",
        "highlife" => "b36/s23",
        "seeds" => "b2/s",
        "day&night" | "dayandnight" => "b3678/s34678",
        // A Generations rule of two states is Life-like.
        _ if lower.matches('/').count() == 2 => lower.strip_suffix("/2").or_else(|| lower.strip_suffix("/c2"))?,
        _ => lower,
    };
    spelt.parse().ok()
}

/// Whether this is one of Golly's notations for two-state rules beyond the Life-like ones.
fn has_two_states(lower: &str) -> bool {
    let only = |text: &str, allowed: &str| text.chars().all(|c| allowed.contains(c));
    let counts = |text: &str| {
        text.is_empty() || text.starts_with(|c: char| c.is_ascii_digit()) && only(text, "012345678-aceijknqrtwyz")
    };
    // Hexagonal and von Neumann neighbourhoods.
    let plain = lower.strip_suffix(['h', 'v']).unwrap_or(lower);
    let halves = match plain.strip_prefix(['b', 's']) {
        Some(rest) => rest.split_once(['s', 'b']).map(|(first, second)| (first.trim_end_matches(['/', '_']), second)),
        None => plain.split_once('/'),
    };
    let is_spelt_with = |signs: &str| lower.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c));
    let is_larger_than_life =
        lower.strip_prefix('r').and_then(|rest| rest.split_once(',')).is_some_and(|(range, rest)| {
            range.parse::<u16>().is_ok()
                && ["c0,", "c1,", "c2,"].iter().any(|states| rest.starts_with(states))
                && is_spelt_with(",.-@+*#")
                && !rest.ends_with(',')
        });
    let is_map =
        lower.strip_prefix("map").is_some_and(|table| matches!(table.trim_end_matches('=').len(), 6 | 22 | 86))
            && is_spelt_with("+/=");
    let is_wolfram = lower.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok());
    halves.is_some_and(|(first, second)| counts(first) && counts(second)) || is_larger_than_life || is_map || is_wolfram
}

/// Reads a rule's suffix, in capitals and without its colon.
pub(super) fn parse_grid(suffix: &str) -> Option<Grid> {
    if suffix.is_empty() {
        return Some(Grid::Plane);
    }
    let sizes = suffix.strip_prefix(['T', 'P', 'K', 'C', 'S'])?;
    let (width, height) = sizes.split_once(',').unwrap_or((sizes, sizes));
    // A side, and whether its edges are joined without a twist or a shift.
    let side = |text: &str| -> Option<(u32, bool)> {
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let is_shifted = !shift.is_empty() && shift.parse::<i32>().ok()? != 0;
        Some((size.strip_suffix('*').unwrap_or(size).parse().ok()?, !is_shifted && !size.ends_with('*')))
    };
    let other = || Grid::Other(suffix.into());
    Some(match (side(width)?, side(height)?) {
        ((0, _), (0, _)) => Grid::Plane,
        ((width, true), (height, true)) if suffix.starts_with('T') => match width.min(height) {
            0 => Grid::Tube { width, height },
            _ => Torus::new(width, height).map_or_else(|_| other(), Grid::Torus),
        },
        _ => other(),
    })
}
