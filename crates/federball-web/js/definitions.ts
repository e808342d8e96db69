// What goes into a world: the keys of a scene file, in camelCase. Time is in seconds, angles are in radians, y is up.

/// <reference lib="esnext.disposable" preserve="true" />

/** One number for each of the world's dimensions. */
export type Vector = readonly number[] | Float32Array | Float64Array;
/** About z and anticlockwise in 2D; a vector along the axis in 3D. */
export type Spin = number | Vector;
/** One radius, or the smallest and the largest. */
export type Radii = number | readonly number[];

/** A whole scene, as in a scene file. */
export interface Scene extends Lists<Things & Obstacles> {
  /** Its name in galleries and windows. */
  title?: string;
  /** What to look for. */
  description?: string;
  /** How long `federball run` runs it. */
  seconds?: number;
  /** 2 by default. */
  dimensions?: 2 | 3;
  /** In lengths a second²; 9.81 down by default. */
  gravity?: Vector;
  /** Every ball slows at this rate, per second. */
  airDrag?: number;
  /** How the world is advanced. */
  solver?: Settings;
  /** For everything that names no other material. */
  material?: Material;
  /** Named materials. What one leaves out is taken from `material`. */
  materials?: Record<string, Material>;
  /** How pictures show it. */
  view?: View & Partial<Box> & Angles;
}

type Lists<Kinds> = { [Kind in keyof Kinds]?: readonly Kinds[Kind][] };

interface Things {
  /** Solid discs or spheres. */
  ball: Ball;
  /** Springs between two balls. */
  spring: Spring;
  /** Regions full of balls. */
  fill: Fill;
  /** Chains, ropes and rods. */
  rope: Rope;
  /** Soft solids. */
  jelly: Jelly;
  /** Sheets; in 2D, nets. */
  cloth: Cloth;
  /** Closed skins around a gas. */
  balloon: Balloon;
  /** What adds balls at a steady rate. */
  emitter: Emitter;
  /** Boxes that remove the balls whose centre enters them. */
  sink: Box;
  /** What pulls every ball towards a point. */
  attractor: Attractor;
}

/** The solver's settings. The defaults need no tuning. */
export interface Settings {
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
  /** Whether `world.events()` lists each collision. */
  impactEvents?: boolean;
}

/** Where two meet, friction is their geometric mean, and of the other coefficients the larger holds. */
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

/** How a picture shows a world. */
export interface View {
  /** What the colours show; `"ball"` by default. */
  colorBy?: "ball" | "speed" | "pressure" | "strain";
  /** The value at the top of the colour ramp. Left out, it follows the world. */
  colorMax?: number;
  /** The palette; `"dark"` by default. */
  theme?: "dark" | "light";
  /** Shows every spring, coloured by its strain. */
  springs?: boolean;
  /** Shows force chains. */
  forces?: boolean;
}

