//! Whole batches through the scheduler: no shortcut, thread count or history may change a count.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use symlife_engine::{Backend, Board, Colour, Match, Place, Rule, Scheduler, Shape, Shortcuts, Torus, reference};

#[derive(Clone, Debug)]
struct Genome {
    width: u32,
    height: u32,
    cells: Vec<(u32, u32)>,
}

/// Kin as a population has them: the same cells in other boxes, mirrored, or with a spark that dies at once.
fn family() -> impl Strategy<Value = Vec<Genome>> {
    let bits = prop_oneof![any::<u16>(), Just(0x236), Just(0x742), Just(0x557), Just(0x3)];
    let kin = (0..2usize, 4..8u32, 4..8u32, any::<[bool; 3]>());
    ([bits.clone(), bits], prop::collection::vec(kin, 2..6)).prop_map(|(bits, kin)| {
        let member = |(base, width, height, [mirror, shift, spark]): (usize, u32, u32, [bool; 3])| {
            let live = (0..16).filter(|bit| bits[base] >> bit & 1 == 1);
            let place =
                |bit: u32| (if mirror { 3 - bit % 4 } else { bit % 4 } + u32::from(shift) * (width - 4), bit / 4);
            Genome {
                width,
                height,
                cells: live.map(place).chain((spark && height > 4).then_some((0, height - 1))).collect(),
            }
        };
        kin.into_iter().map(member).collect()
    })
}

fn places(torus: Torus, pair: [&Genome; 2], seed: u64) -> [Place; 2] {
    let mut state = seed;
    let mut below = |bound: u32| {
        state = state.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        (state >> 20) as u32 % bound
    };
    [0, 1].map(|side| {
        let (turn, Genome { width, height, .. }, half) = (below(8) as u8, pair[side], torus.width() / 2);
        let (width, height) = if turn < 4 { (width, height) } else { (height, width) };
        Place { turn, x: side as u32 * half + below(half - width + 1), y: below(torus.height() - height + 1) }
    })
}

fn opening(torus: Torus, pair: [&Genome; 2], places: [Place; 2]) -> Board {
    let mut board = Board::new(torus);
    for ((genome, place), colour) in pair.into_iter().zip(places).zip([Colour::Red, Colour::Blue]) {
        for &(x, y) in &genome.cells {
            let x = if place.turn & 1 == 0 { x } else { genome.width - 1 - x };
            let y = if place.turn & 2 == 0 { y } else { genome.height - 1 - y };
            let (x, y) = if place.turn & 4 == 0 { (x, y) } else { (y, x) };
            board.set(place.x + x, place.y + y, Some(colour));
        }
    }
    board
}

/// Long genomes keep apart for up to a hundred steps, so their games start from the later rungs.
#[test]
fn games_taken_up_before_first_contact_end_as_whole_ones() {
    let long = |seed: u64, width: u32| {
        let is_live =
            |cell: &u32| (seed * 1000 + u64::from(*cell)).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 62 == 0;
        Genome {
            width,
            height: 5,
            cells: (0..5 * width).filter(is_live).map(|cell| (cell % width, cell / width)).collect(),
        }
    };
    // A glider drifts further than the torus is high, and never meets itself.
    let glider = Genome { width: 26, height: 3, cells: vec![(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] };
    let family = [long(1, 13), long(2, 18), long(3, 25), long(4, 26), glider];
    let shapes = family.each_ref().map(|g| Shape::new(g.width as u16, g.height as u16, g.cells.iter().copied()));
    let (mut matches, mut pairs) = (Vec::new(), Vec::new());
    for pair in (0..family.len()).flat_map(|red| (red..family.len()).map(move |blue| [red, blue])) {
        for (width, height, steps) in [(156, 78, 301), (156, 78, 54), (255, 27, 170), (60, 200, 83)] {
            matches.push(Match {
                shapes: pair.map(|i| &shapes[i]),
                torus: Torus::new(width, height).unwrap(),
                steps,
                games: 40,
            });
            pairs.push(pair.map(|i| &family[i]));
        }
    }
    let place =
        |index: usize, trial: u32| places(matches[index].torus, pairs[index], (index as u64) << 20 | u64::from(trial));
    let play = |backend, shortcuts| {
        let mut scheduler = Scheduler::new(backend, 2);
        scheduler.shortcuts = shortcuts;
        scheduler.play(Rule::LIFE, &matches, place, &AtomicBool::new(false)).unwrap()
    };
    let expected = play(Backend::default(), Shortcuts { skip: false, memo: false });
    for backend in Backend::available() {
        assert!(play(backend, Shortcuts { skip: true, memo: true }) == expected, "{backend}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn remembered_games_end_as_played_ones(
        family in family(),
        boards in prop::collection::vec((14..48u32, 7..26u32, 0..70u32), 1..3),
        rules in prop::array::uniform2(prop::sample::select(vec!["B3/S23", "B3/S23", "B3/S23", "B37/S238", "B1/S1"])),
        threads in 1..4usize,
    ) {
        let shapes: Vec<_> = family.iter().map(|g| Shape::new(g.width as u16, g.height as u16, g.cells.iter().copied())).collect();
        let (mut matches, mut pairs) = (Vec::new(), Vec::new());
        for pair in (0..family.len()).flat_map(|red| (0..family.len()).map(move |blue| [red, blue])) {
            for &(width, height, steps) in &boards {
                matches.push(Match { shapes: pair.map(|i| &shapes[i]), torus: Torus::new(width, height).unwrap(), steps, games: 1000 });
                pairs.push(pair.map(|i| &family[i]));
            }
        }
        let (mut tuned, mut dense) = (Scheduler::new(Backend::default(), threads), Scheduler::new(Backend::default(), 1));
        dense.shortcuts = Shortcuts { skip: false, memo: false };
        let stop = AtomicBool::new(false);
        for (batch, rule) in (0..).zip(rules) {
            let rule: Rule = rule.parse().unwrap();
            let place = |index: usize, trial: u32| places(matches[index].torus, pairs[index], batch << 40 | (index as u64) << 20 | u64::from(trial));
            let expected = dense.play(rule, &matches, place, &stop).unwrap();
            prop_assert!(tuned.play(rule, &matches, place, &stop).unwrap() == expected);
            for (index, one) in matches.iter().enumerate() {
                let board = opening(one.torus, pairs[index], place(index, 7));
                prop_assert_eq!(reference::advance(rule, &board, one.steps).counts(), expected[1000 * index + 7]);
            }
        }
    }
}
