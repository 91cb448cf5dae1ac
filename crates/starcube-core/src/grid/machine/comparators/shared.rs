//! The direct form in a block that spans ranks. Passes along the axes of a slab stay on their rank.
//! Along higher axes whole slabs meet, and where two ranks hold them, each keeps its side of the outcome.

use super::direct::SortingNetwork;
use super::lines::meet;
use super::{Pass, odd_digits};
use crate::grid::view::Move;
use crate::ranks::Domain;
use crate::simd::accelerated;
use starcube_net::base::parallel;
use starcube_net::{Dir, Packet, Result};

impl SortingNetwork<'_> {
    pub(super) fn run_shared<T: Packet + Ord>(
        &self,
        domain: &Domain,
        cells: &mut [T],
        axes: usize,
        passes: &[Pass],
    ) -> Result {
        let view = self.view;
        let size = domain.slab * self.width;
        let low = (0..axes).take_while(|&axes| view.block_size(axes) < domain.slab).count();
        for stretch in passes.chunk_by(|a, b| a.axis < low && b.axis < low) {
            match stretch {
                [pass] if pass.axis >= low => {
                    pass.rounds
                        .clone()
                        .try_for_each(|round| self.round(domain, cells, axes, pass, round % 2))?;
                }
                _ => drop(parallel::pieces_mut(cells, parallel::task(size), |first, slabs| {
                    let nodes = (domain.held.start + first / self.width..).step_by(domain.slab);
                    for (node, slab) in nodes.zip(slabs.chunks_mut(size)) {
                        self.run(slab, low, stretch, odd_digits(view, node, low..axes));
                    }
                })),
            }
        }
        Ok(())
    }

    fn round<T: Packet + Ord>(
        &self,
        domain: &Domain,
        cells: &mut [T],
        axes: usize,
        pass: &Pass,
        parity: usize,
    ) -> Result {
        let view = self.view;
        let held = &domain.held;
        let size = domain.slab * self.width;
        let partners = || {
            held.clone().step_by(domain.slab).enumerate().filter_map(|(slab, node)| {
                let dir = view.directions(node, pass.axis, Move::Exchange(parity)).next()?;
                Some((slab, node, dir, view.next(node, pass.axis, dir)))
            })
        };
        let leaving = partners().filter(|(.., far)| !held.contains(far)).flat_map(|(slab, _, _, far)| {
            let member = domain.owner(far);
            cells[slab * size..][..size].iter().map(move |&cell| (member, cell))
        });
        let mut guests = domain.team.deal_lists(leaving)?;

        // Both ranks list the slabs that they trade in the same order.
        let mut guests: Vec<_> = guests.iter_mut().map(|cells| cells.chunks_mut(size)).collect();
        let mut slabs: Vec<_> = cells.chunks_mut(size).map(Some).collect();
        let pair = |(slab, node, dir, far): (usize, usize, Dir, usize)| {
            let own = slabs[slab].take()?;
            let other = if held.contains(&far) {
                slabs[(far - held.start) / domain.slab].take()?
            } else {
                guests[domain.owner(far)].next()?
            };
            let keeps_low = (dir == Dir::Up) != pass.descends(odd_digits(view, node, pass.axis + 1..axes));
            Some(if keeps_low { (own, other) } else { (other, own) })
        };
        let piece = parallel::task(self.width);
        let mut pairs: Vec<_> = (partners().filter_map(pair))
            .flat_map(|(low, high)| low.chunks_mut(piece).zip(high.chunks_mut(piece)))
            .collect();
        parallel::pieces_mut(&mut pairs, piece.div_ceil(size), |_, pairs| {
            let mut spare = Vec::new();
            for (low, high) in pairs {
                accelerated(
                    #[inline(always)]
                    || meet(low, high, self.width, &mut spare),
                );
            }
        });
        self.progress.check()
    }
}
