use super::*;
use crate::model::random::{Purpose, Stream};
use crate::{Backend, Colour, Counts, Error, Genome};

fn genome(rows: &str) -> Genome {
    Genome::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap()
}

fn one_thread() -> Engine {
    Engine::new(Some(1), None, None).unwrap()
}

#[test]
fn a_contest_is_the_sum_of_its_replayed_games() {
    let (red, blue) = (genome(".OO./OO../.O.."), genome("OOO/O.O/O.O/.../..."));
    let settings = GameSettings::default();
    let mut replayed = Tally::default();
    for trial in 0..60 {
        let game = Game::new(&settings, &red, &blue, trial, 5).unwrap();
        assert_eq!((game.opening.torus().to_string(), game.steps), ("30x15".into(), 270));
        let end = symlife_engine::reference::advance(settings.rule, &game.opening, game.steps).counts();
        replayed.record(settings.scoring.outcome(&red, &blue, end), 1, 30 * 15 * 270);
    }
    for backend in Backend::available() {
        for threads in [1, 3] {
            let mut engine = Engine::new(Some(threads), Some(backend), None).unwrap();
            assert_eq!(engine.play(&settings, &red, &blue, 60, 5).unwrap(), replayed);
        }
    }
}

#[test]
fn contests_do_not_depend_on_how_they_are_batched() {
    let genomes = [genome(".OO/OO./.O."), genome("OOO./.O../...."), genome("OOOOO")];
    let settings = GameSettings { steps: Some(20), ..GameSettings::default() };
    let contests: Vec<_> = [(0, 1, 3), (1, 2, 70_000), (2, 0, 30_000), (0, 0, 5_000), (1, 0, 1)]
        .map(|(red, blue, trials)| {
            Contest::addressed(&genomes[red], &genomes[blue], trials, Stream::new(trials, Purpose::Play))
        })
        .into();
    let together = one_thread().play_contests(&settings, &contests).unwrap();
    for (contest, tally) in contests.iter().zip(together) {
        let (torus, steps) = settings.board_for(contest.red, contest.blue).unwrap();
        let all = symlife_engine::Match {
            shapes: [contest.red.shape(), contest.blue.shape()],
            torus,
            steps,
            games: contest.trials as u32,
        };
        let places = |_, trial: u32| contest.places(torus, trial.into());
        let ends = one_thread().dense().play_matches(settings.rule, &[all], places).unwrap();
        let wins = ends.iter().filter(|&&end| settings.scoring.outcome(contest.red, contest.blue, end).is_gt()).count();
        assert_eq!((tally.trials, tally.red_wins), (contest.trials, wins as u64));
    }
}

#[test]
fn corners_cover_the_papers_ranges_and_no_more() {
    let (torus, wide) = ("31x15".parse().unwrap(), genome("O....../......O"));
    let mut seen = std::collections::BTreeSet::new();
    for trial in 0..60_000 {
        let [red, blue] = game::draw_places(torus, [&wide, &wide], Stream::new(1, Purpose::Play).at(trial));
        seen.extend([(Colour::Red, red.turn, red.x, red.y), (Colour::Blue, blue.turn, blue.x, blue.y)]);
    }
    let mut expected = std::collections::BTreeSet::new();
    for turn in 0..8 {
        let (w, h) = if turn < 4 { (7, 2) } else { (2, 7) };
        for y in 0..=15 - h - 1 {
            expected.extend((0..=15 - w - 2).map(|x| (Colour::Red, turn, x, y)));
            expected.extend((16..=31 - w - 1).map(|x| (Colour::Blue, turn, x, y)));
        }
    }
    assert_eq!(seen, expected);
}

#[test]
fn exact_odds_equal_those_of_every_placement() {
    let (red, blue) = (genome("OOO/O.."), genome("OO./.OO/.O."));
    let settings = GameSettings { torus: "13x6".parse().ok(), steps: Some(9), ..GameSettings::default() };
    let torus = settings.torus.unwrap();
    let placements = |genome: &Genome, colour| -> Vec<(Vec<(u32, u32)>, f64)> {
        let mut all = Vec::new();
        for turn in 0..8 {
            let (xs, ys) = game::corners(torus, genome, colour, turn);
            let chance = 1.0 / (8 * xs.len() * ys.len()) as f64;
            for (x, y) in xs.flat_map(|x| ys.clone().map(move |y| (x, y))) {
                all.push((genome.turned(turn).cells().map(|cell| (cell.0 + x, cell.1 + y)).collect(), chance));
            }
        }
        all
    };
    let mut red_score = 0.0;
    for (reds, p) in placements(&red, Colour::Red) {
        for (blues, q) in placements(&blue, Colour::Blue) {
            let mut board = crate::Board::new(torus);
            reds.iter().for_each(|&(x, y)| board.set(x, y, Some(Colour::Red)));
            blues.iter().for_each(|&(x, y)| board.set(x, y, Some(Colour::Blue)));
            let end = symlife_engine::reference::advance(settings.rule, &board, 9).counts();
            red_score += p * q * f64::from(settings.scoring.outcome(&red, &blue, end) as i8 + 1) / 2.0;
        }
    }
    let exact = one_thread().exact_odds(&settings, &red, &blue).unwrap();
    assert!((exact.red_score() - red_score).abs() < 1e-12, "{exact:?} against {red_score}");
}

#[test]
fn growth_is_never_negative() {
    let (start, end) = (Counts { red: 9, blue: 5 }, Counts { red: 4, blue: 7 });
    assert_eq!(Scoring::Growth.scores(start, end), Counts { red: 0, blue: 2 });
    assert_eq!(Scoring::Total.scores(start, end), end);
}

#[test]
fn impossible_contests_are_refused_by_name() {
    let block = genome("OO/OO");
    let refusal = |settings: GameSettings, trials| {
        one_thread().play(&settings, &block, &block, trials, 1).unwrap_err().to_string()
    };
    let default = GameSettings::default;
    assert!(refusal(default(), 0).contains("trials is 0"));
    assert!(refusal(GameSettings { width_factor: 3.9, ..default() }, 1).contains("width_factor"));
    assert!(refusal(GameSettings { time_factor: f64::NAN, ..default() }, 1).contains("time_factor"));
    assert!(refusal(GameSettings { torus: "7x9".parse().ok(), ..default() }, 1).contains("needs 8x3"));
    assert!(refusal(GameSettings { rule: "B36/S23".parse().unwrap(), ..default() }, 1).contains("odd"));
}

#[test]
fn a_stop_ends_even_one_endless_game() {
    let glider = genome(".O./..O/OOO");
    for torus in ["30x15", "100x100", "4000x4000"] {
        let settings =
            GameSettings { torus: torus.parse().ok(), steps: Some(GameSettings::MAX_STEPS), ..GameSettings::default() };
        let mut engine = Engine::new(Some(2), None, None).unwrap();
        let monitor = engine.monitor().clone();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            monitor.stop();
        });
        assert!(matches!(engine.play(&settings, &glider, &glider, 100, 1), Err(Error::Interrupted)));
    }
}
