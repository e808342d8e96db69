from numpy.testing import assert_allclose

import federball


def test_a_ball_comes_round_and_a_spring_across_the_side_is_stress():
    assert federball.World().stress() is None
    world = federball.World(gravity=(0, 0), periodic={"min": (0, 0), "max": (2, 1)})
    ends = world.add_balls([(0.1, 0.5), (1.9, 0.5)], radius=0.05, pinned=[True, False], mass=1e6)
    world.add_springs([ends], stiffness=10, length=0.1)
    flyer = world.add_ball((1, 0.9), radius=0.05, velocity=(0, 1), mass=1e-9)
    world.run(seconds=0.5)
    assert_allclose(world.ball(flyer)["position"], (1, 0.4), atol=1e-5)
    assert_allclose(world.stress(), [[-1 * 0.2 / 2, 0], [0, 0]], atol=1e-4)
    world.set_periodic(min=(0, 0), max=(2, 1), shear_rate=0.5)
    assert world.periodic()["shear_rate"] == 0.5
