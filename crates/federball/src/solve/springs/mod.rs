//! Springs. Those that the substeps can follow ring freely and keep their energy. Stiffer ones are rigid: they are
//! implicit, damped, and no stiffer than a substep allows, and the substeps rise until that no longer shows.

mod burden;
#[allow(missing_docs)]
pub(super) mod handover;
mod kernel;

use self::kernel::{Batch, Batches};
use super::regions::{Entry, Regions, Slot};
use super::swarm::{AWAKE, Swarm};
use super::{Scene, Tick};
use crate::Law;
use crate::laws::{contact, spring};
use crate::math::lanes::{LANES, lanes_of};
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::model::spring::{Joined, Rigid};

/// The most `ω·h` of the fastest vibration. A linear one is stable up to 2, but a whipping chain heats up long before.
const RINGING: f32 = 1.0;
/// The same for an undamped spring on its own, whose period one can tell.
const CLEAN_RINGING: f32 = 0.1;
/// The stretch that a rigid spring may add to its law's, over its length.
const RIGID_STRETCH: f32 = 2e-4;
/// The fewest substeps a second for rigid springs.
const RIGID_RATE: f32 = 960.0;
/// More strain than a shock gives a rigid spring.
const GROSS_STRAIN: f32 = 0.1;
/// A change of velocity, in radii a substep, that margins do not allow for.
pub(super) const JERK: f32 = 0.2;
/// A strain at which the cells of a jelly are checked for folding.
const FOLDING: f32 = 0.15;

/// A spring with at least one free end.
#[derive(Clone, Copy)]
struct Link {
    /// Its index in the model, and those of its balls.
    spring: u32,
    ends: [u32; 2],
    mass: f32,
    /// How much faster it vibrates among its neighbours than alone, squared.
    crowding: f32,
    is_rigid: bool,
    /// How much heavier than its lighter end is the heaviest ball that rigid springs join it to.
    burden: f32,
    /// The place in the model of the jelly that it braces.
    braces: Option<u32>,
    tension: f32,
    /// On its first end, and whether its batch has the ends the other way round.
    impulse: Vec3,
    is_reversed: bool,
    slot: Slot,
}

/// What springs ask of the substeps.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    /// Substeps a second that are needed at once, and that their loads call for in time.
    pub at_once: f32,
    pub in_time: f32,
    pub rigid: usize,
    pub softened: usize,
}

#[derive(Clone, Default)]
pub(super) struct Springs<const D: usize> {
    links: Vec<Link>,
    regions: Regions<Batches<D>>,
    /// Links that need a look each step, and each substep.
    watched: Vec<u32>,
    muscles: Vec<u32>,
    /// All links if any is stabilized.
    stabilized: Vec<u32>,
    /// The substeps a second that ringing springs need.
    rate: f32,
    /// For each ball of the model, the rate at which drag slows it.
    drags: Vec<f64>,
    pub has_drag: bool,
    /// The places of balls that the last kick may have sent out of their margins.
    pub jerked: Vec<u32>,
    order: Vec<(u64, u32)>,
    pulls: Vec<Vector<f32, D>>,
}

fn per_mass(value: f32, mass: f32) -> f32 {
    (value / mass).min(1e30)
}

