"""The part of `World` that adds, reads and changes springs and bodies."""

from collections.abc import Mapping
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, options, results
from ._arrays import Ids
from ._base import Base, read_only
from ._errors import InputError

ALTERNATIVES = [("stiffness", "frequency"), ("damping", "damping_ratio")]


class Springs(Base):
    __slots__ = ()

    def add_springs(self, balls: ArrayLike, **keys: Unpack[options.Springs]) -> Ids:
        """Adds a spring for each pair of ids in `balls`, and returns their ids. Give `stiffness` or `frequency`."""
        ends = _arrays.ids("ball", _arrays.rows("balls", balls, 2)).reshape(-1, 2)
        columns = _columns(len(ends), keys)
        if "stiffness" not in columns and "frequency" not in columns:
            raise InputError("a spring needs a `stiffness` or a `frequency`")
        if (loops := np.flatnonzero(ends[:, 0] == ends[:, 1])).size:
            raise InputError(f"`balls` must be two balls, but in row {loops[0]} both are {ends[loops[0], 0]}")
        return self._core.add_springs(ends, columns)

    def add_spring(self, balls: ArrayLike, **keys: Unpack[options.Spring]) -> int:
        """Joins two balls, or one to a `point` that an `obstacle` carries, and returns the spring's id.

        One to an obstacle can be read with `spring` and removed, but not changed, and `springs` leaves it out.
        """
        if "obstacle" in keys or "point" in keys:
            return self._add_one("spring", "spring", {"balls": _arrays.ids("ball", balls).tolist(), **keys})
        return int(self.add_springs([_arrays.ids("ball", balls)], **cast("options.Springs", keys))[0])

    def set_springs(self, ids: ArrayLike, **keys: Unpack[options.Springs]) -> None:
        """Changes the given keys of one spring or many."""
        springs = _arrays.ids("spring", ids)
        self._core.set_springs(springs, _columns(len(springs), keys))

    def remove_springs(self, ids: ArrayLike) -> None:
        """Removes one spring or many."""
        self._core.remove_springs(_arrays.ids("spring", ids))

    def cut(self, from_: ArrayLike, to: ArrayLike, reach: float = 0.0) -> int:
        """Removes the springs that pass within `reach` of the stroke between two points, and returns how many."""
        return self._core.cut(self._vector("from_", from_), self._vector("to", to), reach)

    @property
    def spring_ids(self) -> Ids:
        """The ids of all springs, ascending."""
        return self._ids("spring")

    def spring(self, id: int) -> dict[str, Any]:
        """The keys of one spring."""
        return self._definition("spring", id)

    def springs(self) -> results.Springs:
        """All springs with their forces and strains."""
        return results.Springs(**{name: read_only(column) for name, column in self._core.springs().items()})

    def add_rope(self, from_: ArrayLike, to: ArrayLike, **keys: Unpack[options.Rope]) -> int:
        """Adds a rope or chain, and returns its body's id."""
        return self._add_one("rope", "body", {"from": from_, "to": to, **keys})

    def add_cloth(
        self,
        corner: ArrayLike | None = None,
        u: ArrayLike | None = None,
        v: ArrayLike | None = None,
        **keys: Unpack[options.Cloth],
    ) -> int:
        """Adds a sheet spanned by `u` and `v`, or in the shape of a mesh, and returns its body's id."""
        return self._add_one("cloth", "body", {"corner": corner, "u": u, "v": v, **keys})

    def add_jelly(self, **keys: Unpack[options.Jelly]) -> int:
        """Adds a jelly in a box (`min`, `max`), a ball (`center`, `radius`), an outline or a mesh; returns its id."""
        return self._add_one("jelly", "body", keys)

    def add_balloon(self, center: ArrayLike, radius: float, **keys: Unpack[options.Balloon]) -> int:
        """Adds a skin around a gas, and returns its body's id."""
        return self._add_one("balloon", "body", {"center": center, "radius": radius, **keys})

    def add_clump(self, balls: ArrayLike) -> int:
        """Fuses free balls into one rigid body, which starts with their momenta, and returns its id."""
        return self._add_one("clump", "body", {"balls": _arrays.ids("ball", balls).tolist()})

    @property
    def body_ids(self) -> Ids:
        """The ids of all bodies, ascending."""
        return self._ids("body")

    def body(self, id: int) -> results.Body:
        """A body's balls, place, motion and size."""
        return results.Body(**self._core.body(_arrays.one_id("body", id)))

    def body_pose(self, id: int) -> results.Pose:
        """The rigid motion that takes a body from where it was made to where it is; for a soft body, the best fit."""
        return results.Pose(**self._core.body_pose(_arrays.one_id("body", id)))

    def remove_body(self, id: int) -> None:
        """Removes a body with its balls and springs."""
        self._remove("body", id)


def _columns(count: int, keys: Mapping[str, Any]) -> dict[str, object]:
    columns: dict[str, object] = {}
    for key, value in _arrays.known(keys, options.Springs.__annotations__):
        match key:
            case "law" if value in ("hooke", "quadratic"):
                columns["quadratic"] = value == "quadratic"
            case "law":
                raise InputError(f'`law` must be "hooke" or "quadratic", not {value!r}')
            case "pull_only":
                columns[key] = _arrays.flags(key, value, count)
            case "muscle" if isinstance(value, Mapping) and value.keys() >= {"amplitude", "frequency"}:
                for part, numbers in _arrays.known(value, options.Muscle.__annotations__):
                    columns[f"muscle.{part}"] = _arrays.numbers(part, numbers, count)
            case "muscle":
                raise InputError("`muscle` must be a dictionary with an `amplitude` and a `frequency`")
            case _:
                columns[key] = _arrays.numbers(key, value, count)
    for one, other in ALTERNATIVES:
        if one in columns and other in columns:
            raise InputError(f"give `{one}` or `{other}`, not both")
    return columns
