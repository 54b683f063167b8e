"""Draws the figures of docs/results.md from the kept runs."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import boards
import store
import uncapped
from store import Groups
from targets import column

LAYERS = {"layer1": ("1: flips", "#0072b2"), "layer3": ("3: sex", "#009e73"), "layer4": ("4: fusion", "#d55e00")}
CAPS = {"Layer 1": "#0072b2", "Layer 4, capped": "#7b7f87", "Layer 4, without a cap": "#d55e00"}
POPULATIONS = {50: ("layer1-50", "capped-50", "uncapped-50"), 200: ("layer1-200-short", "capped-200", "uncapped-200")}


def by_board(groups: Groups) -> Figure:
    """Each run's final strength, by layer and board."""
    figure, panels = plt.subplots(1, 4, figsize=(9, 3.2), sharey=True, layout="constrained", width_ratios=(3, 3, 3, 2))
    for panel, (name, suffix) in zip(panels, boards.SETTINGS.items(), strict=True):
        layers = [layer for layer in LAYERS if layer + suffix in groups]
        for place, layer in enumerate(layers):
            values = list(map(column("strength"), groups[layer + suffix]))
            panel.plot(place + np.linspace(-0.2, 0.2, len(values)), values, "o", color=LAYERS[layer][1], markersize=3.5)
            panel.hlines(np.mean(values), place - 0.33, place + 0.33, color="#22262e", linewidth=1.3)
        panel.set(title=name.replace(", ", ",\n"), xlabel="Layer", xlim=(-0.5, len(layers) - 0.5), ylim=(0, 1))
        panel.set_xticks(range(len(layers)), [LAYERS[layer][0] for layer in layers])
    panels[0].set_ylabel("Strength at generation 100")
    return figure


def by_cap(groups: Groups) -> Figure:
    """Each run's rating and area through its generations, by cap and population."""
    figure, panels = plt.subplots(2, 2, figsize=(9, 5), sharex="col", sharey="row", layout="constrained")
    for (ratings, areas), (population, cells) in zip(panels.T, POPULATIONS.items(), strict=True):
        for cell, (label, colour) in zip(cells, CAPS.items(), strict=True):
            for replicate, run in enumerate(groups[cell]):
                ratings.plot(*uncapped.curve(run, "rating"), color=colour, label=None if replicate else label)
                areas.plot(*uncapped.curve(run, "area"), color=colour)
        ratings.set(title=f"Population of {population}")
        areas.set(xlabel="Generation", yscale="log")
        areas.yaxis.set_major_formatter("{x:,.0f}")
    panels[0, 0].set_ylabel("Rating of the best genome")
    panels[1, 0].set_ylabel("Mean area of the elite")
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    return figure


def main() -> None:
    groups = store.by_configuration(store.KEPT)
    # Text stays text, and the same rows give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "boards", "font.size": 9, "axes.titlesize": 9})
    plt.rcParams["lines.linewidth"] = 0.9
    for name, figure in (("boards", by_board(groups)), ("uncapped", by_cap(groups))):
        for panel in figure.axes:
            panel.spines[["top", "right"]].set_visible(False)
            panel.grid(axis="y", color="#e6e7ea")
        path = Path(__file__).parents[1] / f"docs/images/{name}.svg"
        figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
