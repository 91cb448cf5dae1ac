//! Multicast trees on a cube, mesh or torus.
//!
//! A value runs both ways along a line, and each node that it passes starts it on all the lower levels.
//! A branch is the level that the copy is on, above one bit for whether it is going down.

use super::tree::{Branch, Fork, Message, Tree};
use starcube_net::Node;
use starcube_net::topology::Axis;
use std::array::from_fn;

/// A cube's lines are single links, with one port for both ways, so its trees are binomial.
pub(super) struct CubeTree {
    pub(super) axes: usize,
}

impl Tree for CubeTree {
    fn ports(&self) -> usize {
        self.axes
    }

    #[inline(always)]
    fn across(&self, at: Node, port: usize) -> Node {
        at ^ 1 << port
    }

    fn root(&self, message: &Message) -> Branch {
        message.high << 1
    }

    #[inline(always)]
    fn port(&self, message: &Message, branch: Branch) -> usize {
        message.axis(branch >> 1)
    }

    #[inline(always)]
    fn keeps(&self, _message: &Message, _branch: Branch) -> bool {
        true
    }

    #[inline(always)]
    fn is_leaf(&self, message: &Message, branch: Branch) -> bool {
        branch >> 1 == message.low
    }

    #[inline(always)]
    fn fork(&self, message: &Message, _at: Node, branch: Branch, copies: &mut Fork) -> usize {
        *copies = from_fn(|place| branch.wrapping_sub(2 + 2 * place as Branch));
        usize::from((branch >> 1) - message.low)
    }
}

pub(super) struct MeshTree<'a> {
    pub(super) lines: &'a [Axis],
}

#[inline(always)]
fn digit(line: &Axis, node: Node) -> Node {
    node / line.stride % line.side
}

/// The links that a value crosses upwards from this digit, and downwards.
#[inline(always)]
fn reach(line: &Axis, digit: Node) -> [Node; 2] {
    let others = line.side - 1;
    let down = if line.wraps { (others + digit % 2) / 2 } else { digit };
    [others - down, down]
}

impl Tree for MeshTree<'_> {
    fn ports(&self) -> usize {
        2 * self.lines.len()
    }

    #[inline(always)]
    fn across(&self, at: Node, port: usize) -> Node {
        let line @ &Axis { side, stride, wraps } = &self.lines[port / 2];
        match port % 2 {
            0 if wraps && digit(line, at) == side - 1 => at - (side - 1) * stride,
            0 => at + stride,
            _ if wraps && digit(line, at) == 0 => at + (side - 1) * stride,
            _ => at - stride,
        }
    }

    fn root(&self, message: &Message) -> Branch {
        message.high << 1
    }

    #[inline(always)]
    fn port(&self, message: &Message, branch: Branch) -> usize {
        2 * message.axis(branch >> 1) + usize::from(branch & 1)
    }

    #[inline(always)]
    fn keeps(&self, _message: &Message, _branch: Branch) -> bool {
        true
    }

    #[inline(always)]
    fn is_leaf(&self, _message: &Message, _branch: Branch) -> bool {
        false
    }

    #[inline(always)]
    fn fork(&self, message: &Message, at: Node, branch: Branch, copies: &mut Fork) -> usize {
        let mut len = 0;
        let mut send_if = |goes_on: bool, branch: Branch| {
            copies[len] = branch;
            len += usize::from(goes_on);
        };
        let level = branch >> 1;
        if level < message.high {
            let line = &self.lines[message.axis(level)];
            let way = usize::from(branch & 1);
            let start = digit(line, message.root);
            let ahead = (digit(line, at) + line.side - start) % line.side;
            send_if([ahead, line.side - ahead][way] < reach(line, start)[way], branch);
        }
        for level in (message.low..level).rev() {
            let line = &self.lines[message.axis(level)];
            let [up, down] = reach(line, digit(line, message.root));
            send_if(up > 0, level << 1);
            send_if(down > 0, level << 1 | 1);
        }
        len
    }
}
