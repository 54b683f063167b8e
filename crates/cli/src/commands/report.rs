//! `symlife report`.

use symlife::Result;
use symlife::verbs::{self, ReportRequest};

use crate::context::Context;

pub fn run(request: &ReportRequest, context: &Context) -> Result<()> {
    let is_piped = context.is_piped(&[("out", &request.out)])?;
    let (reported, engine) = context.call(verbs::report, request)?;
    if is_piped { Ok(()) } else { context.print(&reported, &engine, |reported| reported.path.clone()) }
}
