//! Tournaments for others to read and repeat, and the curves of a contest.

use serde_json::{Value, json};

use crate::support::Scratch;

const SITE: &str = "--site https://example.org/arena/";

fn entries() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("private/a.rle", "#N The [b]Nut[/b] | *<i>\n#O Ann (2nd)\nx = 7, y = 3\nbo$3bo$2o2b3o!");
    scratch.write("private/b.cells", "!Name: Twin\n!Author: Bo\n.OO\nOO.\n.O.");
    scratch.write("private/c.rle", "Mine:\n[code]#N Twin.rle\nx = 4, y = 3\nob2o$3o$bo![/code]");
    scratch.write("private/d.rle", "x = 3, y = 5\n3o2$bo$bo$bo!\n#N Of the next pattern");
    scratch
}

fn column(result: &Value, key: &str) -> Vec<Value> {
    let mut rows = result["standings"].as_array().unwrap().clone();
    rows.sort_by_key(|row| row["index"].as_u64());
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_cup_names_its_entrants_and_its_terms_and_keeps_their_text_as_text() {
    let scratch = entries();
    let files = "--html c.html --markdown c.md --bbcode c.txt";
    let cup =
        scratch.json(&format!("tournament private --box 8x8 --trials 20 --rng-seed 5 --title Cup[1] {SITE} {files}"));
    assert_eq!(column(&cup, "title"), ["The [b]Nut[/b] | *<i>", "Twin (b.cells)", "Twin (c.rle)", "d"]);
    assert_eq!(column(&cup, "author"), [json!("Ann (2nd)"), json!("Bo"), Value::Null, Value::Null]);
    assert_eq!(cup["boards"], json!([{ "torus": "48x24", "steps": 432, "pairs": 6 }]));
    for (file, title, name, links) in [
        ("c.html", "<h1>Cup[1]</h1>", "The [b]Nut[/b] | *&lt;i&gt;, by Ann (2nd)", 13),
        ("c.md", r"# Cup\[1\]", r"| The \[b\]Nut\[/b\] \| \*\<i\> | Ann \(2nd\) |", 7),
        ("c.txt", "[b]Cup［1］[/b]", "[b]The ［b］Nut［/b］ | *<i>[/b], by Ann (2nd)", 7),
    ] {
        let text = scratch.read(file);
        for part in
            [title, name, "rule B3/S23", "torus 48x24", "432 steps", "RNG seed 5", "--box 8x8 --trials 20 --rng-seed 5"]
        {
            assert!(text.contains(part), "{file} lacks {part}");
        }
        assert_eq!(text.matches("https://example.org/arena/#/duel?").count(), links, "{file}");
        assert!(text.contains("_name=The%20%5Bb%5DNut%5B/b%5D%20%7C%20%2A%3Ci%3E&"), "{file}");
        assert!(!text.contains("private") && !text.contains("different boards"), "{file}");
    }
}

#[test]
fn standings_say_so_when_the_boards_differ() {
    let scratch = entries();
    let printed = scratch.ok("tournament private --trials 2 --html c.html --markdown c.md");
    for text in [printed, scratch.read("c.html"), scratch.read("c.md")] {
        assert!(text.contains("3 different boards, from 24x12 to 42x21") && !text.contains("#/duel"), "{text}");
    }
}

#[test]
fn each_pair_of_a_tournament_is_played_again() {
    let (scratch, terms) = (Scratch::new(), "--box 9x7 --time-factor 2 --trials 200 --rng-seed 3");
    let names = ["acorn", "r-pentomino", "rabbits"];
    scratch.ok(&format!("tournament {} {terms} --matrix m.csv", names.join(" ")));
    for (red, blue) in [(1, 0), (2, 0), (2, 1)] {
        let played = scratch.json(&format!("play {} {} --pair {red},{blue} {terms}", names[red], names[blue]));
        assert_eq!(played["red_score"].as_f64(), scratch.table("m.csv")[red][names[blue]].parse().ok());
        assert_eq!(played["torus"], "54x27");
    }
}

#[test]
fn a_post_holds_the_duels_that_fit_and_a_link_holds_no_token_or_unplayable_pair() {
    let scratch = Scratch::new();
    let field = "acorn ".repeat(40);
    scratch.ok(&format!(
        "tournament {field} --steps 0 --site http://127.0.0.1:8323/?token=abc#/runs --trials 1 --bbcode c.txt"
    ));
    let post = scratch.read("c.txt");
    assert!((50_000..=60_000).contains(&post.len()) && post.contains("of 40 entrants") && post.contains("acorn #40"));
    assert!(post.contains("=http://127.0.0.1:8323/#/duel?") && !post.contains("token"));
    let cup = scratch.json("tournament tub acorn --trials 1 --site https://example.org/?x=1&token=abc&y=2");
    assert!(cup["final_link"].as_str().unwrap().starts_with("https://example.org/?x=1&y=2#/duel?"), "{cup}");
    let large = scratch.json(&format!("tournament block tub --torus 2000x2000 --steps 0 --trials 1 {SITE}"));
    assert!(large["final_link"].is_null() && large["notes"][0].as_str().unwrap().contains("have no link"));
}

#[test]
fn curves_follow_the_games_step_by_step() {
    let (scratch, pair) = (Scratch::new(), "play acorn lwss --torus 20x9 --trials 1 --rng-seed 2");
    let curves = scratch.json(&format!("{pair} --steps 251 --curves --rle both.rle"))["curves"].take();
    let steps = curves["step"].as_array().unwrap();
    assert_eq!(json!([steps[0], steps[1], steps[83], steps[84], steps.len()]), json!([0, 3, 249, 251, 85]));
    let opening = scratch.read("both.rle");
    let (head, cells) = opening.split_once(":T20,9").unwrap();
    for (colour, other) in [("red", 'B'), ("blue", 'A')] {
        scratch.write(colour, format!("{head}:T20,9{}", cells.replace(other, ".")));
        for at in [0, 7, 15, 16, 84] {
            let count = |file: &str| scratch.json(&format!("step {file} --steps {}", steps[at]))[colour].as_f64();
            assert_eq!(curves[colour][at].as_f64(), count("both.rle"));
            assert_eq!(curves[format!("{colour}_alone")][at].as_f64(), count(colour));
        }
    }
    assert_eq!(scratch.json(&format!("{pair} --steps 0 --curves"))["curves"]["red"], json!([7.0]));
}

#[test]
fn slips_are_refused_by_name() {
    for (arguments, cause) in [
        ("play acorn glider --box 5x5", "acorn: its live cells span 7 x 3, which does not fit --box 5x5"),
        ("play acorn glider --box 5000x5000", "out of range"),
        ("play acorn glider --curves --exact", "--exact cannot be used with --curves"),
        ("play acorn glider --pair 1,0", "--pair needs the tournament's --rng-seed"),
        ("play acorn glider --pair 0,1 --rng-seed 1", "red is the later entrant"),
        ("play acorn glider --png a --html a", "--png writes that file too"),
        ("tournament acorn glider --site example.org", "https://"),
        ("tournament acorn glider --title=", "--title must be one line"),
        ("tournament acorn glider --markdown a.rle", "end it in .md"),
        ("tournament acorn glider --markdown - --bbcode -", "cannot share standard output"),
    ] {
        let message = Scratch::new().stderr(2, arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
