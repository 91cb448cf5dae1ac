//! Uses every item of `starcube_mpi` 0.1.0. Written by `record_rust.py`, and never edited.

fn failure_fields(it: starcube_mpi::Failure) {
    let starcube_mpi::Failure { rank, message, is_bad_input, .. } = it;
    let _: Option<usize> = rank;
    let _: String = message;
    let _: bool = is_bad_input;
}

fn failure_impl(
    it: starcube_mpi::Failure,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq
+ std::fmt::Display
+ std::error::Error {
    it
}

fn run<T: Send>(
    comm: &impl starcube_mpi::mpi::topology::Communicator,
    sim: &starcube::Simulator,
    job: impl FnOnce(&starcube::Simulator) -> starcube::Result<T> + Send,
) -> std::result::Result<T, starcube_mpi::Failure> {
    starcube_mpi::run::<T>(comm, sim, job)
}
