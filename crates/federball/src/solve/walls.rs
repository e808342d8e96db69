//! Contacts between balls and obstacles. They are few beside the pairs and of many forms, so they are solved one by one.

use std::ops::Range;

use super::memory::{Memory, WallKey};
use super::pairs::Survey;
use super::plan::Plan;
use super::swarm::{ASLEEP, AWAKE, Motion, PINNED, Swarm};
use super::{Scene, Tick};
use crate::collide::Wall;
use crate::laws::contact::{Kept, KeptOf, Meeting, Surface, impact_threshold, let_rise, quiet_speed, resist_rolling};
use crate::math::{Spin, Vector};
use crate::model::piece::Piece;

/// A ball is stopped dead this many radii deep in a wall, whatever presses on it.
const DEEPEST: f32 = 0.5;
/// How far, in radii, a seam may stand out from the surface beside it and still be hidden.
const SEAM: f32 = 2e-4;
/// A ball that presses on a wall with this many times its weight, and moves less than this many radii a second, is part
/// of a resting bed.
const BURIED: f32 = 2.0;
const RESTING: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct WallContact<const D: usize> {
    pub ball: u32,
    pub wall: Wall,
    key: WallKey,
    pub surface: Surface<f32>,
    pub kept: KeptOf<f32, D>,
    pub threshold: f32,
    preload: f32,
    friction: f32,
    pub is_moving: bool,
    /// Whether the ball is a grain deep in a bed that nothing disturbs.
    is_buried: bool,
    /// For a plane that stands still: the distance from the ball's anchor. The normal then never changes.
    flat: Option<f32>,
    /// From the ball into the wall, and the centre's distance.
    pub normal: Vector<f32, D>,
    pub distance: f32,
    on_edge: bool,
    /// The impulses per mass that the obstacle has taken since they were last handed over.
    pub total: Vector<f32, D>,
}

#[derive(Clone, Default)]
pub(super) struct Walls<const D: usize> {
    /// In the order of their balls.
    pub contacts: Vec<WallContact<D>>,
    /// By ball and place among that ball's contacts: those left to the impacts, and moving walls about to touch a sleeper.
    pub flagged: Vec<(u32, u32)>,
    /// Contacts that began without an impact, with their speed of approach.
    pub landings: Vec<(usize, f32)>,
    /// For each ball, whether it has any.
    is_near: Vec<bool>,
    found: Vec<Wall>,
}

impl<const D: usize> WallContact<D> {
    fn new(ball: u32, wall: Wall, swarm: &Swarm<D>, scene: &Scene, memory: &Memory, tolerated: f32) -> Self {
        let obstacle = &scene.model.obstacles.items[wall.obstacle as usize].obstacle;
        let material = &scene.model.materials[obstacle.material.0 as usize];
        let surface = Surface {
            restitution: material.restitution,
            friction: material.friction,
            rolling_friction: material.rolling_friction,
        };
        let key = [swarm.ids[ball as usize], scene.model.obstacles.ids[wall.obstacle as usize].0, wall.piece];
        let kept = memory.walls.get(&key).map_or_else(Kept::default, |&rows| Kept::from_rows(rows));
        let (normal, total, is_moving) = (Vector::ZERO, Vector::ZERO, obstacle.moves());
        let surface = surface.mixed(swarm.surface(ball));
        let mut contact = Self {
            ball,
            wall,
            key,
            surface,
            kept,
            threshold: 0.0,
            preload: 0.0,
            friction: 0.0,
            is_moving,
            is_buried: false,
            flat: None,
            normal,
            distance: 0.0,
            on_edge: false,
            total,
        };
        contact.locate(swarm.motion(ball).shift, swarm, scene);
        let depth = swarm.radius(ball) - contact.distance;
        if !kept.matters() && depth > tolerated * swarm.radius(ball) {
            contact.kept.history.forgiven = depth;
        }
        contact
    }

    #[inline(always)]
    pub fn locate(&mut self, shift: Vector<f32, D>, swarm: &Swarm<D>, scene: &Scene) {
        if let Some(from_anchor) = self.flat {
            self.distance = from_anchor - shift.dot(self.normal);
        } else {
            let frame = &scene.scenery.frames[self.wall.obstacle as usize];
            let touch = frame.touch(self.wall.piece(scene.model), swarm.anchor(self.ball).resize(), shift.resize());
            (self.normal, self.distance, self.on_edge) = (touch.normal.resize(), touch.distance, touch.on_edge);
        }
    }

