"""Wall time and peak memory of whole commands."""

import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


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


def best(command: Command, budget: float = 6.0, most: int = 9) -> Usage:
    """The fastest of as many runs as fit in `budget` seconds: noise only ever adds time."""
    runs = [once(command)]
    while len(runs) < most and sum(run.seconds for run in runs) + runs[0].seconds < budget:
        runs.append(once(command))
    return min(runs, key=lambda run: run.seconds)


def mpirun(ranks: int) -> list[str]:
    """Open MPI's launcher, for any number of ranks on this host's loopback alone."""
    settings = {"pml": "ob1", "btl": "self,vader", "oob_tcp_if_include": "lo", "mpi_yield_when_idle": "1"}
    flags = [word for name, value in settings.items() for word in ["--mca", name, value]]
    root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    launcher = shutil.which("mpirun.openmpi") or "mpirun"
    return [launcher, *root, "--oversubscribe", "--bind-to", "none", *flags, "-n", str(ranks)]
