"""The keyword arguments, for type checkers and editors. Each is the key of the same name in a scene file.

Time is in seconds, angles are in radians and y is up; any units of length and mass work.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NotRequired, TypedDict

from numpy.typing import ArrayLike

Path = str | PathLike[str]
Backend = Literal["cpu", "gpu"]

# Generated from the grammar in crates/federball-io/src/grammar, down to the next comment like this.


class Settings(TypedDict, total=False):
    """How the world is advanced. The defaults need no tuning."""

    method: Literal["robust", "textbook"]
    """Textbook is the simplest method, flaws included."""
    overlap: float
    """The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default."""
    substeps: int | None
    """A fixed number of substeps a frame. Left out, the engine chooses."""
    max_substeps: int
    """The cap on the engine's choice; 2048 by default."""
    sleep: bool
    """Whether resting balls sleep. They do by default, but never on the GPU."""
    impact_events: bool
    """Whether the world's `events` list each collision."""
    touch_events: bool
    """Whether they list the start and the end of each touch, and not only at sensors."""


class Material(TypedDict, total=False):
    """Where two meet, friction is their geometric mean, and of the other coefficients the larger holds."""

    density: float
    """Mass per area in 2D, per volume in 3D; 1 by default."""
    restitution: float
    """The speed of parting over the speed of approach, from 0 to 1; 0.3 by default."""
    friction: float
    """Coulomb's coefficient; 0.3 by default."""
    tangential_restitution: float
    """The share of its slip that an impact turns round, if friction allows; 0 by default."""
    rolling_friction: float
    """The torque that resists rolling, over normal force times radius."""
    cohesion: float
    """Force per length: what touches pulls with this times the reduced radius."""


class _Colors(TypedDict, total=False):
    """How pictures and the playground show the scene."""

    color_by: Literal["ball", "speed", "pressure", "strain"]
    """What the colours show; "ball" by default."""
    theme: Literal["dark", "light"]
    """The palette; "dark" by default."""


class View(_Colors, total=False):
    """How pictures and the playground show the scene."""

    color_max: float | None
    """The value at the top of the colour ramp. Left out, it follows the world."""
    springs: bool
    """Shows every spring, coloured by its strain."""
    forces: bool
    """Shows force chains."""
    min: ArrayLike | None
    """The lowest corner of what the camera shows. Left out, it fits the world."""
    max: ArrayLike | None
    """The highest corner of what the camera shows."""
    y_down: bool
    """2D: shows y downwards, as on a screen. Give a `gravity` to match."""
    yaw: float | None
    """3D: the camera's turn about the vertical, in radians."""
    pitch: float | None
    """3D: how far the camera looks down, in radians."""


class _Surface(TypedDict, total=False):
    """What balls, bodies and obstacles all have."""

    material: str
    """The name of one of the world's `materials`."""
    color: str | None
    """Such as "#ff8800". Left out, pictures choose one."""
    member_of: Sequence[int]
    """Its collision groups, from 0 to 31; [0] by default."""
    collides_with: Sequence[int]
    """The groups that it collides with; all by default."""


class Balls(TypedDict, total=False):
    """An `ArrayLike` is one value for all balls, or one each. A colour may be red, green and blue up to 255."""

    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D."""
    mass: ArrayLike
    """Left out, it follows from the density."""
    rotation: ArrayLike
    """How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn."""
    gravity_scale: ArrayLike
    """Multiplies what gravity and attractors do to it; 1 by default."""
    drag: ArrayLike
    """Added to the world's `air_drag` for this ball."""
    user_data: ArrayLike
    """Any whole number of yours, from 0. The engine only carries it."""
    pinned: ArrayLike
    """A pinned ball keeps its velocity and its spin, whatever pushes it."""
    material: str
    """The name of one of the world's `materials`."""
    color: ArrayLike
    """Such as "#ff8800". Left out, pictures choose one."""
    member_of: Sequence[int]
    """Its collision groups, from 0 to 31; [0] by default."""
    collides_with: Sequence[int]
    """The groups that it collides with; all by default."""


