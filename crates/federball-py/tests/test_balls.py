import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import federball

G = 9.81


def test_arrays_come_back_as_they_went_in(space, dimensions):
    random = np.random.default_rng(0)
    positions, velocities = random.normal(size=(2, 50, dimensions)).astype(np.float32)
    spins = random.normal(size=(50,) if dimensions == 2 else (50, 3)).astype(np.float32)
    radii = random.uniform(0.1, 0.2, 50).astype(np.float32)
    assert_array_equal(space.add_balls(positions, radii, velocity=velocities, angular_velocity=spins), range(50))
    assert_array_equal(space.positions, positions, strict=True)
    assert_array_equal(space.velocities, velocities, strict=True)
    assert_array_equal(space.angular_velocities, spins, strict=True)
    assert_array_equal(space.radii, radii, strict=True)
    assert_allclose(space.masses, np.pi * radii**2 if dimensions == 2 else 4 / 3 * np.pi * radii**3, rtol=1e-6)


@pytest.mark.parametrize(
    "disguise",
    [
        lambda array: array.tolist(),
        lambda array: array.astype(np.int8),
        lambda array: array.astype(">f4"),
        lambda array: np.asfortranarray(array, np.float32),
        lambda array: array.astype(np.float32)[::-1].copy()[::-1],
        lambda array: np.frombuffer(b"\0" + array.astype(np.float32).tobytes(), np.float32, offset=1).reshape(3, 2),
    ],
)
def test_any_layout_of_an_array_reads_the_same(disguise):
    world, positions = federball.World(), np.arange(6.0).reshape(3, 2)
    world.add_balls(disguise(positions), 0.1)
    assert_array_equal(world.positions, positions)


@pytest.mark.parametrize("radius", [1e-8, 1e8])
def test_a_world_may_be_of_any_scale(radius):
    world = federball.World(3)
    balls = world.add_balls([(0, 0, 0), (3 * radius, 0, 0)], radius, mass=radius**2.75)
    world.set_balls(balls, radius=radius / 2)
    world.apply_force(balls, (0, 0, 0))
    assert world.spring(world.add_spring(balls, frequency=1))["length"] == pytest.approx(3 * radius)


def test_no_balls_are_an_empty_array(space, dimensions):
    assert space.add_balls([], 0.1).size == 0
    space.remove_balls([])
    assert space.positions.shape == space.contacts().force.shape == (0, dimensions)


def test_writing_to_a_copy_is_refused_rather_than_lost(pit):
    with pytest.raises(ValueError, match="read-only"):
        pit.positions[0] = 0
    with pytest.raises(AttributeError):
        pit.gravty = (0, 0)


def test_a_thrown_ball_follows_its_parabola(dimensions, vector):
    world = federball.World(dimensions)
    world.add_ball(vector(0, 0), 0.1, velocity=vector(1, 2))
    world.run(seconds=1)
    assert (world.frame, world.time) == (60, pytest.approx(1))
    assert_allclose(world.positions[0], vector(1, 2 - G / 2), atol=1e-4)


def test_an_elastic_hit_shares_the_momentum_and_is_reported(space, vector):
    space.set_material(restitution=1)
    space.set_settings(impact_events=True)
    space.add_balls([vector(0, 0), vector(0.5, 0)], 0.1, velocity=[vector(1, 0), vector(0, 0)], mass=[4, 1])
    space.step(0.5)
    assert_allclose(space.velocities[:, 0], [0.6, 1.6], rtol=1e-4)
    assert_allclose(space.momentum(), vector(4, 0), atol=1e-4)
    assert space.energy().total == pytest.approx(2, rel=1e-4)
    impacts = space.events().impacts
    assert (impacts.ball.tolist(), impacts.other_ball.tolist(), impacts.obstacle.tolist()) == ([0], [1], [-1])
    assert_allclose([impacts.time[0], impacts.impulse[0]], [0.3, 1.6], rtol=1e-3)


def test_a_pile_rests_its_weight_on_the_container(pit):
    pit.set_material(rolling_friction=0.05)
    report = pit.run(seconds=6)
    weight, contacts = G * pit.masses.sum(), pit.contacts()
    assert report.overlap <= 0.02
    assert report.sleeping == pit.asleep.sum() == 60
    assert pit.obstacle_load(0).force[1] == pytest.approx(-weight, rel=0.01)
    assert contacts.force[contacts.obstacle == 0, 1].sum() == pytest.approx(weight, rel=0.01)
    low = pit.positions[:, 1] < np.median(pit.positions[:, 1])
    assert pit.pressures()[low].mean() > pit.pressures()[~low].mean()