impl<const D: usize> Springs<D> {
    /// A spring is rigid if ringing would take more than `limit` substeps a second.
    pub fn load(&mut self, model: &Model, limit: f32) {
        let (balls, mut degrees) =
            (&model.balls, vec![0u32; if model.springs.is_empty() { 0 } else { model.balls.len() }]);
        self.drags.clear();
        self.drags.resize(balls.len(), model.air_drag.into());
        self.links.clear();
        for (index, joined) in (0..).zip(&model.springs.items) {
            let ends = joined.spring.balls.map(|ball| model.index_of(ball));
            let give = balls.inverse_mass(ends[0]) + balls.inverse_mass(ends[1]);
            for end in ends {
                degrees[end] += 1;
                self.drags[end] += f64::from(joined.spring.drag) * f64::from(balls.inverse_mass(end));
            }
            let body = balls.bodies[ends[0]].and_then(|body| model.bodies.find(body));
            let body = body.filter(|&place| !model.bodies.items[place].cells.is_empty()).map(|place| place as u32);
            if give > 0.0 {
                let (ends, slot) = (ends.map(|end| end as u32), Slot::default());
                self.links.push(Link {
                    spring: index,
                    ends,
                    mass: 1.0 / give,
                    crowding: 1.0,
                    is_rigid: false,
                    burden: 0.0,
                    braces: body,
                    tension: 0.0,
                    impulse: Vec3::ZERO,
                    is_reversed: false,
                    slot,
                });
            }
        }
        self.has_drag = self.drags.iter().any(|&drag| drag > 0.0);
        self.rate = 0.0;
        for link in &mut self.links {
            let joined = &model.springs.items[link.spring as usize];
            // Springs beyond a ball's first two mostly point other ways. Even if they do not, `ω·h` stays below 2.
            let aligned = |degree: f32| degree.min((degree + 4.0) / 3.0);
            let [a, b] = link.ends.map(|end| aligned(degrees[end as usize] as f32) * balls.inverse_mass(end as usize));
            link.crowding = (a + b) * link.mass;
            // A quadratic spring is judged at half its length's stretch.
            let stiffness =
                joined.spring.stiffness * if joined.spring.law == Law::Hooke { 1.0 } else { joined.original_length };
            let frequency = (per_mass(stiffness, link.mass) * link.crowding).sqrt();
            let is_alone = link.crowding < 1.01 && joined.spring.damping == 0.0 && joined.spring.drag == 0.0;
            link.is_rigid = frequency / RINGING > limit;
            let rate =
                if link.is_rigid { RIGID_RATE } else { frequency / if is_alone { CLEAN_RINGING } else { RINGING } };
            self.rate = self.rate.max(rate.min(limit));
        }
        burden::weigh(&mut self.links, model);
        let chosen = |list: &mut Vec<u32>, test: &dyn Fn(&Link, &crate::Spring) -> bool| {
            list.clear();
            let links = (0..).zip(&self.links);
            list.extend(
                links
                    .filter(|(_, link)| test(link, &model.springs.items[link.spring as usize].spring))
                    .map(|(number, _)| number),
            );
        };
        let is_stabilized = model.springs.items.iter().any(|joined| joined.spring.stabilization > 0.0);
        chosen(&mut self.watched, &|link, spring| link.is_rigid || spring.law != Law::Hooke);
        chosen(&mut self.muscles, &|_, spring| spring.muscle.is_some());
        chosen(&mut self.stabilized, &|_, _| is_stabilized);
    }

    /// Marks in the model which springs are rigid.
    pub fn mark_rigid(&self, model: &mut Model) {
        for link in &self.links {
            let rigid = &mut model.springs.items[link.spring as usize].rigid;
            *rigid = link.is_rigid.then(|| rigid.unwrap_or_default());
        }
    }

    fn batch(&mut self, slot: Slot) -> &mut Batch<D> {
        &mut self.regions.all[slot.region as usize].contents.batches[slot.batch as usize]
    }

    pub fn remember(&mut self) {
        for number in 0..self.links.len() {
            let Link { slot, is_reversed, .. } = self.links[number];
            let (batch, lane) = (self.batch(slot), usize::from(slot.lane));
            let (tension, impulse) = (batch.tension.0[lane], batch.impulse.lane(lane).resize());
            (self.links[number].tension, self.links[number].impulse) =
                (tension, if is_reversed { -impulse } else { impulse });
        }
    }

