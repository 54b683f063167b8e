"""For each figure that Turney published in the journal version and in 2022, the same figure of any runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import sqrt
from statistics import correlation, fmean, linear_regression, pvariance

from store import GENERATIONS, PUBLISHED, TRAITS, Run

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
    spread: float | None = None  # between his runs
    luck: float = 0  # the least variance of his figure, since our runs may happen to have no spread

    @property
    def digits(self) -> int:
        return len(self.printed.partition(".")[2])

    def z(self, runs: Sequence[Run]) -> float:
        """Standard errors of the difference, as in a report. Where he gives no spread, ours stands in."""
        ours = standard_error(self.statistic, runs) ** 2
        his = (ours * len(runs) if self.spread is None else self.spread**2) / self.runs
        lead = round(self.statistic(runs) - float(self.printed), 12)
        return lead and lead / sqrt(ours + max(his, self.luck))


def mean(value: Value) -> Statistic:
    return lambda runs: fmean(map(value, runs))


def column(name: str) -> Value:
    return lambda run: float(run["runs"][0][name])


def percent(share: str) -> str:
    return str(Decimal(share).scaleb(2))


def each_layer(figure: str, statistic: Statistic, unit: Callable[[str], str] = str) -> dict[str, Target]:
    def given(name: str) -> dict[str, str]:
        return {layer: one for layer, one in zip(LAYERS, PUBLISHED.get(name, []), strict=False) if one != "-"}

    spreads = {layer: float(one) for layer, one in given(f"{figure} sd").items()}
    return {layer: Target(statistic, unit(one), LAYER_RUNS, spreads.get(layer)) for layer, one in given(figure).items()}


JOURNAL = {
    name: each_layer(figure, mean(column(name)))
    for name, figure in {
        **{name: f"{name} last" for name in ("fitness", "area", "density", "diversity", "past_winners_top10")},
        "mean_fitness": "fitness mean",
        "mean_past_winners_top10": "past_winners_top10 mean",
        "fitness_30": "fitness 30",
    }.items()
}


def pearson(first: str, second: str) -> Statistic:
    return lambda runs: correlation(list(map(column(first), runs)), list(map(column(second), runs)))


AGREEMENT = [
    Target(pearson(*columns), PUBLISHED[f"r of fitness and past_winners_top10 {when}"][0], len(LAYERS) * LAYER_RUNS)
    for when, columns in (
        ("mean", ("mean_fitness", "mean_past_winners_top10")),
        ("last", ("fitness", "past_winners_top10")),
    )
]


def fusions(run: Run) -> float:
    return sum(column(f"benefit_{parts}")(run) for parts in range(3))


def benefit(parts: int) -> Value:
    return lambda run: 100 * column(f"benefit_{parts}")(run) / fusions(run)


def share(parts: int) -> Statistic:
    return lambda runs: fmean(map(benefit(parts), filter(fusions, runs)))


FUSIONS = each_layer("fusions", mean(fusions))
MUTUALISMS = each_layer("mutualisms", mean(column("benefit_2")))
BENEFITS = [each_layer(f"benefit {parts}", share(parts), percent) for parts in range(3)]


def against(pattern: str) -> dict[str, Target]:
    """A percentage of 240 games, which varies at least as the binomial does."""
    statistic = mean(lambda run: 100 * float(run["designed"][0][pattern]))
    shares = zip(LAYERS, map(percent, PUBLISHED[f"against {pattern}"]), strict=True)
    return {layer: Target(statistic, one, LAYER_RUNS, luck=int(one) * (100 - int(one)) / 240) for layer, one in shares}


ALL_DESIGNED = each_layer(
    "designed last", mean(lambda run: 100 * fmean(map(float, run["designed"][0].values()))), percent
)
DESIGNED = {name.split()[1]: against(name.split()[1]) for name in PUBLISHED if name.startswith("against ")}


def count(run: Run, trait: str, generation: int) -> int:
    return next(int(row[str(generation)]) for row in run["traits"] if row["trait"] == trait)


def at(name: str, generation: int) -> Value:
    """A measure's mean over the population, or a class's percentage of it."""

    def value(run: Run) -> float:
        row = run["populations"][GENERATIONS.index(generation)]
        return float(row[name]) if name in row else 100 * count(run, name, generation) / POPULATION

    return value


def over_time(name: str, unit: Callable[[str], str]) -> list[Target]:
    curve = PUBLISHED[f"{name} of symbiotes"]
    return [Target(mean(at(name, generation)), unit(curve[generation]), SYMBIOTE_RUNS) for generation in GENERATIONS]


POPULATIONS = {name: over_time(name, str) for name in ("area", "live", "partners", "fitness")}
POPULATIONS |= {name: over_time(name, percent) for name in ("symbiotes", *TRAITS)}


def spread_of_partners(runs: Sequence[Run]) -> float:
    """The standard deviation between all genomes: that within runs and that between them."""
    return sqrt(fmean(column("partners_sd")(run) ** 2 for run in runs) + pvariance(map(at("partners", 100), runs)))


PARTNERS_SD = Target(spread_of_partners, PUBLISHED["spread of partners"][0], SYMBIOTE_RUNS)


def slope(trait: str, first: int, last: int = GENERATIONS[-1]) -> Statistic:
    """As in a report, which needs whole runs where the tables keep only their counts."""

    def statistic(runs: Sequence[Run]) -> float:
        def pooled(name: str, generation: int) -> int:
            return sum(count(run, name, generation) for run in runs)

        generations = [one for one in range(first, last + 1) if pooled("symbiotes", one)]
        shares = [100 * pooled(trait, one) / pooled("symbiotes", one) for one in generations]
        return linear_regression(generations, shares).slope

    return statistic


SLOPES = {
    trait: [
        Target(slope(trait, first), one, SYMBIOTE_RUNS)
        for first, one in zip((1, 50), PUBLISHED[f"slope of {trait}"], strict=True)
    ]
    for trait in TRAITS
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
    return Target(mean(lambda run: SYMBIOTE_RUNS * value(run)), printed, SYMBIOTE_RUNS, luck=abs(int(printed)))


def by_partners(role: str, members: str, most: int, least: int) -> list[list[Target]]:
    """For roots of 2, 3, 4, 5 and any number of partners."""
    rows = {partners: PUBLISHED[f"{role} of {members} with {partners or 'any'}"] for partners in (2, 3, 4, 5, None)}
    return [
        [total(families(role, number, partners, most, least), one) for number, one in enumerate(row)]
        for partners, row in rows.items()
    ]


FERTILE = total(lambda run: len(run["families"]), PUBLISHED["families"][0])
CHILDLESS = total(column("childless_fusions"), PUBLISHED["childless fusions"][0])
FAMILIES = {
    "Managers, most": by_partners("managers", "most", 1, 0),
    "Managers, least": by_partners("managers", "least", 0, 1),
    "Outsiders, most − least": by_partners("outsiders", "most less least", 1, -1),
    "Soloists, most − least": by_partners("soloists", "most less least", 1, -1),
}
# The number of partners in a role that makes each trait.
SHIFTS = {"management": ("managers", 1), "mutualism": ("outsiders", 0), "interaction": ("soloists", 0)}
