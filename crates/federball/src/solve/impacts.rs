//! Collisions during the coming substep, in the order of their times.
//!
//! Sites that touch and approach at one instant form a cluster. Their inelastic impulses, each weighted by its own
//! `1 + e`, sum to one change of velocity `D`, and the cluster moves by `v += s·D`. With one restitution throughout this
//! is a reflection in the metric of the masses: exact in energy, and blind to order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sites::{Instant, Party, Site, Terms};
use super::swarm::{ASLEEP, AWAKE};
use super::walls::WallContact;
use super::{Scene, Solver, Tick};
use crate::laws::contact::TOUCHING;
use crate::math::{Spin, Vec3, Vector};
use crate::{Event, Result};

/// Impacts of one ball in one substep. Any more are left to the contact solver. Those that would tunnel
/// get more, and walls the most, so that they have the last word.
const BUDGET: u32 = 16;
/// Loaded contacts in a row that an impact passes through.
const DEEPEST: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    /// The bits of a time that is not negative, which sort as it does.
    time: u32,
    site: Site,
    /// The impacts that its balls had had when it was foreseen. Any later one makes it void.
    seen: u32,
    /// The impacts that its balls may have had.
    budget: u32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    impacts: u32,
    /// The loaded contacts that the impact which last struck it has come through.
    depth: u32,
    /// Its place among the members of the present cluster, counted from 1.
    member: u32,
}

#[derive(Clone, Copy)]
struct Blow<const D: usize> {
    site: Site,
    at: Instant<D>,
    is_loaded: bool,
    impulse: f32,
}

#[derive(Clone, Default)]
pub(super) struct Impacts<const D: usize> {
    queue: BinaryHeap<Reverse<Due>>,
    tallies: Vec<Tally>,
    struck: Vec<u32>,
    /// The present cluster's balls with their part of `D`, and its sites.
    members: Vec<(u32, Vector<f32, D>)>,
    blows: Vec<Blow<D>>,
    sites: Vec<Site>,
    to_cool: Vec<Site>,
    pub walls: Vec<WallContact<D>>,
}

impl<const D: usize> Impacts<D> {
    fn seen(&self, site: Site) -> u32 {
        site.balls().map(|ball| self.tallies[ball as usize].impacts).sum()
    }

    fn enlist(&mut self, blow: Blow<D>) {
        for ball in blow.site.balls() {
            if self.tallies[ball as usize].member == 0 {
                self.members.push((ball, Vector::ZERO));
                self.tallies[ball as usize].member = self.members.len() as u32;
            }
        }
        self.blows.push(blow);
    }
}

impl<const D: usize> Solver<D> {
    /// The sites that the last kick flagged.
    pub(super) fn flagged_sites(&self) -> impl Iterator<Item = Site> {
        let pairs = self.pairs.flagged().map(|slot| {
            let [ball, other] = self.pairs.balls(slot);
            Site { ball, other: Party::Ball(other, slot) }
        });
        pairs.chain(self.walls.flagged.iter().map(|&(ball, ordinal)| Site { ball, other: Party::Wall(ordinal) }))
    }

    pub(super) fn resolve_impacts(&mut self, scene: &mut Scene, tick: Tick) -> Result<()> {
        self.impacts.tallies.resize(self.swarm.len(), Tally::default());
        let mut sites = std::mem::take(&mut self.impacts.sites);
        sites.clear();
        sites.extend(self.flagged_sites());
        sites.iter().for_each(|&site| self.foresee(site, 0.0, false, scene, tick));
        self.impacts.sites = sites;
        while let Some(Reverse(due)) = self.impacts.queue.pop() {
            let (site, time) = (due.site, f32::from_bits(due.time));
            if due.seen != self.impacts.seen(site) || self.is_hidden(site, time, scene) {
                continue;
            }

            if site.balls().any(|ball| self.impacts.tallies[ball as usize].impacts >= due.budget) {
                self.impacts.to_cool.push(site);
                continue;
            }
            self.neighbors.update(&self.pairs, self.swarm.len());
            self.gather_cluster(site, time, scene, tick);
            let has_acted = self.reflect(time, scene, tick);
            self.impacts.members.iter().for_each(|&(ball, _)| self.impacts.tallies[ball as usize].member = 0);
            if has_acted {
                self.follow_up(time, scene, tick)?;
            }
        }
        while let Some(site) = self.impacts.to_cool.pop() {
            self.cool(site);
        }
        self.impacts.struck.drain(..).for_each(|ball| self.impacts.tallies[ball as usize] = Tally::default());
        Ok(())
    }

