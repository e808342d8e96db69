"""Settles a pit of 2,000 balls in Federball and in tuned pymunk, and prints each one's time and overlap."""

import argparse
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pymunk
from numpy.typing import NDArray

import federball

Array = NDArray[np.floating]

FRAME = 1 / 60
GRAVITY = (0.0, -9.81)
FRICTION = 0.3
PITCH = 0.125
ROUNDS = 3  # The engines take turns, and the fastest run of each counts.
MOST_OVERLAP = 0.02
MOST_RMS_SPEED = 0.01


@dataclass
class Pit:
    positions: Array
    radii: Array
    size: tuple[float, float]


@dataclass
class Outcome:
    ms: float
    positions: Array
    velocities: Array


@dataclass
class Tuning:
    """Settings of pymunk. The defaults are the cheapest found that hold the quality."""

    substeps: int = 3
    iterations: int = 55
    slop: float = 0.0001
    correction: float = 0.4  # The share of an overlap that one substep removes.
    hash_cell: float = 0.24  # 0 keeps the bounding-box tree.


def make_pit(count: int, columns: int) -> Pit:
    """Balls on a loose lattice in a tall box, about to fall into a pile."""
    rng = random.Random(1)
    positions, radii = [], []
    for index in range(count):
        cell = index % columns, index // columns
        positions.append([(c + 0.5) * PITCH + rng.uniform(-0.002, 0.002) for c in cell])
        radii.append(rng.uniform(0.04, 0.06))
    return Pit(np.array(positions), np.array(radii), (columns * PITCH, (count / columns + 20) * PITCH))


def ms_a_frame(frames: int, step: Callable[[], object]) -> float:
    start = time.process_time()
    for _ in range(frames):
        step()
    return 1000 * (time.process_time() - start) / frames


def run_federball(pit: Pit, frames: int) -> Outcome:
    world = federball.World(gravity=GRAVITY, sleep=False, threads=1)
    world.set_material(restitution=0, friction=FRICTION)
    world.add_container(min=(0, 0), max=pit.size)
    world.add_balls(pit.positions, pit.radii)
    return Outcome(ms_a_frame(frames, lambda: world.step(FRAME)), world.positions, world.velocities)


def run_pymunk(pit: Pit, frames: int, tuning: Tuning | None) -> Outcome:
    space = pymunk.Space()
    space.gravity = GRAVITY
    substeps = tuning.substeps if tuning else 1
    if tuning:
        space.solver_mode = pymunk.SolverMode.AUTO
        space.iterations = tuning.iterations
        space.collision_slop = tuning.slop
        space.collision_bias = (1 - tuning.correction) ** (substeps / FRAME)
        if tuning.hash_cell:
            space.use_spatial_hash(tuning.hash_cell, 10 * len(pit.radii))

    wall = 0.5
    right, top = pit.size[0] + wall, pit.size[1] + wall
    corners = [(-wall, -wall), (right, -wall), (right, top), (-wall, top)]
    shapes: list[pymunk.Shape] = [pymunk.Segment(space.static_body, corners[i - 1], corners[i], wall) for i in range(4)]
    bodies = [pymunk.Body() for _ in pit.radii]
    for body, position, radius in zip(bodies, pit.positions.tolist(), pit.radii.tolist(), strict=True):
        body.position = position
        shapes.append(pymunk.Circle(body, radius))
        shapes[-1].density = 1
    for shape in shapes:
        shape.friction = math.sqrt(FRICTION)  # pymunk multiplies the two shapes' values.
    space.add(*bodies, *shapes)

    ms = substeps * ms_a_frame(frames * substeps, lambda: space.step(FRAME / substeps))
    return Outcome(ms, np.array([body.position for body in bodies]), np.array([body.velocity for body in bodies]))


def worst_overlap(pit: Pit, positions: Array) -> float:
    """As a fraction of the smaller radius, the walls included."""
    distances = np.linalg.norm(positions[:, None] - positions[None], axis=2)
    np.fill_diagonal(distances, np.inf)
    pairs = (np.add.outer(pit.radii, pit.radii) - distances) / np.minimum.outer(pit.radii, pit.radii)
    walls = 1 - np.minimum(positions, np.subtract(pit.size, positions)).min(axis=1) / pit.radii
    return float(max(0, pairs.max(), walls.max()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--balls", type=int, default=2000)
    parser.add_argument("--frames", type=int, default=600)
    for name, default in vars(Tuning()).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default, help="of pymunk")
    options = vars(parser.parse_args())
    pit, frames = make_pit(options.pop("balls"), columns=50), options.pop("frames")

    engines: dict[str, Callable[[], Outcome]] = {
        "Federball": lambda: run_federball(pit, frames),
        f"pymunk {pymunk.version}, tuned": lambda: run_pymunk(pit, frames, Tuning(**options)),
        f"pymunk {pymunk.version}, defaults": lambda: run_pymunk(pit, frames, None),
    }
    rounds = [{name: run() for name, run in engines.items()} for _ in range(ROUNDS)]
    outcomes = {name: min((each[name] for each in rounds), key=lambda outcome: outcome.ms) for name in engines}
    print("| Engine | ms a frame | Times Federball's | Overlap | rms speed | Quality held |\n|---|---|---|---|---|---|")
    for name, outcome in outcomes.items():
        overlap = worst_overlap(pit, outcome.positions)
        speed = math.sqrt(np.square(outcome.velocities).sum(axis=1).mean())
        held = "yes" if overlap <= MOST_OVERLAP and speed <= MOST_RMS_SPEED else "no"
        ratio = outcome.ms / outcomes["Federball"].ms
        print(f"| {name} | {outcome.ms:.2f} | {ratio:.1f} | {overlap:.2%} | {speed:.4f} m/s | {held} |")


if __name__ == "__main__":
    main()
