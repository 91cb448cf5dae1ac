//! A column of numbers of one kind.

use crate::jobs::report::{fingerprint, key_word};
use crate::{Key, Number};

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

    pub(super) fn fingerprint(&self) -> u64 {
        with_list!(self, |list| fingerprint(list, key_word))
    }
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
