use super::*;
use crate::Error;
use crate::model::contest::{Question, Tally, drive};

const SMALL: &str = "rng_seed=3 pop_size=8 elite_size=3 num_generations=3 prob_fusion=0.1";

fn begun(assignments: &str) -> Evolution {
    Evolution::begin(overrides(&format!("{SMALL} {assignments}")).setup().unwrap()).unwrap()
}

fn founded(assignments: &str) -> Evolution {
    Evolution::new(begun(assignments).setup().clone(), &mut engine()).unwrap()
}

fn with_given_fitness(fitness: &[f64]) -> Evolution {
    let mut evolution = Evolution::begin(Setup { given_fitness: true, ..begun("").setup().clone() }).unwrap();
    assert!(evolution.ask().is_none());
    assert_eq!(evolution.rate(fitness).unwrap().len(), 8);
    evolution
}

fn answer(evolution: &mut Evolution) -> (u64, Vec<Tally>) {
    let Question { turn, settings, contests, .. } = evolution.ask().unwrap();
    (turn, engine().play_contests(&settings, &contests).unwrap())
}

fn children(evolution: &mut Evolution, count: usize) -> Vec<Child> {
    (0..count).map(|_| evolution.breed()).collect()
}

fn ids(evolution: &Evolution) -> Vec<u64> {
    evolution.population().iter().map(|member| member.id).collect()
}

#[track_caller]
fn assert_refused<T>(evolution: &mut Evolution, cause: &str, call: impl FnOnce(&mut Evolution) -> crate::Result<T>) {
    let before = format!("{evolution:?}");
    let Err(Error::Input(message)) = call(evolution) else { panic!("{cause} should be refused") };
    assert!(message.contains(cause), "{message}");
    assert_eq!(format!("{evolution:?}"), before);
}

#[test]
fn runs_that_share_an_engine_end_as_each_would_alone() {
    let variants = ["", "rng_seed=4", "layer=1 num_generations=1", "scoring=total", "pop_size=90 num_generations=0"];
    let mut together = variants.map(begun);
    drive(&mut engine(), &mut together).unwrap();
    for (variant, shared) in variants.iter().zip(&together) {
        let (mut alone, mut engine) = (founded(variant), engine());
        while !alone.is_finished() {
            alone.step(&mut engine).unwrap();
        }
        assert_eq!(shared.population(), alone.population(), "{variant}");
        assert_eq!(shared.games(), shared.setup().total_games());
    }
}

#[test]
fn results_that_do_not_fit_the_question_change_nothing() {
    let (mut evolution, mut other) = (founded(""), founded(""));
    let (turn, tallies) = answer(&mut evolution);
    assert_eq!(answer(&mut evolution), (turn, tallies.clone()), "it asks the same until it is told");
    let foreign = answer(&mut other).0;
    assert_refused(&mut evolution, "out of turn", |evolution| evolution.tell(foreign, &tallies));
    assert_refused(&mut evolution, "6 results for 7 contests", |evolution| evolution.tell(turn, &tallies[1..]));
    assert_refused(&mut evolution, "0 results for 7 contests", |evolution| evolution.tell(turn, &[]));
    assert_refused(&mut evolution, "each must have 2", |evolution| evolution.tell(turn, &[Tally::default(); 7]));
    let early = children(&mut other, 1);
    assert_refused(&mut evolution, "out of turn", |evolution| evolution.propose(early));
    assert_eq!(evolution.tell(turn, &tallies).unwrap().len(), 1);
    assert_refused(&mut evolution, "a second time", |evolution| evolution.tell(turn, &tallies));
}

#[test]
fn children_that_cannot_be_born_change_nothing() {
    let mut evolution = founded("");
    let brood = children(&mut evolution, 9);
    let replacing = |id| Child { replaces: Some(id), ..brood[0].clone() };
    for (cause, brood) in [
        ("there are 0 children", vec![]),
        ("there are 9 children", brood.clone()),
        (
            "has a live cell",
            vec![Child { seam: Some(1), ..Child::of(genome("O.O/OOO"), Operator::Fusion, None, None) }],
        ),
        ("failed-fusion", vec![Child { operator: Operator::FailedFusion, ..brood[0].clone() }]),
        ("not in the population", vec![replacing(8)]),
        ("another child replaces it", vec![replacing(2), replacing(2)]),
        ("comes from games", vec![Child { fitness: Some(1.0), ..brood[0].clone() }]),
    ] {
        assert_refused(&mut evolution, cause, |evolution| evolution.propose(brood));
    }
    assert_refused(&mut evolution, "comes from games", |evolution| evolution.rate(&[0.0; 8]));
}

#[test]
fn a_brood_of_any_size_leaves_a_whole_score_matrix() {
    // At 600 trials a brood takes several questions.
    for (size, assignments) in [(1, ""), (3, ""), (8, ""), (5, "num_trials=600 steps=20")] {
        let mut evolution = founded(assignments);
        let mut brood = children(&mut evolution, size);
        brood[0].replaces = Some(evolution.elite()[0].id);
        let (slot, games) = (evolution.elite()[0].id as usize, evolution.games());
        let births = evolution.insert_all(brood, &mut engine()).unwrap();
        assert_eq!((births.len(), ids(&evolution)[slot]), (size, 8));

        let (setup, members, scores) = (evolution.setup(), evolution.population(), evolution.scores().unwrap());
        let contests = size * (8 - size) + size * (size - 1) / 2;
        assert_eq!(evolution.games() - games, contests as u64 * u64::from(setup.parameters.num_trials));
        for (red, row) in members.iter().zip(&scores) {
            assert!((red.fitness - row.iter().sum::<f64>() / 8.0).abs() < 1e-12);
            for (blue, &score) in members.iter().zip(row).filter(|(blue, _)| blue.id < red.id) {
                let contest = setup.contests_of(red.id, &red.genome)(&blue.genome, blue.id);
                assert_eq!(engine().play_contests(&setup.parameters.game(), &[contest]).unwrap()[0].red_score(), score);
            }
        }
    }
}

#[test]
fn a_whole_generation_takes_the_slots_in_order() {
    let mut evolution = founded("");
    let brood = children(&mut evolution, 8);
    evolution.insert_all(brood, &mut engine()).unwrap();
    assert_eq!((ids(&evolution), evolution.generation()), (Vec::from_iter(8..16), Some(1)));
}

#[test]
fn a_given_fitness_decides_the_ranks_and_costs_no_game() {
    let mut evolution = with_given_fitness(&[3.0, -2.0, 7.5, 0.0, 1.0, 1.0, 9.0, -1.0]);
    assert_eq!(Vec::from_iter(evolution.elite().iter().map(|member| member.id)), [6, 2, 0]);
    let child = evolution.breed();
    let worth = |fitness| vec![Child { fitness, ..child.clone() }];
    assert_refused(&mut evolution, "a fitness is NaN", |evolution| evolution.propose(worth(Some(f64::NAN))));
    assert_refused(&mut evolution, "has no fitness", |evolution| evolution.propose(worth(None)));
    assert_refused(&mut evolution, "a fitness is inf", |evolution| evolution.rate(&[f64::INFINITY; 8]));
    assert_refused(&mut evolution, "7 values of fitness for 8 slots", |evolution| evolution.rate(&[0.0; 7]));
    assert_refused(&mut evolution, "no score matrix", |evolution| evolution.scores());

    let birth = evolution.insert_all(worth(Some(8.0)), &mut engine()).unwrap().remove(0);
    assert_eq!((birth.replaced, birth.fitness, evolution.games()), (Some(1), Some(8.0), 0));
    assert_eq!(evolution.elite()[1].id, 8);
}
