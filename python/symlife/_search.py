"""Searching for strong patterns, and ranking one on the hill."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _symlife
from ._arguments import PathLike, Progress, call
from ._games import Game
from ._genome import each_given, given, wrapped
from ._results import Findings, Hill, Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._genome import GenomeLike, Genomes


def search(
    out: PathLike,
    box: str | tuple[int, int] | None = None,
    *,
    against: Genomes | None = None,
    from_: Genomes | None = None,
    games: int | None = None,
    objective: Literal["points", "share"] | None = None,
    exhaustive: bool | None = None,
    rng_seed: int | None = None,
    progress: Progress = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **game: Unpack[Game],
) -> Findings:
    """Find the strongest pattern of a box, in the folder `out`, or resume or extend the search that is there.

    `box` is "WxH" or (width, height). `against` gives the opponents: without them the search plays
    its own earlier finds. `from_` gives founders, and `games` the most games (default 1,000,000).
    The `objective` is "points" by default. "share" is that of the final cells, for opponents that beat every founder.
    `exhaustive` tries every genome of a box of up to 25 cells. `game` is as for `play`.

    On Ctrl-C it saves, and `search(out)` goes on. A resumed search keeps its settings, and refuses
    others, apart from `games`. `progress` is called ten times a second with the share that is done.
    """
    genomes = {"against": each_given("against", against), "from": each_given("from_", from_)}
    goal = {"box": box, "objective": objective, "exhaustive": exhaustive, "game": game}
    terms = {"out": out, "games": games, "rng_seed": rng_seed}
    found = Findings(_symlife.search(call((threads, backend, gpu_device), progress, **genomes, **goal, **terms)))

    def with_genome(fields: Record) -> Record:
        return Record(fields, genome=wrapped(_symlife.Cells.from_rows(fields["rows"], found.rule, found.scoring)))

    found.update({key: with_genome(found[key]) for key in ("champion", "reply", "reply_to_champion") if found[key]})
    return Findings(
        found, archive=list(map(with_genome, found.archive)), oversight=found.oversight and Record(found.oversight)
    )


def hill(
    genome: GenomeLike,
    trials: int | None = None,
    *,
    rule: str | None = None,
    scoring: Literal["growth", "total"] | None = None,
    html: PathLike | None = None,
    rng_seed: int | None = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
) -> Hill:
    """Rank a pattern against the kings and the other strong built-ins of its class.

    Each pair plays `trials` games (default 1,000).
    The class is the smallest box of a king, such as 8 x 8 for "king-8", that holds its live cells. The
    result is a `tournament`'s, with its `box` and the pattern's `rank`. `rule` and `scoring` are as for `play`.
    """
    terms = {"trials": trials, "rule": rule, "scoring": scoring, "html": html, "rng_seed": rng_seed}
    return Hill(_symlife.hill(call((threads, backend, gpu_device), genome=given("genome", genome), **terms)))