    fn prepare(&mut self, swarm: &Swarm<D>, scene: &Scene, tick: Tick) {
        let radius = swarm.radius(self.ball);
        self.threshold = impact_threshold(self.surface.restitution, radius, radius, tick.pull, tick.h);

        self.friction = tick.friction(self.surface.friction, self.kept.history, radius);
        self.preload = self.kept.history.preload(self.surface.friction, tick.softness, tick.h);
        let is_grain = swarm.surface(self.ball).restitution >= 0.0;
        self.is_buried = tick.is_undisturbed && is_grain && self.kept.history.load[0] > BURIED * tick.pull;
        if !self.is_moving && matches!(self.wall.piece(scene.model), Piece::Plane { .. }) {
            self.flat = None;
            self.locate(Vector::ZERO, swarm, scene);
            self.flat = Some(self.distance);
        }
    }

    pub fn obstacle(&self) -> crate::ObstacleId {
        crate::ObstacleId(self.key[1])
    }

    pub fn reach(&self, swarm: &Swarm<D>) -> f32 {
        swarm.radius(self.ball) - self.kept.history.forgiven
    }

    /// The velocity of the wall's nearest point, with `seconds` of the substep gone.
    #[inline(always)]
    pub fn velocity(&self, swarm: &Swarm<D>, scene: &Scene, seconds: f32) -> Vector<f32, D> {
        if !self.is_moving {
            return Vector::ZERO;
        }
        let center = swarm.position(self.ball) + swarm.motion(self.ball).velocity * seconds;
        let frame = &scene.scenery.frames[self.wall.obstacle as usize];
        frame.velocity_at((center + self.normal * self.distance).resize() - frame.velocity * seconds).resize()
    }
}

/// The contact that hides one on an edge: a nearer one whose tangent plane that edge does not stand out from.
pub(super) fn cover<const D: usize>(contacts: &[WallContact<D>], own: usize, radius: f32) -> Option<usize> {
    let (edge, tolerance) = (&contacts[own], SEAM * radius);
    let rank =
        |place: usize| (contacts[place].distance + if contacts[place].on_edge { 0.0 } else { -tolerance }, place);
    let hides = |&place: &usize| {
        let other = &contacts[place];
        rank(place) < rank(own)
            && edge.normal.dot(other.normal) > 0.0
            && edge.distance * edge.normal.dot(other.normal) >= other.distance - tolerance
    };
    (0..contacts.len()).filter(|_| edge.on_edge).filter(hides).min_by(|&a, &b| rank(a).0.total_cmp(&rank(b).0))
}

impl<const D: usize> Walls<D> {
    #[inline]
    pub fn of(&self, ball: u32) -> Range<usize> {
        if self.is_near[ball as usize] { self.search(ball) } else { 0..0 }
    }

    fn search(&self, ball: u32) -> Range<usize> {
        let start = self.contacts.partition_point(|contact| contact.ball < ball);
        start..start + self.contacts[start..].iter().take_while(|contact| contact.ball == ball).count()
    }

    pub fn balls(&self) -> impl Iterator<Item = u32> {
        self.contacts.iter().map(|contact| contact.ball)
    }

    #[inline]
    fn find(&mut self, ball: u32, swarm: &Swarm<D>, plan: &Plan<D>, scene: &Scene) {
        let way = &plan.ways[ball as usize];
        self.found.clear();
        if way.radius > 0.0 && swarm.motion(ball).state != PINNED {
            let ends = [way.origin.resize(), (way.origin + way.velocity * plan.span).resize()];
            let groups = || scene.model.balls.table.items[swarm.indices[ball as usize] as usize].groups;
            scene.scenery.search(scene.model, ends, way.radius, way.reach(), groups, |wall| self.found.push(wall));
            self.found.sort_unstable();
        }
    }

    pub fn list(&mut self, swarm: &Swarm<D>, plan: &Plan<D>, scene: &Scene, memory: &Memory, tolerated: f32) {
        self.contacts.clear();
        self.flagged.clear();
        self.landings.clear();
        self.is_near.clear();
        self.is_near.resize(swarm.len(), false);
        for ball in (0..swarm.len() as u32).filter(|_| !scene.model.obstacles.is_empty()) {
            self.find(ball, swarm, plan, scene);
            if self.found.is_empty() {
                continue;
            }
            self.is_near[ball as usize] = true;
            self.contacts
                .extend(self.found.iter().map(|&wall| WallContact::new(ball, wall, swarm, scene, memory, tolerated)));
        }
    }

