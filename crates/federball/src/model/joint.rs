use super::{cast_vector, check, setters};
use crate::limits::{MASS, STRENGTH};
use crate::math::{DVec3, Vector};
use crate::{AnyDim, Dimension, Obstacle, Result, Shape};

/// Drives a [`Joint`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// What it tries to keep, in lengths or radians a second. At 0 it is a brake.
    pub speed: f32,
    /// Its strongest force or torque. Left out, only the joint's limits stop it.
    pub max_force: Option<f32>,
}

impl Motor {
    /// A motor of any strength.
    pub fn new(speed: f32) -> Self {
        Self { speed, max_force: None }
    }

    setters!(max_force?: f32);

    pub(crate) fn check(self) -> Result<()> {
        check::finite("speed", self.speed)?;
        check::between("max_force", self.max_force.unwrap_or(0.0), 0.0, STRENGTH)
    }
}

/// An obstacle's [`hinge`](field@Obstacle::hinge) or [`slider`](field@Obstacle::slider), or the joint of a
/// [`Hinge`](crate::Hinge). On a hinge, forces are torques and lengths are angles in radians.
///
/// ```
/// use federball::{Joint, Obstacle, Shape, World2};
///
/// let plank = Shape::Segment { from: [-1.0, 0.0], to: [1.0, 0.0], radius: 0.02 };
/// let seesaw = Obstacle::new(plank).mass(3.0).hinge(Joint::new().limits([-0.3, 0.3]));
/// World2::new().add_obstacle(seesaw)?;
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint<D: Dimension> {
    /// What it slides along, or in 3D turns about; of any length. A slider needs one, and a hinge has z by default.
    pub axis: Option<D::Vector>,
    /// A constant force along the axis.
    pub force: f32,
    /// Of a spring that pulls it to position 0, as force per length.
    pub stiffness: f32,
    /// As force per speed.
    pub damping: f32,
    /// The lowest and the highest position. It stops there without a bounce.
    pub limits: Option<[f32; 2]>,
    /// What drives it.
    pub motor: Option<Motor>,
    /// How far it has moved from where its shape lies. That of an obstacle read from a world is the present one.
    pub position: f64,
}

impl<D: Dimension> Default for Joint<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Dimension> Joint<D> {
    /// A joint that moves freely.
    pub fn new() -> Self {
        Self { axis: None, force: 0.0, stiffness: 0.0, damping: 0.0, limits: None, motor: None, position: 0.0 }
    }

    setters!(axis?: D::Vector, force: f32, stiffness: f32, damping: f32, limits?: [f32; 2], motor?: Motor);
    setters!(position: f64);

    pub(crate) fn cast<E: Dimension>(self) -> Joint<E> {
        let Self { axis, force, stiffness, damping, limits, motor, position } = self;
        Joint { axis: axis.map(cast_vector::<D, E>), force, stiffness, damping, limits, motor, position }
    }
}

impl Joint<AnyDim> {
    pub(crate) fn direction(&self) -> DVec3 {
        self.axis.map_or(DVec3::AXES[2], |axis| DVec3::lifted(Vector(axis)).unit())
    }

    pub(crate) fn range(&self) -> [f64; 2] {
        self.limits.map_or([f64::NEG_INFINITY, f64::INFINITY], |limits| limits.map(f64::from))
    }

    pub(crate) fn check_as_hinge(&self, dimensions: usize) -> Result<()> {
        if dimensions == 2 && self.axis.is_some() {
            return check::invalid("axis", "of a hinge is for 3D; in 2D it turns about z");
        }
        self.check(dimensions)
    }

