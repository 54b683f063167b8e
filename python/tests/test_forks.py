"""A run's lock, when its writer forks. Each case has a process of its own, since pytest's must not fork."""

import os
import signal
import subprocess
import sys

import pytest

import symlife

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")

WRITER = """
import os, signal, sys, symlife
evolution = symlife.Evolution("run", pop_size=6, num_generations=3, rng_seed=1, threads=1)
evolution.step()
"""


def test_a_forked_child_neither_writes_nor_unlocks() -> None:
    script = """
if os.fork() == 0:
    with evolution:
        try:
            evolution.step()
        except RuntimeError as error:
            print(error)
    sys.exit()
assert os.wait()[1] == 0
try:
    symlife.Evolution("run", threads=1)
except RuntimeError as error:
    print(error)
evolution.step()
evolution.close()
"""
    done = subprocess.run([sys.executable, "-c", WRITER + script], capture_output=True, text=True, check=True)
    assert "was forked" in done.stdout and "is locked" in done.stdout
    with symlife.Evolution("run", threads=1) as evolution:
        assert evolution.births == 2


def test_a_dead_writers_child_does_not_keep_the_lock() -> None:
    script = """
evolution.save()
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
os.kill(os.getpid(), signal.SIGKILL)
"""
    with subprocess.Popen([sys.executable, "-c", WRITER + script], stdin=subprocess.PIPE) as writer:
        assert writer.wait() == -signal.SIGKILL
        for _ in range(2):
            with symlife.Evolution("run", threads=1) as evolution:
                assert evolution.births == 1
