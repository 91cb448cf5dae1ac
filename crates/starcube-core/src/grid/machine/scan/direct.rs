//! The direct form of a scan. The operator is associative, so it may bracket the product as suits the
//! host: by pieces for the threads, and then by ranks.

use super::Operator;
use crate::grid::machine::Machine;
use starcube_net::base::parallel;
use starcube_net::{Packet, ProgressExt, Result};

impl Machine<'_> {
    /// Replaces each cell with its lane's product up to it, and returns the totals.
    pub(super) fn scan_directly<T: Packet>(
        &self,
        cells: &mut [T],
        lanes: usize,
        op: &Operator<T, impl Fn(T, T) -> T + Sync>,
    ) -> Result<Vec<T>> {
        let piece = parallel::task(lanes);
        let progress = self.setting.progress();
        let sums = parallel::pieces(cells, piece, |_, cells| {
            let lane =
                |lane: usize| cells.iter().skip(lane).step_by(lanes).copied().fold(op.identity, &op.combine);
            progress.advance(cells.len() as u64);
            (0..lanes).map(lane).collect::<Vec<_>>()
        });
        let mut before = sums.concat();
        let totals = self.scan_pieces(&mut before, lanes, op)?;
        parallel::pieces_mut(cells, piece, |first, cells| {
            accumulate(cells, &mut before[first / piece * lanes..][..lanes].to_vec(), op);
            progress.advance(cells.len() as u64);
        });
        Ok(totals)
    }

    /// `sums` has each lane's product in each of this rank's pieces. Replaces it with the product of all
    /// earlier pieces on any rank, and returns the totals.
    pub(in crate::grid::machine) fn scan_pieces<T: Packet>(
        &self,
        sums: &mut [T],
        lanes: usize,
        op: &Operator<T, impl Fn(T, T) -> T>,
    ) -> Result<Vec<T>> {
        let exclusive = |sums: &mut [T]| {
            let mut totals = vec![op.identity; lanes];
            for piece in sums.chunks_mut(lanes) {
                for (sum, total) in piece.iter_mut().zip(&mut totals) {
                    *sum = std::mem::replace(total, (op.combine)(*total, *sum));
                }
            }
            totals
        };
        let own = exclusive(sums);
        let team = self.domain.team;
        if team.is_alone() {
            return Ok(own);
        }
        let mut by_rank = team.concat(own)?;
        let totals = exclusive(&mut by_rank);
        let before = by_rank[team.me() * lanes..][..lanes].iter().cycle();
        sums.iter_mut().zip(before).for_each(|(sum, &before)| *sum = (op.combine)(before, *sum));
        Ok(totals)
    }
}

/// Carries each lane's running product through `cells`, leaving it in each.
pub(super) fn accumulate<T: Copy>(
    cells: &mut [T],
    running: &mut [T],
    op: &Operator<T, impl Fn(T, T) -> T + ?Sized>,
) {
    let lanes = running.len();
    for (lane, running) in running.iter_mut().enumerate() {
        *running = cells.iter_mut().skip(lane).step_by(lanes).fold(*running, |product, cell| {
            *cell = (op.combine)(product, *cell);
            *cell
        });
    }
}
