//! `play`, `tournament`, `step`, `completions` and `man`.

use serde_json::{Value, json};

use crate::support::Scratch;

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap_or_else(|| panic!("no {key} in {value}"))
}

fn strings(rows: &Value) -> Vec<&str> {
    rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
}

#[test]
fn a_contest_adds_up_and_repeats_with_its_seed() {
    let scratch = Scratch::new();
    let first = scratch.json("play r-pentomino glider --trials 200 --threads 1");
    assert_eq!(["red_wins", "ties", "blue_wins"].map(|key| number(&first, key)).iter().sum::<f64>(), 200.0);
    assert_eq!(first["cell_updates"], 200 * 18 * 9 * 162);
    let [low, high] = [0, 1].map(|end| first["confidence_interval"][end].as_f64().unwrap());
    assert!(low < number(&first, "red_score") && number(&first, "red_score") < high);
    let again = format!("play r-pentomino glider --trials 200 --threads 2 --rng-seed {}", first["rng_seed"]);
    assert_eq!(scratch.json(&again), first);
}

#[test]
fn the_game_flags_decide_the_game() {
    let scratch = Scratch::new();
    let play = |flags: &str| scratch.json(&format!("play beehive block --trials 5 --torus 40x20 --steps 0 {flags}"));
    assert_eq!((&play("")["ties"], &play("--scoring total")["red_wins"]), (&json!(5), &json!(5)));
    assert_eq!(scratch.json("play block block --exact --rule B3/S")["red_score"], 0.5);
    assert_eq!(
        scratch.json("play block block --trials 1 --width-factor 10 --time-factor 1")["cell_updates"],
        20 * 6 * 26
    );
}

/// The pairs were played by Model-S and by an independent program. Each figure may be 4 standard errors out.
#[test]
fn recorded_pairs_score_as_recorded_by_sampling_and_exactly() {
    let scratch = Scratch::new();
    let pairs: Vec<Value> = serde_json::from_str(include_str!("../data/pairs.json")).unwrap();
    for pair in &pairs {
        for colour in ["red", "blue"] {
            let rows = strings(&pair[colour]);
            let body = rows.join("$").replace('.', "b").replace('O', "o");
            scratch.write(colour, format!("#C symlife-genome\nx = {}, y = {}\n{body}!", rows[0].len(), rows.len()));
        }
        let (recorded, name) = (&pair["baseline"], &pair["name"]);
        let (score, ties) = (number(recorded, "red_score"), number(recorded, "tie_share"));
        for (flags, trials) in [("--trials 20000 --rng-seed 1", 20_000.0), ("--exact", f64::INFINITY)] {
            let found = scratch.json(&format!("play red blue {flags}"));
            let noise = 1.0 / trials + 1.0 / number(recorded, "trials");
            // The record has four decimals.
            let agrees =
                |found: f64, mean: f64, variance: f64| (found - mean).abs() < 4.0 * (variance * noise).sqrt() + 5e-5;
            assert!(agrees(number(&found, "red_score"), score, score * (1.0 - score) - ties / 4.0), "{name}: {found}");
            assert!(
                agrees(number(&found, "ties") / number(&found, "trials"), ties, ties * (1.0 - ties)),
                "{name}: {found}"
            );
        }
    }
}

#[test]
fn the_files_show_the_game_that_was_played() {
    let scratch = Scratch::new();
    for (rule, rule_file) in [("B3/S23", "Immigration.rule"), ("B37/S238", "Immigration_B37_S238.rule")] {
        let flags = format!(
            "--rule {rule} --steps 12 --trials 1 --rng-seed 3 --rle g.rle --png g.png --gif g.gif --html g.html"
        );
        let played = scratch.json(&format!("play acorn r-pentomino {flags}"));
        let (game, replayed) = (&played["game"], scratch.json(&format!("step g.rle --steps {}", played["steps"])));
        assert_eq!(
            (&replayed["red"], &replayed["blue"], &replayed["torus"]),
            (&game["red"], &game["blue"], &json!("42x21"))
        );
        assert_eq!(played[game["winner"].as_str().map_or("ties".into(), |winner| format!("{winner}_wins"))], 1);
        assert!(scratch.read(rule_file).starts_with("@RULE Immigration"));
    }
    for (file, start) in [("g.png", &b"\x89PNG"[..]), ("g.gif", b"GIF89a"), ("g.html", b"<!")] {
        assert!(std::fs::read(scratch.path(file)).unwrap().starts_with(start), "{file}");
    }
}

#[test]
fn a_users_own_rule_file_is_kept() {
    let scratch = Scratch::new();
    scratch.write("Immigration.rule", "mine");
    assert!(scratch.stderr(0, "play glider glider --trials 1 --rle g.rle").contains("left as it is"));
    assert_eq!(scratch.read("Immigration.rule"), "mine");
}

