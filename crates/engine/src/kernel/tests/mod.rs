//! Every kernel, on every back end, against the plain stepper.

mod sizes;

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::reference;
use crate::scheduler::BoardQueue;
use crate::vector::Emulated;

/// Plays a queue as AVX-512 would, on any processor. Returns whether that differs from what is tested anyway.
fn emulate(kernel: Kernel, conditions: Conditions, queue: &mut dyn Queue) -> bool {
    match kernel {
        Kernel::Lanes => lanes::play::<Emulated>(conditions, queue),
        Kernel::Windows if !windows::fits::<windows::wide::Wide<Emulated>>(conditions.torus) => return false,
        Kernel::Windows => windows::play::<windows::wide::Wide<Emulated>>(conditions, queue),
        Kernel::Bands => bands::play::<Emulated, 1>(conditions, queue),
    }
    true
}

/// Checks that the boards, all of one size, end as `expected`, in every way that they can be played.
fn check_against(rule: Rule, boards: &[Board], steps: u32, expected: &[Board]) {
    let torus = boards[0].torus();
    // `None` stands for AVX-512, emulated.
    for backend in Backend::available().into_iter().map(Some).chain([None]) {
        for kernel in [Kernel::Lanes, Kernel::Windows, Kernel::Bands] {
            // The games that are expected decide how `lanes` shares its vectors, and how many `windows` plays at once.
            for (skip, games) in [(true, 1), (false, 20), (true, 1000)] {
                let ends = Mutex::new(vec![None; boards.len()]);
                let take = |index: usize, counts, board: &dyn Fn() -> Board| {
                    ends.lock().unwrap()[index] = Some((counts, board()))
                };
                let mut queue = BoardQueue { boards, claimed: &AtomicUsize::new(0), take: &take };
                let stop = &AtomicBool::new(false);
                let conditions =
                    Conditions { backend: backend.unwrap_or(Backend::Avx512), rule, torus, steps, games, skip, stop };
                match backend {
                    _ if !kernel.fits(conditions) || kernel == Kernel::Bands && games == 1000 => continue,
                    Some(_) => kernel.run(conditions, &mut queue),
                    None if !cfg!(target_family = "wasm") && emulate(kernel, conditions, &mut queue) => {}
                    None => continue,
                }
                for (index, (end, expected)) in ends.into_inner().unwrap().into_iter().zip(expected).enumerate() {
                    assert!(
                        end == Some((expected.counts(), expected.clone())),
                        "{kernel:?} on {backend:?}, skip {skip}, {games} games: board {index}, {torus}, {rule}, {steps} steps"
                    );
                }
            }
        }
    }
}

/// The same against the plain stepper, whose boards it returns.
fn check(rule: Rule, boards: &[Board], steps: u32) -> Vec<Board> {
    let expected: Vec<_> = boards.iter().map(|board| reference::advance(rule, board, steps)).collect();
    check_against(rule, boards, steps, &expected);
    expected
}

/// Adds the cells of an RLE body in `.`, `A` and `B`.
fn draw(board: &mut Board, (left, mut y): (u32, u32), body: &str) {
    let (mut x, mut run) = (left, 0);
    for tag in body.chars() {
        if let Some(digit) = tag.to_digit(10) {
            run = 10 * run + digit;
            continue;
        }
        for _ in 0..std::mem::take(&mut run).max(1) {
            match tag {
                'A' | 'B' => board.set(x, y, Some(COLOURS[usize::from(tag == 'B')])),
                '$' => y += 1,
                _ => {}
            }
            x = if tag == '$' { left } else { x + 1 };
        }
    }
}

fn board(torus: Torus, pieces: &[((u32, u32), &str)]) -> Board {
    let mut board = Board::new(torus);
    pieces.iter().for_each(|&(corner, body)| draw(&mut board, corner, body));
    board
}

