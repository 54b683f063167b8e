"""Each figure that Turney published for the journal version and for 2022, and the same figure of any runs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import correlation, fmean, linear_regression, pvariance

from store import GENERATIONS, Run

Value = Callable[[Run], float]
Statistic = Callable[[Sequence[Run]], float]

LAYERS = ("layer1", "layer2", "layer3", "layer4", "layer4-shuffled", "layer4-mutualism")
LAYER_RUNS, SYMBIOTE_RUNS, POPULATION = 12, 40, 200


def standard_error(statistic: Statistic, runs: Sequence[Run]) -> float:
    """By the jackknife over runs. For a mean, that is the usual s / √n."""
    return sqrt((len(runs) - 1) * pvariance(statistic([*runs[:out], *runs[out + 1 :]]) for out in range(len(runs))))


@dataclass(frozen=True)
class Target:
    statistic: Statistic
    printed: str
    runs: int  # his
    least_variance: float = 0  # of his figure, where our runs may happen to have no spread

    @property
    def digits(self) -> int:
        return len(self.printed.partition(".")[2])

    def z(self, runs: Sequence[Run]) -> float:
        """Standard errors of the difference. His spread is taken to be ours, and his rounding adds to it."""
        ours = standard_error(self.statistic, runs) ** 2
        his = max(ours * len(runs) / self.runs, self.least_variance) + 0.01**self.digits / 12
        return (self.statistic(runs) - float(self.printed)) / sqrt(ours + his)


def mean(value: Value) -> Statistic:
    return lambda runs: fmean(map(value, runs))


def column(name: str) -> Value:
    return lambda run: float(run["runs"][0][name])


def each_layer(value: Value, printed: str) -> dict[str, Target]:
    return {layer: Target(mean(value), one, LAYER_RUNS) for layer, one in zip(LAYERS, printed.split(), strict=True)}


# The journal version: Tables 7, 9 and 10.
JOURNAL = {
    name: each_layer(column(name), printed)
    for name, printed in {
        "fitness": "0.743 0.846 0.810 0.936 0.927 0.944",
        "area": "25.0 32.8 29.5 94.1 90.5 91.3",
        "density": "0.217 0.229 0.212 0.245 0.245 0.233",
        "diversity": "0.0105 0.0100 0.0111 0.0139 0.0140 0.0142",
        "past_winners_top10": "2.7 7.7 4.4 21.6 24.5 23.6",
        "mean_fitness": "0.739 0.814 0.799 0.892 0.871 0.897",
        "mean_past_winners_top10": "2.3 3.2 2.4 11.7 10.8 12.0",
    }.items()
}


def pearson(first: str, second: str) -> Statistic:
    return lambda runs: correlation(list(map(column(first), runs)), list(map(column(second), runs)))


AGREEMENT = {
    "mean": Target(pearson("mean_fitness", "mean_past_winners_top10"), "0.767", 6 * LAYER_RUNS),
    "last": Target(pearson("fitness", "past_winners_top10"), "0.765", 6 * LAYER_RUNS),
}

# Table 5.
FITNESS_AT_30 = {
    layer: Target(mean(column("fitness_30")), printed, LAYER_RUNS)
    for layer, printed in (("layer4", "0.903"), ("layer4-shuffled", "0.837"))
}


def fusions(run: Run) -> float:
    return sum(column(f"benefit_{parts}")(run) for parts in range(3))


def benefit(parts: int) -> Value:
    return lambda run: 100 * column(f"benefit_{parts}")(run) / fusions(run)


def fusion_targets(printed: str) -> list[Target]:
    def share(parts: int) -> Statistic:
        return lambda runs: fmean(map(benefit(parts), filter(fusions, runs)))

    statistics = [mean(fusions), mean(column("benefit_2")), *map(share, range(3))]
    return [Target(statistic, one, LAYER_RUNS) for statistic, one in zip(statistics, printed.split(), strict=True)]


# Tables 4 and 6: fusions and mutualisms a run, and the percentages in which 0, 1 and 2 parts benefit.
FUSIONS = {
    "layer4": fusion_targets("44.3 6.6 80.5 4.5 15.0"),
    "layer4-shuffled": fusion_targets("61.5 4.9 89.3 2.7 8.0"),
    "layer4-mutualism": fusion_targets("5.4 5.4 0 0 100"),
}


def against(pattern: str, printed: str) -> dict[str, Target]:
    statistic = mean(lambda run: 100 * float(run["designed"][0][pattern]))
    shares = zip(LAYERS, printed.split(), strict=True)
    return {layer: Target(statistic, one, LAYER_RUNS, int(one) * (100 - int(one)) / 240) for layer, one in shares}


# Table 8: percent of 240 games.
ALL_DESIGNED = each_layer(lambda run: 100 * fmean(map(float, run["designed"][0].values())), "47 51 52 73 72 70")
DESIGNED = {
    pattern: against(pattern, printed)
    for pattern, printed in {
        "agar-p3": "100 100 100 100 100 100",
        "herringbone-agar-p14": "95 95 93 96 97 97",
        "pulsars-in-tube": "0 4 8 81 82 73",
        "spacefiller": "0 0 0 3 3 2",
        "vacuum-cleaner": "0 13 13 75 79 56",
        "acorn": "58 57 59 81 72 79",
        "ark1": "1 6 8 42 41 41",
        "ark2": "0 2 2 21 26 22",
        "blom": "61 68 63 82 81 84",
        "iwona": "11 27 28 67 69 64",
        "justyna": "17 28 32 87 86 85",
        "lidka-predecessor": "32 26 38 58 56 56",
        "natural-LWSS": "65 73 69 79 78 80",
        "rabbits-relation-17423": "66 72 73 86 85 84",
        "rabbits-relation-17465": "75 80 76 81 85 86",
        "rabbits": "69 71 71 85 82 85",
        "temp-pulsars-big-s": "77 83 79 84 82 83",
        "die658": "97 95 95 98 98 98",
        "line-puffer-superstable": "0 0 0 3 2 3",
        "line-puffer-unstable": "2 3 2 12 19 10",
        "pi-fuse-puffer": "18 36 42 90 89 83",
        "puffer-2c5": "1 5 8 63 57 44",
        "puffer-train": "34 43 46 75 70 68",
        "heisenblinker-30": "17 27 31 80 75 72",
        "heisenburp-46-natural": "71 77 77 90 92 88",
        "eaters-misc": "100 98 99 96 96 98",
        "random": "100 100 100 100 100 100",
        "ss-eaters": "100 100 99 97 97 98",
        "stripey": "100 100 100 100 100 100",
    }.items()
}


def count(run: Run, trait: str, generation: int) -> int:
    return next(int(row[str(generation)]) for row in run["traits"] if row["trait"] == trait)


def at(name: str, generation: int) -> Value:
    """A measure's mean over the population, or a class's percentage of it."""

    def value(run: Run) -> float:
        row = run["populations"][GENERATIONS.index(generation)]
        return float(row[name]) if name in row else 100 * count(run, name, generation) / POPULATION

    return value


# September 2022: Figures 5, 6, 7 and 11.
POPULATIONS = {
    name: [
        Target(mean(at(name, generation)), one, SYMBIOTE_RUNS)
        for generation, one in zip(GENERATIONS, printed.split(), strict=True)
    ]
    for name, printed in {
        "area": "25.0 28.9 37.6 49.3 67.8 80.8 98.4",
        "live": "9.4 8.2 9.7 12.6 16.9 19.5 24.0",
        "partners": "1.00 1.06 1.33 1.68 2.22 2.62 3.03",
        "fitness": "0.502 0.763 0.812 0.857 0.912 0.920 0.948",
        "symbiotes": "0.0 5.9 29.4 57.3 83.1 89.2 97.1",
        "management": "0.0 4.5 24.4 47.9 70.2 72.9 83.5",
        "mutualism": "0.0 2.5 16.4 31.4 40.6 39.0 48.7",
        "interaction": "0.0 4.1 24.2 47.6 68.3 77.0 89.8",
    }.items()
}


def spread_of_partners(runs: Sequence[Run]) -> float:
    """The standard deviation between all genomes: that within runs and that between them."""
    return sqrt(fmean(column("partners_sd")(run) ** 2 for run in runs) + pvariance(map(at("partners", 100), runs)))


PARTNERS_SD = Target(spread_of_partners, "0.92", SYMBIOTE_RUNS)


def slope(trait: str, first: int) -> Statistic:
    def statistic(runs: Sequence[Run]) -> float:
        def pooled(name: str, generation: int) -> int:
            return sum(count(run, name, generation) for run in runs)

        generations = [one for one in range(first, GENERATIONS[-1] + 1) if pooled("symbiotes", one)]
        shares = [100 * pooled(trait, one) / pooled("symbiotes", one) for one in generations]
        return linear_regression(generations, shares).slope

    return statistic


# Table 8: from generations 1 and 50.
SLOPES = {
    trait: [Target(slope(trait, first), one, SYMBIOTE_RUNS) for first, one in zip((1, 50), printed, strict=True)]
    for trait, printed in {
        "management": ("0.053", "0.106"),
        "mutualism": ("0.020", "0.092"),
        "interaction": ("0.186", "0.181"),
    }.items()
}


def families(role: str, number: int, partners: int | None = None, most: int = 1, least: int = -1) -> Value:
    """Counts the chosen members that have `number` partners in a role, with these weights."""
    return lambda run: sum(
        most * (int(row[f"most_{role}"]) == number) + least * (int(row[f"least_{role}"]) == number)
        for row in run["families"]
        if int(row["partners"]) == partners or (partners is None and int(row["partners"]) > 1)
    )


def total(value: Value, printed: str) -> Target:
    """A count over 40 runs, which varies at least as Poisson's does."""
    return Target(mean(lambda run: SYMBIOTE_RUNS * value(run)), printed, SYMBIOTE_RUNS, abs(int(printed)))


