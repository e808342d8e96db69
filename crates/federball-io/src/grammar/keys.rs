//! Every key of a scene file.

use super::Kind::{self, *};
use super::fluid_keys::FLUID;
use super::joint_keys::{HINGE, JOINT, MECHANISM};
use super::material_keys::{MATERIAL, MATERIAL_PAIR};
use super::{Key, Keys, body_keys, optional, required};

pub(super) const VECTOR: Kind = PerAxis(&Number);
pub(super) const POINTS: Kind = List(&VECTOR);
/// One number, or the smallest and the largest.
pub(super) const RANGE: Kind = OneOrList(&Number, &Tuple(2, &Number));

pub(super) const SCENE: Keys = &[SETTINGS, OBSTACLES, CONTENTS, body_keys::BODIES];

pub(crate) const SETTINGS: &[Key] = &[
    optional("title", Text, "The scene's name in galleries and windows."),
    optional("description", Text, "What to look for."),
    optional("seconds", Positive, "How long `federball run` runs it by default."),
    optional("dimensions", Count, "2 or 3; 2 by default."),
    optional("gravity", VECTOR, "In lengths a second²; 9.81 down by default."),
    optional("air_drag", Number, "Every ball's velocity through the air falls at this rate, per second."),
    optional("air_density", Number, "With it the air presses on the faces of cloth, and in 2D on ropes; 0 by default."),
    optional("wind", VECTOR, "The velocity of the air, in lengths a second."),
    optional("periodic", Table(&[CORNERS, PERIODIC]), "A box whose opposite sides are joined."),
    optional("solver", Table(&[SOLVER]), "How the world is advanced. The defaults need no tuning."),
    optional("view", Table(&[VIEW]), "How pictures and the playground show the scene."),
    optional("material", Table(&[MATERIAL]), "The material of everything that names no other."),
    optional("materials", Named(&[MATERIAL]), "Named materials. What one leaves out is taken from `material`."),
    optional(
        "material_pair",
        Tables(&[MATERIAL_PAIR]),
        "Overrides how two materials mix, in the coefficients that it gives.",
    ),
];

const PERIODIC: &[Key] = &[
    optional("axes", List(&Choice(&["x", "y", "z"])), "Those along which it repeats; all by default."),
    optional("shear_rate", Number, "Per second: the image above moves along x at this rate times the height."),
    optional("shear_offset", Number, "How far the image above has moved so far."),
];

const SOLVER: &[Key] = &[
    optional("method", Choice(&["robust", "textbook"]), "Textbook is the simplest method, flaws included."),
    optional("overlap", Number, "The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default."),
    optional("substeps", Count, "A fixed number of substeps a frame. Left out, the engine chooses."),
    optional("max_substeps", Count, "The cap on the engine's choice; 2048 by default."),
    optional("sleep", Flag, "Whether resting balls sleep. They do by default, but never on the GPU."),
    optional("impact_events", Flag, "Whether the world's `events` list each collision."),
    optional("touch_events", Flag, "Whether they list the start and the end of each touch, and not only at sensors."),
];

const VIEW: &[Key] = &[
    optional(
        "color_by",
        Choice(&["ball", "speed", "pressure", "strain"]),
        "What the colours show; \"ball\" by default.",
    ),
    optional("color_max", Positive, "The value at the top of the colour ramp. Left out, it follows the world."),
    optional("theme", Choice(&["dark", "light"]), "The palette; \"dark\" by default."),
    optional("springs", Flag, "Shows every spring, coloured by its strain."),
    optional("forces", Flag, "Shows force chains."),
    optional("min", VECTOR, "The lowest corner of what the camera shows. Left out, it fits the world."),
    optional("max", VECTOR, "The highest corner of what the camera shows."),
    optional("y_down", Flag, "2D: shows y downwards, as on a screen. Give a `gravity` to match."),
    optional("yaw", Number, "3D: the camera's turn about the vertical, in radians."),
    optional("pitch", Number, "3D: how far the camera looks down, in radians."),
];

/// What balls, bodies and obstacles all have.
pub(super) const SURFACE: &[Key] = &[
    optional("material", Text, "The name of one of the world's `materials`."),
    optional("color", Color, "Such as \"#ff8800\". Left out, pictures choose one."),
    optional("member_of", List(&Count), "Its collision groups, from 0 to 31; [0] by default."),
    optional("collides_with", List(&Count), "The groups that it collides with; all by default."),
];

pub(super) const CORNERS: &[Key] =
    &[required("min", VECTOR, "The lowest corner."), required("max", VECTOR, "The highest corner.")];

