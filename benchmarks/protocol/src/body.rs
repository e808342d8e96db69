//! The things of a scene that are more than one ball.

use serde::{Deserialize, Serialize};

use crate::Vector;

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum BodyKind {
    /// A braced block, in 2D.
    Jelly,
    /// A rigid block that turns about its middle, in 2D.
    Seesaw,
    /// An arc of a circle that hangs from both ends, in 2D.
    Rope,
    /// A sheet that collides with itself, in 3D.
    Cloth,
}

/// A grid of points that critically damped springs join. An engine may model it in any way that suits it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Body {
    pub kind: BodyKind,
    /// Row by row.
    pub points: Vec<Vector>,
    pub columns: usize,
    pub spacing: f32,
    /// Of the whole body.
    pub mass: f32,
    /// Of a spring along a row or a column.
    pub stiffness: f32,
}

impl Body {
    /// The stiffness of a cloth's diagonal springs, as a share of `stiffness`.
    pub const SHEAR: f32 = 0.25;
    /// The same for its springs that skip a point.
    pub const BENDING: f32 = 0.05;

    /// How far it reaches beyond its points.
    pub fn radius(&self) -> f32 {
        self.spacing
            * match self.kind {
                BodyKind::Jelly | BodyKind::Seesaw => 0.75,
                BodyKind::Rope => 0.5,
                BodyKind::Cloth => 0.3,
            }
    }

    pub fn ends(&self) -> [Vector; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// All pairs of points that lie one of these steps, in columns and rows, apart.
    pub fn links(&self, steps: [(isize, usize); 2]) -> impl Iterator<Item = [u32; 2]> {
        let (columns, count) = (self.columns, self.points.len());
        let link = move |point: usize, (right, up): (isize, usize)| {
            let column = (point % columns).checked_add_signed(right).filter(|&column| column < columns)?;
            let other = point - point % columns + up * columns + column;
            (other < count).then_some([point as u32, other as u32])
        };
        (0..count).flat_map(move |point| steps.map(|step| link(point, step))).flatten()
    }

    /// The links along rows and columns.
    pub fn threads(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links([(1, 0), (0, 1)])
    }

    pub fn diagonals(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links([(1, 1), (-1, 1)])
    }

    /// Two for each square, whose diagonals alternate.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let columns = self.columns as u32;
        self.diagonals().filter(move |[from, to]| to - from > columns).flat_map(move |[low, high]| {
            let (right, above) = (low + 1, high - 1);
            match (low % columns + low / columns) % 2 {
                0 => [[low, right, high], [low, high, above]],
                _ => [[low, right, above], [right, high, above]],
            }
        })
    }
}
