//! Selection, and the four layers that make a child.

use std::collections::BTreeMap;

use super::{Child, Operator, Parameters, Population, Ranked, operators};
use crate::model::random::Stream;
use crate::{Error, Genome, Result};

/// A parent that no flip leaves valid, such as one live cell, has a copy for a child after this many.
const MOST_FLIPS: usize = 1000;

/// Selection and the operators, for the next birth of an [`Evolution`](super::Evolution).
///
/// Its draws follow from the run's RNG seed and the birth's number alone, so a caller who takes all
/// randomness from here gets a run that repeats and resumes exactly.
pub struct Breeder<'a> {
    pub(super) parameters: &'a Parameters,
    pub(super) population: &'a Population,
    pub(super) stream: &'a mut Stream,
    pub(super) area_cap: f64,
    /// Where the slots of each tournament are noted, if they are.
    pub(super) tournaments: Option<&'a mut Vec<Vec<usize>>>,
}

impl<'a> Breeder<'a> {
    pub(super) fn new(
        parameters: &'a Parameters,
        population: &'a Population,
        stream: &'a mut Stream,
        birth: u64,
    ) -> Self {
        Breeder { parameters, population, stream, area_cap: parameters.area_cap(birth), tournaments: None }
    }

    /// A child by the run's layer, of a parent that it selects.
    pub(super) fn child(mut self) -> Child {
        let parent = self.select();
        self.breed(&parent)
    }

    /// The fittest of `tournament_size` slots drawn at random.
    pub fn select(&mut self) -> Ranked {
        self.population.member(self.select_slot())
    }

    /// Selects among the others whose similarity to `parent` is in the range for mating, if there are any.
    pub fn select_mate(&mut self, parent: &Ranked) -> Option<Ranked> {
        let mate = self.mate_slot(parent.id, &parent.genome)?;
        Some(self.population.member(mate))
    }

    /// The child that the run's layer makes of `parent`, with its fallbacks and the area cap.
    pub fn breed(&mut self, parent: &Ranked) -> Child {
        self.breed_in_layer(self.parameters.layer, parent)
    }

    pub(super) fn breed_in_layer(&mut self, layer: u32, parent: &Ranked) -> Child {
        let child = match layer {
            1 => self.uniform(parent),
            2 => self.variable(parent),
            3 => self.sexual(parent),
            _ => self.symbiotic(parent),
        };
        if self.is_valid(&child.genome) {
            return child;
        }
        let mut flips = (0..MOST_FLIPS).map(|_| self.flip(&parent.genome));
        let genome = flips.find(|flipped| flipped.invalidity().is_none()).unwrap_or_else(|| parent.genome.clone());
        Child { drawn: child.drawn, ..Child::of(genome, Operator::Flip, Some(parent.id), None) }
    }

    fn is_valid(&self, genome: &Genome) -> bool {
        !self.parameters.borders || genome.invalidity().is_none()
    }

    /// Flips each cell with probability `mutation_rate`, and one cell if that flipped none.
    pub fn flip(&mut self, genome: &Genome) -> Genome {
        operators::flip(genome, self.parameters.mutation_rate, self.stream)
    }

    /// Grows, flips or shrinks a genome. A result that is over the area cap becomes a flip.
    pub fn mutate(&mut self, genome: &Genome) -> Genome {
        self.mutation_within_cap(genome).1.unwrap_or_else(|| self.flip(genome))
    }

    /// One genome's cells before a random cut, and the other's after it.
    pub fn crossover(&mut self, a: &Genome, b: &Genome) -> Result<Genome> {
        let [ours, theirs] = [a, b].map(|genome| (genome.width(), genome.height()));
        if ours != theirs {
            return Err(Error::Input(format!("crossover needs two genomes of one shape, not {ours:?} and {theirs:?}")));
        }
        Ok(operators::crossover(a, b, self.stream))
    }

    /// Both genomes, turned at random, side by side, and the dead column or border between them: a child's
    /// [`seam`](Child::seam). The whole may not [fit](Self::fits).
    pub fn fusion(&mut self, left: &Genome, right: &Genome) -> Result<(Genome, u32)> {
        let refusal = || Error::Input(format!("the fusion would be over {} cells wide", Genome::MAX_SIDE));
        operators::fusion(left, right, self.parameters.borders, self.stream).ok_or_else(refusal)
    }

    /// One piece of a genome, cut as the parameter `fission` says, unless neither has `min_s_xspan` columns.
    pub fn fission(&mut self, genome: &Genome) -> Option<Genome> {
        operators::fission(genome, self.parameters, self.stream)
    }

    /// Whether a child is within this birth's area cap, can be placed on the board, and with borders is valid.
    pub fn fits(&self, genome: &Genome) -> bool {
        self.is_within_cap(genome) && self.is_valid(genome)
    }

    fn is_within_cap(&self, genome: &Genome) -> bool {
        f64::from(genome.area()) <= self.area_cap && self.can_be_placed(genome)
    }

    fn can_be_placed(&self, genome: &Genome) -> bool {
        self.parameters.game().board(genome.longest_side()).is_ok()
    }

    /// A number in [0, 1).
    pub fn random(&mut self) -> f64 {
        self.stream.unit()
    }

    /// A whole number from 0 to `bound` − 1.
    pub fn below(&mut self, bound: usize) -> usize {
        self.stream.below(bound)
    }

    fn select_slot(&mut self) -> usize {
        self.tournament(self.population.len(), |slot| slot)
    }

