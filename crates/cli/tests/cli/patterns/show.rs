use std::fs;

use serde_json::{Value, json};

use super::copy_data;
use crate::support::Scratch;

#[test]
fn each_sample_gives_its_cells_or_its_cause() {
    let scratch = Scratch::new();
    for (file, expected) in copy_data(&scratch, "patterns", ".") {
        if let Some(cause) = expected["refuse"].as_str() {
            let message = scratch.stderr(2, &format!("show {file}"));
            assert!(message.contains(cause) && message.contains(&file), "{message}");
        } else {
            let shown = scratch.json(&format!("show {file}"));
            assert_eq!((&shown["rows"], &shown["population"]), (&expected["rows"], &expected["population"]), "{file}");
        }
    }
    assert!(scratch.ok("show rule_seeds_b2_s.rle").contains("!Rule: B2/S"));
    assert_eq!(scratch.stderr(0, "show immigration.rle"), "");
}

#[test]
fn a_file_comes_before_a_built_in_and_a_folder_does_not() {
    let scratch = Scratch::new();
    scratch.write("glider", "3o!");
    scratch.write("acorn/notes.txt", "");
    assert_eq!(scratch.json("show glider")["rows"], json!(["OOO"]));
    assert_eq!(scratch.json("show acorn")["population"], 7);
    assert_eq!(scratch.json("show R_Pentomino")["population"], 5);
    assert_eq!(scratch.json("show xq4_153")["rows"], json!(["OOO", "..O", ".O."]));
    assert!(scratch.stderr(2, "show acron").contains("did you mean acorn?"));
    assert!(scratch.stderr(2, "show missing.rle").contains("\"missing.rle\" is not a file"));
    assert!(scratch.stderr(2, "show .").contains("is a folder"));
    assert!(scratch.stderr(2, "show nowhere:best").contains("nowhere"));
}

#[test]
fn the_drawing_reads_back_from_standard_input() {
    let scratch = Scratch::new();
    scratch.write("drawing", scratch.ok("show acorn"));
    let output = scratch.command("show - --json").stdin(fs::File::open(scratch.path("drawing")).unwrap()).output();
    let shown: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(shown["rows"], scratch.json("show acorn")["rows"]);
}

#[test]
fn conversions_keep_the_margin_and_the_rule() {
    let scratch = Scratch::new();
    let rle = "#C symlife-genome\nx = 3, y = 2, rule = B36/S23\nbo!\n";
    scratch.write("a.rle", rle);
    assert_eq!(scratch.ok("show a.rle --to rle"), rle);
    assert_eq!(scratch.json("show a.rle --to rle")["text"], rle);
    scratch.ok("show a.rle --out a.cells");
    assert_eq!(scratch.read("a.cells"), "!Name: a.rle\n!Rule: B36/S23\n!symlife-genome\n.O.\n...\n");
    scratch.write("drawing", scratch.ok("show a.rle"));
    assert_eq!(["a.cells", "drawing"].map(|file| scratch.ok(&format!("show {file} --to rle"))), [rle; 2]);
    assert_eq!(scratch.ok("show block --to cells"), "!Name: block\nOO\nOO\n");
    for (rule, body) in [("B36/S23", "3o!"), ("Immigration_B37_S23", "ABA$A!")] {
        scratch.write("start.rle", format!("x = 3, y = 1, rule = {rule}\n{body}"));
        scratch.write("stepped", scratch.ok("step start.rle --steps 1"));
        assert_eq!(scratch.json("show stepped")["rule"], rule);
    }
    scratch.ok("show a.rle --out a.PNG");
    assert!(fs::read(scratch.path("a.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert!(scratch.ok("show a.rle --to svg").starts_with("<svg"));
    assert!(scratch.stderr(2, "show a.rle --out a.jpg").contains("--to"));
    assert!(scratch.stderr(2, "show a.rle --to png --json").contains("--out"));
}

#[test]
fn cells_too_far_apart_to_read_back_are_not_written() {
    let scratch = Scratch::new();
    for x in [10u64.pow(16), 10u64.pow(18)] {
        scratch.write("far.lif", format!("#Life 1.06\n0 0\n{x} 0\n"));
        assert!(scratch.stderr(2, "step far.lif --steps 0 --out far.rle").contains("too large to write"));
        assert!(!scratch.path("far.rle").exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_s_name_may_hold_any_bytes_and_none_reaches_the_terminal() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    for (command, name) in [
        ("evolve --pop-size 2 --generations 0 --steps 1 --out", &b"caf\xE9\x1b[2J"[..]),
        ("show", b"caf\xE9\x1b[2J:best"),
    ] {
        let output = scratch.command(command).arg(OsStr::from_bytes(name)).output().unwrap();
        assert!(
            output.status.success() && ![&output.stdout[..], &output.stderr].concat().contains(&0x1b),
            "{output:?}"
        );
    }
}

#[test]
fn a_run_s_genomes_have_names() {
    let scratch = Scratch::new();
    let expected = copy_data(&scratch, "model-s/py3", "old");
    scratch.ok("import old --out run");
    let best = |generation| &expected[&format!("log-2026-12-25-06h-17m-24s-pickle-{generation}.bin")][0]["rows"];
    assert_eq!(&scratch.json("show run:best")["rows"], best(3));
    assert_eq!(&scratch.json("show run:best@1")["rows"], best(1));
    assert_eq!(scratch.json("show run/:29")["rows"], expected["all_seed_storage.bin"][29]["rows"]);
    for (name, cause) in [
        ("elite", "4 genomes"),
        ("best@9", "no generation 9"),
        ("99", "no individual 99"),
        ("worst", ":best@GENERATION"),
    ] {
        assert!(scratch.stderr(2, &format!("show run:{name}")).contains(cause), "{name}");
    }
}
