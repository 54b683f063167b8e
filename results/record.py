"""Adds the evolved runs of experiments to the tables. The rows of other runs stay, so a study can be made in parts."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, pstdev
from typing import Any

from scipy import ndimage

import boards
import store
import uncapped
from store import GENERATIONS, ROLES, TRAITS, Row, Run, symlife


def measure(path: Path, *names: str, at: int | None = None) -> dict[str, list[float]]:
    """Each measure's values, in the order of their generations."""
    values: dict[str, list[float]] = defaultdict(list)
    for row in symlife("analyze", path, "--measure", ",".join(names), *([] if at is None else ["--at", at])):
        values[row["measure"]].append(row["value"])
    return values


def row_of(**values: float) -> Row:
    return {name: f"{value:.6g}" for name, value in values.items()}


def last_elite(path: Path) -> list[str]:
    rows = store.read_rows(path / "elite.csv")
    return [row["id"] for row in rows if row["generation"] == rows[-1]["generation"]]


def champion(path: Path) -> Row:
    best = last_elite(path)[0]
    birth = next(birth for birth in store.read_rows(path / "births.csv") if birth["id"] == best)
    return {column: birth[column] for column in ("id", "width", "height", "live", "rle")}


def of_any_run(path: Path, rng_seed: int) -> Run:
    finals = ("fitness", "area", "density", "diversity", "past_winners", "strength")
    values = measure(path, *finals, at=GENERATIONS[-1])
    benefits = Counter(measure(path, "fusion_benefit")["fusion_benefit"])
    row = row_of(
        **{name: values[name][0] for name in finals}, **{f"benefit_{parts}": benefits[parts] for parts in range(3)}
    )
    return {"runs": [{"rng_seed": str(rng_seed), **row}], "champions": [champion(path)]}


def of_uncapped_study(path: Path, rng_seed: int, last: int) -> Run:
    rows = symlife("analyze", path, "--measure", "rating,area")
    area = {row["generation"]: row["value"] for row in rows if row["measure"] == "area"}
    rated = ((row["generation"], row["value"]) for row in rows if row["measure"] == "rating")
    return {
        "runs": [{"rng_seed": str(rng_seed), **row_of(fitness=measure(path, "fitness", at=last)["fitness"][0])}],
        "champions": [champion(path)],
        "ladders": [row_of(generation=at, rating=round(value, 1), area=area[at]) for at, value in rated],
    }


def add_journal(run: Run, path: Path, patterns: str) -> None:
    values = measure(path, "fitness", "past_winners_top10")
    fitness, past = values["fitness"], values["past_winners_top10"]
    run["runs"][0] |= row_of(fitness_30=fitness[30], mean_fitness=fmean(fitness))
    run["runs"][0] |= row_of(past_winners_top10=past[-1], mean_past_winners_top10=fmean(past))
    games = symlife("analyze", path, "--measure", "designed", "--patterns", patterns)
    run["designed"] = [row_of(**{Path(row["pattern"]).stem: row["value"] for row in games})]


def add_boards(run: Run, path: Path) -> None:
    names, births = ("strength", "fitness", "area"), {row["id"]: row for row in store.read_rows(path / "births.csv")}
    elite = [births[member] for member in last_elite(path)]
    if any(elite[0][column] != kept for column, kept in run["champions"][0].items()):
        sys.exit(f"{path} does not end with the champion that is kept for its seed")
    run["elites"] = [{"genomes": " ".join(f"{one['width']}x{one['height']}:{one['rle']}" for one in elite)}]
    sampled = {at: measure(path, *names, at=at) for at in GENERATIONS}
    run["curves"] = [row_of(generation=at, **{name: sampled[at][name][0] for name in names}) for at in GENERATIONS]


def partners(genome: str) -> int:
    return int(ndimage.label([[cell != "|" for cell in row] for row in symlife("show", genome)["marked_rows"]])[1])


def in_roles(member: dict[str, Any]) -> list[int]:
    roles = [(one["manager_2022"], not one["insider"], not one["ensemblist"]) for one in member["partners"]]
    return [sum(has[role] for has in roles) for role in range(len(ROLES))]


def traits(shares: dict[str, list[float]], population: int) -> list[Row]:
    return [
        {"trait": name, **{str(at): str(round(share * population)) for at, share in enumerate(values)}}
        for name, values in shares.items()
    ]


def add_symbiotes(run: Run, path: Path) -> None:
    means, classes, elite = ("area", "live", "partners", "fitness"), ("symbiotes", *TRAITS), last_elite(path)
    values, found = measure(path, *classes), symlife("families", path)
    spread = pstdev(partners(f"{path}:{member}") for member in elite)
    run["runs"][0] |= row_of(partners_sd=spread, childless_fusions=found["childless_fusions"])
    sampled = {at: measure(path, *means, at=at) for at in GENERATIONS}
    run["populations"] = [row_of(generation=at, **{name: sampled[at][name][0] for name in means}) for at in GENERATIONS]
    run["traits"] = traits({name: values[name] for name in classes}, len(elite))
    run["families"] = [
        row_of(
            **{column: family[column] for column in ("root", "size", "partners")},
            **{
                f"{which}_{role}": count
                for which in ("most", "least")
                for role, count in zip(ROLES, in_roles(family[which]), strict=True)
            },
        )
        for family in found["families"]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiments", nargs="+", type=Path)
    parser.add_argument("--tables", type=Path, default=store.KEPT)
    arguments = parser.parse_args()
    runs = store.read(arguments.tables)
    for folder in arguments.experiments:
        listed = symlife("experiment", "--out", folder, "--status")["runs"]
        patterns = json.loads((folder / "experiment.json").read_text(encoding="utf-8"))["patterns"]
        for entry in listed:
            path, key = Path(entry["path"]), (entry["configuration"], entry["replicate"])
            if key[0] in uncapped.CELLS:
                # A larger budget extends such a run, so it replaces the kept one.
                if entry["status"] == "done":
                    runs[key] = of_uncapped_study(path, entry["rng_seed"], entry["generation"])
                continue
            if entry["status"] not in ("pending", "done") or entry["generation"] != GENERATIONS[-1]:
                continue
            if key not in runs or runs[key]["runs"][0]["rng_seed"] != str(entry["rng_seed"]):
                runs[key] = of_any_run(path, entry["rng_seed"])
                if key[0].startswith("symbiotes"):
                    add_symbiotes(runs[key], path)
                elif key[0] not in boards.CELLS or key[0] in boards.LAYERS:
                    add_journal(runs[key], path, patterns or sys.exit(f"{folder} was made without --patterns"))
            if key[0] in boards.CELLS and not runs[key].get("elites"):
                add_boards(runs[key], path)
    store.write(arguments.tables, runs)


if __name__ == "__main__":
    main()
