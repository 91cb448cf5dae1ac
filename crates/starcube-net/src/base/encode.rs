//! Values as words, for messages between ranks.

use super::packet::Packet;

/// What one rank can tell another: any packet, and lists of any length.
pub trait Encode: Sized {
    /// Appends the value.
    fn write(&self, words: &mut Vec<u64>);

    /// Takes it off the front of `words`.
    fn read(words: &mut &[u64]) -> Option<Self>;
}

impl<T: Packet> Encode for T {
    #[inline]
    fn write(&self, words: &mut Vec<u64>) {
        self.pack(words);
    }

    #[inline]
    fn read(words: &mut &[u64]) -> Option<Self> {
        Self::unpack(words)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn write(&self, words: &mut Vec<u64>) {
        self.len().write(words);
        self.iter().for_each(|entry| entry.write(words));
    }

    fn read(words: &mut &[u64]) -> Option<Self> {
        (0..usize::read(words)?).map(|_| T::read(words)).collect()
    }
}

impl Encode for String {
    fn write(&self, words: &mut Vec<u64>) {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        self.len().write(words);
        words.extend(self.as_bytes().chunks(8).map(word));
    }

    fn read(words: &mut &[u64]) -> Option<Self> {
        let len = usize::read(words)?;
        let bytes = words.split_off(..len.div_ceil(8))?.iter().flat_map(|word| word.to_le_bytes());
        Self::from_utf8(bytes.take(len).collect()).ok()
    }
}
