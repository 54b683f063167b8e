import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from symlife import Genome

CELLS = np.array([[0, 1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]])
ROWS = [".OO.", "O...", "...."]


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u8", "i8", "f2", "f4", ">f8", "O"])
def test_any_dtype_and_order_gives_the_same_genome(dtype):
    cells = CELLS.astype(dtype)
    strided = np.repeat(cells[::-1], 2, axis=1)[::-1, ::2]
    for array in cells, np.asfortranarray(cells), strided, cells.tolist(), pd.DataFrame(cells):
        assert Genome(array).rows == ROWS


def test_the_array_keeps_the_margin_and_is_the_callers_own():
    genome = Genome(ROWS)
    cells = genome.to_numpy()
    assert (cells == CELLS).all() and (np.asarray(genome) == CELLS).all()
    cells[2, 3] = 1
    assert (genome.width, genome.height, genome.population, genome.density) == (4, 3, 3, 0.25)
    assert genome.similarity(cells) == 11 / 12


@pytest.mark.parametrize(
    ("cells", "error", "cause"),
    [
        ([[0, 2]], ValueError, r"\[0, 1\] is 2"),
        (np.array([[0], [255]], np.uint8), ValueError, r"\[1, 0\] is 255"),
        ([[256]], ValueError, "is 256"),
        ([[-1]], ValueError, "is -1"),
        ([[0.5]], ValueError, "is 0.5"),
        ([[np.nan]], ValueError, "is nan"),
        ([[None, 1]], ValueError, "is None"),
        (np.array([[pd.NA]]), TypeError, "NA"),
        (np.ma.masked_equal([[0, 1]], 0), ValueError, "masked"),
        ([0, 1], ValueError, r"shape \(2,\)"),
        (np.zeros((2, 2, 2)), ValueError, "shape"),
        (np.zeros((0, 3)), ValueError, "shape"),
        (np.broadcast_to(0, (10**6, 10**6)), ValueError, "4096"),
        ([[0, 1], [1]], ValueError, "equal length"),
        (["O.", "Ox"], ValueError, "row 1"),
        ([["a"]], TypeError, "numbers or booleans"),
        ([[1j]], TypeError, "complex"),
        (None, TypeError, "NoneType"),
        ("acorn", TypeError, "Genome.read"),
    ],
)
def test_bad_cells_are_refused_with_the_cause(cells, error, cause):
    with pytest.raises(error, match=cause):
        Genome(cells)


def test_genomes_come_from_names_files_and_text():
    assert Genome.read("glider") == Genome.parse("x = 3, y = 3\nbo$2bo$3o!")
    assert Genome.read("xs4_33").rows == ["OO", "OO"]
    Path("mine.rle").write_text(Genome(ROWS).to_rle())
    assert Genome.read(Path("mine.rle")).rows == ROWS
    with pytest.raises(ValueError, match="absent.rle"):
        Genome.read("absent.rle")


def test_genomes_pickle_hash_and_draw_themselves():
    genome = Genome(CELLS)
    assert len({genome, pickle.loads(pickle.dumps(genome)), copy.deepcopy(genome), eval(repr(genome))}) == 1
    assert genome != Genome(CELLS[:2])
    assert ElementTree.fromstring(genome._repr_svg_()).tag.endswith("svg")
    assert genome._repr_png_().startswith(b"\x89PNG")


def test_a_pickle_of_the_first_release_opens():
    stored = b"csymlife\nGenome\np0\n((lp1\nV.O\np2\natp3\nRp4\n."
    assert pickle.loads(stored).rows == [".O"]
    assert pickle.dumps(Genome([".O"]), 0) == stored
