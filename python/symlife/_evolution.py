"""Whole runs, and evolution one birth at a time."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, overload

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, Progress, call, optional_whole, whole
from ._genome import Genome, Individual, cells_of, each_given, individual, wrapped
from ._results import Rows
from ._runs import Run, id_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._genome import GenomeLike, Genomes


def parameters() -> Rows:
    """A row for each parameter of the model: its name, its meaning (help) and its default."""
    return [{key: row[key] for key in ("name", "default", "help")} for row in _symlife.parameters()]


def _request(from_: Genomes | None, against: Genomes | None, given: dict[str, object]) -> dict[str, object]:
    if "from" in given and from_ is not None:
        raise TypeError("from and from_ are one argument: give one of them")
    founders, opponents = each_given("from_", given.pop("from", from_)), each_given("against", against)
    return {"from": founders, "against": opponents, "parameters": _arguments.assignments(given)}


def evolve(
    out: PathLike,
    *,
    rng_seed: int | None = None,
    from_: Genomes | None = None,
    against: Genomes | None = None,
    config: PathLike | None = None,
    progress: Progress = None,
    threads: int | None = None,
    backend: str | None = None,
    gpu_device: str | None = None,
    **parameters: object,
) -> Run:
    """Evolve a population in the folder `out`, or resume or extend the run that is there.

    It writes the same tables as the command. On Ctrl-C it saves, and the same call goes on.

    `from_` gives the founders, and `against` fixed opponents that decide fitness. `config` is a
    file of parameters, which the arguments override. `progress` is called ten times a second
    with the share that is done. Every parameter of the model is an argument:
    """
    request = {"out": out, "config": config, "rng_seed": rng_seed, **_request(from_, against, parameters)}
    _symlife.evolve(call((threads, backend, gpu_device), progress, **request))
    return Run(out)


evolve.__doc__ = (evolve.__doc__ or "") + "".join(
    f"\n    {row['name']} = {row['default']}\n        {row['help']}" for row in parameters()
)


def _who(member: object) -> _symlife._Who:
    return id_of(member), cells_of(member) if isinstance(member, Individual) else None


def _parents(parents: object) -> list[_symlife._Who]:
    return list(map(_who, [parents] if isinstance(parents, Individual) else _arguments.several("parents", parents)))


def _one_each(name: str, values: object, count: int) -> list[Any]:
    items = _arguments.several(name, values)
    if len(items) != count or isinstance(values, Individual):
        raise ValueError(f"{name} must be a list with one item for each of the {count} genomes")
    return items


def _numbers(fitness: object, count: int) -> list[float]:
    values = _one_each("fitness", fitness, count)
    for value in values:
        if not isinstance(value, numbers.Real):
            raise TypeError(f"a fitness is {value!r}: it must be a number")
    return list(map(float, values))


class Child:
    """What `Evolution.breed` makes. Give it another `genome` if you like, and `insert` it."""

    genome: Genome
    """Its cells. It takes anything that stands for a genome."""

    def __init__(self, bred: _symlife.Bred, parents: list[Individual], home: Evolution) -> None:
        self._bred, self._parents, self._home, self.genome = bred, parents, home, wrapped(bred.cells)

    @property
    def parents(self) -> list[Individual]:
        """Its parent, and then any mate or partner."""
        return list(self._parents)

    @property
    def operator(self) -> str:
        """What made it, such as "flip" or "fusion"."""
        return self._bred.operator

    def __repr__(self) -> str:
        return f"<Child by {self.operator} of {' and '.join(str(parent.id) for parent in self._parents)}>"


class Evolution:
    """A population that evolves with children that the caller makes, one at a time or many together.

    It takes the arguments of `evolve`. With `out` it keeps a run there, of source "custom", which
    the same call resumes. Use it in a `with` block, or call `close`, to let the folder go.

    >>> evolution = Evolution(pop_size=10, num_generations=2, rng_seed=1)
    >>> while not evolution.finished:
    ...     with evolution.birth():
    ...         parent = evolution.select()
    ...         cells = parent.genome.to_numpy() ^ (evolution.random(parent.genome.shape) < 0.05)
    ...         child = evolution.insert(cells, [parent], "noise")
    >>> child.id
    29

    `fitness` puts a function in place of the population's own games. It takes a list of genomes and
    gives a number for each, higher for fitter. It is called for the founders, and for all children
    that are inserted without one.

    `adjust` keeps the games, and turns their result into fitness. After every birth it is called with
    the list of all genomes and the array of their mean points, and gives a number for each.

    `labels` are parameters of your own, such as {"cost": 0.01}. The run records them, and reports
    treat them as they do the model's.

    Its draws follow from `rng_seed` and the birth's number alone. Take all randomness from its
    methods, and a run repeats exactly, however often it is interrupted. To go on with the same
    object after an exception, make each birth in a `birth` block. Without one, close it and open
    the folder again.
    """

    def __init__(
        self,
        out: PathLike | None = None,
        *,
        rng_seed: int | None = None,
        from_: Genomes | None = None,
        against: Genomes | None = None,
        config: PathLike | None = None,
        fitness: Callable[[list[Genome]], ArrayLike] | None = None,
        adjust: Callable[[list[Genome], NDArray[np.float64]], ArrayLike] | None = None,
        labels: Mapping[str, str | float | bool] | None = None,
        threads: int | None = None,
        backend: str | None = None,
        gpu_device: str | None = None,
        **parameters: object,
    ) -> None:
        if fitness is not None and not callable(fitness):
            raise TypeError(f"fitness is {fitness!r}: it must be a function of a list of genomes")
        if adjust is not None and not callable(adjust):
            raise TypeError(f"adjust is {adjust!r}: it must be a function of the genomes and their points")
        request = {"config": config, "rng_seed": rng_seed, **_request(from_, against, parameters)}
        folder, self._fitness, self._adjust = None if out is None else _arguments.path("out", out), fitness, adjust
        own = (fitness is not None, adjust is not None), _arguments.labels({} if labels is None else labels)
        self._native = _symlife.Evolution(call((threads, backend, gpu_device), **request), folder, *own)
        try:
            if self._native.generation is None:
                self.rate()
        except BaseException:
            self.close()
            raise

    @property
    def parameters(self) -> dict[str, Any]:
        """Every parameter by name."""
        return self._native.parameters()

    @property
    def labels(self) -> dict[str, Any]:
        """The parameters of your own."""
        return self._native.labels()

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
        return self._native.generation or 0

    @property
    def finished(self) -> bool:
        """Whether it has `num_generations` generations, or has spent `max_cell_updates`."""
        return self._native.finished

    def population(self) -> list[Individual]:
        """Every individual, by slot."""
        return list(map(individual, self._native.population()))

    def elite(self) -> list[Individual]:
        """The `elite_size` fittest, best first."""
        return list(map(individual, self._native.elite()))

    def scores(self) -> NDArray[np.float64]:
        """The mean points of slot i against slot j at [i, j]. A row's mean is that slot's points."""
        return self._native.scores()

    def select(self) -> Individual:
        """The fittest of `tournament_size` individuals drawn at random."""
        return individual(self._native.select())

    def select_mate(self, parent: Individual | int) -> Individual | None:
        """Select among the others whose similarity to `parent` is in the range for mating, if there are any."""
        mate = self._native.select_mate(_who(parent))
        return None if mate is None else individual(mate)

    def flip(self, genome: GenomeLike) -> Genome:
        """Flip each cell with probability `mutation_rate`, and one cell if that flipped none."""
        return wrapped(self._native.flip(cells_of(genome)))

    def mutate(self, genome: GenomeLike) -> Genome:
        """Grow, flip or shrink a genome, as layer 2 does. A result over the area cap becomes a flip."""
        return wrapped(self._native.mutate(cells_of(genome)))

    def crossover(self, a: GenomeLike, b: GenomeLike) -> Genome:
        """One genome's cells before a random cut, and the other's after it. Both have one shape."""
        return wrapped(self._native.crossover(cells_of(a), cells_of(b)))

    def fusion(self, left: GenomeLike, right: GenomeLike) -> tuple[Genome, int]:
        """Both genomes, turned at random, side by side; and the `seam` between them. The whole may not `fit`."""
        whole, seam = self._native.fusion(cells_of(left), cells_of(right))
        return wrapped(whole), seam

    def fission(self, genome: GenomeLike) -> Genome | None:
        """One piece of a genome, cut as the parameter `fission` says, unless neither has `min_s_xspan` columns."""
        piece = self._native.fission(cells_of(genome))
        return None if piece is None else wrapped(piece)

    def fits(self, genome: GenomeLike) -> bool:
        """Whether a child is within this birth's area cap, and can be placed on the board."""
        return self._native.fits(cells_of(genome))

    @overload
    def random(self) -> float: ...
    @overload
    def random(self, shape: int | tuple[int, ...]) -> NDArray[np.float64]: ...
    def random(self, shape: int | tuple[int, ...] | None = None) -> float | NDArray[np.float64]:
        """A number in [0, 1), or an array of them."""
        if shape is None:
            return float(self._native.random(1)[0])
        sides = [whole("shape", side) for side in (shape if isinstance(shape, tuple) else [shape])]
        return self._native.random(whole("the size of shape", math.prod(sides))).reshape(sides)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1."""
        return self._native.below(whole("bound", bound, 1, MAX_U64))

    def insert(
        self,
        child: GenomeLike | Child,
        parents: Individual | int | Iterable[Individual | int] | None = None,
        operator: str | None = None,
        *,
        seam: int | None = None,
        replace: Individual | int | None = None,
        fitness: float | None = None,
    ) -> Individual:
        """Put a child in the slot of lowest fitness, or in that of `replace`, and return it with its fitness.

        At most two `parents`, the name of the `operator` and a fusion's `seam` go into the record. The
        seam must be a dead column. A `Child` brings its own, and for any other the operator is "custom".
        The area cap is not applied: see `fits`. Where there is a `fitness` function, a value given
        here spares the call.
        """
        with self.birth():
            (cells, bred), column = self._origin(child), optional_whole("seam", seam)
            known = None if parents is None else _parents(parents)
            record = known, operator, column, None if replace is None else _who(replace)
            (value,) = self._fitness_of([cells], None if fitness is None else [fitness])
            return self._admit([(cells, bred, *record, value)])[0]

    def insert_all(
        self,
        children: Genomes | Iterable[GenomeLike | Child],
        parents: Sequence[Individual | int | Iterable[Individual | int]] | None = None,
        operator: str | Sequence[str] | None = None,
        *,
        seam: Sequence[int | None] | None = None,
        replace: Sequence[Individual | int] | None = None,
        fitness: ArrayLike | None = None,
    ) -> list[Individual]:
        """Insert children together: each meets its siblings and those who stay. The arguments are
        those of `insert`, as lists with an item for each child.

        Without `replace` they take the slots of lowest fitness, in the order of the slots. So
        `pop_size` children replace a whole generation, and child i takes slot i.
        """
        with self.birth():
            is_plain = isinstance(children, Individual) or hasattr(children, "ndim")
            items = [] if is_plain else _arguments.several("children", children)
            if any(isinstance(child, Child) for child in items):
                origins = list(map(self._origin, items))
            else:
                found = each_given("children", children if is_plain else items)
                named = (_symlife.Cells.read(name) if isinstance(name, str) else [name] for name in found)
                origins = [(one, None) for several in named for one in several]
            cells = [one for one, _ in origins]
            count = len(cells)

            def each(name: str, values: object, default: object, read: Callable[[Any], Any]) -> list[Any]:
                return [default] * count if values is None else list(map(read, _one_each(name, values, count)))

            columns = (
                [bred for _, bred in origins],
                each("parents", parents, None, _parents),
                each("operator", None if isinstance(operator, str) else operator, operator, str),
                each("seam", seam, None, lambda column: optional_whole("seam", column)),
                each("replace", replace, None, _who),
                self._fitness_of(cells, fitness),
            )
            return self._admit(list(zip(cells, *columns, strict=True)))

    def breed(self, parent: Individual | int | None = None) -> Child:
        """The child that `step` would make, not yet inserted. Each call draws a new one."""
        bred, parents = self._native.breed(None if parent is None else _who(parent))
        return Child(bred, list(map(individual, parents)), self)

    def step(self, parent: Individual | int | None = None) -> Individual:
        """Make and insert one child by the model's own `layer`, from `parent` or one that is selected."""
        with self.birth():
            return self.insert(self.breed(parent))

    def rate(self, fitness: ArrayLike | None = None) -> None:
        """Give every slot a new fitness: these values, or those of the function `fitness` or `adjust`.

        This is for a fitness that changes, as one does that is measured against the population.
        """
        self._rate(fitness)

    def _rate(self, given: object) -> list[_symlife._Member]:
        cells, points = self._native.points()
        genomes = list(map(wrapped, cells))
        if self._adjust is not None:
            given = self._adjust(genomes, points) if given is None else given
        elif self._fitness is not None:
            given = self._fitness(genomes) if given is None else given
        else:
            raise ValueError("in this evolution fitness comes from games: make it with a fitness function")
        return self._native.rate(_numbers(given, len(cells)))

    def _origin(self, child: object) -> tuple[_symlife.Cells, _symlife.Bred | None]:
        if not isinstance(child, Child):
            return cells_of(child), None
        if child._home is not self:
            raise ValueError("the child was bred by another evolution: insert its genome, as a migrant with no parents")
        return cells_of(child.genome), child._bred

    def _admit(self, children: list[_symlife._Newborn]) -> list[Individual]:
        born = self._native.insert(children)
        return list(map(individual, born if self._adjust is None else self._rate(None)))

    def _fitness_of(self, cells: list[_symlife.Cells], given: object) -> Sequence[float | None]:
        if given is None and self._fitness is None:
            return [None] * len(cells)
        if given is None and self._fitness is not None:
            given = self._fitness(list(map(wrapped, cells)))
        return _numbers(given, len(cells))

    @contextmanager
    def birth(self) -> Iterator[None]:
        """A `with` block for one birth, from `select` to `insert`.

        An exception that leaves it, Ctrl-C included, takes back that birth's draws. The same object
        then goes on to the run that an unbroken loop gives.
        """
        try:
            yield
        except BaseException:
            self._native.withdraw()
            raise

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
