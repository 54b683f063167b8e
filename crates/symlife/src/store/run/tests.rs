use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::table::Table;
use super::*;
use crate::model::contest::Engine;
use crate::model::evolution::{Birth, Child, Evolution, Overrides, Parameters, Ranked};
use crate::{Error, Genome, Result};

/// The run in `tests/data/format-1`, which has 2 generations.
const SMALL: &str = "rng_seed=7 pop_size=8 elite_size=3 steps=12 prob_fusion=0.15 prob_fission=0.15 fission=published";

/// The tables of births and of elites have several blocks each.
const LONG: &str = "rng_seed=1 pop_size=4 num_generations=400 num_trials=7 steps=9 torus=30x15 prob_fusion=0.1";

fn overrides(assignments: &str) -> Overrides {
    let mut overrides = Overrides::default();
    assignments.split_whitespace().for_each(|assignment| overrides.assign(assignment).unwrap());
    overrides
}

fn engine() -> Engine {
    Engine::new(Some(1), None, None).unwrap()
}

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    fn with_small_run(generations: u32) -> Scratch {
        let scratch = Scratch::new();
        scratch.evolve(&format!("{SMALL} num_generations={generations}")).unwrap();
        scratch
    }

    fn copy_of(folder: &Path) -> Scratch {
        let scratch = Scratch::new();
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            fs::write(scratch.path().join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
        scratch
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn evolve(&self, assignments: &str) -> Result<Run> {
        evolve(self.path(), &overrides(assignments), &mut engine())
    }

    fn tables(&self) -> [String; 3] {
        Table::ALL.map(|table| fs::read_to_string(self.path().join(table.file())).unwrap())
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    fn edit(&self, file: &str, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path().join(file)).unwrap();
        change(&mut bytes);
        fs::write(self.path().join(file), bytes).unwrap();
    }

    /// The message of a resumption that must fail and change nothing.
    #[track_caller]
    fn refusal(&self, assignments: &str) -> Error {
        let before = self.files();
        let error = self.evolve(assignments).unwrap_err();
        assert!(self.files() == before, "{error}");
        error
    }
}

/// Changing any of these is a breaking change.
#[test]
fn seeded_results_are_pinned() {
    let checksums = [
        "layer=1",
        "layer=2",
        "layer=3",
        "layer=4 fission=published",
        "layer=4 fusion_test_flag=true scoring=total rule=B37/S23",
    ]
    .map(|variant| {
        let scratch = Scratch::new();
        let common = "rng_seed=2020 pop_size=12 elite_size=4 num_generations=5 prob_fusion=0.1 prob_fission=0.1";
        scratch.evolve(&format!("{common} {variant}")).unwrap();
        crc32fast::hash(scratch.tables().concat().as_bytes())
    });
    assert_eq!(checksums, [1380946290, 3154919543, 3490846478, 1134235785, 2326242643]);
}

#[test]
fn a_stored_run_of_format_1_opens_and_extends() {
    let stored = Scratch::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1"));
    let run = Run::open(stored.path()).unwrap();
    assert_eq!((run.last_generation(), run.rng_seed(), run.births().unwrap().count()), (Some(2), Some(7), 24));
    stored.evolve("num_generations=4").unwrap();
    assert_eq!(stored.tables(), Scratch::with_small_run(4).tables());
}

/// The run in `tests/data/format-2/borders`, which has 2 generations.
const BORDERED: &str = "rng_seed=7 pop_size=8 elite_size=3 steps=12 prob_fusion=0.4 max_area_first=200 borders=true immediate_symbiosis_flag=true \
    fission=published fusion_acceptance=published";

#[test]
fn a_stored_run_with_borders_and_failed_fusions_opens_and_extends() {
    let stored = Scratch::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-2/borders"));
    let births = Vec::from_iter(Run::open(stored.path()).unwrap().births().unwrap().map(Result::unwrap));
    assert!(births.len() > 24 && births.iter().any(|birth| birth.genome.partners().len() > 1));
    let whole = Scratch::new();
    whole.evolve(&format!("{BORDERED} num_generations=4")).unwrap();
    stored.evolve("num_generations=4").unwrap();
    assert_eq!(stored.tables(), whole.tables());
}

/// The run in `tests/data/format-3/raced`, which has 2 generations.
const RACED: &str = "rng_seed=7 pop_size=12 elite_size=3 num_trials=10 steps=12 mutation_rate=0.15 racing=true";

#[test]
fn a_stored_raced_run_opens_and_extends() {
    let stored = Scratch::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-3/raced"));
    let run = Run::open(stored.path()).unwrap();
    assert!(run.births().unwrap().any(|birth| birth.unwrap().fitness.is_none()) && run.games() < run.full_games());
    assert!(stored.refusal("racing=false").to_string().contains("racing is true, not false"));

    let (whole, mut engine) = (Scratch::new(), engine());
    let games = evolve(whole.path(), &overrides(&format!("{RACED} num_generations=4")), &mut engine).unwrap().games();
    let run = stored.evolve("num_generations=4").unwrap();
    assert_eq!(stored.tables(), whole.tables());
    let total = run.setup().total_games();
    assert_eq!([run.games(), run.full_games()], [games, total]);
    assert_eq!([engine.monitor().games(), engine.monitor().full_games()], [games, total]);
}

#[test]
fn stored_searches_open_and_extend() {
    for name in ["counter-search", "self-play"] {
        let stored = Scratch::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-2").join(name));
        let search = StoredSearch::read(stored.path()).unwrap();
        let (out, games) = (stored.path().into(), Some(160_000));
        let request = crate::verbs::SearchRequest { out, games, rng_seed: Some(7), ..Default::default() };
        let extended = crate::verbs::search(&request, &mut engine()).unwrap();
        assert!(extended.findings.games > search.findings().unwrap().games, "{name}");
        let (mut whole, mut engine) =
            (crate::model::search::Search::new(search.goal().clone(), request.games, 7).unwrap(), engine());
        while whole.findings().is_none() {
            whole.step(&mut engine).unwrap();
        }
        assert_eq!(Some(&extended.findings), whole.findings(), "{name}");
    }
}

#[test]
fn the_reader_gives_back_what_evolution_made() {
    let assignments = LONG;
    let (scratch, mut engine) = (Scratch::new(), engine());
    let run = scratch.evolve(assignments).unwrap();
    assert!(scratch.tables()[..2].iter().all(|table| table.len() > 1 << 15));

    let mut evolution = Evolution::new(overrides(assignments).setup().unwrap(), &mut engine).unwrap();
    let mut births: Vec<Birth> = evolution.founders();
    let (mut elites, mut summaries) = (vec![evolution.elite()], vec![evolution.summary()]);
    for _ in 0..400 {
        births.extend((0..4).map(|_| evolution.step(&mut engine).unwrap()));
        elites.push(evolution.elite());
        summaries.push(evolution.summary());
    }
    assert!(run.births().unwrap().map(Result::unwrap).eq(births.iter().cloned()));
    assert_eq!(run.summaries().unwrap(), summaries);
    assert_eq!(run.elites(&Vec::from_iter(0..=400)).unwrap(), elites);
    births.iter().step_by(7).for_each(|birth| assert_eq!(&run.individual(birth.id).unwrap(), birth));
    (0..=400).step_by(5).for_each(|generation| assert_eq!(run.elite(generation).unwrap(), elites[generation as usize]));
    assert_eq!((run.games(), run.cell_updates()), (evolution.games(), evolution.cell_updates()));
    assert!(run.individual(1604).unwrap_err().to_string().ends_with("its ids end at 1603"));
    assert!(run.elite(401).unwrap_err().to_string().ends_with("its last complete one is 400"));
}

#[test]
fn extending_equals_one_long_run_and_fewer_generations_change_nothing() {
    let scratch = Scratch::with_small_run(0);
    scratch.evolve("num_generations=1").unwrap();
    assert_eq!(scratch.evolve(&format!("{SMALL} num_generations=3")).unwrap().parameters().num_generations, 3);
    let before = scratch.files();
    assert_eq!(scratch.evolve("num_generations=2").unwrap().last_generation(), Some(3));
    assert!(scratch.files() == before);
    assert_eq!(scratch.tables(), Scratch::with_small_run(3).tables());
}

#[test]
fn any_other_change_is_refused_by_name() {
    let scratch = Scratch::with_small_run(1);
    for (change, expected) in
        [("layer=2", "layer is 4, not 2"), ("rng_seed=8", "rng_seed is 7"), ("steps=none", "steps")]
    {
        let error = scratch.refusal(&format!("{change} num_generations=2"));
        assert!(matches!(&error, Error::Input(message) if message.contains(expected)), "{error}");
    }
}

#[test]
fn rows_beyond_the_checkpoint_are_ignored_and_then_cut_off() {
    let scratch = Scratch::with_small_run(1);
    Table::ALL.iter().for_each(|table| scratch.edit(table.file(), |bytes| bytes.extend(b"16,2,torn\0\0")));
    fs::write(scratch.path().join(".symlife-partial-x"), "torn").unwrap();
    let run = Run::open(scratch.path()).unwrap();
    assert_eq!((run.births().unwrap().map(Result::unwrap).count(), run.summaries().unwrap().len()), (16, 2));
    scratch.evolve("num_generations=2").unwrap();
    assert_eq!(scratch.tables(), Scratch::with_small_run(2).tables());
    assert_eq!(scratch.files().len(), 6);
}

#[test]
fn a_run_killed_during_its_first_writes_starts_again() {
    let (begun, expected) = (Scratch::new(), Scratch::with_small_run(1).tables());
    let assignments = format!("{SMALL} num_generations=1");
    drop(Writer::open(begun.path(), &overrides(&assignments)).unwrap());
    let in_order = [".lock", "run.json", "checkpoint", "births.csv", "elite.csv", "generations.csv"];
    for written in 0..=in_order.len() {
        let scratch = Scratch::copy_of(begun.path());
        in_order[written..].iter().for_each(|file| fs::remove_file(scratch.path().join(file)).unwrap());
        fs::write(scratch.path().join(".symlife-partial-x"), "{").unwrap();
        if written >= 2 {
            let run = Run::open(scratch.path()).unwrap();
            assert_eq!((run.last_generation(), run.births().unwrap().count()), (None, 0));
        }
        scratch.evolve(if written < 2 { &assignments } else { "" }).unwrap();
        assert_eq!(scratch.tables(), expected);
    }
}

#[test]
fn damage_to_any_file_is_reported_and_left_alone() {
    let sound = Scratch::with_small_run(2);
    let harms: [fn(&mut Vec<u8>); 6] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.truncate(bytes.len() - 2),
        |bytes| bytes[0] ^= 1,
        |bytes| *bytes.iter_mut().rev().find(|byte| matches!(byte, b'2'..=b'9')).unwrap() ^= 1,
        |bytes| bytes.fill(0xFF),
    ];
    for file in ["run.json", "checkpoint", "births.csv", "elite.csv", "generations.csv"] {
        for harm in harms.map(Some).into_iter().chain([None]) {
            let scratch = Scratch::copy_of(sound.path());
            match harm {
                Some(harm) => scratch.edit(file, harm),
                None => fs::remove_file(scratch.path().join(file)).unwrap(),
            }
            let error = scratch.refusal("num_generations=3");
            assert!(matches!(&error, Error::Failed(text) if text.contains(&format!("{file} is damaged"))), "{error}");
        }
    }
}

