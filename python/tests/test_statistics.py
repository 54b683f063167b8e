"""Ratings, equilibria and the report's tests, against other implementations."""

from itertools import combinations
from pathlib import Path

import choix
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.meta_analysis import effectsize_smd
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.oneway import anova_oneway

import symlife

FIELD = ["acorn", "r-pentomino", "rabbits", "diehard", "glider", "pi-heptomino", "b-heptomino"]


def by_index(result, key):
    return np.array([row[key] for row in sorted(result.standings, key=lambda row: row["index"])])


def test_ratings_equal_those_of_choix():
    result = symlife.tournament(FIELD, 40, rng_seed=1)
    strengths = choix.ilsr_pairwise_dense(result.scores - np.eye(len(FIELD)) / 2, tol=1e-12)
    assert by_index(result, "rating") == pytest.approx((strengths - strengths.mean()) * 400 / np.log(10), abs=1e-3)


@pytest.mark.parametrize("rng_seed", range(8))
def test_no_equilibrium_has_more_entropy_than_ours(rng_seed):
    result = symlife.tournament(FIELD, 1, rng_seed=rng_seed)
    ours, leads = by_index(result, "nash"), result.scores - 0.5
    assert (leads @ ours).max() < 1e-6
    # Entropy is concave, so it is greatest where no equilibrium lies uphill.
    uphill = -np.log(np.maximum(ours, 1e-300))
    best = optimize.linprog(-uphill, leads, np.zeros(len(ours)), np.ones((1, len(ours))), [1])
    assert -best.fun == pytest.approx(uphill @ ours, abs=1e-4)


def test_the_reports_tests_equal_those_of_scipy_and_statsmodels(small):
    symlife.experiment("replicates = 4\n[grid]\nseed_density = [0.1, 0.3, 0.8]", "study", generations=1, **small)
    symlife.report("study", "page.html", figures="figures", test="fitness")
    rows = pd.DataFrame(symlife.analyze("study", "fitness", at="last"))
    groups = [runs.value.to_numpy() for _, runs in rows.groupby("seed_density")]

    def shown(table, column):
        cells = pd.read_csv(Path("figures", f"{table}.csv"))
        return pytest.approx(list(cells[cells.column == column].value), rel=1e-6)

    across = [anova_oneway(groups, use_var="unequal"), stats.kruskal(*groups)]
    assert [test.statistic for test in across] == shown("outcome-across-groups", "Statistic")
    assert [test.pvalue for test in across] == shown("outcome-across-groups", "p")
    pairs = [stats.ttest_ind(a, b, equal_var=False) for a, b in combinations(groups, 2)]
    assert list(multipletests([test.pvalue for test in pairs], method="holm")[1]) == shown("outcome-pairs", "Holm's p")
    assert [test.confidence_interval().low for test in pairs] == shown("outcome-pairs", "From")
    summaries = [(runs.mean(), runs.std(ddof=1), len(runs)) for runs in groups]
    assert [effectsize_smd(*a, *b)[0] for a, b in combinations(summaries, 2)] == shown("outcome-pairs", "Hedges' g")
    assert [stats.ttest_1samp(runs, 0).confidence_interval().high for runs in groups] == shown("outcome", "To")


def test_an_interaction_and_its_contrasts_equal_those_of_statsmodels(small):
    cells = [(layer, density) for layer in (1, 2) for density in (0.1, 0.3, 0.8)]
    design = "".join(
        f"[configurations.{count}]\nlayer = {layer}\nseed_density = {density}\nreplicates = {count}\n"
        for count, (layer, density) in enumerate(cells, 3)
    )
    symlife.experiment(design, "study", generations=1, only_measures="fitness", **small)
    rows = pd.DataFrame(symlife.analyze("study", "fitness", at="last"))
    runs = {cell: runs.value.to_numpy() for cell, runs in rows.groupby(["layer", "seed_density"])}

    def shown(table, column):
        cells = pd.read_csv(Path("study/figures", f"outcome-{table}.csv"))
        return list(cells[cells.column == column].value)

    model = ols("value ~ C(layer) * C(seed_density)", rows).fit()
    usual, robust = (anova_lm(model, typ=3, robust=kind).iloc[3] for kind in (None, "hc2"))
    (welch, pooled), (within, _) = shown("interactions", "F"), shown("interactions", "df within")
    assert [pooled, shown("interactions", "p")[1]] == pytest.approx([usual.F, usual["PR(>F)"]], rel=1e-6)
    # With two rows, the interaction is Welch's ANOVA of their differences, but for the degrees of freedom.
    errors = np.array([runs[cell].var(ddof=1) / len(runs[cell]) for cell in cells]).reshape(2, 3)
    weights, freedoms = 1 / errors.sum(axis=0), np.arange(2, 8).reshape(2, 3)
    doubt = ((errors * weights * (1 - weights / weights.sum())) ** 2 / freedoms).sum()
    assert [welch, within] == pytest.approx([2 * robust.F / (2 + doubt / 2), 8 / (3 * doubt)], rel=1e-6)
    assert shown("interactions", "p")[0] == pytest.approx(stats.f.sf(welch, 2, within), rel=1e-6)

    tests = [stats.ttest_ind(runs[2, density], runs[1, density], equal_var=False) for _, density in cells[:3]]
    corrected = multipletests([test.pvalue for test in tests], method="holm")[1]
    assert shown("contrasts-1", "Holm's p") == pytest.approx(corrected, rel=1e-6)
    assert shown("contrasts-1", "From") == pytest.approx([test.confidence_interval().low for test in tests], rel=1e-6)
    assert len(shown("contrasts-2", "p")) == 6


def test_a_runs_rating_is_that_of_a_tournament_on_one_board(small):
    run = symlife.evolve("run", num_generations=6, time_factor=2, **small | {"prob_fusion": 0.3})
    ours = [row["value"] for row in symlife.analyze(run, "rating", every=2, trials=10_000)]
    best = [run.elite(generation)[0].genome for generation in (0, 2, 4, 6)]
    side = max(max(genome.shape) for genome in best)
    assert side > 5 and ours[0] == 0

    def ratings(**board):
        found = by_index(symlife.tournament(best, 10_000, time_factor=2, rng_seed=1, **board), "rating")
        return pytest.approx(found - found[0], abs=35)

    assert ours == ratings(torus=(6 * side, 3 * side))
    larger = symlife.analyze(run, "rating", every=2, trials=10_000, panel_torus=(160, 80))
    assert [row["value"] for row in larger] == ratings(torus=(160, 80)) != ours
    assert symlife.analyze(run, "rating", at="last") == symlife.analyze(run, "rating")[-1:]
