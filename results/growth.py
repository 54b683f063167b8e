"""Tells curves that go on rising from those that level off, after Wiser, Ribeck and Lenski (2013).

A hyperbola, which has a ceiling, and a logarithm, which has none, are fitted to the first half of each run's curve, and
judged on the second. Their fitness follows a power law, and a rating is the logarithm of such odds.

The hyperbola must be half-way to its ceiling by the middle of the run, or it could follow a straight line. So
"unbounded" means that no ceiling is in sight, and cannot rule out one that lies far beyond the runs.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Values = NDArray[np.float64]
Curve = tuple[Values, Values]  # generations from 0, and the gain since generation 0

SIGNIFICANT = 0.05


def hyperbola(time: Values) -> Values:
    return time / (1 + time)


def late_error(shape: Callable[[Values], Values], slowest: float, curve: Curve) -> float:
    """The squares by which the shape that best fits the first half misses the second. Its time scale is at most
    `slowest` times the run's length."""
    generations, gains = curve
    is_early = generations <= generations[-1] / 2
    # Without a least time scale, a logarithm could be as flat as any ceiling.
    shapes = shape(generations / np.geomspace(1, slowest * generations[-1], 400)[:, None])
    early = shapes[:, is_early]
    misses = (shapes * (early @ gains[is_early] / (early**2).sum(axis=1))[:, None] - gains) ** 2
    return float(misses[misses[:, is_early].sum(axis=1).argmin(), ~is_early].sum())


def verdict(curves: Sequence[Curve]) -> tuple[str, float]:
    """One of "unbounded", "bounded" and "cannot tell", with the p of Wilcoxon's test over runs."""
    errors = np.array([[late_error(hyperbola, 0.5, curve), late_error(np.log1p, 100, curve)] for curve in curves])
    if not errors.any():
        return "bounded", 0.0  # nothing has changed at all
    leads = (errors[:, 0] - errors[:, 1]) / np.maximum(errors.sum(axis=1), np.finfo(float).tiny)
    p = float(stats.wilcoxon(leads).pvalue)
    return "cannot tell" if p >= SIGNIFICANT else "unbounded" if np.median(leads) > 0 else "bounded", p
