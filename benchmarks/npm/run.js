// Runs the pit in each engine in turn, and prints time, quality and ratio. `--quick` only checks that all of them run.

import { matter, rapier } from "./peers.js";
import { FRAMES, FRAME_SECONDS, FRICTION, GRAVITY, judge, makePit } from "./pit.js";
import { World } from "../../crates/federball-web/dist/federball.js";

/** @import { Pit, Simulation } from "./pit.js" */

const RAPIER = "@dimforge/rapier2d-compat";
const RAPIER_SIMD = "@dimforge/rapier2d-simd-compat";

/** @type {(pit: Pit) => Simulation} */
function federball({ width, height, balls }) {
  const world = new World({
    gravity: [0, -GRAVITY],
    solver: { sleep: false },
    material: { restitution: 0, friction: FRICTION },
    container: [{ min: [0, 0], max: [width, height] }],
  });
  world.addBalls({ position: balls.flatMap(({ x, y }) => [x, y]), radius: balls.map(({ radius }) => radius) });
  return {
    step: () => world.step(FRAME_SECONDS),
    finish() {
      const { positions, velocities } = world;
      return balls.map(({ radius }, index) => {
        const [x, y, vx, vy] = [positions, velocities].flatMap((all) => [all[2 * index], all[2 * index + 1]]);
        return { x, y, vx, vy, radius };
      });
    },
  };
}

/** @type {Record<string, (pit: Pit) => Simulation | Promise<Simulation>>} */
const ENGINES = {
  "Federball, defaults": federball,
  "Rapier SIMD, tuned": (pit) =>
    rapier(pit, RAPIER_SIMD, { iterations: 15, hertz: 280, allowedError: 0, prediction: 0.024, ccd: 0 }),
  // No setting was found at which this build holds the overlap; this one came nearest.
  "Rapier, tuned": (pit) => rapier(pit, RAPIER, { iterations: 12, hertz: 500, lengthUnit: 0.1, ccd: 0 }),
  "Rapier SIMD, defaults": (pit) => rapier(pit, RAPIER_SIMD, {}),
  "Rapier, defaults": (pit) => rapier(pit, RAPIER, {}),
  "matter-js, 4 substeps": (pit) => matter(pit, { substeps: 4 }),
  "matter-js, defaults": (pit) => matter(pit, {}),
};

const quick = process.argv.includes("--quick");
const [pit, frames] = quick ? [makePit(100, 20), 300] : [makePit(2000, 50), FRAMES];
console.log(`${pit.balls.length} discs, ${frames} frames, Node ${process.version}\n`);
console.log("| Engine | ms a frame | Times Federball's | Overlap | rms speed, m/s | At rest within 2% |");
console.log("|---|---|---|---|---|---|");
let ownTime;
for (const [name, start] of Object.entries(ENGINES)) {
  const simulation = await start(pit);
  // Processor time, which other programs disturb less than the clock's.
  const began = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) simulation.step();
  const { user, system } = process.cpuUsage(began);
  const time = (user + system) / 1000 / frames;
  const { overlap, speed, holds } = judge(pit, simulation.finish());
  if (start === federball && !holds) process.exitCode = 1;
  ownTime ??= time;
  const cells = [
    name,
    time.toFixed(2),
    (time / ownTime).toFixed(1),
    `${(100 * overlap).toFixed(1)}%`,
    speed.toFixed(4),
  ];
  console.log(`| ${cells.join(" | ")} | ${holds ? "yes" : "no"} |`);
}
