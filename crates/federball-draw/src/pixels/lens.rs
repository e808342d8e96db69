//! A projection onto pixels, prepared for many points.

use glam::{Mat3, Vec2, Vec3};

use crate::{Camera, Dot, Line, MIN_RADIUS_PIXELS};

/// Local coordinates are x right, y down and z away from the viewer, in world units.
pub(super) struct Lens {
    origin: Vec3,
    rotation: Mat3,
    pub size: Vec2,
    /// Pixels per world unit; in perspective, at depth 1.
    focal: f32,
    perspective: bool,
    /// Nothing at a smaller depth is drawn.
    pub near: f32,
}

/// A dot or a line in local coordinates, and where it shows.
pub(super) struct Capsule {
    pub ends: [Vec3; 2],
    pub radius: f32,
    pub pixels: [Vec2; 2],
    pub pixel_radius: f32,
}

impl Lens {
    pub fn of_camera(camera: &Camera, size: [f32; 2]) -> Self {
        let [right, up, back] = camera.axes();
        let mut lens = Self::parallel(camera.center.into(), [right, -up, -back], size.into(), size[1] / camera.height);
        if camera.is_3d {
            let distance = camera.distance();
            (lens.origin, lens.focal) = (camera.eye().into(), lens.focal * distance);
            (lens.perspective, lens.near) = (true, 0.02 * distance);
        }
        lens
    }

    pub fn parallel(origin: Vec3, [x, y, z]: [Vec3; 3], size: Vec2, pixels_per_unit: f32) -> Self {
        let rotation = Mat3::from_cols(x, y, z).transpose();
        Self { origin, rotation, size, focal: pixels_per_unit, perspective: false, near: f32::MIN }
    }

    pub fn local(&self, point: impl Into<Vec3>) -> Vec3 {
        self.rotation * (point.into() - self.origin)
    }

    pub fn local_direction(&self, direction: impl Into<Vec3>) -> Vec3 {
        self.rotation * direction.into()
    }

    /// Pixels per world unit at a depth.
    pub fn scale(&self, depth: f32) -> f32 {
        if self.perspective { self.focal / depth } else { self.focal }
    }

    pub fn pixel(&self, local: Vec3) -> Vec2 {
        0.5 * self.size + local.truncate() * self.scale(local.z)
    }

    /// The line of sight through a pixel: its point at depth 0, and its step per unit of depth.
    pub fn sight(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let across = (pixel - 0.5 * self.size) * self.focal.recip();
        if self.perspective { (Vec3::ZERO, across.extend(1.0)) } else { (across.extend(0.0), Vec3::Z) }
    }

    pub fn dot(&self, dot: &Dot) -> Option<Capsule> {
        self.capsule([self.local(dot.center); 2], dot.radius)
    }

    pub fn line(&self, line: &Line) -> Option<Capsule> {
        self.capsule([self.local(line.from), self.local(line.to)], line.radius)
    }

    /// `None` if nothing of it shows, or if it is not finite.
    fn capsule(&self, mut ends: [Vec3; 2], radius: f32) -> Option<Capsule> {
        for (end, other) in [(0, 1), (1, 0)] {
            if ends[end].z < self.near {
                let along = (self.near - ends[end].z) / (ends[other].z - ends[end].z);
                ends[end] = (0.0..=1.0).contains(&along).then(|| ends[end].lerp(ends[other], along))?;
            }
        }
        let scale = self.scale(ends[0].z.min(ends[1].z));
        let pixel_radius = (radius * scale).max(MIN_RADIUS_PIXELS);
        let pixels = ends.map(|end| self.pixel(end));
        let shows = (pixels[0].max(pixels[1]) + pixel_radius + 1.0).cmpgt(Vec2::ZERO).all()
            && (pixels[0].min(pixels[1]) - pixel_radius - 1.0).cmplt(self.size).all();
        let finite = pixels[0].distance_squared(pixels[1]).is_finite() && pixel_radius.is_finite();
        (shows && finite).then_some(Capsule { ends, radius: pixel_radius / scale, pixels, pixel_radius })
    }

    /// How much larger than its nominal radius a sphere can look at the picture's edge.
    pub fn distortion(&self, capsule: &Capsule) -> f32 {
        let widest = |end: Vec3| {
            let squared = (end.truncate().length() + capsule.radius).powi(2) / end.z.powi(2);
            (1.0 + squared).sqrt()
        };
        if self.perspective { widest(capsule.ends[0]).max(widest(capsule.ends[1])).min(4.0) } else { 1.0 }
    }
}

/// The part of a polygon where `inside` is not negative; `between` makes a corner along an edge.
pub(super) fn clip<T: Copy>(corners: &[T], inside: impl Fn(&T) -> f32, between: impl Fn(T, T, f32) -> T) -> Vec<T> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (inside(from), inside(to));
        if here >= 0.0 {
            kept.push(*from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(between(*from, *to, here / (here - there)));
        }
    }
    kept
}
