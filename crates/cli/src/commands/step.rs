//! `symlife step`.

use symlife::pattern::{Bounds, SourceRule};
use symlife::verbs::{self, StepRequest, Stepped};
use symlife::{Colour, Result};

use crate::context::Context;
use crate::{output, progress};

/// The longest side of a board that is drawn in the terminal.
const MAX_DRAWN_SIDE: u64 = 200;

pub const HELP: &str = "Examples:
  symlife step acorn --steps 5206 --out ash.rle
  symlife step glider --steps 20 --torus 8x8
  symlife step game.rle --steps 270 --json";

pub fn run(request: &StepRequest, context: &Context) -> Result<()> {
    let (is_piped, mut engine) = (context.is_piped(&[("out", &request.out)])?, context.engine()?);
    let stepped = progress::show(&mut engine, "steps", |engine| verbs::step(request, engine))?;
    if is_piped { Ok(()) } else { context.print(&stepped, &engine, |stepped| describe(stepped, request.out.is_none())) }
}

/// Plaintext, so that a drawing of one colour can be piped into another command.
fn describe(Stepped { steps, torus, pattern: end, .. }: &Stepped, is_drawn: bool) -> String {
    let colours = match end.has_two_colours() {
        true => format!(" ({} red, {} blue)", end.count(Colour::Red), end.count(Colour::Blue)),
        false => String::new(),
    };
    let (place, side) = match (torus, end.bounds()) {
        (Some(torus), _) => (format!("on a torus of {torus}"), torus.width().max(torus.height()).into()),
        (None, Bounds { width, height, .. }) => (format!("in a box of {width} x {height}"), width.max(height)),
    };
    let mut lines = vec![format!("! step {steps}: population {}{colours}, {place}", end.population())];
    lines.extend(end.rule().and_then(SourceRule::plaintext_comment));
    if is_drawn && side > MAX_DRAWN_SIDE {
        output::note("Too large to draw here: --out FILE writes it as RLE.");
    } else if is_drawn {
        lines.extend(end.rows().into_iter().flatten());
    }
    lines.join("\n")
}
