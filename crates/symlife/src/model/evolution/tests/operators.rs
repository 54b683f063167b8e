use std::collections::BTreeMap;

use super::super::operators::*;
use super::*;
use crate::model::random::{Purpose, Stream};

const TRIALS: usize = 4000;

/// How often each child comes out.
pub(super) fn outcomes(mut operator: impl FnMut(&mut Stream) -> Option<Genome>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for trial in 0..TRIALS {
        let child = operator(&mut Stream::new(1, Purpose::Birth).at(trial as u64));
        *counts.entry(child.map_or("none".into(), |child| child.marked_rows().join("/"))).or_default() += 1;
    }
    counts
}

#[track_caller]
pub(super) fn assert_outcomes(operator: impl FnMut(&mut Stream) -> Option<Genome>, expected: &[(&str, f64)]) {
    let counts = outcomes(operator);
    assert_eq!(counts.len(), expected.len(), "{counts:?}");
    expected.iter().for_each(|&(rows, probability)| assert_share(counts[rows], TRIALS, probability));
}

pub(super) fn cutting(fission: Fission, min_s_xspan: u32) -> Parameters {
    Parameters { fission, min_s_xspan, ..Parameters::default() }
}

#[test]
fn flip_changes_each_cell_by_chance_and_at_least_one() {
    let parent = genome("O.");
    assert_outcomes(|stream| Some(flip(&parent, 0.0, stream)), &[("..", 0.5), ("OO", 0.5)]);
    assert_outcomes(|stream| Some(flip(&parent, 0.4, stream)), &[("..", 0.42), ("OO", 0.42), (".O", 0.16)]);
    assert_outcomes(|stream| Some(flip(&parent, 1.0, stream)), &[(".O", 1.0)]);
}

#[test]
fn grow_adds_a_random_line_on_any_side() {
    let parent = genome(".O/..");
    let sides = [("O.O/O..", 0.25), (".OO/..O", 0.25), ("OO/.O/..", 0.25), (".O/../OO", 0.25)];
    assert_outcomes(|stream| grow(&parent, 1.0, stream), &sides);
    assert_share(outcomes(|stream| grow(&parent, 0.4, stream))["O.O/O.."], TRIALS, 0.25 * 0.16);
}

#[test]
fn shrink_removes_a_line_or_clones_at_the_minimum() {
    let parent = genome("OO./..O");
    let sides = [("O./.O", 0.25), ("OO/..", 0.25), ("..O", 0.25), ("OO.", 0.25)];
    assert_outcomes(|stream| Some(shrink(&parent, 1, 1, stream)), &sides);
    assert_outcomes(|stream| Some(shrink(&parent, 3, 1, stream)), &[("OO./..O", 0.5), sides[2], sides[3]]);
    assert_outcomes(|stream| Some(shrink(&parent, 5, 5, stream)), &[("OO./..O", 1.0)]);
}

#[test]
fn crossover_cuts_between_any_two_lines() {
    let (a, b) = (genome("OOO/OOO"), genome(".../..."));
    let columns = ["O../O..", "OO./OO.", ".OO/.OO", "..O/..O"].map(|rows| (rows, 0.125));
    let expected = [&columns[..], &[("OOO/...", 0.25), (".../OOO", 0.25)]].concat();
    assert_outcomes(|stream| Some(crossover(&a, &b, stream)), &expected);
}

#[test]
fn crossover_of_thin_genomes_uses_the_axis_that_it_has() {
    for (a, b, children) in [("OO", "..", ["O.", ".O"]), ("O/O", "./.", ["O/.", "./O"]), ("O", ".", ["O", "."])] {
        assert_outcomes(|stream| Some(crossover(&genome(a), &genome(b), stream)), &children.map(|rows| (rows, 0.5)));
    }
}

#[test]
fn fusion_turns_both_parts_and_leaves_a_dead_seam() {
    let (left, right) = (genome("O."), genome("OO"));
    let fuse = |stream: &mut Stream| {
        let (whole, seam) = fusion(&left, &right, false, stream)?;
        assert!(whole.cells().all(|(x, _)| x != seam));
        assert_eq!(whole.cells().filter(|&(x, _)| x < seam).count(), 1);
        Some(whole)
    };
    let wholes = ["O..OO", ".O.OO", "O..O/...O", ".O.O/...O", "O.OO/....", "..OO/O...", "O.O/..O", "..O/O.O"];
    assert_outcomes(fuse, &wholes.map(|rows| (rows, 0.125)));
}

#[test]
fn fission_cuts_at_the_first_sparsest_column_or_at_the_index_of_that_row() {
    let parent = genome("OO.O.O/O....O/O....O");
    let pieces = [("OO/O./O.", 0.5), ("O.O/..O/..O", 0.5)];
    assert_outcomes(|stream| fission(&parent, &cutting(Fission::Seam, 2), stream), &pieces);
    assert_outcomes(|stream| fission(&parent, &cutting(Fission::Seam, 3), stream), &[(pieces[1].0, 1.0)]);
    assert_outcomes(|stream| fission(&parent, &cutting(Fission::Seam, 4), stream), &[("none", 1.0)]);
    assert_outcomes(|stream| fission(&parent, &cutting(Fission::Published, 2), stream), &[(".O.O/...O/...O", 1.0)]);

    let tall = genome("OO/OO/OO/..");
    assert_outcomes(|stream| fission(&tall, &cutting(Fission::Published, 1), stream), &[("OO/OO/OO/..", 1.0)]);
    assert_outcomes(|stream| fission(&tall, &cutting(Fission::Published, 2), stream), &[("none", 1.0)]);
}

#[test]
fn no_operator_passes_the_longest_side() {
    let long = Genome::from_fn(Genome::MAX_SIDE, 1, |_, _| true).unwrap();
    let mut stream = Stream::new(1, Purpose::Birth);
    assert!((0..8).all(|_| fusion(&long, &long, false, &mut stream).is_none_or(|(whole, _)| whole.width() == 3)));
    assert!((0..8).all(|_| grow(&long, 0.5, &mut stream).is_none_or(|child| child.height() == 2)));
}

#[test]
fn an_operator_has_one_name_in_text_and_in_json() {
    for name in ["founder", "failed-fusion", "custom", "My shift"] {
        let operator: Operator = name.parse().unwrap();
        assert_eq!((operator.name(), operator.to_string()), (name, name.into()));
        assert_eq!(serde_json::json!(operator), name);
    }
}
