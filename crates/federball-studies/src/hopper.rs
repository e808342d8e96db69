//! Grains drain through a slot (2D) or a round hole (3D) in a flat floor.

use std::f64::consts::TAU;

use federball::{AnyDim, AnyWorld, MaterialId, Result, Shape, Sink};

use crate::fit::{Line, best, mean};
use crate::lab::{self, GRAVITY};

/// The part of an opening that grains cannot use, as Beverloo found it.
pub const PUBLISHED_RIM: f64 = 1.4;

/// A hopper of a size to suit its opening, which is in the middle of its floor.
#[derive(Clone, Copy, Debug)]
pub struct Hopper {
    /// 2 for a slot, 3 for a round hole.
    pub dimensions: usize,
    /// Its width or diameter.
    pub opening: f64,
}

/// The steady flow through one opening.
#[derive(Clone)]
pub struct Discharge {
    /// Its width or diameter.
    pub opening: f64,
    /// Of the hopper.
    pub width: f64,
    /// For each filling, in mean grains for each `√(d/g)` of time.
    pub rates: Vec<f64>,
    /// Once the flow is steady.
    pub world: AnyWorld,
}

impl Hopper {
    /// Of its square floor.
    pub fn width(self) -> f64 {
        2.0 * self.opening + 3.0
    }

    /// The seconds for which the grains settle, for which the flow starts, and at most for which it is measured.
    pub fn stages(self) -> [f64; 3] {
        let fall = (self.opening / GRAVITY).sqrt();
        [2.5 * (1.5 * self.width() / GRAVITY).sqrt(), 4.0 * fall, 12.0 * fall]
    }

    /// The grains before they fall.
    pub fn grains(self, seed: u64) -> Result<AnyWorld> {
        let mut world = lab::world_of_grains(self.dimensions, GRAVITY)?;
        lab::scatter_grains(&mut world, self.width(), 1.5 * self.width(), seed)?;
        Ok(world)
    }

    /// Fills and drains it once for each of the seeds below `fillings`.
    pub fn discharge(self, fillings: u64) -> Result<Discharge> {
        let (world, first) = self.drain(0)?;
        let others = (1..fillings).map(|seed| Ok(self.drain(seed)?.1));
        let rates = [Ok(first)].into_iter().chain(others).collect::<Result<_>>()?;
        Ok(Discharge { opening: self.opening, width: self.width(), rates, world })
    }

    /// Returns the world as the steady flow begins, and the rate.
    fn drain(self, seed: u64) -> Result<(AnyWorld, f64)> {
        let (Self { dimensions, opening }, width) = (self, self.width());
        let ([settling, starting, flowing], mut world) = (self.stages(), self.grains(seed)?);
        lab::add_walls(&mut world, lab::level_axes(dimensions), width, MaterialId::DEFAULT)?;
        let gate = world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
        lab::run(&mut world, settling)?;

        world.remove_obstacle(gate)?;
        floor(dimensions, opening, width).into_iter().try_for_each(|shape| world.add_obstacle(shape).map(drop))?;
        let [min, max] =
            [(-width, -10.0 * width), (2.0 * width, -0.5 * opening)].map(|(x, y)| lab::point(dimensions, x, y));
        let sink = world.add_sink(Sink::new(min, max))?;
        let (full, grain) = (world.ball_ids().len(), mean(world.masses().iter().map(|&mass| f64::from(mass))));
        lab::run(&mut world, starting)?;
        // The rate holds only while the opening is well covered.
        let (steady, mut drained) = (world.clone(), Vec::new());
        while drained.len() < lab::frames(flowing) && 5 * world.ball_ids().len() > 2 * full || drained.len() < 2 {
            world.step(lab::FRAME)?;
            drained.push(world.sink_flow(sink)?.mass / grain);
        }
        Ok((steady, rate(&drained)))
    }
}

/// In grains for each `√(d/g)` of time, from the grains that have `drained` after each frame.
pub fn rate(drained: &[f64]) -> f64 {
    let points = (0u32..).zip(drained).map(|(frame, &grains)| [f64::from(frame) * lab::FRAME, grains]);
    Line::through(points).slope / GRAVITY.sqrt()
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
    /// In the unit of [`Discharge::rates`].
    pub factor: f64,
    /// The part of the opening that grains cannot use.
    pub rim: f64,
    /// Published as 3/2 in 2D and 5/2 in 3D.
    pub exponent: f64,
    /// Its standard error, from the scatter about the law with that rim.
    pub error: f64,
}

impl Beverloo {
    /// Fits all three numbers to openings and their rates. Over a narrow range of openings, a smaller rim and a larger
    /// exponent fit about as well.
    pub fn fit(flows: &[[f64; 2]]) -> Self {
        Self::with_rim(flows, best([-2.0, 4.0], |rim| log_line(flows, rim).misfit))
    }

    /// Fits the other two, which takes fewer openings.
    pub fn with_rim(flows: &[[f64; 2]], rim: f64) -> Self {
        let line = log_line(flows, rim);
        Self { factor: line.offset.exp(), rim, exponent: line.slope, error: line.slope_error }
    }
}

/// The opening and the rate of each filling.
pub fn flows(discharges: &[Discharge]) -> Vec<[f64; 2]> {
    discharges.iter().flat_map(|one| one.rates.iter().map(|&rate| [one.opening, rate])).collect()
}

fn log_line(flows: &[[f64; 2]], rim: f64) -> Line {
    Line::through(flows.iter().map(|&[opening, rate]| [(opening - rim).ln(), rate.ln()]))
}
