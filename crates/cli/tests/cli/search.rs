//! `search` and `hill`.

use crate::support::Scratch;

const COUNTER: &str = "--box 5x5 --against glider r-pentomino --rng-seed 1";

#[test]
fn a_search_names_its_champion_and_extends_to_the_same_result() {
    let scratch = Scratch::new();
    let whole = scratch.json(&format!("search --out whole {COUNTER} --games 30000 --threads 1"));
    assert!(scratch.ok(&format!("search --out parts {COUNTER} --games 8000")).contains("fresh games against its 2"));
    assert_eq!(scratch.json("search --out parts --games 30000 --threads 3")["champion"], whole["champion"]);
    assert_eq!(scratch.read("parts/search.json"), scratch.read("whole/search.json"));
    for name in ["whole:champion", "whole:best", "whole/champion.rle"] {
        assert_eq!(scratch.json(&format!("show {name}"))["rows"], whole["champion"]["rows"]);
    }
    assert!(scratch.stderr(0, "search --out whole").contains("is over"));
}

#[test]
#[cfg(unix)]
fn a_search_that_is_stopped_or_killed_resumes_to_the_same_result() {
    use crate::support::{Background, wait_until};
    let (scratch, arguments) = (Scratch::new(), "--box 6x6 --games 150000 --rng-seed 2");
    let whole = scratch.json(&format!("search --out whole {arguments}"));
    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let mut running = Background(scratch.command(&format!("search --out {signal} {arguments}")).spawn().unwrap());
        wait_until(|| scratch.path(signal).join("search.json").exists());
        running.signal(signal);
        assert_eq!(running.0.wait().unwrap().code(), status);
        assert!(scratch.stderr(2, &format!("show {signal}:champion")).contains("not over"));
        assert_eq!(scratch.json(&format!("search --out {signal}"))["archive"], whole["archive"]);
    }
}

#[test]
fn a_search_resumes_with_its_own_settings_and_refuses_any_other() {
    let scratch = Scratch::new();
    let settings = [
        ("--box 4x4", "--box 5x5"),
        ("--against glider", "--against acorn"),
        ("--from block", "--from blinker"),
        ("--objective share", "--objective points"),
        ("--rng-seed 1", "--rng-seed 2"),
        ("--rule B37/S23", "--rule B3/S23"),
        ("--scoring total", "--scoring growth"),
        ("--torus 20x10", "--width-factor 6"),
        ("--time-factor 2", "--time-factor 6"),
        ("", "--exhaustive"),
    ];
    let found = scratch.json(&format!("search --out s --games 5000 {}", settings.map(|(own, _)| own).join(" ")));
    for (own, other) in settings {
        assert_eq!(scratch.json(&format!("search --out s {own}")), found, "{own}");
        assert!(scratch.stderr(2, &format!("search --out s {other}")).contains("has another"), "{other}");
    }
    assert!(scratch.stderr(2, "search --out s --rule B3/S23").contains("rule (B37/S23, not B3/S23)"));
}

#[test]
#[cfg(unix)]
fn an_extension_that_is_stopped_keeps_the_champion_and_takes_a_smaller_budget() {
    use crate::support::{Background, wait_until};
    let scratch = Scratch::new();
    let first = scratch.json(&format!("search --out c {COUNTER} --games 6000"));
    let mut running = Background(scratch.command("search --out c --games 50000000").spawn().unwrap());
    wait_until(|| scratch.read("c/search.json").contains("50000000"));
    running.signal("INT");
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    for name in ["c:champion", "c/champion.rle"] {
        assert_eq!(scratch.json(&format!("show {name}"))["rows"], first["champion"]["rows"]);
    }
    let games = symlife::run::StoredSearch::read(scratch.path("c")).unwrap().games() + 9000;
    scratch.ok(&format!("search --out c --games {games}"));
    scratch.ok(&format!("search --out whole {COUNTER} --games {games}"));
    for file in ["search.json", "champion.rle"] {
        assert_eq!(scratch.read(&format!("c/{file}")), scratch.read(&format!("whole/{file}")));
    }
}

#[test]
fn a_champion_that_is_only_its_founder_or_a_king_is_named_as_that() {
    let scratch = Scratch::new();
    // With no steps, the fullest box has the greatest share.
    scratch.write("full.cells", "OOO\nOOO\nOOO\n");
    let search = "--box 3x3 --against block --steps 0 --objective share --games 5000 --rng-seed 1";
    let text = scratch.ok(&format!("search --out a {search} --from full.cells"));
    assert!(text.contains("Nothing better than its founder was found") && !text.contains("The best of"), "{text}");
    assert_eq!(scratch.json(&format!("search --out b {search} --from block full.cells"))["founder"], 1);
    assert!(scratch.json(&format!("search --out c {search} --from block"))["founder"].is_null());

    scratch.write("mine.cells", symlife::naming::built_in("king-5").unwrap().turned(5).rows().join("\n"));
    assert!(scratch.ok("hill mine.cells --trials 2").contains("This is king-5. It is number"));
    assert_eq!(scratch.json("hill mine.cells --trials 2")["same_as"], "king-5");
    assert!(scratch.json("hill full.cells --trials 2")["same_as"].is_null());
}

