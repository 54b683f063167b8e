//! What the fuzz targets check: no reader panics, and what it accepts survives being written and read again.

#![forbid(unsafe_code)]

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use symlife::evolution::Overrides;
use symlife::experiment::{self, Design, Experiment};
use symlife::import::{Archive, Options};
use symlife::pattern::{Grid, Pattern};
use symlife::picture::Picture;
use symlife::run::{Run, StoredSearch};
use symlife::{Rule, Torus};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn check(data: &[u8]) -> Option<Pattern> {
    let pattern = Pattern::parse(data, "fuzz").ok()?;
    let bounds = pattern.genome_bounds();
    // The writers' cost follows the pattern's size, and the time is better spent on more inputs.
    if pattern.population() > 1000 || bounds.width.max(bounds.height) > 1 << 36 {
        return Some(pattern);
    }
    if let Ok(written) = pattern.to_rle() {
        let again = Pattern::parse(written, "written").unwrap();
        assert!(again.cells().eq(pattern.cells()) && again.grid() == pattern.grid());
        assert_eq!(again.life_like_rule().ok(), pattern.life_like_rule().ok());
    }
    if (1..2000).contains(&bounds.area()) {
        let genome = pattern.to_genome().unwrap();
        assert_eq!(Pattern::parse(genome.to_rle(Rule::LIFE), "written").unwrap().to_genome().unwrap(), genome);
        if *pattern.grid() == Grid::Plane {
            pattern.rows().unwrap();
        }
        if let Ok(board) = pattern.to_board(Torus::new(31, 20).unwrap()) {
            assert_eq!(board.cells().count() as u64, pattern.population());
        }
    } else {
        Picture::of_pattern(&pattern).to_svg("fuzz");
    }
    Some(pattern)
}

/// Reads the data after each opening, which steers it to one format's reader.
pub fn pattern(openings: &[&str], data: &[u8]) {
    for opening in openings {
        check(&[opening.as_bytes(), data].concat());
    }
}

/// Reads the data as a gzip stream, and as the contents of a sound one.
pub fn gzip(data: &[u8]) {
    check(&[b"\x1f\x8b\x08", data].concat());
    let plain = check(data);
    if !data.starts_with(b"\x1f\x8b") {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
        encoder.write_all(data).unwrap();
        assert_eq!(Pattern::parse(encoder.finish().unwrap(), "fuzz").ok(), plain);
    }
}

/// Whether the data may have a key that names files. The fuzzer must not wander through the machine's.
fn names_files(data: &[u8]) -> bool {
    let text = String::from_utf8_lossy(data).replace('\0', "").to_lowercase();
    ["from", "against", "patterns", "\\u", "\\x"].iter().any(|key| text.contains(key))
}

/// Reads the data as an experiment's file, and plans it.
pub fn design(data: &[u8]) {
    if !names_files(data)
        && let Ok(design) = Design::parse(&String::from_utf8_lossy(data))
    {
        let _ = Experiment::plan(Some(&design), FOLDER.path().join("new"), &experiment::Options::default());
    }
}

/// Reads a run in which one file holds the data, with checksums that let it through to the parsers.
pub fn run(data: &[u8]) {
    const FILES: [(&str, &[u8]); 5] = [
        ("births.csv", b"id,"),
        ("elite.csv", b"generation,r"),
        ("generations.csv", b"generation,a"),
        ("run.json", b"{"),
        ("checkpoint", b""),
    ];
    let sound = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/symlife/tests/data/format-1");
    let chosen = FILES.iter().position(|(_, start)| data.starts_with(start)).unwrap();
    let mut files = FILES.map(|(name, _)| fs::read(sound.join(name)).unwrap());
    files[chosen] = data.to_vec();

    let line = |json: &[u8]| [format!("{:08x} ", crc32fast::hash(json)).as_bytes(), json, b"\n"].concat();
    let state = line(files[4].trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap().get(9..).unwrap_or(b""));
    let extents =
        files[..3].iter().map(|table| format!(r#"{{"bytes":{},"crc32":{}}}"#, table.len(), crc32fast::hash(table)));
    let status =
        format!(r#"{{"generation":2,"games":1,"cell_updates":1,"tables":[{}]}}"#, Vec::from_iter(extents).join(","));
    let header = format!(r#"{{"format_version":1,"status":{status},"state_bytes":{}}}"#, state.len());
    files[4] = [line(header.as_bytes()), state].concat();
    FILES.iter().zip(files).for_each(|((name, _), contents)| fs::write(FOLDER.path().join(name), contents).unwrap());

    let Ok(run) = Run::open(FOLDER.path()) else { return };
    let _ = (run.summaries(), run.elites(&[2, 0]), run.individual(9), run.births().map(Iterator::count));
}

/// Reads the data as a search's checkpoint, with a checksum that lets it through, and asks for what `show` does.
pub fn search(data: &[u8]) {
    let head = format!("{{\"format_version\":2,\"crc32\":{}}}\n", crc32fast::hash(data));
    fs::write(FOLDER.path().join("search.checkpoint"), [head.as_bytes(), data].concat()).unwrap();
    if let Ok(search) = StoredSearch::read(FOLDER.path()) {
        let _ = (search.findings(), search.leader());
    }
}

/// Reads the data as a file of parameters with this name.
pub fn parameters(name: &str, data: &[u8]) {
    if names_files(data) {
        return;
    }
    let path = FOLDER.path().join(name);
    fs::write(&path, data).unwrap();
    let _ = Overrides::read(&path).and_then(|overrides| overrides.parameters());
}

/// Reads a sound Model-S folder in which one file holds the data.
pub fn archive(name: &str, data: &[u8]) {
    let write = |name: &str, data: &[u8]| fs::write(FOLDER.path().join(name), data).unwrap();
    if !FOLDER.path().join("log-a.txt").exists() {
        let sound = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/cli/tests/data/model-s/py3");
        let read = |ending: &str| fs::read(sound.join(format!("log-2026-12-25-06h-17m-24s{ending}"))).unwrap();
        write("log-a.txt", b"experiment_type_num = 4\npop_size = 12\nelite_size = 4\nnum_generations = 3\n");
        write("log-a-pickle-0.bin", &read("-pickle-0.bin"));
    }
    write(name, data);
    let mut options = Options::default();
    options.skip_damaged = true;
    let _ = Archive::read(FOLDER.path(), &options);
}

/// Reads the data as both an elite and the store of births.
pub fn pickle(data: &[u8]) {
    fs::write(FOLDER.path().join("all_seed_storage.bin"), data).unwrap();
    archive("log-a-pickle-0.bin", data);
}
