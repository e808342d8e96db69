"""The part of `World` that adds, reads and changes obstacles."""

from collections.abc import Mapping
from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _arrays, options, results
from ._arrays import Ids
from ._base import Base


class Obstacles(Base):
    """Each `add_` returns the obstacle's id. With `repeat` it is the first copy's, and the others follow it."""

    __slots__ = ()

    def add_container(self, min: ArrayLike, max: ArrayLike, **keys: Unpack[options.Obstacle]) -> int:
        """Adds a closed box that keeps things in."""
        return self._add_obstacle("container", keys, min=min, max=max)

    def add_bowl(self, center: ArrayLike, radius: float, **keys: Unpack[options.Obstacle]) -> int:
        """Adds a closed round container."""
        return self._add_obstacle("bowl", keys, center=center, radius=radius)

    def add_plane(self, point: ArrayLike, normal: ArrayLike, **keys: Unpack[options.Obstacle]) -> int:
        """Adds what is solid behind `normal`, without end."""
        return self._add_obstacle("plane", keys, point=point, normal=normal)

    def add_segment(self, from_: ArrayLike, to: ArrayLike, radius: float = 0, **keys: Unpack[options.Obstacle]) -> int:
        """Adds a line, or with a radius a capsule."""
        return self._add_obstacle("segment", keys, from_=from_, to=to, radius=radius)

    def add_polyline(self, points: ArrayLike, radius: float = 0, **keys: Unpack[options.Obstacle]) -> int:
        """Adds segments that join the points in turn."""
        return self._add_obstacle("polyline", keys, points=points, radius=radius)

    def add_polygon(self, points: ArrayLike, **keys: Unpack[options.Obstacle]) -> int:
        """In 2D, adds a solid outline, convex or not."""
        return self._add_obstacle("polygon", keys, points=points)

    def add_block(self, min: ArrayLike, max: ArrayLike, **keys: Unpack[options.Obstacle]) -> int:
        """Adds a solid box."""
        return self._add_obstacle("block", keys, min=min, max=max)

    def add_peg(self, center: ArrayLike, radius: float, **keys: Unpack[options.Obstacle]) -> int:
        """Adds a solid disc or sphere."""
        return self._add_obstacle("peg", keys, center=center, radius=radius)

    def add_mesh(self, **keys: Unpack[options.Mesh]) -> int:
        """In 3D, adds triangles from an OBJ or STL `file`, or from `vertices` and `triangles`."""
        return self._add_obstacle("mesh", keys)

    @property
    def obstacle_ids(self) -> Ids:
        """The ids of all obstacles, ascending."""
        return self._ids("obstacle")

    def obstacle(self, id: int) -> dict[str, Any]:
        """An obstacle's keys, and the name of its `shape`. The shape is where it was added; see `obstacle_pose`."""
        return self._definition("obstacle", id)

    def set_obstacle(self, id: int, **keys: object) -> None:
        """Changes the given keys. With the same shape and pivot it stays where it has moved to."""
        self._change("obstacle", id, keys)

    def set_obstacle_motion(
        self, id: int, velocity: ArrayLike | None = None, angular_velocity: ArrayLike | None = None
    ) -> None:
        """Steers an obstacle, cheaply enough for every step. Both are per second, and 0 if left out."""
        linear, spin = [0.0] * 3, [0.0] * 3
        if velocity is not None:
            linear = self._vector("velocity", velocity)
        if angular_velocity is not None and self.dimensions == 2:
            spin[2] = float(_arrays.numbers("angular_velocity", angular_velocity, 1)[0])
        elif angular_velocity is not None:
            spin = self._vector("angular_velocity", angular_velocity)
        self._core.set_obstacle_motion(_arrays.one_id("obstacle", id), linear, spin)

    def set_motor(self, id: int, speed: float | None, max_force: float | None = None) -> None:
        """Drives an obstacle's hinge or slider, cheaply enough for every step. A speed of `None` removes the motor."""
        self._core.set_motor("obstacle", _arrays.one_id("obstacle", id), speed, max_force)

    def obstacle_pose(self, id: int) -> results.Pose:
        """Where an obstacle has moved to."""
        return results.Pose(**self._core.obstacle_pose(_arrays.one_id("obstacle", id)))

    def obstacle_load(self, id: int) -> results.Load:
        """The force and torque of the balls on an obstacle, as a mean over the last step with impacts included."""
        return results.Load(**self._core.obstacle_load(_arrays.one_id("obstacle", id)))

    def remove_obstacle(self, id: int) -> None:
        """Removes an obstacle."""
        self._remove("obstacle", id)

    def _add_obstacle(self, table: str, keys: Mapping[str, object], **shape: object) -> int:
        return self._add_one(table, "obstacle", {**shape, **keys})
