//! A measure with no ceiling: the Bradley–Terry rating of each generation's best.
//!
//! A late genome may win every game against a founder, but those between them still tell how far apart the two are.
//! All play on one board, since on each pair's own the larger genome would always play at home.

use super::Games;
use super::ciao::{add_contest, is_thinned_to};
use super::duels::{results, trials};
use super::subject::Subject;
use super::taking::Taking;
use crate::error::within;
use crate::model::contest::{Engine, GameSettings};
use crate::model::tournament::ratings;
use crate::{Genome, Result};

/// The steps between the generations that are rated, unless the request spaces them.
pub(super) const RUNGS: u32 = 20;

/// The generations that are rated, each with its best genome.
pub(super) struct Ladder {
    pub generations: Vec<u32>,
    pub genomes: Vec<Genome>,
    /// The run's game as the largest of them plays it.
    pub settings: GameSettings,
}

impl Ladder {
    pub fn of(subject: &Subject) -> Result<Ladder> {
        let rated = subject.elites()?.by_generation.iter().filter(|&(&at, _)| is_thinned_to(RUNGS, subject, at));
        let (generations, genomes): (_, Vec<_>) = rated.map(|(&at, elite)| (at, elite.genomes[0].clone())).unzip();
        let mut settings = subject.run.parameters().game();
        settings.torus = subject.request.panel_torus.or(settings.torus);
        settings.steps = subject.request.panel_steps.or(settings.steps);
        if let Some(side) = genomes.iter().map(Genome::longest_side).max() {
            let (torus, steps) =
                within("the board of rating", settings.validate().and_then(|()| settings.board(side)))?;
            (settings.torus, settings.steps) = (Some(torus), Some(steps));
        }
        Ok(Ladder { generations, genomes, settings })
    }
}

pub(super) fn measure(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    let (subject, rows) = (taking.subject, results(taking, engine, add_contest)?);
    let (trials, mut totals) = (trials(subject, Games::Rating), vec![0; rows.len()]);
    for (later, (_, half_points)) in rows.iter().enumerate() {
        for (earlier, won) in half_points.iter().enumerate() {
            totals[later] += won;
            totals[earlier] += 2 * trials - won;
        }
    }
    let fitted = if rows.len() > 1 { ratings(&totals, trials, engine.monitor())? } else { vec![0.0] };
    for ((duel, _), rating) in rows.iter().zip(&fitted).filter(|((duel, _), _)| subject.is_sampled(duel.generation)) {
        // Ratings have three decimals, which their difference should keep.
        taking.add(duel.generation, ((rating - fitted[0]) * 1e3).round() / 1e3);
    }
    Ok(())
}
