//! Meshes, tori and rings. Port 2a leads up axis a, and port 2a + 1 down it.

use super::{Node, Topology};

pub(crate) struct Mesh {
    /// The sides as the user gave them, for labels.
    sides: Vec<u64>,
    /// The sides longer than 1: only they have links.
    pub(crate) axes: Vec<Axis>,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) side: u64,
    pub(crate) stride: u64,
    /// False on a side of 2 even in a torus, where the link back is the same link.
    pub(crate) wraps: bool,
}

/// A straight stretch of a greedy route.
pub(crate) struct Stretch {
    pub(crate) port: usize,
    pub(crate) hops: u64,
    /// Hops before the one that would wrap round.
    pub(crate) room: u64,
}

impl Mesh {
    pub(crate) fn new(sides: &[u64], torus: bool) -> Self {
        let mut stride = 1;
        let axis = |&side: &u64| {
            stride *= side;
            Axis { side, stride: stride / side, wraps: torus && side > 2 }
        };
        Self { sides: sides.to_vec(), axes: sides.iter().filter(|&&side| side > 1).map(axis).collect() }
    }

    /// Dimension-order routing: along the lowest axis that is wrong, the shorter way.
    #[inline]
    pub(crate) fn stretch(&self, mut at: Node, mut to: Node) -> Option<Stretch> {
        for (index, &Axis { side, wraps, .. }) in self.axes.iter().enumerate() {
            let (here, there) = (at % side, to % side);
            if here != there {
                let ahead = if there > here { there - here } else { there + side - here };
                // Halfway round, even and odd nodes go opposite ways, to load both directions alike.
                let up = if wraps { (2 * ahead, here % 2) < (side, 1) } else { there > here };
                let (hops, room) = if up { (ahead, side - 1 - here) } else { (side - ahead, here) };
                return Some(Stretch { port: 2 * index + usize::from(!up), hops, room });
            }
            (at, to) = (at / side, to / side);
        }
        None
    }
}

impl Topology for Mesh {
    fn nodes(&self) -> u64 {
        self.sides.iter().product()
    }

    fn ports(&self) -> usize {
        2 * self.axes.len()
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        let Axis { side, stride, wraps } = self.axes[port / 2];
        let here = node / stride % side;
        match port % 2 {
            0 if here + 1 < side => Some(node + stride),
            0 => wraps.then(|| node - here * stride),
            _ if here > 0 => Some(node - stride),
            _ => wraps.then(|| node + (side - 1) * stride),
        }
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        self.stretch(at, to).map(|stretch| stretch.port)
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        let along = |&Axis { side, stride, wraps }: &Axis| {
            let apart = (from / stride % side).abs_diff(to / stride % side);
            if wraps { apart.min(side - apart) } else { apart }
        };
        self.axes.iter().map(along).sum()
    }

    fn link(&self, from: Node, port: usize, to: Node) -> u64 {
        (if port.is_multiple_of(2) { from } else { to }) * self.ports() as u64 + (port & !1) as u64
    }

    fn dimension(&self, port: usize) -> usize {
        port / 2
    }

    fn label(&self, mut node: Node) -> String {
        let coordinate = |side: &u64| {
            let here = node % side;
            node /= side;
            here.to_string()
        };
        self.sides.iter().map(coordinate).collect::<Vec<_>>().join(".")
    }

    fn parse_label(&self, label: &str) -> Option<Node> {
        let coordinates: Vec<u64> = label.split('.').map(|text| text.parse().ok()).collect::<Option<_>>()?;
        let fits = coordinates.len() == self.sides.len();
        let mut pairs = coordinates.iter().zip(&self.sides).rev();
        pairs.try_fold(0, |node, (here, side)| (fits && here < side).then(|| node * side + here))
    }
}
