"""The jobs that are made of many runs."""

import os
from collections.abc import Sequence
from typing import Any, Literal

from starcube._arrays import as_keys
from starcube._command import Command, is_list
from starcube._errors import InputError
from starcube._networks import is_networkx, is_sparse
from starcube._results import Findings, Result, Sweep
from starcube._types import File, KeysLike, Links, NetworkLike, Nodes, TrafficLike

# The keywords that the command spells another way.
SWEEP_FLAGS = {"keys": "file", "traffic": "file", "source": "from", "destination": "to"}


def faults(
    job: Literal["topk", "route"],
    *,
    net: NetworkLike,
    size: int,
    links: bool = False,
    sample: int | None = None,
    algo: str | None = None,
    keys: KeysLike | None = None,
    column: str | int | None = None,
    count: int | None = None,
    k: int | None = None,
    smallest: bool = False,
    traffic: TrafficLike | None = None,
    pattern: str | None = None,
    scan: str | None = None,
    ports: str = "all",
    faults: Nodes | None = None,
    link_faults: Links | None = None,
    fault_rate: float = 0.0,
    link_fault_rate: float = 0.0,
    seed: int = 0,
    out: File | None = None,
    report: File | None = None,
    threads: int | None = None,
) -> Findings:
    """Runs and checks `job` under every set of `size` faulty nodes or `links`, or under a `sample` of the sets.

    They come on top of any `faults`. The other keywords are those of `topk` and `route`.
    """
    arguments = dict(locals())
    if arguments.pop("job") not in ("topk", "route"):
        raise InputError(f'job is "topk" or "route", not {job!r:.60}')
    if arguments.pop("keys" if job == "route" else "traffic") is not None:
        raise InputError("topk takes keys, and route takes traffic")
    return Command(f"faults {job}", arguments).run(Findings)


def sweep(
    job: str,
    *,
    out: File | None = None,
    plot: File | None = None,
    x: str | None = None,
    y: str | Sequence[str] | None = None,
    log: Literal["x", "y", "xy", "none"] | None = None,
    title: str | None = None,
    threads: int | None = None,
    **ranges: Any,
) -> Sweep:
    """Runs `job`, such as "sort" or "faults topk", for every combination of the values in `ranges`.

    Each of those is a keyword of the job, with one value, a list of values, or a range as text: "star:4..9",
    "0.1..0.9:0.2" or "1..1024:x4". An array of `keys` serves every run. A run that fails is a row that says why.

    The CSV file `out` gains a row after each run, and the same call resumes from it. The plot shows the columns
    `y` against `x`, with the spread over seeds, and is written to the file `plot` as SVG.
    """
    options = dict(out=out, plot=plot, x=x, y=y, log=log, title=title, threads=threads)
    command = Command(f"sweep {job}", options)
    if not isinstance(ranges.get("keys"), str | os.PathLike | None):
        command.keys = as_keys(ranges.pop("keys"), ranges.pop("column", None))
        if "count" in ranges:
            raise InputError("count is the number of random keys; give it or keys, not both")
    for name, given in ranges.items():
        values = list(given) if is_list(given) and not is_networkx(given) and not is_sparse(given) else [given]
        if not values:
            raise InputError(f"{name} has no values, so there is nothing to run")
        if any(isinstance(value, bool) for value in values[1:]):
            raise InputError(f"{name} is True or False for the whole sweep")
        for value in values:
            if is_networkx(value) or is_sparse(value):
                value = command.add_network(value, f"graph{len(command.networks) + 1}")
            if value is not None:
                command.add_flag(SWEEP_FLAGS.get(name, name), value)
    return command.run(Sweep)


def reproduce(
    *,
    full: bool = False,
    out: File | None = None,
    report: File | None = None,
    threads: int | None = None,
) -> Result:
    """Recomputes the three papers' tables and claims, with a verdict on each. `full` takes the largest sizes too."""
    return Command("reproduce", locals()).run(Result)
