//! The simplest simulation that moves, with all its flaws: for teaching, and as a baseline.

use crate::collide::{Filter, Sphere, Strips, Wall};
use crate::laws::{spring, volume};
use crate::math::Vec3;
use crate::model::Model;
use crate::solver::{GrabSpring, Scene};
use crate::{Collider, Contact, Error, Event, Result, StepReport, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Textbook {
    /// The ids of the pairs that overlapped in the last substep, ascending.
    pub overlapping: Vec<[u32; 2]>,
    filter: Filter,
    strips: Strips<3>,
}

impl Textbook {
    pub fn step(&mut self, scene: &mut Scene, is_edited: bool) -> Result<StepReport> {
        let substeps = scene.model.settings.substeps.unwrap_or(1);
        let h = f64::from(scene.seconds) / f64::from(substeps);
        if is_edited {
            self.filter.read(scene.model);
        }
        let before =
            (scene.model.balls.positions.clone(), scene.model.balls.velocities.clone(), self.overlapping.clone());
        scene.model.obstacles.items.iter_mut().for_each(|placed| placed.load = [Vec3::ZERO; 2]);
        let mut report = StepReport { substeps, ..StepReport::default() };
        for substep in 0..substeps {
            let time = scene.model.time + f64::from(substep) * h;
            match euler(scene.model, time, h as f32).and_then(|()| self.collide(scene, time + h)) {
                Ok(overlap) => report.overlap = overlap,
                Err(error) => {
                    (scene.model.balls.positions, scene.model.balls.velocities, self.overlapping) = before;
                    return Err(error);
                }
            }
            mirror_at_obstacles(scene, time + h);
            (0..scene.model.springs.len()).for_each(|index| {
                let length = scene.model.spring_state(&scene.model.springs.items[index]).distance;
                scene.model.strain_spring(index, length, None, time + h, scene.events);
            });
        }
        Ok(report)
    }

    /// Mirrors the momenta of the pairs that have come to overlap, in id order. Returns the deepest overlap.
    fn collide(&mut self, scene: &mut Scene, time: f64) -> Result<f32> {
        let pairs = self.overlapping_pairs(scene.model)?;
        let (model, mut deepest) = (&mut *scene.model, 0.0f32);
        let ids = |model: &Model, pair: [usize; 2]| pair.map(|index| model.balls.table.ids[index].0);
        for &[a, b] in &pairs {
            let (between, radii) = (model.separation([a, b]), [a, b].map(|index| model.balls.radii[index]));
            deepest = deepest.max((radii[0] + radii[1] - between.length()) / radii[0].min(radii[1]));
            let is_new = self.overlapping.binary_search(&ids(model, [a, b])).is_err();
            let Some(n) = between.direction().filter(|_| is_new) else { continue };
            let restitution = model.ball_material(a).restitution.max(model.ball_material(b).restitution);
            let balls = &mut model.balls;
            let ([v1, v2], [w1, w2]) = ([a, b].map(|k| balls.velocities.get(k)), [a, b].map(|k| balls.inverse_mass(k)));
            // q = (m₂p₁ − m₁p₂)/(m₁ + m₂) becomes q − (1 + e)(q·n)n, and p₁ + p₂ stays.
            let q = (v1 - v2) * (1.0 / (w1 + w2));
            let impulse = (1.0 + restitution) * q.dot(n);
            balls.velocities.set(a, v1 - n * (impulse * w1));
            balls.velocities.set(b, v2 + n * (impulse * w2));
            let other = Collider::Ball(balls.table.ids[b]);
            report_impact(model, scene.events, time, (a, other), n, impulse);
        }
        self.overlapping = pairs.into_iter().map(|pair| ids(model, pair)).collect();
        Ok(deepest)
    }

    fn overlapping_pairs(&mut self, model: &Model) -> Result<Vec<[usize; 2]>> {
        let balls = &model.balls;
        let sphere = |index| Sphere { center: balls.positions.get(index), radius: balls.radii[index] };
        self.strips.fill(&(0..balls.len()).map(sphere).collect::<Vec<_>>());
        let order: Vec<usize> = self.strips.order().map(|index| index as usize).collect();
        let (mut pairs, most) = (Vec::new(), limits::most_pairs(balls.len()));
        self.strips.pairs(0..order.len(), |place, partners| {
            let met = partners.iter().map(|&other| [order[place as usize], order[other as usize]]);
            pairs.extend(met.filter(|&[a, b]| self.filter.passes(model, a, b)).map(|[a, b]| [a.min(b), a.max(b)]));
            pairs.len() <= most
        });
        if pairs.len() > most {
            return Err(limits::crowded(most));
        }
        pairs.sort_unstable();
        Ok(pairs)
    }
}

/// `x += v·h` with the old velocity, and `v += a·h` with the forces at the old positions.
fn euler(model: &mut Model, time: f64, h: f32) -> Result<()> {
    for (index, force) in forces(model, time, h).into_iter().enumerate() {
        let balls = &model.balls;
        let (x, v) = (balls.positions.get(index), balls.velocities.get(index));
        let field = model.gravity + model.attraction(x);
        let a = field - v * model.air_drag + force * balls.inverse_mass(index);
        let (x, v) = (x + v * h, if balls.table.items[index].pinned { v } else { v + a * h });
        if !limits::holds(x) || !limits::holds(v) {
            return Err(Error::Diverged { frame: model.frame + 1, ball: balls.table.ids[index] });
        }
        model.balls.positions.set(index, x);
        model.balls.velocities.set(index, v);
    }
    Ok(())
}

/// The force on each ball from springs, gas, callers and the grab.
fn forces(model: &Model, time: f64, h: f32) -> Vec<Vec3> {
    let springs = || {
        model.springs.items.iter().filter(|joined| !joined.broken).map(|joined| {
            let ends = joined.spring.balls.map(|ball| model.index_of(ball));
            let between = model.separation(ends);
            (&joined.spring, ends, between.direction().unwrap_or_default(), between.length() - joined.rest_length(time))
        })
    };
    let mut elastic = vec![Vec3::ZERO; model.balls.len()];
    for (spring, [a, b], n, e) in springs() {
        elastic[a] += n * spring::tension(spring, e);
        elastic[b] -= n * spring::tension(spring, e);
    }
    let mut forces = elastic.clone();
    for (spring, [a, b], n, e) in springs() {
        for (end, other, n) in [(a, b, n), (b, a, -n)] {
            let [v, v_other] = [end, other].map(|index| model.balls.velocities.get(index));
            let is_slack = spring.pull_only && e < 0.0;
            let damping = n * if is_slack { 0.0 } else { spring.damping * (v_other - v).dot(n) };
            let others = elastic[end] - n * spring::tension(spring, e);
            forces[end] += damping - v * spring.drag - others * spring::stabilized_share(spring, e);
        }
    }
    for body in model.bodies.items.iter().filter(|body| body.gas > 0.0) {
        let pressure = volume::pressure(body.gas, model.volume(body), model.rest_volume(body));
        for face in &body.skin {
            let push = volume::face_push(face.map(|ball| model.position_of(ball)), model.dimensions) * pressure;
            face[..model.dimensions].iter().for_each(|&ball| forces[model.index_of(ball)] += push);
        }
    }
    model.forces.iter().for_each(|&(ball, force)| forces[model.index_of(ball)] += force);
    for grab in &model.grabs {
        let index = model.index_of(grab.ball);
        let away = model.balls.positions.get(index) - grab.target;
        forces[index] += GrabSpring::on(model, index).impulse(away, model.balls.velocities.get(index), h) * (1.0 / h);
    }
    forces
}

/// Puts each ball that has entered an obstacle back on its surface, and mirrors its velocity.
fn mirror_at_obstacles(scene: &mut Scene, time: f64) {
    let (model, scenery, mut walls) = (&mut *scene.model, &mut *scene.scenery, Vec::<Wall>::new());
    scenery.move_to(model, time);
    scenery.look_ahead(model, 0.0);
    for index in 0..model.balls.len() {
        let (details, radius) = (model.balls.table.items[index], model.balls.radii[index]);
        let (mut x, mut v) = (model.balls.positions.get(index), model.balls.velocities.get(index));
        if !details.pinned && radius > 0.0 {
            // A container takes back a ball that has left it within the step.
            let strayed = 8.0 * (radius + v.length() * scene.seconds);
            scenery.search(model, [x, x], strayed, radius, || details.groups, |wall| walls.push(wall));
        }
        walls.sort_unstable();
        for wall in walls.drain(..) {
            let (frame, placed) =
                (&scenery.frames[wall.obstacle as usize], &model.obstacles.items[wall.obstacle as usize]);
            let touch = frame.touch(wall.piece(model), x, Vec3::ZERO);
            if touch.distance < radius {
                let restitution = model
                    .ball_material(index)
                    .restitution
                    .max(model.materials[placed.obstacle.material.0 as usize].restitution);
                let change = (1.0 + restitution) * (v - frame.velocity_at(x)).dot(touch.normal);
                x -= touch.normal * (radius - touch.distance);
                v -= touch.normal * change;
                model.balls.positions.set(index, x);
                model.balls.velocities.set(index, v);
                let impulse = change * model.balls.masses[index];
                let force = touch.normal * (impulse / scene.seconds);
                let load = &mut model.obstacles.items[wall.obstacle as usize].load;
                *load = [load[0] + force, load[1] + frame.arm(x).cross(force)];
                let other = Collider::Obstacle(model.obstacles.ids[wall.obstacle as usize]);
                report_impact(model, scene.events, time, (index, other), touch.normal, impulse);
            }
        }
    }
}

fn report_impact(
    model: &Model,
    events: &mut Vec<Event<crate::AnyDim>>,
    time: f64,
    (index, other): (usize, Collider),
    normal: Vec3,
    impulse: f32,
) {
    if model.settings.impact_events {
        let point = model.balls.positions.get(index) + normal * model.balls.radii[index];
        let touch =
            Contact { ball: model.balls.table.ids[index], other, point: point.0, normal: normal.0, force: [0.0; 3] };
        events.push(Event::impact(time, touch, impulse.abs()));
    }
}
