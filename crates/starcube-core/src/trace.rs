//! The record of a run, hop by hop, for another program to replay.

use crate::{Cost, Node, Simulator};
use std::fmt;

/// Receives a run's events: `Run` first, `Total` last.
pub trait Trace: Send + Sync {
    /// Takes one event. An error stops the run.
    fn record(&self, event: Event<'_>) -> std::io::Result<()>;
}

/// One entry of a trace. An item is a key or a routed packet, numbered in input order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// What is run, and on what.
    Run(Job<'a>, &'a Simulator),
    /// An item's place before the first step.
    Start(Item),
    /// Some link crossings. Sub-networks with their own clocks report in turn, so steps may go back.
    Hops(&'a [Hop]),
    /// One entry of the result, in order.
    End(Item),
    /// The run's cost.
    Total(Cost),
}

/// A job, with what a referee needs to check its answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Job<'a> {
    /// A stable sort.
    Sort,
    /// A selection of these ranks.
    Select(&'a [u64]),
    /// A prefix under the named operator.
    Prefix(&'a str),
    /// The best `k` keys, at every live node.
    TopK {
        /// How many.
        k: usize,
        /// Whether the best are the smallest.
        smallest: bool,
    },
    /// Packets, each with a destination.
    Route,
    /// A user's own algorithm.
    Program,
}

impl Job<'_> {
    /// The job's name in traces and reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sort => "sort",
            Self::Select(_) => "select",
            Self::Prefix(_) => "prefix",
            Self::TopK { .. } => "topk",
            Self::Route => "route",
            Self::Program => "program",
        }
    }
}

/// An item at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its place in the input, from 0.
    pub item: u64,
    /// Where it is.
    pub node: Node,
    /// A key's value at the start, or a prefix at the end.
    pub value: Option<Number>,
    /// A routed packet's destination, at the start.
    pub dest: Option<Node>,
}

impl Item {
    /// Item number `item` at `node`.
    pub fn new(item: u64, node: Node, value: Option<Number>) -> Self {
        Self { item, node, value, dest: None }
    }

    /// Packet number `item` at `node`, bound for `dest`.
    pub fn packet(item: u64, node: Node, dest: Node) -> Self {
        Self { item, node, value: None, dest: Some(dest) }
    }
}

/// One packet crossing one link of the physical network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop {
    /// The step, from 1.
    pub step: u64,
    /// The sender.
    pub from: Node,
    /// The receiver.
    pub to: Node,
    /// The item that it carries, or a copy of. Counts, sums and padding have none.
    pub item: Option<u64>,
}

/// An exact integer or a float. It prints in a form that JSON reads back unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Wide enough for any sum of 64-bit keys.
    Int(i128),
    /// A double.
    Float(f64),
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
        }
    }
}
