//! Starting only the threads that fit. One that gets its stack and then no more memory aborts the process.

use crate::error::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A stack of 2 MiB, a stack for signals, and the first allocations.
const THREAD_BYTES: u64 = 5 << 19;

/// How many more threads `ulimit -v` and `ulimit -d` have room for.
pub(crate) fn room() -> usize {
    starcube_io::memory::under_ulimits().map_or(usize::MAX, |bytes| (bytes / THREAD_BYTES) as usize)
}

/// A pool of the threads asked for, or else one for each core while they leave the job most of the memory.
pub(crate) fn pool(asked: Option<usize>) -> Result<ThreadPool> {
    let room = room();
    let threads = asked.or_else(|| fewer_than(cores(), room));
    if let Some(threads) = threads.filter(|&threads| threads > room) {
        return Err(Error::NoRoomForThreads(threads));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?;
    // They must all be up before the job can take the memory that they start in.
    pool.broadcast(|_| ());
    Ok(pool)
}

/// The threads to start in place of `wanted`, if those would take over a quarter of the `room`.
pub(crate) fn fewer_than(wanted: usize, room: usize) -> Option<usize> {
    (wanted > room / 4).then_some((room / 4).max(1))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
