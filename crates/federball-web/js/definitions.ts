// What goes into a world: the keys of a scene file, in camelCase. Time is in seconds, angles are in radians, y is up.

/// <reference lib="esnext.disposable" preserve="true" />

/** One number for each of the world's dimensions. */
export type Vector = readonly number[] | Float32Array | Float64Array;
/** About z and anticlockwise in 2D; a vector along the axis in 3D. */
export type Spin = number | Vector;
/** One radius, or the smallest and the largest. */
export type Radii = number | readonly number[];

/** How a picture shows a world. */
export type View = Pick<SceneView, "colorBy" | "colorMax" | "theme" | "springs" | "forces" | "yDown">;

/** How something moves. */
export type Motion = Pick<Obstacle, "velocity" | "angularVelocity">;

/** What `setBall` can change. */
export type BallChanges = Partial<Omit<Ball, "repeat">>;

/** Many balls. Vectors lie one after the other, as in `world.positions`. */
export interface BallArrays extends Surface {
  /** The centre of each. */
  position: ArrayLike<number>;
  /** One for all, or one each. */
  radius: number | ArrayLike<number>;
  /** Of each, in lengths a second. */
  velocity?: ArrayLike<number>;
  /** One for all, or one each. Left out, it follows from the density. */
  mass?: number | ArrayLike<number>;
}

/** What `setSpring` can change. */
export type SpringChanges = Omit<Spring, "balls" | "obstacle" | "point">;

/** An obstacle's keys, with the name of its `shape`. The shape is where it was added; see `obstaclePose`. */
export type ObstacleKeys = { [Shape in keyof Obstacles]: Obstacles[Shape] & { shape: Shape } }[keyof Obstacles];

/** What `setObstacle` can change. With the same shape and pivot, it stays where it has moved to. */
export type ObstacleChanges = Partial<Obstacles[keyof Obstacles]>;

/** What a query can find; by default everything. An id that names nothing skips nothing. */
export interface QueryFilter {
  /** Only members of one of these collision groups are found. */
  memberOf?: readonly number[];
  /** Whether balls are found. */
  balls?: boolean;
  /** Whether obstacles are found. */
  obstacles?: boolean;
  /** The id of a ball that is not found. */
  skipBall?: number;
  /** The id of a soft body whose balls are not found. */
  skipBody?: number;
}

type Given<Keys, Names extends keyof Keys> = Keys & Required<Pick<Keys, Names>>;

/** One of the ways to give a region. `Radius` is the key that goes with `center`. */
type Region<Keys extends JellyKeys | FillKeys, Radius extends keyof Keys> =
  | Given<Keys, "min" | "max">
  | Given<Keys, "center" | Radius>
  | Given<Keys, "points">
  | Given<Keys, "rings">
  | Given<Keys, "vertices" | "triangles">;

/** A soft solid: a block, a ball, an outline in 2D or a closed mesh in 3D. */
export type Jelly = Region<JellyKeys, "radius">;

/** A region full of balls that do not overlap. */
export type Fill = (Region<FillKeys, "regionRadius"> | Given<FillKeys, "ends" | "regionRadius">) &
  (Given<FillKeys, "radius"> | Given<FillKeys, "sieve">);

type Mesh = Given<MeshKeys, "vertices" | "triangles">;

// Generated from the grammar in crates/federball-io/src/grammar, down to the next comment like this.

