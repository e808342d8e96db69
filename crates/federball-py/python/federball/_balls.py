"""The part of `World` that adds, reads and changes balls."""

import re
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, options
from ._arrays import Flags, Floats, Ids
from ._base import Base, read_only
from ._errors import InputError, UnknownIdError


class Balls(Base):
    __slots__ = ()

    def add_balls(self, position: ArrayLike, radius: ArrayLike, **keys: Unpack[options.Balls]) -> Ids:
        """Adds a ball for each row of `position`, and returns their ids. The rest is one value or one for each."""
        count = len(_arrays.rows("position", position, self.dimensions))
        self._core.check_room_for_balls(count)
        position = np.reshape(position, (count, self.dimensions))
        return self._core.add_balls(count, self._columns(count, {"position": position, "radius": radius, **keys}))

    def add_ball(self, position: ArrayLike, radius: float, **keys: Unpack[options.Balls]) -> int:
        """Adds one ball, and returns its id."""
        return int(self.add_balls([self._vector("position", position)[: self.dimensions]], radius, **keys)[0])

    def fill(self, radius: ArrayLike, **keys: Unpack[options.Fill]) -> Ids:
        """Fills a region with balls that overlap nothing, and returns their ids. `radius` may be a range."""
        return self._add("fill", "ball", {"radius": radius, **keys})

    def ball(self, id: int) -> dict[str, Any]:
        """The keys of one ball as it is now."""
        return self._definition("ball", id)

    def set_balls(self, ids: ArrayLike, **keys: Unpack[options.BallChanges]) -> None:
        """Changes the given keys of one ball or many. A new `radius` or `material` keeps the mass."""
        balls = _arrays.ids("ball", ids)
        self._core.set_balls(balls, self._columns(len(balls), keys))

    def set_position(self, ball: int, position: ArrayLike) -> None:
        """Puts a ball's centre somewhere else, with all of its rigid body."""
        self._core.set_position(_arrays.one_id("ball", ball), self._vector("position", position))

    def set_velocity(self, ball: int, velocity: ArrayLike) -> None:
        """Sets a ball's velocity. All of its rigid body changes by as much."""
        self._core.set_velocity(_arrays.one_id("ball", ball), self._vector("velocity", velocity))

    def wake(self, ball: int) -> None:
        """Wakes a ball and those around it at the start of the next step."""
        self._core.wake(_arrays.one_id("ball", ball))

    def remove_balls(self, ids: ArrayLike) -> None:
        """Removes one ball or many, with their springs."""
        self._core.remove_balls(_arrays.ids("ball", ids))

    def apply_force(self, ids: ArrayLike, force: ArrayLike) -> None:
        """Pushes one ball or many throughout the next step."""
        balls = _arrays.ids("ball", ids)
        self._core.apply_force(balls, _arrays.numbers("force", force, len(balls), self.dimensions))

    def apply_impulse(self, ids: ArrayLike, impulse: ArrayLike) -> None:
        """Adds momentum to one ball or many, at once."""
        balls = _arrays.ids("ball", ids)
        self._core.apply_impulse(balls, _arrays.numbers("impulse", impulse, len(balls), self.dimensions))

    def apply_torque(self, ids: ArrayLike, torque: ArrayLike) -> None:
        """Turns one ball or many, or their rigid bodies, throughout the next step."""
        balls = _arrays.ids("ball", ids)
        self._core.apply_torque(balls, _arrays.spins("torque", torque, len(balls), self.dimensions))

    def grab(self, ball: int, target: ArrayLike) -> None:
        """Pulls a ball towards `target` as a hand would, until `release`. It is not pulled through walls."""
        self._core.grab(_arrays.one_id("ball", ball), self._vector("target", target))

    def add_grab(self, ball: int, target: ArrayLike) -> None:
        """As `grab`, but other balls stay held. For one that is held already, it moves the target."""
        self._core.add_grab(_arrays.one_id("ball", ball), self._vector("target", target))

    def remove_grab(self, ball: int) -> None:
        """Lets go of one ball, if it is held."""
        self._core.remove_grab(_arrays.one_id("ball", ball))

    def drag(self, target: ArrayLike) -> None:
        """Moves the target of the ball that was grabbed last."""
        self._core.drag(self._vector("target", target))

    def release(self) -> None:
        """Lets go of all grabbed balls."""
        self._core.release()

    @property
    def grabbed(self) -> int | None:
        """The id of the ball that was grabbed last."""
        return self._core.grabbed()

    @property
    def grabs(self) -> Ids:
        """The ids of all grabbed balls, the latest last."""
        return read_only(self._core.grabs())

    @property
    def ball_count(self) -> int:
        """The number of balls, those of soft bodies included."""
        return self._core.ball_count()

    @property
    def ball_ids(self) -> Ids:
        """The ids of all balls, ascending. Every array of balls is in this order, and is a read-only copy."""
        return self._ids("ball")

    def ball_index(self, ids: ArrayLike) -> Ids:
        """The rows of these balls in the arrays, in the shape of `ids`. Until a ball is removed, an id is its row."""
        known, wanted = self.ball_ids, _arrays.ids("ball", ids)
        missing = wanted[~np.isin(wanted, known)]
        if missing.size:
            raise UnknownIdError(f"there is no ball with id {missing[0]}")
        return np.searchsorted(known, wanted).astype(np.int64).reshape(np.shape(ids))

    @property
    def positions(self) -> Floats:
        """The centres, of shape (balls, dimensions)."""
        return self._column("position")

    @property
    def velocities(self) -> Floats:
        """Of shape (balls, dimensions), in lengths a second."""
        return self._column("velocity")

    @property
    def angular_velocities(self) -> Floats:
        """In radians a second, anticlockwise: a number for each ball in 2D, a vector in 3D."""
        return self._column("angular_velocity")

    @property
    def rotations(self) -> Floats:
        """In radians, laid out like `angular_velocities`; NaN for a ball that was given no `rotation`."""
        return self._column("rotation")

    @property
    def user_data(self) -> NDArray[np.uint64]:
        """Of shape (balls,)."""
        return self._column("user_data")

    @property
    def radii(self) -> Floats:
        """Of shape (balls,)."""
        return self._column("radius")

    @property
    def masses(self) -> Floats:
        """Of shape (balls,)."""
        return self._column("mass")

    @property
    def pinned(self) -> Flags:
        """Whether each ball is pinned."""
        return self._column("pinned")

    @property
    def asleep(self) -> Flags:
        """Whether each ball sleeps."""
        return self._column("asleep")

    @property
    def colors(self) -> NDArray[np.uint8]:
        """Red, green and blue of each ball, from 0 to 255: its own colour, or the one that pictures give it."""
        return self._column("color")

    @property
    def ball_bodies(self) -> Ids:
        """The id of each ball's soft body; -1 for a free ball."""
        return self._column("body")

    @property
    def ball_materials(self) -> NDArray[np.str_]:
        """The name of each ball's material."""
        return read_only(np.array(list(self._core.materials()))[self._column("material")])

    def pressures(self) -> Floats:
        """For each ball, the normal forces of its contacts over its surface (in 2D, its circumference)."""
        return self._column("pressure")

    def _column(self, name: str) -> NDArray[Any]:
        return read_only(self._core.ball_column(name))

    def _columns(self, count: int, keys: Mapping[str, Any]) -> dict[str, object]:
        columns: dict[str, object] = {}
        for key, value in _arrays.known(keys, options.BallChanges.__annotations__):
            match key:
                case "angular_velocity" | "rotation":
                    columns[key] = _arrays.spins(key, value, count, self.dimensions)
                case "position" | "velocity":
                    columns[key] = _arrays.numbers(key, value, count, self.dimensions)
                case "radius" | "mass" | "gravity_scale" | "drag":
                    columns[key] = _arrays.numbers(key, value, count)
                case "user_data":
                    columns[key] = _arrays.naturals(key, value, count)
                case "pinned":
                    columns[key] = _arrays.flags(key, value, count)
                case "member_of" | "collides_with":
                    columns[key] = _arrays.group_bits(key, value)
                case "color":
                    columns[key] = _colors(value, count)
                case _:
                    columns[key] = str(value)
        return columns


def _colors(color: ArrayLike, count: int) -> NDArray[np.uint8]:
    if isinstance(color, str):
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color):
            raise InputError(f'`color` must be a colour like "#ff8800", not {color!r}')
        color = list(bytes.fromhex(color[1:] if len(color) == 7 else re.sub("(.)", r"\1\1", color[1:])))
    channels = _arrays.numbers("color", color, count, 3)
    if not np.isin(channels, np.arange(256)).all():
        raise InputError("`color` must be whole numbers from 0 to 255")
    return channels.astype(np.uint8)
