//! The device against the plain stepper. `SYMLIFE_GPU` is a part of its name, and by default lavapipe's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use symlife_engine::*;
use symlife_gpu::Gpu;

fn name() -> String {
    std::env::var("SYMLIFE_GPU").unwrap_or("llvmpipe".into())
}

fn gpu() -> Arc<Gpu> {
    Gpu::open(Some(&name())).unwrap()
}

/// Plays whole boards, each as a red and a blue shape of its size, in one batch.
fn play(gpu: &Gpu, rule: Rule, games: &[(Board, u32)], stop: &AtomicBool) -> Result<Vec<Counts>, Stopped> {
    let shapes = Vec::from_iter(games.iter().map(|(board, _)| {
        [Colour::Red, Colour::Blue].map(|colour| {
            let cells = board.cells().filter(|cell| cell.2 == colour).map(|(x, y, _)| (x, y));
            Shape::new(board.torus().width() as u16, board.torus().height() as u16, cells)
        })
    }));
    let matches = games.iter().zip(&shapes).map(|((board, steps), shapes)| Match {
        shapes: shapes.each_ref(),
        torus: board.torus(),
        steps: *steps,
        games: 1,
    });
    let placed =
        Vec::from_iter((0..games.len() as u32).map(|of_match| Placed { of_match, places: Default::default() }));
    gpu.play(rule, &Vec::from_iter(matches), &placed, stop)
}

fn check(rule: Rule, games: &[(Board, u32)]) {
    let expected = Vec::from_iter(games.iter().map(|(board, steps)| reference::advance(rule, board, *steps).counts()));
    assert_eq!(play(&gpu(), rule, games, &AtomicBool::new(false)).unwrap(), expected, "{rule}");
}

/// A board from an RLE body in `.`, `A` and `B`.
fn board(torus: &str, body: &str) -> Board {
    let (mut board, mut x, mut y, mut run) = (Board::new(torus.parse().unwrap()), 0, 0, 0);
    for tag in body.chars() {
        if let Some(digit) = tag.to_digit(10) {
            run = 10 * run + digit;
            continue;
        }
        for _ in 0..std::mem::take(&mut run).max(1) {
            "AB".find(tag).into_iter().for_each(|colour| board.set(x, y, Some([Colour::Red, Colour::Blue][colour])));
            (x, y) = if tag == '$' { (0, y + 1) } else { (x + 1, y) };
        }
    }
    board
}

#[test]
fn recorded_games_end_with_their_counts() {
    let games: Vec<serde_json::Value> = serde_json::from_str(include_str!("data/games.json")).unwrap();
    let (gpu, mut taken) = (gpu(), 0);
    for game in &games {
        let number = |key: &str| game[key].as_u64().unwrap() as u32;
        let start = board(&format!("{}x{}", game["width"], game["height"]), game["start"].as_str().unwrap());
        if gpu.takes(start.torus()) {
            let ends = play(
                &gpu,
                game["rule"].as_str().unwrap().parse().unwrap(),
                &[(start, number("steps"))],
                &AtomicBool::new(false),
            );
            assert_eq!(ends.unwrap(), [Counts { red: number("red"), blue: number("blue") }]);
            taken += 1;
        }
    }
    // Straight to the stream, which the test harness does not capture.
    let note = format!("{} took {taken} of {} recorded games\n", gpu.name(), games.len());
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    assert!(taken >= 45);
}

#[test]
fn every_block_of_nine_cells_is_stepped_right() {
    let mut games = vec![(Board::new("243x81".parse().unwrap()), 1); 9];
    for block in 0..3u32.pow(9) {
        for cell in 0..9 {
            let colour = [Some(Colour::Red), Some(Colour::Blue), None][(block / 3u32.pow(cell) % 3) as usize];
            games[block as usize / 2187].0.set(block % 81 * 3 + cell % 3, block / 81 % 27 * 3 + cell / 3, colour);
        }
    }
    for rule in ["B3/S23", "B1357/S02468", "B15/S1357", "B37/S014"] {
        check(rule.parse().unwrap(), &games);
    }
}

#[test]
fn settled_games_end_in_the_right_phase_however_long_they_are() {
    // The beacon has 6 cells and 8 by turns, and the blinker's colours take a few steps to settle.
    let start = board("30x15", "2A$A$3.A$2.2A3$9.BAB");
    check(Rule::LIFE, &Vec::from_iter((0..20).map(|steps| (start.clone(), steps))));
    let ends = play(
        &gpu(),
        Rule::LIFE,
        &[(start.clone(), 999_999_998), (start.clone(), 999_999_999)],
        &AtomicBool::new(false),
    );
    assert_eq!(ends.unwrap(), [18, 19].map(|steps| reference::advance(Rule::LIFE, &start, steps).counts()));
}

