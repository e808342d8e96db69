use std::f64::consts::TAU;

use super::{cast_spin, cast_vector, check, inward, outward, setters};
use crate::math::{Bounds, Rotation, Vec3, Vector};
use crate::{AnyDim, Color, Cue, Dimension, Groups, Joint, MaterialId, Result, Shape};

/// Moves an obstacle to and fro by `amplitude · sin(2π·frequency·t)`, `t` seconds after it was added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shake<D: Dimension> {
    /// The farthest displacement, in lengths.
    pub amplitude: D::Vector,
    /// In hertz.
    pub frequency: f32,
}

impl<D: Dimension> Shake<D> {
    pub(crate) fn cast<E: Dimension>(self) -> Shake<E> {
        Shake { amplitude: cast_vector::<D, E>(self.amplitude), frequency: self.frequency }
    }
}

impl Shake<AnyDim> {
    pub(crate) fn check(self, dimensions: usize) -> Result<()> {
        check::vector("amplitude", self.amplitude, dimensions)?;
        check::between("frequency", self.frequency, 0.0, 1e9)
    }
}

/// Something that balls cannot enter. It may move on a set course, and then carries balls along. With a mass, on a hinge
/// or a slider, it gives way to them, and its velocities are those that it has now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle<D: Dimension> {
    /// Its form, before it has moved.
    pub shape: Shape<D>,
    /// In lengths a second.
    pub velocity: D::Vector,
    /// In radians a second, about the pivot.
    pub angular_velocity: D::Spin,
    /// How it starts out turned about the pivot, in radians; in 3D, the axis times the angle. Adding the obstacle makes
    /// this a part of its [pose](crate::World::obstacle_pose), so one read from a world has zero here.
    pub rotation: D::Spin,
    /// The point that it turns about, which moves with it; by default the shape's centre.
    pub pivot: Option<D::Vector>,
    /// A vibration on top of its other motion.
    pub shake: Option<Shake<D>>,
    /// A conveyor: its surface slides along itself at this velocity, which turns with the shape.
    pub surface_velocity: D::Vector,
    /// Spread evenly over its shape. It then feels gravity and balls, and needs a hinge or a slider.
    pub mass: Option<f32>,
    /// With a mass: it turns about its pivot.
    pub hinge: Option<Joint<D>>,
    /// With a mass: it slides along an axis.
    pub slider: Option<Joint<D>>,
    /// Changes of its motion at set times, in their order. A cue leaves the list once it has acted.
    pub schedule: Vec<Cue<D>>,
    /// A bumper: it adds this speed to the rebound of a free ball or a rigid body.
    pub kick: f32,
    /// A sensor stops nothing, and no query finds it. It reports the balls that
    /// [enter](crate::Event::TouchBegan) and leave it.
    pub sensor: bool,
    /// What it is made of.
    pub material: MaterialId,
    /// What it collides with.
    pub groups: Groups,
    /// Left out, pictures choose one.
    pub color: Option<Color>,
}

impl<D: Dimension> From<Shape<D>> for Obstacle<D> {
    fn from(shape: Shape<D>) -> Self {
        Self::new(shape)
    }
}

impl<D: Dimension> Obstacle<D> {
    /// An obstacle of the default material that stands still.
    pub fn new(shape: Shape<D>) -> Self {
        Self {
            shape,
            velocity: D::Vector::default(),
            angular_velocity: D::Spin::default(),
            rotation: D::Spin::default(),
            pivot: None,
            shake: None,
            surface_velocity: D::Vector::default(),
            mass: None,
            hinge: None,
            slider: None,
            schedule: Vec::new(),
            kick: 0.0,
            sensor: false,
            material: MaterialId::DEFAULT,
            groups: Groups::default(),
            color: None,
        }
    }

    setters!(velocity: D::Vector, angular_velocity: D::Spin, rotation: D::Spin, pivot?: D::Vector);
    setters!(shake?: Shake<D>, material: MaterialId, groups: Groups, color?: Color);
    setters!(surface_velocity: D::Vector, mass?: f32, hinge?: Joint<D>, slider?: Joint<D>);
    setters!(schedule: Vec<Cue<D>>, kick: f32, sensor: bool);

