"""What calls return: the JSON of the command of the same name, with its keys as attributes too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ._genome import Genome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

Rows: TypeAlias = list[dict[str, Any]]


class Record(dict[str, Any]):
    """A dictionary whose keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no {name!r}: it has {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Reply(Record):
    """What every result has: the `backend` that played, and the warnings of the call as `notes`."""

    backend: str
    notes: list[str]


class Curves(Record):
    """Mean counts of live cells over all the games of a contest, at up to 101 steps from the first to the last.

    `red_alone` and `blue_alone` are those of the same games without the other colour.
    """

    step: list[int]
    red: list[float]
    blue: list[float]
    red_alone: list[float]
    blue_alone: list[float]


class Contest(Reply):
    """The result of `play`. For exact odds, the counts are weights that sum to `trials`.

    `red_score` is red's mean points, with 1 for a win and ½ for a tie. `confidence_interval` holds
    it with 95% confidence. `red` and `blue` are the genomes' names, where they were given by name.
    """

    red: str | None
    blue: str | None
    exact: bool
    trials: int
    red_wins: int
    ties: int
    blue_wins: int
    red_score: float
    confidence_interval: list[float] | None
    cell_updates: int
    rule: str
    scoring: str
    torus: str
    steps: int
    rng_seed: int | None
    game: dict[str, Any] | None
    curves: Curves | None


class Tournament(Reply):
    """The result of `tournament`.

    `standings` has a row a genome, best first: name, rank, index, score, wins, ties and losses, the
    score's 95% `interval`, a Bradley-Terry `rating` on Elo's scale, and its weight in the
    maximum-entropy equilibrium, `nash`. `scores[i, j]` is the mean points of genome i against genome j.

    `verdict` says in words how many places are clear of chance (`settled_places`), and how many
    trials would settle the top three (`trials_to_settle`).

    A row's `title` and `author` are what the page calls it. `boards` has the `torus`, the `steps` and
    the number of `pairs` of each board that was played on. `final_link` plays the first two in the arena at `site`.
    """

    title: str | None
    box: str | None
    boards: Rows
    final_link: str | None
    standings: Rows
    scores: NDArray[np.float64]
    skipped: Rows
    verdict: str
    settled_places: int
    trials_to_settle: int | None
    intransitivity: float | None
    trials: int
    rule: str
    scoring: str
    games: int
    cell_updates: int
    rng_seed: int


class Hill(Tournament):
    """The result of `hill`: a tournament in the class's `box`, where the pattern is genome 0 and has this `rank`.

    If the pattern is one of the hill's built-ins, `same_as` is that one's name. `score_against_king` is its
    mean points against the class's `king`, or None if it is that king.
    """

    box: str
    rank: int
    same_as: str | None
    king: str
    score_against_king: float | None


class Findings(Reply):
    """The result of `search`.

    `champion` has its `genome` and `rows`, and from fresh `games` its mean points (`score`), their
    95% `interval` and its `share` of the final cells. Self-play also gives the `archive`, with each
    member's `weight` in the equilibrium, and the best `reply` that was found to that. An exhaustive
    search gives `oversight`: the `chance` that it dropped a best genome worth more than `above`.
    If nothing better than one of `from_` was found, `founder` is its index.
    """

    games: int
    candidates: int
    champion: Record
    archive: list[Record]
    reply: Record | None
    reply_to_champion: Record | None
    oversight: Record | None
    rule: str
    scoring: str
    founder: int | None
    path: str
    rng_seed: int


class Games(Reply):
    """The result of `games`: arrays of pairs x trials.

    `points` is red's: 1 for a win, ½ for a tie and 0 for a loss. `red` and `blue` are the final
    counts. On request, `opening` and `final` are the boards, indexed [pair, trial, y, x], in which
    0 is dead, 1 red and 2 blue.
    """

    points: NDArray[np.float64]
    red: NDArray[np.int64]
    blue: NDArray[np.int64]
    opening: NDArray[np.uint8] | None
    final: NDArray[np.uint8] | None
    rng_seed: int


class Stack(Reply):
    """The result of `step` on a stack. `boards` is indexed [board, y, x], and the counts by board."""

    steps: int
    rule: str
    torus: str
    boards: NDArray[np.uint8]
    population: NDArray[np.int64]
    red: NDArray[np.int64]
    blue: NDArray[np.int64]

    def to_numpy(self) -> NDArray[np.uint8]:
        """The `boards`."""
        return self.boards

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.boards.astype(dtype or "uint8", copy=bool(copy))


class Stepped(Reply):
    """The result of `step`.

    `rows` is the whole torus, or else the box `bounds` (left, top, width, height) of the plane. It
    is None above 10⁷ cells, but `rle` has the pattern, unless its cells lie so far apart, in a box
    of over 2³² cells, that symlife could not read it back.
    """

    steps: int
    rule: str
    torus: str | None
    population: int
    red: int
    blue: int
    bounds: dict[str, int]
    rows: list[str] | None
    rle: str | None

    def to_numpy(self) -> NDArray[np.uint8]:
        """The cells of `rows`, indexed [y, x]: 0 is dead, 1 live or red, and 2 blue."""
        import numpy as np

        if self.rows is None:
            raise ValueError("the pattern is too large for an array: use its rle")
        cells = bytearray("".join(self.rows), "ascii").translate(bytes.maketrans(b".OAB", b"\0\1\1\2"))
        return np.array(cells, np.uint8).reshape(len(self.rows), len(self.rows[0]) if self.rows else 0)


class Census(Reply):
    """The result of `census`. `objects` maps apgcodes to counts, and `names` to common names."""

    settled: bool
    unsettled: str | None
    steps: int
    population: int
    productivity: int
    diversity: int
    objects: dict[str, int]
    names: dict[str, str]


class Estimate(Reply):
    """The result of `experiment_estimate`, in seconds of one processor.

    `seconds` is what is expected, and the sum of the last two. `low` and `high` are a rough range.
    """

    seconds: float
    low: float
    high: float
    evolution_seconds: float
    analysis_seconds: float


class Families(Reply):
    """The result of `families`. Each family has `run`, `root`, `size`, `partners`, `most` and `least`."""

    childless_fusions: int
    families: Rows
    shifts: Rows


class Roles(Reply):
    """The result of `roles`. `partners` has a row a partner, from left to right."""

    partners: Rows
    growth: int
    success_by_sum: bool
    success_by_maximum: bool
    management: bool
    mutualism: bool
    interaction: bool


class Lineage(Reply):
    """The result of `Run.lineage`.

    `ancestors` has a row an ancestor, and `outline` only the milestones. `dot` is the outline for
    Graphviz, and `phylogeny_csv` the whole in the ALife data standard. `roots` are the ancestors
    without a parent.
    """

    subjects: list[int]
    roots: list[int]
    operators: dict[str, int]
    outline: Rows
    ancestors: Rows
    dot: str
    phylogeny_csv: str


class Champion(Reply):
    """The result of `Run.champion`: `score` is its mean points in `games` fresh games.

    `strength` is the measure of that name, with its 95% interval. A genome that is too large for
    that board has none. `founders_strength` and `elite_strength` are those of the run's first and last
    elite. `against_founders` and `against_acorn` are its mean points against that first elite and the acorn.
    """

    id: int
    rank: int
    score: float
    games: int
    strength: float | None
    strength_interval: list[float] | None
    founders_strength: float | None
    elite_strength: float | None
    against_founders: float | None
    against_acorn: float | None
    genome: Genome
