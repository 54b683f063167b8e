//! A few games against the plain stepper, before a device is trusted.

use std::sync::atomic::AtomicBool;

use symlife_engine::{Board, Colour, Device, Match, Place, Placed, Rule, Shape, Stopped, Torus, reference};

/// Both sizes of workgroup, with rows that end in a full word and in a partial one.
const BOARDS: [(u32, u32); 4] = [(30, 15), (64, 21), (102, 51), (170, 90)];
const STEPS: u32 = 27;

pub fn run(device: &impl Device) -> Result<(), String> {
    let soup = |seed: u64| {
        let is_live = move |&cell: &u32| (seed + u64::from(cell)).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61 < 3;
        (0..13 * 13).filter(is_live).map(|cell| (cell % 13, cell / 13))
    };
    let shapes = [Shape::new(13, 13, soup(1000)), Shape::new(13, 13, soup(2000))];
    for rule in [Rule::LIFE, "B357/S0238".parse()?] {
        for (width, height) in BOARDS {
            // They touch across the edges and a corner.
            let places = [Place { turn: 0, x: 0, y: 0 }, Place { turn: 0, x: width - 13, y: height - 13 }];
            let torus = Torus::new(width, height)?;
            let mut board = Board::new(torus);
            for ((shape, place), colour) in shapes.iter().zip(places).zip([Colour::Red, Colour::Blue]) {
                shape
                    .cells()
                    .iter()
                    .for_each(|&[x, y]| board.set(place.x + u32::from(x), place.y + u32::from(y), Some(colour)));
            }
            let played = Match { shapes: shapes.each_ref(), torus, steps: STEPS, games: 1 };
            match device.play(rule, &[played], &[Placed { of_match: 0, places }], &AtomicBool::new(false)) {
                Ok(ends) if ends == [reference::advance(rule, &board, STEPS).counts()] => {}
                Err(Stopped::Lost(cause)) => return Err(cause),
                _ => return Err(format!("it got a game of {rule} on {torus} wrong")),
            }
        }
    }
    Ok(())
}
