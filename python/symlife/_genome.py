"""Genomes, and the many things that can stand for one."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _arguments, _symlife
from ._arguments import PathLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

MAX_SIDE = 4096


class Genome:
    """A box of live and dead cells. Its dead margin counts, because the box sizes the board.

    `cells` is an array of 0 and 1 of any dtype, indexed [y, x], or a list of rows of "." and "O",
    with "|" for a border between partners.
    A genome never changes. It can be compared, hashed and pickled, and draws itself in a notebook.
    One that comes from a file, a run or a search plays under that source's rule and scoring, unless others are given.

    >>> Genome([[0, 1, 1], [1, 1, 0], [0, 1, 0]]) == Genome.read("r-pentomino")
    True
    """

    __slots__ = ("_cells", "_source")
    _cells: _symlife.Cells
    _source: _symlife._Source | None

    def __init__(self, cells: ArrayLike | Genome) -> None:
        if isinstance(cells, str | os.PathLike):
            raise TypeError(f"Genome takes an array: for a name or a file, use Genome.read({str(cells)[:60]!r})")
        self._cells, self._source = cells_of(cells), source_of(cells)

    @staticmethod
    def read(name: PathLike) -> Genome:
        """The genome in a pattern file, or of a built-in name, an apgcode, "RUN:best" or "RUN:ID"."""
        source, cells, _ = only_named(name, None)
        return wrapped(cells, source)

    @staticmethod
    def parse(text: str) -> Genome:
        """The genome in the text of a pattern, such as RLE pasted from a forum."""
        cells, rule = _symlife.Cells.parse(text)
        return wrapped(cells, ("the parsed text", rule, None))

    @property
    def rule(self) -> str | None:
        """The rule that its file, run or search names. Comparisons of genomes ignore it."""
        return self._source[1] if self._source else None

    @property
    def width(self) -> int:
        """Cells across."""
        return self._cells.width

    @property
    def height(self) -> int:
        """Cells down."""
        return self._cells.height

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width), as of its array."""
        return self._cells.height, self._cells.width

    @property
    def area(self) -> int:
        """Cells in the box."""
        return self.width * self.height

    @property
    def population(self) -> int:
        """Live cells."""
        return self._cells.population

    @property
    def density(self) -> float:
        """The share of the box that is live."""
        return self.population / self.area

    @property
    def rows(self) -> list[str]:
        """Its rows, in which "O" is live and "." dead or a border."""
        return self._cells.rows()

    @property
    def marked_rows(self) -> list[str]:
        """Its rows, with "|" for a border."""
        return self._cells.marked_rows()

    @property
    def partners(self) -> list[list[tuple[int, int]]]:
        """The cells (x, y) of each part that its borders make. Without borders there is one."""
        return self._cells.partners()

    def similarity(self, other: GenomeLike) -> float:
        """The share of equal cells in two genomes of one shape, and 0 for different shapes."""
        return self._cells.similarity(cells_of(other))

    def trimmed(self) -> Genome:
        """The genome without its dead margin. One with no live cell becomes a single dead cell."""
        return wrapped(self._cells.trimmed(), self._source)

    def padded(self, width: int, height: int) -> Genome:
        """The genome in the middle of a larger box. An odd column or row of margin goes to the right or below."""
        sides = _arguments.whole("width", width), _arguments.whole("height", height)
        return wrapped(self._cells.padded(*sides), self._source)

    def canonical(self) -> Genome:
        """The one form of all genomes that differ only by turning and margin."""
        return wrapped(self._cells.canonical(), self._source)

    def to_numpy(self) -> NDArray[np.uint8]:
        """A new array of 0 and 1, indexed [y, x]."""
        import numpy as np

        return np.ndarray(self.shape, np.uint8, self._cells.bytes())

    def to_rle(self, rule: str | None = None) -> str:
        """The text of an RLE file that Golly opens, and that keeps the dead margin and, by default, the rule."""
        return self._cells.to_rle(rule or self.rule or "B3/S23")

    def to_svg(self) -> str:
        """A picture of it, as SVG."""
        return self._cells.to_svg(f"A genome of {self.width} x {self.height}")

    def to_png(self) -> bytes:
        """A picture of it, as PNG."""
        return self._cells.to_png()

    def _repr_svg_(self) -> str | None:
        # An SVG of a million cells would bloat the notebook, which then takes the PNG.
        return self.to_svg() if self.area <= 40_000 else None

    def _repr_png_(self) -> bytes:
        return self.to_png()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a genome's array is always a copy")
        return self.to_numpy().astype(dtype or "uint8", copy=False)

    def __reduce__(self) -> tuple[object, ...]:
        state = [(None, {"_source": self._source})] if self.rule else []
        return Genome, (self.marked_rows,), *state

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Genome) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __repr__(self) -> str:
        if self.area > 400:
            return f"<Genome of {self.width} x {self.height}, {self.population} live>"
        return f"Genome({self.marked_rows})"


