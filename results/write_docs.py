"""Rewrites each table of the two pages that stands between `<!-- NAME -->` and `<!-- end -->`, from the kept runs."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import stats

import boards
import store
import targets
import uncapped
from store import PUBLISHED, Groups, Run, markdown, spread
from targets import LAYERS, Target, Value, at, column

Table = Iterator[list[str]]

PAGES = (Path(__file__).parents[1] / "docs/results.md", Path(__file__).parent / "README.md")


def beside(target: Target, runs: Sequence[Run]) -> str:
    z = target.z(runs)
    cell = f"{target.statistic(runs):z.{target.digits}f} ({target.printed}; {z:+z.1f})"
    return f"**{cell}**" if abs(z) > 3 else cell


def welch(value: Value, first: Iterable[Run], second: Iterable[Run], digits: int = 3) -> list[str]:
    """The difference of the means with its 95% interval, and p."""
    ours, others = list(map(value, first)), list(map(value, second))
    test = stats.ttest_ind(ours, others, equal_var=False)
    low, high = test.confidence_interval()
    return [f"{fmean(ours) - fmean(others):+.{digits}f} ({low:.{digits}f} to {high:.{digits}f})", f"{test.pvalue:.2g}"]


def by_layer(rows: Mapping[str, Mapping[str, Target]], groups: Groups) -> Table:
    yield ["", *(f"`{layer}`, {len(groups[layer])} runs" for layer in LAYERS)]
    for name, row in rows.items():
        yield [name, *(beside(row[layer], groups[layer]) if layer in row else "" for layer in LAYERS)]


def journal(groups: Groups) -> Table:
    names = ("External fitness", "Area", "Density", "Diversity", "Past", "Mean fitness", "Mean past", "Fitness at 30")
    rows = dict(zip(names, targets.JOURNAL.values(), strict=True))
    return by_layer(rows | {"Designed, %": targets.ALL_DESIGNED}, groups)


def designed(groups: Groups) -> Table:
    return by_layer(targets.DESIGNED, groups)


def fusions(groups: Groups) -> Table:
    yield ["", "Runs", "Fusions a run", "Mutualisms a run", "No part benefits, %", "One does", "Both do"]
    columns = (targets.FUSIONS, targets.MUTUALISMS, *targets.BENEFITS)
    for layer in targets.FUSIONS:
        yield [f"`{layer}`", str(len(groups[layer])), *(beside(one[layer], groups[layer]) for one in columns)]


def findings(groups: Groups) -> Table:
    yield ["", "Ours", "Published"]
    pooled = [run for layer in LAYERS for run in groups[layer]]
    for when, target in zip(("means", "generation 100"), targets.AGREEMENT, strict=True):
        ours = f"r = {target.statistic(pooled):.3f} ({target.z(pooled):+.1f})"
        yield [f"Fitness goes with past, over all runs: {when}", ours, f"r = {target.printed}"]
    for other, name, value, figure in (
        ("shuffled", "fitness at 30", column("fitness_30"), "p of fitness 30"),
        ("shuffled", "fitness at 100", column("fitness"), "p of fitness last"),
        ("shuffled", "mean fitness", column("mean_fitness"), "p of fitness mean"),
        ("shuffled", "no part benefits", targets.benefit(0), "p of benefit 0"),
        ("shuffled", "one does", targets.benefit(1), "p of benefit 1"),
        ("shuffled", "both do", targets.benefit(2), "p of benefit 2"),
        ("mutualism", "fitness at 100", column("fitness"), None),
        ("mutualism", "mean fitness", column("mean_fitness"), None),
    ):
        _, p = welch(value, groups["layer4"], groups[f"layer4-{other}"])
        published = f"p = {PUBLISHED[figure][0]}" if figure else "not significant"
        yield [f"Layer 4 against {other}: {name}", f"p = {p}", published]


def strength(groups: Groups) -> Table:
    yield ["", "Runs", "Strength", "Range of the runs", "Layer 4's lead (95% interval)", "Welch's p"]
    value = column("strength")
    for layer in LAYERS:
        values = list(map(value, groups[layer]))
        lead = ["", ""] if layer == "layer4" else welch(value, groups["layer4"], groups[layer])
        span = f"{min(values):.2f} to {max(values):.2f}"
        yield [f"`{layer}`", str(len(values)), spread(value, groups[layer], 3), span, *lead]


def cells(groups: Groups) -> Table:
    yield ["", "Strength", "External fitness", *(f"Points on {board}" for board in boards.STEPS), "Area"]
    for cell in boards.CELLS:
        values = (spread(column(outcome), groups[cell], 3) for outcome in boards.OUTCOMES)
        yield [f"`{cell}`", *values, spread(column("area"), groups[cell], 0)]


def by_board(groups: Groups) -> Table:
    value = column("strength")
    yield ["Evolved on", "Layer 1", "Layer 3", "Layer 4", "Layer 4's lead over layer 3 (95% interval)"]
    for name, suffix in boards.SETTINGS.items():
        ours = groups.get(f"layer4{suffix}")
        spreads = (spread(value, groups[cell + suffix], 2) if cell + suffix in groups else "" for cell in boards.LAYERS)
        yield [name, *spreads, welch(value, ours, groups[f"layer3{suffix}"], 2)[0] if ours else ""]


def populations(groups: Groups) -> Table:
    yield [f"{len(groups['symbiotes'])} runs, at generation", *map(str, store.GENERATIONS)]
    for name, row in targets.POPULATIONS.items():
        yield [f"`{name}`", *(beside(target, groups["symbiotes"]) for target in row)]


def slopes(groups: Groups) -> Table:
    yield ["", "Generations 1 to 100", "50 to 100"]
    for trait, row in targets.SLOPES.items():
        yield [f"`{trait}`", *(beside(target, groups["symbiotes"]) for target in row)]


def totals(groups: Groups) -> Table:
    yield ["Standard deviation of `partners` at 100", "Fusions that found a family", "Childless fusions"]
    yield [beside(target, groups["symbiotes"]) for target in (targets.PARTNERS_SD, targets.FERTILE, targets.CHILDLESS)]


def families(groups: Groups) -> Table:
    yield ["", "The root's partners", *(f"{number} in the role" for number in range(6))]
    for name, rows in targets.FAMILIES.items():
        for partners, row in zip(("2", "3", "4", "5", "any"), rows, strict=True):
            yield [name, partners, *(beside(target, groups["symbiotes"]) for target in row), *[""] * (6 - len(row))]


def shifts(groups: Groups) -> Table:
    yield ["", "Trait", "Families", "Most prolific has it", "Least has it", "Fisher's p"]
    for name in ("symbiotes", "symbiotes-seam"):
        size = sum(int(row["partners"]) > 1 for run in groups[name] for row in run["families"])
        for trait, (role, number) in targets.SHIFTS.items():
            most = int(sum(map(targets.families(role, number, least=0), groups[name])))
            least = int(sum(map(targets.families(role, number, most=0, least=1), groups[name])))
            p = stats.fisher_exact(np.array([[most, size - most], [least, size - least]])).pvalue
            yield [f"`{name}`", f"`{trait}`", *map(str, (size, most, least)), f"{p:.2g}"]


def seam(groups: Groups) -> Table:
    both = groups["symbiotes-seam"], groups["symbiotes"]
    names = (f'`"{name}"`, {len(runs)} runs' for name, runs in zip(("seam", "published"), both, strict=True))
    yield ["", *names, "Difference (95% interval)", "Welch's p"]
    finals = [(name, at(name, 100), row[-1].digits) for name, row in targets.POPULATIONS.items()]
    for name, value, digits in (*finals, ("strength", column("strength"), 3)):
        yield [f"`{name}`", *(spread(value, runs, digits) for runs in both), *welch(value, *both, digits)]


def trends(groups: Groups) -> Table:
    def cell(target: Target, runs: Sequence[Run]) -> str:
        return f"{target.statistic(runs):z.2f} ± {targets.standard_error(target.statistic, runs):.2f}"

    yield ["", '`"seam"`, from generation 1', "From 50", '`"published"`, from 1', "From 50"]
    for trait, row in targets.SLOPES.items():
        yield [
            f"`{trait}`",
            *(cell(target, groups[name]) for name in ("symbiotes-seam", "symbiotes") for target in row),
        ]


TABLES: dict[str, Callable[[Groups], Table]] = {
    table.__name__: table
    for table in (
        *(journal, designed, fusions, findings, strength, cells, by_board),
        *(populations, slopes, totals, families, shifts, seam, trends),
        *(uncapped.verdicts, uncapped.verdicts_cut, uncapped.meeting, uncapped.meeting_leads),
    )
} | {f"leads_{outcome}": partial(boards.leads, outcome=outcome) for outcome in boards.OUTCOMES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is out of date")
    arguments = parser.parse_args()
    groups = store.by_configuration(store.KEPT)
    for page in PAGES:
        old = page.read_text(encoding="utf-8")
        new = re.sub(
            r"(?s)<!-- (\w+) -->\n.*?<!-- end -->",
            lambda found: f"<!-- {found[1]} -->\n\n{markdown(TABLES[found[1]](groups))}\n<!-- end -->",
            old,
        )
        if not arguments.check:
            page.write_text(new, encoding="utf-8")
        elif new != old:
            sys.exit(f"{page} does not match results/tables: run results/write_docs.py")


if __name__ == "__main__":
    main()
