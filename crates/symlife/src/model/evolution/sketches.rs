//! Each slot's [`Genome::sketch`], side by side, so that the search for mates seldom reads a genome.

use crate::Genome;

/// The slots that are compared at once, with vector instructions.
const BLOCK: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Sketches {
    whole: Vec<(u32, u64)>,
    /// Each word folded once more, for a first look.
    halves: Vec<u32>,
}

fn half(word: u64) -> u32 {
    (word ^ word >> 32) as u32
}

impl Sketches {
    pub fn new(genomes: &[Genome]) -> Sketches {
        let whole = Vec::from_iter(genomes.iter().map(Genome::sketch));
        Sketches { halves: whole.iter().map(|&(_, word)| half(word)).collect(), whole }
    }

    pub fn set(&mut self, slot: usize, genome: &Genome) {
        self.whole[slot] = genome.sketch();
        self.halves[slot] = half(self.whole[slot].1);
    }

    /// The slots of this genome's shape whose words differ from its own in a number of bits that is `allowed`.
    pub fn near(&self, genome: &Genome, allowed: &[bool; 65]) -> Vec<usize> {
        let (shape, word) = genome.sketch();
        let too_many = allowed.iter().rposition(|&is_allowed| is_allowed).map_or(0, |most| most as u32 + 1);
        let may_be_near = |block: &[u32; BLOCK]| {
            block.iter().fold(false, |any, other| any | ((other ^ half(word)).count_ones() < too_many))
        };
        let is_near = |&slot: &usize| {
            let (other_shape, other) = self.whole[slot];
            (other_shape == shape) & allowed[(other ^ word).count_ones() as usize]
        };
        let (mut slots, blocks) = (Vec::new(), self.halves.as_chunks().0);
        for (index, _) in blocks.iter().enumerate().filter(|(_, block)| may_be_near(block)) {
            slots.extend((index * BLOCK..(index + 1) * BLOCK).filter(is_near));
        }
        slots.extend((blocks.len() * BLOCK..self.whole.len()).filter(is_near));
        slots
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::{Purpose, Stream};

    #[test]
    fn the_first_look_hides_no_slot() {
        let mut stream = Stream::new(1, Purpose::Founder);
        let mut random = |slot: u32| Genome::from_fn(7, 5 + slot % 3 * 4, |_, _| stream.chance(0.1)).unwrap();
        let genomes = Vec::from_iter((0..100).map(&mut random));
        let sketches = Sketches::new(&genomes);
        for (genome, most) in genomes.iter().zip((0..14).cycle()) {
            let (allowed, (shape, word)) = (std::array::from_fn(|bits| (1..=most).contains(&bits)), genome.sketch());
            let is_near = |(other_shape, other): (u32, u64)| {
                other_shape == shape && allowed[(other ^ word).count_ones() as usize]
            };
            let expected = Vec::from_iter((0..100).filter(|&slot| is_near(genomes[slot].sketch())));
            assert_eq!(sketches.near(genome, &allowed), expected);
        }
    }
}
