"""Draws the rate against the genomes' longest side, where a cliff would show. Start it with `bench/run sides`."""

import argparse
import csv
import math
import random
import re
import statistics
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
from bench import Bench, write_genome

HERE = Path(__file__).resolve().parent
# The kernels change between 42 and 43, and one more band or stretch is needed at several of the others.
SIDES = [5, 7, 10, 14, 20, 27, 34, 42, 43, 49, 64, 81, 120, 200]
OTHER_RULE = "B3/S238"
# The flags of each curve that symlife times.
CURVES = {"Life": [], OTHER_RULE: ["--rule", OTHER_RULE], "Life, dense path": ["--dense"]}
GOLLY = "Life, bgolly"


def evolved_genomes() -> list[list[str]]:
    with (HERE / "late-genomes.csv").open(newline="") as table:
        genomes = []
        for row in csv.DictReader(table):
            cells = re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), row["rle"].rstrip("!"))
            rows = [*cells.split("$"), *[""] * int(row["height"])][: int(row["height"])]
            genomes.append([line.ljust(int(row["width"]), "b") for line in rows])
        return genomes


def write_entrants(folder: Path, side: int, count: int) -> None:
    """Evolved genomes, set end to end as fusion would, and cut to this length."""
    rng, genomes = random.Random(side), evolved_genomes()
    folder.mkdir()
    for index in range(count):
        parts = rng.choices(genomes, k=side)
        write_genome(folder / f"{index}.rle", ["b".join(rows)[:side] for rows in zip(*parts, strict=True)])


def measure(bench: Bench, side: int, repeats: int) -> dict[str, float]:
    """Each curve's 10⁹ cell updates per CPU-second."""
    # A game has 972 side³ updates. These many take long enough to outweigh the start of the program.
    games = 2e10 / (972 * side**3)
    folder, count = bench.folder / f"side-{side}", min(max(round(math.sqrt(games)), 8), 128)
    write_entrants(folder, side, count)
    rates: dict[str, list[float]] = {name: [] for name in [*CURVES, GOLLY]}
    openings = bench.openings([folder / "0.rle", folder / "1.rle"], max(2, 160 // side))
    for _ in range(repeats):
        for name, flags in CURVES.items():
            result, seconds = bench.symlife("tournament", folder, "--trials", math.ceil(2 * games / count**2), *flags)
            rates[name].append(result["cell_updates"] / seconds)
        updates, seconds = bench.bgolly(*openings)
        rates[GOLLY].append(updates / seconds)
    return {name: statistics.median(values) / 1e9 for name, values in rates.items()}


def draw(rates: list[dict[str, float]], path: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "sides", "font.family": "sans-serif"})
    figure, axes = plt.subplots(figsize=(6.5, 4.2), layout="constrained")
    for name, style in zip(rates[0], ["o-", "s-", "^--", "x:"], strict=True):
        axes.loglog(SIDES, [rate[name] for rate in rates], style, label=name, markersize=4)
    ticks = [5, 10, 20, 50, 100, 200]
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.set(xlabel="The genomes' longest side", ylabel="10⁹ cell updates per CPU-second")
    axes.minorticks_off()
    axes.grid(color="0.9")
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run sides", description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--out", type=Path, default=HERE.parent / "docs" / "images" / "sides.svg")
    options = parser.parse_args()
    print(f"| Side | {' | '.join([*CURVES, GOLLY])} |\n|--:|--:|--:|--:|--:|")
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.binary.resolve(), Path(folder), options.backend)
        for side in SIDES:
            rates.append(measure(bench, side, options.repeats))
            print(f"| {side} | {' | '.join(f'{rate:,.4g}' for rate in rates[-1].values())} |", flush=True)
    draw(rates, options.out)


if __name__ == "__main__":
    main()
