"""Fails if a module of the library uses one above it, or if files of one module import each other in a circle."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "crates" / "symlife" / "src"
# From the bottom up. A module may use those before it.
LAYERS = {
    "model": "error random genome contest tournament search plane roles evolution",
    "storage": "text files palette lock settings pattern stepping picture run import naming config replay",
    "studies": "backends ash lineage analysis experiment outputs report forwards",
}
ORDER = " ".join(LAYERS.values()).split()
# The model runs anywhere, a browser included. Its threads are the engine's.
NOT_IN_THE_MODEL = re.compile(r"\b(?:fs::|File\b|Instant\b|SystemTime\b|thread::spawn)")


def code(file: Path) -> str:
    """Without comments and tests, which may name anything."""
    return re.sub(r"//.*", "", file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0])


def used(text: str, prefix: str) -> set[str]:
    """The names that directly follow `prefix::`, alone or in braces."""
    paths = re.findall(rf"\b{prefix}::(\{{[^;]*\}}|\w+)", text)
    return {name for path in paths for name in re.findall(r"(?<![\w:])\w+", re.sub(r"::\{[^}]*\}", "", path))}


def exports(root: Path) -> dict[str, str]:
    """The file that each re-exported name comes from."""
    lines = re.findall(r"^(?:pub\S* )?use (?:self::)?(\w+)::([^;]*);", code(root), re.MULTILINE)
    return {name: file for file, names in lines for name in re.findall(r"\w+", names)}


def sources(folder: Path, pattern: str) -> list[Path]:
    return sorted(file for file in folder.glob(pattern) if "tests" not in file.relative_to(SOURCE).as_posix())


def upward() -> Iterator[str]:
    homes = exports(SOURCE / "lib.rs")
    for file in sources(SOURCE, "**/*.rs"):
        name = file.relative_to(SOURCE)
        module, text = name.parts[0].removesuffix(".rs"), code(file)
        if module == "lib":
            continue
        if module not in ORDER:
            yield f"{module} has no place in LAYERS"
            continue
        others = {homes.get(item, item) for item in used(text, "crate")}
        yield from (f"{name} uses {other}" for other in ORDER[ORDER.index(module) + 1 :] if other in others)
        if module in LAYERS["model"].split() and (found := NOT_IN_THE_MODEL.search(text)):
            yield f"{name} is part of the model, and uses {found[0]}"


def circles() -> Iterator[str]:
    for root in sources(SOURCE, "**/mod.rs"):
        homes, files = exports(root), [file for file in sources(root.parent, "*.rs") if file != root]
        graph = {file.stem: {homes.get(item, item) for item in used(code(file), "super")} for file in files}
        try:
            graphlib.TopologicalSorter({file: others - {file} for file, others in graph.items()}).prepare()
        except graphlib.CycleError as circle:
            yield f"in {root.parent.relative_to(SOURCE)}: {' <- '.join(circle.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join([*upward(), *circles()]) or None)
