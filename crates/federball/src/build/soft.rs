//! The options that all soft bodies share.

use super::Pin;
use crate::limits::{MAGNITUDE, SMALLEST_RADIUS, STRENGTH};
use crate::math::Vec3;
use crate::model::check;
use crate::{AnyDim, Color, Groups, Law, MaterialId, Result};

/// Defines a soft body with its own fields, followed by the shared ones and their setters.
macro_rules! soft_body {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name<D: $crate::Dimension> {
            $($(#[$field_doc])* pub $field: $kind,)*
            /// About the length between its balls' centres. Left out, it follows from the size.
            pub spacing: Option<f32>,
            /// Of each spring, as force per length. Left out, the body gives by a few percent under its own weight in
            /// the world's gravity.
            pub stiffness: Option<f32>,
            /// Of the whole body, shared evenly among its balls. Left out, it follows from the material's density.
            pub mass: Option<f32>,
            /// Each spring's [`damping`](field@crate::Spring::damping), as force per speed. Left out, it follows from
            /// `damping_ratio`.
            pub damping: Option<f32>,
            /// Each spring's [`damping_ratio`](field@crate::Spring::damping_ratio); 1 by default. Less wobbles longer.
            pub damping_ratio: Option<f32>,
            /// Of its springs; Hooke's by default.
            pub law: $crate::Law,
            /// Each spring's [`drag`](field@crate::Spring::drag), as force per speed.
            pub drag: f32,
            /// Each spring's [`stabilization`](field@crate::Spring::stabilization), per length.
            pub stabilization: f32,
            /// It tears where it is stretched by more than this fraction.
            pub break_strain: Option<f32>,
            /// It tears where a spring pulls with more than this force.
            pub break_force: Option<f32>,
            /// It deforms for good where it is stretched or squeezed by more than this fraction.
            pub yield_strain: Option<f32>,
            /// In lengths a second.
            pub velocity: D::Vector,
            /// In radians a second, about its centre of mass.
            pub angular_velocity: D::Spin,
            /// Which of its balls are pinned; none by default.
            pub pin: $crate::Pin<D>,
            /// Gives its density and friction. It bounces by its springs, not by restitution.
            pub material: $crate::MaterialId,
            /// What it collides with.
            pub groups: $crate::Groups,
            /// Left out, pictures choose one.
            pub color: Option<$crate::Color>,
        }

        impl<D: $crate::Dimension> $name<D> {
            #[allow(clippy::too_many_arguments)]
            fn with_shared_defaults($($field: $kind),*) -> Self {
                Self {
                    $($field,)*
                    spacing: None,
                    stiffness: None,
                    mass: None,
                    damping: None,
                    damping_ratio: None,
                    law: Default::default(),
                    drag: 0.0,
                    stabilization: 0.0,
                    break_strain: None,
                    break_force: None,
                    yield_strain: None,
                    velocity: Default::default(),
                    angular_velocity: Default::default(),
                    pin: Default::default(),
                    material: $crate::MaterialId::DEFAULT,
                    groups: Default::default(),
                    color: None,
                }
            }

            $crate::model::setters!(spacing?: f32, stiffness?: f32, mass?: f32, damping?: f32, damping_ratio?: f32);
            $crate::model::setters!(law: $crate::Law, drag: f32, stabilization: f32);
            $crate::model::setters!(break_strain?: f32, break_force?: f32, yield_strain?: f32);
            $crate::model::setters!(velocity: D::Vector, angular_velocity: D::Spin, pin: $crate::Pin<D>);
            $crate::model::setters!(material: $crate::MaterialId, groups: $crate::Groups, color?: $crate::Color);

            pub(super) fn options(&self) -> $crate::build::soft::Options {
                $crate::build::soft::Options {
                    spacing: self.spacing,
                    stiffness: self.stiffness,
                    mass: self.mass,
                    damping: self.damping,
                    damping_ratio: self.damping_ratio,
                    law: self.law,
                    drag: self.drag,
                    stabilization: self.stabilization,
                    break_strain: self.break_strain,
                    break_force: self.break_force,
                    yield_strain: self.yield_strain,
                    velocity: $crate::model::inward::<D>(self.velocity),
                    angular_velocity: $crate::math::Vector(D::spin_to_xyz(self.angular_velocity)),
                    pin: self.pin.cast(),
                    material: self.material,
                    groups: self.groups,
                    color: self.color,
                }
            }
        }
    };
}

pub(super) use soft_body;

/// The shared fields of a definition, whatever its kind and dimension.
pub(super) struct Options {
    pub spacing: Option<f32>,
    pub stiffness: Option<f32>,
    pub mass: Option<f32>,
    pub damping: Option<f32>,
    pub damping_ratio: Option<f32>,
    pub law: Law,
    pub drag: f32,
    pub stabilization: f32,
    pub break_strain: Option<f32>,
    pub break_force: Option<f32>,
    pub yield_strain: Option<f32>,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    pub pin: Pin<AnyDim>,
    pub material: MaterialId,
    pub groups: Groups,
    pub color: Option<Color>,
}

impl Options {
    /// The first that is given of those that only springs use.
    pub fn spring_key(&self) -> Option<&'static str> {
        let given = [
            ("stiffness", self.stiffness.is_some()),
            ("damping", self.damping.is_some()),
            ("damping_ratio", self.damping_ratio.is_some()),
            ("law", self.law != Law::default()),
            ("drag", self.drag != 0.0),
            ("stabilization", self.stabilization != 0.0),
            ("break_strain", self.break_strain.is_some()),
            ("yield_strain", self.yield_strain.is_some()),
        ];
        given.into_iter().find_map(|(key, is_given)| is_given.then_some(key))
    }

    /// Checks what is used in arithmetic here. The rest is checked with each ball and spring.
    pub fn check(&self, dimensions: usize) -> Result<()> {
        check::positive("spacing", self.spacing.unwrap_or(1.0), MAGNITUDE)?;
        check::positive("stiffness", self.stiffness.unwrap_or(1.0), STRENGTH)?;
        check::positive("mass", self.mass.unwrap_or(1.0), STRENGTH)?;
        check::between("damping", self.damping.unwrap_or(0.0), 0.0, STRENGTH)?;
        check::between("damping_ratio", self.damping_ratio.unwrap_or(0.0), 0.0, 1e6)?;
        if self.damping.is_some() && self.damping_ratio.is_some() {
            return check::invalid("damping_ratio", "cannot be given together with `damping`");
        }
        check::vector("velocity", self.velocity.0, dimensions)?;
        check::spin("angular_velocity", self.angular_velocity.0, dimensions)?;
        self.pin.check(dimensions)
    }
}

/// Refuses balls so close, for their distance from the origin, that `f32` can hardly tell them apart.
pub(super) fn check_resolution(spacing: f32, balls: &[Vec3]) -> Result<()> {
    let farthest = balls.iter().flat_map(|ball| ball.0).fold(0.0f32, |farthest, part| farthest.max(part.abs()));
    let finest = (16.0 * f32::EPSILON * farthest).max(4.0 * SMALLEST_RADIUS);
    if spacing >= finest {
        return Ok(());
    }
    check::invalid(
        "spacing",
        format!("must be at least {finest:.1e} here, the limit of precision, but is {spacing:.1e}"),
    )
}
