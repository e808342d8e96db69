"""Drops a soft, a medium and a firm jelly side by side, films them, and reports how far each is squashed."""

import argparse
from pathlib import Path

import numpy as np

import federball

JELLIES = {"soft": (30, "#ff5c7a"), "medium": (120, "#ffb547"), "firm": (600, "#4fd6a8")}
SIDE = 1.0
DROP = 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--spacing", type=float, default=0.1, help="of the jellies' balls")
    parser.add_argument("--out", type=Path, default=Path("jelly_drop.gif"))
    arguments = parser.parse_args()

    world = federball.World()
    world.add_container(min=(0, 0), max=(2 * len(JELLIES), 3))
    balls = {}
    for place, (name, (stiffness, color)) in enumerate(JELLIES.items()):
        corner = np.array([2 * place + 0.5, DROP])
        jelly = world.add_jelly(
            min=corner, max=corner + SIDE, spacing=arguments.spacing, stiffness=stiffness, color=color
        )
        balls[name] = world.ball_index(world.body(jelly).balls)

    fps = 50
    lowest = dict.fromkeys(JELLIES, SIDE)
    with world.recorder(fps, out=arguments.out) as film:
        for _ in range(round(arguments.seconds * fps)):
            film.record()
            world.step(1 / fps)
            heights = world.positions[:, 1]
            lowest = {name: min(lowest[name], float(np.ptp(heights[balls[name]]))) for name in JELLIES}

    for name, height in lowest.items():
        print(f"{name:6} was squashed by {1 - height / SIDE:.0%}")
    print(f"wrote {arguments.out}")


if __name__ == "__main__":
    main()
