//! The threads and the memory that a request may take.
//!
//! Only threads that fit are started. One that gets its stack and then no more memory aborts the process.

use crate::error::{Error, Result};
use crate::parameters::Value;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A stack of 2 MiB, a stack for signals, and the first allocations.
const THREAD_BYTES: u64 = 5 << 19;
const MOST_THREADS: usize = 1024;

/// A number of threads that was asked for.
#[derive(Clone, Copy)]
pub(crate) struct Threads(usize);

impl Value for Threads {
    fn parse(text: &str) -> std::result::Result<Self, String> {
        let threads = text.parse().ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
        threads.map(Self).ok_or_else(|| format!("{text} is not in 1..={MOST_THREADS}"))
    }
}

impl Threads {
    /// For each of so many processes on this machine.
    pub(crate) fn share(processes: usize) -> Self {
        let cores = (cores() / processes).clamp(1, MOST_THREADS);
        Self(fewer_than(cores, room_for_threads()).unwrap_or(cores))
    }
}

/// How many more threads `ulimit -v` and `ulimit -d` have room for.
pub fn room_for_threads() -> usize {
    starcube_io::memory::under_ulimits().map_or(usize::MAX, |bytes| (bytes / THREAD_BYTES) as usize)
}

/// Runs `work` in a pool of threads.
pub(crate) fn install<T: Send>(asked: Option<Threads>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let asked = asked.map(|Threads(threads)| threads);
    // A sweep's runs share its pool. Dropped pools end in their own time, so their stacks would pile up.
    if rayon::current_thread_index().is_some() && asked.is_none() {
        return work();
    }
    pool(asked)?.install(work)
}

/// A pool of the threads asked for, or else one for each core while they leave the job most of the memory.
fn pool(asked: Option<usize>) -> Result<ThreadPool> {
    let room = room_for_threads();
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
fn fewer_than(wanted: usize, room: usize) -> Option<usize> {
    (wanted > room / 4).then_some((room / 4).max(1))
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The bytes that a job may take, in each of so many processes on this machine.
pub(crate) fn free_memory(processes: usize) -> u64 {
    // Each thread's first allocation reserves address space, which must be gone before we measure.
    rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
    // Estimates leave out buffers and tables of a fixed size.
    let usable = |bytes: u64| bytes - bytes / 20 - (bytes / 2).min(8 << 20);
    starcube_io::memory::available_to_each(processes).map_or(u64::MAX, usable)
}
