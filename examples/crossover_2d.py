"""Does a two-dimensional crossover do better than the paper's straight cut?

The child is its parent with a random rectangle of its mate. All else is layer 3.
One run of each is only a first look, since runs vary widely.
"""

import argparse

import symlife


def rectangle_crossover(evolution: symlife.Evolution, a: symlife.Genome, b: symlife.Genome) -> symlife.Genome:
    top, bottom = sorted([evolution.below(a.height), evolution.below(a.height)])
    left, right = sorted([evolution.below(a.width), evolution.below(a.width)])
    rectangle = slice(top, bottom + 1), slice(left, right + 1)
    cells = a.to_numpy()
    cells[rectangle] = b.to_numpy()[rectangle]
    return symlife.Genome(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    generations = parser.parse_args().generations

    with symlife.Evolution("runs/rectangle", layer=3, num_generations=generations, rng_seed=1) as evolution:
        while not evolution.finished:
            parent = evolution.select()
            if mate := evolution.select_mate(parent):
                child = rectangle_crossover(evolution, parent.genome, mate.genome)
                evolution.insert(evolution.mutate(child), [parent, mate], "rectangle")
            else:
                evolution.insert(evolution.mutate(parent), [parent], "mutate")
    symlife.evolve("runs/straight", layer=3, num_generations=generations, rng_seed=1)

    for row in symlife.analyze(["runs/rectangle", "runs/straight"], "fitness", at=generations):
        print(f"{row['run']}: the elite scores {row['value']:.3f} against its shuffles")


if __name__ == "__main__":
    main()
