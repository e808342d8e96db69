import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

import { install, runCommand } from "./support.js";

const { project, entry, federball } = await install();
const { World, builtInScene, builtInScenes } = federball;

const floor = { plane: [{ point: [0, 0], normal: [0, 1] }] };

function run(world, frames) {
  for (let frame = 0; frame < frames; frame++) world.step();
  return world;
}

function near(actual, expected, tolerance = 1e-3) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const close =
    got.length === wanted.length && got.every((value, index) => Math.abs(value - wanted[index]) <= tolerance);
  assert.ok(close, `${got} is not within ${tolerance} of ${wanted}`);
}

test("a ball falls along its parabola, in 2D and in 3D", () => {
  for (const rest of [[], [0]]) {
    const world = new World({ dimensions: 2 + rest.length });
    const id = world.addBall({ position: [0, 10, ...rest], radius: 0.1, velocity: [2, 0, ...rest] });
    run(world, 60);
    near(world.time, 1);
    near(world.positions, [2, 10 - 9.81 / 2, ...rest]);
    near(world.ball(id).velocity, [2, -9.81, ...rest]);
  }
});

test("an elastic hit shares the momentum by mass, and is reported", () => {
  const world = new World({ gravity: [0, 0], material: { restitution: 1 }, solver: { impactEvents: true } });
  const position = new Float32Array([0, 0, 0.5, 0]);
  const ids = world.addBalls({ position, radius: 0.1, velocity: [1, 0, 0, 0], mass: [4, 1] });
  const events = Array.from({ length: 60 }, () => run(world, 1).events()).flat();
  near(world.velocities, [0.6, 0, 1.6, 0]);
  near(world.momentum(), [4, 0]);
  near(world.energy().total, 2);
  assert.deepEqual(
    events.map(({ kind, ball, otherBall }) => [kind, ball, otherBall]),
    [["impact", ...ids]],
  );
  near(events[0].impulse, 1.6);
});

test("the floor carries the weight of a resting ball", () => {
  const world = new World({ materials: { steelBall: { density: 8 } } });
  const ground = world.addPlane(floor.plane[0]);
  world.addBall({ position: [0, 0.5], radius: 0.5, material: "steelBall" });
  const weight = 8 * Math.PI * 0.25 * 9.81;
  run(world, 120);
  near(world.obstacleLoad(ground).force, [0, -weight], 0.01 * weight);
  near(world.contacts()[0].force, [0, weight], 0.01 * weight);
  assert.equal(world.contacts()[0].obstacle, ground);
});

test("contacts as arrays carry the weight of a stack, in 2D and 3D", () => {
  for (const dimensions of [2, 3]) {
    const up = (y) => [0, y, 0].slice(0, dimensions);
    const ball = [0.5, 1.5].map((y) => ({ position: up(y), radius: 0.5, mass: 1 }));
    const world = new World({ dimensions, plane: [{ point: up(0), normal: up(1) }], ball });
    assert.deepEqual(world.contactArrays().force, new Float32Array());
    const { point, normal, force, ...parties } = run(world, 120).contactArrays();
    assert.deepEqual(parties, {
      ball: Uint32Array.of(0, 0),
      otherBall: Int32Array.of(1, -1),
      obstacle: Int32Array.of(-1, 0),
    });
    near([...point], [...up(1), ...up(0)], 0.02);
    near([...normal], [...up(1), ...up(-1)]);
    near([...force], [...up(-9.81), ...up(2 * 9.81)], 0.1);
    assert.deepEqual(force, Float32Array.from(world.contacts().flatMap((contact) => contact.force)));
  }
});

test("settings, materials and balls change key by key", () => {
  const world = new World({ solver: { substeps: 4, sleep: false }, ball: [{ position: [0, 0], radius: 1 }] });
  world.setSettings({ substeps: undefined, maxSubsteps: 99 });
  assert.deepEqual(world.settings(), { ...new World().settings(), sleep: false, maxSubsteps: 99 });
  const name = 'dryIce "\\\n]';
  world.setMaterial("default", { density: 2 });
  world.setMaterial(name, { friction: 0 });
  assert.deepEqual(world.materials()[name], { ...world.materials().default, density: 2, friction: 0 });
  world.setBall(0, { material: name, color: "#f80" });
  assert.deepEqual([...world.colors], [255, 136, 0]);
  world.gravity = [1, 2];
  near(run(world, 60).velocities, [1, 2]);
});

test("copies follow the first id, and an obstacle is where its motion takes it", () => {
  const world = new World(floor);
  const peg = world.addPeg({ center: [0, 0], radius: 0.1, repeat: { count: [3, 1], step: [1, 1] } });
  assert.deepEqual([peg, ...world.obstacleIds], [1, 0, 1, 2, 3]);
  world.setObstacleMotion(peg, { velocity: [3, 0] });
  near(run(world, 60).obstaclePose(peg).translation, [3, 0]);
});

