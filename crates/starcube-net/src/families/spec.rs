//! Reading a network's name, such as `torus:4x4`.

use crate::base::{Error, Result};
use crate::topology::permutations::{Generators, Permutation, PermutationGraph};
use crate::topology::{Symmetry, Topology, Transitive};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Node numbers and their sums stay clear of the end of a word.
pub(super) const MOST_NODES: u64 = 1 << 62;

/// How a family is named and made.
pub(super) struct Family {
    pub(super) name: &'static str,
    /// What follows the colon, in general and in an example.
    pub(super) parameters: &'static str,
    pub(super) example: &'static str,
    pub(super) build: fn(&Spec) -> Result<Built>,
}

/// A spec whose family is known.
pub(super) struct Spec<'a> {
    /// As the user wrote it.
    pub(super) text: &'a str,
    pub(super) family: &'a Family,
    /// What follows the colon, in lower case.
    pub(super) parameters: &'a str,
}

/// A topology, and its spec in the one spelling that results use.
pub(crate) struct Built {
    pub(crate) name: String,
    pub(crate) topology: Arc<dyn Topology>,
}

impl Spec<'_> {
    /// One of the parameters.
    pub(super) fn number(&self, text: &str, range: RangeInclusive<u64>) -> Result<u64> {
        text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let Family { name, example, .. } = self.family;
            let (least, most) = range.into_inner();
            let most = if most == MOST_NODES { "up".into() } else { format!("to {most}") };
            self.refusal(format!("{name} takes whole numbers from {least} {most}, as in {name}:{example}"))
        })
    }

    /// The only parameter.
    pub(super) fn size(&self, range: RangeInclusive<u64>) -> Result<u64> {
        self.number(self.parameters, range)
    }

    pub(super) fn refusal(&self, why: impl Display) -> Error {
        Error::Input(format!("bad network {:?}: {why}", self.text))
    }

    pub(super) fn built(&self, parameters: impl Display, topology: impl Topology) -> Built {
        Built { name: format!("{}:{parameters}", self.family.name), topology: Arc::new(topology) }
    }

    /// Builds a family that looks the same from every node.
    pub(super) fn transitive(&self, parameters: impl Display, symmetry: impl Symmetry) -> Result<Built> {
        Ok(self.built(parameters, Transitive::new(symmetry).map_err(|why| self.refusal(why))?))
    }
}

impl Family {
    /// The family of the permutations of N symbols, under some generators.
    pub(super) const fn of_permutations<G: Generators>(name: &'static str) -> Self {
        let build = |spec: &Spec| {
            let n = spec.size(1..=Permutation::MAX as u64)?;
            Ok(spec.built(n, PermutationGraph::<G>::new(n as usize)))
        };
        Self { name, parameters: "N", example: "4", build }
    }
}

/// A label of exactly `bits` binary digits, the highest first. With no bits it is `0`.
pub(super) fn parse_bits(label: &str, bits: usize) -> Option<u64> {
    let fits = label.len() == bits.max(1) && !label.starts_with('+');
    u64::from_str_radix(label, 2).ok().filter(|_| fits)
}
