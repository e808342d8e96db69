"""Checks what callers give for arrays, and brings it into the shape that the core reads."""

import difflib
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import InputError, UnknownIdError

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]
Flags = NDArray[np.bool_]
Spin = float | Floats
"""A number in 2D, and a vector in 3D."""
Kind = Literal["ball", "spring", "body", "obstacle", "attractor", "emitter", "sink", "fluid", "hinge"]
GROUPS = 32


def _array(name: str, value: ArrayLike, kinds: str, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError as cause:
        raise InputError(f"`{name}` must have rows of one length") from cause
    if array.size and array.dtype.kind not in kinds:
        raise InputError(f"`{name}` must hold {what}, not {array.dtype}")
    return array


def _spread(name: str, array: NDArray[Any], shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """One entry for all rows, or one for each. Nothing else is broadcast, since it is usually a mistake."""
    if array.shape not in (shape, shape[1:]):
        one = f"of shape {shape[1:]}" if shape[1:] else "one value"
        raise InputError(f"`{name}` must be {one} or of shape {shape}, not {array.shape}")
    with np.errstate(over="ignore"):  # The engine refuses the infinity, and names the row.
        return np.broadcast_to(np.require(array, dtype, "A"), shape)


def numbers(name: str, value: ArrayLike, *shape: int) -> Floats:
    return _spread(name, _array(name, value, "iuf", "numbers"), shape, np.float32)


def spins(name: str, value: ArrayLike, count: int, dimensions: int) -> Floats:
    """A row of one number for each in 2D, and of three in 3D."""
    return numbers(name, value, count)[:, None] if dimensions == 2 else numbers(name, value, count, dimensions)


def naturals(name: str, value: ArrayLike, count: int) -> NDArray[np.uint64]:
    array = _array(name, value, "iu", "whole numbers")
    if (array < 0).any():
        raise InputError(f"`{name}` must be at least 0")
    return _spread(name, array, (count,), np.uint64)


def flags(name: str, value: ArrayLike, count: int) -> Flags:
    return _spread(name, _array(name, value, "b", "True or False"), (count,), np.bool_)


def rows(name: str, value: ArrayLike, width: int) -> NDArray[Any]:
    """The array that sets the number of rows."""
    array = _array(name, value, "iuf", "numbers")
    if array.shape == (0,):
        return np.empty((0, width), np.int64)
    if array.ndim != 2 or array.shape[1] != width:
        raise InputError(f"`{name}` must be of shape (n, {width}), not {array.shape}")
    return array


def vector(name: str, value: ArrayLike, dimensions: int) -> list[float]:
    """One vector, with a z of 0 in 2D."""
    array = _array(name, value, "iuf", "numbers")
    if array.shape != (dimensions,):
        raise InputError(f"`{name}` must be {dimensions} numbers in a {dimensions}D world, not of shape {array.shape}")
    return [*array.tolist(), 0.0][:3]


def ids(kind: str, value: ArrayLike) -> NDArray[np.uint32]:
    """One id or many, as a flat array."""
    array = _array("ids", value, "iu", f"the ids of {kind}s, which are whole numbers").ravel()
    impossible = array[(array < 0) | (array > np.iinfo(np.uint32).max)]
    if impossible.size:
        raise UnknownIdError(f"there is no {kind} with id {impossible[0]}")
    return array.astype(np.uint32)


def one_id(kind: str, value: int) -> int:
    if np.ndim(value):
        raise InputError(f"expected the id of one {kind}, not several")
    return int(ids(kind, value)[0])


def group_bits(key: str, groups: Iterable[int]) -> int:
    if not isinstance(groups, Iterable) or not (chosen := set(groups)) <= set(range(GROUPS)):
        raise InputError(f"`{key}` must be a list of groups from 0 to {GROUPS - 1}, not {groups!r}")
    return sum(1 << int(group) for group in chosen)


def known(keys: Mapping[str, Any], names: Collection[str]) -> list[tuple[str, Any]]:
    """The keys that are not `None`, once all of them are among `names`."""
    for key in keys:
        if key not in names:
            near = difflib.get_close_matches(key, names, n=1)
            advice = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(sorted(names))}"
            raise InputError(f"unknown key `{key}`; {advice}")
    return [(key, value) for key, value in keys.items() if value is not None]
