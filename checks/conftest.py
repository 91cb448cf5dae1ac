"""Checks of the release build against an independent referee and published data.

They need the folder that STARCUBE_SHARED names, so they run from .ci/run and not from cargo.
"""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("STARCUBE_SHARED", ROOT.parent / "shared"))
BINARY = os.environ.get("STARCUBE", ROOT / "target/release/starcube")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the largest cases, which take minutes")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only under --slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("it needs --slow")


def case(*values, slow, name):
    return pytest.param(*values, marks=[pytest.mark.slow] if slow else [], id=name)


def starcube(command, *paths):
    """Runs a command with --json, and returns the object."""
    done = subprocess.run([BINARY, *command.split(), *paths, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def reference(name):
    return read_csv(SHARED / "data/reference" / name)


@pytest.fixture
def referee(tmp_path):
    """Traces a command, has the referee replay it, and compares its totals with the fast run's."""

    def check(command, *paths):
        trace = tmp_path / "trace.jsonl"
        fast = starcube(command, *paths)
        assert starcube(command, *paths, "--trace", trace) == fast
        verdict = subprocess.run([sys.executable, SHARED / "check_trace.py", trace], capture_output=True, text=True)
        assert verdict.returncode == 0, verdict.stderr
        assert verdict.stdout.endswith(f", {fast['steps']} steps, {fast['hops']} hops\n")
        trace.unlink()
        return fast

    return check