    /// Adds the walls that a ball's enlarged margin reaches, and returns whether it has any.
    pub fn extend(
        &mut self,
        ball: u32,
        swarm: &Swarm<D>,
        plan: &Plan<D>,
        scene: &Scene,
        memory: &Memory,
        tick: Tick,
    ) -> bool {
        self.find(ball, swarm, plan, scene);
        if self.found.is_empty() {
            return false;
        }
        self.is_near[ball as usize] = true;
        let own = self.search(ball);
        let known = self.contacts[own.clone()].iter().map(|contact| contact.wall);
        self.found.retain(|&wall| known.clone().all(|other| other != wall));
        let added = self.found.iter().map(|&wall| {
            let mut contact = WallContact::new(ball, wall, swarm, scene, memory, f32::INFINITY);
            contact.prepare(swarm, scene, tick);
            contact
        });
        self.contacts.splice(own.end..own.end, added);
        true
    }

    pub fn remember(&self, memory: &mut Memory) {
        let worth_it = self.contacts.iter().filter(|contact| contact.kept.matters());
        memory.walls.extend(worth_it.map(|contact| (contact.key, contact.kept.to_rows())));
    }

    pub fn warm_start(&mut self, swarm: &mut Swarm<D>, scene: &Scene, stretch: f32, tick: Tick) {
        for contact in &mut self.contacts {
            contact.prepare(swarm, scene, tick);
            contact.kept.scale(stretch);
            let (mut ball, Kept { hold, roll, .. }) = (swarm.motion(contact.ball), contact.kept);
            ball.receive(-hold.impulse, -hold.twist - roll, 1.0 / ball.inverse_mass);
            swarm.set_motion(contact.ball, ball);
        }
    }

    pub fn kick(&mut self, swarm: &mut Swarm<D>, scene: &Scene, tick: Tick) {
        self.flagged.clear();
        self.landings.clear();
        let mut start = 0;
        for contacts in self.contacts.chunk_by_mut(|a, b| a.ball == b.ball) {
            let (place, first) = (contacts[0].ball, start);
            let (mut ball, radius) = (swarm.motion(place), swarm.radius(place));
            start += contacts.len();
            for contact in contacts.iter_mut() {
                if !tick.is_repeat {
                    contact.total += contact.kept.hold.impulse;
                }
                if ball.state == AWAKE || contact.is_moving {
                    contact.locate(ball.shift, swarm, scene);
                }
            }
            if contacts.len() > 1 && ball.state == AWAKE {
                hand_over_hidden(contacts, radius);
            }
            for own in 0..contacts.len() {
                let contact = &contacts[own];
                if ball.state == ASLEEP && !contact.is_moving {
                    continue;
                }
                let meeting = meet(contact, &ball, swarm, scene, tick.h);
                let (last, is_closing) = (contact.kept.hold, meeting.is_closing(tick.h));
                let (cooling, is_impact) = meeting.classify(&last, contact.threshold);
                if is_closing && (is_impact || ball.state == ASLEEP) {
                    self.flagged.push((place, own as u32));
                }
                let is_idle =
                    last.pressing == 0.0 && (!is_closing || is_impact || cover(contacts, own, radius).is_some());
                if ball.state == ASLEEP {
                } else if is_idle {
                    contacts[own].kept.hold.cooling = cooling;
                } else {
                    press(&mut contacts[own], &meeting, cooling, &mut ball, radius, scene, &tick);
                    let is_new = last.pressing == 0.0 && last.cooling == 0.0 && contacts[own].kept.hold.pressing > 0.0;
                    if tick.notes_landings && is_new && -meeting.parting > quiet_speed(radius, tick.pull, tick.h) {
                        self.landings.push((first + own, -meeting.parting));
                    }
                }
            }
            swarm.set_motion(place, ball);
        }
    }