class Individual(NamedTuple):
    """A member of a population: its id in the run, its fitness when it was asked for, and its genome."""

    id: int
    fitness: float
    genome: Genome


if TYPE_CHECKING:
    GenomeLike: TypeAlias = Genome | Individual | PathLike | ArrayLike
    Genomes: TypeAlias = GenomeLike | Iterable[GenomeLike]


def wrapped(cells: _symlife.Cells, source: _symlife._Source | None = None) -> Genome:
    genome = Genome.__new__(Genome)
    genome._cells, genome._source = cells, source
    return genome


def individual(member: tuple[int, float, _symlife.Cells], source: _symlife._Source | None = None) -> Individual:
    return Individual(member[0], member[1], wrapped(member[2], source))


def source_of(genome: object) -> _symlife._Source | None:
    own = genome.genome if isinstance(genome, Individual) else genome
    return own._source if isinstance(own, Genome) else None


def is_name(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _read(
    name: str, names: _symlife.Names | None, skips: bool = False
) -> list[tuple[_symlife._Source, _symlife.Cells, list[int]]]:
    found, skipped = (names or _symlife.Names((None, None, None))).read(name, skips)
    _arguments.warn(skipped)
    return found


def only_named(name: object, names: _symlife.Names | None) -> tuple[_symlife._Source, _symlife.Cells, list[int]]:
    """The one genome of a name: its source, cells and seams."""
    found = _read(_arguments.path("name", name), names)
    if len(found) != 1:
        raise ValueError(f"{name} names {len(found)} genomes, but one is wanted here: use a file, RUN:best or RUN:ID")
    return found[0]


def note_source(genome: object, names: _symlife.Names) -> None:
    if source := source_of(genome):
        names.add(source)


def cells_of(genome: object, names: _symlife.Names | None = None) -> _symlife.Cells:
    """The one genome that an argument stands for. `names` learns of its source."""
    if names:
        note_source(genome, names)
    if isinstance(genome, Genome):
        return genome._cells
    if isinstance(genome, Individual):
        return genome.genome._cells
    if isinstance(genome, list | tuple) and genome and all(isinstance(row, str) for row in genome):
        return _symlife.Cells.from_rows(list(genome))
    if is_name(genome):
        return only_named(genome, names)[1]
    states = _arguments.states(genome, 1, MAX_SIDE)
    return _symlife.Cells(states.shape[1], states.shape[0], states.tobytes())


def each_of(
    argument: str, genomes: object, names: _symlife.Names | None = None, *, skips: bool = False
) -> list[tuple[str | None, _symlife.Cells]]:
    """The genomes of an argument that takes several, each with its name if it has one.

    If `skips`, the files of a folder that are no genomes are left out with a warning.
    """
    if getattr(genomes, "ndim", None) == 3 and getattr(genomes, "size", 0):
        states = _arguments.states(genomes, 1, MAX_SIDE, stacked=True)
        return [(None, cells) for cells in _symlife.Cells.stack(states.shape[2], states.shape[1], states.tobytes())]
    is_one = isinstance(genomes, Individual) or getattr(genomes, "ndim", None) == 2
    found: list[tuple[str | None, _symlife.Cells]] = []
    for genome in [genomes] if is_one else _arguments.several(argument, genomes):
        if is_name(genome):
            found += [(source[0], cells) for source, cells, _ in _read(_arguments.path(argument, genome), names, skips)]
        else:
            found.append((None, cells_of(genome, names)))
    if not found:
        raise ValueError(f"{argument} is empty: it needs at least one genome")
    return found