    fn check(&self, dimensions: usize) -> Result<()> {
        check::vector("axis", self.axis.unwrap_or_default(), dimensions)?;
        if self.axis == Some([0.0; 3]) {
            return check::invalid("axis", "must not be zero");
        }
        check::between("force", self.force, -STRENGTH, STRENGTH)?;
        check::between("stiffness", self.stiffness, 0.0, STRENGTH)?;
        check::between("damping", self.damping, 0.0, STRENGTH)?;
        check::between("position", self.position as f32, f32::MIN, f32::MAX)?;
        self.motor.map_or(Ok(()), Motor::check)?;
        let Some([low, high]) = self.limits else { return Ok(()) };
        check::finite("limits", low).and(check::finite("limits", high))?;
        if (low..=high).contains(&(self.position as f32)) {
            return Ok(());
        }
        let position = check::readable(self.position as f32);
        check::invalid("limits", format!("must be the lower and then the higher, around its `position` of {position}"))
    }
}

impl Obstacle<AnyDim> {
    #[inline]
    pub(crate) fn joint(&self) -> Option<&Joint<AnyDim>> {
        self.hinge.as_ref().or(self.slider.as_ref())
    }

    /// The rate at which its joint's position changes.
    pub(crate) fn joint_speed(&self) -> f64 {
        let motion = if self.hinge.is_some() { self.angular_velocity } else { self.velocity };
        self.joint().map_or(0.0, |joint| joint.direction().dot(DVec3::lifted(Vector(motion))))
    }

    pub(crate) fn set_joint_state(&mut self, position: f64, speed: f64) {
        let motion = if self.hinge.is_some() { &mut self.angular_velocity } else { &mut self.velocity };
        if let Some(joint) = self.hinge.as_mut().or(self.slider.as_mut()) {
            joint.position = position;
            *motion = (joint.direction() * speed).rounded().0;
        }
    }

    pub(crate) fn check_joint(&self, dimensions: usize) -> Result<()> {
        let (joint, mass) = match (self.joint(), self.mass) {
            (None, None) => return Ok(()),
            (None, Some(_)) => return check::invalid("mass", "of an obstacle needs a `hinge` or a `slider`"),
            (Some(_), None) => return check::invalid("mass", "must be given with a `hinge` or a `slider`"),
            (Some(joint), Some(mass)) => (joint, mass),
        };
        check::positive("mass", mass, MASS[1])?;
        check::between("mass", mass, MASS[0], MASS[1])?;
        match (self.hinge, self.slider) {
            (Some(_), Some(_)) => check::invalid("slider", "cannot be given together with `hinge`"),
            (Some(_), _) if matches!(self.shape, Shape::Plane { .. }) => {
                check::invalid("hinge", "cannot turn a plane, which has no end; use a `slider` or a segment")
            }
            (_, Some(_)) if joint.axis.is_none() => check::invalid("axis", "must be given for a `slider`"),
            _ if self.shake.is_some() => check::invalid("shake", "cannot be given together with `mass`"),
            (Some(_), _) => joint.check_as_hinge(dimensions),
            _ => joint.check(dimensions),
        }?;
        self.check_joint_motion(self.velocity, self.angular_velocity)
    }

    /// Refuses a motion that its joint does not allow.
    pub(crate) fn check_joint_motion(&self, velocity: [f32; 3], spin: [f32; 3]) -> Result<()> {
        /// The angle that numbers with a few digits may be off by.
        const TOLERANCE: f64 = 1e-3;
        let Some(joint) = self.joint() else { return Ok(()) };
        let motions = [("velocity", velocity), ("angular_velocity", spin)];
        let [(free_key, free), (fixed_key, fixed)] =
            if self.hinge.is_some() { [motions[1], motions[0]] } else { motions };
        let free = DVec3::lifted(Vector(free));
        if fixed != [0.0; 3] {
            check::invalid(
                fixed_key,
                format!("must be zero on a {}", if self.hinge.is_some() { "hinge" } else { "slider" }),
            )
        } else if free.cross(joint.direction()).length() > TOLERANCE * free.length() + f64::from(f32::MIN_POSITIVE) {
            check::invalid(free_key, "must be along the `axis`")
        } else {
            Ok(())
        }
    }
}
