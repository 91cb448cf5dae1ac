"""What the jobs return. The annotations name the fields that every run of a job has."""

import json
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from starcube._display import to_html

if TYPE_CHECKING:
    import pandas

Integers: TypeAlias = NDArray[np.int64]
Records: TypeAlias = list[dict[str, Any]]


def _attribute(value: Any) -> Any:
    """A JSON value, with a list of numbers as an array."""
    first = value[0] if isinstance(value, list) and value else None
    if not isinstance(first, int | float | list):
        return value
    # NumPy would make floats of a mix of small and very large integers.
    return np.array(value, dtype=np.uint64 if isinstance(first, int) and max(value) >= 2**63 else None)


class Result:
    """The outcome of a job. Each field of the command's JSON is an attribute, with lists of numbers as arrays."""

    job: str
    fields: dict[str, Any]
    """The JSON object itself."""
    table: dict[str, NDArray[Any]]
    """The whole result, by column."""
    node_names: list[Hashable] | None
    """If the network or host was a NetworkX graph, its node for each node number."""

    def __init__(
        self, fields: str, text: str, table: dict[str, NDArray[Any]], names: Sequence[list[Hashable] | None]
    ) -> None:
        self.fields, self.table, self._text = json.loads(fields), table, text
        self._guest_names, self.node_names = (names[0], names[-1]) if names else (None, None)
        vars(self).update({name: _attribute(value) for name, value in self.fields.items()})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this result has no {name!r}; its fields are {', '.join(vars(self).get('fields', ()))}")

    def to_pandas(self) -> "pandas.DataFrame":
        """The table as a data frame."""
        import pandas

        return pandas.DataFrame(self.table)

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return to_html(self._text)


class Run(Result):
    net: str
    algo: str
    ports: str
    seed: int
    steps: int
    hops: int
    max_queue: int
    phases: Records
    digest: str

    def _positions(self) -> Integers:
        rows: Integers = self.table["row"]
        return rows - 1


class Sorted(Run):
    """The result of `sort`."""

    keys: int

    @property
    def values(self) -> NDArray[Any]:
        """The keys, in order."""
        return self.table["value"]

    @property
    def order(self) -> Integers:
        """Each value's position in the input, from 0, as a stable argsort gives it."""
        return self._positions()


class Selected(Run):
    """The result of `select`."""

    keys: int
    ranks: Integers

    @property
    def values(self) -> NDArray[Any]:
        """The key of each rank."""
        return self.table["value"]

    @property
    def indices(self) -> Integers:
        """Each value's position in the input, from 0."""
        return self._positions()


class Prefixes(Run):
    """The result of `prefix`."""

    keys: int
    total: int | float

    @property
    def values(self) -> NDArray[Any]:
        """Each key's prefix, itself included. Sums that outgrow 64 bits are Python integers."""
        return self.table["prefix"]


class Top(Run):
    """The result of `topk`."""

    keys: int
    top: Records
    comparisons: int

    @property
    def values(self) -> NDArray[Any]:
        """The winners, best first."""
        return self.table["value"]

    @property
    def indices(self) -> Integers:
        """Each winner's position in the input, from 0."""
        return self._positions()


class Routed(Run):
    """The result of `route`. Its table has the load on each direction of each link."""

    delivered: int
    undeliverable: int
    congestion: int
    busiest: Records
    cut_off: Records


class Loaded(Run):
    """The result of `load`. Its table has a row for each rate."""

    points: Records


class Embedding(Result):
    """The result of `embed` or `map`."""

    load: int
    expansion: float
    dilation: int
    dilation_vector: Integers
    avg_dilation: float
    congestion: int
    avg_congestion: float
    weighted_hops: int

    @property
    def places(self) -> Integers:
        """The host node of each guest node, by number."""
        return self.table["host"]

    @property
    def mapping(self) -> dict[Hashable, Hashable]:
        """The same as a dictionary, with a NetworkX graph's own nodes."""
        hosts = [self.node_names[host] for host in self.places] if self.node_names else self.places.tolist()
        return dict(zip(self._guest_names or range(len(hosts)), hosts, strict=True))


class Census(Result):
    """The result of `info`."""

    nodes: int
    edges: int
    degree: int
    components: int
    diameter: int | None
    mean_distance: float | None


class Path(Result):
    """The result of `path`."""

    hops: int
    path: Integers
    labels: list[str]


class Findings(Result):
    """The result of `faults`."""

    sets: int
    passed: int
    failed: int
    cut: int
    worst: dict[str, Any] | None
    failure: dict[str, Any] | None


class Sweep(Result):
    """The result of `sweep`. Its table has a row for each run, and a notebook shows its plot."""

    runs: int
    resumed: int
    failed: int
    svg: str | None
    """The plot, unless it would have too many lines."""

    def _repr_html_(self) -> str:
        return self.svg or super()._repr_html_()
