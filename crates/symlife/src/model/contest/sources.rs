//! The rule and the scoring that a job's genomes bring with them.

use super::Scoring;
use crate::{Error, Result, Rule};

/// What the files, runs and searches that a job's genomes come from say about its games.
///
/// What the user gives decides. Else the sources do, and are refused if they disagree. A built-in, or a file that names
/// no rule, has no say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    rule: Opinions<String>,
    scoring: Opinions<Scoring>,
}

/// The first value that a source named, and the first other one, each with the source's name.
#[derive(Clone, Debug, Default, PartialEq)]
struct Opinions<T>(Vec<(String, T)>);

impl<T: PartialEq + std::fmt::Display> Opinions<T> {
    fn add(&mut self, name: &str, value: T) {
        if self.0.len() < 2 && self.0.iter().all(|(_, known)| *known != value) {
            self.0.push((name.into(), value));
        }
    }

    fn agreed(&self, argument: &str) -> Result<Option<&(String, T)>> {
        match &self.0[..] {
            [(a, first), (b, second)] => Err(Error::Input(format!(
                "{a} is for {argument} {first}, and {b} for {second}: choose one with ‹{argument}›"
            ))),
            all => Ok(all.first()),
        }
    }
}

impl Sources {
    /// Notes what one source names. Its rule may be one that symlife cannot run.
    pub fn add(&mut self, name: &str, rule: Option<&str>, scoring: Option<Scoring>) {
        if let Some(rule) = rule {
            self.rule.add(name, rule.parse::<Rule>().map_or_else(|_| rule.into(), |rule| rule.to_string()));
        }
        if let Some(scoring) = scoring {
            self.scoring.add(name, scoring);
        }
    }

    /// Notes what others have.
    pub(crate) fn merge(&mut self, others: &Sources) {
        others.rule.0.iter().for_each(|(name, rule)| self.add(name, Some(rule), None));
        others.scoring.0.iter().for_each(|(name, scoring)| self.add(name, None, Some(*scoring)));
    }

    /// The rule for cells of one colour: the given one, else that of the sources, else Life.
    pub fn rule(&self, given: Option<Rule>) -> Result<Rule> {
        let only_life_like = "be run, since it is not a Life-like rule without B0";
        given.map_or_else(|| Ok(self.named_rule(|_| true, only_life_like)?.unwrap_or(Rule::LIFE)), Ok)
    }

    /// As [`rule`](Self::rule), for cells of two colours.
    pub fn game_rule(&self, given: Option<Rule>) -> Result<Rule> {
        given.map_or_else(|| Ok(self.named_game_rule()?.unwrap_or(Rule::LIFE)), Ok)
    }

    /// The given scoring, else that of the sources, else the paper's.
    pub fn scoring(&self, given: Option<Scoring>) -> Result<Scoring> {
        given.map_or_else(|| Ok(self.named_scoring()?.unwrap_or_default()), Ok)
    }

    /// What the sources add to the parameters that are given: `rule` and `scoring`, with their values as text.
    pub(crate) fn beyond(&self, is_given: impl Fn(&str) -> bool) -> Result<Vec<(&'static str, String)>> {
        let mut added = Vec::new();
        if !is_given("rule") {
            added.extend(self.named_game_rule()?.map(|rule| ("rule", rule.to_string())));
        }
        if !is_given("scoring") {
            added.extend(self.named_scoring()?.map(|scoring| ("scoring", scoring.to_string())));
        }
        Ok(added)
    }

    fn named_scoring(&self) -> Result<Option<Scoring>> {
        Ok(self.scoring.agreed("scoring")?.map(|&(_, scoring)| scoring))
    }

    fn named_game_rule(&self) -> Result<Option<Rule>> {
        let need = "be played in two colours, as that takes a Life-like rule with odd birth counts";
        self.named_rule(|rule| rule.allows_two_colours(), need)
    }

    fn named_rule(&self, serves: fn(&Rule) -> bool, use_: &str) -> Result<Option<Rule>> {
        let Some((name, rule)) = self.rule.agreed("rule")? else { return Ok(None) };
        let refusal = || format!("{name} is for rule {rule}, which cannot {use_}: choose another with ‹rule›");
        rule.parse().ok().filter(serves).map(Some).ok_or_else(|| Error::Input(refusal()))
    }
}