/** A whole scene, as in a scene file. */
export interface Scene {
  /** The scene's name in galleries and windows. */
  title?: string;
  /** What to look for. */
  description?: string;
  /** How long `federball run` runs it by default. */
  seconds?: number;
  /** 2 or 3; 2 by default. */
  dimensions?: 2 | 3;
  /** In lengths a second²; 9.81 down by default. */
  gravity?: Vector;
  /** Every ball's velocity through the air falls at this rate, per second. */
  airDrag?: number;
  /** With it the air presses on the faces of cloth, and in 2D on ropes; 0 by default. */
  airDensity?: number;
  /** The velocity of the air, in lengths a second. */
  wind?: Vector;
  /** A box whose opposite sides are joined. */
  periodic?: Periodic;
  /** How the world is advanced. The defaults need no tuning. */
  solver?: Settings;
  /** How pictures and the playground show the scene. */
  view?: SceneView;
  /** The material of everything that names no other. */
  material?: Material;
  /** Named materials. What one leaves out is taken from `material`. */
  materials?: Record<string, Material>;
  /** Overrides how two materials mix, in the coefficients that it gives. */
  materialPair?: readonly MaterialPair[];
  /** A closed box that keeps things in. */
  container?: readonly Container[];
  /** A closed round container. */
  bowl?: readonly Bowl[];
  /** Solid behind its normal, without end. */
  plane?: readonly Plane[];
  /** A line or a capsule, solid from all sides. */
  segment?: readonly Segment[];
  /** Segments that join points in turn. */
  polyline?: readonly Polyline[];
  /** 2D: a solid outline, convex or not. */
  polygon?: readonly Polygon[];
  /** A solid box. */
  block?: readonly Block[];
  /** A solid disc or sphere. */
  peg?: readonly Peg[];
  /** 3D: triangles, solid from both sides. */
  mesh?: readonly Mesh[];
  /** 3D: a solid cylinder with flat ends, or a tube. */
  cylinder?: readonly Cylinder[];
  /** 3D: a solid cone with flat ends, or a funnel. */
  cone?: readonly Cone[];
  /** A solid disc or sphere. */
  ball?: readonly Ball[];
  /** A spring between two balls, which then do not collide with each other, or from a ball to an obstacle. */
  spring?: readonly Spring[];
  /** Joins two balls or bodies at a point, about which they turn. Forces are torques, and lengths are angles. */
  hinge?: readonly BallHinge[];
  /** Pulls every ball towards a point, as a planet does. */
  attractor?: readonly Attractor[];
  /** Adds balls at a steady rate. */
  emitter?: readonly Emitter[];
  /** Removes the balls whose centre enters it. */
  sink?: readonly Box[];
  /** A box of still liquid, with its surface on top. */
  fluid?: readonly Fluid[];
  /** Fills a region with balls that do not overlap. */
  fill?: readonly Fill[];
  /** A soft solid that fills a region, or a `rigid` one. */
  jelly?: readonly Jelly[];
  /** A sheet spanned by u and v, or in the shape of a mesh; in 2D, a net. */
  cloth?: readonly Cloth[];
  /** A closed skin around a gas. */
  balloon?: readonly Balloon[];
  /** A chain, or with `bending` a rope or a rod. */
  rope?: readonly Rope[];
  /** Fuses balls into one rigid body, which starts with their momenta. */
  clump?: readonly Clump[];
}

/** How the world is advanced. The defaults need no tuning. */
export interface Settings {
  /** Textbook is the simplest method, flaws included. */
  method?: "robust" | "textbook";
  /** The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default. */
  overlap?: number;
  /** A fixed number of substeps a frame. Left out, the engine chooses. */
  substeps?: number;
  /** The cap on the engine's choice; 2048 by default. */
  maxSubsteps?: number;
  /** Whether resting balls sleep. They do by default, but never on the GPU. */
  sleep?: boolean;
  /** Whether the world's `events` list each collision. */
  impactEvents?: boolean;
  /** Whether they list the start and the end of each touch, and not only at sensors. */
  touchEvents?: boolean;
}

/** Where two meet, friction is their geometric mean, and of the other coefficients the larger holds. */
export interface Material {
  /** Mass per area in 2D, per volume in 3D; 1 by default. */
  density?: number;
  /** The speed of parting over the speed of approach, from 0 to 1; 0.3 by default. */
  restitution?: number;
  /** Coulomb's coefficient; 0.3 by default. */
  friction?: number;
  /** The share of its slip that an impact turns round, if friction allows; 0 by default. */
  tangentialRestitution?: number;
  /** The torque that resists rolling, over normal force times radius. */
  rollingFriction?: number;
  /** Force per length: what touches pulls with this times the reduced radius. */
  cohesion?: number;
}

