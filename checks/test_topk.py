import pytest
from conftest import DATA, reference, starcube

CUBE = [
    "--algo bitonic",
    "--algo exchange",
    "--algo exchange --faults 9",
    "--algo exchange --faults 8,16",
    "--algo exchange --faults 4,5",
]
DAMAGE = ["", "--faults 1,7,18 --link-fault-rate 0.04"]
KEYS = ["--random -k 1", "--random -k 6 --smallest", "--keys 9 -k 20", "--keys 400 -k 17"]


@pytest.mark.parametrize(("ports", "keys"), list(zip(["all", "single", "single", "all"], KEYS, strict=True)))
@pytest.mark.parametrize("job", CUBE)
def test_the_referee_accepts_the_cube_algorithms(referee, job, ports, keys):
    referee(f"topk --net cube:5 {job} --ports {ports} {keys}")


@pytest.mark.parametrize("job", ["--algo flood", "--algo tree --ports single"])
@pytest.mark.parametrize("faults", DAMAGE)
@pytest.mark.parametrize(("net", "keys"), list(zip(["pancake:5", "star:5", "torus:6x5", "cube:5"], KEYS, strict=True)))
def test_the_referee_accepts_the_floods(referee, net, faults, job, keys):
    referee(f"topk --net {net} {job} {faults} {keys}")


@pytest.mark.third_party
@pytest.mark.parametrize("row", reference("tables.csv"), ids=lambda row: row["column"])
def test_the_top_five_of_real_tables(row):
    run = starcube(f"topk --column {row['column']} -k 5 --net star:6 --faults 3,9", DATA / row["file"])
    assert [winner["value"] for winner in run["top"]] == pytest.approx([*map(float, row["top5"].split())])
