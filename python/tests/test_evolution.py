import _thread
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import symlife

FLAGS = "--pop-size 12 --elite-size 4 --prob-fusion 0.1 --rng-seed 5"


def test_python_and_the_command_write_the_same_tables_and_resume_each_other(command, small, tables):
    printed = command(f"evolve --out command {FLAGS} --generations 4")
    shares = []
    run = symlife.evolve("python", layer=np.int8(4), num_generations=4.0, progress=shares.append, **small)
    assert tables("python") == tables("command") and shares[-1] == 1
    keys = ["generations", "games", "cell_updates", "rng_seed"]
    assert [getattr(run, key) for key in keys] == [printed[key] for key in keys]
    assert run.champion().score == printed["champion"]["score"]

    command("evolve --out python --generations 6")
    symlife.evolve("command", num_generations=6)
    assert tables("python") == tables("command")


def test_a_raced_run_lacks_only_the_fitness_of_the_dismissed(small):
    model = {**small, "num_generations": 3, "num_trials": 10, "mutation_rate": 0.15}
    full, raced = symlife.evolve("full", **model), symlife.evolve("raced", racing=True, **model)
    rows = list(zip(full.births(), raced.births(), strict=True))
    assert all(ours in (theirs, {**theirs, "fitness": None}) for theirs, ours in rows)
    assert any(ours["fitness"] is None for _, ours in rows) and raced.games < full.games
    for out in (None, "custom"):
        with pytest.raises(ValueError, match="racing is on, but a program"):
            symlife.Evolution(out, racing=True)
    assert not Path("custom").exists()


