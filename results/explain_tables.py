"""Prints, as Markdown, the ash census and the 2021 roles of a `paper` experiment beside Turney's figures."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from pathlib import Path
from statistics import correlation, fmean, stdev
from typing import Any

from store import PUBLISHED, markdown, read_rows, symlife

Roles = dict[str, Any]  # as `symlife roles --json` prints them

LAYERS = (1, 2, 3, 4)

ASH = {
    "fitness": "External fitness",
    "area": "Area",
    "productivity": "Productivity",
    "productivity_shuffled": "Productivity, shuffled",
    "ash_diversity": "Diversity",
    "ash_diversity_shuffled": "Diversity, shuffled",
}


def runs(experiment: Path, layer: int) -> list[Path]:
    found = sorted(path.parent for path in experiment.glob(f"layer{layer}/*/run.json"))
    return found if len(found) > 1 else sys.exit(f"{experiment} needs two or more runs of layer{layer}")


def print_ash(experiment: Path) -> None:
    last = read_rows(runs(experiment, 1)[0] / "generations.csv")[-1]["generation"]
    measures = [f"--measure={name}" for name in (*ASH, "ash_objects")]
    layers = [symlife("analyze", *runs(experiment, layer), *measures, "--at", last) for layer in LAYERS]

    def values(rows: Iterable[dict[str, Any]], measure: str) -> list[float]:
        return [row["value"] for row in sorted(rows, key=lambda row: row["run"]) if row["measure"] == measure]

    def beside(layer: int, measure: str) -> str:
        ours, theirs = values(layers[layer - 1], measure), PUBLISHED[f"{measure} last"][layer - 1]
        digits = len(theirs.partition(".")[2])
        return f"{fmean(ours):.{digits}f} ± {stdev(ours) / len(ours) ** 0.5:.{digits}f} ({theirs})"

    table = [["", *(f"Layer {layer}" for layer in LAYERS)]]
    table += ([label, *(beside(layer, measure) for layer in LAYERS)] for measure, label in ASH.items())
    objects: list[Counter[str]] = [Counter() for _ in layers]
    for counts, rows in zip(objects, layers, strict=True):
        for row in rows:
            if row["measure"] == "ash_objects":
                counts[row["object"]] += round(row["value"])
    for label, count, figure in (("Objects", Counter.total, "objects"), ("Types", len, "kinds of object")):
        pairs = zip(objects, PUBLISHED[figure], strict=True)
        table.append([f"{label}, all genomes", *(f"{count(ours):,} ({int(theirs):,})" for ours, theirs in pairs)])
    print(f"The elites of generation {last}: mean ± standard error over runs, with Turney's figure in brackets.\n")
    print(markdown(table))

    pooled = [row for rows in layers for row in rows]
    fitness = values(pooled, "fitness")
    links = (
        f"{ASH[measure].lower()} {correlation(fitness, values(pooled, measure)):.3f}"
        f" ({PUBLISHED[f'r of {measure} and fitness last'][0]})"
        for measure in ("area", "productivity", "ash_diversity")
    )
    print(f"Pearson's r with external fitness over {len(fitness)} runs: {', '.join(links)}.\n")


def print_roles(experiment: Path) -> None:
    layer_4 = runs(experiment, 4)
    fusions: list[Roles] = [
        symlife("roles", f"{run}:{birth['id']}")
        for run in layer_4
        for birth in read_rows(run / "births.csv")
        if birth["operator"] == "fusion"
    ]

    def each(fusion: Roles, key: str) -> list[int]:
        return [partner[key] for partner in fusion["partners"]]

    def mean(figure: str, value: Callable[[Roles], float], among: str | None = None) -> Iterator[str]:
        for group, theirs in zip(groups, PUBLISHED[figure], strict=True):
            ours = [value(fusion) for fusion in group if among is None or fusion[among]]
            yield f"{fmean(ours):.1f} ({theirs})" if ours else f"- ({theirs})"

    def share(figure: str, among: str | None = None) -> Iterator[str]:
        for group, theirs in zip(groups, map(int, PUBLISHED[figure]), strict=True):
            ours = sum(among is None or fusion[among] for fusion in group)
            yield f"{ours}, {ours / max(len(fusions), 1):.0%} ({theirs}, {theirs / his_fusions:.0%})"

    groups = [[f for f in fusions if sum(each(f, "manager_2021")) == managers] for managers in (2, 1, 0)] + [fusions]
    his_fusions, growth = int(PUBLISHED["fusions by managers"][-1]), itemgetter("growth")
    table = [
        ["", "Two managers", "Manager and worker", "Two workers", "All"],
        ["Count", *share("fusions by managers")],
        ["Mean growth of the whole", *mean("growth", growth)],
        ["Mean sum of the parts' growth", *mean("sum of parts", lambda f: sum(each(f, "growth_alone")))],
        ["Mean maximum of the parts' growth", *mean("maximum of parts", lambda f: max(each(f, "growth_alone")))],
        ["Successes by sum", *share("successes by sum", "success_by_sum")],
        ["Mean growth of those", *mean("growth by sum", growth, "success_by_sum")],
        ["Successes by maximum", *share("successes by maximum", "success_by_maximum")],
        ["Mean growth of those", *mean("growth by maximum", growth, "success_by_maximum")],
    ]
    print(
        f"The {len(fusions)} fusions of {len(layer_4)} layer-4 runs at step 1,000, with Turney's 18 runs in brackets.\n"
    )
    print(markdown(table))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", type=Path)
    folder = parser.parse_args().experiment
    print_ash(folder)
    print_roles(folder)
