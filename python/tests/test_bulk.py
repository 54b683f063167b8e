import numpy as np
import pytest

import symlife

GENOMES = (np.random.default_rng(1).random((6, 5, 5)) < 0.4).astype(np.uint8)


def test_one_pair_has_the_games_of_play():
    played = symlife.games("acorn", "r-pentomino", 50, rng_seed=4)
    contest = symlife.play("acorn", "r-pentomino", 50, rng_seed=4)
    assert played.points.shape == (1, 50)
    assert [(played.points == points).sum() for points in (1, 0.5)] == [contest.red_wins, contest.ties]


def test_points_counts_and_boards_agree():
    played = symlife.games(GENOMES, GENOMES[::-1], 4, rng_seed=1, boards=True)
    assert played.opening.shape == played.final.shape == (6, 4, 15, 30)
    growth = []
    for state, counts in [(1, played.red), (2, played.blue)]:
        assert np.array_equal((played.final == state).sum(axis=(2, 3)), counts)
        growth.append(np.maximum(counts - (played.opening == state).sum(axis=(2, 3)), 0))
    assert np.array_equal(played.points, (np.sign(growth[0] - growth[1]) + 1) / 2)

    stepped = symlife.step(played.opening.reshape(-1, 15, 30), 270, torus=True)
    assert np.array_equal(stepped.boards.reshape(played.final.shape), played.final)
    assert np.array_equal(stepped.red, played.red.ravel())


def test_one_genome_meets_all_of_the_other_side_in_games_of_their_own():
    alone, repeated = (symlife.games(reds, GENOMES, 8, rng_seed=2) for reds in ("acorn", ["acorn"] * 6))
    assert np.array_equal(alone.red, repeated.red)
    twice = symlife.games(["acorn"] * 2, "rabbits", 8, rng_seed=2)
    assert not np.array_equal(twice.red[0], twice.red[1])


def test_a_panel_gives_rows_against_columns():
    scores = symlife.score_matrix(["acorn", "block"], 2000, against=["r-pentomino", "glider", "acorn"], rng_seed=3)
    for row, red in enumerate(["acorn", "block"]):
        for column, blue in enumerate(["r-pentomino", "glider", "acorn"]):
            assert scores[row, column] == pytest.approx(symlife.play(red, blue, exact=True).red_score, abs=0.045)
    fewer = symlife.score_matrix(["acorn"], 2000, against=["r-pentomino", "glider"], rng_seed=3, threads=1)
    assert np.array_equal(fewer, scores[:1, :2])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: symlife.games(GENOMES[:2], GENOMES[:3]), "reds has 2 genomes and blues has 3"),
        (lambda: symlife.games([], GENOMES), "reds"),
        (lambda: symlife.score_matrix(GENOMES, against=[]), "against"),
        (lambda: symlife.games(["acorn", "block"], "block", boards=True), "give one torus"),
        (lambda: symlife.games("acorn", "block", 10**9), "at most"),
        (lambda: symlife.step(GENOMES, 1), "torus"),
        (lambda: symlife.step(GENOMES, 1, torus="4x4"), "does not fit"),
        (lambda: symlife.step([GENOMES[0], GENOMES[0, :4]], 1, torus=True), "shape"),
    ],
)
def test_shapes_that_do_not_match_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_margin_and_turns_do_not_change_the_canonical_form():
    glider = symlife.Genome.read("glider")
    padded = glider.padded(7, 5)
    assert (padded.shape, padded.trimmed()) == ((5, 7), glider)
    assert symlife.Genome(np.rot90(padded.to_numpy())).canonical() == glider.canonical()
    with pytest.raises(ValueError, match="2 x 5"):
        glider.padded(2, 5)


def test_the_curves_end_at_the_means_of_the_games():
    # More games than are stepped at once, on a board where a turn matters.
    terms = {"rng_seed": 7, "torus": (22, 9), "steps": 130}
    curves = symlife.play("acorn", "rabbits", 1100, curves=True, **terms).curves
    games = symlife.games("acorn", "rabbits", 1100, boards=True, **terms)
    assert (curves.step[-1], curves.red[-1], curves.blue[-1]) == (130, games.red.mean(), games.blue.mean())
    for state, alone in enumerate([curves.red_alone, curves.blue_alone], 1):
        assert alone[-1] == symlife.step(games.opening[0] == state, 130, torus=True).population.mean()
