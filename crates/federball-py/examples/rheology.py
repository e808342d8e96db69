"""Measures the friction of flowing grains, μ(I), in a sheared periodic box, and draws it in rheology.png."""

import argparse
import math

import matplotlib.pyplot as plt
import numpy as np

import federball

FRACTIONS = (0.66, 0.70, 0.74, 0.77, 0.79, 0.80)
SHEAR_RATE = 1.0
FRAME = 1 / 60


def loose_grains(count: int) -> federball.World:
    """Discs of density 1 that fill about a third of a box of side 1."""
    world = federball.World(gravity=(0, 0), periodic={"min": (0, 0), "max": (1, 1), "shear_rate": SHEAR_RATE})
    world.set_material(restitution=0.3, friction=0.5)
    radius = math.sqrt(1 / (3 * math.pi * count))
    world.fill((0.85 * radius, 1.15 * radius), min=(0, 0), max=(1, 1), count=count, arrangement="random")
    return world


def swell(world: federball.World, fraction: float) -> None:
    """Grows the grains, slowly enough that they make room for each other."""
    while (growth := math.sqrt(fraction / world.packing((0, 0), (1, 1)).fraction)) > 1.0001:
        radii = world.radii * min(growth, 1.003)
        world.set_balls(world.ball_ids, radius=radii, mass=math.pi * radii**2)
        world.step(FRAME)


def measure(world: federball.World, strain: float) -> tuple[float, float]:
    """The inertial number and the friction, after a strain of 1 in which the flow forgets its past."""
    world.run(seconds=1 / SHEAR_RATE)
    frames, stress = round(strain / SHEAR_RATE / FRAME), np.zeros((2, 2))
    for _ in range(frames):
        world.step(FRAME)
        stress += np.asarray(world.stress()) / frames
    diameter, pressure = 2 * float(world.radii.mean()), stress[1, 1]
    return SHEAR_RATE * diameter / math.sqrt(pressure), -stress[0, 1] / pressure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grains", type=int, default=1000)
    parser.add_argument("--strain", type=float, default=5, help="over which each point is averaged")
    arguments = parser.parse_args()

    # Hard grains have no scale of stress, so I is set by the packing fraction and not by the shear rate.
    world, points = loose_grains(arguments.grains), []
    print("fraction,inertial_number,friction")
    for fraction in FRACTIONS:
        swell(world, fraction)
        points.append(measure(world, arguments.strain))
        print(f"{fraction},{points[-1][0]:.4f},{points[-1][1]:.3f}")

    figure, axes = plt.subplots(layout="constrained")
    axes.semilogx(*zip(*points, strict=True), "o-")
    axes.set(xlim=(0.001, 2), xlabel="inertial number I", ylabel="friction μ = τ / P")
    figure.savefig("rheology.png")


if __name__ == "__main__":
    main()
