// What a world reports. Vectors have one number for each dimension; a spin is one number in 2D and three in 3D.

import type { Settings, Spring } from "./definitions.js";

/** The solver's settings as they are now. */
export type SettingsState = Required<Omit<Settings, "substeps">> & Pick<Settings, "substeps">;

/** How a step went. */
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
  /** The number of balls that were put back into a container that they had been crushed out of. */
  rescued: number;
}

interface Moving {
  /** In lengths a second. */
  velocity: number[];
  /** In radians a second. */
  angularVelocity: number | number[];
  /** In the scene's unit of mass. */
  mass: number;
}

/** A ball at one instant. */
export interface BallState extends Moving {
  /** Its centre. */
  position: number[];
  /** 0 for a bare mass point. */
  radius: number;
  /** In radians; in 3D, the axis times the angle. Only a ball that was given one has it. */
  rotation?: number | number[];
  /** Multiplies what gravity and attractors do to it. */
  gravityScale: number;
  /** Added to the world's `airDrag` for it. */
  drag: number;
  /** The number that it was given. */
  userData: number;
  /** A pinned ball keeps its velocity and its spin, whatever pushes it. */
  pinned: boolean;
  /** Whether it rests until something disturbs it. */
  asleep: boolean;
}

/** A spring at one instant. */
export interface SpringState extends Required<Pick<Spring, "stiffness" | "damping" | "drag">> {
  /** The ids of its ends. */
  balls: [number, number];
  /** At rest. */
  length: number;
  /** Of its ends. */
  distance: number;
  /** Its elongation over its length at rest. */
  strain: number;
  /** Its elastic force, positive when it pulls. */
  force: number;
  /** Whether it is too stiff to ring. */
  rigid: boolean;
}

/** A soft body at one instant. */
export interface BodyState extends Moving {
  /** What it was made as. */
  kind: "rope" | "jelly" | "cloth" | "balloon" | "clump";
  /** Whether it moves as one piece. */
  rigid: boolean;
  /** The ids of its balls. */
  balls: Uint32Array;
  /** Its centre of mass. */
  center: number[];
  /** The area or volume inside its skin; 0 for a rope or a cloth. */
  volume: number;
}

/** Where an obstacle has moved to. */
export interface Pose {
  /** Its shape is turned about the origin by this quaternion: x, y, z, w. */
  rotation: number[];
  /** Then it is shifted by this. */
  translation: number[];
}

/** What balls did to an obstacle, as a mean over the last step. */
export interface Load {
  /** In mass · length a second². */
  force: number[];
  /** About its pivot. */
  torque: number | number[];
}

/** Two things that touch. */
export interface Parties {
  /** One party; of two balls, that with the lower id. */
  ball: number;
  /** The other, if it is a ball. */
  otherBall?: number;
  /** The other, if it is an obstacle. */
  obstacle?: number;
}

interface Touch extends Parties {
  /** Where they touch. */
  point: number[];
  /** The unit vector from `ball` to the other. */
  normal: number[];
}

/** A lasting touch that carries force. */
export interface Contact extends Touch {
  /** On `ball`, friction included. */
  force: number[];
}

/** Contacts with an array for each field. Vectors lie one after the other, as in `world.positions`. */
export interface ContactArrays {
  /** One party; of two balls, that with the lower id. */
  ball: Uint32Array;
  /** The other where it is a ball, or −1. */
  otherBall: Int32Array;
  /** The other where it is an obstacle, or −1. */
  obstacle: Int32Array;
  /** Where they touch. */
  point: Float32Array;
  /** The unit vector from `ball` to the other. */
  normal: Float32Array;
  /** On `ball`, friction included. */
  force: Float32Array;
}

/** The balls as a continuum. Each array holds the values of the cells, with x running fastest. */
export interface Fields {
  /** The grid's lowest corner. */
  min: number[];
  /** Its highest corner. */
  max: number[];
  /** How many there are along each axis. */
  cells: number[];
  /** Mass per area in 2D, per volume in 3D. */
  density: Float32Array;
  /** The share of space that balls fill. */
  fraction: Float32Array;
  /** The mean by mass. */
  velocity: Float32Array;
  /** Row by row. Compression is positive. */
  stress: Float32Array;
}

/** The packing of the balls in a box. */
export interface Packing {
  /** How many have their centre in it. */
  balls: number;
  /** The share of it that balls fill. */
  fraction: number;
  /** Their mean number of contacts, with obstacles too. */
  coordination: number;
}

interface Impact extends Touch {
  /** The world's time, in seconds. */
  time: number;
  /** The momentum exchanged along the normal. */
  impulse: number;
}

/**
 * Something that happened during a step, with the ids of what took part. Impacts need the setting `impactEvents`, and
 * touches other than those of sensors `touchEvents`.
 */
export type WorldEvent =
  | ({ kind: "impact" } & Impact)
  | ({ kind: "touchBegan" | "touchEnded" } & Parties)
  | { kind: "springBroke"; spring: number; balls: [number, number] }
  | { kind: "emitted"; emitter: number; ball: number }
  | { kind: "sunk"; sink: number; ball: number };

/** Where a ray met a ball or an obstacle. */
export interface Hit {
  /** Its id, if it is a ball. */
  ball?: number;
  /** Its id, if it is an obstacle. */
  obstacle?: number;
  /** From the ray's origin. */
  distance: number;
  /** On the surface. */
  point: number[];
  /** The unit vector out of the surface. */
  normal: number[];
}

/** In mass · length² a second². */
export interface Energy {
  /** Of the balls' centres. */
  kinetic: number;
  /** Of their spin. */
  rotational: number;
  /** In gravity, zero at the origin, and near attractors. */
  potential: number;
  /** In springs, and in the gas of balloons. */
  elastic: number;
  /** The sum of all kinds. */
  total: number;
}

/** All that a sink has removed. */
export interface Flow {
  /** Their number. */
  balls: number;
  /** The sum of their masses. */
  mass: number;
}
