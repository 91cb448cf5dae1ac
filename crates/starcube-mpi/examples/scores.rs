//! Sorts scores that are spread over the ranks of a communicator, on a hypercube with a node for each rank.
//!
//! `cargo build --release -p starcube-mpi --example scores`, then `mpirun -n 4 target/release/examples/scores`.

use starcube::{Simulator, Sort, SortAlgo};
use starcube_mpi::mpi::topology::{Color, Communicator};
use starcube_mpi::mpi::{self, Threading};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (universe, granted) =
        mpi::initialize_with_threading(Threading::Funneled).ok_or("MPI has started already")?;
    if granted < Threading::Funneled {
        return Err("this MPI library does not allow threads".into());
    }

    // The communicator is the caller's: here, as many ranks as make a hypercube. The rest sit out.
    let world = universe.world();
    let dimensions = world.size().ilog2();
    let colour = if world.rank() < 1 << dimensions { Color::with_value(0) } else { Color::undefined() };
    let Some(cube) = world.split_by_color(colour) else { return Ok(()) };

    let scores: Vec<i64> = (0..3).map(|game| (i64::from(cube.rank()) * 37 + game * 59) % 100).collect();
    let sim = Simulator::new(format!("cube:{dimensions}").parse()?);
    let (own, steps) = starcube_mpi::run(&cube, &sim, |sim| {
        let sorted = Sort::new().algo(SortAlgo::MergeSplit).run(sim, &scores)?;
        Ok((sim.fetch(&scores, &sorted.order)?, sorted.report.cost.steps))
    })?;
    println!("rank {} had {scores:?}, and after {steps} steps has {own:?}", cube.rank());
    Ok(())
}
