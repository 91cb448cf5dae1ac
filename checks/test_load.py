"""`load` says when it has not settled, and no command blames faults for a network in pieces."""

import json
import subprocess

import pytest
from conftest import BINARY, read_csv, starcube


def run(command, cwd=None):
    return subprocess.run([BINARY, *command.split()], cwd=cwd, capture_output=True, text=True)


def point(flags):
    return starcube(f"load {flags}")["points"][0]


def test_a_backlog_that_is_still_gathering_is_reported(tmp_path):
    run("export cube:9 --out cube.txt", tmp_path)
    done = run("load --net cube.txt --algo greedy --rate 1 --steps 500 --warmup 500 --json", tmp_path)
    (only,) = json.loads(done.stdout)["points"]
    assert round(only["accepted"], 2) == 0.19 and not only["settled"]
    assert "not settled; raise --warmup" in done.stderr


def test_a_saturated_point_settles_where_its_busiest_link_fills():
    capacity = 1 / starcube("route --net star:4 --pattern inverse")["congestion"]
    short, long = (point(f"--net star:4 --pattern inverse --rate 0.6 --warmup {n} --steps {n}") for n in [1000, 4000])
    assert short["accepted"] > 1.05 * capacity and not short["settled"]
    assert long["accepted"] == pytest.approx(capacity, rel=0.01) and long["settled"]


def test_a_network_that_is_still_filling_is_marked_in_the_table():
    done = run("load --net mesh:8x8 --rate 0.45 --warmup 0 --steps 20")
    header, row = (line.split() for line in done.stdout.split("\n\n")[1].splitlines())
    assert (header[-2:], row[-2:]) == (["saturated", "settled"], ["no", "no"])


@pytest.mark.parametrize("net", ["mesh:8x8", "ring:16", "star:4", "cube:5 --ports single"])
def test_steady_runs_raise_no_alarm(net):
    for seed in range(5):
        points = starcube(f"load --net {net} --rate 0.01,0.1,0.2 --warmup 300 --steps 300 --seed {seed}")["points"]
        assert all(point["settled"] for point in points)


def test_a_sweep_records_what_has_not_settled(tmp_path):
    done = run("sweep load --net mesh:8x8 --rate 0.3 --warmup 0,500 --steps 20 --out s.csv", tmp_path)
    assert [row["settled"] for row in read_csv(tmp_path / "s.csv")] == ["false", "true"]
    assert done.stderr.count("not settled") == 1


@pytest.mark.parametrize("command", ["route --pattern all-to-all", "load --rate 0.5 --steps 99", "sort --random"])
def test_a_network_in_pieces_is_named_as_the_cause(tmp_path, command):
    (tmp_path / "two.txt").write_text("0 1\n1 2\n2 0\n3 4\n4 5\n5 3\n")
    alone = run(f"{command} --net two.txt", tmp_path).stderr
    assert "pieces, which cuts off" in alone and "faults" not in alone
    assert "in pieces even without its faults" in run(f"{command} --net two.txt --link-faults 0-1", tmp_path).stderr
    assert "faults cut off" in run(f"{command} --net ring:6 --link-faults 0-1,3-4", tmp_path).stderr