#[test]
fn recorded_games_come_out_cell_for_cell() {
    // Straight to the stream, which the test harness does not capture.
    let backends = Backend::available();
    let is_real = backends.contains(&Backend::Avx512) && has_wide_windows("102x51".parse().unwrap());
    let wide = if is_real { "on real instructions too" } else { "only emulated" };
    let note = format!("back ends under test: {backends:?}, and AVX-512 emulated; wide windows {wide}\n");
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    let games: Vec<serde_json::Value> = serde_json::from_str(include_str!("../../../tests/data/games.json")).unwrap();
    assert_eq!(games.len(), 52);
    for game in games {
        let number = |key: &str| game[key].as_u64().unwrap() as u32;
        let torus = Torus::new(number("width"), number("height")).unwrap();
        let [start, end] = ["start", "end"].map(|key| board(torus, &[((0, 0), game[key].as_str().unwrap())]));
        assert_eq!(end.counts(), Counts { red: number("red"), blue: number("blue") });
        let rule = game["rule"].as_str().unwrap().parse().unwrap();
        assert_eq!(check(rule, &[start], number("steps")), [end]);
    }
}

#[test]
fn every_block_of_nine_cells_is_stepped_right() {
    let torus = Torus::new(243, 81).unwrap();
    let mut boards = vec![Board::new(torus); 9];
    for block in 0..3u32.pow(9) {
        for cell in 0..9 {
            let colour = COLOURS.get((block / 3u32.pow(cell) % 3) as usize).copied();
            boards[block as usize / 2187].set(block % 81 * 3 + cell % 3, block / 81 % 27 * 3 + cell / 3, colour);
        }
    }
    for rule in ["B3/S23", "B1357/S02468", "B15/S1357", "B37/S014"] {
        check(rule.parse().unwrap(), &boards, 1);
    }
}

const GLIDER: &str = ".A$2.A$3A";
/// One torus for each kernel that the scheduler would choose.
const TORI: [&str; 3] = ["30x24", "68x42", "150x130"];

#[test]
fn oscillators_end_in_the_right_phase() {
    let pulsar = "2.3A3.3A2$A4.A.A4.A$A4.A.A4.A$A4.A.A4.A$2.3A3.3A2$2.3A3.3A$A4.A.A4.A$A4.A.A4.A$A4.A.A4.A2$2.3A3.3A";
    for torus in TORI.map(|torus| torus.parse().unwrap()) {
        for (period, body) in [(2, "3B"), (2, "2A$A$3.A$2.2A"), (3, pulsar), (15, "2.B4.B$2B.4B.2B$2.B4.B")] {
            let start = [board(torus, &[((torus.width() - 2, torus.height() - 1), body)])];
            assert_eq!(check(Rule::LIFE, &start, 2 * period), start);
            assert_ne!(check(Rule::LIFE, &start, 2 * period + 1), start);
        }
    }
}

#[test]
fn a_glider_wraps_round_and_hits_ash_late() {
    for torus in TORI.map(|torus| torus.parse::<Torus>().unwrap()) {
        let lap = torus.height().min(60) - 1;
        let (x, y) = (torus.width() - 20, torus.height() - 15);
        let start = [board(torus, &[((x, y), GLIDER), ((x + lap, y + lap), "2B$2B")])];
        assert_eq!(reference::advance(Rule::LIFE, &start[0], 4 * lap - 20).counts(), Counts { red: 5, blue: 4 });
        assert_ne!(check(Rule::LIFE, &start, 4 * lap + 31)[0].counts(), Counts { red: 5, blue: 4 });
    }
}

#[test]
fn colours_still_change_while_the_live_cells_repeat() {
    for torus in TORI.map(|torus| torus.parse::<Torus>().unwrap()) {
        let mut start = board(torus, &[((3, 3), "ABB"), ((12, 8), ".ABA$BBA")]);
        let plain = |board: &Board| board.cells().map(|(x, y, _)| (x, y)).collect::<Vec<_>>();
        let later = reference::advance(Rule::LIFE, &start, 2);
        assert!(plain(&later) == plain(&start) && later != start);
        for steps in 0..9 {
            check(Rule::LIFE, std::slice::from_ref(&start), steps);
        }
        // Likewise when nothing else keeps the game going.
        draw(&mut start, (20, 15), "BAB");
        check(Rule::LIFE, &[start], 41);
    }
}

#[test]
fn a_colour_dies_out() {
    for torus in TORI.map(|torus| torus.parse().unwrap()) {
        let start = board(torus, &[((10, 10), ".2A$2A$.A"), ((3, 6), "2B$2B")]);
        let end = check(Rule::LIFE, &[start], 75)[0].counts();
        assert!(end.blue == 0 && end.red > 0, "{end:?}");
    }
}

