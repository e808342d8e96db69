use std::f64::consts::TAU;

use super::{check, setters};
use crate::laws::spring;
use crate::limits::{MAGNITUDE, STRENGTH};
use crate::{BallId, Result};

/// How a spring's force grows with its elongation `e`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// `k·e`
    #[default]
    Hooke,
    /// `k·e·|e|`: soft near rest.
    Quadratic,
}

/// Makes a spring's length swing: `length · (1 + amplitude · sin(2π·(frequency·t + phase)))` at the world's time `t`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Muscle {
    /// As a fraction of the length, from 0 to 1.
    pub amplitude: f32,
    /// In hertz.
    pub frequency: f32,
    /// In turns: 0.5 is the opposite beat.
    pub phase: f32,
}

impl Muscle {
    fn angle(&self, time: f64) -> f64 {
        TAU * (f64::from(self.frequency) * time + f64::from(self.phase))
    }
}

/// A spring between two balls, which then do not collide with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// Its ends.
    pub balls: [BallId; 2],
    /// `k` of its law: force per length, or per length squared.
    pub stiffness: f32,
    /// In hertz. If given, adding the spring sets `stiffness` so that its two balls alone would ring at this rate.
    /// A spring read from a world has none.
    pub frequency: Option<f32>,
    /// If given, adding the spring sets `damping` from it: at 1 the two balls alone just fail to ring.
    /// A spring read from a world has none.
    pub damping_ratio: Option<f32>,
    /// The distance of its ends at rest. Left out, it is the distance when the spring is added.
    /// A spring read from a world has it.
    pub length: Option<f32>,
    /// Hooke's by default.
    pub law: Law,
    /// Inner friction: force per speed at which the ends part. It keeps momentum and spin.
    pub damping: f32,
    /// A surrounding medium: force on each end per speed of that end.
    pub drag: f32,
    /// Per length: each end loses the fraction `min(stabilization·|e|, 1)` of its other springs' forces. It is a rule
    /// of thumb for the textbook method, and does not keep momentum.
    pub stabilization: f32,
    /// A string: it goes slack instead of pushing.
    pub pull_only: bool,
    /// It breaks when stretched by more than this fraction of its length.
    pub break_strain: Option<f32>,
    /// It breaks when its elastic force pulls with more than this.
    pub break_force: Option<f32>,
    /// Stretched or squeezed by more than this fraction, it gives: its length follows.
    pub yield_strain: Option<f32>,
    /// Changes its length over time.
    pub muscle: Option<Muscle>,
}

impl Spring {
    /// An undamped Hooke spring that is at rest as the balls lie.
    pub fn new(balls: [BallId; 2], stiffness: f32) -> Self {
        Self {
            balls,
            stiffness,
            frequency: None,
            damping_ratio: None,
            length: None,
            law: Law::Hooke,
            damping: 0.0,
            drag: 0.0,
            stabilization: 0.0,
            pull_only: false,
            break_strain: None,
            break_force: None,
            yield_strain: None,
            muscle: None,
        }
    }

