// What a world reports. Vectors have one number for each dimension; a spin is one number in 2D and three in 3D.

import type { Solver } from "./definitions.js";

export type SolverState = Required<Omit<Solver, "substeps">> & Pick<Solver, "substeps">;

export interface StepReport {
  /** 0 if everything slept. */
  substeps: number;
  /** The deepest overlap, as a fraction of the smaller radius. */
  overlap: number;
  /** Whether `maxSubsteps` stood in the way, so that contacts or springs are softer than asked. */
  capped: boolean;
  /** The number of springs too stiff to ring, which hold like rods. */
  rigidSprings: number;
  /** The number of springs that stretch more than their law says, for want of substeps. */
  softenedSprings: number;
  /** The number of balls asleep. */
  sleeping: number;
}

export interface BallState {
  position: number[];
  velocity: number[];
  angularVelocity: number | number[];
  radius: number;
  mass: number;
  pinned: boolean;
  asleep: boolean;
}

export interface SpringState {
  balls: [number, number];
  stiffness: number;
  damping: number;
  drag: number;
  /** At rest. */
  length: number;
  /** Its elongation over its length at rest. */
  strain: number;
  /** Its elastic force, positive when it pulls. */
  force: number;
  /** Whether it is too stiff to ring. */
  rigid: boolean;
}

export interface BodyState {
  kind: "rope" | "jelly" | "cloth" | "balloon";
  /** The ids of its balls. */
  balls: Uint32Array;
  mass: number;
  /** Its centre of mass. */
  center: number[];
  velocity: number[];
  angularVelocity: number | number[];
  /** The area or volume inside its skin. */
  volume: number;
}

export interface ObstacleState {
  /** Its shape is turned about the origin by this quaternion (x, y, z, w), and then shifted by `translation`. */
  rotation: number[];
  translation: number[];
  /** What balls did to it, as a mean over the last step. */
  force: number[];
  /** About its pivot. */
  torque: number | number[];
}

/** A ball and the other ball or the obstacle that it touches. */
interface Touch {
  ball: number;
  otherBall?: number;
  obstacle?: number;
  point: number[];
  /** The unit vector from `ball` to the other. */
  normal: number[];
}

export interface Contact extends Touch {
  /** On `ball`, friction included. */
  force: number[];
}

export type WorldEvent =
  | ({ kind: "impact"; time: number; impulse: number } & Touch)
  | { kind: "springBroke"; spring: number; balls: [number, number] }
  | { kind: "emitted"; emitter: number; ball: number }
  | { kind: "sunk"; sink: number; ball: number };

/** Where a ray met a ball or an obstacle. */
export interface Hit {
  ball?: number;
  obstacle?: number;
  distance: number;
  point: number[];
  normal: number[];
}

export interface Energy {
  kinetic: number;
  rotational: number;
  potential: number;
  /** In springs, and in the gas of balloons. */
  elastic: number;
  total: number;
}

/** All that a sink has removed. */
export interface Flow {
  balls: number;
  mass: number;
}
