//! No output replaces a stored file, an input or another output.

use crate::support::Scratch;

#[track_caller]
fn assert_kept(scratch: &Scratch, arguments: &str, file: &str, cause: &str) {
    let before = std::fs::read(scratch.path(file)).ok();
    let message = scratch.stderr(2, arguments);
    assert!(message.contains(cause), "{arguments}: {message}");
    assert_eq!(std::fs::read(scratch.path(file)).ok(), before, "{arguments}");
}

#[test]
fn an_input_is_never_replaced() {
    let scratch = Scratch::new();
    scratch.write("folder/mine", "3o!");
    for command in [
        "hill folder/mine --html",
        "play acorn folder/mine --rle",
        "play folder/mine acorn --png",
        "show folder/mine --out",
        "step folder/mine --steps 1 --out",
        "tournament acorn folder/mine --matrix",
        "tournament acorn folder --html",
    ] {
        assert_kept(&scratch, &format!("{command} ./folder/../folder/mine"), "folder/mine", "also an input");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("folder/mine", scratch.path("link")).unwrap();
        assert_kept(&scratch, "show link --out folder/mine", "folder/mine", "also an input");
        assert_kept(&scratch, "show folder/mine --out link", "folder/mine", "also an input");
    }
    // The shell's `--html *.rle` makes the first pattern the page.
    scratch.write("a.rle", "3o!");
    assert_kept(&scratch, "tournament --html a.rle acorn glider", "a.rle", "would hold HTML");
}

#[test]
fn results_beside_the_patterns_can_be_written_again() {
    let scratch = Scratch::new();
    scratch.write("folder/mine.rle", "3o!");
    for _ in 0..2 {
        let files = "--html folder/t.html --matrix folder/m.csv --standings folder/s.csv";
        assert_eq!(scratch.json(&format!("tournament folder acorn --trials 1 {files}"))["games"], 1);
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let scratch = Scratch::new();
    assert_kept(&scratch, "tournament acorn glider --standings z.csv --matrix ./z.csv", "z.csv", "--standings writes");
    assert_kept(&scratch, "play acorn glider --png game --gif GAME", "game", "--png writes");
    #[cfg(unix)]
    scratch.ok("play acorn glider --trials 1 --png /dev/null --rle /dev/null");
}

#[test]
fn the_files_of_searches_and_experiments_are_kept() {
    let scratch = Scratch::new();
    scratch.write("search/search.checkpoint", "");
    scratch.write("study/experiment.json", "");
    scratch.write("study/a/1/run.json", "");
    for (file, owner) in [
        ("search/champion.rle", "search's"),
        ("search/search.json", "search's"),
        ("study/report.html", "experiment's"),
        ("study/figures/area.svg", "experiment's"),
        ("study/slurm/run.sh", "experiment's"),
        ("study/.status/a/1/record.json", "experiment's"),
        ("study/a/1/analysis/strength-0.json", "run's"),
    ] {
        scratch.write(file, "kept");
        assert_kept(&scratch, &format!("show acorn --to rle --out {file}"), file, owner);
    }
    scratch.ok("show acorn --out study/a/1/best.rle");
}
