//! What `evolve` closes with and a report opens with.

use symlife::Genome;

use crate::support::Scratch;

const SMALL: &str = "--pop-size 20 --elite-size 5 --layer 1 --mutation-rate 0.1";
/// That of strength, so that a gain shows in it.
const BOARD: &str = "--torus 144x72 --steps 1296";

fn summary(scratch: &Scratch, folder: &str) -> String {
    scratch.ok(&format!("report {folder}"));
    let page = scratch.read(&format!("{folder}/report.html"));
    let (first, _) = page.split_once("<section").unwrap().1.split_once("</section>").unwrap();
    assert!(first.starts_with(" id=\"summary\""));
    first.into()
}

#[test]
fn the_terminal_and_the_report_tell_one_story_with_the_figures_of_analyze() {
    let scratch = Scratch::new();
    let printed = scratch.ok(&format!("evolve --out run {SMALL} {BOARD} --generations 10 --rng-seed 1"));
    let (summary, champion) = (summary(&scratch, "run"), &scratch.json("evolve --out run")["champion"]);
    let sentences = Vec::from_iter(printed.lines().skip_while(|line| !line.starts_with("The population")).take(7));
    assert_eq!(sentences[0], "The population got clearly stronger.");
    assert!(sentences[6].contains("the acorn") && sentences.iter().all(|sentence| summary.contains(sentence)));

    let strength = |at| scratch.json(&format!("analyze run --measure strength --at {at}"))[0]["value"].clone();
    assert_eq!([&champion["founders_strength"], &champion["elite_strength"]], [&strength(0), &strength(10)]);
    let against = |opponent: &str| {
        let played = scratch.json(&format!("play run:best {opponent} {BOARD} --trials 200 --rng-seed 1"));
        played["red_score"].as_f64().unwrap()
    };
    let ids = scratch.csv_column("run/elite.csv", "id");
    let founders = ids[..5].iter().map(|id| against(&format!("run:{id}"))).sum::<f64>() / 5.0;
    for (key, played) in [("against_founders", founders), ("against_acorn", against("acorn"))] {
        // The champion's 100 games have a standard error of at most 0.05.
        assert!((champion[key].as_f64().unwrap() - played).abs() < 0.15, "{key}");
    }
    assert!(summary.contains("src=\"data:image/gif;base64,R0lGOD"));
}

#[test]
fn the_first_ancestor_is_the_root_of_the_champions_line_and_plays_its_typical_game() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1 --generations 8");
    let lineage = scratch.json("lineage run:best --first-parents");
    let rows = scratch.json(&format!("show run:{}", lineage["roots"][0]))["rows"].clone();
    let root = Genome::from_rows(&serde_json::from_value::<Vec<String>>(rows).unwrap()).unwrap();
    let drawn = symlife::picture::Picture::of_genome(&root).to_svg("The cells of the first ancestor");
    let game = &scratch.json(&format!(
        "play run:best run:{} --torus 28x14 --steps 16 --pick typical --rng-seed 1",
        lineage["roots"][0]
    ))["game"];
    let [red, blue] = ["red", "blue"].map(|side| &game[side]);
    let ending = format!("to {red}, and blue from {} to {blue}. Only", game["blue_start"]);
    let summary = summary(&scratch, "run");
    assert!(summary.contains(&drawn) && summary.contains(&ending), "{ending}");
}

#[test]
fn no_gain_is_claimed_where_there_is_none() {
    let scratch = Scratch::new();
    assert!(scratch.ok(&format!("evolve --out run {SMALL} --generations 0")).contains("Nothing has evolved yet"));
    let founders = summary(&scratch, "run");
    assert!(founders.contains("itself one of the founders") && !founders.contains("typical game"));
    // Nothing that fits a box of 2 x 2 goes on growing.
    let printed = scratch.ok(&format!("evolve --out dead {SMALL} --from block --generations 2 --rng-seed 1"));
    assert!(printed.contains("no clear gain") && summary(&scratch, "dead").contains("no clear gain"), "{printed}");
}

#[test]
fn a_study_opens_with_its_leader_and_how_sure_that_is() {
    let scratch = Scratch::new();
    let found = |folder: &str, groups: &[(&str, &str)], runs| {
        for (seed, (name, founder)) in groups.iter().cycle().take(runs * groups.len()).enumerate() {
            let flags = format!("--from {founder} --pop-size 4 --generations 0 --rng-seed {seed}");
            scratch.ok(&format!("evolve --out {folder}/{name}/{seed} {flags}"));
        }
        summary(&scratch, folder)
    };
    let clear = found("clear", &[("weak", "block"), ("strong", "champion-4"), ("slow", "glider")], 3);
    assert!(clear.contains("strong did best, and clearly so") && clear.contains("over each other group is too large"));
    assert!(clear.contains("What evolved in clear/strong/") && clear.contains("Of 9 runs, 0 got clearly stronger"));
    let alone = found("alone", &[("weak", "block"), ("strong", "champion-4")], 1);
    assert!(alone.contains("strong/1) did best, but that may be chance") && alone.contains("cannot be tested"));
    let level = found("level", &[("a", "acorn"), ("b", "acorn"), ("c", "block")], 2);
    assert!(level.contains("The group a shares the lead with b."), "{level}");
    let close = found("close", &[("a", "acorn"), ("b", "rabbits"), ("c", "block")], 3);
    assert!(close.contains("but that may be chance") && close.contains("lead over c is too large"), "{close}");
}

#[test]
fn an_import_that_lacks_its_founders_still_has_a_report() {
    let scratch = Scratch::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/model-s/py2")).unwrap() {
        let (name, bytes) = file.map(|file| (file.file_name(), std::fs::read(file.path()).unwrap())).unwrap();
        if !name.to_str().unwrap().ends_with("pickle-0.bin") {
            scratch.write(&format!("logs/{}", name.display()), bytes);
        }
    }
    scratch.ok("import logs --out run");
    let summary = summary(&scratch, "run");
    assert!(summary.contains("founders are not on record") && summary.contains("The cells of the champion"));
}
