use symlife::analysis::welch_test;

use super::TINY;
use crate::support::Scratch;

#[test]
fn runs_with_equal_parameters_form_a_group() {
    let scratch = Scratch::new();
    for (seed, layer) in [(1, 1), (2, 4), (3, 1), (4, 4)] {
        scratch.evolve_tiny(&format!("runs/{seed}"), &format!("--rng-seed {seed} --layer {layer}"));
    }
    // A run that is named twice counts once.
    let printed = scratch.json("report runs runs/1 --out page.html --figures figures");
    assert_eq!(printed["path"], "page.html");
    let page = scratch.read("page.html");
    assert_eq!(page.matches("<title>The best genome of").count(), 4);
    assert!(!page.contains("NaN") && !page.contains("<script") && !page.contains("class=\"published\""));
    let is_inside = |link: &str| link.starts_with("data:") || link.starts_with('#');
    assert!(page.split(" href=\"").skip(1).all(is_inside) && page.split(" src=\"").skip(1).all(is_inside));

    let curve = "figures/figure-6-fitness.csv";
    assert_eq!(scratch.csv_column(curve, "group"), [["layer1"; 4], ["layer4"; 4]].concat());
    assert_eq!(scratch.csv_column(curve, "runs"), ["2"; 8]);
    assert!(scratch.read("figures/figure-6-fitness.svg").starts_with("<svg xmlns"));

    let mean_fitness = |run: u32| {
        let rows = scratch.json(&format!("analyze runs/{run} --measure fitness"));
        rows.as_array().unwrap().iter().map(|row| row["value"].as_f64().unwrap()).sum::<f64>() / 4.0
    };
    let p = welch_test(&[1, 3].map(mean_fitness), &[2, 4].map(mean_fitness)).unwrap().p;
    let shown: f64 = scratch.csv_column("figures/table-2-welch-tests.csv", "value")[2].parse().unwrap();
    assert!((shown - p).abs() < 1e-9, "{shown} is not {p}");
}

#[test]
fn published_values_stand_beside_the_papers_parameters() {
    let scratch = Scratch::new();
    for seed in 1..=2 {
        scratch.ok(&format!("evolve --out run/{seed} --layer 1 --generations 0 --rng-seed {seed} --set scoring=total"));
    }
    scratch.ok("report run --figures figures");
    assert_eq!(scratch.csv_column("figures/overview.csv", "published")[1..5], ["0.802", "25", "0.532", "0.0092"]);
    assert!(scratch.read("run/report.html").contains("runs of another length are not tested"));

    scratch.ok("report run/1");
    assert!(!scratch.read("run/1/report.html").contains("class=\"published\""), "one short run is set beside them");
}

#[test]
fn the_page_says_where_a_run_departs_from_the_published_program() {
    let scratch = Scratch::new();
    let departures = |run: &str, flags: &str| {
        for seed in 1..=2 {
            scratch.ok(&format!("evolve --out {run}/{seed} --generations 0 --rng-seed {seed} {flags}"));
        }
        scratch.ok(&format!("report {run}"));
        let page = scratch.read(&format!("{run}/report.html"));
        assert!(page.contains("published value"));
        ["(fission = seam)", "(fusion_acceptance = strict)"].map(|departure| page.contains(departure))
    };
    assert_eq!(departures("default", ""), [true, false]);
    assert_eq!(departures("tested", "--immediate-symbiosis-flag --fission published"), [false, true]);
}

#[test]
fn a_parameter_that_is_never_used_parts_no_group() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("runs/1", "--rng-seed 1 --layer 3");
    scratch.evolve_tiny("runs/2", "--rng-seed 2 --layer 3 --fission published --fusion-acceptance published");
    scratch.ok("report runs --figures figures");
    assert_eq!(scratch.csv_column("figures/figure-6-fitness.csv", "runs"), ["2"; 4]);
}

#[test]
fn names_stay_text() {
    let scratch = Scratch::new();
    scratch.write("patterns/&lt;.cells", ".OO\nOO.\n.O.\n");
    let design = "title = '<script>1</script>'\nreplicates = 1\npatterns = 'patterns'\n[configurations.'=a&b,c']";
    scratch.write("study.toml", format!("{TINY}{design}"));
    scratch.ok("experiment study.toml --out out --rng-seed 1");
    let page = scratch.read("out/report.html");
    assert!(!page.contains("<script") && !page.contains("a&b") && page.contains(">&amp;lt;.cells<"));
    assert!(scratch.read("out/figures/figure-7-area.svg").contains(">=a&amp;b,c<"));
    for table in ["measures.csv", "figures/figure-7-area.csv", "figures/overview.csv"] {
        assert!(scratch.read(&format!("out/{table}")).lines().nth(1).unwrap().starts_with("\"'=a&b,c"), "{table}");
    }
}

#[test]
fn subfolders_are_groups_and_are_tested_on_the_chosen_measure() {
    let scratch = Scratch::new();
    for (seed, run) in ["ours/1", "ours/2", "theirs\u{FFFE}/a", "theirs\u{FFFE}/b"].into_iter().enumerate() {
        scratch.evolve_tiny(&format!("study/{run}"), &format!("--rng-seed {seed}"));
    }
    scratch.ok("report study --figures figures --test fitness --test-mean");
    assert_eq!(scratch.csv_column("figures/outcome-by-group.csv", "group"), ["ours", "theirs\u{FFFE}"]);
    assert!(!scratch.read("figures/outcome-by-group.svg").contains('\u{FFFE}'));
    let p = |table: &str| scratch.table(table).into_iter().find(|row| row["column"] == "p").unwrap()["value"].clone();
    assert_eq!(p("figures/outcome-pairs.csv"), p("figures/table-2-welch-tests.csv"));
    assert!(scratch.read("study/report.html").contains("in external fitness averaged over the generations"));

    assert!(scratch.stderr(0, "report study/ours --test area").contains("nothing is tested"));
    assert!(scratch.stderr(2, "report study --test roles").contains("--test is roles"));
}

#[test]
fn a_counter_is_shown_with_its_opponents_and_its_champion() {
    let scratch = Scratch::new();
    scratch.write("tiny.toml", TINY);
    let closing =
        scratch.json("evolve --config tiny.toml --out run --against glider block --num-trials 4 --rng-seed 1");
    scratch.ok("report run --figures figures");
    let (page, champion) = (scratch.read("run/report.html"), &closing["champion"]);
    let score = format!(
        "takes {:.0}% of the points against its 2 opponents, in 400 fresh games",
        100.0 * champion["score"].as_f64().unwrap()
    );
    for shown in
        ["The cells of glider", "The cells of block", "The cells of the champion", "against the first opponent", &score]
    {
        assert!(page.contains(shown), "{shown}");
    }
    assert_eq!(scratch.csv_column("figures/score.csv", "generation"), ["0", "1", "2", "3"]);
    assert!(!page.contains("Progress or cycles"), "three generations show no trend");
}
