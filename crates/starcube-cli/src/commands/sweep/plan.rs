//! The runs of a sweep: one for each combination of its flags' values.

use super::Args;
use super::jobs::Measure;
use super::ranges::{self, MOST_RUNS};
use crate::Cli;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::options::with_keys;
use clap::{Arg, Parser};
use starcube::{Demand, Network};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

pub(super) struct Plan {
    pub(super) command: Vec<&'static str>,
    /// Networks first and the seed last. The last varies fastest.
    pub(super) axes: Vec<Axis>,
    pub(super) runs: Vec<Run>,
    pub(super) measures: Vec<Measure>,
    /// Whether random keys were asked for, or the job takes keys and none were given.
    random_keys: bool,
}

/// One flag, and the values that it takes.
pub(super) struct Axis {
    pub(super) name: &'static str,
    flag: &'static Arg,
    pub(super) values: Vec<String>,
}

pub(super) struct Run {
    /// A fingerprint of the command line and of its inputs' contents.
    pub(super) id: String,
    /// For each axis, the index of its value.
    pub(super) choices: Vec<usize>,
}

/// FNV-1a. Files keep its values, so it must never change.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(super) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn then(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    pub(super) fn with(self, word: impl ToString) -> Self {
        self.then(word.to_string().as_bytes()).then(&[0])
    }
}

