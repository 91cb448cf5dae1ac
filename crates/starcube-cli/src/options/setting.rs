//! The flags that describe the simulated machine.

use super::{OutputOptions, Reading, named, naming, networks, open};
use crate::call::Caller;
use crate::console::Console;
use crate::error::Result;
use clap::Args;
use starcube::{Faults, Network, Ports, Simulator};
use starcube_io::nodes::Reader;
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct Setting {
    #[arg(long, help = networks())]
    net: String,
    /// In a step a node uses all its links, or sends one packet and receives one
    #[arg(long, default_value = "all", value_parser = named(&[Ports::All, Ports::Single], Ports::name))]
    ports: Ports,
    #[command(flatten)]
    pub(crate) conditions: Conditions,
}

/// The flags that apply to any network, whether or not anything runs on it.
#[derive(Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct Conditions {
    /// Faulty nodes, by number or @label, as in 3,9
    #[arg(long, value_name = "NODES", value_delimiter = ',')]
    faults: Vec<String>,
    /// Faulty links, as in 0-1,4-5
    #[arg(long, value_name = "LINKS", value_delimiter = ',')]
    link_faults: Vec<String>,
    /// A file of faulty nodes and links, written as above
    #[arg(long, value_name = "FILE")]
    faults_file: Option<PathBuf>,
    /// Make this share of the nodes faulty, by the seed
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, allow_negative_numbers = true)]
    fault_rate: f64,
    /// Make this share of the links faulty, by the seed
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, allow_negative_numbers = true)]
    link_fault_rate: f64,
    /// The seed of all randomness
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    reading: Reading,
}

impl Setting {
    pub(crate) fn open<'a>(
        &self,
        output: &OutputOptions,
        caller: &'a Caller,
    ) -> Result<(Simulator, Console<'a>)> {
        let (sim, console) = self.conditions.open(&self.net, output, caller)?;
        Ok((sim.with_ports(self.ports), console))
    }
}

impl Conditions {
    pub(crate) fn open<'a>(
        &self,
        net: &str,
        output: &OutputOptions,
        caller: &'a Caller,
    ) -> Result<(Simulator, Console<'a>)> {
        let console = Console::open(output, caller)?;
        self.protect(&console)?;
        Ok((self.simulator(self.reading.network(net, &console)?, &console)?, console))
    }

    pub(crate) fn protect(&self, console: &Console) -> Result {
        self.faults_file.as_ref().map_or(Ok(()), |path| console.protect(path))
    }

    fn simulator(&self, net: Network, console: &Console) -> Result<Simulator> {
        let faults = naming(console, |reader| self.faults(&net, reader))?;
        let sim = console.simulator(net).with_seed(self.seed).with_faults(faults);
        console.caller.call.shared(sim.with_fault_rates(self.fault_rate, self.link_fault_rate)?)
    }

    fn faults(&self, net: &Network, reader: &mut Reader) -> Result<Faults> {
        let (mut nodes, mut links) = match &self.faults_file {
            Some(path) => reader.faults(open(path)?, net)?,
            None => Default::default(),
        };
        let is_given = |text: &&str| !text.trim().is_empty();
        nodes.extend(reader.nodes(net, self.faults.iter().map(String::as_str).filter(is_given))?);
        links.extend(reader.links(net, self.link_faults.iter().map(String::as_str).filter(is_given))?);
        Ok(Faults::new(net, nodes, links)?)
    }
}
