import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import symlife


def test_a_contest_has_the_fields_of_the_command(command):
    result = symlife.play("acorn", "glider", trials=np.int64(200), rng_seed=3, torus=(40, 30), scoring="total")
    printed = command("play acorn glider --trials 200 --rng-seed 3 --torus 40x30 --scoring total")
    assert {**result, "game": None} == printed
    assert pickle.loads(pickle.dumps(result)).red_wins == printed["red_wins"]
    assert pd.DataFrame([result, result]).trials.sum() == 400


def test_a_drawn_seed_repeats_the_contest():
    first = symlife.play("r-pentomino", "glider")
    assert symlife.play("r-pentomino", "glider", rng_seed=first.rng_seed, threads=1) == first


def test_exact_odds(command):
    result = symlife.play("r-pentomino", "glider", exact=True)
    assert result.red_wins + result.ties + result.blue_wins == result.trials
    assert result.red_score == command("play r-pentomino glider --exact")["red_score"]


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("trials", 0, ValueError),
        ("trials", -1, ValueError),
        ("trials", 10**400, ValueError),
        ("trials", 2.5, ValueError),
        ("trials", float("inf"), ValueError),
        ("trials", "many", TypeError),
        ("rng_seed", -1, ValueError),
        ("rng_seed", 2**64, ValueError),
        ("threads", 0, ValueError),
        ("threads", 10**6, ValueError),
        ("rule", "B36/S23", ValueError),
        ("rule", "nonsense", ValueError),
        ("scoring", "best", ValueError),
        ("torus", "5x5", ValueError),
        ("steps", -1, ValueError),
        ("width_factor", float("nan"), ValueError),
        ("pop_size", 3, TypeError),
    ],
)
def test_bad_arguments_are_refused_by_name(name, value, error):
    with pytest.raises(error, match=name):
        symlife.play("acorn", "glider", **{name: value})


@pytest.mark.parametrize(
    "call",
    [
        lambda genome, **rule: symlife.play(genome, "acorn", 50, rng_seed=1, **rule).red_score,
        lambda genome, **rule: symlife.tournament([genome, "acorn"], 50, rng_seed=1, **rule).scores.tolist(),
        lambda genome, **rule: symlife.hill(genome, 20, rng_seed=1, **rule).scores.tolist(),
        lambda genome, **rule: symlife.score_matrix([genome], 50, against="acorn", rng_seed=1, **rule).tolist(),
        lambda genome, **rule: symlife.games(genome, "acorn", 5, rng_seed=1, **rule).red.tolist(),
        lambda genome, **rule: symlife.census(genome, max_steps=300, **rule),
        lambda genome, **rule: symlife.roles(genome, 3, steps=300, **rule),
        lambda genome, **rule: symlife.step(genome, 300, **rule).population,
    ],
)
def test_a_genome_plays_under_the_rule_of_its_file(call):
    Path("h.rle").write_text("x = 8, y = 3, rule = B37/S23\n3o2b3o$obo2bobo$obo2bo!")
    read = symlife.Genome.read("h.rle")
    bare = read.to_numpy()
    assert call(bare) != call(bare, rule="B37/S23")
    for genome in "h.rle", read, pickle.loads(pickle.dumps(read.trimmed())), symlife.Genome.parse(read.to_rle()):
        assert call(genome) == call(bare, rule="B37/S23")
        assert call(genome, rule="B3/S23") == call(bare)


# Two random founders often score alike, which has no bearing on the rule.
@pytest.mark.filterwarnings("ignore:every (genome|candidate)")
def test_runs_and_searches_hand_on_their_rule_and_scoring():
    found = symlife.search("s", "3x3", against="glider", rule="B37/S23", scoring="total", games=6000, steps=5)
    run = symlife.evolve("r", against=found.champion.genome, pop_size=2, generations=0, steps=5)
    with symlife.Evolution(from_=run.best(), pop_size=2, steps=5) as evolution:
        member = evolution.elite()[0]
    for genome in "s:champion", found.champion.genome, run.best(), run.genome(0), run.champion().genome, member:
        odds = symlife.play(genome, "acorn", 1)
        assert (odds.rule, odds.scoring) == ("B37/S23", "total")
    with pytest.raises(ValueError, match="B37/S23, and a given genome for B3/S23.*rule="):
        symlife.play(run.best(), symlife.Genome.parse("x = 3, y = 1, rule = Life\n3o!"))


