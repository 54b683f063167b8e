"""Ratings, equilibria and the report's tests, against other implementations."""

from itertools import combinations
from pathlib import Path

import choix
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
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
