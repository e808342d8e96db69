import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import federball
from federball import InputError, UnknownIdError

PAIR = [(0, 0), (1, 0)]
ENDLESS = []
ENDLESS.append(ENDLESS)
MISTAKES = [
    (lambda world: world.add_balls(PAIR, [0.1, -1]), InputError, "row 1: `radius`"),
    (lambda world: world.add_balls([(0, 0), (math.nan, 0)], 0.1), InputError, "row 1: `position`"),
    (lambda world: world.add_balls([(0, 0), (1e300, 0)], 0.1), InputError, "row 1: `position`"),
    (lambda world: world.add_balls([(0, 0, 0)], 0.1), InputError, r"`position` must be of shape \(n, 2\)"),
    (lambda world: world.add_balls([(0, 0), (1,)], 0.1), InputError, "`position` must have rows of one length"),
    (lambda world: world.add_balls(PAIR, [1, 2, 3]), InputError, r"`radius` must be one value or of shape \(2,\)"),
    (lambda world: world.add_balls(PAIR, "big"), InputError, "`radius` must hold numbers"),
    (lambda world: world.add_balls(PAIR, 1, velocity=1), InputError, "`velocity` must be of shape"),
    (lambda world: world.add_balls(PAIR, 1, velocty=1), InputError, "did you mean `velocity`"),
    (lambda world: world.add_balls(PAIR, 1, material="stel"), InputError, "no `material` called `stel`"),
    (lambda world: world.add_balls(PAIR, 1, color=(0.5, 0, 0)), InputError, "`color` must be whole"),
    (lambda world: world.add_balls(PAIR, 1, color="red"), InputError, "`color` must be a colour"),
    (lambda world: world.add_balls(PAIR, 1, member_of=[32]), InputError, "`member_of`"),
    (lambda world: world.add_balls(np.broadcast_to(0.0, (10**9, 2)), 1), InputError, "too many balls"),
    (lambda world: world.set_balls([0, 1], mass=[1, 0]), InputError, "row 1: `mass`"),
    (lambda world: world.add_balls(PAIR, [1e-4, 1e3], mass=1), InputError, "row 1: `radius` would range"),
    (lambda world: world.set_balls([0, 1], mass=[1e-12, 1e12]), InputError, "row 1: `mass` would range"),
    (lambda world: world.set_balls([0, 9], mass=1), UnknownIdError, "no ball with id 9"),
    (lambda world: world.set_balls([True, False], mass=1), InputError, "whole numbers"),
    (lambda world: world.remove_balls([0, -1]), UnknownIdError, "no ball with id -1"),
    (lambda world: world.apply_impulse([0, 1], [(1, 0), (math.inf, 0)]), InputError, "row 1: `impulse`"),
    (lambda world: world.add_springs([(0, 1), (0, 9)], stiffness=1), UnknownIdError, "no ball with id 9"),
    (lambda world: world.add_springs([(0, 1), (1, 1)], stiffness=1), InputError, "in row 1 both are 1"),
    (lambda world: world.add_springs([(0, 1), (0, 1)], stiffness=[1, -1]), InputError, "row 1: `stiffness`"),
    (lambda world: world.add_spring((0, 1)), InputError, "needs a `stiffness`"),
    (lambda world: world.add_spring((0, 1), stiffness=1, frequency=1), InputError, "not both"),
    (lambda world: world.add_spring((0, 1), stiffness=1, law="cubic"), InputError, "`law`"),
    (lambda world: world.add_container((0, 0), (1, 1, 1)), InputError, "`max` must be a list of 2"),
    (lambda world: world.add_peg((0, 0), 1, colour="#fff"), InputError, "did you mean `color`"),
    (lambda world: world.add_peg((0, 0), object()), InputError, "`radius` cannot be of type object"),
    (lambda world: world.add_polygon(ENDLESS), InputError, "`points` is nested too deeply"),
    (lambda world: world.add_peg((0, 0), 10**400), InputError, "`radius` must be a finite number, not inf"),
    (lambda world: world.add_peg((0, None), 1), InputError, "`center` cannot be of type NoneType"),
    (lambda world: world.add_segment(*PAIR, **{"from": (0, 1)}), InputError, "`from` is given twice"),
    (lambda world: world.add_jelly(file="missing.svg"), FileNotFoundError, "missing.svg"),
    (lambda world: world.fill(1e-6, min=(0, 0), max=(1e3, 1e3)), InputError, "limit"),
    (lambda world: world.set_sink(0, max=(1, 1)), UnknownIdError, "no sink with id 0"),
    (lambda world: world.set_material(restitution=2), InputError, "`restitution`"),
    (lambda world: world.set_settings(method="fast"), InputError, "`method`"),
    (lambda world: world.step(-1), InputError, "`seconds`"),
    (lambda world: world.run(math.inf), InputError, "`seconds`"),
    (lambda world: world.run(1, frames=1), InputError, "not both"),
    (lambda world: world.run(1, fps=0), InputError, "`fps`"),
    (lambda world: world.run(1, every=0), InputError, "`every`"),
    (lambda world: world.run(1, trajectory="run.doc"), InputError, ".xyz"),
    (lambda world: world.run(1, state="a.csv", series="./a.csv"), InputError, "two outputs"),
    (lambda world: world.run(1, state="a.csv", series="missing/b.csv"), OSError, "missing"),
    (lambda world: world.export(state="a.csv", out="b.bmp"), InputError, ".png"),
    (lambda world: world.picture((10**5, 10**5)), InputError, "100000"),
    (lambda world: world.picture((0, 10)), InputError, "`size`"),
    (lambda world: world.export(out="a.png", color_by="heat"), InputError, "`color_by`"),
    (lambda world: federball.World(backend="cuda"), InputError, "`backend`"),
    (lambda world: federball.World(material={"frction": 1}), InputError, "did you mean `friction`"),
    (lambda world: federball.World(4), InputError, "`dimensions`"),
    (lambda world: federball.World.open("ball-pti"), FileNotFoundError, "did you mean `ball-pit`"),
    (lambda world: federball.World.from_snapshot(world.to_snapshot()[:-9]), InputError, "cut|damaged"),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES, ids=[message for *_, message in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(mistake, kind, message):
    world = federball.World()
    world.add_balls(PAIR, 0.1)
    before = world.to_snapshot()
    with pytest.raises(kind, match=message):
        mistake(world)
    assert world.to_snapshot() == before
    assert not list(Path().iterdir())


def test_a_mistake_in_a_scene_keeps_its_place_across_processes():
    Path("bad.toml").write_text("[[ball]]\nposition = [0, 0]\nradius = -1\n")
    with pytest.raises(InputError, match=r"bad\.toml:3") as caught:
        federball.World.open("bad.toml")
    sent = pickle.loads(pickle.dumps(caught.value))
    assert (sent.file, sent.line) == ("bad.toml", 3)


def test_a_run_that_diverges_names_the_ball_and_keeps_the_old_file():
    world = federball.World(method="textbook")
    world.add_spring(world.add_balls(PAIR, 0, mass=1), stiffness=1e9, length=0.5)
    Path("run.csv").write_text("older")
    with pytest.raises(federball.DivergedError, match=r"frame \d+: ball \d"):
        world.run(10, trajectory="run.csv")
    assert np.isfinite(world.positions).all()
    assert Path("run.csv").read_text() == "older"
