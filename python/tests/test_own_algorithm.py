import math
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import symlife

FORMAT_2 = Path(__file__).parents[2] / "crates/symlife/tests/data/format-2/given-fitness"


def live_cells(genomes):
    return [int(genome.to_numpy().sum()) for genome in genomes]


def next_generation(evolution):
    parents = [evolution.select() for _ in evolution.population()]
    return evolution.insert_all([evolution.flip(parent) for parent in parents], parents, "flip")


def generational(out, generations, **arguments):
    with symlife.Evolution(out, num_generations=generations, pop_size=6, rng_seed=1, **arguments) as evolution:
        while not evolution.finished:
            next_generation(evolution)
    return evolution


def test_a_given_fitness_makes_an_ordinary_run(command):
    evolution = generational("run", 4, fitness=live_cells)
    births = pd.read_csv("run/births.csv")
    assert evolution.games == 0 and list(births.fitness) == list(births.live)
    assert list(births.replaced[6:]) == list(range(24))
    assert symlife.analyze("run", "fitness", at=4)[0]["value"] > 0
    assert Path(symlife.report("run", "run.html")).stat().st_size > 0
    assert command("lineage run:best")
    with pytest.raises(ValueError, match="fitness was given"):
        symlife.play("run:7", "run:6", as_played=True)
    with pytest.raises(ValueError, match="fitness is given"):
        symlife.Evolution("run")


def test_a_stored_run_of_format_2_opens_and_extends(tables):
    shutil.copytree(FORMAT_2, "stored")
    assert symlife.Run("stored").generations == 2
    generational("stored", 4, fitness=live_cells)
    generational("fresh", 4, fitness=live_cells)
    assert tables("stored") == tables("fresh")


def test_the_games_of_a_whole_generation_replay():
    generational("run", 1)
    evolution = generational("run", 2)
    members, scores = evolution.population(), evolution.scores()
    assert [member.id for member in members] == list(range(12, 18))
    assert scores.mean(axis=1) == pytest.approx([member.fitness for member in members])
    for red, blue in zip(*np.tril_indices(6, -1), strict=True):
        assert symlife.play(f"run:{12 + red}", f"run:{12 + blue}", as_played=True).red_score == scores[red, blue]
    with pytest.raises(ValueError, match="gave up its slot"):
        symlife.play("run:6", "run:5", as_played=True)


def test_fusion_and_fission_are_building_blocks(small):
    evolution = symlife.Evolution(**small)
    left, right = evolution.elite()[:2]
    whole, seam = evolution.fusion(left, right)
    assert (whole.shape, seam) == ((5, 11), 5) and not whole.to_numpy()[:, seam].any()
    child = evolution.insert(whole, [left, right], "fusion", seam=seam, replace=left)
    assert left.id not in [member.id for member in evolution.population()]
    assert evolution.fission(left) is None
    piece = evolution.fission(evolution.fusion(np.ones((5, 5)), np.ones((5, 5)))[0])
    assert piece.to_numpy().all() and piece.shape == (5, 5) and child.genome == whole


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda evolution: evolution.insert("glider", fitness=math.nan), "NaN"),
        (lambda evolution: evolution.insert_all(["glider", "block"], fitness=[1, math.nan]), "NaN"),
        (lambda evolution: evolution.insert_all(["glider", "block"], fitness=[1]), "each of the 2"),
        (lambda evolution: evolution.insert_all([]), "children"),
        (lambda evolution: evolution.insert("glider", replace=99), "not in the population"),
        (lambda evolution: evolution.insert("acorn", [0, 1], "fusion", seam=1), "live cell"),
        (lambda evolution: evolution.insert("acorn", [0], "failed-fusion"), "failed-fusion"),
        (lambda evolution: evolution.rate([1, 2]), "each of the 6"),
        (lambda evolution: evolution.insert("glider", symlife.Evolution(pop_size=2, rng_seed=9).elite()), "migrant"),
    ],
)
def test_a_refusal_changes_nothing(call, cause, tables):
    with symlife.Evolution("run", num_generations=2, pop_size=6, rng_seed=1, fitness=live_cells) as evolution:
        next_generation(evolution)
        with pytest.raises(ValueError, match=cause):
            call(evolution)
        next_generation(evolution)
    generational("undisturbed", 2, fitness=live_cells)
    assert tables("run") == tables("undisturbed")


def test_an_exception_within_a_birth_changes_nothing(small, tables):
    def loop(evolution, stumbles):
        while not evolution.finished:
            with evolution.birth():
                parent = evolution.select()
                if stumbles and evolution.births == stumbles[0]:
                    raise KeyboardInterrupt(stumbles.pop(0))
                evolution.insert(evolution.flip(parent), [parent], "flip")

    with symlife.Evolution("whole", num_generations=2, **small) as evolution:
        loop(evolution, [])
    with symlife.Evolution("broken", num_generations=2, **small) as evolution:
        stumbles = [0, 5, 5]
        while stumbles:
            with pytest.raises(KeyboardInterrupt):
                loop(evolution, stumbles)
        loop(evolution, [])
    assert tables("broken") == tables("whole")


def test_only_a_callers_code_replays_a_custom_run(tables):
    generational("run", 1)
    with pytest.raises(ValueError, match="source custom"):
        symlife.evolve("again", config="run/run.json")
    with symlife.Evolution("again", config="run/run.json") as evolution:
        next_generation(evolution)
    assert tables("again") == tables("run")
