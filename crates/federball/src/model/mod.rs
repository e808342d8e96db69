//! The things that a world is made of, as callers define them.

pub(crate) mod ball;
pub(crate) mod balls;
pub(crate) mod bend;
pub(crate) mod body;
pub(crate) mod check;
pub(crate) mod clump_shape;
mod contents;
pub(crate) mod cue;
pub(crate) mod dimension;
pub(crate) mod excerpt;
mod features;
pub(crate) mod fluid;
pub(crate) mod hinge;
pub(crate) mod ids;
pub(crate) mod joint;
pub(crate) mod material;
pub(crate) mod material_pair;
mod moments;
pub(crate) mod obstacle;
pub(crate) mod periodic;
pub(crate) mod piece;
pub(crate) mod report;
pub(crate) mod settings;
pub(crate) mod shape;
pub(crate) mod solid;
pub(crate) mod sources;
mod spread;
pub(crate) mod spring;
pub(crate) mod tether;
mod whereabouts;

pub(crate) use contents::{Grab, Model, Placed};
pub(crate) use dimension::{cast_spin, cast_vector, inward, outward};

/// Builder methods named after their fields. `field?: T` sets an `Option<T>`.
macro_rules! setters {
    () => {};
    ($field:ident?: $kind:ty $(, $($rest:tt)*)?) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $kind) -> Self {
            self.$field = Some($field);
            self
        }
        $crate::model::setters!($($($rest)*)?);
    };
    ($field:ident: $kind:ty $(, $($rest:tt)*)?) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $kind) -> Self {
            self.$field = $field;
            self
        }
        $crate::model::setters!($($($rest)*)?);
    };
}

pub(crate) use setters;
