//! The keys of fluids.

use super::Kind::*;
use super::{Key, optional, required};

pub(super) const FLUID: &[Key] = &[
    required("density", Number, "Mass per area in 2D, per volume in 3D. The lift is the weight of what is displaced."),
    optional("drag", Number, "As `air_drag`, times the share of a ball that is under the surface."),
    optional("color", Color, "Such as \"#ff8800\". Left out, pictures choose one."),
];
