//! Sweeps that leave no size to chance: every small torus, and both sides of each boundary between kernels and layouts.

use super::*;

/// More games than any kernel plays at once.
const FULL_BATCH: usize = 33;

/// Life, a rule whose newborns have three parents too, and one that is far from Life.
const RULES: [&str; 3] = ["B3/S23", "B3/S238", "B137/S0245"];

/// A board with three cells in eight live, in either colour.
fn noise(torus: Torus, seed: u64) -> Board {
    let (mut board, mut state) = (Board::new(torus), seed + 1000 * torus.area());
    for cell in 0..torus.area() as u32 {
        state = state.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        board.set(cell, cell / torus.width(), (state % 8 < 3).then_some(COLOURS[(state >> 3) as usize % 2]));
    }
    board
}

/// Checks the first board alone, and then all of them in turn until they fill a batch.
fn check_alone_and_in_a_batch(rule: &str, boards: &[Board], steps: u32) {
    let rule = rule.parse().unwrap();
    let expected: Vec<_> = boards.iter().map(|board| reference::advance(rule, board, steps)).collect();
    check_against(rule, &boards[..1], steps, &expected);
    let batch = |boards: &[Board]| boards.iter().cycle().take(FULL_BATCH).cloned().collect::<Vec<_>>();
    check_against(rule, &batch(boards), steps, &batch(&expected));
}

#[test]
fn every_small_torus_is_stepped_right() {
    for (width, height) in (1..=36).flat_map(|width| (1..=18).map(move |height| (width, height))) {
        let boards = [0, 1, 2].map(|seed| noise(Torus::new(width, height).unwrap(), seed));
        check_alone_and_in_a_batch(RULES[0], &boards, 5 + (width + height) % 4);
        check_alone_and_in_a_batch(RULES[1 + (width + height) as usize % 2], &boards, 2 + width % 4);
    }
}

#[test]
fn both_sides_of_every_boundary_are_stepped_right() {
    // `lanes` widens its patches every 16 columns, up to 256. `windows` takes even widths: narrow ones from 34 and wide
    // ones from 60, in lines of up to 126, 192 and 252. `bands` starts another stretch at 245 and at 485.
    let widths = [33, 34, 48, 49, 58, 59, 60, 126, 128, 192, 194, 244, 245, 252, 254, 256, 257, 484, 485];
    // `lanes` takes heights from 3 to 255, and `windows` from 16 to 126, with another phase at each 16.
    // `bands` repeats those below 4, and has another band at each 40.
    let heights = [2, 3, 4, 15, 16, 32, 33, 40, 41, 64, 65, 80, 81, 96, 97, 126, 127, 128, 255, 256];
    let across = widths.into_iter().flat_map(|width| [(width, 3), (width, 18)]);
    let down = heights.into_iter().flat_map(|height| [(7, height), (60, height)]);
    let corners = [(128, 62), (128, 63), (194, 94), (194, 95), (252, 126), (256, 255)];
    for (turn, (width, height)) in across.chain(down).chain(corners).enumerate() {
        let boards = [noise(Torus::new(width, height).unwrap(), 0), strewn(width, height)];
        check_alone_and_in_a_batch(RULES[0], &boards, 5 + turn as u32 % 4);
        check(RULES[1 + turn % 2].parse().unwrap(), &boards, 9);
    }
}

