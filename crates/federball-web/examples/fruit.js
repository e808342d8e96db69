// A game of merging fruit. The world is in the canvas's own pixels, with y down.

import { World } from "federball";

const [canvas] = document.querySelectorAll("canvas");
const [status] = document.querySelectorAll("output");

const COLORS = ["#ff5d73", "#b98bff", "#ffa24c", "#ffe066", "#ff8fc7", "#5cb8ff", "#a5e05a", "#3ddc97"];
/** @param {number} kind */
const radiusOf = (kind) => 30 * 1.3 ** kind;
const LINE = 200;
/** The seconds for which a fruit may reach over the line, which it does on its way down too. */
const PATIENCE = 2;

function newGame() {
  const world = new World({
    gravity: [0, 2500],
    material: { restitution: 0.15, friction: 0.4, rollingFriction: 0.02 },
    solver: { touchEvents: true },
    container: [{ min: [0, -1000], max: [canvas.width, canvas.height] }],
  });
  const overflow = world.addBlock({ min: [0, -1000], max: [canvas.width, LINE], sensor: true });
  /** @type {Map<number, number>} The time at which each fruit that is over the line came there. */
  const overSince = new Map();
  return { world, overflow, overSince, score: 0, next: 0, lastDrop: -1, isOver: false };
}

let game = newGame();
let aim = canvas.width / 2;

/** @param {number} kind @param {number[]} position */
function addFruit(kind, [x, y]) {
  const radius = radiusOf(kind);
  const position = [Math.min(Math.max(x, radius), canvas.width - radius), Math.min(y, canvas.height - radius)];
  game.world.addBall({ position, radius, userData: kind, rotation: 0 });
}

function drop() {
  if (game.isOver) {
    game = newGame();
  } else if (game.world.time > game.lastDrop + 0.3) {
    addFruit(game.next, [aim, LINE / 2]);
    game.lastDrop = game.world.time;
    game.next = game.world.ballCount < 2 ? 0 : Math.floor(4 * Math.random());
  }
}

function step() {
  const { world, overflow, overSince } = game;
  world.step();
  // A fruit that meets two of its kind at once merges with one.
  const merged = new Set();
  for (const event of world.events()) {
    if (event.kind === "touchEnded" && event.obstacle === overflow) overSince.delete(event.ball);
    if (event.kind !== "touchBegan") continue;
    if (event.obstacle === overflow) overSince.set(event.ball, world.time);
    if (event.otherBall === undefined || merged.has(event.ball) || merged.has(event.otherBall)) continue;
    const pair = [event.ball, event.otherBall];
    const [a, b] = pair.map((id) => world.ball(id));
    if (a.userData !== b.userData) continue;
    pair.forEach((id) => merged.add(id));
    world.removeBalls(pair);
    game.score += 2 ** a.userData;
    const middle = a.position.map((part, axis) => (part + b.position[axis]) / 2);
    if (a.userData + 1 < COLORS.length) addFruit(a.userData + 1, middle);
  }
  game.isOver = [...overSince.values()].some((since) => world.time > since + PATIENCE);
}

/** @param {CanvasRenderingContext2D} pen @param {number} kind @param {number} x @param {number} y */
function drawFruit(pen, kind, x, y, rotation = 0) {
  /** @param {string | CanvasGradient} paint @param {number[]} oval */
  const fill = (paint, [left, top, width, height, tilt = 0]) => {
    pen.beginPath();
    pen.ellipse(left, top, width, height, tilt, 0, 2 * Math.PI);
    pen.fillStyle = paint;
    pen.fill();
  };
  pen.setTransform(radiusOf(kind), 0, 0, radiusOf(kind), x, y);
  const gloss = pen.createRadialGradient(-0.35, -0.4, 0, -0.2, -0.2, 1.3);
  ["#fff6", "#fff0", "#14103c55"].forEach((color, stop) => gloss.addColorStop(stop / 2, color));
  [COLORS[kind], gloss].forEach((paint) => fill(paint, [0, 0, 1, 1]));
  pen.rotate(rotation);
  fill("#1f7a4d", [0.18, -0.76, 0.26, 0.11, -0.4]);
  [-0.3, 0.3].forEach((side) => fill("#14103c", [side, -0.05, 0.07, 0.1]));
  fill("#14103c", [0, 0.25, 0.14, 0.07]);
}

function draw() {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.reset();
  pen.fillStyle = "#181d33";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#ff5d7388";
  pen.fillRect(0, LINE - 2, canvas.width, 4);
  const { positions, rotations, userData } = game.world;
  userData.forEach((kind, at) => drawFruit(pen, kind, positions[2 * at], positions[2 * at + 1], rotations[at]));
  if (!game.isOver) drawFruit(pen, game.next, aim, LINE / 2);
  status.value = game.isOver
    ? `Game over, with a score of ${game.score}. Click to play again.`
    : `Score: ${game.score}`;
}

/** @param {PointerEvent} event */
const follow = (event) => (aim = (event.offsetX / canvas.clientWidth) * canvas.width);
canvas.addEventListener("pointermove", follow);
canvas.addEventListener("pointerup", (event) => {
  follow(event);
  drop();
});

let clock = 0;
/** @param {number} now */
function frame(now) {
  // After a pause, the game does not catch up.
  for (clock = Math.max(clock, now - 100); clock < now; clock += 1000 / 60) if (!game.isOver) step();
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
