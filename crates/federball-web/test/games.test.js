import assert from "node:assert/strict";
import { test } from "node:test";

import { install } from "./support.js";

const { World } = (await install()).federball;

const near = (value, expected, tolerance = 1e-4) => assert.ok(Math.abs(value - expected) < tolerance, `${value}`);

function run(world, frames) {
  return Array.from({ length: frames }).flatMap(() => (world.step(), world.events()));
}

test("a motor turns a wheel on a hinge", () => {
  const world = new World();
  const post = world.addBall({ position: [0, 0], radius: 0.1, pinned: true });
  const wheel = world.addBall({ position: [0, 0], radius: 0.5, rotation: 0, userData: 2 ** 40 });
  const hinge = world.addHinge({ balls: [post, wheel] });
  world.setHingeMotor(hinge, { speed: 2 });
  run(world, 60);
  near(world.hinge(hinge).position, 2, 2e-3);
  near(world.ball(wheel).rotation, 2, 0.02);
  assert.deepEqual([world.rotations[post], world.userData[wheel]], [NaN, 2 ** 40]);
});

test("a ball falls through a sensor onto the floor", () => {
  const world = new World({ solver: { touchEvents: true }, material: { restitution: 0 } });
  const floor = world.addPlane({ point: [0, 0], normal: [0, 1] });
  const sensor = world.addBlock({ min: [-1, 1], max: [1, 2], sensor: true });
  const ball = world.addBall({ position: [0, 3], radius: 0.1, mass: 1, gravityScale: 2 });
  assert.deepEqual(run(world, 90), [
    { kind: "touchBegan", ball, obstacle: sensor },
    { kind: "touchEnded", ball, obstacle: sensor },
    { kind: "touchBegan", ball, obstacle: floor },
  ]);
  assert.deepEqual(world.touches(), [{ ball, obstacle: floor }]);
  near(world.contacts(ball)[0].force[1], 2 * 9.81, 0.02);
});

test("things are changed by their keys, and keep the rest", () => {
  const world = new World({
    segment: [{ from: [0, 0], to: [1, 0], schedule: [{ time: 0.5, velocity: [2, 0] }, { time: 1 }] }],
    emitter: [{ position: [0, 9], radius: 0.1, rate: 0, count: 3 }],
    fluid: [{ min: [0, 0], max: [1, 1], density: 2 }],
  });
  run(world, 45);
  world.setObstacle(0, { color: "#f80" });
  world.setEmitter(0, { rate: 5, count: undefined });
  world.setFluid(0, { drag: 3 });
  assert.equal(run(world, 60).filter(({ kind }) => kind === "emitted").length, 5);
  near(world.obstaclePose(0).translation[0], 1);
  assert.deepEqual([world.obstacle(0).shape, world.obstacle(0).color], ["segment", "#ff8800"]);
  assert.deepEqual(world.fluid(0), { min: [0, 0], max: [1, 1], density: 2, drag: 3 });
  assert.throws(() => world.setFluid(0, { densty: 1 }), /`density`/);
});

test("a ball takes a torque, and a spring a strength at which it breaks", () => {
  const world = new World({ gravity: [0, 0] });
  const balls = [0, 5].map((x) => world.addBall({ position: [x, 0], radius: 1, mass: 2 }));
  world.setSpring(world.addSpring({ balls, stiffness: 1 }), { breakStrain: 0.1 });
  world.applyTorque(balls[0], 3);
  world.step(0);
  world.step(0.1);
  near(world.ball(balls[0]).angularVelocity, 0.3);
  world.setVelocity(balls[1], [5, 0]);
  assert.equal(run(world, 30)[0].kind, "springBroke");
  world.removeBalls(balls);
  assert.equal(world.ballCount, 0);
});
