//! The journal's test of a fusion: a whole that is no fitter than its parts is followed by a child of layer 3.

use super::brood::Brood;
use super::life_cycle::Failure;
use super::{Birth, Evolution, FusionAcceptance, Operator};

impl FusionAcceptance {
    pub(super) fn passes(self, parent: f64, partner: f64, whole: f64) -> bool {
        match self {
            FusionAcceptance::Published => whole > parent,
            FusionAcceptance::Strict => whole > parent && whole > partner,
        }
    }
}

impl Evolution {
    /// Admits children who have played, and gives their records. A failed whole has to wait for the second child.
    pub(super) fn admit_tested(&mut self, brood: Brood) -> Vec<Birth> {
        let parts = match &*brood.children {
            [(_, child)] if self.setup.parameters.immediate_symbiosis_flag && child.operator == Operator::Fusion => {
                let [parent, partner] = [child.parent_a, child.parent_b].map(|id| self.individual(id?));
                parent.zip(partner)
            }
            _ => None,
        };
        let Some((parent, partner)) = parts else {
            let mut births = self.admit(brood);
            births.splice(..0, self.failure.take().map(|failure| failure.whole));
            return births;
        };
        let (before, acceptance) = (self.state.clone(), self.setup.parameters.fusion_acceptance);
        let mut whole = self.admit(brood).remove(0);
        // A part that the whole displaced keeps the fitness that it had.
        let parts = (whole.fitness_a.unwrap_or(parent.fitness), whole.fitness_b.unwrap_or(partner.fitness));
        if acceptance.passes(parts.0, parts.1, whole.fitness.expect("it has played")) {
            return vec![whole];
        }

        whole.operator = Some(Operator::FailedFusion);
        (self.state.births, self.state.failed_fusions) = (before.births, before.failed_fusions + 1);
        if acceptance == FusionAcceptance::Strict {
            (self.state.population, whole.replaced) = (before.population.clone(), None);
        }
        self.stream = self.birth_stream().named("after a failed fusion");
        let mut second = self.breeder().breed_in_layer(3, &parent);
        second.drawn = Operator::Fusion;
        self.expect_children(vec![second]).expect("the model's own children can be played");
        self.failure = Some(Box::new(Failure { whole, before }));
        Vec::new()
    }
}
