//! What can be sorted and selected.

use crate::Number;

/// Ordered plain data. For a type of your own, an empty `impl` is enough.
///
/// Keys must be totally ordered; one that is not equal to itself, such as NaN, is refused.
///
/// ```
/// #[derive(Clone, Copy, PartialEq, PartialOrd)]
/// struct Date { year: u16, day: u16 }
/// impl starcube::Key for Date {}
/// ```
pub trait Key: Copy + PartialOrd + Send + Sync + 'static {
    /// The key's value in traces.
    fn number(&self) -> Option<Number> {
        None
    }

    /// A word that orders exactly as the key does, if all keys of the type have one. It is faster.
    fn ordinal(&self) -> Option<u64> {
        None
    }
}

macro_rules! integer_keys {
    ($($kind:ty)*) => {$(
        impl Key for $kind {
            fn number(&self) -> Option<Number> {
                Some(Number::Int(*self as i128))
            }

            fn ordinal(&self) -> Option<u64> {
                Some((*self as i128 - <$kind>::MIN as i128) as u64)
            }
        }
    )*};
}
integer_keys!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_keys {
    ($($kind:ty)*) => {$(
        impl Key for $kind {
            fn number(&self) -> Option<Number> {
                Some(Number::Float((*self).into()))
            }

            fn ordinal(&self) -> Option<u64> {
                // Adding zero turns -0.0 into 0.0, which it equals.
                let bits = (f64::from(*self) + 0.0).to_bits();
                Some(if bits >> 63 == 1 { !bits } else { bits | 1 << 63 })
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
    fn ordinal(&self) -> Option<u64> {
        self.0.ordinal().map(|ordinal| !ordinal)
    }
}

impl Key for u128 {}
impl Key for bool {}
impl Key for char {}
impl<K: Key, const N: usize> Key for [K; N] {}
impl<A: Key, B: Key> Key for (A, B) {}
impl<A: Key, B: Key, C: Key> Key for (A, B, C) {}
