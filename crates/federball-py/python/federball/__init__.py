"""A physics engine for balls and springs in 2D and 3D that needs no tuning.

>>> import federball
>>> world = federball.World()
>>> box = world.add_container(min=(0, 0), max=(1, 3))
>>> ball = world.add_ball((0.5, 2), radius=0.1)
>>> report = world.run(seconds=3)
>>> round(float(world.positions[ball, 1]), 2)
0.1
"""

from . import options, results
from ._core import VERSION as __version__
from ._errors import DivergedError, Error, GpuError, InputError, UnknownIdError
from ._files import Picture, Recorder
from ._world import World, built_in_scenes

__all__ = [
    "DivergedError",
    "Error",
    "GpuError",
    "InputError",
    "Picture",
    "Recorder",
    "UnknownIdError",
    "World",
    "__version__",
    "built_in_scenes",
    "options",
    "results",
]

# Tracebacks name the exceptions as users do.
for _error in (Error, *Error.__subclasses__()):
    _error.__module__ = __name__
