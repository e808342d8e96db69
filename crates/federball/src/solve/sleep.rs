//! Balls that touch or are joined form a group, which sleeps and wakes as one. Sleepers keep their contacts' forces.

use super::swarm::{ASLEEP, AWAKE, PINNED};
use super::{Scene, Solver, Tick};
use crate::math::Vec3;
use crate::model::Model;
use crate::model::ball::Sleep;

/// Seconds for which a whole group must have been quiet.
const DROWSY: f32 = 0.5;
/// Seconds between looks for such groups.
const INTERVAL: f64 = 0.25;
/// A gap, over the radius, that still joins two balls.
const NEAR: f32 = 0.02;

/// How much a step counts towards a ball's sleep, from its squared speeds before and after it, and that of its rim.
///
/// A loose ball can roll to and fro in its cage for minutes, and must not keep a pile awake. So a slow ball that does
/// not gather speed counts as quiet too, but has to stay so for longer.
#[inline]
pub(super) fn restfulness([before, after]: [f32; 2], rim: f32, radius: f32, pull: f32, seconds: f32) -> f32 {
    let (motion, quiet) = (after.max(rim), radius * (4e-4 * radius).max(4e-6 * pull));
    if motion <= quiet {
        1.0
    } else if motion <= 25.0 * quiet && after <= before * (1.0 + 0.1 * seconds) {
        0.25
    } else {
        0.0
    }
}

/// The axis about which a sphere can spin on the spot for ever. That spin does not keep it awake, and it keeps it.
pub(super) fn upright(gravity: Vec3) -> Vec3 {
    gravity.direction().unwrap_or_default()
}

/// Disjoint sets of balls.
#[derive(Clone, Default)]
pub(super) struct Groups {
    parents: Vec<u32>,
    /// For each ball, and then for each group at its root.
    marks: Vec<u8>,
    sleepers: Vec<u32>,
}

const RESTLESS: u8 = 1;
const SUPPORTED: u8 = 2;
const MOVING: u8 = 4;
const ROUSED: u8 = 8;

impl Groups {
    fn root(&mut self, mut ball: u32) -> u32 {
        while self.parents[ball as usize] != ball {
            let above = self.parents[self.parents[ball as usize] as usize];
            (self.parents[ball as usize], ball) = (above, above);
        }
        ball
    }

    fn mark(&mut self, ball: u32, mark: u8) {
        let root = self.root(ball);
        self.marks[root as usize] |= mark;
    }

    fn marks(&mut self, ball: u32) -> u8 {
        let root = self.root(ball);
        self.marks[root as usize]
    }
}

impl<const D: usize> Solver<D> {
    fn find_groups(&mut self, model: &Model) {
        let Self { swarm, groups, pairs, springs, skins, .. } = self;
        groups.parents.clear();
        groups.parents.extend(0..swarm.len() as u32);
        groups.marks.clear();
        groups.marks.resize(swarm.len(), 0);
        let mut join = |[a, b]: [u32; 2], mark: u8| match [a, b].map(|ball| swarm.motion(ball).state == PINNED) {
            [false, false] => {
                let (a, b) = (groups.root(a) as usize, groups.root(b) as usize);
                groups.parents[a.max(b)] = a.min(b) as u32;
                groups.marks[a.min(b)] |= groups.marks[a.max(b)] | mark;
            }
            [is_first_pinned, _] => groups.mark(if is_first_pinned { b } else { a }, SUPPORTED | mark),
        };
        for (slot, [a, b]) in pairs.slots() {
            let reach = (swarm.radius(a) + swarm.radius(b)) * (1.0 + NEAR);
            if pairs.batch(slot).hold.pressing.0[usize::from(slot.lane)] > 0.0
                || swarm.between(a, b).length_squared() < reach * reach
            {
                join([a, b], 0);
            }
        }
        for (ends, is_muscle) in springs.ends(model) {
            join(ends.map(|end| swarm.places[end as usize]), if is_muscle { RESTLESS } else { 0 });
        }
        for contact in skins.contacts.iter().filter(|contact| contact.kept.hold.pressing > 0.0) {
            contact.corners.iter().for_each(|&corner| join([contact.ball, corner], 0));
        }
    }

