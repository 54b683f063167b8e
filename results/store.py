"""What the scripts share: the tables that keep what each run gave, Turney's figures, the command, and Markdown."""

import csv
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

Row = dict[str, str]
Run = dict[str, list[Row]]  # its rows of each table
Groups = Mapping[str, Sequence[Run]]  # by configuration
Key = tuple[str, int]  # configuration and replicate

KEPT = Path(__file__).parent / "tables"
TABLES = ("runs", "champions", "designed", "populations", "traits", "families", "curves", "elites", "ladders")

GENERATIONS = (0, 10, 20, 30, 50, 70, 100)  # those of `populations` and `curves`
TRAITS = ("management", "mutualism", "interaction")
ROLES = ("managers", "outsiders", "soloists")


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(line for line in file if not line.startswith("#")))


PUBLISHED = {
    row["figure"]: row["values"].split()
    for row in read_rows(Path(__file__).parents[1] / "crates/symlife/src/study/report/published.csv")
}


def symlife(*arguments: object) -> Any:
    command = [os.environ.get("SYMLIFE", "symlife"), *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.returncode == 0 else sys.exit(done.stderr)


def elite_of(run: Run) -> list[str]:
    """Its final elite, best first, as the texts of RLE files."""
    genomes = (genome.replace(":", "x", 1).split("x", 2) for genome in run["elites"][0]["genomes"].split())
    return [f"x = {width}, y = {height}\n{rle}" for width, height, rle in genomes]


def spread(value: Callable[[Run], float], runs: Sequence[Run], digits: int) -> str:
    return f"{fmean(map(value, runs)):.{digits}f} ± {stdev(map(value, runs)):.{digits}f}"


def markdown(table: Iterable[Sequence[str]]) -> str:
    header, *rows = table
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def read(folder: Path) -> dict[Key, Run]:
    runs: dict[Key, Run] = defaultdict(lambda: {table: [] for table in TABLES})
    for path in folder.glob("*.csv"):
        for row in read_rows(path):
            runs[row.pop("configuration"), int(row.pop("replicate"))][path.stem].append(row)
    return dict(sorted(runs.items()))


def by_configuration(folder: Path) -> dict[str, list[Run]]:
    groups: dict[str, list[Run]] = {}
    for (configuration, _), run in read(folder).items():
        groups.setdefault(configuration, []).append(run)
    return groups


def write(folder: Path, runs: Mapping[Key, Run]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table in TABLES:
        rows = [
            {"configuration": configuration, "replicate": replicate, **row}
            for (configuration, replicate), run in sorted(runs.items())
            for row in run.get(table, [])
        ]
        if rows:
            with (folder / f"{table}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, {column: None for row in rows for column in row}, lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)
