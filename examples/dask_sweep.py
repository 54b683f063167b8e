"""Sweep the mutation rate on a Dask cluster, one run a task.

Any cluster whose workers share the folder `runs` can stand in for the local one.
Runs resume, so a sweep that was stopped goes on where it was.
"""

import argparse
import itertools

import pandas as pd
from dask.distributed import Client, LocalCluster

import symlife


def final_fitness(mutation_rate: float, rng_seed: int, generations: int) -> dict[str, float]:
    folder = f"runs/sweep/{mutation_rate}/{rng_seed}"
    # Dask spreads the runs over the cores, so each takes one thread.
    run = symlife.evolve(
        folder, layer=1, mutation_rate=mutation_rate, num_generations=generations, rng_seed=rng_seed, threads=1
    )
    [row] = symlife.analyze(run, "fitness", at=generations, threads=1)
    return {"mutation_rate": mutation_rate, "rng_seed": rng_seed, "fitness": row["value"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    generations = parser.parse_args().generations

    grid = itertools.product([0.01, 0.1, 0.3], [1, 2, 3])
    with LocalCluster(threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        rows = client.gather([client.submit(final_fitness, rate, rng_seed, generations) for rate, rng_seed in grid])
    print(pd.DataFrame(rows).groupby("mutation_rate")["fitness"].agg(["mean", "std"]))


if __name__ == "__main__":
    main()
