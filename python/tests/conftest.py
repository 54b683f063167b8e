import json
import signal
import subprocess
import sys

import pytest

SMALL = {"pop_size": 12, "elite_size": 4, "prob_fusion": 0.1, "rng_seed": 5}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small():
    return dict(SMALL)


@pytest.fixture
def command():
    """Runs the command that the wheel installs, and returns its JSON."""

    def run(arguments):
        done = subprocess.run([sys.executable, "-m", "symlife", *arguments.split(), "--json"], capture_output=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def tables(tmp_path):
    return lambda run: [(tmp_path / run / f"{name}.csv").read_bytes() for name in ("births", "elite", "generations")]


@pytest.fixture
def ctrl_c():
    """Lets SIGINT through. A background job, such as CI, starts with it ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)