    /// Queues the site's next impact, if it has one.
    #[inline]
    fn foresee(&mut self, site: Site, from: f32, passes_loads: bool, scene: &Scene, tick: Tick) {
        // Most sites are settled by the radii alone, without a look at the batches.
        let radii = site.balls().map(|ball| self.swarm.radius(ball)).sum();
        let Some(mut touch) = self.next_touch(site, radii, from, scene, tick) else { return };
        let terms = self.terms(site);
        if terms.reach != radii {
            touch = self.next_touch(site, terms.reach, from, scene, tick).unwrap_or((0.0, 0.0));
        }
        // The contact solver has had its say for this substep, so it cannot stop what an impact has sent off since.
        let would_tunnel = touch.1 * tick.h > 0.5 * terms.reach;
        if touch.1 > terms.threshold
            && (terms.is_free()
                || would_tunnel
                || passes_loads && terms.is_loaded && self.surface(site).restitution > 0.0)
        {
            let site = match site.other {
                Party::Ball(other, slot) if other < site.ball => {
                    Site { ball: other, other: Party::Ball(site.ball, slot) }
                }
                _ => site,
            };
            self.impacts.queue.push(Reverse(Due {
                time: (touch.0 + 0.0).to_bits(),
                site,
                seen: self.impacts.seen(site),
                budget: match site.other {
                    _ if !would_tunnel => BUDGET,
                    Party::Ball(..) => 8 * BUDGET,
                    Party::Wall(_) => 16 * BUDGET,
                },
            }));
        }
    }

    fn gather_cluster(&mut self, first: Site, time: f32, scene: &mut Scene, tick: Tick) {
        let (terms, mut sites) = (self.terms(first), std::mem::take(&mut self.impacts.sites));
        self.impacts.members.clear();
        self.impacts.blows.clear();
        self.impacts.enlist(Blow {
            site: first,
            at: self.instant(first, terms.reach, time, scene),
            is_loaded: terms.is_loaded,
            impulse: 0.0,
        });
        let mut visited = 0;
        while let Some(&(ball, _)) = self.impacts.members.get(visited) {
            visited += 1;
            if self.swarm.motion(ball).state == ASLEEP {
                self.wake(&[ball], scene, tick);
            }
            let is_new = |site: &Site| match site.other {
                Party::Ball(other, slot) => {
                    !(1..=visited as u32).contains(&self.impacts.tallies[other as usize].member)
                        && first.other != Party::Ball(other, slot)
                }
                Party::Wall(_) => *site != first,
            };

            sites.clear();
            self.sites_of(ball)
                .filter(|site| self.is_near(*site, time) && is_new(site))
                .for_each(|site| sites.push(site));
            for &site in &sites {
                let own = self.terms(site);
                let at = self.instant(site, own.reach, time, scene);
                let other = site.other_ball().map_or(at.wall_velocity, |other| self.swarm.motion(other).velocity);
                let approach = (self.swarm.motion(ball).velocity - other).dot(at.normal);
                let takes_part = own.is_free() || own.is_loaded && terms.is_loaded;
                if takes_part
                    && at.gap <= TOUCHING * own.reach
                    && approach > own.threshold
                    && !self.is_hidden(site, time, scene)
                {
                    self.impacts.enlist(Blow { site, at, is_loaded: own.is_loaded, impulse: 0.0 });
                }
            }
        }
        self.impacts.sites = sites;
    }

    /// Of the second party relative to the first. A ball's velocity in a substep is that of its middle, so gravity is
    /// added to give the true one.
    fn relative_velocity(&self, blow: &Blow<D>, time: f32, scene: &Scene, tick: Tick) -> Vector<f32, D> {
        let true_velocity = |ball: u32| {
            let motion = self.swarm.motion(ball);
            let field = tick.gravity + scene.model.attraction(self.swarm.position(ball).resize());
            motion.velocity + field.resize() * if motion.state == AWAKE { time - 0.5 * tick.h } else { 0.0 }
        };
        blow.site.other_ball().map_or(blow.at.wall_velocity, true_velocity) - true_velocity(blow.site.ball)
    }

    /// Changes a ball's motion from `time` on.
    fn deflect(&mut self, ball: u32, velocity: Vector<f32, D>, rim: Spin<f32, D>, time: f32) {
        self.swarm.jolt(ball, velocity, rim);
        let mut motion = self.swarm.motion(ball);
        motion.shift -= velocity * time;
        self.swarm.set_motion(ball, motion);
    }

