// The scene that every engine runs, and the judge of its result.

export const FRAMES = 600;
export const FRAME_SECONDS = 1 / 60;
export const GRAVITY = 9.81;
export const FRICTION = 0.3;
export const MOST_OVERLAP = 0.02;
export const MOST_RMS_SPEED = 0.01;

/** @typedef {{x: number, y: number, radius: number}} Ball */
/** @typedef {Ball & {vx: number, vy: number}} MovingBall */
/** @typedef {{width: number, height: number, balls: Ball[]}} Pit */
/** @typedef {{step(): void, finish(): MovingBall[]}} Simulation */

/**
 * Discs on a loose lattice in a tall box, about to fall into a pile. In metres.
 * @param {number} count
 * @param {number} columns
 * @returns {Pit}
 */
export function makePit(count, columns) {
  const pitch = 0.125;
  let state = 1;
  /** @type {(low: number, high: number) => number} */
  const uniform = (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
  const balls = Array.from({ length: count }, (_, index) => ({
    x: ((index % columns) + 0.5) * pitch + uniform(-0.002, 0.002),
    y: (Math.floor(index / columns) + 0.5) * pitch + uniform(-0.002, 0.002),
    radius: uniform(0.04, 0.06),
  }));
  return { width: pitch * columns, height: pitch * (count / columns + 20), balls };
}

/**
 * The pit's walls as blocks 1 m thick, for engines that have no container.
 * @param {Pit} pit
 */
export function walls({ width, height }) {
  return [
    ...[-0.5, height + 0.5].map((y) => ({ x: width / 2, y, width: width + 2, height: 1 })),
    ...[-0.5, width + 0.5].map((x) => ({ x, y: height / 2, width: 1, height: height + 2 })),
  ];
}

/**
 * The deepest overlap, as a fraction of the smaller radius, and the rms speed in m/s.
 * @param {Pit} pit
 * @param {MovingBall[]} balls
 */
export function judge({ width, height }, balls) {
  let overlap = 0;
  balls.forEach((a, index) => {
    overlap = Math.max(overlap, 1 - Math.min(a.x, width - a.x, a.y, height - a.y) / a.radius);
    for (const b of balls.slice(0, index)) {
      const depth = a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y);
      overlap = Math.max(overlap, depth / Math.min(a.radius, b.radius));
    }
  });
  const speed = Math.sqrt(balls.reduce((sum, { vx, vy }) => sum + vx * vx + vy * vy, 0) / balls.length);
  return { overlap, speed, holds: overlap <= MOST_OVERLAP && speed <= MOST_RMS_SPEED };
}
