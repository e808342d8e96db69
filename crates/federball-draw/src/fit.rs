//! Finding what a picture should show.

use federball::{AnyDim, AnyWorld, Obstacle, Pose, Shape};
use glam::Vec3;

use crate::{Bounds, Camera, View};

/// Room to move in, around a world that no container closes, as a fraction of its size.
const OPEN_MARGIN: f32 = 0.08;
/// How much of a sink shows beyond the rest of the world, as a fraction of the size of that.
const SINK_REACH: f32 = 0.1;

impl Bounds {
    const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    /// The box around a world's balls, obstacles, emitters and attractors, and the nearest part of each sink, fluid
    /// and plane.
    pub fn of(world: &AnyWorld) -> Self {
        let mut bounds = Self::of_obstacles(world).unwrap_or(Self::EMPTY);
        world.positions().iter().zip(world.radii()).for_each(|(&position, &radius)| bounds.add(position, radius));
        world
            .emitters()
            .for_each(|(_, emitter)| bounds.add(emitter.position, emitter.spread + 3.0 * emitter.radius[1]));
        world.attractors().for_each(|(_, attractor)| bounds.add(attractor.position, attractor.radius));
        world.sinks().for_each(|(_, sink)| bounds.add_near_part_of(sink.min.into(), sink.max.into()));
        world.fluids().for_each(|(_, fluid)| bounds.add_near_part_of(fluid.min.into(), fluid.max.into()));
        world.tethers().for_each(|(_, tether)| bounds.add(tether.point, 0.0));
        let mut closed = false;
        if let Some(periodic) = world.periodic() {
            // Balls stand out from its sides, and the picture must not change with them.
            let widest = world.radii().iter().copied().fold(0.0, f32::max);
            [periodic.min, periodic.max].into_iter().for_each(|corner| bounds.add(corner, widest));
            closed = true;
        }
        for (obstacle, pose) in posed_obstacles(world) {
            closed |= matches!(obstacle.shape, Shape::Container { .. } | Shape::Bowl { .. });
            if let Shape::Plane { point, normal } = obstacle.shape {
                let (point, normal) = (Vec3::from(pose.apply(point)), Vec3::from(pose.rotate(normal)));
                let center = if bounds == Self::EMPTY { point } else { bounds.center() };
                bounds.add(center - (center - point).project_onto(normal), 0.0);
            }
        }
        if bounds == Self::EMPTY {
            bounds.add(Vec3::ZERO, 0.0);
        }
        let open_margin = if closed { 0.0 } else { OPEN_MARGIN * bounds.size() };
        let margin = if bounds.size() > 0.0 { open_margin } else { 1.0 };
        [bounds.min, bounds.max].into_iter().for_each(|corner| bounds.add(corner, margin));
        if world.dimensions() == 2 {
            (bounds.min[2], bounds.max[2]) = (0.0, 0.0);
        }
        bounds
    }

    /// The box around all obstacles but planes, if there are any.
    pub(crate) fn of_obstacles(world: &AnyWorld) -> Option<Self> {
        let mut bounds = Self::EMPTY;
        for (obstacle, pose) in posed_obstacles(world) {
            let mut add =
                |points: &[[f32; 3]], radius| points.iter().for_each(|&at| bounds.add(pose.apply(at), radius));
            match obstacle.shape {
                Shape::Container { min, max } | Shape::Block { min, max } => {
                    add(&Self { min, max }.corners().map(Vec3::into), 0.0);
                }
                Shape::Bowl { center, radius } | Shape::Peg { center, radius } => add(&[center], radius),
                Shape::Segment { from, to, radius } => add(&[from, to], radius),
                Shape::Polyline { ref points, radius } => add(points, radius),
                Shape::Polygon { ref points } | Shape::Mesh { vertices: ref points, .. } => add(points, 0.0),
                _ => {}
            }
        }
        (bounds != Self::EMPTY).then_some(bounds)
    }

    /// The length of its longest side.
    pub(crate) fn size(&self) -> f32 {
        (Vec3::from(self.max) - Vec3::from(self.min)).max_element()
    }

    /// A sink is often made far larger than the scene, so that nothing misses it.
    fn add_near_part_of(&mut self, min: Vec3, max: Vec3) {
        if *self == Self::EMPTY {
            *self = Self { min: min.into(), max: max.into() };
        }
        self.add(self.center().max(min).min(max), 0.0);
        let reach = SINK_REACH * self.size();
        let (low, high) = (Vec3::from(self.min) - reach, Vec3::from(self.max) + reach);
        [min.max(low), max.min(high)].into_iter().for_each(|corner| self.add(corner, 0.0));
    }

    fn add(&mut self, center: impl Into<Vec3>, radius: f32) {
        let center = center.into();
        self.min = (center - radius).min(self.min.into()).into();
        self.max = (center + radius).max(self.max.into()).into();
    }
}

pub(crate) fn posed_obstacles(world: &AnyWorld) -> impl Iterator<Item = (&Obstacle<AnyDim>, Pose<AnyDim>)> {
    world.obstacles().filter_map(|(id, obstacle)| Some((obstacle, world.obstacle_pose(id).ok()?)))
}

impl Camera {
    /// The camera that a view starts with: on its `bounds`, or else on the whole world.
    pub fn fit(world: &AnyWorld, view: &View, size: [f32; 2]) -> Self {
        let bounds = view.bounds_in(world);
        let mut camera = Self::showing(bounds, world.dimensions() == 3, size);
        camera
            .orbit(view.yaw.map_or(0.0, |yaw| yaw - camera.yaw), view.pitch.map_or(0.0, |pitch| pitch - camera.pitch));
        camera.y_down = view.y_down;
        camera.frame(bounds, size);
        camera
    }
}

impl View {
    pub(crate) fn bounds_in(&self, world: &AnyWorld) -> Bounds {
        self.bounds.unwrap_or_else(|| Bounds::of(world))
    }
}

/// A width and height in pixels that suit the shape of the view. Both are even, as video encoders demand.
pub fn picture_size(world: &AnyWorld, view: &View, longest_side: u32) -> [u32; 2] {
    let camera = Camera::fit(world, view, [1.0; 2]);
    let pixels = view.bounds_in(world).corners().map(|corner| camera.project(corner.into(), [1.0; 2]));
    let extent = |axis: usize| pixels.iter().flatten().map(|pixel| (pixel[axis] - 0.5).abs()).fold(1e-6, f32::max);
    let aspect = (extent(0) / extent(1)).clamp(0.4, 2.5);
    [aspect.min(1.0), aspect.recip().min(1.0)]
        .map(|share| 2 * ((0.5 * share * longest_side as f32).round() as u32).max(1))
}
