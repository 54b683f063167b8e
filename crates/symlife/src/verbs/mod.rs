//! One function for each thing that a user can ask for. The command, Python and the arena all call these.
//!
//! A verb takes one request and an [`Engine`], and gives one result. The request's fields are the command's flags and
//! Python's arguments, and the result's fields are the keys of their JSON. Progress and notes go to the engine's
//! [`Monitor`](crate::contest::Monitor).
//!
//! ```
//! use symlife::contest::Engine;
//! use symlife::verbs::{PlayRequest, play};
//!
//! let mut request = PlayRequest::default();
//! (request.red, request.blue, request.exact) = ("block".into(), "block".into(), true);
//! assert_eq!(play(&request, &mut Engine::default())?.odds.red_score, 0.5);
//! # Ok::<(), symlife::Error>(())
//! ```

// A request's comments are also the command's help, in which brackets are no links.
#![allow(rustdoc::broken_intra_doc_links)]

mod alone;
mod ancestry;
mod arguments;
mod backends;
mod evolve;
mod experiment;
mod hill;
mod import;
mod measures;
mod play;
mod search;
mod show;
mod step;
mod tournament;

pub use alone::*;
pub use ancestry::*;
pub use arguments::*;
pub use backends::*;
pub use evolve::*;
pub use experiment::*;
pub use hill::*;
pub use import::*;
pub use measures::*;
pub use play::*;

pub use crate::model::contest::Pick;
pub use search::*;
pub use show::*;
pub use step::*;
pub use tournament::*;

use serde::Serialize;

use crate::Backend;
use crate::model::contest::{Engine, GpuUse, Note};

/// A verb's result as the fronts give it out: with what played its games, and its warnings as `notes`.
#[derive(Debug, Serialize)]
pub struct Reply<T> {
    #[serde(flatten)]
    result: T,
    backend: Backend,
    #[serde(flatten)]
    gpu: Option<GpuUse>,
    notes: Vec<String>,
}

impl<T> Reply<T> {
    /// For a result that this engine gave.
    pub fn new(result: T, engine: &Engine) -> Self {
        let notes = engine.monitor().notes(0).into_iter().filter_map(|note| match note {
            Note::Warning(text) => Some(crate::worded(text, str::to_owned)),
            Note::Remark(_) => None,
        });
        Reply { result, backend: engine.backend(), gpu: engine.gpu_use(), notes: notes.collect() }
    }
}
