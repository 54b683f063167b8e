"""Measures, experiments and reports."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _arguments, _symlife
from ._arguments import Hardware, PathLike, Progress, call
from ._genome import each_given
from ._results import Estimate, Families, Rows

if TYPE_CHECKING:
    from ._genome import Genomes


def _paths(name: str, value: object) -> list[str]:
    paths = [_arguments.path(name, path) for path in _arguments.several(name, value)]
    if not paths:
        raise ValueError(f"{name} is empty: it needs at least one run")
    return paths


def _survey(measures: object, patterns: PathLike | None, rng_seed: int | None) -> dict[str, object]:
    """What `analyze`, `experiment` and `report` all take."""
    names = None if measures is None else _arguments.several("measures", measures)
    return {"measures": names, "patterns": patterns, "rng_seed": rng_seed}


def analyze(
    runs: PathLike | Iterable[PathLike],
    measures: str | Iterable[str] | None = None,
    *,
    at: int | Literal["last"] | None = None,
    every: int | None = None,
    patterns: PathLike | None = None,
    max_area: int | None = None,
    against: PathLike | Iterable[PathLike] | None = None,
    shuffles: int | None = None,
    trials: int | None = None,
    lag: int | None = None,
    panel: Genomes | None = None,
    panel_torus: str | tuple[int, int] | None = None,
    panel_steps: int | None = None,
    rng_seed: int | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
) -> Rows:
    """Measure runs, or all those of an experiment, as tidy rows: run, generation, measure and value.

    Without `measures` it takes the usual ones, such as "strength", "fitness" and "area". It
    measures every generation, but "strength" about ten, unless `at` names one or `every` spaces them.
    "designed" needs a folder of `patterns`, and "versus" the runs to play `against`. "strength" can
    take another `panel` of opponents. The other arguments are the flags of `symlife analyze`. Costly
    results are kept in each run's folder and reused.

    An experiment's rows also have the configuration, the replicate and each parameter that varies.
    """
    options = _survey(measures, patterns, rng_seed)
    options.update(against=None if against is None else _paths("against", against), max_area=max_area)
    options.update(shuffles=shuffles, trials=trials, lag=lag, panel_torus=panel_torus, panel_steps=panel_steps)
    when = {"at": None if at is None else str(_arguments.plain("at", at)), "every": every}
    request = {"runs": _paths("runs", runs), "panel": each_given("panel", panel), "options": options, **when}
    return _symlife.analyze(call((threads, backend, gpu_device), **request))


def _planned(design: PathLike | None, out: PathLike | None, given: dict[str, Any]) -> dict[str, object]:
    """The request of an experiment. What is none of its own arguments is a parameter of the model."""
    options = _survey(*(given.pop(name, None) for name in ("measures", "patterns", "rng_seed")))
    options.update({name: given.pop(name, None) for name in ("replicates", "generations", "every")})
    only = given.pop("only_measures", None)
    options.update(only_measures=None if only is None else _arguments.several("only_measures", only))
    options.update(generations=given.pop("num_generations", options["generations"]))
    options.update(set=[f"{name}={value}" for name, value in _arguments.assignments(given)])
    # Every design assigns something, but a path may hold an equals sign too.
    is_text = isinstance(design, str) and "=" in design and not os.path.exists(design)
    return {"toml" if is_text else "design": design, "out": out, "options": options}


def experiment(
    design: PathLike | None,
    out: PathLike,
    *,
    replicates: int | None = None,
    generations: int | None = None,
    rng_seed: int | None = None,
    measures: str | Iterable[str] | None = None,
    only_measures: str | Iterable[str] | None = None,
    every: int | None = None,
    patterns: PathLike | None = None,
    progress: Progress = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **parameters: object,
) -> Rows:
    """Run configurations times replicates in the folder `out`, with their analyses and `report.html`.

    `design` is "paper", "journal", "symbiotes", "boards", the path of a TOML file, or the text of one.
    With None, the experiment in `out` goes on. `parameters` hold in every configuration, as
    `max_cell_updates` does. The same call resumes it.

    `measures` are taken beside the usual ones and `only_measures` in their place, `every` so many generations.

    It returns a row a run: path, configuration, replicate, status and more. A run that fails gives
    a warning and the status "failed", and does not stop the rest.
    """
    parameters.update(replicates=replicates, generations=generations, rng_seed=rng_seed, patterns=patterns)
    parameters.update(measures=measures, only_measures=only_measures, every=every)
    request = _planned(design, out, parameters)
    return list(_symlife.experiment(call((threads, backend, gpu_device), progress, **request))["runs"])


def experiment_estimate(design: PathLike | None, out: PathLike | None = None, **arguments: object) -> Estimate:
    """The processor time that `experiment` needs with the same arguments. Nothing is run or written.

    With `out`, it covers the runs there that are not done, and learns from those that are.
    """
    threads, backend, gpu_device = (arguments.pop(name, None) for name in ("threads", "backend", "gpu_device"))
    hardware = cast("Hardware", (threads, backend, gpu_device))
    return Estimate(_symlife.experiment_estimate(call(hardware, **_planned(design, out, arguments))))


def experiment_status(out: PathLike) -> Rows:
    """The rows that `experiment` returns, as they stand now. Nothing is run."""
    return list(_symlife.experiment_status(call(out=out))["runs"])


def report(
    runs: PathLike | Iterable[PathLike],
    out: PathLike | None = None,
    *,
    title: str | None = None,
    test: str | None = None,
    test_mean: bool = False,
    figures: PathLike | None = None,
    measures: str | Iterable[str] | None = None,
    patterns: PathLike | None = None,
    rng_seed: int | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
) -> Path:
    """Write one self-contained HTML report on some runs or an experiment, and return its path.

    `figures` is a folder for each figure as SVG and CSV. `measures` are plotted beside the usual ones.
    Groups are compared on the measure `test` (default "strength") at the end of each run, or with
    `test_mean` on its mean over the generations.
    """
    options = {"title": title, "test": test, "test_mean": test_mean, **_survey(measures, patterns, rng_seed)}
    request = {"runs": _paths("runs", runs), "out": out, "figures": figures, "options": options}
    return Path(_symlife.report(call((threads, backend, gpu_device), **request))["path"])


def families(runs: PathLike | Iterable[PathLike]) -> Families:
    """Find the descendants of each fusion, and the roles in the most and least prolific of them."""
    return Families(_symlife.families(call(runs=_paths("runs", runs))))
