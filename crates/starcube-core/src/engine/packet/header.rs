//! The tag of a numbered packet.

use starcube_net::Packet;

/// A packet's number, and whether it heads for its destination yet, or for a waypoint. It takes 6 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Header {
    low: u32,
    /// The top bit is set once it heads home.
    high: u16,
}

const HOMEWARD: u16 = 1 << 15;

impl Header {
    /// Numbers stay below this.
    pub(crate) const NUMBERS: u64 = 1 << 47;

    #[inline]
    pub(crate) fn new(number: u64, homeward: bool) -> Self {
        Self { low: number as u32, high: (number >> 32) as u16 | if homeward { HOMEWARD } else { 0 } }
    }

    #[inline]
    pub(crate) fn number(self) -> u64 {
        u64::from(self.high & !HOMEWARD) << 32 | u64::from(self.low)
    }

    /// Returns whether it was not heading home already.
    #[inline]
    pub(crate) fn turn_homeward(&mut self) -> bool {
        let turns = self.high & HOMEWARD == 0;
        self.high |= HOMEWARD;
        turns
    }
}

impl Packet for Header {
    #[inline]
    fn pack(&self, words: &mut Vec<u64>) {
        words.push(u64::from(self.high) << 32 | u64::from(self.low));
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Option<Self> {
        u64::unpack(words).map(|word| Self { low: word as u32, high: (word >> 32) as u16 })
    }
}
