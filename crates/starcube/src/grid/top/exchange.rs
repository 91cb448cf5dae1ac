//! First k-selection (Sheu, Wu and Chen, 1989), with up to two faulty nodes.

use super::{Comparisons, filled, merge, require_cube};
use crate::grid::Record;
use crate::{Error, Field, Machine, Result};

/// Which neighbour serves a delayed node in the last merge of two faulty halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relay {
    /// The paper's: the one across the next lower dimension. If the faults differ in just those two
    /// dimensions, that is the other fault, and half the cube's keys never arrive.
    AsPrinted,
    /// The same, unless it is faulty; then any other.
    Repaired,
}

/// The alternate direction exchange of Sheu, Wu and Chen (1989). The field's width is k. It needs a cube with
/// at most two faulty nodes, and one port.
///
/// With one key at a node and no faults it takes k lg(N / k) + k - 1 steps when k is a power of two,
/// and about twice that with faults. See [`Published`].
pub fn exchange<R: Record>(m: &mut Machine, lists: &mut Field<R>, relay: Relay) -> Result<u64> {
    require_cube(m, "exchange")?;
    let faults = m.faults();
    let mut order: Vec<_> = (0..m.axes()).collect();
    match faults[..] {
        [] | [_] => {}
        // The highest bit in which two faults differ goes last, so that each half has one till then.
        [a, b] => order[(a ^ b).ilog2() as usize..].rotate_left(1),
        _ => {
            return Err(Error::Unsupported(format!(
                "exchange survives two faults, not {}; use flood or tree",
                faults.len()
            )));
        }
    }
    let mut received = m.field(lists.width(), R::PAD);
    let mut comparisons = Comparisons::default();

    for (turn, &axis) in order.iter().enumerate() {
        // Data exchange, then data merging.
        m.phase("exchange");
        m.local(&mut received, |_, list| list[0] = R::PAD);
        m.exchange(
            axis..axis + 1,
            lists,
            &mut received,
            |_, _, list| filled(list),
            |into, _, list| store(into, list),
        )?;
        m.local_with(lists, &received, |list, other| {
            if other[0] != R::PAD {
                comparisons.note(merge(list, filled(other)));
            }
        });
        comparisons.end_phase(m)?;

        // Indirect transfer: a relay node forwards what it received to the node opposite a fault.
        let delayed: Vec<_> =
            faults.iter().map(|fault| fault ^ 1 << axis).filter(|node| !faults.contains(node)).collect();
        let usable = |&across: &usize| {
            relay == Relay::AsPrinted || delayed.iter().all(|node| !faults.contains(&(node ^ 1 << across)))
        };
        let mut choices = axis
            .checked_sub(1)
            .into_iter()
            .chain(order.iter().rev().copied())
            .filter(|across| order[..turn].contains(across));
        if let Some(across) = choices.find(usable).filter(|_| !delayed.is_empty()) {
            m.phase("relay");
            let serves = |node: usize| delayed.contains(&(node ^ 1 << across));
            m.exchange(
                across..across + 1,
                &received,
                lists,
                |node, _, list| if serves(node) && list[0] != R::PAD { filled(list) } else { &[] },
                |list, _, other| comparisons.note(merge(list, other)),
            )?;
            comparisons.end_phase(m)?;
        }
    }
    Ok(comparisons.total)
}

fn store<R: Record>(into: &mut [R], list: &[R]) {
    let (front, back) = into.split_at_mut(list.len());
    front.copy_from_slice(list);
    back.fill(R::PAD);
}

/// The paper's costs for one key at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// C, C' or C'': steps.
    pub steps: u64,
    /// E, E' or E'': comparisons.
    pub comparisons: u64,
}

impl Published {
    /// The formulas for the best `k` on `cube:n`, where the paper has them.
    pub fn new(n: u32, k: u64, faults: usize) -> Option<Self> {
        if n > 40 || k == 0 || (n as usize) < faults {
            return None;
        }
        let (n, nodes) = (i64::from(n), 1i64 << n);
        let k = k.min(nodes as u64) as i64;
        let i = i64::from(k.ilog2());
        let (steps, comparisons) = match faults {
            0 => ((2 << i) - 1 + (n - i - 1) * k, (2 << i) - 2 + (n - i) * k),
            1 if 2 * k >= nodes => (2 * nodes - n - 2, 2 * nodes - n - 4 + 2 * k),
            1 => ((4 << i) - i - 3 + 2 * (n - i - 1) * k, (4 << i) - i - 5 + 2 * (n - i) * k),
            2 => {
                let half = Self::new(n as u32 - 1, k as u64, 1)?;
                (half.steps as i64 + 2 * k.min(nodes / 2 - 1), half.comparisons as i64 + 2 * k)
            }
            _ => return None,
        };
        Some(Self { steps: steps as u64, comparisons: comparisons as u64 })
    }
}
