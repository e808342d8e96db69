//! The damping of stacks of clumps. One pass over the contacts hardly damps the swaying of a tower, and the coarse damping
//! of balls cannot see it, since it knows of no turning bodies.
//!
//! So once in a cycle, the steady contacts among clumps give the impulses `δ` that leave the least kinetic energy: those
//! with `J·M⁻¹·Jᵀ·δ = −J·v`, by conjugate gradients for each island. They do not become part of the warm start.

use super::RigidBodies;
use super::clump::Clump;
use crate::laws::contact::{ContactImpulse, ContactPoint};
use crate::math::{DVec3, Spin, UnionFind};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::Contacts;
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::{CYCLE, DAMPING_ROUNDS, DAMPING_SHARE, DAMPING_TOLERANCE};

/// What is added to the diagonal, over itself, since many contacts of two faces say the same.
const COMPLIANCE: f64 = 1e-6;

/// A steady contact of a clump with another, or with what does not give way.
#[derive(Clone, Copy)]
struct Row {
    /// Each party's clump, and the arm to the contact.
    ends: [Option<(u32, DVec3)>; 2],
    normal: DVec3,
    /// Its impulse along the normal.
    carried: f64,
    sticks: bool,
    /// Its place among the contacts with obstacles.
    obstacle: Option<usize>,
    // The vectors of conjugate gradients.
    impulse: DVec3,
    residual: DVec3,
    direction: DVec3,
    product: DVec3,
    diagonal: f64,
}

impl Row {
    /// There is none if the next solve will open the contact or double its impulse, which is given per `mass`.
    fn new<const D: usize>(
        ends: [Option<(u32, DVec3)>; 2],
        (point, rims): (&ContactPoint<f32, D>, Spin<f32, D>),
        (impulse, mass): (&ContactImpulse<f32, D>, f32),
        friction: f32,
        clumps: &[Clump],
    ) -> Option<Self> {
        let (normal, carried) = (DVec3::lifted(point.normal), f64::from(impulse.normal) * f64::from(mass));
        let mobility = |&(clump, arm): &(u32, DVec3)| clumps[clump as usize].response::<D>(arm, normal).dot(normal);
        let diagonal: f64 = ends.iter().flatten().map(mobility).sum();
        let sticks = impulse.angular.length() < 0.999 * friction * impulse.normal;
        let slip = DVec3::lifted((point.velocity - rims.turning(point.normal)).across(point.normal));
        let error = normal * f64::from(point.normal_velocity) + if sticks { slip } else { DVec3::ZERO };
        let [impulse, direction, product] = [DVec3::ZERO; 3];
        (f64::from(point.normal_velocity.abs()) < carried * diagonal).then_some(Self {
            ends,
            normal,
            carried,
            sticks,
            obstacle: None,
            impulse,
            residual: -error,
            direction,
            product,
            diagonal,
        })
    }

    fn clump(&self) -> u32 {
        self.ends[0].or(self.ends[1]).map_or(0, |(clump, _)| clump)
    }

    /// Each party's clump, its arm, and the sign of its impulse.
    fn parties(&self) -> impl Iterator<Item = (usize, DVec3, f64)> {
        self.ends
            .into_iter()
            .zip([-1.0, 1.0])
            .filter_map(|(end, sign)| end.map(|(clump, arm)| (clump as usize, arm, sign)))
    }
}

/// Makes each row's product what all directions, as impulses, add to its relative velocity. Returns `Σ direction·product`.
fn multiply(rows: &mut [Row], clumps: &[Clump], changes: &mut [[DVec3; 2]]) -> f64 {
    rows.iter().flat_map(Row::parties).for_each(|(clump, ..)| changes[clump] = [DVec3::ZERO; 2]);
    for row in &*rows {
        for (clump, arm, sign) in row.parties() {
            changes[clump][0] += row.direction * (sign * clumps[clump].inverse_mass);
            changes[clump][1] += clumps[clump].inverse_inertia.apply(arm.cross(row.direction * sign));
        }
    }
    let products = rows.iter_mut().map(|row| {
        let each = row.parties().map(|(clump, arm, sign)| (changes[clump][0] + changes[clump][1].cross(arm)) * sign);
        let change = each.fold(row.direction * (COMPLIANCE * row.diagonal), |sum, own| sum + own);
        row.product = if row.sticks { change } else { row.normal * change.dot(row.normal) };
        row.direction.dot(row.product)
    });
    products.sum()
}

