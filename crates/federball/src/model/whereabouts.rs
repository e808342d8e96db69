//! The boxes of balls, soft bodies and obstacles at the world's time, by which queries, fills and emitters find them.

use super::balls::Balls;
use super::{Model, Placed};
use crate::Body;
use crate::math::{Bounds, Boxes, ROUNDING, SpatialIndex};

/// Whatever moves or removes a thing must tell its index. Adding one needs no notice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Whereabouts {
    pub balls: SpatialIndex,
    pub bodies: SpatialIndex,
    pub obstacles: SpatialIndex,
}

impl Whereabouts {
    /// Time has passed, in which the balls may have slept.
    pub fn note_step(&mut self, have_balls_moved: bool) {
        self.obstacles.note_motion();
        if have_balls_moved {
            self.balls.note_motion();
            self.bodies.note_motion();
        }
    }
}

impl Balls {
    /// It has room for the rounding of the radius. Searches pad their own region for that of the position.
    #[inline(always)]
    pub fn search_bounds(&self, index: usize) -> Bounds {
        Bounds::around(self.positions.get(index), (1.0 + ROUNDING) * self.radii[index])
    }
}

impl Placed {
    /// The box around it at `time`, and for a container around all that it holds.
    pub fn bounds(&self, time: f64) -> Bounds {
        self.solid.extent().map_or(Bounds::EVERYWHERE, |extent| self.frame(time).bounds_to_world(extent))
    }
}

impl Model {
    pub fn ball_boxes(&self) -> Boxes<'_, impl Fn(usize) -> Bounds> {
        self.whereabouts.balls.over(self.balls.len(), |index| self.balls.search_bounds(index))
    }

    pub fn body_boxes(&self) -> Boxes<'_, impl Fn(usize) -> Bounds> {
        self.whereabouts.bodies.over(self.bodies.len(), |place| {
            let body = &self.bodies.items[place];
            Bounds::of(body.balls.iter().map(|&ball| self.position_of(ball)))
                .widened(self.skin_thickness(body))
                .padded()
        })
    }

    pub fn obstacle_boxes(&self) -> Boxes<'_, impl Fn(usize) -> Bounds> {
        self.whereabouts.obstacles.over(self.obstacles.len(), |place| self.obstacles.items[place].bounds(self.time))
    }

    /// How far a soft body reaches beyond the faces of its skin.
    pub fn skin_thickness(&self, body: &Body) -> f32 {
        body.balls.first().map_or(0.0, |&ball| self.balls.radii[self.index_of(ball)])
    }

    /// A ball has been moved or resized between steps.
    pub fn note_move(&mut self, index: usize) {
        self.whereabouts.balls.note_move(index);
        if let Some(place) = self.balls.bodies[index].and_then(|body| self.bodies.find(body)) {
            self.whereabouts.bodies.note_move(place);
        }
    }
}
