"""What all parts of `World` stand on."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import Ids, Kind
from ._errors import InputError

Scalar = TypeVar("Scalar", bound=np.generic)


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """The array is a copy, so writing to it would change nothing in the world, and say nothing."""
    array.flags.writeable = False
    return array


class Base:
    __slots__ = ("__weakref__", "_core", "_sources")
    _core: _core.World
    _sources: frozenset[Path]
    """The files that the world was made from, as absolute paths. No export may replace them."""

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._core.dimensions()

    def _vector(self, name: str, value: ArrayLike) -> list[float]:
        return _arrays.vector(name, value, self.dimensions)

    def _add(self, table: str, kind: Kind, keys: Mapping[str, object]) -> Ids:
        added, files = self._core.add({table: [keys]})
        self._sources |= {file.resolve() for file in files}
        return added[kind]

    def _add_one(self, table: str, kind: Kind, keys: Mapping[str, object]) -> int:
        """Where `repeat` makes copies, the id is the first's, and the others follow it."""
        added = self._add(table, kind, keys)
        if not added.size:
            raise InputError("the `count` of `repeat` must be at least 1 along every axis")
        return int(added[0])

    def _ids(self, kind: Kind) -> Ids:
        return read_only(self._core.ids(kind))

    def _definition(self, kind: Kind, id: int) -> dict[str, Any]:
        return self._core.definition(kind, _arrays.one_id(kind, id))

    def _change(self, kind: Kind, id: int, changes: Mapping[str, object]) -> None:
        keys = self._definition(kind, id)
        _arrays.known(changes, keys.keys() - {"shape"})
        keys |= changes
        table = keys.pop("shape", kind)
        self._core.replace(kind, _arrays.one_id(kind, id), {table: [keys]})

    def _remove(self, kind: Kind, id: int) -> None:
        self._core.remove(kind, _arrays.one_id(kind, id))
