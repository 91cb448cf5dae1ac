//! Top-256 of 10^7 keys a rank, against local selection, Allgather and a merge. Run it under `mpirun`.
//! Rank 0 prints the two median times, in seconds.

use starcube::{Random, Simulator, TopK};
use starcube_mpi::mpi::traits::{Communicator, CommunicatorCollectives};
use starcube_mpi::mpi::{self, Threading};
use std::cmp::Reverse;

const K: usize = 256;
const KEYS: u64 = 10_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (universe, _) =
        mpi::initialize_with_threading(Threading::Funneled).ok_or("MPI has started already")?;
    let world = universe.world();
    let random = Random::new(world.rank() as u64);
    let keys: Vec<_> = (0..KEYS).map(|index| random.word(index)).collect();
    let sim = Simulator::new(format!("cube:{}", world.size().ilog2()).parse()?);
    let clock = || {
        world.barrier();
        mpi::time()
    };

    let (mut ours, mut usual) = (Vec::new(), Vec::new());
    for _ in 0..7 {
        // The usual method reorders its keys. It is not charged for the copy.
        let (mut copy, mut all) = (keys.clone(), vec![0; K * world.size() as usize]);
        let start = clock();
        copy.select_nth_unstable_by_key(K, |&key| Reverse(key));
        world.all_gather_into(&copy[..K], &mut all[..]);
        all.sort_unstable_by_key(|&key| Reverse(key));
        let middle = clock();
        let top = starcube_mpi::run(&world, &sim, |sim| TopK::largest(K).run(sim, &keys))?;
        ours.push(clock() - middle);
        usual.push(middle - start);
        assert!(top.winners.iter().map(|winner| &winner.value).eq(&all[..K]), "the two methods disagree");
    }
    if world.rank() == 0 {
        [&mut ours, &mut usual].into_iter().for_each(|times| times.sort_by(f64::total_cmp));
        println!("{} {}", ours[3], usual[3]);
    }
    Ok(())
}