test("a spring stretches as Hooke says, before and after a change", () => {
  const world = new World({ airDrag: 6, solver: { sleep: false } });
  const hook = world.addBall({ position: [0, 0], radius: 0.01, pinned: true });
  const weight = world.addBall({ position: [0, -1], radius: 0.01, mass: 1 });
  const spring = world.addSpring({ balls: [hook, weight], stiffness: 98.1 });
  near(run(world, 240).spring(spring).strain, 0.1);
  world.setSpring(spring, { stiffness: 49.05 });
  near(run(world, 240).springStrains, [0.2]);
  assert.deepEqual([...world.springEnds], [0, 1]);
  world.removeBall(hook);
  assert.equal(world.springIds.length, 0);
});

test("every kind of body has the mass and the velocity that it was given", () => {
  const world = new World({ dimensions: 3, gravity: [0, 0, 0] });
  const given = { mass: 2, velocity: [1, 0, 0], spacing: 0.25 };
  const bodies = [
    world.addRope({ from: [0, 0, 0], to: [1, 0, 0], ...given }),
    world.addJelly({ min: [0, 2, 0], max: [1, 3, 1], ...given }),
    world.addCloth({ corner: [0, 5, 0], u: [1, 0, 0], v: [0, 0, 1], ...given }),
    world.addBalloon({ center: [0, 8, 0], radius: 0.5, ...given }),
  ];
  run(world, 10);
  assert.deepEqual(
    bodies.map((id) => world.body(id).kind),
    ["rope", "jelly", "cloth", "balloon"],
  );
  for (const id of bodies) near(world.body(id).velocity, [1, 0, 0]);
  near(world.momentum(), [8, 0, 0], 0.01);
  // Four by four squares of two triangles.
  assert.equal(world.skin(bodies[2]).length, 3 * 32);
  bodies.forEach((id) => world.removeBody(id));
  assert.equal(world.ballCount, 0);
});

test("a sink counts what an emitter pours into it", () => {
  const world = new World();
  world.addEmitter({ position: [0, 1], radius: 0.02, rate: 10, count: 5 });
  const sink = world.addSink({ min: [-1, -5], max: [1, 0] });
  assert.equal(run(world, 90).sinkFlow(sink).balls, 5);
  assert.equal(world.ballCount, 0);
});

test("queries find balls, and a dragged ball stops at a wall", () => {
  const world = new World({ container: [{ min: [0, 0], max: [2, 2] }], ball: [{ position: [1, 1], radius: 0.25 }] });
  assert.deepEqual([world.ballAt([1.1, 1]), world.ballAt([0.1, 0.1])], [0, undefined]);
  assert.deepEqual([...world.ballsIn([0.5, 0.5], [1.5, 1.5])], [0]);
  near(world.raycast([0.25, 1], [1, 0]).distance, 0.5);
  world.grab(0, [1, 1]);
  world.drag([3, 1]);
  near(run(world, 90).ball(0).position[0], 1.75, 0.02);
});

test("a filter hides things from queries", () => {
  const world = new World();
  const skipBody = world.addRope({ from: [1, -0.5], to: [1, 0.5], spacing: 0.1, radius: 0.1 });
  const first = world.addBall({ position: [2, 0], radius: 0.25 });
  const second = world.addBall({ position: [3, 0], radius: 0.25, memberOf: [31] });
  const wall = world.addPlane({ point: [5, 0], normal: [-1, 0], memberOf: [5] });
  const cast = (filter) => world.raycast([0, 0], [1, 0], Infinity, filter);
  assert.deepEqual([cast({ skipBody }).ball, cast({ skipBody, skipBall: first }).ball], [first, second]);
  assert.deepEqual([cast({ balls: false }).obstacle, cast({ memberOf: [5], obstacles: false })], [wall, undefined]);
  assert.equal(world.ballAt([2, 0], { memberOf: [31] }), undefined);
  assert.equal(world.obstacleAt([6, 0], 0, { memberOf: [31] }), undefined);
  assert.deepEqual([...world.ballsNear([2, 0], 9, { memberOf: [5, 31] })], [second]);
  assert.deepEqual([...world.ballsIn([-9, -9], [9, 9], { skipBody })], [first, second]);
});

