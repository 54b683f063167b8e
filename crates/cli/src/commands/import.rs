//! `symlife import`.

use symlife::Result;
use symlife::verbs::{self, ImportRequest, Imported};

use crate::context::Context;

pub fn run(request: &ImportRequest, context: &Context) -> Result<()> {
    let (imported, engine) = context.without_gpu().call(verbs::import, request)?;
    context.print(&imported, &engine, |Imported { generations, elites, births, log, path, .. }| {
        format!(
            "Imported {log} into {path}: {elites} elites up to generation {generations}, and {births} individuals.\n\
             Next: symlife analyze {path}"
        )
    })
}