    fn reflect(&mut self, time: f32, scene: &mut Scene, tick: Tick) -> bool {
        let mut work = 0.0;
        for number in 0..self.impacts.blows.len() {
            let blow = self.impacts.blows[number];
            let approach = -self.relative_velocity(&blow, time, scene, tick).dot(blow.at.normal);
            let change = (1.0 + self.surface(blow.site).restitution) * approach.max(0.0);
            let impulse = change / blow.site.balls().map(|ball| self.swarm.motion(ball).inverse_mass).sum::<f32>();
            work += f64::from(impulse) * f64::from(change);
            self.impacts.blows[number].impulse = impulse;
            for (ball, sign) in blow.site.balls().zip([-1.0, 1.0]) {
                let member = self.impacts.tallies[ball as usize].member as usize - 1;
                self.impacts.members[member].1 +=
                    blow.at.normal * (sign * impulse * self.swarm.motion(ball).inverse_mass);
            }
        }
        let moved = self.impacts.members.iter().filter(|(ball, _)| self.swarm.motion(*ball).state == AWAKE);
        let norm: f64 = moved
            .map(|&(ball, change)| f64::from(change.length_squared()) / f64::from(self.swarm.motion(ball).inverse_mass))
            .sum();
        if norm.is_nan() || norm <= 0.0 {
            return false;
        }
        let scale = (work / norm) as f32;
        for number in 0..self.impacts.members.len() {
            let (ball, change) = self.impacts.members[number];
            self.deflect(ball, change * scale, Spin::ZERO, time);
        }
        for number in 0..self.impacts.blows.len() {
            let blow = self.impacts.blows[number];
            let (impulse, normal) = (blow.impulse * scale, blow.at.normal);
            let friction = self.rub(&blow, impulse, time, scene, tick);
            self.load_wall(blow.site, normal * impulse + friction);
            if tick.notes_landings && impulse > 0.0 {
                scene.events.push(Event::impact(
                    tick.time() + f64::from(time),
                    self.describe(blow.site, normal, time, Vec3::ZERO),
                    impulse,
                ));
            }
        }
        true
    }

    /// Applies Coulomb friction to a blow, and returns its impulse on the second party.
    fn rub(&mut self, blow: &Blow<D>, impulse: f32, time: f32, scene: &Scene, tick: Tick) -> Vector<f32, D> {
        let (friction, normal) = (self.surface(blow.site).friction, blow.at.normal);
        if friction == 0.0 {
            return Vector::ZERO;
        }
        let (mut slip, mut give) = (self.relative_velocity(blow, time, scene, tick), 0.0);
        for ball in blow.site.balls().map(|ball| self.swarm.motion(ball)) {
            slip -= ball.rim.turning(normal);
            give += ball.inverse_mass + ball.inverse_inertia;
        }
        let tangential = (-slip.across(normal)).limited(friction * impulse * give) * (1.0 / give);
        for (ball, sign) in blow.site.balls().zip([-1.0, 1.0]) {
            let motion = self.swarm.motion(ball);
            self.deflect(
                ball,
                tangential * (sign * motion.inverse_mass),
                normal.cross(tangential) * -motion.inverse_inertia,
                time,
            );
        }
        tangential
    }

    /// Looks ahead from a cluster's new velocities.
    fn follow_up(&mut self, time: f32, scene: &Scene, tick: Tick) -> Result<()> {
        let (members, mut sites) = (std::mem::take(&mut self.impacts.members), std::mem::take(&mut self.impacts.sites));
        let deepest = members.iter().map(|&(ball, _)| self.impacts.tallies[ball as usize].depth).max().unwrap_or(0);
        let depth = deepest + u32::from(self.impacts.blows.iter().any(|blow| blow.is_loaded));
        let moved = members.iter().map(|&(ball, _)| ball);
        for ball in moved.clone() {
            if self.swarm.motion(ball).state == AWAKE {
                let tally = &mut self.impacts.tallies[ball as usize];
                (tally.impacts, tally.depth) = (tally.impacts + 1, depth);
                self.impacts.struck.push(ball);
                self.keep_within_margin(ball, tick.h, scene, tick)?;
            }
        }
        self.neighbors.update(&self.pairs, self.swarm.len());
        let mut is_any_loaded = false;
        for ball in moved {
            sites.clear();
            if self.swarm.motion(ball).state == AWAKE {
                self.sites_of(ball).for_each(|site| sites.push(site));
            }
            let loads = sites.iter().filter(|&&site| self.is_loaded(site)).count();
            is_any_loaded |= loads > 0;
            // A ball that is wedged in a pile passes nothing on: it would only make the pile rattle.
            sites.iter().for_each(|&site| self.foresee(site, time, depth < DEEPEST && loads <= D, scene, tick));
        }
        if is_any_loaded {
            self.impacts.to_cool.extend(self.impacts.blows.iter().map(|blow| blow.site));
        }
        (self.impacts.members, self.impacts.sites) = (members, sites);
        Ok(())
    }
}

impl Terms {
    fn is_free(&self) -> bool {
        !self.is_loaded && !self.is_cooling
    }
}