#[test]
fn watching_through_a_pipe_prints_the_first_and_last_boards() {
    let scratch = Scratch::new();
    let shown = scratch.ok("play block blinker --trials 1 --watch");
    assert!(shown.starts_with("step 0 of 162: red 4, blue 3\n") && shown.contains("step 162 of 162"), "{shown}");
    assert!(!shown.contains('\x1b'));
    assert_eq!(scratch.json("play block blinker --trials 1 --watch")["trials"], 1);
}

#[test]
fn bad_games_are_refused_by_name() {
    let scratch = Scratch::new();
    let cases = [
        ("play acorn glider --trials 0", "from 1 to"),
        ("play acorn glider --trials -3", "from 1 to"),
        ("play acorn glider --trials 5 --exact", "--exact"),
        ("play acorn glider --rule B36/S23", "odd"),
        ("play acorn glider --torus 10x10", "too small"),
        ("play acorn glider --time-factor nan", "time_factor"),
        ("play acorn glider --png nowhere/g.png", "no folder nowhere"),
        ("play acorn glider --rle - --json", "standard output"),
        ("play acron glider", "acorn"),
        ("tournament acorn", "from 2 to"),
        ("tournament acorn glider missing.rle", "missing.rle"),
        ("step acorn --steps -1", "from 0 to"),
        ("step acorn --steps 1 --rule B03/S23", "B0"),
        ("step acorn --steps 1 --torus 5x5", "does not fit"),
        ("man dance", "choose from"),
    ];
    for (arguments, cause) in cases {
        let message = scratch.stderr(2, arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_file_is_stepped_by_its_own_rule() {
    let scratch = Scratch::new();
    scratch.write("seeds.rle", "x = 2, y = 1, rule = B2/S\n2o!");
    assert_eq!(scratch.json("step seeds.rle --steps 1")["rows"], json!(["OO", "..", "OO"]));
    assert_eq!(scratch.json("step seeds.rle --steps 1 --rule life")["rows"], json!([]));
}

#[test]
fn a_tournament_lists_what_it_skips_and_goes_on() {
    let scratch = Scratch::new();
    scratch.write("folder/=block.cells", "OO\nOO\n");
    scratch.write("folder/deep/wide.rle", "30o!");
    scratch.write("folder/notes.txt", "Dear diary");
    scratch.write("=tub, mine", ".O.\nO.O\n.O.\n");
    let flags = "--max-side 20 --trials 10 --rng-seed 1 --matrix m.csv --standings s.csv --json";
    let output =
        scratch.command(&format!("tournament {flags} folder r-pentomino folder/notes.txt")).arg("=tub, mine").output();
    let result: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let (standings, skipped) = (result["standings"].as_array().unwrap(), result["skipped"].as_array().unwrap());
    assert_eq!((&result["games"], standings.len(), skipped.len()), (&json!(30), 3, 3));
    assert!(skipped[0]["reason"].as_str().unwrap().contains("30 x 1 exceeds max_side 20"));
    assert_eq!(standings[0]["name"], "r-pentomino");
    assert!(standings.is_sorted_by(|a, b| number(a, "score") >= number(b, "score")));

    let matrix = scratch.read("m.csv");
    let rows: Vec<_> = csv::Reader::from_reader(matrix.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(&rows[2][0], "'=tub, mine");
    let points = |column: usize| rows[1][column].parse::<f64>().unwrap();
    assert_eq!(points(2), 0.5);
    assert!(((points(1) + points(3)) / 2.0 - number(&standings[0], "score")).abs() < 1e-12);
    assert!(
        scratch
            .read("s.csv")
            .starts_with("rank,name,score,wins,ties,losses,width,height,low,high,rating,nash\n1,r-pentomino,")
    );
}

#[test]
fn a_tournament_in_one_box_has_a_page_and_says_how_far_to_trust_it() {
    let scratch = Scratch::new();
    scratch.write("a&b.cells", "OO\nOO\n");
    let result =
        scratch.json("tournament r-pentomino glider a&b.cells acorn --box 5x5 --trials 500 --html t.html --rng-seed 1");
    let best = &result["standings"][0];
    assert_eq!([&best["name"], &best["width"], &best["nash"]], [&json!("r-pentomino"), &json!(5), &json!(1.0)]);
    assert!(best["interval"][0].as_f64() < best["score"].as_f64() && number(best, "rating") > 100.0);
    assert!(result["skipped"][0]["reason"].as_str().unwrap().contains("does not fit box 5x5"));
    let page = scratch.read("t.html");
    assert!(page.contains(result["verdict"].as_str().unwrap()) && !page.contains("a&b") && !page.contains("<script"));
    assert_eq!(page.matches("<title>The cells of").count(), 3);
    assert!(scratch.ok("tournament r-pentomino acorn rabbits --trials 2 --rng-seed 1").contains("is noise"));
    assert!(scratch.stderr(2, "tournament acorn glider --box 0x8").contains("write WxH"));
}

#[test]
fn the_default_trials_settle_a_small_field() {
    let field = "r-pentomino b-heptomino pi-heptomino herschel thunderbird glider";
    let result = Scratch::new().json(&format!("tournament {field} --rng-seed 1"));
    assert_eq!((&result["trials"], &result["trials_to_settle"]), (&json!(20_000), &Value::Null));
}

#[test]
fn the_symbiotic_champion_beats_the_others() {
    let result =
        Scratch::new().json("tournament champion-1 champion-2 champion-3 champion-4 --trials 100 --rng-seed 1");
    assert_eq!(result["standings"][0]["name"], "champion-4");
}

#[test]
fn a_fixed_torus_skips_what_does_not_fit() {
    let result = Scratch::new().json("tournament glider block gosper-glider-gun --trials 2 --torus 25x25");
    assert_eq!((&result["games"], &result["skipped"][0]["name"]), (&json!(2), &json!("gosper-glider-gun")));
}

#[test]
fn step_runs_the_plane_and_writes_what_it_cannot_draw() {
    let scratch = Scratch::new();
    assert_eq!(scratch.json("step r-pentomino --steps 1103")["population"], 116);
    let far = scratch.json("step acorn --steps 20000 --out ash.rle");
    assert_eq!(
        (&far["population"], &far["rows"]),
        (&scratch.json("step acorn --steps 20000")["population"], &Value::Null)
    );
    assert_eq!(scratch.json("step ash.rle --steps 0")["bounds"], far["bounds"]);
    scratch.write("two.rle", "x = 3, y = 1, rule = Immigration\nABB!");
    assert_eq!(
        scratch.ok("step two.rle --steps 1"),
        "! step 1: population 3 (0 red, 3 blue), in a box of 1 x 3\nB\nB\nB\n"
    );
    assert!(scratch.stderr(2, "step two.rle --steps 1 --rule B36/S23").contains("odd"));
}

#[test]
fn a_board_that_has_died_out_reads_back_but_is_no_genome() {
    let scratch = Scratch::new();
    for rule in ["B3/S23", "B36/S23:T5,4", "Immigration:T5,4", "B3/S23:T0,6"] {
        scratch.write("lone.rle", format!("x = 1, y = 1, rule = {rule}\no!"));
        let dead = scratch.json("step lone.rle --steps 1 --out dead.rle");
        assert_eq!((&dead["population"], &scratch.json("step dead.rle --steps 1")), (&json!(0), &dead), "{rule}");
        assert!(scratch.stderr(2, "show dead.rle").contains("no live cell"));
        scratch.write("lost.rle", scratch.read("dead.rle").replace("#C symlife-empty\n", ""));
        assert!(scratch.stderr(2, "step lost.rle --steps 1").contains("no live cell"));
    }
}

#[test]
fn step_takes_its_grid_from_the_flags_or_else_the_file() {
    let scratch = Scratch::new();
    let rows = |grid: &str, flags: &str| {
        scratch.write("line.rle", format!("x = 3, y = 1, rule = B3/S23:{grid}\n3o!"));
        strings(&scratch.json(&format!("step line.rle --steps 1 {flags}"))["rows"]).join("/")
    };
    assert_eq!(rows("T5,3", ""), "..O../..O../..O..");
    assert_eq!(rows("T5,3", "--torus 4x4"), "..../..O./..O./..O.");
    assert_eq!(rows("T3,0", ""), "OOO/OOO/OOO");
    assert_eq!(rows("K5*,3", "--plane"), "O/O/O");
    assert!(scratch.stderr(2, "step line.rle --steps 1").contains("K5*,3"));
}

#[test]
fn a_ship_travels_along_a_tube_as_on_the_plane() {
    let scratch = Scratch::new();
    scratch.write("ship.rle", "x = 5, y = 4, rule = B3/S23:T0,9\nbo2bo$o$o3bo$4o!");
    let [start, end] = [0, 1000].map(|steps| scratch.json(&format!("step ship.rle --steps {steps}")));
    assert_eq!((&end["rows"], &start["bounds"]["top"]), (&start["rows"], &json!(-2)));
    assert_eq!(number(&end["bounds"], "left"), number(&start["bounds"], "left") - 500.0);
}

#[test]
fn completions_and_manual_pages_cover_every_command() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(scratch.ok(&format!("completions {shell}")).contains("max-side"), "{shell}");
    }
    assert!(scratch.ok("man").contains("symlife\\-tournament(1)"));
    scratch.ok("man --out pages");
    assert_eq!(scratch.read("pages/symlife-play.1"), scratch.ok("man play"));
    assert!(scratch.ok("man play").contains("\\-\\-exact"));
}

#[test]
fn a_piped_game_waits_for_no_odds_and_names_stay_as_they_are() {
    let scratch = Scratch::new();
    scratch.ok("play acorn rabbits --rle - --trials 1000000000000");
    assert!(scratch.stderr(0, "show block --out a`b`c.rle --backend gpu").contains("Wrote a`b`c.rle"));
    scratch.write("empty/.hidden", "");
    assert_eq!(scratch.json("tournament empty block blinker --trials 1")["games"], 1);
}
