"""The test of growth, on made-up studies whose answer is known: 8 runs of 21 points, with a rating's noise."""

from collections import Counter

import numpy as np
import pytest

from growth import verdict

GENERATIONS = np.linspace(0, 1000, 21)
BOUNDED = {
    "hyperbola": lambda time: time / (time + 60),
    "exponential": lambda time: 1 - np.exp(-time / 100),
    "step": lambda time: 1.0 * (time > 0),
}
UNBOUNDED = {
    "logarithm": lambda time: np.log1p(time / 20) / 4,
    "square root": lambda time: np.sqrt(time / 1000),
    "line": lambda time: time / 1000,
}


def verdicts(shape, is_in_leaps):
    rng = np.random.default_rng(0)

    def run():
        time = GENERATIONS * rng.lognormal(0, 0.3)
        if is_in_leaps:
            # The gain comes all at once, at every other point on average.
            time = np.maximum.accumulate(time * (rng.random(len(time)) < 0.5))
        gains = 600 * rng.lognormal(0, 0.3) * shape(time) + rng.normal(0, 15, len(time))
        return GENERATIONS, gains - gains[0]

    return Counter(verdict([run() for _ in range(8)])[0] for _ in range(40))


@pytest.mark.parametrize("name", [*BOUNDED, *UNBOUNDED])
def test_smooth_curves_mostly_get_their_own_verdict_and_hardly_ever_the_other(name):
    right, wrong = ("bounded", "unbounded") if name in BOUNDED else ("unbounded", "bounded")
    found = verdicts((BOUNDED | UNBOUNDED)[name], is_in_leaps=False)
    assert found[right] >= 28 and found[wrong] <= 2, found


@pytest.mark.parametrize("name", [*BOUNDED, *UNBOUNDED])
def test_curves_that_rise_in_leaps_hardly_ever_get_the_other_verdict(name):
    found = verdicts((BOUNDED | UNBOUNDED)[name], is_in_leaps=True)
    assert found["unbounded" if name in BOUNDED else "bounded"] <= 2, found


def test_what_never_changes_is_bounded():
    assert verdict([(GENERATIONS, 0 * GENERATIONS)] * 8)[0] == "bounded"
