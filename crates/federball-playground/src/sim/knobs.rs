//! Live changes of the physics, and where their sliders stand.

use federball::{AnyWorld, Law, Material, MaterialId, Spring, SpringId};

use super::Outcome;
use crate::protocol::{Knob, MATERIAL_KNOBS, MaterialValues, Physics, SpringValues};
use crate::words::shortened;

/// Changing a spring's law keeps its force at this strain.
const MATCHED_STRAIN: f32 = 0.1;
const SAMPLED_SPRINGS: usize = 256;
const LISTED_MATERIALS: usize = 24;

/// The form of `knob` that has the same effect on a world with other springs.
pub fn relative(world: &AnyWorld, knob: Knob) -> Outcome<Knob> {
    match knob {
        Knob::Stiffness(mean) if mean <= 0.0 => Err("Stiffness must be above 0.".into()),
        Knob::Stiffness(mean) => Ok(Knob::Stiffen(spring_values(world).map_or(1.0, |values| mean / values.stiffness))),
        _ => Ok(knob),
    }
}

/// Only neighbours are merged, since the order matters: a damping ratio means other dampings after a change of density.
pub fn remember(knobs: &mut Vec<Knob>, knob: Knob) {
    match (knobs.last_mut(), knob) {
        (Some(Knob::Stiffen(total)), Knob::Stiffen(factor)) => *total *= factor,
        (Some(last), _) if last.is_like(knob) => *last = knob,
        _ => knobs.push(knob),
    }
}

/// Lets `add` add to the world, and gives its new springs the law of the others and what `knobs` did to those.
pub fn adopting<T>(world: &mut AnyWorld, knobs: &[Knob], add: impl FnOnce(&mut AnyWorld) -> Outcome<T>) -> Outcome<T> {
    let first_new = world.springs().last().map_or(SpringId(0), |(id, _)| SpringId(id.0 + 1));
    let is_quadratic = world.springs().len() > 0 && world.springs().all(|(_, spring)| spring.law == Law::Quadratic);
    let added = add(world)?;
    let law = is_quadratic.then_some(Knob::Quadratic(true));
    knobs.iter().chain(&law).try_for_each(|&knob| change_springs(world, first_new, knob))?;
    Ok(added)
}

pub fn apply(world: &mut AnyWorld, knob: Knob) -> Outcome {
    match knob {
        Knob::Gravity(gravity) => world.set_gravity(gravity)?,
        Knob::AirDrag(rate) => world.set_air_drag(rate)?,
        Knob::MaxSubsteps(cap) => world.set_settings(world.settings().max_substeps(cap))?,
        Knob::Textbook(_) | Knob::TextbookSubsteps(_) => unreachable!("the method depends on the lane"),
        Knob::Material { material, row, value } => {
            let mut changed = world.material(MaterialId(material))?;
            *(MATERIAL_KNOBS.get(row).ok_or("There is no such knob.")?.field)(&mut changed) = value;
            set_material(world, MaterialId(material), changed)?;
        }
        _ => change_springs(world, SpringId(0), knob)?,
    }
    Ok(())
}

pub fn read(world: &AnyWorld) -> Physics {
    let materials = world.materials().take(LISTED_MATERIALS).map(|(_, name, mut material)| MaterialValues {
        name: shortened(name, 24),
        values: MATERIAL_KNOBS.iter().map(|knob| *(knob.field)(&mut material)).collect(),
    });
    Physics {
        gravity: world.gravity(),
        air_drag: world.air_drag(),
        max_substeps: world.settings().max_substeps,
        materials: materials.collect(),
        springs: spring_values(world),
        ..Physics::default()
    }
}

/// The masses of its balls follow a material's density.
fn set_material(world: &mut AnyWorld, id: MaterialId, material: Material) -> federball::Result<()> {
    let old = world.material(id)?;
    world.set_material(id, material)?;
    if material.density != old.density {
        for ball_id in world.ball_ids().to_vec() {
            let ball = world.ball(ball_id)?;
            if let Some(mass) = ball.mass.filter(|_| ball.material == id) {
                world.set_ball(ball_id, ball.mass(mass * (material.density / old.density)))?;
            }
        }
    }
    Ok(())
}

/// Turns `knob` for the springs from `first` on, if it is one of theirs.
fn change_springs(world: &mut AnyWorld, first: SpringId, knob: Knob) -> federball::Result<()> {
    let springs = world.springs().filter(|(id, _)| *id >= first).map(|(id, spring)| (id, *spring));
    for (id, mut spring) in springs.collect::<Vec<_>>() {
        match knob {
            Knob::Quadratic(is_quadratic) => {
                let linear = linear_stiffness(&spring);
                spring.law = if is_quadratic { Law::Quadratic } else { Law::Hooke };
                spring.stiffness = linear / matching_factor(&spring);
            }
            Knob::Stiffen(factor) => {
                spring.stiffness *= factor;
                spring.damping *= factor.sqrt();
            }
            Knob::DampingRatio(ratio) => spring.damping = ratio * critical_damping(world, &spring),
            Knob::SpringDrag(drag) => spring.drag = drag,
            Knob::Stabilization(value) => spring.stabilization = value,
            _ => break,
        }
        world.set_spring(id, spring)?;
    }
    Ok(())
}

fn spring_values(world: &AnyWorld) -> Option<SpringValues> {
    let stride = world.springs().len() / SAMPLED_SPRINGS + 1;
    let sample: Vec<&Spring> = world
        .springs()
        .map(|(_, spring)| spring)
        .step_by(stride)
        .filter(|spring| critical_damping(world, spring) > 0.0)
        .collect();
    let mean = |value: &dyn Fn(&Spring) -> f32| {
        (sample.iter().map(|spring| f64::from(value(spring))).sum::<f64>() / sample.len() as f64) as f32
    };
    (!sample.is_empty()).then(|| SpringValues {
        quadratic: mean(&|spring| f32::from(spring.law == Law::Quadratic)),
        stiffness: mean(&|spring| spring.stiffness.ln()).exp(),
        damping_ratio: mean(&|spring| spring.damping / critical_damping(world, spring)),
        drag: mean(&|spring| spring.drag),
        stabilization: mean(&|spring| spring.stabilization),
    })
}

fn matching_factor(spring: &Spring) -> f32 {
    match (spring.law, spring.length) {
        (Law::Quadratic, Some(length)) if length > 0.0 => MATCHED_STRAIN * length,
        _ => 1.0,
    }
}

/// The stiffness of the Hooke spring with the same force at the matched strain.
fn linear_stiffness(spring: &Spring) -> f32 {
    spring.stiffness * matching_factor(spring)
}

fn critical_damping(world: &AnyWorld, spring: &Spring) -> f32 {
    let inverse_mass =
        |id| world.ball(id).ok().filter(|ball| !ball.pinned).and_then(|ball| ball.mass).map_or(0.0, f32::recip);
    let inverse_mass: f32 = spring.balls.map(inverse_mass).iter().sum();
    if inverse_mass > 0.0 { 2.0 * (linear_stiffness(spring) / inverse_mass).sqrt() } else { 0.0 }
}
