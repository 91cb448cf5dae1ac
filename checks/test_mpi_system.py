"""starcube-mpi under a ulimit, under nohup, and on an MPI library without threads."""

import os
import shutil
import signal
import subprocess
import time

from test_mpi import RANK, launch, mpirun

NO_THREADS = """
#include <mpi.h>
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    return PMPI_Init_thread(argc, argv, MPI_THREAD_SINGLE, provided);
}
"""


def ranks_after(setting, ranks, command):
    """A command line on which each rank's shell first runs `setting`."""
    return [*mpirun(ranks), "sh", "-c", f'{setting}; exec "$0" "$@"', RANK, *command.split()]


def test_each_rank_has_its_whole_ulimit():
    def at_hand(ranks):
        line = ranks_after("ulimit -d 300000", ranks, "sort --random --net star:12 --threads 1")
        errors = subprocess.run(line, capture_output=True, text=True, timeout=120).stderr
        return float(errors.split(" MiB of memory is at hand")[0].split()[-1])

    assert at_hand(4) > 0.9 * at_hand(1)


def test_a_rank_leaves_ignored_signals_ignored(tmp_path):
    line = ranks_after("trap '' HUP INT TERM; echo $$ > pid", 1, "sort - --net cube:1 --out sorted")
    with subprocess.Popen(line, cwd=tmp_path, stdin=subprocess.PIPE, text=True) as job:
        while not list(tmp_path.glob(".starcube*")):
            assert job.poll() is None
            time.sleep(0.01)
        for stop in [signal.SIGHUP, signal.SIGINT, signal.SIGTERM]:
            os.kill(int((tmp_path / "pid").read_text()), stop)
        job.communicate("2\n1\n", timeout=120)
    assert job.returncode == 0 and (tmp_path / "sorted").exists()


def test_a_library_without_threads_is_refused(tmp_path):
    library = tmp_path / "no_threads.so"
    build = [shutil.which("mpicc.openmpi") or "mpicc", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(build, input=NO_THREADS, text=True, check=True)
    done = launch(2, f"LD_PRELOAD={library} {RANK} sort --random --net cube:2", program="env")
    assert (done.returncode, done.stdout, done.stderr.count("MPI_THREAD_FUNNELED")) == (1, "", 1)