    pub(crate) fn cast<E: Dimension>(&self) -> Obstacle<E> {
        let vector = cast_vector::<D, E>;
        Obstacle {
            shape: self.shape.cast(),
            velocity: vector(self.velocity),
            angular_velocity: cast_spin::<D, E>(self.angular_velocity),
            rotation: cast_spin::<D, E>(self.rotation),
            pivot: self.pivot.map(vector),
            shake: self.shake.map(Shake::cast),
            surface_velocity: vector(self.surface_velocity),
            mass: self.mass,
            hinge: self.hinge.map(Joint::cast),
            slider: self.slider.map(Joint::cast),
            schedule: self.schedule.iter().map(Cue::cast).collect(),
            kick: self.kick,
            sensor: self.sensor,
            material: self.material,
            groups: self.groups,
            color: self.color,
        }
    }
}

impl Obstacle<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        self.shape.check(dimensions)?;
        check::vector("velocity", self.velocity, dimensions)?;
        check::spin("angular_velocity", self.angular_velocity, dimensions)?;
        check::vector("pivot", self.pivot.unwrap_or_default(), dimensions)?;
        check::vector("surface_velocity", self.surface_velocity, dimensions)?;
        self.check_joint(dimensions)?;
        self.check_schedule(dimensions)?;
        check::not_negative("kick", self.kick)?;
        self.shake.map_or(Ok(()), |shake| shake.check(dimensions))
    }

    /// Whether it stops what is in these groups.
    #[inline]
    pub(crate) fn stops(&self, groups: Groups) -> bool {
        !self.sensor && groups.meets(self.groups)
    }

    pub(crate) fn moves(&self) -> bool {
        [self.velocity, self.angular_velocity, self.surface_velocity] != [[0.0; 3]; 3]
            || self.shake.is_some()
            || self.mass.is_some()
    }

    /// Whether it moves of its own accord, so that nothing on it may sleep.
    pub(crate) fn is_driven(&self) -> bool {
        let is_running = |joint: &Joint<AnyDim>| joint.motor.is_some_and(|motor| motor.speed != 0.0);
        self.joint().map_or_else(|| self.moves(), |joint| is_running(joint) || self.surface_velocity != [0.0; 3])
    }

    /// In radians a second; zero if it does not shake.
    pub(crate) fn shake_rate(&self) -> f32 {
        self.shake.filter(|shake| shake.amplitude != [0.0; 3]).map_or(0.0, |shake| TAU as f32 * shake.frequency)
    }

    /// The fastest that its pivot can move.
    pub(crate) fn top_speed(&self) -> f32 {
        let shaking = self.shake.map_or(0.0, |shake| Vector(shake.amplitude).length() * TAU as f32 * shake.frequency);
        Vector(self.velocity).length() + shaking
    }
}

/// Where an obstacle or a body has moved to: its shape is turned about the origin, and then shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<D: Dimension> {
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// The shift, in lengths.
    pub translation: D::Vector,
}

impl<D: Dimension> Pose<D> {
    /// Where a point of the shape is now.
    pub fn apply(&self, point: D::Vector) -> D::Vector {
        outward::<D>(inward::<D>(self.rotate(point)) + inward::<D>(self.translation))
    }

    /// Where a direction of the shape, such as a plane's normal, points now.
    pub fn rotate(&self, direction: D::Vector) -> D::Vector {
        outward::<D>(Rotation(self.rotation).apply(inward::<D>(direction)))
    }
}

/// Where an obstacle was when its motion last changed. Its place at any time follows from this, free of drift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// How far its pivot had moved, shaking aside.
    pub offset: [f32; 3],
    /// How it was turned: a unit quaternion, x, y, z, w.
    pub rotation: [f32; 4],
    /// The world's time then.
    pub since: f64,
    /// The world's time when it began to shake.
    pub shaking_since: f64,
}

