use super::ratings::ratings;
use super::*;
use crate::Genome;
use crate::contest::{Engine, GameSettings, Monitor};
use crate::naming::built_in;
use crate::random::{Purpose, Stream};

const ROCK_PAPER_SCISSORS: [[f64; 3]; 3] = [[0.5, 0.0, 1.0], [1.0, 0.5, 0.0], [0.0, 1.0, 0.5]];

fn weights(players: usize, score: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    equilibrium(players, score, &Monitor::default()).unwrap().unwrap()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn ladder(a: usize, b: usize) -> f64 {
    0.5 + 0.2 * f64::from(a.cmp(&b) as i8)
}

fn genomes<const N: usize>(names: [&str; N]) -> [Genome; N] {
    names.map(|name| built_in(name).unwrap())
}

/// A board on which exact odds are quick.
fn small() -> GameSettings {
    GameSettings { torus: "20x10".parse().ok(), steps: Some(40), ..GameSettings::default() }
}

fn ranking(engine: &mut Engine, genomes: &[Genome], trials: u64, rng_seed: u64) -> Ranking {
    Ranking::of(&round_robin(engine, &small(), genomes, trials, rng_seed).unwrap(), engine.monitor()).unwrap()
}

#[test]
fn rock_paper_and_scissors_weigh_a_third_each_and_are_all_cycle() {
    let score = |a: usize, b: usize| ROCK_PAPER_SCISSORS[a][b];
    assert_near(&weights(3, score), &[1.0 / 3.0; 3]);
    assert_eq!(Triads::count(3, 50, score).intransitivity(), Some(1.0));
    // In two games, chance could give any result.
    assert_eq!(Triads::count(3, 2, score).intransitivity(), None);
}

#[test]
fn the_top_of_a_ladder_has_all_the_weight() {
    for players in [2, 7, 1000] {
        assert_eq!(weights(players, ladder), [vec![0.0; players - 1], vec![1.0]].concat());
    }
    assert_eq!(Triads::count(100, 1000, ladder), Triads { clear: 100 * 99 * 98 / 6, cyclic: 0 });
}

#[test]
fn copies_share_their_weight_and_change_no_other() {
    let kinds = [0, 1, 2, 2, 2];
    let found = weights(5, |a, b| ROCK_PAPER_SCISSORS[kinds[a]][kinds[b]]);
    assert_near(&found, &[3.0, 3.0, 1.0, 1.0, 1.0].map(|ninths| ninths / 9.0));

    // In two trials, each copy's luck is far from its original's.
    let field = genomes(["r-pentomino", "pi-heptomino", "b-heptomino", "herschel", "thunderbird"]);
    let by_index = |genomes: &[Genome], rng_seed| {
        let mut places = ranking(&mut Engine::default(), genomes, 2, rng_seed).places;
        places.sort_by_key(|place| place.index);
        Vec::from_iter(places.iter().map(|place| place.nash.unwrap()))
    };
    for rng_seed in 0..20 {
        let with_copies = by_index(&[&field[..], &field[4..], &field[4..]].concat(), rng_seed);
        assert_near(&with_copies[..4], &by_index(&field, rng_seed)[..4]);
    }
}

#[test]
fn of_several_equilibria_the_most_even_is_taken() {
    // The first two tie, and the third beats any mixture that gives the first over a quarter.
    let scores = [[0.5, 0.5, 0.2], [0.5, 0.5, 0.6], [0.8, 0.4, 0.5]];
    assert_near(&weights(3, |a, b| scores[a][b]), &[0.25, 0.75, 0.0]);
}

#[test]
fn no_player_beats_the_equilibrium_of_a_random_matrix() {
    for case in 0..150u64 {
        // Few trials give many ties, and so many equilibria.
        let (players, half_points) = (2 + case as usize % 30, [2, 4, 100][case as usize / 50]);
        let root = Stream::new(case, Purpose::Tournament);
        let drawn = |a: usize, b: usize| {
            (root.at(a as u64).at(b as u64).word() % (half_points + 1)) as f64 / half_points as f64
        };
        let score = |a: usize, b: usize| {
            if a == b {
                0.5
            } else if a < b {
                drawn(a, b)
            } else {
                1.0 - drawn(b, a)
            }
        };
        let mixture = weights(players, score);
        assert_near(&[mixture.iter().sum()], &[1.0]);
        for a in 0..players {
            let points: f64 = mixture.iter().enumerate().map(|(b, weight)| weight * score(a, b)).sum();
            assert!(points < 0.5 + 1e-5, "case {case}: player {a} scores {points}");
        }
    }
}

#[test]
fn ratings_give_back_the_odds_that_made_the_scores() {
    let truth = [-300.0, -50.0, 0.0, 350.0];
    let score = |a: usize, b: usize| 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
    assert_near(&ratings(4, 100, score, &Monitor::default()).unwrap(), &truth);
    let unbeaten = ratings(50, 2, |a, b| 2.5 * ladder(a, b) - 0.75, &Monitor::default()).unwrap();
    assert!(unbeaten.iter().all(|rating| rating.is_finite()) && unbeaten.is_sorted_by(|a, b| a < b));
}

#[test]
fn intervals_cover_the_exact_odds_about_95_times_in_100() {
    let field = genomes(["r-pentomino", "pi-heptomino", "b-heptomino", "glider", "block"]);
    let mut engine = Engine::default();
    let mut exact = [0.0; 5];
    for (red, blue) in (0..5).flat_map(|red| (0..red).map(move |blue| (red, blue))) {
        let score = engine.exact_odds(&small(), &field[red], &field[blue]).unwrap().red_score();
        exact[red] += score / 4.0;
        exact[blue] += (1.0 - score) / 4.0;
    }
    for trials in [2, 10, 50] {
        let places = (0..300).flat_map(|rng_seed| ranking(&mut engine, &field, trials, rng_seed).places);
        let covered =
            places.filter(|place| (place.interval.0..=place.interval.1).contains(&exact[place.index])).count();
        println!("{trials} trials: {covered} of 1,500");
        assert!((0.92..=0.98).contains(&(covered as f64 / 1500.0)), "{trials} trials: {covered} of 1,500");
    }
}

#[test]
fn noise_is_called_so_and_the_trials_asked_for_mostly_settle_it() {
    let (field, mut engine) =
        (genomes(["r-pentomino", "pi-heptomino", "b-heptomino", "glider", "block"]), Engine::default());
    let mut settled = 0;
    for rng_seed in 0..10 {
        let noisy = ranking(&mut engine, &field, 2, rng_seed);
        assert!(noisy.verdict().contains("noise"), "{}", noisy.verdict());
        let again = ranking(&mut engine, &field, noisy.trials_to_settle.unwrap(), rng_seed);
        settled += usize::from(again.trials_to_settle.is_none());
    }
    assert!(settled > 5, "{settled} of 10");
}

#[test]
fn a_box_takes_live_cells_whatever_their_margin_or_turn() {
    let ([acorn], size) = (genomes(["acorn"]), |text: &str| text.parse::<BoxSize>().unwrap());
    assert_eq!(size("8x8").fit(&acorn.padded(20, 9).unwrap()).unwrap(), acorn.padded(8, 8).unwrap());
    assert_eq!(size("3x7").fit(&acorn).unwrap().canonical(), acorn.canonical());
    assert!(size("6x6").fit(&acorn).unwrap_err().to_string().contains("span 7 x 3"));
    assert!(["8", "0x8", "8x5000", "x"].iter().all(|text| text.parse::<BoxSize>().is_err()));
}
