//! The queue of impacts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cluster::{Cluster, Member};
use super::time_of_impact::{NarrowPhase, TimeOfImpact};
use crate::Result;
use crate::solver::bodies::{BodyIndex, PerBody};
use crate::solver::contacts::{ContactRef, Contacts, ObstacleContact, Other};
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::*;
use crate::solver::upkeep::Upkeep;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ToiEvent {
    /// The bits of a time that is not negative, which sort as it does.
    time: u32,
    contact: ContactRef,
    /// The impacts that its bodies had had when it was scheduled. Any later one makes it void.
    impacts_before: u32,
    /// The impacts that each of its bodies may have had.
    budget: u32,
}

/// What has happened to a body in this substep.
#[derive(Clone, Copy, Default)]
struct Tally {
    impacts: u32,
    /// The impacts on other balls of its rigid body.
    deflections: u32,
    /// The loaded contacts that the impact which last struck it has come through.
    depth: u32,
}

/// Which of a body's contacts an impact can go on through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Through {
    FreeContacts,
    LoadedToo,
}

#[derive(Clone, Default)]
struct Schedule {
    events: BinaryHeap<Reverse<ToiEvent>>,
    tallies: PerBody<Tally>,
    /// The bodies whose tallies are not blank.
    struck: Vec<BodyIndex>,
    /// The place among the obstacles of a mechanism, once for each impact that it has had.
    struck_obstacles: Vec<u32>,
}

impl Schedule {
    #[inline]
    fn impacts_of<const D: usize>(&self, contact: ContactRef, contacts: &Contacts<D>) -> u32 {
        let of_bodies: u32 =
            contact.bodies().map(|body| self.tallies[body].impacts + self.tallies[body].deflections).sum();
        match contact.other {
            Other::Obstacle(ordinal) if !self.struck_obstacles.is_empty() => {
                let obstacle = contacts.with_obstacle(contact.body, ordinal).wall.obstacle;
                of_bodies + self.struck_obstacles.iter().filter(|&&struck| struck == obstacle).count() as u32
            }
            _ => of_bodies,
        }
    }

    /// Queues the contact's next impact after `from`, if it has one in a substep of length `h`.
    #[inline]
    fn add<const D: usize>(
        &mut self,
        contact: ContactRef,
        from: f32,
        through: Through,
        narrow: NarrowPhase<D>,
        h: f32,
    ) {
        let radii = contact.bodies().map(|body| narrow.bodies.radius(body)).sum();
        let Some(TimeOfImpact { time, approach }) = narrow.time_of_impact(contact, radii, from, h) else { return };
        let state = narrow.contacts.state(contact, narrow.bodies);
        // The contact solver has had its say for this substep, so it cannot stop what an impact has sent off since.
        let would_tunnel = approach * h > TUNNELING_APPROACH * state.contact_distance;
        let passes_load = || {
            through == Through::LoadedToo
                && state.is_loaded
                && narrow.contacts.surface(contact, narrow.bodies).restitution > 0.0
        };
        if approach > state.impact_threshold && (state.is_free() || would_tunnel || passes_load()) {
            self.events.push(Reverse(ToiEvent {
                time: (time + 0.0).to_bits(),
                contact: contact.ordered(),
                impacts_before: self.impacts_of(contact, narrow.contacts),
                budget: match contact.other {
                    _ if !would_tunnel => IMPACT_BUDGET,
                    Other::Ball(..) => TUNNELING_BALL_BUDGET,
                    Other::Obstacle(_) => TUNNELING_OBSTACLE_BUDGET,
                },
            }));
        }
    }
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Impacts<const D: usize> {
    schedule: Schedule,
    cluster: Cluster<D>,
    /// Contacts that go to the contact solver after this substep.
    to_cool: Vec<ContactRef>,
    own_contacts: Vec<ContactRef>,
    own_walls: Vec<ObstacleContact<D>>,
}

fn narrow_phase<'a, const D: usize>(upkeep: &'a Upkeep<D>, scene: &'a Scene) -> NarrowPhase<'a, D> {
    NarrowPhase { bodies: upkeep.bodies, contacts: upkeep.contacts, scene }
}

impl<const D: usize> Impacts<D> {
    /// Starts from the contacts that the last solve flagged. An impact may wake an island or grow a margin.
    pub fn resolve(&mut self, upkeep: &mut Upkeep<D>, scene: &mut Scene, substep: &Substep) -> Result<()> {
        self.schedule.tallies.resize(upkeep.bodies.len(), Tally::default());
        for contact in upkeep.contacts.flagged() {
            self.schedule.add(contact, 0.0, Through::FreeContacts, narrow_phase(upkeep, scene), substep.h);
        }
        while let Some(Reverse(event)) = self.schedule.events.pop() {
            let (contact, time) = (event.contact, f32::from_bits(event.time));
            let is_void = event.impacts_before != self.schedule.impacts_of(contact, upkeep.contacts);
            if is_void || narrow_phase(upkeep, scene).is_hidden(contact, time, &mut self.own_walls) {
                continue;
            }
            if contact.bodies().any(|body| self.schedule.tallies[body].impacts >= event.budget) {
                self.to_cool.push(contact);
                continue;
            }
            self.gather_cluster(contact, time, upkeep, scene, substep);
            if !(self.cluster.clumps.is_empty() && self.cluster.mechanisms.is_empty()) {
                self.cluster.reflect_rigid(upkeep, scene, substep);
                self.schedule_mechanisms(upkeep, scene, substep);
                self.schedule_after_cluster(upkeep, scene, substep)?;
            } else if self.cluster.reflect(upkeep.bodies, upkeep.contacts, scene, substep) {
                self.schedule_after_cluster(upkeep, scene, substep)?;
            }
        }
        self.to_cool.drain(..).for_each(|contact| upkeep.contacts.start_cooldown(contact));
        self.schedule.struck_obstacles.clear();
        self.schedule.struck.drain(..).for_each(|body| self.schedule.tallies[body] = Tally::default());
        Ok(())
    }

