//! `census`, `roles` and `lineage`.

use serde_json::{Value, json};

use crate::support::Scratch;

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

/// A small run in which many births are fusions.
fn evolved() -> Scratch {
    let scratch = Scratch::new();
    let sizes =
        "--set pop_size=10 --set elite_size=4 --set prob_fusion=0.3 --set max_area_first=60 --set max_area_last=60";
    scratch.ok(&format!("evolve --out run --generations 12 --rng-seed 1 --threads 1 --set steps=40 {sizes}"));
    scratch
}

#[test]
fn a_census_names_objects_or_says_why_it_cannot() {
    let scratch = Scratch::new();
    let ash = scratch.json("census pi-heptomino");
    assert_eq!((&ash["settled"], &ash["objects"]), (&json!(true), &json!({"xs4_33": 6, "xp2_7": 5, "xs8_6996": 2})));
    assert!(scratch.ok("census pi-heptomino").contains("6  block    xs4_33"));
    assert!(scratch.ok("census diehard").contains("no objects"));
    let gun = scratch.json("census gosper-glider-gun");
    assert_eq!(
        (&gun["settled"], &gun["unsettled"], &gun["objects"]),
        (&json!(false), &json!("steady_growth"), &json!({}))
    );
    assert!(scratch.ok("census acorn --max-steps 500").contains("has not settled after 500 steps"));
}

#[test]
fn roles_come_from_marked_partners() {
    let scratch = Scratch::new();
    scratch
        .write("trio.cells", ".....|..o.|..oo\nooo.o|.o..|o.o.\noo.oo|.o..|o..o\n.....|.oo.|..o.\n.oo..|....|.ooo\n");
    let found = scratch.json("roles trio.cells");
    assert_eq!(column(&found["partners"], "growth_alone"), [22, 50, 94]);
    assert_eq!(column(&found["partners"], "manager_2022"), [false, false, true]);
    assert_eq!(column(&found["partners"], "manager_2021"), [&Value::Null; 3]);
    assert!(scratch.ok("roles trio.cells").contains("manager, outsider, ensemblist"));
    assert!(scratch.json("roles trio.cells --seam 5")["partners"][1]["manager_2021"].is_boolean());
    assert!(scratch.stderr(2, "roles acorn").contains("no marked partners"));
    assert!(scratch.stderr(2, "roles acorn --seam 1").contains("live cell"));
}

#[test]
fn a_fusions_partners_grow_alone_as_its_parents_do() {
    let scratch = evolved();
    let births = scratch.table("run/births.csv");
    let fusion = births.iter().find(|birth| birth["operator"] == "fusion").unwrap();
    let growth = |parent: &str| {
        let population =
            |steps| scratch.json(&format!("step run:{} --steps {steps}", fusion[parent]))["population"].as_i64();
        population(1000).unwrap() - population(0).unwrap()
    };
    let found = scratch.json(&format!("roles run:{}", fusion["id"]));
    assert_eq!(column(&found["partners"], "growth_alone"), [growth("parent_a"), growth("parent_b")]);
}

#[test]
fn a_lineage_agrees_with_the_table_of_births_in_every_format() {
    let scratch = evolved();
    let lineage = scratch.json("lineage run:best");
    let mut expected = std::collections::BTreeSet::from([lineage["subjects"][0].as_u64().unwrap()]);
    let best = scratch.read("run/elite.csv");
    assert!(best.contains(&format!("\n12,0,{},", expected.first().unwrap())));
    for birth in scratch.table("run/births.csv").iter().rev() {
        if expected.contains(&birth["id"].parse().unwrap()) {
            expected.extend(["parent_a", "parent_b"].iter().filter_map(|parent| birth[*parent].parse::<u64>().ok()));
        }
    }
    assert!(
        column(&lineage["ancestors"], "id").into_iter().eq(&expected.iter().map(|&id| json!(id)).collect::<Vec<_>>())
    );

    scratch.ok("lineage run:best --out tree.csv");
    assert_eq!(scratch.read("tree.csv").lines().count(), 1 + expected.len());
    assert_eq!(scratch.ok("lineage run:best --to dot --all").matches("generation").count(), expected.len());
    assert!(scratch.ok("lineage run:best").contains("founder"));
    assert_eq!(scratch.json("lineage run:elite")["subjects"].as_array().unwrap().len(), 4);
    assert!(scratch.stderr(2, "lineage acorn").contains("RUN:ID"));
    assert!(scratch.stderr(2, "lineage run:99999").contains("99999"));
}
