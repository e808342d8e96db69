//! Contacts between balls and the faces of soft bodies, for balls that could slip between a face's corners.

use super::Tick;
use super::memory::{Memory, SkinKey};
use super::pairs::Survey;
use super::plan::Plan;
use super::springs::JERK;
use super::swarm::{AWAKE, Swarm};
use crate::collide::{Filter, Sphere, Strips};
use crate::laws::contact::{Kept, KeptOf, KeptRows, Meeting, Surface};
use crate::laws::volume::face_push;
use crate::math::{Spin, Vec3, Vector, nearest_on_segment, nearest_on_triangle};
use crate::model::Model;

/// What a skin contact keeps while the lists are made anew.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grasp {
    pub kept: KeptRows,
    pub weights: [f32; 3],
    pub mass: f32,
    pub side: f32,
}

#[derive(Clone, Copy)]
pub(super) struct SkinContact<const D: usize> {
    pub ball: u32,
    pub corners: [u32; 3],
    key: SkinKey,
    friction: f32,
    pub kept: KeptOf<f32, D>,
    /// The corners' shares of the impulse, and the reduced mass that it is given per.
    pub weights: [f32; 3],
    pub mass: f32,
    /// 1 or −1: the side of the face that the ball came from and belongs on. It is 0 while the ball is beside the face.
    side: f32,
    pub gap: f32,
}

/// What the search for skin contacts looks at.
pub(super) struct Outlook<'a, const D: usize> {
    pub swarm: &'a Swarm<D>,
    pub plan: &'a Plan<D>,
    pub strips: &'a Strips<D>,
    pub filter: &'a Filter,
    pub memory: &'a Memory,
    pub model: &'a Model,
}

#[derive(Clone, Default)]
pub(super) struct Skins<const D: usize> {
    /// By their corners' indices in the model.
    pub faces: Vec<[u32; 3]>,
    /// Each corner with each of its faces, in order.
    incidence: Vec<(u32, u32)>,
    /// The radius of the largest sphere around a face's planned way.
    widest: f32,
    /// In the order of their balls and corners.
    pub contacts: Vec<SkinContact<D>>,
    /// Sleepers that are about to be touched.
    pub touched: Vec<u32>,
    found: Vec<(u32, [u32; 3])>,
}

/// The weights of the nearest point of a face to the origin.
#[inline]
fn nearest<const D: usize>(corners: [Vec3; 3]) -> [f32; 3] {
    if D == 3 {
        return nearest_on_triangle(corners);
    }
    let share = nearest_on_segment(corners[0], corners[1]);
    [1.0 - share, share, 0.0]
}

#[inline]
fn blend<const D: usize>(corners: [Vector<f32, D>; 3], weights: [f32; 3]) -> Vector<f32, D> {
    corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2]
}

impl<const D: usize> Outlook<'_, D> {
    fn corners(&self, face: [u32; 3]) -> [u32; 3] {
        face.map(|index| self.swarm.places[index as usize])
    }

    fn sphere(&self, corners: [u32; 3]) -> Sphere<D> {
        let spheres = corners.map(|corner| self.plan.sphere(&self.plan.ways[corner as usize]));
        let center = spheres[..D].iter().fold(Vector::ZERO, |sum, sphere| sum + sphere.center) * (1.0 / D as f32);
        Sphere {
            center,
            radius: spheres
                .iter()
                .fold(0.0, |most, sphere| most.max((sphere.center - center).length() + sphere.radius)),
        }
    }

    fn may_touch(&self, ball: u32, corners: [u32; 3]) -> bool {
        let (way, ways) = (&self.plan.ways[ball as usize], corners.map(|corner| &self.plan.ways[corner as usize]));
        let longest =
            (0..3).map(|side| (ways[side].origin - ways[(side + 1) % 3].origin).length_squared()).fold(0.0, f32::max);
        let [own, first, second, third] =
            [ball, corners[0], corners[1], corners[2]].map(|place| self.swarm.indices[place as usize] as usize);
        let width = way.radius + ways[0].radius;
        if corners.contains(&ball) || width * width > longest || Filter::are_neighbors(self.model, own, first) {
            return false;
        }
        let seen = ways.map(|corner| (corner.origin - way.origin).resize());
        let reach =
            |corner: &&super::plan::Way<D>| corner.reach() + (corner.velocity - way.velocity).length() * self.plan.span;
        blend(seen, nearest::<D>(seen)).length() < way.reach() + ways.iter().map(reach).fold(0.0, f32::max)
            && [first, second, third]
                .iter()
                .all(|&corner| self.filter.passes(self.model, own, corner) || self.both_pinned(own, corner))
            && [own, first, second, third].iter().any(|&index| !self.model.balls.table.items[index].pinned)
    }

    fn both_pinned(&self, a: usize, b: usize) -> bool {
        let details = &self.model.balls.table.items;
        details[a].pinned
            && details[b].pinned
            && details[a].groups.meets(details[b].groups)
            && self.model.balls.bodies[a] != self.model.balls.bodies[b]
    }

    fn contact(&self, ball: u32, corners: [u32; 3], tolerated: f32) -> SkinContact<D> {
        let key = [ball, corners[0], corners[1], corners[2]].map(|place| self.swarm.ids[place as usize]);
        let Surface { friction, .. } = self.swarm.surface(ball).mixed(self.swarm.surface(corners[0]));
        let known = self.memory.skins.get(&key);
        let Grasp { kept, weights, mass, side } = known.copied().unwrap_or_default();
        let mut contact =
            SkinContact { ball, corners, key, friction, kept: Kept::from_rows(kept), weights, mass, side, gap: 0.0 };
        contact.gap = contact.locate(self.swarm).2 - contact.reach(self.swarm);
        if known.is_none() && -contact.gap > tolerated * contact.radius(self.swarm) {
            contact.kept.history.forgiven = -contact.gap;
        }
        contact
    }
}

