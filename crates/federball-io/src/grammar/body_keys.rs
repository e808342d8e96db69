//! The keys of fills and bodies.

use super::Kind::{self, *};
use super::keys::{COPIES, ENDS, MODEL, PINNED, POINTS, RANGE, SPRING_OPTIONS, SURFACE, VECTOR};
use super::{Key, optional, required};

pub(super) const BODIES: &[Key] = &[
    optional(
        "fill",
        Tables(&[FILL, REGION, MODEL, COPIES, PINNED, SURFACE]),
        "Fills a region with balls that do not overlap.",
    ),
    optional(
        "jelly",
        Tables(&[JELLY, REGION, MODEL, SOFT, SPRING_OPTIONS, SURFACE]),
        "A soft solid that fills a region, or a `rigid` one.",
    ),
    optional(
        "cloth",
        Tables(&[CLOTH, MODEL, SOFT, SPRING_OPTIONS, SURFACE]),
        "A sheet spanned by u and v, or in the shape of a mesh; in 2D, a net.",
    ),
    optional("balloon", Tables(&[BALLOON, SOFT, SPRING_OPTIONS, SURFACE]), "A closed skin around a gas."),
    optional(
        "rope",
        Tables(&[ENDS, ROPE, SOFT, SPRING_OPTIONS, SURFACE]),
        "A chain, or with `bending` a rope or a rod.",
    ),
    optional("clump", Tables(&[CLUMP]), "Fuses balls into one rigid body, which starts with their momenta."),
    optional("body", Tables(&[BODY]), "Makes listed balls a body. Saving a world as a scene writes these."),
];

const REGION: &[Key] = &[
    optional("min", VECTOR, "The lowest corner of a box."),
    optional("max", VECTOR, "The highest corner of a box."),
    optional("center", VECTOR, "The centre of a disc or a sphere."),
    optional("points", POINTS, "2D: the corners of a polygon."),
    optional("rings", List(&POINTS), "2D: several polygons. One inside another is a hole."),
];

const FILL: &[Key] = &[
    required("radius", RANGE, "Of its balls: one number, or the smallest and the largest."),
    optional("region_radius", Positive, "With `center`: the radius of the region."),
    optional("count", Count, "How many balls. Left out, the whole region is used."),
    optional(
        "arrangement",
        Choice(&["loose", "packed", "random"]),
        "Shaken rows (the default), a close packing, or anywhere.",
    ),
    optional("spacing", Number, "The distance between neighbours in a row. By default the largest balls nearly touch."),
    optional("velocity", VECTOR, "Of every ball, in lengths a second."),
    optional("speed", Number, "The root mean square of a random velocity on top of that, as in a gas."),
    optional("seed", Seed, "Fixes the radii, places and velocities."),
];

const PIN: Kind = Choice(&["start", "ends", "corners", "edges", "top", "bottom", "left", "right"]);

pub(super) const SOFT: &[Key] = &[
    optional("spacing", Number, "About how far apart its balls are. Left out, it follows from the size."),
    optional("stiffness", Number, "Of each spring. Left out, it gives by a few percent under its own weight."),
    optional("mass", Number, "Of the whole body. Left out, it follows from the density."),
    optional("velocity", VECTOR, "In lengths a second."),
    optional(
        "angular_velocity",
        Spin,
        "In radians a second, about its centre of mass: a number in 2D, a vector in 3D.",
    ),
    optional("pin", OneOrList(&PIN, &POINTS), "Which balls are pinned: a part by name, or those nearest to points."),
];

const JELLY: &[Key] = &[
    optional("radius", Number, "With `center`: its radius."),
    optional("rigid", Flag, "Makes the same balls and skin one rigid body, with no springs."),
];

const CLUMP: &[Key] = &[required("balls", List(&Count), "The ids of its balls, which may overlap.")];

const CLOTH: &[Key] = &[
    optional("corner", VECTOR, "Where its first ball is."),
    optional("u", VECTOR, "One side, from the corner."),
    optional("v", VECTOR, "The other side, from the corner."),
    optional("shear", Number, "The stiffness of its diagonal springs, as a fraction of `stiffness`."),
    optional("bending", Number, "The stiffness of springs that skip one ball, as a fraction of `stiffness`."),
    optional("bending_stiffness", Number, "In 3D, force times length: it resists gentle curves as a plate does."),
];

const BALLOON: &[Key] = &[
    required("center", VECTOR, "Its centre."),
    required("radius", Number, "How far its balls are from the centre."),
    optional(
        "pressure",
        Number,
        "Above the surroundings, at the starting size: force per length in 2D, per area in 3D.",
    ),
];

const ROPE: &[Key] = &[
    optional("length", Number, "At rest. Longer than the distance between its ends, it starts out sagging."),
    optional("radius", Number, "Of its balls; half the spacing by default."),
    optional("bending", Number, "The stiffness of springs that keep it straight, as a fraction of `stiffness`."),
    optional("bending_stiffness", Number, "E·I, force times length squared: it resists gentle curves as a beam does."),
    optional("pull_only", Flag, "A string: it goes slack instead of pushing."),
];

const BODY: &[Key] = &[
    required("kind", Choice(&["jelly", "cloth", "balloon", "rope", "clump"]), "What it was made as."),
    optional("rigid", Flag, "Whether it moves as one piece, as a clump always does."),
    required("balls", List(&Count), "The ids of its balls, ascending."),
    optional("rest", POINTS, "Where each of them lay when it was made. Left out, where they are."),
    optional("skin", List(&PerAxis(&Count)), "The edges or triangles that no ball gets through, as ids."),
    optional("cells", List(&List(&Count)), "The triangles or tetrahedra that must not turn inside out, as ids."),
    optional("rest_volumes", List(&Number), "The signed area or volume of each cell at rest."),
    optional("gas", Number, "A balloon's pressure times its area or volume."),
    optional("bending_stiffness", Number, "That of a rope, or of a skin in 3D."),
    optional("neighbor_distance", Number, "Its balls do not collide if they were nearer than this at rest."),
    optional("color", Color, "Such as \"#ff8800\". Left out, pictures choose one."),
];
