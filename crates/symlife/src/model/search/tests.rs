use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::cells::Cells;
use super::exhaustive::is_below;
use super::judge::Entrant;
use super::variation::Variation;
use super::*;
use crate::model::contest::{Engine, Monitor};
use crate::model::random::Stream;
use crate::store::naming::built_in;
use crate::{Backend, Error, Genome};

fn goal(size: &str, against: &[&str]) -> Goal {
    let mut goal = Goal::new(size.parse().unwrap());
    goal.against = against.iter().map(|name| built_in(name).unwrap()).collect();
    goal
}

fn finish(search: &mut Search, engine: &mut Engine) -> Findings {
    while search.findings().is_none() {
        search.step(engine).unwrap();
    }
    search.findings().unwrap().clone()
}

fn found(goal: &Goal, games: Option<u64>) -> Findings {
    finish(&mut Search::new(goal.clone(), games, 1).unwrap(), &mut Engine::default())
}

#[test]
fn the_stated_score_is_what_other_games_give() {
    let goal = goal("5x5", &["r-pentomino", "glider"]);
    let Findings { games, candidates, champion, .. } = found(&goal, Some(60_000));
    // Giving each the 256 games of a parent would try a quarter as many.
    assert!((55_000..=60_000).contains(&games) && candidates > games / 64, "{games} {candidates}");
    assert_eq!((champion.genome.width(), champion.genome.height()), (5, 5));
    let play = |blue| Engine::default().play(&goal.settings, &champion.genome, blue, 10_000, 9).unwrap().red_score();
    let score = goal.against.iter().map(play).sum::<f64>() / 2.0;
    let (low, high) = champion.interval;
    assert!(score > 0.7 && (score - champion.score).abs() < high - low, "{score} {champion:?}");
}

#[test]
fn threads_interruptions_storage_and_extension_change_nothing() {
    let mut every = goal("3x3", &["r-pentomino"]);
    every.exhaustive = true;
    let cases =
        [(goal("4x6", &["acorn"]), Some((9000, 20_000))), (goal("4x4", &[]), Some((100_000, 140_000))), (every, None)];
    for (goal, budgets) in cases {
        let mut search = Search::new(goal.clone(), budgets.map(|(first, _)| first), 1).unwrap();
        let (mut engine, stopped) = (Engine::new(Some(3), Some(Backend::Scalar), None).unwrap(), Monitor::default());
        stopped.stop();
        let mut stopped = Engine::default().with_monitor(stopped);
        while search.findings().is_none() {
            let before = search.clone();
            assert!(matches!(search.step(&mut stopped), Err(Error::Interrupted)));
            assert_eq!(search, before);
            search.step(&mut engine).unwrap();
            search.0 = serde_json::from_str(&serde_json::to_string(&search.0).unwrap()).unwrap();
        }
        budgets.into_iter().for_each(|(_, last)| search.extend(last).unwrap());
        assert_eq!(finish(&mut search, &mut engine), found(&goal, budgets.map(|(_, last)| last)));
    }
}

#[test]
fn a_budget_comes_down_to_any_that_has_not_been_passed() {
    for (goal, first, stop) in [(goal("4x4", &["glider"]), 6000, 15_000), (goal("3x3", &[]), 100_000, 130_000)] {
        let (mut search, mut engine) = (Search::new(goal.clone(), Some(first), 1).unwrap(), Engine::default());
        let earlier = finish(&mut search, &mut engine);
        search.extend(50_000_000).unwrap();
        while search.games() < stop {
            search.step(&mut engine).unwrap();
        }
        assert_eq!((search.findings(), search.last_findings()), (None, Some(&earlier)));
        let refusal = search.extend(first).unwrap_err().to_string();
        let least: u64 = refusal.split("at least ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!(search.extend(least - 1).is_err() && least < search.games() * 4 / 3, "{refusal}");
        search.extend(least).unwrap();
        assert_eq!(finish(&mut search, &mut engine), found(&goal, Some(least)));
    }
}

#[test]
fn small_founders_in_a_large_box_are_stored_as_their_cells() {
    let mut goal = goal("512x512", &["acorn"]);
    goal.from = vec![built_in("rabbits").unwrap(); 2000];
    let search = Search::new(goal, None, 1).unwrap();
    let stored = serde_json::to_string(&search.0).unwrap();
    assert!(stored.len() < 1_000_000, "{} bytes", stored.len());
    assert!(Search(serde_json::from_str(&stored).unwrap()) == search);
}

#[test]
fn self_play_ends_with_an_equilibrium_that_is_hard_to_beat() {
    let Findings { games, champion, archive, reply, reply_to_champion, .. } = found(&goal("5x5", &[]), None);
    assert!(games <= Search::DEFAULT_GAMES && archive.len() > 2);
    assert!((archive.iter().map(|member| member.weight).sum::<f64>() - 1.0).abs() < 1e-9);
    let heaviest = archive.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)).unwrap();
    assert_eq!(heaviest.genome, champion.genome);
    assert!(champion.score > 0.5 && reply.unwrap().score < 0.58 && reply_to_champion.unwrap().score < 0.58);
}

