use std::fs;

use serde_json::{Value, json};
use symlife::Genome;

use super::copy_data;
use crate::support::{Row, Scratch};

const PY2_LOG: &str = "log-2026-12-25-06h-10m-57s";
const PY3_LOG: &str = "log-2026-12-25-06h-17m-24s";

fn rows(birth: &Row) -> Value {
    let side = |name: &str| birth[name].parse().unwrap();
    json!(Genome::from_rle_body(side("width"), side("height"), &birth["rle"]).unwrap().rows())
}

#[test]
fn both_pythons_give_their_elites() {
    for (python, log) in [("py2", PY2_LOG), ("py3", PY3_LOG)] {
        let scratch = Scratch::new();
        let expected = copy_data(&scratch, &format!("model-s/{python}"), "old");
        assert_eq!(scratch.json("import old --out run")["generations"], 3);
        let (births, elite) = (scratch.table("run/births.csv"), scratch.table("run/elite.csv"));
        assert_eq!(elite.len(), 16);
        for (index, member) in elite.iter().enumerate() {
            let seed = &expected[&format!("{log}-pickle-{}.bin", member["generation"])][index % 4];
            let id = seed["id"].as_u64().map_or(index, |id| id as usize);
            assert_eq!((&member["id"], &member["rank"]), (&id.to_string(), &(index % 4).to_string()));
            assert_eq!(member["fitness"].parse().ok(), seed["fitness"].as_f64());
            assert_eq!(rows(&births[id]), seed["rows"]);
        }
        let manifest = scratch.read("run/run.json");
        assert!(manifest.contains("\"import\"") && manifest.contains("\"pop_size\": 12"), "{manifest}");
    }
}

#[test]
fn stored_seeds_become_births() {
    let scratch = Scratch::new();
    let expected = copy_data(&scratch, "model-s/py3", "old");
    assert_eq!(scratch.stderr(0, "import old --out run"), "");
    let (births, seeds) = (scratch.table("run/births.csv"), expected["all_seed_storage.bin"].as_array().unwrap());
    assert_eq!(births.len(), seeds.len());
    for (birth, seed) in births.iter().zip(seeds) {
        assert_eq!((&birth["id"], rows(birth)), (&seed["id"].to_string(), seed["rows"].clone()));
        assert_eq!(json!(["parent_a", "parent_b"].map(|key| birth[key].parse().unwrap_or(-1))), seed["parents"]);
        let is_founder = seed["birth_type"] == "random";
        assert_eq!(birth["fitness"].parse().ok(), seed["fitness"].as_f64().filter(|_| !is_founder));
        assert!(!birth["operator"].is_empty());
        assert_eq!(birth["operator"] == "founder", is_founder);
        assert_eq!(birth["operator"] == "crossover", seed["birth_type"] == "sexual");
        assert_eq!(!birth["seam"].is_empty(), seed["birth_type"] == "fusion");
    }
    // Both have two borders, and the first was mutated after its fusion.
    assert_eq!([&births[39]["seam"], &births[40]["seam"]], ["6", "5"]);
    assert_eq!(["generation", "fitness_a", "fitness_b"].map(|key| &births[17][key]), ["1", "0.625", "0.417"]);
}

#[test]
fn several_logs_need_a_choice_and_share_the_storage() {
    let scratch = Scratch::new();
    copy_data(&scratch, "model-s/py2", "old");
    copy_data(&scratch, "model-s/py3", "old");
    let message = scratch.stderr(2, "import old --out run");
    assert!(message.contains("--log") && message.contains(PY2_LOG) && message.contains(PY3_LOG), "{message}");
    assert!(scratch.stderr(2, "import old --out run --log other").contains(PY2_LOG));
    assert_eq!(scratch.json(&format!("import old --out two --log {PY2_LOG}.txt"))["births"], 16);

    // An earlier run in the same folder, which was stopped after its first seed.
    let storage = fs::read(scratch.path("old/all_seed_storage.bin")).unwrap();
    let first = storage.windows(3).position(|bytes| bytes == b".\x80\x04").unwrap() + 1;
    scratch.write("old/all_seed_storage.bin", [&storage[..first], &storage].concat());
    assert_eq!(scratch.json(&format!("import old --out three --log old/{PY3_LOG}"))["births"], 49);
}

#[test]
fn windows_line_ends_change_nothing() {
    let scratch = Scratch::new();
    copy_data(&scratch, "model-s/py2", "old");
    scratch.ok("import old --out clean");
    for file in [format!("old/{PY2_LOG}.txt"), format!("old/{PY2_LOG}-pickle-1.bin")] {
        scratch.write(&file, scratch.read(&file).replace('\n', "\r\n"));
    }
    scratch.ok("import old --out converted");
    for file in ["births.csv", "elite.csv", "run.json"] {
        assert_eq!(scratch.read(&format!("clean/{file}")), scratch.read(&format!("converted/{file}")));
    }
}

#[test]
fn damage_is_refused_before_anything_is_written_or_skipped_on_request() {
    for (file, generations) in [(format!("{PY3_LOG}-pickle-3.bin"), 2), ("all_seed_storage.bin".into(), 3)] {
        let scratch = Scratch::new();
        copy_data(&scratch, "model-s/py3", "old");
        let whole = fs::read(scratch.path(&format!("old/{file}"))).unwrap();
        scratch.write(&format!("old/{file}"), &whole[..whole.len() - 100]);
        let message = scratch.stderr(2, "import old --out run");
        assert!(message.contains(&file) && message.contains("cut short"), "{message}");
        assert!(!scratch.path("run").exists());
        assert_eq!(scratch.json("import old --out run --skip-damaged")["generations"], generations);
    }
}

#[test]
fn what_is_missing_or_in_the_way_is_named() {
    let scratch = Scratch::new();
    copy_data(&scratch, "model-s/py2", "old");
    assert!(scratch.stderr(2, "import nowhere --out run").contains("nowhere"));
    assert!(scratch.stderr(2, "import . --out run").contains("no Model-S log"));
    scratch.stderr(2, "import old --out old");
    fs::remove_file(scratch.path(&format!("old/{PY2_LOG}-pickle-1.bin"))).unwrap();
    assert!(scratch.stderr(0, "import old --out run").contains("from generation 1"));
    assert!(scratch.stderr(2, "import old --out run").contains("already holds a run"));
    fs::remove_file(scratch.path(&format!("old/{PY2_LOG}.txt"))).unwrap();
    assert!(scratch.stderr(2, "import old --out other").contains(".txt is missing"));
}
