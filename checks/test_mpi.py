"""starcube-mpi under a real mpirun, on loopback, against the single process."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BINARY, REFEREE, ROOT, starcube

sys.path.append(str(ROOT / "bench"))
from measure import mpirun

RANK = Path(BINARY).with_name("starcube-mpi")


def launch(ranks, command, cwd=None, env=None, program=RANK):
    line = [*mpirun(ranks), program, *command.split()]
    return subprocess.run(line, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True, timeout=120)


def shared(ranks, command, **options):
    done = launch(ranks, f"{command} --json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(ranks, command, cwd=None):
    done = launch(ranks, command, cwd)
    (message,) = [line for line in done.stderr.splitlines() if line.startswith("error:")]
    assert (done.returncode, done.stdout) == (2, "")
    return message


def write_parts(folder, *texts):
    for rank, text in enumerate(texts):
        (folder / f"part-{rank}.csv").write_text(text)


def joined(folder, ranks):
    parts = [(folder / f"out-{rank}.csv").read_text().splitlines(keepends=True) for rank in range(ranks)]
    assert len({part[0] for part in parts}) == 1
    return parts[0][0] + "".join(line for part in parts for line in part[1:])


JOBS = ["sort --random", "select --keys 999 --quantiles 4", "prefix --random", "topk --random -k 9", "route"]
RUNS = [f"{job} --net {net} --seed 3" for job in JOBS for net in ["star:6", "cube:7", "torus:5x6x4"]]


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 7])
@pytest.mark.parametrize("command", [*RUNS, "topk --random -k 9 --net cube:7 --faults 3,70 --algo exchange"])
def test_ranks_agree_with_one_process(command, ranks):
    assert shared(ranks, command) == starcube(command)


@pytest.mark.parametrize(
    "command",
    [
        "topk --random -k 9 --net star:6 --fault-rate 0.05 --link-faults 0-1",
        "sort --random --net star:8 --algo quick --threads 2",
        "sort --random --net star:8 --algo sample --threads 2",
        "select --random --net star:7 --median --algo floyd-rivest --ports single",
        "sort --random --net star:5 --via cube:5 --ports single",
        "sort --keys 100 --net mesh:5x7 --algo snake",
        "sort --random --net ring:20 --algo odd-even",
        "sort --random --net cube:6 --algo bitonic",
        "route --net debruijn:6",
    ],
)
def test_other_flags_work_alike(command):
    assert shared(3, command) == starcube(command)


def test_several_columns_are_scanned_from_parts(tmp_path):
    rows = [f"{row},{row / 8}\n" for row in range(50)]
    write_parts(tmp_path, "a,b\n" + "".join(rows[:7]), "a,b\n" + "".join(rows[7:]))
    (tmp_path / "whole.csv").write_text("a,b\n" + "".join(rows))
    job = "prefix --column a --column b --net star:4"
    alone = starcube(job, tmp_path / "whole.csv", "--out", tmp_path / "whole-out.csv")
    assert shared(2, f"{job} part-{{rank}}.csv --out out-{{rank}}.csv", cwd=tmp_path) == alone
    assert joined(tmp_path, 2) == (tmp_path / "whole-out.csv").read_text()


def test_many_keys_at_a_node_sort_in_bulk_or_with_a_warning():
    command = "sort --keys 70000 --net cube:2 --algo merge-split --out -"
    done = launch(4, command)
    assert done.stdout == subprocess.run([BINARY, *command.split()], capture_output=True, text=True).stdout
    assert "warning" not in done.stderr
    assert launch(2, "sort --keys 2100 --net cube:1").stderr.count("--algo merge-split") == 1


def test_long_messages_are_split():
    command = "sort --random --net star:6 --algo selection"
    assert shared(3, command, env={"STARCUBE_MESSAGE_BYTES": "24"}) == starcube(command)


@pytest.mark.parametrize("job", ["sort", "prefix", "topk -k 4", "select --median"])
def test_parts_are_their_concatenation(job, tmp_path):
    rows = ['a,7\n"b, c",3\nd,NA\ne,7\nf,-1\n', "", "g,2.5\nh,\n", "i,3\n"]
    write_parts(tmp_path, *("name,size\n" + part for part in rows))
    (tmp_path / "whole.csv").write_text("name,size\n" + "".join(rows))
    job += " --column size --net cube:2"
    expected = starcube(job, tmp_path / "whole.csv", "--out", tmp_path / "expected.csv")
    text = (tmp_path / "expected.csv").read_text()

    assert shared(4, job + " part-{rank}.csv --out out-{rank}.csv", cwd=tmp_path) == expected
    if job.startswith(("sort", "prefix")):
        assert joined(tmp_path, 4) == text
    else:
        assert [(tmp_path / f"out-{rank}.csv").read_text() for rank in range(4)] == [text] * 4
    assert shared(3, job + " whole.csv --out one.csv", cwd=tmp_path) == expected
    assert (tmp_path / "one.csv").read_text() == text


@pytest.mark.parametrize(
    "parts",
    [
        ["x\n1,5\n", "x\n1.250\n", "x\n7\n"],
        ["x\n2.5\n", 'x\n"1,250"\n', ""],
        ["name;x\na;1,250\n", "name;x\nb;2,5\n", "name;x\nc;NA\n"],
        ["name,x\na,NA\nb,\n", "name,x\nc,3\n", "name,x\n7,1\n"],
        ["name,x\na,4\n", "b,NA\nc,NA\n", "5,2\n"],
        ["2,5\n3\n", "1,5\n", "4,5\n6,5\n"],
        ["", "name,x\n", "a,9\nb,2\n"],
        ["a,4\nb,1\nc,8\n", "d,NA\n", "5,2\n"],
    ],
)
def test_small_parts_are_read_as_the_whole_would_be(parts, tmp_path):
    write_parts(tmp_path, *parts)
    lines = "".join(parts).splitlines(keepends=True)
    (tmp_path / "whole.csv").write_text(lines[0] + "".join(line for line in lines[1:] if line != lines[0]))
    expected = starcube("sort --net cube:2", tmp_path / "whole.csv", "--out", tmp_path / "expected.csv")
    (tmp_path / "out-1.csv").write_text("an old part")
    assert shared(3, "sort --net cube:2 part-{rank}.csv --out out-{rank}.csv", cwd=tmp_path) == expected
    assert joined(tmp_path, 3) == (tmp_path / "expected.csv").read_text()
    assert not list(tmp_path.glob(".*"))


def test_traffic_in_parts_is_traced_and_reported_by_rank_0(tmp_path):
    write_parts(tmp_path, "23,0,2\n4,5,1\n", "0,23,3\n")
    (tmp_path / "whole.csv").write_text("23,0,2\n4,5,1\n0,23,3\n")
    job = "route --net star:4 --algo valiant"
    expected = starcube(job, tmp_path / "whole.csv", "--out", tmp_path / "expected.csv")
    outputs = "--out one.csv --trace trace.jsonl --report run.html"
    assert shared(2, f"{job} part-{{rank}}.csv {outputs}", cwd=tmp_path) == expected
    assert (tmp_path / "one.csv").read_text() == (tmp_path / "expected.csv").read_text()
    assert expected["digest"] in (tmp_path / "run.html").read_text()
    subprocess.run([sys.executable, REFEREE, tmp_path / "trace.jsonl"], check=True)


@pytest.mark.parametrize(
    ("parts", "ranks", "expected"),
    [
        (["x\n1\n", "x\n2\n", "x\n3\n4\nfive\n6\n"], 3, ["rank 2: ", "part-2.csv", "five"]),
        (["x\n1\n", "y\n2\n"], 2, ["rank 1: ", "same header"]),
        (["1\n", "y\n2\n"], 2, ["rank 1: ", "rank 0's part has no header"]),
        (["x\n1,5\n", "x\n2.5\n"], 2, ["part-0.csv", "part-1.csv", "--decimal"]),
        (["a,x\nb,1\nc,NA\n", "a,x\n4,NA\n5,NA\n"], 2, ["several columns"]),
        (["x\nNA\n", "x\nNA\n"], 2, ["no row has a value"]),
        (["1\n", "2\n"], 3, ["rank 2: ", "part-2.csv", "one rank for each part"]),
        (["1\n", "2\n", "3\n"], 2, ["part-2.csv", "one rank for each part"]),
    ],
)
def test_bad_parts_stop_every_rank_with_one_message(parts, ranks, expected, tmp_path):
    write_parts(tmp_path, *parts)
    message = refusal(ranks, "sort part-{rank}.csv --net cube:2 --out out-{rank}.csv", tmp_path)
    assert all(words in message for words in expected), message
    assert len(list(tmp_path.iterdir())) == len(parts)


def test_usage_is_refused_once():
    assert "--net" in refusal(3, "sort --random")
    assert "use starcube info" in refusal(2, "info star:4")
    assert "one rank's share of a sort" in refusal(2, "sort --random --net star:13")


def test_another_mpis_launcher_is_noticed():
    done = subprocess.run([RANK, "route", "--net", "star:4"], env=os.environ | {"PMI_SIZE": "4"}, capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"each runs alone" in done.stderr


def test_a_killed_rank_leaves_no_output(tmp_path):
    command = "sort --random --net star:10 --algo selection --out out-{rank}.csv"
    job = subprocess.Popen([*mpirun(3), RANK, *command.split()], cwd=tmp_path, stdout=subprocess.PIPE)
    while len(list(tmp_path.iterdir())) < 3:
        assert job.poll() is None
        time.sleep(0.02)
    ranks = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
    os.kill(int(ranks[1]), signal.SIGKILL)
    assert job.wait(timeout=60) != 0
    assert not list(tmp_path.glob("out-*"))


def test_the_example_sorts_on_a_communicator_of_its_own():
    done = launch(5, "", program=RANK.parent / "examples/scores")
    assert done.returncode == 0, done.stderr
    lines = sorted(done.stdout.splitlines())
    had, has = (
        [json.loads(line[line.index(word) + 4 :].split("]")[0] + "]") for line in lines] for word in ["had", "has"]
    )
    assert len(lines) == 4
    assert [key for part in has for key in part] == sorted(key for part in had for key in part)
