"""Measures, experiments and reports."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, hardware, optional_path, optional_whole
from ._genome import each_of
from ._results import Families, Rows

if TYPE_CHECKING:
    from ._genome import Genomes


def _paths(name: str, value: object) -> list[str]:
    paths = [_arguments.path(name, path) for path in _arguments.several(name, value)]
    if not paths:
        raise ValueError(f"{name} is empty: it needs at least one run")
    return paths


def _survey(measures: object, patterns: PathLike | None, rng_seed: int | None) -> _symlife._Survey:
    names = [] if measures is None else list(map(str, _arguments.several("measures", measures)))
    return names, optional_path("patterns", patterns), _arguments.seed(rng_seed)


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
    if at is not None and every is not None:
        raise ValueError("at and every both choose generations: give one of them")
    options: dict[str, object] = {
        "last": at == "last",
        "at": None if at == "last" else optional_whole("at", at),
        "every": optional_whole("every", every, 1),
        "against": [] if against is None else _paths("against", against),
        "max_area": optional_whole("max_area", max_area, 0, MAX_U64),
        "shuffles": optional_whole("shuffles", shuffles),
        "trials": optional_whole("trials", trials),
        "lag": optional_whole("lag", lag),
        "panel": [] if panel is None else [cells for _, cells in each_of("panel", panel)],
        "panel_torus": None if panel_torus is None else _arguments.text("panel_torus", panel_torus),
        "panel_steps": optional_whole("panel_steps", panel_steps),
    }
    survey = _survey(measures, patterns, rng_seed)
    rows, notes = _symlife.analyze(_paths("runs", runs), survey, options, hardware(threads, backend, gpu_device))
    _arguments.warn(notes)
    return list(json.loads(rows))


def experiment(
    design: PathLike | None,
    out: PathLike,
    *,
    replicates: int | None = None,
    generations: int | None = None,
    rng_seed: int | None = None,
    measures: str | Iterable[str] | None = None,
    patterns: PathLike | None = None,
    progress: Callable[[float], object] | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **parameters: object,
) -> Rows:
    """Run configurations times replicates in the folder `out`, with their analyses and `report.html`.

    `design` is "paper", "journal", "symbiotes", the path of a TOML file, or the text of one. With None,
    the experiment in `out` goes on.
    `parameters` hold in every configuration. The same call resumes it.

    It returns a row a run: path, configuration, replicate, status and more. A run that fails gives
    a warning and the status "failed", and does not stop the rest.
    """
    is_text = isinstance(design, str) and ("\n" in design or ("=" in design and not design.endswith(".toml")))
    options: dict[str, object] = {
        "toml": design if is_text else None,
        "file": None if is_text else optional_path("design", design),
        "replicates": optional_whole("replicates", replicates),
        "generations": optional_whole("generations", parameters.pop("num_generations", generations)),
        "set": [f"{name}={value}" for name, value in _arguments.assignments(parameters)],
    }
    folder, survey = _arguments.path("out", out), _survey(measures, patterns, rng_seed)
    progress = _arguments.callback("progress", progress)
    text, notes = _symlife.experiment(folder, survey, options, hardware(threads, backend, gpu_device), progress)
    _arguments.warn(notes)
    runs: Rows = json.loads(text)
    _arguments.warn(f"{run['path']} failed: {run['error']}" for run in runs if run["status"] == "failed")
    return runs


def experiment_status(out: PathLike) -> Rows:
    """The rows that `experiment` returns, as they stand now. Nothing is run."""
    return list(json.loads(_symlife.experiment_status(_arguments.path("out", out))))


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
    targets = optional_path("out", out), optional_path("figures", figures)
    survey = _survey(measures, patterns, rng_seed)
    given: dict[str, object] = {"title": title, "test": test, "test_mean": bool(test_mean)}
    path, warnings = _symlife.report(
        _paths("runs", runs), survey, given, *targets, hardware(threads, backend, gpu_device)
    )
    _arguments.warn(warnings)
    return path


def families(runs: PathLike | Iterable[PathLike]) -> Families:
    """Find the descendants of each fusion, and the roles in the most and least prolific of them."""
    text, warnings = _symlife.families(_paths("runs", runs))
    _arguments.warn(warnings)
    return Families(json.loads(text))
