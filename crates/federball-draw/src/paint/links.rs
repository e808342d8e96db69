//! Springs and force chains.

use std::f32::consts::TAU;

use federball::{AnyWorld, BodyId, Collider};
use glam::{Vec2, Vec3};

use super::coloring::typical_top;
use super::{Painter, faded, index_of};
use crate::palette::mix;
use crate::{ColorBy, Rgba};

/// The strain at the end of the ramp, for springs that cannot break.
const FULL_STRAIN: f32 = 0.2;
/// Springs that ring faster than this many radians a second look rigid, and are drawn as rods.
const RIGID_FROM: f32 = 100.0;
/// Up to this many springs outside bodies are drawn with care: as coils, and in front of the balls that they pass.
const MOST_COILED_SPRINGS: usize = 200;
/// The radius of a long coil, as a share of the region on show.
const WIDEST_COIL: f32 = 0.019;
/// The width of a coil's wire with its dark edge, against that without.
const EDGE: f32 = 2.6;
/// The opacity with which a spring shows through what hides it in 3D.
const GHOST: f32 = 0.45;

/// A spring as a picture needs it.
pub(super) struct Link {
    /// Its balls' places in the world's slices.
    pub ends: [usize; 2],
    pub length: f32,
    pub strain: f32,
    /// The soft body that both its ends belong to.
    pub body: Option<BodyId>,
    break_strain: Option<f32>,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Coil,
    Rod,
    String,
    Muscle,
}

impl Link {
    pub fn all_of(world: &AnyWorld) -> Vec<Self> {
        let links = world.springs().zip(world.spring_states()).map(|((_, spring), state)| {
            let ends = spring.balls.map(|id| index_of(world, id));
            let [first, second] = ends.map(|end| world.ball_bodies()[end]);
            let mass = world.masses()[ends[0]].max(world.masses()[ends[1]]);
            let look = match spring {
                _ if spring.muscle.is_some() => Look::Muscle,
                _ if spring.pull_only => Look::String,
                _ if spring.stiffness > mass * RIGID_FROM * RIGID_FROM => Look::Rod,
                _ => Look::Coil,
            };
            let (length, body) = (spring.length.unwrap_or(0.0), first.filter(|_| first == second));
            Self { ends, length, strain: state.strain, body, break_strain: spring.break_strain, look }
        });
        links.collect()
    }
}

