//! Sleep. Bodies that touch or are joined form an island, whose quiet parts sleep with their contacts' forces. What
//! springs or a skin tie together sleeps and wakes as one.

mod border;
mod flood;
mod quiet;

use self::border::Border;
use self::flood::Flood;
use self::quiet::rest_rate;
pub(super) use self::quiet::write_bodies;
use super::bodies::{Activity, BodyIndex, PerBody, SolverBodies};
use super::constraints::Constraints;
use super::contacts::{Across, Contacts, ObstacleContact};
use super::graph::Slot;
use super::tuning::*;
use crate::BallId;
use crate::collide::Filter;
use crate::math::{UnionFind, Vec3};
use crate::model::Model;
use crate::model::balls::{Details, Sleep};
use crate::model::hinge::Hinged;

/// What is true of any body of an island.
#[derive(Clone, Copy, Default)]
struct Island {
    /// An obstacle moves it too slowly for its balls to tell.
    is_creeping: bool,
    /// It touches or hangs from something that stands still.
    is_supported: bool,
    /// Some of that is asleep.
    is_borne: bool,
    /// A field acts on it.
    has_weight: bool,
    /// It has springs, which can creep for long under drag.
    is_sprung: bool,
    is_moving: bool,
    /// Whether any of its balls must stay awake, and how many need not.
    is_restless: bool,
    quiet_count: u32,
}

/// What joins bodies into islands. The contacts' adjacency must be up to date.
#[derive(Clone, Copy)]
pub(super) struct Links<'a, const D: usize> {
    pub contacts: &'a Contacts<D>,
    pub constraints: &'a Constraints<D>,
    pub filter: &'a Filter,
}

impl<const D: usize> Links<'_, D> {
    #[inline]
    fn touch(self, slot: Slot, [a, b]: [BodyIndex; 2], bodies: &SolverBodies<D>) -> bool {
        let reach = (bodies.radius(a) + bodies.radius(b)) * (1.0 + ISLAND_GAP);
        bodies.between(a, b).length_squared() < reach * reach || self.contacts.pairs.is_loaded(slot)
    }
}

#[derive(Clone, Default)]
pub(super) struct Islands {
    sets: UnionFind,
    /// At each island's root.
    islands: PerBody<Island>,
    is_tied: PerBody<bool>,
    flood: Flood,
    pub border: Border,
    pub sleeper_count: usize,
    /// The balls that have woken since a step's caller last took them.
    pub woken: Vec<BallId>,
}

fn is_drowsy(ball: &Details) -> bool {
    ball.sleep == Sleep::Awake && !ball.pinned && ball.quiet_time >= SLEEP_DELAY
}

/// Whether an obstacle on a joint moves no faster at a contact than a quiet ball may.
fn is_still<const D: usize>(contact: &ObstacleContact<D>, bodies: &SolverBodies<D>, model: &Model) -> bool {
    let (placed, radius) = (&model.obstacles.items[contact.wall.obstacle as usize], bodies.radius(contact.body));
    let speed = placed.frame(placed.placement.since).velocity_at(bodies.position(contact.body).resize()).length();
    speed <= QUIET_SPEED * radius * rest_rate(bodies.field_strength(contact.body), radius, model)
}

/// Whether a hinge's motor runs, or a ball spins on it, as one may that is otherwise quiet.
fn is_turning<const D: usize>(hinged: &Hinged, bodies: &SolverBodies<D>, model: &Model) -> bool {
    let spins = |body: BodyIndex| {
        let (radius, field) = (bodies.radius(body), bodies.field_strength(body));
        bodies.motion(body).rim.length() > RATTLING * QUIET_SPEED * radius * rest_rate(field, radius, model)
    };
    hinged.joint.motor.is_some_and(|motor| motor.speed != 0.0)
        || hinged.balls.into_iter().any(|ball| spins(bodies.with_id(ball, model)))
}

impl Islands {
    fn of(&mut self, body: BodyIndex) -> &mut Island {
        &mut self.islands[BodyIndex(self.sets.root(body.0))]
    }

    pub fn count_sleepers(&mut self, model: &Model) {
        self.sleeper_count =
            model.balls.table.items.iter().filter(|ball| ball.sleep != Sleep::Awake && !ball.pinned).count();
    }

