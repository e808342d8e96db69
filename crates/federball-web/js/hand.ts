import type { World } from "./bindings/engine.js";

/** Pouring stops at this many balls, so that a page stays light. */
const MOST_BALLS = 5000;
const POUR_EVERY_FRAMES = 2;

/** What a pressed pointer does to a world: it drags the ball under it, or else pours new ones. */
export class Hand {
  readonly #world: World;
  readonly #radius: number;
  #point: number[];

  /** `span` is the height of the region on show, in the world's units. */
  constructor(world: World, point: number[], span: number) {
    this.#world = world;
    this.#point = point;
    const bodies = world.ballBodies;
    const radii = world.radii.filter((radius, index) => radius > 0 && bodies[index] < 0).sort();
    this.#radius = Math.min(radii[radii.length >> 1] ?? Infinity, 0.025 * span);
    const ball = world.ballsNear(point, 0.02 * span).at(0);
    if (ball !== undefined && !world.ball(ball).pinned) world.grab(ball, point);
  }

  get holdsBall(): boolean {
    return this.#world.grabbed !== undefined;
  }

  moveTo(point: number[]): void {
    this.#point = point;
    if (this.holdsBall) this.#world.drag(point);
  }

  /** To be called before each step. */
  act(): void {
    const world = this.#world;
    if (this.holdsBall || world.frame % POUR_EVERY_FRAMES !== 0 || world.ballCount >= MOST_BALLS) return;
    const radius = this.#radius * (0.8 + 0.4 * Math.random());
    const position = this.#point.map((coordinate) => coordinate + 5 * radius * (Math.random() - 0.5));
    if (world.ballsNear(position, radius).length === 0 && world.obstacleAt(position, radius) === undefined) {
      world.addBall({ position, radius });
    }
  }

  letGo(): void {
    this.#world.release();
  }
}
