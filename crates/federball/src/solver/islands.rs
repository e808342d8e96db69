//! Bodies that touch or are joined form an island, which sleeps and wakes as one. Sleepers keep their contacts' forces.

use super::bodies::{BodyIndex, PerBody, SolverBodies};
use super::constraints::Constraints;
use super::contacts::Contacts;
use super::context::{Scene, StepContext};
use super::tuning::{ISLAND_GAP, SLEEP_DELAY, SLEEP_INTERVAL};
use crate::math::{Real, UnionFind, Vec3};
use crate::model::Model;
use crate::model::ball::{Details, Sleep};

/// How much a step counts towards a ball's sleep, from its squared speeds before and after it, and that of its rim.
///
/// A loose ball can roll to and fro in its cage for minutes, and must not keep a pile awake. So a slow ball that does
/// not gather speed counts as quiet too, but has to stay so for longer.
#[inline]
fn restfulness([before, after]: [f32; 2], rim: f32, radius: f32, field_strength: f32, seconds: f32) -> f32 {
    let (motion, quiet) = (after.max(rim), radius * (4e-4 * radius).max(4e-6 * field_strength));
    if motion <= quiet {
        1.0
    } else if motion <= 25.0 * quiet && after <= before * (1.0 + 0.1 * seconds) {
        0.25
    } else {
        0.0
    }
}

/// The axis about which a sphere can spin on the spot for ever. That spin does not keep it awake, and it keeps it.
fn upright(gravity: Vec3) -> Vec3 {
    gravity.direction().unwrap_or_default()
}

/// What is true of any body of an island.
#[derive(Clone, Copy, Default)]
struct Island {
    /// It is driven, or has not been quiet for long enough.
    is_restless: bool,
    /// It touches or hangs from something that stands still.
    is_supported: bool,
    is_moving: bool,
    must_wake: bool,
}

/// What joins bodies into islands.
#[derive(Clone, Copy)]
pub(super) struct Links<'a, const D: usize> {
    pub contacts: &'a Contacts<D>,
    pub constraints: &'a Constraints<D>,
    pub model: &'a Model,
}

#[derive(Clone, Default)]
pub(super) struct Islands {
    sets: UnionFind,
    /// At each island's root.
    islands: PerBody<Island>,
    pub sleeper_count: usize,
}

impl Islands {
    fn of(&mut self, body: BodyIndex) -> &mut Island {
        &mut self.islands[BodyIndex(self.sets.root(body.0))]
    }

    /// A pinned body supports an island, and joins none.
    fn find<const D: usize>(&mut self, bodies: &SolverBodies<D>, Links { contacts, constraints, model }: Links<D>) {
        self.sets.reset(bodies.len());
        self.islands.reset(bodies.len(), Island::default());
        let mut join = |[a, b]: [BodyIndex; 2]| match [a, b].map(|body| bodies.activity(body).is_pinned()) {
            [false, false] => self.sets.join(a.0, b.0),
            [true, _] => self.islands[b].is_supported = true,
            [false, true] => self.islands[a].is_supported = true,
        };
        for (slot, [a, b]) in contacts.pairs.slots() {
            let reach = (bodies.radius(a) + bodies.radius(b)) * (1.0 + ISLAND_GAP);
            if contacts.pairs.impulse(slot).is_loaded() || bodies.between(a, b).length_squared() < reach * reach {
                join([a, b]);
            }
        }
        constraints.springs.ends().for_each(|ends| join(ends.map(|end| bodies.at(end))));
        for contact in contacts.faces.loaded() {
            contact.corners.iter().for_each(|&corner| join([contact.body, corner]));
        }
        for body in bodies.indices() {
            if self.islands[body].is_supported {
                self.of(body).is_supported = true;
            }
        }
        for end in constraints.springs.muscle_ends().flatten() {
            self.of(bodies.at(end)).is_restless = true;
        }
        for ball in model.forces.iter().map(|force| force.0).chain(model.grab.map(|grab| grab.ball)) {
            self.of(bodies.with_id(ball, model)).is_restless = true;
        }
    }

    pub fn count_sleepers(&mut self, model: &Model) {
        self.sleeper_count =
            model.balls.table.items.iter().filter(|ball| ball.sleep != Sleep::Awake && !ball.pinned).count();
    }

