"""Places the reference instances beside Scotch, and prints a table for docs/benchmarks.md."""

import argparse
import csv
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from measure import Command

STARCUBE = Path(__file__).parent.parent / "target/release/starcube"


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds reference/mapping.csv and its instances")
    data = parser.parse_args().data
    print("| Guest | Host | Best known | `map` | `--effort quick` | Scotch |\n|---|---|---|---|---|---|")
    with open(data / "reference/mapping.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            guest, host = data / row["guest"], row["host"]
            known = f"{int(row['best_known']):,}" if row["best_known"] else ""
            cells = [guest.stem, host, known, ours(guest, host, "1"), ours(guest, host, "quick"), scotch(guest, host)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
