"""The keyword arguments, for type checkers and editors. Each is the key of the same name in a scene file."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, NotRequired, TypedDict

from numpy.typing import ArrayLike

Path = str | PathLike[str]
Law = Literal["hooke", "quadratic"]


class Settings(TypedDict, total=False):
    """The `[solver]` of a scene."""

    method: Literal["robust", "textbook"]
    overlap: float
    substeps: int | None
    max_substeps: int
    sleep: bool
    impact_events: bool


class Material(TypedDict, total=False):
    density: float
    restitution: float
    friction: float
    rolling_friction: float


class View(TypedDict, total=False):
    color_by: Literal["ball", "speed", "pressure", "strain"]
    color_max: float | None
    theme: Literal["dark", "light"]
    springs: bool
    forces: bool
    min: ArrayLike | None
    max: ArrayLike | None
    yaw: float | None
    pitch: float | None


class Groups(TypedDict, total=False):
    member_of: Sequence[int]
    collides_with: Sequence[int]


class Surface(Groups, total=False):
    material: str
    color: str | None


class Balls(Groups, total=False):
    """An `ArrayLike` is one value for all balls, or one for each."""

    velocity: ArrayLike
    angular_velocity: ArrayLike
    mass: ArrayLike
    pinned: ArrayLike
    material: str
    color: ArrayLike
    """Such as "#ff8800", or red, green and blue from 0 to 255."""


class BallChanges(Balls, total=False):
    position: ArrayLike
    radius: ArrayLike


class Muscle(TypedDict):
    amplitude: ArrayLike
    frequency: ArrayLike
    phase: NotRequired[ArrayLike]


class SpringTerms(TypedDict, total=False):
    stiffness: ArrayLike
    damping: ArrayLike
    damping_ratio: ArrayLike
    law: Law
    drag: ArrayLike
    stabilization: ArrayLike
    break_strain: ArrayLike
    yield_strain: ArrayLike


class Springs(SpringTerms, total=False):
    """An `ArrayLike` is one value for all springs, or one for each. An infinite strain means never."""

    frequency: ArrayLike
    length: ArrayLike
    pull_only: ArrayLike
    muscle: Muscle


class Shake(TypedDict):
    amplitude: ArrayLike
    frequency: float


class Repeat(TypedDict):
    count: Sequence[int]
    step: ArrayLike
    stagger: NotRequired[ArrayLike]


class Obstacle(Surface, total=False):
    velocity: ArrayLike
    angular_velocity: ArrayLike
    rotation: ArrayLike
    pivot: ArrayLike
    shake: Shake
    repeat: Repeat


class Model(TypedDict, total=False):
    """A mesh or an outline, from a file or written out, and where it goes."""

    file: Path
    vertices: ArrayLike
    triangles: ArrayLike
    scale: float
    size: float
    position: ArrayLike


class Mesh(Obstacle, Model, total=False):
    pass


class Region(Model, total=False):
    min: ArrayLike
    max: ArrayLike
    center: ArrayLike
    points: ArrayLike
    rings: Sequence[ArrayLike]


class Body(Surface, SpringTerms, total=False):
    spacing: float
    mass: float
    velocity: ArrayLike
    angular_velocity: ArrayLike
    pin: Literal["start", "ends", "corners", "edges", "top", "bottom", "left", "right"] | ArrayLike


class Rope(Body, total=False):
    length: float
    radius: float
    bending: float
    pull_only: bool


class Cloth(Body, total=False):
    shear: float
    bending: float


class Balloon(Body, total=False):
    pressure: float


class Jelly(Body, Region, total=False):
    radius: float


class Fill(Surface, Region, total=False):
    region_radius: float
    count: int
    arrangement: Literal["loose", "packed", "random"]
    spacing: float
    velocity: ArrayLike
    speed: float
    seed: int
    pinned: bool


class Emitter(Surface, total=False):
    velocity: ArrayLike
    spread: float
    count: int | None
    seed: int


class Files(TypedDict, total=False):
    """The files of `federball run`, by the names of its flags. The extension chooses the format."""

    state: Path
    contacts: Path
    springs: Path
    trajectory: Path
    series: Path
    out: Path | Sequence[Path]
    size: tuple[int, int]
