from pathlib import Path
from typing import Any

import pytest

import symlife


def test_a_report_replaces_no_file_of_a_run(small: dict[str, Any]) -> None:
    symlife.evolve("run", num_generations=2, **small)
    before = {path: path.read_bytes() for path in Path("run").glob("*.csv")}
    with pytest.raises(ValueError, match="run's own files"):
        symlife.report("run", out="run/births.csv")
    with pytest.raises(ValueError, match="run's own files"):
        symlife.report("run", figures="run", measures="generations")
    assert before == {path: path.read_bytes() for path in Path("run").glob("*.csv")}
    assert symlife.report("run", "new/page.html").is_file()


def test_deep_runs_are_measured_by_strength_too(small: dict[str, Any]) -> None:
    for run in ("deep/1", "deep/a/b/c/d/2"):
        symlife.evolve(run, num_generations=0, **small)
    assert [row["measure"] for row in symlife.analyze("deep")].count("strength") == 2
    with pytest.warns(UserWarning, match="without borders"):
        symlife.families("deep")


def test_the_first_parents_of_founders_form_one_tree(small: dict[str, Any]) -> None:
    run = symlife.evolve("run", num_generations=0, **small)
    lineage = run.lineage([0, 1, 2], first_parents=True)
    assert lineage.roots == [0, 1, 2] and lineage.phylogeny_csv.count("[none]") == 1
