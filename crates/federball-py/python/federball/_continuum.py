"""The part of `World` that measures the balls as a material."""

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, results
from ._arrays import Floats
from ._base import Base


def grid(
    dimensions: int, min: ArrayLike | None, max: ArrayLike | None, spacing: ArrayLike | None
) -> list[list[float] | None]:
    widths = None if spacing is None else _arrays.numbers("spacing", spacing, dimensions)
    keys = {"min": min, "max": max, "spacing": widths}
    return [None if value is None else _arrays.vector(key, value, dimensions) for key, value in keys.items()]


class Continuum(Base):
    __slots__ = ()

    def stresses(self) -> Floats:
        """The stress in each ball, of shape (n, dimensions, dimensions). Compression is positive.

        It comes from the ball's motion, contacts and springs, and from its impacts during the last step.
        """
        return self._core.stresses().reshape(-1, 3, self.dimensions)[:, : self.dimensions]

    def fields(
        self, spacing: ArrayLike | None = None, min: ArrayLike | None = None, max: ArrayLike | None = None
    ) -> results.Fields:
        """Density, velocity and stress on a grid, each smoothed over about a cell.

        `spacing` is one width or one for each axis, and two mean diameters by default. Without `min` and `max` the grid
        fits the balls, or the periodic box.
        """
        dimensions = self.dimensions
        flat = self._core.fields(grid(dimensions, min, max, spacing))
        cells, low, high = flat["cells"][:dimensions], flat["min"], flat["max"]

        def by_cell(name: str, *shape: int) -> Floats:
            values: Floats = flat[name].reshape(*reversed(cells), *shape)
            return values.swapaxes(0, dimensions - 1)

        return results.Fields(
            axes=tuple(
                (start + (end - start) * (np.arange(count) + 0.5) / count).astype(np.float32)
                for start, end, count in zip(low, high, cells, strict=True)
            ),
            density=by_cell("density"),
            fraction=by_cell("fraction"),
            velocity=by_cell("velocity", dimensions),
            stress=by_cell("stress", 3, dimensions)[..., :dimensions, :],
        )

    def packing(self, min: ArrayLike, max: ArrayLike) -> results.Packing:
        """The packing fraction and the coordination number in a box."""
        return results.Packing(**self._core.packing(self._vector("min", min), self._vector("max", max)))
