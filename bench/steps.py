"""Holds the randomized algorithms to their targets in steps on star:10, which takes too long for CI."""

from statistics import mean

from measure import Rows, fields

# A job, its seeds, and the most steps that it may take on average.
TARGETS = [("sort --algo quick", 1, 1600), ("select --median --algo medians", 10, 400)]


def rows() -> Rows:
    yield ["On `star:10`", "Seeds", "Mean steps"], True
    for job, seeds, most in TARGETS:
        taken = mean(fields(f"{job} --random --net star:10 --seed {seed}")["steps"] for seed in range(seeds))
        yield [f"`{job}`", str(seeds), f"{taken:,.0f} (at most {most:,})"], taken <= most
