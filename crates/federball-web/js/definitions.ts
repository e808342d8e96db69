// What goes into a world: the keys of a scene file, in camelCase. Time is in seconds, angles are in radians, y is up.

/// <reference lib="esnext.disposable" preserve="true" />

/** One number for each of the world's dimensions. */
export type Vector = readonly number[] | Float32Array | Float64Array;
/** About z and anticlockwise in 2D; a vector along the axis in 3D. */
export type Spin = number | Vector;
/** One radius, or the smallest and the largest. */
export type Radii = number | readonly number[];

/** What belongs to the world as a whole. */
export interface Settings {
  /** An acceleration; 9.81 down by default. */
  gravity?: Vector;
  /** Every ball slows at this rate, per second. */
  airDrag?: number;
  solver?: Solver;
  /** For everything that names no other material. */
  material?: Material;
  /** Named materials. What one leaves out is taken from `material`. */
  materials?: Record<string, Material>;
}

/** A whole scene, as in a scene file. */
export interface Scene extends Settings, Lists<Things & Obstacles> {
  /** 2 by default. */
  dimensions?: 2 | 3;
  title?: string;
  description?: string;
  view?: View & { min?: Vector; max?: Vector; yaw?: number; pitch?: number };
}

type Lists<Kinds> = { [Kind in keyof Kinds]?: readonly Kinds[Kind][] };

interface Things {
  ball: Ball & Repeated;
  spring: Spring;
  fill: Fill;
  rope: Rope;
  jelly: Jelly;
  cloth: Cloth;
  balloon: Balloon;
  emitter: Emitter;
  sink: Box;
  attractor: Attractor;
}

/** The defaults need no tuning. */
export interface Solver {
  /** `"textbook"` is the simplest method, flaws included. */
  method?: "robust" | "textbook";
  /** The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default. */
  overlap?: number;
  /** A fixed number a step. Left out, the engine chooses. */
  substeps?: number;
  /** The cap on that choice; 2048 by default. */
  maxSubsteps?: number;
  /** Whether resting balls sleep; true by default. */
  sleep?: boolean;
  /** Whether `world.events` lists each collision. */
  impactEvents?: boolean;
}

export interface Material {
  /** Mass per area in 2D, per volume in 3D; 1 by default. */
  density?: number;
  /** The speed of parting over the speed of approach, from 0 to 1; 0.3 by default. */
  restitution?: number;
  /** Coulomb's coefficient; 0.3 by default. */
  friction?: number;
  /** The torque that resists rolling, over normal force times radius. */
  rollingFriction?: number;
}

export interface View {
  colorBy?: "ball" | "speed" | "pressure" | "strain";
  /** The value at the top of the colour ramp. Left out, it follows the world. */
  colorMax?: number;
  theme?: "dark" | "light";
  /** Shows every spring, coloured by its strain. */
  springs?: boolean;
  /** Shows force chains. */
  forces?: boolean;
}

interface Surface {
  /** The name of one of the world's `materials`. */
  material?: string;
  /** Such as `"#ff8800"`. */
  color?: string;
  /** Its collision groups, from 0 to 31; `[0]` by default. */
  memberOf?: readonly number[];
  /** The groups that it collides with; all by default. */
  collidesWith?: readonly number[];
}

/** How something moves, per second. */
export interface Motion {
  velocity?: Vector;
  angularVelocity?: Spin;
}

interface Repeated {
  /** Copies on a grid. `stagger` shifts every second row. */
  repeat?: { count: Vector; step: Vector; stagger?: Vector };
}

/** A box along the axes, by its lowest and highest corner. */
export interface Box {
  min: Vector;
  max: Vector;
}

interface Round {
  center: Vector;
  radius: number;
}

interface Triangles {
  vertices: readonly Vector[];
  /** Three places in `vertices` each. */
  triangles: readonly Vector[];
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
}

export interface Ball extends Surface, Motion {
  position: Vector;
  /** 0, with a mass, makes a bare mass point that collides with nothing. */
  radius: number;
  /** Left out, it follows from the density. */
  mass?: number;
  pinned?: boolean;
}

/** What `setBall` can change. */
export type BallChanges = Partial<Pick<Ball, "position" | "radius" | "mass" | "pinned"> & Motion>;

/** Many balls. Vectors lie one after the other, as in `world.positions`. */
export interface BallArrays {
  positions: ArrayLike<number>;
  /** One for all, or one each. */
  radii: number | ArrayLike<number>;
  velocities?: ArrayLike<number>;
  masses?: ArrayLike<number>;
  material?: string;
}

