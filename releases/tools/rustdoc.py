"""Reads rustdoc's JSON, and spells its types as a user of the crates would."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PRELUDE = {
    *["AsRef", "Box", "Clone", "Copy", "Default", "DoubleEndedIterator", "Drop", "Eq", "ExactSizeIterator", "Fn"],
    *["FnMut", "FnOnce", "From", "FromIterator", "Into", "IntoIterator", "Iterator", "Option", "Ord", "PartialEq"],
    *["PartialOrd", "Send", "Sized", "String", "Sync", "Unpin", "Vec"],
}


class Unnameable(Exception):
    """No public path leads to this item."""


def variant(tagged: Json | str) -> tuple[str, Any]:
    """The name and content of a value of one of rustdoc's enums."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


@dataclass(frozen=True)
class Item:
    crate: Json
    data: Json

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def kind(self) -> str:
        return variant(self.data["inner"])[0]

    @property
    def inner(self) -> Any:
        return variant(self.data["inner"])[1]

    @property
    def is_exhaustive(self) -> bool:
        return "non_exhaustive" not in self.data["attrs"]

    def origin(self, number: int) -> tuple[str, ...]:
        """Where an item that this one refers to is defined."""
        return tuple(self.crate["paths"][str(number)]["path"])

    def parts(self, numbers: list[int | None]) -> list["Item"]:
        """Those of these items that are documented."""
        index = self.crate["index"]
        return [Item(self.crate, index[str(number)]) for number in numbers if str(number) in index]


class Docs:
    """The items of some crates, by their public paths."""

    def __init__(self, folder: Path, public: list[str]) -> None:
        crates = {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in folder.glob("*.json")}
        self.defined = {
            tuple(entry["path"]): Item(crate, crate["index"][number])
            for crate in crates.values()
            for number, entry in crate["paths"].items()
            if entry["crate_id"] == 0 and number in crate["index"]
        }
        self.items = {path: item for name in public for path, item in self.walk(name, self.defined[(name,)])}
        self.names = {item.origin(item.data["id"]): path for path, item in reversed(self.items.items())}

    def walk(self, path: str, module: Item) -> Iterator[tuple[str, Item]]:
        for item in module.parts(module.inner["items"]):
            name = item.name
            if item.kind == "use":
                if item.inner["is_glob"]:
                    raise NotImplementedError(f"{path} has a glob import")
                name = item.inner["name"]
                # What is left is hidden, or another project's.
                if not (target := self.defined.get(item.origin(item.inner["id"]))):
                    continue
                item = target
            yield from self.walk(f"{path}::{name}", item) if item.kind == "module" else [(f"{path}::{name}", item)]


@dataclass(frozen=True)
class Speller:
    """Spells the types that `item` refers to."""

    docs: Docs
    item: Item
    this: str = "Self"
    # The name to give to an elided lifetime.
    elided: str = ""

    def path(self, path: Json, more: tuple[str, ...] = ()) -> str:
        return self.name(path["id"]) + self.arguments(path["args"], more)

    def name(self, number: int) -> str:
        crate, *modules, name = origin = self.item.origin(number)
        if origin in self.docs.names:
            return self.docs.names[origin]
        if crate in ["core", "alloc", "std"]:
            return name if name in PRELUDE else f"std::{modules[0]}::{name}"
        if crate == "mpi":
            return f"starcube_mpi::mpi::{modules[0]}::{name}"
        raise Unnameable("::".join(origin))

    def arguments(self, arguments: Json | None, more: tuple[str, ...] = ()) -> str:
        kind, value = variant(arguments or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            return self.call(value["inputs"], value["output"])
        words = [self.argument(*variant(argument)) for argument in value["args"]]
        for constraint in value["constraints"]:
            words.append(f"{constraint['name']} = {self.type(constraint['binding']['equality']['type'])}")
        return f"<{', '.join([*words, *more])}>" if words or more else ""

    def argument(self, kind: str, value: Any) -> str:
        if kind == "lifetime":
            return str(self.elided if self.elided and value == "'_" else value)
        return self.type(value) if kind == "type" else str(value["expr"])

    def call(self, inputs: list[Json], output: Json | None) -> str:
        # A closure elides its own lifetimes.
        own = replace(self, elided="")
        return f"({', '.join(map(own.type, inputs))})" + (f" -> {own.type(output)}" if output else "")

    def type(self, written: Json) -> str:
        kind, value = variant(written)
        match kind:
            case "resolved_path":
                return self.path(value)
            case "generic" | "primitive":
                return str({"Self": self.this, "never": "!"}.get(value, value))
            case "tuple":
                return f"({', '.join(map(self.type, value))}{',' * (len(value) == 1)})"
            case "slice":
                return f"[{self.type(value)}]"
            case "array":
                return f"[{self.type(value['type'])}; {value['len']}]"
            case "borrowed_ref":
                target = self.type(value["type"])
                target = f"({target})" if target.startswith(("impl ", "dyn ")) and " + " in target else target
                return f"&{value['lifetime'] or self.elided} {'mut ' * value['is_mutable']}{target}"
            case "impl_trait":
                return f"impl {self.bounds(value)}"
            case "dyn_trait":
                traits = [self.path(part["trait"]) for part in value["traits"]]
                return "dyn " + " + ".join([*traits, *filter(None, [value["lifetime"]])])
            case "function_pointer":
                return "fn" + self.call([kind for _, kind in value["sig"]["inputs"]], value["sig"]["output"])
            case "qualified_path":
                return f"{self.type(value['self_type'])}::{value['name']}"
        raise NotImplementedError(kind)

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(self.bound(*variant(bound)) for bound in bounds)

    def bound(self, kind: str, value: Any) -> str:
        if kind == "outlives":
            return str(value)
        if kind == "use":
            return f"use<{', '.join(variant(captured)[1] for captured in value)}>"
        lifetimes = ", ".join(parameter["name"] for parameter in value["generic_params"])
        binder = f"for<{lifetimes}> " if lifetimes else ""
        return binder + ("?" if value["modifier"] == "maybe" else "") + self.path(value["trait"])

    def parameters(self, generics: Json) -> list[str]:
        """As declared, without the ones that `impl Trait` stands for."""
        declared = []
        for parameter in generics["params"]:
            kind, value = variant(parameter["kind"])
            if kind == "const":
                declared.append(f"const {parameter['name']}: {self.type(value['type'])}")
            elif not value.get("is_synthetic"):
                bounds = " + ".join(value["outlives"]) if kind == "lifetime" else self.bounds(value["bounds"])
                declared.append(parameter["name"] + (f": {bounds}" if bounds else ""))
        return declared

    def predicates(self, generics: Json) -> list[str]:
        bounded = [predicate["bound_predicate"] for predicate in generics["where_predicates"]]
        return [f"{self.type(predicate['type'])}: {self.bounds(predicate['bounds'])}" for predicate in bounded]
