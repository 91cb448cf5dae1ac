"""The referee on the algorithms that rank samples by multicast, and on selection by sorting."""

import pytest

# Each has too many keys to rank them all at once.
CROWDED = ["star:5 --keys 2000", "cube:6 --keys 4000", "torus:4x5x3 --keys 3000"]
PORTS = ["all", "single"]
JOBS = {"sort --algo sample": "descend", "select --quantiles 3 --algo floyd-rivest": "count"}


def phases(run):
    return [phase["name"] for phase in run["phases"]]


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("setting", CROWDED)
@pytest.mark.parametrize("job", JOBS)
def test_the_referee_accepts_splitters_and_pivots(referee, job, setting, ports):
    assert JOBS[job] in phases(referee(f"{job} --net {setting} --ports {ports}"))


@pytest.mark.parametrize("job", [*JOBS, "select --quantiles 9 --algo sort"])
@pytest.mark.parametrize(
    "setting",
    [
        "star:5 --keys 120",
        "star:5 --keys 30 --scan log --ports single",
        "mesh:3x5x2 --keys 400 --scan chain",
        "star:4 --keys 400 --via cube:4",
        "pancake:4 --keys 300 --ports single",
        "cube:5 --keys 200 --faults 3",
    ],
)
def test_the_referee_accepts_other_grids_and_loads(referee, job, setting):
    referee(f"{job} --net {setting}")


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("setting", CROWDED)
def test_many_ranks_turn_to_sorting(referee, setting, ports):
    assert referee(f"select --quantiles 500 --net {setting} --ports {ports}")["algo"] == "sort"


@pytest.mark.parametrize("job", JOBS)
def test_the_referee_accepts_equal_keys(referee, tmp_path, job):
    table = tmp_path / "keys.csv"
    table.write_text("key\n" + "7\n" * 4000)
    assert JOBS[job] in phases(referee(f"{job} --net star:4", table))
