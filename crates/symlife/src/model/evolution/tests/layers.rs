//! Selection and the layers, on populations that play no games.

use super::*;

const TRIALS: usize = 4000;

/// A population of these genomes in turn, with these totals if there are any.
fn population(assignments: &str, from: &[&str], totals: &[u64]) -> Evolution {
    let mut overrides = overrides(&format!("rng_seed=1 pop_size=4 {assignments}"));
    overrides.from = from.iter().map(|rows| genome(rows)).collect();
    let setup = overrides.setup().unwrap();
    let mut state = Evolution::begin(setup.clone()).unwrap().state().clone();
    state.population.totals[..totals.len()].copy_from_slice(totals);
    Evolution::restored(setup, state)
}

/// Children of slot 0.
fn children(mut evolution: Evolution) -> Vec<Child> {
    let parent = evolution.population().remove(0);
    (0..TRIALS).map(|_| evolution.breeder().breed(&parent)).collect()
}

fn count(children: &[Child], test: impl Fn(&Child) -> bool) -> usize {
    children.iter().filter(|child| test(child)).count()
}

const EMPTY: &str = "...../...../...../...../.....";
const FIVE_APART: &str = "OOOOO/...../...../...../.....";
const SIX_APART: &str = "OOOOO/O..../...../...../.....";

#[test]
fn selection_takes_the_fittest_of_distinct_slots_and_breaks_ties_by_draw() {
    for (size, totals, shares) in [
        (1, [1, 2, 3, 4], [0.25; 4]),
        (2, [1, 2, 3, 4], [0.0, 1.0 / 6.0, 2.0 / 6.0, 3.0 / 6.0]),
        (3, [1, 2, 3, 4], [0.0, 0.0, 0.25, 0.75]),
        (4, [1, 4, 3, 4], [0.0, 0.5, 0.0, 0.5]),
    ] {
        let mut evolution = population(&format!("tournament_size={size}"), &[], &totals);
        let mut counts = [0; 4];
        (0..TRIALS).for_each(|_| counts[evolution.breeder().select().id as usize] += 1);
        counts.into_iter().zip(shares).for_each(|(count, share)| assert_share(count, TRIALS, share));
    }
}

#[test]
fn layer_2_draws_by_the_probabilities_and_flips_what_is_over_the_cap() {
    let free = children(population("layer=2 prob_grow=0.3 prob_shrink=0.1 max_area_first=30", &[], &[]));
    assert_share(count(&free, |child| child.operator == Operator::Grow && child.genome.area() == 30), TRIALS, 0.3);
    assert_share(count(&free, |child| child.operator == Operator::Shrink), TRIALS, 0.1);

    for limit in ["max_area_first=29", "torus=15x15"] {
        let capped = children(population(&format!("layer=2 {limit}"), &[], &[]));
        assert!(capped.iter().all(|child| child.genome.area() == 25));
        assert_share(
            count(&capped, |child| child.drawn == Operator::Grow && child.operator == Operator::Flip),
            TRIALS,
            0.2,
        );
    }
}

#[test]
fn layer_3_mates_within_the_similarity_range_with_both_ends_included() {
    let mated = children(population("layer=3", &[EMPTY, EMPTY, FIVE_APART, SIX_APART], &[1, 4, 2, 3]));
    assert!(mated.iter().all(|child| child.operator == Operator::Crossover && child.parent_b == Some(2)));
    assert_share(count(&mated, |child| child.mutation == Some(Operator::Flip)), TRIALS, 0.6);

    let alone = children(population("layer=3", &[EMPTY, SIX_APART], &[]));
    assert!(alone.iter().all(|child| child.drawn == Operator::Crossover && child.parent_b.is_none()));
    assert_share(count(&alone, |child| child.operator == Operator::Grow), TRIALS, 0.2);

    let capped = children(population("layer=3 max_area_first=25", &[EMPTY, FIVE_APART], &[]));
    assert_share(count(&capped, |child| child.operator == Operator::Flip && child.parent_b.is_none()), TRIALS, 0.2);
}

#[test]
fn genomes_of_different_shapes_never_mate() {
    let wide = "....../....../....../....../......";
    let children = children(population("layer=3 min_similarity=0", &[EMPTY, wide], &[]));
    assert!(children.iter().all(|child| child.parent_b.is_none()));
}

#[test]
fn layer_4_fuses_splits_or_falls_back() {
    let rates = "prob_fission=0.2 prob_fusion=0.3";
    let small = children(population(rates, &[], &[]));
    assert_share(count(&small, |child| child.drawn == Operator::Fission), TRIALS, 0.2);
    assert_eq!(count(&small, |child| child.operator == Operator::Fission), 0);
    assert_share(count(&small, |child| child.seam == Some(5) && child.genome.area() == 55), TRIALS, 0.3);
    assert_share(count(&small, |child| child.seam.is_some() && child.parent_b == Some(0)), TRIALS, 0.3 / 4.0);

    let wide = ["OOOOO.OOOOO"; 5].join("/");
    let large = children(population(&format!("{rates} fission=seam max_area_first=54"), &[&wide], &[]));
    assert_share(count(&large, |child| child.operator == Operator::Fission && child.genome.area() == 25), TRIALS, 0.2);
    assert_share(count(&large, |child| child.drawn == Operator::Fusion), TRIALS, 0.3);
    assert_eq!(count(&large, |child| child.operator == Operator::Fusion), 0);
}

#[test]
fn the_shuffled_control_shuffles_the_right_part_alone() {
    let children = children(population("prob_fission=0 prob_fusion=1 fusion_test_flag=true", &[FIVE_APART], &[]));
    let is_a_turn = |child: &Child, left: u32| {
        let part = Genome::from_fn(5, 5, |x, y| child.genome.is_live(left + x, y)).unwrap();
        assert_eq!(part.population(), 5);
        (0..8).any(|turn| part.turned(turn) == genome(FIVE_APART))
    };
    assert!(children[..200].iter().all(|child| is_a_turn(child, 0)));
    assert!(count(&children[..200], |child| is_a_turn(child, 6)) < 3);
}

#[test]
fn the_area_cap_rises_and_then_stays() {
    let parameters = Parameters::default();
    assert_eq!(parameters.area_cap(0), 120.0);
    assert_eq!(parameters.area_cap(20_000), 120.0 + 50.0 * 20_000.0 / 20_001.0);
    assert_eq!(parameters.area_cap(20_001), 170.0);
    assert_eq!(parameters.area_cap(u64::MAX), 170.0);
}
