import math
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import federball


@pytest.mark.parametrize("dimensions", [2, 3])
def test_fields_are_indexed_by_x_first(dimensions):
    low, high = np.zeros(dimensions), np.array([8, 6, 5])[:dimensions]
    center, velocity = np.array([5.5, 2.5, 1.5])[:dimensions], np.array([1, 2, 3])[:dimensions]
    world = federball.World(dimensions)
    world.add_ball(center, radius=0.1, mass=2, velocity=velocity)
    fields = world.fields(1, low, high)
    assert fields.stress.shape == (*high, dimensions, dimensions)
    peak = np.unravel_index(fields.density.argmax(), fields.density.shape)
    assert_allclose([axis[cell] for axis, cell in zip(fields.axes, peak, strict=True)], center)
    assert_allclose(fields.velocity[peak], velocity, rtol=1e-5)
    assert fields.density.sum() == pytest.approx(2)
    volume = math.pi * 0.01 * (1 if dimensions == 2 else 0.4 / 3)
    assert_allclose(world.stresses(), [2 * np.outer(velocity, velocity) / volume], rtol=1e-5)
    assert world.packing(low, high).fraction == pytest.approx(volume / high.prod())
    with pytest.raises(federball.InputError, match="spacing"):
        world.fields(0)


def test_sieved_grains_stay_in_a_tube_and_two_are_followed():
    world, ends = federball.World(3), [(0, 0, 0), (0, 1, 0)]
    tube = world.add_cylinder(*ends, radius=0.3, hollow=True)
    world.add_cone((0, -0.3, 0), (0, 0, 0), radius=(0, 0.3), hollow=True)
    world.set_obstacle(tube, color="#ff8800")
    world.fill(sieve=[(0.08, 0), (0.12, 1)], ends=ends, region_radius=0.3, count=60)
    assert world.radii.min() >= 0.04
    assert world.radii.max() <= 0.06
    world.run(seconds=2, trajectory="two.csv", balls=[7, 3], fields="fields.vtu", spacing=0.2)
    assert np.hypot(world.positions[:, 0], world.positions[:, 2]).max() < 0.3
    assert 3 < world.packing((-1, -1, -1), (1, 1, 1)).coordination < 6
    assert np.genfromtxt("two.csv", delimiter=",", names=True)["id"].tolist() == [3, 7] * 121
    assert 'Name="density"' in Path("fields.vtu").read_text()
    with pytest.raises(federball.InputError, match="`balls` only goes with `trajectory`"):
        world.export(balls=[1])
