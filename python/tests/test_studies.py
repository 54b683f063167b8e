from pathlib import Path

import pandas as pd
import pytest

import symlife


def test_measures_equal_the_commands(command, small):
    run = symlife.evolve("run", num_generations=4, **small)
    rows = symlife.analyze(run, ["fitness", "area"], every=2, shuffles=5)
    assert rows == command("analyze run --measure fitness --measure area --every 2 --shuffles 5")
    assert pd.DataFrame(rows).pivot(index="generation", columns="measure", values="value").shape == (3, 2)
    assert [row["generation"] for row in symlife.analyze([run], "area", at="last")] == [4]
    with pytest.raises(ValueError, match="fitnes"):
        symlife.analyze(run, "fitnes")
    with pytest.raises(ValueError, match="absent"):
        symlife.analyze("absent")


def test_an_experiment_runs_reports_and_extends(small):
    rows = symlife.experiment("replicates = 2\n[grid]\nlayer = [1, 2]", "study", generations=1, **small)
    assert list(pd.DataFrame(rows).status) == ["done"] * 4 and rows == symlife.experiment_status("study")
    assert Path("study/report.html").is_file()
    assert {row["generation"] for row in symlife.experiment(None, "study", generations=2)} == {2}
    assert len(symlife.analyze("study", "area", at=2)) == 4
    assert "Two layers" in symlife.report("study", "page.html", title="Two layers").read_text("utf-8")


def test_what_is_left_out_or_ignored_gives_a_warning(small):
    symlife.experiment("replicates = 2", "study", generations=1, **small)
    with pytest.warns(UserWarning, match="replicates"):
        assert len(symlife.experiment(None, "study", replicates=1)) == 2
    Path("study/default/1/checkpoint").write_text("junk")
    for study in (symlife.analyze, symlife.report):
        with pytest.raises(RuntimeError, match="checkpoint is damaged"):
            study("study")
    with pytest.warns(UserWarning, match="checkpoint is damaged"):
        assert [run["status"] for run in symlife.experiment(None, "study")] == ["failed", "done"]
    Path("model_parameters.py").write_text("num_trials = 2 * 2\nnum_generations = 1\n")
    with pytest.raises(ValueError, match=r"line 1: .* num_trials"):
        symlife.evolve("run", config="model_parameters.py", **small)
    assert symlife.evolve("run", config="model_parameters.py", num_trials=4, **small).parameters["num_trials"] == 4


def test_importing_names_what_is_missing():
    Path("logs").mkdir()
    with pytest.raises(ValueError, match="logs"):
        symlife.import_model_s("logs", "run")


def test_strength_and_standings_equal_the_commands(command, small):
    run = symlife.evolve("run", num_generations=1, **small)
    rows = symlife.analyze(run, ["strength", "distinct"], panel=["acorn"], panel_torus=(60, 30), panel_steps=99)
    assert rows == command("analyze run --measure strength,distinct --panel acorn --panel-torus 60x30 --panel-steps 99")
    assert run.champion().strength == command("evolve --out run")["champion"]["strength"]

    ours = symlife.tournament(["acorn", "glider", "block"], 20, box=(8, 8), html="ours.html", rng_seed=1)
    theirs = command("tournament acorn glider block --trials 20 --box 8x8 --html theirs.html --rng-seed 1")
    assert ours.standings == theirs["standings"]
    assert ours.verdict == theirs["verdict"] and Path("ours.html").read_bytes() == Path("theirs.html").read_bytes()
    with pytest.raises(ValueError, match="genome 0: .* box="):
        symlife.tournament([symlife.Genome.read("acorn"), "glider", "block"], box="5x5")
    with pytest.warns(UserWarning, match="skipped acorn: .* box="):
        assert symlife.tournament(["acorn", "glider", "block"], 2, box="5x5").skipped[0]["name"] == "acorn"


def test_symbiotes_keep_their_borders_and_have_families(tmp_path):
    import pickle

    genome = symlife.Genome(["OO|O", "O.|O"])
    assert pickle.loads(pickle.dumps(genome)) == genome != symlife.Genome(genome.rows)
    assert len(genome.partners) == len(symlife.roles(genome).partners) == 2
    options = {"pop_size": 8, "num_generations": 6, "steps": 16, "prob_fusion": 0.3, "rng_seed": 1}
    run = symlife.evolve(tmp_path / "run", borders=True, **options)
    found = symlife.families(run)
    fusions = [birth for birth in run.births() if birth["operator"] == "fusion"]
    assert found.childless_fusions + len(found.families) == len(fusions) > 0
