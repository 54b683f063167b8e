//! The game after Woods. The arena keeps no game: each request has all the moves, and is played out.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::{Colour, Result, Rule};

use super::{Move, Position, Settings, Strength};
use crate::arena::Arena;
use crate::arena::recording::Recording;

#[derive(Deserialize)]
pub struct Game {
    settings: Settings,
    mirrored: bool,
    rng_seed: u64,
    moves: Vec<Move>,
}

impl Game {
    /// Shows `watch` the opening, and the position after each move and each step.
    fn play_out(&self, engine: &mut Engine, mut watch: impl FnMut(&Position)) -> Result<Position> {
        let mut position = match self.mirrored {
            true => Position::mirrored(self.settings, engine, self.rng_seed)?,
            false => Position::new(self.settings)?,
        };
        watch(&position);
        position.run(engine, &mut watch)?;
        for &square in &self.moves {
            position.play(square)?;
            watch(&position);
            position.run(engine, &mut watch)?;
        }
        Ok(position)
    }
}

pub fn position(_: &Arena, engine: &mut Engine, game: Game) -> Result<Value> {
    let (mut recording, mut steps) = (None::<Recording>, Vec::new());
    let position = game.play_out(engine, |position| {
        match &mut recording {
            Some(recording) => _ = recording.push(position.board()),
            None => recording = Some(Recording::new(position.board())),
        }
        steps.push(position.step());
    })?;
    let mut answer = json!(recording);
    answer["steps"] = json!(steps);
    answer["turn"] = json!(position.turn().map(|colour| if colour == Colour::Red { "red" } else { "blue" }));
    answer["moves_left"] = json!(position.moves_left());
    answer["winner"] = json!(position.outcome().map(|outcome| match outcome {
        Ordering::Greater => "red",
        Ordering::Equal => "tie",
        Ordering::Less => "blue",
    }));
    Ok(answer)
}

pub fn best_move(engine: &mut Engine, game: Game, strength: Strength) -> Result<Move> {
    game.play_out(engine, |_| {})?.best_move(engine, strength, game.rng_seed)
}

#[derive(Deserialize)]
pub struct Supposition {
    game: Game,
    square: Move,
}

/// The board at the next round, if this square, or none, is the only one filled until then.
pub fn forecast(_: &Arena, engine: &mut Engine, Supposition { game, square }: Supposition) -> Result<Value> {
    let mut position = game.play_out(engine, |_| {})?;
    if square.is_some() {
        position.play(square)?;
    }
    let steps = position.steps_to_next_round();
    let mut answer = json!(Recording::new(&engine.advance(Rule::LIFE, position.board(), steps)?));
    answer["step"] = json!(position.step() + steps);
    Ok(answer)
}