/** A box along the axes. */
export interface Box {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
}

/** A solid disc or sphere. */
export interface Ball extends Surface {
  /** Its centre. */
  position: Vector;
  /** 0, with a mass, makes a bare mass point that collides with nothing. */
  radius: number;
  /** In lengths a second. */
  velocity?: Vector;
  /** In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D. */
  angularVelocity?: Spin;
  /** Left out, it follows from the density. */
  mass?: number;
  /** How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn. */
  rotation?: Spin;
  /** Multiplies what gravity and attractors do to it; 1 by default. */
  gravityScale?: number;
  /** Added to the world's `airDrag` for this ball. */
  drag?: number;
  /** Any whole number of yours, from 0. The engine only carries it. */
  userData?: number;
  /** A pinned ball keeps its velocity and its spin, whatever pushes it. */
  pinned?: boolean;
  /** Lays out copies on a grid. */
  repeat?: Repeat;
}

/** A spring between two balls, which then do not collide with each other, or from a ball to an obstacle. */
export interface Spring extends Elastic {
  /** Its two ends, or with `obstacle` one: each a ball's id, or a point for the nearest ball. */
  balls: readonly (number | Vector)[];
  /** The id of an obstacle that carries its other end along. */
  obstacle?: number;
  /** With `obstacle`: where that end starts. */
  point?: Vector;
  /** Force per length; per length squared under the quadratic law. */
  stiffness?: number;
  /** Instead of `stiffness`: the rate in hertz at which its two balls alone would ring. */
  frequency?: number;
  /** At rest. Left out, it is the starting distance. */
  length?: number;
  /** A string: it goes slack instead of pushing. */
  pullOnly?: boolean;
  /** Makes its length swing. */
  muscle?: Muscle;
}

/** A chain, or with `bending` a rope or a rod. */
export interface Rope extends Soft {
  /** One end. */
  from: Vector;
  /** The other end. */
  to: Vector;
  /** At rest. Longer than the distance between its ends, it starts out sagging. */
  length?: number;
  /** Of its balls; half the spacing by default. */
  radius?: number;
  /** The stiffness of springs that keep it straight, as a fraction of `stiffness`. */
  bending?: number;
  /** E·I, force times length squared: it resists gentle curves as a beam does. */
  bendingStiffness?: number;
  /** A string: it goes slack instead of pushing. */
  pullOnly?: boolean;
}

/** A sheet spanned by u and v, or in the shape of a mesh; in 2D, a net. */
export interface Cloth extends Soft {
  /** Where its first ball is. */
  corner?: Vector;
  /** One side, from the corner. */
  u?: Vector;
  /** The other side, from the corner. */
  v?: Vector;
  /** The stiffness of its diagonal springs, as a fraction of `stiffness`. */
  shear?: number;
  /** The stiffness of springs that skip one ball, as a fraction of `stiffness`. */
  bending?: number;
  /** In 3D, force times length: it resists gentle curves as a plate does. */
  bendingStiffness?: number;
  /** The corners of a mesh that is written out. */
  vertices?: readonly Vector[];
  /** With `vertices`: three places in that list each, counted from 0. */
  triangles?: readonly Vector[];
  /** Multiplies its coordinates. */
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
}

/** A closed skin around a gas. */
export interface Balloon extends Soft {
  /** Its centre. */
  center: Vector;
  /** How far its balls are from the centre. */
  radius: number;
  /** Above the surroundings, at the starting size: force per length in 2D, per area in 3D. */
  pressure?: number;
}

/** Fuses balls into one rigid body, which starts with their momenta. */
export interface Clump {
  /** The ids of its balls, which may overlap. */
  balls: readonly number[];
}

/** Adds a clump in the place of each ball, turned at random and scaled to fit in that. */
export interface ClumpShape {
  /** Of its balls, in any unit; at most 16. */
  centers: readonly Vector[];
  /** In the same unit: one for all, or one for each. */
  radii: number | readonly number[];
}

