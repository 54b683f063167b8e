"""Contests, single boards, and what a genome does alone."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _arguments, _symlife
from ._arguments import PathLike, call
from ._genome import Genome, Individual, cells_of, each_given, given, is_name
from ._results import Census, Contest, Curves, Games, Record, Roles, Stack, Stepped, Tournament

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._genome import GenomeLike, Genomes


class Game(TypedDict, total=False):
    """The parameters of one game."""

    rule: str
    scoring: Literal["growth", "total"]
    torus: str | tuple[int, int] | None
    steps: int | None
    width_factor: float
    height_factor: float
    time_factor: float


def play(
    red: GenomeLike,
    blue: GenomeLike,
    trials: int | None = None,
    *,
    rng_seed: int | None = None,
    exact: bool = False,
    as_played: bool = False,
    box: str | tuple[int, int] | None = None,
    pair: str | tuple[int, int] | None = None,
    curves: bool = False,
    trial: int | None = None,
    pick: Literal["typical", "red", "blue"] | None = None,
    png: PathLike | None = None,
    gif: PathLike | None = None,
    rle: PathLike | None = None,
    html: PathLike | None = None,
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
    `trial` or `pick` chooses one game for the result's `game`, and `png`, `gif`, `rle` and `html` are files
    to save it in.

    `box` is as for `tournament`. With a tournament's `rng_seed`, `pair` gives the games that the
    entrants of those indices played there: red's, which is the higher, and then blue's. With
    `curves`, the result has each side's mean cells by step, and so does the page `html`.

    >>> play("block", "block", exact=True).red_score
    0.5
    """
    if as_played and not (is_name(red) and is_name(blue)):
        raise TypeError("as_played takes names, such as 'RUN:ID'")
    sides = {"red": given("red", red), "blue": given("blue", blue)}
    terms = {"trials": trials, "rng_seed": rng_seed, "exact": exact, "as_played": as_played, "game": game}
    shown = {"trial": trial, "pick": pick, "png": png, "gif": gif, "rle": rle}
    request = call((threads, backend, gpu_device), box=box, pair=pair, curves=curves, **sides, **terms, **shown)
    result = Contest(_symlife.play(request, None if html is None else _arguments.path("html", html)))
    return Contest(result, curves=result.curves and Curves(result.curves))


def tournament(
    genomes: Genomes,
    trials: int | None = None,
    *,
    box: str | tuple[int, int] | None = None,
    max_side: int | None = None,
    title: str | None = None,
    site: str | None = None,
    html: PathLike | None = None,
    markdown: PathLike | None = None,
    bbcode: PathLike | None = None,
    matrix: PathLike | None = None,
    standings: PathLike | None = None,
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
    A genome that is given by name and cannot play, or has a side over `max_side`, is left out with a
    warning, and listed in the result's `skipped`. `html` is a file for a page with the standings, the
    matrix and the entrants, and `matrix` and `standings` are files for CSV. The result's `verdict`
    says how far the order can be trusted.

    `markdown` and `bbcode` are files for a post to a forum. The page and the posts have the heading
    `title`, and link to each pair's duel in the arena at the address `site`.
    """
    field = {"genomes": each_given("genomes", genomes), "box": box, "max_side": max_side}
    terms = {"trials": trials, "rng_seed": rng_seed, "game": game, "title": title, "site": site}
    files = {"html": html, "matrix": matrix, "standings": standings, "markdown": markdown, "bbcode": bbcode}
    return Tournament(_symlife.tournament(call((threads, backend, gpu_device), **field, **terms, **files)))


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
    terms = call((threads, backend, gpu_device), trials=trials, rng_seed=rng_seed, game=game)
    return _symlife.score_matrix(terms, each_given("genomes", genomes), each_given("against", against) or None)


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
    terms = call((threads, backend, gpu_device), trials=trials, rng_seed=rng_seed, game=game)
    return Games(_symlife.games(terms, each_given("reds", reds), each_given("blues", blues), bool(boards)))


def _is_stack(pattern: object) -> bool:
    if isinstance(pattern, list) and pattern:
        return getattr(pattern[0], "ndim", None) == 2 or isinstance(pattern[0], Genome)
    return getattr(pattern, "ndim", None) == 3


def step(
    pattern: GenomeLike | list[Genome],
    steps: int,
    *,
    torus: str | tuple[int, int] | bool | None = None,
    rule: str | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
) -> Stepped | Stack:
    """Run one board, on a torus or on the unbounded plane, and give it as `Stepped`.

    In an array, 0 is dead, 1 live or red, and 2 blue, and [0, 0] is the top-left cell of the torus.
    `torus` is "WxH", (width, height), or True for the array's own size. A pattern file's own torus,
    and a file's or a genome's own rule, hold unless others are given.

    An array of shape (count, height, width), or a list of arrays, is many boards on one torus, and
    gives a `Stack`.

    >>> step("r-pentomino", 1103).population
    116
    """
    hardware, pattern = (threads, backend, gpu_device), pattern.genome if isinstance(pattern, Individual) else pattern
    steps, torus = _arguments.whole("steps", steps), None if torus is False else torus
    if is_name(pattern):
        if torus is True:
            raise ValueError("torus=True takes the size of an array: for a name, give it as 'WxH'")
        request = call(hardware, pattern=given("pattern", pattern), steps=steps, rule=rule, torus=torus)
        return Stepped(_symlife.step(request, None))
    states = _arguments.states(pattern, 2, stacked=_is_stack(pattern))
    size = states.shape[:-3:-1] if torus is True else torus
    request = call(hardware, steps=steps, rule=rule or getattr(pattern, "rule", None), torus=size)
    if states.ndim == 2:
        return Stepped(_symlife.step(request, states))
    genomes = [cells_of(one) for one in pattern if isinstance(one, Genome)] if isinstance(pattern, list) else []
    result = Stack(_symlife.step_all(request, states, genomes))
    red, blue = ((result.boards == state).sum(axis=(1, 2), dtype="int64") for state in (1, 2))
    return Stack(result, population=red + blue, red=red, blue=blue)


def census(genome: GenomeLike, *, rule: str | None = None, max_steps: int | None = None) -> Census:
    """Run a genome alone on the plane until it settles, then count its objects by apgcode.

    One that has not settled within `max_steps` (default 100,000) has `settled` False and no objects.
    The rule is by default that of the genome's file or run, else Life.

    >>> census("r-pentomino").objects["xs4_33"]
    8
    """
    return Census(_symlife.census(call(genome=given("genome", genome), rule=rule, max_steps=max_steps)))


def roles(
    genome: GenomeLike, seams: int | Iterable[int] | None = None, *, rule: str | None = None, steps: int | None = None
) -> Roles:
    """Find the Management Game roles of a fusion's partners, over `steps` steps (default 1,000).

    `seams` are the dead columns between the partners. They are not needed for a genome with
    borders, or for a run's fusion that is named as "RUN:ID". `rule` is as for `census`.
    """
    columns = None if seams is None else _arguments.several("seams", seams)
    return Roles(_symlife.roles(call(genome=given("genome", genome), seams=columns, rule=rule, steps=steps)))


def backends(
    *, benchmark: bool = False, threads: int | None = None, backend: str | None = None, gpu_device: str | None = None
) -> Record:
    """What can play games on this machine: `cpu` and `gpus`.

    `gpus` is None in a build without that back end. With `benchmark`, the chosen back end is checked
    against one core, and `rates` has both their cell updates a second.
    """
    return Record(_symlife.backends(call((threads, backend, gpu_device), benchmark=benchmark)))
