//! Taking the measures that a request names.

use std::path::Path;

use super::opponents::Opponents;
use super::subject::Subject;
use super::taking::Taking;
use super::{Measurements, Request, duels, strength};
use crate::error::within;
use crate::model::contest::Engine;
use crate::store::run::Run;
use crate::{Error, Result};

/// A checked request for measures of some runs, as they stood when it was made.
pub struct Analysis {
    runs: Vec<Run>,
    request: Request,
    against: Vec<Run>,
    opponents: Opponents,
}

impl Analysis {
    /// Opens the runs, which may be unfinished or imported, and checks the request against them.
    pub fn new(runs: &[impl AsRef<Path>], request: &Request) -> Result<Analysis> {
        request.validate()?;
        let runs = runs.iter().map(Run::open).collect::<Result<Vec<_>>>()?;
        for run in &runs {
            request.sampling.check(run)?;
            strength::check(run, request)?;
        }
        let against = request.against.iter().map(Run::open).collect::<Result<Vec<_>>>()?;
        if !against.is_empty() && against.len() != runs.len() {
            return Err(Error::Input(format!(
                "versus pairs runs in order, but there are {} to measure and {} in ‹against›: give equally many",
                runs.len(),
                against.len()
            )));
        }
        for (run, rival) in runs.iter().zip(&against) {
            let game = |run: &Run| format!("{} with {} scoring", run.parameters().rule, run.parameters().scoring);
            if game(run) != game(rival) {
                return Err(Error::Input(format!(
                    "versus needs one game, but {} evolved under {}, and {} in ‹against› under {}",
                    run.path().display(),
                    game(run),
                    rival.path().display(),
                    game(rival)
                )));
            }
        }
        let opponents = match &request.patterns {
            Some(folder) => Opponents::read(folder, request.max_area)?,
            None => Opponents::default(),
        };
        Ok(Analysis { runs, request: request.clone(), against, opponents })
    }

    /// The games that [`measure`](Self::measure) has to play: those whose results are not kept.
    pub fn games_left(&self) -> Result<u64> {
        let left = |subject: Subject| Ok(duels::games_left(&subject)? + strength::games_left(&subject)?);
        (0..self.runs.len()).map(|index| left(self.subject(index)?)).sum()
    }

    /// Takes the measures. What is costly is kept in each run's `analysis` folder and reused,
    /// also after an interruption.
    pub fn measure(&self, engine: &mut Engine) -> Result<Measurements> {
        let mut found = Measurements::default();
        for index in 0..self.runs.len() {
            let subject = self.subject(index)?;
            if subject.run.last_generation().is_none() {
                found.note(format!("{}: no generation is complete yet", subject.name));
            }
            for measure in self.request.chosen() {
                engine.monitor().check()?;
                within(
                    subject.run.path().display(),
                    Taking { subject: &subject, measure, found: &mut found }.take(engine),
                )?;
            }
        }
        Ok(found)
    }

    fn subject(&self, index: usize) -> Result<Subject<'_>> {
        Subject::new(&self.runs[index], &self.request, self.against.get(index), &self.opponents)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::evolution::{Birth, Operator, Parameters, Ranked};
    use crate::store::naming::built_in;
    use crate::store::run::write_imported;
    use crate::study::analysis::Measure;

    /// Measures a run of one acorn, which is on record as a fusion whose seam is live.
    fn measure(folder: &Path, torus: &str, measure: Measure) -> Result<Measurements> {
        let (genome, mut parameters) = (built_in("acorn").unwrap(), Parameters::default());
        parameters.set("torus", torus)?;
        let operator = Some(Operator::Fusion);
        let birth = Birth { generation: Some(0), operator, seam: Some(1), ..Birth::unknown(0, genome.clone()) };
        write_imported(folder, &parameters, None, &[birth], &[(0, vec![Ranked { id: 0, fitness: 0.5, genome }])])?;
        Analysis::new(&[folder], &Request { measures: vec![measure], ..Request::default() })?
            .measure(&mut Engine::default())
    }

    #[test]
    fn a_live_seam_on_record_counts_as_unknown() {
        let found = measure(tempfile::tempdir().unwrap().path(), "30x15", Measure::Roles).unwrap();
        assert!(found.rows.is_empty() && found.notes.concat().contains("the seam of each fusion"), "{:?}", found.notes);
    }

    #[test]
    fn a_run_that_cannot_be_measured_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let message = measure(folder.path(), "14x6", Measure::Fitness).unwrap_err().to_string();
        assert!(message.starts_with(&folder.path().display().to_string()) && message.contains("14x6"), "{message}");
    }
}
