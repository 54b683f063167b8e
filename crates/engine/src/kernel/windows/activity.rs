//! Which columns of each game are changing, and which hold each colour.

use super::columns::{Ring, Sets};

/// What the windows of a round report, as the sets below.
#[derive(Default)]
pub struct Findings(pub [Sets; 5]);

/// The changes that windows of one colour found, for red and for blue.
pub const CHANGED: [usize; 2] = [0, 1];
/// The changes that windows of both colours found.
pub const MIXED: usize = 2;
/// The columns that windows of both colours found without red, and without blue.
pub const VACANT: [usize; 2] = [3, 4];

#[derive(Default)]
pub struct Activity {
    /// The columns that differ from two steps ago.
    pub changed: Sets,
    /// At least the columns that hold each colour. Only windows of both shrink these.
    occupied: [Sets; 2],
    /// The same with those of a round ago, which bounds what the other buffer holds.
    pub lately: [Sets; 2],
}

impl Activity {
    /// Starts a game afresh, with each colour in these pairs of columns.
    #[inline(always)]
    pub fn start<const WORDS: usize>(&mut self, ring: &Ring<WORDS>, game: usize, occupied: [u128; 2]) {
        ring.put(&mut self.changed, game, occupied[0] | occupied[1]);
        for (colour, pairs) in occupied.into_iter().enumerate() {
            ring.put(&mut self.occupied[colour], game, pairs);
            ring.put(&mut self.lately[colour], game, pairs);
        }
    }

    /// Takes in a round's findings.
    #[inline(always)]
    pub fn update<const WORDS: usize>(&mut self, ring: &Ring<WORDS>, Findings(found): &Findings) {
        self.changed = Sets::default();
        for colour in 0..2 {
            let (changed, before) = (ring.shared(found[CHANGED[colour]] | found[MIXED]), self.occupied[colour]);
            self.occupied[colour] = (before | changed).without(ring.shared(found[VACANT[colour]]));
            self.lately[colour] = self.occupied[colour] | before;
            self.changed = self.changed | changed;
        }
    }
}
