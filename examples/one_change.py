"""Does a cost of size change what Lamarckian inheritance does? It writes runs/changes/report.html.

Both are changes to layer 4. The cost takes so much from a genome's points for each cell of its box. Under Lamarckian
inheritance, a child is born as what it becomes in one step of Life.
"""

import argparse
from itertools import product

import numpy as np

import symlife


def evolve(cost: float, is_lamarckian: bool, seed: int, generations: int) -> None:
    with symlife.Evolution(
        f"runs/changes/{cost}-{is_lamarckian}/{seed}",
        adjust=lambda genomes, points: points - cost * np.array([one.width * one.height for one in genomes]),
        labels={"cost": cost, "lamarckian": is_lamarckian},
        pop_size=50,
        elite_size=10,
        num_generations=generations,
        rng_seed=seed,
    ) as evolution:
        while not evolution.finished:
            child = evolution.breed()
            if is_lamarckian:
                later = symlife.step(np.pad(child.genome.to_numpy(), 1), 1, torus=True).to_numpy()
                child.genome = symlife.Genome(later[1:-1, 1:-1])
            evolution.insert(child)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--replicates", type=int, default=6)
    options = parser.parse_args()
    # Each run has a seed of its own, since a report takes its runs to be independent.
    for seed, (cost, is_lamarckian, _) in enumerate(product((0, 0.01), (False, True), range(options.replicates))):
        evolve(cost, is_lamarckian, seed, options.generations)
    print(symlife.report("runs/changes"))


if __name__ == "__main__":
    main()
