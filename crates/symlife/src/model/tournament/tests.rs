use super::ratings::ratings;
use super::*;
use crate::Genome;
use crate::model::contest::{Engine, GameSettings, Monitor};
use crate::model::random::{Purpose, Stream};
use crate::store::naming::built_in;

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
    let trials = 1_000_000_000;
    assert_near(&ratings(&totals(4, trials, score), trials, &Monitor::default()).unwrap(), &truth);
}

/// Each player's points, doubled, where `score(a, b)` is the mean of a against a player before it.
fn totals(players: usize, trials: u64, score: impl Fn(usize, usize) -> f64) -> Vec<u64> {
    let mut totals = vec![0; players];
    for (a, b) in (0..players).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let taken = (2.0 * trials as f64 * score(a, b)).round() as u64;
        totals[a] += taken;
        totals[b] += 2 * trials - taken;
    }
    totals
}

/// The ratings must predict each player's total, with one more tie if some are unbeaten.
#[track_caller]
fn assert_fitted(totals: &[u64], trials: u64, has_unbeaten: bool) {
    let (found, games) = (ratings(totals, trials, &Monitor::default()).unwrap(), trials as f64);
    let (others, tie) = (totals.len() as f64 - 1.0, f64::from(has_unbeaten));
    for (total, own) in totals.iter().zip(&found) {
        let chances = Vec::from_iter(found.iter().map(|other| 1.0 / (1.0 + 10f64.powf((other - own) / 400.0))));
        let (expected, slope) = (chances.iter().sum::<f64>() - 0.5, chances.iter().map(|p| p * (1.0 - p)).sum::<f64>());
        let taken = others * (*total as f64 + tie) / (2.0 * (games * others + tie));
        // Ratings are rounded to 0.001, which is 6e-6 in the logarithm of the odds.
        let allowed = 1e-5 * (slope - 0.25) + 1e-11;
        assert!(
            (expected - taken).abs() < allowed,
            "{expected} is not {taken}, of {} in {trials} trials",
            totals.len()
        );
    }
}

#[test]
fn ratings_fit_long_ladders_and_ladders_of_crowds() {
    for (players, trials) in [(2, 1), (3, 1_000_000_000), (50, 2), (1000, 1), (600, 10_000)] {
        assert_fitted(&totals(players, trials, |_, _| 1.0), trials, true);
    }
    assert_fitted(&totals(9, 2, |_, _| 0.5), 2, false);
    for case in 0..60u64 {
        let (players, trials) = (4 + 3 * case as usize, [1, 2, 50, 100_000][case as usize % 4]);
        let (crowd, root) = (1 + players / [2, 5, 20][case as usize % 3], Stream::new(case, Purpose::Tournament));
        let luck = |a: usize, b: usize| (root.at(a as u64).at(b as u64).word() % 101) as f64 / 100.0;
        assert_fitted(
            &totals(players, trials, |a, b| if a / crowd > b / crowd { 1.0 } else { luck(a, b) }),
            trials,
            true,
        );
        assert_fitted(
            &totals(players, trials, |a, b| if a == b + 1 { 0.5 } else { luck(a, b).max(0.8) }),
            trials,
            false,
        );
    }
}

#[test]
fn turned_copies_are_copies() {
    let [king, rival] = genomes(["king-5", "champion-1"]);
    // In a box of 6 the odd margin lies on another side of each turn.
    for size in ["5x5", "6x6"].map(|size| size.parse::<BoxSize>().unwrap()) {
        let turns = [1, 4, 6].map(|turn| rival.turned(turn));
        let field = Vec::from_iter([&king, &rival].into_iter().chain(&turns).map(|genome| size.fit(genome).unwrap()));
        for rng_seed in 0..10 {
            let weight = |field: &[Genome]| {
                let places = ranking(&mut Engine::default(), field, 10, rng_seed).places;
                places.iter().find(|place| place.index == 0).unwrap().nash.unwrap()
            };
            assert_near(&[weight(&field)], &[weight(&field[..2])]);
        }
    }
}

#[test]
fn the_default_trials_follow_the_pairs_and_their_boards() {
    let [acorn] = genomes(["acorn"]);
    let trials = |field: &[Genome]| Tournament::default_trials(&GameSettings::default(), field);
    let counts = [2, 6, 50, 2000].map(|count| trials(&vec![acorn.clone(); count]));
    assert_eq!(counts, [500_000, 20_000, 200, 2]);
    assert_eq!([30, 300].map(|side| trials(&[acorn.padded(side, side).unwrap(), acorn.clone()])), [10_000, 10]);
}

#[test]
fn two_games_that_agree_leave_doubt() {
    let (field, settings) = (genomes(["acorn", "r-pentomino", "block", "glider"]), GameSettings::default());
    let mut engine = Engine::default();
    let mut odds = |other| engine.exact_odds(&settings, &field[0], other).unwrap().red_score();
    let exact = field[1..].iter().map(&mut odds).sum::<f64>() / 3.0;
    let covers = |&rng_seed: &u64| {
        let (low, high) = round_robin(&mut engine, &settings, &field, 2, rng_seed).unwrap().records[0].interval();
        assert!(0.0 <= low && high <= 1.0);
        (low..=high).contains(&exact)
    };
    let covered = (0..1000).filter(covers).count();
    assert!(covered >= 950, "{covered} of 1,000 hold {exact}");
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
