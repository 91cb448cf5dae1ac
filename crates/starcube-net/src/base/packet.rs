//! What may cross a link.

use std::cmp::Reverse;

/// Plain data that travels between nodes. A packet holds four words; a longer value goes as a train.
///
/// For a type of your own, an empty `impl` is enough in one process. To run on several
/// ranks it also needs [`Self::pack`] and [`Self::unpack`], which tuples have already.
pub trait Packet: Copy + Send + Sync + 'static {
    /// Its size in 64-bit words. A key's origin, and the flag of an `Option`, ride with the value for free.
    ///
    /// Every cost rests on this figure, and nothing checks it. A type that sets it, or that holds a
    /// reference, must count all that the receiver can read.
    const WORDS: usize = size_of::<Self>().div_ceil(8);

    /// The input item that this is, or is a copy of, for traces.
    fn item(&self) -> Option<u64> {
        None
    }

    /// Appends the value to a message for another process.
    fn pack(&self, _words: &mut Vec<u64>) {}

    /// Takes what [`Self::pack`] wrote off the front of `words`.
    fn unpack(_words: &mut &[u64]) -> Option<Self> {
        None
    }
}

/// Each type, with how it becomes a word and how it comes back.
macro_rules! one_word {
    ($($($kind:ty)* => $to:expr, $from:expr;)*) => {$($(
        impl Packet for $kind {
            #[inline]
            fn pack(&self, words: &mut Vec<u64>) {
                words.push(($to)(*self));
            }

            #[inline]
            fn unpack(words: &mut &[u64]) -> Option<Self> {
                words.split_off_first().copied().map($from)
            }
        }
    )*)*};
}
one_word! {
    u8 u16 u32 usize i8 i16 i32 i64 isize => |value: Self| value as u64, |word| word as Self;
    u64 => std::convert::identity, std::convert::identity;
    char => u64::from, |word| Self::from_u32(word as u32).unwrap_or_default();
    bool => u64::from, |word| word != 0;
    f32 => |value: f32| u64::from(value.to_bits()), |word| f32::from_bits(word as u32);
    f64 => f64::to_bits, f64::from_bits;
}

macro_rules! two_words {
    ($($kind:ty)*) => {$(
        impl Packet for $kind {
            #[inline]
            fn pack(&self, words: &mut Vec<u64>) {
                words.extend([*self as u64, (*self >> 64) as u64]);
            }

            #[inline]
            fn unpack(words: &mut &[u64]) -> Option<Self> {
                <(u64, u64)>::unpack(words).map(|(low, high)| (high as Self) << 64 | low as Self)
            }
        }
    )*};
}
two_words!(u128 i128);

/// A tuple is as long as its parts together, and is the first item among them.
macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<$($part: Packet),*> Packet for ($($part,)*) {
            const WORDS: usize = 0 $(+ $part::WORDS)*;

            fn item(&self) -> Option<u64> {
                None$(.or(self.$place.item()))*
            }

            #[inline]
            fn pack(&self, _words: &mut Vec<u64>) {
                $(self.$place.pack(_words);)*
            }

            #[inline]
            fn unpack(_words: &mut &[u64]) -> Option<Self> {
                Some(($($part::unpack(_words)?,)*))
            }
        }
    )*};
}
tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl<T: Packet, const N: usize> Packet for [T; N] {
    const WORDS: usize = N * T::WORDS;

    fn item(&self) -> Option<u64> {
        self.iter().find_map(T::item)
    }

    fn pack(&self, words: &mut Vec<u64>) {
        self.iter().for_each(|part| part.pack(words));
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        (0..N).map(|_| T::unpack(words)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

impl<T: Packet> Packet for Option<T> {
    // With no value to ride with, the flag takes a word.
    const WORDS: usize = if T::WORDS == 0 { 1 } else { T::WORDS };

    fn item(&self) -> Option<u64> {
        self.as_ref()?.item()
    }

    fn pack(&self, words: &mut Vec<u64>) {
        self.is_some().pack(words);
        self.inspect(|value| value.pack(words));
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        if bool::unpack(words)? { T::unpack(words).map(Some) } else { Some(None) }
    }
}

impl<T: Packet> Packet for Reverse<T> {
    const WORDS: usize = T::WORDS;

    fn item(&self) -> Option<u64> {
        self.0.item()
    }

    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        T::unpack(words).map(Self)
    }
}

/// The packets that it takes to carry `words` words.
#[inline]
pub fn train(words: usize) -> u64 {
    words.div_ceil(4).max(1) as u64
}