class BallChanges(Balls, total=False):
    """An `ArrayLike` is one value for all balls, or one each. A colour may be red, green and blue up to 255."""

    position: ArrayLike
    """Its centre."""
    radius: ArrayLike
    """0, with a mass, makes a bare mass point that collides with nothing."""


class Muscle(TypedDict):
    """Makes its length swing."""

    amplitude: ArrayLike
    """As a fraction of the length, from 0 to 1."""
    frequency: ArrayLike
    """In hertz."""
    phase: NotRequired[ArrayLike]
    """In turns: 0.5 is the opposite beat."""


class _SpringTerms(TypedDict, total=False):
    """What a spring has on its own or in a soft body."""

    law: Literal["hooke", "quadratic"]
    """How the force grows with the elongation; Hooke's law by default."""
    damping: ArrayLike
    """Inner friction: force per speed at which the ends part."""
    damping_ratio: ArrayLike
    """Instead of `damping`: at 1, two balls alone just fail to ring."""
    drag: ArrayLike
    """A surrounding medium: force on each end per speed of that end."""
    stabilization: ArrayLike
    """Weakens the other springs of its ends as it stretches; a textbook rule of thumb."""
    break_strain: ArrayLike
    """It breaks when stretched by more than this fraction."""
    break_force: ArrayLike
    """It breaks when a spring pulls with more than this force."""
    yield_strain: ArrayLike
    """It gives for good when stretched or squeezed by more than this fraction."""


class Springs(_SpringTerms, total=False):
    """An `ArrayLike` is one value for all springs, or one for each. An infinite strain means never."""

    stiffness: ArrayLike
    """Force per length; per length squared under the quadratic law."""
    frequency: ArrayLike
    """Instead of `stiffness`: the rate in hertz at which its two balls alone would ring."""
    length: ArrayLike
    """At rest. Left out, it is the starting distance."""
    pull_only: ArrayLike
    """A string: it goes slack instead of pushing."""
    muscle: Muscle
    """Makes its length swing."""


class Spring(Springs, total=False):
    """One spring, which may lead to an obstacle."""

    obstacle: int
    """The id of an obstacle that carries its other end along."""
    point: ArrayLike
    """With `obstacle`: where that end starts."""


class _Cell(TypedDict):
    """A box whose opposite sides are joined."""

    min: ArrayLike
    """The lowest corner."""
    max: ArrayLike
    """The highest corner."""


class Periodic(_Cell, total=False):
    """A box whose opposite sides are joined."""

    axes: ArrayLike
    """Those along which it repeats; all by default."""
    shear_rate: float
    """Per second: the image above moves along x at this rate times the height."""
    shear_offset: float
    """How far the image above has moved so far."""


class MaterialPair(TypedDict, total=False):
    """Overrides how two materials mix, in the coefficients that it gives."""

    restitution: float
    """In the place of the larger of theirs."""
    friction: float
    """In the place of the geometric mean of theirs."""
    rolling_friction: float
    """In the place of the larger of theirs."""


class Fluid(TypedDict, total=False):
    """A box of still liquid, with its surface on top."""

    drag: float
    """As `air_drag`, times the share of a ball that is under the surface."""
    color: str | None
    """Such as "#ff8800". Left out, pictures choose one."""


class Shake(TypedDict):
    """Moves it to and fro."""

    amplitude: ArrayLike
    """The farthest displacement."""
    frequency: float
    """In hertz."""
    phase: NotRequired[float]
    """In turns: at 0.25 it starts at its farthest displacement."""


class CueShake(TypedDict):
    """Moves it to and fro, from where it is."""

    amplitude: ArrayLike
    """The farthest displacement."""
    frequency: float
    """In hertz."""


class Motor(TypedDict):
    """Drives it."""

    speed: float
    """What it tries to keep, per second. At 0 it is a brake."""
    max_force: NotRequired[float]
    """Its strongest force. Left out, only the limits stop it."""