    /// Finds, breadth first, the contacts that are joined to `first` and that touch and approach at the same time.
    fn gather_cluster(
        &mut self,
        first: ContactRef,
        time: f32,
        upkeep: &mut Upkeep<D>,
        scene: &Scene,
        substep: &Substep,
    ) {
        upkeep.contacts.adjacency.update(&upkeep.contacts.pairs, upkeep.bodies.len());
        let first_state = upkeep.contacts.state(first, upkeep.bodies);
        let at = narrow_phase(upkeep, scene).instant(first, first_state.contact_distance, time);
        self.cluster.begin(time, upkeep.bodies.len());
        self.cluster.add(first, at, first_state.is_loaded);
        let mut visited = 0;
        while let Some(body) = self.cluster.members.get(visited).map(|member| member.body) {
            visited += 1;
            if upkeep.bodies.activity(body).is_asleep() {
                upkeep.wake(&[body], scene, substep);
            }
            let narrow @ NarrowPhase { bodies, contacts, .. } = narrow_phase(upkeep, scene);
            for contact in contacts.of(body).filter(|&contact| narrow.may_touch(contact, time)) {
                let other_place = contact.other_body().and_then(|other| self.cluster.place(other));
                if contact == first || other_place.is_some_and(|place| place < visited) {
                    continue;
                }
                let state = contacts.state(contact, bodies);
                let at = narrow.instant(contact, state.contact_distance, time);
                let other_velocity = contact
                    .other_body()
                    .map_or(at.wall_velocity, |other| bodies.with_sliding(bodies.motion(other).velocity, body, other));
                let approach = (bodies.motion(body).velocity - other_velocity).dot(at.normal);
                if (state.is_free() || state.is_loaded && first_state.is_loaded)
                    && at.separation <= TOUCHING * state.contact_distance
                    && approach > state.impact_threshold
                    && !narrow.is_hidden(contact, time, &mut self.own_walls)
                {
                    self.cluster.add(contact, at, state.is_loaded);
                }
            }
            if !upkeep.rigid.is_empty() {
                self.enlist_rigid(body, upkeep, scene);
            }
        }
    }

