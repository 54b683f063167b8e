"""The tests of the boards study, against SciPy and statsmodels, and on made-up studies whose answer is known."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import boards


def test_a_contrast_of_two_cells_is_welchs_test():
    rng = np.random.default_rng(0)
    first, second = rng.normal(1, 1, 12), rng.normal(0, 3, 9)
    test = stats.ttest_ind(first, second, equal_var=False)
    assert boards.contrast([first], [second])[1:] == pytest.approx((*test.confidence_interval(), test.pvalue))


def test_holm():
    ps = [0.04, 0.001, 0.6, 0.03]
    found = boards.holm([boards.Contrast(0, 0, 0, p) for p in ps])
    assert [one.p for one in found] == pytest.approx(multipletests(ps, method="holm")[1])


@pytest.mark.parametrize(("lead", "verdict"), [(0, "gone"), (0.04, "holds and gone"), (0.4, "holds")])
def test_verdicts(lead, verdict):
    means = {cell: 0.2 if cell in ("layer1", "layer3") else 0.6 - lead for cell in boards.CELLS}
    means |= {cell: 0.6 for cell in boards.CELLS if cell.startswith("layer4")}
    noise = np.linspace(-0.02, 0.02, boards.REPLICATES)
    groups = {cell: [{"runs": [{"strength": value}]} for value in mean + noise] for cell, mean in means.items()}
    _, *rows = boards.leads(groups, "strength")
    assert [row[3] for row in rows] == [verdict] * 6
    assert [float(row[4].split()[0]) for row in rows] == pytest.approx([lead - 0.4] * 6)
