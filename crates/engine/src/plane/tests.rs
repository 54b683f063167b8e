use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Board, Torus, reference};

const NEVER: &dyn Fn() -> bool = &|| false;

type Cells = Vec<(i64, i64, Colour)>;

fn drawn(rows: &str) -> Cells {
    let cells = rows.split('/').zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(c, x)| (x, y, c)));
    cells
        .filter(|cell| cell.2 != '.')
        .map(|(x, y, c)| (x, y, if c == 'B' { Colour::Blue } else { Colour::Red }))
        .collect()
}

/// The reference stepper's result, on a torus so large that nothing wraps.
fn expected(rule: Rule, cells: &Cells, steps: u32, reach: u32) -> Cells {
    let origin = i64::from(reach) + 64;
    let mut board = Board::new(Torus::new(2 * origin as u32, 2 * origin as u32).unwrap());
    cells.iter().for_each(|&(x, y, colour)| board.set((x + origin) as u32, (y + origin) as u32, Some(colour)));
    let end = reference::advance(rule, &board, steps);
    end.cells().map(|(x, y, colour)| (i64::from(x) - origin, i64::from(y) - origin, colour)).collect()
}

/// A few soups, placed so as to straddle the edges and corners of tiles.
fn soups() -> impl Strategy<Value = Cells> {
    let soup = (-62..46i64, -62..46i64, prop::collection::vec((0..16i64, 0..16i64, any::<bool>()), 0..200));
    prop::collection::vec(soup, 1..5).prop_map(|soups| {
        let cells = soups
            .into_iter()
            .flat_map(|(left, top, cells)| cells.into_iter().map(move |(x, y, blue)| ((left + x, top + y), blue)));
        let distinct: BTreeMap<_, _> = cells.collect();
        distinct.into_iter().map(|((x, y), blue)| (x, y, if blue { Colour::Blue } else { Colour::Red })).collect()
    })
}

fn rules(births: u16) -> impl Strategy<Value = Rule> {
    let digits = |set: u16| -> String { (0..=8).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect() };
    let any = any::<(u16, u16)>().prop_map(move |(b, s)| format!("B{}/S{}", digits(b & births), digits(s)));
    prop_oneof![1 => Just(Rule::LIFE), 3 => any.prop_map(|rule| rule.parse().unwrap())]
}

fn run(rule: Rule, colouring: Colouring, cells: &Cells, stages: &[u32]) -> Plane {
    let mut plane = Plane::new(rule, colouring, cells.iter().copied()).unwrap();
    stages.iter().for_each(|&steps| plane.advance(steps.into(), NEVER).unwrap());
    plane
}

/// The Management Game, cell by cell.
fn expected_hues(rule: Rule, cells: &Cells, steps: u32) -> Hues {
    let mut live: FxHashMap<_, _> = cells.iter().map(|&(x, y, c)| ((x, y), (c == Colour::Blue, false))).collect();
    for _ in 0..steps {
        let mut near = FxHashMap::<(i64, i64), (u32, u32, bool)>::default();
        for (&(x, y), &(blue, mixed)) in &live {
            for (dx, dy) in (0..9).map(|index| (index % 3 - 1, index / 3 - 1)) {
                let seen = near.entry((x + dx, y + dy)).or_default();
                *seen = (seen.0 + 1, seen.1 + u32::from(blue), seen.2 | mixed);
            }
        }
        let next = near.into_iter().filter_map(|(at, (all, blue, mixed))| match live.get(&at) {
            Some(&cell) => rule.survives(all - 1).then_some((at, cell)),
            None => rule.is_born(all).then_some((at, (2 * blue > all, mixed || blue % all != 0))),
        });
        live = next.collect();
    }
    let of = |kind| live.values().filter(|&&cell| cell == kind).count() as u64;
    Hues { red: of((false, false)), blue: of((true, false)), orange: of((false, true)), green: of((true, true)) }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_colour_follows_the_reference(rule in rules(!1), cells in soups(), stages in [0..20u32, 0..8, 0..8]) {
        let red: Cells = cells.iter().map(|&(x, y, _)| (x, y, Colour::Red)).collect();
        let (plane, steps) = (run(rule, Colouring::One, &cells, &stages), stages.iter().sum());
        prop_assert_eq!(plane.cells(), expected(rule, &red, steps, steps));
        prop_assert_eq!(plane.population(), plane.cells().len() as u64);
    }

    #[test]
    fn colours_follow_the_reference(rule in rules(0b1010_1010), cells in soups(), stages in [0..20u32, 0..8, 0..8]) {
        let steps = stages.iter().sum();
        let end = expected(rule, &cells, steps, steps);
        prop_assert_eq!(&run(rule, Colouring::Two, &cells, &stages).cells(), &end);
        let mixed = run(rule, Colouring::Mixed, &cells, &stages);
        prop_assert_eq!(mixed.cells(), end);
        prop_assert_eq!(mixed.hues(), expected_hues(rule, &cells, steps));
    }

    #[test]
    fn sleeping_ash_wakes_when_it_is_hit(cells in soups(), stages in [0..400u32, 0..200]) {
        let plane = run(Rule::LIFE, Colouring::Mixed, &cells, &stages);
        prop_assert_eq!(plane.hues(), expected_hues(Rule::LIFE, &cells, stages.iter().sum()));
    }
}

#[test]
fn methuselahs_reach_their_known_populations() {
    for (rows, steps, population) in [(".A...../...A.../AA..AAA", 5206, 633), (".AA/AA./.A.", 1103, 116)] {
        assert_eq!(run(Rule::LIFE, Colouring::One, &drawn(rows), &[steps]).population(), population);
    }
}

#[test]
fn a_settled_plane_skips_to_the_right_phase() {
    let mut plane = run(Rule::LIFE, Colouring::Two, &drawn(".../ABB"), &[]);
    plane.advance(u64::MAX, NEVER).unwrap();
    assert_eq!(plane.cells(), drawn(".B/.B/.B"));
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let plane = run(Rule::LIFE, Colouring::One, &drawn(".A./..A/AAA"), &[4000]);
    assert_eq!(plane.cells()[0], (1001, 1000, Colour::Red));
    assert_eq!(plane.tiles.len(), 1);
}

#[test]
fn a_footprint_holds_crowded_dead_cells() {
    let mut plane = run(Rule::LIFE, Colouring::One, &drawn("AA.AA/AA.AA"), &[]);
    assert_eq!(plane.footprint(2, NEVER).unwrap().cells(), drawn("AAAAA/AAAAA"));
}

#[test]
fn limits_halt_the_plane() {
    let mut plane = run(Rule::LIFE, Colouring::One, &drawn(".A./..A/AAA"), &[]);
    assert_eq!(plane.advance(u64::MAX, &|| true), Err(Halt::Stopped));
    let scattered = (0..).map(|index| (index * SIDE as i64, 0, Colour::Red));
    assert_eq!(Plane::new(Rule::LIFE, Colouring::One, scattered).unwrap_err(), Halt::TooLarge);
}
