//! Grains drain through a slot (2D) or a round hole (3D) in a flat floor.

use std::f64::consts::TAU;

use federball::{AnyDim, AnyWorld, MaterialId, Result, Shape, Sink};

use crate::fit::{Line, best, mean};
use crate::lab::{self, GRAVITY};

/// The part of an opening that grains cannot use, as Beverloo found it.
pub const PUBLISHED_RIM: f64 = 1.4;

/// The steady flow through one opening.
#[derive(Clone)]
pub struct Discharge {
    /// Its width or diameter.
    pub opening: f64,
    /// Of the hopper, whose opening is in the middle.
    pub width: f64,
    /// In mean grains for each `√(d/g)` of time.
    pub rate: f64,
    /// Once the flow is steady.
    pub world: AnyWorld,
}

/// Drains hoppers of a size to suit the `opening`, until at least `grains` have been counted in steady flow.
pub fn discharge(dimensions: usize, opening: f64, grains: f64) -> Result<Discharge> {
    let (width, mut rates, mut counted) = (2.0 * opening + 3.0, Vec::new(), 0.0);
    loop {
        let (world, flow) = drain(dimensions, opening, width, rates.len() as u64)?;
        rates.push(Line::through(flow.iter().copied()).slope / GRAVITY.sqrt());
        counted += flow[flow.len() - 1][1] - flow[0][1];
        if counted >= grains || rates.len() == 20 {
            return Ok(Discharge { opening, width, rate: mean(rates), world });
        }
    }
}

/// Returns the world as the steady flow begins, and for each frame of it the time and the grains drained so far.
fn drain(dimensions: usize, opening: f64, width: f64, seed: u64) -> Result<(AnyWorld, Vec<[f64; 2]>)> {
    let (mut world, depth) = (lab::world(dimensions, GRAVITY, lab::material(0.3, 0.5))?, 1.5 * width);
    lab::add_walls(&mut world, lab::level_axes(dimensions), width, MaterialId::DEFAULT)?;
    let gate = world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
    lab::scatter_grains(&mut world, width, depth, seed)?;
    lab::run(&mut world, 2.5 * (depth / GRAVITY).sqrt())?;

    world.remove_obstacle(gate)?;
    floor(dimensions, opening, width).into_iter().try_for_each(|shape| world.add_obstacle(shape).map(drop))?;
    let [min, max] =
        [(-width, -10.0 * width), (2.0 * width, -0.5 * opening)].map(|(x, y)| lab::point(dimensions, x, y));
    let sink = world.add_sink(Sink::new(min, max))?;
    let (fall, full) = ((opening / GRAVITY).sqrt(), world.ball_ids().len());
    let grain = mean(world.masses().iter().map(|&mass| f64::from(mass)));
    lab::run(&mut world, 4.0 * fall)?;
    // The rate holds only while the opening is well covered.
    let (flowing, mut flow) = (world.clone(), Vec::new());
    while flow.len() as f64 * lab::FRAME < 12.0 * fall && 5 * world.ball_ids().len() > 2 * full || flow.len() < 2 {
        world.step(lab::FRAME)?;
        flow.push([world.time(), world.sink_flow(sink)?.mass / grain]);
    }
    Ok((flowing, flow))
}

fn floor(dimensions: usize, opening: f64, width: f64) -> Vec<Shape<AnyDim>> {
    const SIDES: u32 = 24;
    let around = |distance: f64, angle: f64| {
        let z = if dimensions == 3 { 0.5 * width + distance * angle.sin() } else { 0.0 };
        [0.5 * width + distance * angle.cos(), 0.0, z].map(|part| part as f32)
    };
    if dimensions == 2 {
        let half = |angle| Shape::Segment { from: around(0.5 * opening, angle), to: around(width, angle), radius: 0.0 };
        return vec![half(0.0), half(0.5 * TAU)];
    }
    // The polygon has the area of the circle.
    let step = TAU / f64::from(SIDES);
    let radii = [0.5 * opening * (step / step.sin()).sqrt(), 0.75 * width];
    let vertices = (0..SIDES).flat_map(|side| radii.map(|radius| around(radius, f64::from(side) * step))).collect();
    let triangles = (0..2 * SIDES).map(|first| [0, 1, 2].map(|corner| (first + corner) % (2 * SIDES))).collect();
    vec![Shape::Mesh { vertices, triangles }]
}

/// Beverloo's law, `rate = factor·(opening − rim)^exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Beverloo {
    /// In the unit of [`Discharge::rate`].
    pub factor: f64,
    /// The part of the opening that grains cannot use.
    pub rim: f64,
    /// Published as 3/2 in 2D and 5/2 in 3D.
    pub exponent: f64,
}

impl Beverloo {
    /// Fits all three numbers. Over a narrow range of openings, a smaller rim and a larger exponent fit about as well.
    pub fn fit(discharges: &[Discharge]) -> Self {
        Self::with_rim(discharges, best([-2.0, 4.0], |rim| log_line(discharges, rim).misfit))
    }

    /// Fits the other two, which takes fewer openings.
    pub fn with_rim(discharges: &[Discharge], rim: f64) -> Self {
        let line = log_line(discharges, rim);
        Self { factor: line.offset.exp(), rim, exponent: line.slope }
    }
}

fn log_line(discharges: &[Discharge], rim: f64) -> Line {
    Line::through(discharges.iter().map(|one| [(one.opening - rim).ln(), one.rate.ln()]))
}