class Hinge(TypedDict, total=False):
    """It turns about its `pivot`. Forces are then torques, and lengths are angles in radians."""

    axis: ArrayLike
    """3D: what it turns about; z by default."""
    force: float
    """A constant force along the axis."""
    stiffness: float
    """Of a spring that pulls it to position 0, as force per length."""
    damping: float
    """Force per speed."""
    limits: ArrayLike
    """The lowest and the highest position. It stops there without a bounce."""
    motor: Motor
    """Drives it."""
    position: float
    """How far it has moved from where it is at rest; 0 by default."""


class Slider(TypedDict):
    """It slides along an axis."""

    axis: ArrayLike
    """What it slides along."""
    force: NotRequired[float]
    """A constant force along the axis."""
    stiffness: NotRequired[float]
    """Of a spring that pulls it to position 0, as force per length."""
    damping: NotRequired[float]
    """Force per speed."""
    limits: NotRequired[ArrayLike]
    """The lowest and the highest position. It stops there without a bounce."""
    motor: NotRequired[Motor]
    """Drives it."""
    position: NotRequired[float]
    """How far it has moved from where it is at rest; 0 by default."""


class BallHinge(TypedDict, total=False):
    """Joins two balls or bodies at a point, about which they turn. Forces are torques, and lengths are angles."""

    point: ArrayLike
    """Where it is; at the centre of the second ball by default."""
    axis: ArrayLike
    """3D: what it turns about; z by default."""
    force: float
    """A constant force along the axis."""
    stiffness: float
    """Of a spring that pulls it to position 0, as force per length."""
    damping: float
    """Force per speed."""
    limits: ArrayLike
    """The lowest and the highest position. It stops there without a bounce."""
    motor: Motor
    """Drives it."""
    position: float
    """How far it has moved from where it is at rest; 0 by default."""


class Cue(TypedDict):
    """An obstacle's motion from a set time on."""

    time: float
    """The world's time, in seconds. What the other keys leave out stops then."""
    velocity: NotRequired[ArrayLike]
    """In lengths a second."""
    angular_velocity: NotRequired[ArrayLike]
    """In radians a second."""
    surface_velocity: NotRequired[ArrayLike]
    """A conveyor: its surface slides along itself, in lengths a second."""
    shake: NotRequired[CueShake]
    """Moves it to and fro, from where it is."""
    motor: NotRequired[Motor]
    """With a `mass`, in the place of the velocities and the shake."""


class ClumpShape(TypedDict):
    """Adds a clump in the place of each ball, turned at random and scaled to fit in that."""

    centers: ArrayLike
    """Of its balls, in any unit; at most 16."""
    radii: float | ArrayLike
    """In the same unit: one for all, or one for each."""


class Repeat(TypedDict):
    """Lays out copies on a grid."""

    count: Sequence[int]
    """Copies along each axis."""
    step: ArrayLike
    """The distance between copies along each axis."""
    stagger: NotRequired[ArrayLike]
    """Added to every second row, counted along y, as on a Galton board."""


