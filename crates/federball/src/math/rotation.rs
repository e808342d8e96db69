use super::{Random, Vec3, Vector};

/// A unit quaternion: x, y, z, w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation(pub [f32; 4]);

impl Rotation {
    pub const NONE: Self = Self([0.0, 0.0, 0.0, 1.0]);

    /// Where turning at `angular_velocity` leads in `seconds`.
    pub fn after(angular_velocity: Vec3, seconds: f64) -> Self {
        let Some(axis) = angular_velocity.direction() else { return Self::NONE };
        let (sine, cosine) = libm::sincos(0.5 * f64::from(angular_velocity.dot(axis)) * seconds);
        Self::from_parts(axis * sine as f32, cosine as f32)
    }

    /// Any is as likely as any other: a direction in four dimensions, or in 2D in the two of z and w.
    pub fn random(random: &mut Random, dimensions: usize) -> Self {
        loop {
            let point = Vector(
                [0, 1, 2, 3].map(|part| if dimensions == 2 && part < 2 { 0.0 } else { random.between(-1.0, 1.0) }),
            );
            if let Some(unit) = point.direction().filter(|_| point.length() <= 1.0) {
                return Self(unit.0);
            }
        }
    }

    /// The shortest that takes z to a unit vector.
    pub fn from_z_to(Vector([x, y, z]): Vec3) -> Self {
        Vector([-y, x, 0.0, 1.0 + z]).direction().map_or(Self([1.0, 0.0, 0.0, 0.0]), |unit| Self(unit.0))
    }

    /// With an angle of at most π.
    pub fn axis_times_angle(self) -> Vec3 {
        let (axis, w) = self.parts();
        axis.direction().unwrap_or_default() * (2.0 * libm::atan2f(axis.length(), w.abs())).copysign(w)
    }

    fn from_parts(Vector([x, y, z]): Vec3, w: f32) -> Self {
        Self([x, y, z, w])
    }

    fn parts(self) -> (Vec3, f32) {
        (Vector(self.0).resize(), self.0[3])
    }

    /// `first`, and then this.
    pub fn following(self, first: Self) -> Self {
        let ((u, s), (v, t)) = (self.parts(), first.parts());
        let product = Vector(Self::from_parts(v * s + u * t + u.cross(v), s * t - u.dot(v)).0);
        product.direction().map_or(Self::NONE, |unit| Self(unit.0))
    }

    pub fn inverse(self) -> Self {
        let (axis, w) = self.parts();
        Self::from_parts(-axis, w)
    }

    #[inline]
    pub fn apply(self, vector: Vec3) -> Vec3 {
        let (axis, w) = self.parts();
        let twice = axis.cross(vector) * 2.0;
        vector + twice * w + axis.cross(twice)
    }
}
