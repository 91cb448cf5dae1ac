//! Counting the nodes at each distance, on networks too large to list a frontier.

use crate::base::bits::{Bits, members};
use crate::base::{Progress, Result, parallel};
use std::sync::atomic::Ordering::Relaxed;

/// For networks of small diameter: three bits a node, and a pass over them by all threads for each layer.
pub(crate) fn bitwise_layers<I: Iterator<Item = usize>>(
    nodes: usize,
    start: usize,
    neighbors: impl Fn(usize) -> I + Sync,
    progress: &Progress,
) -> Result<Vec<u64>> {
    let seen = Bits::new(nodes);
    let mut frontier = Bits::new(nodes);
    seen.insert(start);
    frontier.insert(start);
    let mut layers = vec![1];
    let mut unseen = nodes as u64 - 1;
    while unseen > 0 {
        let next = Bits::new(nodes);
        // Late on, it is cheaper for each unseen node to look for one neighbour in the frontier.
        let look_back = unseen < 3 * layers[layers.len() - 1];
        parallel::ranges(seen.words().len(), 512, |words| {
            for word in words.take_while(|_| progress.check().is_ok()) {
                if look_back {
                    let unseen =
                        members(word, !seen.words()[word].load(Relaxed)).take_while(|&node| node < nodes);
                    let found = unseen.filter(|&node| neighbors(node).any(|other| frontier.contains(other)));
                    next.words()[word].store(found.fold(0, |bits, node| bits | 1 << (node % 64)), Relaxed);
                } else {
                    let others = members(word, frontier.words()[word].load(Relaxed)).flat_map(&neighbors);
                    others.filter(|&other| !seen.contains(other)).for_each(|other| _ = next.insert(other));
                }
            }
        });
        progress.check()?;
        let mut size = 0;
        for (seen, new) in seen.words().iter().zip(next.words().iter().map(|word| word.load(Relaxed))) {
            seen.store(seen.load(Relaxed) | new, Relaxed);
            size += u64::from(new.count_ones());
        }
        if size == 0 {
            break;
        }
        layers.push(size);
        frontier = next;
        unseen -= size;
    }
    Ok(layers)
}
