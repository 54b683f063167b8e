//! The journal version, and the study of 2022.

use super::TINY;
use crate::support::Scratch;

/// The values of one measure, at the last generation.
fn last(scratch: &Scratch, run: &str, measure: &str) -> f64 {
    scratch.ok(&format!("analyze {run} --measure {measure} --out rows.csv"));
    scratch.csv_column("rows.csv", "value").last().unwrap().parse().unwrap()
}

fn tiny_settings() -> String {
    TINY.lines().map(|line| format!(" --set {}", line.replace([' ', '\''], ""))).collect()
}

#[test]
fn a_finished_paper_extends_to_the_journal() {
    let scratch = Scratch::new();
    scratch.ok(&format!("experiment paper --out out --replicates 1 --rng-seed 1{}", tiny_settings()));
    let before = scratch.read("out/layer4/1/births.csv");
    let runs = &scratch.json("experiment journal --out out")["runs"];
    assert_eq!((runs.as_array().unwrap().len(), &runs[5]["configuration"]), (6, &"layer4-mutualism".into()));
    assert_eq!(scratch.read("out/layer4/1/births.csv"), before);
    assert!(scratch.read("out/layer4-mutualism/1/run.json").contains(r#""immediate_symbiosis_flag": true"#));
    let rows = scratch.table("out/measures.csv");
    assert_eq!(rows.iter().filter(|row| row["measure"] == "past_winners_top10").count(), 6 * 4);
}

#[test]
fn the_benefit_of_a_fusion_follows_from_its_row() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1");
    scratch.ok("analyze run --measure fusion_benefit --out rows.csv");
    let (births, rows) = (scratch.table("run/births.csv"), scratch.table("rows.csv"));
    assert!(!rows.is_empty());
    for row in rows {
        let fitness = |name: &str| births[row["id"].parse::<usize>().unwrap()][name].parse::<f64>().unwrap();
        let parts = ["fitness_a", "fitness_b"].into_iter().filter(|part| fitness(part) < fitness("fitness"));
        assert_eq!(row["value"].parse::<f64>().unwrap(), parts.count() as f64);
    }
}

#[test]
fn the_published_trio_counts_under_management_and_interaction() {
    let scratch = Scratch::new();
    scratch.write("trio.cells", ".....|..O.|..OO\nOOO.O|.O..|O.O.\nOO.OO|.O..|O..O\n.....|.OO.|..O.\n.OO..|....|.OOO");
    scratch.write("one.cells", "OO|\nO.|");
    scratch.ok(
        "evolve --out run --borders --from trio.cells one.cells acorn block --pop-size 4 --generations 0 --steps 1",
    );
    let measures = ["partners", "symbiotes", "management", "mutualism", "interaction", "live"];
    assert_eq!(measures.map(|measure| last(&scratch, "run", measure)), [1.5, 0.5, 0.25, 0.25, 0.5, 9.75]);
    assert_eq!(scratch.json("roles run:0")["partners"].as_array().unwrap().len(), 3);
    scratch.ok("show run:0 --out trio.rle");
    assert_eq!(scratch.json("show trio.rle")["marked_rows"][1], "OOO.O|.O..|O.O.");
}

#[test]
fn the_study_of_2022_has_families_and_a_section_of_the_report() {
    let scratch = Scratch::new();
    scratch
        .ok(&format!("experiment symbiotes --out out --replicates 3 --rng-seed 1{} --generations 8", tiny_settings()));
    assert!(scratch.read("out/report.html").contains("Do the traits spread in symbiotes?"));
    let found = scratch.json("families out");
    let fusions = (1..=3).flat_map(|run| scratch.csv_column(&format!("out/symbiotes/{run}/births.csv"), "operator"));
    let families = found["families"].as_array().unwrap();
    let counted = found["childless_fusions"].as_u64().unwrap() as usize + families.len();
    assert!(!families.is_empty() && counted == fusions.filter(|operator| operator == "fusion").count());
    assert!(families.iter().all(|family| family["least"]["children"] == 0 && family["most"]["children"] != 0));
    assert!(scratch.ok("families out").contains("Fisher's p"));
}

#[test]
fn his_curves_stand_under_ours_only_with_his_parameters() {
    let scratch = Scratch::new();
    for (run, options, is_his) in [("his", "", true), ("ours", "--mutation-rate 0.02", false)] {
        for seed in 1..=2 {
            scratch.ok(&format!("evolve --out {run}/{seed} --layer 1 --generations 1 --rng-seed {seed} {options}"));
        }
        scratch.ok(&format!("report {run} --figures {run}/figures"));
        assert_eq!(scratch.read(&format!("{run}/figures/figure-6-fitness.svg")).contains(r#"dasharray="4 3""#), is_his);
    }
}
