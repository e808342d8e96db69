"""Measures how friction loosens a pile of spheres, with one Dask task for each friction and seed."""

import argparse
import math

import numpy as np
from distributed import Client

import federball

FRICTIONS = (0.0, 0.1, 0.3, 1.0)
RADIUS = 0.05


def packing_fraction(friction: float, seed: int, count: int) -> float:
    """The share of the pile's middle that its spheres fill."""
    side = 2 * RADIUS * count ** (1 / 3)
    box = (side, 4 * side, side)
    world = federball.World(3, threads=1)  # Dask spreads the work over the cores.
    world.set_material(restitution=0, friction=friction)
    world.add_container(min=(0, 0, 0), max=box)
    world.fill((0.8 * RADIUS, 1.2 * RADIUS), min=(0, 0, 0), max=box, count=count, arrangement="random", seed=seed)
    world.run(seconds=3)

    # Random points sample a box that stays clear of the walls and of the loose top.
    margin = 3 * RADIUS
    top = float(np.quantile(world.positions[:, 1], 0.9))
    points = np.random.default_rng(seed).uniform(margin, np.subtract((side, top, side), margin), (5000, 3))
    return float(np.mean([world.ball_at(point) is not None for point in points]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, whose workers have federball installed")
    parser.add_argument("--balls", type=int, default=2000)
    parser.add_argument("--seeds", type=int, default=4)
    arguments = parser.parse_args()

    client = Client(arguments.scheduler) if arguments.scheduler else Client(host="127.0.0.1", dashboard_address=None)
    with client:
        tasks = {
            friction: [
                client.submit(packing_fraction, friction, seed, arguments.balls) for seed in range(arguments.seeds)
            ]
            for friction in FRICTIONS
        }
        print("friction,packing_fraction,standard_error")
        for friction, fractions in client.gather(tasks).items():
            error = np.std(fractions, ddof=1) / math.sqrt(len(fractions)) if len(fractions) > 1 else math.nan
            print(f"{friction},{np.mean(fractions):.4f},{error:.4f}")


if __name__ == "__main__":
    main()
