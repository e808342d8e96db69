"""Drains a flat-bottomed hopper through several openings, and plots the flow against Beverloo's law."""

import argparse
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.image import imread
from numpy.typing import NDArray

import federball

DIAMETER = 0.01  # Of the mean grain, in metres.
OPENINGS = (8, 10, 12, 14)  # In diameters.
WIDTH = 36 * DIAMETER
LONGEST = 10  # Seconds, in case an arch jams the opening.


@dataclass
class Discharge:
    opening: int
    times: NDArray[np.float64]
    grains: NDArray[np.float64]
    picture: federball.Picture

    def rate(self) -> float:
        """Grains a second, once the flow has begun and before any jam."""
        steady = (self.grains > 0.2 * self.grains[-1]) & (self.grains < self.grains[-1])
        return float(np.polyfit(self.times[steady], self.grains[steady], 1)[0])


def drain(opening: int, grains: int) -> Discharge:
    half, height = opening * DIAMETER / 2, 1.7 * grains * DIAMETER**2 / WIDTH
    world = federball.World()
    world.set_material(restitution=0.1, friction=0.5)
    for side in (-1, 1):
        world.add_polyline([(side * WIDTH / 2, height), (side * WIDTH / 2, 0), (side * half, 0)])
    gate = world.add_segment((-half, 0), (half, 0))
    below = world.add_sink(min=(-WIDTH, -WIDTH), max=(WIDTH, -8 * DIAMETER))
    world.fill((0.4 * DIAMETER, 0.6 * DIAMETER), min=(-WIDTH / 2, 0), max=(WIDTH / 2, height), count=grains)
    world.run(seconds=1)

    world.remove_obstacle(gate)
    start, samples = world.time, [(0.0, 0)]
    # Stop while the opening is still well covered.
    while samples[-1][1] < grains / 2 and samples[-1][0] < LONGEST:
        world.step()
        samples.append((world.time - start, world.sink_flow(below).balls))
    world.set_view(min=(-0.55 * WIDTH, -9 * DIAMETER), max=(0.55 * WIDTH, 0.4 * height))
    picture = world.picture(color_by="speed", theme="light", forces=True)
    times, drained = np.transpose(samples)
    return Discharge(opening, times, drained, picture)


def plot(discharges: list[Discharge], path: Path) -> None:
    figure = Figure(figsize=(12, 4), layout="constrained")
    scene, history, law = figure.subplots(1, 3)
    scene.imshow(imread(io.BytesIO(discharges[-1].picture.png)))
    scene.set(title="Speeds and force chains")
    scene.axis("off")

    for discharge in discharges:
        history.plot(discharge.times, discharge.grains, label=f"{discharge.opening} diameters")
    history.set(title="The flow is steady", xlabel="seconds", ylabel="grains drained")
    history.legend(title="Opening", frameon=False)

    # In 2D the rate goes as (opening - k)^(3/2), so its power 2/3 lies on a line that meets zero at k.
    openings, rates = np.transpose([(discharge.opening, discharge.rate()) for discharge in discharges])
    slope, offset = np.polyfit(openings, rates ** (2 / 3), 1)
    k = -offset / slope
    curve = np.linspace(k, openings[-1] + 1)
    law.plot(curve, (slope * (curve - k)) ** 1.5, color="grey", label=f"$\\propto (D - {k:.1f}\\,d)^{{3/2}}$")
    law.scatter(openings, rates, c=[f"C{index}" for index in range(len(rates))], zorder=2)
    law.set(title="Beverloo's law", xlabel="opening in diameters", ylabel="grains a second")
    law.legend(frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grains", type=int, default=2000)
    parser.add_argument("--out", type=Path, default=Path("hopper.png"))
    arguments = parser.parse_args()

    discharges = [drain(opening, arguments.grains) for opening in OPENINGS]
    for discharge in discharges:
        print(f"opening {discharge.opening:2} diameters: {discharge.rate():4.0f} grains a second")
    plot(discharges, arguments.out)
    print(f"wrote {arguments.out}")


if __name__ == "__main__":
    main()