#[test]
fn a_reader_notices_an_edited_table() {
    let scratch = Scratch::with_small_run(1);
    scratch.edit("generations.csv", |bytes| *bytes.iter_mut().rev().find(|byte| byte.is_ascii_digit()).unwrap() ^= 1);
    scratch.edit("births.csv", |bytes| bytes.truncate(200));
    let run = Run::open(scratch.path()).unwrap();
    assert!(matches!(run.summaries(), Err(Error::Failed(_))) && matches!(run.elite(1), Err(Error::Failed(_))));
}

#[test]
fn after_damage_to_any_byte_each_reader_refuses_or_gives_the_sound_answer() {
    let scratch = Scratch::new();
    scratch.evolve(LONG).unwrap();
    let readers: [fn(&Run) -> Result<String>; 6] = [
        |run| Ok(format!("{:?}", (run.setup(), run.source(), run.rng_seed(), run.last_generation(), run.games()))),
        |run| Ok(format!("{:?}", (run.individual(5)?, run.individual(1500)?))),
        |run| Ok(format!("{:?}", run.elites(&[400, 0, 200])?)),
        |run| Ok(format!("{:?}", run.births()?.take(20).collect::<Result<Vec<_>>>()?)),
        |run| Ok(format!("{:?}", run.summaries()?)),
        |run| Ok(format!("{:?}", run.champion(&mut engine())?)),
    ];
    // This one has checked its tables before the damage.
    let early = Run::open(scratch.path()).unwrap();
    let sound = readers.map(|read| read(&early).unwrap());

    let files = proptest::sample::select(&["run.json", "checkpoint", "births.csv", "elite.csv", "generations.csv"][..]);
    // Most changes of a low bit leave a digit a digit.
    let damage = (files, any::<proptest::sample::Index>(), prop_oneof![Just(1u8), 1..=255u8]);
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&damage, |(file, place, bits)| {
        let flip = || scratch.edit(file, |bytes| *place.get_mut(bytes) ^= bits);
        flip();
        let runs = Vec::from_iter(Run::open(scratch.path()).into_iter().chain([early.clone()]));
        let answers = Vec::from_iter(runs.iter().flat_map(|run| readers.map(|read| read(run))));
        flip();
        for (answer, sound) in answers.iter().zip(sound.iter().cycle()) {
            prop_assert!(
                answer.as_ref().map_or_else(|error| matches!(error, Error::Failed(_)), |answer| answer == sound)
            );
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_table_that_is_replaced_or_removed_under_a_writer_loses_no_row() {
    let scratch = Scratch::with_small_run(1);
    let mut writer = Writer::open(scratch.path(), &overrides("num_generations=3")).unwrap();
    for (file, addition) in [("elite.csv", ""), ("births.csv", "a note")] {
        let (path, copy) = (scratch.path().join(file), scratch.path().join("copy"));
        fs::write(&copy, fs::read_to_string(&path).unwrap() + addition).unwrap();
        fs::rename(copy, path).unwrap();
    }
    ["generations.csv", "run.json"].iter().for_each(|file| fs::remove_file(scratch.path().join(file)).unwrap());
    writer.advance(&mut engine()).unwrap();
    writer.finish(&mut engine()).unwrap().verify().unwrap();
    assert_eq!(scratch.tables(), Scratch::with_small_run(3).tables());
    let kept = scratch.files().into_iter().filter(|(path, _)| path.to_string_lossy().contains(".edited-"));
    assert_eq!(Vec::from_iter(kept.map(|(_, bytes)| bytes.ends_with(b"a note"))), [true]);
}

#[test]
fn a_writer_whose_table_is_cut_short_stops_at_its_last_checkpoint() {
    let scratch = Scratch::with_small_run(1);
    let mut writer = Writer::open(scratch.path(), &overrides("num_generations=4")).unwrap();
    writer.advance(&mut engine()).unwrap();
    writer.save().unwrap();
    let saved = scratch.tables()[0].clone();
    writer.advance(&mut engine()).unwrap();
    scratch.edit("births.csv", |bytes| bytes.truncate(bytes.len() - 1));
    assert!(writer.finish(&mut engine()).unwrap_err().to_string().contains("births.csv was cut short"));
    assert!(scratch.tables()[0].starts_with(&saved) && !scratch.tables()[0].contains('\0'));
}

#[test]
fn a_later_format_asks_for_a_later_program() {
    let scratch = Scratch::with_small_run(0);
    scratch.edit("run.json", |bytes| *bytes = br#"{"format_version": 99}"#.into());
    assert!(scratch.refusal("").to_string().contains("install a newer one"));
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    for (file, contents) in
        [("notes.txt", ""), ("run.json", r#"{"epochs": 3}"#), ("births.csv", "a\n"), ("checkpoint", "x")]
    {
        let scratch = Scratch::new();
        fs::write(scratch.path().join(file), contents).unwrap();
        assert!(matches!(scratch.refusal(SMALL), Error::Input(message) if message.contains("is not a run")));
        for out in [scratch.path().join(file), scratch.path().join(file).join("below")] {
            assert!(matches!(Writer::open(out, &overrides(SMALL)), Err(Error::Input(_))));
        }
    }
}

#[test]
fn a_second_writer_is_refused_while_readers_go_on() {
    let scratch = Scratch::with_small_run(1);
    let mut writer = Writer::open(scratch.path(), &overrides("num_generations=3")).unwrap();
    writer.advance(&mut engine()).unwrap();
    assert!(matches!(scratch.evolve(""), Err(Error::Failed(message)) if message.contains("locked")));
    let run = Run::open(scratch.path()).unwrap();
    assert!(run.is_being_written() && !run.is_finished() && run.elite(1).is_ok());
    drop(writer);
    assert!(!run.is_being_written());
    assert_eq!(Run::open(scratch.path()).unwrap().last_generation(), Some(2));
}

#[test]
fn a_custom_run_resumes_between_any_two_births_but_not_as_the_built_in_model() {
    let (scratch, mut engine) = (Scratch::new(), engine());
    let overrides = overrides(&format!("{SMALL} num_generations=2"));
    for births in [3, 5, 8] {
        let mut writer = Writer::open_custom(scratch.path(), &overrides, &mut engine).unwrap();
        // Births of an unfinished generation are kept but not served.
        writer.save().unwrap();
        let served = Run::open(scratch.path()).unwrap().births().unwrap().count() as u64;
        assert_eq!(served, 8 + writer.evolution().births() / 8 * 8);
        for _ in 0..births {
            let mut breeder = writer.breeder().unwrap();
            let parent = breeder.select();
            let child = breeder.breed(&parent);
            writer.insert(child, &mut engine).unwrap();
        }
    }
    assert_eq!(scratch.tables(), Scratch::with_small_run(2).tables());
    assert!(scratch.refusal("").to_string().contains("source custom"));

    let child = Child::new(Genome::from_rows(&["O"]).unwrap(), "dot".parse().unwrap(), &[]).unwrap();
    let mut finished = Writer::open_custom(scratch.path(), &overrides, &mut engine).unwrap();
    assert!(finished.insert(child.clone(), &mut engine).unwrap_err().to_string().contains("is finished"));
    assert!(Writer::open(Scratch::new().path(), &overrides).unwrap().insert(child, &mut engine).is_err());
}

#[test]
fn an_imported_run_leaves_unknown_fields_empty() {
    let (scratch, genome) = (Scratch::new(), Genome::from_rows(&["O.", ".."]).unwrap());
    let (births, elite) = ([Birth::unknown(4, genome.clone())], vec![Ranked { id: 4, fitness: 0.5, genome }]);
    let import = || write_imported(scratch.path(), &Parameters::default(), None, &births, &[(3, elite.clone())]);
    let run = import().unwrap();
    assert_eq!((run.source(), run.rng_seed(), run.last_generation()), (Source::Import, None, Some(3)));
    assert_eq!(run.elite(3).unwrap(), elite);
    assert!(run.births().unwrap().map(Result::unwrap).eq(births.clone()));
    let rows = scratch.tables().map(|table| table.lines().nth(1).unwrap().to_owned());
    assert_eq!(rows, ["4,,,,,,,,,,,2,2,1,,o!", "3,0,4,0.5", "3,4.0,0.25,,"]);
    assert!(import().is_err() && scratch.refusal("").to_string().contains("source import"));
    scratch.edit("run.json", |bytes| *bytes = String::from_utf8_lossy(bytes).replace("B3/", "B37/").into());
    assert!(Run::open(scratch.path()).unwrap_err().to_string().contains("run.json is damaged"));
}

#[test]
fn the_best_of_a_finished_run_is_its_champion_whether_or_not_the_play_off_is_on_record() {
    let upsets = (0..4).filter(|seed| {
        let mut given = overrides(&format!("rng_seed={seed} pop_size=40 num_trials=1 steps=40 num_generations=1"));
        given.against = vec![crate::store::naming::built_in("acorn").unwrap()];
        let (recorded, unrecorded) = (Scratch::new(), Scratch::new());
        evolve(recorded.path(), &given, &mut engine()).unwrap();
        let mut writer = Writer::open(unrecorded.path(), &given).unwrap();
        (0..2).for_each(|_| writer.advance(&mut engine()).unwrap());
        let champion = Run::open(unrecorded.path()).unwrap().champion(&mut engine()).unwrap();
        for (scratch, plays) in [(&recorded, false), (&unrecorded, true)] {
            let (run, mut engine) = (Run::open(scratch.path()).unwrap(), engine());
            assert_eq!((run.best(&mut engine).unwrap().id, engine.monitor().games() > 0), (champion.id, plays));
            assert_eq!(run.champion(&mut engine).unwrap(), champion);
        }

        drop(Writer::open(recorded.path(), &overrides("num_generations=2")).unwrap());
        let unfinished = Run::open(recorded.path()).unwrap();
        assert_eq!(unfinished.best(&mut engine()).unwrap(), unfinished.elite(1).unwrap()[0]);
        champion.rank > 0
    });
    assert!(upsets.count() > 0);
}

#[test]
fn a_champion_too_large_to_shuffle_at_once_keeps_its_score() {
    let large = "s_xspan=300 s_yspan=300 torus=604x301 steps=6 scoring=total";
    let run = Scratch::new();
    let run = run.evolve(&format!("rng_seed=1 pop_size=2 layer=1 num_generations=0 {large}")).unwrap();
    let champion = run.champion(&mut engine()).unwrap();
    assert_eq!((champion.score, champion.games), (0.7, 100));
}
