//! A network made from edges in memory.

use crate::arrays::to_vec;
use crate::errors::exception;
use pyo3::prelude::*;
use starcube::Network;

/// A network that a command line may give by its name.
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
        let (py, ends, weights) = (ends.py(), to_vec::<u32>(ends)?, to_vec::<f64>(weights)?);
        py.detach(|| {
            let edges = ends.as_chunks().0.iter().zip(weights).map(|(&[a, b], weight)| (a, b, weight));
            let graph = starcube_io::graph::from_edges(name, nodes, edges).map_err(exception)?;
            let network = Network::from_edges(name, nodes, graph.edges, labels).map_err(exception)?;
            Ok(Self { network, notes: graph.notes })
        })
    }
}

pub(crate) fn networks(graphs: &[Py<Graph>]) -> Vec<Network> {
    graphs.iter().map(|graph| graph.get().network.clone()).collect()
}
