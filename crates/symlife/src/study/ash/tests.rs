use std::collections::BTreeMap;

use super::apgcode::COMMON_NAMES;
use super::*;
use crate::formats::pattern::{Grid, Pattern};
use crate::formats::stepping::advance_pattern;
use crate::model::contest::{Engine, Monitor};
use crate::model::random::{Purpose, Stream};
use crate::{Genome, Rule};

fn drawn(rows: &str) -> Genome {
    Genome::from_rows(&rows.to_uppercase().split('/').collect::<Vec<_>>()).unwrap()
}

fn rle(body: &str) -> Genome {
    Pattern::parse(body, "test").unwrap().to_genome().unwrap()
}

fn take(genome: &Genome) -> Census {
    census(genome, &CensusSettings::default(), &Monitor::default()).unwrap()
}

/// The census as `2 block, 1 xs…`, in a fixed order.
fn listed(genome: &Genome) -> String {
    let found = take(genome);
    assert!(found.settled(), "{genome:?}");
    let kinds: BTreeMap<_, _> =
        found.objects.iter().map(|object| (object.name.unwrap_or(&object.code), object.count)).collect();
    kinds.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

/// These objects, with the corners of their boxes at these places.
fn arranged(parts: &[(&Genome, u32, u32)]) -> Genome {
    let cells = parts.iter().flat_map(|&(genome, left, top)| {
        genome.cells().map(move |(x, y)| (i64::from(left + x), i64::from(top + y), crate::Colour::Red))
    });
    Pattern::from_cells(cells).to_genome().unwrap()
}

#[test]
fn the_seeds_of_the_2021_paper_leave_their_published_objects() {
    let layer_4 = "....o....o.....o........o.o/........oooo.......o...oooo/.o.......o.o....o.........o/\
                   oo.oo.o..o.....oo....o..o../.o.....o.o.o..o.o..........";
    let cases = [
        (".ooo/o..o", "5 blinker, 6 block, 2 pond"),
        ("..o./.o.o/..o./oo../.o..", "3 beehive, 1 blinker, 7 block, 1 boat, 1 glider, 1 ship"),
        (
            "...oo/...o./...o./...../...oo/...../...../ooo..",
            "4 beehive, 8 blinker, 16 block, 5 boat, 4 glider, 2 loaf, 1 long boat, 2 ship",
        ),
        (layer_4, "15 beehive, 36 blinker, 25 block, 6 boat, 13 glider, 1 loaf, 3 pond, 1 pulsar, 4 ship, 2 tub"),
        (".oo/oo./.o.", "4 beehive, 4 blinker, 8 block, 1 boat, 6 glider, 1 loaf, 1 ship"),
    ];
    cases.iter().for_each(|(rows, objects)| assert_eq!(listed(&drawn(rows)), *objects));
}

#[test]
fn neighbours_are_one_object_only_if_they_need_each_other() {
    let cases = [
        ("oo.oo/oo.oo", "2 block"),
        ("oo../oo../..oo/..oo", "1 beacon"),
        ("o..o/oooo/..../oooo/o..o", "1 table on table"),
        ("ooo/.o.", "4 blinker"),
        ("ooooooo", "4 beehive"),
        ("o./..", ""),
        ("../..", ""),
    ];
    cases.iter().for_each(|(rows, objects)| assert_eq!(listed(&drawn(rows)), *objects));
    let exception = Pattern::from_apgcode("xs18_3pq3qp3").unwrap().to_genome().unwrap();
    assert_eq!(listed(&exception), "1 block, 1 xs14_3123qp3");
}

#[test]
fn each_named_object_gets_its_code_from_any_phase_and_orientation() {
    let mut engine = Engine::new(Some(1), None, None).unwrap();
    for &(code, name) in COMMON_NAMES {
        let period = if code.starts_with("xs") { 1 } else { code[2..code.find('_').unwrap()].parse().unwrap() };
        for phase in 0..period {
            let object = Pattern::from_apgcode(code).unwrap();
            let genome = advance_pattern(&mut engine, Rule::LIFE, &object, &Grid::Plane, phase, &|_| {})
                .unwrap()
                .to_genome()
                .unwrap();
            for turn in 0..8 {
                let expected = [Object { code: code.into(), name: Some(name), count: 1 }];
                assert_eq!(take(&genome.turned(turn)).objects, expected, "phase {phase}, turn {turn}");
            }
        }
    }
}

#[test]
fn ships_that_travel_together_count_individually() {
    let (glider, lightweight) = (drawn(".o./..o/ooo"), drawn(".oo../oooo./oo.oo/..oo."));
    assert_eq!(listed(&arranged(&[(&glider, 0, 0), (&glider, 6, 6)])), "2 glider");
    let other_phase = drawn("o..o./....o/o...o/.oooo");
    for (second, left, top) in [(&lightweight, 7, 0), (&other_phase, 7, 0), (&lightweight, 0, 6)] {
        assert_eq!(listed(&arranged(&[(&lightweight, 0, 0), (second, left, top)])), "2 lightweight spaceship");
    }
}

#[test]
fn ships_of_any_period_count_singly_wherever_they_never_interact() {
    let mut engine = Engine::new(Some(1), None, None).unwrap();
    let mut later = |genome: &Genome, steps| {
        let pattern = Pattern::from_genome(genome);
        advance_pattern(&mut engine, Rule::LIFE, &pattern, &Grid::Plane, steps, &|_| {}).unwrap()
    };
    let coe_ship = rle("4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!");
    assert_eq!(listed(&arranged(&[(&coe_ship, 0, 0), (&coe_ship, 40, 0)])), "2 xq16_gcbgzvgg826frc");

    // Near pairs of ships whose cells at every step are just those that each has alone.
    let cells = |pattern: Pattern| Vec::from_iter(pattern.cells().map(|(x, y, _)| (x, y)));
    let (glider, lightweight) = (drawn(".o./..o/ooo"), drawn(".oo../oooo./oo.oo/..oo."));
    for (ship, period, phases, lefts, tops) in
        [(glider, 4, 0..4, 0..6, 0..6), (lightweight, 4, 0..2, 0..8, 0..7), (coe_ship, 16, 1..2, 0..3, 8..14)]
    {
        let (name, mut pairs) = (listed(&ship).replacen('1', "2", 1), 0);
        let places = Vec::from_iter(lefts.flat_map(|left| tops.clone().map(move |top| (left, top))));
        for (phase, &(left, top)) in phases.flat_map(|phase| places.iter().map(move |place| (phase, place))) {
            let other = later(&ship, phase).to_genome().unwrap();
            let both = arranged(&[(&ship, 0, 0), (&other, left, top)]);
            let is_apart = |step| {
                let moved =
                    cells(later(&other, step)).into_iter().map(|(x, y)| (x + i64::from(left), y + i64::from(top)));
                let mut apart = Vec::from_iter(moved.chain(cells(later(&ship, step))));
                let mut together = cells(later(&both, step));
                apart.sort_unstable();
                together.sort_unstable();
                apart == together
            };
            if (0..=period).all(is_apart) {
                assert_eq!(listed(&both), name, "{both:?}");
                pairs += 1;
            }
        }
        assert!(pairs > 0, "{pairs} of {name}");
    }
}

#[test]
fn ships_that_need_each_other_are_one_object() {
    // Two lightweight spaceships pull the Schick engine.
    let found = take(&rle("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!")).objects;
    assert!(found.len() == 1 && found[0].count == 1 && found[0].code.starts_with("xq12_"), "{found:?}");
}

#[test]
fn a_glider_on_its_way_to_a_distant_block_has_not_settled() {
    let (glider, block) = (drawn(".o./..o/ooo"), drawn("oo/oo"));
    let outcome = |distance| listed(&arranged(&[(&glider, 0, 0), (&block, distance, distance)]));
    assert_ne!(outcome(10), "1 block, 1 glider");
    assert_eq!(outcome(900), outcome(10));
    assert_eq!(listed(&arranged(&[(&glider, 0, 0), (&block, 920, 900)])), "1 block, 1 glider");
}

#[test]
fn long_periods_and_large_objects_are_named() {
    let queen_bee_shuttle = rle("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
    let found = take(&queen_bee_shuttle).objects;
    assert!(found.len() == 1 && found[0].code.starts_with("xp30_"), "{found:?}");
    let barge = |length: u32| Genome::from_fn(length, length, |x, y| x.abs_diff(y) == 1).unwrap();
    assert!(take(&barge(40)).objects[0].code.starts_with("xs78_"));
    assert_eq!(listed(&barge(41)), "1 ov_s80");
}

#[test]
fn what_does_not_settle_says_why() {
    let gun =
        rle("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
    assert_eq!(take(&gun).unsettled, Some(Unsettled::SteadyGrowth));
    let with = |rule: &str, max_steps| {
        let settings = CensusSettings { rule: rule.parse().unwrap(), max_steps };
        census(&drawn(".oo/oo./.o."), &settings, &Monitor::default()).unwrap()
    };
    assert_eq!(with("B2/S23", 100_000).unsettled, Some(Unsettled::PopulationLimit));
    let cut_short = with("B3/S23", 1000);
    assert_eq!((cut_short.unsettled, cut_short.steps, cut_short.productivity()), (Some(Unsettled::StepLimit), 1000, 0));
    assert_eq!(with("B3/S23", 1110).productivity(), 25);
}

#[test]
fn a_crowded_pattern_gets_fewer_steps() {
    let mut stream = Stream::new(1, Purpose::Measure);
    let soup = Genome::from_fn(300, 300, |_, _| stream.coin()).unwrap();
    let settings = CensusSettings { max_steps: 200, ..CensusSettings::default() };
    let found = census(&soup, &settings, &Monitor::default()).unwrap();
    assert!(found.unsettled == Some(Unsettled::StepLimit) && found.steps < 100, "{found:?}");
}

#[test]
fn random_soups_leave_as_many_objects_as_in_catagolue() {
    let mut stream = Stream::new(1, Purpose::Measure);
    let soups = (0..1000).map(|_| take(&Genome::from_fn(16, 16, |_, _| stream.coin()).unwrap()));
    let counts: Vec<_> = soups.filter(Census::settled).map(|soup| soup.productivity() as f64).collect();
    let mean = counts.iter().sum::<f64>() / counts.len() as f64;
    let error = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>().sqrt() / counts.len() as f64;
    println!("{} soups settled, with {mean:.2} ± {error:.2} objects each", counts.len());
    assert!(counts.len() >= 998 && (mean - 21.8).abs() < 3.0 * error, "{mean} ± {error}");
}
