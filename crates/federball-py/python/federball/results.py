"""What a world reports. In a table, each field is an array with one row for each thing, and -1 is no id."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._arrays import Flags, Floats, Ids, Spin


@dataclass(frozen=True)
class StepReport:
    """How a step went."""

    substeps: int
    """The substeps taken; 0 if everything slept."""
    overlap: float
    """The deepest overlap at the end, as a fraction of the smaller radius."""
    capped: bool
    """Whether more substeps were needed than the settings allow."""
    rigid_springs: int
    """Springs too stiff to ring. They hold like rods."""
    softened_springs: int
    """Springs that stretch more than their law says, for want of substeps."""
    sleeping: int
    """Balls asleep."""
    rescued: int = 0
    """Balls that were put back into a container that they had been crushed out of."""


@dataclass(frozen=True, eq=False)
class Touches:
    """A table of balls, each with the ball or the obstacle that it meets."""

    ball: Ids
    """Of two balls, that with the lower id."""
    other_ball: Ids
    """The other party, where it is a ball."""
    obstacle: Ids
    """The other party, where it is an obstacle."""


@dataclass(frozen=True, eq=False)
class _Places(Touches):
    """The same, with where they meet."""

    point: Floats
    """Where they touch."""
    normal: Floats
    """The unit vector from `ball` to the other party."""


@dataclass(frozen=True, eq=False)
class Contacts(_Places):
    """A table of the lasting touches that carry force."""

    force: Floats
    """On `ball`, friction included."""


@dataclass(frozen=True, eq=False)
class Impacts(_Places):
    """A table of collisions."""

    time: NDArray[np.float64]
    """The world's time, in seconds."""
    impulse: Floats
    """The momentum exchanged along the normal."""


@dataclass(frozen=True, eq=False)
class Events:
    """What happened during a step."""

    impacts: Impacts
    """Listed only with the setting `impact_events`."""
    spring_broke: Ids
    """Rows of a spring that broke and its two balls."""
    emitted: Ids
    """Rows of a new ball and its emitter."""
    sunk: Ids
    """Rows of a removed ball and its sink."""
    touch_began: Touches
    """Balls that entered a sensor or, with the setting `touch_events`, met anything."""
    touch_ended: Touches
    """Those that have parted again, or of which one was removed."""


@dataclass(frozen=True)
class Flow:
    """All that a sink has removed."""

    balls: int
    """Their number."""
    mass: float
    """The sum of their masses."""


@dataclass(frozen=True, eq=False)
class Springs:
    """A table of springs, in id order."""

    id: Ids
    balls: Ids
    """The two ends of each."""
    stiffness: Floats
    """Force per length; per length² under the quadratic law."""
    damping: Floats
    """Force per speed at which the ends part."""
    length: Floats
    """At rest."""
    distance: Floats
    """Of its ends."""
    strain: Floats
    """Its elongation over its length at rest."""
    force: Floats
    """Its elastic force, positive when it pulls."""
    rigid: Flags
    """Whether it is too stiff to ring."""


@dataclass(frozen=True, eq=False)
class Body:
    """A body at one instant."""

    kind: Literal["rope", "cloth", "jelly", "balloon", "clump"]
    rigid: bool
    """Whether it moves as one piece."""
    balls: Ids
    """Their ids."""
    skin: Ids
    """The balls of each edge in 2D, and of each triangle in 3D."""
    mass: float
    center: Floats
    """Its centre of mass."""
    velocity: Floats
    """Of its centre of mass, in lengths a second."""
    angular_velocity: Spin
    """In radians a second."""
    volume: float
    """The area or volume inside its skin; 0 for a rope or a cloth."""


@dataclass(frozen=True)
class Energy:
    """In mass · length² a second²."""

    kinetic: float
    """Of the balls' centres."""
    rotational: float
    """Of their spin."""
    potential: float
    """In gravity, zero at the origin, and near attractors."""
    elastic: float
    """In springs and in the gas of balloons."""
    total: float
    """The sum of all kinds."""


@dataclass(frozen=True, eq=False)
class Load:
    """What balls did to an obstacle, as a mean over the last step."""

    force: Floats
    """In mass · length a second²."""
    torque: Spin
    """About its pivot."""


@dataclass(frozen=True, eq=False)
class Pose:
    """A point `p` of an obstacle's shape is now at `rotation @ p + translation`."""

    rotation: Floats
    """A matrix of shape (dimensions, dimensions)."""
    translation: Floats


@dataclass(frozen=True, eq=False)
class Hit:
    """Where a ray met a ball or an obstacle."""

    ball: int | None
    """Its id, if it is a ball."""
    obstacle: int | None
    """Its id, if it is an obstacle."""
    distance: float
    """From the ray's origin."""
    point: Floats
    """On the surface."""
    normal: Floats
    """The unit vector out of the surface."""
