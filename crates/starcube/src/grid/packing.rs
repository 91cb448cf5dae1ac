//! Deterministic permutation routing (section 6).

use super::misuse::every;
use super::networks::{self, cheapest_passes};
use super::{Record, word_record};
use crate::{Error, Field, Machine, Result, Routing, Scan};

/// A packet of a permutation. Parcels order by destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parcel(i64);

impl Parcel {
    /// Packet number `item`, bound for the point `to`. Within a block, that is taken modulo its nodes.
    pub fn new(item: u32, to: u32) -> Self {
        Self((i64::from(to) << 32 | i64::from(item)) ^ i64::MIN)
    }

    /// The destination, unless this is padding.
    pub fn to(self) -> Option<usize> {
        (self != Self::PAD).then_some(((self.0 ^ i64::MIN) as u64 >> 32) as usize)
    }
}

word_record!(Parcel(i64), u32);

/// How the packings of a multiple packing share the links.
///
/// Lemma 6.2 starts a packing every n steps, and takes their levels to be independent. They are not:
/// levels share links. So either the packings take turns, or packets queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// One packing after another, with no link queues: O(n³) steps for n packings on `star:n`.
    Lockstep,
    /// All at once on the same paths, with FIFO queues. Faster, but the lemma's O(n²) is unproved.
    Pipelined,
}

impl Schedule {
    fn routing(self) -> Routing {
        if self == Self::Lockstep { Routing::Lockstep } else { Routing::Lines }
    }
}

/// A record in a pile, with its layer there and then its number within that layer.
#[derive(Clone, Copy)]
struct Piled<R> {
    record: R,
    layer: u32,
    number: u32,
}

/// Multiple packing (Lemmas 6.1 and 6.2). The records in each node's first cell go to the first nodes,
/// in order; those in second cells to the next nodes; and so on. With one cell a node, it is a packing.
///
/// Correcting the digits from the lowest up, packets never meet, whatever the offset. So the cyclic
/// shift of Lemma 6.1 is not needed. One packing takes O(n²) steps on `star:n`; for several, see [`Schedule`].
pub fn pack<R: Record>(
    m: &mut Machine,
    scan: Scan,
    piles: &Field<R>,
    schedule: Schedule,
) -> Result<Field<'static, R>> {
    let layers = piles.width();
    let mut piles = m.map(piles, |slot, &record| Piled { record, layer: (slot % layers) as u32, number: 0 });

    m.phase("number");
    let layer = |cell: &Piled<R>| (cell.record != R::PAD).then_some(cell.layer as usize);
    let sizes = m.number(scan, &mut piles, layers, layer, |cell, number| cell.number = number as u32)?;
    let starts: Vec<_> = (0..layers).map(|layer| sizes[..layer].iter().sum::<u64>() as usize).collect();

    m.phase("pack");
    let mut packed = m.field(1, R::PAD);
    let in_use = sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1);
    let at_once = if schedule == Schedule::Lockstep { 1 } else { layers };
    for first in (0..in_use).step_by(at_once) {
        let send = |_, cell: &Piled<R>| {
            let layer = layer(cell).filter(|layer| (first..first + at_once).contains(layer))?;
            Some((starts[layer] + cell.number as usize, cell.record))
        };
        m.route(schedule.routing(), &piles, &mut packed, send, |cell, record| *cell = record)?;
    }
    Ok(packed)
}

/// Routes a permutation, whole or partial, stage by stage (Theorem 6.1). Each node holds one cell.
///
/// In lockstep it takes O(n⁴) steps on `star:n`, and a pile never exceeds n. The theorem's O(n³) needs
/// the pipelined schedule, for which it is measured and not proved.
pub fn route_by_packing(
    m: &mut Machine,
    scan: Scan,
    parcels: &mut Field<Parcel>,
    schedule: Schedule,
) -> Result {
    let Some(axis) = m.axes().checked_sub(1) else { return Ok(()) };
    let nodes = m.nodes();
    let stride = m.view().block_size(axis);
    let radix = m.view().radices()[axis];

    // Each packet goes along its chain to the sub-block that holds its destination.
    m.phase("chain");
    let mut piles = m.field(if axis == 0 { 1 } else { radix }, Parcel::PAD);
    let send = |node: usize, parcel: &Parcel| {
        let member = parcel.to()? % nodes / stride * stride + node % stride;
        Some((if axis == 0 { member } else { member * radix + node / stride }, *parcel))
    };
    m.route(schedule.routing(), parcels, &mut piles, send, |cell, parcel| *cell = parcel)?;
    m.local(&mut piles, |_, pile| pile.sort_by_key(|&parcel| parcel == Parcel::PAD));

    // Each sub-block spreads its piles to one packet a node, and is then a stable stage.
    if axis > 0 {
        m.each_block(&mut piles, axis, |m, piles, _| {
            let mut parcels = pack(m, scan, piles, schedule)?;
            route_by_packing(m, scan, &mut parcels, schedule)?;
            m.local_with(piles, &parcels, |pile, parcel| pile[0] = parcel[0]);
            Ok(())
        })?;
    }
    m.local_with(parcels, &piles, |parcel, pile| parcel[0] = pile[0]);
    Ok(())
}

/// Routes a permutation of `count` packets by sorting them on their destinations, with the cheaper network.
///
/// This is the textbook reduction, and takes O(n³ log n) steps on `star:n`. Each node holds one cell.
pub fn route_by_sorting(m: &mut Machine, parcels: &mut Field<Parcel>, count: u64) -> Result {
    let nodes = m.nodes();
    m.phase("sort");
    networks::run(m, parcels, &cheapest_passes(m.view(), m.axes()))?;
    if count < nodes as u64 {
        // A partial permutation ends packed on the first nodes.
        m.phase("unpack");
        let sorted = m.map(parcels, |_, &parcel| parcel);
        m.update(parcels, |_, parcel| *parcel = Parcel::PAD);
        let send = |_, parcel: &Parcel| Some((parcel.to()? % nodes, *parcel));
        m.route(Routing::LockstepDown, &sorted, parcels, send, |cell, parcel| *cell = parcel)?;
    }
    if every(m, parcels, |node, parcel| parcel.to().is_none_or(|to| to % nodes == node))? {
        return Ok(());
    }
    Err(Error::Input(format!("the field must hold {count} parcels, no two with one destination")))
}
