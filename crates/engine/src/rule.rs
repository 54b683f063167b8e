//! Life-like rules.

use std::fmt;
use std::str::FromStr;

/// A Life-like rule without B0, such as `B3/S23`.
///
/// It parses from `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) and `Life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Rule = Rule { birth: 0b1000, survival: 0b1100 };

    /// Whether a dead cell with this many live neighbours is born.
    pub const fn is_born(self, neighbours: u32) -> bool {
        neighbours <= 8 && self.birth >> neighbours & 1 == 1
    }

    /// Whether a live cell with this many live neighbours survives.
    pub const fn survives(self, neighbours: u32) -> bool {
        neighbours <= 8 && self.survival >> neighbours & 1 == 1
    }

    /// Whether every birth count is odd, so that a newborn's parents always have a majority colour.
    pub const fn allows_two_colours(self) -> bool {
        self.birth & 0b1_0101_0101 == 0
    }
}

impl Default for Rule {
    fn default() -> Self {
        Rule::LIFE
    }
}

fn counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
}

/// The birth and survival digits of a lower-case rule.
fn split(text: &str) -> Option<(&str, &str)> {
    fn trimmed(digits: &str) -> &str {
        digits.strip_suffix(['/', '_']).unwrap_or(digits)
    }
    if let Some(rest) = text.strip_prefix('b') {
        let (birth, survival) = rest.split_once('s')?;
        Some((trimmed(birth), survival))
    } else if let Some(rest) = text.strip_prefix('s') {
        let (survival, birth) = rest.split_once('b')?;
        Some((birth, trimmed(survival)))
    } else {
        text.split_once('/').map(|(survival, birth)| (birth, survival))
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        if plain == "life" {
            return Ok(Rule::LIFE);
        }
        let rule = split(&plain)
            .and_then(|(birth, survival)| Some(Rule { birth: counts(birth)?, survival: counts(survival)? }))
            .ok_or_else(|| {
                format!("rule {text:?} is not Life-like: write birth and survival counts from 0 to 8, as in B3/S23")
            })?;
        if rule.is_born(0) {
            return Err(format!("rule {text:?} has B0, which would fill empty space: birth counts run from 1 to 8"));
        }
        Ok(rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits =
            |set: u16| -> String { (0..=8).filter(|n| set >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect() };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

crate::serde_as_text!(Rule);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn life_has_many_spellings() {
        for text in ["B3/S23", "b3s23", "S23/B3", "23/3", "Life", " B3 / S32 "] {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        assert_eq!("3/23".parse::<Rule>().unwrap().to_string(), "B23/S3");
        assert_eq!("B2/S".parse::<Rule>().unwrap().to_string(), "B2/S");
    }

    #[test]
    fn other_families_are_refused() {
        for text in ["", "23/3/3", "B3/S29", "B03/S23", "WireWorld", "B3-a/S23", "B2/S34H"] {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
