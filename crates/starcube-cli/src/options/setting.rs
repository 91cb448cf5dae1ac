//! The flags that describe the simulated machine.

use super::named;
use crate::error::{Error, Result};
use clap::Args;
use starcube::{Faults, Network, Ports, Simulator};

#[derive(Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct Setting {
    /// star:N, pancake:N, bubble:N, cube:D, mesh:AxBx..., torus:AxBx... or ring:N
    #[arg(long)]
    net: String,
    /// In a step a node uses all its links, or sends one packet and receives one
    #[arg(long, default_value = "all", value_parser = named(&[Ports::All, Ports::Single], Ports::name))]
    ports: Ports,
    /// Faulty nodes, by number or @label, as in 3,9
    #[arg(long, value_name = "NODES", value_delimiter = ',')]
    faults: Vec<String>,
    /// Faulty links, as in 0-1,4-5
    #[arg(long, value_name = "LINKS", value_delimiter = ',')]
    link_faults: Vec<String>,
    /// The seed of all randomness
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads to use; no result depends on it [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Setting {
    pub(crate) fn simulator(&self) -> Result<Simulator> {
        let net: Network = self.net.parse()?;
        let faults = self.faults(&net)?;
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build_global()?;
        // Each thread's first allocation reserves address space, which must be gone before we measure.
        rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
        let memory = starcube_io::memory::available().map_or(u64::MAX, |bytes| bytes - bytes / 20);
        Ok(Simulator::new(net)
            .with_ports(self.ports)
            .with_seed(self.seed)
            .with_faults(faults)
            .with_memory_limit(memory))
    }

    fn faults(&self, net: &Network) -> Result<Faults> {
        let link = |text: &String| match text.split_once('-') {
            Some((a, b)) => Ok((net.node(a)?, net.node(b)?)),
            None => Err(Error::Usage(format!("{text:?} is no link; give its two ends, as in 0-1"))),
        };
        let given = |text: &&String| !text.trim().is_empty();
        let nodes = self
            .faults
            .iter()
            .filter(given)
            .map(|text| net.node(text))
            .collect::<starcube::Result<Vec<_>>>()?;
        Ok(Faults::new(
            net,
            nodes,
            self.link_faults.iter().filter(given).map(link).collect::<Result<Vec<_>>>()?,
        )?)
    }
}