def test_forces_and_impulses_follow_newton(space, vector):
    balls = space.add_balls([vector(0, 0), vector(0, 5)], 0.1, mass=[1, 2])
    space.apply_force(balls, vector(6, 0))
    space.step(0.5)
    space.apply_impulse(balls[1], vector(1, 0))
    assert_allclose(space.velocities[:, 0], [3, 2], rtol=1e-4)
    assert np.ravel(space.angular_momentum())[-1] == pytest.approx(-5 * 2 * 2, rel=1e-4)


def test_ids_outlast_the_removal_of_others(pit, vector):
    before = pit.positions
    pit.remove_balls([0, 7])
    assert_array_equal(pit.positions[pit.ball_index([8, 1])], before[[8, 1]])
    assert pit.add_ball(vector(9, 9), 0.1) == 60
    for stale in (pit.ball, pit.ball_index, pit.remove_balls):
        with pytest.raises(federball.UnknownIdError, match="no ball with id 7"):
            stale(7)


def test_a_change_touches_only_the_given_keys_and_balls(pit):
    pit.set_material("steel", density=7800)
    before = pit.ball(3)
    pit.set_balls([3, 5], pinned=[True, False], material="steel", color="#f80", member_of=[2, 31], collides_with=[])
    changes = {"pinned": True, "material": "steel", "color": "#ff8800", "member_of": [2, 31], "collides_with": []}
    np.testing.assert_equal(pit.ball(3), before | changes)
    assert_array_equal(np.flatnonzero(pit.pinned), [3])
    assert_array_equal(np.flatnonzero(pit.ball_materials == "steel"), [3, 5])
    assert pit.colors[4].tolist() != pit.colors[5].tolist() == [255, 136, 0]


def test_a_grabbed_ball_follows_the_hand(space, vector):
    ball = space.add_ball(vector(0, 0), 0.1)
    space.grab(ball, vector(1, 0))
    space.drag(vector(0, 1))
    space.run(seconds=2)
    assert space.grabbed == ball
    assert_allclose(space.positions[0], vector(0, 1), atol=0.01)
    space.release()
    assert space.grabbed is None


def test_queries_find_what_is_there(space, vector):
    space.add_balls([vector(0, 0), vector(1, 0), vector(3, 0)], 0.25)
    wall = space.add_plane(vector(0, -2), vector(0, 1))
    assert (space.ball_at(vector(1.1, 0)), space.ball_at(vector(2, 0))) == (1, None)
    assert_array_equal(space.balls_near(vector(0.9, 0), 1), [1, 0])
    assert_array_equal(space.balls_in(vector(0.5, 0) - 0.1, vector(4, 0) + 0.1), [1, 2])
    assert space.obstacle_at(vector(0, -1.9), reach=0.2) == wall
    hit = space.raycast(vector(2, 0), vector(1, 0))
    assert (hit.ball, hit.obstacle, hit.distance) == (2, None, pytest.approx(0.75))
    assert space.raycast(vector(2, 0), vector(0, -1), math.inf).obstacle == wall
    assert space.raycast(vector(2, 0), vector(0, 1)) is None


def test_a_filter_hides_things_from_queries(space, vector):
    rope = space.add_rope(vector(1, -0.5), vector(1, 0.5), spacing=0.1, radius=0.1)
    near, far = space.add_ball(vector(2, 0), 0.25), space.add_ball(vector(3, 0), 0.25, member_of=[4])
    wall = space.add_plane(vector(5, 0), vector(-1, 0), member_of=[5])
    ray = vector(0, 0), vector(1, 0)
    assert space.raycast(*ray, skip_body=rope).ball == near
    assert space.raycast(*ray, skip_body=rope, skip_ball=near).ball == far
    assert space.raycast(*ray, balls=False).obstacle == wall
    assert space.raycast(*ray, member_of=[5], obstacles=False) is None
    assert space.ball_at(vector(2, 0), member_of=[4]) is space.obstacle_at(vector(6, 0), member_of=[4]) is None
    assert_array_equal(space.balls_near(vector(2, 0), 9, member_of=[4, 5]), [far])
    assert_array_equal(space.balls_in(vector(0, 0) - 9, vector(0, 0) + 9, skip_body=rope), [near, far])
    for key, value in {"member_of": [32], "balls": "no", "skip_bal": 0}.items():
        with pytest.raises(federball.InputError, match=f"`{key}`"):
            space.raycast(*ray, **{key: value})
