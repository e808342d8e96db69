"""`World`: its making, settings, stepping, saving and pictures. Its other methods come from its bases."""

import inspect
import math
import operator
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core, options, results
from ._arrays import Floats
from ._balls import Balls
from ._base import read_only
from ._errors import InputError
from ._files import Picture, Recorder, picture_size, view_scene
from ._hinges import Hinges
from ._obstacles import Obstacles
from ._readings import Readings
from ._sources import Sources
from ._springs import Springs

DEFAULT_SECONDS = 10


class World(Balls, Springs, Hinges, Obstacles, Sources, Readings):
    """Balls, springs and obstacles, and the laws that move them.

    Time is in seconds and y is up; any units of length and mass work. Keyword arguments are the keys of a scene file.
    An edit that is refused changes nothing. On the CPU, a copy or a pickle continues to the same bits.
    """

    __slots__ = ()

    def __init__(
        self,
        dimensions: int = 2,
        *,
        gravity: ArrayLike | None = None,
        air_drag: float = 0.0,
        air_density: float = 0.0,
        wind: ArrayLike | None = None,
        periodic: options.Periodic | None = None,
        material: options.Material | None = None,
        threads: int = 0,
        backend: options.Backend = "cpu",
        **settings: Unpack[options.Settings],
    ) -> None:
        """An empty world of 2 or 3 dimensions. Gravity is 9.81 down unless given."""
        keys = {"dimensions": dimensions, "gravity": gravity, "air_drag": air_drag, "wind": wind, "material": material}
        self._core = _core.World.from_keys({**keys, "air_density": air_density, "periodic": periodic, "solver": settings})
        self._sources = frozenset()
        self.threads, self.backend = threads, backend

    @classmethod
    def open(cls, path: options.Path, *, threads: int = 0, backend: options.Backend = "cpu") -> Self:
        """Reads a scene file or a snapshot, or starts the built-in scene of that name."""
        world = cls._around(_core.World.open(path), threads, backend)
        world._sources = frozenset(file.resolve() for file in [Path(path), *world._core.sources()] if file.is_file())
        return world

    @classmethod
    def parse(cls, text: str, *, threads: int = 0, backend: options.Backend = "cpu") -> Self:
        """Builds a world from the text of a scene. It reads no file."""
        return cls._around(_core.World.parse(text), threads, backend)

    @classmethod
    def from_snapshot(cls, snapshot: bytes, *, threads: int = 0, backend: options.Backend = "cpu") -> Self:
        """Continues what `to_snapshot` returned."""
        return cls._around(_core.World.from_snapshot(snapshot), threads, backend)

    @classmethod
    def _around(cls, core: _core.World, threads: int, backend: options.Backend) -> Self:
        world = cls.__new__(cls)
        world._core = core
        world._sources = frozenset()
        world.threads, world.backend = threads, backend
        return world

    def save(self, path: options.Path) -> None:
        """Writes a snapshot, or a scene if the extension is `.toml`. An older file is replaced whole or not at all."""
        self._core.save(path)

    def to_snapshot(self) -> bytes:
        """Everything needed to continue to the same bits as a run that never stopped."""
        return self._core.to_snapshot()

    def to_text(self) -> str:
        """A scene file that starts with the world as it is now. Its ids and its time count from 0 again."""
        return self._core.to_text()

    def copy(self) -> Self:
        """An independent world that continues as this one does, on the same back end."""
        twin = self._around(self._core.copy(), self.threads, self.backend)
        twin._sources = self._sources
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes], object]:
        restore = partial(self.from_snapshot, threads=self.threads, backend=self.backend)
        return restore, (self.to_snapshot(),), (None, {"_sources": self._sources})

    def __repr__(self) -> str:
        place = f"in {self.dimensions}D on the {self.backend.upper()}"
        return f"<federball.World {place} at {self.time:g} s: {self.ball_count} balls>"

    @property
    def time(self) -> float:
        """The seconds simulated so far."""
        return self._core.time()

    @property
    def frame(self) -> int:
        """The steps taken so far."""
        return self._core.frame()

    @property
    def gravity(self) -> Floats:
        """The acceleration of every ball, in lengths a second². Assign to change it."""
        return read_only(self._core.gravity())

    @gravity.setter
    def gravity(self, gravity: ArrayLike) -> None:
        self._core.set_gravity(self._vector("gravity", gravity))

    @property
    def air_drag(self) -> float:
        """The rate at which every ball slows, per second. Assign to change it."""
        return self._core.air_drag()

    @air_drag.setter
    def air_drag(self, air_drag: float) -> None:
        self._core.set_air_drag(air_drag)

    @property
    def air_density(self) -> float:
        """The density with which the air presses on the faces of cloth, and in 2D on ropes. Assign to change it."""
        return self._core.air_density()

    @air_density.setter
    def air_density(self, air_density: float) -> None:
        self._core.set_air_density(air_density)

    @property
    def wind(self) -> Floats:
        """The velocity of the air, on which `air_drag` acts, in lengths a second. Assign to change it."""
        return read_only(self._core.wind())

    @wind.setter
    def wind(self, wind: ArrayLike) -> None:
        self._core.set_wind(self._vector("wind", wind))

    @property
    def threads(self) -> int:
        """The most threads that a step uses; 0 is one for each core. Results do not depend on it."""
        return self._core.threads()

    @threads.setter
    def threads(self, threads: int) -> None:
        self._core.set_threads(threads)

    @property
    def backend(self) -> options.Backend:
        """What steps the world. Assign to move it; if that fails, it stays where it is.

        On the GPU no ball sleeps, and runs do not repeat to the bit. The state stays there until something asks for
        it, which `time`, `frame`, `ball_count` and `report` do not.
        """
        return "cpu" if self.adapter is None else "gpu"

    @backend.setter
    def backend(self, backend: options.Backend) -> None:
        if backend == "gpu":
            if self._core.move_to_gpu():
                _warn(f'{self.adapter} only imitates a GPU, and is far slower than backend="cpu"')
        elif backend == "cpu":
            self._core.move_to_cpu()
        else:
            raise InputError(f'`backend` must be "cpu" or "gpu", not {backend!r}')

    @property
    def adapter(self) -> str | None:
        """The name of the GPU that steps the world, which may be a software one; `None` on the CPU."""
        return self._core.adapter()

    def settings(self) -> dict[str, Any]:
        """The solver's settings: the `[solver]` of a scene."""
        return self._core.settings()

    def set_settings(self, **settings: Unpack[options.Settings]) -> None:
        """Changes the given settings. With `substeps=None` the engine chooses again."""
        self._core.set_settings({"solver": {**self.settings(), **settings}})

    def periodic(self) -> dict[str, Any] | None:
        """The box whose opposite sides are joined, if there is one: the `[periodic]` of a scene."""
        return self._core.periodic()

    def set_periodic(self, **keys: Unpack[options.Periodic]) -> None:
        """Makes the periodic box, or changes it. Keys that are left out stay as they are."""
        self._core.add({"periodic": {**(self.periodic() or {}), **keys}})

    def stress(self) -> Floats | None:
        """The mean stress in the periodic box during the last step, as a square matrix. Compression is positive."""
        rows = self._core.stress()
        return None if rows is None else np.array(rows, dtype=np.float32)[: self.dimensions, : self.dimensions]

    def materials(self) -> dict[str, dict[str, float]]:
        """The keys of each material, by its name."""
        return self._core.materials()

    def set_material(self, name: str = "default", **keys: Unpack[options.Material]) -> None:
        """Changes a material, or makes a new one from the default. A new density leaves existing masses as they are."""
        self._core.add({"materials": {name: keys}})

    def add_material_pair(self, materials: Sequence[str], **keys: Unpack[options.MaterialPair]) -> None:
        """Says how two materials meet, in the place of what was said of them before."""
        self._core.add({"material_pair": [{"materials": materials, **keys}]})

    def step(self, seconds: float = 1 / 60) -> results.StepReport:
        """Advances the world by one frame of `seconds`. Other Python threads run meanwhile."""
        self._core.advance(seconds, 1)
        return self.report()

    def run(
        self,
        seconds: float | None = None,
        *,
        frames: int | None = None,
        fps: float = 60,
        every: int = 1,
        **files: Unpack[options.Files],
    ) -> results.StepReport:
        """Runs as `federball run` does, to the same bits, and returns the last step's report.

        Trajectories, series and films get the starting frame and then every `every`-th. Ctrl-C stops the run between
        two frames and completes the files, and the world can go on from there.
        """
        count = self._count_frames(seconds, frames, fps)
        if operator.index(every) < 1:
            raise InputError(f"`every` must be 1 or more, not {every}")
        with self.recorder(fps / every, **files) as recorder:
            recorder.record()
            stride = every if recorder._grows else max(count, 1)
            for _ in range(count // stride):
                self._advance(1 / fps, stride)
                recorder.record()
            self._advance(1 / fps, count % stride)
        return self.report()

    def _count_frames(self, seconds: float | None, frames: int | None, fps: float) -> int:
        if not 0 < fps < math.inf:
            raise InputError(f"`fps` must be a finite number above 0, not {fps}")
        if frames is None:
            seconds = (self._core.seconds() or DEFAULT_SECONDS) if seconds is None else seconds
            if not 0 <= seconds * fps < 2**63:
                raise InputError(f"`seconds` must be a finite number, 0 or more, not {seconds}")
            return math.floor(seconds * fps + 0.5)  # Halves round up, as the command's do.
        if seconds is not None:
            raise InputError("give `seconds` or `frames`, not both")
        if not 0 <= operator.index(frames) < 2**63:
            raise InputError(f"`frames` must be 0 or more, not {frames}")
        return frames

    def _advance(self, seconds: float, frames: int) -> None:
        # The core comes back every few hundredths of a second, which is when Python notices Ctrl-C.
        while frames:
            frames -= self._core.advance(seconds, frames)

    def recorder(self, fps: float = 60, **files: Unpack[options.Files]) -> Recorder:
        """Opens files for a loop of your own, in a `with` block. `fps` recorded frames make a second of film."""
        return Recorder(self._core, fps, files, self._sources)

    def export(self, **files: Unpack[options.Files]) -> None:
        """Writes the world as it is now."""
        self.run(frames=0, **files)

    def view(self) -> dict[str, Any]:
        """How pictures and films show the world."""
        return self._core.view()

    def set_view(self, **view: Unpack[options.View]) -> None:
        """Changes the given keys of the view."""
        self._core.set_view(view_scene(self._core, view))

    def picture(self, size: tuple[int, int] | None = None, **view: Unpack[options.View]) -> Picture:
        """The world as a PNG, `size` pixels wide and high. The keys of `view` hold for this picture alone."""
        return Picture(self._core.png(view_scene(self._core, view), picture_size(size)))

    def _repr_png_(self) -> bytes:
        return self.picture().png


def _warn(message: str) -> None:
    """Blames the nearest caller outside this file."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals is globals():
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RuntimeWarning, stacklevel=level)


def built_in_scenes() -> dict[str, str]:
    """The text of each built-in scene, by the name that `World.open` takes."""
    return dict(_core.scenes())
