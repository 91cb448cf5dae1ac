//! The (n,k)-star, cube-connected cycles, and Cayley graphs of any generators.
//!
//! Each looks the same from every node, so one search from node 0 gives all distances and routes.

use super::{Label, Node, Topology, packed};
use crate::hash::NodeMap;
use crate::reserve::fallibly;
use std::sync::OnceLock;

/// The most nodes, since the search keeps two bytes for each.
const MOST_NODES: u64 = 50_000_000;

/// The most elements of a Cayley graph's group, which are listed. It allows 10!.
const MOST_ELEMENTS: usize = 4_000_000;

const NO_ROOM: &str = "its tables do not fit in the memory at hand; use a smaller network";

pub(crate) struct Symmetric {
    kind: Kind,
    nodes: u64,
    distances: OnceLock<Vec<u16>>,
}

enum Kind {
    /// Lists of k different symbols out of n, in lexicographic order.
    NkStar { n: usize, k: usize },
    /// Node c d + p is place p on the cycle at corner c.
    Cycles { d: u64 },
    /// The group's elements in sorted order, packed and complemented so that the identity is first.
    Cayley { n: usize, generators: Vec<u64>, elements: Vec<u64> },
}

/// The label `a` after its positions are permuted by `b`.
fn compose(a: u64, b: u64) -> u64 {
    (0..16).fold(0, |word, position| {
        word | (packed::symbol(a, packed::symbol(b, position)) as u64) << (4 * position)
    })
}

fn inverse(a: u64) -> u64 {
    (0..16).fold(0, |word, position| word | (position as u64) << (4 * packed::symbol(a, position)))
}

fn pack(label: &Label) -> u64 {
    let bits = 4 * label.symbols().len() as u32;
    packed::pack(label) | packed::IDENTITY.unbounded_shr(bits).unbounded_shl(bits)
}

impl Symmetric {
    fn new(kind: Kind, nodes: u64) -> Result<Self, String> {
        if nodes > MOST_NODES {
            return Err(format!("it has more than {MOST_NODES} nodes"));
        }
        // The search runs later, where it can no longer refuse. Its queue may take 8 bytes a node.
        fallibly(|| std::hint::black_box(&mut Vec::<[u8; 10]>::new()).try_reserve_exact(nodes as usize))
            .map_err(|_| NO_ROOM)?;
        Ok(Self { kind, nodes, distances: OnceLock::new() })
    }

    /// A node swaps its first symbol with another of its own, or trades it for one that it lacks.
    pub(super) fn nk_star(n: usize, k: usize) -> Result<Self, String> {
        if k >= n {
            return Err("k must be less than n, as in nkstar:5,3".into());
        }
        Self::new(Kind::NkStar { n, k }, (n - k + 1..=n).map(|factor| factor as u64).product())
    }

    pub(super) fn cycles(d: u64) -> Result<Self, String> {
        Self::new(Kind::Cycles { d }, d << d)
    }

    /// Each generator permutes the positions of a label. Inverses are added, and the identity is dropped.
    pub(super) fn cayley(labels: &[Label]) -> Result<Self, String> {
        let n = labels.first().map_or(0, |label| label.symbols().len());
        if n > 16 || labels.len() > 32 || labels.iter().any(|label| label.symbols().len() != n) {
            return Err("give up to 32 permutations of one length, up to 16, as in cayley:2134,2341".into());
        }
        let mut generators = Vec::new();
        for generator in labels.iter().map(pack).flat_map(|generator| [generator, inverse(generator)]) {
            if generator != packed::IDENTITY && !generators.contains(&generator) {
                generators.push(generator);
            }
        }
        let (mut seen, mut elements) =
            (NodeMap::from_iter([(packed::IDENTITY, ())]), vec![!packed::IDENTITY]);
        let mut next = 0;
        while let Some(&element) = elements.get(next) {
            fallibly(|| seen.try_reserve(generators.len()).and(elements.try_reserve(generators.len())))
                .map_err(|_| NO_ROOM)?;
            let products = generators.iter().map(|&generator| compose(!element, generator));
            elements.extend(
                products.filter(|&product| seen.insert(product, ()).is_none()).map(|product| !product),
            );
            if elements.len() > MOST_ELEMENTS {
                return Err(format!("its group has more than {MOST_ELEMENTS} elements"));
            }
            next += 1;
        }
        elements.sort_unstable();
        let nodes = elements.len() as u64;
        Self::new(Kind::Cayley { n, generators, elements }, nodes)
    }

    /// Each node's distance from node 0.
    pub(crate) fn distances(&self) -> &[u16] {
        self.distances.get_or_init(|| {
            let (mut distances, mut queue) =
                (vec![u16::MAX; self.nodes as usize], std::collections::VecDeque::from([0u32]));
            distances[0] = 0;
            while let Some(node) = queue.pop_front() {
                for far in (0..self.ports()).filter_map(|port| self.neighbor(node.into(), port)) {
                    if distances[far as usize] == u16::MAX {
                        distances[far as usize] = distances[node as usize] + 1;
                        queue.push_back(far as u32);
                    }
                }
            }
            distances
        })
    }

