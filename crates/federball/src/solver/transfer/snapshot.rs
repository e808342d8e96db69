//! What the robust method needs beyond the model to continue to the same bits.
//!
//! The lists of contacts are a function of the swept spheres, so they are built again from those and not stored. Nothing
//! read here is used as an index without a check.

use serde::{Deserialize, Serialize};

use crate::math::Vector;
use crate::solver::Solver;
use crate::solver::bodies::ModelIndex;
use crate::solver::broad_phase::{MarginPolicy, SweptSphere};
use crate::solver::contacts::cache::ContactCache;
use crate::solver::context::{Edits, Scene, StepContext, Substep};
use crate::solver::substeps::SubstepController;
use crate::solver::threads::Executor;
use crate::{Result, limits};

#[derive(Serialize, Deserialize)]
pub(in crate::solver) struct Saved {
    cache: ContactCache,
    substeps: SubstepController,
    ringing_limit: f32,
    policy: MarginPolicy,
    /// Only if it outlasts the step.
    list: Option<SavedList>,
}

#[derive(Serialize, Deserialize)]
struct SavedList {
    /// Each ball's origin and first margin, in the model's order.
    spheres: Vec<[f32; 4]>,
    /// The margins that have grown since, each by its ball's index in the model.
    growths: Vec<(u32, f32)>,
}

fn is_length(length: f32) -> bool {
    (0.0..=limits::MAGNITUDE).contains(&length)
}

impl SavedList {
    fn of<const D: usize>(solver: &Solver<D>) -> Self {
        let (list, bodies) = (&solver.broad_phase.list, &solver.bodies);
        let spheres = bodies.in_model_order().iter().map(|&body| list.spheres[body]);
        let mut spheres = Vec::from_iter(spheres.map(|sphere| sphere.origin.to_row(sphere.margin)));
        for growth in list.growths.iter().rev() {
            spheres[bodies.model_indices[growth.body].get()][3] = growth.before;
        }
        let growths = list.growths.iter().map(|growth| (bodies.model_indices[growth.body].0, growth.after));
        Self { spheres, growths: growths.collect() }
    }

    /// One that serves only to report contacts, until the next step builds its own.
    fn provisional(scene: &Scene) -> Self {
        let balls = &scene.model.balls;
        let spheres = (0..balls.len()).map(|index| balls.positions.get(index).to_row(0.05 * balls.radii[index]));
        Self { spheres: spheres.collect(), growths: Vec::new() }
    }

    fn fits(&self, count: usize) -> bool {
        self.spheres.len() == count
            && self.spheres.iter().all(|&sphere| limits::holds(Vector(sphere)) && is_length(sphere[3]))
            && self.growths.iter().all(|&(index, margin)| (index as usize) < count && is_length(margin))
    }
}

pub(in crate::solver) fn save<const D: usize>(solver: &Solver<D>, edits: Edits, executor: Executor) -> Saved {
    let policy = solver.broad_phase.list.policy;
    Saved {
        cache: solver.contacts.to_cache(&solver.bodies, executor),
        substeps: solver.substeps,
        ringing_limit: solver.constraints.springs.ringing_limit(),
        policy,
        list: (edits != Edits::Structure && !policy.ends_with_step).then(|| SavedList::of(solver)),
    }
}

/// Fills a new solver. Returns false if what was saved does not fit the model.
pub(in crate::solver) fn restore<const D: usize>(
    solver: &mut Solver<D>,
    Saved { cache, substeps, ringing_limit, policy, list }: Saved,
    scene: &mut Scene,
    executor: Executor,
) -> Result<bool> {
    let fits = list.as_ref().is_none_or(|list| list.fits(scene.model.balls.len()));
    if !fits || !cache.is_whole() || !is_length(policy.thickness) || !substeps.h.is_none_or(is_length) {
        return Ok(false);
    }
    solver.substeps = substeps;
    solver.contacts.cache = cache;
    solver.contacts.is_cached = list.is_none();
    solver.constraints.springs.set_ringing_limit(ringing_limit);
    let step = StepContext::new(scene.model, scene.seconds, executor);
    let substep = Substep::new(step, substeps.h.unwrap_or_default());
    let SavedList { spheres, growths } = list.unwrap_or_else(|| SavedList::provisional(scene));

    let mut upkeep = solver.upkeep();
    upkeep.load(scene.model);
    scene.scenery.look_ahead(scene.model, 0.0);
    let sphere = |(row, &radius): ([f32; 4], &f32)| SweptSphere {
        origin: Vector::from_row(row),
        velocity: Vector::ZERO,
        radius,
        margin: row[3],
    };
    upkeep.broad_phase.list.spheres.extend(spheres.into_iter().zip(&scene.model.balls.radii).map(sphere));
    upkeep.build_lists(scene, step.start, &step)?;
    for (index, margin) in growths {
        let body = upkeep.bodies.at(ModelIndex(index));
        upkeep.contacts.grow_margin((body, margin), upkeep.bodies, upkeep.broad_phase, scene, &substep)?;
    }
    if !upkeep.contacts.is_cached {
        upkeep.contacts.cache.clear();
    }
    upkeep.broad_phase.list.policy = policy;
    Ok(true)
}