class Obstacle(_Surface, total=False):
    """What every obstacle has."""

    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, anticlockwise about the pivot: a number in 2D, a vector in 3D."""
    rotation: ArrayLike
    """How it starts out turned about the pivot, in radians; in 3D, the axis times the angle."""
    pivot: ArrayLike
    """The point that it turns about; its centre by default."""
    shake: Shake
    """Moves it to and fro."""
    surface_velocity: ArrayLike
    """A conveyor: its surface slides along itself, in lengths a second."""
    mass: float
    """It then feels gravity and balls, and needs a `hinge` or a `slider`."""
    hinge: Hinge
    """It turns about its `pivot`. Forces are then torques, and lengths are angles in radians."""
    slider: Slider
    """It slides along an axis."""
    schedule: Sequence[Cue]
    """Its motions from set times on, in their order."""
    kick: float
    """A bumper: it adds this speed to the rebound of a free ball or a rigid body."""
    sensor: bool
    """A sensor stops nothing, and lists the balls that enter and leave it in the `events`."""
    repeat: Repeat
    """Lays out copies on a grid."""


class Round(Obstacle, total=False):
    """What a cylinder and a cone have."""

    hollow: bool
    """Only its thin side, open at the ends and solid from within and without."""


class Mesh(Obstacle, total=False):
    """3D: triangles, solid from both sides."""

    file: Path
    """An OBJ or STL file (for a 2D region, an SVG file), relative to the scene file."""
    vertices: ArrayLike
    """The corners of a mesh that is written out."""
    triangles: ArrayLike
    """With `vertices`: three places in that list each, counted from 0."""
    scale: float
    """Multiplies its coordinates."""
    size: float
    """Instead of `scale`: its longest side."""
    position: ArrayLike
    """Moves its middle here."""


class _Body(_Surface, _SpringTerms, total=False):
    """What every soft body has."""

    spacing: float
    """About how far apart its balls are. Left out, it follows from the size."""
    stiffness: ArrayLike
    """Of each spring. Left out, it gives by a few percent under its own weight."""
    mass: float
    """Of the whole body. Left out, it follows from the density."""
    velocity: ArrayLike
    """In lengths a second."""
    angular_velocity: ArrayLike
    """In radians a second, about its centre of mass: a number in 2D, a vector in 3D."""
    pin: Literal["start", "ends", "corners", "edges", "top", "bottom", "left", "right"] | ArrayLike
    """Which balls are pinned: a part by name, or those nearest to points."""


class Rope(_Body, total=False):
    """A chain, or with `bending` a rope or a rod."""

    length: float
    """At rest. Longer than the distance between its ends, it starts out sagging."""
    radius: float
    """Of its balls; half the spacing by default."""
    bending: float
    """The stiffness of springs that keep it straight, as a fraction of `stiffness`."""
    bending_stiffness: float
    """E·I, force times length squared: it resists gentle curves as a beam does."""
    pull_only: bool
    """A string: it goes slack instead of pushing."""


class Cloth(_Body, total=False):
    """A sheet spanned by u and v, or in the shape of a mesh; in 2D, a net."""

    shear: float
    """The stiffness of its diagonal springs, as a fraction of `stiffness`."""
    bending: float
    """The stiffness of springs that skip one ball, as a fraction of `stiffness`."""
    bending_stiffness: float
    """In 3D, force times length: it resists gentle curves as a plate does."""
    file: Path
    """An OBJ or STL file (for a 2D region, an SVG file), relative to the scene file."""
    vertices: ArrayLike
    """The corners of a mesh that is written out."""
    triangles: ArrayLike
    """With `vertices`: three places in that list each, counted from 0."""
    scale: float
    """Multiplies its coordinates."""
    size: float
    """Instead of `scale`: its longest side."""
    position: ArrayLike
    """Moves its middle here."""


class Balloon(_Body, total=False):
    """A closed skin around a gas."""

    pressure: float
    """Above the surroundings, at the starting size: force per length in 2D, per area in 3D."""


class Jelly(_Body, total=False):
    """A soft solid that fills a region, or a `rigid` one."""

    radius: float
    """With `center`: its radius."""
    rigid: bool
    """Makes the same balls and skin one rigid body, with no springs."""
    min: ArrayLike
    """The lowest corner of a box."""
    max: ArrayLike
    """The highest corner of a box."""
    center: ArrayLike
    """The centre of a disc or a sphere."""
    points: ArrayLike
    """2D: the corners of a polygon."""
    rings: Sequence[ArrayLike]
    """2D: several polygons. One inside another is a hole."""
    file: Path
    """An OBJ or STL file (for a 2D region, an SVG file), relative to the scene file."""
    vertices: ArrayLike
    """The corners of a mesh that is written out."""
    triangles: ArrayLike
    """With `vertices`: three places in that list each, counted from 0."""
    scale: float
    """Multiplies its coordinates."""
    size: float
    """Instead of `scale`: its longest side."""
    position: ArrayLike
    """Moves its middle here."""


class Normal(TypedDict):
    """Spreads the radii as Gauss's curve, within `radius`."""

    mean: float
    """The radius at its peak."""
    deviation: float
    """Of the radius."""


