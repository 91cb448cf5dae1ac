"""Wall time and peak memory of whole commands."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
STARCUBE = ROOT / "target/release/starcube"
FLOOR = ROOT / "target/release/floor"

Command = Sequence[str | Path]
# A table: its header, and then each row with whether it met its targets.
Rows = Iterator[tuple[list[str], bool]]


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_bytes: int


def once(command: Command) -> Usage:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise subprocess.CalledProcessError(child.returncode, list(map(str, command)))
    return Usage(time.perf_counter() - start, usage.ru_maxrss * 1024)


def best(*commands: Command, budget: float = 8.0, most: int = 9) -> list[Usage]:
    """Each command's fastest run, of as many as fit in `budget` seconds: noise only ever adds time.

    The commands take turns, so that a slow spell of the machine falls on all of them.
    """
    start, rounds = time.perf_counter(), [[once(command) for command in commands]]
    while len(rounds) < most and (time.perf_counter() - start) * (1 + 1 / len(rounds)) < budget:
        rounds.append([once(command) for command in commands])
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]


def starcube(words: str) -> Command:
    return [STARCUBE, *words.split(), "--quiet"]


def fields(words: str) -> Any:
    """What the command prints with --json."""
    return json.loads(subprocess.check_output([*starcube(words), "--json"]))


def mpirun(ranks: int) -> list[str]:
    """Open MPI's launcher, for any number of ranks on this host's loopback alone."""
    settings = {"pml": "ob1", "btl": "self,vader", "oob_tcp_if_include": "lo", "mpi_yield_when_idle": "1"}
    flags = [word for name, value in settings.items() for word in ["--mca", name, value]]
    root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    launcher = shutil.which("mpirun.openmpi") or "mpirun"
    return [launcher, *root, "--oversubscribe", "--bind-to", "none", *flags, "-n", str(ranks)]
