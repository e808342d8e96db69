// The pit in Rapier and in matter-js, with sleeping off and no restitution.

import Matter from "matter-js";

import { FRAME_SECONDS, FRICTION, GRAVITY, walls } from "./pit.js";

/** @import { Pit, Simulation } from "./pit.js" */
/** @typedef {{iterations?: number, hertz?: number, lengthUnit?: number, allowedError?: number, prediction?: number, ccd?: number}} RapierTuning */

/**
 * @param {Pit} pit
 * @param {string} build The name of one of Rapier's 2D packages.
 * @param {RapierTuning} tuning
 * @returns {Promise<Simulation>}
 */
export async function rapier(pit, build, tuning) {
  /** @type {typeof import("@dimforge/rapier2d-compat")} */
  const Rapier = (await import(build)).default;
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: -GRAVITY });
  const solver = world.integrationParameters;
  solver.dt = FRAME_SECONDS;
  solver.numSolverIterations = tuning.iterations ?? solver.numSolverIterations;
  solver.lengthUnit = tuning.lengthUnit ?? solver.lengthUnit;
  solver.normalizedAllowedLinearError = tuning.allowedError ?? solver.normalizedAllowedLinearError;
  solver.normalizedPredictionDistance = tuning.prediction ?? solver.normalizedPredictionDistance;
  solver.maxCcdSubsteps = tuning.ccd ?? solver.maxCcdSubsteps;
  if (tuning.hertz) solver.contact_natural_frequency = tuning.hertz;

  for (const { x, y, width, height } of walls(pit)) {
    const block = Rapier.ColliderDesc.cuboid(width / 2, height / 2);
    world.createCollider(block.setTranslation(x, y).setFriction(FRICTION));
  }
  const bodies = pit.balls.map(({ x, y, radius }) => {
    const body = world.createRigidBody(Rapier.RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
    world.createCollider(Rapier.ColliderDesc.ball(radius).setFriction(FRICTION), body);
    return { body, radius };
  });
  return {
    // `world.step()` also walks all bodies in JavaScript in some releases; that is part of what a user pays.
    step: () => world.step(),
    finish() {
      const balls = bodies.map(({ body, radius }) => {
        const [position, velocity] = [body.translation(), body.linvel()];
        return { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y, radius };
      });
      world.free();
      return balls;
    },
  };
}

/**
 * matter-js works in pixels and milliseconds, and makes a circle a polygon.
 * @param {Pit} pit
 * @param {{substeps?: number, positionIterations?: number, velocityIterations?: number}} tuning
 * @returns {Simulation}
 */
export function matter(pit, { substeps = 1, ...iterations }) {
  const pixels = 300;
  const engine = Matter.Engine.create({ ...iterations, gravity: { x: 0, y: -GRAVITY * pixels, scale: 1e-6 } });
  const material = { friction: FRICTION, frictionAir: 0 };
  const blocks = walls(pit).map(({ x, y, width, height }) =>
    Matter.Bodies.rectangle(x * pixels, y * pixels, width * pixels, height * pixels, { ...material, isStatic: true }),
  );
  const bodies = pit.balls.map(({ x, y, radius }) => ({
    body: Matter.Bodies.circle(x * pixels, y * pixels, radius * pixels, material),
    radius,
  }));
  Matter.Composite.add(engine.world, [...blocks, ...bodies.map(({ body }) => body)]);
  return {
    step() {
      for (let substep = 0; substep < substeps; substep++)
        Matter.Engine.update(engine, (1000 * FRAME_SECONDS) / substeps);
    },
    finish: () =>
      bodies.map(({ body, radius }) => {
        // In pixels per sixtieth of a second.
        const velocity = Matter.Vector.mult(Matter.Body.getVelocity(body), 60 / pixels);
        return { x: body.position.x / pixels, y: body.position.y / pixels, vx: velocity.x, vy: velocity.y, radius };
      }),
  };
}
