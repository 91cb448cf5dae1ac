//! Broadcasting within segments: a pipelined scan in which the latest value wins.
//!
//! The hop form is a real scan. The direct form stores each segment's values once.

use super::Machine;
use super::field::Field;
use super::scan::{Operator, Scan};
use starcube_net::base::parallel;
use starcube_net::{Error, Packet, Result};

impl Machine<'_> {
    /// Lets each node start a segment, by offering `lanes` values from its cells of `x`. They reach all the
    /// nodes after it, up to and including the next that makes an offer.
    ///
    /// `receive` gets a node's cells of `into`, the values that reached it, and those that it offered.
    /// Either list may be empty.
    pub fn broadcast_forwards<T: Sync, P: Packet + PartialEq, U: Send>(
        &mut self,
        scan: Scan,
        x: &Field<T>,
        lanes: usize,
        into: &mut Field<U>,
        offer: impl for<'c> Fn(&'c [T]) -> Option<&'c [P]> + Sync,
        receive: impl Fn(&mut [U], &[P], &[P]) + Sync,
    ) -> Result {
        scan.check(self.view)?;
        let cells = self.read(x);
        let width = x.width();
        let into_width = into.width();
        let offers = |nodes: std::ops::Range<usize>| {
            cells[nodes.start * width..nodes.end * width].chunks(width).map(&offer)
        };
        let nodes = self.domain.held.len();
        let piece = parallel::task(into_width) / into_width;
        let lasts = parallel::ranges(nodes, piece, |nodes| {
            offers(nodes).flatten().try_fold(&[][..], |_, values| (values.len() == lanes).then_some(values))
        });
        let Some(lasts) = lasts.into_iter().collect::<Option<Vec<_>>>().filter(|_| lanes > 0) else {
            return Err(Error::Rule(format!("each offer must have {lanes} values, and at least one")));
        };
        let into = self.write(into);
        let latest = |earlier: Option<P>, later: Option<P>| later.or(earlier);
        let op = Operator { identity: None, words: P::WORDS, item: Packet::item, combine: latest };
        let in_lanes = |values: &[P]| (0..lanes).map(|lane| values.get(lane).copied()).collect::<Vec<_>>();

        // What reaches each piece. In an audit a piece is one node.
        let (mut heard, piece): (Vec<_>, _) = match self.wire {
            Some(_) => {
                (offers(0..nodes).flat_map(|values| in_lanes(values.unwrap_or_default())).collect(), 1)
            }
            None => (lasts.into_iter().flat_map(in_lanes).collect(), piece),
        };
        if self.wire.is_some() {
            self.scan_nodes(scan, &mut heard, &op)?;
        } else {
            self.scan_pieces(&mut heard, lanes, &op)?;
            self.charge_scan(scan, lanes, P::WORDS)?;
        }
        parallel::tasks(
            into.chunks_mut(piece * into_width).zip(heard.chunks(lanes)),
            |index, (into, heard)| {
                let heard: Vec<_> = heard.iter().copied().flatten().collect();
                let mut heard = &heard[..];
                for (cells, own) in into.chunks_mut(into_width).zip(offers(index * piece..nodes)) {
                    receive(cells, heard, own.unwrap_or_default());
                    heard = own.unwrap_or(heard);
                }
            },
        );
        Ok(())
    }
}
