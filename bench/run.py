"""Measures the release build beside its speed floor, and prints a table for docs/benchmarks.md."""

import argparse
import math
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import peers
from measure import Usage, best
from peers import Peer

ROOT = Path(__file__).parent.parent
RELEASE = ROOT / "target/release"
GIB = 2**30


@dataclass(frozen=True)
class Case:
    command: str
    # The floor's job, and the most that the command may take as a multiple of it.
    floor: tuple[str, float] | None = None
    # A peer's job, and how many times faster the command must be.
    peer: tuple[Peer, float] | None = None
    most_bytes: int | None = None


CASES = [
    Case("sort --random --net star:10 --algo merge-split", floor=("sort:3628800", 40)),
    Case("sort --random --net star:10 --algo selection", floor=("sort:3628800", 200)),
    Case("sort --random --net star:11 --algo shear", most_bytes=100 * math.factorial(11)),
    Case("sort --random --net star:11 --algo selection", most_bytes=100 * math.factorial(11)),
    Case("sort --keys 3628800 --net star:4 --algo selection", floor=("sort:3628800", 200)),
    Case("prefix --random --net star:12", most_bytes=10 * GIB),
    Case("route --net star:10", floor=("star:10", 2)),
    Case("route --net cube:22", floor=("cube:22", 2)),
    Case("route --net cube:16", peer=(Peer("CAMINOS", lambda folder: peers.caminos(folder, 16)), 300)),
    Case("route --net star:11", most_bytes=40 * math.factorial(11)),
    Case(
        "topk --random -k 8 --net cube:15 --algo exchange",
        peer=(Peer("SimGrid", lambda folder: peers.simgrid(folder, 15, 8)), 200),
    ),
    Case("topk --random -k 16 --net cube:22 --algo exchange", most_bytes=3 * GIB),
    Case("embed cube:19 star:10 --map hier --routing rcan", floor=("star:10", 1)),
    Case("embed cube:19 star:10", floor=("star:10", 1)),
    Case("embed cube:19 star:10 --map mnonh --routing balanced", floor=("star:10", 20)),
    Case("reproduce"),
    Case("info pancake:10 --layers", floor=("star:10", 0.5)),
    Case("info pancake:12 --layers", most_bytes=2 * GIB),
]


@cache
def floor(job: str) -> Usage:
    return best([RELEASE / "floor", job])


def report(case: Case) -> bool:
    """Prints a case's row, and returns whether it met its targets."""
    usage = best([RELEASE / "starcube", *case.command.split(), "--quiet"])
    met, targets = True, []
    if case.floor:
        job, most = case.floor
        ratio = usage.seconds / floor(job).seconds
        met &= ratio <= most
        targets.append(f"{ratio:.2f} x `{job}` (at most {most:g})")
    if case.peer:
        peer, least = case.peer
        if (seconds := peer.seconds()) is None:
            targets.append(f"{peer.name} is not installed")
        else:
            met &= seconds / usage.seconds >= least
            targets.append(f"{seconds / usage.seconds:,.0f} times faster than {peer.name} (at least {least:g})")
    if case.most_bytes:
        met &= usage.peak_bytes <= case.most_bytes
        targets.append(f"{usage.peak_bytes / case.most_bytes:.0%} of {case.most_bytes / GIB:.2f} GiB")
    cells = [f"`{case.command}`", f"{usage.seconds:.3g}", f"{usage.peak_bytes / 2**20:,.0f}", "; ".join(targets)]
    print(f"| {' | '.join(cells)}{'' if met else ' **missed**'} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("floor", type=Path, help="the floor's source, bare_loop.rs")
    parser.add_argument("--only", default="", help="run the cases whose command holds this text")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    subprocess.run(["rustc", "-O", "-Ctarget-cpu=native", args.floor, "-o", RELEASE / "floor"], check=True)
    print("| Command | Seconds | Peak MiB | Against the target |\n|---|---|---|---|")
    met = [report(case) for case in CASES if args.only in case.command]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
