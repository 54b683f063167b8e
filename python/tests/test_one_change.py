"""Changing one thing about the model: `adjust`, `breed` and `labels`."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import symlife


def costly(genomes, points):
    return points - 0.01 * np.array([genome.width * genome.height for genome in genomes])


def finish(evolution):
    with evolution:
        while not evolution.finished:
            evolution.step()


@pytest.mark.parametrize("more", [{}, {"against": "acorn", "num_trials": 6}, {"max_cell_updates": 1e8}])
def test_changing_nothing_gives_the_models_own_run(small, tables, more):
    shared = {**small, "num_generations": 4, **more}
    symlife.evolve("plain", **shared)
    with symlife.Evolution("own", adjust=lambda _, points: points, **shared) as evolution:
        while not evolution.finished:
            child = evolution.breed()
            child.genome = child.genome.to_numpy()
            evolution.insert(child)
    assert tables("own") == tables("plain")


def test_every_fitness_is_the_adjusted_one(small):
    with symlife.Evolution("run", adjust=costly, num_generations=2, **small) as evolution:
        while not evolution.finished:
            born = evolution.insert_all(evolution.breed() for _ in range(3))
            members = evolution.population()
            expected = costly([member.genome for member in members], evolution.scores().mean(axis=1))
            assert [member.fitness for member in members] == pytest.approx(expected)
            assert set(born) <= set(members)
    assert symlife.Run("run").elite() == evolution.elite()
    assert symlife.Run("run").births()[-1]["fitness"] == born[-1].fitness


def test_a_failing_adjustment_and_a_resumption_change_nothing(small, tables):
    finish(symlife.Evolution("calm", adjust=costly, num_generations=3, **small))
    calls = iter(range(10**6))

    def fickle(genomes, points):
        return [None, [np.nan] * len(points), points[1:], *[costly(genomes, points)] * 4][next(calls) % 7]

    for generations in (0, 0, 0, 1, 3):
        try:
            evolution = symlife.Evolution("rough", adjust=fickle, num_generations=generations, **small)
        except (TypeError, ValueError):
            continue
        with evolution:
            while not evolution.finished:
                with suppress(TypeError, ValueError):
                    evolution.step()
    assert tables("rough") == tables("calm")
    with pytest.raises(ValueError, match="fitness is adjusted"):
        symlife.Evolution("rough")
    with pytest.raises(ValueError, match="cannot go with"):
        symlife.Evolution(adjust=costly, immediate_symbiosis_flag=True)


def test_a_changed_child_keeps_its_origin(small):
    with symlife.Evolution("run", num_generations=1, **small | {"prob_fusion": 0.99}) as evolution:
        kept, filled, renamed = (evolution.breed() for _ in range(3))
        assert (kept.operator, len(kept.parents), evolution.births) == ("fusion", 2, 0)
        filled.genome = np.ones(filled.genome.shape)
        evolution.insert_all([kept, filled])
        evolution.insert(renamed, operator="mine")
        finish(evolution)
    rows = symlife.Run("run").births()[12:15]
    assert [(row["operator"], row["seam"]) for row in rows] == [("fusion", 5), ("fusion", None), ("mine", None)]
    parents = [[parent.id for parent in child.parents] for child in (kept, filled, renamed)]
    assert [[row["parent_a"], row["parent_b"]] for row in rows] == parents and rows[1]["live"] == 55


def test_a_child_goes_beside_plain_genomes_but_not_into_another_evolution(small):
    ours, other = symlife.Evolution(**small), symlife.Evolution(**small)
    assert len(ours.insert_all([ours.breed(), "acorn"])) == 2
    with pytest.raises(ValueError, match="another evolution"):
        ours.insert(other.breed())
    with pytest.raises(ValueError, match="max_cell_updates"):
        symlife.Evolution(fitness=lambda genomes: [0] * len(genomes), max_cell_updates=10)


def test_reports_treat_labels_as_parameters(small):
    grid = [(cost, kind) for cost in (-0.5, np.float64(0), 10) for kind in ("=a", "<b>")] * 2
    for seed, (cost, kind) in enumerate(grid):
        shared = {**small, "rng_seed": seed, "num_generations": 0, "labels": {"cost": cost, "kind": kind}}
        finish(symlife.Evolution(f"runs/{seed}", **shared))
    assert symlife.Run("runs/2").labels == symlife.Evolution("runs/2").labels == {"cost": 0, "kind": "=a"}
    page = symlife.report("runs", figures="figures", test="density").read_text(encoding="utf-8")
    assert "effect of cost on density at the end depends on kind" in page and "= <b>" not in page
    plotted = pd.read_csv(Path("figures/outcome-by-label_cost.csv"))
    assert list(plotted.cost) == [-0.5, -0.5, 0, 0, 10, 10] and set(plotted.runs) == {2}
    with pytest.raises(ValueError, match="labels are"):
        symlife.Evolution("runs/2", labels={"cost": 1})


@pytest.mark.parametrize("labels", [{"layer": 1}, {"value": 1}, {"../up": 1}, {"cost": np.nan}, {"cost": [1]}, "cost"])
def test_a_label_that_could_not_be_a_column_is_refused(labels):
    with pytest.raises((TypeError, ValueError), match="label"):
        symlife.Evolution("run", pop_size=2, labels=labels)
    assert not Path("run").exists()


def test_none_is_no_cap():
    assert symlife.Evolution(pop_size=2, area_cap=None).fits(np.ones((20, 20)))
    assert not symlife.Evolution(pop_size=2).fits(np.ones((20, 20)))