    /// Where `from` goes under a symmetry that takes `to` to node 0.
    fn seen_from(&self, from: Node, to: Node) -> Option<Node> {
        match self.kind {
            Kind::NkStar { n, k } => {
                Some(rank(&arrangement(n, k, from).relative_to(&arrangement(n, k, to)), k))
            }
            Kind::Cycles { d } => {
                let (corner, turn) = ((from / d) ^ (to / d), to % d);
                Some(
                    ((corner >> turn | corner << (d - turn)) & ((1 << d) - 1)) * d
                        + (from % d + d - turn) % d,
                )
            }
            Kind::Cayley { ref elements, .. } => {
                find(elements, compose(inverse(!elements[to as usize]), !elements[from as usize]))
            }
        }
    }
}

fn find(elements: &[u64], element: u64) -> Option<Node> {
    elements.binary_search(&!element).ok().map(|index| index as Node)
}

/// The k symbols of an (n,k)-star's node, followed by those that it lacks, ascending.
fn arrangement(n: usize, k: usize, mut node: Node) -> Label {
    let mut label = Label::of(n, 0);
    label.symbols_mut().reverse();
    let mut block: u64 = (n - k + 1..=n).map(|factor| factor as u64).product();
    for position in 0..k {
        block /= (n - position) as u64;
        label.symbols_mut()[position..=position + (node / block) as usize].rotate_right(1);
        node %= block;
    }
    label
}

/// The node whose symbols are the first k of `label`.
fn rank(label: &Label, k: usize) -> Node {
    let symbols = label.symbols();
    let digit =
        |position: usize| symbols[position..].iter().filter(|&&later| later < symbols[position]).count();
    (0..k).fold(0, |node, position| node * (symbols.len() - position) as u64 + digit(position) as u64)
}

impl Topology for Symmetric {
    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn ports(&self) -> usize {
        match &self.kind {
            Kind::NkStar { n, .. } => n - 1,
            Kind::Cycles { .. } => 3,
            Kind::Cayley { generators, .. } => generators.len(),
        }
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        match self.kind {
            Kind::NkStar { n, k } => {
                let mut label = arrangement(n, k, node);
                label.symbols_mut().swap(0, port + 1);
                Some(rank(&label, k))
            }
            Kind::Cycles { d } if port == 2 => Some(((node / d) ^ 1 << (node % d)) * d + node % d),
            Kind::Cycles { d } => Some(node / d * d + (node + if port == 0 { 1 } else { d - 1 }) % d),
            Kind::Cayley { ref generators, ref elements, .. } => {
                find(elements, compose(!elements[node as usize], generators[port]))
            }
        }
    }

    fn toward(&self, at: Node, to: Node) -> Option<usize> {
        let hops = self.greedy_hops(at, to);
        (0..self.ports())
            .find(|&port| self.neighbor(at, port).is_some_and(|next| self.greedy_hops(next, to) < hops))
    }

    fn greedy_hops(&self, from: Node, to: Node) -> u64 {
        self.seen_from(from, to).map_or(0, |node| self.distances()[node as usize].into())
    }

    fn link(&self, from: Node, port: usize, to: Node) -> u64 {
        let back = || (0..self.ports()).find(|&back| self.neighbor(to, back) == Some(from));
        from.min(to) * self.ports() as u64 + if from < to { port } else { back().unwrap_or(port) } as u64
    }

    fn dimension(&self, _port: usize) -> usize {
        0
    }

    fn label(&self, node: Node) -> String {
        match self.kind {
            Kind::NkStar { n, k } => {
                let symbols: Vec<_> = arrangement(n, k, node).symbols()[..k]
                    .iter()
                    .map(|symbol| (symbol + 1).to_string())
                    .collect();
                symbols.join(if n > 9 { "." } else { "" })
            }
            Kind::Cycles { d } => format!("{:0width$b}.{}", node / d, node % d, width = d as usize),
            Kind::Cayley { n, ref elements, .. } => Label::unpack(n, !elements[node as usize]).to_string(),
        }
    }

    fn parse_label(&self, text: &str) -> Option<Node> {
        match self.kind {
            Kind::NkStar { n, k } => {
                let mut symbols: Vec<String> = if n > 9 || text.contains('.') {
                    text.split('.').map(String::from).collect()
                } else {
                    text.chars().map(String::from).collect()
                };
                let lacking: Vec<_> = (1..=n)
                    .map(|symbol| symbol.to_string())
                    .filter(|symbol| !symbols.contains(symbol))
                    .collect();
                let fits = symbols.len() == k && lacking.len() == n - k;
                symbols.extend(lacking);
                symbols.join(".").parse().ok().filter(|_| fits).map(|label| rank(&label, k))
            }
            Kind::Cycles { d } => {
                let (corner, place) = text.split_once('.').filter(|(corner, _)| corner.len() as u64 == d)?;
                Some(
                    u64::from_str_radix(corner, 2).ok()? * d
                        + place.parse().ok().filter(|&place: &u64| place < d)?,
                )
            }
            Kind::Cayley { n, ref elements, .. } => {
                find(elements, pack(&text.parse().ok().filter(|label: &Label| label.symbols().len() == n)?))
            }
        }
    }
}
