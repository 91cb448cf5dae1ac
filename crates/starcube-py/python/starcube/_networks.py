"""Networks, from specs and files, NetworkX and SciPy. Neither library is imported here."""

import os
import sys
from collections.abc import Hashable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from starcube import _native
from starcube._arrays import as_numbers
from starcube._errors import DtypeError, InputError

MOST_NODES = 50_000_000


def is_networkx(value: object) -> bool:
    return "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph)


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


class Network:
    """A network as the command line names it, with its edges if they are in memory."""

    def __init__(self, source: Any, name: str) -> None:
        self.name = name
        self.graph: _native.Graph | None = None
        self.notes: list[str] = []
        # A NetworkX graph's own nodes, in the order of their numbers.
        self.numbers: dict[Hashable, int] | None = None
        if isinstance(source, str | os.PathLike):
            self.name = os.fspath(source)
        elif is_networkx(source):
            self._from_networkx(source)
        elif is_sparse(source):
            self._from_sparse(source)
        else:
            raise DtypeError(
                'a network is a spec such as "star:5", a file, a NetworkX graph or a SciPy sparse matrix, '
                f"not {type(source).__name__}"
            )

    def _from_networkx(self, graph: Any) -> None:
        # Nodes that are already the numbers from 0 keep them, in whatever order they were added.
        nodes = range(len(graph)) if all(number in graph for number in range(len(graph))) else graph
        self.numbers = numbers = {node: number for number, node in enumerate(nodes)}
        edges = list(graph.edges(data="weight", default=1))
        weights = as_numbers([weight for _, _, weight in edges], "weights")
        ends = np.array([(numbers[a], numbers[b]) for a, b, _ in edges])
        self._build(len(numbers), ends, weights, [str(node) for node in numbers])
        if graph.is_directed():
            self.notes.append(f"{self.name}: ignored the directions of edges")

    def _from_sparse(self, matrix: Any) -> None:
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise InputError(f"a network's matrix must be square, not of shape {matrix.shape}")
        if matrix.shape[0] > MOST_NODES:
            raise InputError(f"a network's matrix has at most {MOST_NODES:,} rows, not {matrix.shape[0]:,}")
        as_numbers(matrix.tocoo().data, "a matrix's entries")
        rows = matrix.tocsr().astype(np.float64)
        rows.sum_duplicates()
        entries = rows.tocoo()
        # A symmetric matrix lists each edge twice.
        is_symmetric = (rows != rows.T).nnz == 0
        kept = (entries.data != 0) & (entries.row < entries.col if is_symmetric else entries.row != entries.col)
        weights = entries.data[kept]
        self._build(matrix.shape[0], np.column_stack([entries.row, entries.col])[kept], np.abs(weights), [])
        if (weights < 0).any():
            self.notes.append(f"{self.name}: ignored the signs of negative values")

    def _build(self, nodes: int, ends: NDArray[Any], weights: NDArray[Any], labels: list[str]) -> None:
        if weights.ndim != 1:
            raise DtypeError("an edge's weight must be one number")
        self.graph = _native.Graph(self.name, nodes, ends.astype(np.uint32), weights.astype(np.float64), labels)
        self.notes += [f"{self.name}: {note}" for note in self.graph.notes]

    @property
    def names(self) -> list[Hashable] | None:
        return None if self.numbers is None else list(self.numbers)

    def number(self, node: Any) -> Any:
        """The number of one of a NetworkX graph's nodes. Other networks' nodes are numbers already."""
        try:
            return node if self.numbers is None else self.numbers[node]
        except (KeyError, TypeError):
            raise InputError(f"{node!r} is no node of the NetworkX graph") from None

    def word(self, node: Any) -> str:
        """A node as the command line names it."""
        if not isinstance(node := self.number(node), str | Integral):
            raise DtypeError(f'a node of {self.name} is a number or "@label", not {node!r:.60}')
        return str(node)
