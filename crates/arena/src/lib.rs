//! The arena's pages, and the answers to what they ask. It knows no transport: a route and a body go in, and an
//! [`Answer`] comes out, in a server or in a browser's worker. The pages, in `web/`, only draw; every rule runs here.

// The worker exports its functions by name, which counts as unsafe.
#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]

mod counter;
mod duel;
mod explain;
mod fields;
mod folder;
mod genomes;
mod hill;
pub mod pages;
mod recording;
mod runs;
mod woods;
#[cfg(target_family = "wasm")]
mod worker;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use symlife::contest::{Engine, Monitor};
use symlife::{Error, Result};

use self::folder::Folder;
use self::runs::{InPage, Runs, Served};
use self::woods::{Strength, routes as play};

/// What all requests share.
pub struct Arena {
    /// Each request gets an engine like this one.
    engine: Mutex<Engine>,
    /// A page of the static site has none.
    folder: Option<Folder>,
    runs: Box<dyn Runs>,
    searches: counter::Searches,
}

/// A file, or a reply in JSON.
pub struct Answer {
    /// As in HTTP.
    pub media_type: &'static str,
    /// Its bytes.
    pub body: Vec<u8>,
}

impl Arena {
    /// The arena on a folder. `rng_seed` is for the new runs that name none.
    pub fn on_folder(dir: &Path, engine: Engine, rng_seed: Option<u64>) -> Result<Arena> {
        let folder = Folder::new(dir)?;
        let runs = Box::new(Served::new(folder.clone(), rng_seed));
        Ok(Arena { engine: engine.into(), folder: Some(folder), runs, searches: Default::default() })
    }

    /// The arena with no files and no threads. Its runs are in memory, and go on when the route `runs/advance` is asked.
    pub fn in_page() -> Result<Arena> {
        let (engine, runs) = (Engine::new(Some(1), None, None)?, Box::new(InPage::new()?));
        Ok(Arena { engine: engine.into(), folder: None, runs, searches: Default::default() })
    }

    /// Stops its evolution, and returns once that is saved.
    pub fn close(&self) {
        self.runs.stop(None);
    }

    /// Answers a question in JSON on an engine of its own, unless there is no such route. The routes are private to
    /// the bundled pages.
    pub fn answer(&self, route: &str, body: &[u8], monitor: Monitor) -> Option<Result<Answer>> {
        const TEXT: &str = "text/plain; charset=utf-8";
        let request = Request { arena: self, body, monitor };
        Some(match route {
            "library" => request.json(genomes::library),
            "kings" => request.json(genomes::kings),
            "genome" => request.json(genomes::read),
            "duel" => request.json(duel::replay),
            "odds" => request.json(duel::odds),
            "odds/pick" => request.json(duel::pick),
            "curves" => request.json(duel::curves),
            "save/rle" => request.file(TEXT, duel::rle),
            "save/rule" => request.json(duel::golly_rule),
            "save/gif" => request.file("image/gif", duel::gif),
            "save/html" => request.file(TEXT, duel::html),
            "counter" => request.json(counter::search),
            "hill" => request.json(hill::rank),
            "runs" => request.json(runs::list),
            "runs/curves" => request.json(runs::curves),
            "runs/measures" => request.json(runs::measures),
            "runs/elite" => request.json(runs::elite),
            "runs/cast" => request.json(runs::cast),
            "runs/table" => request.file(TEXT, runs::table),
            "runs/start" => request.json(runs::start),
            "runs/resume" => request.json(runs::resume),
            "runs/stop" => request.json(runs::stop),
            "runs/forget" => request.json(runs::forget),
            "runs/advance" => request.json(runs::advance),
            "explain/census" => request.json(explain::census),
            "explain/roles" => request.json(explain::roles),
            "explain/lineage" => request.json(explain::lineage),
            "woods" => request.json(play::position),
            "woods/numbers" => request.json(play::numbers),
            "woods/forecast" => request.json(play::forecast),
            "woods/move/gentle" => request.json(|_, engine, game| play::best_move(engine, game, Strength::Gentle)),
            "woods/move/strong" => request.json(|_, engine, game| play::best_move(engine, game, Strength::Strong)),
            _ => return None,
        })
    }

    fn engine(&self, monitor: Monitor) -> Engine {
        locked(&self.engine).another().with_monitor(monitor)
    }
}

/// One request's panic should not fail all later ones.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Handler<Question, Reply> = fn(&Arena, &mut Engine, Question) -> Result<Reply>;

struct Request<'a> {
    arena: &'a Arena,
    body: &'a [u8],
    monitor: Monitor,
}

impl Request<'_> {
    fn handle<Question: DeserializeOwned, Reply>(self, handler: Handler<Question, Reply>) -> Result<Reply> {
        let question =
            serde_json::from_slice(self.body).map_err(|cause| Error::Input(format!("bad request: {cause}")))?;
        handler(self.arena, &mut self.arena.engine(self.monitor), question)
    }

    fn json(self, handler: Handler<impl DeserializeOwned, impl Serialize>) -> Result<Answer> {
        let body = serde_json::to_vec(&self.handle(handler)?).expect("answers are plain data");
        Ok(Answer { media_type: "application/json", body })
    }

    fn file(
        self,
        media_type: &'static str,
        handler: Handler<impl DeserializeOwned, impl Into<Vec<u8>>>,
    ) -> Result<Answer> {
        Ok(Answer { media_type, body: self.handle(handler)?.into() })
    }
}
