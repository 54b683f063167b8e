"""Checking arguments, and putting them in the forms that the native module takes.

NumPy is imported where it is used, here and elsewhere, so that the command starts without it.
"""

from __future__ import annotations

import math
import numbers
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from traceback import walk_stack
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import _symlife

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PathLike: TypeAlias = str | os.PathLike[str]

MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1
# What is written as two whole numbers, with the sign between them.
JOINED = {"torus": "x", "panel_torus": "x", "box": "x", "pair": ","}
FILES = ("html", "matrix", "standings", "markdown", "bbcode", "png", "gif", "rle")
PATHS = ("out", "folder", "config", "design", "patterns", "figures", *FILES)
FLAGS = ("exact", "as_played", "curves", "exhaustive", "first_parents", "benchmark", "test_mean", "skip_damaged")
Progress: TypeAlias = Callable[[float], object] | None
Hardware: TypeAlias = tuple[int | None, str | None, str | None]


def whole(name: str, value: object, least: int = 0, most: int = MAX_U32) -> int:
    """A whole number in a range. 3.0 counts, since pandas turns a column with gaps into floats."""
    if type(value) is int:
        number = value
    elif isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {value!r}: it must be a whole number")
    elif float(value).is_integer():
        number = int(value)  # type: ignore[call-overload]
    else:
        raise ValueError(f"{name} is {value}: it must be a whole number")
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}: it must be from {least} to {most}")
    return number


def optional_whole(name: str, value: object, least: int = 0, most: int = MAX_U32) -> int | None:
    return None if value is None else whole(name, value, least, most)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} is {value!r}: it must be a path")
    text = os.fsdecode(value)
    if "\0" in text:
        raise ValueError(f"{name} is {text!r}: a path cannot hold a null character")
    return os.path.expanduser(text)


def several(name: str, value: object) -> list[object]:
    """The items of a collection, or else the one value."""
    if isinstance(value, Mapping):
        raise TypeError(f"{name} is a mapping: give its values in a list")
    if isinstance(value, set | frozenset):
        raise TypeError(f"{name} is a set, whose order would change the results: give a list")
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def text(name: str, value: object) -> str:
    """A parameter's value as a user would type it."""
    if name in JOINED and isinstance(value, Iterable) and not isinstance(value, str):
        part = "an index" if name == "pair" else "a side"
        return JOINED[name].join(str(whole(f"{part} of {name}", number)) for number in several(name, value))
    return str(value)


def assignments(parameters: Mapping[str, object]) -> list[tuple[str, str]]:
    """Names with their values as text. None stands for a value that was not given, but `area_cap=None` for no cap."""
    return [(name, text(name, value)) for name, value in parameters.items() if value is not None or name == "area_cap"]


def labels(given: object) -> dict[str, object]:
    """A caller's own parameters, as plain data. 1.0 is 1, so that a sweep's values are spelt alike."""
    if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
        raise TypeError(f'labels is {given!r}: it must map names to values, as in {{"cost": 0.01}}')

    def data(name: str, value: object) -> object:
        value = value.item() if type(value).__module__ == "numpy" and hasattr(value, "item") else value
        if not isinstance(value, str | int | float):
            raise TypeError(f"label {name!r} is {value!r}: it must be a number, a text, True or False")
        return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value

    return {name: data(name, value) for name, value in given.items()}


def states(array: object, highest: int, *, stacked: bool = False) -> NDArray[np.uint8]:
    """A two-dimensional array, or a stack of them, of whole numbers up to `highest`, of any dtype and order."""
    import numpy as np

    try:
        cells = np.asarray(array)
    except ValueError as cause:
        raise ValueError(
            "the boards of a stack must be of one shape" if stacked else "the rows of cells must be of equal length"
        ) from cause
    if cells.dtype.kind not in "biufO" or cells.ndim == 0:
        found = f"an array of {cells.dtype}" if cells.ndim else type(array).__name__
        raise TypeError(f"cells must be a two-dimensional array of numbers or booleans, not {found}")
    # A view can stand for more cells than memory holds, so its size is checked before its values.
    longest = _symlife.MAX_GENOME_SIDE if highest == 1 else _symlife.MAX_BOARD_SIDE
    if cells.ndim != 2 + stacked or not cells.size or max(cells.shape[-2:]) > longest:
        wanted = "(count, height, width)" if stacked else "(height, width)"
        raise ValueError(f"cells have shape {cells.shape}: it must be {wanted}, none 0 and the sides up to {longest}")
    if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        raise ValueError("some cells are masked: give them a state with .filled()")
    if cells.dtype.kind == "b":
        return cells.astype(np.uint8)
    # The usual case in an operator, where each microsecond counts.
    if cells.dtype == np.uint8 and not cells.tobytes().translate(None, bytes(range(highest + 1))):
        return cells
    allowed = cells == 0
    for state in range(1, highest + 1):
        allowed |= cells == state
    if not allowed.all():
        index = np.argwhere(~allowed)[0].tolist()
        choices = "0 or 1" if highest == 1 else "0, 1 (red) or 2 (blue)"
        raise ValueError(f"the cell at {index} is {cells[tuple(index)]}: it must be {choices}")
    return cells.astype(np.uint8)


def plain(name: str, value: object) -> object:
    """An argument as the data of a request, whose checks are the library's. None stands for one that was not given."""
    if isinstance(value, _symlife.Cells):
        return {"genome": value.marked_rows(), "rule": value.rule, "scoring": value.scoring}
    if name in JOINED:
        return text(name, value)
    if name in PATHS:
        return path(name, value)
    if isinstance(value, Mapping):
        return {key: plain(key, item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(name, item) for item in value]
    if name in FLAGS:
        return bool(value)
    if isinstance(value, str | bool):
        return value
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is {value!r}: it takes no {type(value).__name__}")
    value = int(value) if isinstance(value, numbers.Integral) else float(value)
    if not 0 <= value <= MAX_U64:
        raise ValueError(f"{name} is {value}: it must be a number that is neither negative nor vast")
    # 3.0 counts as whole, since pandas turns a column with gaps into floats.
    return int(value) if value == math.floor(value) else value


class Call(NamedTuple):
    """What a verb of the native module takes."""

    request: object
    hardware: object
    observer: Callable[[list[str], float | None], None]


def call(hardware: Hardware = (None, None, None), progress: Progress = None, /, **request: object) -> Call:
    """`hardware` is the arguments `threads`, `backend` and `gpu_device`."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is {progress!r}: it must be a function of the share that is done")

    def observe(messages: list[str], share: float | None) -> None:
        for message in messages:
            # Each warning points at the line that called into the package.
            packages = (frame.f_globals.get("__package__") for frame, _ in walk_stack(sys._getframe()))
            level = next((level for level, package in enumerate(packages, 1) if package != __package__), 1)
            warnings.warn(message, stacklevel=level)
        if progress is not None and share is not None:
            progress(share)

    threads, backend, device = hardware
    engine = {"threads": threads, "backend": backend, "gpu_device": None if device is None else str(device)}
    return Call(plain("", request), plain("", engine), observe)
