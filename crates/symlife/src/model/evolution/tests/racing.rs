use super::*;
use crate::Error;
use crate::model::contest::Question;

/// Children differ much from their parents, so that many are weak enough to be dismissed.
const SMALL: &str = "rng_seed=5 pop_size=30 elite_size=5 num_generations=5 num_trials=4 steps=24 torus=40x20 \
                     mutation_rate=0.12 min_similarity=0.6 prob_fusion=0.08 prob_fission=0.04 max_area_first=150";

fn begun(assignments: &str, against: &[&str]) -> Evolution {
    let mut overrides = overrides(&format!("{SMALL} {assignments}"));
    overrides.against = against.iter().copied().map(genome).collect();
    Evolution::begin(overrides.setup().unwrap()).unwrap()
}

/// Every birth, and the population at the end of each generation. `between` is called after each question.
fn history(evolution: &mut Evolution, mut between: impl FnMut(&mut Evolution)) -> (Vec<Birth>, Vec<Vec<Ranked>>) {
    let (mut births, mut populations, mut engine) = (Vec::new(), Vec::new(), engine());
    while let Some(Question { turn, settings, contests, .. }) = evolution.ask() {
        let tallies = engine.play_contests(&settings, &contests).unwrap();
        births.extend(evolution.tell(turn, &tallies).unwrap());
        if evolution.generation() == Some(populations.len() as u32) {
            populations.push(evolution.population());
        }
        between(evolution);
    }
    (births, populations)
}

#[test]
fn a_raced_run_is_the_full_run_but_for_the_fitness_of_the_dismissed() {
    let tested = "immediate_symbiosis_flag=true prob_fusion=0.2";
    for (variant, against) in [
        ("", &[][..]),
        ("layer=1", &[]),
        ("layer=3 num_trials=1 pop_size=70 num_generations=2", &[]),
        ("tournament_size=1", &[]),
        ("tournament_size=6", &[]),
        ("fusion_test_flag=true", &[]),
        (&format!("{tested} fusion_acceptance=published"), &[]),
        (&format!("{tested} fusion_acceptance=strict tournament_size=1"), &[]),
        ("borders=true mutual_benefit_flag=true mutual_benefit_penalty_factor=0.8", &[]),
        ("borders=true mutual_benefit_flag=true mutual_benefit_penalty_factor=0", &[]),
        ("num_trials=150", &[".OO/OO./.O."]),
        ("num_trials=50", &[".OO/OO./.O.", "OOO/.O.", "OO/OO"]),
    ] {
        let [mut full, mut raced] =
            ["false", "true"].map(|racing| begun(&format!("{variant} racing={racing}"), against));
        let [(mut expected, populations), found] = [&mut full, &mut raced].map(|run| history(run, |_| ()));
        let dismissed = Vec::from_iter((0..found.0.len()).filter(|&row| found.0[row].fitness.is_none()));
        assert!(dismissed.len() >= 10, "{variant}: {} were dismissed", dismissed.len());
        for row in dismissed {
            let is_read =
                matches!(expected[row].operator, Some(Operator::Fusion | Operator::FailedFusion | Operator::Fission));
            assert!(!is_read && expected[row + 1].replaced == Some(expected[row].id), "{variant}: row {row}");
            expected[row].fitness = None;
        }
        assert!(found == (expected, populations), "{variant}");
        assert_eq!(raced.scores().ok(), full.scores().ok(), "{variant}");
        assert!(raced.games() < full.games() && raced.cell_updates() < full.cell_updates(), "{variant}");
        assert_eq!(raced.full_games(), full.games(), "{variant}");
    }
}

#[test]
fn an_interrupted_race_is_run_again_to_the_same_end() {
    let [mut straight, mut interrupted] = [(); 2].map(|()| begun("racing=true immediate_symbiosis_flag=true", &[]));
    let (mut questions, mut last_interrupted) = (0, None);
    let found = history(&mut interrupted, |evolution| {
        questions += 1;
        if questions % 3 == 0 && last_interrupted.replace(evolution.births()) != Some(evolution.births()) {
            evolution.withdraw();
        }
    });
    assert!(found == history(&mut straight, |_| ()));
    assert_eq!((interrupted.games(), interrupted.cell_updates()), (straight.games(), straight.cell_updates()));
}

#[test]
fn racing_is_refused_where_it_cannot_hold() {
    let mut raced = begun("racing=true num_generations=0", &[]);
    history(&mut raced, |_| ());
    let setup = raced.setup().clone();
    let too_many = overrides("racing=true pop_size=1000 num_trials=2000");
    for (cause, refusal) in [
        ("here it is given", Setup { given_fitness: true, ..setup.clone() }.validate()),
        ("1998000 games", too_many.setup().map(drop)),
        ("a birth at a time", raced.step(&mut engine()).map(drop)),
        ("a birth at a time", Evolution::new(setup, &mut engine()).map(drop)),
    ] {
        assert!(matches!(&refusal, Err(Error::Input(message)) if message.contains(cause)), "{refusal:?}");
    }
}
