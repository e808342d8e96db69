//! Turning a world into a draw list.

mod bodies;
mod coloring;
mod fixtures;
mod links;
mod mechanisms;
mod periodic;
mod rotations;
mod shapes;

use federball::{AnyWorld, BallId};
use glam::Vec3;

use crate::{Dot, DrawList, Layer, Palette, Rgba, View};
use links::Link;

/// What the steps of painting one world share.
struct Painter<'a> {
    world: &'a AnyWorld,
    view: &'a View,
    list: &'a mut DrawList,
    palette: Palette,
    /// The middle of the region on show.
    center: Vec3,
    /// Its size, in world units.
    stage: f32,
    /// One for each spring.
    links: Vec<Link>,
    /// One for each ball.
    colors: Vec<Rgba>,
}

impl DrawList {
    /// A picture of a world as it stands.
    pub fn new(world: &AnyWorld, view: &View) -> Self {
        let mut list = Self::default();
        list.update(world, view);
        list
    }

    /// Replaces the picture. From one frame of a run to the next, `color_max` changes smoothly.
    pub fn update(&mut self, world: &AnyWorld, view: &View) {
        [&mut self.backdrop, &mut self.solids, &mut self.glass, &mut self.overlay].into_iter().for_each(Layer::clear);
        let palette = view.theme.palette();
        (self.is_3d, self.background) = (world.dimensions() == 3, palette.background);
        let bounds = view.bounds_in(world);
        let (center, stage, links) = (bounds.center(), bounds.size(), Link::all_of(world));
        let mut painter = Painter { world, view, list: self, palette, center, stage, links, colors: Vec::new() };
        painter.choose_colors();
        painter.obstacles();
        painter.sources();
        painter.fluids();
        painter.periodic_box();
        painter.springs();
        painter.tethers();
        painter.bodies();
        painter.free_balls();
        painter.rotations();
        painter.hinges();
        if view.forces {
            painter.force_chains();
        }
    }
}

impl Painter<'_> {
    fn free_balls(&mut self) {
        let point_radius = self.point_radius();
        for (index, body) in self.world.ball_bodies().iter().enumerate() {
            let (center, radius) = (self.world.positions()[index], self.world.radii()[index]);
            let radius = if radius > 0.0 { radius } else { point_radius };
            if body.is_none() {
                self.list.solids.dots.push(Dot { center, radius, color: self.colors[index] });
            }
        }
        if !self.list.is_3d {
            let balls = self.world.ball_ids().iter().filter_map(|&id| self.world.ball(id).ok());
            for ball in balls.filter(|ball| ball.pinned) {
                let radius = 0.45 * if ball.radius > 0.0 { ball.radius } else { point_radius };
                self.list.glass.dots.push(Dot { center: ball.position, radius, color: self.palette.background });
            }
        }
    }

    /// The radius at which a bare mass point is shown.
    fn point_radius(&self) -> f32 {
        let mean_length = self.links.iter().map(|link| link.length).sum::<f32>() / self.links.len() as f32;
        (0.009 * self.stage).min(0.15 * mean_length)
    }

    fn position(&self, index: usize) -> Vec3 {
        self.world.positions()[index].into()
    }
}

/// Where a ball lies in the world's slices.
fn index_of(world: &AnyWorld, id: BallId) -> usize {
    let (ids, guess) = (world.ball_ids(), id.0 as usize);
    if ids.get(guess) == Some(&id) { guess } else { ids.partition_point(|&other| other < id) }
}

fn faded([red, green, blue, _]: Rgba, opacity: f32) -> Rgba {
    [red, green, blue, (255.0 * opacity) as u8]
}
