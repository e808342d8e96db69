use super::{cast_vector, check};
use crate::limits::{CLUMP_SHAPE_BALLS, MAGNITUDE};
use crate::math::{Bounds, Random, Rotation, Vector};
use crate::{AnyDim, Ball, Dimension, Result};

/// The form of the clumps that a [`Fill`](crate::Fill) or an [`Emitter`](crate::Emitter) adds. Each is turned at random,
/// and scaled to fit in the ball whose place it takes.
///
/// ```
/// use federball::{ClumpShape, Emitter, World2};
///
/// let peanut = ClumpShape::new(&[([0.0, 0.0], 1.0), ([1.5, 0.0], 1.0)])?;
/// World2::new().add_emitter(Emitter::new([0.0, 2.0], 0.1, 5.0).clump(peanut))?;
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClumpShape<D: Dimension> {
    /// An array, since an emitter is `Copy`.
    balls: [(D::Vector, f32); CLUMP_SHAPE_BALLS],
    count: usize,
}

impl<D: Dimension> ClumpShape<D> {
    /// From the centre and the radius of each ball, in any unit.
    pub fn new(balls: &[(D::Vector, f32)]) -> Result<Self> {
        let count = balls.len();
        if !(1..=CLUMP_SHAPE_BALLS).contains(&count) {
            return check::invalid("clump", format!("must have 1 to {CLUMP_SHAPE_BALLS} balls, but has {count}"));
        }
        Ok(Self { balls: std::array::from_fn(|place| balls.get(place).copied().unwrap_or_default()), count })
    }

    /// As they were given.
    pub fn balls(&self) -> &[(D::Vector, f32)] {
        &self.balls[..self.count]
    }

    pub(crate) fn cast<E: Dimension>(self) -> ClumpShape<E> {
        let balls = self.balls.map(|(center, radius)| (cast_vector::<D, E>(center), radius));
        ClumpShape { balls, count: self.count }
    }
}

impl ClumpShape<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        self.balls().iter().try_for_each(|&(center, radius)| {
            check::vector("centers", center, dimensions).and(check::positive("radii", radius, MAGNITUDE))
        })
    }

    /// The balls of a copy that takes the place of `ball`.
    pub(crate) fn in_place_of(&self, ball: Ball<AnyDim>, random: &mut Random, dimensions: usize) -> Vec<Ball<AnyDim>> {
        let boxes = self.balls().iter().map(|&(center, radius)| Bounds::around(Vector(center), radius));
        let Bounds { min, max } = boxes.fold(Bounds::EMPTY, Bounds::with);
        let arms = self.balls().iter().map(|&(center, radius)| (Vector(center) - (min + max) * 0.5, radius));
        let scale = ball.radius / arms.clone().map(|(arm, radius)| arm.length() + radius).fold(0.0, f32::max);
        let turn = Rotation::random(random, dimensions);
        let mut balls = vec![ball; self.count];
        for (ball, (arm, radius)) in balls.iter_mut().zip(arms) {
            ball.position = (Vector(ball.position) + turn.apply(arm) * scale).0;
            ball.radius = radius * scale;
        }
        balls
    }
}
