"""Draws docs/images/boards.svg from the kept runs: each run's final strength, by layer and board."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import boards
import store
from targets import column

LAYERS = {"layer1": ("1: flips", "#0072b2"), "layer3": ("3: sex", "#009e73"), "layer4": ("4: fusion", "#d55e00")}


def main() -> None:
    groups = store.by_configuration(store.KEPT)
    # Text stays text, and the same rows give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "boards", "font.size": 9, "axes.titlesize": 9})
    figure, panels = plt.subplots(1, 4, figsize=(9, 3.2), sharey=True, layout="constrained", width_ratios=(3, 3, 3, 2))
    for panel, (name, suffix) in zip(panels, boards.SETTINGS.items(), strict=True):
        layers = [layer for layer in LAYERS if layer + suffix in groups]
        for place, layer in enumerate(layers):
            values = list(map(column("strength"), groups[layer + suffix]))
            panel.plot(place + np.linspace(-0.2, 0.2, len(values)), values, "o", color=LAYERS[layer][1], markersize=3.5)
            panel.hlines(np.mean(values), place - 0.33, place + 0.33, color="#22262e", linewidth=1.3)
        panel.set(title=name.replace(", ", ",\n"), xlabel="Layer", xlim=(-0.5, len(layers) - 0.5), ylim=(0, 1))
        panel.set_xticks(range(len(layers)), [LAYERS[layer][0] for layer in layers])
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(axis="y", color="#e6e7ea")
    panels[0].set_ylabel("Strength at generation 100")
    figure.savefig(Path(__file__).parents[1] / "docs/images/boards.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