test("a mistake names its cause and changes nothing", () => {
  const world = new World({ ...floor, ball: [{ position: [0, 1], radius: 0.1 }] });
  const before = world.toSnapshot();
  const loop = { position: [0, 0] };
  loop.radius = loop;
  const mistakes = [
    [() => world.addBall({ position: [0, 0], radius: -1 }), /`radius`/],
    [() => world.addBall({ position: [0, NaN], radius: 1 }), /`position`.*finite/],
    [() => world.addBall({ position: [0, 0, 0], radius: 1 }), /`position`/],
    [() => world.addBall({ position: [0, 0], radius: 1, angularVelocty: 1 }), /did you mean `angularVelocity`/],
    [() => world.addBall({ position: [0, 0], radius: 1, material: 'a"\n[[ball]]' }), /material/],
    [() => world.addBall(loop), /nested too deeply/],
    [() => world.addBall(), /object/],
    [() => world.addBalls({ position: [0, 0, 1], radius: 1 }), /`position`/],
    [() => world.addBalls({ position: [0, 5, 1, 5], radius: [0.1, -1] }), /`radius`/],
    [() => world.addPeg({ position: [0, 5], radius: 1 }), /`position`/],
    [() => world.setBall(0, { speed: 1 }), /`speed`/],
    [() => world.setBall(0, { velocity: [1, 0], color: "red" }), /`color`/],
    [() => world.setSettings({ maxSubstep: 9 }), /did you mean `maxSubsteps`/],
    [() => world.setSettings("fast"), /object/],
    [() => world.setMaterial("ice", { friction: -1 }), /`friction`/],
    [() => (world.gravity = [0]), /`gravity`/],
    [() => (world.airDrag = undefined), /drag/i],
    [() => world.ball(7), /no ball with id 7/],
    [() => world.removeBall(undefined), /`id`/],
    [() => world.removeBall(0.5), /`id`/],
    [() => world.applyImpulse(0, "up"), /`impulse`/],
    [() => world.ballAt([0, 0], { memberOf: [32] }), /`memberOf`/],
    [() => world.ballAt([0, 0], { skipBall: -1 }), /`skipBall`/],
    [() => world.ballAt([0, 0], { skip: 0 }), /`skip`/],
    [() => world.step(-1), /`seconds`/],
    [() => new World("[[ball]]\nposition = [0, 0]\nradus = 1"), /line 3.*`radius`/],
    [() => new World({ balls: [{ file: "balls.csv" }] }), /file/],
    [() => builtInScene("jelies"), /jellies/],
    [() => World.fromSnapshot(before.slice(0, -9)), /cut|damaged/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, message, String(mistake));
  assert.deepEqual(world.toSnapshot(), before);
});

test("a snapshot continues to the same bits", () => {
  const world = run(new World(builtInScene("jellies")), 40);
  const copy = World.fromSnapshot(world.toSnapshot());
  assert.deepEqual(run(copy, 20).positions, run(world, 20).positions);
});

test("every built-in scene gives the same bits as in the command, and snapshots pass both ways", () => {
  assert.ok("ball-pit-3d" in builtInScenes());
  for (const [name, text] of Object.entries(builtInScenes())) {
    const web = run(new World(text), 20);
    writeFileSync(join(project, "web.federball"), web.toSnapshot());
    runCommand(project, "run", "web.federball", "--frames", "20", "--save", "mixed.federball");
    runCommand(project, "run", name, "--frames", "40", "--save", "native.federball");
    const [mixed, native] = ["mixed", "native"].map((file) =>
      World.fromSnapshot(readFileSync(join(project, `${file}.federball`))),
    );
    run(web, 20);
    for (const column of ["positions", "velocities", "angularVelocities"]) {
      assert.ok(isDeepStrictEqual(web[column], native[column]), `${column} of ${name}`);
      assert.ok(isDeepStrictEqual(mixed[column], native[column]), `${column} of ${name}, continued`);
    }
  }
});

test("keys keep their order and their numbers, and count once", () => {
  const world = new World({ peg: [{ center: [0, 5], radius: 1 }], plane: floor.plane });
  assert.deepEqual([world.obstacleAt([0, 5], 0), world.obstacleAt([0, -1], 0)], [0, 1]);
  world.addEmitter({ position: [0, 1], radius: 0.1, rate: 1, seed: Number.MAX_SAFE_INTEGER });
  assert.throws(() => new World({ airDrag: 1, air_drag: 2 }), /`airDrag` is given twice/);
  assert.throws(() => new World({ seconds: -1 }), { message: "`seconds` must be a finite number above 0, not -1" });
});

test("the report counts a ball that was crushed out of its container and put back", () => {
  const world = new World({ container: [{ min: [0, 0], max: [1, 1] }], ball: [{ position: [0.5, 0.1], radius: 0.1 }] });
  assert.equal(world.step().rescued, 0);
  world.addPlane({ point: [0, 0.3], normal: [0, -1], velocity: [0, -2] });
  assert.ok(Array.from({ length: 30 }, () => world.step().rescued).includes(1));
});

test("SVG text gives the outline that the command reads from a file", async () => {
  const { svgRings } = await import(pathToFileURL(join(entry, "../svg.js")));
  const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">${body}</svg>`;
  const frame = svg('<path fill-rule="evenodd" d="M2 2h20v20H2zM8 4h8v8H8z"/>');
  const heights = svgRings(frame).map((ring) => [...new Set(ring.map(([, y]) => -y))].sort((a, b) => a - b));
  assert.deepEqual(heights.sort(), [
    [2, 22],
    [4, 12],
  ]);

  writeFileSync(join(project, "frame.svg"), frame);
  writeFileSync(join(project, "frame.toml"), '[[fill]]\nfile = "frame.svg"\nsize = 1\nradius = 0.02');
  runCommand(project, "run", "frame.toml", "--frames", "0", "--save", "frame.federball");
  const { positions } = new World({ fill: [{ rings: svgRings(frame), size: 1, radius: 0.02 }] });
  assert.ok(positions.length > 400);
  assert.deepEqual(positions, World.fromSnapshot(readFileSync(join(project, "frame.federball"))).positions);

  assert.throws(() => svgRings("frame.svg"), /not a valid SVG/);
  assert.throws(() => svgRings(svg("")), /no shape/);
  assert.throws(() => svgRings(), /must be a string/);
  assert.throws(() => svgRings(" ".repeat(9e6)), /limit/);
});

test("a clump turns as one, and a motor drives a hinge", () => {
  const world = new World({ gravity: [0, 0] });
  const balls = [-1, 1].map((x) => world.addBall({ position: [x, 0], radius: 0, mass: 1, velocity: [0, x] }));
  const body = world.addClump({ balls });
  const wheel = world.addPeg({ center: [9, 0], radius: 1, mass: 2, hinge: {} });
  world.setMotor(wheel, { speed: 3, maxForce: 0.5 });
  run(world, 60);
  assert.deepEqual([world.body(body).kind, world.body(body).rigid], ["clump", true]);
  near(world.bodyPose(body).rotation, [0, 0, Math.sin(0.5), Math.cos(0.5)]);
  near(world.jointPosition(wheel), 0.25);
  assert.throws(() => world.setMotor(wheel, { maxForce: 1 }), /`speed`/);
});

test("wind blows, water lifts, and two materials have their own bounce", () => {
  const world = new World({ airDrag: 2 });
  world.wind = [3, 0];
  const water = world.addFluid({ min: [-99, -9], max: [99, 0], density: 2, drag: 6 });
  const float = world.addBall({ position: [0, 0], radius: 0.1 });
  near(run(world, 300).ball(float).velocity, [(3 * 2) / (2 + 6), 0]);
  world.removeFluid(water);
  assert.equal(world.fluidIds.length, 0);

  const table = new World({ gravity: [0, 0], ...floor });
  table.addMaterialPair({ materials: ["default", "default"], restitution: 0.75 });
  const ball = table.addBall({ position: [0, 0.5], radius: 0.1, velocity: [0, -1] });
  near(run(table, 60).ball(ball).velocity, [0, 0.75]);
});

test("a flying ball has the stress of its motion, and its mass and area in a grid", () => {
  const world = new World({ gravity: [0, 0] });
  world.addBall({ position: [1, 1], radius: 0.5, mass: 8, velocity: [3, 0] });
  const area = Math.PI / 4;
  near(
    Array.from(world.stresses(), (stress) => (stress * area) / (8 * 3 ** 2)),
    [1, 0, 0, 0],
  );
  const fields = world.fields({ min: [0, 0], max: [2, 2], spacing: [2, 1] });
  assert.deepEqual([fields.cells, fields.stress.length], [[1, 2], 8]);
  near([...fields.density, ...fields.velocity], [2, 2, 3, 0, 3, 0]);
  const { balls, fraction, coordination } = world.packing([0, 0], [2, 2]);
  near([balls, fraction, coordination], [1, area / 4, 0]);
  assert.throws(() => world.fields({ spacing: [0, 1] }), /spacing/);
});

test("sieved grains fill a cone and come to rest in it", () => {
  const [from, to] = [
    [0, 0, 0],
    [0, 1, 0],
  ];
  const world = new World({ dimensions: 3 });
  world.addCone({ from, to, radius: [0, 0.5], hollow: true });
  const sieve = [
    [0.08, 0],
    [0.12, 1],
  ];
  world.fill({ ends: [from, to], regionRadius: [0, 0.5], sieve, count: 20 });
  for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
  for (const id of world.ballIds) {
    const [x, y, z] = world.ball(id).position;
    assert.ok(Math.hypot(x, z) < 0.5 * y && y < 0.6);
  }
});
