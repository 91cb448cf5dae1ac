"""Times a sort from Python beside the same sort by the command, and prints a table for docs/benchmarks.md."""

import math
import sys
import time
from pathlib import Path

import numpy as np
import starcube
from measure import once

STARCUBE = Path(__file__).parent.parent / "target/release/starcube"
N = 9
ROUNDS = 9
MOST = 1.1


def report(algo: str) -> bool:
    """Prints an algorithm's row, and returns whether it met the target."""
    net = f"star:{N}"
    # The command's own random keys, in its order, so that both do the same work.
    made = starcube.sort(net=net, algo=algo)
    keys = np.empty_like(made.values)
    keys[made.order] = made.values
    command = python = math.inf
    # In turns, so that a slow spell of the machine falls on both.
    for _ in range(ROUNDS):
        command = min(command, once([STARCUBE, "sort", "--random", "--net", net, "--algo", algo, "--quiet"]).seconds)
        start = time.perf_counter()
        result = starcube.sort(keys, net=net, algo=algo)
        python = min(python, time.perf_counter() - start)
        assert result.digest == made.digest
    met = python <= MOST * command
    cells = [f"`{algo}`", f"{command:.3g}", f"{python:.3g}", f"{python / command:.2f} (at most {MOST})"]
    print(f"| {' | '.join(cells)}{'' if met else ' **missed**'} |", flush=True)
    return met


def main() -> int:
    print(f"| Sort on `star:{N}` | The command, seconds | Python, seconds | Ratio |\n|---|---|---|---|")
    met = [report(algo) for algo in ["auto", "merge-split", "selection"]]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
