//! Makes the lists of pairs, walls and skin contacts from the plan, and extends them for balls that outrun it.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::regions::Entry;
use super::skins::Outlook;
use super::swarm::permute;
use super::{Scene, Solver, Tick};
use crate::math::lanes::{LANES, lanes_of};
use crate::{BallId, Result, limits};

/// The fewest balls in a block of the [regions](super::regions).
const SMALLEST_BLOCK: usize = 1024;
/// A new contact's overlap that is pushed against at once, over the smaller radius. A deeper one is eased out.
const TOLERATED: f32 = 0.02;

impl<const D: usize> Solver<D> {
    /// Makes a new plan for the `remaining` seconds of the step, and new lists. A warm start must follow.
    pub(super) fn search(&mut self, scene: &mut Scene, is_edited: bool, remaining: f32, tick: Tick) -> Result<()> {
        self.walls.hand_over_loads(&self.swarm, scene);
        if !std::mem::take(&mut self.is_memory_current) {
            self.remember(tick);
        }
        if is_edited {
            self.handed_contacts = Vec::new();
            self.load(scene.model);
        }
        let shortest = self.pace.longest_substep(&scene.model.settings, scene.seconds).min(remaining);
        self.plan.draw(&self.swarm, remaining, shortest, tick);
        self.plan.policy.is_brief |= !scene.scenery.moving.is_empty();
        scene.scenery.look_ahead(scene.model, remaining);
        self.list(scene, TOLERATED, tick)?;
        if is_edited && self.sleepers > 0 {
            let tags = self.pairs.all.iter().flat_map(|region| &region.labels).flat_map(|label| label.tags);
            for id in self.memory.lost_supports(tags).chain(self.skins.lost_supports(&self.memory)) {
                scene.model.balls.table.find(BallId(id)).into_iter().for_each(|index| scene.model.balls.rouse(index));
            }
        }
        self.memory.clear();
        Ok(())
    }

    pub(super) fn remember(&mut self, tick: Tick) {
        self.memory.clear();
        self.pairs.remember(&self.swarm.ids, &mut self.memory, tick);
        self.walls.remember(&mut self.memory);
        self.skins.remember(&mut self.memory);
        self.springs.remember();
    }

    pub(super) fn load(&mut self, model: &crate::model::Model) {
        self.swarm.load(model);
        self.filter.read(model);
        self.springs.load(model, self.pace.ringing_limit);
        self.skins.load(model);
        self.soft.load(model);
    }

    /// Sorts the balls and lists what the plan brings together.
    pub(super) fn list(&mut self, scene: &Scene, tolerated: f32, tick: Tick) -> Result<()> {
        let Self { swarm, plan, strips, spheres, pairs, filter, memory, .. } = self;
        spheres.clear();
        spheres.extend(plan.ways.iter().map(|way| plan.sphere(way)));
        strips.fill(spheres);
        swarm.sort(scene.model, strips.order());
        permute(&mut plan.ways, &mut plan.spare, strips.order());

        let (count, model) = (swarm.len(), &*scene.model);
        let block = (strips.widest_layer() * 5 / 4).max(SMALLEST_BLOCK).next_multiple_of(LANES);
        let (found, most) = (AtomicUsize::new(0), limits::most_pairs(count));
        pairs.clear(count, block);
        tick.crew.each(pairs.blocks_mut(), |number, region| {
            let (first, mut counted) = (number * block, 0);
            strips.pairs(first..count.min(first + block), |own, others| {
                for &other in others {
                    let [a, b] = [own.min(other) as usize, own.max(other) as usize];
                    let reach = plan.ways[a].reach() + plan.ways[b].reach();
                    if (plan.span == 0.0 || plan.closest_squared(&plan.ways[a], &plan.ways[b]) < reach * reach)
                        && (filter.lets_all_pass
                            || filter.passes(model, swarm.indices[a] as usize, swarm.indices[b] as usize))
                    {
                        let list =
                            if a >= first && b < first + 2 * block { &mut region.entries } else { &mut region.strays };
                        list.push(Entry { a: a as u32, b: b as u32, tag: 0 });
                    }
                }
                let uncounted = region.entries.len() + region.strays.len() - counted;
                uncounted < 1 << 16 || {
                    counted += uncounted;
                    found.fetch_add(uncounted, Ordering::Relaxed) + uncounted <= most
                }
            });
            for entry in region.entries.iter_mut().chain(&mut region.strays) {
                entry.tag = memory.pair([swarm.ids[entry.a as usize], swarm.ids[entry.b as usize]]);
            }
        });
        if found.into_inner() > most {
            return Err(limits::crowded(most));
        }
        pairs.arrange(tick.crew);
        pairs.fill(swarm, memory, tolerated, tick);
        self.listed_batches = self.pairs.batch_count();
        self.neighbors.forget();
        self.springs.arrange(&mut self.swarm, block, scene.model, tick);
        self.walls.list(&self.swarm, &self.plan, scene, &self.memory, tolerated);
        let Self { swarm, plan, strips, filter, memory, .. } = self;
        self.skins.list(&Outlook { swarm, plan, strips, filter, memory, model: scene.model }, tolerated);
        self.mark_company();
        self.plan.publish(&mut self.swarm);
        Ok(())
    }

