"""Placements beside Scotch's."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from measure import ROOT, STARCUBE, Command, Rows


def timed(command: Command) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | {"SCOTCH_PTHREAD_NUMBER": "1"}
    )
    return done.stdout, time.perf_counter() - start


def ours(guest: Path, host: str, effort: str) -> str:
    output, seconds = timed([STARCUBE, "map", guest, host, "--effort", effort, "--json"])
    return f"{json.loads(output)['weighted_hops']:,} ({seconds:.2f})"


def scotch(guest: Path, host: str) -> str:
    """The better of its default and strict strategies that keeps load 1, scored by us: its own scorer misreports."""
    if not shutil.which("scotch_gmap"):
        return "not installed"
    kind, size = host.split(":")
    sides = size.split("x")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        graph, target, placement = (Path(folder) / name for name in ["guest.grf", "host.tgt", "out.map"])
        timed([STARCUBE, "export", guest, "--out", graph])
        target.write_text(f"hcub {size}" if kind == "cube" else f"{kind}{len(sides)}D {' '.join(sides)}")
        for strategy in [[], ["-cbq", "-b0"]]:
            try:
                seconds = timed(["scotch_gmap", "-Cd", *strategy, graph, target, placement])[1]
            except subprocess.CalledProcessError:
                continue
            score = json.loads(timed([STARCUBE, "embed", graph, host, "--map", placement, "--json"])[0])
            if score["load"] == 1:
                results.append((score["weighted_hops"], seconds))
    return "{:,} ({:.2f})".format(*min(results)) if results else "none with load 1"


def rows(data: Path | None) -> Rows:
    """The reference instances in `data`, or without them, the example."""
    yield ["Guest", "Host", "Best known", "`map`", "`--effort quick`", "Scotch"], True
    instances = [(ROOT / "examples/halo.edges", "mesh:3x3", "")]
    if data:
        with open(ROOT / "checks/reference/mapping.csv", encoding="utf-8") as file:
            instances = [(data / row["guest"], row["host"], row["best_known"]) for row in csv.DictReader(file)]
    for guest, host, best in instances:
        known = f"{int(best):,}" if best else ""
        yield [guest.stem, host, known, ours(guest, host, "1"), ours(guest, host, "quick"), scotch(guest, host)], True
