"""Imports point one way: no crate, and no folder in one, has modules that import one another in a circle.

An import counts against the module that defines the name, through any re-exports. A folder's own `mod.rs` is one
with its contents, since its files share the types that it defines. A crate's root is a module like any other.
"""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

CRATES = sorted((Path(__file__).parent.parent / "crates").glob("*/src"))
USE = re.compile(r"\buse\s+([^;<>()]+);")
INLINE = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def code(text):
    """The source without its comments, strings and unit tests."""
    text = text.split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"""//[^\n]*|'(?:\\.|[^'\\])'|r#".*?"#|"(?:\\.|[^"\\])*\"""", "", text, flags=re.DOTALL)


def expand(tree):
    """The paths of a `use`, each with the name that it binds."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        members = [group[1] + member.strip() for member in group[2].split(",") if member.strip()]
        tree = tree[: group.start()] + ",".join(members) + tree[group.end() :]
    for member in tree.split(","):
        path, _, alias = member.strip().partition(" as ")
        path = tuple(path.removesuffix("::self").split("::"))
        yield path, alias or path[-1]


class Crate:
    def __init__(self, sources):
        """`sources` has the text of each module, by its path."""
        self.code = {module: code(text) for module, text in sources.items()}
        self.names = {
            module: {name: path for tree in USE.findall(text) for path, name in expand(tree)}
            for module, text in self.code.items()
        }

    def definer(self, module, path):
        """The module that defines what `path` names in `module`, unless that is in another crate."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.code:
            return None
        for name in path:
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif name in self.names[module]:
                return self.definer(module, self.names[module][name])
            else:
                break
        return module

    def imports(self, module):
        text = self.code[module]
        paths = [path for tree in USE.findall(text) for path, _ in expand(tree)]
        paths += [tuple(path.split("::")) for path in INLINE.findall(USE.sub("", text))]
        if not module:
            # What the root only re-exports, it does not use.
            body = USE.sub("", re.sub(r"\bmod \w+;", "", text))
            paths = [path for path in paths if re.search(rf"\b{re.escape(path[-1])}\b", body)]
            paths += [(name,) for name in re.findall(r"\b(\w+)::", body)]
        return {self.definer(module, path) for path in paths} - {None}

    def circle(self):
        """Some modules that import one another, or nothing."""
        graph = defaultdict(set)
        for user in self.code:
            for used in self.imports(user):
                ends = user or ("crate",), used or ("crate",)
                fork = next((depth for depth, (a, b) in enumerate(zip(*ends, strict=False)) if a != b), None)
                if fork is not None:
                    graph["::".join(ends[0][: fork + 1])].add("::".join(ends[1][: fork + 1]))
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            return error.args[1][::-1]
        return []


def modules(source):
    files = {path.relative_to(source).with_suffix("").parts: path for path in source.rglob("*.rs")}
    files.pop(("main",), None)
    return {
        parts[:-1] if parts[-1] in ("mod", "lib") else parts: path.read_text(encoding="utf-8")
        for parts, path in files.items()
    }


@pytest.mark.parametrize("source", CRATES, ids=lambda source: source.parent.name)
def test_no_import_circle(source):
    assert Crate(modules(source)).circle() == []


@pytest.mark.parametrize(
    ("low", "found"),
    [
        ("use std::fmt; // use crate::High;", False),
        ("use crate::high::High;", True),
        ("use crate::{Low as Own, high::{self, High}};", True),
        ("use crate::High;", True),
        ("fn f(_: super::High) {}", True),
    ],
)
def test_a_circle_is_found_through_re_exports(low, found):
    root = "mod high; mod low; pub use high::High; pub use low::Low;"
    crate = Crate({(): root, ("high",): "use crate::Low;", ("low",): low})
    assert bool(crate.circle()) == found