/** Joins two balls or bodies at a point, about which they turn. Forces are torques, and lengths are angles. */
export interface BallHinge {
  /** A ball of each party: its id, or a point for the nearest ball. The parties then do not collide. */
  balls: readonly (number | Vector)[];
  /** Where it is; at the centre of the second ball by default. */
  point?: Vector;
  /** 3D: what it turns about; z by default. */
  axis?: Vector;
  /** A constant force along the axis. */
  force?: number;
  /** Of a spring that pulls it to position 0, as force per length. */
  stiffness?: number;
  /** Force per speed. */
  damping?: number;
  /** The lowest and the highest position. It stops there without a bounce. */
  limits?: Vector;
  /** Drives it. */
  motor?: Motor;
  /** How far it has moved from where it is at rest; 0 by default. */
  position?: number;
}

/** An obstacle's motion from a set time on. */
export interface Cue {
  /** The world's time, in seconds. What the other keys leave out stops then. */
  time: number;
  /** In lengths a second. */
  velocity?: Vector;
  /** In radians a second. */
  angularVelocity?: Spin;
  /** A conveyor: its surface slides along itself, in lengths a second. */
  surfaceVelocity?: Vector;
  /** Moves it to and fro, from where it is. */
  shake?: CueShake;
  /** With a `mass`, in the place of the velocities and the shake. */
  motor?: Motor;
}

/** A box of still liquid, with its surface on top. */
export interface Fluid {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
  /** Mass per area in 2D, per volume in 3D. The lift is the weight of what is displaced. */
  density: number;
  /** As `airDrag`, times the share of a ball that is under the surface. */
  drag?: number;
  /** Such as "#ff8800". Left out, pictures choose one. */
  color?: string;
}

/** A box whose opposite sides are joined. */
export interface Periodic {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
  /** Those along which it repeats; all by default. */
  axes?: readonly ("x" | "y" | "z")[];
  /** Per second: the image above moves along x at this rate times the height. */
  shearRate?: number;
  /** How far the image above has moved so far. */
  shearOffset?: number;
}

/** Overrides how two materials mix, in the coefficients that it gives. */
export interface MaterialPair {
  /** Two names of the world's `materials`, or "default". */
  materials: readonly string[];
  /** In the place of the larger of theirs. */
  restitution?: number;
  /** In the place of the geometric mean of theirs. */
  friction?: number;
  /** In the place of the larger of theirs. */
  rollingFriction?: number;
}

/** Drives it. */
export interface Motor {
  /** What it tries to keep, per second. At 0 it is a brake. */
  speed: number;
  /** Its strongest force. Left out, only the limits stop it. */
  maxForce?: number;
}

