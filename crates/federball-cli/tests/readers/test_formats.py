"""Reads every export with the tool that it is meant for. FEDERBALL names the command."""

import json
import os
import subprocess
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import ase.io
import jsonschema
import meshio
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

IO = Path(__file__).parents[3] / "federball-io"
TIMES = [0, 1 / 6, 1 / 3, 1 / 2]


def federball(*arguments, **options):
    command = [os.environ["FEDERBALL"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def vectors(frame, prefix=""):
    return frame.reindex(columns=[prefix + axis for axis in "xyz"], fill_value=0).to_numpy(np.float32)


@pytest.fixture(scope="module", params=["2d", "3d"])
def results(request, tmp_path_factory):
    """Half a second of a scene in which ball 0, of weight 20, rests on the floor and ball 1 flies."""
    folder = tmp_path_factory.mktemp(request.param)
    for flags in [
        "--state state.csv --contacts contacts.csv --springs springs.csv --trajectory run.csv --series series.csv",
        "--state state.xyz --contacts contacts.vtu --springs springs.vtu --trajectory run.xyz --fields fields.vtu",
        "--state state.vtu --trajectory a&b.pvd --size 161x120 --out a.png --out a.svg --out a.gif --out a.mp4",
    ]:
        scene = IO / f"tests/data/everything-{request.param}.toml"
        federball("run", scene, "--frames", 30, "--every", 10, *flags.split(), cwd=folder)
    return folder


def test_pandas_reads_the_tables(results):
    for path in results.glob("*.csv"):
        assert all(dtype.kind in "if" for dtype in pd.read_csv(path).dtypes), path.name
    flight = pd.read_csv(results / "run.csv").query("id == 1")
    assert_allclose(flight.time, TIMES)
    assert_allclose(flight.y - flight.y.iloc[0], -5 * flight.time**2, atol=1e-4)
    assert pd.read_csv(results / "contacts.csv").query("a == 0").fy.sum() == pytest.approx(20, rel=0.01)


def test_the_series_sums_up_the_trajectory(results):
    balls, series = pd.read_csv(results / "run.csv"), pd.read_csv(results / "series.csv")
    balls["kinetic"] = balls.mass * (vectors(balls, "v") ** 2).sum(axis=1) / 2
    balls["py"] = balls.mass * balls.vy
    for column in ["kinetic", "py"]:
        assert_allclose(series[column], balls.groupby("time")[column].sum(), rtol=1e-4, atol=1e-5)
    assert list(series.balls) == list(balls.groupby("time").size())


def test_ase_reads_extended_xyz(results):
    frames, state = ase.io.read(results / "run.xyz", index=":"), pd.read_csv(results / "state.csv")
    assert_allclose([frame.info["Time"] for frame in frames], TIMES)
    for atoms in [frames[-1], ase.io.read(results / "state.xyz")]:
        for name, prefix in [("positions", ""), ("velo", "v"), ("omega", "w")]:
            assert_array_equal(atoms.arrays[name].astype(np.float32), vectors(state, prefix))
        assert_allclose(atoms.arrays["radius"], state.radius)
        assert_allclose(atoms.get_masses(), state.mass)
        assert_array_equal(atoms.get_velocities().astype(np.float32), vectors(state, "v"))
        assert_array_equal(atoms.arrays["body"], state.body.fillna(-1))
        assert_allclose(atoms.arrays["force"][0], [0, 20, 0], atol=0.2)


def test_meshio_reads_balls(results):
    grid, state = meshio.read(results / "state.vtu"), pd.read_csv(results / "state.csv")
    assert_array_equal(grid.points, vectors(state))
    assert_array_equal(grid.point_data["velocity"], vectors(state, "v"))
    assert_array_equal(grid.point_data["radius"], state.radius.astype(np.float32))
    assert_array_equal(grid.point_data["id"], state.id)


def test_the_cells_of_the_fields_hold_the_mass_and_the_momentum(results):
    grid, state = meshio.read(results / "fields.vtu"), pd.read_csv(results / "state.csv")
    corners = grid.points[grid.cells[0].data]
    volumes = np.ptp(corners, axis=1)[:, : 3 if "z" in state else 2].prod(axis=1)
    masses = grid.cell_data["density"][0] * volumes
    assert masses.sum() == pytest.approx(state.mass.sum(), rel=1e-4)
    assert_allclose(masses @ grid.cell_data["velocity"][0], state.mass @ vectors(state, "v"), rtol=1e-3, atol=1e-3)
    # The kernel keeps the centre of mass but where it is mirrored at a side.
    width = np.ptp(corners[0], axis=0).max()
    center = state.mass @ vectors(state) / state.mass.sum()
    assert_allclose(masses @ corners.mean(axis=1) / masses.sum(), center, atol=width / 2)
    assert grid.cell_data["stress"][0].shape == (len(corners), 9)


def test_ase_reads_a_sheared_box(tmp_path):
    federball("run", "shear-cell", "--frames", 30, "--state", "cell.xyz", cwd=tmp_path)
    atoms = ase.io.read(tmp_path / "cell.xyz")
    assert_allclose(atoms.cell[:2], [[3, 0, 0], [0.5, 2, 0]], atol=1e-5)
    assert list(atoms.pbc) == [True, True, False]


def test_meshio_reads_springs_and_contacts(results):
    grid, springs = meshio.read(results / "springs.vtu"), pd.read_csv(results / "springs.csv")
    ends = grid.points[grid.cells_dict["line"]]
    assert_allclose(np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1), springs.distance, rtol=1e-4)
    assert_array_equal(grid.cell_data["force"][0], springs.force.astype(np.float32))
    grid, contacts = meshio.read(results / "contacts.vtu"), pd.read_csv(results / "contacts.csv")
    assert_array_equal(grid.cell_data["force"][0], vectors(contacts, "f"))
    assert_array_equal(grid.cell_data["b"][0], contacts.b.fillna(-1))


def test_a_collection_lists_every_frame(results):
    entries = list(ElementTree.parse(results / "a&b.pvd").iter("DataSet"))
    assert_allclose([float(entry.get("timestep")) for entry in entries], np.repeat(TIMES, 3))
    assert all((results / entry.get("file")).is_file() for entry in entries)
    for entry, name in zip(entries[-3:], ["state", "springs", "contacts"], strict=True):
        assert (results / entry.get("file")).read_bytes() == (results / f"{name}.vtu").read_bytes()


def test_pictures_and_films_show_the_last_frame(results):
    still, film = Image.open(results / "a.png"), Image.open(results / "a.gif")
    assert still.size == film.size == (161, 120) and film.n_frames == len(TIMES)
    film.seek(film.n_frames - 1)
    decode = ["ffmpeg", "-v", "error", "-i", results / "a.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    video = np.frombuffer(subprocess.check_output(decode), np.uint8).reshape(len(TIMES), 120, 162, 3)
    expected = np.asarray(still, float)
    for last in [np.asarray(film.convert("RGB")), video[-1, :, :161]]:
        assert np.abs(last - expected).mean() < 5
    assert np.abs(video[-1, :, :161] - expected).mean() < np.abs(video[0, :, :161] - expected).mean()
    assert len(ElementTree.parse(results / "a.svg").findall(".//{http://www.w3.org/2000/svg}circle")) >= 7


def test_mp4_without_ffmpeg_says_so(tmp_path):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        federball("run", "billiards", "--out", "a.mp4", cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert "needs ffmpeg" in failure.value.stderr and not list(tmp_path.iterdir())


def test_the_schema_passes_scenes_and_finds_mistakes():
    schema = json.loads(federball("schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in IO.rglob("*/*.toml"):
        validator.validate(tomllib.loads(path.read_text()))
    for mistake in ["gravty = [0, 1]", "dimensions = 4", "solver.method = 'fast'", "ball = [{ radius = 1 }]"]:
        assert not validator.is_valid(tomllib.loads(mistake)), mistake
