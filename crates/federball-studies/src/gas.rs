//! Gases of equal, smooth balls: their pressure, their speeds and their cooling.

use std::f64::consts::{PI, TAU};

use federball::{AnyWorld, Ball, MaterialId, Periodic, Result};

use crate::fit::{Line, mean, standard_error};
use crate::lab;

/// The root mean square of one component of the velocity, `√(kT/m)`, in diameters a second.
pub const THERMAL_SPEED: f64 = 20.0;

/// A density, and the published `Z = PV/NkT` there.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// 2 for discs, 3 for spheres.
    pub dimensions: usize,
    /// The share of space that the balls fill.
    pub fraction: f64,
    /// From the fits of Kolafa and Rottner (2006) for discs, and of Kolafa, Labík and Malijevský (2004) for spheres.
    pub z: f64,
}

const fn state(dimensions: usize, fraction: f64, z: f64) -> State {
    State { dimensions, fraction, z }
}

/// From dilute to nearly freezing.
pub const DISCS: [State; 4] =
    [state(2, 0.1, 1.2361), state(2, 0.3, 2.0633), state(2, 0.5, 4.1064), state(2, 0.6, 6.4554)];
/// From dilute to dense.
pub const SPHERES: [State; 3] = [state(3, 0.1, 1.5217), state(3, 0.3, 3.9840), state(3, 0.4, 6.9455)];

/// `Z` at any fraction by the closed forms of Henderson and of Carnahan and Starling, good to about 1%.
pub fn approximate_z(dimensions: usize, fraction: f64) -> f64 {
    let top = match dimensions {
        2 => 1.0 + fraction.powi(2) / 8.0,
        _ => 1.0 + fraction + fraction.powi(2) - fraction.powi(3),
    };
    top / (1.0 - fraction).powi(dimensions as i32)
}

/// Elastic balls in a periodic cube.
struct Gas {
    world: AnyWorld,
    side: f64,
}

impl Gas {
    /// `row` balls along each axis, all at one speed in random directions, opposite in pairs so that the whole is at rest.
    fn new(State { dimensions, fraction, .. }: State, row: usize) -> Result<Self> {
        let count = row.pow(dimensions as u32);
        let side = (count as f64 * lab::volume(dimensions, 0.5) / fraction).powf(1.0 / dimensions as f64);
        let mut world = lab::world(dimensions, 0.0, lab::material(1.0, 0.0))?;
        world.set_periodic(Some(Periodic::new([0.0; 3], lab::point(dimensions, side, side))))?;
        let (mut random, speed) = (fastrand::Rng::with_seed(1), THERMAL_SPEED * (dimensions as f64).sqrt());
        let mut velocity = [0.0; 3];
        for index in 0..count {
            let place = |axis: usize| ((index / row.pow(axis as u32) % row) as f64 + 0.5) * side / row as f64;
            let position = [0, 1, 2].map(|axis| if axis < dimensions { place(axis) as f32 } else { 0.0 });
            let (angle, z) = (TAU * random.f64(), if dimensions == 3 { 2.0 * random.f64() - 1.0 } else { 0.0 });
            let across = (1.0 - z * z).sqrt();
            let drawn = [across * angle.cos(), across * angle.sin(), z].map(|part| (part * speed) as f32);
            velocity = if index % 2 == 0 { drawn } else { velocity.map(|part: f32| -part) };
            world.add_ball(Ball::new(position, 0.5).velocity(velocity).mass(1.0))?;
        }
        Ok(Self { world, side })
    }

    /// The same, once it has forgotten its lattice and its one speed.
    fn in_equilibrium(state: State, row: usize) -> Result<Self> {
        let mut gas = Self::new(state, row)?;
        lab::run(&mut gas.world, 15.0 / collision_rate(state) + 0.5)?;
        Ok(gas)
    }
}

/// `kT`
fn temperature(world: &AnyWorld) -> f64 {
    2.0 * world.energy().kinetic / (world.dimensions() * world.ball_ids().len()) as f64
}

/// One ball's collisions a second at [`THERMAL_SPEED`], by Enskog's theory.
pub fn collision_rate(state: State) -> f64 {
    2.0 * state.dimensions as f64 * (state.z - 1.0) * THERMAL_SPEED / PI.sqrt()
}

