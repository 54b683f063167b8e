"""Prints, as Markdown, the ash census and the 2021 roles of a `paper` experiment beside Turney's figures.

Usage: explain_tables.py EXPERIMENT_FOLDER [PATH_OF_SYMLIFE]
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import correlation, fmean, stdev
from typing import Any

Roles = dict[str, Any]  # as `symlife roles --json` prints them

LAYERS = (1, 2, 3, 4)

# Evolution of Autopoiesis and Multicellularity in the Game of Life (2021): generation 100, layers 1 to 4.
PUBLISHED_ASH = {
    "fitness": ("External fitness", "0.743 0.846 0.810 0.936"),
    "area": ("Area", "25.0 32.8 29.5 94.1"),
    "productivity": ("Productivity", "13.00 17.48 16.98 73.11"),
    "productivity_shuffled": ("Productivity, shuffled", "0.94 2.52 1.71 7.18"),
    "ash_diversity": ("Diversity", "3.05 4.05 3.73 7.87"),
    "ash_diversity_shuffled": ("Diversity, shuffled", "0.57 0.82 0.68 2.57"),
}
PUBLISHED_OBJECTS = (7799, 10490, 10187, 43865)
PUBLISHED_TYPES = (7, 11, 11, 19)
PUBLISHED_CORRELATIONS = {"area": 0.811, "productivity": 0.706, "ash_diversity": 0.834}


def symlife(*arguments: object) -> Any:
    program = sys.argv[2] if len(sys.argv) > 2 else "symlife"
    done = subprocess.run([program, *map(str, arguments), "--json"], stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout) if done.returncode == 0 else sys.exit(done.returncode)


def runs(experiment: Path, layer: int) -> list[Path]:
    found = sorted(path.parent for path in experiment.glob(f"layer{layer}/*/run.json"))
    return found if len(found) > 1 else sys.exit(f"{experiment} needs two or more runs of layer{layer}")


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def print_ash(experiment: Path) -> None:
    last = read_table(runs(experiment, 1)[0] / "generations.csv")[-1]["generation"]
    measures = [f"--measure={name}" for name in (*PUBLISHED_ASH, "ash_objects")]
    layers = [symlife("analyze", *runs(experiment, layer), *measures, "--at", last) for layer in LAYERS]

    def values(rows: Iterable[dict[str, Any]], measure: str) -> list[float]:
        return [row["value"] for row in sorted(rows, key=lambda row: row["run"]) if row["measure"] == measure]

    def beside(ours: list[float], theirs: str) -> str:
        digits = len(theirs.partition(".")[2])
        return f"{fmean(ours):.{digits}f} ± {stdev(ours) / len(ours) ** 0.5:.{digits}f} ({theirs})"

    table = [
        [
            label,
            *(beside(values(rows, measure), theirs) for rows, theirs in zip(layers, published.split(), strict=True)),
        ]
        for measure, (label, published) in PUBLISHED_ASH.items()
    ]
    objects: list[Counter[str]] = [Counter() for _ in layers]
    for counts, rows in zip(objects, layers, strict=True):
        for row in rows:
            if row["measure"] == "ash_objects":
                counts[row["object"]] += round(row["value"])
    table.append(
        ["Objects, all genomes", *(f"{a.total():,} ({b:,})" for a, b in zip(objects, PUBLISHED_OBJECTS, strict=True))]
    )
    table.append(["Types, all genomes", *(f"{len(a)} ({b})" for a, b in zip(objects, PUBLISHED_TYPES, strict=True))])
    print(f"The elites of generation {last}: mean ± standard error over runs, with Turney's figure in brackets.\n")
    print_table(["", *(f"Layer {layer}" for layer in LAYERS)], table)

    pooled = [row for rows in layers for row in rows]
    fitness = values(pooled, "fitness")
    links = (
        f"{PUBLISHED_ASH[measure][0].lower()} {correlation(fitness, values(pooled, measure)):.3f} ({theirs})"
        for measure, theirs in PUBLISHED_CORRELATIONS.items()
    )
    print(f"Pearson's r with external fitness over {len(fitness)} runs: {', '.join(links)}.\n")


def print_roles(experiment: Path) -> None:
    layer_4 = runs(experiment, 4)
    fusions: list[Roles] = [
        symlife("roles", f"{run}:{birth['id']}")
        for run in layer_4
        for birth in read_table(run / "births.csv")
        if birth["operator"] == "fusion"
    ]

    def each(fusion: Roles, key: str) -> list[int]:
        return [partner[key] for partner in fusion["partners"]]

    def mean(values: Iterable[float]) -> str:
        listed = list(values)
        return f"{fmean(listed):.1f}" if listed else "-"

    def share(count: int) -> str:
        return f"{count}, {count / max(len(fusions), 1):.0%}"

    # Major Cooperative Transitions and Management Theory in the Game of Life (2021): 844 fusions of 18 runs.
    rows: list[tuple[str, Callable[[list[Roles]], str], str]] = [
        ("Count", lambda group: share(len(group)), "231, 27%; 522, 62%; 91, 11%; 844, 100%"),
        ("Mean growth of the whole", lambda group: mean(f["growth"] for f in group), "21.9; 94.9; 121.5; 77.8"),
        (
            "Mean sum of the parts' growth",
            lambda group: mean(sum(each(f, "growth_alone")) for f in group),
            "268.3; 270.6; 582.0; 303.5",
        ),
        (
            "Mean maximum of the parts' growth",
            lambda group: mean(max(each(f, "growth_alone")) for f in group),
            "152.7; 174.1; 298.7; 181.7",
        ),
        (
            "Successes by sum",
            lambda group: share(sum(f["success_by_sum"] for f in group)),
            "7, 1%; 84, 10%; 8, 1%; 99, 12%",
        ),
        (
            "Mean growth of those",
            lambda group: mean(f["growth"] for f in group if f["success_by_sum"]),
            "274.6; 285.3; 532.9; 304.6",
        ),
        (
            "Successes by maximum",
            lambda group: share(sum(f["success_by_maximum"] for f in group)),
            "20, 2%; 129, 15%; 18, 2%; 167, 20%",
        ),
        (
            "Mean growth of those",
            lambda group: mean(f["growth"] for f in group if f["success_by_maximum"]),
            "226.6; 236.6; 350.7; 247.7",
        ),
    ]
    groups = [[f for f in fusions if sum(each(f, "manager_2021")) == managers] for managers in (2, 1, 0)] + [fusions]
    print(
        f"The {len(fusions)} fusions of {len(layer_4)} layer-4 runs at step 1,000, with Turney's 18 runs in brackets.\n"
    )
    print_table(
        ["", "Two managers", "Manager and worker", "Two workers", "All"],
        (
            [
                label,
                *(f"{figure(group)} ({theirs})" for group, theirs in zip(groups, published.split("; "), strict=True)),
            ]
            for label, figure, published in rows
        ),
    )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    print_ash(Path(sys.argv[1]))
    print_roles(Path(sys.argv[1]))