    /// Wakes these sleepers, and a few layers around them.
    pub fn wake<const D: usize>(&mut self, touched: &[BodyIndex], bodies: &mut SolverBodies<D>, links: Links<D>) {
        self.flood.reset(bodies.len());
        touched.iter().for_each(|&body| self.flood.mark(body, WAKING_LAYERS));
        let is_asleep = |body| bodies.activity(body).is_asleep();
        self.flood.spread(bodies, links, is_asleep, |body| !bodies.activity(body).is_bearing());
        for &body in &self.flood.marked {
            bodies.set_activity(body, Activity::AWAKE);
            self.woken.push(bodies.ids[body]);
        }
        self.sleeper_count -= self.flood.marked.len();
    }

    /// The sleepers that edits or their loads have disturbed.
    pub fn roused<const D: usize>(&self, bodies: &SolverBodies<D>, model: &Model) -> Vec<BodyIndex> {
        let balls = model.balls.table.items.iter().zip(bodies.in_model_order());
        let roused = balls.filter(|(ball, _)| ball.sleep == Sleep::Roused && !ball.pinned).map(|(_, &body)| body);
        if self.sleeper_count == 0 { Vec::new() } else { roused.collect() }
    }

    /// Whether it is time to look for balls that may sleep, after a step of so many substeps.
    pub fn is_due(model: &Model, substeps: u32) -> bool {
        let is_due = model.frame.is_multiple_of(SLEEP_INTERVAL) || substeps >= SLEEP_INTERVAL as u32 * CYCLE;
        model.settings.sleep && is_due && model.balls.table.items.iter().any(is_drowsy)
    }

    /// Finds the islands of the bodies that are awake. One that is pinned or asleep supports an island, and joins none.
    fn find<const D: usize>(&mut self, bodies: &SolverBodies<D>, links: Links<D>, model: &Model) {
        let Links { contacts, constraints, .. } = links;
        self.sets.reset(bodies.len());
        self.islands.reset(bodies.len(), Island::default());
        self.is_tied.reset(bodies.len(), false);
        let mut join = |[a, b]: [BodyIndex; 2]| match [a, b].map(|body| bodies.activity(body).is_awake()) {
            [true, true] => self.sets.join(a.0, b.0),
            [is_a_awake, _] => {
                let [own, support] = if is_a_awake { [a, b] } else { [b, a] };
                self.islands[own].is_supported = true;
                self.islands[own].is_borne |= bodies.activity(support).is_asleep();
            }
        };
        let touching = contacts.pairs.slots().filter(|&(slot, pair)| links.touch(slot, pair, bodies));
        touching.for_each(|(_, pair)| join(pair));
        let springs = constraints.springs.ends().map(|ends| ends.map(|end| bodies.at(end)));
        let faces = contacts.loaded_on_skins().flat_map(|[first, others @ ..]| others.map(|other| [first, other]));
        let rigid =
            model.rigid_links().chain(model.hinge_links()).map(|ends| ends.map(|ball| bodies.with_id(ball, model)));
        for pair in springs.chain(faces).chain(rigid) {
            join(pair);
            pair.into_iter().for_each(|body| self.is_tied[body] = true);
        }
        for (index, &body) in bodies.in_model_order().iter().enumerate() {
            let Island { is_supported, is_borne, .. } = self.islands[body];
            let island = self.of(body);
            let afloat = model.immersion(model.balls.positions.get(index), bodies.radius(body)).share;
            island.is_supported |= is_supported || afloat > 0.0 && afloat < 1.0;
            island.is_borne |= is_borne;
            island.is_moving |= model.balls.velocities.get(index) != Vec3::ZERO;
            island.has_weight |= bodies.field_strength(body) > 0.0;
            island.is_sprung |= !links.filter.partners(index).is_empty();
        }
    }

