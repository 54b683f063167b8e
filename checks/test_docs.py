"""Runs the examples of the README and docs/, each page in a new folder, with the command in $SYMLIFE.

`sh` blocks must succeed. A `console` block must print what it shows, so it is run in full. A `toml` block is the page's
study.toml. The `python` blocks of a page are one program. The tables below hold every exception.
"""

import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {file.relative_to(ROOT).with_suffix("").as_posix(): file.read_text(encoding="utf-8") for file in FILES}

# These build, install or serve the checkout. Only the paths that they name are checked.
NOT_RUN = r"cargo (?!run)|pip |scripts/|bench/|python3 (bench/|-m http\.server)"
# These never end, or need a cluster or a GPU. Only their flags are checked.
FLAGS_ONLY = r"symlife (serve|.*--slurm|.*--backend gpu)"
TINY = "--set pop_size=12 --set elite_size=3 --set steps=20"
# How an `sh` command is made quick and repeatable.
SHORTER = [
    (r"^cargo run --release --", "symlife"),
    (r" --(pop-size|elite-size|steps|games|trials) \d+", ""),
    (r"symlife evolve", rf"\g<0> {TINY}"),
    (r"symlife experiment \$?\w\S*", rf"\g<0> {TINY}"),
    (r"symlife experiment(?!.*--replicates) \$?\w\S*", r"\g<0> --replicates 2 --generations 1"),
    (r"(experiment boards .*) --set steps=20", r"\1 --only-measures area"),
    (r"(?<=uncapped\.toml ).* --set steps=20", "--replicates 2 --max-cell-updates 1 --set steps=20"),
    (r"\{1\.\.12\}", "{1..2}"),
    (r"symlife search(?!.*--exhaustive)", r"\g<0> --games 100000"),
    (r"--box 4x4(?=.*--exhaustive)", "--box 3x2"),
    (r"symlife (hill|tournament)", r"\g<0> --trials 10"),
    (r"symlife (evolve|search|experiment(?= [^-]))(?!.*--rng-seed)", r"\g<0> --rng-seed 1"),
    (r"\| (dot -Tsvg|man -l -)", "| cat"),
]

FIRST = "symlife evolve --out runs/first --generations 10"
# What a page takes its reader to have.
GIVEN = {
    "docs/games": [FIRST],
    "docs/hill": ["symlife show rabbits --out my-pattern.rle"],
    "docs/measures": [FIRST, FIRST.replace("first", "second"), "symlife experiment symbiotes --out paper"],
    "docs/reports": [FIRST, "symlife experiment symbiotes --out quick", "ln -s quick sweep"],
    "docs/runs": [FIRST, "ln -s runs/first RUN"],
}


def blocks(page, *languages):
    found = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```$", PAGES[page])
    return [(language, text) for language, text in found if not languages or language in languages]


def commands(page):
    """Each command, with the output that the page shows for it, if it does."""
    for language, text in blocks(page, "sh", "console"):
        if language == "console":
            yield from re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text)
        else:
            lines = re.sub(r"(?m)(^| +)# .*| \\\n +(?= )", "", text).splitlines()
            yield from ((line, None) for line in lines if line)


def shortened(command):
    for pattern, replacement in SHORTER:
        command = re.sub(pattern, replacement, command)
    return command


@pytest.fixture
def run(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/symlife").symlink_to(Path(shutil.which(os.environ["SYMLIFE"])).resolve())
    for folder in ("crates", "results"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{tmp_path}/bin:{os.environ['PATH']}"
    environment = os.environ | {"HOME": str(tmp_path), "PATH": path, "SYMLIFE": "symlife"}

    def run(command, fails=False):
        shell = ["bash", "-eo", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=tmp_path, env=environment, input="", capture_output=True, text=True)
        assert (done.returncode != 0) == fails, f"{command}\n{done.stderr}"
        return done

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "console")])
def test_commands(page, run, tmp_path):
    for _, text in blocks(page, "toml"):
        (tmp_path / "study.toml").write_text(text, encoding="utf-8")
    for command in GIVEN.get(page, []):
        run(shortened(command))
    for command, shown in commands(page):
        if re.match(NOT_RUN, command):
            assert all((ROOT / path).exists() for path in re.findall(r"\b(?:scripts|bench|crates)/\S+", command))
        elif re.match(FLAGS_ONLY, command):
            run(f"{command} --help")
        elif shown is None:
            run(shortened(command))
        elif command.startswith("cat "):
            (tmp_path / command.removeprefix("cat ")).write_text(shown, encoding="utf-8")
        else:
            done = run(command, fails=shown.startswith("error:"))
            # A page may leave out all that a command prints, but not a part.
            assert shown in ("", done.stdout, done.stdout + done.stderr, done.stderr + done.stdout), command
    if page == "docs/tutorial":
        check_tutorial(tmp_path)


def check_tutorial(folder):
    """Its quotations are from its reports, and its figure is its study's."""
    reports = [html.unescape(re.sub(r"<[^>]*>", "", file.read_text("utf-8"))) for file in folder.rglob("report.html")]
    quotations = re.findall(r"(?m)(?:^> .*\n)+", PAGES["docs/tutorial"])
    assert quotations
    for quotation in quotations:
        words = " ".join(re.sub(r"(?m)^> |\*\*", "", quotation).split())
        assert any(words in report for report in reports), words
    assert (folder / "layers/figures/strength.svg").read_bytes() == (ROOT / "docs/images/tutorial.svg").read_bytes()


def test_the_readme_shows_the_tutorials_first_run():
    [(_, shown)], (command, printed) = (
        blocks("README", "text"),
        next(one for one in commands("docs/tutorial") if one[1]),
    )
    assert shown.strip() in printed
    assert command.removeprefix("symlife").removesuffix(" --rng-seed 1") in blocks("README", "sh")[0][1]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / (path or f"{Path(page).name}.md")
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python(page, run, tmp_path):
    for command in GIVEN.get(page, []):
        run(shortened(command))
    program = "\n".join(text for _, text in blocks(page, "python"))
    (tmp_path / "page.py").write_text(re.sub(r"num_generations=\d+", "num_generations=1", program), encoding="utf-8")
    run(f"'{sys.executable}' page.py")


def test_no_block_escapes_by_its_label():
    assert {language for page in PAGES for language, _ in blocks(page)} <= {"sh", "console", "python", "toml", "text"}
