//! Finds the islands of loaded pairs, and works out each one's correction.

use super::grid::{Grid, Place, Terms};
use crate::math::lanes::Row;
use crate::math::{UnionFind, Vector};
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::constraints::Truss;
use crate::solver::contacts::{Contacts, Correction, LoadRows, LoadSums, SkinLoad};
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::*;

#[derive(Clone, Default)]
pub(in crate::solver) struct CoarseDamping<const D: usize> {
    sums: PerBody<LoadRows<D>>,
    corrections: PerBody<[Row; 1]>,
    sets: UnionFind,
    /// All bodies, island by island.
    members: Vec<BodyIndex>,
    /// At each root, where its island ends among the members.
    ends: PerBody<u32>,
    roots: PerBody<BodyIndex>,
    /// At each root, whether its island presses on sleepers.
    is_borne: PerBody<bool>,
    /// Empty without trusses.
    is_in_truss: PerBody<bool>,
    /// The steady contacts of faces and edges that touch a truss.
    skin_loads: Vec<SkinLoad<D>>,
    grid: Grid<D>,
    places: Vec<Place<D>>,
}

/// What a cycle has found.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Outcome {
    /// Whether impulses were released, so that a warm start must follow.
    pub has_released: bool,
    /// Whether any island's stress differs from the peak that it had.
    pub is_stress_changing: bool,
}

/// Sums over an island.
struct Extent<const D: usize> {
    bounds: [Vector<f32, D>; 2],
    mean_radius: f32,
    mean_mass: f32,
    /// The mean contact force over `m·r`, per second squared.
    stress: f32,
    peak_stress: f32,
    is_agitated: bool,
}

impl<const D: usize> Extent<D> {
    fn of(island: &[BodyIndex], sums: &PerBody<LoadRows<D>>, bodies: &SolverBodies<D>, h: f32) -> Self {
        let mut bounds = [bodies.anchor(island[0]); 2];
        let [mut radii, mut masses, mut inertia, mut moment, mut agitation, mut peak] = [0.0f64; 6];
        for &body in island {
            bounds = [bounds[0].min(bodies.anchor(body)), bounds[1].max(bodies.anchor(body))];
            let (radius, mass) = (f64::from(bodies.radius(body)), f64::from(1.0 / bodies.motion(body).inverse_mass));
            radii += radius * radius;
            masses += mass;
            inertia += mass * radius * radius;
            let own = LoadSums::from_rows(sums[body]);
            moment += f64::from(own.pressure.0.iter().sum::<f32>());
            agitation += f64::from(own.agitation);
            peak += mass * radius * radius * f64::from(bodies.peak_stresses[body]);
        }
        let count = island.len() as f64;
        Self {
            bounds,
            mean_radius: (radii / count).sqrt() as f32,
            mean_mass: (masses / count) as f32,
            stress: ((moment / inertia / f64::from(h)) as f32).min(f32::MAX),
            peak_stress: (peak / inertia) as f32,
            is_agitated: agitation > f64::from(AGITATION * AGITATION) * moment / f64::from(h),
        }
    }
}

impl<const D: usize> CoarseDamping<D> {
    /// Acts on velocities that have their warm start and wait for the solve.
    pub fn apply(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        trusses: &mut [Truss<D>],
        scene: &Scene,
        substep: &Substep,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        if !contacts.pairs.is_any_loaded() && trusses.is_empty() {
            for body in bodies.indices() {
                if bodies.activity(body).is_awake() {
                    bodies.peak_stresses[body] = 0.0;
                }
            }
            return outcome;
        }
        self.sums.reset(bodies.len(), [[0.0; 4]; D]);
        self.corrections.reset(bodies.len(), [Correction::<f32>::default().to_row()]);
        contacts.sum_loads(bodies, &mut self.sums, scene, substep);
        self.sets.reset(bodies.len());
        self.sum_trusses(bodies, contacts, trusses);
        self.find_islands(bodies, contacts);

        let members = std::mem::take(&mut self.members);
        let mut start = 0;
        while let Some(&root) = members.get(start) {
            let island = &members[start..self.ends[root] as usize];
            start += island.len();
            if island.len() > 1 {
                let extent = Extent::of(island, &self.sums, bodies, substep.h);
                // Sleepers keep their forces, and a release beside them would only wake them. Cohesion would
                // pull the balls into what is released.
                let is_cohesive =
                    |&body: &BodyIndex| scene.model.ball_material(bodies.model_indices[body].get()).cohesion > 0.0;
                let follows_stress = substep.is_static
                    || self.is_borne[root]
                    || substep.step.has_cohesion && island.iter().any(is_cohesive);
                let is_released =
                    !follows_stress && !extent.is_agitated && extent.stress < RELEASE_ONSET * extent.peak_stress;
                outcome.has_released |= is_released;
                outcome.is_stress_changing |=
                    (extent.stress - extent.peak_stress).abs() > STATIC_TOLERANCE * extent.stress;
                let peak = match is_released {
                    _ if follows_stress => extent.stress,
                    true => PEAK_KEPT * extent.peak_stress,
                    false if extent.is_agitated => extent.peak_stress.max(AGITATED_PEAK * extent.stress).min(f32::MAX),
                    false => extent.peak_stress.max(extent.stress),
                };
                island.iter().for_each(|&body| bodies.peak_stresses[body] = peak);
                self.correct_island(island, &extent, if is_released { 1.0 - RELEASE_KEPT } else { 0.0 }, bodies);
            } else if bodies.activity(root).is_awake() {
                bodies.peak_stresses[root] = 0.0;
            }
        }
        self.members = members;
        bodies.change_once(substep, |bodies| {
            contacts.correct(bodies, &self.corrections, substep);
            self.skin_loads.iter().for_each(|load| load.correct(bodies, &self.corrections));
            trusses.iter_mut().for_each(|truss| truss.correct(bodies, &self.corrections));
        });
        outcome
    }

