//! Counting a bag's items by bin: one scan, with many narrow counters in each packet.
//!
//! The hop form scans the packed counters of every node. The direct form adds up the items.

use super::Bag;
use crate::grid::machine::Machine;
use crate::grid::machine::scan::{Operator, Scan};
use starcube_net::Result;

/// The width of the counter of all items.
const TOTAL_BITS: usize = 40;

/// Where the counters lie in the halves of packets. The total comes first, so that no other can carry into
/// it, and it stands in for the last bin.
#[derive(Clone, Copy)]
struct Counters {
    bits: usize,
    /// The counters whose room the total takes.
    skipped: usize,
    in_a_half: usize,
    halves: usize,
}

impl Counters {
    fn new(bins: usize, most: u64) -> Self {
        let bits = (most.max(1).ilog2() as usize + 1).min(TOTAL_BITS);
        let skipped = TOTAL_BITS.div_ceil(bits);
        let in_a_half = 128 / bits;
        Self { bits, skipped, in_a_half, halves: (skipped + bins - 1).div_ceil(in_a_half) }
    }

    fn packets(&self) -> usize {
        self.halves.div_ceil(2)
    }

    fn words(&self) -> usize {
        2 * self.halves.min(2)
    }

    /// The half that holds a bin's counter, and the counter's lowest bit.
    fn place(&self, bin: usize) -> (usize, usize) {
        let counter = self.skipped + bin;
        (counter / self.in_a_half, counter % self.in_a_half * self.bits)
    }
}

impl Machine<'_> {
    /// Tells every node how many items of `bag` fall in each of `bins` bins.
    ///
    /// A packet holds as many counters as fit, each wide enough for `likely` items. If the bag turns out
    /// to hold too many for them, the scan is repeated with wider ones.
    ///
    /// # Panics
    /// If there is no bin, or `bin` names one that is not there.
    pub fn histogram<T>(
        &mut self,
        scan: Scan,
        bag: &Bag<T>,
        bins: usize,
        mut likely: u64,
        bin: impl Fn(&T) -> usize + Sync,
    ) -> Result<Vec<u64>> {
        assert!(bins > 0, "a histogram needs a bin");
        scan.check(self.view)?;
        let contents = self.contents(bag);
        loop {
            let counters = Counters::new(bins, likely);
            let (total, counts) = if self.wire.is_some() {
                let binned = contents.iter().map(|(node, item)| (node, bin(item)));
                self.count_by_hops(scan, counters, bins, &mut { binned })?
            } else {
                let mut counts = vec![0; bins];
                contents.items.iter().for_each(|item| counts[bin(item)] += 1);
                let add = |a: Vec<u64>, b: Vec<u64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
                let counts = self.domain.team.reduce(counts, add)?;
                self.charge_scan(scan, counters.packets(), counters.words())?;
                (counts.iter().sum(), counts)
            };
            if total >> counters.bits == 0 {
                return Ok(counts);
            }
            likely = total;
        }
    }

    /// Scans the counters, given each item's node and bin. Returns the total, and what the counters say.
    fn count_by_hops(
        &mut self,
        scan: Scan,
        counters: Counters,
        bins: usize,
        binned: &mut dyn Iterator<Item = (usize, usize)>,
    ) -> Result<(u64, Vec<u64>)> {
        let mut packets = vec![[0u128; 2]; self.nodes() * counters.packets()];
        for (node, bin) in binned {
            assert!(bin < bins, "there is no bin {bin}");
            let halves = packets[node * counters.packets()..].as_flattened_mut();
            halves[0] = halves[0].wrapping_add(1);
            if bin + 1 < bins {
                let (half, bit) = counters.place(bin);
                halves[half] = halves[half].wrapping_add(1 << bit);
            }
        }
        let combine = |[a, b]: [u128; 2], [c, d]: [u128; 2]| [a.wrapping_add(c), b.wrapping_add(d)];
        let op = Operator { identity: [0; 2], words: counters.words(), item: |_| None, combine };
        let sums = self.scan_nodes(scan, &mut packets, &op)?;

        let read = |(half, bit): (usize, usize), bits: usize| {
            (sums.as_flattened()[half] >> bit) as u64 % (1 << bits)
        };
        let total = read((0, 0), TOTAL_BITS);
        let mut counts: Vec<_> = (0..bins - 1).map(|bin| read(counters.place(bin), counters.bits)).collect();
        counts.push(total.saturating_sub(counts.iter().sum()));
        Ok((total, counts))
    }
}

/// The sequences that [`Machine::histogram`] scans, and the words of each value.
pub(in crate::grid::machine) fn histogram_lanes(bins: usize, likely: u64) -> (usize, usize) {
    let counters = Counters::new(bins.max(1), likely);
    (counters.packets(), counters.words())
}
