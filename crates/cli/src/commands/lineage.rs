//! `symlife lineage`.

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> symlife::Result<()> {
    Err(symlife::Error::Failed("lineage is not built yet".into()))
}