class Lognormal(TypedDict):
    """Spreads the logarithms of the radii as Gauss's curve, within `radius`."""

    median: float
    """The radius at its peak."""
    deviation: float
    """Of the radius's natural logarithm."""


class Fill(_Surface, total=False):
    """Fills a region with balls that do not overlap."""

    normal: Normal
    """Spreads the radii as Gauss's curve, within `radius`."""
    lognormal: Lognormal
    """Spreads the logarithms of the radii as Gauss's curve, within `radius`."""
    sieve: ArrayLike
    """Openings (diameters), each with the share of the mass that passes it."""
    ends: ArrayLike
    """3D: the centres of the ends of a cylinder or a cone."""
    region_radius: float | ArrayLike
    """With `center` or `ends`: the radius of the region, or of a cone at each end."""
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
    min: ArrayLike
    """The lowest corner of a box."""
    max: ArrayLike
    """The highest corner of a box."""
    center: ArrayLike
    """The centre of a disc or a sphere."""
    points: ArrayLike
    """2D: the corners of a polygon."""
    rings: Sequence[ArrayLike]
    """2D: several polygons. One inside another is a hole."""
    file: Path
    """An OBJ or STL file (for a 2D region, an SVG file), relative to the scene file."""
    vertices: ArrayLike
    """The corners of a mesh that is written out."""
    triangles: ArrayLike
    """With `vertices`: three places in that list each, counted from 0."""
    scale: float
    """Multiplies its coordinates."""
    size: float
    """Instead of `scale`: its longest side."""
    position: ArrayLike
    """Moves its middle here."""
    clump: ClumpShape
    """Adds a clump in the place of each ball, turned at random and scaled to fit in that."""
    rotation: ArrayLike
    """How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn."""
    pinned: bool
    """A pinned ball keeps its velocity and its spin, whatever pushes it."""


class Emitter(_Surface, total=False):
    """Adds balls at a steady rate."""

    velocity: ArrayLike
    """Of each new ball, in lengths a second."""
    spread: float
    """Balls appear up to this far from the position, across the velocity."""
    count: int | None
    """It stops after this many balls."""
    seed: int
    """Fixes the radii and places."""
    phase: float
    """How much of the wait for its first ball has passed, from 0 to 1."""
    skip: int
    """It passes over this many of the radii and places that its seed gives."""
    clump: ClumpShape
    """Adds a clump in the place of each ball, turned at random and scaled to fit in that."""
    rotation: ArrayLike
    """How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn."""


# End of what is generated.


class QueryFilter(TypedDict, total=False):
    """What a search can find; by default everything. An id that names nothing skips nothing."""

    member_of: Sequence[int]
    """Only members of one of these collision groups are found."""
    balls: bool
    """Whether balls are found."""
    obstacles: bool
    """Whether obstacles are found."""
    skip_ball: int
    """The id of a ball that is not found."""
    skip_body: int
    """The id of a soft body whose balls are not found."""


class Files(_Colors, total=False):
    """The files of `federball run`, by the names of its flags. The extension chooses the format."""

    state: Path
    """The balls of the last frame: .csv, .xyz or .vtu."""
    contacts: Path
    """The contact forces of the last frame: .csv or .vtu."""
    springs: Path
    """The springs of the last frame: .csv or .vtu."""
    fields: Path
    """Density, velocity and stress of the last frame on a grid: .vtu."""
    spacing: ArrayLike
    """Of `fields`: the width of a cell, or one for each axis."""
    trajectory: Path
    """The balls through the run: .csv, .xyz or .pvd."""
    balls: ArrayLike
    """Of `trajectory`: the ids of the only balls in it."""
    series: Path
    """Energy, momentum, loads on obstacles and flow through sinks through the run: .csv."""
    out: Path | Sequence[Path]
    """The last frame as .png or .svg, or the run as .gif or .mp4."""
    size: tuple[int, int]
    """Of `out`, in pixels."""
