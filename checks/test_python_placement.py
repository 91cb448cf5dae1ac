"""Placements and tables from Python keep the ranks, machines and rows that they were given."""

import networkx as nx
import pytest
import starcube as sc
from conftest import ROOT

CASES = ROOT / "crates/starcube-cli/tests/cases"


def test_a_rankfile_goes_by_the_graphs_own_nodes(tmp_path):
    guest = nx.path_graph([4, 0, 3, 1])
    host = nx.path_graph(["n3", "n0", "n4", "n2", "n1"])
    with pytest.warns(sc.StarcubeWarning, match="spare slots to 1 rank"):
        placed = sc.map(guest, host, effort="quick", rankfile=tmp_path / "ranks", hosts=CASES / "placement/five.hosts")
    machines = [line.split("=")[1].split()[0] for line in (tmp_path / "ranks").read_text().splitlines()]
    assert sorted(machines) == sorted(host)
    assert {rank: machines[rank] for rank in guest} == placed.mapping
    assert sum(nx.shortest_path_length(host, machines[a], machines[b]) for a, b in guest.edges) == 3


@pytest.mark.parametrize("form", [nx.Graph, nx.to_scipy_sparse_array])
def test_a_hosts_weights_are_not_ignored_in_silence(form):
    host = form(nx.Graph([(0, 1, {"weight": 9}), (1, 2)]))
    with pytest.warns(sc.StarcubeWarning, match="ignored the weights of its links"):
        sc.map("mesh:3", host, effort="quick")


def test_a_table_loses_no_row(tmp_path):
    table = tmp_path / "table.csv"
    table.write_bytes(text := (CASES / "tables/in-place.csv").read_bytes())
    with pytest.warns(sc.StarcubeWarning, match="starting with #"):
        assert sc.sort(table, net="cube:1").values.tolist() == [1, 3, 5]
    with pytest.raises(sc.InputError, match="would be lost"):
        sc.sort(table, net="cube:1", out=table)
    assert table.read_bytes() == text
