"""Contests, single boards, and what a genome does alone."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, hardware, optional_whole, seed, whole
from ._genome import Genome, Individual, cells_of, each_of, is_name, note_source, only_named
from ._results import Census, Contest, Games, Record, Roles, Stack, Stepped, Tournament

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._genome import GenomeLike, Genomes

MAX_TRIALS = 10**12
MAX_BOARD_SIDE = 65_536


class Game(TypedDict, total=False):
    """The parameters of one game."""

    rule: str
    scoring: Literal["growth", "total"]
    torus: str | tuple[int, int] | None
    steps: int | None
    width_factor: float
    height_factor: float
    time_factor: float


def checked_game(game: Mapping[str, object]) -> _symlife._Assignments:
    """The parameters as text."""
    for name in game.keys() - Game.__annotations__.keys():
        raise TypeError(f"unknown argument {name!r}: a game takes {', '.join(Game.__annotations__)}")
    return _arguments.assignments(game)


def play(
    red: GenomeLike,
    blue: GenomeLike,
    trials: int | None = None,
    *,
    rng_seed: int | None = None,
    exact: bool = False,
    as_played: bool = False,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **game: Unpack[Game],
) -> Contest:
    """Play a contest of `trials` games (default 1,000), each with the genomes turned and placed at random.

    With `exact`, play every orientation and placement instead. Without `rng_seed`, one is drawn and
    returned. `game` takes `rule`, `scoring` ("growth" or "total"), a fixed `torus` ("WxH") and
    `steps`, and `width_factor`, `height_factor` and `time_factor`. The rule and the scoring are by
    default those of the genomes' files, runs and searches. Two that disagree are refused.

    With `as_played`, it replays the games that two individuals, each named as "RUN:ID", played in
    their run, or one and a fixed opponent. The result's `red` names the one that was red there.

    >>> play("block", "block", exact=True).red_score
    0.5
    """
    if as_played:
        if exact or trials is not None or rng_seed is not None or game:
            raise ValueError("as_played takes the trials, the RNG seed and the game from the run: give none of them")
        if not (is_name(red) and is_name(blue)):
            raise TypeError("as_played takes names, such as 'RUN:ID'")
        paths = _arguments.path("red", red), _arguments.path("blue", blue)
        return Contest(json.loads(_symlife.replay(*paths, hardware(threads, backend, gpu_device))))
    if exact and trials is not None:
        raise ValueError("exact odds play every game, so they take no trials")
    count = None if exact else whole("trials", 1000 if trials is None else trials, 1, MAX_TRIALS)
    settings, engine = checked_game(game), hardware(threads, backend, gpu_device)
    names = _symlife.Names(engine)
    genomes = cells_of(red, names), cells_of(blue, names)
    result = _symlife.play(*genomes, count, seed(rng_seed), (settings, names), engine)
    red_name, blue_name = (str(genome) if is_name(genome) else None for genome in (red, blue))
    return Contest(red=red_name, blue=blue_name, **json.loads(result))


def tournament(
    genomes: Genomes,
    trials: int | None = None,
    *,
    box: str | tuple[int, int] | None = None,
    html: PathLike | None = None,
    rng_seed: int | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **game: Unpack[Game],
) -> Tournament:
    """Play a round robin of `trials` games a pair. `game` is as for `play`.

    By default `trials` is as many as fit 500,000 games in all, or fewer on large boards, and at least 2.

    `genomes` is a list, an array of shape (count, height, width), a folder of patterns, or a name such as "RUN:elite".
    With `box`, as "WxH" or (width, height), each one's live cells are put in the middle of that box.
    `html` is a file for a page with the standings, the matrix and the entrants. The result's
    `verdict` says how far the order can be trusted.
    """
    settings, engine = checked_game(game), hardware(threads, backend, gpu_device)
    names = _symlife.Names(engine)
    given, cells = zip(*each_of("genomes", genomes, names, skips=True), strict=True)
    labels = [name or str(index) for index, name in enumerate(given)]
    size = None if box is None else _arguments.text("box", box)
    return round_robin(labels, list(cells), trials, size, html, rng_seed, engine, (settings, names))


def round_robin(
    names: list[str],
    cells: list[_symlife.Cells],
    trials: int | None,
    size: str | None,
    html: PathLike | None,
    rng_seed: int | None,
    engine: _symlife._Hardware,
    game: _symlife._Game,
) -> Tournament:
    import numpy as np

    wanted: dict[str, object] = {"names": names, "box_size": size, "html": _arguments.optional_path("html", html)}
    terms = optional_whole("trials", trials, 1, MAX_TRIALS), seed(rng_seed), game
    scores, rest = _symlife.tournament(cells, terms, wanted, engine)
    result = Tournament(json.loads(rest), scores=np.ndarray((len(cells), len(cells)), np.float64, scores))
    result["standings"] = [{"name": names[row["index"]], **row} for row in result.standings]
    return result


def _sides(
    sides: Mapping[str, object],
    trials: int,
    rng_seed: int | None,
    game: Mapping[str, object],
    engine: _symlife._Hardware,
) -> tuple[list[list[_symlife.Cells]], _symlife._Terms]:
    settings, names = checked_game(game), _symlife.Names(engine)
    found = [[cells for _, cells in each_of(name, genomes, names, skips=True)] for name, genomes in sides.items()]
    return found, (whole("trials", trials, 1, MAX_TRIALS), seed(rng_seed), (settings, names))


def score_matrix(
    genomes: Genomes,
    trials: int = 2,
    *,
    against: Genomes | None = None,
    rng_seed: int | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **game: Unpack[Game],
) -> NDArray[np.float64]:
    """The mean points of genome i against genome j at [i, j], and ½ on the diagonal.

    It is the `scores` of a `tournament` of as many trials. A row's mean is the fitness that evolution would give.
    With `against`, those are the columns: each of `genomes` plays each of them, and no other.

    >>> score_matrix(["acorn", "glider", "block"], 10, against=["rabbits", "blinker"]).shape
    (3, 2)
    """
    import numpy as np

    engine = hardware(threads, backend, gpu_device)
    if against is None:
        (field,), terms = _sides({"genomes": genomes}, trials, rng_seed, game, engine)
        scores, _ = _symlife.tournament(field, terms, None, engine)
        return np.ndarray((len(field), len(field)), np.float64, scores)
    (rows, columns), terms = _sides({"genomes": genomes, "against": against}, trials, rng_seed, game, engine)
    scores = _symlife.score_matrix(rows, columns, terms, engine)
    return np.ndarray((len(rows), len(columns)), np.float64, scores)


def games(
    reds: Genomes,
    blues: Genomes,
    trials: int = 2,
    *,
    rng_seed: int | None = None,
    boards: bool = False,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **game: Unpack[Game],
) -> Games:
    """Play `reds[i]` against `blues[i]` for each i, and give every game's points and final counts.

    One genome on a side meets all of the other. The first pair has the games of `play` for the same
    `rng_seed`, and `game` is as there. With `boards`, the opening and final boards come too, which
    must be of one size.

    >>> games(["block", "beehive"], "blinker", 3, rng_seed=1, boards=True, torus="24x12").final.shape
    (2, 3, 12, 24)
    """
    import numpy as np

    engine = hardware(threads, backend, gpu_device)
    (red, blue), terms = _sides({"reds": reds, "blues": blues}, trials, rng_seed, game, engine)
    arrays, rest = _symlife.games(red, blue, terms, bool(boards), engine)
    result, shape = Games(json.loads(rest), opening=None, final=None), (max(len(red), len(blue)), terms[0])
    board = result.pop("board_shape")
    for name, dtype, array in zip(["points", "red", "blue"], [np.float64, np.int64, np.int64], arrays, strict=False):
        result[name] = np.ndarray(shape, dtype, array)
    for name, array in zip(["opening", "final"], arrays[3:], strict=False):
        result[name] = np.ndarray((*shape, *board), np.uint8, array)
    return result


def _step_all(stack: object, steps: int, torus: object, rule: str | None, engine: _symlife._Hardware) -> Stack:
    import numpy as np

    if torus is None or torus is False:
        raise ValueError("a stack of boards runs on a torus: give torus=True for their own size, or 'WxH'")
    states = _arguments.states(stack, 2, MAX_BOARD_SIDE, stacked=True)
    count, height, width = states.shape
    size = _arguments.text("torus", (width, height) if torus is True else torus)
    cells, rest = _symlife.step_all((width, height, states.tobytes()), whole("steps", steps), rule, size, engine)
    result = Stack(json.loads(rest))
    boards: NDArray[np.uint8] = np.ndarray((count, *result.pop("board_shape")), np.uint8, cells)
    red, blue = ((boards == state).sum(axis=(1, 2), dtype=np.int64) for state in (1, 2))
    result.update(boards=boards, population=red + blue, red=red, blue=blue)
    return result


def _is_stack(pattern: object) -> bool:
    if isinstance(pattern, list) and pattern:
        return getattr(pattern[0], "ndim", None) == 2 or isinstance(pattern[0], Genome)
    return getattr(pattern, "ndim", None) == 3


def step(
    pattern: GenomeLike,
    steps: int,
    *,
    torus: str | tuple[int, int] | bool | None = None,
    rule: str | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
) -> Any:
    """Run one board, on a torus or on the unbounded plane, and give it as `Stepped`.

    In an array, 0 is dead, 1 live or red, and 2 blue, and [0, 0] is the top-left cell of the torus.
    `torus` is "WxH", (width, height), or True for the array's own size. A pattern file's own torus,
    and a file's or a genome's own rule, hold unless others are given.

    An array of shape (count, height, width), or a list of arrays, is many boards on one torus, and
    gives a `Stack`.

    >>> step("r-pentomino", 1103).population
    116
    """
    engine = hardware(threads, backend, gpu_device)
    if not is_name(pattern):
        names = _symlife.Names(engine)
        for board in pattern if isinstance(pattern, list) else [pattern]:
            note_source(board, names)
        rule = names.rule(rule)
    if _is_stack(pattern):
        return _step_all(pattern, steps, torus, rule, engine)
    start: str | tuple[int, bytes]
    if is_name(pattern):
        start = _arguments.path("pattern", pattern)
        if torus is True:
            raise ValueError("torus=True takes the size of an array: for a name, give it as 'WxH'")
    else:
        array = pattern.genome if isinstance(pattern, Individual) else pattern
        states = _arguments.states(array.to_numpy() if isinstance(array, Genome) else array, 2, MAX_BOARD_SIDE)
        height, width = states.shape
        start, torus = (width, states.tobytes()), (width, height) if torus is True else torus
    size = None if torus is None or torus is False else _arguments.text("torus", torus)
    return Stepped(json.loads(_symlife.step(start, whole("steps", steps), rule, size, engine)))


def census(genome: GenomeLike, *, rule: str | None = None, max_steps: int | None = None) -> Census:
    """Run a genome alone on the plane until it settles, then count its objects by apgcode.

    One that has not settled within `max_steps` (default 100,000) has `settled` False and no objects.
    The rule is by default that of the genome's file or run, else Life.

    >>> census("r-pentomino").objects["xs4_33"]
    8
    """
    limit = optional_whole("max_steps", max_steps, 0, MAX_U64)
    names = _symlife.Names((None, None, None))
    cells = cells_of(genome, names)
    return Census(json.loads(_symlife.census(cells, names.rule(rule), limit)))


def roles(
    genome: GenomeLike, seams: int | Iterable[int] | None = None, *, rule: str | None = None, steps: int | None = None
) -> Roles:
    """Find the Management Game roles of a fusion's partners, over `steps` steps (default 1,000).

    `seams` are the dead columns between the partners. They are not needed for a genome with
    borders, or for a run's fusion that is named as "RUN:ID". `rule` is as for `census`.
    """
    names = _symlife.Names((None, None, None))
    cells, columns = only_named(genome, names)[1:] if is_name(genome) else (cells_of(genome, names), [])
    if seams is not None:
        columns = [whole("seams", seam) for seam in _arguments.several("seams", seams)]
    if not columns and len(cells.partners()) < 2:
        raise ValueError("the genome has no marked partners: give seams, or name a run's fusion as 'RUN:ID'")
    return Roles(json.loads(_symlife.roles(cells, columns, names.rule(rule), optional_whole("steps", steps))))


def backends(
    *, benchmark: bool = False, threads: int | None = None, backend: str | None = None, gpu_device: str | None = None
) -> Record:
    """What can play games on this machine: `cpu` and `gpus`.

    `gpus` is None in a build without that back end. With `benchmark`, the chosen back end is checked
    against one core, and `rates` has both their cell updates a second.
    """
    return Record(json.loads(_symlife.backends(bool(benchmark), hardware(threads, backend, gpu_device))))