impl Placement {
    pub(crate) fn new(time: f64) -> Self {
        Self { offset: [0.0; 3], rotation: Rotation::NONE.0, since: time, shaking_since: time }
    }

    pub(crate) fn advanced(&self, obstacle: &Obstacle<AnyDim>, time: f64) -> Self {
        let seconds = time - self.since;
        let offset = [0, 1, 2].map(|k| (f64::from(self.offset[k]) + f64::from(obstacle.velocity[k]) * seconds) as f32);
        let turn = Rotation::after(Vector(obstacle.angular_velocity), seconds);
        Self { offset, rotation: turn.following(Rotation(self.rotation)).0, since: time, ..*self }
    }

    /// With what the obstacle's joint has moved it by.
    pub(crate) fn with_joint(self, obstacle: &Obstacle<AnyDim>) -> Self {
        match (&obstacle.hinge, &obstacle.slider) {
            (Some(hinge), _) => {
                let turn = Rotation::after(hinge.direction().rounded(), libm::remainder(hinge.position, TAU));
                Self { rotation: turn.following(Rotation(self.rotation)).0, ..self }
            }
            (_, Some(slider)) => {
                Self { offset: (Vector(self.offset) + (slider.direction() * slider.position).rounded()).0, ..self }
            }
            _ => self,
        }
    }

    pub(crate) fn frame(&self, obstacle: &Obstacle<AnyDim>, pivot: Vec3, time: f64) -> Frame {
        let now = self.advanced(obstacle, time).with_joint(obstacle);
        let (mut shift, mut velocity) = (Vector(now.offset), Vector(obstacle.velocity));
        let mut acceleration = Vec3::ZERO;
        if let Some(shake) = obstacle.shake {
            let rate = TAU * f64::from(shake.frequency);
            let (sine, cosine) = libm::sincos(rate * (time - self.shaking_since));
            shift += Vector(shake.amplitude) * sine as f32;
            velocity += Vector(shake.amplitude) * (rate * cosine) as f32;
            acceleration = Vector(shake.amplitude) * (-rate * rate * sine) as f32;
        }
        let (rotation, spin) = (Rotation(now.rotation), Vector(obstacle.angular_velocity));
        let displaced = shift != Vec3::ZERO || rotation != Rotation::NONE;
        Frame { pivot, shift, rotation, velocity, acceleration, spin, displaced }
    }
}

/// An obstacle's place and motion at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The pivot as the shape has it; it is now at `pivot + shift`.
    pub pivot: Vec3,
    pub shift: Vec3,
    pub rotation: Rotation,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub spin: Vec3,
    pub displaced: bool,
}

impl Frame {
    #[inline]
    pub fn point_to_shape(&self, point: Vec3) -> Vec3 {
        if self.displaced { self.pivot + self.vector_to_shape(self.arm(point)) } else { point }
    }

    #[inline]
    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        if self.displaced { self.pivot + self.shift + self.rotation.apply(point - self.pivot) } else { point }
    }

    /// A box of the world around one of the shape, with room for the rounding of the way there and back.
    pub fn bounds_to_world(&self, bounds: Bounds) -> Bounds {
        if !self.displaced {
            return bounds.padded();
        }
        let rounding = Bounds::of([self.pivot, self.shift]).with(bounds).rounding();
        Bounds::of(bounds.corners().map(|corner| self.point_to_world(corner))).widened(2.0 * rounding).padded()
    }

    #[inline]
    pub fn vector_to_shape(&self, vector: Vec3) -> Vec3 {
        if self.displaced { self.rotation.inverse().apply(vector) } else { vector }
    }

    #[inline]
    pub fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        if self.displaced { self.rotation.apply(vector) } else { vector }
    }

    /// From the pivot to a point of the world.
    #[inline]
    pub fn arm(&self, point: Vec3) -> Vec3 {
        point - self.pivot - self.shift
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(self.arm(point))
    }

    pub fn pose<D: Dimension>(&self) -> Pose<D> {
        Pose { rotation: self.rotation.0, translation: outward::<D>(self.point_to_world(Vec3::ZERO)) }
    }
}
