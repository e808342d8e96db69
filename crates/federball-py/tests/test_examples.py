import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

import federball

PACKAGE = Path(__file__).resolve().parents[1]


def run(example, *arguments):
    command = [sys.executable, PACKAGE / "examples" / example, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_a_wider_hopper_drains_faster():
    rates = [int(rate) for rate in re.findall(r"(\d+) grains a second", run("hopper.py", "--grains", "600"))]
    assert rates[-1] > 1.3 * rates[0] > 0
    assert Path("hopper.png").read_bytes().startswith(b"\x89PNG")


def test_a_softer_jelly_is_squashed_more():
    output = run("jelly_drop.py", "--seconds", "1", "--spacing", "0.25")
    soft, medium, firm = (int(share) for share in re.findall(r"(\d+)%", output))
    assert soft > medium > firm > 0
    assert Path("jelly_drop.gif").read_bytes().startswith(b"GIF")


def test_looser_grains_flow_faster_and_resist_more():
    rows = run("rheology.py", "--grains", "200", "--strain", "2").splitlines()[1:]
    (_, fast, high), *_, (_, slow, low) = ([float(cell) for cell in row.split(",")] for row in rows)
    assert fast > 5 * slow
    assert 1 > high > low > 0.2
    assert Path("rheology.png").read_bytes().startswith(b"\x89PNG")


def test_friction_loosens_the_pile_on_any_cluster():
    small = ["--balls", "300", "--seeds", "1"]
    output = run("sweep.py", *small)
    fractions = [float(row.split(",")[1]) for row in output.splitlines()[1:]]
    assert 0.7 > fractions[0] > fractions[-1] > 0.45
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert run("sweep.py", *small, "--scheduler", cluster.scheduler_address) == output


@pytest.mark.parametrize("page", ["README.md", "crates/federball-py/README.md", "docs/python.md"])
def test_the_manual_runs(page, request):
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE.parents[1] / page).read_text(), re.DOTALL)
    if any('"gpu"' in block for block in blocks):
        request.getfixturevalue("gpu")
    names = {}
    exec("\n".join(blocks), names)
    assert names["world"].frame > 0


def test_all_that_a_world_has_is_documented():
    manual = (PACKAGE.parents[1] / "docs/python.md").read_text()
    for name in (name for name in dir(federball.World) if not name.startswith("_")):
        assert getattr(federball.World, name).__doc__, name
        assert re.search(rf"[`.]{name}\b", manual), name
    assert doctest.testmod(federball).failed == 0
