from collections import Counter
from itertools import permutations

import networkx as nx
import pytest
from conftest import DATA, case, read_csv, starcube

GRIDS = ["star:5", "cube:6", "mesh:5x6", "torus:4x3x5", "ring:11"]
NETS = [*GRIDS, "pancake:5", "bubble:5"]
PORTS = ["all", "single"]


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("faults", ["", "--fault-rate 0.1 --link-fault-rate 0.15"])
@pytest.mark.parametrize("algo", ["greedy", "valiant"])
@pytest.mark.parametrize("net", NETS)
def test_the_referee_accepts_queued_routing(referee, net, algo, faults, ports):
    # The patterns take turns, so that each meets every network, algorithm, port model and kind of damage.
    jam = (algo == "greedy") ^ (ports == "all") ^ bool(faults)
    referee(
        f"route --net {net} --algo {algo} --ports {ports} {faults} --pattern {'hotspot:1,2' if jam else 'randperm'}"
    )


@pytest.mark.parametrize("ports", PORTS)
@pytest.mark.parametrize("algo", ["packing", "packing-lockstep", "sort"])
@pytest.mark.parametrize("net", GRIDS)
def test_the_referee_accepts_permutation_routing(referee, tmp_path, net, algo, ports):
    referee(f"route --net {net} --algo {algo} --ports {ports}")
    partial = tmp_path / "partial.csv"
    partial.write_text("0,10\n4,3\n9,9\n10,0\n")
    referee(f"route --net {net} --algo {algo} --ports {ports}", partial)


@pytest.mark.parametrize(("n", "most"), [(9, 3876), case(10, 5930, slow=True, name="10-5930")])
def test_packing_on_large_stars(n, most):
    lockstep, pipelined = (starcube(f"route --net star:{n} --algo {algo}") for algo in ["packing-lockstep", "packing"])
    assert pipelined["steps"] < lockstep["steps"] <= most
    assert lockstep["max_queue"] <= n


# How generator i, from 1, rearranges a permutation.
MOVES = {
    "star": lambda p, i: (p[i], *p[1:i], p[0], *p[i + 1 :]),
    "pancake": lambda p, i: (*p[i::-1], *p[i + 1 :]),
    "bubble": lambda p, i: (*p[: i - 1], p[i], p[i - 1], *p[i + 1 :]),
}


@pytest.mark.parametrize("n", range(3, 8))
@pytest.mark.parametrize("family", MOVES)
def test_distance_layers_agree_with_a_plain_search(family, n):
    graph = nx.Graph((p, MOVES[family](p, i)) for p in permutations(range(n)) for i in range(1, n))
    distances = nx.single_source_shortest_path_length(graph, tuple(range(n))).values()
    info = starcube(f"info {family}:{n} --layers")
    assert dict(enumerate(info["layers"])) == Counter(distances)
    assert (info["nodes"], info["edges"], info["diameter"]) == (len(graph), len(graph.edges), max(distances))
    assert info["mean_distance"] == pytest.approx(sum(distances) / (len(graph) - 1))


PUBLISHED = DATA / "reference/distance-layers.csv"
LAYERS = {f"{row['family']}:{row['n']}": row for row in read_csv(PUBLISHED)} if PUBLISHED.exists() else {}


@pytest.mark.third_party
@pytest.mark.parametrize("row", [case(row, slow=net == "pancake:12", name=net) for net, row in LAYERS.items()])
def test_distance_layers(row):
    info = starcube(f"info {row['family'].removesuffix('-sort')}:{row['n']} --layers")
    assert info["layers"] == [int(nodes) for nodes in row["layers"].split()]
    assert (info["nodes"], info["diameter"]) == (int(row["nodes"]), int(row["diameter"]))
    assert info["mean_distance"] == pytest.approx(float(row["mean_distance_excl_self"]), abs=1e-6)
