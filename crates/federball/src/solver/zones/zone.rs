//! Balls that one solver steps together.

use super::Changes;
use super::territory::Room;
use crate::collide::Scenery;
use crate::math::Bounds;
use crate::model::Model;
use crate::model::excerpt::Excerpt;
use crate::solver::Solver;
use crate::solver::contacts::cache::ContactCache;
use crate::solver::context::{Edits, Scene};
use crate::solver::substeps::SubstepController;
use crate::solver::threads::{Executor, Workers};
use crate::solver::tuning::{CLEARANCE_RADII, LEEWAY_RADII, LEEWAY_STEPS};
use crate::{BallId, Result, StepReport};

/// How far a zone lags behind the model.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Lag {
    None,
    /// Velocities or sleep have changed.
    Motion,
    /// Obstacles have changed, and maybe those too.
    Obstacles,
    /// The solver must read all anew.
    #[default]
    Structure,
}

impl Lag {
    pub fn edits(self) -> Edits {
        match self {
            Self::None | Self::Motion => Edits::Motion,
            Self::Obstacles => Edits::Obstacles,
            Self::Structure => Edits::Structure,
        }
    }
}

/// What a zone's solver needs to take a step again.
#[derive(Clone, Default)]
struct Checkpoint {
    cache: ContactCache,
    substeps: SubstepController,
}

#[derive(Clone, Default)]
pub(super) struct Zone<const D: usize> {
    pub solver: Solver<D>,
    /// Its balls, in id order.
    pub ids: Vec<BallId>,
    /// Those as a model of their own. A zone that has all balls is stepped in the model itself.
    pub excerpt: Option<Box<Excerpt>>,
    /// The territory of each ball of the excerpt.
    pub homes: Vec<u32>,
    /// The moving obstacles that may reach the excerpt, by their places, each with its territory.
    pub obstacles: Vec<(u32, u32)>,
    pub lag: Lag,
    checkpoint: Option<Checkpoint>,
}

impl<const D: usize> Zone<D> {
    /// All balls of a model, which the solver has yet to read.
    pub fn whole(solver: Solver<D>, model: &Model) -> Self {
        Self { solver, ids: model.balls.table.ids.clone(), ..Self::default() }
    }

    /// Takes on all balls of an edited model.
    pub fn adopt(&mut self, model: &Model) {
        if self.ids != model.balls.table.ids {
            self.ids.clone_from(&model.balls.table.ids);
            self.lag = Lag::Structure;
        }
    }

    /// Its lag once it knows of the changes.
    pub fn lag_after(&self, changes: Changes, changed: &[BallId]) -> Lag {
        let is_concerned = changes.is_general || changed.iter().any(|&ball| self.has(ball));
        self.lag.max(match is_concerned {
            true if changes.is_edited => Lag::Structure,
            _ if changes.is_rearranged => Lag::Obstacles,
            true => Lag::Motion,
            false => Lag::None,
        })
    }

    pub fn has(&self, ball: BallId) -> bool {
        self.ids.binary_search(&ball).is_ok()
    }

    /// Calls `act` with its solver, and the scene as that sees it.
    pub fn within<T>(&mut self, scene: &mut Scene, act: impl FnOnce(&mut Solver<D>, &mut Scene) -> T) -> T {
        let Some(excerpt) = &mut self.excerpt else { return act(&mut self.solver, scene) };
        let Scene { model, scenery, events, seconds, end } = scene;
        let own = self.obstacles.iter().map(|&(number, _)| number).collect();
        let all = std::mem::replace(&mut scenery.moving, own);
        let outcome = excerpt.with_loan(model, |model| {
            scenery.move_to(model, model.time);
            scenery.look_ahead(model, *seconds);
            act(&mut self.solver, &mut Scene { model, scenery, events, seconds: *seconds, end: *end })
        });
        scenery.moving = all;
        outcome
    }

    pub fn step(&mut self, scene: &mut Scene, workers: &mut Workers) -> Result<StepReport> {
        let lag = std::mem::replace(&mut self.lag, Lag::None);
        if let Some(excerpt) = &mut self.excerpt {
            if lag != Lag::None {
                excerpt.read(scene.model);
            }
            let checkpoint = self.checkpoint.get_or_insert_default();
            self.solver.contacts.copy_to(&mut checkpoint.cache, &self.solver.bodies, workers.alone());
            checkpoint.substeps = self.solver.substeps;
        } else {
            self.checkpoint = None;
        }
        let edits = lag.edits();
        self.within(scene, |solver, scene| {
            workers.run(scene.model.balls.len(), |executor| solver.step(scene, edits, executor))
        })
    }

    /// Goes back to before the step of its excerpt.
    pub fn undo(&mut self) {
        if let Some(Checkpoint { cache, substeps }) = self.checkpoint.take() {
            self.solver.contacts.cache = cache;
            self.solver.contacts.is_cached = true;
            self.solver.substeps = substeps;
            self.solver.islands.woken.clear();
            self.lag = Lag::Structure;
        }
    }

    /// Takes the impulses out of the lists, to be changed before the solver reads all anew.
    pub fn cache(&mut self, executor: Executor) -> &mut ContactCache {
        self.solver.contacts.store(&self.solver.bodies, executor);
        self.solver.contacts.is_cached = true;
        self.lag = Lag::Structure;
        &mut self.solver.contacts.cache
    }

    /// Whether something in it moves, and all that does has room for the next step. `scenery` has looked ahead for it.
    pub fn has_leeway(&self, territories: &[Bounds], model: &Model, scenery: &Scenery, seconds: f32) -> bool {
        let Some(excerpt) = &self.excerpt else { return true };
        let room = Room::new(model, seconds, LEEWAY_STEPS, LEEWAY_RADII);
        let balls = excerpt.balls.iter().map(|&index| index as usize).zip(&self.homes);
        let mut active = balls.filter(|&(index, _)| model.balls.table.items[index].is_active()).peekable();
        let fits = |&(number, home): &(u32, u32)| {
            scenery.swept(model, number).is_some_and(|(_, bounds)| territories[home as usize].holds(&bounds))
        };
        (active.peek().is_some() || !self.obstacles.is_empty())
            && active.all(|(index, &home)| territories[home as usize].holds(&room.around(index, model)))
            && self.obstacles.iter().all(fits)
    }

    /// Adds a box for each ball that may have left its territory in the step just taken, with `radii` of room around
    /// its way. The `model` is as it was before.
    pub fn find_trespasses(&self, territories: &[Bounds], scene: &Scene, radii: f32, found: &mut Vec<Bounds>) {
        let Some(excerpt) = &self.excerpt else { return };
        let (before, after) = (&*scene.model, &excerpt.model);
        let room = Room::new(before, scene.seconds, 1.0, CLEARANCE_RADII);
        for (index, (&place, &home)) in excerpt.balls.iter().zip(&self.homes).enumerate() {
            if after.balls.table.items[index].is_active() {
                let velocities = [before.balls.velocities.get(place as usize), after.balls.velocities.get(index)];
                let speed = velocities[0].length_squared().max(velocities[1].length_squared()).sqrt();
                let way = room.at_speed(speed, index, after);
                if !territories[home as usize].holds(&way) {
                    found.push(way.with(before.balls.bounds(place as usize)).widened(radii * after.balls.radii[index]));
                }
            }
        }
    }
}
