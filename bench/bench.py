"""Times symlife beside its own dense path, NumPy and Golly's bgolly. Start it with bench/run."""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy_immigration import BLUE, RED, Boards, advance

# Cell updates, and the CPU-seconds that they took.
Timing = tuple[float, float]


def timed(*command: object) -> tuple[str, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_genome(path: Path, rows: list[str]) -> None:
    """The rows have `b` for a dead cell and `o` for a live one."""
    path.write_text(f"#C symlife-genome\nx = {len(rows[0])}, y = {len(rows)}\n{'$'.join(rows)}!\n")


@dataclass
class Bench:
    binary: Path
    folder: Path
    backend: str

    def symlife(self, *arguments: object, rng_seed: int = 1) -> tuple[Any, float]:
        flags = ["--json", "--threads", 1, "--backend", self.backend, "--rng-seed", rng_seed]
        output, seconds = timed(self.binary, *arguments, *flags)
        return json.loads(output), seconds

    def random_genomes(self, width: int, height: int, density: float) -> Path:
        folder = self.folder / f"random-{width}x{height}"
        folder.mkdir(exist_ok=True)
        rng = random.Random(1)
        for index in range(128):
            rows = ("".join("bo"[rng.random() < density] for _ in range(width)) for _ in range(height))
            write_genome(folder / f"{index}.rle", list(rows))
        return folder

    def cells(self, board: Path, steps: int) -> Boards:
        rows = self.symlife("step", board, "--steps", steps)[0]["rows"]
        return np.array([[{"A": RED, "B": BLUE}.get(mark, 0) for mark in row] for row in rows], dtype=np.uint8)

    def openings(self, pair: list[object], count: int) -> tuple[list[Path], int]:
        """Some games of a pair as files for Golly, and how long they last."""
        boards = [self.folder / f"game-{game}.rle" for game in range(count)]
        for game, board in enumerate(boards):
            self.symlife("play", *pair, "--trials", 1, "--rle", board, rng_seed=game)
        steps = re.search(r"Run it for (\d+) steps", boards[0].read_text())
        assert steps, "a game's file says how long it lasts"
        return boards, int(steps[1])

    def numpy(self, boards: list[Path], steps: int) -> Timing:
        openings = [self.cells(board, 0) for board in boards]
        # As many boards as the second-level cache holds, and no more steps than take a second or so.
        batch = np.stack([openings[i % len(openings)] for i in range(max(1, 100_000 // openings[0].size))], axis=-1)
        steps = min(steps, 10**9 // batch.size)
        start = time.process_time()
        end = advance(batch, steps)
        seconds = time.process_time() - start
        if not np.array_equal(end[..., 0], self.cells(boards[0], steps)):
            raise SystemExit("NumPy and symlife disagree")
        return batch.size * steps, seconds

    def bgolly(self, boards: list[Path], steps: int) -> Timing:
        def seconds(board: Path, steps: int) -> float:
            return timed("bgolly", "-q", "-q", "-a", "RuleLoader", "-s", f"{self.folder}/", "-m", steps, board)[1]

        # Starting the program is not counted against it.
        total = sum(seconds(board, steps) - seconds(board, 0) for board in boards)
        return len(boards) * self.cells(boards[0], 0).size * steps, total


@dataclass
class Workload:
    name: str
    # The command, given a new folder that it may write to.
    command: Callable[[Path], list[object]]
    # The arguments of `play` for typical games, given that folder after the command.
    pair: Callable[[Path], list[object]]
    rival_games: int = 16
    # Flags that skip whole games. The dense path plays them all, and its count of cell updates serves for both.
    shortcuts: tuple[str, ...] = ()


def workloads(bench: Bench) -> list[Workload]:
    def evolution(layer: int, generations: int, *shortcuts: str) -> Workload:
        return Workload(
            " ".join([f"`evolve --layer {layer} --generations {generations}", *shortcuts]) + "`",
            lambda out: ["evolve", "--out", out, "--layer", layer, "--generations", generations],
            lambda out: [f"{out}:best", f"{out}:best"],
            shortcuts=shortcuts,
        )

    def tournament(width: int, height: int, density: float, trials: int) -> Workload:
        folder = bench.random_genomes(width, height, density)
        return Workload(
            f"`tournament` of 128 random {width} × {height} genomes",
            lambda _: ["tournament", folder, "--trials", trials],
            lambda _: [folder / "0.rle", folder / "1.rle"],
        )

    wide = bench.random_genomes(24, 5, 0.25)
    vast: list[object] = [wide / "0.rle", wide / "1.rle", "--torus", "1440x720"]
    return [
        evolution(1, 100),
        evolution(4, 30),
        evolution(4, 30, "--racing"),
        tournament(5, 5, 0.375, 100),
        tournament(11, 5, 0.25, 10),
        tournament(24, 5, 0.25, 2),
        Workload(
            "`play --torus 1440x720`, 24 × 5 genomes", lambda _: ["play", *vast, "--trials", 16], lambda _: vast, 2
        ),
    ]


def measure(bench: Bench, workload: Workload) -> list[float]:
    """The rates of the tuned path, the dense one, NumPy and bgolly, one after the other."""
    times, outcomes = [], []
    for flags in workload.shortcuts, ["--dense"]:
        out = Path(tempfile.mkdtemp(dir=bench.folder)) / "run"
        result, seconds = bench.symlife(*workload.command(out), *flags)
        times.append(seconds)
        elite = (out / "elite.csv").read_bytes() if out.exists() else None
        outcomes.append([elite, result.get("standings"), result.get("red_score")])
    if outcomes[0] != outcomes[1]:
        raise SystemExit(f"the tuned and dense paths disagree on {workload.name}")
    timings: list[Timing] = [(result["cell_updates"], seconds) for seconds in times]
    games = bench.openings(workload.pair(out), workload.rival_games)
    timings += [bench.numpy(*games), bench.bgolly(*games)]
    return [updates / seconds for updates, seconds in timings]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="run the rows whose name has this text")
    options = parser.parse_args()
    print("| Work | 10⁹ cell updates per CPU-second | × dense path | × NumPy | × bgolly |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.binary.resolve(), Path(folder), options.backend)
        for workload in (workload for workload in workloads(bench) if options.only in workload.name):
            rounds = [measure(bench, workload) for _ in range(options.repeats)]
            rate = statistics.median(rates[0] for rates in rounds) / 1e9
            dense, numpy, bgolly = (
                statistics.median(rates[0] / rates[rival] for rates in rounds) for rival in (1, 2, 3)
            )
            print(f"| {workload.name} | {rate:,.0f} | {dense:.1f} | {numpy:,.0f} | {bgolly:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
