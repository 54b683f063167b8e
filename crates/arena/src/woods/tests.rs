use std::cmp::Ordering;

use super::*;
use symlife::contest::Engine;
use symlife::{Colour, Rule};

fn engine() -> Engine {
    Engine::new(Some(1), None, None).unwrap()
}

fn block(x: u32, y: u32) -> [(u32, u32); 4] {
    [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
}

/// Both players have set out four cells, and the board has run.
fn opened(settings: Settings, red: [(u32, u32); 4], blue: [(u32, u32); 4]) -> Position {
    let mut position = Position::new(Settings { cells: 4, ..settings }).unwrap();
    for (red, blue) in red.into_iter().zip(blue) {
        assert_eq!(position.turn(), Some(Colour::Red));
        position.play(Some(red)).unwrap();
        position.play(Some(blue)).unwrap();
    }
    position.run(&mut engine(), |_| {}).unwrap();
    position
}

#[test]
fn who_goes_first_alternates_until_the_last_step() {
    let settings = Settings { steps: 25, immigrants: 2, ..Settings::default() };
    let mut position = opened(settings, block(2, 2), block(12, 12));
    let mut turns = Vec::new();
    while let Some(colour) = position.turn() {
        turns.push(format!("{}{colour:?}", position.step()));
        position.play(None).unwrap();
        position.run(&mut engine(), |_| {}).unwrap();
    }
    assert_eq!(turns.join(" "), "10Blue 10Red 10Blue 10Red 20Red 20Blue 20Red 20Blue");
    assert_eq!((position.step(), position.outcome()), (25, Some(Ordering::Equal)));
    assert!(position.play(None).is_err());
}

#[test]
fn the_game_ends_at_the_step_when_a_colour_dies_out() {
    let position = opened(Settings::default(), [(1, 1), (2, 2), (3, 3), (4, 4)], block(12, 12));
    assert_eq!((position.step(), position.outcome(), position.turn()), (2, Some(Ordering::Less), None));
}

#[test]
fn illegal_moves_and_settings_are_refused() {
    let mut position = Position::new(Settings::default()).unwrap();
    position.play(Some((3, 3))).unwrap();
    for (square, cause) in [(Some((3, 3)), "is taken"), (Some((25, 0)), "off the board"), (None, "cannot pass")] {
        assert!(position.play(square).unwrap_err().to_string().contains(cause));
        assert_eq!(position.turn(), Some(Colour::Blue));
    }
    let refusal = Position::new(Settings { interval: 0, ..Settings::default() }).unwrap_err();
    assert_eq!(refusal.to_string(), "[interval] it must be a whole number from 1 to 100");
}

#[test]
fn a_mirrored_opening_is_fair_and_long_lived() {
    let mut engine = engine();
    for rng_seed in 0..10 {
        let position = Position::mirrored(Settings::default(), &mut engine, rng_seed).unwrap();
        assert_eq!((position.board().counts().red, position.board().counts().blue), (12, 12));
        let end = engine.advance(Rule::LIFE, position.board(), 200).unwrap().counts();
        assert!(end.red == end.blue && end.red > 12, "{end:?}");
    }
}

#[test]
fn the_computer_finishes_games_on_the_most_crowded_boards() {
    let mut engine = engine();
    for (width, height, cells) in [(10, 10, 12), (10, 48, 60), (48, 10, 60)] {
        let settings = Settings { width, height, cells, interval: 1, immigrants: 5, steps: 3 };
        assert_eq!(Position::mirrored(settings, &mut engine, 0).unwrap().board().counts().blue, cells);
        let mut position = Position::new(Settings { cells: cells.min(20), ..settings }).unwrap();
        while position.outcome().is_none() {
            position.play(position.best_move(&mut engine, Strength::Gentle, 0).unwrap()).unwrap();
            position.run(&mut engine, |_| {}).unwrap();
        }
    }
}

/// The computer's wins in the games with RNG seeds 0 to 99, as red and blue by turns.
fn wins(mirrored: bool, mut opponent: impl FnMut(&Position, &mut Stream) -> Move) -> usize {
    let mut engine = engine();
    let won = |&rng_seed: &u64| {
        let (computer, win) =
            if rng_seed % 2 == 0 { (Colour::Red, Ordering::Greater) } else { (Colour::Blue, Ordering::Less) };
        let mut stream = stream(rng_seed).named("opponent");
        let mut position = match mirrored {
            true => Position::mirrored(Settings::default(), &mut engine, rng_seed).unwrap(),
            false => Position::new(Settings::default()).unwrap(),
        };
        loop {
            position.run(&mut engine, |_| {}).unwrap();
            let square = match position.turn() {
                None => return position.outcome() == Some(win),
                Some(colour) if colour == computer => {
                    position.best_move(&mut engine, Strength::Strong, rng_seed).unwrap()
                }
                Some(_) => opponent(&position, &mut stream),
            };
            position.play(square).unwrap();
        }
    };
    let wins = (0..100).filter(won).count();
    println!("the computer won {wins} of 100");
    wins
}

fn draw(stream: &mut Stream, bound: usize) -> (u32, u32) {
    (stream.below(bound) as u32, stream.below(bound) as u32)
}

#[test]
fn the_computer_beats_a_random_player_from_a_mirrored_opening() {
    let anywhere = |position: &Position, stream: &mut Stream| {
        std::iter::repeat_with(|| draw(stream, 25)).find(|&(x, y)| position.board().get(x, y).is_none())
    };
    assert!(wins(true, anywhere) >= 75);
}

#[test]
fn the_computer_beats_three_blocks_from_an_empty_board() {
    let mut pending = Vec::new();
    let blocks = |position: &Position, stream: &mut Stream| {
        if position.step() > 0 {
            return None;
        }
        let empty = |(x, y): (u32, u32)| position.board().get(x, y).is_none();
        // Each block starts on clear ground. If one of its squares gets taken, the next one starts early.
        pending.retain(|&square| empty(square) && position.moves_left() < 12);
        if pending.is_empty() {
            let clear = |&(x, y): &(u32, u32)| (0..36).all(|at| empty((x + 23 + at % 6, y + 23 + at / 6)));
            let (x, y) = std::iter::repeat_with(|| draw(stream, 24)).find(clear).unwrap();
            pending.extend(block(x, y));
        }
        pending.pop()
    };
    assert!(wins(false, blocks) >= 75);
}
