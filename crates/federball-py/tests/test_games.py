import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import federball


def test_a_motor_turns_a_wheel_on_a_hinge():
    world = federball.World()
    post, wheel = world.add_ball((0, 0), 0.1, pinned=True), world.add_ball((0, 0), 0.5, rotation=0)
    hinge = world.add_hinge((post, wheel))
    world.set_hinge_motor(hinge, 2)
    world.run(seconds=1)
    assert world.hinge(hinge)["position"] == pytest.approx(2, rel=1e-3)
    assert_allclose(world.rotations, (np.nan, 2), rtol=0.01)
    world.remove_hinge(hinge)
    assert world.hinge_ids.size == 0


def test_balls_have_their_own_gravity_torque_and_data():
    world = federball.World()
    balls = world.add_balls([(0, 0), (5, 0)], 1, mass=2, gravity_scale=(0, 0.5), user_data=(7, 2**40))
    world.apply_torque(balls, (3, 0))
    world.step(0)
    world.step(0.1)
    assert_allclose(world.velocities[:, 1], (0, -0.4905), atol=1e-5)
    assert_allclose(world.angular_velocities, (0.3, 0), atol=1e-5)
    assert (world.user_data.tolist(), world.frame) == ([7, 2**40], 1)
    with pytest.raises(federball.InputError, match="user_data"):
        world.set_balls(balls, user_data=-1)


def test_a_ball_falls_through_a_sensor_onto_the_floor():
    world = federball.World(touch_events=True, material={"restitution": 0})
    floor, sensor = world.add_plane((0, 0), (0, 1)), world.add_block((-1, 1), (1, 2), sensor=True)
    ball = world.add_ball((0, 3), 0.1, mass=1)
    began, ended = [], []
    for _ in range(90):
        world.step()
        began += world.events().touch_began.obstacle.tolist()
        ended += world.events().touch_ended.obstacle.tolist()
    assert (began, ended, world.touches().obstacle.tolist()) == ([sensor, floor], [sensor], [floor])
    assert_allclose(world.contacts(ball).force, [(0, 9.81)], atol=0.01)


def test_a_schedule_outlasts_a_change_of_another_key():
    world = federball.World()
    door = world.add_segment((0, 0), (1, 0), schedule=[{"time": 0.5, "velocity": (2, 0)}, {"time": 1}])
    world.run(seconds=0.75)
    world.set_obstacle(door, color="#f80")
    world.run(seconds=1)
    assert_allclose(world.obstacle_pose(door).translation, (1, 0), atol=1e-5)


def test_the_clumps_of_a_fill_are_moved_and_held_whole():
    world = federball.World(gravity=(0, 0))
    ends = world.fill(0.5, min=(0, 0), max=(2, 2), count=1, clump={"centers": [(0, 0), (2, 0)], "radii": 1})
    world.set_position(ends[0], (9, 9))
    assert math.dist(*world.positions) == pytest.approx(0.5, rel=1e-4)
    for ball, x in zip(ends, (9, 9.5), strict=True):
        world.add_grab(ball, (x, 10))
    world.run(seconds=2)
    assert_allclose(world.positions, [(9, 10), (9.5, 10)], atol=0.01)
    assert world.grabs.tolist() == ends.tolist()
