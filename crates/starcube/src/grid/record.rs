//! Keys as they travel.

use crate::Packet;
use std::cmp::Ordering;

/// A key with its origin. No two are equal, so duplicates split into exact buckets, and sorts are stable.
pub trait Record: Packet + Ord {
    /// Fills the slots that have no key. It is larger than every key.
    const PAD: Self;
}

/// A record of any ordered key. It is charged the words that the key fills, and at least one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tagged<K> {
    /// A key, and its place in the input.
    Key(K, u64),
    /// No key.
    Pad,
}

impl<K: PartialOrd> Ord for Tagged<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Key(a, i), Self::Key(b, j)) => a.partial_cmp(b).unwrap_or(Ordering::Equal).then(i.cmp(j)),
            _ => matches!(self, Self::Pad).cmp(&matches!(other, Self::Pad)),
        }
    }
}

impl<K: PartialOrd> PartialOrd for Tagged<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: PartialOrd> Eq for Tagged<K> {}

impl<K: Packet> Packet for Tagged<K> {
    const WORDS: usize = {
        // Small parts of a key share a word, though a tuple or an array declares one for each.
        let filled = size_of::<K>().div_ceil(8);
        let words = if filled < K::WORDS { filled } else { K::WORDS };
        if words == 0 { 1 } else { words }
    };

    fn item(&self) -> Option<u64> {
        match *self {
            Self::Key(_, origin) => Some(origin),
            Self::Pad => None,
        }
    }

    fn pack(&self, words: &mut Vec<u64>) {
        if let Self::Key(key, origin) = *self { Some((key, origin)) } else { None }.pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Some(Option::unpack(words)?.map_or(Self::Pad, |(key, origin)| Self::Key(key, origin)))
    }
}

impl<K: Packet + PartialOrd> Record for Tagged<K> {
    const PAD: Self = Self::Pad;
}

/// Makes a [`Record`] of an integer in a tuple struct. Its low `$origin` is the key's origin.
macro_rules! word_record {
    ($name:ident($word:ty), $origin:ty) => {
        impl $crate::Packet for $name {
            const WORDS: usize = 1;

            fn item(&self) -> Option<u64> {
                (self.0 != <$word>::MAX).then_some(u64::from(self.0 as $origin))
            }

            #[inline]
            fn pack(&self, words: &mut Vec<u64>) {
                $crate::Packet::pack(&self.0, words);
            }

            #[inline]
            fn unpack(words: &mut &[u64]) -> Option<Self> {
                $crate::Packet::unpack(words).map(Self)
            }
        }

        impl $crate::grid::Record for $name {
            const PAD: Self = Self(<$word>::MAX);
        }
    };
}
pub(crate) use word_record;