    /// Adds what the obstacles have taken to their loads, as a mean over the step.
    pub fn hand_over_loads(&mut self, swarm: &Swarm<D>, scene: &mut Scene) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.total != Vector::ZERO) {
            let force = std::mem::take(&mut contact.total).resize()
                * (1.0 / (swarm.motion(contact.ball).inverse_mass * scene.seconds));
            let point = swarm.position(contact.ball) + contact.normal * contact.distance;
            let arm = scene.scenery.frames[contact.wall.obstacle as usize].arm(point.resize());
            let load = &mut scene.model.obstacles.items[contact.wall.obstacle as usize].load;
            *load = [load[0] + force, load[1] + arm.cross(force)];
        }
    }

    pub fn survey(&mut self, swarm: &Swarm<D>, scene: &Scene, tick: Tick) -> Survey {
        self.contacts.iter_mut().fold(Survey::default(), |worst, contact| {
            contact.locate(swarm.motion(contact.ball).shift, swarm, scene);
            let (radius, gap) = (swarm.radius(contact.ball), contact.distance - contact.reach(swarm));
            worst.with(Survey::of(&mut contact.kept, gap, radius, contact.surface.friction, scene.seconds, tick))
        })
    }
}

/// When a ball slides over a seam, the contact that it leaves passes all it carries to the one that takes over.
fn hand_over_hidden<const D: usize>(contacts: &mut [WallContact<D>], radius: f32) {
    for own in 0..contacts.len() {
        if contacts[own].kept.hold.pressing > 0.0
            && let Some(heir) = cover(contacts, own, radius)
        {
            let (left, preload) = (std::mem::take(&mut contacts[own].kept), std::mem::take(&mut contacts[own].preload));
            contacts[heir].kept.absorb(left);
            contacts[heir].preload += preload;
        }
    }
}

#[inline(always)]
fn meet<const D: usize>(
    contact: &WallContact<D>,
    ball: &Motion<f32, D>,
    swarm: &Swarm<D>,
    scene: &Scene,
    h: f32,
) -> Meeting<f32, D> {
    let (normal, reach, velocity) =
        (contact.normal, contact.reach(swarm), contact.velocity(swarm, scene, 0.0) - ball.velocity);
    let mut parting = velocity.dot(normal);
    if contact.flat.is_none()
        && let Piece::Bowl { radius, .. } = contact.wall.piece(scene.model)
    {
        // The wall curves towards a ball that moves along it.
        let along =
            (ball.velocity - scene.scenery.frames[contact.wall.obstacle as usize].velocity.resize()).across(normal);
        parting -=
            along.length_squared() * 0.5 * h / (radius - contact.distance).max(reach).max(along.length() * h + 1e-30);
    }
    Meeting { normal, gap: contact.distance - reach, reach, velocity, parting }
}

#[inline(always)]
fn press<const D: usize>(
    contact: &mut WallContact<D>,
    meeting: &Meeting<f32, D>,
    cooling: f32,
    ball: &mut Motion<f32, D>,
    radius: f32,
    scene: &Scene,
    &Tick { h, softness, gravity, pull, .. }: &Tick,
) {
    let (last, give) = (contact.kept.hold, ball.inverse_inertia / ball.inverse_mass);
    let stopping = last.impulse.dot(meeting.normal) - meeting.parting - (meeting.gap + DEEPEST * radius).max(0.0) / h;
    let pressing = meeting.press(&last, contact.preload, softness, h).max(stopping);
    let mut hold = meeting.rub(&last, pressing, cooling, ball.rim, 1.0 / (1.0 + give), contact.friction);
    if contact.is_buried && pull > 0.0 && ball.velocity.length_squared() < RESTING * RESTING * radius * radius {
        hold = let_rise(hold, meeting.normal, gravity.resize() * (1.0 / pull));
    }
    contact.kept.hold = hold;
    contact.total += hold.impulse - last.impulse;
    ball.velocity -= hold.impulse - last.impulse;
    ball.rim -= (hold.twist - last.twist) * give;
    if contact.surface.rolling_friction > 0.0 || contact.kept.roll != Spin::ZERO {
        let turning = Spin::from_axial(scene.scenery.frames[contact.wall.obstacle as usize].spin) * radius;
        let roll =
            resist_rolling(contact.kept.roll, turning - ball.rim, give, contact.surface.rolling_friction * pressing);
        ball.rim -= (roll - std::mem::replace(&mut contact.kept.roll, roll)) * give;
    }
}
