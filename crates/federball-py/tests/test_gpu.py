"""These run on any adapter, Mesa's software Vulkan included."""

import multiprocessing
import os
import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import federball

G = 9.81

pytestmark = pytest.mark.usefixtures("gpu")


def test_a_thrown_ball_follows_its_parabola_across_the_back_ends(dimensions, vector):
    world = federball.World(dimensions, backend="gpu")
    world.add_ball(vector(0, 0), 0.1, velocity=vector(1, 2))
    for backend in ("gpu", "cpu", "gpu"):
        world.backend = backend
        world.run(frames=10)
        assert (world.backend, world.adapter is None) == (backend, backend == "cpu")
    assert (world.frame, world.time, world.ball_count) == (30, pytest.approx(0.5), 1)
    assert_allclose(world.positions[0], vector(0.5, 1 - G / 8), atol=1e-4)


def test_a_pile_that_has_moved_to_the_gpu_rests_its_weight_on_the_container(pit):
    pit.set_material(rolling_friction=0.05)
    pit.run(seconds=6)
    pit.backend = "gpu"
    report = pit.run(frames=10)
    assert report.overlap <= 0.02
    assert report.sleeping == 0
    assert pit.obstacle_load(0).force[1] == pytest.approx(-G * pit.masses.sum(), rel=0.02)


def test_edits_between_steps_reach_the_gpu():
    world = federball.World.parse("gravity = [0, 0]\nmaterial.restitution = 1", backend="gpu")
    heavy = world.add_ball((0, 0), 0.1, mass=4)
    world.step()
    world.apply_impulse(heavy, (4, 0))
    world.step()
    world.add_ball((0.3, 0), 0.1, mass=1)
    world.run(frames=10)
    assert_allclose(world.velocities[:, 0], [0.6, 1.6], rtol=1e-3)


def test_files_and_twins_get_the_state_on_the_gpu():
    world = federball.World.open("newtons-cradle", backend="gpu")
    start = world.positions
    world.run(frames=4, every=2, state="state.csv", series="series.csv")
    assert world.positions[0, 1] < start[0, 1]
    state, series = (np.genfromtxt(f"{name}.csv", delimiter=",", names=True) for name in ("state", "series"))
    assert_array_equal(state["y"].astype(np.float32), world.positions[:, 1])
    assert series["kinetic"][2] > series["kinetic"][1] > 0

    world.step()
    world.save("saved.federball")
    twins = [world.copy(), pickle.loads(pickle.dumps(world)), federball.World.open("saved.federball")]
    assert [twin.backend for twin in twins] == ["gpu", "gpu", "cpu"]
    for twin in twins:
        assert_array_equal(twin.positions, world.positions)
        assert_array_equal(twin.view()["min"], world.view()["min"])


@pytest.mark.parametrize("setting", [{"method": "textbook"}, {"impact_events": True}])
def test_what_the_gpu_lacks_is_refused_by_name_and_costs_nothing(pit, setting):
    [name], twin = setting, pit.copy()
    twin.set_settings(**setting)
    with pytest.raises(federball.InputError, match=name):
        twin.backend = "gpu"
    assert (twin.backend, twin.ball_count) == ("cpu", 60)

    pit.backend = "gpu"
    pit.set_settings(**setting)
    with pytest.raises(federball.InputError, match=name):
        pit.step()
    pit.backend = "cpu"
    pit.step()
    assert (pit.frame, pit.ball_count) == (1, 60)


def test_python_runs_during_a_step(ticks_during):
    world = federball.World.open("ball-pit", backend="gpu")
    world.set_settings(substeps=500)
    assert ticks_during(world.step) > 10
    assert world.frame == 1


def test_with_no_adapter_the_world_stays_on_the_cpu():
    script = """
import federball
world = federball.World.open("newtons-cradle")
try:
    world.backend = "gpu"
except federball.GpuError as error:
    print(world.backend, world.ball_count, error)
"""
    no_driver = {**os.environ, "WGPU_BACKEND": "none"}
    output = subprocess.run([sys.executable, "-c", script], env=no_driver, check=True, capture_output=True, text=True)
    assert output.stdout.startswith("cpu 10 no usable GPU")


def test_a_software_adapter_is_not_passed_off_as_a_gpu():
    with warnings.catch_warnings(record=True, action="always") as caught:
        world = federball.World(backend="gpu")
    assert [warning.filename for warning in caught] == [__file__] * len(caught)
    assert caught or "llvmpipe" not in world.adapter


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_is_refused_rather_than_left_waiting():
    world = federball.World.open("newtons-cradle", backend="gpu")

    def in_the_child():
        for attempt in (world.step, lambda: federball.World(backend="gpu")):
            with pytest.raises(federball.GpuError, match="spawn"):
                attempt()

    child = multiprocessing.get_context("fork").Process(target=in_the_child, daemon=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child.start()
    child.join(timeout=60)
    assert child.exitcode == 0
