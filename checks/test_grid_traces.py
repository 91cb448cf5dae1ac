import random

import pytest

STARS = {"star:3": 6, "star:4": 24, "star:5": 120, "star:6": 720}
GRIDS = {"cube:5": 32, "mesh:3x5x2": 30, "torus:4x7": 28}
ON_ANY_GRID = [
    "sort --algo merge-split",
    "sort --algo shear",
    "sort --algo selection",
    "sort --algo selection --scan chain",
    "select --median",
    "select --quantiles 4 --scan chain",
    "prefix --algo chain",
    "prefix --algo sweep --op min",
]
ON_STARS = ["select --median --scan log", "prefix --algo symbol", "prefix --algo log --op max"]
LOADS = ["fewer", "equal", "more"]


def cases():
    """Each job on each network under each port model. The loads take turns, so that each meets all three."""
    for i, net in enumerate(STARS | GRIDS):
        for j, job in enumerate(ON_ANY_GRID + (ON_STARS if net in STARS else [])):
            for k, ports in enumerate(["all", "single"]):
                if net != "star:6" or job.startswith("prefix"):
                    yield net, job, LOADS[(i + j + k) % 3], ports
                # The referee takes seconds over each of the rest, so a choice of scan is left to smaller stars.
                elif "--scan" not in job:
                    yield net, job, "fewer", ports


@pytest.mark.parametrize(("net", "job", "load", "ports"), list(cases()))
def test_the_referee_accepts(referee, tmp_path, net, job, load, ports):
    nodes = (STARS | GRIDS)[net]
    draw = random.Random(f"{net} {job} {ports}")
    keys = {
        "fewer": [draw.randrange(-4, 4) / 3 for _ in range(nodes * 2 // 5 + 1)],
        "equal": draw.sample(range(2**62), nodes),
        "more": [draw.randrange(nodes) for _ in range(nodes + nodes // 3)],
    }[load]
    table = tmp_path / "keys.csv"
    table.write_text("".join(f"{key}\n" for key in ["key", *keys]))
    referee(f"{job} --net {net} --ports {ports}", table)
