"""Turning a function's arguments into the command's, and its messages back into Python's terms."""

import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from starcube import _native
from starcube._arrays import as_keys, is_list, widened
from starcube._errors import DtypeError, InputError, StarcubeError, StarcubeWarning
from starcube._networks import Network
from starcube._nodes import SPELLINGS, as_places, as_traffic
from starcube._results import Result, Sweep

R = TypeVar("R", bound=Result)

SWITCHES = {"audit", "layers", "links", "full", "median", "smallest"}
FILES = {"out", "trace", "report", "plot", "scotch", "rankfile", "hosts"}
LISTS = {"claim", "paper", "rank", "rate", "y"}
# A flag in a message, as in `--max-dilation` or `'--algo <ALGO>'`, unless it lies in a user's quoted text.
FLAG = re.compile(r'"[^"]*"|(?<![\w-])(?:--|-(?=k <))([a-z][a-z-]*)(?: <\w+>)?')
LISTING = re.compile(r"(--out or )?--json lists")
# The flags on how to read a file, which are no keywords.
READING = re.compile(r"--(format|delimiter|decimal|(no-)?header|skip-rows|sheet)\b")


def word(name: str, value: Any) -> str:
    """A keyword's value as a command line has it."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if name in FILES and not isinstance(value, str):
        raise DtypeError(f"{name} is the path of a file, not {value!r:.60}")
    if not is_list(value):
        return str(value)
    if name not in LISTS:
        raise DtypeError(f"{name} takes one value, not a {type(value).__name__}; sweep runs a job for several")
    return ",".join(map(str, value))


def reworded(message: str) -> str:
    """One of the command's messages, with keywords in place of flags."""
    if READING.search(message):
        return f"{message} (those are the command's flags; in Python, load the file and pass its data)"
    message = LISTING.sub("the result lists", message).replace("--keys <", "--count <")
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
                label, weighted = "graph" if name == "net" else name, name == "guest" or job == "export"
                given[name] = self.add_network(arguments[name], label, weighted=weighted).name
        if "keys" in arguments:
            self._add_keys(given)
        if "traffic" in given:
            self._add_traffic(given)
        if is_list(given.get("map")) and self.networks:
            self._add_places(given)
        for name in given.keys() & SPELLINGS:
            given[name] = SPELLINGS[name](self.networks[-1], given[name])
        self.positional += [word(name, given.pop(name)) for name in positional]
        for name, value in given.items():
            self.add_flag(name, value, "keys" if name == "count" else None)

    def add_flag(self, name: str, value: Any, spelling: str | None = None) -> None:
        flag = f"--{spelling or name.replace('_', '-')}"
        if name not in SWITCHES:
            self.words.append(f"{flag}={word(name, value)}")
        elif not isinstance(value, bool | np.bool_):
            raise DtypeError(f"{name} is True or False, not {value!r:.60}")
        elif value:
            self.words.append(flag)

    def add_network(self, source: Any, name: str, *, weighted: bool) -> Network:
        self.networks.append(Network(source, name, weighted))
        return self.networks[-1]

    def _add_keys(self, given: dict[str, Any]) -> None:
        keys = given.pop("keys", None)
        if keys is None:
            self.words.append("--random")
        elif "count" in given:
            raise InputError("count is the number of random keys; give it or keys, not both")
        elif isinstance(keys, str | os.PathLike):
            self.positional.append(word("keys", keys))
        else:
            self.keys = as_keys(keys, given.pop("column", None))

    def _add_traffic(self, given: dict[str, Any]) -> None:
        traffic = given.pop("traffic")
        if "pattern" in given:
            raise InputError("give traffic or a pattern, not both")
        if isinstance(traffic, str | os.PathLike):
            self.positional.append(word("traffic", traffic))
        else:
            self.traffic = as_traffic(self.networks[-1], traffic)

    def _add_places(self, given: dict[str, Any]) -> None:
        if "guest" not in given and "via" not in given:
            raise InputError("map places the guest of an emulation; give via too")
        self.places = as_places(self.networks[0] if "guest" in given else None, self.networks[-1], given.pop("map"))

    def _reworded(self, message: str) -> str:
        if re.search(r"\bnodes? \d", message) and any(network.numbers for network in self.networks):
            return f"{reworded(message)} (nodes are numbered from 0 here, in the graph's order)"
        return reworded(message)

    def run(self, kind: type[R], *, table: bool = True, native: Callable[..., Any] | None = None) -> R:
        """Runs the command. Call it from the public function itself, so that warnings name its caller."""
        args = [*self.words, "--", *self.positional] if self.positional else self.words
        graphs = [network.graph for network in self.networks if network.graph]
        inputs = (None if self.keys is None else widened(self.keys), self.traffic, self.places)
        try:
            parts = native(args, graphs) if native else _native.call(args, graphs, *inputs, table)
        except StarcubeError as error:
            error.args = (self._reworded(str(error)),)
            raise
        fields, text, notes, columns = parts
        for note in [note for network in self.networks for note in network.notes] + notes:
            warnings.warn(self._reworded(note), StarcubeWarning, stacklevel=3)
        columns = dict(columns)
        if self.keys is not None and "value" in columns:
            columns["value"] = columns["value"].astype(self.keys.dtype, copy=False)
        # A sweep's table is its CSV, whatever the networks.
        return kind(fields, LISTING.sub("the result lists", text), columns, [] if kind is Sweep else self.networks)
