//! What may cross a link.

/// Plain data that travels between nodes. A packet holds four words; a longer value goes as a train.
pub trait Packet: Copy + Send + Sync + 'static {
    /// Its size in 64-bit words, counting a key with its origin as one.
    const WORDS: usize = size_of::<Self>().div_ceil(8);

    /// The input item that this is, or is a copy of, for traces.
    fn item(&self) -> Option<u64> {
        None
    }
}

macro_rules! plain {
    ($($kind:ty)*) => { $(impl Packet for $kind {})* };
}
plain!(() bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 f32 f64);

impl<T: Packet> Packet for Option<T> {
    const WORDS: usize = T::WORDS;

    fn item(&self) -> Option<u64> {
        self.as_ref()?.item()
    }
}

/// The packets that it takes to carry `words` words.
pub(crate) fn train(words: usize) -> u64 {
    words.div_ceil(4).max(1) as u64
}
