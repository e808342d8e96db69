//! The keys of obstacles that give way, and of conveyors.

use super::Kind::*;
use super::keys::VECTOR;
use super::{Key, optional, required};

pub(super) const MECHANISM: &[Key] = &[
    optional("surface_velocity", VECTOR, "A conveyor: its surface slides along itself, in lengths a second."),
    optional("mass", Number, "It then feels gravity and balls, and needs a `hinge` or a `slider`."),
    optional(
        "hinge",
        Table(&[&[optional("axis", VECTOR, "3D: what it turns about; z by default.")], JOINT]),
        "It turns about its `pivot`. Forces are then torques, and lengths are angles in radians.",
    ),
    optional(
        "slider",
        Table(&[&[required("axis", VECTOR, "What it slides along.")], JOINT]),
        "It slides along an axis.",
    ),
];

const JOINT: &[Key] = &[
    optional("force", Number, "A constant force along the axis."),
    optional("stiffness", Number, "Of a spring that pulls it to position 0, as force per length."),
    optional("damping", Number, "Force per speed."),
    optional("limits", Tuple(2, &Number), "The lowest and the highest position. It stops there without a bounce."),
    optional(
        "motor",
        Table(&[&[
            required("speed", Number, "What it tries to keep, per second. At 0 it is a brake."),
            optional("max_force", Number, "Its strongest force. Left out, only the limits stop it."),
        ]]),
        "Drives it.",
    ),
    optional("position", Number, "How far it has moved from where its shape lies; 0 by default."),
];
