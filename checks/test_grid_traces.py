import random

import pytest

STARS = {"star:3": 6, "star:4": 24, "star:5": 120, "star:6": 720}
GRIDS = {"cube:5": 32, "mesh:3x5x2": 30, "torus:4x7": 28}
ON_ANY_GRID = [
    "sort --algo merge-split",
    "sort --algo shear",
    "sort --algo selection",
    "sort --algo selection --scan chain",
    "select --median --algo sample",
    "select --quantiles 4 --algo sample --scan chain",
    "prefix --algo chain",
    "prefix --algo sweep --op min",
]
ON_STARS = ["select --median --algo sample --scan log", "prefix --algo symbol", "prefix --algo log --op max"]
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


# Each has too many keys to pile them all on one node, so that pivots are needed.
@pytest.mark.parametrize("job", ["sort --algo quick", "select --quantiles 3 --algo medians"])
@pytest.mark.parametrize(
    "setting",
    [
        "star:6 --keys 720",
        "star:5 --keys 500 --scan chain",
        "star:5 --keys 500 --scan log --ports single",
        "cube:5 --keys 700 --ports single",
        "mesh:3x5x2 --keys 400",
        "torus:4x7 --keys 400 --scan chain",
        "star:4 --keys 400 --via cube:4",
    ],
)
def test_the_referee_accepts_rounds_of_pivots(referee, job, setting):
    assert "pivots" in [phase["name"] for phase in referee(f"{job} --net {setting}")["phases"]]


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize(
    "setting",
    [
        "odd-even --net ring:9 --keys 9",
        "odd-even --net mesh:8 --keys 21",
        "odd-even --net star:4 --via ring:24 --keys 24",
        "bitonic --net cube:5 --keys 32",
        "bitonic --net cube:3 --keys 19",
        "bitonic --net star:4 --via cube:4 --keys 16",
        "snake --net mesh:8x8 --keys 64",
        "snake --net torus:5x3 --keys 40",
        "snake --net cube:2 --keys 3",
        "snake --net star:4 --via mesh:4x6 --keys 24",
    ],
)
def test_the_referee_accepts_the_textbook_sorts(referee, setting, ports):
    referee(f"sort --algo {setting} --ports {ports}")


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize("net", ["star:5", "cube:5", "torus:4x7"])
@pytest.mark.parametrize("lemma", ["copy", "sort-sample", "pack"])
def test_the_referee_accepts_the_lemmas(referee, lemma, net, ports):
    assert referee(f"lemma {lemma} --random --net {net} --ports {ports}")["hops"] > 0


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize("setting", ["star:4 --algo chain", "star:4", "cube:4", "torus:4x7"])
def test_the_referee_accepts_a_prefix_of_several_columns(referee, tmp_path, setting, ports):
    table = tmp_path / "columns.csv"
    table.write_text("a,b,c\n" + "".join(f"{row},{row / 4},{-row * row}\n" for row in range(40)))
    run = referee(f"prefix --column a --column b --column c --net {setting} --ports {ports}", table)
    assert run["totals"] == [780, 195.0, -20540]


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize("net", ["complete:9", "butterfly:3", "debruijn:4"])
@pytest.mark.parametrize("job", ["sort --random", "topk --random -k 3", "route", "route --algo valiant"])
def test_the_referee_accepts_work_on_networks_with_no_grid(referee, job, net, ports):
    referee(f"{job} --net {net} --ports {ports}")
