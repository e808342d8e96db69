"""The keyword arguments, for type checkers and editors. Each is the key of the same name in a scene file.

Time is in seconds, angles are in radians and y is up; any units of length and mass work.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NotRequired, TypedDict

from numpy.typing import ArrayLike

Path = str | PathLike[str]
Backend = Literal["cpu", "gpu"]


class Settings(TypedDict, total=False):
    """The `[solver]` of a scene."""

    method: Literal["robust", "textbook"]
    """"textbook" is the simplest method, flaws included."""
    overlap: float
    """The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default."""
    substeps: int | None
    """A fixed number a step. With `None` the engine chooses."""
    max_substeps: int
    """The cap on that choice; 2048 by default."""
    sleep: bool
    """Whether resting balls may sleep; they may by default, but never do on the GPU."""
    impact_events: bool
    """Whether `events` lists each collision."""


class Material(TypedDict, total=False):
    density: float
    """Mass per area in 2D, per volume in 3D; 1 by default."""
    restitution: float
    """The speed of parting over the speed of approach, from 0 to 1; 0.3 by default."""
    friction: float
    """Coulomb's coefficient; 0.3 by default."""
    rolling_friction: float
    """The torque that resists rolling, over normal force times radius."""


class _Colors(TypedDict, total=False):
    color_by: Literal["ball", "speed", "pressure", "strain"]
    """What the colours show."""
    theme: Literal["dark", "light"]
    """The palette."""


class View(_Colors, total=False):
    color_max: float | None
    """The value at the top of the colour ramp. With `None` it follows the world."""
    springs: bool
    """Shows every spring, coloured by its strain."""
    forces: bool
    """Shows force chains."""
    min: ArrayLike | None
    """The lowest corner of what the camera shows. With `None` it fits the world."""
    max: ArrayLike | None
    """The highest corner."""
    yaw: float | None
    """3D: the camera's turn about the vertical, in radians."""
    pitch: float | None
    """3D: how far the camera looks down, in radians."""


class _Groups(TypedDict, total=False):
    member_of: Sequence[int]
    """Its collision groups, from 0 to 31; [0] by default."""
    collides_with: Sequence[int]
    """The groups that it collides with; all by default."""


class _Surface(_Groups, total=False):
    material: str
    """A name that `set_material` was given."""
    color: str | None
    """Such as "#ff8800". Left out, pictures choose."""


class Balls(_Groups, total=False):
    """An `ArrayLike` is one value for all balls, or one for each."""

    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D."""
    mass: ArrayLike
    """Left out, it follows from the density."""
    pinned: ArrayLike
    """A pinned ball neither moves nor turns."""
    material: str
    """A name that `set_material` was given."""
    color: ArrayLike
    """Such as "#ff8800", or red, green and blue from 0 to 255."""


class BallChanges(Balls, total=False):
    position: ArrayLike
    """Of the centre."""
    radius: ArrayLike
    """0, with a mass, makes a bare mass point that collides with nothing."""


class Muscle(TypedDict):
    amplitude: ArrayLike
    """As a fraction of the length, from 0 to 1."""
    frequency: ArrayLike
    """In hertz."""
    phase: NotRequired[ArrayLike]
    """In turns: 0.5 is the opposite beat."""


class _SpringTerms(TypedDict, total=False):
    stiffness: ArrayLike
    """Force per length; per length² under the quadratic law."""
    damping: ArrayLike
    """Inner friction: force per speed at which the ends part."""
    damping_ratio: ArrayLike
    """Instead of `damping`: at 1, two balls alone just fail to ring."""
    law: Literal["hooke", "quadratic"]
    """How the force grows with the elongation."""
    drag: ArrayLike
    """A surrounding medium: force on each end per speed of that end."""
    stabilization: ArrayLike
    """A rule of thumb that steadies the textbook method."""
    break_strain: ArrayLike
    """It breaks when stretched by more than this fraction."""
    yield_strain: ArrayLike
    """It gives for good when stretched or squeezed by more than this fraction."""


class Springs(_SpringTerms, total=False):
    """An `ArrayLike` is one value for all springs, or one for each. An infinite strain means never."""

    frequency: ArrayLike
    """Instead of `stiffness`: the rate in hertz at which its two balls alone would ring."""
    length: ArrayLike
    """At rest. Left out, it is the starting distance."""
    pull_only: ArrayLike
    """A string: it goes slack instead of pushing."""
    muscle: Muscle
    """Makes its length swing."""


class Shake(TypedDict):
    amplitude: ArrayLike
    """The farthest displacement, a vector."""
    frequency: float
    """In hertz."""


class Repeat(TypedDict):
    count: Sequence[int]
    """Copies along each axis."""
    step: ArrayLike
    """The distance between them along each axis."""
    stagger: NotRequired[ArrayLike]
    """Shifts every second row."""


class Obstacle(_Surface, total=False):
    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D."""
    rotation: ArrayLike
    """How it starts out turned about the pivot, in radians; in 3D, the axis times the angle."""
    pivot: ArrayLike
    """The point that it turns about; its centre by default."""
    shake: Shake
    """Moves it to and fro."""
    repeat: Repeat
    """Lays out copies on a grid."""


