use crate::{AnyDim, Ball, BallId, Color, Spring};

/// What a body was made as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// A rope or chain: its balls are in order along it.
    Rope,
    /// A sheet.
    Cloth,
    /// A filled, braced lattice.
    Jelly,
    /// A closed skin around a gas.
    Balloon,
    /// Balls that were fused into one rigid body.
    Clump,
}

/// A triangle or tetrahedron of a jelly that must not turn inside out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// Its corners. In 2D the last repeats the third.
    pub balls: [BallId; 4],
    /// Its signed area or volume at rest.
    pub rest_volume: f32,
}

/// Balls that belong together. Those of a soft body do not spin, and it bounces by its springs alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// What it was made as.
    pub kind: BodyKind,
    /// Whether it moves as one piece, with no springs. It then bounces by its materials, and its balls have its spin.
    pub rigid: bool,
    /// Its balls, in id order.
    pub balls: Vec<BallId>,
    /// The faces that no ball gets through. In 3D they are triangles, anticlockwise from outside. In 2D they are edges
    /// with the inside on their left, and the third ball repeats the second. A face goes with a spring along its side.
    pub skin: Vec<[BallId; 3]>,
    /// A jelly's cells. They overlap, and together they cover it. A cell goes with a spring along its side.
    pub cells: Vec<Cell>,
    /// A balloon's pressure above the surroundings times its area or volume, an energy; 0 once its skin has a hole.
    pub gas: f32,
    /// How a rope resists bending, as force · length², or a skin in 3D, as force · length.
    pub bending_stiffness: f32,
    /// Its own balls do not collide if they were nearer than this length when it was made.
    pub neighbor_distance: f32,
    /// Left out, pictures choose one.
    pub color: Option<Color>,
}

/// A soft body about to be added. Every id in it is a place in `balls`.
pub(crate) struct BodyPlan {
    pub balls: Vec<Ball<AnyDim>>,
    pub springs: Vec<Spring>,
    /// Its list of balls is filled in when it is added.
    pub body: Body,
}

impl Body {
    /// Keeps the faces and cells whose corners pass the test. A skin with a hole holds no gas.
    pub(crate) fn keep_parts(&mut self, is_whole: impl Fn(&[BallId]) -> bool) {
        let faces = self.skin.len();
        self.skin.retain(|face| is_whole(face));
        self.cells.retain(|cell| is_whole(&cell.balls));
        if self.skin.len() < faces {
            self.gas = 0.0;
        }
    }
}
