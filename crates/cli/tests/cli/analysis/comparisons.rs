//! What a report may say of the differences between groups.

use super::TINY;
use crate::support::Scratch;

fn experiment(design: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("study.toml", design);
    scratch.ok("experiment study.toml --out out --rng-seed 1");
    scratch
}

/// The rows of a table that have a value in this column, with that value.
fn column(scratch: &Scratch, file: &str, name: &str) -> Vec<(String, f64)> {
    let cells = scratch.table(file).into_iter().filter(|cell| cell["column"] == name);
    cells.filter_map(|cell| Some((cell["row"].clone(), cell["value"].parse().ok()?))).collect()
}

#[test]
fn runs_of_nothing_but_acorns_do_not_differ() {
    let scratch = experiment(
        "replicates = 4\nnum_generations = 0\npop_size = 10\nfrom = ['acorn']\n[grid]\nelite_size = [3, 10]",
    );
    // Every run of a group plays the same games, and the two groups' luck differs.
    let means = column(&scratch, "out/figures/outcome.csv", "Mean");
    assert_ne!(means[0].1, means[1].1);
    let [(test, p)] = &column(&scratch, "out/figures/outcome-across-groups.csv", "p")[..] else { panic!("one test") };
    assert!(test == "Welch's ANOVA" && *p > 0.05, "{test}: {p}");
    assert!(scratch.read("out/report.html").contains("no clear difference in strength"));
    let lows = column(&scratch, "out/figures/outcome.csv", "From");
    assert!(lows[0].1 < means[0].1 - 0.1, "72 games are too few for {lows:?}");

    let page = scratch.ok("report out --test fitness --rng-seed 5 --out -");
    assert!(page.contains("cannot be tested for a difference in external fitness"), "one seed is one draw");

    let densities =
        [3, 10].map(|size| scratch.csv_column(&format!("out/elite_size={size}/1/generations.csv"), "density"));
    assert_ne!(densities[0], densities[1]);
    let page = scratch.ok("report out --test density --figures figures --out -");
    assert!(page.contains("show no difference in density") && !page.contains("The groups differ"));
    assert_eq!(column(&scratch, "figures/outcome-pairs.csv", "Difference")[0].1, 0.0);
}

#[test]
fn a_pair_without_spread_keeps_its_difference() {
    let groups = "[configurations.a]\n[configurations.b]\ns_xspan = 9\n[configurations.c]\nlayer = 2\n\
        prob_flip = 0.1\nprob_grow = 0.8\nprob_shrink = 0.1";
    let scratch = experiment(&format!("replicates = 3\nnum_generations = 2\npop_size = 8\nlayer = 1\n{groups}"));
    let page = scratch.ok("report out --test area --figures figures --out -");
    let differences = column(&scratch, "figures/outcome-pairs.csv", "Difference");
    assert_eq!((differences.len(), &differences[0]), (3, &("a and b".into(), -20.0)));
    assert_eq!(column(&scratch, "figures/outcome-pairs.csv", "p").len(), 2);
    assert!(page.contains("The difference of 1 pair stands without a test"));
}

#[test]
fn strength_is_tested_and_pooled_only_within_a_rule() {
    let grid = "[grid]\nlayer = [1, 4]\nrule = ['B3/S23', 'B37/S23']\nmutation_rate = [0.1, 0.2]";
    let scratch = experiment(&format!("{TINY}replicates = 2\n{grid}"));
    let is_within_a_rule = |(pair, _): &(String, f64)| pair.matches("B37").count() != 1;
    for table in ["outcome-pairs", "table-2-welch-tests"] {
        let pairs = column(&scratch, &format!("out/figures/{table}.csv"), "p");
        assert!(!pairs.is_empty() && pairs.iter().all(is_within_a_rule), "{pairs:?}");
    }
    let tests = column(&scratch, "out/figures/outcome-across-groups.csv", "df between");
    assert!(tests.iter().all(|(test, freedom)| test.contains("with rule = B3") && *freedom == 3.0), "{tests:?}");
    assert_eq!(
        scratch.read("out/report.html").matches("With rule = ").count(),
        2 * 2,
        "in the summary and the comparison"
    );
    let is_drawn = |name: &str| scratch.path(&format!("out/figures/outcome-by-{name}.svg")).exists();
    assert_eq!(["rule", "layer-and-rule", "layer"].map(is_drawn), [true, true, false]);

    // A box is the same size under any rule.
    scratch.ok("report out --test area --figures figures --out -");
    assert_eq!(column(&scratch, "figures/outcome-pairs.csv", "Difference").len(), 28);

    // Two replicates leave wide intervals.
    let ends = |name| Vec::from_iter(column(&scratch, "out/figures/outcome.csv", name).into_iter().map(|end| end.1));
    let lows = scratch.csv_column("out/figures/outcome-by-layer-and-rule.csv", "low");
    let all = [ends("From"), ends("To"), lows.iter().map(|low| low.parse().unwrap()).collect()].concat();
    assert!(all.contains(&0.0) && all.iter().all(|end| (0.0..=1.0).contains(end)), "{all:?}");
}

#[test]
fn a_run_that_is_repeated_or_cut_short_is_no_evidence() {
    let scratch = Scratch::new();
    for (run, seed) in [("a/1", 1), ("a/2", 2), ("a/3", 2), ("b/1", 3), ("b/2", 4)] {
        scratch.evolve_tiny(&format!("study/{run}"), &format!("--rng-seed {seed}"));
    }
    let page = scratch.ok("report study --test fitness --figures figures --out -");
    assert_eq!(column(&scratch, "figures/outcome.csv", "Runs"), [("a".into(), 2.0), ("b".into(), 2.0)]);
    assert!(page.contains("except for 1:"));

    let mut longer = symlife::evolution::Overrides::default();
    longer.set("num_generations", 4).unwrap();
    for run in ["study/b/1", "study/b/2"] {
        drop(symlife::run::Writer::open(scratch.path(run), &longer).unwrap());
    }
    let is_refused = || scratch.ok("report study --test fitness --out -").contains("No two of these groups can be");
    assert!(!is_refused(), "both groups are at generation 3");
    for run in 1..=3 {
        scratch.ok(&format!("evolve --out study/a/{run} --generations 4"));
    }
    assert!(is_refused(), "b has yet to reach generation 4");
}
