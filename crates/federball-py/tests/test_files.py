import copy
import io
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from numpy.testing import assert_array_equal

import federball


def through_a_file(world):
    world.save("saved.federball")
    return federball.World.open("saved.federball")


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w)), through_a_file])
def test_a_twin_continues_to_the_same_bits(pit, twin):
    pit.run(frames=40)
    other = twin(pit)
    pit.run(frames=40)
    assert other.frame == 40
    other.run(frames=40)
    assert_array_equal(other.positions, pit.positions)
    assert_array_equal(other.velocities, pit.velocities)


@pytest.mark.parametrize("scene", ["jellies", "jellies-3d", "hourglass"])
def test_the_command_writes_the_same_files(command, scene):
    command("run", scene, "--seconds", "0.25", "--fps", "50", "--every", "5", "--trajectory", "command.csv")
    federball.World.open(scene).run(0.25, fps=50, every=5, trajectory="python.csv")
    assert Path("python.csv").read_bytes() == Path("command.csv").read_bytes()


def test_a_world_built_in_python_goes_on_in_the_command_and_back(command, pit):
    pit.run(frames=20)
    pit.save("half.federball")
    command("run", "half.federball", "--frames", "20", "--save", "whole.federball")
    pit.run(frames=20)
    assert_array_equal(federball.World.open("whole.federball").positions, pit.positions)


def test_scene_text_starts_where_the_world_is(pit):
    assert_array_equal(federball.World.parse(pit.to_text()).positions, pit.positions)
    text = federball.built_in_scenes()["gas"]
    assert_array_equal(federball.World.parse(text).velocities, federball.World.open("gas").velocities)


def test_a_run_writes_every_kind_of_file(pit):
    films = ["still.svg", Path("film.gif")]
    pit.run(frames=7, every=3, state="state.csv", series="series.csv", contacts="forces.vtu", out=films, size=(64, 48))
    state, series = (np.genfromtxt(f"{name}.csv", delimiter=",", names=True) for name in ("state", "series"))
    assert_array_equal(state["y"].astype(np.float32), pit.positions[:, 1])
    assert series["time"] == pytest.approx([0, 3 / 60, 6 / 60])
    assert ElementTree.parse("forces.vtu").getroot().tag == "VTKFile"
    assert ElementTree.parse("still.svg").getroot().tag.endswith("svg")
    assert Path("film.gif").read_bytes().startswith(b"GIF89a\x40\0\x30\0")


def test_a_recorder_takes_the_frames_that_it_is_given(pit):
    with pit.recorder(trajectory="run.xyz") as recorder:
        for _ in range(2):
            pit.step()
            recorder.record()
        assert not Path("run.xyz").exists()
    assert len(Path("run.xyz").read_text().splitlines()) == 2 * (2 + 60)
    with pytest.raises(federball.InputError, match="closed"):
        recorder.record()


def test_an_export_never_replaces_the_table_that_the_scene_reads():
    Path("balls.csv").write_text("x,y,radius\n0,0,1\n")
    Path("scene.toml").write_text('[[balls]]\nfile = "balls.csv"\n')
    with pytest.raises(federball.InputError, match="the scene is read from"):
        federball.World.open("scene.toml").export(state="balls.csv")


@pytest.mark.parametrize("twin", [lambda world: world, copy.copy, lambda world: pickle.loads(pickle.dumps(world))])
@pytest.mark.parametrize("name", ["start.toml", "start.federball", "start.xyz"])
def test_an_export_never_replaces_what_the_world_was_opened_from(pit, twin, name, monkeypatch):
    pit.save(name)
    source, before = Path(name).absolute(), Path(name).read_bytes()
    world = twin(federball.World.open(name))
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    for path in (source, f"../{name}"):
        with pytest.raises(federball.InputError, match="the scene is read from"):
            world.export(state=path)
    assert source.read_bytes() == before
    world.save(source)  # Saving is how a world is meant to take the place of its forerunner.


def test_an_export_never_replaces_a_file_that_was_added():
    Path("disc.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8"/></svg>')
    world = federball.World()
    world.add_jelly(file=Path("disc.svg"), size=1)
    with pytest.raises(federball.InputError, match="the scene is read from"):
        world.export(out="disc.svg")


def test_a_notebook_shows_the_world(space, vector):
    space.add_ball(vector(0, 0), 1, color="#ff0000")
    for png in (space._repr_png_(), space.picture((80, 60), theme="light")._repr_png_()):
        pixels = imread(io.BytesIO(png))
        red, green, blue = pixels[pixels.shape[0] // 2, pixels.shape[1] // 2, :3]
        assert red > green + 0.3
        assert red > blue + 0.3
    assert pixels.shape[:2] == (60, 80)
    assert space.view()["theme"] == "dark"


def test_a_scale_of_colours_holds_only_for_its_own_quantity():
    gas = federball.World.open("gas")
    gas.set_view(color_by="speed", theme="light")
    assert gas.view()["color_max"] == 3
    gas.export(out="pressure.png", size=(80, 50), color_by="pressure", theme="dark")
    gas.set_view(color_by="pressure", theme="dark")
    assert gas.view()["color_max"] is None
    assert Path("pressure.png").read_bytes() == gas.picture((80, 50)).png