impl<const D: usize> SkinContact<D> {
    /// The weights of the nearest point, the unit vector to it, its distance, and the ball's side.
    #[inline]
    pub fn locate(&self, swarm: &Swarm<D>) -> ([f32; 3], Vector<f32, D>, f32, f32) {
        let seen = self.corners.map(|corner| swarm.between(self.ball, corner).resize());
        let weights = nearest::<D>(seen);
        let point = blend(seen, weights);
        match face_push(seen, D).direction() {
            Some(outwards) if !weights[..D].contains(&0.0) => {
                let height = -point.dot(outwards);
                let side = if self.side == 0.0 { 1f32.copysign(height) } else { self.side };
                (weights, outwards.resize() * -side, height * side, side)
            }
            _ => (weights, point.direction().unwrap_or(Vec3::axis(1)).resize(), point.length(), 0.0),
        }
    }

    /// The smaller one.
    pub fn radius(&self, swarm: &Swarm<D>) -> f32 {
        swarm.radius(self.ball).min(swarm.radius(self.corners[0]))
    }

    fn reach(&self, swarm: &Swarm<D>) -> f32 {
        swarm.radius(self.ball) + swarm.radius(self.corners[0]) - self.kept.history.forgiven
    }

    /// Applies its impulses `factor` times.
    fn apply(&self, swarm: &mut Swarm<D>, factor: f32) {
        let (hold, mass) = (self.kept.hold, self.mass * factor);
        let mut receive = |place: u32, impulse, twist, mass| {
            let mut ball = swarm.motion(place);
            ball.receive(impulse, twist, mass);
            swarm.set_motion(place, ball);
        };
        receive(self.ball, -hold.impulse, -hold.twist, mass);
        (0..D).for_each(|corner| receive(self.corners[corner], hold.impulse, Spin::ZERO, mass * self.weights[corner]));
    }

    pub fn parties(&self) -> [u32; 4] {
        [self.ball, self.corners[0], self.corners[1], self.corners[2]]
    }
}

impl<const D: usize> Skins<D> {
    pub fn load(&mut self, model: &Model) {
        let faces = model
            .bodies
            .items
            .iter()
            .flat_map(|body| &body.skin)
            .map(|face| face.map(|ball| model.index_of(ball) as u32));
        self.faces.clear();
        self.faces.extend(faces.filter(|face| face.iter().all(|&corner| model.balls.radii[corner as usize] > 0.0)));
        self.incidence.clear();
        self.incidence.extend(
            self.faces.iter().zip(0..).flat_map(|(face, number)| face[..D].iter().map(move |&corner| (corner, number))),
        );
        self.incidence.sort_unstable();
    }

    fn find_near_face(&mut self, face: u32, outlook: &Outlook<D>) {
        let corners = outlook.corners(self.faces[face as usize]);
        let sphere = outlook.sphere(corners);
        self.widest = self.widest.max(sphere.radius);
        outlook
            .strips
            .near(sphere, |ball| self.found.extend(outlook.may_touch(ball, corners).then_some((ball, corners))));
    }

    pub fn list(&mut self, outlook: &Outlook<D>, tolerated: f32) {
        self.widest = 0.0;
        (0..self.faces.len() as u32).for_each(|face| self.find_near_face(face, outlook));
        self.found.sort_unstable();
        self.contacts.clear();
        self.contacts.extend(self.found.drain(..).map(|(ball, corners)| outlook.contact(ball, corners, tolerated)));
    }

    fn faces_at(&self, index: u32) -> std::ops::Range<usize> {
        self.incidence.partition_point(|&(corner, _)| corner < index)
            ..self.incidence.partition_point(|&(corner, _)| corner <= index)
    }

