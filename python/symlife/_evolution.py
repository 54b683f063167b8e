"""Whole runs, and evolution one birth at a time."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, overload

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, hardware, optional_whole, whole
from ._genome import Genome, Individual, cells_of, each_of, individual, wrapped
from ._results import Rows
from ._runs import Run, id_of, ids_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._genome import GenomeLike, Genomes


def parameters() -> Rows:
    """A row for each parameter of the model: its name, its meaning (help) and its default."""
    return [{key: row[key] for key in ("name", "default", "help")} for row in json.loads(_symlife.parameters())]


def _request(
    config: PathLike | None, from_: Genomes | None, against: Genomes | None, given: dict[str, object]
) -> _symlife._Request:
    if "from" in given and from_ is not None:
        raise TypeError("from and from_ are one argument: give one of them")
    founders, opponents = (
        [] if genomes is None else [cells for _, cells in each_of(name, genomes)]
        for name, genomes in [("from_", given.pop("from", from_)), ("against", against)]
    )
    given["rng_seed"] = _arguments.seed(given["rng_seed"])
    return _arguments.optional_path("config", config), _arguments.assignments(given), founders, opponents


def evolve(
    out: PathLike,
    *,
    rng_seed: int | None = None,
    from_: Genomes | None = None,
    against: Genomes | None = None,
    config: PathLike | None = None,
    progress: Callable[[float], object] | None = None,
    threads: int | None = None,
    backend: str | None = None,
    **parameters: object,
) -> Run:
    """Evolve a population in the folder `out`, or resume or extend the run that is there.

    It writes the same tables as the command. On Ctrl-C it saves, and the same call goes on.

    `from_` gives the founders, and `against` fixed opponents that decide fitness. `config` is a
    file of parameters, which the arguments override. `progress` is called ten times a second
    with the share that is done. Every parameter of the model is an argument:
    """
    folder = _arguments.path("out", out)
    request = _request(config, from_, against, {**parameters, "rng_seed": rng_seed})
    _symlife.evolve(folder, request, hardware(threads, backend), _arguments.callback("progress", progress))
    return Run(folder)


evolve.__doc__ = (evolve.__doc__ or "") + "".join(
    f"\n    {row['name']} = {row['default']}\n        {row['help']}" for row in parameters()
)


class Evolution:
    """A population that evolves one birth at a time, with children that the caller makes.

    It takes the arguments of `evolve`. With `out` it keeps a run there, of source "custom", which
    the same call resumes. Use it in a `with` block, or call `close`, to let the folder go.

    >>> evolution = Evolution(pop_size=10, num_generations=2, rng_seed=1)
    >>> while not evolution.finished:
    ...     parent = evolution.select()
    ...     cells = parent.genome.to_numpy() ^ (evolution.random(parent.genome.shape) < 0.05)
    ...     child = evolution.insert(cells, [parent], "noise")
    >>> child.id
    29

    Its draws follow from `rng_seed` and the birth's number alone. Take all randomness from its
    methods, and a run repeats exactly, however often it is interrupted.
    """

    def __init__(
        self,
        out: PathLike | None = None,
        *,
        rng_seed: int | None = None,
        from_: Genomes | None = None,
        against: Genomes | None = None,
        config: PathLike | None = None,
        threads: int | None = None,
        backend: str | None = None,
        **parameters: object,
    ) -> None:
        request = _request(config, from_, against, {**parameters, "rng_seed": rng_seed})
        self._native = _symlife.Evolution(_arguments.optional_path("out", out), request, hardware(threads, backend))

    @property
    def parameters(self) -> dict[str, Any]:
        """Every parameter by name."""
        return dict(json.loads(self._native.parameters()))

    @property
    def rng_seed(self) -> int:
        """The seed of all its randomness."""
        return self._native.rng_seed

    @property
    def births(self) -> int:
        """Children so far. Founders do not count."""
        return self._native.births

    @property
    def games(self) -> int:
        """Games so far."""
        return self._native.games

    @property
    def generation(self) -> int:
        """The last complete generation. The founders are generation 0."""
        return self._native.generation

    @property
    def finished(self) -> bool:
        """Whether it has `num_generations` generations."""
        return self._native.finished

    def population(self) -> list[Individual]:
        """Every individual, by slot."""
        return list(map(individual, self._native.population()))

    def elite(self) -> list[Individual]:
        """The `elite_size` fittest, best first."""
        return list(map(individual, self._native.elite()))

    def select(self) -> Individual:
        """The fittest of `tournament_size` individuals drawn at random."""
        return individual(self._native.select())

    def select_mate(self, parent: Individual | int) -> Individual | None:
        """Select among the others whose similarity to `parent` is in the range for mating, if there are any."""
        mate = self._native.select_mate(id_of(parent))
        return None if mate is None else individual(mate)

    def flip(self, genome: GenomeLike) -> Genome:
        """Flip each cell with probability `mutation_rate`, and one cell if that flipped none."""
        return wrapped(self._native.flip(cells_of(genome)))

    def mutate(self, genome: GenomeLike) -> Genome:
        """Grow, flip or shrink a genome, as layer 2 does. A result that does not `fit` becomes a flip."""
        return wrapped(self._native.mutate(cells_of(genome)))

    def crossover(self, a: GenomeLike, b: GenomeLike) -> Genome:
        """One genome's cells before a random cut, and the other's after it. Both have one shape."""
        return wrapped(self._native.crossover(cells_of(a), cells_of(b)))

    def fits(self, genome: GenomeLike) -> bool:
        """Whether a child is within this birth's area cap, and can be placed on the board."""
        return self._native.fits(cells_of(genome))

    @overload
    def random(self) -> float: ...
    @overload
    def random(self, shape: int | tuple[int, ...]) -> NDArray[np.float64]: ...
    def random(self, shape: int | tuple[int, ...] | None = None) -> float | NDArray[np.float64]:
        """A number in [0, 1), or an array of them."""
        import numpy as np

        if shape is None:
            return memoryview(self._native.random(1)).cast("d")[0]
        sides = [whole("shape", side) for side in (shape if isinstance(shape, tuple) else [shape])]
        return np.ndarray(sides, np.float64, self._native.random(whole("the size of shape", math.prod(sides))))

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1."""
        return self._native.below(whole("bound", bound, 1, MAX_U64))

    def insert(
        self,
        child: GenomeLike,
        parents: Individual | int | Iterable[Individual | int] = (),
        operator: str = "custom",
        *,
        seam: int | None = None,
    ) -> Individual:
        """Put a child in the slot of lowest fitness, play its contests, and return it.

        At most two `parents`, the name of the `operator` and a fusion's `seam` go into the record.
        The area cap is not applied: see `fits`.
        """
        ids, column = ids_of("parents", parents), optional_whole("seam", seam)
        return individual(self._native.insert(cells_of(child), ids, operator, column))

    def step(self, parent: Individual | int | None = None) -> Individual:
        """Make and insert one child by the model's own `layer`, from `parent` or one that is selected."""
        return individual(self._native.step(None if parent is None else id_of(parent)))

    def save(self) -> None:
        """Write a checkpoint now. That also happens every few seconds, and at the last generation."""
        self._native.save()

    def close(self) -> None:
        """Save, and let the folder go. The population can still be read."""
        self._native.close()

    def __enter__(self) -> Evolution:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Evolution at generation {self.generation}, rng_seed {self.rng_seed}>"
