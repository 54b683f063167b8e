//! Genomes play under the rule and the scoring of their files, runs and searches.

use serde_json::json;

use crate::support::Scratch;

/// The same cells under several rules, and under none.
fn files() -> Scratch {
    let scratch = Scratch::new();
    for (name, rule) in [("h", "B37/S23"), ("life", "B3/S23"), ("high", "B36/S23"), ("hex", "B2/S34H")] {
        scratch.write(&format!("{name}.rle"), format!("#N Same\nx = 8, y = 3, rule = {rule}\n3o2b3o$obo2bobo$obo2bo!"));
    }
    scratch.write("bare.rle", "#N Same\n3o2b3o$obo2bobo$obo2bo!");
    scratch
}

#[test]
fn a_files_rule_is_played_unless_one_is_given() {
    let scratch = files();
    for command in [
        "play @ acorn --trials 50",
        "tournament acorn @ glider --trials 50",
        "hill @ --trials 20",
        "census @ --max-steps 300",
        "roles @ --seam 3 --steps 300",
        "step @ --steps 300",
    ] {
        let run = |file: &str, flags: &str| {
            let arguments = format!("{} {flags} --rng-seed 1 --json", command.replace('@', file));
            scratch.ok(&arguments).replace(file, "it")
        };
        assert_eq!(run("h.rle", ""), run("bare.rle", "--rule B37/S23"), "{command}");
        assert_eq!(run("h.rle", "--rule B3/S23"), run("bare.rle", ""), "{command}");
        assert_ne!(run("h.rle", ""), run("bare.rle", ""), "{command}");
    }
}

#[test]
fn rules_that_disagree_or_cannot_be_played_are_refused() {
    let scratch = files();
    let disagree = "h.rle is for rule B37/S23, and life.rle for B3/S23";
    for (command, cause) in [
        ("play h.rle life.rle --trials 1", disagree),
        ("tournament h.rle acorn life.rle --trials 1", disagree),
        ("search --out s --box 8x8 --against h.rle --from life.rle --games 6000 --steps 1", disagree),
        ("evolve --out e --from h.rle --against life.rle --pop-size 2 --generations 0 --steps 1", disagree),
        ("play high.rle acorn --trials 1", "B36/S23, which cannot be played"),
        ("hill high.rle --trials 1", "B36/S23, which cannot be played"),
        ("census hex.rle --max-steps 1", "B2/S34H, which cannot be run"),
    ] {
        let message = scratch.stderr(2, command);
        assert!(message.contains(cause) && message.contains("--rule"), "{command}: {message}");
        scratch.ok(&format!("{command} --rule B3/S23"));
    }
    // One that does not play has no say.
    assert_eq!(scratch.json("tournament high.rle glider block --max-side 5 --trials 1")["rule"], "B3/S23");
}

#[test]
fn cells_that_kill_are_read_but_never_run_as_dead_ones_unasked() {
    let scratch = Scratch::new();
    for text in ["x = 3, y = 2, rule = LifeHistory\n3A$F!", "[M2]\n#R LifeSuper\n1 1 1 6 0"] {
        scratch.write("walled", text);
        scratch.write("plain", scratch.ok("show walled --to rle"));
        for command in ["step @ --steps 1", "play @ acorn --trials 1", "census @"] {
            assert!(scratch.stderr(2, &command.replace('@', "walled")).contains("--rule"), "{command}");
            scratch.ok(&command.replace('@', "walled --rule B3/S23"));
            scratch.ok(&command.replace('@', "plain"));
        }
    }
}

#[test]
fn founders_and_opponents_are_never_skipped() {
    let scratch = Scratch::new();
    scratch.write("folder/a.rle", "3o!");
    scratch.write("folder/cut.rle", "x = 3, y = 3\nbo$2");
    for command in ["evolve --out e --from", "evolve --out e --against", "search --out s --box 3x3 --against"] {
        assert!(scratch.stderr(2, &format!("{command} folder")).contains("cut.rle"), "{command}");
    }
}

#[test]
fn runs_and_searches_take_their_terms_from_their_genomes_and_hand_them_on() {
    let scratch = files();
    let terms = |name: &str| {
        let odds = scratch.json(&format!("play {name} acorn --trials 1"));
        json!([odds["rule"], odds["scoring"]])
    };
    scratch.ok("search --out s --box 3x3 --against h.rle --scoring total --games 6000 --steps 5");
    assert_eq!(terms("s:champion"), json!(["B37/S23", "total"]));
    let small = "--pop-size 2 --generations 0 --steps 5";
    scratch.ok(&format!("evolve --out a --against s:champion {small}"));
    assert_eq!(terms("a:champion"), json!(["B37/S23", "total"]));
    scratch.write("b.toml", "from = [\"h.rle\"]");
    scratch.ok(&format!("evolve --out b --config b.toml {small}"));
    assert_eq!(terms("b:best"), json!(["B37/S23", "growth"]));
    assert!(scratch.stderr(2, "play a:best b:best").contains("--scoring"));
    assert_eq!(scratch.json("play a:best b:best --trials 1 --scoring growth")["scoring"], "growth");
}

#[test]
fn what_is_resumed_keeps_its_own_rule() {
    let scratch = files();
    for (command, name) in [
        ("search --out s --box 3x3 --against h.rle --games 6000 --steps 5", "s"),
        ("evolve --out e --against h.rle --pop-size 2 --generations 0 --steps 5", "e"),
    ] {
        scratch.ok(&format!("{command} --rule B3/S23"));
        scratch.ok(command);
        assert_eq!(scratch.json(&format!("show {name}:best"))["rule"], "B3/S23");
    }
    let study = "replicates = 1\nagainst = [\"h.rle\"]\npop_size = 2\nnum_generations = 0\nsteps = 5\n";
    for rule in ["rule = \"B3/S23\"", ""] {
        scratch.write("study.toml", format!("{study}{rule}"));
        scratch.ok("experiment study.toml --out study");
    }
}
