//! Handing games to another processor, with the memo in front of it.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Group, Match, Scheduler, Stopped, store};
use crate::{Counts, Place, Rule, Torus};

/// One game of a batch's matches.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Its match's index.
    pub of_match: u32,
    /// Where red and blue lie.
    pub places: [Place; 2],
}

/// A processor beside the CPU. Its results must be exactly those of the plain stepper.
pub trait Device: Send + Sync {
    /// Whether it can play on this board.
    fn takes(&self, torus: Torus) -> bool;

    /// The final counts of each game. Games on one board are next to each other.
    fn play(&self, rule: Rule, matches: &[Match], games: &[Placed], stop: &AtomicBool) -> Result<Vec<Counts>, Stopped>;
}

impl Scheduler {
    /// Plays the groups that the device takes, and returns the others.
    pub(super) fn offload(
        &self,
        rule: Rule,
        matches: &[Match],
        groups: Vec<Group>,
        places: impl Fn(usize, u32) -> [Place; 2],
        results: &[AtomicU64],
        stop: &AtomicBool,
    ) -> Result<Vec<Group>, Stopped> {
        let Some(device) = &self.device else { return Ok(groups) };
        let (taken, left): (Vec<_>, _) = groups.into_iter().partition(|group| device.takes(group.torus));
        let (mut games, mut tickets) = (Vec::new(), Vec::new());
        for group in &taken {
            for entry in &group.games {
                let (shapes, places) =
                    (matches[entry.of_match as usize].shapes, places(entry.of_match as usize, entry.trial));
                let key = group.known.and_then(|known| self.memo.key(known, shapes, places));
                if let Some(counts) = key.and_then(|key| self.memo.get(key)) {
                    store(results, entry.result, counts);
                } else {
                    games.push(Placed { of_match: entry.of_match, places });
                    tickets.push((entry.result, key));
                }
            }
        }
        if !games.is_empty() {
            for ((result, key), counts) in tickets.into_iter().zip(device.play(rule, matches, &games, stop)?) {
                store(results, result, counts);
                key.into_iter().for_each(|key| self.memo.insert(key, counts));
            }
        }
        Ok(left)
    }
}
