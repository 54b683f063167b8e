"""Reading a run's folder."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _arguments, _symlife
from ._arguments import MAX_U64, PathLike, call, whole
from ._genome import Genome, Individual, individual, wrapped
from ._results import Champion, Lineage, Rows


def id_of(member: object) -> int:
    return member.id if isinstance(member, Individual) else whole("an individual's id", member, 0, MAX_U64)


def ids_of(argument: str, members: object) -> list[int]:
    """The ids of one individual or of several."""
    if isinstance(members, Individual):
        return [members.id]
    return list(map(id_of, members if type(members) is list else _arguments.several(argument, members)))


class Run:
    """A run as it stood at its last checkpoint. It can be opened while it is still being written.

    It serves wherever a path does, and pickles as its path.
    """

    path: Path
    """Its folder."""
    source: str
    """What made it: "evolve", "custom" or "import"."""
    parameters: dict[str, Any]
    """Every parameter by name."""
    labels: dict[str, Any]
    """The parameters of your own that an `Evolution` recorded."""
    rng_seed: int | None
    """The seed of all its randomness. Only an imported run can lack one."""
    generations: int | None
    """Its last complete generation. There is none until the founders have played."""
    finished: bool
    """Whether it has all its generations, or has spent its budget."""
    games: int
    """The games of its evolution."""
    cell_updates: int
    """The sum of width · height · steps over those games."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(_arguments.path("path", path))
        # A notebook may change its working folder later.
        self._folder = self.path.absolute()
        self._native = _symlife.Run(str(self._folder))
        vars(self).update(self._native.status())

    def births(self) -> Rows:
        """The rows of births.csv, for the complete generations. What is unknown is None."""
        return self._native.births()

    def summaries(self) -> Rows:
        """The rows of generations.csv: the elite's mean area, density, diversity and similarity."""
        return self._native.summaries()

    def elites(self) -> Rows:
        """The rows of elite.csv: generation, rank, id and fitness."""
        generations = [row["generation"] for row in self.summaries()]
        return [
            {"generation": generation, "rank": rank, "id": id, "fitness": fitness}
            for generation, elite in zip(generations, self._native.elites(generations), strict=True)
            for rank, (id, fitness, _) in enumerate(elite)
        ]

    def elite(self, generation: int | None = None) -> list[Individual]:
        """The elite of a generation (default: the last), best first."""
        chosen = (self.generations or 0) if generation is None else whole("generation", generation)
        return [individual(member) for member in self._native.elites([chosen])[0]]

    def best(self, generation: int | None = None) -> Genome:
        """The genome that "RUN:best" names, or the fittest of a given generation.

        In a finished run with fixed opponents, that is the winner of the play-off: the `champion`.
        """
        if generation is None:
            return individual(self._native.best()).genome
        return self.elite(generation)[0].genome

    def genome(self, id: int) -> Genome:
        """The genome of one individual."""
        return wrapped(self._native.genome(id_of(id)))

    def champion(
        self, *, threads: int | None = None, backend: str | None = None, gpu_device: str | None = None
    ) -> Champion:
        """The best of the last generation, as the command chooses and scores it in fresh games.

        It plays the run's fixed opponents if there are any, and else shuffles of itself.
        """
        found = self._native.champion(call((threads, backend, gpu_device)))
        return Champion(found, genome=self.genome(found["id"]))

    def lineage(
        self, of: Individual | int | Iterable[Individual | int] | None = None, *, first_parents: bool = False
    ) -> Lineage:
        """The ancestry of one or several individuals (default: the `best`).

        With `first_parents` it drops mates and right parts, so that `phylogeny_csv` is one tree.
        """
        ids = [self._native.best()[0]] if of is None else ids_of("of", of)
        return Lineage(_symlife.lineage(call(individual=str(self._folder), ids=ids, first_parents=first_parents)))

    def __fspath__(self) -> str:
        return str(self.path if self.path.absolute() == self._folder else self._folder)

    def __reduce__(self) -> tuple[type[Run], tuple[str]]:
        return Run, (str(self._folder),)

    def __repr__(self) -> str:
        return f"<Run {self.path}: layer {self.parameters['layer']}, {self.generations} generations>"


def import_model_s(folder: PathLike, out: PathLike, *, log: str | None = None, skip_damaged: bool = False) -> Run:
    """Read the logs and pickles of Turney's Model-S into a run. The pickles are never executed.

    A folder with several logs needs the name of one as `log`. With `skip_damaged`, a pickle that
    cannot be read is left out with a warning.
    """
    _symlife.import_model_s(call(folder=folder, out=out, options={"log": log, "skip_damaged": skip_damaged}))
    return Run(out)
