//! The game after Woods. The arena keeps no game: each request has the keys of its link, and is played out.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::{Colour, Error, Result, Rule};

use super::{Move, Position, Settings, Strength};
use crate::Arena;
use crate::fields::whole_number;
use crate::recording::Recording;

/// The keys of a link. Its `moves` are such as `3.4-p-10.2`: a column and a row, or a pass.
#[derive(Deserialize)]
pub struct Game(HashMap<String, String>);

fn read_move(text: &str) -> Result<Move> {
    let square = text.split_once('.').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    let refusal = || Error::Input("the link is incomplete or damaged: one of its moves cannot be read".into());
    (square.is_some() || text == "p").then_some(square).ok_or_else(refusal)
}

fn side(colour: Colour) -> &'static str {
    if colour == Colour::Red { "red" } else { "blue" }
}

impl Game {
    fn key(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn rng_seed(&self) -> Result<u64> {
        self.key("seed").parse().map_err(|_| Error::Input("the link is damaged: its seed is no whole number".into()))
    }

    fn settings(&self) -> Result<Settings> {
        self.first_numbers(usize::MAX)
    }

    /// The settings with only the first numbers read. The board's come first.
    fn first_numbers(&self, count: usize) -> Result<Settings> {
        let mut settings = Settings::default();
        // One at a time, since the range of `cells` follows from the board.
        for index in 0..settings.numbers().len().min(count) {
            let (key, value, range) = &mut settings.numbers()[index];
            **value = self.0.get(*key).map_or(Ok(**value), |text| whole_number(key, text, range.clone()))?;
        }
        Ok(settings)
    }

    /// Shows `watch` the opening, and the position after each move and each step. Also gives who made each move, and when.
    fn play_out(&self, engine: &mut Engine, mut watch: impl FnMut(&Position)) -> Result<(Position, Vec<Value>)> {
        let (mut turns, mut position) = (
            Vec::new(),
            match self.key("opening") {
                "empty" => Position::new(self.settings()?)?,
                _ => Position::mirrored(self.settings()?, engine, self.rng_seed()?)?,
            },
        );
        watch(&position);
        position.run(engine, &mut watch)?;
        for square in self.key("moves").split_terminator('-').map(read_move) {
            let square = square?;
            turns.push(json!({ "step": position.step(), "side": position.turn().map(side), "square": square }));
            position
                .play(square)
                .map_err(|cause| Error::Input(format!("the link's move {} is wrong: {cause}", turns.len())))?;
            watch(&position);
            position.run(engine, &mut watch)?;
        }
        Ok((position, turns))
    }
}

/// Each number's default, and its range on the game's board.
pub fn numbers(_: &Arena, _: &mut Engine, game: Game) -> Result<Value> {
    let mut settings = Settings::default();
    let ranges = game.first_numbers(2).unwrap_or(settings).numbers().map(|(.., range)| range);
    let numbers = settings.numbers().into_iter().zip(ranges);
    Ok(numbers.map(|((key, value, _), range)| json!({ "key": key, "value": value, "least": range.start(), "most": range.end() })).collect())
}

/// `Position` in `web/src/woods.js`.
pub fn position(_: &Arena, engine: &mut Engine, game: Game) -> Result<Value> {
    let (mut recording, mut steps) = (None::<Recording>, Vec::new());
    let (position, turns) = game.play_out(engine, |position| {
        match &mut recording {
            Some(recording) => _ = recording.push(position.board()),
            None => recording = Some(Recording::new(position.board())),
        }
        steps.push(position.step());
    })?;
    let mut answer = json!(recording);
    (answer["steps"], answer["turns"], answer["settings"]) = (json!(steps), json!(turns), json!(position.settings));
    (answer["turn"], answer["moves_left"]) = (json!(position.turn().map(side)), json!(position.moves_left()));
    answer["winner"] = json!(position.outcome().map(|outcome| match outcome {
        Ordering::Greater => "red",
        Ordering::Equal => "tie",
        Ordering::Less => "blue",
    }));
    Ok(answer)
}

pub fn best_move(engine: &mut Engine, game: Game, strength: Strength) -> Result<Move> {
    game.play_out(engine, |_| {})?.0.best_move(engine, strength, game.rng_seed()?)
}

/// The board at the next round or the game's end, if the key `square` is the only move until then.
pub fn forecast(_: &Arena, engine: &mut Engine, game: Game) -> Result<Value> {
    let (mut position, _) = game.play_out(engine, |_| {})?;
    // In the opening nobody may pass, but the board can still be looked ahead from.
    match read_move(game.key("square"))? {
        None if position.step() == 0 => {}
        square => position.play(square)?,
    }
    let (mut board, mut step) = (position.board().clone(), position.step());
    let (end, mut is_extinct) = (step + position.steps_to_next_round(), false);
    // While cells are still being set out, a colour without any has not lost.
    let is_settled = step > 0 || position.turn().is_none();
    while step < end && !is_extinct {
        (board, step) = (engine.advance(Rule::LIFE, &board, 1)?, step + 1);
        is_extinct = is_settled && board.counts().red.min(board.counts().blue) == 0;
    }
    let mut answer = json!(Recording::new(&board));
    (answer["step"], answer["is_end"]) = (step.into(), (is_extinct || step == position.settings.steps).into());
    answer["is_open"] = position.turn().is_some().into();
    Ok(answer)
}
