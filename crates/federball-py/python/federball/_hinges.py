"""The part of `World` for hinges between balls and bodies."""

from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _arrays, options
from ._arrays import Ids
from ._base import Base


class Hinges(Base):
    __slots__ = ()

    def add_hinge(self, balls: ArrayLike, **keys: Unpack[options.BallHinge]) -> int:
        """Joins two balls, or their bodies, at a point about which they turn, and returns the hinge's id."""
        return self._add_one("hinge", "hinge", {"balls": balls, **keys})

    @property
    def hinge_ids(self) -> Ids:
        """The ids of all hinges between balls, ascending."""
        return self._ids("hinge")

    def hinge(self, id: int) -> dict[str, Any]:
        """The keys of a hinge, with its point, axis and position as they are now."""
        return self._definition("hinge", id)

    def set_hinge_motor(self, id: int, speed: float | None, max_force: float | None = None) -> None:
        """Drives a hinge, cheaply enough for every step. A speed of `None` removes the motor."""
        self._core.set_motor("hinge", _arrays.one_id("hinge", id), speed, max_force)

    def remove_hinge(self, id: int) -> None:
        """Removes a hinge."""
        self._remove("hinge", id)
