//! The arena's pages, and the answers to what they ask. It knows no transport: a route and a body go in, and an
//! [`Answer`] comes out. The pages, in `web/`, only draw; every rule runs in Rust.

mod duel;
mod evolving;
mod explain;
mod folder;
mod genomes;
pub mod pages;
mod recording;
mod runs;
mod woods;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use symlife::contest::{Engine, Monitor};
use symlife::{Backend, Error, Result};

use self::woods::{Strength, routes as play};

/// What all requests share.
pub struct Arena {
    threads: Option<usize>,
    backend: Option<Backend>,
    /// For new runs.
    rng_seed: Option<u64>,
    folder: folder::Folder,
    evolving: evolving::Evolving,
    portraits: runs::Portraits,
}

pub struct Answer {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Arena {
    pub fn new(dir: &Path, threads: Option<usize>, backend: Option<Backend>, rng_seed: Option<u64>) -> Result<Arena> {
        let (folder, evolving, portraits) = (folder::Folder::new(dir)?, Default::default(), Default::default());
        Ok(Arena { threads, backend, rng_seed, folder, evolving, portraits })
    }

    /// The folder that it shows.
    pub fn folder(&self) -> impl std::fmt::Display {
        self.folder.display()
    }

    /// Stops its evolution, and returns once that is saved.
    pub fn close(&self) {
        self.evolving.stop(None);
    }

    /// Answers a question in JSON on an engine of its own, unless there is no such route. The routes are private to
    /// the bundled pages.
    pub fn answer(&self, route: &str, body: &[u8], monitor: Monitor) -> Option<Result<Answer>> {
        let request = Request { arena: self, body, monitor };
        Some(match route {
            "library" => request.json(genomes::library),
            "genome" => request.json(genomes::read),
            "duel" => request.json(duel::replay),
            "odds" => request.json(duel::sampled_odds),
            "odds/exact" => request.json(duel::exact_odds),
            "save/rle" => request.file("text/plain; charset=utf-8", duel::rle),
            "save/rule" => request.json(duel::golly_rule),
            "save/gif" => request.file("image/gif", duel::gif),
            "save/html" => request.file("text/plain; charset=utf-8", duel::html),
            "runs" => request.json(runs::list),
            "curves" => request.json(runs::curves),
            "fitness" => request.json(runs::fitness),
            "strength" => request.json(runs::strength),
            "elite" => request.json(runs::elite),
            "evolve" => request.json(evolving::start),
            "resume" => request.json(evolving::resume),
            "stop" => request.json(evolving::stop),
            "explain/census" => request.json(explain::census),
            "explain/roles" => request.json(explain::roles),
            "explain/lineage" => request.json(explain::lineage),
            "woods" => request.json(play::position),
            "woods/forecast" => request.json(play::forecast),
            "woods/move/gentle" => request.json(|_, engine, game| play::best_move(engine, game, Strength::Gentle)),
            "woods/move/strong" => request.json(|_, engine, game| play::best_move(engine, game, Strength::Strong)),
            _ => return None,
        })
    }

    fn engine(&self, monitor: Monitor) -> Result<Engine> {
        Ok(Engine::new(self.threads, self.backend)?.with_monitor(monitor))
    }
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
        handler(self.arena, &mut self.arena.engine(self.monitor)?, question)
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