def test_a_tournament_has_the_default_trials_of_the_command(command):
    printed = command("tournament glider block blinker --steps 1")
    assert symlife.tournament(["glider", "block", "blinker"], steps=1).trials == printed["trials"] == 100_000


def test_a_score_matrix_agrees_with_the_tournament_command(command):
    names = ["acorn", "glider", "block", "r-pentomino"]
    result = symlife.tournament(names, 20, rng_seed=1)
    printed = command(f"tournament {' '.join(names)} --trials 20 --rng-seed 1")
    assert [(row["name"], row["score"]) for row in result.standings] == [
        (row["name"], row["score"]) for row in printed["standings"]
    ]
    scores = symlife.score_matrix(map(symlife.Genome.read, names), 20, rng_seed=1)
    assert (scores == result.scores).all() and np.allclose(scores + scores.T, 1)
    assert scores[0, 2] > 0.5


def test_a_score_matrix_takes_a_stack_of_arrays():
    stack = np.random.default_rng(1).random((6, 5, 5)) < 0.4
    assert symlife.score_matrix(stack).shape == (6, 6)
    for too_few in stack[:0], stack[:1], stack[0]:
        with pytest.raises(ValueError, match="genomes"):
            symlife.score_matrix(too_few)


def test_stepping_a_board_equals_the_rule_in_numpy():
    board = np.random.default_rng(2).choice(3, (9, 13), p=[0.6, 0.2, 0.2])
    result = symlife.step(board, 5, torus=True)
    for _ in range(5):
        shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if (y, x) != (0, 0)]
        red, blue = (sum(np.roll(board == colour, shift, (0, 1)) for shift in shifts) for colour in (1, 2))
        born = np.where(red + blue == 3, np.where(red > blue, 1, 2), 0)
        board = np.where(board > 0, board * np.isin(red + blue, [2, 3]), born)
    assert board.any() and (result.to_numpy() == board).all()
    assert (result.red, result.blue) == ((board == 1).sum(), (board == 2).sum())


def test_stepping_on_the_plane(command):
    glider = symlife.Genome.read("glider")
    moved = symlife.step(glider, 40)
    assert (moved.rows, moved.bounds["left"]) == (glider.rows, 10)
    assert symlife.step("acorn", 100).rows == command("step acorn --steps 100")["rows"]
    assert symlife.step([[1]], 1).to_numpy().size == 0
    with pytest.raises(ValueError, match="does not fit"):
        symlife.step(np.ones((9, 9)), 1, torus="8x8")


def test_census_and_roles_equal_the_commands(command):
    printed = command("census acorn")
    assert symlife.census("acorn").objects == printed["objects"]
    assert not symlife.census("acorn", max_steps=100).settled

    rows = [".....|..O.|..OO", "OOO.O|.O..|O.O.", "OO.OO|.O..|O..O", ".....|.OO.|..O.", ".OO..|....|.OOO"]
    Path("marked.cells").write_text("\n".join(rows))
    found = symlife.roles([row.replace("|", ".") for row in rows], [5, 10])
    assert [partner["growth_alone"] for partner in found.partners] == [22, 50, 94]
    assert found == symlife.roles("marked.cells") and found.partners == command("roles marked.cells")["partners"]
    with pytest.raises(ValueError, match="seams"):
        symlife.roles("acorn")


def test_a_torus_may_be_an_array_and_entrants_a_folder(tmp_path):
    assert symlife.play("acorn", "glider", 1, torus=np.array([30, 20])).torus == "30x20"
    for name, text in {"a.rle": "3o!", "b.rle": "2o$2o!", "notes.txt": "notes"}.items():
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match="skipped .*notes.txt"):
        assert len(symlife.tournament(tmp_path).standings) == 2


def test_backends_are_listed_and_a_missing_gpu_is_refused():
    assert "scalar" in symlife.backends().cpu
    with pytest.raises(ValueError, match="GPU"):
        symlife.play("acorn", "glider", gpu_device="nothing of the kind")


@pytest.mark.filterwarnings("ignore:every genome")
def test_a_page_replaces_no_input_and_no_file_of_a_run():
    symlife.evolve("r", pop_size=4, generations=0)
    Path("mine.rle").write_text("3o!")
    for file, cause in ("r/checkpoint", "run's own files"), ("mine.rle", "also an input"):
        before = Path(file).read_bytes()
        with pytest.raises(ValueError, match=cause):
            symlife.tournament(["mine.rle", "acorn"], 1, html=file)
        with pytest.raises(ValueError, match=cause):
            symlife.hill("mine.rle", 1, html=file)
        assert Path(file).read_bytes() == before
