"""Counts the nodes at each distance in the pancake graph on N symbols, with rustworkx."""

import importlib
import itertools
import sys

rustworkx = importlib.import_module("rustworkx")
symbols = int(sys.argv[1])
numbers = {label: number for number, label in enumerate(itertools.permutations(range(symbols)))}
graph = rustworkx.PyGraph()
graph.add_nodes_from(range(len(numbers)))
for flip in range(2, symbols + 1):
    edges = ((number, numbers[label[flip - 1 :: -1] + label[flip:]]) for label, number in numbers.items())
    graph.add_edges_from_no_data([(a, b) for a, b in edges if a < b])
print([len(layer) for layer in rustworkx.bfs_layers(graph, [0])])
