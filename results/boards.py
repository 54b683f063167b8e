"""Does symbiosis win, or does its board? The tests of the design `boards`, fixed before its new runs were measured.

Each run is one observation, at generation 100, and each cell has 12.

1. The main outcome is strength. Layer 4's lead is taken over layer 1 and over layer 3, which lacks only symbiosis. The
   four leads on the two fixed boards are Welch tests, with Holm's correction over those four.
2. A lead *holds* if it is above 0 with a corrected p below 0.05. It is *gone* if its whole 95% interval lies below a
   quarter of the same lead on the proportional board. It may be both, or neither.
3. Whether a lead depends on the board is the difference between that on a fixed board and that on the proportional one,
   again with Holm's correction over the four.
4. Strength is taken on 144 x 72, where some runs are at home. So the same tests are made of external fitness, and of
   each run's points against the final elites of all other runs, on each fixed board. A finding stands only as far as
   those agree.
5. Size alone is enough if layer 4's lead over a layer that starts from 17 x 5 is gone in the same sense, against its
   lead over that layer from 5 x 5. These two tests are a family of their own.

As a script, it lets the kept elites meet, and keeps each run's points. That needs the Python package.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean, variance
from typing import NamedTuple

import numpy as np
from scipy import stats

import store
from store import Groups

LAYERS = ("layer1", "layer3", "layer4")
STEPS = {"72x36": 648, "144x72": 1296}
CELLS = (*(layer + board for board in ("", "-72x36", "-144x72") for layer in LAYERS), "layer1-17x5", "layer3-17x5")
SETTINGS = {
    "The paper's growing board": "",
    "One board of 72 x 36": "-72x36",
    "One board of 144 x 72": "-144x72",
    "The growing board, from large founders": "-17x5",
}
REPLICATES = 12
OUTCOMES = ("strength", "fitness", *(f"points_{board}" for board in STEPS))


class Contrast(NamedTuple):
    value: float
    low: float
    high: float
    p: float


def contrast(added: Sequence[Sequence[float]], taken: Sequence[Sequence[float]]) -> Contrast:
    """Some cells' means less those of others, by the Welch-Satterthwaite equation."""
    errors = [(variance(cell) / len(cell), len(cell) - 1) for cell in (*added, *taken)]
    squared = sum(error for error, _ in errors)
    law = stats.t(squared**2 / sum(error**2 / freedom for error, freedom in errors), scale=squared**0.5)
    value, radius = sum(map(fmean, added)) - sum(map(fmean, taken)), float(law.ppf(0.975))
    return Contrast(value, value - radius, value + radius, float(2 * law.sf(abs(value))))


def holm(family: Sequence[Contrast]) -> list[Contrast]:
    ps = sorted(one.p for one in family)
    corrected = np.minimum(1, np.maximum.accumulate([p * (len(ps) - rank) for rank, p in enumerate(ps)]))
    return [one._replace(p=float(corrected[ps.index(one.p)])) for one in family]


def leads(groups: Groups, outcome: str) -> Iterator[list[str]]:
    """A row for each of layer 4's leads, with its verdict."""
    of = {cell: [float(run["runs"][0][outcome]) for run in groups[cell]] for cell in CELLS}
    fixed = [(f"layer4-{board}", f"{layer}-{board}", layer) for board in STEPS for layer in LAYERS[:2]]
    large = [("layer4", f"{layer}-17x5", layer) for layer in LAYERS[:2]]
    yield ["", "Lead (95% interval)", "Holm's p", "Verdict", "Change from the paper's lead", "Holm's p"]
    for family in (fixed, large):
        found = holm([contrast([of[ours]], [of[theirs]]) for ours, theirs, _ in family])
        # Layer 4 cancels out of a change that it is on both sides of.
        changes = holm(
            [
                contrast([of[layer]], [of[theirs]])
                if ours == "layer4"
                else contrast([of[ours], of[layer]], [of[theirs], of["layer4"]])
                for ours, theirs, layer in family
            ]
        )
        for (ours, theirs, layer), lead, change in zip(family, found, changes, strict=True):
            papers = fmean(of["layer4"]) - fmean(of[layer])
            verdicts = {"holds": lead.value > 0 and lead.p < 0.05, "gone": lead.high < papers / 4}
            verdict = " and ".join(word for word, is_so in verdicts.items() if is_so) or "neither"
            cells = [
                [f"{one.value:+.3f} ({one.low:z.3f} to {one.high:z.3f})", f"{one.p:.2g}"] for one in (lead, change)
            ]
            yield [f"`{ours}` over `{theirs}`", *cells[0], verdict, *cells[1]]


def round_robin(teams: Sequence[Sequence[str]], trials: int, torus: str, steps: int) -> list[float]:
    """Each team's mean points against the others, rank against rank. Its genomes are the texts of RLE files."""
    import symlife

    genomes = [list(map(symlife.Genome.parse, team)) for team in teams]
    pairs = list(combinations(range(len(teams)), 2))
    reds, blues = ([genome for pair in pairs for genome in genomes[pair[side]]] for side in (0, 1))
    played = symlife.games(reds, blues, trials, torus=torus, steps=steps, rng_seed=2020)
    totals = np.zeros(len(teams))
    for (red, blue), points in zip(pairs, played.points.reshape(len(pairs), -1).mean(axis=1), strict=True):
        totals[[red, blue]] += points, 1 - points
    return list(totals / (len(teams) - 1))


def meet(tables: Path) -> None:
    """Each two elites play rank against rank, one game a rank, on each fixed board."""
    runs = store.read(tables)
    keys = [(cell, replicate) for cell in CELLS for replicate in range(1, REPLICATES + 1)]
    missing = [key for key in keys if not runs.get(key, {}).get("elites")]
    if missing:
        raise SystemExit(f"{len(missing)} runs of boards are not kept yet, such as {missing[0]}")
    elites = [store.elite_of(runs[key]) for key in keys]
    for board, steps in STEPS.items():
        for key, points in zip(keys, round_robin(elites, 1, board, steps), strict=True):
            runs[key]["runs"][0][f"points_{board}"] = f"{points:.6g}"
    store.write(tables, runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=meet.__doc__)
    parser.add_argument("--tables", type=Path, default=store.KEPT)
    meet(parser.parse_args().tables)
