"""Time and memory of whole commands, beside the speed floor and the peers."""

import math
from dataclasses import dataclass

import peers
from measure import FLOOR, Rows, best, starcube
from peers import Peer

GIB = 2**30


@dataclass(frozen=True)
class Case:
    command: str
    # The floor's job, and the most that the command may take as a multiple of it.
    floor: tuple[str, float] | None = None
    # A peer's job, and how many times faster the command must be.
    peer: tuple[Peer, float] | None = None
    # Another command, which must take no less time.
    rival: str | None = None
    most_bytes: int | None = None


CASES = [
    Case("sort --random --net star:10 --algo merge-split", floor=("sort:3628800", 10)),
    Case("sort --random --net star:10 --algo selection", floor=("sort:3628800", 80)),
    Case("sort --random --net star:10 --algo quick"),
    Case("sort --random --net star:10 --algo sample", rival="sort --random --net star:10 --algo quick"),
    *(
        Case(f"sort --random --net star:11 --algo {algo}", most_bytes=100 * math.factorial(11))
        for algo in ["shear", "selection", "quick", "sample"]
    ),
    Case("sort --keys 3628800 --net star:4 --algo selection", floor=("sort:3628800", 200)),
    Case("prefix --random --net star:12", most_bytes=10 * GIB),
    Case("route --net star:10", floor=("star:10", 1)),
    Case("route --net cube:22", floor=("cube:22", 1)),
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
    Case("info pancake:9 --layers", peer=(Peer("rustworkx", lambda folder: peers.rustworkx(9)), 0)),
    Case("info pancake:10 --layers", floor=("star:10", 0.5)),
    Case("info pancake:12 --layers", most_bytes=2 * GIB),
]


def rows(only: str) -> Rows:
    yield ["Command", "Seconds", "Peak MiB", "Against the target"], True
    for case in CASES:
        if only in case.command:
            yield row(case)


def row(case: Case) -> tuple[list[str], bool]:
    met, targets = True, []
    if case.floor:
        job, most = case.floor
        usage, floor = best(starcube(case.command), [FLOOR, job], budget=20)
        ratio = usage.seconds / floor.seconds
        met &= ratio <= most
        targets.append(f"{ratio:.2f} x `{job}` (at most {most:g})")
    elif case.rival:
        usage, rival = best(starcube(case.command), starcube(case.rival), budget=60)
        met &= usage.seconds <= rival.seconds
        targets.append(f"{usage.seconds / rival.seconds:.2f} x `{case.rival.split()[-1]}` (at most 1)")
    else:
        (usage,) = best(starcube(case.command))
    if case.peer:
        peer, least = case.peer
        if (seconds := peer.seconds()) is None:
            targets.append(f"{peer.name} is not installed")
        else:
            met &= seconds / usage.seconds >= least
            targets.append(f"{seconds / usage.seconds:,.0f} times faster than {peer.name}")
            targets[-1] += f" (at least {least:g})" if least else ""
    if case.most_bytes:
        met &= usage.peak_bytes <= case.most_bytes
        targets.append(f"{usage.peak_bytes / case.most_bytes:.0%} of {case.most_bytes / GIB:.2f} GiB")
    cells = [f"`{case.command}`", f"{usage.seconds:.3g}", f"{usage.peak_bytes / 2**20:,.0f}", "; ".join(targets)]
    return cells, met
