"""Does a generational GA with islands do better than Model-S's steady state? It writes runs/compare/report.html.

An island is a stretch of slots. Parents are chosen by their points on their own island, and now and then each
island's best goes to the next. Both algorithms flip cells of 5 x 5 genomes, and have as many births.
"""

import argparse

import numpy as np

import symlife

ISLANDS, SIZE, MIGRATE_EVERY = 4, 25, 5


def next_generation(evolution: symlife.Evolution) -> None:
    members, scores = evolution.population(), evolution.scores()
    islands = np.arange(len(members)).reshape(ISLANDS, SIZE)
    at_home = np.concatenate([scores[np.ix_(slots, slots)].mean(axis=1) for slots in islands])
    parents = []
    for index, slots in enumerate(islands):
        source = islands[index - 1] if evolution.generation % MIGRATE_EVERY == MIGRATE_EVERY - 1 else slots
        parents.append(members[source[at_home[source].argmax()]])
        for _ in range(SIZE - 1):
            pair = slots[[evolution.below(SIZE), evolution.below(SIZE)]]
            parents.append(members[pair[at_home[pair].argmax()]])
    # As many children as slots replace them all, in order.
    evolution.insert_all([evolution.flip(parent) for parent in parents], parents, "flip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--replicates", type=int, default=6)
    options = parser.parse_args()

    for seed in range(options.replicates):
        shared = {"layer": 1, "pop_size": ISLANDS * SIZE, "num_generations": options.generations, "rng_seed": seed}
        symlife.evolve(f"runs/compare/model-s/{seed}", **shared)
        with symlife.Evolution(f"runs/compare/islands/{seed}", **shared) as evolution:
            while not evolution.finished:
                next_generation(evolution)
    print(symlife.report("runs/compare", "runs/compare/report.html"))


if __name__ == "__main__":
    main()
