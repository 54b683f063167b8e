use super::*;
use crate::Error;
use crate::model::contest::{Contest, Monitor};
use crate::model::random::{Purpose, Stream};

const SMALL: &str = "rng_seed=3 pop_size=7 elite_size=3 num_generations=4 steps=10 prob_fusion=0.2 prob_fission=0.2";

fn half_points(setup: &Setup, red: &Genome, blue: &Genome, stream: Stream) -> u64 {
    let contest = Contest::addressed(red, blue, setup.parameters.num_trials.into(), stream);
    engine().play_contests(&setup.parameters.game(), &[contest]).unwrap()[0].red_half_points()
}

/// Every fitness from scratch, by replaying each pair with the younger as red.
fn replayed_fitness(setup: &Setup, population: &[Ranked]) -> Vec<f64> {
    let stake = 2 * u64::from(setup.parameters.num_trials);
    let as_red = |red: &Ranked, blue: &Ranked| {
        half_points(
            setup,
            &red.genome,
            &blue.genome,
            Stream::new(setup.rng_seed, Purpose::Contest).at(red.id).at(blue.id),
        )
    };
    let won = |a: &Ranked, b: &Ranked| match a.id.cmp(&b.id) {
        std::cmp::Ordering::Equal => stake / 2,
        std::cmp::Ordering::Greater => as_red(a, b),
        std::cmp::Ordering::Less => stake - as_red(b, a),
    };
    let total = |a| population.iter().map(|b| won(a, b)).sum::<u64>();
    population.iter().map(|a| total(a) as f64 / (stake * population.len() as u64) as f64).collect()
}

#[test]
fn each_child_takes_the_first_weakest_slot_and_running_totals_stay_exact() {
    let (setup, mut engine) = (overrides(SMALL).setup().unwrap(), engine());
    let mut evolution = Evolution::new(setup.clone(), &mut engine).unwrap();
    for id in 7..35 {
        let before = evolution.population();
        let lowest = before.iter().map(|member| member.fitness).fold(1.0, f64::min);
        let slot = before.iter().position(|member| member.fitness == lowest).unwrap();
        let birth = evolution.step(&mut engine).unwrap();

        let after = evolution.population();
        assert_eq!((birth.id, after[slot].id, birth.replaced), (id, id, Some(before[slot].id)));
        assert_eq!(birth.generation, Some(id as u32 / 7));
        let fitness = |id| after.iter().find(|member| Some(member.id) == id).map(|member| member.fitness);
        assert_eq!(
            [birth.fitness, birth.fitness_a, birth.fitness_b],
            [Some(id), birth.parent_a, birth.parent_b].map(fitness)
        );
        if id % 7 == 0 {
            assert_eq!(Vec::from_iter(after.iter().map(|member| member.fitness)), replayed_fitness(&setup, &after));
        }
    }
    assert_eq!((evolution.generation(), evolution.games()), (Some(4), setup.total_games()));
}

#[test]
fn founders_that_play_in_several_batches_get_the_same_fitness() {
    let setup = overrides("rng_seed=1 pop_size=5 num_trials=1400 steps=1 torus=14x6 scoring=total").setup().unwrap();
    let population = Evolution::new(setup.clone(), &mut engine()).unwrap().population();
    assert_eq!(Vec::from_iter(population.iter().map(|member| member.fitness)), replayed_fitness(&setup, &population));
}

#[test]
fn a_default_run_has_the_games_of_the_paper() {
    assert_eq!(Overrides::default().setup().unwrap().total_games(), 7_999_800);
}

#[test]
fn given_founders_repeat_and_fixed_opponents_decide_fitness() {
    let mut overrides = overrides(&format!("{SMALL} num_trials=3 scoring=total"));
    let (block, empty) = (genome("OO./OO./..."), genome(".../.../..."));
    (overrides.from, overrides.against) = (vec![block.clone(), empty.clone()], vec![empty.clone(), block.clone()]);
    let mut evolution = Evolution::new(overrides.setup().unwrap(), &mut engine()).unwrap();
    for (slot, member) in evolution.population().iter().enumerate() {
        assert_eq!((&member.genome, member.fitness), if slot % 2 == 0 { (&block, 0.75) } else { (&empty, 0.25) });
    }
    assert_eq!(Vec::from_iter(evolution.elite().iter().map(|member| member.id)), [0, 2, 4]);
    let summary = evolution.summary();
    assert_eq!((summary.area, summary.diversity, summary.similarity), (9.0, Some(0.0), Some(1.0)));

    let birth = evolution.insert(Child::new(block, "copy".parse().unwrap(), &[0]).unwrap(), &mut engine()).unwrap();
    assert_eq!((birth.replaced, birth.fitness, birth.fitness_a), (Some(1), Some(0.75), Some(0.75)));
    assert_eq!(evolution.games(), 8 * 2 * 3);
}

#[test]
fn a_failed_birth_leaves_no_trace() {
    let mut engine = engine();
    let mut evolution =
        Evolution::new(overrides(&format!("{SMALL} torus=30x15")).setup().unwrap(), &mut engine).unwrap();
    let expected = evolution.clone().step(&mut engine).unwrap();

    let stopped = Monitor::default();
    stopped.stop();
    assert!(matches!(evolution.step(&mut super::engine().with_monitor(stopped)), Err(Error::Interrupted)));
    let too_wide = Child::new(genome(&"O".repeat(20)), Operator::Grow, &[]).unwrap();
    let unborn_parent = Child::new(genome("O"), Operator::Flip, &[7]).unwrap();
    for child in [too_wide, unborn_parent] {
        assert!(matches!(evolution.insert(child, &mut engine), Err(Error::Input(_))));
    }
    assert_eq!(evolution.step(&mut engine).unwrap(), expected);
}

#[test]
fn operator_names_stay_plain_text_in_csv() {
    assert_eq!("2d crossover (k=2)".parse::<Operator>().unwrap().name(), "2d crossover (k=2)");
    assert_eq!("fusion".parse::<Operator>().unwrap(), Operator::Fusion);
    for name in ["", "a,b", "a\nb", "=1+1", "a\"b", &"a".repeat(65)] {
        assert!(name.parse::<Operator>().is_err(), "{name:?}");
    }
}

#[test]
fn the_smallest_and_emptiest_populations_evolve() {
    for assignments in [
        "pop_size=2 elite_size=1 seed_density=0 mutation_rate=0",
        "pop_size=3 tournament_size=3 s_xspan=1 s_yspan=1 min_s_xspan=1 min_s_yspan=1 min_similarity=0 max_similarity=1",
        "pop_size=4 s_xspan=2 s_yspan=7 min_s_xspan=1 min_s_yspan=7 fission=seam area_ramp_generations=0",
    ] {
        let setup =
            overrides(&format!("rng_seed=1 steps=2 prob_fusion=0.2 prob_fission=0.3 {assignments}")).setup().unwrap();
        let mut engine = engine();
        let mut evolution = Evolution::new(setup, &mut engine).unwrap();
        (0..60).for_each(|_| drop(evolution.step(&mut engine).unwrap()));
        let population = evolution.population();
        let mean = population.iter().map(|member| member.fitness).sum::<f64>() / population.len() as f64;
        assert!((mean - 0.5).abs() < 1e-12);
    }
}
