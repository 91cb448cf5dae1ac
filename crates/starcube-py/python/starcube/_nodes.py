"""The arguments that name nodes, as the numbers that a request takes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from starcube._arrays import as_counts, is_frame, is_list
from starcube._errors import DtypeError, InputError
from starcube._networks import Network


def node_list(net: Network, nodes: Any) -> str:
    if net.is_node(nodes):
        return net.word(nodes)
    words = [net.word(node) for node in nodes]
    if any("," in word for word in words):
        raise InputError("list one node at a time, as in [3, 9]")
    return ",".join(words)


def link_list(net: Network, links: Any) -> str:
    return ",".join(f"{net.word(a)}-{net.word(b)}" for a, b in _rows(links, "link_faults", (2,)))


def pattern_word(net: Network, pattern: Any) -> Any:
    if net.numbers is not None and isinstance(pattern, str) and re.search(r"(^hotspot:|,)\s*\d", pattern):
        raise InputError('name a NetworkX graph\'s hotspots by label, as in "hotspot:@3,@9"')
    return pattern


# The keywords whose values name nodes, and how a request spells each.
SPELLINGS = {
    "source": Network.word,
    "destination": Network.word,
    "faults": node_list,
    "at": node_list,
    "link_faults": link_list,
    "pattern": pattern_word,
}


def as_traffic(net: Network, traffic: Any) -> NDArray[np.uint64]:
    """Rows of source, destination and count."""
    # A dictionary's values would be lost, and a set has no order to number the packets by.
    if isinstance(traffic, dict | set | frozenset):
        raise DtypeError(f"traffic is a list of (source, destination[, count]), not a {type(traffic).__name__}")
    if is_frame(traffic):
        columns = ["source", "destination", "count"][: max(2, len(traffic.columns))]
        if sorted(map(str, traffic.columns)) != sorted(columns):
            raise InputError("name the columns of traffic source, destination and, if there is a third, count")
        traffic = zip(*(traffic[column] for column in columns), strict=True)
    if net.numbers is not None:
        traffic = [[*map(net.number, row[:2]), *row[2:]] for row in _rows(traffic, "traffic", (2, 3))]
    elif isinstance(traffic, Mapping):
        traffic = list(traffic)
    rows = as_counts(traffic, "the cells of traffic")
    if rows.ndim != 2 or rows.shape[1] not in (2, 3) or not len(rows):
        raise InputError(f"traffic has rows of (source, destination[, count]), not shape {rows.shape}")
    return rows if rows.shape[1] == 3 else np.column_stack([rows, np.ones(len(rows), np.uint64)])


def as_places(guest: Network | None, host: Network, hosts: Any) -> NDArray[np.uint64]:
    """The number of each guest node's host."""
    pairs = None
    if is_frame(hosts):
        if not {"guest", "host"} <= set(hosts.columns):
            raise InputError("name the columns of map guest and host")
        pairs = list(zip(hosts["guest"], hosts["host"], strict=True))
    elif hasattr(hosts, "items"):
        # A pandas column is a mapping too: its index names the guests.
        pairs = list(hosts.items())
    if pairs is not None:
        host_of, guests = dict(pairs), guest and guest.names or range(len(pairs))
        if len(pairs) != len(guests) or any(node not in host_of for node in guests):
            raise InputError("map must give one host for each node of the guest, and for no other")
        hosts = [host_of[node] for node in guests]
    elif isinstance(hosts, set | frozenset):
        raise DtypeError("map lists the hosts in the guest's order, which a set does not keep")
    places = as_counts(hosts if host.numbers is None else [*map(host.number, hosts)], "the hosts in map")
    if places.ndim != 1:
        raise InputError(f"map lists one host for each guest node, not shape {places.shape}")
    return places


def _rows(rows: Any, name: str, lengths: Sequence[int]) -> list[tuple[Any, ...]]:
    listed = [tuple(row) if is_list(row) else () for row in rows] if is_list(rows) else [()]
    if any(len(row) not in lengths for row in listed):
        raise InputError(f"{name} lists pairs of nodes, as in [(0, 1), (4, 5)]")
    return listed
