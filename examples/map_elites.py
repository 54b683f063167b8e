"""Which ways of playing can win? MAP-Elites, with pyribs, over two things that a genome does in its games.

Each 5 x 5 genome meets a panel. Its behaviour is how many cells it ends with, and how many it leaves its opponent.
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from ribs.archives import GridArchive
from ribs.visualize import grid_archive_heatmap

import symlife

PANEL = [symlife.Genome.read(name).padded(5, 5) for name in ("r-pentomino", "glider", "champion-1")]
BATCH, TRIALS = 200, 32


def evaluate(cells: NDArray[np.bool_], rng_seed: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each genome's mean points, and the mean final cells of both colours. All the games are one call."""
    reds = np.repeat(cells.reshape(-1, 5, 5), len(PANEL), axis=0)
    played = symlife.games(reds, PANEL * len(cells), TRIALS, rng_seed=rng_seed)
    points, red, blue = (played[name].reshape(len(cells), -1).mean(axis=1) for name in ("points", "red", "blue"))
    return points, np.column_stack([red, blue])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=200)
    rng = np.random.default_rng(1)
    archive = GridArchive(solution_dim=25, dims=(24, 24), ranges=[(0, 24), (0, 24)], seed=1)

    cells = rng.random((BATCH, 25)) < 0.375
    for generation in range(parser.parse_args().generations):
        archive.add(cells, *evaluate(cells, rng_seed=generation))
        cells = archive.sample_elites(BATCH)["solution"].astype(bool) ^ (rng.random((BATCH, 25)) < 0.06)

    # The archive keeps lucky scores, so the best one plays fresh games.
    best = archive.best_elite["solution"].astype(bool).reshape(5, 5)
    score = symlife.score_matrix([best], 10_000, against=PANEL, rng_seed=0).mean()
    print(f"{len(archive)} niches are filled. The best genome scores {score:.3f}:")
    print(*symlife.Genome(best).rows, sep="\n")
    grid_archive_heatmap(archive, vmin=0, vmax=1, cbar_kwargs={"label": "Points against the panel"})
    plt.xlabel("Its own cells at the end")
    plt.ylabel("The opponent's cells at the end")
    plt.savefig("map-elites.png", dpi=150)


if __name__ == "__main__":
    main()
