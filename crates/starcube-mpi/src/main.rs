//! The `starcube-mpi` command: one rank of `starcube sort`, `select`, `prefix`, `topk` or `route`.

use mpi::Threading;
use mpi::topology::Communicator;
use starcube::Progress;
use starcube_cli::ranks::Rank;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Some((universe, _)) = mpi::initialize_with_threading(Threading::Funneled) else {
        return fail("MPI did not start", 1);
    };
    let world = universe.world();
    if let Some(launched) = launched().filter(|&launched| launched > 1 && world.size() == 1) {
        let why = "each runs alone; launch with the MPI that starcube-mpi was built with, or srun --mpi=pmix";
        return fail(&format!("{launched} ranks were launched, but {why}"), 2);
    }
    let on_host = world.split_shared(0).size() as usize;
    let outcome = starcube_mpi::serve(&world, &Progress::default(), |transport, progress| {
        Rank { transport, progress, on_host }.run()
    });
    match outcome.map_err(|failure| (1 + u8::from(failure.is_bad_input), failure)) {
        Ok(()) => ExitCode::SUCCESS,
        Err((status, failure)) if world.rank() == 0 => fail(&failure.to_string(), status),
        Err((status, _)) => status.into(),
    }
}

/// How many ranks the launcher says it started. Under another MPI's launcher, each would do the whole job.
fn launched() -> Option<u32> {
    let variables = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];
    variables.into_iter().find_map(|name| std::env::var(name).ok()?.parse().ok())
}

fn fail(message: &str, status: u8) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "error: {message}");
    status.into()
}