#[test]
fn slips_are_refused_and_leave_all_as_it_was() {
    let scratch = Scratch::new();
    scratch.ok(&format!("search --out old {COUNTER} --games 6000"));
    scratch.write("notes/a.txt", "mine");
    scratch.write("wide.rle", "x = 65, y = 1\no63bo!");
    let before = scratch.read("old/search.checkpoint");
    for (arguments, cause) in [
        ("search --out new --box 5x5 --from acorn", "does not fit --box 5x5"),
        ("search --out new --box 5x5 --against acorn --games 10", "--games is 10: that is too few"),
        ("search --out new --box 6x6 --against acorn --exhaustive", "--exhaustive takes up to 25"),
        ("search --out new", "give --box"),
        ("search --out notes --box 5x5", "it holds other things"),
        ("search --out old --box 5x5 --against acorn", "another --against"),
        ("search --out old --rng-seed 2", "another --rng-seed"),
        ("search --out old --steps 9", "another --steps (none, not 9)"),
        ("search --out old --games 4000", "--games is 4000"),
        ("show acorn --to rle --out old/search.checkpoint", "the search's own files"),
        ("show old:elite", "after a search comes"),
        ("evolve --out old", "is not a run"),
        ("hill wide.rle", "the largest class is 64 x 64"),
    ] {
        let stderr = scratch.stderr(2, arguments);
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }
    assert!(!scratch.path("new").exists() && scratch.read("old/search.checkpoint") == before);
    scratch.write("old/search.checkpoint", before.replacen("\"rng_seed\":1", "\"rng_seed\":2", 1));
    assert!(scratch.stderr(1, "search --out old").contains("is damaged"));
}

#[test]
fn both_commands_warn_when_all_score_the_same() {
    let scratch = Scratch::new();
    let search = scratch.stderr(0, "search --out s --box 4x4 --against acorn --steps 0 --games 5000");
    assert_eq!(search.matches("--objective share").count(), 1, "{search}");
    let evolve = "evolve --against acorn --pop-size 10 --generations 1 --rng-seed 1";
    assert!(scratch.stderr(0, &format!("{evolve} --out flat --steps 0")).contains("every genome scores 0.5"));
    assert!(!scratch.stderr(0, &format!("{evolve} --out usual")).contains("every genome"));
}

#[test]
fn a_runs_champion_is_the_one_that_evolve_closes_with() {
    let scratch = Scratch::new();
    let run = scratch.json("evolve --out r --against acorn --pop-size 30 --generations 2 --num-trials 1 --rng-seed 1");
    assert_eq!(scratch.json("show r:champion")["rows"], run["champion"]["rows"]);
}

#[test]
fn a_pattern_is_ranked_in_the_smallest_class_that_holds_it() {
    let scratch = Scratch::new();
    for (name, class, king) in
        [("glider", "5x5", "king-5"), ("diehard", "8x8", "king-8"), ("pulsar", "16x16", "king-16")]
    {
        let hill = scratch.json(&format!("hill {name} --trials 60 --rng-seed 1"));
        let names =
            Vec::from_iter(hill["standings"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()));
        assert!(hill["box"] == class && names.contains(&king) && !names.contains(&"king-32"), "{hill}");
        assert_eq!(names[hill["rank"].as_u64().unwrap() as usize - 1], name);
    }
    assert!(scratch.ok("hill king-16 --trials 100 --rng-seed 1").contains("king-16 is number 1 of"));
}

#[test]
fn the_largest_king_beats_the_next() {
    let played = Scratch::new().json("play king-64 king-32 --trials 200 --rng-seed 1");
    assert!(played["confidence_interval"][0].as_f64().unwrap() > 0.6, "{played}");
}

#[test]
fn each_king_beats_the_other_built_ins_that_fit_its_box() {
    use symlife::contest::{Engine, GameSettings};
    for (side, trials, least) in [(8, 4000, 0.53), (16, 500, 0.6), (32, 100, 0.7), (64, 10, 0.9)] {
        let king = symlife::naming::built_in(&format!("king-{side}")).unwrap();
        assert_eq!((king.width(), king.height()), (side, side));
        for other in symlife::naming::built_ins().filter(|other| !other.name.starts_with("king")) {
            let Ok(padded) = other.genome.padded(side, side) else { continue };
            let tally = Engine::default().play(&GameSettings::default(), &king, &padded, trials, 1).unwrap();
            assert!(tally.confidence_interval().1 > least, "king-{side} against {}: {tally:?}", other.name);
        }
    }
}
