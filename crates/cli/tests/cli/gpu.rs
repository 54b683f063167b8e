//! `--backend gpu`. `SYMLIFE_GPU` is a part of the device's name, and by default lavapipe's.

use crate::support::Scratch;

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_it_says_so() {
    let scratch = Scratch::new();
    assert!(scratch.stderr(2, "evolve --out run --backend gpu").contains("Cargo feature gpu"));
    assert!(!scratch.path("run").exists());
    let backends = scratch.json("backends");
    assert!(backends["gpus"].is_null() && backends["cpu"].as_array().unwrap().contains(&"scalar".into()));
}

#[cfg(feature = "gpu")]
mod built_in {
    use super::*;

    fn on_gpu() -> String {
        format!("--backend gpu --gpu-device {}", std::env::var("SYMLIFE_GPU").unwrap_or("llvmpipe".into()))
    }

    fn assert_same_tables(scratch: &Scratch, a: &str, b: &str) {
        for table in ["births.csv", "elite.csv", "generations.csv"] {
            assert_eq!(scratch.read(&format!("{a}/{table}")), scratch.read(&format!("{b}/{table}")));
        }
    }

    #[test]
    fn a_run_has_the_cpus_tables_and_goes_on_with_either() {
        let scratch = Scratch::new();
        let evolve = "evolve --layer 4 --pop-size 8 --num-trials 1 --prob-fusion 0.3 --time-factor 2 --rng-seed 1 --generations 3";
        scratch.ok(&format!("{evolve} --out cpu"));
        let run = scratch.json(&format!("{evolve} --out gpu {}", on_gpu()));
        assert!(run["backend"] == "gpu" && run["device"].is_string() && run["cpu_share"] == 0.0, "{run}");
        assert_same_tables(&scratch, "cpu", "gpu");
        assert!(scratch.read("gpu/births.csv").contains(",fusion,"));
        scratch.ok(&format!("evolve --out cpu --generations 4 {}", on_gpu()));
        scratch.ok("evolve --out gpu --generations 4");
        assert_same_tables(&scratch, "cpu", "gpu");
    }

    #[test]
    fn a_pooled_experiment_has_the_cpus_tables() {
        let scratch = Scratch::new();
        let design = "pop_size = 5\nelite_size = 1\ntime_factor = 1\n[configurations.life]\n[configurations.other]\nrule = \"B37/S23\"\n";
        scratch.write("design.toml", design);
        let experiment = "experiment design.toml --replicates 2 --generations 1 --rng-seed 1";
        scratch.ok(&format!("{experiment} --out cpu"));
        assert_eq!(scratch.json(&format!("{experiment} --out gpu {}", on_gpu()))["backend"], "gpu");
        for run in ["life/1", "life/2", "other/1", "other/2"] {
            assert_same_tables(&scratch, &format!("cpu/{run}"), &format!("gpu/{run}"));
        }
    }

    #[test]
    fn boards_that_are_too_large_go_to_the_cpu_and_the_json_says_so() {
        let scratch = Scratch::new();
        scratch.write("long.rle", "x = 99, y = 1\n3o93b3o!");
        let tournament = "tournament acorn glider rabbits long.rle --scoring total --steps 60 --rng-seed 1";
        let played = scratch.json(&format!("{tournament} {}", on_gpu()));
        assert_eq!(
            (&played["standings"], played["cpu_share"].as_f64()),
            (&scratch.json(tournament)["standings"], Some(0.5))
        );
    }

    #[test]
    fn a_device_that_is_missing_or_only_software_is_refused() {
        let scratch = Scratch::new();
        assert!(scratch.stderr(2, "play acorn glider --gpu-device nothing-of-the-kind").contains("in its name"));
        assert!(scratch.stderr(2, "play acorn glider --gpu-device x --backend scalar").contains("no effect"));
        let gpus = scratch.json("backends")["gpus"].take();
        match gpus.as_array().unwrap().iter().all(|gpu| gpu["software"] == true) {
            true => assert!(scratch.stderr(2, "play acorn glider --backend gpu").contains("name it with --gpu-device")),
            false => assert_eq!(scratch.json("play acorn glider --backend gpu")["backend"], "gpu"),
        }
    }

    #[test]
    fn each_device_is_listed_with_its_api_and_is_chosen_by_its_index() {
        let scratch = Scratch::new();
        let (gpus, listed) = (scratch.json("backends")["gpus"].take(), scratch.ok("backends"));
        let gpus = gpus.as_array().unwrap();
        assert!(!gpus.is_empty());
        for (index, gpu) in gpus.iter().enumerate() {
            let [name, api] = ["name", "api"].map(|key| gpu[key].as_str().unwrap());
            assert!(
                gpu["index"] == index && listed.contains(&format!("GPU {index}: {name}, through {api}")),
                "{listed}"
            );
            assert_eq!(scratch.json(&format!("play block glider --trials 2 --gpu-device {index}"))["device"], name);
        }
        assert!(scratch.stderr(2, &format!("play block glider --gpu-device {}", gpus.len())).contains("as its index"));
    }

    #[test]
    #[cfg(unix)]
    fn a_signal_saves_the_run() {
        use crate::support::{Background, wait_until};
        let scratch = Scratch::new();
        let mut running =
            Background(scratch.command(&format!("evolve --out run --generations 9999 {}", on_gpu())).spawn().unwrap());
        wait_until(|| scratch.path("run/births.csv").exists());
        running.signal("INT");
        assert_eq!(running.0.wait().unwrap().code(), Some(130));
    }
}
