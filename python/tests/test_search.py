import json
import subprocess
import sys

import pytest

import symlife


def test_a_search_gives_what_the_command_gives(tmp_path):
    shares = []
    found = symlife.search(tmp_path / "a", (5, 4), against="acorn", games=20_000, rng_seed=1, progress=shares.append)
    arguments = ["--box", "5x4", "--against", "acorn", "--games", "20000", "--rng-seed", "1", "--json"]
    command = [sys.executable, "-m", "symlife", "search", "--out", tmp_path / "b", *arguments]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert found.champion.genome == symlife.Genome.read(f"{tmp_path / 'b'}:champion")
    assert (found.games, found.champion.interval) == (printed["games"], printed["champion"]["interval"])
    assert shares[-1] == 1
    assert symlife.search(tmp_path / "a") == found


def test_slips_and_flat_scores_are_told_in_pythons_words(tmp_path):
    with pytest.raises(ValueError, match="genome 1 of from_=.*does not fit box= 5x5"):
        symlife.search(tmp_path / "a", "5x5", from_="acorn")
    with pytest.raises(ValueError, match="holds no search"):
        symlife.search(tmp_path / "a", against="acorn")
    with pytest.warns(UserWarning, match="objective= ?.?share"):
        symlife.search(tmp_path / "a", "4x4", against="acorn", steps=0, games=5000)
    with pytest.warns(UserWarning, match="every genome scores 0.5"):
        symlife.evolve(tmp_path / "b", against="acorn", steps=0, pop_size=10, num_generations=1)


def test_a_search_resumes_with_its_own_settings_only(tmp_path):
    game = {"rule": "B37/S23", "objective": "share", "steps": 0}
    found = symlife.search(tmp_path, "2x2", against="glider", from_="block", games=5000, **game)
    assert found.founder == 0
    assert all(symlife.search(tmp_path, **{name: value}) == found for name, value in game.items())
    for other in [{"rule": "B3/S23"}, {"objective": "points"}, {"exhaustive": True}]:
        with pytest.raises(ValueError, match="has another"):
            symlife.search(tmp_path, **other)


def test_the_hill_ranks_a_pattern_in_its_class():
    hill = symlife.hill([[1, 1], [1, 1]], trials=50, rng_seed=1)
    assert (hill.box, hill.rank, hill.standings[-1]["name"]) == ("5x5", len(hill.standings), "challenger")
    assert (hill.same_as, symlife.hill(symlife.Genome.read("king-5"), trials=2).same_as) == (None, "king-5")