    /// Puts the springs into batches, in an order that depends only on where their balls are.
    pub fn arrange(&mut self, swarm: &mut Swarm<D>, block: usize, model: &Model, tick: Tick) {
        for (place, &index) in swarm.indices.iter().enumerate().filter(|_| self.has_drag) {
            swarm.courses[place / LANES].drag.0[place % LANES] = self.drags[index as usize].min(1e30) as f32;
        }
        self.regions.clear(if self.links.is_empty() { 0 } else { swarm.len() }, block);
        self.order.clear();
        self.order.extend(self.links.iter().zip(0..).map(|(link, number)| {
            let [a, b] = link.ends.map(|end| u64::from(swarm.places[end as usize]));
            ((a.min(b) << 32) | a.max(b), number)
        }));
        self.order.sort_unstable();
        self.order
            .iter()
            .for_each(|&(ends, tag)| self.regions.assign(Entry { a: (ends >> 32) as u32, b: ends as u32, tag }));
        self.stabilized.iter_mut().zip(&self.order).for_each(|(number, sorted)| *number = sorted.1);
        self.regions.arrange(tick.crew);
        for (number, region) in (0..).zip(&mut self.regions.all) {
            let mut spare = Batch::default();
            spare.bounds[1].0 = [f32::INFINITY; LANES];
            region.contents.flagged.clear();
            region.contents.batches.clear();
            region.contents.batches.resize(region.ends.len(), spare);
            for ((batch, label), contents) in (0..).zip(&region.labels).zip(&mut region.contents.batches) {
                for lane in lanes_of(label.used) {
                    let link = &mut self.links[label.tags[lane] as usize];
                    link.slot = Slot { region: number, batch, lane: lane as u8 };
                    link.is_reversed = swarm.places[link.ends[0] as usize] > swarm.places[link.ends[1] as usize];
                    contents.tension.0[lane] = link.tension;
                    contents
                        .impulse
                        .set_lane(lane, if link.is_reversed { -link.impulse } else { link.impulse }.resize());
                    describe(contents, link, model, tick.time());
                }
            }
        }
    }

    /// Takes the rigid springs' tension from the model, at the start of a step.
    pub fn read(&mut self, model: &Model, tick: Tick) {
        for number in 0..self.watched.len() {
            let link = self.links[self.watched[number] as usize];
            let tension = model.springs.items[link.spring as usize].rigid.map_or(0.0, |rigid| rigid.tension);
            self.batch(link.slot).tension.0[usize::from(link.slot.lane)] = tension / link.mass * tick.h;
        }
        self.flex_muscles(model, tick);
    }

    fn flex_muscles(&mut self, model: &Model, tick: Tick) {
        for number in 0..self.muscles.len() {
            let link = self.links[self.muscles[number] as usize];
            describe(self.batch(link.slot), &link, model, tick.time());
        }
    }

    pub fn prepare(&mut self, swarm: &Swarm<D>, is_step_start: bool, tick: Tick) {
        self.regions.prepare(swarm, is_step_start, tick);
    }

    pub fn warm_start(&mut self, swarm: &mut Swarm<D>, tick: Tick) {
        self.regions.warm_start(&mut swarm.records, tick);
    }

    /// Solves the springs, lets them break or yield, and calls `strained` for the jellies that may be folding.
    pub fn kick(&mut self, swarm: &mut Swarm<D>, scene: &mut Scene, tick: Tick, mut strained: impl FnMut(u32)) {
        self.flex_muscles(scene.model, tick);
        self.regions.kick(&mut swarm.records, tick);
        self.jerked.clear();
        for region in &self.regions.all {
            for &(batch, lanes) in &region.contents.jerked {
                self.jerked.extend(lanes_of(lanes).flat_map(|lane| region.balls(batch as usize, lane)));
            }
        }
        for region in &mut self.regions.all {
            let Batches { batches, flagged, .. } = &mut region.contents;
            for (batch, lane) in
                flagged.iter().flat_map(|&(batch, lanes)| lanes_of(lanes).map(move |lane| (batch as usize, lane)))
            {
                let link = &self.links[region.labels[batch].tags[lane] as usize];
                let joined = &scene.model.springs.items[link.spring as usize];
                let spring = &joined.spring;
                link.braces.into_iter().for_each(&mut strained);
                if spring.break_strain.is_some() || spring.yield_strain.is_some() {
                    let [a, b] = link.ends.map(|end| swarm.places[end as usize]);
                    let mut distance = swarm.between(a, b).length();
                    if link.is_rigid {
                        let tension = batches[batch].tension.0[lane] * link.mass / tick.h;
                        distance = lawful_distance(joined, batches[batch].length.0[lane], distance, tension);
                    }
                    scene.model.strain_spring(link.spring as usize, distance, tick.time(), scene.events);
                    describe(&mut batches[batch], link, scene.model, tick.time());
                }
            }
        }
    }

