"""Turning a function's arguments into the command's, and its messages back into Python's terms."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from starcube import _native
from starcube._arrays import as_counts, as_keys, widened
from starcube._errors import DtypeError, InputError, StarcubeError, StarcubeWarning
from starcube._networks import Network
from starcube._results import Result

R = TypeVar("R", bound=Result)

SWITCHES = {"audit", "layers", "links", "full", "median", "smallest"}
# A flag in a message, as in `--max-dilation` or `'--algo <ALGO>'`, unless it lies in a user's quoted text.
FLAG = re.compile(r'"[^"]*"|(?<![\w-])--([a-z][a-z-]*)(?: <\w+>)?')


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def word(value: Any) -> str:
    """A value as a command line has it."""
    if is_list(value):
        return ",".join(map(word, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def reworded(message: str) -> str:
    message = FLAG.sub(lambda flag: flag[1].replace("-", "_") if flag[1] else flag[0], message)
    return re.sub(r"( tip: to pass .*)?; see help$", "", message)


class Command:
    """A command line, and the inputs that go with it in memory.

    `arguments` are a function's own. Each becomes the flag of its name, unless it is `positional`.
    """

    def __init__(self, job: str, arguments: Mapping[str, Any], positional: Sequence[str] = ()) -> None:
        self.words = job.split()
        self.positional: list[str] = []
        self.networks: list[Network] = []
        self.keys: NDArray[Any] | None = None
        self.traffic: NDArray[np.uint64] | None = None
        self.places: NDArray[np.uint64] | None = None

        given = {name: value for name, value in arguments.items() if value is not None or name in positional}
        for name in ["guest", "host", "net"]:
            if name in arguments:
                given[name] = self.add_network(arguments[name], "graph" if name == "net" else name)
        if "keys" in arguments:
            self._add_keys(given)
        if "traffic" in given:
            self._add_traffic(given)
        self._name_nodes(given)
        self.positional += [word(given.pop(name)) for name in positional]
        for name, value in given.items():
            self.add_flag(name, value)

    def add_flag(self, name: str, value: Any) -> None:
        flag = "--keys" if name == "count" else f"--{name.replace('_', '-')}"
        if name not in SWITCHES:
            self.words.append(f"{flag}={word(value)}")
        elif not isinstance(value, bool | np.bool_):
            raise DtypeError(f"{name} is True or False, not {value!r:.60}")
        elif value:
            self.words.append(flag)

    def add_network(self, source: Any, name: str) -> str:
        self.networks.append(Network(source, name))
        return self.networks[-1].name

    def _add_keys(self, given: dict[str, Any]) -> None:
        keys = given.pop("keys", None)
        if keys is None:
            self.words.append("--random")
        elif "count" in given:
            raise InputError("count is the number of random keys; give it or keys, not both")
        elif isinstance(keys, str | os.PathLike):
            self.positional.append(word(keys))
        else:
            self.keys = as_keys(keys, given.pop("column", None))

    def _add_traffic(self, given: dict[str, Any]) -> None:
        traffic, net = given.pop("traffic"), self.networks[-1]
        if "pattern" in given:
            raise InputError("give traffic or a pattern, not both")
        if isinstance(traffic, str | os.PathLike):
            self.positional.append(word(traffic))
            return
        if hasattr(traffic, "columns"):
            columns = ["source", "destination", "count"][: max(2, len(traffic.columns))]
            if sorted(map(str, traffic.columns)) != sorted(columns):
                raise InputError("name the columns of traffic source, destination and, if there is a third, count")
            traffic = zip(*(traffic[column] for column in columns), strict=True)
        if net.numbers is not None:
            traffic = [[*map(net.number, row[:2]), *row[2:]] for row in _rows(traffic, "traffic", (2, 3))]
        rows = as_counts(traffic, "the cells of traffic")
        if rows.ndim != 2 or rows.shape[1] not in (2, 3) or not len(rows):
            raise InputError(f"traffic has rows of (source, destination[, count]), not shape {rows.shape}")
        self.traffic = rows if rows.shape[1] == 3 else np.column_stack([rows, np.ones(len(rows), np.uint64)])

    def _name_nodes(self, given: dict[str, Any]) -> None:
        if not self.networks:
            return
        net = self.networks[-1]
        for name in given.keys() & {"source", "destination"}:
            given[name] = net.word(given[name])
        if "faults" in given:
            nodes = given["faults"]
            given["faults"] = [net.word(node) for node in (nodes if is_list(nodes) else [nodes])]
        if "link_faults" in given:
            links = _rows(given["link_faults"], "link_faults", (2,))
            given["link_faults"] = [f"{net.word(a)}-{net.word(b)}" for a, b in links]
        if is_list(given.get("map")):
            hosts = given.pop("map")
            if isinstance(hosts, Mapping):
                guests = (self.networks[0].names if "guest" in given else None) or range(len(hosts))
                if len(hosts) != len(guests) or any(guest not in hosts for guest in guests):
                    raise InputError("map must give a host for each node of the guest, and for no other")
                hosts = [hosts[guest] for guest in guests]
            self.places = as_counts(hosts if net.numbers is None else [*map(net.number, hosts)], "the hosts in map")
            if self.places.ndim != 1:
                raise InputError(f"map lists one host for each guest node, not shape {self.places.shape}")
            if "guest" not in given and "via" not in given:
                raise InputError("map places the guest of an emulation; give via too")

    def run(self, kind: type[R], *, table: bool = True, native: Callable[..., Any] | None = None) -> R:
        """Runs the command. Call it from the public function itself, so that warnings name its caller."""
        args = [*self.words, "--", *self.positional] if self.positional else self.words
        graphs = [network.graph for network in self.networks if network.graph]
        inputs = (None if self.keys is None else widened(self.keys), self.traffic, self.places)
        try:
            parts = native(args, graphs) if native else _native.call(args, graphs, *inputs, table)
        except StarcubeError as error:
            error.args = (reworded(str(error)),)
            raise
        fields, text, notes, columns = parts
        for note in [note for network in self.networks for note in network.notes] + notes:
            warnings.warn(reworded(note), StarcubeWarning, stacklevel=3)
        columns = dict(columns)
        if self.keys is not None and "value" in columns:
            columns["value"] = columns["value"].astype(self.keys.dtype, copy=False)
        return kind(fields, text, columns, [network.names for network in self.networks])


def _rows(rows: Any, name: str, lengths: Sequence[int]) -> list[tuple[Any, ...]]:
    listed = [tuple(row) if is_list(row) else () for row in rows] if is_list(rows) else [()]
    if any(len(row) not in lengths for row in listed):
        raise InputError(f"{name} lists pairs of nodes, as in [(0, 1), (4, 5)]")
    return listed