interface Elastic {
  /** Force per length; per length² under the quadratic law. */
  stiffness?: number;
  law?: "hooke" | "quadratic";
  /** Inner friction: force per speed at which the ends part. */
  damping?: number;
  /** Instead of `damping`: at 1, two balls alone just fail to ring. */
  dampingRatio?: number;
  /** A surrounding medium: force on each end per speed of that end. */
  drag?: number;
  /** A rule of thumb that steadies the textbook method. */
  stabilization?: number;
  /** It breaks when stretched by more than this fraction. */
  breakStrain?: number;
  /** It gives for good when stretched or squeezed by more than this fraction. */
  yieldStrain?: number;
}

export interface Spring extends Elastic {
  /** Its ends: each a ball's id, or a point for the nearest ball. */
  balls: readonly (number | Vector)[];
  /** Instead of `stiffness`: the rate in hertz at which its two balls alone would ring. */
  frequency?: number;
  /** At rest. Left out, it is the starting distance. */
  length?: number;
  /** A string: it goes slack instead of pushing. */
  pullOnly?: boolean;
  /** Swings its length by the fraction `amplitude`; `phase` is in turns. */
  muscle?: { amplitude: number; frequency: number; phase?: number };
}

/** What `setSpring` can change. */
export type SpringChanges = Pick<Spring, "stiffness" | "length" | "damping" | "drag">;

interface Soft extends Surface, Motion, Elastic {
  /** The distance between its balls. */
  spacing?: number;
  /** Of the whole body. */
  mass?: number;
  /** A part by name, or the balls nearest to some points. */
  pin?: "start" | "ends" | "corners" | "edges" | "top" | "bottom" | "left" | "right" | readonly Vector[];
}

export interface Rope extends Soft {
  from: Vector;
  to: Vector;
  /** At rest; longer than the distance, it sags. */
  length?: number;
  /** Of its balls. */
  radius?: number;
  /** As a fraction of the stiffness; 0 is a chain. */
  bending?: number;
  pullOnly?: boolean;
}

/** A block, a ball, an outline in 2D or a closed mesh in 3D. */
export type Jelly = Soft & (Box | Round | { points: readonly Vector[] } | Triangles);

/** A sheet spanned by `u` and `v`. */
export interface Cloth extends Soft {
  corner: Vector;
  u: Vector;
  v: Vector;
  /** As a fraction of the stiffness. */
  shear?: number;
  /** As a fraction of the stiffness. */
  bending?: number;
}

export interface Balloon extends Soft, Round {
  /** Above the surroundings, at the starting size. */
  pressure?: number;
}

/** A region full of balls that do not overlap. */
export type Fill = Surface &
  (Box | { center: Vector; regionRadius: number } | { points: readonly Vector[] } | Triangles) & {
    radius: Radii;
    /** Left out, as many as fit. */
    count?: number;
    arrangement?: "loose" | "packed" | "random";
    /** The pitch of the rows. */
    spacing?: number;
    velocity?: Vector;
    /** The rms of a random velocity on top. */
    speed?: number;
    seed?: number;
    pinned?: boolean;
  };

export interface Emitter extends Surface {
  position: Vector;
  radius: Radii;
  /** Balls a second. */
  rate: number;
  velocity?: Vector;
  /** Balls appear up to this far from the position, across the velocity. */
  spread?: number;
  /** It stops after this many balls. */
  count?: number;
  seed?: number;
}

/** Accelerates every ball by `strength` / distance²; inside `radius` the pull falls evenly to zero. */
export interface Attractor {
  position: Vector;
  strength: number;
  radius: number;
}

interface Fixture extends Surface, Motion, Repeated {
  /** How it starts out turned about the pivot. */
  rotation?: Spin;
  /** The point that it turns about; its centre by default. */
  pivot?: Vector;
  shake?: { amplitude: Vector; frequency: number };
}

/** Each kind of obstacle, and its keys. */
export interface Obstacles {
  /** A closed box that keeps things in. */
  container: Fixture & Box;
  /** A closed round container. */
  bowl: Fixture & Round;
  /** Solid behind its normal. */
  plane: Fixture & { point: Vector; normal: Vector };
  segment: Fixture & { from: Vector; to: Vector; radius?: number };
  polyline: Fixture & { points: readonly Vector[]; radius?: number };
  /** 2D: a solid outline. */
  polygon: Fixture & { points: readonly Vector[] };
  /** A solid box. */
  block: Fixture & Box;
  /** A solid disc or sphere. */
  peg: Fixture & Round;
  /** 3D: triangles, solid from both sides. */
  mesh: Fixture & Triangles;
}
