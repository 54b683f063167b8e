//! Each slot's [`Genome::sketch`], side by side, so that the search for mates seldom reads a genome.

use crate::Genome;

/// The slots that are compared at once, with vector instructions.
const BLOCK: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Sketches {
    shapes: Vec<u32>,
    words: Vec<u64>,
}

impl Sketches {
    pub fn new(genomes: &[Genome]) -> Sketches {
        let (shapes, words) = genomes.iter().map(Genome::sketch).unzip();
        Sketches { shapes, words }
    }

    pub fn set(&mut self, slot: usize, genome: &Genome) {
        (self.shapes[slot], self.words[slot]) = genome.sketch();
    }

    /// The slots of this genome's shape whose words differ from its own in a number of bits that is `allowed`.
    pub fn near(&self, genome: &Genome, allowed: &[bool; 65]) -> Vec<usize> {
        let (shape, word) = genome.sketch();
        let Some(most) = allowed.iter().rposition(|&is_allowed| is_allowed) else { return Vec::new() };
        let different = |other: &u64| u64::from((other ^ word).count_ones());
        let mut slots = Vec::new();
        for (first, block) in (0..).step_by(BLOCK).zip(self.words.chunks(BLOCK)) {
            // A difference of at most `most` wraps, and sets the top bit.
            let signs = block.iter().fold(0, |signs, other| signs | different(other).wrapping_sub(most as u64 + 1));
            if signs >> 63 == 1 {
                let is_near =
                    |&slot: &usize| (self.shapes[slot] == shape) & allowed[different(&self.words[slot]) as usize];
                slots.extend((first..first + block.len()).filter(is_near));
            }
        }
        slots
    }
}
