"""Genomes, and the many things that can stand for one."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeGuard

from . import _arguments, _symlife
from ._arguments import PathLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray


class Genome:
    """A box of live and dead cells. Its dead margin counts, because the box sizes the board.

    `cells` is an array of 0 and 1 of any dtype, indexed [y, x], or a list of rows of "." and "O",
    with "|" for a border between partners.
    A genome never changes. It can be compared, hashed and pickled, and draws itself in a notebook.
    One that comes from a file, a run or a search plays under that source's rule and scoring, unless others are given.

    >>> Genome([[0, 1, 1], [1, 1, 0], [0, 1, 0]]) == Genome.read("r-pentomino")
    True
    """

    __slots__ = ("_cells",)
    _cells: _symlife.Cells

    def __init__(self, cells: ArrayLike | Genome) -> None:
        if isinstance(cells, str | os.PathLike):
            raise TypeError(f"Genome takes an array: for a name or a file, use Genome.read({str(cells)[:60]!r})")
        self._cells = cells_of(cells)

    @staticmethod
    def read(name: PathLike) -> Genome:
        """The genome in a pattern file, or of a built-in name, an apgcode, "RUN:best" or "RUN:ID"."""
        found = _symlife.Cells.read(_arguments.path("name", name))
        if len(found) != 1:
            raise ValueError(
                f"{name} names {len(found)} genomes, but one is wanted here: use a file, RUN:best or RUN:ID"
            )
        return wrapped(found[0])

    @staticmethod
    def parse(text: str) -> Genome:
        """The genome in the text of a pattern, such as RLE pasted from a forum."""
        return wrapped(_symlife.Cells.parse(text))

    @property
    def rule(self) -> str | None:
        """The rule that its file, run or search names. Comparisons of genomes ignore it."""
        return self._cells.rule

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
        return wrapped(self._cells.trimmed())

    def padded(self, width: int, height: int) -> Genome:
        """The genome in the middle of a larger box. An odd column or row of margin goes to the right or below."""
        sides = _arguments.whole("width", width), _arguments.whole("height", height)
        return wrapped(self._cells.padded(*sides))

    def canonical(self) -> Genome:
        """The one form of all genomes that differ only by turning and margin."""
        return wrapped(self._cells.canonical())

    def to_numpy(self) -> NDArray[np.uint8]:
        """A new array of 0 and 1, indexed [y, x]."""
        return self._cells.to_numpy()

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
        return Genome, (self.marked_rows,), (self.rule, self._cells.scoring) if self.rule else None

    def __setstate__(self, source: tuple[str | None, str | None]) -> None:
        self._cells = _symlife.Cells.from_rows(self.marked_rows, *source)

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


def wrapped(cells: _symlife.Cells) -> Genome:
    genome = Genome.__new__(Genome)
    genome._cells = cells
    return genome


def individual(member: tuple[int, float, _symlife.Cells]) -> Individual:
    return Individual(member[0], member[1], wrapped(member[2]))


def is_name(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike)


def cells_of(genome: object) -> _symlife.Cells:
    """The one genome that an argument stands for."""
    if isinstance(genome, Genome):
        return genome._cells
    if isinstance(genome, Individual):
        return genome.genome._cells
    if isinstance(genome, list | tuple) and genome and all(isinstance(row, str) for row in genome):
        return _symlife.Cells.from_rows(list(genome))
    return Genome.read(genome)._cells if is_name(genome) else _symlife.Cells(_arguments.states(genome, 1))


def given(argument: str, genome: object) -> str | _symlife.Cells:
    """A genome as a request takes it. The library reads names."""
    return _arguments.path(argument, genome) if is_name(genome) else cells_of(genome)


def each_given(argument: str, genomes: object) -> list[str | _symlife.Cells]:
    """The same for an argument that takes several, or None for none."""
    if genomes is None:
        return []
    if getattr(genomes, "ndim", None) == 3 and getattr(genomes, "size", 0):
        return [*_symlife.Cells.stack(_arguments.states(genomes, 1, stacked=True))]
    is_one = isinstance(genomes, Individual) or getattr(genomes, "ndim", None) == 2
    found = [given(argument, genome) for genome in ([genomes] if is_one else _arguments.several(argument, genomes))]
    if not found:
        raise ValueError(f"{argument} is empty: it needs at least one genome")
    return found