def test_every_parameter_is_an_argument():
    defaults = {row["name"]: row["default"] for row in symlife.parameters()}
    run = symlife.evolve("run", **{**defaults, "num_generations": 0, "pop_size": 50, "torus": (30, 20)})
    assert run.parameters.keys() == defaults.keys() and run.parameters["torus"] == "30x20"
    assert symlife.evolve("again", **run.parameters).parameters == run.parameters
    assert all(name in symlife.evolve.__doc__ for name in defaults)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"popsize": 3}, ValueError, "pop_size"),
        ({"pop_size": -3}, ValueError, "pop_size is -3"),
        ({"layer": True}, ValueError, "layer"),
        ({"mutation_rate": [0.1]}, ValueError, "mutation_rate"),
        ({"against": []}, ValueError, "against is empty"),
        ({"from_": {"acorn", "glider"}}, TypeError, "order"),
        ({"backend": "gpu"}, ValueError, "gpu"),
        ({"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(arguments, error, cause):
    with pytest.raises(error, match=cause):
        symlife.evolve("run", **arguments)
    assert not Path("run").exists()


def test_founders_and_opponents_take_genomes_in_any_form(command, small, tables):
    first = symlife.evolve("first", num_generations=1, **small)
    command(f"evolve --out command {FLAGS} --generations 1 --num-trials 5 --from first:elite --against acorn")
    acorn = symlife.Genome.read("acorn")
    for index, (founders, opponent) in enumerate(
        [("first:elite", "acorn"), (first.elite(), acorn), (first.elite(), acorn.to_numpy()), ("first:elite", [acorn])]
    ):
        symlife.evolve(str(index), num_generations=1, num_trials=5, from_=founders, against=opponent, **small)
        assert tables(str(index)) == tables("command")


def test_a_run_gives_pandas_what_its_files_hold(small):
    run = pickle.loads(pickle.dumps(symlife.evolve("run", num_generations=3, **small)))
    for rows, name in (run.births(), "births"), (run.elites(), "elite"), (run.summaries(), "generations"):
        pd.testing.assert_frame_equal(pd.DataFrame(rows), pd.read_csv(run.path / f"{name}.csv"))
    best = run.elite()[0]
    assert run.best() == run.genome(best.id) == symlife.Genome.read("run:best")
    assert list(pd.DataFrame(run.elite(0))) == ["id", "fitness", "genome"]
    assert best.id in set(pd.DataFrame(run.lineage().ancestors)["id"])
    with pytest.raises(ValueError, match="no generation 4"):
        run.elite(4)


def noisy_births(evolution, count):
    for _ in range(count):
        parent = evolution.select()
        cells = parent.genome.to_numpy() ^ (evolution.random(parent.genome.shape) < 0.1)
        evolution.insert(cells, parent, "noise")


@pytest.mark.parametrize("argument", ["from_", "against"])
def test_a_folder_with_a_file_that_is_no_genome_is_refused(argument, tmp_path):
    (tmp_path / "a.rle").write_text("3o!")
    (tmp_path / "notes.txt").write_text("notes")
    with pytest.raises(ValueError, match=r"notes\.txt"):
        symlife.evolve("run", **{argument: tmp_path})
    assert not (tmp_path / "run").exists()


def test_the_best_of_a_run_with_opponents_is_its_champion():
    noisy = {"against": "acorn", "pop_size": 40, "num_trials": 1, "num_generations": 1}
    runs = [symlife.evolve(str(seed), rng_seed=seed, **noisy) for seed in range(4)]
    for run in runs:
        champion = run.champion()
        assert run.best() == champion.genome == symlife.Genome.read(f"{run.path}:best")
        assert run.best(1) == run.elite()[0].genome and run.lineage() == run.lineage(champion.id)
    assert any(run.champion().rank > 0 for run in runs)


def test_a_callers_operator_is_recorded_and_resumes_exactly(small, tables):
    with symlife.Evolution("whole", num_generations=2, **small) as evolution:
        noisy_births(evolution, 24)
        assert evolution.finished
    for count in 5, 19:
        with symlife.Evolution("parts", num_generations=2, **small) as evolution:
            noisy_births(evolution, count)
    assert tables("parts") == tables("whole")

    run = symlife.Run("parts")
    assert (run.source, run.births()[-1]["operator"], run.elite()) == ("custom", "noise", evolution.elite())
    with pytest.raises(ValueError, match="closed"):
        evolution.select()
    with pytest.raises(ValueError, match="custom"):
        symlife.evolve("parts")


def test_the_built_in_operators_can_be_stepped_by_hand(small):
    evolution = symlife.Evolution(layer=1, num_generations=2, **small)
    while not evolution.finished:
        parent = evolution.select()
        if evolution.births % 2:
            evolution.step(parent)
        else:
            evolution.insert(evolution.flip(parent), parent.id, "flip")
    assert evolution.elite() == symlife.evolve("run", layer=1, num_generations=2, **small).elite()


def test_a_bad_child_is_refused_and_evolution_goes_on(small):
    evolution = symlife.Evolution(torus="30x15", **small)
    before = evolution.population()
    for arguments, cause in [
        ((np.ones((20, 20)),), "torus"),
        (("glider", [99]), "parent 99"),
        (("glider", [0, 1, 2]), "3 parents"),
        (("glider", [], "a,b"), "operator"),
    ]:
        with pytest.raises(ValueError, match=cause):
            evolution.insert(*arguments)
    with pytest.raises(ValueError, match="one shape"):
        evolution.crossover("glider", "acorn")
    assert evolution.population() == before and not evolution.fits(np.ones((20, 1)))
    assert evolution.insert("glider").id == 12


def test_a_second_writer_is_refused(small):
    with symlife.Evolution("run", **small), pytest.raises(RuntimeError, match="locked"):
        symlife.Evolution("run")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: symlife.play("acorn", "r-pentomino", 10**12),
        lambda: symlife.score_matrix(np.random.default_rng(1).random((300, 9, 9)) < 0.4, 10**6),
        lambda: symlife.step("acorn", 10**9, rule="B35/S234"),
        lambda: symlife.evolve("run", pop_size=20, num_generations=10**8),
        lambda: symlife.Evolution(pop_size=2000, num_trials=30_000),
        lambda: symlife.experiment("paper", "paper", generations=10**6),
    ],
)
def test_long_calls_release_the_gil_and_answer_ctrl_c(endless, ctrl_c):
    # The timer can only run if the call has let the GIL go.
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        timer.cancel()


def test_an_interrupted_run_is_saved_and_unlocked(small):
    def give_up(share):
        if share > 1e-7:
            raise TimeoutError

    games = [0]
    for _ in range(2):
        with pytest.raises(TimeoutError):
            symlife.evolve("run", num_generations=10**8, progress=give_up, **small)
        games.append(symlife.Run("run").games)
    assert games[0] < games[1] < games[2]


def test_the_installed_command_reports_bad_input_without_python_noise():
    done = subprocess.run([Path(sys.executable).with_name("symlife"), "play", "absent", "acorn"], capture_output=True)
    assert done.returncode == 2 and done.stderr.startswith(b"error:")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_the_installed_command_saves_on_ctrl_c(ctrl_c):
    arguments = [sys.executable, "-m", "symlife", "evolve", "--out", "run", "--generations", "1e8"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130 and b"saved" in rest and b"Traceback" not in rest
