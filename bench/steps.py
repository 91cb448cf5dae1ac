"""Holds the randomized algorithms to their targets in steps on star:10, which takes too long for CI."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).parent.parent
# A job, its seeds, and the most steps that it may take on average.
TARGETS = [("sort --algo quick", 1, 1600), ("select --median --algo medians", 10, 400)]


def steps(job: str, seed: int) -> int:
    command = f"cargo run --release --quiet --bin starcube -- {job} --random --net star:10 --seed {seed} --json"
    return int(json.loads(subprocess.check_output(command.split(), cwd=ROOT))["steps"])


def main() -> int:
    missed = False
    for job, seeds, most in TARGETS:
        taken = mean(steps(job, seed) for seed in range(seeds))
        print(f"{job}: {taken:,.0f} steps (at most {most:,})", flush=True)
        missed |= taken > most
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