    /// Marks the bodies that are driven or have not been quiet for long enough, and those around them.
    fn mark_restless<const D: usize>(&mut self, bodies: &SolverBodies<D>, links: Links<D>, model: &Model) {
        let details = |body: BodyIndex| &model.balls.table.items[bodies.model_indices[body].get()];
        let is_awake = |body| bodies.activity(body).is_awake();
        self.flood.reset(bodies.len());
        for contact in &links.contacts.obstacles.contacts {
            if contact.distance < bodies.radius(contact.body) * (1.0 + ISLAND_GAP) {
                let obstacle = &model.obstacles.items[contact.wall.obstacle as usize].obstacle;
                let is_driven = contact.is_moving && (obstacle.is_driven() || !is_still(contact, bodies, model));
                let island = self.of(contact.body);
                island.is_creeping |= is_driven && is_drowsy(details(contact.body));
                island.is_supported |= !is_driven;
            }
        }
        for contact in links.contacts.edges.loaded() {
            if let Across::Wall(wall) = contact.across {
                let is_moving = model.obstacles.items[wall.obstacle as usize].obstacle.moves();
                let island = self.of(contact.ends[0]);
                island.is_creeping |= is_moving && is_drowsy(details(contact.ends[0]));
                island.is_supported |= !is_moving;
            }
        }
        for tied in &model.tethers.items {
            let Some(body) = model.balls.table.find(tied.tether.ball).map(|index| bodies.in_model_order()[index])
            else {
                continue;
            };
            let island = self.of(body);
            island.is_creeping |= model.holder(tied).obstacle.moves();
            island.is_supported = true;
            island.is_sprung = true;
            self.is_tied[body] = true;
        }
        let muscles = links.constraints.springs.muscle_ends().flatten().map(|end| bodies.at(end));
        let pulled =
            model.forces.iter().chain(&model.torques).map(|it| it.0).chain(model.grabs.iter().map(|it| it.ball));
        let turning = model.hinges.items.iter().filter(|hinged| is_turning(hinged, bodies, model));
        let driven = muscles
            .chain(pulled.chain(turning.flat_map(|hinged| hinged.balls)).map(|ball| bodies.with_id(ball, model)));
        for body in bodies.indices().filter(|&body| !is_drowsy(details(body))).chain(driven) {
            if is_awake(body) {
                self.flood.mark(body, WAKEFUL_LAYERS);
            }
        }
        loop {
            self.flood.spread(bodies, links, is_awake, |body| self.is_tied[body]);
            let known = self.flood.marked.len();
            for parties in links.contacts.loaded_on_skins() {
                if parties.iter().any(|&party| self.flood.is_marked(party)) {
                    parties.into_iter().filter(|&party| is_awake(party)).for_each(|party| self.flood.mark(party, 0));
                }
            }
            if self.flood.marked.len() == known {
                break;
            }
        }
    }

    /// Puts what is quiet to sleep in the model, at the end of a step.
    pub fn fall_asleep<const D: usize>(&mut self, bodies: &SolverBodies<D>, links: Links<D>, model: &mut Model) {
        self.find(bodies, links, model);
        self.mark_restless(bodies, links, model);
        for body in bodies.indices() {
            let is_restless = self.flood.is_marked(body);
            let island = self.of(body);
            island.is_restless |= is_restless;
            island.quiet_count += u32::from(!is_restless);
        }
        for (index, &body) in bodies.in_model_order().iter().enumerate() {
            let island = *self.of(body);
            // A slow ball that nothing holds or slows must go on.
            let stops = if island.has_weight { island.is_supported } else { !(island.is_moving && island.is_sprung) };
            let fewest = if island.is_borne { FEWEST_TO_JOIN_SLEEPERS } else { FEWEST_TO_SLEEP_APART };
            let is_worth_it = !island.is_restless || island.quiet_count >= fewest;
            if stops
                && is_worth_it
                && !island.is_creeping
                && bodies.activity(body).is_awake()
                && !self.flood.is_marked(body)
            {
                let radius = bodies.radius(body);
                let rattling = RATTLING * QUIET_SPEED * rest_rate(bodies.field_strength(body), radius, model);
                let balls = &mut model.balls;
                if balls.spins.get(index).length() <= rattling {
                    balls.spins.set(index, Vec3::ZERO);
                }
                let details = &mut balls.table.items[index];
                details.relief = [0.0; 4];
                details.sleep = Sleep::Asleep;
                details.is_bearing = !self.is_tied[body];
                balls.velocities.set(index, Vec3::ZERO);
                balls.is_touched = true;
                self.sleeper_count += 1;
            }
        }
    }
}
