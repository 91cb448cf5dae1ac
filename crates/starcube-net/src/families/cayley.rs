//! The Cayley graph of any generators, each of which permutes the positions of a label.
//! Their inverses are added, and the identity is dropped.

use super::spec::{Built, Family, Spec};
use crate::base::reserve::fallibly;
use crate::base::{Node, Result};
use crate::search::{Visit, breadth_first};
use crate::topology::permutations::{Permutation, packed};
use crate::topology::{NO_ROOM, Symmetry};
use rustc_hash::FxHashSet;

pub(super) const FAMILY: Family =
    Family { name: "cayley", parameters: "PERM,...", example: "2134,2341", build };

/// The most elements of a group, since they are listed. It allows 10!.
const MOST_ELEMENTS: usize = 4_000_000;

fn build(spec: &Spec) -> Result<Built> {
    let given =
        spec.parameters.split(',').map(|text| text.trim().parse()).collect::<Result<Vec<Permutation>>>()?;
    let n = given.first().map_or(0, |label| label.symbols().len());
    if n > 16 || given.len() > 32 || given.iter().any(|label| label.symbols().len() != n) {
        return Err(
            spec.refusal("give up to 32 permutations of one length, up to 16, as in cayley:2134,2341")
        );
    }
    let mut generators = Vec::new();
    for generator in given.iter().map(pack).flat_map(|generator| [generator, inverse(generator)]) {
        if generator != packed::IDENTITY && !generators.contains(&generator) {
            generators.push(generator);
        }
    }
    let elements = group(&generators).map_err(|why| spec.refusal(why))?;
    let parameters = given.iter().map(Permutation::to_string).collect::<Vec<_>>().join(",");
    spec.transitive(parameters, Cayley { n, generators, elements })
}

struct Cayley {
    n: usize,
    generators: Vec<u64>,
    /// Packed, and in descending order, which puts the identity first.
    elements: Vec<u64>,
}

/// The elements that `generators` make, or why they cannot be listed.
fn group(generators: &[u64]) -> std::result::Result<Vec<u64>, String> {
    let mut seen = FxHashSet::from_iter([packed::IDENTITY]);
    let mut refusal = None;
    let products = |element| generators.iter().map(move |&generator| compose(element, generator));
    breadth_first(packed::IDENTITY, products, |_, element, _| {
        if seen.len() > MOST_ELEMENTS {
            refusal = Some(format!("its group has more than {MOST_ELEMENTS} elements"));
        } else if fallibly(|| seen.try_reserve(1)).is_err() {
            refusal = Some(NO_ROOM.to_owned());
        }
        if refusal.is_some() { Visit::Stop } else { Visit::if_new(seen.insert(element)) }
    });
    refusal.map_or(Ok(()), Err)?;
    let mut elements = Vec::new();
    fallibly(|| elements.try_reserve_exact(seen.len())).map_err(|_| NO_ROOM)?;
    elements.extend(seen);
    elements.sort_unstable_by_key(|&element| !element);
    Ok(elements)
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

/// A label, continued as the identity to 16 symbols.
fn pack(label: &Permutation) -> u64 {
    let bits = 4 * label.symbols().len() as u32;
    label.pack() | packed::IDENTITY.unbounded_shr(bits).unbounded_shl(bits)
}

impl Cayley {
    fn find(&self, element: u64) -> Option<Node> {
        self.elements.binary_search_by_key(&!element, |&other| !other).ok().map(|index| index as Node)
    }
}

impl Symmetry for Cayley {
    fn nodes(&self) -> u64 {
        self.elements.len() as u64
    }

    fn degree(&self) -> usize {
        self.generators.len()
    }

    fn neighbor(&self, node: Node, port: usize) -> Option<Node> {
        self.find(compose(self.elements[node as usize], self.generators[port]))
    }

    fn seen_from(&self, from: Node, to: Node) -> Option<Node> {
        self.find(compose(inverse(self.elements[to as usize]), self.elements[from as usize]))
    }

    fn label(&self, node: Node) -> String {
        Permutation::unpack(self.n, self.elements[node as usize]).to_string()
    }

    fn parse_label(&self, text: &str) -> Option<Node> {
        let label = text.parse().ok().filter(|label: &Permutation| label.symbols().len() == self.n)?;
        self.find(pack(&label))
    }
}
