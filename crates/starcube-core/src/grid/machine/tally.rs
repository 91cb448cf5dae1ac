//! Counting and broadcasting: pipelined scans in which a cell feeds at most one lane.
//!
//! The hop forms are real scans of every lane. The direct forms leave out the identities, which are
//! nearly all of the values, and charge the same schedule.

use super::Machine;
use super::field::Field;
use super::scan::{Operator, Scan};
use starcube_net::base::parallel::{self, GRAIN};
use starcube_net::{Error, Packet, Result};

impl Machine<'_> {
    /// Tells every node how many cells `lane` puts in each of `lanes` lanes.
    ///
    /// # Panics
    /// If `lane` names a lane that is not there.
    pub fn count<T: Sync>(
        &mut self,
        scan: Scan,
        x: &Field<T>,
        lanes: usize,
        lane: impl Fn(&T) -> Option<usize> + Sync,
    ) -> Result<Vec<u64>> {
        let piece = self.tally_piece(x, lanes);
        Ok(self.tally(scan, self.read(x), piece, lanes, &lane)?.1)
    }

    /// As [`Self::count`], and also hands each of those cells its number within its lane, from 0.
    pub fn number<T: Send + Sync>(
        &mut self,
        scan: Scan,
        x: &mut Field<T>,
        lanes: usize,
        lane: impl Fn(&T) -> Option<usize> + Sync,
        assign: impl Fn(&mut T, u64) + Sync,
    ) -> Result<Vec<u64>> {
        let piece = self.tally_piece(x, lanes);
        let (before, totals) = self.tally(scan, self.read(x), piece, lanes, &lane)?;
        parallel::pieces_mut(self.write(x), piece, |first, cells| {
            let mut next = before[first / piece * lanes..][..lanes].to_vec();
            for cell in cells {
                if let Some(lane) = lane(cell) {
                    assign(cell, next[lane]);
                    next[lane] += 1;
                }
            }
        });
        Ok(totals)
    }

    /// Tells every node `lanes` values. `offer` sees each slot and cell, and exactly one cell must
    /// offer each lane.
    pub fn broadcast<T: Sync, P: Packet + PartialEq>(
        &mut self,
        scan: Scan,
        x: &Field<T>,
        lanes: usize,
        offer: impl Fn(usize, &T) -> Option<(usize, P)> + Sync,
    ) -> Result<Vec<P>> {
        scan.check(self.view)?;
        let base = self.first_slot(x);
        let offers = parallel::pieces(self.read(x), GRAIN, |first, cells| {
            let offers =
                (base + first..).zip(cells).filter_map(|(slot, cell)| Some((slot, offer(slot, cell)?)));
            offers.collect::<Vec<_>>()
        });
        let mut offers = self.domain.team.concat(offers.into_iter().flatten().collect())?;
        offers.sort_unstable_by_key(|&(_, (lane, _))| lane);
        if !offers.iter().map(|&(_, (lane, _))| lane).eq(0..lanes) {
            return Err(Error::Rule(format!("a broadcast of {lanes} values needs one offer for each lane")));
        }
        if lanes == 0 {
            return Ok(Vec::new());
        }
        if self.wire.is_none() {
            self.charge_scan(scan, lanes, P::WORDS)?;
            return Ok(offers.into_iter().map(|(_, (_, value))| value).collect());
        }
        let mut values = vec![None; self.nodes() * lanes];
        for (slot, (lane, value)) in offers {
            values[slot / x.width() * lanes + lane] = Some(value);
        }
        let op = Operator { identity: None, words: P::WORDS, item: Packet::item, combine: Option::<P>::or };
        let heard: Option<_> = self.scan_nodes(scan, &mut values, &op)?.into_iter().collect();
        heard.ok_or_else(|| Error::Audit("a broadcast value was lost".into()))
    }

    /// The cells counted together: one node's in an audit, and else one task's.
    fn tally_piece<T>(&self, x: &Field<T>, lanes: usize) -> usize {
        if self.wire.is_some() { x.width() } else { GRAIN.max(4 * lanes) }
    }

    /// For each piece and lane, the cells before that piece; and for each lane, the cells in all.
    fn tally<T: Sync>(
        &mut self,
        scan: Scan,
        cells: &[T],
        piece: usize,
        lanes: usize,
        lane: &(impl Fn(&T) -> Option<usize> + Sync),
    ) -> Result<(Vec<u64>, Vec<u64>)> {
        scan.check(self.view)?;
        let counts = parallel::pieces(cells, piece, |_, cells| {
            let mut counts = vec![0; lanes];
            cells.iter().filter_map(lane).for_each(|lane| counts[lane] += 1);
            counts
        });
        let mut counts = counts.concat();
        let mut totals = Vec::new();
        let op = Operator { identity: 0, words: 1, item: |_| None, combine: |a: u64, b| a + b };
        if lanes > 0 && self.wire.is_some() {
            totals = self.scan_nodes(scan, &mut counts, &op)?;
        } else if lanes > 0 {
            totals = self.scan_pieces(&mut counts, lanes, &op)?;
            self.charge_scan(scan, lanes, 1)?;
        }
        Ok((counts, totals))
    }
}