    /// Wakes the islands of these bodies.
    pub fn wake<const D: usize>(&mut self, touched: &[BodyIndex], bodies: &mut SolverBodies<D>, links: Links<D>) {
        self.find(bodies, links);
        touched.iter().for_each(|&body| self.of(body).must_wake = true);
        for body in bodies.indices() {
            if bodies.activity(body).is_asleep() && self.of(body).must_wake {
                bodies.wake(body);
                self.sleeper_count -= 1;
            }
        }
    }

    /// Wakes what edits have disturbed, at the start of a step.
    pub fn wake_roused<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, links: Links<D>) {
        if self.sleeper_count == 0 {
            return;
        }
        let balls = links.model.balls.table.items.iter().zip(bodies.in_model_order());
        let roused = Vec::from_iter(balls.filter(|(ball, _)| ball.sleep == Sleep::Roused).map(|(_, &body)| body));
        if !roused.is_empty() {
            self.wake(&roused, bodies, links);
        }
    }

    /// Puts quiet islands to sleep in the model, at the end of a step.
    pub fn fall_asleep<const D: usize>(
        &mut self,
        bodies: &SolverBodies<D>,
        contacts: &Contacts<D>,
        constraints: &Constraints<D>,
        scene: &mut Scene,
    ) {
        let model = &mut *scene.model;
        let is_due = (scene.end / SLEEP_INTERVAL) as u64 != (model.time / SLEEP_INTERVAL) as u64;
        let is_drowsy =
            |ball: &Details| ball.sleep == Sleep::Awake && !ball.pinned && ball.quiet_seconds >= SLEEP_DELAY;
        if !model.settings.sleep || !is_due || !model.balls.table.items.iter().any(is_drowsy) {
            return;
        }
        self.find(bodies, Links { contacts, constraints, model });
        for contact in &contacts.obstacles.contacts {
            if contact.distance < bodies.radius(contact.body) * (1.0 + ISLAND_GAP) {
                let island = self.of(contact.body);
                island.is_restless |= contact.is_moving;
                island.is_supported |= !contact.is_moving;
            }
        }
        let balls = &mut model.balls;
        for (index, (details, &body)) in balls.table.items.iter().zip(bodies.in_model_order()).enumerate() {
            let island = self.of(body);
            island.is_restless |= details.sleep == Sleep::Awake && !is_drowsy(details);
            island.is_moving |= balls.velocities.get(index) != Vec3::ZERO || balls.spins.get(index) != Vec3::ZERO;
        }
        let is_weightless = model.gravity == Vec3::ZERO && model.attractors.is_empty();
        for (index, &body) in bodies.in_model_order().iter().enumerate() {
            let island = *self.of(body);
            // A slow ball that nothing holds or slows must go on.
            let stops = if is_weightless { !island.is_moving || model.air_drag > 0.0 } else { island.is_supported };
            if !island.is_restless && stops && is_drowsy(&balls.table.items[index]) {
                let axis = upright(model.gravity);
                balls.table.items[index].sleep = Sleep::Asleep;
                balls.velocities.set(index, Vec3::ZERO);
                balls.spins.set(index, axis * balls.spins.get(index).dot(axis));
                balls.is_touched = true;
                self.sleeper_count += 1;
            }
        }
    }
}

/// Writes the bodies to the model at the end of a step, with how long each has been quiet.
pub(super) fn write_bodies<const D: usize>(bodies: &mut SolverBodies<D>, scene: &mut Scene, step: &StepContext) {
    let upright = upright(step.gravity);
    for body in bodies.indices() {
        let (index, activity) = (bodies.model_indices[body].get(), bodies.activity(body));
        if activity.is_awake() {
            let speed_before = scene.model.balls.velocities.get(index).length_squared();
            bodies.write(body, scene.model);
            if scene.model.settings.sleep {
                let (motion, details) = (bodies.motion(body), &mut scene.model.balls.table.items[index]);
                let speeds = [speed_before, motion.velocity.length_squared()];
                let rolling = motion.rim.axial().across(upright).length_squared();
                let rest = restfulness(speeds, rolling, bodies.radius(body), step.field_strength, scene.seconds);
                let stays_quiet = rest > 0.0 && details.sleep == Sleep::Awake;
                details.quiet_seconds = (details.quiet_seconds + rest * scene.seconds).only(stays_quiet);
            }
        }
        scene.model.balls.table.items[index].sleep = if activity.is_asleep() { Sleep::Asleep } else { Sleep::Awake };
    }
}