class _Model(TypedDict, total=False):
    """A mesh or an outline, from a file or written out, and where it goes."""

    file: Path
    """An OBJ or STL file; for a 2D region, an SVG file."""
    vertices: ArrayLike
    """Instead of a file: the corners, of shape (n, 3)."""
    triangles: ArrayLike
    """Three rows of `vertices` each, of shape (m, 3)."""
    scale: float
    """Multiplies its coordinates."""
    size: float
    """Instead of `scale`: its longest side."""
    position: ArrayLike
    """Moves its middle here."""


class Mesh(Obstacle, _Model, total=False):
    """Triangles that are solid from both sides."""


class _Region(_Model, total=False):
    min: ArrayLike
    """The lowest corner of a box."""
    max: ArrayLike
    """Its highest corner."""
    center: ArrayLike
    """Of a disc or a sphere."""
    points: ArrayLike
    """2D: the corners of a polygon."""
    rings: Sequence[ArrayLike]
    """2D: several polygons. One inside another is a hole."""


class _Body(_Surface, _SpringTerms, total=False):
    spacing: float
    """About how far apart its balls are. Left out, it follows from the size."""
    mass: float
    """Of the whole body. Left out, it follows from the density."""
    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D."""
    pin: Literal["start", "ends", "corners", "edges", "top", "bottom", "left", "right"] | ArrayLike
    """Which balls are pinned: a part by name, or those nearest to some points."""


class Rope(_Body, total=False):
    length: float
    """At rest; longer than the distance between its ends, it sags."""
    radius: float
    """Of its balls; half the spacing by default."""
    bending: float
    """The stiffness of springs that keep it straight, as a fraction of `stiffness`."""
    pull_only: bool
    """A string: it goes slack instead of pushing."""


class Cloth(_Body, total=False):
    shear: float
    """The stiffness of its diagonal springs, as a fraction of `stiffness`."""
    bending: float
    """The stiffness of springs that skip one ball, as a fraction of `stiffness`."""


class Balloon(_Body, total=False):
    pressure: float
    """Above the surroundings, at the starting size: force per length in 2D, per area in 3D."""


class Jelly(_Body, _Region, total=False):
    radius: float
    """With `center`: of the whole body."""


class Fill(_Surface, _Region, total=False):
    region_radius: float
    """With `center`: the radius of the region."""
    count: int
    """How many balls. Left out, the whole region is used."""
    arrangement: Literal["loose", "packed", "random"]
    """Shaken rows (the default), a close packing, or anywhere."""
    spacing: float
    """The distance between neighbours in a row. By default the largest balls nearly touch."""
    velocity: ArrayLike
    """Of every ball, in lengths a second."""
    speed: float
    """The root mean square of a random velocity on top of that, as in a gas."""
    seed: int
    """Fixes the radii, places and velocities."""
    pinned: bool
    """Its balls neither move nor turn."""


class Emitter(_Surface, total=False):
    velocity: ArrayLike
    """Of each new ball, in lengths a second."""
    spread: float
    """Balls appear up to this far from the position, across the velocity."""
    count: int | None
    """It stops after this many balls."""
    seed: int
    """Fixes the radii and places."""


class Files(_Colors, total=False):
    """The files of `federball run`, by the names of its flags. The extension chooses the format."""

    state: Path
    """The balls of the last frame: .csv, .xyz or .vtu."""
    contacts: Path
    """The contact forces of the last frame: .csv or .vtu."""
    springs: Path
    """The springs of the last frame: .csv or .vtu."""
    trajectory: Path
    """The balls through the run: .csv, .xyz or .pvd."""
    series: Path
    """Energy, momentum, loads on obstacles and flow through sinks through the run: .csv."""
    out: Path | Sequence[Path]
    """The last frame as .png or .svg, or the run as .gif or .mp4."""
    size: tuple[int, int]
    """Of `out`, in pixels."""
