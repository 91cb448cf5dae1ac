//! Multicast: one value to every block of a given size, or to every node of one block.
//!
//! A value is copied as it runs down a [`tree`]. Which links are busy depends on the data, so every copy is
//! simulated, in FIFO queues. The packet router does that under any rules ([`routed`]). Where each link serves
//! its own queue, [`booked`] makes the same moves several times faster, and an audit holds it to the router's.

mod booked;
mod heard;
mod landings;
mod lines;
mod routed;
mod star;
mod tree;

pub use heard::Heard;

use super::Machine;
use super::bag::Bag;
use super::route::parts;
use crate::model::Ports;
use landings::Landings;
use lines::{CubeTree, MeshTree};
use star::StarTree;
use starcube_net::topology::Wiring;
use starcube_net::{Error, Node, Packet, Result};
use tree::{Forest, Message, Tree};

/// The nodes that a value of a [`Machine::spread`] goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    axes: usize,
    /// The block in which every node hears it, unless one node of each does.
    block: Option<usize>,
    tree: Option<usize>,
}

impl Audience {
    /// One node in each block of `axes` axes. In the sender's own block, that is the sender.
    pub fn each_block(axes: usize) -> Self {
        Self { axes, block: None, tree: None }
    }

    /// Every node of one block of `axes` axes. A value from outside goes to that block first.
    pub fn all_of(axes: usize, block: usize) -> Self {
        Self { axes, block: Some(block), tree: None }
    }

    /// Takes the tree of this number, and not a random one. Trees differ in the links that they use most,
    /// so values with consecutive numbers share the links best.
    #[must_use]
    pub fn by_tree(self, tree: usize) -> Self {
        Self { tree: Some(tree), ..self }
    }
}

impl Machine<'_> {
    /// Multicasts values from the items of `bag`, all at once and through FIFO queues.
    ///
    /// `send` sees each node and item, and lists values with their audiences. A value crosses no link
    /// twice, and a broadcast takes one hop for each node that it reaches. Values of more than two words go in
    /// parts, one whole spread after another.
    ///
    /// ```
    /// # use starcube_core::{Audience, Simulator};
    /// let sim = Simulator::new("star:4".parse()?);
    /// let (heard, ledger) = sim.run(&mut Vec::from_iter(0..24), |m, x| {
    ///     let tens = m.bag(x, |_, &cell| (cell % 10 == 0).then_some(cell));
    ///     let heard = m.spread(&tens, |_, &ten| [(Audience::all_of(3, 0), ten)])?;
    ///     Ok(m.broadcasts(&heard).to_vec())
    /// })?;
    /// assert_eq!((heard, ledger.total().hops), (vec![0, 10, 20], 3 * 23));
    /// # Ok::<(), starcube_net::Error>(())
    /// ```
    pub fn spread<T, P: Packet + Ord, I: IntoIterator<Item = (Audience, P)>>(
        &mut self,
        bag: &Bag<T>,
        send: impl Fn(usize, &T) -> I + Sync,
    ) -> Result<Heard<P>> {
        let random = self.random();
        let mut own: Vec<(Message, P)> = Vec::new();
        let mut place = 0;
        for (node, item) in self.contents(bag).iter() {
            for (audience, value) in send(node, item) {
                place =
                    if own.last().is_some_and(|last| last.0.source == node as Node) { place + 1 } else { 0 };
                let tree = audience.tree.unwrap_or_else(|| random.fork(node as u64).word(place) as usize);
                own.push((self.address(node, audience, tree)?, value));
            }
        }
        // A copy travels as its message's number, and the value is handed over only where a copy has landed.
        let (messages, values): (Vec<_>, Vec<_>) = self.domain.team.concat(own)?.into_iter().unzip();
        let item = |message: usize| values[message].item();
        (1..parts::<P>()).try_for_each(|_| self.multicast(&messages, &item).map(drop))?;
        let landings = self.multicast(&messages, &item)?;
        let copies = self.bag_arrivals(landings.copies().map(|(node, message)| (node, values[message])));
        Ok(Heard::new(self, copies, &messages, &values))
    }

    fn address(&self, source: usize, Audience { axes, block, .. }: Audience, tree: usize) -> Result<Message> {
        self.check_axes(axes)?;
        let Some(block) = block else { return Ok(Message::copies(source, axes..self.axes, tree)) };
        let size = self.view.block_size(axes);
        let Some(first) = block.checked_mul(size).filter(|&first| first < self.nodes()) else {
            return Err(Error::Rule(format!("{} nodes hold no block {block} of {size}", self.nodes())));
        };
        let mut root = source;
        if !(first..first + size).contains(&source) {
            for axis in (axes..self.axes).rev() {
                root = self.view.enter(root, axis, self.view.digit(first, axis));
            }
        }
        Ok(Message::broadcast(source, root, axes, tree))
    }

    /// Moves the copies, and pays for it. `item` names what a message carries, for traces.
    fn multicast(&mut self, messages: &[Message], item: &dyn Fn(usize) -> Option<u64>) -> Result<Landings> {
        if u32::try_from(messages.len()).is_err() {
            return Err(Error::Unsupported("a spread takes fewer than 2^32 values".into()));
        }
        let view = self.view;
        let net = view.routed_on();
        let axes = self.axes;
        match (view.swaps(), view.routed_grid()) {
            (Some(swaps), _) => {
                self.multicast_in(&Forest { tree: StarTree::new(swaps, axes), net, messages }, item)
            }
            (_, (Wiring::Bits, _)) => {
                self.multicast_in(&Forest { tree: CubeTree { axes }, net, messages }, item)
            }
            (_, (_, lines)) => {
                self.multicast_in(&Forest { tree: MeshTree { lines: &lines[..axes] }, net, messages }, item)
            }
        }
    }

    fn multicast_in(
        &mut self,
        forest: &Forest<impl Tree>,
        item: &dyn Fn(usize) -> Option<u64>,
    ) -> Result<Landings> {
        let landings = Landings::new(self, forest.messages);
        let unwatched = self.wire.is_none() && self.meter.is_none() && self.view.guest_grid().is_none();
        let bookable = unwatched && self.view.ports == Ports::All && self.domain.team.is_alone();
        let booked = bookable.then(|| booked::run(forest, self.nodes(), &landings, self.setting.progress()));
        let delivered = match booked.transpose()?.flatten() {
            Some((cost, delivered)) => self.charge("spread", cost).map(|()| delivered)?,
            None => self.multicast_by_router(forest, &landings, item)?,
        };
        landings.check(self.domain.team.sum(delivered)?)?;
        Ok(landings)
    }
}
