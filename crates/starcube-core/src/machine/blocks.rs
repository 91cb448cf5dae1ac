//! Running sub-networks side by side.

use super::{Field, Machine};
use crate::wire::Wire;
use crate::{Ledger, Result, parallel};

impl Machine<'_> {
    /// Runs `body` in every block that spans the first `axes` axes, giving it the block's number.
    ///
    /// Blocks share no node, so each keeps its own clock, and the slowest sets this machine's.
    /// Under emulation they keep to [frames](crate::View::in_blocks).
    pub fn each_block<T: Send>(
        &mut self,
        x: &mut Field<T>,
        axes: usize,
        body: impl Fn(&mut Machine, &mut Field<T>, usize) -> Result + Sync,
    ) -> Result {
        axes.checked_sub(1).map_or(Ok(()), |top| self.check_axis(top))?;
        let (nodes, random, start) = (self.view.block_size(axes), self.random(), self.now());
        let size = nodes * x.width();
        let cells = self.write(x);
        let Self { sim, view, first, phase, meter, .. } = *self;

        let run = |slot: usize, cells: &mut [T], mut wire: Option<&mut Wire>| {
            let mut joined = Ledger::default();
            for (block, cells) in (slot / size..).zip(cells.chunks_mut(size)) {
                let whole =
                    Machine::new(sim, view.in_blocks(), random.fork(block as u64), wire.as_deref_mut());
                let mut m = Machine { axes, first: first + block * nodes, start, phase, meter, ..whole };
                let mut field = Field::borrowed(m.points(), cells);
                body(&mut m, &mut field, block)?;
                joined = joined.beside(m.ledger);
            }
            Ok(joined)
        };
        let ledgers: Vec<Result<Ledger>> = match self.wire.as_deref_mut() {
            Some(wire) => vec![run(0, cells, Some(wire))],
            None => parallel::pieces_mut(cells, parallel::task(size), |slot, cells| run(slot, cells, None)),
        };
        let mut joined = Ledger::default();
        for ledger in ledgers {
            joined = joined.beside(ledger?);
        }
        self.ledger.extend(&joined);
        Ok(())
    }
}