#[test]
fn activity_crosses_every_edge_of_a_stretch() {
    // Gliders fly out in all four directions, from each side of every corner of a stretch, and wake blocks of the other colour.
    let gliders = [(".A$2.A$3A", 1, 1), (".B$B$3B", -1, 1), ("3B$2.B$.B", 1, -1), ("3A$A$.A", -1, -1)];
    for (width, height) in [(241, 45), (242, 44), (243, 43), (245, 42), (250, 41), (489, 83)] {
        let torus = Torus::new(width, height).unwrap();
        let game = |game: i32| {
            let (glider, right, down) = gliders[game as usize % 4];
            let (x, y) =
                (width as i32 + [0, 240][game as usize / 4 % 2] + game / 8 - 2, height as i32 + game / 8 % 2 * 21);
            let at = |distance: i32| ((x + distance * right) as u32, (y + distance * down) as u32);
            board(torus, &[(at(-7), glider), (at(6), if glider.contains('A') { "2B$2B" } else { "2A$2A" })])
        };
        let boards: Vec<_> = (0..if width < 300 { 32 } else { 8 }).map(game).collect();
        let expected: Vec<_> = boards.iter().map(|board| reference::advance(Rule::LIFE, board, 66)).collect();
        for backend in Backend::available() {
            let ends = Mutex::new(Vec::new());
            let take = |_, _, board: &dyn Fn() -> Board| ends.lock().unwrap().push(board());
            let stop = &AtomicBool::new(false);
            let conditions = Conditions { backend, rule: Rule::LIFE, torus, steps: 66, games: 1, skip: true, stop };
            Kernel::Bands
                .run(conditions, &mut BoardQueue { boards: &boards, claimed: &AtomicUsize::new(0), take: &take });
            assert!(ends.into_inner().unwrap() == expected, "{backend:?}, {torus}");
        }
    }
}

/// Sparse patches right across a torus, so that windows start at every kind of place and meet every edge.
fn strewn(width: u32, height: u32) -> Board {
    let patches = (0..width / 23 + 2).map(|patch| {
        let cells = u64::from(width * 1000 + height + patch * 77).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (
            patch * 27 + height,
            patch * 31 + 4 * height - 4,
            cells & (cells >> 7 | cells << 9),
            [0, !0][patch as usize / 2 % 2],
        )
    });
    soup(Torus::new(width, height).unwrap(), &patches.collect::<Vec<_>>())
}

#[test]
fn every_height_of_window_is_stepped_right() {
    for height in 4..=128 {
        check(Rule::LIFE, &[strewn(62, height), strewn(62, height)], 15);
    }
}

#[test]
fn queues_of_proportional_boards_end_at_every_remainder_of_a_round() {
    for side in 5..=42 {
        let torus = Torus::new(6 * side, 3 * side).unwrap();
        let game = |game: u32| {
            let cells = |patch| u64::from(side * 999 + game * 7 + patch).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let corner = |patch| (torus.width() - 9 + game + patch * 19, torus.height() - 4 + patch * game);
            let patch = |patch| (corner(patch).0, corner(patch).1, cells(patch), [0, !0][patch as usize % 2]);
            soup(torus, &(0..game % 4 + 1).map(patch).collect::<Vec<_>>())
        };
        let boards: Vec<_> = (0..200 / side).map(game).collect();
        for steps in [side % 4, 60 + side / 2] {
            check(Rule::LIFE, &boards, steps);
        }
    }
}

#[test]
fn windows_cross_from_one_word_of_columns_to_the_next() {
    for width in (32..=38).chain(58..=62).chain(122..=130).chain(190..=194).chain(250..=254) {
        check(Rule::LIFE, &[strewn(width, 70)], 40);
        check(Rule::LIFE, &[strewn(width, 54)], 40);
    }
    // A ship of each colour flies the whole way round, and wakes a block of the other.
    let ships =
        [((100, 2), ".A2.A$A$A3.A$4A"), ((104, 4), "2B$2B"), ((20, 12), "B2.B$4.B$B3.B$.4B"), ((14, 12), "2A$2A")];
    for torus in ["126x21", "128x20", "150x20", "252x21"] {
        check(Rule::LIFE, &[board(torus.parse().unwrap(), &ships)], 520);
    }
}

/// The way in for `checks/wasm`. In WebAssembly the test harness can neither take names nor print.
#[cfg(target_feature = "simd128")]
#[unsafe(no_mangle)]
extern "C" fn sweep_sizes() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn print(text: *const u8, length: usize);
    }
    // SAFETY: the host only reads the text.
    let say = |text: &str| unsafe { print(text.as_ptr(), text.len()) };
    std::panic::set_hook(Box::new(move |panic| say(&panic.to_string())));
    every_small_torus_is_stepped_right();
    both_sides_of_every_boundary_are_stepped_right();
    activity_crosses_every_edge_of_a_stretch();
    every_height_of_window_is_stepped_right();
    windows_cross_from_one_word_of_columns_to_the_next();
    say("The sweeps of sizes pass in WebAssembly.");
}
