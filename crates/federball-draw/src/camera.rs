//! From world coordinates to pixels and back.

use std::f32::consts::FRAC_PI_2;

use glam::camera::rh::proj::directx;
use glam::camera::rh::view;
use glam::{Vec2, Vec3};

/// The tangent of half the vertical field of view in 3D.
const HALF_FIELD: f32 = 0.27;
/// How much larger the picture is than what it was fitted to.
const MARGIN: f32 = 1.06;

/// A box along the axes, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    pub(crate) fn center(&self) -> Vec3 {
        Vec3::from(self.min).midpoint(self.max.into())
    }

    pub(crate) fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            Vec3::from(std::array::from_fn(
                |axis| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] },
            ))
        })
    }
}

/// Looks straight at a 2D world, or orbits a 3D one in perspective.
///
/// `size` is always the picture's width and height in pixels, which count from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the picture.
    pub center: [f32; 3],
    /// The picture's height in world units, at `center`.
    pub height: f32,
    /// The turn about the vertical in radians; at 0 the camera looks along −z.
    pub yaw: f32,
    /// How far the camera looks down, in radians.
    pub pitch: f32,
    /// Whether it sees in perspective.
    pub is_3d: bool,
    /// Whether it sees a 2D world from behind and upside down, so that y points down and x still to the right.
    pub y_down: bool,
}

impl Camera {
    /// A camera that shows all of `bounds`; in 3D from a little above and to the right.
    pub fn showing(bounds: Bounds, is_3d: bool, size: [f32; 2]) -> Self {
        let (yaw, pitch) = if is_3d { (0.5, 0.42) } else { (0.0, 0.0) };
        let mut camera = Self { center: [0.0; 3], height: 1.0, yaw, pitch, is_3d, y_down: false };
        camera.frame(bounds, size);
        camera
    }

    /// Moves and zooms, without turning, so that all of `bounds` shows.
    pub fn frame(&mut self, bounds: Bounds, size: [f32; 2]) {
        let [right, up, back] = self.axes();
        let slope = if self.is_3d { HALF_FIELD } else { 0.0 };
        // Where each of the four sides of the field of view must cross the plane through the box's centre.
        let reach = |side: Vec3, widening: f32| {
            let offsets = bounds.corners().map(|corner| corner - bounds.center());
            offsets.map(|at| at.dot(side) + widening * slope * at.dot(back)).into_iter().fold(f32::MIN, f32::max)
        };
        let aspect = size[0] / size[1];
        let [east, west] = [right, -right].map(|side| reach(side, aspect));
        let [north, south] = [up, -up].map(|side| reach(side, 1.0));
        self.center = (bounds.center() + 0.5 * (right * (east - west) + up * (north - south))).into();
        let height = MARGIN * (north + south).max((east + west) / aspect);
        self.height = if height.is_normal() { height } else { 1.0 };
    }

    /// Moves the scene along with a pointer that moved by `pixels`.
    pub fn pan(&mut self, pixels: [f32; 2], size: [f32; 2]) {
        let [right, up, _] = self.axes();
        self.center = (Vec3::from(self.center) + (up * pixels[1] - right * pixels[0]) * self.height / size[1]).into();
    }

    /// Magnifies by `factor`, keeping what is under `pixel` in place.
    pub fn zoom(&mut self, factor: f32, pixel: [f32; 2], size: [f32; 2]) {
        if (self.height / factor).is_normal() && factor > 0.0 {
            let fixed = Vec3::from(self.unproject(pixel, size));
            self.center = fixed.lerp(self.center.into(), 1.0 / factor).into();
            self.height /= factor;
        }
    }

    /// Adds to the yaw and the pitch, in radians. A 2D camera stays as it is.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        if self.is_3d {
            self.yaw += yaw;
            self.pitch = (self.pitch + pitch).clamp(-FRAC_PI_2, FRAC_PI_2);
        }
    }

    /// Where the camera is.
    pub fn eye(&self) -> [f32; 3] {
        (Vec3::from(self.center) + self.axes()[2] * self.distance()).into()
    }

    /// The pixel at which a point shows, or `None` if it is behind the camera.
    pub fn project(&self, point: [f32; 3], size: [f32; 2]) -> Option<[f32; 2]> {
        let [right, up, back] = self.axes();
        let offset = Vec3::from(point) - Vec3::from(self.center);
        let shrink = if self.is_3d { 1.0 - offset.dot(back) / self.distance() } else { 1.0 };
        let pixels = Vec2::new(offset.dot(right), -offset.dot(up)) * (size[1] / (self.height * shrink));
        (shrink > 0.0).then(|| (0.5 * Vec2::from(size) + pixels).into())
    }

    /// The point under a pixel, in the plane through `center` that faces the camera.
    pub fn unproject(&self, pixel: [f32; 2], size: [f32; 2]) -> [f32; 3] {
        let [right, up, _] = self.axes();
        let offset = (Vec2::from(pixel) - 0.5 * Vec2::from(size)) * (self.height / size[1]);
        (Vec3::from(self.center) + right * offset.x - up * offset.y).into()
    }

    /// The origin and unit direction of the line of sight through a pixel.
    pub fn ray(&self, pixel: [f32; 2], size: [f32; 2]) -> ([f32; 3], [f32; 3]) {
        let through = Vec3::from(self.unproject(pixel, size));
        let origin = if self.is_3d { self.eye().into() } else { through + Vec3::Z * self.distance() };
        (origin.into(), (through - origin).normalize().into())
    }

    /// The columns of the matrix from world to camera coordinates: x right, y up, looking along −z.
    pub fn view_matrix(&self) -> [[f32; 4]; 4] {
        let [_, up, back] = self.axes();
        view::look_to_mat4(self.eye().into(), -back, up).to_cols_array_2d()
    }

    /// The columns of the matrix from camera to clip coordinates, with depth from 0 (near) to 1.
    pub fn projection_matrix(&self, size: [f32; 2]) -> [[f32; 4]; 4] {
        let (aspect, distance) = (size[0] / size[1], self.distance());
        let half = 0.5 * self.height;
        let matrix = if self.is_3d {
            directx::perspective(2.0 * HALF_FIELD.atan(), aspect, 0.02 * distance, 100.0 * distance)
        } else {
            directx::orthographic(-half * aspect, half * aspect, -half, half, 0.0, 2.0 * distance)
        };
        matrix.to_cols_array_2d()
    }

    /// The unit vector towards the light. It turns with the camera, so that the side in view is never dark.
    pub fn light(&self) -> [f32; 3] {
        let (sin, cos) = (self.yaw - 0.85).sin_cos();
        Vec3::new(0.62 * sin, 1.0, 0.62 * cos).normalize().into()
    }

    /// From the eye to `center`.
    pub(crate) fn distance(&self) -> f32 {
        0.5 * self.height / HALF_FIELD
    }

    /// Right, up, and towards the viewer.
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let right = Vec3::new(cos_yaw, 0.0, -sin_yaw);
        let back = Vec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch);
        let back = if self.y_down && !self.is_3d { -back } else { back };
        [right, back.cross(right), back]
    }
}