#[test]
fn an_exhaustive_search_tries_each_genome_once_and_finds_the_best() {
    for (size, turns, count) in [("3x3", 8, 102), ("4x2", 4, 76), ("1x1", 8, 2)] {
        let mut goal = goal(size, &["r-pentomino", "blinker"]);
        goal.exhaustive = true;
        let ((width, height), findings) = (goal.box_size.sides(), found(&goal, None));
        let all = (0..1u32 << (width * height)).map(|code| {
            let genome = Genome::from_fn(width, height, |x, y| code >> (y * width + x) & 1 == 1).unwrap();
            (0..turns).map(|turn| genome.turned(turn)).max_by_key(Genome::rows).unwrap()
        });
        let all: HashSet<Genome> = all.collect();
        assert_eq!((findings.candidates, all.len()), (count, count as usize));
        let mut engine = Engine::default();
        let mut exact = |red: &Genome| {
            let odds = |blue| engine.exact_odds(&goal.settings, red, blue).unwrap().red_score();
            goal.against.iter().map(odds).sum::<f64>() / 2.0
        };
        let best = all.iter().map(&mut exact).fold(0.0, f64::max);
        assert!(exact(&findings.champion.genome) > best - 0.01 && findings.oversight.unwrap().above > best, "{size}");
    }
}

#[test]
fn a_genome_at_the_bar_is_dropped_no_more_often_than_is_stated() {
    let (is_below, mut stream) = (is_below(0.6), Stream::from_seed(1));
    let mut share_dropped = |worth: f64| {
        let is_dropped = |_: &u32| {
            let mut entrant = Entrant::new(built_in("block").unwrap(), 0);
            (0..1000).any(|_| {
                entrant.games += 1;
                entrant.sum += f64::from(stream.chance(worth));
                is_below(&entrant)
            })
        };
        (0..2000).filter(is_dropped).count() as f64 / 2000.0
    };
    assert!(share_dropped(0.6) <= 0.01 && share_dropped(0.45) == 1.0);
}

#[test]
fn share_gives_a_slope_where_points_give_none() {
    // With no steps nobody grows, so every game is a tie, while more cells are a greater share.
    let mut goal = goal("4x4", &["acorn"]);
    goal.settings.steps = Some(0);
    let mut search = Search::new(goal.clone(), Some(5000), 1).unwrap();
    finish(&mut search, &mut Engine::default());
    assert!(search.warning().unwrap().contains("every candidate so far scores 0.5"));
    goal.objective = Objective::Share;
    let mut search = Search::new(goal, Some(20_000), 1).unwrap();
    let Scored { genome, share, score, .. } = finish(&mut search, &mut Engine::default()).champion;
    assert_eq!((genome.population(), score, search.warning()), (16, 0.5, None));
    assert!((share - 16.0 / 23.0).abs() < 1e-9);
}

#[test]
fn a_founder_is_not_lost_in_a_short_search() {
    let mut goal = goal("16x6", &["acorn"]);
    goal.from = vec![built_in("champion-2").unwrap().turned(4), built_in("block").unwrap()];
    assert!(found(&goal, Some(5000)).champion.score > 0.62);
}

#[test]
fn what_cannot_be_searched_is_refused_with_its_cause() {
    let refusal = |size, games, change: fn(&mut Goal)| {
        let mut goal = goal(size, &["acorn"]);
        change(&mut goal);
        Search::new(goal, games, 1).unwrap_err().to_string()
    };
    let cases = [
        (refusal("5x5", None, |goal| goal.from = goal.against.clone()), "span 7 x 3, which does not fit ‹box› 5x5"),
        (refusal("5x5", Some(100), |_| ()), "too few for one round"),
        (refusal("5x5", Some(9000), |goal| goal.against.clear()), "too few for the first epochs"),
        (refusal("6x5", None, |goal| goal.exhaustive = true), "has 30 cells"),
        (refusal("3x3", Some(9000), |goal| goal.exhaustive = true), "leave out ‹games›"),
        (refusal("3x3", None, |goal| (goal.exhaustive, goal.against) = (true, Vec::new())), "needs opponents"),
        (
            refusal("5x5", None, |goal| {
                (goal.settings.torus, goal.settings.steps) = ("32768x32768".parse().ok(), Some(1_000_000_000));
            }),
            "over the limit of 1000000000000 cell updates",
        ),
        (refusal("600x3", None, |_| ()), "sides of up to 512"),
        (refusal("20x3", None, |goal| goal.settings.torus = "30x30".parse().ok()), "too small for a genome"),
    ];
    for (message, cause) in cases {
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn children_fill_any_box_and_their_digests_ignore_turning(width in 1..24u32, height in 1..24u32, seed: u64) {
        let (size, mut parents) = (format!("{width}x{height}").parse().unwrap(), Vec::new());
        for birth in 0..60 {
            let child = Variation { size, parents: &parents, stream: Stream::from_seed(seed).at(birth) }.child();
            let cells = Cells::of(child.cells());
            prop_assert_eq!(cells.boxed(size).trimmed(), child.trimmed());
            prop_assert_eq!(cells.digest(), Cells::of(child.turned(birth as u8 % 8).cells()).digest());
            // Points of mixed parity would lie between cells.
            prop_assert!(cells.points.iter().all(|(x, y)| (x + cells.reach.0) % 2 == 0 && (y + cells.reach.1) % 2 == 0));
            parents.insert(0, cells);
        }
    }
}

#[test]
fn in_a_large_box_the_children_that_spread_furthest_alone_get_games() {
    let large = goal("40x40", &["acorn"]);
    let child = |name| Entrant::new(large.box_size.fit(&built_in(name).unwrap()).unwrap(), 0);
    let children = ["block", "rabbits", "glider", "acorn", "blinker"].map(child);
    let best = screen::best(&mut Engine::default(), &large, children.to_vec(), 2).unwrap();
    assert!(best.len() == 2 && best.contains(&children[1]) && best.contains(&children[3]));
    // The smaller kings' searches stay as they were.
    assert!(screen::surplus(&large) > 1 && screen::surplus(&goal("32x32", &[])) == 1);
}
