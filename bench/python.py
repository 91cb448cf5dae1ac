"""A sort from Python beside the same sort by the command."""

import importlib.util
import math
import time

from measure import Rows, once, starcube

NET = "star:9"
MOST = 1.1


def rows() -> Rows:
    yield [f"Sort on `{NET}`", "The command, seconds", "Python, seconds", "Ratio"], True
    if importlib.util.find_spec("starcube"):
        yield from map(row, ["auto", "merge-split", "selection"])
    else:
        yield ["The Python package is not installed", "", "", ""], True


def row(algo: str) -> tuple[list[str], bool]:
    from starcube import sort

    # The command's own random keys, in its order, so that both do the same work.
    made = sort(net=NET, algo=algo)
    keys = made.values.copy()
    keys[made.order] = made.values
    command = python = math.inf
    # In turns, so that a slow spell of the machine falls on both.
    deadline = time.perf_counter() + 30
    while time.perf_counter() < deadline:
        command = min(command, once(starcube(f"sort --random --net {NET} --algo {algo}")).seconds)
        start = time.perf_counter()
        result = sort(keys, net=NET, algo=algo)
        python = min(python, time.perf_counter() - start)
        assert result.digest == made.digest
    cells = [f"`{algo}`", f"{command:.3g}", f"{python:.3g}", f"{python / command:.2f} (at most {MOST})"]
    return cells, python <= MOST * command
