//! A network made from edges in memory.

use crate::arrays::to_vec;
use crate::errors::exception;
use pyo3::prelude::*;
use starcube::Network;
use starcube_io::Flags;

/// A network that a request may give by its name.
#[pyclass(frozen, module = "starcube._native")]
pub(crate) struct Graph {
    network: Network,
    /// What was done with loops, repeats and fractional weights.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Graph {
    /// `ends` has a row of two nodes for each weight.
    #[new]
    fn new(
        name: &str,
        nodes: u32,
        ends: &Bound<PyAny>,
        weights: &Bound<PyAny>,
        labels: Vec<String>,
    ) -> PyResult<Self> {
        let py = ends.py();
        let ends = to_vec::<u32>(ends)?;
        let weights = to_vec::<f64>(weights)?;
        py.detach(|| {
            let edges = ends.as_chunks().0.iter().zip(weights).map(|(&[a, b], weight)| (a, b, weight));
            let graph = starcube_io::graph::from_edges(name, nodes, edges)
                .map_err(|error| exception(error, &Flags))?;
            let network = Network::from_edges(name, nodes, graph.edges, labels)
                .map_err(|error| exception(error, &Flags))?;
            Ok(Self { network, notes: graph.notes })
        })
    }
}

pub(crate) fn networks(graphs: &[Py<Graph>]) -> Vec<Network> {
    graphs.iter().map(|graph| graph.get().network.clone()).collect()
}