    /// The fittest of those drawn from a list of `count` slots, where `slot_at` gives each entry.
    fn tournament(&mut self, count: usize, slot_at: impl Fn(usize) -> usize) -> usize {
        // The first steps of a shuffle, which keeps only the entries that it has moved.
        let mut moved = BTreeMap::new();
        let draw = |drawn: usize| {
            let pick = drawn + self.stream.below(count - drawn);
            let displaced = moved.get(&drawn).copied().unwrap_or(drawn);
            slot_at(moved.insert(pick, displaced).unwrap_or(pick))
        };
        let slots = Vec::from_iter((0..self.parameters.tournament_size as usize).map(draw));
        self.fittest(slots).expect("tournament_size is at least 1")
    }

    /// The one place where breeding reads fitness.
    fn fittest(&mut self, slots: Vec<usize>) -> Option<usize> {
        let fittest = self.population.fittest(&slots);
        if let Some(tournaments) = &mut self.tournaments {
            tournaments.push(slots);
        }
        fittest
    }

    fn mate_slot(&mut self, id: u64, genome: &Genome) -> Option<usize> {
        let Population { ids, genomes, sketches, .. } = self.population;
        let &Parameters { min_similarity, max_similarity, .. } = self.parameters;
        let area = genome.area();
        let is_in_range = |similarity| (min_similarity..=max_similarity).contains(&similarity);
        // A sketch tells all of a genome of one word, and of another whether it is too far off.
        let may_mate: [bool; 65] = std::array::from_fn(|different| {
            let most = f64::from(area.saturating_sub(different as u32)) / f64::from(area);
            if area <= 64 { is_in_range(most) } else { most >= min_similarity }
        });
        // Other shapes and borders have similarity 0, which the range may include, but they cannot be crossed.
        let mut mates = sketches.near(genome, &may_mate);
        mates.retain(|&slot| {
            ids[slot] != id
                && (!self.parameters.borders || genome.has_borders_of(&genomes[slot]))
                && (area <= 64 || is_in_range(genome.similarity(&genomes[slot])))
        });
        if mates.len() <= self.parameters.tournament_size as usize {
            return self.fittest(mates);
        }
        Some(self.tournament(mates.len(), |index| mates[index]))
    }

    fn mutation_within_cap(&mut self, genome: &Genome) -> (Operator, Option<Genome>) {
        let (operator, mutant) = operators::mutate(genome, self.parameters, self.stream);
        (operator, mutant.filter(|mutant| self.is_within_cap(mutant)))
    }

    /// Layer 1.
    fn uniform(&mut self, parent: &Ranked) -> Child {
        Child::of(self.flip(&parent.genome), Operator::Flip, Some(parent.id), None)
    }

    /// Layer 2.
    fn variable(&mut self, parent: &Ranked) -> Child {
        match self.mutation_within_cap(&parent.genome) {
            (operator, Some(mutant)) => Child::of(mutant, operator, Some(parent.id), None),
            (drawn, None) => Child { drawn, ..self.uniform(parent) },
        }
    }

    /// Layer 3.
    fn sexual(&mut self, parent: &Ranked) -> Child {
        let Some(mate) = self.select_mate(parent) else {
            return Child { drawn: Operator::Crossover, ..self.variable(parent) };
        };
        let crossed = operators::crossover(&parent.genome, &mate.genome, self.stream);
        match self.mutation_within_cap(&crossed) {
            (mutation, Some(mutant)) => Child {
                mutation: Some(mutation),
                ..Child::of(mutant, Operator::Crossover, Some(parent.id), Some(mate.id))
            },
            (_, None) => Child { drawn: Operator::Crossover, ..self.uniform(parent) },
        }
    }

    /// Layer 4.
    fn symbiotic(&mut self, parent: &Ranked) -> Child {
        let draw = self.stream.unit();
        let (drawn, child) = if draw < self.parameters.prob_fission {
            (Operator::Fission, self.piece(parent))
        } else if draw < self.parameters.prob_fission + self.parameters.prob_fusion {
            (Operator::Fusion, self.whole(parent))
        } else {
            return self.sexual(parent);
        };
        child.unwrap_or_else(|| Child { drawn, ..self.sexual(parent) })
    }

    fn piece(&mut self, parent: &Ranked) -> Option<Child> {
        let piece = self.fission(&parent.genome)?;
        Some(self.mutated_with_borders(Child::of(piece, Operator::Fission, Some(parent.id), None)))
    }

    fn whole(&mut self, parent: &Ranked) -> Option<Child> {
        let mut partner = self.select();
        if self.parameters.fusion_test_flag {
            partner.genome = partner.genome.shuffled(self.stream);
        }
        let (whole, seam) = self.fusion(&parent.genome, &partner.genome).ok()?;
        let child = Child { seam: Some(seam), ..Child::of(whole, Operator::Fusion, Some(parent.id), Some(partner.id)) };
        self.is_within_cap(&child.genome).then(|| self.mutated_with_borders(child))
    }

    /// The model of 2022 mutates a whole or a piece, and does not test the cap again.
    fn mutated_with_borders(&mut self, child: Child) -> Child {
        if !self.parameters.borders {
            return child;
        }
        let (mutation, mutant) = operators::mutate(&child.genome, self.parameters, self.stream);
        let Some(genome) = mutant.filter(|mutant| self.can_be_placed(mutant)) else { return child };
        // A column that comes or goes on the left moves the seam, and one on either side can take it away.
        let moved = |seam: u32| (seam + genome.width()).wrapping_sub(child.genome.width());
        let seam = child.seam.and_then(|seam| [seam, moved(seam)].into_iter().find(|&x| genome.is_seam(x)));
        Child { genome, mutation: Some(mutation), seam, ..child }
    }
}
