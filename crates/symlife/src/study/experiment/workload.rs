//! A guess at the cell updates of a run and of its measures, from its parameters alone.
//!
//! A game costs the cube of its genomes' longest side, so all depends on how that grows. The paces here are those of the
//! paper's runs. A [forecast](super::forecast) corrects them by the runs at hand.

use crate::Genome;
use crate::model::evolution::Setup;
use crate::study::analysis::Survey;

/// The cells that the longest side gains in a generation, by growing a row at a time and by one fusion a generation.
const PACES: [f64; 2] = [0.04, 0.5];
/// The share of the longest side that the cap allows, at which genomes settle.
const FILL: f64 = 0.6;
/// The share of its games that a raced run plays.
const RACED: f64 = 0.5;

/// In cell updates.
#[derive(Clone, Copy, Default)]
pub(super) struct Workload {
    pub evolution: f64,
    pub measures: f64,
}

fn side_at(setup: &Setup, generation: f64) -> u32 {
    let parameters = &setup.parameters;
    let given = setup.from.iter().chain(&setup.against).map(Genome::longest_side);
    let first = given.fold(parameters.s_xspan.max(parameters.s_yspan), u32::max);
    let pace = match parameters.layer {
        1 => 0.0,
        2 | 3 => PACES[0],
        _ => PACES[0].max(PACES[1] * (f64::from(parameters.pop_size) * parameters.prob_fusion).sqrt().min(2.0)),
    };
    let cap = parameters.area_cap((generation * f64::from(parameters.pop_size)) as u64);
    let most = (FILL * cap / f64::from(parameters.min_s_yspan)).min(f64::from(Genome::MAX_SIDE) / 2.0);
    first.max((f64::from(first) + pace * generation).min(most) as u32)
}

/// A genome that outgrows the board is never born, so the last that fits stands for it.
fn game(setup: &Setup, generation: f64) -> f64 {
    let board = |generation| setup.parameters.game().board(side_at(setup, generation));
    let (torus, steps) = board(generation).or_else(|_| board(0.0)).expect("the founders have a board");
    torus.area() as f64 * f64::from(steps + 1)
}

impl Workload {
    /// That of a run up to a generation, or to the one in which it passes its budget. The founders end generation 0.
    pub fn until(setup: &Setup, survey: &Survey, last: f64) -> Workload {
        let (parameters, (founding, breeding)) = (&setup.parameters, setup.games());
        let breeding = breeding as f64 * if parameters.racing { RACED } else { 1.0 };
        let budget = parameters.max_cell_updates.map_or(f64::INFINITY, |budget| budget as f64);
        let (mut generation, mut evolution) = (0.0, founding as f64 * game(setup, 0.0));
        // The cost of one game in each generation, summed.
        let mut costs = game(setup, 0.0);
        while generation < last && evolution <= budget {
            // Costs change ever more slowly, so a run of any length takes few slices.
            let span = (generation / 8.0).floor().max(1.0).min(last - generation);
            let cost = game(setup, generation + span / 2.0);
            let span = span.min(((budget - evolution) / (breeding * cost)).floor() + 1.0);
            (generation, evolution, costs) =
                (generation + span, evolution + span * breeding * cost, costs + span * cost);
        }
        let games = [costs / (generation + 1.0), game(setup, generation)];
        Workload { evolution, measures: survey.cell_updates(parameters, generation as u32, games) }
    }
}
