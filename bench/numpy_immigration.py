"""Immigration in NumPy, as a careful researcher would write it: many boards in one array of bytes."""

import numpy as np
from numpy.typing import NDArray

Boards = NDArray[np.uint8]

# A blue cell adds 16 more than a red one, so one sum counts both the live cells and the blue.
RED, BLUE = 1, 17


def advance(boards: Boards, steps: int) -> Boards:
    """Steps an array of tori, indexed by row, column and board."""
    for _ in range(steps):
        across = boards + np.roll(boards, 1, axis=1) + np.roll(boards, -1, axis=1)
        block = across + np.roll(across, 1, axis=0) + np.roll(across, -1, axis=0)
        live = block & 15
        born = (live == 3) & (boards == 0)
        newborn = (block >= 32) * np.uint8(BLUE - RED) + np.uint8(RED)
        boards = boards * ((live == 3) | (live == 4)) + born * newborn
    return boards
