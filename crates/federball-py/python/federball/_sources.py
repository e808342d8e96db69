"""The part of `World` for what pulls, lifts, adds and removes balls."""

from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _arrays, options, results
from ._arrays import Ids
from ._base import Base


class Sources(Base):
    __slots__ = ()

    def add_emitter(self, position: ArrayLike, radius: ArrayLike, rate: float, **keys: Unpack[options.Emitter]) -> int:
        """Adds `rate` balls a second, and returns the emitter's id. `radius` may be a range."""
        return self._add_one("emitter", "emitter", {"position": position, "radius": radius, "rate": rate, **keys})

    def add_sink(self, min: ArrayLike, max: ArrayLike) -> int:
        """Adds a box that removes the balls whose centre enters it, and returns its id."""
        return self._add_one("sink", "sink", {"min": min, "max": max})

    def add_attractor(self, position: ArrayLike, strength: float, radius: float) -> int:
        """Accelerates every ball towards a point by `strength` / distance², less inside `radius`; returns its id."""
        return self._add_one("attractor", "attractor", {"position": position, "strength": strength, "radius": radius})

    def add_fluid(self, min: ArrayLike, max: ArrayLike, density: float, **keys: Unpack[options.Fluid]) -> int:
        """Adds a box of still liquid, with its surface on top, and returns its id."""
        return self._add_one("fluid", "fluid", {"min": min, "max": max, "density": density, **keys})

    def sink_flow(self, id: int) -> results.Flow:
        """All that a sink has removed so far."""
        return results.Flow(**self._core.sink_flow(_arrays.one_id("sink", id)))

    @property
    def emitter_ids(self) -> Ids:
        """The ids of all emitters, ascending."""
        return self._ids("emitter")

    def emitter(self, id: int) -> dict[str, Any]:
        """The keys of an emitter."""
        return self._definition("emitter", id)

    def set_emitter(self, id: int, **keys: object) -> None:
        """Changes the given keys of an emitter."""
        self._change("emitter", id, keys)

    def remove_emitter(self, id: int) -> None:
        """Removes an emitter."""
        self._remove("emitter", id)

    @property
    def sink_ids(self) -> Ids:
        """The ids of all sinks, ascending."""
        return self._ids("sink")

    def sink(self, id: int) -> dict[str, Any]:
        """The keys of a sink."""
        return self._definition("sink", id)

    def set_sink(self, id: int, **keys: object) -> None:
        """Changes the given keys of a sink."""
        self._change("sink", id, keys)

    def remove_sink(self, id: int) -> None:
        """Removes a sink."""
        self._remove("sink", id)

    @property
    def attractor_ids(self) -> Ids:
        """The ids of all attractors, ascending."""
        return self._ids("attractor")

    def attractor(self, id: int) -> dict[str, Any]:
        """The keys of an attractor."""
        return self._definition("attractor", id)

    def set_attractor(self, id: int, **keys: object) -> None:
        """Changes the given keys of an attractor."""
        self._change("attractor", id, keys)

    def remove_attractor(self, id: int) -> None:
        """Removes an attractor."""
        self._remove("attractor", id)

    @property
    def fluid_ids(self) -> Ids:
        """The ids of all fluids, ascending."""
        return self._ids("fluid")

    def fluid(self, id: int) -> dict[str, Any]:
        """The keys of a fluid."""
        return self._definition("fluid", id)

    def set_fluid(self, id: int, **keys: object) -> None:
        """Changes the given keys of a fluid."""
        self._change("fluid", id, keys)

    def remove_fluid(self, id: int) -> None:
        """Removes a fluid."""
        self._remove("fluid", id)