    /// Wakes the groups of these balls. A warm start must follow.
    fn wake_groups(&mut self, balls: impl IntoIterator<Item = u32>, model: &Model) {
        self.find_groups(model);
        balls.into_iter().for_each(|ball| self.groups.mark(ball, ROUSED));
        for place in 0..self.swarm.len() as u32 {
            let motion = self.swarm.motion(place);
            if motion.state == ASLEEP && self.groups.marks(place) & ROUSED != 0 {
                self.swarm.set_motion(place, super::swarm::Motion { state: AWAKE, ..motion });
                self.sleepers -= 1;
            }
        }
    }

    /// Wakes the groups of these balls within a step.
    pub(super) fn wake(&mut self, balls: &[u32], scene: &Scene, tick: Tick) {
        self.wake_groups(balls.iter().copied(), scene.model);
        self.warm_start(scene, None, tick);
    }

    /// Wakes what edits have disturbed, at the start of a step.
    pub(super) fn wake_roused(&mut self, model: &Model) {
        let mut roused = std::mem::take(&mut self.groups.sleepers);
        roused.clear();
        let details = model.balls.table.items.iter().zip(&self.swarm.places).filter(|_| self.sleepers > 0);
        roused.extend(details.filter(|(ball, _)| ball.sleep == Sleep::Roused).map(|(_, &place)| place));
        if !roused.is_empty() {
            self.wake_groups(roused.iter().copied(), model);
        }
        self.groups.sleepers = roused;
    }

    /// Wakes the sleepers that the last kick found about to be touched, and returns whether there were any.
    pub(super) fn wake_touched(&mut self, scene: &Scene, tick: Tick) -> bool {
        if self.sleepers == 0 {
            return false;
        }
        let mut touched = std::mem::take(&mut self.groups.sleepers);
        touched.clear();
        let flagged = self.flagged_sites().flat_map(|site| site.balls()).chain(self.skins.touched.iter().copied());
        touched.extend(flagged.filter(|&ball| self.swarm.motion(ball).state == ASLEEP));
        if !touched.is_empty() {
            self.wake(&touched, scene, tick);
        }
        self.groups.sleepers = touched;
        !self.groups.sleepers.is_empty()
    }

    /// Puts quiet groups to sleep in the model, at the end of a step.
    pub(super) fn fall_asleep(&mut self, model: &mut Model, end: f64) {
        let is_due = (end / INTERVAL) as u64 != (model.time / INTERVAL) as u64;
        let is_drowsy = |ball: &crate::model::ball::Details| {
            ball.sleep == Sleep::Awake && !ball.pinned && ball.quiet_seconds >= DROWSY
        };
        if !model.settings.sleep || !is_due || !model.balls.table.items.iter().any(is_drowsy) {
            return;
        }
        self.find_groups(model);
        let Self { swarm, groups, walls, .. } = self;
        for contact in
            walls.contacts.iter().filter(|contact| contact.distance < swarm.radius(contact.ball) * (1.0 + NEAR))
        {
            groups.mark(contact.ball, if contact.is_moving { RESTLESS } else { SUPPORTED });
        }
        for (index, details) in model.balls.table.items.iter().enumerate() {
            let is_restless = details.sleep == Sleep::Awake && !is_drowsy(details);
            let is_moving =
                model.balls.velocities.get(index) != Vec3::ZERO || model.balls.spins.get(index) != Vec3::ZERO;
            groups.mark(swarm.places[index], u8::from(is_restless) * RESTLESS + u8::from(is_moving) * MOVING);
        }
        for ball in model.forces.iter().map(|force| force.0).chain(model.grab.map(|grab| grab.ball)) {
            groups.mark(swarm.places[model.index_of(ball)], RESTLESS);
        }
        // A slow ball that nothing holds or slows must go on.
        let is_weightless = model.gravity == Vec3::ZERO && model.attractors.is_empty();
        for index in 0..model.balls.len() {
            let marks = groups.marks(swarm.places[index]);
            let stops =
                if is_weightless { marks & MOVING == 0 || model.air_drag > 0.0 } else { marks & SUPPORTED != 0 };
            if marks & RESTLESS == 0 && stops && is_drowsy(&model.balls.table.items[index]) {
                model.balls.table.items[index].sleep = Sleep::Asleep;
                model.balls.velocities.set(index, Vec3::ZERO);
                let (spin, axis) = (model.balls.spins.get(index), upright(model.gravity));
                model.balls.spins.set(index, axis * spin.dot(axis));
                (self.sleepers, model.balls.is_touched) = (self.sleepers + 1, true);
            }
        }
    }
}