/** Adds balls at a steady rate. */
export interface Emitter extends Surface {
  /** The middle of its mouth. */
  position: Vector;
  /** Of its balls: one number, or the smallest and the largest. */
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
  /** How much of the wait for its first ball has passed, from 0 to 1. */
  phase?: number;
  /** It passes over this many of the radii and places that its seed gives. */
  skip?: number;
  /** Adds a clump in the place of each ball, turned at random and scaled to fit in that. */
  clump?: ClumpShape;
  /** How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn. */
  rotation?: Spin;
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

/** Each kind of obstacle. */
export interface Obstacles {
  /** A closed box that keeps things in. */
  container: Container;
  /** A closed round container. */
  bowl: Bowl;
  /** Solid behind its normal, without end. */
  plane: Plane;
  /** A line or a capsule, solid from all sides. */
  segment: Segment;
  /** Segments that join points in turn. */
  polyline: Polyline;
  /** 2D: a solid outline, convex or not. */
  polygon: Polygon;
  /** A solid box. */
  block: Block;
  /** A solid disc or sphere. */
  peg: Peg;
  /** 3D: triangles, solid from both sides. */
  mesh: Mesh;
  /** 3D: a solid cylinder with flat ends, or a tube. */
  cylinder: Cylinder;
  /** 3D: a solid cone with flat ends, or a funnel. */
  cone: Cone;
}

/** How pictures and the playground show the scene. */
interface SceneView {
  /** What the colours show; "ball" by default. */
  colorBy?: "ball" | "speed" | "pressure" | "strain";
  /** The value at the top of the colour ramp. Left out, it follows the world. */
  colorMax?: number;
  /** The palette; "dark" by default. */
  theme?: "dark" | "light";
  /** Shows every spring, coloured by its strain. */
  springs?: boolean;
  /** Shows force chains. */
  forces?: boolean;
  /** The lowest corner of what the camera shows. Left out, it fits the world. */
  min?: Vector;
  /** The highest corner of what the camera shows. */
  max?: Vector;
  /** 2D: shows y downwards, as on a screen. Give a `gravity` to match. */
  yDown?: boolean;
  /** 3D: the camera's turn about the vertical, in radians. */
  yaw?: number;
  /** 3D: how far the camera looks down, in radians. */
  pitch?: number;
}

/** What balls, bodies and obstacles all have. */
interface Surface {
  /** The name of one of the world's `materials`. */
  material?: string;
  /** Such as "#ff8800". Left out, pictures choose one. */
  color?: string;
  /** Its collision groups, from 0 to 31; [0] by default. */
  memberOf?: readonly number[];
  /** The groups that it collides with; all by default. */
  collidesWith?: readonly number[];
}

/** What a spring has on its own or in a soft body. */
interface Elastic {
  /** How the force grows with the elongation; Hooke's law by default. */
  law?: "hooke" | "quadratic";
  /** Inner friction: force per speed at which the ends part. */
  damping?: number;
  /** Instead of `damping`: at 1, two balls alone just fail to ring. */
  dampingRatio?: number;
  /** A surrounding medium: force on each end per speed of that end. */
  drag?: number;
  /** Weakens the other springs of its ends as it stretches; a textbook rule of thumb. */
  stabilization?: number;
  /** It breaks when stretched by more than this fraction. */
  breakStrain?: number;
  /** It breaks when a spring pulls with more than this force. */
  breakForce?: number;
  /** It gives for good when stretched or squeezed by more than this fraction. */
  yieldStrain?: number;
}

/** What every soft body has. */
interface Soft extends Surface, Elastic {
  /** About how far apart its balls are. Left out, it follows from the size. */
  spacing?: number;
  /** Of each spring. Left out, it gives by a few percent under its own weight. */
  stiffness?: number;
  /** Of the whole body. Left out, it follows from the density. */
  mass?: number;
  /** In lengths a second. */
  velocity?: Vector;
  /** In radians a second, about its centre of mass: a number in 2D, a vector in 3D. */
  angularVelocity?: Spin;
  /** Which balls are pinned: a part by name, or those nearest to points. */
  pin?: "start" | "ends" | "corners" | "edges" | "top" | "bottom" | "left" | "right" | readonly Vector[];
}

/** A soft solid that fills a region, or a `rigid` one. */
interface JellyKeys extends Soft {
  /** With `center`: its radius. */
  radius?: number;
  /** Makes the same balls and skin one rigid body, with no springs. */
  rigid?: boolean;
  /** The lowest corner of a box. */
  min?: Vector;
  /** The highest corner of a box. */
  max?: Vector;
  /** The centre of a disc or a sphere. */
  center?: Vector;
  /** 2D: the corners of a polygon. */
  points?: readonly Vector[];
  /** 2D: several polygons. One inside another is a hole. */
  rings?: readonly (readonly Vector[])[];
  /** The corners of a mesh that is written out. */
  vertices?: readonly Vector[];
  /** With `vertices`: three places in that list each, counted from 0. */
  triangles?: readonly Vector[];
  /** Multiplies its coordinates. */
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
}

/** Fills a region with balls that do not overlap. */
interface FillKeys extends Surface {
  /** Of its balls: one number, or the smallest and the largest. It needs this or a `sieve`. */
  radius?: Radii;
  /** Spreads the radii as Gauss's curve, within `radius`. */
  normal?: Normal;
  /** Spreads the logarithms of the radii as Gauss's curve, within `radius`. */
  lognormal?: Lognormal;
  /** Openings (diameters), each with the share of the mass that passes it. */
  sieve?: readonly Vector[];
  /** 3D: the centres of the ends of a cylinder or a cone. */
  ends?: readonly Vector[];
  /** With `center` or `ends`: the radius of the region, or of a cone at each end. */
  regionRadius?: number | Vector;
  /** How many balls. Left out, the whole region is used. */
  count?: number;
  /** Shaken rows (the default), a close packing, or anywhere. */
  arrangement?: "loose" | "packed" | "random";
  /** The distance between neighbours in a row. By default the largest balls nearly touch. */
  spacing?: number;
  /** Of every ball, in lengths a second. */
  velocity?: Vector;
  /** The root mean square of a random velocity on top of that, as in a gas. */
  speed?: number;
  /** Fixes the radii, places and velocities. */
  seed?: number;
  /** The lowest corner of a box. */
  min?: Vector;
  /** The highest corner of a box. */
  max?: Vector;
  /** The centre of a disc or a sphere. */
  center?: Vector;
  /** 2D: the corners of a polygon. */
  points?: readonly Vector[];
  /** 2D: several polygons. One inside another is a hole. */
  rings?: readonly (readonly Vector[])[];
  /** The corners of a mesh that is written out. */
  vertices?: readonly Vector[];
  /** With `vertices`: three places in that list each, counted from 0. */
  triangles?: readonly Vector[];
  /** Multiplies its coordinates. */
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
  /** Adds a clump in the place of each ball, turned at random and scaled to fit in that. */
  clump?: ClumpShape;
  /** How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn. */
  rotation?: Spin;
  /** A pinned ball keeps its velocity and its spin, whatever pushes it. */
  pinned?: boolean;
}

/** Spreads the radii as Gauss's curve, within `radius`. */
interface Normal {
  /** The radius at its peak. */
  mean: number;
  /** Of the radius. */
  deviation: number;
}

/** Spreads the logarithms of the radii as Gauss's curve, within `radius`. */
interface Lognormal {
  /** The radius at its peak. */
  median: number;
  /** Of the radius's natural logarithm. */
  deviation: number;
}

/** Makes its length swing. */
interface Muscle {
  /** As a fraction of the length, from 0 to 1. */
  amplitude: number;
  /** In hertz. */
  frequency: number;
  /** In turns: 0.5 is the opposite beat. */
  phase?: number;
}

/** Moves it to and fro. */
interface Shake {
  /** The farthest displacement. */
  amplitude: Vector;
  /** In hertz. */
  frequency: number;
  /** In turns: at 0.25 it starts at its farthest displacement. */
  phase?: number;
}

/** Moves it to and fro, from where it is. */
interface CueShake {
  /** The farthest displacement. */
  amplitude: Vector;
  /** In hertz. */
  frequency: number;
}

/** It turns about its `pivot`. Forces are then torques, and lengths are angles in radians. */
interface Hinge {
  /** 3D: what it turns about; z by default. */
  axis?: Vector;
  /** A constant force along the axis. */
  force?: number;
  /** Of a spring that pulls it to position 0, as force per length. */
  stiffness?: number;
  /** Force per speed. */
  damping?: number;
  /** The lowest and the highest position. It stops there without a bounce. */
  limits?: Vector;
  /** Drives it. */
  motor?: Motor;
  /** How far it has moved from where it is at rest; 0 by default. */
  position?: number;
}

/** It slides along an axis. */
interface Slider {
  /** What it slides along. */
  axis: Vector;
  /** A constant force along the axis. */
  force?: number;
  /** Of a spring that pulls it to position 0, as force per length. */
  stiffness?: number;
  /** Force per speed. */
  damping?: number;
  /** The lowest and the highest position. It stops there without a bounce. */
  limits?: Vector;
  /** Drives it. */
  motor?: Motor;
  /** How far it has moved from where it is at rest; 0 by default. */
  position?: number;
}

/** Lays out copies on a grid. */
interface Repeat {
  /** Copies along each axis. */
  count: Vector;
  /** The distance between copies along each axis. */
  step: Vector;
  /** Added to every second row, counted along y, as on a Galton board. */
  stagger?: Vector;
}

/** What every obstacle has. */
interface Obstacle extends Surface {
  /** In lengths a second. */
  velocity?: Vector;
  /** In radians a second, anticlockwise about the pivot: a number in 2D, a vector in 3D. */
  angularVelocity?: Spin;
  /** How it starts out turned about the pivot, in radians; in 3D, the axis times the angle. */
  rotation?: Spin;
  /** The point that it turns about; its centre by default. */
  pivot?: Vector;
  /** Moves it to and fro. */
  shake?: Shake;
  /** A conveyor: its surface slides along itself, in lengths a second. */
  surfaceVelocity?: Vector;
  /** It then feels gravity and balls, and needs a `hinge` or a `slider`. */
  mass?: number;
  /** It turns about its `pivot`. Forces are then torques, and lengths are angles in radians. */
  hinge?: Hinge;
  /** It slides along an axis. */
  slider?: Slider;
  /** Its motions from set times on, in their order. */
  schedule?: readonly Cue[];
  /** A bumper: it adds this speed to the rebound of a free ball or a rigid body. */
  kick?: number;
  /** A sensor stops nothing, and lists the balls that enter and leave it in the `events`. */
  sensor?: boolean;
  /** Lays out copies on a grid. */
  repeat?: Repeat;
}

/** A closed box that keeps things in. */
interface Container extends Obstacle {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
}

/** A closed round container. */
interface Bowl extends Obstacle {
  /** Its centre. */
  center: Vector;
  /** Its radius. */
  radius: number;
}

/** Solid behind its normal, without end. */
interface Plane extends Obstacle {
  /** Any point on it. */
  point: Vector;
  /** Points out of the solid. */
  normal: Vector;
}

/** A line or a capsule, solid from all sides. */
interface Segment extends Obstacle {
  /** One end. */
  from: Vector;
  /** The other end. */
  to: Vector;
  /** Half its thickness; 0 by default. */
  radius?: number;
}

/** Segments that join points in turn. */
interface Polyline extends Obstacle {
  /** Its corners, in order. */
  points: readonly Vector[];
  /** Half its thickness; 0 by default. */
  radius?: number;
}

/** 2D: a solid outline, convex or not. */
interface Polygon extends Obstacle {
  /** Its corners, in order. */
  points: readonly Vector[];
}

/** A solid box. */
interface Block extends Obstacle {
  /** The lowest corner. */
  min: Vector;
  /** The highest corner. */
  max: Vector;
}

/** A solid disc or sphere. */
interface Peg extends Obstacle {
  /** Its centre. */
  center: Vector;
  /** Its radius. */
  radius: number;
}

/** 3D: triangles, solid from both sides. */
interface MeshKeys extends Obstacle {
  /** The corners of a mesh that is written out. */
  vertices?: readonly Vector[];
  /** With `vertices`: three places in that list each, counted from 0. */
  triangles?: readonly Vector[];
  /** Multiplies its coordinates. */
  scale?: number;
  /** Instead of `scale`: its longest side. */
  size?: number;
  /** Moves its middle here. */
  position?: Vector;
}

/** 3D: a solid cylinder with flat ends, or a tube. */
interface Cylinder extends Obstacle {
  /** One end. */
  from: Vector;
  /** The other end. */
  to: Vector;
  /** Its radius. */
  radius: number;
  /** Only its thin side, open at the ends and solid from within and without. */
  hollow?: boolean;
}

/** 3D: a solid cone with flat ends, or a funnel. */
interface Cone extends Obstacle {
  /** One end. */
  from: Vector;
  /** The other end. */
  to: Vector;
  /** At `from` and at `to`; one may be 0. */
  radius: Vector;
  /** Only its thin side, open at the ends and solid from within and without. */
  hollow?: boolean;
}

// End of what is generated.