impl Painter<'_> {
    pub(super) fn springs(&mut self) {
        let mut degrees = vec![0_u32; self.colors.len()];
        let free = || self.links.iter().filter(|link| link.body.is_none());
        free().flat_map(|link| link.ends).for_each(|end| degrees[end] += 1);
        let few = free().count() <= MOST_COILED_SPRINGS;
        let point_radius = self.point_radius();
        for link in self.links.iter().filter(|link| link.body.is_none() || self.view.springs) {
            let [from, to] = self.ends(link.ends);
            let color = self.spring_color(link);
            if link.body.is_some() {
                let radius = if self.list.is_3d { 0.02 } else { 0.05 } * link.length;
                self.list.overlay.line(from, to, radius, color);
                continue;
            }
            let is_3d = self.list.is_3d;
            let radius = 0.45 * point_radius;
            // In a mesh of springs, coils would be a tangle.
            if link.look == Look::Coil && few && link.length > 0.0 && link.ends.iter().all(|&end| degrees[end] <= 2) {
                let width = (0.1 * link.length).min(WIDEST_COIL * self.stage);
                let wire = 0.13 * width;
                let points = coil([from, to], width, is_3d);
                self.list.solids.chain(&points, wire, color);
                let outside = |gap: f32| shortened(&points, link.ends.map(|end| self.world.radii()[end] + gap));
                // Among balls a coil would be lost: in 2D it lies on them with a dark edge, and in 3D it shows through.
                if is_3d {
                    self.list.overlay.chain(&outside(0.0), 0.6 * wire, faded(color, GHOST));
                } else {
                    self.list.glass.chain(&outside(EDGE * wire), EDGE * wire, self.palette.interior);
                    self.list.overlay.chain(&outside(0.0), wire, color);
                }
                continue;
            }
            let [before, after] = link.ends.map(|end| self.world.radii()[end] / from.distance(to));
            if few && matches!(link.look, Look::Coil | Look::Rod) && before + after < 1.0 {
                let inset = radius / from.distance(to);
                let color = if is_3d { faded(color, GHOST) } else { color };
                self.list.overlay.line(from.lerp(to, before + inset), to.lerp(from, after + inset), radius, color);
            }
            // Asked for, springs show in front of the balls.
            let layer = if self.view.springs && !is_3d { &mut self.list.overlay } else { &mut self.list.solids };
            match link.look {
                Look::Coil | Look::Rod => layer.line(from, to, radius, color),
                Look::String => layer.line(from, to, 0.4 * radius, color),
                Look::Muscle => {
                    layer.line(from, to, 0.6 * radius, color);
                    layer.line(from.lerp(to, 0.3), from.lerp(to, 0.7), 2.0 * radius, self.palette.body(0));
                }
            }
        }
    }

    pub(super) fn tethers(&mut self) {
        let color = mix(self.palette.ink, self.palette.background, 0.2);
        for (_, tether) in self.world.tethers() {
            let (ball, length) = (index_of(self.world, tether.ball), tether.length.unwrap_or(0.0));
            let ends = [tether.point.into(), self.position(ball)];
            let width = (0.1 * length).min(WIDEST_COIL * self.stage);
            if tether.pull_only
                || length == 0.0
                || tether.stiffness > self.world.masses()[ball] * RIGID_FROM * RIGID_FROM
            {
                self.list.solids.line(
                    ends[0],
                    ends[1],
                    if tether.pull_only { 0.0016 } else { 0.004 } * self.stage,
                    color,
                );
            } else {
                self.list.solids.chain(&coil(ends, width, self.list.is_3d), 0.13 * width, color);
            }
        }
    }

    fn spring_color(&self, link: &Link) -> Rgba {
        let by_strain = self.view.color_by == ColorBy::Strain;
        if !by_strain && !self.view.springs {
            return mix(self.palette.ink, self.palette.background, 0.2);
        }
        let top = if by_strain { self.list.color_max } else { link.break_strain.unwrap_or(FULL_STRAIN) };
        ColorBy::Strain.ramp(link.strain / top)
    }

    /// The centres of a ball and of the nearest copy of another.
    fn ends(&self, balls: [usize; 2]) -> [Vec3; 2] {
        let [from, to] = balls.map(|ball| self.position(ball));
        [from, to + Vec3::from(federball::internals::nearest_copy(self.world, (to - from).into()))]
    }

    pub(super) fn force_chains(&mut self) {
        let contacts = self.world.contacts();
        let forces: Vec<f32> = contacts.iter().map(|contact| Vec3::from(contact.force).length()).collect();
        let top = typical_top(&forces);
        // In 3D the chains lie one behind the other, so only the strong ones can be told apart.
        let least = if self.list.is_3d { 0.4 } else { 0.04 };
        for (contact, share) in contacts.iter().zip(forces.iter().map(|force| force / top)) {
            if share >= least {
                let ball = index_of(self.world, contact.ball);
                let (end, other) = match contact.other {
                    Collider::Ball(other) => (None, index_of(self.world, other)),
                    Collider::Obstacle(_) => (Some(contact.point.into()), ball),
                };
                let radius = 0.32 * share.min(1.5) * self.world.radii()[ball].min(self.world.radii()[other]);
                let color = faded(self.palette.force, (0.15 + share).min(1.0));
                let [from, to] = self.ends([ball, other]);
                self.list.overlay.line(from, end.unwrap_or(to), radius, color);
            }
        }
    }
}

/// A coil without these lengths of its straight ends, which stay behind its own balls.
fn shortened(coil: &[Vec3], [start, end]: [f32; 2]) -> Vec<Vec3> {
    let mut points = coil.to_vec();
    let last = points.len() - 1;
    points[0] = points[0].move_towards(points[1], start);
    points[last] = points[last].move_towards(points[last - 1], end);
    points
}

/// A helix between two straight ends; in 2D, its side view.
fn coil([from, to]: [Vec3; 2], radius: f32, is_3d: bool) -> Vec<Vec3> {
    const TURNS: usize = 8;
    let steps_per_turn = if is_3d { 12 } else { 4 };
    let axis = (to - from).normalize_or(Vec3::Y);
    let across = axis.cross(Vec3::Z).normalize_or(Vec3::X);
    let out = if is_3d { axis.cross(across) } else { Vec3::ZERO };
    let steps = TURNS * steps_per_turn;
    let turns = (0..=steps).map(|step| {
        let around = radius * Vec2::from_angle(TAU * step as f32 / steps_per_turn as f32);
        from.lerp(to, 0.12 + 0.68 * step as f32 / steps as f32) + across * around.y + out * around.x
    });
    [from].into_iter().chain(turns).chain([to]).collect()
}
