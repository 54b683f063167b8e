"""Compares symlife's boards with bgolly's. Usage: golly.py PATH_OF_SYMLIFE, from the project's root."""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Cells = set[tuple[int, int, int]]  # x, y, state

SYMLIFE = Path(sys.argv[1]).resolve()
COLLECTION = Path("/usr/share/golly/Patterns/Life")
RECORDED_GAMES = Path("crates/engine/tests/data/games.json")
RULES = ["B3/S23", "B37/S23", "B35/S0256", "B1357/S178", "B157/S048", "B3/S012678", "B7/S02348"]


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def symlife(*arguments: object) -> Any:
    return json.loads(run(SYMLIFE, *arguments, "--json", "--threads", 1))


def expect(holds: bool, what: object) -> None:
    if not holds:
        sys.exit(f"symlife and Golly differ on {what}")


def rle_cells(text: str) -> Cells:
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x ")))
    cells: Cells = set()
    x = y = 0
    for digits, tag in re.findall(r"(\d*)([bo.AB$])", body):
        count = int(digits or 1)
        if tag in "oAB":
            cells.update((x + step, y, 2 if tag == "B" else 1) for step in range(count))
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    return cells


def cropped(cells: Cells) -> Cells:
    left, top = min((cell[0] for cell in cells), default=0), min((cell[1] for cell in cells), default=0)
    return {(x - left, y - top, state) for x, y, state in cells}


def macrocell_cells(text: str) -> Cells:
    """The cells of a many-state macrocell file, which unlike bgolly's RLE keeps their position."""
    nodes = [[int(word) for word in line.split()] for line in text.splitlines() if line[:1].isdigit()]

    def expand(node: list[int], left: int, top: int) -> Iterator[tuple[int, int, int]]:
        half = 1 << (node[0] - 1)
        for quadrant, child in enumerate(node[1:]):
            x, y = left + quadrant % 2 * half, top + quadrant // 2 * half
            if child:
                yield from [(x, y, child)] if node[0] == 1 else expand(nodes[child - 1], x, y)

    if not nodes:
        return set()
    reach = 1 << (nodes[-1][0] - 1)
    return set(expand(nodes[-1], -reach, 1 - reach))


def replayed(board: Path, steps: int, width: int, height: int) -> Cells:
    """Golly's result for a two-colour torus, from its top-left cell. The rule file lies beside the board."""
    result = board.with_suffix(".mc")
    run("bgolly", "-q", "-q", "-a", "RuleLoader", "-s", f"{board.parent}/", "-m", steps, "-o", result, board)
    return {(x + width // 2, y + height // 2, state) for x, y, state in macrocell_cells(result.read_text())}


def stepped(board: Path, steps: int) -> Cells:
    # Writing the result also writes the rule file that Golly needs.
    rows = symlife("step", board, "--steps", steps, "--out", board.with_name("ours.rle"))["rows"]
    return {(x, y, ".AB".index(mark)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def compare_torus(folder: Path, rule: str, width: int, height: int, body: str, steps: int) -> Cells:
    name = "Immigration" if rule == "B3/S23" else "Immigration_" + rule.replace("/", "_")
    board = folder / "board.rle"
    board.write_text(f"x = {width}, y = {height}, rule = {name}:T{width},{height}\n{body}\n")
    ours = stepped(board, steps)
    expect(ours == replayed(board, steps, width, height), board.read_text())
    return ours


def check_collection(folder: Path) -> str:
    patterns = [path for path in sorted(COLLECTION.rglob("*")) if path.suffix in (".rle", ".lif", ".gz")]
    compared = 0
    for path in patterns:
        if b"rule = LifeHistory" in path.read_bytes():
            continue
        symlife("step", path, "--steps", 100, "--out", folder / "ours.rle")
        run("bgolly", "-q", "-q", "-m", 100, "-o", folder / "theirs.rle", path)
        ours, theirs = (cropped(rle_cells((folder / name).read_text())) for name in ("ours.rle", "theirs.rle"))
        expect(ours == theirs, path)
        compared += 1
    expect(compared >= 140, f"the size of the collection: only {compared} patterns")
    return f"{compared} patterns of Golly's collection after 100 steps ({len(patterns) - compared} are LifeHistory)"


def check_random_tori(folder: Path) -> str:
    rng = random.Random(1)
    sides = [3, 4, 5, 7, 8, 9, 15, 16, 17, 25, 30, 31, 32, 33, 63, 64, 65, 127, 128, 129]
    for rule in RULES:
        for width in sides:
            height = rng.choice(sides)
            body = "$\n".join("".join(rng.choices(".AB", (4, 1, 1), k=width)) for _ in range(height))
            compare_torus(folder, rule, width, height, body + "!", rng.randint(1, 25))
    return f"{len(RULES) * len(sides)} random two-colour tori under {len(RULES)} rules"


def check_recorded_games(folder: Path) -> str:
    games = json.loads(RECORDED_GAMES.read_text())
    for game in games:
        ours = compare_torus(folder, game["rule"], game["width"], game["height"], game["start"], game["steps"])
        expect(ours == rle_cells(game["end"]), game)
    return f"{len(games)} recorded games"


def check_played_games(folder: Path) -> str:
    for rng_seed, rule in enumerate(RULES * 2):
        # A folder of its own shows that `play` writes all that Golly needs.
        board = folder / f"played-{rng_seed}" / "game.rle"
        board.parent.mkdir()
        flags = ["--rule", rule, "--rng-seed", rng_seed, *(["--torus", "25x25"] if rng_seed % 2 else [])]
        played = symlife("play", "acorn", "r-pentomino", "--trials", 1, "--rle", board, *flags)
        width, height = map(int, played["torus"].split("x"))
        states = [state for _, _, state in replayed(board, played["steps"], width, height)]
        red, blue = max(0, states.count(1) - 7), max(0, states.count(2) - 5)
        expect([states.count(1), states.count(2)] == [played["game"]["red"], played["game"]["blue"]], played)
        expect(played["red_score"] == (red > blue) + (red == blue) / 2, played)
    return f"{2 * len(RULES)} games saved by play --rle"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for check in (check_collection, check_random_tori, check_recorded_games, check_played_games):
            print("Golly agrees on", check(Path(scratch)), flush=True)
