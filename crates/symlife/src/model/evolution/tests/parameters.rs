use super::*;
use crate::{Error, Result};

fn refusal(result: Result<impl std::fmt::Debug>) -> String {
    match result {
        Err(Error::Input(message)) => message,
        other => panic!("{other:?} should be refused"),
    }
}

#[test]
fn absurd_values_are_refused_by_name() {
    let cases = "layer=0 layer=5 layer=two layer= pop_size=1 pop_size=-3 pop_size=2.5 pop_size=1e9 pop_size=1e30 \
        num_generations=1e9 num_trials=0 num_trials=1e6 elite_size=0 elite_size=201 tournament_size=0 \
        tournament_size=201 s_xspan=0 s_xspan=4 s_yspan=100000 s_xspan=4000 min_s_xspan=0 min_s_yspan=6 \
        seed_density=1.5 seed_density=nan mutation_rate=-0.1 mutation_rate=0,01 prob_flip=0.7 prob_fusion=0.995 \
        min_similarity=0.995 max_similarity=0.5 max_area_first=0 max_area_last=1e9 width_factor=2 width_factor=inf \
        height_factor=1 time_factor=0 time_factor=1e18 torus=13x30 torus=30x5 torus=0x0 torus=30 steps=4e9 \
        rule=B36/S23 rule=life2 scoring=best fission=half fusion_test_flag=2 rng_seed=-1 rng_seed=1.5 from=acorn";
    for case in cases.split_whitespace() {
        let mut overrides = Overrides::default();
        let message = refusal(overrides.assign(case).and_then(|()| overrides.setup()));
        assert!(message.contains(case.split('=').next().unwrap()), "{case}: {message}");
    }
}

#[test]
fn factors_must_fit_the_smallest_genome_that_can_arise() {
    let tight = "s_xspan=8 s_yspan=8 width_factor=2.5";
    assert!(overrides(&format!("{tight} layer=1")).setup().is_ok());
    assert!(refusal(overrides(&format!("{tight} layer=2")).setup()).contains("width_factor"));
    assert!(overrides(&format!("{tight} layer=2 min_s_yspan=8")).setup().is_ok());
    assert!(overrides(&format!("{tight} layer=4 min_s_yspan=8")).setup().is_err());
}

#[test]
fn given_genomes_must_fit_a_fixed_torus_and_the_slots() {
    let mut overrides = overrides("torus=25x25 pop_size=2");
    overrides.against = vec![genome("O"), genome(&"O".repeat(11))];
    assert!(refusal(overrides.setup()).contains("against"));
    overrides.from = std::mem::take(&mut overrides.against);
    assert!(refusal(overrides.setup()).contains("from"));
    overrides.from = vec![genome("O"); 3];
    assert!(refusal(overrides.setup()).contains("from has 3 genomes"));
}

#[test]
fn an_unknown_key_gets_the_nearest_known_one() {
    for (key, nearest) in [
        ("popsize", "pop_size"),
        ("population_size", "pop_size"),
        ("mutation", "mutation_rate"),
        ("trials", "num_trials"),
        ("generation", "num_generations"),
        ("layers", "layer"),
        ("prob_fussion", "prob_fusion"),
    ] {
        assert!(refusal(Overrides::default().set(key, 1)).ends_with(&format!("is {nearest}")), "{key}");
    }
}

#[test]
fn two_defaults_follow_other_parameters() {
    let mut overrides = overrides("pop_size=20");
    overrides.against = vec![genome("O"); 3];
    let parameters = overrides.parameters().unwrap();
    assert_eq!((parameters.elite_size, parameters.num_trials), (20, 134));
    overrides.set("num_trials", 2).unwrap();
    assert_eq!(overrides.parameters().unwrap().num_trials, 2);
}

#[test]
fn every_parameter_survives_text_and_json() {
    let setup =
        overrides("torus=40x30 steps=7 rule=b37/s23 scoring=Total fission=seam mutation_rate=1e-7").setup().unwrap();
    assert_eq!(Overrides::from(&setup).setup().unwrap(), setup);
    let json = serde_json::to_string(&setup.parameters).unwrap();
    assert_eq!(serde_json::from_str::<Parameters>(&json).unwrap(), setup.parameters);
    assert_eq!(serde_json::from_str::<Overrides>(&json).unwrap().parameters().unwrap(), setup.parameters);
}

fn read(contents: impl AsRef<[u8]>) -> Result<Overrides> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("study.toml"), contents).unwrap();
    Overrides::read(&folder.path().join("study.toml"))
}

#[test]
fn toml_reads_the_same_however_it_was_saved() {
    let clean = "# café\nlayer = 2\npop_size = 60\nscoring = \"total\"\nfusion_test_flag = true\nrng_seed = 5\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let expected = overrides("layer=2 pop_size=60 scoring=total fusion_test_flag=true rng_seed=5").setup().unwrap();
    for contents in [
        clean.into(),
        clean.replace('\n', "\r\n\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{}", clean.trim_end()).into(),
        utf16(&format!("\u{FEFF}{}", clean.replace('\n', "\r\n"))),
        clean.chars().map(|c| c as u8).collect(),
        clean.to_uppercase().replace("TRUE", "true").into(),
        clean.replace("layer", "experiment_type_num").replace("pop_size = 60", "pop-size = 60.0").into(),
    ] {
        let read = read(&contents).unwrap_or_else(|cause| panic!("{cause}: {}", String::from_utf8_lossy(&contents)));
        assert_eq!(read.setup().unwrap(), expected);
    }
}

#[test]
fn the_originals_parameters_are_read_and_not_run() {
    let text = "log_directory = 'logs'\nexperiment_type_num = 2\nnum_generations = 7\nrandom_seed = 3\n\
                assert experiment_type_num > 0\nrun_length = num_generations * pop_size\nfusion_test_flag = 0\n";
    let expected = overrides(
        "layer=2 num_generations=7 area_ramp_generations=7 rng_seed=3 fission=published fusion_acceptance=published",
    );
    assert_eq!(read(text).unwrap().setup().unwrap(), expected.setup().unwrap());
}

#[test]
fn a_fault_in_a_file_is_named_with_its_line() {
    for (contents, expected) in [
        ("layer = 2\n\npopsize = 3", "study.toml, line 3: unknown parameter \"popsize\""),
        ("layer = 2\nLayer = 3", "line 2: Layer sets layer a second time"),
        ("layer = 2\nscoring = total", "line 2"),
        ("layer = 2\nborders = True", "line 2, \"borders = True\", is not TOML: invalid boolean, expected `true`"),
        ("layer = 2\nscoring = “total”", "line 2, \"scoring = “total”\", is not TOML"),
        ("layer\u{A0}= 2", "line 1, \"layer\\u{a0}= 2\", is not TOML"),
        ("layer = [1, 2]", "line 1: layer is [1, 2]"),
        ("[model]\nlayer = 2", "line 1: [model] is a section"),
        ("from = 3", "line 1: from holds 3"),
        ("{\"layer\": 2}", "run.json"),
    ] {
        let message = refusal(read(contents));
        assert!(message.contains(expected), "{message}");
    }
}
