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

/// A board that is live up to its edges, and differs with `variant`.
fn soup(torus: Torus, variant: u32) -> Board {
    let mut board = Board::new(torus);
    let mut state = u64::from(variant) << 40 | u64::from(torus.width()) << 20 | u64::from(torus.height());
    for (x, y) in (0..torus.height()).flat_map(|y| (0..torus.width()).map(move |x| (x, y))) {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        board.set(x, y, [Some(Colour::Red), Some(Colour::Blue), None, None, None][(state >> 33) as usize % 5]);
    }
    board
}

/// Plays on each torus with both circuits: a game alone in its dispatch, and then all games in one batch.
fn sweep(tori: &[Torus], games_on_each: u32) {
    // Few steps leave something alive on a tiny board, and 9 pass the test for a settled game.
    let games_on = |&torus: &Torus| (0..games_on_each).map(move |at| (soup(torus, at), [2, 9, 1, 3][at as usize % 4]));
    let (gpu, games, stop) = (gpu(), Vec::from_iter(tori.iter().flat_map(games_on)), AtomicBool::new(false));
    for rule in [Rule::LIFE, "B1357/S0238".parse().unwrap()] {
        let together = play(&gpu, rule, &games, &stop).unwrap();
        assert_eq!(together.len(), games.len());
        for (at, (game @ (board, steps), counts)) in (0..).zip(games.iter().zip(together)) {
            let (expected, torus) = (reference::advance(rule, board, *steps).counts(), board.torus());
            assert_eq!(counts, expected, "{rule} on {torus}, {steps} steps, in a batch");
            if at % games_on_each == 0 {
                let alone = play(&gpu, rule, std::slice::from_ref(game), &stop).unwrap();
                assert_eq!(alone, [expected], "{rule} on {torus}, {steps} steps, alone");
            }
        }
    }
}

#[test]
fn every_small_torus_is_stepped_right() {
    let tori = (1..=34).flat_map(|width| (1..=34).map(move |height| Torus::new(width, height).unwrap()));
    sweep(&Vec::from_iter(tori), 4);
}

#[test]
fn both_sides_of_each_boundary_between_layouts_are_stepped_right() {
    let (gpu, torus) = (gpu(), |width, height| Torus::new(width, height).unwrap());
    let mut tori = Vec::new();
    // A workgroup of 64 or 256 threads has 3, 2 or 1 strips down, or none, on either side of the larger of these.
    for across in [1, 2, 3, 4, 21, 22, 32, 33, 64, 65, 85, 86, 128, 129, 256] {
        let tallest = (1..).take_while(|&height| gpu.takes(torus(32 * across, height))).last().unwrap();
        // A strip gains a row, the small workgroup's memory is full, and the large one's is.
        let strips = [64 / across, 256 / across];
        let limits = [1, strips[0], 2 * strips[0], 512 / across, strips[1], 3 * strips[1], tallest];
        let mut heights = Vec::from_iter(limits.into_iter().flat_map(|limit| [limit, limit + 1]));
        heights.retain(|height| (1..=tallest).contains(height));
        heights.sort_unstable();
        heights.dedup();
        // The last word of a row has one cell, all but one, or all.
        for width in [32 * across - 31, 32 * across - 1, 32 * across] {
            tori.extend(heights.iter().map(|&height| torus(width, height)));
        }
    }
    assert!(!gpu.takes(torus(32 * 256 + 1, 1)));
    sweep(&tori, 2);
}

#[test]
fn a_batch_of_more_games_than_a_dispatch_holds_keeps_their_order() {
    let torus = Torus::new(5, 3).unwrap();
    check(Rule::LIFE, &Vec::from_iter((0..=1 << 15).map(|variant| (soup(torus, variant), variant % 2))));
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
fn a_game_ends_right_on_either_side_of_the_steps_of_one_dispatch() {
    // A strip of n rows gets 50,000 / (n + 3) steps. The second board needs the large workgroup, with n = 3.
    for (torus, slice) in [("33x16", 12_500), ("33x257", 8333)] {
        let gpu = gpu();
        let games = Vec::from_iter((slice - 1..=slice + 1).map(|steps| (board(torus, PENTADECATHLON), steps)));
        let expected = games.iter().map(|(board, steps)| reference::advance(Rule::LIFE, board, steps % 15).counts());
        assert_eq!(play(&gpu, Rule::LIFE, &games, &AtomicBool::new(false)).unwrap(), Vec::from_iter(expected));
    }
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
