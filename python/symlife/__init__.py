"""Evolve Game of Life patterns by having them compete in the two-colour Immigration Game.

>>> import symlife
>>> symlife.play("acorn", "glider", trials=100, rng_seed=1).trials
100

Wherever a genome is wanted, a `Genome`, an array of 0 and 1, or a name will do: a pattern file, a
built-in such as "acorn", an apgcode, or "RUN:best". Tables are lists of rows, which
`pandas.DataFrame` takes as they are.

Bad input raises `ValueError` or `TypeError`, and a locked or damaged run `RuntimeError`. Long calls
release the GIL and answer Ctrl-C. They take `threads` (default: SLURM_CPUS_PER_TASK, else all
cores), `backend` ("auto", "scalar", "avx2", "avx512", "neon" or "gpu") and `gpu_device` (a GPU's
index in `backends()`, such as "1", or a part of its name), which never change a result.
"""

from ._evolution import Child, Evolution, evolve, parameters
from ._games import backends, census, games, play, roles, score_matrix, step, tournament
from ._genome import Genome, Individual
from ._results import (
    Census,
    Champion,
    Contest,
    Curves,
    Estimate,
    Families,
    Findings,
    Games,
    Hill,
    Lineage,
    Roles,
    Stack,
    Stepped,
    Tournament,
)
from ._runs import Run, import_model_s
from ._search import hill, search
from ._studies import analyze, experiment, experiment_estimate, experiment_status, families, report
from ._symlife import VERSION as _VERSION

__version__: str = _VERSION
__all__ = [
    "Census",
    "Champion",
    "Child",
    "Contest",
    "Curves",
    "Estimate",
    "Evolution",
    "Families",
    "Findings",
    "Games",
    "Genome",
    "Hill",
    "Individual",
    "Lineage",
    "Roles",
    "Run",
    "Stack",
    "Stepped",
    "Tournament",
    "analyze",
    "backends",
    "census",
    "evolve",
    "experiment",
    "experiment_estimate",
    "experiment_status",
    "families",
    "games",
    "hill",
    "import_model_s",
    "parameters",
    "play",
    "report",
    "roles",
    "score_matrix",
    "search",
    "step",
    "tournament",
]

# Pickles name a class by its module, and must outlive any move between the private ones.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name

# help() gives every class, with all its methods, before the first function.
if __doc__:
    __doc__ += "\n" + "\n".join(
        f"{name:21}{(globals()[name].__doc__ or '').partition(chr(10))[0]}" for name in sorted(__all__, key=str.istitle)
    )