    /// Notes which balls have anything near them.
    fn mark_company(&mut self) {
        self.has_company.clear();
        self.has_company.resize(self.swarm.len(), false);
        for region in &self.pairs.all {
            let has_company = &mut self.has_company[region.first as usize..];
            region
                .ends
                .iter()
                .flat_map(|ends| ends.a.iter().chain(ends.b.iter()))
                .for_each(|&place| has_company[place as usize] = true);
        }
        self.walls.balls().chain(self.skins.balls()).for_each(|place| self.has_company[place as usize] = true);
    }

    /// Whether enlarging the margins of `more` balls would leave lists that cost more than making them anew.
    pub(super) fn is_worn(&self, more: usize, patience: usize) -> bool {
        let balls = self.swarm.len();
        self.plan.policy.enlargements as usize + more > 4 + balls * patience / 24
            || self.pairs.batch_count() > self.listed_batches + (self.listed_batches + balls / 16) * patience / 16 + 4
            || self.strips.oversized_count().min(self.plan.enlarged.len()) > 64 + 4 * balls.isqrt()
    }

    /// Whether the balls that are outrunning their margins are too many, or would take in too many others.
    pub(super) fn is_overrun(&self, tick: Tick) -> bool {
        let courses = (0..).step_by(LANES).zip(&self.swarm.courses);
        let mut outrunners =
            courses.flat_map(|(first, course)| lanes_of(course.outrunning).map(move |lane| first + lane as u32));
        self.is_worn(outrunners.clone().count(), 4)
            || outrunners.any(|place| {
                let margin = 1.3 * self.plan.straying(&self.swarm, place, tick.look_ahead(), tick);
                let (way, mut others) = (super::plan::Way { margin, ..self.plan.ways[place as usize] }, 0);
                if way.is_vast() && !self.plan.policy.is_lively {
                    self.strips.near(self.plan.sphere(&way), |_| others += 1);
                }
                others > 64
            })
    }

    pub(super) fn enlarge_outrunners(&mut self, scene: &Scene, tick: Tick) -> Result<()> {
        for number in 0..self.swarm.courses.len() {
            for lane in lanes_of(std::mem::take(&mut self.swarm.courses[number].outrunning)) {
                self.keep_within_margin((number * LANES + lane) as u32, tick.look_ahead(), scene, tick)?;
            }
        }
        Ok(())
    }

    /// Enlarges a ball's margin if it would leave it within `ahead` seconds.
    pub(super) fn keep_within_margin(&mut self, place: u32, ahead: f32, scene: &Scene, tick: Tick) -> Result<()> {
        let (way, straying) = (self.plan.ways[place as usize], self.plan.straying(&self.swarm, place, ahead, tick));
        if way.radius == 0.0 || !(way.margin..limits::MAGNITUDE).contains(&straying) {
            return Ok(());
        }
        // It is likely to go on as it does, for the rest of a brief plan or for a step.
        let until =
            if self.plan.policy.is_lively { self.plan.start + self.plan.span - tick.now } else { scene.seconds };
        let later = self.plan.straying(&self.swarm, place, until.max(ahead), tick).min(straying + 1.5 * way.radius);
        self.enlarge(place, 1.2 * later.max(straying) + 0.5 * self.plan.policy.thickness * way.radius, scene, tick)
    }

    pub(super) fn enlarge(&mut self, place: u32, margin: f32, scene: &Scene, tick: Tick) -> Result<()> {
        let Self { swarm, plan, strips, pairs, filter, memory, has_company, .. } = self;
        let old = plan.ways[place as usize];
        let new = super::plan::Way { margin, ..old };
        plan.ways[place as usize] = new;
        plan.enlarged.push((place, old.margin, margin));
        plan.policy.enlargements += 1;
        swarm.courses[place as usize / LANES].margin.0[place as usize % LANES] = margin;
        let (sphere, known) = (plan.sphere(&new), pairs.tail_slots.len());
        strips.enlarge(place, sphere.radius);
        strips.near(sphere, |other| {
            let (way, [a, b]) = (&plan.ways[other as usize], [place.min(other), place.max(other)]);
            let closest = plan.closest_squared(&plan.ways[a as usize], &plan.ways[b as usize]);
            let [was, is] = [old.reach() + way.reach(), new.reach() + way.reach()];
            let is_new = other != place && (was * was..is * is).contains(&closest);
            if is_new
                && filter.passes(scene.model, swarm.indices[a as usize] as usize, swarm.indices[b as usize] as usize)
            {
                pairs.append(Entry { a, b, tag: memory.pair([swarm.ids[a as usize], swarm.ids[b as usize]]) });
                (has_company[a as usize], has_company[b as usize]) = (true, true);
            }
        });
        if pairs.tail_slots.len() > limits::most_pairs(swarm.len()) {
            return Err(limits::crowded(limits::most_pairs(swarm.len())));
        }
        pairs.fill_tail(known, swarm, memory, tick);
        has_company[place as usize] |= self.walls.extend(place, swarm, plan, scene, memory, tick);
        self.skins.extend(place, &Outlook { swarm, plan, strips, filter, memory, model: scene.model }, has_company);
        Ok(())
    }
}