/// Sides at and around the multiples of 16, and those at which a kernel needs another phase.
fn side(most: u32) -> impl Strategy<Value = u32> {
    prop_oneof![1..=most, (0..=most / 16, 0..5u32).prop_map(|(words, off)| (16 * words + off).saturating_sub(3).max(1))]
}

fn rule() -> impl Strategy<Value = Rule> {
    let digits = |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let odd_births =
        (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", digits(b & 0xAA), digits(s)).parse().unwrap());
    prop_oneof![3 => Just(Rule::LIFE), 1 => odd_births]
}

/// Patches of 8 × 8 cells: corner, live cells, and blue cells.
fn patches() -> impl Strategy<Value = Vec<(u32, u32, u64, u64)>> {
    let live = prop_oneof![any::<u64>(), any::<(u64, u64)>().prop_map(|(a, b)| a & b), Just(0x07_04_02), Just(0x03_03)];
    prop::collection::vec((0..1000u32, 0..1000u32, live, prop_oneof![Just(0), Just(!0), any::<u64>()]), 0..6)
}

fn soup(torus: Torus, patches: &[(u32, u32, u64, u64)]) -> Board {
    let mut board = Board::new(torus);
    for &(x, y, live, blue) in patches {
        crate::board::ones(live)
            .for_each(|bit| board.set(x + bit % 8, y + bit / 8, Some(COLOURS[(blue >> bit & 1) as usize])));
    }
    board
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn boards_of_any_size(width in side(272), height in side(144), rule in rule(), steps in 0..70u32, patches in patches()) {
        check(rule, &[soup(Torus::new(width, height).unwrap(), &patches)], steps);
    }

    #[test]
    fn queues_in_bands(
        width in 1..=520u32,
        height in 1..=90u32,
        rule in rule(),
        steps in 0..50u32,
        games in prop::collection::vec(patches(), 2),
    ) {
        let boards: Vec<_> = games.iter().map(|patches| soup(Torus::new(width, height).unwrap(), patches)).collect();
        check(rule, &boards, steps);
    }

    #[test]
    fn queues_in_windows(
        pairs in 17..=126u32,
        height in 16..=126u32,
        steps in 0..90u32,
        games in prop::collection::vec(patches(), 1..6),
    ) {
        let boards: Vec<_> = games.iter().map(|patches| soup(Torus::new(2 * pairs, height).unwrap(), patches)).collect();
        check(Rule::LIFE, &boards, steps);
    }

    #[test]
    fn queues_of_small_games(
        width in side(64),
        height in side(32),
        rule in rule(),
        steps in 0..130u32,
        games in prop::collection::vec(patches(), 1..40),
    ) {
        let boards: Vec<_> = games.iter().map(|patches| soup(Torus::new(width, height).unwrap(), patches)).collect();
        check(rule, &boards, steps);
    }
}

#[test]
fn every_rule_within_two_digits_of_life_is_stepped_right() {
    // Each block of nine cells, in two colours where the rule allows them.
    let mut boards = [(); 2].map(|()| Board::new(Torus::new(96, 48).unwrap()));
    for (block, cell) in (0..512).flat_map(|block| (0..9).map(move |cell| (block, cell))) {
        for (colours, board) in (1..).zip(&mut boards) {
            let colour = (block >> cell & 1 == 1).then_some(COLOURS[((block * 7 / 3 + cell) % colours) as usize]);
            board.set(block % 32 * 3 + cell % 3, block / 32 * 3 + cell / 3, colour);
        }
    }
    // Bits 1 to 8 are births, and 9 to 17 survivals.
    for (first, second) in (1..18).flat_map(|first| (1..=first).map(move |second| (first, second))) {
        let set = 0b1100 << 9 ^ 0b1000 ^ (1 << first | 1 << second);
        let digits = |set: u32| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let rule: Rule = format!("B{}/S{}", digits(set), digits(set >> 9)).parse().unwrap();
        check(rule, &boards[usize::from(rule.allows_two_colours())..][..1], 1);
    }
}

#[test]
fn one_colour_takes_even_birth_counts() {
    let start = board("37x19".parse().unwrap(), &[((0, 0), "2A.A$.3A$A2.A")]);
    for rule in ["B2/S", "B36/S23", "B2468/S1357", "B12345678/S012345678"] {
        check(rule.parse().unwrap(), std::slice::from_ref(&start), 23);
    }
}