/// Its count follows a period of 15, so it never settles, and one step too few shows.
const PENTADECATHLON: &str = "5$7.B4.B$5.2B.4B.2B$7.B4.B";

#[test]
fn a_game_of_more_steps_than_lavapipe_has_loop_turns_is_played_whole() {
    check(Rule::LIFE, &[(board("33x16", PENTADECATHLON), 70_001), (board("20x14", "2A"), 3)]);
}

#[test]
fn a_stop_or_a_lost_device_ends_a_batch_and_the_device_opens_again() {
    // Under another spelling it is another device, which the other tests do not share.
    let open = || Gpu::open(Some(&name().to_uppercase()[1..])).unwrap();
    let endless = [(board("33x16", PENTADECATHLON), 1_000_000_000)];
    for is_lost in [false, true] {
        let (gpu, stop) = (open(), AtomicBool::new(false));
        let ended = std::thread::scope(|scope| {
            let playing = scope.spawn(|| play(&gpu, Rule::LIFE, &endless, &stop));
            std::thread::sleep(std::time::Duration::from_millis(100));
            if is_lost {
                gpu.lose()
            } else {
                stop.store(true, Relaxed)
            }
            playing.join().unwrap()
        });
        assert!(matches!((&ended, is_lost), (Err(Stopped::Asked), false) | (Err(Stopped::Lost(_)), true)), "{ended:?}");
    }
    assert_eq!(play(&open(), Rule::LIFE, &[(board("9x9", "3A"), 9)], &AtomicBool::new(false)).unwrap()[0].red, 3);
}

fn side(most: u32) -> impl Strategy<Value = u32> {
    prop_oneof![1..=most, (0..=most / 32, 0..3u32).prop_map(|(words, off)| (32 * words + off).saturating_sub(1).max(1))]
}

fn rule() -> impl Strategy<Value = Rule> {
    let digits = |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let odd_births =
        (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", digits(b & 0xAA), digits(s)).parse().unwrap());
    prop_oneof![Just(Rule::LIFE), odd_births]
}

fn game() -> impl Strategy<Value = (Board, u32)> {
    let patches = prop::collection::vec((0..1000u32, 0..1000u32, any::<u64>(), any::<u64>()), 0..6);
    (side(250), side(120), 0..50u32, patches).prop_map(|(width, height, steps, patches)| {
        let mut board = Board::new(Torus::new(width, height).unwrap());
        for (x, y, live, blue) in patches {
            for bit in (0..64).filter(|bit| live >> bit & 1 == 1) {
                board.set(x + bit % 8, y + bit / 8, Some([Colour::Red, Colour::Blue][(blue >> bit & 1) as usize]));
            }
        }
        (board, steps)
    })
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn boards_of_mixed_sizes_share_a_dispatch(rule in rule(), games in prop::collection::vec(game(), 1..6)) {
        check(rule, &games);
    }

    /// With the memo in front, every turn, two engines at once, and a board that goes to the CPU.
    #[test]
    fn batches_end_as_on_the_cpu_without_shortcuts(rule in rule(), bits in any::<[u64; 2]>(), width in 1..40u32, steps in 0..60u32) {
        let shapes = bits.map(|bits| {
            let cells = (0..3 * width).filter(|cell| bits >> (cell % 64) & 1 == 1).map(|cell| (cell % width, cell / width));
            Shape::new(width as u16, 3, cells)
        });
        let side = width.max(3);
        let matches = [(2 * side + 2, side + 2, 100), (5 * side, 2 * side, 20), (700, 300, 1)].map(|(width, height, games)| {
            Match { shapes: shapes.each_ref(), torus: Torus::new(width, height).unwrap(), steps, games }
        });
        let places = |_, trial: u32| [0, 1].map(|half| Place { turn: (trial >> (3 * half)) as u8 % 8, x: half * (side + trial % 3), y: trial % 2 });
        let play = |device: Option<Arc<dyn Device>>| {
            let mut scheduler = Scheduler::new(Backend::default(), 1);
            (scheduler.shortcuts, scheduler.device) = (Shortcuts { skip: device.is_some(), memo: device.is_some() }, device);
            [(); 2].map(|()| scheduler.play(rule, &matches, places, &AtomicBool::new(false)).unwrap())
        };
        prop_assert!(!gpu().takes(matches[2].torus));
        let ends = std::thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| play(Some(gpu())))).map(|thread| thread.join().unwrap()));
        let expected = play(None);
        prop_assert!(ends.iter().all(|ends| *ends == expected));
    }
}
