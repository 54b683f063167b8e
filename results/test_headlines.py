"""The headline results, on the tables in $SYMLIFE_TABLES, or else the kept ones. `results/run` makes fresh tables."""

import os
from pathlib import Path

import pytest
from scipy import stats

import store
import targets

GROUPS = store.by_configuration(Path(os.environ.get("SYMLIFE_TABLES", store.KEPT)))


def assert_agrees(target, configuration):
    runs = GROUPS.get(configuration, [])
    assert len(runs) == target.runs, f"{configuration} has {len(runs)} of its {target.runs} runs"
    assert abs(target.z(runs)) <= 3, f"{target.statistic(runs):.4g} against {target.printed}"


@pytest.mark.parametrize("layer", targets.LAYERS)
@pytest.mark.parametrize("measure", ["fitness", "past_winners_top10"])
def test_journal_measure(measure, layer):
    assert_agrees(targets.JOURNAL[measure][layer], layer)


@pytest.mark.parametrize("layer", targets.FUSIONS)
def test_journal_fusions_a_run(layer):
    assert_agrees(targets.FUSIONS[layer], layer)


# With a test, his count of mutualisms is that of the fusions that passed, and no measurement of its own.
@pytest.mark.parametrize("layer", ["layer4", "layer4-shuffled"])
def test_journal_mutualisms_a_run(layer):
    assert_agrees(targets.MUTUALISMS[layer], layer)


@pytest.mark.parametrize("layer", ["layer1", "layer2", "layer3"])
def test_journal_symbiosis_beats_each_other_layer(layer):
    first, second = (list(map(targets.column("mean_fitness"), GROUPS[name])) for name in ("layer4", layer))
    assert stats.ttest_ind(first, second, equal_var=False, alternative="greater").pvalue < 0.01


@pytest.mark.parametrize("measure", targets.POPULATIONS)
def test_2022_population_at_generation_100(measure):
    assert_agrees(targets.POPULATIONS[measure][-1], "symbiotes")


def test_2022_fusions_that_found_a_family():
    assert_agrees(targets.FERTILE, "symbiotes")
    assert_agrees(targets.CHILDLESS, "symbiotes")
