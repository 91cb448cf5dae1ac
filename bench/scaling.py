"""What a second thread and vector instructions gain, and what a larger network costs for each hop."""

from measure import Rows, best, fields, starcube

ROUTE, MERGE_SPLIT, SELECTION = "route", "sort --random --algo merge-split", "sort --random --algo selection"


def rows() -> Rows:
    yield ["Command", "Comparison", "Ratio"], True
    for job in [f"{job} --net star:10" for job in [ROUTE, MERGE_SPLIT, SELECTION]] + ["route --net cube:22"]:
        one, two = best(*(starcube(f"{job} --threads {threads}") for threads in [1, 2]), budget=20)
        gain = one.seconds / two.seconds
        yield [f"`{job}`", "Two threads against one", f"{gain:.2f} (at least 1.5)"], gain >= 1.5
    for job in [f"{job} --net star:10" for job in [ROUTE, MERGE_SPLIT]]:
        portable, chosen = best(["env", "STARCUBE_PORTABLE=1", *starcube(job)], starcube(job))
        yield [f"`{job}`", "AVX2 against the portable code", f"{portable.seconds / chosen.seconds:.2f}"], True
    for job in [ROUTE, MERGE_SPLIT]:
        runs = [f"{job} --net star:{n}" for n in [10, 11]]
        usages = best(*map(starcube, runs), budget=20)
        small, large = (usage.seconds / fields(run)["hops"] for run, usage in zip(runs, usages, strict=True))
        ratio = large / small
        yield [f"`{job}`", "Time for a hop, `star:11` against `star:10`", f"{ratio:.2f} (at most 1.5)"], ratio <= 1.5