    /// Adds to the cluster the other balls of a body's clump, and those that touch a mechanism that it strikes.
    fn enlist_rigid(&mut self, body: BodyIndex, upkeep: &Upkeep<D>, scene: &Scene) {
        let (cluster, narrow @ NarrowPhase { bodies, contacts, .. }) = (&mut self.cluster, narrow_phase(upkeep, scene));
        let clump = upkeep.rigid.clumps.of(body, bodies).filter(|_| bodies.activity(body).is_awake());
        if let Some(clump) = clump.filter(|clump| !cluster.clumps.contains(clump)) {
            cluster.clumps.push(clump);
            upkeep.rigid.clumps.members(clump).for_each(|ball| _ = cluster.enlist(bodies.at(ball)));
        }
        for number in 0..cluster.impacts.len() {
            let struck = Some(cluster.impacts[number].contact).filter(|contact| contact.body == body);
            let place = struck.and_then(|contact| upkeep.mechanism_at(contact));
            let Some(place) = place.filter(|place| !cluster.mechanisms.contains(place)) else { continue };
            cluster.mechanisms.push(place);
            let all = contacts.on_obstacle(upkeep.rigid.mechanisms[place].obstacle);
            for (contact, _) in all.filter(|&(_, is_loaded)| !is_loaded) {
                let radius = bodies.radius(contact.body);
                if narrow.instant(contact, radius, cluster.time).separation <= TOUCHING * radius {
                    cluster.enlist(contact.body);
                }
            }
        }
    }

    /// Looks ahead from the new speeds of the cluster's mechanisms.
    fn schedule_mechanisms(&mut self, upkeep: &mut Upkeep<D>, scene: &mut Scene, substep: &Substep) {
        upkeep.keep_mechanisms_listed(substep.h, scene, substep);
        let narrow = narrow_phase(upkeep, scene);
        for obstacle in self.cluster.mechanisms.iter().map(|&place| upkeep.rigid.mechanisms[place].obstacle) {
            self.schedule.struck_obstacles.push(obstacle);
            // Under a pile it passes nothing on, like a ball that is wedged in one.
            let is_buried = narrow.contacts.on_obstacle(obstacle).filter(|&(_, is_loaded)| is_loaded).nth(D).is_some();
            for (contact, is_loaded) in narrow.contacts.on_obstacle(obstacle) {
                if !is_loaded || !is_buried && self.schedule.tallies[contact.body].depth < IMPACT_DEPTH {
                    self.schedule.add(contact, self.cluster.time, Through::LoadedToo, narrow, substep.h);
                }
            }
        }
    }

    /// Looks ahead from the cluster's new velocities.
    fn schedule_after_cluster(&mut self, upkeep: &mut Upkeep<D>, scene: &Scene, substep: &Substep) -> Result<()> {
        let Self { schedule, cluster, own_contacts, .. } = self;
        let members = cluster.members.iter().map(|member| member.body);
        let deepest = members.clone().map(|body| schedule.tallies[body].depth).max().unwrap_or(0);
        let depth = deepest + u32::from(cluster.impacts.iter().any(|impact| impact.was_loaded));
        for &Member { body, is_struck, .. } in &cluster.members {
            if upkeep.bodies.activity(body).is_awake() {
                let tally = &mut schedule.tallies[body];
                *if is_struck { &mut tally.impacts } else { &mut tally.deflections } += 1;
                tally.depth = depth;
                schedule.struck.push(body);
                upkeep.keep_within_margin(body, substep.h, scene, substep)?;
            }
        }
        upkeep.contacts.adjacency.update(&upkeep.contacts.pairs, upkeep.bodies.len());
        let narrow = narrow_phase(upkeep, scene);
        let mut is_any_loaded = false;
        let clumps = &upkeep.rigid.clumps;
        let is_wedged = |&clump: &u32| {
            let all = clumps.members(clump).flat_map(|ball| narrow.contacts.of(narrow.bodies.at(ball)));
            all.filter(|&contact| narrow.contacts.is_loaded(contact)).nth(D).is_some()
        };
        let wedged = Vec::from_iter(cluster.clumps.iter().copied().filter(is_wedged));
        for body in members.filter(|&body| narrow.bodies.activity(body).is_awake()) {
            own_contacts.clear();
            narrow.contacts.of(body).for_each(|contact| own_contacts.push(contact));
            let loads = own_contacts.iter().filter(|&&contact| narrow.contacts.is_loaded(contact)).count();
            is_any_loaded |= loads > 0;
            // A ball that is wedged in a pile passes nothing on: it would only make the pile rattle.
            let is_wedged = loads > D || wedged.iter().any(|&clump| clumps.of(body, narrow.bodies) == Some(clump));
            let through = if depth < IMPACT_DEPTH && !is_wedged { Through::LoadedToo } else { Through::FreeContacts };
            own_contacts.iter().for_each(|&contact| schedule.add(contact, cluster.time, through, narrow, substep.h));
        }
        if is_any_loaded {
            self.to_cool.extend(cluster.impacts.iter().map(|impact| impact.contact));
        }
        Ok(())
    }
}