    /// Applies the stabilization term for `seconds`.
    pub fn stabilize(&mut self, swarm: &mut Swarm<D>, model: &Model, seconds: f32, tick: Tick) {
        self.pulls.clear();
        self.pulls.resize(if self.stabilized.is_empty() { 0 } else { swarm.len() }, Vector::ZERO);
        for is_summing in [true, false] {
            for link in self.stabilized.iter().map(|&number| &self.links[number as usize]) {
                let (joined, [a, b]) =
                    (&model.springs.items[link.spring as usize], link.ends.map(|end| swarm.places[end as usize]));
                let (between, slot) = (swarm.between(a, b), link.slot);
                let elongation = between.length() - joined.rest_length(tick.time());
                let carried = self.regions.all[slot.region as usize].contents.batches[slot.batch as usize].tension.0
                    [usize::from(slot.lane)];
                let tension = if link.is_rigid {
                    carried * link.mass / tick.h
                } else {
                    spring::tension(&joined.spring, elongation)
                };
                let pull = between.direction().filter(|_| !joined.broken).unwrap_or_default() * tension;
                for (end, pull) in [(a, pull), (b, -pull)] {
                    if is_summing {
                        self.pulls[end as usize] += pull;
                    } else {
                        swarm.push(
                            end,
                            (pull - self.pulls[end as usize])
                                * (spring::stabilized_share(&joined.spring, elongation) * seconds),
                        );
                    }
                }
            }
        }
    }

    /// Writes what the rigid springs carry to the model, at the end of a step.
    pub fn write(&mut self, swarm: &Swarm<D>, scene: &mut Scene, h: f32) {
        for number in 0..self.watched.len() {
            let link = self.links[self.watched[number] as usize];
            let tension = self.batch(link.slot).tension.0[usize::from(link.slot.lane)] * link.mass / h;
            let is_awake = link.ends.iter().any(|&end| swarm.motion(swarm.places[end as usize]).state == AWAKE);
            if let Some(rigid) = scene.model.springs.items[link.spring as usize].rigid.as_mut().filter(|_| is_awake) {
                *rigid = Rigid { tension, load: contact::smoothed(rigid.load, tension.abs(), scene.seconds) };
            }
        }
    }

    /// What the springs need now, and how they fare with substeps of length `h`.
    pub fn demand(&self, model: &Model, h: f32) -> Demand {
        let mut demand = Demand { at_once: self.rate, ..Demand::default() };
        for link in self.watched.iter().map(|&number| &self.links[number as usize]) {
            let (joined, ends) = (&model.springs.items[link.spring as usize], link.ends.map(|end| end as usize));
            let Some(Rigid { load, .. }) = joined.rigid else {
                let elongation = (model.separation(ends).length() - joined.rest_length(model.time)).abs();
                let stiffness = per_mass(2.0 * joined.spring.stiffness * elongation, link.mass);
                demand.in_time = demand.in_time.max((stiffness * link.crowding).sqrt() / RINGING);
                continue;
            };
            let size = joined.original_length.max(model.balls.radii[ends[0]] + model.balls.radii[ends[1]]);
            let (lawful, acceleration) = (spring::elongation(&joined.spring, load), load / link.mass);
            if size > 0.0 {
                let foreseen = load.max(link.burden * model.gravity.length());
                let allowed = spring::elongation(&joined.spring, foreseen) + RIGID_STRETCH * size;
                demand.in_time = demand.in_time.max((foreseen / link.mass / allowed).sqrt());
            }
            demand.rigid += 1;
            demand.softened += usize::from(acceleration * h * h > 1.1 * lawful + 10.0 * RIGID_STRETCH * size);
        }
        demand
    }