const REPEAT: &[Key] = &[optional(
    "repeat",
    Table(&[&[
        required("count", PerAxis(&Count), "Copies along each axis."),
        required("step", VECTOR, "The distance between copies along each axis."),
        optional("stagger", VECTOR, "Added to every second row, counted along y, as on a Galton board."),
    ]]),
    "Lays out copies on a grid.",
)];

const MOTION: &[Key] = &[
    optional("velocity", VECTOR, "In lengths a second."),
    optional(
        "angular_velocity",
        Spin,
        "In radians a second, anticlockwise about the pivot: a number in 2D, a vector in 3D.",
    ),
    optional(
        "rotation",
        Spin,
        "How it starts out turned about the pivot, in radians; in 3D, the axis times the angle.",
    ),
    optional("pivot", VECTOR, "The point that it turns about; its centre by default."),
    optional(
        "shake",
        Table(&[SHAKE, &[optional("phase", Number, "In turns: at 0.25 it starts at its farthest displacement.")]]),
        "Moves it to and fro.",
    ),
];

pub(super) const SHAKE: &[Key] =
    &[required("amplitude", VECTOR, "The farthest displacement."), required("frequency", Number, "In hertz.")];

const TRIGGER: &[Key] = &[
    optional("kick", Number, "A bumper: it adds this speed to the rebound of a free ball or a rigid body."),
    optional("sensor", Flag, "A sensor stops nothing, and lists the balls that enter and leave it in the `events`."),
];

const ROUND: &[Key] = &[required("center", VECTOR, "Its centre."), required("radius", Number, "Its radius.")];
const THICKNESS: &[Key] = &[optional("radius", Number, "Half its thickness; 0 by default.")];
const PLANE: &[Key] =
    &[required("point", VECTOR, "Any point on it."), required("normal", VECTOR, "Points out of the solid.")];
pub(super) const ENDS: &[Key] = &[required("from", VECTOR, "One end."), required("to", VECTOR, "The other end.")];
const PATH: &[Key] = &[required("points", POINTS, "Its corners, in order.")];

/// Triangles from a file or written out, and where they go.
pub(super) const MODEL: &[Key] = &[
    optional("file", Text, "An OBJ or STL file (for a 2D region, an SVG file), relative to the scene file."),
    optional("vertices", POINTS, "The corners of a mesh that is written out."),
    optional("triangles", List(&Tuple(3, &Count)), "With `vertices`: three places in that list each, counted from 0."),
    optional("scale", Positive, "Multiplies its coordinates."),
    optional("size", Positive, "Instead of `scale`: its longest side."),
    optional("position", VECTOR, "Moves its middle here."),
];

macro_rules! obstacle {
    ($name:literal, $($shape:ident)+, $doc:literal) => {
        optional($name, Tables(&[$($shape,)+ MOTION, MECHANISM, TRIGGER, SURFACE, REPEAT]), $doc)
    };
}

pub(crate) const OBSTACLES: &[Key] = &[
    obstacle!("container", CORNERS, "A closed box that keeps things in."),
    obstacle!("bowl", ROUND, "A closed round container."),
    obstacle!("plane", PLANE, "Solid behind its normal, without end."),
    obstacle!("segment", ENDS THICKNESS, "A line or a capsule, solid from all sides."),
    obstacle!("polyline", PATH THICKNESS, "Segments that join points in turn."),
    obstacle!("polygon", PATH, "2D: a solid outline, convex or not."),
    obstacle!("block", CORNERS, "A solid box."),
    obstacle!("peg", ROUND, "A solid disc or sphere."),
    obstacle!("mesh", MODEL, "3D: triangles, solid from both sides."),
];

const CONTENTS: &[Key] = &[
    optional("ball", Tables(&[BALL, PINNED, SURFACE, REPEAT]), "A solid disc or sphere."),
    optional("balls", Tables(&[TABLE, PINNED, SURFACE]), "Many balls, from a table."),
    optional(
        "spring",
        Tables(&[SPRING, SPRING_OPTIONS]),
        "A spring between two balls, which then do not collide with each other, or from a ball to an obstacle.",
    ),
    optional(
        "hinge",
        Tables(&[HINGE, JOINT]),
        "Joins two balls or bodies at a point, about which they turn. Forces are torques, and lengths are angles.",
    ),
    optional("attractor", Tables(&[ATTRACTOR]), "Pulls every ball towards a point, as a planet does."),
    optional("emitter", Tables(&[EMITTER, COPIES, SURFACE]), "Adds balls at a steady rate."),
    optional("sink", Tables(&[CORNERS]), "Removes the balls whose centre enters it."),
    optional("fluid", Tables(&[CORNERS, FLUID]), "A box of still liquid, with its surface on top."),
];

