//! What can be sorted and selected.

use crate::{Number, Packet};

/// Ordered plain data. For a type of your own, empty `impl`s are enough.
///
/// Keys must be totally ordered; one that is not equal to itself, such as NaN, is refused.
///
/// ```
/// #[derive(Clone, Copy, PartialEq, PartialOrd)]
/// struct Date { year: u16, day: u16 }
/// impl starcube::Packet for Date {}
/// impl starcube::Key for Date {}
/// ```
pub trait Key: Packet + PartialOrd {
    /// Gives a word that orders exactly as the key does, if the type has one. Jobs are then faster.
    const ORDINAL: Option<fn(&Self) -> u64> = None;

    /// The key's value in traces.
    fn number(&self) -> Option<Number> {
        None
    }
}

macro_rules! integer_keys {
    ($($kind:ty)*) => {$(
        impl Key for $kind {
            const ORDINAL: Option<fn(&Self) -> u64> = Some(|&key| (key as i128 - Self::MIN as i128) as u64);

            fn number(&self) -> Option<Number> {
                Some(Number::Int(*self as i128))
            }
        }
    )*};
}
integer_keys!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_keys {
    ($($kind:ty)*) => {$(
        impl Key for $kind {
            const ORDINAL: Option<fn(&Self) -> u64> = Some(|&key| {
                // Adding zero turns -0.0 into 0.0, which it equals.
                let bits = (f64::from(key) + 0.0).to_bits();
                if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
            });

            fn number(&self) -> Option<Number> {
                Some(Number::Float((*self).into()))
            }
        }
    )*};
}
float_keys!(f32 f64);

impl Key for i128 {
    fn number(&self) -> Option<Number> {
        Some(Number::Int(*self))
    }
}

impl<K: Key> Key for std::cmp::Reverse<K> {
    const ORDINAL: Option<fn(&Self) -> u64> =
        if K::ORDINAL.is_some() { Some(|key| !ordinal(&key.0)) } else { None };
}

/// The key's [ordinal](Key::ORDINAL), or 0 if its type has none.
#[inline]
pub(crate) fn ordinal<K: Key>(key: &K) -> u64 {
    K::ORDINAL.map_or(0, |ordinal| ordinal(key))
}

impl Key for u128 {}
impl Key for bool {}
impl Key for char {}
impl<K: Key, const N: usize> Key for [K; N] {}
impl<A: Key, B: Key> Key for (A, B) {}
impl<A: Key, B: Key, C: Key> Key for (A, B, C) {}
