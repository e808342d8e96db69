import math
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import federball

# Each has its top, or the bottom of its inside, at the origin.
FLOORS = {
    "container": {"min": (-1, 0), "max": (1, 2)},
    "bowl": {"center": (0, 1), "radius": 1},
    "plane": {"point": (0, 0), "normal": (0, 1)},
    "segment": {"from_": (-1, -0.5), "to": (1, -0.5), "radius": 0.5},
    "polyline": {"points": [(-1, 0), (0.5, 0), (1, 1)]},
    "polygon": {"points": [(-1, 0), (1, 0), (0, -1)]},
    "block": {"min": (-1, -1), "max": (1, 0)},
    "peg": {"center": (0, -1), "radius": 1},
}


def resting_height(world):
    world.add_ball([0, 0.3, 0][: world.dimensions], 0.1)
    world.run(seconds=2)
    return world.positions[0, 1]


@pytest.mark.parametrize("shape", FLOORS)
def test_each_obstacle_holds_a_ball_and_reads_back(shape):
    world = federball.World()
    obstacle = getattr(world, f"add_{shape}")(**FLOORS[shape])
    world.set_obstacle(obstacle, color="#123456")
    expected = {**FLOORS[shape], "shape": shape, "color": "#123456"}
    np.testing.assert_equal({key: world.obstacle(obstacle)[key] for key in expected}, expected)
    assert resting_height(world) == pytest.approx(0.1, abs=0.002)


def test_a_mesh_comes_from_a_file_or_from_arrays():
    corners = np.array([[-1, 0, -1], [1, 0, -1], [0, 0, 1]])
    Path("floor.obj").write_text("".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f 1 2 3\n")
    for keys in ({"file": "floor.obj"}, {"vertices": corners, "triangles": np.array([[0, 1, 2]])}):
        world = federball.World(3)
        assert_array_equal(world.obstacle(world.add_mesh(**keys))["vertices"], corners)
        assert resting_height(world) == pytest.approx(0.1, abs=0.002)


def test_a_steered_obstacle_is_where_its_motion_takes_it(space, dimensions, vector):
    paddle = space.add_segment(vector(-1, 0), vector(1, 0))
    space.set_obstacle_motion(paddle, vector(3, 0), math.pi / 2 if dimensions == 2 else (0, 0, math.pi / 2))
    space.run(seconds=1)
    pose = space.obstacle_pose(paddle)
    assert_allclose(pose.rotation @ vector(1, 0) + pose.translation, vector(3, 1), atol=1e-5)


def test_copies_follow_the_first_id():
    world = federball.World()
    world.remove_obstacle(world.add_peg((0, 0), 1))
    assert world.add_peg((0, 0), 0.1, repeat={"count": (3, 2), "step": (1, 1)}) == 1
    assert_array_equal(world.obstacle_ids, range(1, 7))


def test_what_an_emitter_adds_a_sink_counts(dimensions, vector):
    world = federball.World(dimensions)
    emitter = world.add_emitter(vector(0, 0), radius=0.02, rate=10, velocity=vector(0, -2))
    world.set_emitter(emitter, count=5)
    sink = world.add_sink(vector(0, -2) - 1, vector(0, -2) + 1)
    emitted, sunk = [], []
    for _ in range(90):
        world.step()
        emitted += world.events().emitted.tolist()
        sunk += world.events().sunk.tolist()
    assert emitted == sunk == [[ball, 0] for ball in range(5)]
    mass = math.pi * 0.02**2 * (1 if dimensions == 2 else 4 / 3 * 0.02)
    assert world.sink_flow(sink) == federball.results.Flow(5, pytest.approx(5 * mass))
    world.set_sink(sink, max=vector(0, 9) + 1)
    assert world.sink(sink)["max"][1] == 10
    world.remove_emitter(emitter)
    world.remove_sink(sink)
    assert world.emitter_ids.size == world.sink_ids.size == 0


def test_an_attractor_holds_a_circular_orbit(space, vector):
    attractor = space.add_attractor(vector(0, 0), strength=1, radius=0.1)
    space.set_attractor(attractor, strength=math.pi**2)
    space.add_ball(vector(1, 0), 0.01, velocity=vector(0, math.pi))
    space.run(seconds=1)
    assert_allclose(space.positions[0], vector(-1, 0), atol=0.01)
    space.remove_attractor(attractor)
    assert space.attractor_ids.size == 0


def test_settings_and_materials_change_key_by_key():
    world = federball.World(substeps=4, sleep=False, air_drag=0.1)
    world.set_settings(substeps=None, overlap=0.01)
    assert world.settings() == federball.World().settings() | {"sleep": False, "overlap": 0.01}
    name = 'ice "\\\n\x7f = [🧊]'
    world.set_material(density=2)
    world.set_material(name, friction=0)
    unset = {"rolling_friction": 0, "tangential_restitution": 0, "cohesion": 0}
    assert world.materials()[name] == {"density": 2, "restitution": 0.3, "friction": 0, **unset}
    world.gravity = (1, 2)
    assert (world.gravity.tolist(), world.air_drag) == ([1, 2], 0.1)


def test_keys_may_be_any_kind_of_number_or_array():
    world = federball.World()
    emitter = world.add_emitter(np.float16([1, 2]), np.longdouble(0.5), np.int8(3), seed=2**64 - 1, member_of=range(2))
    keys = world.emitter(emitter)
    assert (keys["position"].dtype, keys["position"].tolist()) == (np.float32, [1, 2])
    assert (keys["radius"], keys["rate"], keys["seed"], keys["member_of"]) == ([0.5, 0.5], 3, 2**64 - 1, [0, 1])
    assert (keys["count"], keys["color"], keys["material"]) == (None, None, "default")


def test_a_shake_starts_at_its_phase():
    world = federball.World()
    peg = world.add_peg((0, 0), 1, shake={"amplitude": (0, 2), "frequency": 1, "phase": 0.25})
    world.set_obstacle(peg, color="#fff")
    assert_allclose(world.obstacle_pose(peg).translation, (0, 2))
    world.set_obstacle(peg, shake={"amplitude": (0, 2), "frequency": 1, "phase": 0.75})
    assert_allclose(world.obstacle_pose(peg).translation, (0, -2))


def test_the_report_counts_a_ball_that_was_crushed_out_of_its_container_and_put_back():
    world = federball.World()
    world.add_container((0, 0), (1, 1))
    world.add_ball((0.5, 0.1), 0.1)
    assert world.step().rescued == 0
    world.add_plane((0, 0.3), (0, -1), velocity=(0, -2))
    assert 1 in [world.step().rescued for _ in range(30)]
