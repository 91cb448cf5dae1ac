import pytest
from conftest import reference, starcube

GRIDS = ["star:5", "cube:6", "mesh:5x6", "torus:4x3x5", "ring:11"]
NETS = [*GRIDS, "pancake:5", "bubble:5"]
PORTS = ["all", "single"]


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("faults", ["", "--fault-rate 0.1 --link-fault-rate 0.15"])
@pytest.mark.parametrize("algo", ["greedy", "valiant"])
@pytest.mark.parametrize("net", NETS)
def test_the_referee_accepts_queued_routing(referee, net, algo, faults, ports):
    referee(f"route --net {net} --algo {algo} --ports {ports} {faults}")
    referee(f"route --net {net} --algo {algo} --ports {ports} {faults} --pattern hotspot:1,2")


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("algo", ["packing", "packing-lockstep", "sort"])
@pytest.mark.parametrize("net", GRIDS)
def test_the_referee_accepts_permutation_routing(referee, tmp_path, net, algo, ports):
    referee(f"route --net {net} --algo {algo} --ports {ports}")
    partial = tmp_path / "partial.csv"
    partial.write_text("0,10\n4,3\n9,9\n10,0\n")
    referee(f"route --net {net} --algo {algo} --ports {ports}", partial)


def test_packing_on_star_10():
    lockstep, pipelined = (starcube(f"route --net star:10 --algo {algo}") for algo in ["packing-lockstep", "packing"])
    assert pipelined["steps"] < lockstep["steps"] <= 5930
    assert lockstep["max_queue"] <= 10


@pytest.mark.parametrize("row", reference("distance-layers.csv"), ids=lambda row: f"{row['family']}:{row['n']}")
def test_distance_layers(row):
    info = starcube(f"info {row['family'].removesuffix('-sort')}:{row['n']} --layers")
    assert info["layers"] == [int(nodes) for nodes in row["layers"].split()]
    assert (info["nodes"], info["diameter"]) == (int(row["nodes"]), int(row["diameter"]))
    assert info["mean_distance"] == pytest.approx(float(row["mean_distance_excl_self"]), abs=1e-6)