/// Leaves each row of an island with its impulse.
fn solve(rows: &mut [Row], clumps: &[Clump], changes: &mut [[DVec3; 2]]) {
    let (mut first_error, mut last_error) = (0.0f64, f64::INFINITY);
    for _ in 0..DAMPING_ROUNDS {
        let error: f64 = rows.iter().map(|row| row.residual.dot(row.residual) / row.diagonal).sum();
        first_error = first_error.max(error);
        if error <= f64::from(DAMPING_TOLERANCE) * first_error {
            break;
        }
        for row in &mut *rows {
            row.direction = row.residual * (1.0 / row.diagonal) + row.direction * (error / last_error);
        }
        let length = error / multiply(rows, clumps, changes);
        for row in &mut *rows {
            row.impulse += row.direction * length;
            row.residual += row.product * -length;
        }
        last_error = error;
    }
    // More than the impulses of a whole cycle would no longer be a correction. Which of the contacts of two faces
    // carries how much is arbitrary, so only their sum is limited.
    let [asked, carried] =
        rows.iter().fold([0.0; 2], |sums, row| [sums[0] + row.impulse.length(), sums[1] + row.carried]);
    let share = (f64::from(CYCLE) * carried / asked).min(f64::from(DAMPING_SHARE));
    rows.iter_mut().for_each(|row| row.impulse = if asked.is_normal() { row.impulse * share } else { DVec3::ZERO });
}

impl RigidBodies {
    /// Acts on velocities that have their warm start and wait for the solve.
    pub fn damp<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        scene: &Scene,
        substep: &Substep,
    ) {
        if self.clumps.all.len() < 2 {
            return;
        }
        self.clumps.gather(bodies);
        let rows = self.steady_rows(bodies, contacts, scene, substep);
        let mut sets = UnionFind::default();
        sets.reset(self.clumps.all.len());
        for [a, b] in rows.iter().filter_map(|row| row.ends[0].zip(row.ends[1])).map(|(a, b)| [a.0, b.0]) {
            sets.join(a, b);
        }
        let roots = Vec::from_iter((0..self.clumps.all.len() as u32).map(|clump| sets.root(clump)));
        let mut order =
            Vec::from_iter(rows.iter().zip(0u32..).map(|(row, place)| (roots[row.clump() as usize], place)));
        order.sort_unstable();
        let mut rows = Vec::from_iter(order.into_iter().map(|(_, place)| rows[place as usize]));
        let mut changes = vec![[DVec3::ZERO; 2]; self.clumps.all.len()];
        for island in rows.chunk_by_mut(|a, b| roots[a.clump() as usize] == roots[b.clump() as usize]) {
            if island.iter().any(|row| row.parties().count() == 2) {
                solve(island, &self.clumps.all, &mut changes);
            }
        }
        for row in rows {
            for (clump, arm, sign) in row.parties() {
                self.clumps.all[clump].push::<D>(row.impulse * sign, arm.cross(row.impulse * sign));
            }
            if let Some(contact) = row.obstacle.map(|place| &mut contacts.obstacles.contacts[place]) {
                contact.unreported +=
                    (row.impulse * f64::from(bodies.motion(contact.body).inverse_mass)).rounded().resize();
            }
        }
        self.clumps.scatter(bodies);
    }

    fn steady_rows<const D: usize>(
        &self,
        bodies: &SolverBodies<D>,
        contacts: &Contacts<D>,
        scene: &Scene,
        substep: &Substep,
    ) -> Vec<Row> {
        let (clumps, mut rows) = (&self.clumps, Vec::new());
        let end = |body: BodyIndex, outward| {
            let arm = clumps.arm(body, bodies).filter(|_| bodies.activity(body).is_awake());
            arm.map(|(clump, arm)| (clump, arm + DVec3::lifted(outward) * f64::from(bodies.radius(body))))
        };
        for &slot in self.pairs.iter().filter(|&&slot| contacts.pairs.is_loaded(slot)) {
            let (impulse, pair @ [a, b]) = (contacts.pairs.impulse(slot), contacts.pairs.bodies(slot));
            if impulse.is_closed
                && !pair.into_iter().any(|body| clumps.is_lone(body, bodies))
                && bodies.activity(a).is_solved_with(bodies.activity(b))
            {
                let motions = pair.map(|body| clumps.motion(body, 0.5 * substep.h, bodies));
                let it = contacts.pairs.rigid_contact(slot, &motions, substep.h);
                let ends = [end(a, it.point.normal), end(b, -it.point.normal)];
                rows.extend(Row::new(ends, (&it.point, it.rims), (&impulse, it.mass), it.friction, &clumps.all));
            }
        }
        for (place, &contact) in contacts.obstacles.contacts.iter().enumerate() {
            let (mut contact, impulse) = (contact, contact.cached.impulse);
            let gives_way = self.mechanism_of(contact.wall.obstacle).is_some_and(|it| self.mechanisms[it].gives_way());
            if impulse.is_closed && !gives_way && end(contact.body, contact.normal).is_some() {
                let ball = clumps.motion(contact.body, 0.5 * substep.h, bodies);
                contact.locate(ball.shift, bodies, scene);
                let (ends, point) =
                    ([end(contact.body, contact.normal), None], contact.point(&ball, bodies, scene, substep));
                let carried = (&impulse, 1.0 / ball.inverse_mass);
                let row = Row::new(ends, (&point, ball.rim), carried, contact.surface.friction, &clumps.all);
                rows.extend(row.map(|row| Row { obstacle: Some(place), ..row }));
            }
        }
        rows
    }
}
