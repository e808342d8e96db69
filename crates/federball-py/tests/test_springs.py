import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import federball

G = 9.81


def test_hanging_weights_stretch_their_springs_as_hooke_says(dimensions, vector):
    world, stiffness = federball.World(dimensions, sleep=False), np.array([50, 100, 400])
    tops = world.add_balls([vector(x, 0) for x in range(3)], 0, mass=1, pinned=True)
    weights = world.add_balls([vector(x, -1) for x in range(3)], 0.1, mass=2)
    world.add_springs(np.column_stack([tops, weights]), stiffness=stiffness, damping_ratio=1)
    world.run(seconds=4)
    springs = world.springs()
    assert_array_equal(springs.balls, [[0, 3], [1, 4], [2, 5]])
    assert_allclose(springs.force, 2 * G, rtol=0.01)
    assert_allclose(springs.strain, 2 * G / stiffness, rtol=0.01)
    assert_allclose(springs.distance, -world.positions[weights, 1], rtol=1e-5)


def test_a_frequency_sets_the_stiffness(space, vector):
    spring = space.add_spring(space.add_balls([vector(0, 0), vector(1, 0)], 0.1, mass=2), frequency=1)
    assert space.spring(spring)["stiffness"] == pytest.approx(4 * math.pi**2)


def test_every_term_can_be_set_and_unset(space, vector):
    space.add_balls([vector(0, 0), vector(1, 0)], 0.1)
    terms = {
        **{"stiffness": 3, "length": 0.5, "law": "quadratic", "damping": 0.1, "drag": 0.2, "stabilization": 0.3},
        **{"pull_only": True, "break_strain": 4, "break_force": 8, "yield_strain": 2},
        "muscle": {"amplitude": 0.2, "frequency": 1.5, "phase": 0.25},
    }
    spring = space.add_spring((0, 1), **terms)
    assert space.spring(spring) == {"balls": [0, 1], **terms}
    space.set_springs(spring, break_strain=math.inf, muscle={"amplitude": 0, "frequency": 0})
    assert space.spring(spring) == {"balls": [0, 1], **terms, "break_strain": None, "muscle": None}


def test_springs_break_and_are_cut_and_removed(space, vector):
    space.add_balls([vector(x, 0) for x in range(5)], 0.1, mass=1)
    space.add_springs([(x, x + 1) for x in range(4)], stiffness=1, break_strain=[math.inf] * 3 + [0.1])
    space.set_balls(4, velocity=vector(5, 0))
    space.step(0.1)
    assert_array_equal(space.events().spring_broke, [[3, 3, 4]])
    assert space.cut(vector(0.5, -1), vector(0.5, 1)) == 1
    space.remove_springs([2])
    assert space.spring_ids.tolist() == space.springs().id.tolist() == [1]


def test_a_jelly_has_the_size_mass_and_motion_that_it_was_given(space, dimensions, vector):
    jelly = space.add_jelly(min=np.zeros(dimensions), max=np.full(dimensions, 2), spacing=0.5, velocity=vector(1, 0))
    space.run(seconds=1)
    body = space.body(jelly)
    assert (body.kind, len(body.balls), body.skin.shape[1]) == ("jelly", 5**dimensions, dimensions)
    assert_allclose([body.mass, body.volume], 2**dimensions, rtol=1e-3)
    assert_allclose(body.center, 1 + vector(1, 0), atol=1e-3)
    assert_array_equal(space.ball_bodies, jelly)


def test_each_kind_of_body_comes_and_goes():
    world = federball.World(3)
    world.add_rope((0, 0, 0), (1, 0, 0), pin="ends", length=1.2)
    world.add_cloth((0, 2, 0), u=(1, 0, 0), v=(0, 0, 1), spacing=0.25, pin=np.array([[0, 2, 0]]))
    balloon = world.add_balloon((0, 5, 0), 1, spacing=0.2)
    assert [world.body(body).kind for body in world.body_ids] == ["rope", "cloth", "balloon"]
    assert world.pinned.sum() == 3
    assert world.body(balloon).volume == pytest.approx(4 / 3 * math.pi, rel=0.05)
    for body in world.body_ids:
        world.remove_body(body)
    assert world.ball_ids.size == world.springs().id.size == 0


def test_a_jelly_takes_the_outline_of_a_drawing(tmp_path):
    drawing = tmp_path / 'a "wedge".svg'
    drawing.write_text('<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H100V100Z"/></svg>')
    world = federball.World()
    assert world.body(world.add_jelly(file=drawing, size=2, spacing=0.05)).volume == pytest.approx(2, rel=0.05)


def test_a_cloth_comes_from_a_mesh_and_tears_at_its_force():
    world = federball.World(3)
    square = np.array([[0, 0, 0], [1, 0, 0], [1, -1, 0], [0, -1, 0]])
    world.add_cloth(vertices=square, triangles=[[0, 1, 2], [0, 2, 3]], spacing=0.25, mass=9, pin="top", break_force=1)
    whole = len(world.springs().force)
    assert len(world.positions) == 25
    world.run(seconds=0.5)
    assert len(world.springs().force) < whole
