"""Checking arguments, and putting them in the forms that the native module takes.

NumPy is imported where it is used, here and elsewhere, so that the command starts without it.
"""

from __future__ import annotations

import numbers
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from traceback import walk_stack
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PathLike: TypeAlias = str | os.PathLike[str]

MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1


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


def seed(value: object) -> int | None:
    return optional_whole("rng_seed", value, 0, MAX_U64)


def hardware(
    threads: int | None, backend: str | None, gpu_device: str | None
) -> tuple[int | None, str | None, str | None]:
    kind, device = (None if name is None else str(name) for name in (backend, gpu_device))
    return optional_whole("threads", threads, 1), kind, device


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} is {value!r}: it must be a path")
    text = os.fsdecode(value)
    if "\0" in text:
        raise ValueError(f"{name} is {text!r}: a path cannot hold a null character")
    return os.path.expanduser(text)


def optional_path(name: str, value: object) -> str | None:
    return None if value is None else path(name, value)


def several(name: str, value: object) -> list[object]:
    """The items of a collection, or else the one value."""
    if isinstance(value, Mapping):
        raise TypeError(f"{name} is a mapping: give its values in a list")
    if isinstance(value, set | frozenset):
        raise TypeError(f"{name} is a set, whose order would change the results: give a list")
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def text(name: str, value: object) -> str:
    """A parameter's value as a user would type it."""
    if name in ("torus", "panel_torus", "box") and isinstance(value, Iterable) and not isinstance(value, str):
        return "x".join(str(whole(f"a side of {name}", side)) for side in several(name, value))
    return str(value)


def assignments(parameters: Mapping[str, object]) -> list[tuple[str, str]]:
    """Names with their values as text. None stands for a value that was not given."""
    return [(name, text(name, value)) for name, value in parameters.items() if value is not None]


def states(array: object, highest: int, longest_side: int, *, stacked: bool = False) -> NDArray[np.uint8]:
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
    if cells.ndim != 2 + stacked or not cells.size or max(cells.shape[-2:]) > longest_side:
        wanted = "(count, height, width), none 0 and the sides" if stacked else "(height, width), each from 1"
        raise ValueError(f"cells have shape {cells.shape}: it must be {wanted} {'up ' * stacked}to {longest_side}")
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


def warn(messages: Iterable[str | None]) -> None:
    """Warn at the line that called into the package."""
    for message in dict.fromkeys(filter(None, messages)):
        packages = (frame.f_globals.get("__package__") for frame, _ in walk_stack(sys._getframe()))
        level = next((level for level, package in enumerate(packages, 1) if package != __package__), 1)
        warnings.warn(message, stacklevel=level)


def callback(name: str, value: Callable[[float], object] | None) -> Callable[[float], object] | None:
    if value is not None and not callable(value):
        raise TypeError(f"{name} is {value!r}: it must be a function of the share that is done")
    return value