    /// Adds the contacts that a ball's enlarged margin brings about, as a ball and as a corner.
    pub fn extend(&mut self, ball: u32, outlook: &Outlook<D>, has_company: &mut [bool]) {
        if self.faces.is_empty() {
            return;
        }
        let (sphere, mut found) =
            (outlook.plan.sphere(&outlook.plan.ways[ball as usize]), std::mem::take(&mut self.found));
        outlook.strips.near(Sphere { radius: sphere.radius + self.widest, ..sphere }, |near| {
            let index = outlook.swarm.indices[near as usize];
            if outlook.model.balls.bodies[index as usize].is_some() {
                let faces =
                    self.faces_at(index).map(|place| outlook.corners(self.faces[self.incidence[place].1 as usize]));
                found.extend(faces.filter(|&corners| outlook.may_touch(ball, corners)).map(|corners| (ball, corners)));
            }
        });
        self.found = found;
        self.faces_at(outlook.swarm.indices[ball as usize])
            .for_each(|place| self.find_near_face(self.incidence[place].1, outlook));
        for (ball, corners) in self.found.drain(..) {
            if let Err(place) =
                self.contacts.binary_search_by_key(&(ball, corners), |contact| (contact.ball, contact.corners))
            {
                self.contacts.insert(place, outlook.contact(ball, corners, f32::INFINITY));
                has_company[ball as usize] = true;
            }
        }
    }

    pub fn balls(&self) -> impl Iterator<Item = u32> {
        self.contacts.iter().map(|contact| contact.ball)
    }

    pub fn remember(&self, memory: &mut Memory) {
        memory.skins.extend(self.contacts.iter().filter(|contact| contact.kept.matters() || contact.side != 0.0).map(
            |contact| {
                (
                    contact.key,
                    Grasp {
                        kept: contact.kept.to_rows(),
                        weights: contact.weights,
                        mass: contact.mass,
                        side: contact.side,
                    },
                )
            },
        ));
    }

    /// The ids of the parties of remembered contacts that pressed, and are no longer listed.
    pub fn lost_supports<'a>(&self, memory: &'a Memory) -> impl Iterator<Item = u32> + 'a {
        let listed: rustc_hash::FxHashSet<SkinKey> = self.contacts.iter().map(|contact| contact.key).collect();
        let pressed = |grasp: &Grasp| KeptOf::<f32, D>::from_rows(grasp.kept).hold.pressing > 0.0;
        memory
            .skins
            .iter()
            .filter(move |(key, grasp)| pressed(grasp) && !listed.contains(*key))
            .flat_map(|(key, _)| *key)
    }

    pub fn warm_start(&mut self, swarm: &mut Swarm<D>, stretch: f32) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.kept.hold.pressing > 0.0) {
            contact.kept.scale(stretch);
            contact.apply(swarm, 1.0);
        }
    }

    /// Returns whether it has jerked a ball.
    pub fn kick(&mut self, swarm: &mut Swarm<D>, tick: Tick) -> bool {
        let mut has_jerked = false;
        self.touched.clear();
        for contact in &mut self.contacts {
            let balls = contact.parties().map(|place| swarm.motion(place));
            if balls.iter().all(|ball| ball.state != AWAKE) {
                continue;
            }
            let ((weights, normal, distance, side), reach) = (contact.locate(swarm), contact.reach(swarm));
            let velocity = blend([1, 2, 3].map(|party| balls[party].velocity), weights) - balls[0].velocity;
            let meeting = Meeting { normal, gap: distance - reach, reach, velocity, parting: velocity.dot(normal) };
            (contact.side, contact.gap) = (side, meeting.gap);
            let was_pressed = contact.kept.hold.pressing > 0.0;
            let give = (0..D).fold(balls[0].inverse_mass, |sum, corner| {
                sum + weights[corner] * weights[corner] * balls[corner + 1].inverse_mass
            });
            if !was_pressed && (give == 0.0 || !meeting.is_closing(tick.h)) {
                continue;
            }
            if let Some(sleeper) = balls.iter().position(|ball| ball.state < 0.0) {
                self.touched.push(contact.parties()[sleeper]);
                continue;
            }
            contact.apply(swarm, -1.0);
            let mass = if give > 0.0 { 1.0 / give } else { contact.mass };
            contact.kept.scale(contact.mass / mass);
            let (last, history) = (contact.kept.hold, contact.kept.history);
            let stopping = last.impulse.dot(normal) - meeting.parting - (meeting.gap + 0.5 * reach).max(0.0) / tick.h;
            let pressing = meeting
                .press(&last, history.preload(contact.friction, tick.softness, tick.h), tick.softness, tick.h)
                .max(stopping);
            let grip = 1.0 / (1.0 + mass * balls[0].inverse_inertia);
            contact.kept.hold =
                meeting.rub(&last, if give > 0.0 { pressing } else { 0.0 }, 0.0, balls[0].rim, grip, contact.friction);
            (contact.weights, contact.mass) = (weights, mass);
            contact.apply(swarm, 1.0);
            has_jerked |= (pressing - last.pressing).abs() * tick.h > JERK * reach;
        }
        has_jerked
    }

    pub fn survey(&mut self, swarm: &Swarm<D>, seconds: f32, tick: Tick) -> Survey {
        self.contacts.iter_mut().fold(Survey::default(), |worst, contact| {
            let radius = contact.radius(swarm);
            contact.gap = contact.locate(swarm).2 - contact.reach(swarm);
            worst.with(Survey::of(&mut contact.kept, contact.gap, radius, contact.friction, seconds, tick))
        })
    }
}
