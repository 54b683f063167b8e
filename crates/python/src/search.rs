//! Searches, and the hill.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use serde_json::json;
use symlife::naming::Hill;
use symlife::run::{SearchRequest, StoredSearch};
use symlife::search::Search;

use crate::games::Assignments;
use crate::genome::{Cells, unwrapped};
use crate::names::Names;
use crate::work::{Hardware, Result, json, parse, report_share, warn, watched};

/// The box, the opponents, the founders, the objective, whether it is exhaustive, and the game.
#[derive(FromPyObject)]
pub struct Wanted(Option<String>, Vec<Cells>, Vec<Cells>, Option<String>, Option<bool>, Assignments, Py<Names>);

impl Wanted {
    fn request(self) -> Result<SearchRequest> {
        let mut request = SearchRequest::default();
        request.box_size = self.0.as_deref().map(parse).transpose()?;
        request.objective = self.3.as_deref().map(parse).transpose()?;
        (request.against, request.from) = (unwrapped(self.1), unwrapped(self.2));
        (request.exhaustive, request.game) = (self.4, self.5);
        request.sources = self.6.get().sources();
        Ok(request)
    }
}

#[pyfunction]
pub fn search(
    py: Python,
    out: PathBuf,
    wanted: Wanted,
    games: Option<u64>,
    rng_seed: Option<u64>,
    hardware: Hardware,
    progress: Option<Py<PyAny>>,
) -> Result<String> {
    let (mut request, mut engine) = (wanted.request()?, hardware.engine()?);
    (request.games, request.rng_seed) = (games, rng_seed);
    let mut stored = py.detach(|| StoredSearch::open(&out, &request))?;
    // The share that is done, and a warning that has yet to be given.
    let (news, mut has_warned) = (Mutex::new((stored.search().share_done(), None)), false);
    let news = || news.lock().expect("nothing panics under this lock");
    let tick = |py: Python| {
        let (share, warning) = {
            let mut news = news();
            (news.0, news.1.take())
        };
        warn(py, warning).and_then(|()| report_share(py, &progress, share))
    };
    let watch = |search: &Search| {
        news().0 = search.share_done();
        if let Some(warning) = search.warning().filter(|_| !has_warned) {
            (news().1, has_warned) = (Some(warning.replace("`objective` share", "objective=\"share\"")), true);
        }
    };
    let result = watched(py, &mut engine, tick, |engine| stored.finish(engine, watch))?;
    tick(py)?;
    Ok(json(&engine.sign(json!(result))))
}

/// The box of a genome's class, the rival that it is, and the names and cells of those who play on that hill.
type Class = (String, Option<&'static str>, Vec<String>, Vec<Cells>);

#[pyfunction]
pub fn hill(name: &str, genome: Cells) -> Result<Class> {
    let hill = Hill::of(&genome.0)?;
    let (names, genomes) = hill.entrants(name, &genome.0)?;
    Ok((hill.box_size.to_string(), hill.rival_like(&genome.0), names, genomes.into_iter().map(Cells).collect()))
}
