use super::super::operators::*;
use super::operators::{assert_outcomes, cutting, outcomes};
use super::*;
use crate::Rule;
use crate::model::contest::drive;
use crate::model::random::Stream;
use crate::model::roles::has_outsider;

fn is_valid(rows: &str) -> bool {
    genome(rows).invalidity().is_none()
}

/// The rows with each partner's number, from 1, in its cells.
fn numbered(genome: &Genome) -> String {
    let mut rows = vec![vec!['|'; genome.width() as usize]; genome.height() as usize];
    for (cells, number) in genome.partners().iter().zip('1'..) {
        cells.iter().for_each(|&(x, y)| rows[y as usize][x as usize] = number);
    }
    Vec::from_iter(rows.iter().map(String::from_iter)).join("/")
}

#[test]
fn flip_skips_borders() {
    assert_outcomes(|stream| Some(flip(&genome("O|."), 0.0, stream)), &[(".|.", 0.5), ("O|O", 0.5)]);
    assert_outcomes(|stream| Some(flip(&genome("O|."), 1.0, stream)), &[(".|O", 1.0)]);
}

#[test]
fn grow_carries_borders_on() {
    let sides = ["OO|OO/.O|.O", "OOO|O/O.O|.", "OO|O/OO|O/.O|.", "OO|O/.O|./OO|O"].map(|rows| (rows, 0.25));
    assert_outcomes(|stream| grow(&genome("OO|O/.O|."), 1.0, stream), &sides);
}

#[test]
fn shrink_takes_a_border_that_it_lays_bare() {
    let shrunk = |rows, expected| assert_outcomes(|stream| Some(shrink(&genome(rows), 2, 2, stream)), expected);
    shrunk("OO|O/.O|.", &[("O|O/O|.", 0.25), ("OO/.O", 0.25), ("OO|O/.O|.", 0.5)]);
    shrunk("O|O/.|O", &[("O|/.|", 0.25), ("|O/|O", 0.25), ("O|O/.|O", 0.5)]);
    shrunk("O./||/OO/.O", &[("OO/.O", 0.25), ("O./||/OO", 0.25), ("O./||/OO/.O", 0.5)]);
    assert!(is_valid("O|/.|") && genome("O|/.|").partners().len() == 1 && !is_valid("|O/|O"));
}

#[test]
fn similarity_needs_the_same_borders() {
    let similarity = |rows| genome("OO|O/.O|.").similarity(&genome(rows));
    assert_eq!((similarity("OO|O/OO|."), similarity("OO.O/.O..")), (0.875, 0.0));
}

#[test]
fn fusion_lengthens_every_border_that_reaches_the_top() {
    for (left, right, whole, partners, valid) in [
        ("OO/.O", "O./O./OO", "OO|O./.O|O./..|OO", "11|22/11|22/11|22", true),
        ("O|O/.|O", "O./O./OO", "O|O|O./.|O|O./.|.|OO", "1|2|33/1|2|33/1|2|33", true),
        ("OO/||/O.", "O./OO", "OO|O./|||OO/O.|..", "11|33/|||33/22|33", true),
        ("O|O/|||/OOO", "O/O/O", "O|O|O/||||O/O|O|O", "1|3|5/||||5/2|4|5", true),
        ("O|O/|||/.OO", "O/O/O", "O|O|O/||||O/.|O|O", "1|3|5/||||5/2|4|5", false),
    ] {
        let (found, seam) = joined(&genome(left), &genome(right), true).unwrap();
        assert_eq!((&found, seam), (&genome(whole), genome(left).width()));
        assert_eq!((numbered(&found).as_str(), is_valid(whole)), (partners, valid));
    }
}

#[test]
fn fission_drops_the_first_column_or_cuts_at_the_first_border() {
    let cut = |kind, rows, expected| {
        let parameters = Parameters { borders: true, ..cutting(kind, 2) };
        assert_outcomes(|stream| fission(&genome(rows), &parameters, stream), expected);
    };
    cut(Fission::Published, "OO|O./.O|OO", &[("O|O./O|OO", 1.0)]);
    cut(Fission::Published, ".OO/OO.", &[("OO/O.", 1.0)]);
    cut(Fission::Published, "O|OO/.|.O", &[("|OO/|.O", 1.0)]);
    cut(Fission::Published, "OO/.O", &[("none", 1.0)]);
    cut(Fission::Seam, "OO|O./.O|OO", &[("OO/.O", 0.5), ("O./OO", 0.5)]);
    cut(Fission::Seam, "OO.O./.O.OO", &[("none", 1.0)]);
    assert!(!is_valid("|OO/|.O"));
}

