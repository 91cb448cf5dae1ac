"""starcube-mpi beside the single process, and its top-k beside the usual method."""

import json
import shutil
import subprocess

from measure import ROOT, STARCUBE, Command, Rows, best, mpirun, once, starcube

PACKAGE = ["--release", "--quiet", "--package", "starcube-mpi"]


def shared(ranks: int, job: str) -> Command:
    return [*mpirun(ranks), STARCUBE.with_name("starcube-mpi"), *job.split(), "--threads", "1"]


def rows() -> Rows:
    yield ["Job", "Comparison", "Measured", "Ratio"], True
    if not shutil.which("mpirun"):
        yield ["Open MPI is not installed", "", "", ""], True
        return
    build = ["cargo", "build", *PACKAGE, "--bins", "--bench", "top", "--message-format", "json"]
    artifacts = map(json.loads, subprocess.check_output(build, cwd=ROOT).splitlines())
    top = next(made["executable"] for made in artifacts if made.get("target", {}).get("kind") == ["bench"])

    # The targets are for the default sort. Merge-split is so light that starting MPI shows.
    for algo, binding in [("auto", True), ("merge-split", False)]:
        job = f"sort --random --net star:10 --algo {algo}"
        single, two = best(starcube(f"{job} --threads 2"), shared(2, job), budget=30)
        four = once(shared(4, job))
        for what, ours, base, unit, most in [
            ("Two ranks of one thread against two threads", two.seconds, single.seconds, "s", 1.5),
            (
                "The largest of four ranks against one process",
                four.peak_bytes / 2**20,
                single.peak_bytes / 2**20,
                "MiB",
                0.4,
            ),
        ]:
            ratio = f"{ours / base:.2f}" + (f" (at most {most})" if binding else "")
            yield [f"`{job}`", what, f"{ours:.3g} and {base:.3g} {unit}", ratio], ours <= most * base or not binding
    for ranks in [2, 4]:
        ours, usual = map(float, subprocess.check_output([*mpirun(ranks), top]).split())
        cells = [f"Top-256 of 10^7 keys a rank, {ranks} ranks", "Against selection, Allgather and a merge"]
        yield [*cells, f"{1e3 * ours:.3g} and {1e3 * usual:.3g} ms", f"{ours / usual:.2f} (at most 1)"], ours <= usual
