//! What there is to draw, in world coordinates and whatever the camera.

use bytemuck::{Pod, Zeroable};

use crate::ColorBy;

/// An sRGB colour and its opacity, not premultiplied.
pub type Rgba = [u8; 4];

/// A disc in 2D, a sphere in 3D. Draw it with a radius of at least [`MIN_RADIUS_PIXELS`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Dot {
    /// In world units; z is 0 in 2D.
    pub center: [f32; 3],
    /// In world units.
    pub radius: f32,
    /// Its colour before lighting.
    pub color: Rgba,
}

/// A line with round ends. Draw it with a radius of at least [`MIN_RADIUS_PIXELS`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// One end, in world units.
    pub from: [f32; 3],
    /// The other end.
    pub to: [f32; 3],
    /// Half its width, in world units; 0 is a hairline.
    pub radius: f32,
    /// Its colour before lighting.
    pub color: Rgba,
}

/// The smallest radius at which dots and lines are drawn, so that nothing vanishes when zoomed out.
pub const MIN_RADIUS_PIXELS: f32 = 0.6;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In world units.
    pub position: [f32; 3],
    /// Of unit length, on the side from which the triangle's corners run anticlockwise.
    pub normal: [f32; 3],
    /// Its colour before lighting.
    pub color: Rgba,
}

/// Triangles that share their corners.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

/// A filled shape in 2D.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// The points of the outline and then of each hole, in world units.
    pub points: Vec<[f32; 2]>,
    /// The index in `points` at which each hole starts.
    pub holes: Vec<u32>,
    /// The fill.
    pub color: Rgba,
}

impl Area {
    /// The outline and then each hole, as closed loops to fill by the even-odd rule.
    pub fn rings(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        let holes = || self.holes.iter().map(|&start| start as usize);
        let ranges = [0].into_iter().chain(holes()).zip(holes().chain([self.points.len()]));
        ranges.map(|(start, end)| &self.points[start..end])
    }

    /// Appends the shape to `surface`, for renderers that only fill triangles.
    pub fn triangulate(&self, surface: &mut Surface) {
        let mut indices = Vec::<u32>::new();
        earcut::Earcut::new().earcut(self.points.iter().copied(), &self.holes, &mut indices);
        let first = surface.vertices.len() as u32;
        let vertex = |&[x, y]: &[f32; 2]| Vertex { position: [x, y, 0.0], normal: [0.0, 0.0, 1.0], color: self.color };
        surface.vertices.extend(self.points.iter().map(vertex));
        surface.triangles.extend(indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| first + index)));
    }
}

/// Things that are drawn alike, in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// Filled shapes; only in 2D.
    pub areas: Vec<Area>,
    /// Triangles; only in 3D.
    pub surface: Surface,
    /// Lines.
    pub lines: Vec<Line>,
    /// Discs or spheres.
    pub dots: Vec<Dot>,
}

/// A picture of a world. In 2D the layers are painted one over the other; the fields say how they differ in 3D.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// Whether it shows a 3D world.
    pub is_3d: bool,
    /// The colour behind everything.
    pub background: Rgba,
    /// The insides of containers, floors, and in 2D sinks. Lit and opaque, casting no shadow; triangles seen from
    /// behind are left out, so that the near walls hide nothing.
    pub backdrop: Layer,
    /// Balls, soft bodies and obstacles. Lit and opaque; triangles are seen from both sides.
    pub solids: Layer,
    /// Emitters, and in 3D sinks, the edges of containers and see-through obstacles. Blended, and hidden by nearer
    /// solids, but hiding nothing.
    pub glass: Layer,
    /// Force chains, and springs where balls or bodies would hide them. Blended over everything, unlit.
    pub overlay: Layer,
    /// The speed, pressure or strain at the top of the colour ramp; 0 when colouring by ball.
    pub color_max: f32,
    /// What `color_max` measures, and the world's time when it was set.
    pub(crate) colored: (ColorBy, f64),
}

impl DrawList {
    /// The layers in drawing order.
    pub fn layers(&self) -> [&Layer; 4] {
        [&self.backdrop, &self.solids, &self.glass, &self.overlay]
    }
}
