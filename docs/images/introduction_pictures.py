"""Draws the pictures of docs/introduction.md. It needs the Python package, and takes a few minutes.

Usage: introduction_pictures.py FOLDER_FOR_THE_RUNS
"""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import symlife

Cells = NDArray[np.uint8]

IMAGES = Path(__file__).resolve().parent
STUDY = "pop_size = 60\nelite_size = 15\nreplicates = 4\nfission = 'published'\n" + "".join(
    f"[configurations.layer{layer}]\nlayer = {layer}\n" for layer in (1, 2, 3, 4)
)
CURVES = ["figure-6-fitness", "figure-7-area", "figure-8-density", "figure-9-diversity", "strength"]
ONE_COLOUR, TWO_COLOURS = ["#22262e"], ["#d55e00", "#0072b2"]
GAP = 24


def draw(name: str, panels: Sequence[tuple[str, Cells]], colours: Sequence[str], cell: int) -> None:
    """Boards in a row, each over its caption."""
    left, bottom, parts = GAP, GAP + cell * max(len(cells) for _, cells in panels), []
    for caption, cells in panels:
        height, width = cells.shape
        lines = [f"M{x} 0v{height}" for x in range(width + 1)] + [f"M0 {y}h{width}" for y in range(height + 1)]
        parts.append(f'<g transform="translate({left} {GAP}) scale({cell})">')
        for state, colour in enumerate(colours, 1):
            squares = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(cells == state))
            parts.append(f'<path fill="{colour}" d="{squares}"/>')
        parts.append(f'<path stroke="#d8d6cf" stroke-width="{0.7 / cell:.3f}" d="{"".join(lines)}"/></g>')
        parts.append(f'<text x="{left + cell * width / 2}" y="{bottom + 22}">{caption}</text>')
        left += cell * width + GAP
    (IMAGES / f"{name}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left}" height="{bottom + 36}" '
        f'viewBox="0 0 {left} {bottom + 36}" font-family="system-ui, sans-serif" font-size="14" text-anchor="middle">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n',
        encoding="utf-8",
    )


def after(board: Cells, steps: int) -> Cells:
    cells: Cells = symlife.step(board, steps, torus=True).to_numpy()
    return cells


def rule() -> None:
    glider = np.pad(symlife.Genome.read("glider").to_numpy(), ((1, 2), (1, 2)))
    draw("rule", [(f"Step {steps}", after(glider, steps)) for steps in range(5)], ONE_COLOUR, 22)


def game() -> None:
    played = symlife.games("r-pentomino", "acorn", 1, rng_seed=1, boards=True)
    assert played.opening is not None
    length = symlife.play("r-pentomino", "acorn", 1, rng_seed=1).steps
    boards = {steps: after(played.opening[0, 0], steps) for steps in (0, 40, length)}
    panels = [(f"Step {at}: {(b == 1).sum()} red, {(b == 2).sum()} blue", b) for at, b in boards.items()]
    draw("game", panels, TWO_COLOURS, 6)


def fusion(run: symlife.Run) -> None:
    birth = next(birth for birth in run.births() if birth["operator"] == "fusion")
    whole, seam = run.genome(birth["id"]).to_numpy(), birth["seam"]
    panels = [("One parent", whole[:, :seam]), ("The other", whole[:, seam + 1 :]), ("Their fusion", whole)]
    draw("fusion", panels, ONE_COLOUR, 22)


def main(folder: Path) -> None:
    rule()
    game()
    symlife.experiment(STUDY, folder, rng_seed=1)
    fusion(symlife.Run(folder / "layer4" / "1"))
    for name in CURVES:
        shutil.copy(folder / "figures" / f"{name}.svg", IMAGES / f"{name.split('-')[-1]}.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