#[test]
fn crossover_keeps_the_borders_that_mates_share() {
    let children = outcomes(|stream| Some(crossover(&genome("OO|O/OO|O"), &genome("..|./..|."), stream)));
    assert!(children.len() > 4 && children.keys().all(|rows| genome(rows).has_borders_of(&genome("OO|O/OO|O"))));
}

/// Without selection, and with small sparse genomes that fuse often, every kind of invalid child is drawn.
#[test]
fn no_operator_yields_an_invalid_genome() {
    for (seed, variant) in ["fission=published", "fission=seam", "layer=2", "mutation_rate=0"].iter().enumerate() {
        let small = "s_xspan=2 s_yspan=2 min_s_xspan=1 min_s_yspan=1 max_area_first=60 min_similarity=0";
        let given =
            format!("rng_seed={seed} borders=true pop_size=30 prob_fusion=0.2 prob_fission=0.1 {small} {variant}");
        let mut overrides = overrides(&given);
        (overrides.given_fitness, overrides.from) = (true, ["O./.O", "O|O", "O"].map(genome).into());
        let (mut evolution, mut engine) = (Evolution::begin(overrides.setup().unwrap()).unwrap(), engine());
        evolution.rate(&[0.0; 30]).unwrap();
        let (mut luck, mut most_partners, mut replaced_by_flips) = (Stream::from_seed(seed as u64), 0, 0);
        for _ in 0..4000 {
            let child = Child {
                fitness: Some(0.0),
                replaces: Some(evolution.population()[luck.below(30)].id),
                ..evolution.breed()
            };
            assert_eq!(child.genome.invalidity(), None, "{child:?}");
            assert!(child.seam.is_none_or(|seam| child.genome.is_seam(seam)), "{child:?}");
            most_partners = most_partners.max(child.genome.partners().len());
            replaced_by_flips += usize::from(child.drawn == Operator::Shrink || child.drawn == Operator::Fission)
                * usize::from(child.operator == Operator::Flip && child.parent_b.is_none());
            evolution.insert(child, &mut engine).unwrap();
        }
        assert!(replaced_by_flips > 0 && (most_partners > 3 || *variant == "layer=2"), "{variant}");
    }
}

#[test]
fn borders_change_no_game_and_count_only_in_their_model() {
    let founded = |assignments: &str, rows| {
        let mut overrides = overrides(&format!("rng_seed=1 pop_size=4 {assignments}"));
        overrides.from = vec![genome(rows), genome(".OO/OO./.O.")];
        overrides.setup().and_then(|setup| Evolution::new(setup, &mut engine()))
    };
    let [with, without] = ["borders=true", "borders=false"].map(|model| founded(model, "OOO|O/..O|O/.O.|O").unwrap());
    assert_eq!(with.scores().unwrap(), without.scores().unwrap());
    assert!(with.population()[0].genome.has_borders() && !without.population()[0].genome.has_borders());
    for (assignments, rows, cause) in [
        ("borders=true", "O|.", "genome 1 of from is not valid with borders: a partner has no live cell"),
        ("", "O|O", "genome 1 of from has borders"),
        ("borders=true", "|O", "top-left"),
        ("borders=true fusion_test_flag=true", "O", "wreck"),
        ("mutual_benefit_flag=true", "O", "needs borders"),
    ] {
        assert!(founded(assignments, rows).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn an_outsider_lowers_the_fitness_of_its_symbiote_but_not_its_scores() {
    let penalty = "borders=true mutual_benefit_flag=true mutual_benefit_penalty_factor=0.25";
    let mut overrides = overrides(&format!("rng_seed=1 pop_size=6 num_generations=1 prob_fusion=0.3 {penalty}"));
    // The R-pentomino alone grows by 151 cells in 1,000 steps.
    overrides.from = [".OO|O/OO.|./.O.|.", ".OO../OO.../.O..."].map(genome).into();
    let mut evolution = Evolution::new(overrides.setup().unwrap(), &mut engine()).unwrap();
    assert!(has_outsider(&overrides.from[0], Rule::LIFE));
    for _ in 0..2 {
        for (member, row) in evolution.population().iter().zip(evolution.scores().unwrap()) {
            let factor = if has_outsider(&member.genome, Rule::LIFE) { 0.25 } else { 1.0 };
            assert!((member.fitness - factor * row.iter().sum::<f64>() / 6.0).abs() < 1e-12);
        }
        assert!(evolution.elite().is_sorted_by(|a, b| a.fitness >= b.fitness));
        drive(&mut engine(), std::slice::from_mut(&mut evolution)).unwrap();
    }
}
