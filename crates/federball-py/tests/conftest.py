import os
import subprocess
import threading
import time

import numpy as np
import pytest

import federball


@pytest.fixture
def lack():
    """Skips a test for want of something, except in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def command(lack):
    path = os.environ.get("FEDERBALL") or lack("set FEDERBALL to the path of the command")
    return lambda *arguments: subprocess.run([path, *arguments], check=True, capture_output=True).stdout


@pytest.fixture
def gpu(lack):
    try:
        federball.World(backend="gpu")
    except federball.GpuError as error:
        lack(f"{error} (Mesa's software Vulkan will do)")


@pytest.fixture
def ticks_during():
    """Counts how often Python gets a turn while another thread does some work."""

    def count(work):
        ticks, working = 0, threading.Thread(target=work)
        working.start()
        while working.is_alive():
            ticks += 1
            time.sleep(0.0001)
        return ticks

    return count


@pytest.fixture(params=[2, 3], ids=["2d", "3d"])
def dimensions(request):
    return request.param


@pytest.fixture
def vector(dimensions):
    """Makes a vector of the world's length from x and y."""
    return lambda x, y: np.array([x, y, 0.0][:dimensions])


@pytest.fixture
def space(dimensions):
    """An empty world with no gravity."""
    return federball.World(dimensions, gravity=np.zeros(dimensions))


@pytest.fixture
def pit(dimensions):
    """60 balls about to fall into a pile, in the container 0."""
    world, top = federball.World(dimensions), [0.6, 3, 0.4][:dimensions]
    world.add_container(np.zeros(dimensions), top)
    world.fill((0.04, 0.06), min=np.zeros(dimensions), max=top, count=60)
    return world


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
