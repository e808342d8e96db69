"""Results on disk, and pictures."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from . import _arrays, _core, options
from ._continuum import grid
from ._errors import InputError


@dataclass(frozen=True)
class Picture:
    """A picture of a world, which a notebook shows."""

    png: bytes = field(repr=False)
    """The contents of a PNG file."""

    def _repr_png_(self) -> bytes:
        return self.png


class Recorder:
    """Files that grow frame by frame. `World.recorder` opens them.

    They take the place of older files when the `with` block ends or Ctrl-C stops it. Any other exception leaves the
    older files as they were.
    """

    def __init__(self, world: _core.World, fps: float, files: Mapping[str, Any], sources: Collection[Path]) -> None:
        keys = dict(_arrays.known(files, options.Files.__annotations__))
        view = view_scene(world, {key: keys.pop(key) for key in ("color_by", "theme") if key in keys})
        size, pictures = keys.pop("size", None), keys.pop("out", ())
        pictures = [pictures] if isinstance(pictures, str | os.PathLike) else list(pictures)
        for option, file in {"balls": "trajectory", "spacing": "fields"}.items():
            if option in keys and file not in keys:
                raise InputError(f"`{option}` only goes with `{file}`")
        balls, spacing = keys.pop("balls", None), keys.pop("spacing", None)
        _refuse_clashes([*keys.values(), *pictures], sources)

        def opened(kind: str, path: options.Path) -> _core.Export:
            if kind == "fields":
                return _core.Export.fields(path, world, grid(world.dimensions(), None, None, spacing))
            if kind == "trajectory" and balls is not None:
                return _core.Export.trajectory_of(path, world, _arrays.ids("ball", balls).tolist())
            return _core.Export(kind, path)

        self._world = world
        self._exports = [
            *(opened(kind, path) for kind, path in keys.items()),
            *(_core.Export.picture(path, world, view, picture_size(size), fps) for path in pictures),
        ]
        self._grows = any(export.grows for export in self._exports)

    def record(self) -> None:
        """Adds the world as it is now to the trajectory, the series and the films."""
        for export in self._exports:
            export.record(self._world)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, raised: BaseException | None, traceback: TracebackType | None) -> None:
        completed = raised is None or isinstance(raised, KeyboardInterrupt)
        failures = []
        for export in self._exports:
            try:
                export.close(self._world if completed else None)
            except OSError as failure:  # One failed file does not cost the others.
                failures.append(failure)
        if failures:
            raise failures[0]


def view_scene(world: _core.World, changes: Mapping[str, object]) -> dict[str, object]:
    """A scene that has only the world's view, with some changes."""
    view = world.view()
    if changes.get("color_by", view["color_by"]) != view["color_by"]:
        view["color_max"] = None  # It was meant for another quantity.
    return {"dimensions": world.dimensions(), "view": {**view, **changes}}


def picture_size(size: tuple[int, int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    width, height = _arrays.vector("size", size, 2)[:2]
    if not all(0 < side < 2**32 and side == int(side) for side in (width, height)):
        raise InputError(f"`size` must be a width and a height in whole pixels, not {size}")
    return int(width), int(height)


def _refuse_clashes(paths: list[options.Path], sources: Collection[Path]) -> None:
    files = [Path(path).resolve() for path in paths]
    for file in files:
        if file.is_file() and any(source.exists() and file.samefile(source) for source in sources):
            raise InputError(f"the scene is read from {file}; write to another file")
        if files.count(file) > 1:
            raise InputError(f"{file} is named for two outputs")
