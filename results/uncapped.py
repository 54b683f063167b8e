"""Does evolution go on without the area cap? What is kept of the runs of uncapped.toml, and their verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean, median, stdev

import numpy as np

import growth
from store import Run, symlife

CELLS = ("layer1-50", "capped-50", "uncapped-50", "capped-200", "uncapped-200")


def measure(path: Path, rng_seed: int) -> Run:
    """The rating and the area at each generation that is rated."""
    rows = symlife("analyze", path, "--measure", "rating,area")
    area = {row["generation"]: row["value"] for row in rows if row["measure"] == "area"}
    rated = ((row["generation"], row["value"]) for row in rows if row["measure"] == "rating")
    return {
        "runs": [{"rng_seed": str(rng_seed)}],
        "ladders": [
            {"generation": str(at), "rating": f"{value:.1f}", "area": f"{area[at]:.1f}"} for at, value in rated
        ],
    }


def curve(run: Run, column: str) -> growth.Curve:
    generations, values = np.array([[float(row["generation"]), float(row[column])] for row in run["ladders"]]).T
    return generations, values


def verdicts(groups: Mapping[str, Sequence[Run]]) -> Iterator[list[str]]:
    yield ["", "Runs", "Generations", "Final rating", "Its growth", "Final area", "Its growth"]
    for cell in CELLS:
        ratings, areas = ([curve(run, column) for run in groups[cell]] for column in ("rating", "area"))
        lengths = [generations[-1] for generations, _ in ratings]
        row = [f"`{cell}`", str(len(lengths)), f"{median(lengths):.0f} ({min(lengths):.0f} to {max(lengths):.0f})"]
        for curves, gains in ((ratings, ratings), (areas, [(at, np.log(area / area[0])) for at, area in areas])):
            ends, (verdict, p) = [values[-1] for _, values in curves], growth.verdict(gains)
            row += [f"{fmean(ends):.0f} ± {stdev(ends):.0f}", verdict + (f" (p = {p:.2g})" if p else "")]
        yield row
