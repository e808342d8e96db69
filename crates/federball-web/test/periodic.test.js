import assert from "node:assert/strict";
import { test } from "node:test";

import { install } from "./support.js";

const { World } = (await install()).federball;

test("a ball comes round a periodic box, whose stress is that of its motion", () => {
  const world = new World({ gravity: [0, 0], periodic: { min: [0, 0], max: [2, 1] } });
  const ball = world.addBall({ position: [1.9, 0.2], radius: 0.05, velocity: [3, 0], mass: 1 });
  world.addBall({ position: [1, 0.7], radius: 0.05, velocity: [-3, 0], mass: 1 });
  world.step(0.1);
  assert.ok(Math.abs(world.ball(ball).position[0] - 0.2) < 1e-5);
  assert.ok(Math.abs(world.stress()[0][0] - (2 * 3 * 3) / 2) < 1e-4);
  world.setPeriodic({ ...world.periodic(), shearRate: 0.5 });
  assert.equal(world.periodic().shearRate, 0.5);
  world.setPeriodic(undefined);
  assert.equal(world.stress(), undefined);
});
