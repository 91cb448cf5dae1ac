import pytest
from conftest import case, reference, starcube

JOBS = [
    "sort --random",
    "sort --keys 150 --algo selection",
    "select --random --quantiles 3",
    "prefix --keys 50 --algo chain",
    "prefix --random --algo sweep",
    "topk --random -k 5",
    "topk --keys 200 -k 5 --algo tree",
]
VIAS = ["--net star:5 --via cube:6", "--net star:5 --via mesh:3x4x5 --link-faults 0-1", "--net cube:6 --via torus:6x5"]


def embeddings():
    """Every row under both routings. On the largest cubes the routings take turns, unless --slow is given."""
    for index, row in enumerate(reference("embeddings.csv")):
        for turn, routing in enumerate(["can", "rcan"]):
            slow = int(row["k"]) >= 15 and (index + int(row["k"]) + turn) % 2 == 1
            yield case(row, routing, slow=slow, name=f"{row['k']}-{row['n']}-{row['nmf']}-{routing}")


@pytest.mark.parametrize(("row", "routing"), list(embeddings()))
def test_the_reference_embeddings(row, routing):
    got = starcube(f"embed cube:{row['k']} star:{row['n']} --map {row['nmf']} --routing {routing}")
    columns = {
        "dilation": "dilation",
        "dilation_vector": "dilation_vector",
        "weighted_hops": "sum_of_edge_dilations",
        "avg_dilation": "avg_dilation",
        "congestion": f"{routing}_congestion",
        "avg_congestion": f"{routing}_avg_congestion",
        "links_used": f"{routing}_links_used",
        "congestion_vector": f"{routing}_congestion_by_dim",
    }
    for field, column in columns.items():
        values = got[field] if isinstance(got[field], list) else [got[field]]
        assert values == pytest.approx([*map(float, row[column].split())], abs=1e-6, rel=0), field


@pytest.mark.parametrize("ports", ["all", "single"])
@pytest.mark.parametrize("via", VIAS)
@pytest.mark.parametrize("job", JOBS)
def test_the_referee_accepts_emulated_runs(referee, job, via, ports):
    referee(f"{job} {via} --ports {ports}")


@pytest.mark.parametrize("ports", ["all", "single"])
def test_the_referee_accepts_guest_faults(referee, ports):
    referee(f"topk --random -k 4 --net star:5 --via cube:6 --map hier --faults @12345,@21345,0 --ports {ports}")
