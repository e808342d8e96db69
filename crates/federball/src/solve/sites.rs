//! A pair or a wall contact as the impacts see it: where and when its parties touch during the coming substep.

use super::regions::Slot;
use super::walls::{WallContact, cover};
use super::{Scene, Solver, Tick};
use crate::laws::contact::{COOLING, Surface, TOUCHING};
use crate::math::{Vec3, Vector};
use crate::model::piece::Mover;
use crate::{AnyDim, BallId, Collider, Contact};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Ball(u32, Slot),
    /// By its place among the ball's wall contacts, which later additions leave as it is.
    Wall(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub ball: u32,
    pub other: Party,
}

impl Site {
    pub fn other_ball(self) -> Option<u32> {
        if let Party::Ball(other, _) = self.other { Some(other) } else { None }
    }

    pub fn balls(self) -> impl Iterator<Item = u32> {
        [self.ball].into_iter().chain(self.other_ball())
    }
}

/// The contact solver's view of a site.
pub(super) struct Terms {
    pub reach: f32,
    pub threshold: f32,
    pub is_loaded: bool,
    pub is_cooling: bool,
}

/// A site at one instant.
#[derive(Clone, Copy)]
pub(super) struct Instant<const D: usize> {
    pub normal: Vector<f32, D>,
    pub gap: f32,
    /// Zero for a ball.
    pub wall_velocity: Vector<f32, D>,
}

/// When two spheres that are `between` apart touch at `reach`, and how fast they then approach. It may leave out
/// a touch that is not `within` some seconds.
#[inline]
fn time_of_touch<const D: usize>(
    between: Vector<f32, D>,
    velocity: Vector<f32, D>,
    reach: f32,
    within: f32,
) -> Option<(f32, f32)> {
    let closing = -between.dot(velocity);

    let (distance_squared, speed_squared) = (between.length_squared(), velocity.length_squared());
    if (closing <= 0.0) | (distance_squared - 2.0 * closing * within > 1.001 * reach * reach) {
        return None;
    }
    let distance = distance_squared.sqrt();
    if distance <= reach {
        // What is only rounding must not count as an approach, or a grazing pair would collide for ever.
        return Some((0.0, closing / distance - 1e-6 * velocity.length()));
    }
    let excess = (distance - reach) * (distance + reach);
    let root = (closing * closing - speed_squared * excess).sqrt();
    (root > 0.0).then(|| (excess / (root + closing), root / reach))
}

impl<const D: usize> Solver<D> {
    fn wall_place(&self, ball: u32, ordinal: u32) -> usize {
        self.walls.of(ball).start + ordinal as usize
    }

    #[inline]
    pub(super) fn sites_of(&self, ball: u32) -> impl Iterator<Item = Site> {
        let pairs = self.neighbors.of(ball).map(|(other, slot)| Party::Ball(other, slot));
        pairs.chain((0..self.walls.of(ball).len() as u32).map(Party::Wall)).map(move |other| Site { ball, other })
    }

    #[inline]
    pub(super) fn terms(&self, site: Site) -> Terms {
        match site.other {
            Party::Ball(_, slot) => {
                let (batch, lane) = (self.pairs.batch(slot), usize::from(slot.lane));
                let (is_loaded, is_cooling) = (batch.hold.pressing.0[lane] > 0.0, batch.hold.cooling.0[lane] > 0.0);
                Terms { reach: batch.reach.0[lane], threshold: batch.threshold.0[lane], is_loaded, is_cooling }
            }
            Party::Wall(ordinal) => {
                let contact = &self.walls.contacts[self.wall_place(site.ball, ordinal)];
                let (is_loaded, is_cooling) = (contact.kept.hold.pressing > 0.0, contact.kept.hold.cooling > 0.0);
                Terms { reach: contact.reach(&self.swarm), threshold: contact.threshold, is_loaded, is_cooling }
            }
        }
    }

    #[inline]
    pub(super) fn is_loaded(&self, site: Site) -> bool {
        if let Party::Ball(_, slot) = site.other { self.pairs.is_loaded(slot) } else { self.terms(site).is_loaded }
    }

    /// Whether the parties touch `time` into the substep, as far as their radii tell.
    #[inline]
    pub(super) fn is_near(&self, site: Site, time: f32) -> bool {
        let Party::Ball(other, _) = site.other else { return true };
        let velocity = self.swarm.motion(other).velocity - self.swarm.motion(site.ball).velocity;
        let reach = (self.swarm.radius(site.ball) + self.swarm.radius(other)) * (1.0 + 2.0 * TOUCHING);
        (self.swarm.between(site.ball, other) + velocity * time).length_squared() <= reach * reach
    }

    #[inline]
    pub(super) fn surface(&self, site: Site) -> Surface<f32> {
        match site.other {
            Party::Ball(other, _) => self.swarm.surface(site.ball).mixed(self.swarm.surface(other)),
            Party::Wall(ordinal) => self.walls.contacts[self.wall_place(site.ball, ordinal)].surface,
        }
    }

    /// Hands a site to the contact solver for the next substeps.
    pub(super) fn cool(&mut self, site: Site) {
        match site.other {
            Party::Ball(_, slot) => self.pairs.batch_mut(slot).hold.cooling.0[usize::from(slot.lane)] = COOLING,
            Party::Wall(ordinal) => {
                let place = self.wall_place(site.ball, ordinal);
                self.walls.contacts[place].kept.hold.cooling = COOLING;
            }
        }
    }

