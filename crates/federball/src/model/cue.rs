use super::{cast_spin, cast_vector, check, setters};
use crate::{AnyDim, Dimension, Motor, Obstacle, Result, Shake, limits};

/// The motion that an obstacle has from a set time on. What a cue leaves out stops.
///
/// ```
/// use federball::{Cue, Obstacle, Shape, World2};
///
/// let door = Obstacle::new(Shape::Segment { from: [0.0, 0.0], to: [1.0, 0.0], radius: 0.02 });
/// World2::new().add_obstacle(door.schedule(vec![Cue::new(2.0).velocity([1.0, 0.0]), Cue::new(3.0)]))?;
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue<D: Dimension> {
    /// The world's time, in seconds. In the step that holds it, the obstacle has its mean velocities, and a shake or a
    /// motor changes at the nearer end.
    pub time: f64,
    /// In lengths a second.
    pub velocity: D::Vector,
    /// In radians a second.
    pub angular_velocity: D::Spin,
    /// Of a conveyor, in lengths a second.
    pub surface_velocity: D::Vector,
    /// A new one starts from where the obstacle is.
    pub shake: Option<Shake<D>>,
    /// For an obstacle with a mass, in the place of the velocities and the shake.
    pub motor: Option<Motor>,
}

impl<D: Dimension> Cue<D> {
    /// A stop at a time.
    pub fn new(time: f64) -> Self {
        let (velocity, angular_velocity, surface_velocity) = Default::default();
        Self { time, velocity, angular_velocity, surface_velocity, shake: None, motor: None }
    }

    setters!(velocity: D::Vector, angular_velocity: D::Spin, surface_velocity: D::Vector);
    setters!(shake?: Shake<D>, motor?: Motor);

    pub(crate) fn cast<E: Dimension>(&self) -> Cue<E> {
        Cue {
            time: self.time,
            velocity: cast_vector::<D, E>(self.velocity),
            angular_velocity: cast_spin::<D, E>(self.angular_velocity),
            surface_velocity: cast_vector::<D, E>(self.surface_velocity),
            shake: self.shake.map(Shake::cast),
            motor: self.motor,
        }
    }
}

impl Obstacle<AnyDim> {
    /// The cue that would give it the motion that it has.
    pub(crate) fn present_cue(&self, time: f64) -> Cue<AnyDim> {
        let Self { velocity, angular_velocity, surface_velocity, shake, .. } = *self;
        Cue { time, velocity, angular_velocity, surface_velocity, shake, motor: self.joint().and_then(|it| it.motor) }
    }

    pub(crate) fn check_schedule(&self, dimensions: usize) -> Result<()> {
        if self.schedule.len() > limits::CUES {
            return Err(crate::Error::Limit { what: "cues of an obstacle", limit: limits::CUES });
        }
        for cue in &self.schedule {
            check::between("time", cue.time as f32, 0.0, f32::MAX)?;
            check::vector("velocity", cue.velocity, dimensions)?;
            check::spin("angular_velocity", cue.angular_velocity, dimensions)?;
            check::vector("surface_velocity", cue.surface_velocity, dimensions)?;
            cue.shake.map_or(Ok(()), |shake| shake.check(dimensions))?;
            cue.motor.map_or(Ok(()), Motor::check)?;
            let sets_course = [cue.velocity, cue.angular_velocity] != [[0.0; 3]; 2] || cue.shake.is_some();
            if self.mass.is_some() && sets_course {
                return check::invalid("schedule", "of an obstacle with a `mass` moves it by a `motor` alone");
            } else if self.mass.is_none() && cue.motor.is_some() {
                return check::invalid("schedule", "has a `motor`, which needs a `hinge` or a `slider`");
            }
        }
        if self.schedule.is_sorted_by_key(|cue| cue.time) {
            return Ok(());
        }
        check::invalid("schedule", "must be in the order of its times")
    }
}
