use super::*;

const FITNESS: [f64; 8] = [0.91, 0.87, 0.95, 0.93, 0.89, 0.96, 0.84, 0.9];

fn anova(groups: &[Vec<f64>]) -> Option<GroupTest> {
    welch_anova(&groups.iter().map(|group| Estimate::of(group, 0.0)).collect::<Option<Vec<_>>>()?)
}

#[track_caller]
fn assert_close<const N: usize>(ours: [f64; N], scipy: [f64; N]) {
    for (ours, scipy) in ours.into_iter().zip(scipy) {
        assert!((ours / scipy - 1.0).abs() < 1e-7, "{ours} is not {scipy}");
    }
}

/// The values are those of SciPy 1.17.1's `ttest_ind(a, b, equal_var=False)`.
#[test]
fn welch_equals_scipy() {
    let welch = |a: &[f64], b: &[f64]| welch_test(a, b).map(|w| [w.t, w.degrees_of_freedom, w.p]).unwrap();
    assert_close(
        welch(&FITNESS, &[0.83, 0.88, 0.74, 0.79, 0.91]),
        [2.2649476349412296, 5.7824939171929675, 0.06575578010433736],
    );
    assert_close(welch(&[1.0, 2.0], &[10.0, 30.0, 20.0]), [-3.192345062413932, 2.029884138034471, 0.08406434109334633]);
    assert_close(welch(&[25.0; 3], &[31.5, 28.0, 40.25, 33.0]), [-3.177528225623225, 3.0, 0.05018924701180437]);
    assert_close(
        welch(&[1000.1, 1000.2, 1000.3, 1000.15, 1000.25, 1000.22], &[1.0, 1.1, 1.2, 0.9, 1.05, 1.15]),
        [18919.484157895047, 8.65374577621391, 2.9153886224609276e-34],
    );
}

/// The values are those of SciPy 1.17.1's `pearsonr`.
#[test]
fn pearson_equals_scipy() {
    let pearson = |xs: &[f64], ys: &[f64]| correlation(xs, ys).map(|c| [c.r, c.p]).unwrap();
    assert_close(
        pearson(&FITNESS, &[88.0, 41.0, 120.0, 97.0, 60.0, 101.0, 52.0, 49.0]),
        [0.8638604327602137, 0.005681479153485335],
    );
    assert_close(pearson(&[1.0, 2.0, 3.0], &[3.0, 1.0, 0.5]), [-0.944911182523068, 0.21229561500965663]);
    assert_close(
        pearson(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[2.001, 3.999, 6.0, 8.002, 9.999, 12.0]),
        [0.9999999521047418, 3.4409335826958365e-15],
    );
}

#[test]
fn samples_that_cannot_be_tested_give_no_result() {
    assert_eq!(welch_test(&[1.0], &FITNESS), None);
    assert_eq!(welch_test(&[0.1; 3], &[0.7; 7]), None);
    assert_eq!(welch_test(&[1.0, f64::NAN], &FITNESS), None);
    assert_eq!(correlation(&[0.1; 8], &FITNESS), None);
    assert_eq!(correlation(&[1.0, 2.0], &[2.0, 1.0]), None);
    assert_eq!(correlation(&FITNESS, &FITNESS), Some(Correlation { r: 1.0, p: 0.0 }));
    assert_eq!(welch_test(&FITNESS, &FITNESS).unwrap().p, 1.0);
}

#[test]
fn groups_that_cannot_be_tested_give_no_result() {
    let (flat, single) = ([vec![1.0; 3], vec![1.0; 3]], [vec![1.0], vec![2.0]]);
    for groups in [&flat[..], &single, &[FITNESS.to_vec()]] {
        assert!(anova(groups).is_none() && kruskal_wallis(groups).is_none() && omega_squared(groups).is_none());
    }
    // A group without spread leaves only the ranks.
    let one_flat = [vec![1.0; 3], FITNESS.to_vec()];
    assert!(anova(&one_flat).is_none() && kruskal_wallis(&one_flat).is_some());
    assert_eq!(holm(&[0.5, 0.125, 0.75, 0.125]), [1.0, 0.5, 1.0, 0.5]);
}

#[test]
fn the_last_digit_is_no_evidence() {
    let (third, next) = (1.0 / 3.0, f64::next_up(1.0 / 3.0));
    for groups in [[vec![third; 4], vec![next; 4]], [vec![third, third, next], vec![next, next, next.next_up()]]] {
        assert!(anova(&groups).is_none() && kruskal_wallis(&groups).is_none() && omega_squared(&groups).is_none());
        assert!(welch_test(&groups[0], &groups[1]).is_none() && hedges_g(&groups[0], &groups[1]).is_none());
    }
    assert_eq!(correlation(&[third, third, next, next], &[1.0, 2.0, 3.0, 4.0]), None);
    let h = |third| kruskal_wallis(&[vec![next; 3], vec![third, third, 0.5]]).unwrap().statistic;
    assert_eq!(h(third), h(next));
}
