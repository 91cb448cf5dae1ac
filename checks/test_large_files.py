"""A file that fits in memory is read, though its text is a large part of the limit."""

import resource
import subprocess

from conftest import BINARY

NODES = 40320
CAP = 1_000_000 * 1024


def test_135_mb_of_graph6_is_read_under_a_1_gb_cap(tmp_path):
    pairs = bytearray(b"?") * (NODES * (NODES - 1) // 12)
    for node in range(1, NODES):
        # The last bit of a node's column joins it to the node before.
        group, bit = divmod(node * (node + 1) // 2 - 1, 6)
        pairs[group] += 32 >> bit
    size = bytes(63 + (NODES >> shift & 63) for shift in (12, 6, 0))
    path = tmp_path / "line.g6"
    path.write_bytes(b"~" + size + pairs + b"\n")

    done = subprocess.run(
        [BINARY, "export", path, "--to", "edgelist"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    path.unlink()
    assert done.returncode == 0, done.stderr
    edges = [line for line in done.stdout.splitlines() if not line.startswith("#")]
    assert edges == [f"{node - 1} {node}" for node in range(1, NODES)]
