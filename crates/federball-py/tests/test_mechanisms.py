import math

import pytest
from numpy.testing import assert_allclose

import federball


def test_a_clump_turns_as_one_and_tells_its_pose():
    world = federball.World(gravity=(0, 0))
    ends = world.add_balls([(-1, 0), (1, 0)], radius=0, mass=1, velocity=[(0, -1), (0, 1)])
    body = world.add_clump(ends)
    world.run(seconds=1)
    assert (world.body(body).kind, world.body(body).rigid) == ("clump", True)
    assert_allclose(world.body_pose(body).rotation[:, 0], (math.cos(1), math.sin(1)), atol=1e-4)


def test_a_motor_drives_a_hinge_whose_other_keys_can_be_changed():
    world = federball.World()
    wheel = world.add_peg((0, 0), 1, mass=2, hinge={})
    world.set_motor(wheel, 3, max_force=0.5)
    world.run(seconds=1)
    world.set_obstacle(wheel, color="#f80")
    world.set_motor(wheel, None)
    world.run(seconds=1)
    assert world.obstacle(wheel)["angular_velocity"] == pytest.approx(0.5, rel=1e-3)
    assert world.obstacle(wheel)["hinge"]["position"] == pytest.approx(0.75, rel=1e-3)


def test_a_ball_hangs_from_an_obstacle_until_its_spring_is_removed():
    world = federball.World()
    hook, bob = world.add_peg((0, 0), 0.01), world.add_ball((0, -1), 0.1, mass=1)
    spring = world.add_spring([bob], obstacle=hook, point=(0, 0), stiffness=100, damping_ratio=1)
    world.run(seconds=3)
    assert world.positions[bob, 1] == pytest.approx(-1.0981, abs=1e-3)
    assert world.spring(spring)["obstacle"] == hook
    world.remove_springs(spring)
    with pytest.raises(federball.UnknownIdError):
        world.spring(spring)


def test_wind_blows_and_water_lifts():
    world = federball.World(air_drag=2, wind=(3, 0))
    water = world.add_fluid((-99, -9), (99, 0), density=4, drag=6)
    world.set_fluid(water, density=2)
    world.add_ball((0, 0), 0.1)
    world.run(seconds=5)
    # Half of it is in the air, and half in the water.
    assert_allclose([world.positions[0, 1], world.velocities[0, 0]], [0, 3 * 2 / (2 + 6)], atol=1e-3)
    assert (list(world.wind), list(world.fluid_ids)) == ([3, 0], [water])


def test_a_pair_of_materials_has_its_own_bounce():
    world = federball.World(gravity=(0, 0))
    world.add_material_pair(["default", "default"], restitution=0.75)
    world.add_plane((0, 0), (0, 1))
    world.add_ball((0, 0.5), 0.1, velocity=(0, -1))
    world.run(seconds=1)
    assert world.velocities[0, 1] == pytest.approx(0.75)
