import subprocess

import networkx as nx
import pytest
from conftest import BINARY, DATA, ROOT, reference, starcube, third_party

GEANT = DATA / "graphs/Geant2012.gml"
HALO = ROOT / "examples/halo.edges"


@pytest.mark.third_party
@pytest.mark.parametrize("row", reference("graphs.csv"), ids=lambda row: row["file"])
def test_real_graph_files(row):
    info = starcube("info", DATA / row["file"])
    for field in ["nodes", "edges", "components", "diameter"]:
        assert not row[field] or info[field] == int(row[field]), field


@pytest.mark.parametrize(
    "net", ["star:4", HALO, third_party(DATA / "graphs/lesmis.graph"), third_party(DATA / "graphs/unix.gv")]
)
def test_other_tools_read_the_exports(net, tmp_path):
    info = starcube("info", net)
    counts = (info["nodes"], info["edges"])

    def export(name):
        subprocess.run([BINARY, "export", net, "--out", tmp_path / name], check=True, capture_output=True)
        again = starcube("info", tmp_path / name)
        assert (again["nodes"], again["edges"], again["diameter"]) == (*counts, info["diameter"])
        return tmp_path / name

    for graph in [nx.read_graphml(export("a.graphml")), nx.read_edgelist(export("a.edges"), data=False)]:
        assert (len(graph), graph.number_of_edges(), nx.diameter(graph)) == (*counts, info["diameter"])
    graphviz = subprocess.run(["gc", "-ne", export("a.dot")], check=True, capture_output=True, text=True)
    assert tuple(map(int, graphviz.stdout.split()[:2])) == counts
    scotch = subprocess.run(["gtst", export("a.grf")], check=True, capture_output=True, text=True)
    assert all(f"nbr={count}" in scotch.stdout for count in counts) and not scotch.stderr


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize(
    "job", ["sort --random", "select --random --median", "prefix --random", "topk --random -k 4", "route"]
)
@pytest.mark.parametrize(
    "net",
    [third_party([GEANT]), [HALO], ["star:5", "--faults", "3,40,77"], ["pancake:4"], ["nkstar:5,2"], ["ccc:3"]],
    ids=str,
)
def test_the_referee_accepts_every_job_on_any_network(referee, net, job, ports):
    referee(f"{job} --ports {ports} --net", *net)
