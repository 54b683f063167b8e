"""Holds results/ to the command in $SYMLIFE: its kept rows, and the statistics that both compute."""

import pytest

import record
import store
import targets
from store import symlife


def test_a_kept_run_of_layer_1_replays(tmp_path):
    kept = store.read(store.KEPT)["layer1", 1]
    rng_seed = int(kept["runs"][0]["rng_seed"])
    symlife("evolve", "--out", tmp_path, "--layer", 1, "--rng-seed", rng_seed)
    run = record.of_any_run(tmp_path, rng_seed)
    record.add_journal(run, tmp_path, "/usr/share/golly/Patterns/Life")
    assert run["runs"] == [
        {column: value for column, value in kept["runs"][0].items() if value and not column.startswith("points_")}
    ]
    assert (run["champions"], run["designed"]) == (kept["champions"], kept["designed"])


def test_a_kept_ladder_replays(tmp_path):
    kept = store.read(store.KEPT)["layer1-50-short", 1]
    rng_seed = int(kept["runs"][0]["rng_seed"])
    flags = ("--layer=1", "--pop-size=50", "--elite-size=12", "--generations=300")
    symlife("evolve", "--out", tmp_path, "--rng-seed", rng_seed, *flags)
    run = record.of_uncapped_study(tmp_path, rng_seed, 300)
    assert (run["ladders"], run["champions"]) == (kept["ladders"], kept["champions"])


def reported(folder, table, row, column):
    rows = store.read_rows(folder / f"figures/{table}-group-1.csv")
    return next(cell for cell in rows if (cell["row"], cell["column"]) == (row, column))


def test_a_report_has_the_same_z(tmp_path):
    symlife("experiment", "symbiotes", "--out", tmp_path, "--replicates", 2, "--generations", 0, "--rng-seed", 1)
    runs = [{"populations": [{"live": record.measure(run, "live")["live"][0]}]} for run in tmp_path.glob("symbiotes/*")]
    z = float(reported(tmp_path, "symbiotes", "Live cells", "0")["z"])
    assert z != 0 and targets.POPULATIONS["live"][0].z(runs) == pytest.approx(z)


def test_a_report_has_the_same_slope_and_standard_error(tmp_path):
    small = ("pop_size=12", "elite_size=12", "steps=8", "prob_fusion=0.4", "max_area_first=170", "num_generations=4")
    flags = [f"--set={one}" for one in small]
    symlife("experiment", "symbiotes", "--out", tmp_path, "--replicates", 3, "--rng-seed", 1, *flags)
    measured = [record.measure(run, "symbiotes", "management") for run in tmp_path.glob("symbiotes/*")]
    runs = [{"traits": record.traits(shares, 12)} for shares in measured]
    slope = targets.slope("management", 1, 4)
    ours = [slope(runs), targets.standard_error(slope, runs)]
    theirs = [reported(tmp_path, "slopes", "Management", column)["value"] for column in ("From 1", "Standard error")]
    assert all(ours) and ours == pytest.approx(list(map(float, theirs)))
