//! The keys of joints, conveyors and schedules.

use super::Kind::{self, *};
use super::keys::{SHAKE, VECTOR};
use super::{Key, optional, required};

pub(super) const MECHANISM: &[Key] = &[
    SURFACE_VELOCITY,
    optional("mass", Number, "It then feels gravity and balls, and needs a `hinge` or a `slider`."),
    optional(
        "hinge",
        Table(&[&[HINGE_AXIS], JOINT]),
        "It turns about its `pivot`. Forces are then torques, and lengths are angles in radians.",
    ),
    optional(
        "slider",
        Table(&[&[required("axis", VECTOR, "What it slides along.")], JOINT]),
        "It slides along an axis.",
    ),
    optional("schedule", Tables(&[CUE]), "Its motions from set times on, in their order."),
];

const SURFACE_VELOCITY: Key =
    optional("surface_velocity", VECTOR, "A conveyor: its surface slides along itself, in lengths a second.");

const HINGE_AXIS: Key = optional("axis", VECTOR, "3D: what it turns about; z by default.");

const MOTOR: Kind = Table(&[&[
    required("speed", Number, "What it tries to keep, per second. At 0 it is a brake."),
    optional("max_force", Number, "Its strongest force. Left out, only the limits stop it."),
]]);

const CUE: &[Key] = &[
    required("time", Number, "The world's time, in seconds. What the other keys leave out stops then."),
    optional("velocity", VECTOR, "In lengths a second."),
    optional("angular_velocity", Spin, "In radians a second."),
    SURFACE_VELOCITY,
    optional("shake", Table(&[SHAKE]), "Moves it to and fro, from where it is."),
    optional("motor", MOTOR, "With a `mass`, in the place of the velocities and the shake."),
];

pub(super) const HINGE: &[Key] = &[
    required(
        "balls",
        Tuple(2, &OneOrList(&Count, &VECTOR)),
        "A ball of each party: its id, or a point for the nearest ball. The parties then do not collide.",
    ),
    optional("point", VECTOR, "Where it is; at the centre of the second ball by default."),
    HINGE_AXIS,
];

pub(super) const JOINT: &[Key] = &[
    optional("force", Number, "A constant force along the axis."),
    optional("stiffness", Number, "Of a spring that pulls it to position 0, as force per length."),
    optional("damping", Number, "Force per speed."),
    optional("limits", Tuple(2, &Number), "The lowest and the highest position. It stops there without a bounce."),
    optional("motor", MOTOR, "Drives it."),
    optional("position", Number, "How far it has moved from where it is at rest; 0 by default."),
];
