//! What was there before a fill.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::surface::Surface;
use crate::math::{Bounds, Vec3};
use crate::model::Model;
use crate::{Body, BodyKind};

/// The balls, soft bodies and obstacles of a world.
pub(super) struct Occupants<'a> {
    model: &'a Model,
    /// Those of the bodies that the fill has come near, by their places.
    skins: RefCell<FxHashMap<usize, Skin>>,
}

struct Skin {
    surface: Surface,
    thickness: f32,
    closed: bool,
}

impl Skin {
    fn of(body: &Body, model: &Model) -> Self {
        let faces = body.skin.iter().map(|face| face.map(|ball| model.position_of(ball))).collect();
        let surface = Surface::new(faces, model.dimensions);
        let closed = matches!(body.kind, BodyKind::Jelly | BodyKind::Balloon) && surface.opening().is_none();
        Self { surface, thickness: model.skin_thickness(body), closed }
    }

    fn blocks(&self, point: Vec3, radius: f32) -> bool {
        self.surface.nearest(point, radius + self.thickness).is_some() || self.closed && self.surface.encloses(point)
    }
}

impl<'a> Occupants<'a> {
    pub fn of(model: &'a Model) -> Self {
        Self { model, skins: RefCell::default() }
    }

    pub fn leave_room(&self, point: Vec3, radius: f32) -> bool {
        let (model, region, mut skins) = (self.model, Bounds::around(point, radius).padded(), self.skins.borrow_mut());
        let ball_blocks = |index: usize| {
            let other = model.balls.radii[index];
            other > 0.0 && (model.balls.positions.get(index) - point).length() < radius + other
        };
        let body_blocks = |place: usize| {
            skins.entry(place).or_insert_with(|| Skin::of(&model.bodies.items[place], model)).blocks(point, radius)
        };
        !model.ball_boxes().any_in(region, ball_blocks)
            && model.obstacle_near(point, radius, &|_| true).is_none()
            && !model.body_boxes().any_in(region, body_blocks)
    }
}
