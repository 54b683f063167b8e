"""Fails if a layer of the library uses one above it, or if the model uses files or a clock."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "crates" / "symlife" / "src"
# From the bottom up.
LAYERS = ["model", "formats", "store", "study", "verbs"]
# The model runs anywhere, a browser included. Its threads are the engine's.
NOT_IN_THE_MODEL = r"\b(?:fs::|File\b|Instant\b|SystemTime\b|thread::spawn)"


def breaches() -> Iterator[str]:
    for height, layer in enumerate(LAYERS):
        forbidden = [f"crate::{above}" for above in LAYERS[height + 1 :]] + [NOT_IN_THE_MODEL] * (layer == "model")
        for file in sorted((SOURCE / layer).rglob("*.rs")):
            name = file.relative_to(SOURCE).as_posix()
            # Comments and tests may name anything.
            code = re.sub(r"//.*", "", file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0])
            found = (re.search(pattern, code) for pattern in forbidden if "tests" not in name)
            yield from (f"{name} uses {match[0]}" for match in found if match)


if __name__ == "__main__":
    sys.exit("\n".join(breaches()) or None)
