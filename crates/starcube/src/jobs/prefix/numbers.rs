//! A column of numbers of one kind.

use crate::jobs::report::{fingerprint_parts, gathered, key_word};
use crate::{Error, Key, Number, Result};
use starcube_core::ranks::{Parts, Team};

/// The input and the output of a [`Prefix`](super::Prefix). Sums that outgrow 64 bits come back wide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Numbers {
    /// Integers that fit 64 bits.
    Int(Vec<i64>),
    /// Integers that may not.
    Wide(Vec<i128>),
    /// Floats.
    Float(Vec<f64>),
}

macro_rules! with_list {
    ($numbers:expr, |$list:ident| $body:expr) => {
        match $numbers {
            Numbers::Int($list) => $body,
            Numbers::Wide($list) => $body,
            Numbers::Float($list) => $body,
        }
    };
}

impl Numbers {
    /// How many there are.
    pub fn len(&self) -> usize {
        with_list!(self, |list| list.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number at `index`.
    pub fn get(&self, index: usize) -> Option<Number> {
        with_list!(self, |list| list.get(index)?.number())
    }

    /// The numbers, in order.
    pub fn iter(&self) -> impl Iterator<Item = Number> {
        (0..).map_while(|index| self.get(index))
    }

    pub(super) fn fingerprint(&self, parts: &Parts) -> Result<u64> {
        with_list!(self, |list| fingerprint_parts(parts, list, key_word))
    }

    /// Refuses ranks whose numbers are of different kinds.
    pub(super) fn agree(&self, parts: &Parts) -> Result {
        let kinds = parts.team().gather((matches!(self, Self::Int(_)), matches!(self, Self::Float(_))))?;
        kinds.iter().position(|kind| *kind != kinds[0]).map_or(Ok(()), |rank| {
            Err(Error::Input(format!(
                "ranks 0 and {rank} have different kinds of numbers; convert them to one"
            )))
        })
    }

    /// This rank's part of each of the `columns`, once they are cut as `to`.
    pub(super) fn recut_all(columns: Vec<Self>, from: &Parts, to: &Parts) -> Result<Vec<Self>> {
        let recut = |column| with_list!(column, |list| Ok(from.recut(list.into(), to)?.into_owned().into()));
        columns.into_iter().map(recut).collect()
    }

    /// On rank 0 all the ranks' numbers, and on the others none.
    pub(super) fn gathered(&self, team: Team) -> Result<Self> {
        with_list!(self, |list| Ok(gathered(team, list)?.into()))
    }

    pub(super) fn into_floats(self) -> Option<Vec<f64>> {
        if let Self::Float(list) = self { Some(list) } else { None }
    }

    /// Integers, which must fit a word. Floats become integers that order as they do.
    pub(super) fn into_narrow(self) -> Vec<i64> {
        match self {
            Self::Int(list) => list,
            Self::Wide(list) => list.into_iter().map(|value| value as i64).collect(),
            Self::Float(list) => list.into_iter().map(|value| mirror(value.to_bits() as i64)).collect(),
        }
    }

    /// The same in two words.
    pub(super) fn into_wide(self) -> Vec<i128> {
        match self {
            Self::Wide(list) => list,
            narrow => narrow.into_narrow().into_iter().map(i128::from).collect(),
        }
    }

    /// The floats that these integers stand for.
    pub(super) fn ordered_as_floats(self) -> Self {
        Self::Float(self.into_narrow().into_iter().map(|word| f64::from_bits(mirror(word) as u64)).collect())
    }

    /// The last of all the ranks' numbers.
    pub(super) fn last(&self, parts: &Parts) -> Result<Option<Number>> {
        with_list!(self, |list| {
            Ok(parts.team().reduce(list.last().copied(), |a, b| b.or(a))?.and_then(|last| last.number()))
        })
    }
}

/// Reverses the order of the negative words, which puts the bits of floats in order. It undoes itself.
fn mirror(word: i64) -> i64 {
    if word < 0 { word ^ i64::MAX } else { word }
}

impl From<Vec<i64>> for Numbers {
    fn from(list: Vec<i64>) -> Self {
        Self::Int(list)
    }
}

impl From<Vec<i32>> for Numbers {
    fn from(list: Vec<i32>) -> Self {
        Self::Int(list.into_iter().map(i64::from).collect())
    }
}

impl From<Vec<i128>> for Numbers {
    fn from(list: Vec<i128>) -> Self {
        Self::Wide(list)
    }
}

impl From<Vec<u64>> for Numbers {
    fn from(list: Vec<u64>) -> Self {
        Self::Wide(list.into_iter().map(i128::from).collect())
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(list: Vec<f64>) -> Self {
        Self::Float(list)
    }
}
