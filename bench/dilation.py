"""Placements of regular guests, where an average dilation of 1 would be perfect."""

import json
import random
import tempfile
from pathlib import Path

from mapping import timed
from measure import STARCUBE, Rows

GRIDS = [(32, 32, "cube:10"), (100, 100, "torus:22x22x22"), (316, 317, "torus:47x47x47")]


def shuffled_grid(width: int, height: int) -> str:
    """An edge list whose node numbers give nothing away."""
    nodes = width * height
    number = random.Random(0).sample(range(nodes), nodes)
    edges = [(at, at + 1) for at in range(nodes) if (at + 1) % width]
    edges += [(at, at + width) for at in range(nodes - width)]
    return "".join(f"{a} {b}\n" for a, b in sorted((number[a], number[b]) for a, b in edges))


def rows() -> Rows:
    yield ["Guest", "Host", "Average dilation", "Seconds"], True
    yield row("`cube:10`", "cube:10", "star:7")
    with tempfile.TemporaryDirectory() as folder:
        grid = Path(folder) / "grid.edges"
        for width, height, host in GRIDS:
            grid.write_text(shuffled_grid(width, height))
            yield row(f"A shuffled {width} x {height} grid", grid, host)


def row(name: str, guest: str | Path, host: str) -> tuple[list[str], bool]:
    output, seconds = timed([STARCUBE, "map", guest, host, "--json"])
    return [name, f"`{host}`", f"{json.loads(output)['avg_dilation']:.3f}", f"{seconds:.1f}"], True