    /// Adds the trusses that are touched, and their faces and edges, to the sums and the sets.
    fn sum_trusses(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, trusses: &mut [Truss<D>]) {
        self.skin_loads.clear();
        self.is_in_truss.clear();
        if trusses.is_empty() {
            return;
        }
        self.is_in_truss.reset(bodies.len(), false);
        trusses.iter().flat_map(Truss::balls).for_each(|ball| self.is_in_truss[bodies.at(ball)] = true);
        for load in contacts.skin_loads(bodies, |body| self.is_in_truss[body]) {
            let mut parties = load.parties(bodies).map(|(party, _)| party.0);
            if let Some(first) = parties.next().filter(|_| load.add_to(&mut self.sums, bodies)) {
                parties.for_each(|other| self.sets.join(first, other));
                self.skin_loads.push(load);
            }
        }
        for truss in trusses {
            truss.sum_loads(bodies, &mut self.sums, &mut |[a, b]| self.sets.join(a.0, b.0));
        }
    }

    /// Sorts the bodies by island, by counting. Each island begins with its root.
    fn find_islands(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>) {
        contacts.pairs.for_each_link(|[a, b]| self.sets.join(a.0, b.0));
        self.roots.clear();
        self.roots.extend(bodies.indices().map(|body| BodyIndex(self.sets.root(body.0))));
        self.is_borne.reset(bodies.len(), false);
        contacts.pairs.for_each_borne(|pair| pair.into_iter().for_each(|body| self.is_borne[self.roots[body]] = true));
        self.ends.reset(bodies.len(), 0);
        self.roots.iter().for_each(|&root| self.ends[root] += 1);
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.members.resize(bodies.len(), BodyIndex::default());
        for (body, &root) in bodies.indices().zip(self.roots.iter()) {
            self.members[self.ends[root] as usize] = body;
            self.ends[root] += 1;
        }
    }

    fn correct_island(&mut self, island: &[BodyIndex], extent: &Extent<D>, released: f32, bodies: &SolverBodies<D>) {
        // A truss has no long waves, and a share that varied over it would shake its light balls.
        let in_trusses =
            if self.is_in_truss.is_empty() { 0 } else { island.iter().filter(|&&body| self.is_in_truss[body]).count() };
        let cell = if 2 * in_trusses >= island.len() { f32::INFINITY } else { DAMPING_CELL * extent.mean_radius };
        self.grid.cover(extent.bounds, cell, island.len());
        self.places.clear();
        // Impulses are taken per mean mass, so that their squares stay within the range of `f32`.
        let per_mass = 1.0 / extent.mean_mass;
        for &body in island {
            let sums = LoadSums::from_rows(self.sums[body]);
            let per_cell = per_mass * self.grid.density;
            let scaled = LoadSums { pressure: sums.pressure * per_cell, shear: sums.shear * per_cell, ..sums };
            let lightness = bodies.motion(body).inverse_mass * extent.mean_mass;
            let terms = Terms {
                power: sums.power * per_mass,
                own: (sums.force * per_mass).length_squared() * lightness,
                coupling: Vector(std::array::from_fn(|axis| scaled.traction_squared(axis) * lightness)),
            };
            let place = self.grid.place(bodies.anchor(body));
            self.grid.add(&place, terms);
            self.places.push(place);
        }
        self.grid.solve();
        for (&body, place) in island.iter().zip(&self.places) {
            self.corrections[body] = [Correction { extra: self.grid.share_at(place), released }.to_row()];
        }
    }
}
