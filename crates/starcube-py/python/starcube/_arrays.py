"""Checking lists, arrays and columns, so that no number changes on its way in."""

from array import ArrayType
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from starcube._errors import DtypeError, InputError

WIDEST = {"b": np.int64, "i": np.int64, "u": np.uint64, "f": np.float64}


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def is_frame(value: object) -> bool:
    # Of the type, since a pandas column has its index's labels as attributes.
    return hasattr(type(value), "columns")


def as_numbers(values: Any, what: str) -> NDArray[Any]:
    """An array of finite numbers, in their own dtype."""
    if isinstance(values, Mapping | Set):
        raise DtypeError(f"{what} must be in order, as in a list or an array, and not in a {type(values).__name__}")
    if is_list(values) and not (hasattr(values, "shape") or hasattr(values, "__array__") or type(values) is ArrayType):
        values = list(values)
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise InputError(f"{what} hold masked values; drop them with compressed()")
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{what} have rows of different lengths") from None
    if array.dtype.kind == "O" or array.dtype.kind == "f" and isinstance(values, list):
        array = _exactly(np.asarray(values, dtype=object), what)
    if array.dtype.kind not in WIDEST or array.dtype.itemsize > 8:
        advice = 'astype("int64") counts their ticks' if array.dtype.kind in "mM" else "convert them first"
        raise DtypeError(f"{what} must be integers or floats of up to 64 bits, not {array.dtype}; {advice}")
    if array.dtype.kind == "f" and not (finite := np.isfinite(array)).all():
        first = int(finite.argmin())
        raise InputError(
            f"{what} must be finite, but {_place(array, first)} is {array.flat[first]}; drop or fill it first"
        )
    return array


def _place(array: NDArray[Any], index: int) -> str:
    """Where the element with this flat `index` is."""
    return f"index {divmod(index, array.shape[1]) if array.ndim == 2 else index}"


def _exactly(objects: NDArray[Any], what: str) -> NDArray[Any]:
    """Python's numbers in a dtype that holds them all. NumPy alone would round long integers to floats."""
    items = [
        item.item() if isinstance(item, np.generic) and item.dtype.kind in WIDEST else item for item in objects.flat
    ]
    for index, item in enumerate(items):
        if not isinstance(item, int | float):
            raise DtypeError(f"{what} must be integers or floats, but {_place(objects, index)} is {item!r:.60}")
    integers = [item for item in items if isinstance(item, int)]
    least, most = min(integers, default=0), max(integers, default=0)
    if len(integers) < len(items) and least >= -(2**53) and most <= 2**53:
        return np.array(items, dtype=np.float64).reshape(objects.shape)
    for kind in (np.int64, np.uint64):
        if len(integers) == len(items) and np.iinfo(kind).min <= least and most <= np.iinfo(kind).max:
            return np.array(items, dtype=kind).reshape(objects.shape)
    raise DtypeError(f"no 64-bit type holds these {what} exactly; convert them to floats to accept rounding")


def as_keys(values: Any, column: str | int | None, what: str = "keys") -> NDArray[Any]:
    """The keys in `values`, which may be a data frame with that `column`."""
    if is_frame(values):
        if is_list(column):
            raise InputError("only prefix takes several columns; name one with column=")
        if column not in list(values.columns):
            missing = "" if column is None else f"there is no column {column!r}; "
            raise InputError(f"{missing}name the column of keys with column=, as one of {list(values.columns)!r:.200}")
        values = values[column]
    elif column is not None:
        raise InputError("column is for a data frame or a file; drop it")
    keys = as_numbers(values, what)
    if keys.ndim == 0:
        raise InputError("keys must be a list, array or column; for so many random ones, use count=")
    if keys.ndim != 1:
        raise InputError(f"keys must have one dimension, not shape {keys.shape}; choose a column, or ravel them")
    if keys.size == 0:
        raise InputError("there are no keys; give at least one")
    # Results come back in this dtype, and pandas takes no other byte order.
    return keys.astype(keys.dtype.newbyteorder("="), copy=False)


def has_columns(values: Any, column: Any) -> bool:
    """Whether these are several columns of keys: a list of names, a two-dimensional array, or a list of rows."""
    is_rows = isinstance(values, list | tuple) and len(values) > 0 and is_list(values[0])
    return is_list(column) or is_rows or getattr(values, "ndim", 1) == 2 and not is_frame(values)


def as_columns(values: Any, names: list[Any] | None) -> list[NDArray[Any]]:
    """The columns of an array, or those of a data frame that have these `names`."""
    if names is not None:
        if len(set(map(str, names))) < len(names):
            raise InputError("column lists a name twice; name each once")
        return [as_keys(values, name, f"keys in column {name!r}") for name in names]
    table = as_numbers(values, "keys")
    if table.ndim != 2 or table.size == 0:
        raise InputError(f"keys must have rows and columns, not shape {table.shape}")
    return [as_keys(column, None) for column in table.T]


def widened(keys: NDArray[Any]) -> NDArray[Any]:
    """The same keys as the native half reads them: 64 bits each, aligned, and in this machine's byte order."""
    return _readable(keys, WIDEST[keys.dtype.kind])


def as_counts(values: Any, what: str) -> NDArray[np.uint64]:
    """Whole numbers from 0, such as nodes."""
    array = as_numbers(values, what)
    if array.size and (array.min() < 0 or float(array.max()) >= 2**63 or (array % 1 != 0).any()):
        raise InputError(f"{what} must be whole numbers from 0 and below 2^63")
    return _readable(array, np.uint64)


def _readable(array: NDArray[Any], dtype: Any) -> NDArray[Any]:
    # A view, since a dtype that only spells out the native byte order compares equal and so survives.
    plain: NDArray[Any] = np.require(array, dtype, ["C", "ALIGNED"]).view(dtype)
    return plain