    /// The model's indices of the ends of each spring, and whether it is a muscle.
    pub fn ends(&self, model: &Model) -> impl Iterator<Item = ([u32; 2], bool)> {
        self.links.iter().map(|link| (link.ends, model.springs.items[link.spring as usize].spring.muscle.is_some()))
    }
}

/// How far apart a rigid spring's ends would be if it were as stiff as asked: what it breaks and yields by. A gross
/// strain counts as it is, since the tension lags far behind it.
fn lawful_distance(joined: &Joined, length: f32, distance: f32, tension: f32) -> f32 {
    let (elongation, doubt) = (distance - length, GROSS_STRAIN * joined.original_length);
    let (least, most) = ((elongation - doubt).max(elongation.min(0.0)), (elongation + doubt).min(elongation.max(0.0)));
    length + spring::elongation(&joined.spring, tension).max(least).min(most)
}

/// Fills a lane from the model's spring as it is at `time`.
fn describe<const D: usize>(batch: &mut Batch<D>, link: &Link, model: &Model, time: f64) {
    let (joined, lane) = (&model.springs.items[link.spring as usize], usize::from(link.slot.lane));
    let (spring, is_whole) = (&joined.spring, !joined.broken);
    let contraction = spring.contraction(time);
    let (length, original) = (spring.length.unwrap_or(0.0) * contraction, joined.original_length * contraction);
    let mut leeway = spring.yield_strain.map_or(f32::INFINITY, |strain| strain * original);
    batch.give.0[lane] = if link.is_rigid { f32::INFINITY } else { leeway };
    batch.growth.0[lane] =
        if link.is_rigid { spring.length.unwrap_or(0.0) * spring.contraction_rate(time) } else { 0.0 };
    if link.braces.is_some() {
        leeway = leeway.min((FOLDING * original - (length - original).abs()).max(0.0));
    }
    let breaking = spring.break_strain.map_or(f32::INFINITY, |strain| original * (1.0 + strain));
    [batch.bounds[0].0[lane], batch.bounds[1].0[lane]] =
        if is_whole { [length - leeway, breaking.min(length + leeway)] } else { [0.0, f32::INFINITY] };
    let radii = link.ends.map(|end| model.balls.radii[end as usize]).into_iter().filter(|&radius| radius > 0.0);
    batch.jerk.0[lane] = JERK * radii.fold(f32::INFINITY, f32::min);
    (batch.length.0[lane], batch.mass.0[lane]) = (length, link.mass);
    batch.stiffness.0[lane] = if is_whole { per_mass(spring.stiffness, link.mass) } else { 0.0 };
    batch.damping.0[lane] = if is_whole { per_mass(spring.damping, link.mass).min(1e15) } else { 0.0 };
    batch.cap.0[lane] = match spring.law {
        _ if link.is_rigid => 1.0,
        Law::Hooke => 4.0,
        Law::Quadratic => 1.0 / link.crowding,
    };
    for (lanes, is_set) in [
        (&mut batch.quadratic, spring.law != Law::Hooke),
        (&mut batch.pull_only, spring.pull_only),
        (&mut batch.rigid, link.is_rigid),
        (&mut batch.yielding, spring.yield_strain.is_some()),
        (&mut batch.damped, spring.damping > 0.0),
    ] {
        *lanes = *lanes & !(1 << lane) | u8::from(is_set && is_whole) << lane;
    }
}
