use crate::math::{Bounds, SpatialIndex, Vec3, Vector};
use crate::model::{cast_vector, check};
use crate::{AnyDim, BodyKind, Dimension, Result};

/// Which balls of a soft body are pinned.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Pin<D: Dimension> {
    /// It is free.
    #[default]
    None,
    /// A rope's `from` end, or a cloth's edge from `corner` along `u`.
    Start,
    /// Both ends of a rope, or both edges of a cloth that run along `u`.
    Ends,
    /// A cloth's four corners.
    Corners,
    /// A cloth's four edges, or the border of its mesh.
    Edges,
    /// Its highest balls.
    Top,
    /// Its lowest balls.
    Bottom,
    /// Its balls of least x.
    Left,
    /// Its balls of greatest x.
    Right,
    /// The ball nearest to each point.
    Points(Vec<D::Vector>),
}

impl<D: Dimension> Pin<D> {
    pub(super) fn cast(&self) -> Pin<AnyDim> {
        match self {
            Self::None => Pin::None,
            Self::Start => Pin::Start,
            Self::Ends => Pin::Ends,
            Self::Corners => Pin::Corners,
            Self::Edges => Pin::Edges,
            Self::Top => Pin::Top,
            Self::Bottom => Pin::Bottom,
            Self::Left => Pin::Left,
            Self::Right => Pin::Right,
            Self::Points(points) => Pin::Points(points.iter().copied().map(cast_vector::<D, AnyDim>).collect()),
        }
    }
}

impl Pin<AnyDim> {
    pub(super) fn check(&self, dimensions: usize) -> Result<()> {
        let Self::Points(points) = self else { return Ok(()) };
        points.iter().try_for_each(|&point| check::vector("pin", point, dimensions))
    }

    /// Whether each ball is pinned. Those of a rope or a cloth come in rows of `width`.
    pub(super) fn choose(&self, kind: BodyKind, balls: &[Vec3], width: usize, spacing: f32) -> Result<Vec<bool>> {
        let outermost = |direction: Vec3| {
            let farthest = balls.iter().map(|ball| ball.dot(direction)).fold(f32::NEG_INFINITY, f32::max);
            balls.iter().map(|ball| ball.dot(direction) >= farthest - 0.25 * spacing).collect()
        };
        let each = |pinned: &dyn Fn(usize) -> bool| (0..balls.len()).map(pinned).collect();
        let on_end = |ball: usize| ball < width || ball + width >= balls.len();
        let on_side = |ball: usize| ball.is_multiple_of(width) || (ball + 1).is_multiple_of(width);
        Ok(match (self, kind) {
            (Self::None, _) => vec![false; balls.len()],
            (Self::Start, BodyKind::Rope | BodyKind::Cloth) => each(&|ball| ball < width),
            (Self::Ends, BodyKind::Rope | BodyKind::Cloth) => each(&on_end),
            (Self::Start | Self::Ends, _) => {
                return check::invalid("pin", "can be a start or ends of a rope or cloth only");
            }
            (Self::Corners, BodyKind::Cloth) => each(&|ball| on_end(ball) && on_side(ball)),
            (Self::Edges, BodyKind::Cloth) => each(&|ball| on_end(ball) || on_side(ball)),
            (Self::Corners | Self::Edges, _) => {
                return check::invalid("pin", "can be corners or edges of a cloth only");
            }
            (Self::Top, _) => outermost(Vec3::axis(1)),
            (Self::Bottom, _) => outermost(-Vec3::axis(1)),
            (Self::Left, _) => outermost(-Vec3::axis(0)),
            (Self::Right, _) => outermost(Vec3::axis(0)),
            (Self::Points(points), _) => {
                let (mut pinned, index) = (vec![false; balls.len()], SpatialIndex::default());
                let boxes = index.over(balls.len(), |ball| Bounds::around(balls[ball], 0.0));
                for point in points.iter().copied().map(Vector) {
                    let nearest = boxes.nearest(point, |ball| f64::from((balls[ball] - point).length_squared()));
                    nearest.into_iter().for_each(|ball| pinned[ball] = true);
                }
                pinned
            }
        })
    }
}