const BALL: &[Key] = &[
    required("position", VECTOR, "Its centre."),
    required("radius", Number, "0, with a mass, makes a bare mass point that collides with nothing."),
    optional("velocity", VECTOR, "In lengths a second."),
    optional(
        "angular_velocity",
        Spin,
        "In radians a second, anticlockwise: a number in 2D, a vector along the axis in 3D.",
    ),
    optional("mass", Number, "Left out, it follows from the density."),
    ROTATION,
    optional("gravity_scale", Number, "Multiplies what gravity and attractors do to it; 1 by default."),
    optional("drag", Number, "Added to the world's `air_drag` for this ball."),
    optional("user_data", Seed, "Any whole number of yours, from 0. The engine only carries it."),
];

const ROTATION: Key = optional(
    "rotation",
    Spin,
    "How a ball is turned, in radians; in 3D, the axis times the angle. Left out, it is neither followed nor drawn.",
);

/// What fills and emitters share.
pub(super) const COPIES: &[Key] = &[
    optional(
        "clump",
        Table(&[&[
            required("centers", POINTS, "Of its balls, in any unit; at most 16."),
            required("radii", OneOrList(&Number, &List(&Number)), "In the same unit: one for all, or one for each."),
        ]]),
        "Adds a clump in the place of each ball, turned at random and scaled to fit in that.",
    ),
    ROTATION,
];

pub(super) const PINNED: &[Key] =
    &[optional("pinned", Flag, "A pinned ball keeps its velocity and its spin, whatever pushes it.")];
const TABLE: &[Key] = &[required("file", Text, "A CSV file with position and radius, relative to the scene file.")];

const SPRING: &[Key] = &[
    required(
        "balls",
        List(&OneOrList(&Count, &VECTOR)),
        "Its two ends, or with `obstacle` one: each a ball's id, or a point for the nearest ball.",
    ),
    optional("obstacle", Count, "The id of an obstacle that carries its other end along."),
    optional("point", VECTOR, "With `obstacle`: where that end starts."),
    optional("stiffness", Number, "Force per length; per length squared under the quadratic law."),
    optional("frequency", Number, "Instead of `stiffness`: the rate in hertz at which its two balls alone would ring."),
    optional("length", Number, "At rest. Left out, it is the starting distance."),
    optional("pull_only", Flag, "A string: it goes slack instead of pushing."),
    optional(
        "muscle",
        Table(&[&[
            required("amplitude", Number, "As a fraction of the length, from 0 to 1."),
            required("frequency", Number, "In hertz."),
            optional("phase", Number, "In turns: 0.5 is the opposite beat."),
        ]]),
        "Makes its length swing.",
    ),
];

/// What a spring has on its own or in a soft body.
pub(super) const SPRING_OPTIONS: &[Key] = &[
    optional(
        "law",
        Choice(&["hooke", "quadratic"]),
        "How the force grows with the elongation; Hooke's law by default.",
    ),
    optional("damping", Number, "Inner friction: force per speed at which the ends part."),
    optional("damping_ratio", Number, "Instead of `damping`: at 1, two balls alone just fail to ring."),
    optional("drag", Number, "A surrounding medium: force on each end per speed of that end."),
    optional(
        "stabilization",
        Number,
        "Weakens the other springs of its ends as it stretches; a textbook rule of thumb.",
    ),
    optional("break_strain", Number, "It breaks when stretched by more than this fraction."),
    optional("break_force", Number, "It breaks when a spring pulls with more than this force."),
    optional("yield_strain", Number, "It gives for good when stretched or squeezed by more than this fraction."),
];

const ATTRACTOR: &[Key] = &[
    required("position", VECTOR, "Its centre."),
    required("strength", Number, "The acceleration is this over the distance squared; a negative one repels."),
    required("radius", Number, "Inside it, the pull falls evenly to zero."),
];

const EMITTER: &[Key] = &[
    required("position", VECTOR, "The middle of its mouth."),
    required("radius", RANGE, "Of its balls: one number, or the smallest and the largest."),
    required("rate", Number, "Balls a second."),
    optional("velocity", VECTOR, "Of each new ball, in lengths a second."),
    optional("spread", Number, "Balls appear up to this far from the position, across the velocity."),
    optional("count", Count, "It stops after this many balls."),
    optional("seed", Seed, "Fixes the radii and places."),
    optional("phase", Number, "How much of the wait for its first ball has passed, from 0 to 1."),
    optional("skip", Seed, "It passes over this many of the radii and places that its seed gives."),
];