    /// A wall contact as it will be `time` into the substep. The wall is taken to move in a straight line.
    fn wall_at(&self, place: usize, time: f32, scene: &Scene) -> (WallContact<D>, Vector<f32, D>) {
        let mut contact = self.walls.contacts[place];
        let ball = self.swarm.motion(contact.ball);
        let sweep = self.sweep(&contact, scene);
        contact.locate(ball.shift + (ball.velocity - sweep) * time, &self.swarm, scene);
        (contact, sweep)
    }

    /// The wall's velocity without the part by which a turning wall only slides along itself.
    fn sweep(&self, contact: &WallContact<D>, scene: &Scene) -> Vector<f32, D> {
        if !contact.is_moving {
            return Vector::ZERO;
        }
        let sliding = scene.scenery.frames[contact.wall.obstacle as usize].velocity.resize();
        sliding + contact.normal * (contact.velocity(&self.swarm, scene, 0.0) - sliding).dot(contact.normal)
    }

    #[inline]
    pub(super) fn instant(&self, site: Site, reach: f32, time: f32, scene: &Scene) -> Instant<D> {
        match site.other {
            Party::Ball(other, _) => {
                let velocity = self.swarm.motion(other).velocity - self.swarm.motion(site.ball).velocity;
                let between = self.swarm.between(site.ball, other) + velocity * time;
                let distance = between.length();
                Instant {
                    normal: between * (1.0 / (distance + 1e-30)),
                    gap: distance - reach,
                    wall_velocity: Vector::ZERO,
                }
            }
            Party::Wall(ordinal) => {
                let (contact, _) = self.wall_at(self.wall_place(site.ball, ordinal), time, scene);
                let wall_velocity = contact.velocity(&self.swarm, scene, time);
                Instant { normal: contact.normal, gap: contact.distance - reach, wall_velocity }
            }
        }
    }

    /// Whether the site is a seam that another wall covers at that time.
    pub(super) fn is_hidden(&mut self, site: Site, time: f32, scene: &Scene) -> bool {
        let Party::Wall(ordinal) = site.other else { return false };
        let mut contacts = std::mem::take(&mut self.impacts.walls);
        contacts.clear();
        contacts.extend(self.walls.of(site.ball).map(|place| self.wall_at(place, time, scene).0));
        let is_hidden = cover(&contacts, ordinal as usize, self.swarm.radius(site.ball)).is_some();
        self.impacts.walls = contacts;
        is_hidden
    }

    /// When, from `from` to the end of the substep, the parties touch at `reach`, and how fast they then approach.
    #[inline]
    pub(super) fn next_touch(
        &self,
        site: Site,
        reach: f32,
        from: f32,
        scene: &Scene,
        tick: Tick,
    ) -> Option<(f32, f32)> {
        let ball = self.swarm.motion(site.ball);
        let (delay, approach) = match site.other {
            Party::Ball(other, _) => {
                let velocity = self.swarm.motion(other).velocity - ball.velocity;
                time_of_touch(self.swarm.between(site.ball, other) + velocity * from, velocity, reach, tick.h - from)?
            }
            Party::Wall(ordinal) => {
                let contact = &self.walls.contacts[self.wall_place(site.ball, ordinal)];
                let frame = &scene.scenery.frames[contact.wall.obstacle as usize];
                let relative = ball.velocity - self.sweep(contact, scene);
                let [shift, velocity] =
                    [ball.shift + relative * from, relative].map(|vector| frame.vector_to_shape(vector.resize()));
                let anchor = frame.point_to_shape(self.swarm.anchor(site.ball).resize());
                let mover = Mover { anchor, shift, velocity, radius: reach, tolerance: 1e-5 * reach };
                let (delay, touch) = contact.wall.piece(scene.model).first_touch(mover, tick.h - from)?;
                (delay, velocity.dot(touch.normal) - 1e-6 * velocity.length())
            }
        };
        (from + delay <= tick.h).then_some((from + delay, approach))
    }

    /// Gives an obstacle the impulse that it put on a ball.
    pub(super) fn load_wall(&mut self, site: Site, impulse: Vector<f32, D>) {
        if let Party::Wall(ordinal) = site.other {
            let place = self.wall_place(site.ball, ordinal);
            self.walls.contacts[place].total += impulse * self.swarm.motion(site.ball).inverse_mass;
        }
    }

    /// A site as callers see it, `time` into the substep.
    pub(super) fn describe(&self, site: Site, normal: Vector<f32, D>, time: f32, force: Vec3) -> Contact<AnyDim> {
        let other = match site.other {
            Party::Ball(other, _) => Collider::Ball(BallId(self.swarm.ids[other as usize])),
            Party::Wall(ordinal) => {
                Collider::Obstacle(self.walls.contacts[self.wall_place(site.ball, ordinal)].obstacle())
            }
        };
        let center = self.swarm.position(site.ball) + self.swarm.motion(site.ball).velocity * time;
        let point: Vec3 = (center + normal * self.swarm.radius(site.ball)).resize();
        Contact {
            ball: BallId(self.swarm.ids[site.ball as usize]),
            other,
            point: point.0,
            normal: normal.resize().0,
            force: force.0,
        }
    }
}