impl Write for Fingerprint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self = self.then(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Axis {
    fn new(flag: &'static Arg, given: &[String]) -> Result<Self> {
        let name = flag.get_id().as_str();
        let refuse =
            |text: &str, why: &str| Error::Usage(format!("--{} {text:?}: {why}", name.replace('_', "-")));
        // One run takes a whole list of faults or ranks, but only one rate.
        let takes_list = flag.get_value_delimiter().is_some() && name != "rate";
        let mut axis = Self { name, flag, values: Vec::new() };
        for text in given {
            let items = if takes_list { vec![text.clone()] } else { ranges::split(text) };
            let is_literal = |text: &str| {
                ["column", "sheet", "delimiter"].contains(&name)
                    || axis.names_files() && Path::new(text).exists()
            };
            let expand = |item: String| match is_literal(&item) {
                true => Ok(vec![item]),
                false if item.contains("../") => Err(refuse(&item, "there is no such file")),
                false if item == "-" => {
                    Err(refuse(&item, "a sweep reads its input once for each run; give a file"))
                }
                false => ranges::expand(&item).map_err(|why| refuse(&item, &why)),
            };
            let items = if is_literal(text) { vec![text.clone()] } else { items };
            let values = items.into_iter().map(expand).collect::<Result<Vec<_>>>()?;
            axis.values.extend(values.concat());
        }
        let mut seen = std::collections::HashSet::new();
        axis.values.retain(|value| seen.insert(value.clone()));
        Ok(axis)
    }

    pub(super) fn is_network(&self) -> bool {
        ["net", "star", "guest", "host", "via"].contains(&self.name)
    }

    fn names_files(&self) -> bool {
        self.is_network() || ["file", "map", "faults_file"].contains(&self.name)
    }

    pub(super) fn varies(&self) -> bool {
        self.values.len() > 1
    }

    /// A value as a legend names it: `star:5`, `shear`, `k = 4`.
    pub(super) fn describe(&self, value: &str) -> String {
        match self.name {
            name if value.is_empty() => format!("no {}", name.replace('_', " ")),
            "net" | "star" | "algo" | "pattern" | "file" => value.into(),
            name if self.is_network() || value.starts_with(char::is_alphabetic) => format!("{name} {value}"),
            name => format!("{name} = {value}"),
        }
    }

    /// Covers what a value stands for, so that a changed input is not taken for the same run.
    fn fingerprint(&self, value: &str, console: &Console) -> Result<u64> {
        let (mut print, path) = (Fingerprint::EMPTY.with(self.name).with(value), Path::new(value));
        if let Some(net) = console.caller.call.networks.iter().find(|net| net.to_string() == value) {
            let links = |node| net.weighted_neighbors(node).map(move |(far, weight)| [node, far, weight]);
            print =
                (0..net.nodes()).flat_map(links).flatten().fold(print.with(net.nodes()), Fingerprint::with);
        } else if self.names_files() && path.is_file() && value.parse::<Network>().is_err() {
            console.protect(path)?;
            // A file that cannot be read will fail its runs, which say why.
            _ = std::fs::File::open(path).and_then(|mut file| io::copy(&mut file, &mut print));
        }
        Ok(print.0)
    }
}

impl Plan {
    pub(super) fn new(args: &Args, console: &Console) -> Result<Self> {
        let given =
            args.flags.iter().filter(|(flag, values)| !values.is_empty() && flag.get_id() != "random");
        let mut axes = given.map(|(flag, values)| Axis::new(flag, values)).collect::<Result<Vec<_>>>()?;
        axes.sort_by_key(|axis| (!axis.is_network(), axis.name == "seed"));
        let has_keys = console.caller.keys.borrow().is_some()
            || axes.iter().any(|axis| ["file", "keys"].contains(&axis.name));
        let random = args.flags.iter().find(|(flag, _)| flag.get_id() == "random");
        let random_keys = random.is_some_and(|(_, given)| !given.is_empty() || !has_keys);
        let (command, measures) = (args.command.clone(), args.job.measures.concat());
        let mut plan = Self { command, axes, runs: Vec::new(), measures, random_keys };
        plan.runs = plan.combinations(console)?;
        plan.check()?;
        Ok(plan)
    }

    fn combinations(&self, console: &Console) -> Result<Vec<Run>> {
        let runs = self.axes.iter().fold(1usize, |runs, axis| runs.saturating_mul(axis.values.len()));
        if runs > MOST_RUNS {
            return Err(Error::Usage(format!(
                "these values make {runs} runs, and a sweep has at most {MOST_RUNS}"
            )));
        }
        let mut job = Fingerprint::EMPTY.with(self.command.join(" "));
        if let Some(keys) = &*console.caller.keys.borrow() {
            job = with_keys!(keys, |keys| keys.iter().fold(job, Fingerprint::with));
        }
        if let Some(Demand::Flows(flows)) = &console.caller.call.demand {
            let cells = flows.iter().flat_map(|flow| [flow.from, flow.to, flow.count]);
            job = cells.fold(job.with("traffic"), Fingerprint::with);
        }
        if let Some(places) = &console.caller.call.places {
            job = places.iter().fold(job.with("places"), Fingerprint::with);
        }
        // A sum, so that the order in which a release lists its flags does not matter.
        let mut runs = vec![(job.0, Vec::new())];
        for axis in &self.axes {
            let print = |value: &String| Ok(starcube::Random::new(axis.fingerprint(value, console)?).word(0));
            let prints = axis.values.iter().map(print).collect::<Result<Vec<_>>>()?;
            let extend = |(sum, choices): (u64, Vec<usize>)| {
                (0..).zip(&prints).map(move |(choice, &print)| {
                    (sum.wrapping_add(print), [&choices[..], &[choice]].concat())
                })
            };
            runs = runs.into_iter().flat_map(extend).collect();
        }
        // The letter keeps a spreadsheet from reading it as a number.
        Ok(runs.into_iter().map(|(print, choices)| Run { id: format!("r{print:016x}"), choices }).collect())
    }

    /// Refuses a misspelt or missing flag now, and not hours into the sweep.
    fn check(&self) -> Result {
        let firsts = vec![0; self.axes.len()];
        let others = self
            .axes
            .iter()
            .enumerate()
            .flat_map(|(index, axis)| (1..axis.values.len().min(50)).map(move |choice| (index, choice)));
        let others =
            others.map(|(index, choice)| [&firsts[..index], &[choice], &firsts[index + 1..]].concat());
        for choices in [firsts.clone()].into_iter().chain(others) {
            Cli::try_parse_from(["starcube".into()].into_iter().chain(self.command_line(&choices)))?;
        }
        Ok(())
    }

    /// Each axis with its value in one run.
    pub(super) fn values<'a>(&'a self, choices: &'a [usize]) -> impl Iterator<Item = (&'a Axis, &'a str)> {
        self.axes.iter().zip(choices).map(|(axis, &choice)| (axis, axis.values[choice].as_str()))
    }

    pub(super) fn command_line(&self, choices: &[usize]) -> Vec<OsString> {
        let mut words: Vec<_> = self.command.iter().map(|&word| word.to_owned()).collect();
        let mut positional = vec!["--".to_owned()];
        for (axis, value) in self.values(choices) {
            match axis.flag.get_long() {
                Some(flag) if axis.flag.get_action().takes_values() => {
                    words.push(format!("--{flag}={value}"))
                }
                Some(switch) => words.push(format!("--{switch}")),
                None => positional.push(value.into()),
            }
        }
        words.extend(self.random_keys.then(|| "--random".into()));
        words.push(format!("--threads={}", rayon::current_num_threads().min(1024)));
        words.into_iter().chain(positional).map(OsString::from).collect()
    }

    /// What sets a run apart from the others.
    pub(super) fn describe(&self, run: &Run) -> String {
        let shown = self.values(&run.choices).filter(|(axis, _)| axis.varies() || self.runs.len() == 1);
        shown.map(|(axis, value)| axis.describe(value)).collect::<Vec<_>>().join(", ")
    }

    /// What a run shares with those that differ only in their seed.
    pub(super) fn describe_point(&self, run: &Run) -> String {
        let shown = self.values(&run.choices).filter(|(axis, _)| axis.varies() && axis.name != "seed");
        shown.map(|(axis, value)| axis.describe(value)).collect::<Vec<_>>().join(", ")
    }
}