/// A measured `Z = PV/NkT`.
#[derive(Clone, Copy, Debug)]
pub struct Pressure {
    /// What was aimed for.
    pub state: State,
    /// From the stress in the box.
    pub z: f64,
    /// Its standard error, from eight parts of the run.
    pub error: f64,
}

/// Sets the mean normal stress in the box against that of an ideal gas.
pub fn pressure(state: State, row: usize, seconds: f64) -> Result<Pressure> {
    const PARTS: u32 = 8;
    let (Gas { mut world, side }, dimensions) = (Gas::in_equilibrium(state, row)?, state.dimensions);
    let density = world.ball_ids().len() as f64 / side.powi(dimensions as i32);
    let z = |world: &AnyWorld| {
        let stress = world.stress().unwrap_or_default();
        Ok(mean((0..dimensions).map(|axis| f64::from(stress[axis][axis]))) / (density * temperature(world)))
    };
    let parts = (0..PARTS).map(|_| lab::watch(&mut world, seconds / f64::from(PARTS), z).map(mean));
    let zs = parts.collect::<Result<Vec<_>>>()?;
    Ok(Pressure { state, error: standard_error(&zs), z: mean(zs) })
}

/// Maxwell's density of speeds, which are in units of [`THERMAL_SPEED`].
pub fn maxwell(dimensions: usize, speed: f64) -> f64 {
    speed * (-0.5 * speed * speed).exp() * if dimensions == 2 { 1.0 } else { speed * (2.0 / PI).sqrt() }
}

/// The speeds in a gas whose balls all began with the same one.
#[derive(Clone, Debug)]
pub struct Speeds {
    /// Sorted, in units of [`THERMAL_SPEED`].
    pub sorted: Vec<f64>,
    /// The largest difference from Maxwell's law in the share of balls below any speed.
    pub distance: f64,
}

/// Collects all speeds at several `instants`, a few collisions apart.
pub fn speeds(state: State, row: usize, instants: u32) -> Result<Speeds> {
    let (mut world, mut sorted) = (Gas::in_equilibrium(state, row)?.world, Vec::new());
    for _ in 0..instants {
        lab::run(&mut world, 3.0 / collision_rate(state))?;
        sorted.extend(world.velocities().iter().map(|&velocity| lab::length(velocity) / THERMAL_SPEED));
    }
    sorted.sort_by(f64::total_cmp);
    let (mut share, mut last, mut distance) = (0.0, 0.0, 0.0f64);
    for (rank, &speed) in sorted.iter().enumerate() {
        share += maxwell(state.dimensions, 0.5 * (last + speed)) * (speed - last);
        (last, distance) = (speed, distance.max((share - (rank as f64 + 0.5) / sorted.len() as f64).abs()));
    }
    Ok(Speeds { sorted, distance })
}

/// A gas that cools as `T₀/(1 + t/t₀)²`, if Haff's law holds.
#[derive(Clone, Debug)]
pub struct Cooling {
    /// Of the balls.
    pub restitution: f64,
    /// Each frame's time and `T/T₀`.
    pub temperatures: Vec<[f64; 2]>,
    /// `t₀` by kinetic theory, with nothing fitted.
    pub predicted_time: f64,
    /// The `t₀` that fits best.
    pub fitted_time: f64,
}

/// Lets a gas cool for nine times `t₀`, to a hundredth of its temperature.
pub fn cooling(state: State, row: usize, restitution: f64) -> Result<Cooling> {
    let mut world = Gas::in_equilibrium(state, row)?.world;
    world.set_material(MaterialId::DEFAULT, lab::material(restitution, 0.0))?;
    let predicted_time = 2.0 * state.dimensions as f64 / ((1.0 - restitution.powi(2)) * collision_rate(state));
    let (start, hot) = (world.time(), temperature(&world));
    let temperatures =
        lab::watch(&mut world, 9.0 * predicted_time, |world| Ok([world.time() - start, temperature(world) / hot]))?;
    let slowness = Line::through(temperatures.iter().map(|&[time, share]| [time, share.powf(-0.5)]));
    Ok(Cooling { restitution, temperatures, predicted_time, fitted_time: 1.0 / slowness.slope })
}
