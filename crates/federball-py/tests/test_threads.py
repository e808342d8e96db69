import multiprocessing
import os
import signal
import threading
import time
import warnings
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

import federball

FOREVER = 10**12


def large_pit(threads):
    world = federball.World(threads=threads, sleep=False)
    world.add_container((0, 0), (100, 3))
    world.fill((0.04, 0.06), min=(0, 0), max=(100, 3), count=20_000, arrangement="packed")
    return world


def interrupt_once_running(world):
    """The watcher can read the world and send its signal only if stepping lets go of the interpreter."""

    def watch():
        while world.frame < 5:
            time.sleep(0.001)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()


@pytest.fixture
def _ctrl_c():
    """A shell starts its background jobs with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.parametrize("files", [{}, {"series": "series.csv"}])
def test_ctrl_c_stops_a_run_between_frames_and_completes_its_files(files):
    world = large_pit(threads=1)
    twin = world.copy()
    interrupt_once_running(world)
    with pytest.raises(KeyboardInterrupt):
        world.run(frames=FOREVER, **files)
    twin.run(frames=world.frame)
    assert_array_equal(world.positions, twin.positions)
    assert all(len(Path(path).read_text().splitlines()) > 5 for path in files.values())


def test_python_runs_during_a_single_step(ticks_during):
    world = large_pit(threads=1)
    world.set_settings(substeps=1000)
    assert ticks_during(world.step) > 10


def test_threads_that_share_a_world_take_turns(pit):
    twin = pit.copy()
    workers = [threading.Thread(target=pit.run, kwargs={"frames": 20}) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    twin.run(frames=60)
    assert_array_equal(pit.positions, twin.positions)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_goes_on_with_a_world_whose_threads_it_lacks():
    world = large_pit(threads=2)
    world.step()
    child = multiprocessing.get_context("fork").Process(target=world.step, daemon=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child.start()
    child.join(timeout=60)
    assert child.exitcode == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("threads", [1, 2])
def test_a_process_that_is_forked_while_other_threads_step_gets_a_whole_world(threads):
    world = large_pit(threads)
    twin, done = world.copy(), threading.Event()

    def keep_stepping():
        while not done.is_set():
            world.step()

    def compare():
        world.step()
        twin.run(frames=world.frame)
        assert_array_equal(world.positions, twin.positions)

    # One of the two steps while the other waits for the world.
    steppers = [threading.Thread(target=keep_stepping) for _ in range(2)]
    for stepper in steppers:
        stepper.start()
    while world.frame < 2:
        time.sleep(0.001)
    child = multiprocessing.get_context("fork").Process(target=compare, daemon=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child.start()
    done.set()
    for stepper in steppers:
        stepper.join()
    child.join(timeout=60)
    assert child.exitcode == 0
