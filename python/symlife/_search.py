"""Searching for strong patterns, and ranking one on the hill."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, hardware, optional_whole, seed
from ._games import Game, checked_game, round_robin
from ._genome import cells_of, each_of, is_name, wrapped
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
    progress: Callable[[float], object] | None = None,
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
    settings, engine = checked_game(game), hardware(threads, backend, gpu_device)
    names = _symlife.Names(engine)
    opponents, founders = (
        [] if genomes is None else [cells for _, cells in each_of(name, genomes, names)]
        for name, genomes in [("against", against), ("from_", from_)]
    )
    size, aim = None if box is None else _arguments.text("box", box), None if objective is None else str(objective)
    wanted = size, opponents, founders, aim, None if exhaustive is None else bool(exhaustive), settings, names
    budget, watch = optional_whole("games", games, 0, MAX_U64), _arguments.callback("progress", progress)
    folder = _arguments.path("out", out)
    found = _symlife.search(folder, wanted, budget, seed(rng_seed), engine, watch)
    terms = json.loads(found)
    source = f"a genome of {folder}", terms["rule"], terms["scoring"]

    def with_genome(fields: dict[str, object]) -> Record:
        rows = fields.get("rows")
        return Record(fields, genome=wrapped(cells_of(rows), source)) if isinstance(rows, list) else Record(fields)

    return Findings(json.loads(found, object_hook=with_genome))


def hill(
    genome: GenomeLike,
    trials: int = 1000,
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

    The class is the smallest of 5 x 5, 8 x 8, 16 x 16 and 32 x 32 that holds its live cells. The
    result is a `tournament`'s, with its `box` and the pattern's `rank`. `rule` and `scoring` are as for `play`.
    """
    name = _arguments.path("genome", genome) if is_name(genome) else "challenger"
    settings, engine = checked_game({"rule": rule, "scoring": scoring}), hardware(threads, backend, gpu_device)
    names = _symlife.Names(engine)
    box, same_as, labels, cells = _symlife.hill(name, cells_of(genome, names))
    result = round_robin(labels, cells, trials, None, html, rng_seed, engine, (settings, names))
    rank = next(row["rank"] for row in result.standings if row["index"] == 0)
    return Hill(result, box=box, rank=rank, same_as=same_as)
