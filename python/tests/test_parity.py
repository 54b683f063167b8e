"""Each verb gets one request through the command and through Python, and must give one result."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import symlife

MODEL_S = Path(__file__).parents[2] / "crates" / "cli" / "tests" / "data" / "model-s"
RUN = {"pop_size": 12, "elite_size": 4, "num_generations": 3, "prob_fusion": 0.2, "borders": True}
DESIGN = "replicates = 2\npop_size = 6\nnum_generations = 1\n[grid]\nlayer = [1, 2]\n"


def plain(result):
    """Without the arrays and genomes that Python adds."""
    if isinstance(result, dict):
        return {key: plain(value) for key, value in result.items() if key not in ("scores", "genome")}
    return [plain(item) for item in result] if isinstance(result, list) else result


@pytest.fixture
def run():
    return symlife.evolve("run", rng_seed=3, **RUN)


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        ("play acorn glider --trials 50 --rng-seed 1", lambda: symlife.play("acorn", "glider", 50, rng_seed=1)),
        ("play block tub --exact --steps 9", lambda: symlife.play("block", "tub", exact=True, steps=9)),
        ("play acorn tub --pick red --rng-seed 2", lambda: symlife.play("acorn", "tub", pick="red", rng_seed=2)),
        (
            "play acorn tub --box 8x8 --pair 2,1 --curves --trials 9 --rng-seed 1",
            lambda: symlife.play("acorn", "tub", 9, box=(8, 8), pair=(2, 1), curves=True, rng_seed=1),
        ),
        ("play run:1 run:0 --as-played", lambda: symlife.play("run:1", "run:0", as_played=True)),
        (
            "tournament acorn run:elite pulsar --trials 9 --max-side 12 --scoring total --rng-seed 1",
            lambda: symlife.tournament(["acorn", "run:elite", "pulsar"], 9, max_side=12, scoring="total", rng_seed=1),
        ),
        ("hill glider --trials 10 --rng-seed 1", lambda: symlife.hill("glider", 10, rng_seed=1)),
        ("step acorn --steps 40 --torus 20x10", lambda: symlife.step("acorn", 40, torus=(20, 10))),
        ("census r-pentomino", lambda: symlife.census("r-pentomino")),
        ("roles acorn --seam 2 --steps 50", lambda: symlife.roles("acorn", 2, steps=50)),
        ("families run", lambda: symlife.families("run")),
        ("analyze run --measure area,fitness --every 2", lambda: symlife.analyze("run", ["area", "fitness"], every=2)),
        ("experiment paper --estimate --every 5", lambda: symlife.experiment_estimate("paper", every=5)),
        ("backends", symlife.backends),
    ],
)
def test_a_verb_gives_one_result(arguments, call, command, run):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = call()
    assert plain(result) == command(arguments)
    assert len(caught) == len(result["notes"] if isinstance(result, dict) else [])
    if isinstance(result, dict) and type(result).__annotations__:
        declared = {key for kind in type(result).__mro__ for key in getattr(kind, "__annotations__", {})}
        assert declared == result.keys()


def test_pages_and_posts(command):
    files = {"html": "html", "markdown": "md", "bbcode": "txt"}
    ours, terms = {key: f"a.{end}" for key, end in files.items()}, {"title": "Cup", "site": "https://example.org/"}
    cup = symlife.tournament(["acorn", "glider", "tub"], 9, box="8x8", rng_seed=1, **terms, **ours)
    flags = " ".join(f"--{key} {value}" for key, value in (terms | {k: f"b.{end}" for k, end in files.items()}).items())
    assert plain(cup) == command(f"tournament acorn glider tub --trials 9 --box 8x8 --rng-seed 1 {flags}")
    symlife.play("acorn", "tub", 9, curves=True, html="a.htm", rng_seed=1)
    command("play acorn tub --trials 9 --curves --html b.htm --rng-seed 1")
    for end in [*files.values(), "htm"]:
        assert Path(f"a.{end}").read_bytes() == Path(f"b.{end}").read_bytes()


def test_lineage_and_show(command, run):
    traced = run.lineage(first_parents=True)
    assert traced.pop("dot").startswith("digraph") and traced.pop("phylogeny_csv").startswith("id,")
    assert traced == command("lineage run:best --first-parents")
    genome, shown = symlife.Genome.read("run:best"), command("show run:best --to rle")
    assert (genome.marked_rows, genome.rule, genome.to_rle()) == (shown["marked_rows"], shown["rule"], shown["text"])


def test_evolve_and_its_champion(command, run, tables):
    ending = command("evolve --out other --rng-seed 3 --set " + " ".join(f"{key}={RUN[key]}" for key in RUN))
    assert tables("other") == tables("run")
    keys = ["generations", "games", "cell_updates", "rng_seed"]
    assert [ending[key] for key in keys] == [getattr(run, key) for key in keys]
    champion = plain(symlife.Run("other").champion())
    assert {**ending["champion"], "name": champion["name"], "backend": ending["backend"], "notes": []} == champion


def test_search(command):
    found = symlife.search("a", (4, 4), against="glider", from_="block", games=9000, rng_seed=1)
    expected = command("search --out b --box 4x4 --against glider --from block --games 9000 --rng-seed 1")
    assert plain(found) == {**expected, "path": "a"}


def test_experiment_and_report(command):
    def timeless(runs):
        return [{**run, "path": run["path"][1:], "evolution_seconds": 0, "analysis_seconds": 0} for run in runs]

    Path("design.toml").write_text(DESIGN)
    runs = symlife.experiment("design.toml", "a", rng_seed=1)
    assert timeless(runs) == timeless(command("experiment design.toml --out b --rng-seed 1")["runs"])
    assert Path("a/measures.csv").read_bytes() == Path("b/measures.csv").read_bytes()
    assert symlife.experiment_status("a") == command("experiment --out a --status")["runs"]
    page = symlife.report("a", "a.html", test="area", title="T")
    assert page.read_bytes() == Path(command("report a --out b.html --test area --title T")["path"]).read_bytes()


def test_import(command, tables):
    folder = min(log.parent for log in MODEL_S.glob("*/log-*.txt"))
    imported = symlife.import_model_s(folder, "a")
    assert imported.generations == command(f"import {folder} --out b")["generations"]
    assert tables("a") == tables("b")
    assert json.loads(Path("a/run.json").read_text()) == json.loads(Path("b/run.json").read_text())


def test_python_takes_the_spellings_that_the_command_does(command, run):
    assert symlife.analyze(run, ["past-winners", "AREA"]) == command("analyze run --measure past-winners,AREA")
    ours = symlife.play("block", "tub", exact=1, scoring="TOTAL", steps=np.float64(9))
    assert ours == command("play block tub --exact --scoring TOTAL --steps 9")
    assert symlife.step("glider", 2, torus=np.array([8, 8])) == command("step glider --steps 2 --torus 8x8")
    with pytest.raises(TypeError, match="steps"):
        symlife.step("glider", None)
    with pytest.raises(TypeError, match="rng_seed"):
        symlife.play("block", "tub", rng_seed=np.random.default_rng(1))
