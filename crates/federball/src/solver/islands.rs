//! Bodies that touch or are joined form an island, which sleeps and wakes as one. Sleepers keep their contacts' forces.

use super::bodies::{Activity, BodyIndex, ModelIndex, PerBody, SolverBodies};
use super::constraints::Constraints;
use super::contacts::Contacts;
use super::context::Scene;
use super::tuning::*;
use crate::math::{UnionFind, Vec3};
use crate::model::Model;
use crate::model::ball::{Details, Sleep};

/// A ball's state at one end of a step.
#[derive(Clone, Copy)]
struct Moment {
    position: Vec3,
    residual: Vec3,
    velocity: Vec3,
    spin: Vec3,
}

impl Moment {
    #[inline]
    fn of(index: usize, model: &Model) -> Self {
        let balls = &model.balls;
        Self {
            position: balls.positions.get(index),
            residual: balls.table.items[index].residual,
            velocity: balls.velocities.get(index),
            spin: balls.spins.get(index),
        }
    }
}

/// The inverse of the time that sets a ball's scale of rest: `√(g/r)`, or without a field the rate of the air's drag.
fn rest_rate(field_strength: f32, radius: f32, model: &Model) -> f32 {
    if field_strength > 0.0 { (field_strength / radius).sqrt() } else { model.air_drag }
}

/// How much a step counts towards a ball's sleep, if it was quiet. `rate` is its [`rest_rate`].
#[inline]
fn quiet_time([before, after]: [Moment; 2], radius: f32, rate: f32, seconds: f32) -> Option<f32> {
    // A relief moves a ball that has no velocity.
    let travel = ((after.position - before.position) + (after.residual - before.residual)).length();
    let (speed, spin) = (after.velocity.length(), after.spin.length());
    let elapsed = rate * seconds;
    // A spin that nothing brakes would go on for ever, so the ball may sleep with it.
    let is_spin_kept =
        (after.spin - before.spin).length() <= STEADY_SPIN_CHANGE * rate * elapsed + 4.0 * f32::EPSILON * spin;
    let motion = speed.max(travel / seconds).max(if is_spin_kept { 0.0 } else { spin * radius });
    if radius == 0.0 || rate == 0.0 {
        // With no scale to go by, only what does not move at all is at rest.
        return (motion == 0.0).then_some(SLEEP_DELAY);
    }
    let quiet = QUIET_SPEED * radius * rate;
    if motion <= quiet {
        Some(elapsed)
    } else {
        let gathers_speed = speed > before.velocity.length() * (1.0 + STEADY_CHANGE * elapsed);
        (motion <= RATTLING * quiet && !gathers_speed).then_some(elapsed / RATTLING)
    }
}

/// What is true of any body of an island.
#[derive(Clone, Copy, Default)]
struct Island {
    /// It is driven, or has not been quiet for long enough.
    is_restless: bool,
    /// It touches or hangs from something that stands still.
    is_supported: bool,
    /// A field acts on it.
    has_weight: bool,
    /// It has springs, which can creep for long under drag.
    is_sprung: bool,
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
                bodies.set_activity(body, Activity::AWAKE);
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
        substeps: u32,
    ) {
        let model = &mut *scene.model;
        let is_due = model.frame.is_multiple_of(SLEEP_INTERVAL) || substeps >= SLEEP_INTERVAL as u32 * CYCLE;
        let is_drowsy = |ball: &Details| ball.sleep == Sleep::Awake && !ball.pinned && ball.quiet_time >= SLEEP_DELAY;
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
            island.is_moving |= balls.velocities.get(index) != Vec3::ZERO;
            island.has_weight |= bodies.field_strength(body) > 0.0;
        }
        constraints.springs.ends().flatten().for_each(|end| self.of(bodies.at(end)).is_sprung = true);
        for (index, &body) in bodies.in_model_order().iter().enumerate() {
            let island = *self.of(body);
            // A slow ball that nothing holds or slows must go on.
            let stops = if island.has_weight { island.is_supported } else { !(island.is_moving && island.is_sprung) };
            if !island.is_restless && stops && is_drowsy(&model.balls.table.items[index]) {
                let radius = bodies.radius(body);
                let rattling = RATTLING * QUIET_SPEED * rest_rate(bodies.field_strength(body), radius, model);
                let balls = &mut model.balls;
                if balls.spins.get(index).length() <= rattling {
                    balls.spins.set(index, Vec3::ZERO);
                }
                balls.table.items[index].relief = [0.0; 4];
                balls.table.items[index].sleep = Sleep::Asleep;
                balls.velocities.set(index, Vec3::ZERO);
                balls.is_touched = true;
                self.sleeper_count += 1;
            }
        }
    }
}

/// Writes the bodies to the model at the end of a step, with how long each has been quiet.
pub(super) fn write_bodies<const D: usize>(bodies: &mut SolverBodies<D>, scene: &mut Scene) {
    let model = &mut *scene.model;
    // The bodies are still in the cache and the model is not, so the model is written in its order.
    for index in 0..bodies.len() {
        let body = bodies.at(ModelIndex::new(index));
        let activity = bodies.activity(body);
        if activity.is_awake() && model.settings.sleep {
            let before = Moment::of(index, model);
            bodies.write(body, model);
            let rate = rest_rate(bodies.field_strength(body), bodies.radius(body), model);
            let quiet = quiet_time([before, Moment::of(index, model)], bodies.radius(body), rate, scene.seconds);
            let details = &mut model.balls.table.items[index];
            details.quiet_time = match quiet {
                Some(time) if details.sleep == Sleep::Awake => details.quiet_time + time,
                _ => 0.0,
            };
        } else if activity.is_awake() {
            bodies.write(body, model);
        }
        model.balls.table.items[index].sleep = if activity.is_asleep() { Sleep::Asleep } else { Sleep::Awake };
    }
}
