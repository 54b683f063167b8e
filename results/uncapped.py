"""Does evolution go on without the area cap? The verdicts on the kept runs of uncapped.toml.

As a script, it lets their champions meet, and keeps each run's points. That needs the Python package.
"""

import argparse
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from statistics import fmean, median

import numpy as np
from scipy import stats

import growth
import store
from boards import contrast, holm, round_robin
from store import Groups, Run, spread
from targets import column

MAIN = ("layer1-50", "capped-50", "uncapped-50", "capped-200", "uncapped-200")
CELLS = (*MAIN, "layer1-50-short", "layer1-200-short")
ENTRANTS = (*MAIN, "layer1-144x72")
LEADS = (("uncapped-50", "capped-50"), ("uncapped-200", "capped-200"), ("uncapped-50", "uncapped-200"))
BOARDS = ("large", "small")
TRIALS = 20


def curve(run: Run, name: str) -> growth.Curve:
    generations, values = np.array([[float(row["generation"]), float(row[name])] for row in run["ladders"]]).T
    return generations, values


def median_and_range(values: Sequence[float]) -> str:
    return f"{median(values):,.0f} ({min(values):,.0f} to {max(values):,.0f})"


def late_gain(curves: Sequence[growth.Curve]) -> str:
    """The mean gain over the second half of the runs, with its 95% interval."""
    gains = [values[-1] - np.interp(generations[-1] / 2, generations, values) for generations, values in curves]
    low, high = stats.ttest_1samp(gains, 0).confidence_interval()
    return f"{fmean(gains):+z.0f} ({low:z.0f} to {high:z.0f})"


def judged(curves: Sequence[growth.Curve]) -> str:
    verdict, p = growth.verdict(curves)
    return verdict + (f" (p = {p:.2g})" if p else "")


def cut(runs: Sequence[Run]) -> list[Run]:
    """The runs up to the length of the shortest."""
    last = min(int(run["ladders"][-1]["generation"]) for run in runs)
    return [{"ladders": [row for row in run["ladders"] if int(row["generation"]) <= last]} for run in runs]


def verdicts(groups: Groups, cells: Sequence[str] = CELLS) -> Iterator[list[str]]:
    yield ["", "Generations", "Final rating", "Gain in the second half", "Its growth", "Final area", "Its growth"]
    for cell in cells:
        ratings, areas = ([curve(run, name) for run in groups[cell]] for name in ("rating", "area"))
        yield [
            f"`{cell}`",
            median_and_range([generations[-1] for generations, _ in ratings]),
            spread(lambda run: float(run["ladders"][-1]["rating"]), groups[cell], 0),
            late_gain(ratings),
            judged(ratings),
            median_and_range([area[-1] for _, area in areas]),
            judged([(generations, np.log(area / area[0])) for generations, area in areas]),
        ]


def verdicts_cut(groups: Groups) -> Iterator[list[str]]:
    budgeted = MAIN[1:]
    return verdicts({cell: cut(groups[cell]) for cell in budgeted}, budgeted)


def meeting(groups: Groups) -> Iterator[list[str]]:
    yield ["", *(f"Points on the {board} board" for board in BOARDS), "External fitness"]
    for cell in ENTRANTS:
        names = (*(f"points_{board}" for board in BOARDS), "fitness")
        yield [f"`{cell}`", *(spread(column(name), groups[cell], 2) for name in names)]


def meeting_leads(groups: Groups) -> Iterator[list[str]]:
    def leads(board: str) -> list[str]:
        points = {cell: list(map(column(f"points_{board}"), groups[cell])) for cell in MAIN}
        found = holm([contrast([points[ours]], [points[theirs]]) for ours, theirs in LEADS])
        return [f"{lead.value:+.2f} ({lead.low:z.2f} to {lead.high:z.2f}; {lead.p:.2g})" for lead in found]

    yield ["Lead (95% interval; Holm's p)", *(f"On the {board} board" for board in BOARDS)]
    for (ours, theirs), *cells in zip(LEADS, *map(leads, BOARDS), strict=True):
        yield [f"`{ours}` over `{theirs}`", *cells]


def meet(tables: Path) -> None:
    """The champions play a round robin on the board that the paper gives to the largest of them, which favours it, and
    on the smallest board of that shape that holds it."""
    runs = store.read(tables)
    entrants = [run for (cell, _), run in runs.items() if cell in ENTRANTS]
    champions = [run["champions"][0] for run in entrants]
    teams = [["x = {width}, y = {height}\n{rle}".format_map(champion)] for champion in champions]
    longest = max(int(champion[side]) for champion in champions for side in ("width", "height"))
    for board, side in zip(BOARDS, (longest, ceil((longest + 2) / 3)), strict=True):
        torus, steps = f"{6 * side}x{3 * side}", 54 * side
        print(f"{len(teams)} champions meet on {torus}, for {steps} steps.")
        for run, points in zip(entrants, round_robin(teams, TRIALS, torus, steps), strict=True):
            run["runs"][0][f"points_{board}"] = f"{points:.6g}"
    store.write(tables, runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=meet.__doc__)
    parser.add_argument("--tables", type=Path, default=store.KEPT)
    meet(parser.parse_args().tables)
