//! Live changes of the physics, and where their sliders stand.

use federball::{AnyWorld, Law, Material, MaterialId, Spring};

use super::Outcome;
use crate::protocol::{Knob, MATERIAL_KNOBS, MaterialValues, Physics, SpringValues};
use crate::words::shortened;

/// Changing a spring's law keeps its force at this strain.
const MATCHED_STRAIN: f32 = 0.1;
const SAMPLED_SPRINGS: usize = 256;
const LISTED_MATERIALS: usize = 24;

pub fn apply(world: &mut AnyWorld, knob: Knob) -> Outcome {
    match knob {
        Knob::Gravity(gravity) => world.set_gravity(gravity)?,
        Knob::AirDrag(rate) => world.set_air_drag(rate)?,
        Knob::MaxSubsteps(cap) => world.set_settings(world.settings().max_substeps(cap))?,
        Knob::Textbook(_) | Knob::TextbookSubsteps(_) => unreachable!("the method depends on the lane"),
        Knob::Material { material, row, value } => {
            let mut changed = world.material(MaterialId(material))?;
            *(MATERIAL_KNOBS[row].field)(&mut changed) = value;
            set_material(world, MaterialId(material), changed)?;
        }
        Knob::Quadratic(is_quadratic) => change_springs(world, |spring, _| {
            let linear = linear_stiffness(spring);
            spring.law = if is_quadratic { Law::Quadratic } else { Law::Hooke };
            spring.stiffness = linear / matching_factor(spring);
        })?,
        Knob::Stiffness(mean) => {
            if mean <= 0.0 {
                return Err("Stiffness must be above 0.".into());
            }
            let factor = spring_values(world).map_or(1.0, |values| mean / values.stiffness);
            change_springs(world, |spring, _| {
                spring.stiffness *= factor;
                spring.damping *= factor.sqrt();
            })?;
        }
        Knob::DampingRatio(ratio) => change_springs(world, |spring, critical| spring.damping = ratio * critical)?,
        Knob::SpringDrag(drag) => change_springs(world, |spring, _| spring.drag = drag)?,
        Knob::Stabilization(value) => change_springs(world, |spring, _| spring.stabilization = value)?,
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

/// `change` is also given the spring's critical damping.
fn change_springs(world: &mut AnyWorld, change: impl Fn(&mut Spring, f32)) -> federball::Result<()> {
    for (id, mut spring) in world.springs().map(|(id, spring)| (id, *spring)).collect::<Vec<_>>() {
        let critical = critical_damping(world, &spring);
        change(&mut spring, critical);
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
