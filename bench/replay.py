"""Times this checkout against an earlier commit, on the same games from late generations of layer 4."""

import argparse
import csv
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A child plays 392 games, much as in a run of 200 genomes, and one generation takes about a second.
SLOTS, TRIALS = 50, 8


def build(source: Path, target: Path) -> Path:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True)
    return target / "release" / "symlife"


def build_commit(revision: str) -> Path:
    """That commit's command, which is built only once."""
    parse = ["git", "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}"]
    commit = subprocess.run(parse, cwd=ROOT, capture_output=True, text=True, check=False).stdout.strip()
    if not commit:
        raise SystemExit(f"{revision} is not a commit of this repository")
    binary = ROOT / "target" / "replay" / f"symlife-{commit}"
    if not binary.exists():
        print(f"Building {commit[:7]}, which takes a few minutes the first time.", file=sys.stderr)
        with tempfile.TemporaryDirectory() as source:
            archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
            subprocess.run(["tar", "-xm", "-C", source], input=archive, check=True)
            shutil.copy(build(Path(source), binary.parent), binary)
    return binary


def write_samples(folder: Path) -> dict[str, list[Path]]:
    """The files of each population, by its name."""
    samples: dict[str, list[Path]] = {}
    with (ROOT / "bench" / "late-genomes.csv").open(newline="") as table:
        for index, row in enumerate(csv.DictReader(table)):
            path = folder / f"{index}.rle"
            path.write_text(f"#C symlife-genome\nx = {row['width']}, y = {row['height']}\n{row['rle']}\n")
            samples.setdefault(row["population"], []).append(path)
    return samples


def replay(binary: Path, genomes: list[Path], flags: list[str], out: Path) -> tuple[float, bytes]:
    """The CPU-seconds that one generation takes, and its births."""
    command = [binary, "evolve", "--out", out, "--from", *genomes, "--generations", 1, "--threads", 1, *flags]
    command += ["--pop-size", SLOTS, "--num-trials", TRIALS, "--max-area-first", 170, "--fission", "published"]
    before = os.times()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    after = os.times()
    if done.returncode != 0:
        raise SystemExit(f"{binary} failed:\n{done.stderr}")
    births = (out / "births.csv").read_bytes()
    shutil.rmtree(out)
    return after.children_user + after.children_system - before.children_user - before.children_system, births


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD", help="the earlier commit (default: HEAD)")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--rounds", type=int, default=4, help="runs of each side on each population (default: 4)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    binaries = [build_commit(options.commit), build(ROOT, ROOT / "target")]
    print(f"| Population | CPU-seconds, {options.commit} | Now | Ratio | Range of the rounds |\n|---|--:|--:|--:|---|")
    totals = [0.0, 0.0]
    with tempfile.TemporaryDirectory() as folder:
        for name, genomes in write_samples(Path(folder)).items():
            seconds: list[list[float]] = [[], []]
            births = []
            for turn, side in itertools.product(range(options.rounds), range(2)):
                # The sides take turns to go first, so that a machine that speeds up favours neither.
                side ^= turn % 2
                flags = ["--backend", options.backend, "--rng-seed", str(turn)]
                taken, born = replay(binaries[side], genomes, flags, Path(folder) / "run")
                seconds[side].append(taken)
                births.append(born)
            if births[::2] != births[1::2]:
                raise SystemExit(f"the two commits give different births from {name}")
            ratios = [old / new for old, new in zip(*seconds, strict=True)]
            old, new = sum(seconds[0]), sum(seconds[1])
            totals = [totals[0] + old, totals[1] + new]
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"| {name} | {old:.1f} | {new:.1f} | {old / new:.2f} | {spread} |", flush=True)
    print(f"| All | {totals[0]:.1f} | {totals[1]:.1f} | {totals[0] / totals[1]:.2f} | |")


if __name__ == "__main__":
    main()
