"""Targets in steps whose runs take too long for CI."""

from statistics import mean

from measure import Rows, fields

CORNERED = "topk -k 256 --net cube:16 --faults " + ",".join(str(1 << bit) for bit in range(15))
# A name, a job, its seeds, and the most steps that it may take on average.
TARGETS = [
    ("`quick` on `star:10`", "sort --algo quick --net star:10", 1, 1600),
    ("The median by `medians` on `star:10`", "select --median --algo medians --net star:10", 10, 400),
    ("Top-256 by `flood` on `cube:16`, 15 faults round one node", f"{CORNERED} --algo flood", 1, 272),
    ("The same by `tree`, single-port", f"{CORNERED} --algo tree --ports single", 1, 900),
]


def rows() -> Rows:
    yield ["Job", "Seeds", "Mean steps"], True
    for name, job, seeds, most in TARGETS:
        taken = mean(fields(f"{job} --random --seed {seed}")["steps"] for seed in range(seeds))
        yield [name, str(seeds), f"{taken:,.0f} (at most {most:,})"], taken <= most
