//! What a step tells its caller.

use super::cast_vector;
use crate::{BallId, Dimension, EmitterId, ObstacleId, SinkId, SpringId};

/// How a step went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepReport {
    /// The substeps taken by the balls that needed most; 0 if everything slept.
    pub substeps: u32,
    /// The deepest overlap at the end, as a fraction of the smaller radius.
    pub overlap: f32,
    /// Whether contacts or springs are softer than asked: more substeps were needed than the settings allow, or balls
    /// are wedged where no substep helps.
    pub capped: bool,
    /// How many springs are too stiff to ring. They hold like rods, and damp their own vibration.
    pub rigid_springs: usize,
    /// How many springs stretch visibly more than their law says, for want of substeps.
    pub softened_springs: usize,
    /// How many balls are asleep.
    pub sleeping: usize,
    /// How many balls were put back into a container that they had been crushed out of.
    pub rescued: usize,
}

/// Either of the things that a ball can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Collider {
    /// A ball. For a soft body's skin, it is the ball of the skin nearest to the touch.
    Ball(BallId),
    /// An obstacle.
    Obstacle(ObstacleId),
}

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<D: Dimension> {
    /// A collision; listed only with [`Settings::impact_events`](crate::Settings::impact_events).
    #[non_exhaustive]
    Impact {
        /// The world's time, in seconds.
        time: f64,
        /// One party; of two balls, that with the lower id.
        ball: BallId,
        /// The other.
        other: Collider,
        /// Where they touched.
        point: D::Vector,
        /// The unit vector from `ball` to `other`.
        normal: D::Vector,
        /// The momentum exchanged along the normal, in mass · length a second.
        impulse: f32,
    },
    /// A ball has entered a [`sensor`](field@crate::Obstacle::sensor) or, with
    /// [`Settings::touch_events`](field@crate::Settings::touch_events), has met something. A bounce begins and ends in
    /// one step.
    #[non_exhaustive]
    TouchBegan {
        /// One party; of two balls, that with the lower id.
        ball: BallId,
        /// The other.
        other: Collider,
    },
    /// They have parted, or one has been removed, so that its id is stale.
    #[non_exhaustive]
    TouchEnded {
        /// One party; of two balls, that with the lower id.
        ball: BallId,
        /// The other.
        other: Collider,
    },
    /// A spring passed its `break_strain` or `break_force`, and has been removed.
    #[non_exhaustive]
    SpringBroke {
        /// Its id, now stale.
        spring: SpringId,
        /// Its ends.
        balls: [BallId; 2],
    },
    /// An emitter added a ball.
    #[non_exhaustive]
    Emitted {
        /// The emitter.
        emitter: EmitterId,
        /// The new ball.
        ball: BallId,
    },
    /// A sink removed a ball.
    #[non_exhaustive]
    Sunk {
        /// The sink.
        sink: SinkId,
        /// The ball's id, now stale.
        ball: BallId,
    },
}

impl<D: Dimension> Event<D> {
    pub(crate) fn cast<E: Dimension>(self) -> Event<E> {
        match self {
            Self::Impact { time, ball, other, point, normal, impulse } => {
                let (point, normal) = (cast_vector::<D, E>(point), cast_vector::<D, E>(normal));
                Event::Impact { time, ball, other, point, normal, impulse }
            }
            Self::TouchBegan { ball, other } => Event::TouchBegan { ball, other },
            Self::TouchEnded { ball, other } => Event::TouchEnded { ball, other },
            Self::SpringBroke { spring, balls } => Event::SpringBroke { spring, balls },
            Self::Emitted { emitter, ball } => Event::Emitted { emitter, ball },
            Self::Sunk { sink, ball } => Event::Sunk { sink, ball },
        }
    }
}

/// A lasting touch that carries force.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<D: Dimension> {
    /// One party; of two balls, that with the lower id.
    pub ball: BallId,
    /// The other.
    pub other: Collider,
    /// Where the force acts.
    pub point: D::Vector,
    /// The unit vector from `ball` to `other`.
    pub normal: D::Vector,
    /// The force on `ball`, friction included, in mass · length a second².
    pub force: D::Vector,
}

impl Contact<crate::AnyDim> {
    /// Puts the lower id first.
    pub(crate) fn ordered(self) -> Self {
        if self.other < Collider::Ball(self.ball) { self.swapped() } else { self }
    }

    /// As the other party sees it, if that is a ball.
    pub(crate) fn swapped(self) -> Self {
        match self.other {
            Collider::Ball(other) => Self {
                ball: other,
                other: Collider::Ball(self.ball),
                point: self.point,
                normal: self.normal.map(|part| -part),
                force: self.force.map(|part| -part),
            },
            Collider::Obstacle(_) => self,
        }
    }

    pub(crate) fn cast<E: Dimension>(self) -> Contact<E> {
        let [point, normal, force] = [self.point, self.normal, self.force].map(E::vector_from_xyz);
        Contact { ball: self.ball, other: self.other, point, normal, force }
    }
}

impl Event<crate::AnyDim> {
    pub(crate) fn impact(time: f64, touch: Contact<crate::AnyDim>, impulse: f32) -> Self {
        let Contact { ball, other, point, normal, .. } = touch.ordered();
        Self::Impact { time, ball, other, point, normal, impulse }
    }
}
