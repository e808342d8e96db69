"""The part of `World` that measures and searches."""

import math
from collections.abc import Mapping
from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _arrays, options, results
from ._arrays import Floats, Ids, Spin
from ._base import Base


def _filter(keys: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for key, value in _arrays.known(keys, options.QueryFilter.__annotations__):
        match key:
            case "member_of":
                checked[key] = _arrays.group_bits(key, value)
            case "skip_ball" | "skip_body":
                checked[key] = _arrays.one_id(key.removeprefix("skip_"), value)
            case _:
                checked[key] = bool(_arrays.flags(key, value, 1)[0])
    return checked


class Readings(Base):
    __slots__ = ()

    def report(self) -> results.StepReport:
        """How the last step went."""
        return results.StepReport(**self._core.report())

    def events(self) -> results.Events:
        """What happened during the last step."""
        events = self._core.events()
        events |= {key: results.Touches(**events[key]) for key in ("touch_began", "touch_ended")}
        return results.Events(results.Impacts(**events.pop("impacts")), **events)

    def contacts(self, ball: int | None = None) -> results.Contacts:
        """The contacts that carried force at the end of the last step. The textbook method has none.

        With a `ball` they are its own, each with it as the first party.
        """
        return results.Contacts(**self._core.contacts(None if ball is None else _arrays.one_id("ball", ball)))

    def touches(self) -> results.Touches:
        """The touches that have begun and not ended: what is in each sensor, and with `touch_events` all others."""
        return results.Touches(**self._core.touches())

    def energy(self) -> results.Energy:
        """The energy of the world, by kind."""
        return results.Energy(**self._core.energy())

    def momentum(self) -> Floats:
        """The momentum of all balls, in mass · length a second."""
        return self._core.momentum()

    def angular_momentum(self) -> Spin:
        """The angular momentum of all balls about the origin, their spin included."""
        return self._core.angular_momentum()

    def ball_at(self, point: ArrayLike, **keys: Unpack[options.QueryFilter]) -> int | None:
        """The ball that covers a point; of several, that whose centre is nearest."""
        return self._core.ball_at(self._vector("point", point), _filter(keys))

    def obstacle_at(self, point: ArrayLike, reach: float = 0.0, **keys: Unpack[options.QueryFilter]) -> int | None:
        """The nearest obstacle that covers a point or comes within `reach` of it."""
        return self._core.obstacle_at(self._vector("point", point), reach, _filter(keys))

    def balls_near(self, center: ArrayLike, radius: float, **keys: Unpack[options.QueryFilter]) -> Ids:
        """The balls that reach within `radius` of `center`, the nearest centre first."""
        return self._core.balls_near(self._vector("center", center), radius, _filter(keys))

    def balls_in(self, min: ArrayLike, max: ArrayLike, **keys: Unpack[options.QueryFilter]) -> Ids:
        """The balls whose centre is in a box, in id order."""
        return self._core.balls_in(self._vector("min", min), self._vector("max", max), _filter(keys))

    def raycast(
        self, origin: ArrayLike, direction: ArrayLike, reach: float = math.inf, **keys: Unpack[options.QueryFilter]
    ) -> results.Hit | None:
        """The first ball or obstacle that a ray meets within `reach`. It passes through what the keys leave out."""
        start, heading = self._vector("origin", origin), self._vector("direction", direction)
        hit = self._core.raycast(start, heading, reach, _filter(keys))
        return None if hit is None else results.Hit(**hit)