interface Angles {
  /** 3D: the camera's turn about the vertical, in radians. */
  yaw?: number;
  /** 3D: how far the camera looks down, in radians. */
  pitch?: number;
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

/** How something moves. */
export interface Motion {
  /** In lengths a second. */
  velocity?: Vector;
  /** In radians a second. */
  angularVelocity?: Spin;
}

interface Repeated {
  /** Lays out copies on a grid. */
  repeat?: {
    /** Copies along each axis. */
    count: Vector;
    /** The distance between them along each axis. */
    step: Vector;
    /** Shifts every second row. */
    stagger?: Vector;
  };
}

/** A box along the axes. */
export interface Box {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
}

interface Round {
  /** Its centre. */
  center: Vector;
  /** Of the whole shape. */
  radius: number;
}

interface Ends {
  /** One end. */
  from: Vector;
  /** The other end. */
  to: Vector;
}

interface Corners {
  /** Its corners, in order. */
  points: readonly Vector[];
}

interface Thick {
  /** Half its thickness; 0 by default. */
  radius?: number;
}

interface Rings {
  /** 2D: several polygons. One inside another is a hole. */
  rings: readonly (readonly Vector[])[];
}

interface Triangles {
  /** 3D: the corners of a mesh. */
  vertices: readonly Vector[];
  /** Three places in `vertices` each. */
  triangles: readonly Vector[];
  /** Multiplies its coordinates. */
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
}

/** A solid disc or sphere. */
export interface Ball extends Surface, Motion, Repeated {
  /** Its centre. */
  position: Vector;
  /** 0, with a mass, makes a bare mass point that collides with nothing. */
  radius: number;
  /** Left out, it follows from the density. */
  mass?: number;
  /** A pinned ball neither moves nor turns. */
  pinned?: boolean;
}

/** What `setBall` can change. */
export type BallChanges = Partial<Omit<Ball, "memberOf" | "collidesWith" | "repeat">>;

/** Many balls. Vectors lie one after the other, as in `world.positions`. */
export interface BallArrays extends Pick<Surface, "material" | "color"> {
  /** The centre of each. */
  position: ArrayLike<number>;
  /** One for all, or one each. */
  radius: number | ArrayLike<number>;
  /** Of each, in lengths a second. */
  velocity?: ArrayLike<number>;
  /** One for all, or one each. Left out, it follows from the density. */
  mass?: number | ArrayLike<number>;
}

interface Elastic {
  /** Force per length; per length² under the quadratic law. */
  stiffness?: number;
  /** How the force grows with the elongation; `"hooke"` by default. */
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

/** Two balls that a spring joins do not collide with each other. */
export interface Spring extends Elastic {
  /** Its ends: each a ball's id, or a point for the nearest ball. */
  balls: readonly (number | Vector)[];
  /** Instead of `stiffness`: the rate in hertz at which its two balls alone would ring. */
  frequency?: number;
  /** At rest. Left out, it is the starting distance. */
  length?: number;
  /** A string: it goes slack instead of pushing. */
  pullOnly?: boolean;
  /** Makes its length swing. */
  muscle?: {
    /** As a fraction of the length, from 0 to 1. */
    amplitude: number;
    /** In hertz. */
    frequency: number;
    /** In turns: 0.5 is the opposite beat. */
    phase?: number;
  };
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

/** A chain, or with `bending` a rope or a rod. */
export interface Rope extends Soft, Ends, Pick<Spring, "pullOnly"> {
  /** At rest; longer than the distance, it sags. */
  length?: number;
  /** Of its balls; half the spacing by default. */
  radius?: number;
  /** The stiffness of springs that keep it straight, as a fraction of `stiffness`. */
  bending?: number;
}

/** A soft solid: a block, a ball, an outline in 2D or a closed mesh in 3D. */
export type Jelly = Soft & (Box | Round | Corners | Rings | Triangles);

/** A sheet spanned by `u` and `v`; in 2D, a net. */
export interface Cloth extends Soft {
  /** Where its first ball is. */
  corner: Vector;
  /** One side, from the corner. */
  u: Vector;
  /** The other side, from the corner. */
  v: Vector;
  /** The stiffness of its diagonal springs, as a fraction of `stiffness`. */
  shear?: number;
  /** The stiffness of springs that skip one ball, as a fraction of `stiffness`. */
  bending?: number;
}

/** A closed skin around a gas. */
export interface Balloon extends Soft, Round {
  /** Above the surroundings, at the starting size: force per length in 2D, per area in 3D. */
  pressure?: number;
}

interface RoundRegion extends Pick<Round, "center"> {
  /** Of the region, since `radius` is that of the balls. */
  regionRadius: number;
}

interface Filling extends Surface, Pick<Ball, "velocity" | "pinned"> {
  /** Of its balls. */
  radius: Radii;
  /** How many balls. Left out, the whole region is used. */
  count?: number;
  /** Shaken rows (the default), a close packing, or anywhere. */
  arrangement?: "loose" | "packed" | "random";
  /** The distance between neighbours in a row. By default the largest balls nearly touch. */
  spacing?: number;
  /** The root mean square of a random velocity on top of `velocity`, as in a gas. */
  speed?: number;
  /** Fixes the radii, places and velocities. */
  seed?: number;
}

/** A region full of balls that do not overlap. */
export type Fill = Filling & (Box | RoundRegion | Corners | Rings | Triangles);

/** Adds balls at a steady rate. */
export interface Emitter extends Surface {
  /** The middle of its mouth. */
  position: Vector;
  /** Of its balls. */
  radius: Radii;
  /** Balls a second. */
  rate: number;
  /** Of each new ball, in lengths a second. */
  velocity?: Vector;
  /** Balls appear up to this far from the position, across the velocity. */
  spread?: number;
  /** It stops after this many balls. */
  count?: number;
  /** Fixes the radii and places. */
  seed?: number;
}

/** Pulls every ball towards a point, as a planet does. */
export interface Attractor {
  /** Its centre. */
  position: Vector;
  /** The acceleration is this over the distance squared; a negative one repels. */
  strength: number;
  /** Inside it, the pull falls evenly to zero. */
  radius: number;
}

interface Obstacle extends Surface, Motion, Repeated {
  /** How it starts out turned about the pivot, in radians. */
  rotation?: Spin;
  /** The point that it turns about; its centre by default. */
  pivot?: Vector;
  /** Moves it to and fro. */
  shake?: {
    /** The farthest displacement. */
    amplitude: Vector;
    /** In hertz. */
    frequency: number;
  };
}

interface Plane {
  /** Any point on it. */
  point: Vector;
  /** Points out of the solid. */
  normal: Vector;
}

/** Each kind of obstacle, and its keys. */
export interface Obstacles {
  /** A closed box that keeps things in. */
  container: Obstacle & Box;
  /** A closed round container. */
  bowl: Obstacle & Round;
  /** Solid behind its normal, without end. */
  plane: Obstacle & Plane;
  /** A line or a capsule. */
  segment: Obstacle & Ends & Thick;
  /** Segments that join points in turn. */
  polyline: Obstacle & Corners & Thick;
  /** 2D: a solid outline. */
  polygon: Obstacle & Corners;
  /** A solid box. */
  block: Obstacle & Box;
  /** A solid disc or sphere. */
  peg: Obstacle & Round;
  /** 3D: triangles, solid from both sides. */
  mesh: Obstacle & Triangles;
}