def by_partners(role: str, printed: Iterable[str], most: int = 1, least: int = -1) -> list[list[Target]]:
    return [
        [total(families(role, number, partners, most, least), one) for number, one in enumerate(row.split())]
        for partners, row in zip((2, 3, 4, 5, None), printed, strict=True)
    ]


# June 2022: Tables 6, 7, 10 and 11, for roots of 2, 3, 4, 5 and any number of partners.
FERTILE = total(lambda run: len(run["families"]), "210")
CHILDLESS = total(column("childless_fusions"), "1565")
FAMILIES = {
    "Managers, most": by_partners("managers", ["19 131 0", "2 22 3", "1 29 2", "0 1 0", "22 183 5"], 1, 0),
    "Managers, least": by_partners("managers", ["52 98 0", "4 23 0", "9 21 2", "0 1 0", "65 143 2"], 0, 1),
    "Outsiders, most − least": by_partners(
        "outsiders", ["57 6 -63", "5 8 -6 -7", "12 5 -1 -6 -10", "0 0 1 0 0 -1", "74 19 -69 -13 -10 -1"]
    ),
    "Soloists, most − least": by_partners("soloists", ["12 -12 0", "3 -3 0", "10 -8 -2", "1 -1 0", "26 -24 -2"]),
}
# The number of partners in a role that makes each trait.
SHIFTS = {"management": ("managers", 1), "mutualism": ("outsiders", 0), "interaction": ("soloists", 0)}
