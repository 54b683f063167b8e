//! Writers on file systems whose locks are local to a node, or missing. A preloaded library stands in for `flock`.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use symlife::run::Run;

use crate::support::{Background, Scratch, wait_until};

const EVOLVE: &str = "evolve --layer 1 --pop-size 4 --num-trials 1 --steps 2 --threads 1";
const LOCAL: &str = "return 0;";
const MISSING: &str = "errno = ENOSYS; return -1;";

fn with_flock(body: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("flock.c", format!("#include <errno.h>\nint flock(int file, int operation) {{ {body} }}\n"));
    let arguments = ["-shared", "-fPIC", "-o", "flock.so", "flock.c"];
    assert!(Command::new("cc").args(arguments).current_dir(scratch.path("")).status().unwrap().success());
    scratch
}

fn command(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = scratch.command(arguments);
    command.env("LD_PRELOAD", scratch.path("flock.so")).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run_races(flock: &str) {
    let scratch = with_flock(flock);
    let evolve =
        |out: &str, seed| command(&scratch, &format!("{EVOLVE} --generations 20 --out {out} --rng-seed {seed}"));
    let alone = [0, 1].map(|seed| {
        assert!(evolve(&format!("alone-{seed}"), seed).status().unwrap().success());
        scratch.read(&format!("alone-{seed}/births.csv"))
    });
    for race in (0..50).map(|race| format!("race-{race}")) {
        let writers = [0, 1].map(|seed| evolve(&race, seed).spawn().unwrap());
        let has_won = writers.map(|mut writer| writer.wait().unwrap().success());
        assert_ne!(has_won[0], has_won[1], "{race}");
        Run::open(scratch.path(&race)).unwrap().verify().unwrap();
        assert_eq!(scratch.read(&format!("{race}/births.csv")), alone[usize::from(has_won[1])]);
    }
}

#[test]
fn one_of_two_writers_wins_where_locks_are_local() {
    run_races(LOCAL);
}

#[test]
fn one_of_two_writers_wins_where_there_are_no_locks() {
    run_races(MISSING);
}

#[test]
fn a_paused_writer_that_was_ousted_stops_without_harm() {
    let scratch = with_flock(LOCAL);
    let evolve = format!("{EVOLVE} --generations 1e8 --out run");
    let generation = || Run::open(scratch.path("run")).ok().and_then(|run| run.last_generation());
    let mut first = Background(command(&scratch, &evolve).spawn().unwrap());
    wait_until(|| generation().is_some());
    assert_eq!(command(&scratch, &evolve).status().unwrap().code(), Some(1));

    first.signal("STOP");
    wait_until(|| fs::read_to_string(format!("/proc/{}/stat", first.0.id())).unwrap().contains(") T "));
    let files = fs::read_dir(scratch.path("run")).unwrap().map(|entry| entry.unwrap().path());
    for claim in files.filter(|path| path.to_string_lossy().contains(".lock-")) {
        File::options().write(true).open(claim).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let before = generation();
    let mut second = Background(command(&scratch, &evolve).spawn().unwrap());
    wait_until(|| generation() > before);
    first.signal("CONT");
    assert_eq!(first.0.wait().unwrap().code(), Some(1));
    second.signal("TERM");
    assert_eq!(second.0.wait().unwrap().code(), Some(130));
    Run::open(scratch.path("run")).unwrap().verify().unwrap();
}