    /// A Hooke spring given by its `frequency` in hertz and its `damping_ratio`.
    pub fn tuned(balls: [BallId; 2], frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency: Some(frequency), damping_ratio: Some(damping_ratio), ..Self::new(balls, 0.0) }
    }

    setters!(damping_ratio?: f32, length?: f32, law: Law, damping: f32, drag: f32, stabilization: f32);
    setters!(pull_only: bool, break_strain?: f32, break_force?: f32, yield_strain?: f32, muscle?: Muscle);

    /// Checks every field and works out those that depend on the balls.
    pub(crate) fn settled(mut self, distance: f32, reduced_mass: f32) -> Result<Self> {
        if self.balls[0] == self.balls[1] {
            return check::invalid("balls", format!("must be two balls, but both are {}", self.balls[0]));
        }
        if let Some(frequency) = self.frequency.take() {
            check::positive("frequency", frequency, 1e9)?;
            if self.law != Law::Hooke {
                return check::invalid("frequency", "needs Hooke's law: other springs have no single frequency");
            }
            let angular = TAU as f32 * frequency;
            self.stiffness = reduced_mass * angular * angular;
        }
        check::between("stiffness", self.stiffness, 0.0, STRENGTH)?;
        if let Some(ratio) = self.damping_ratio.take() {
            check::between("damping_ratio", ratio, 0.0, 1e6)?;
            self.damping = 2.0 * ratio * self.stiffness.sqrt() * reduced_mass.sqrt();
        }
        check::between("damping", self.damping, 0.0, STRENGTH)?;
        check::between("drag", self.drag, 0.0, STRENGTH)?;
        check::not_negative("stabilization", self.stabilization)?;
        let length = *self.length.get_or_insert(distance);
        check::not_negative("length", length)?;
        for (field, strain) in [("break_strain", self.break_strain), ("yield_strain", self.yield_strain)] {
            check::positive(field, strain.unwrap_or(1.0), MAGNITUDE)?;
            if strain.is_some() && length == 0.0 {
                return check::invalid(field, "needs a `length` above 0, of which strain is a fraction");
            }
        }
        check::positive("break_force", self.break_force.unwrap_or(1.0), STRENGTH)?;
        if let Some(muscle) = self.muscle {
            check::between("amplitude", muscle.amplitude, 0.0, 1.0)?;
            check::not_negative("frequency", muscle.frequency)?;
            check::finite("phase", muscle.phase)?;
        }
        Ok(self)
    }

    /// What its muscle multiplies its length by at `time`.
    pub(crate) fn contraction(&self, time: f64) -> f32 {
        self.muscle.map_or(1.0, |muscle| 1.0 + muscle.amplitude * libm::sin(muscle.angle(time)) as f32)
    }

    /// How fast [`contraction`](Self::contraction) grows, per second.
    pub(crate) fn contraction_rate(&self, time: f64) -> f32 {
        self.muscle
            .map_or(0.0, |muscle| muscle.amplitude * muscle.frequency * (TAU * libm::cos(muscle.angle(time))) as f32)
    }
}

/// What a spring that is too stiff to ring carries. Its stretch is too small to tell.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rigid {
    pub tension: f32,
    /// The size of its tension, smoothed over time.
    pub load: f32,
    /// Only in a truss.
    pub elastic: Option<Elastic>,
}

/// The elastic forces that a member of a truss goes on from.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Elastic {
    /// Its stiffness times its elongation.
    pub stretch: f32,
    /// Its tension a substep ago, without damping.
    pub previous: f32,
    /// The elongation that it is let off, because no substep could follow the tension.
    pub excess: f32,
}

/// A spring in a world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joined {
    pub spring: Spring,
    /// The length that it was made with. Breaking is measured from this, so that yielding leads up to it.
    pub original_length: f32,
    /// Set while the robust method takes it as too stiff to ring.
    pub rigid: Option<Rigid>,
    pub broken: bool,
}

impl Joined {
    /// Force per length. A quadratic spring is judged at half its length's stretch.
    pub fn typical_stiffness(&self) -> f32 {
        self.spring.stiffness * if self.spring.law == Law::Hooke { 1.0 } else { self.original_length }
    }

    pub fn new(spring: Spring) -> Self {
        let original_length = spring.length.unwrap_or(0.0);
        Self { spring, original_length, rigid: None, broken: false }
    }

    pub fn rest_length(&self, time: f64) -> f32 {
        self.spring.length.unwrap_or(0.0) * self.spring.contraction(time)
    }

    pub fn can_break(&self) -> bool {
        self.spring.break_strain.or(self.spring.break_force).is_some()
    }

    /// Lets it break or yield, with its ends at `distance`. A rigid spring's `tension` cannot be told from that.
    pub fn strain_to(&mut self, distance: f32, tension: Option<f32>, time: f64) {
        let contraction = self.spring.contraction(time);
        if let Some(force) = self.spring.break_force {
            let give =
                self.spring.yield_strain.map_or(f32::INFINITY, |strain| strain * self.original_length * contraction);
            let tension = tension.unwrap_or_else(|| spring::tension(&self.spring, distance - self.rest_length(time)));
            self.broken |= tension.min(spring::tension(&self.spring, give.min(MAGNITUDE))) > force;
        }
        if let Some(strain) = self.spring.break_strain {
            self.broken |= distance > self.original_length * contraction * (1.0 + strain);
        }
        if let (Some(strain), Some(length), true) = (self.spring.yield_strain, self.spring.length, contraction > 0.0) {
            let (give, distance) = (strain * self.original_length, distance / contraction);
            let longest = if self.spring.pull_only { f32::INFINITY } else { distance + give };
            self.spring.length = Some(length.max(distance - give).min(longest).min(MAGNITUDE));
        }
    }
}
