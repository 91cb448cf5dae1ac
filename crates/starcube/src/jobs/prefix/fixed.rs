//! Floats as wide fixed-point integers. Their sums are exact, so they do not depend on the order in
//! which a network adds them, and each result is rounded once.

use crate::{Packet, Result};
use starcube_core::ranks::Parts;

/// The binary point, and the width, that hold every partial sum of some floats.
#[derive(Clone, Copy)]
pub(super) struct Format {
    /// The weight of the lowest bit, as a power of two.
    pub(super) scale: i32,
    pub(super) words: usize,
}

/// Enough words for any sum of finite doubles.
pub(super) const MOST_WORDS: usize = 34;

impl Format {
    /// `values` are this rank's part.
    pub(super) fn of(parts: &Parts, values: &[f64]) -> Result<Self> {
        let bits = values.iter().filter(|&&value| value != 0.0).map(|&value| {
            let (mantissa, exponent) = split(value);
            (exponent, exponent + mantissa.ilog2() as i32 + 1)
        });
        let widest = |a: (i32, i32), b: (i32, i32)| (a.0.min(b.0), a.1.max(b.1));
        let spans = parts.team().gather(bits.reduce(widest))?;
        let (scale, top) = spans.into_iter().flatten().reduce(widest).unwrap_or_default();
        let carries = parts.total().next_power_of_two().ilog2() as usize;
        Ok(Self { scale, words: ((top - scale) as usize + carries + 1).div_ceil(64) })
    }
}

/// A two's complement integer, lowest word first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fixed<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Packet for Fixed<WORDS> {
    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Packet::unpack(words).map(Self)
    }
}

impl<const WORDS: usize> Fixed<WORDS> {
    pub(super) const ZERO: Self = Self([0; WORDS]);

    pub(super) fn from_integer(value: i128) -> Self {
        Self(std::array::from_fn(|word| (value >> (64 * word).min(127)) as u64))
    }

    /// It must fit two words.
    pub(super) fn to_integer(self) -> i128 {
        self.0.iter().take(2).rfold(0, |value, &word| value << 64 | i128::from(word))
    }

    pub(super) fn from_float(value: f64, scale: i32) -> Self {
        let mut fixed = Self::ZERO;
        if value != 0.0 {
            let (mantissa, exponent) = split(value);
            let shift = (exponent - scale) as usize;
            let bits = u128::from(mantissa) << (shift % 64);
            fixed.0[shift / 64..]
                .iter_mut()
                .zip([bits as u64, (bits >> 64) as u64])
                .for_each(|(to, word)| *to = word);
        }
        if value < 0.0 { fixed.negated() } else { fixed }
    }

    /// The nearest float; infinite if there is none.
    pub(super) fn to_float(self, scale: i32) -> f64 {
        if self.0[WORDS - 1] >> 63 == 1 {
            return -self.negated().to_float(scale);
        }
        let low = self.0.iter().rposition(|&word| word != 0).unwrap_or(0).saturating_sub(1);
        let high = self.0.get(low + 1).copied().unwrap_or(0);
        // Lower words only break ties, so one sticky bit stands for them.
        let sticky = self.0[..low].iter().any(|&word| word != 0);
        let bits = u128::from(high) << 64 | u128::from(self.0[low] | u64::from(sticky));
        let exponent = scale + 64 * low as i32;
        bits as f64 * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        let mut carry = false;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            (*word, carry) = word.carrying_add(other, carry);
        }
        self
    }

    fn negated(self) -> Self {
        Self(self.0.map(|word| !word)).plus(Self(std::array::from_fn(|i| u64::from(i == 0))))
    }
}

/// The magnitude of a finite float other than zero, as an odd number times a power of two.
fn split(value: f64) -> (u64, i32) {
    let fraction = value.to_bits() & ((1 << 52) - 1);
    let biased = (value.to_bits() >> 52 & 0x7ff) as i32;
    let mantissa = if biased == 0 { fraction } else { fraction | 1 << 52 };
    (mantissa >> mantissa.trailing_zeros(), biased.max(1) - 1075 + mantissa.trailing_zeros() as i32)
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
