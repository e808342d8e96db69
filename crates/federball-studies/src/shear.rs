//! A layer of discs, sheared at a fixed pressure between a conveyor and a lid. It repeats along its length.
//!
//! Its friction `μ = τ/P` depends on the inertial number `I = γ̇·d·√(ρ/P)` alone.

use federball::{AnyWorld, MaterialId, MaterialPair, Periodic, Result};

use crate::fit::mean;
use crate::lab;
use crate::oedometer::Piston;

/// On the lid, for grains of density 1.
pub const PRESSURE: f64 = 100.0;
/// The friction and the rolling friction of the conveyor and the lid, to which the grains that touch them cling.
pub const GRIP: f64 = 2.0;
/// The seconds in which the lid comes down and the first speed spreads through the layer.
pub const STARTING: f64 = 6.0;
/// The share of a stage before it is measured.
pub const ADAPTING: f64 = 0.2;

/// A square layer.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// Its period, and about its height.
    pub width: f64,
}

/// A time at one speed of the conveyor.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// `I`, for a layer as high as it is wide.
    pub inertial_number: f64,
    /// By how many of its heights the layer is sheared.
    pub strain: f64,
}

impl Stage {
    fn shear_rate(self) -> f64 {
        self.inertial_number * PRESSURE.sqrt()
    }

    /// How long it lasts.
    pub fn seconds(self) -> f64 {
        self.strain / self.shear_rate()
    }
}

/// The means over a stage.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The conveyor's drag over its load.
    pub friction: f64,
    /// The share of the layer that grains fill.
    pub fraction: f64,
}

impl Layer {
    /// The grains before the lid comes down.
    pub fn grains(self, seed: u64) -> Result<AnyWorld> {
        let mut world = lab::world_of_grains(2, 0.0)?;
        lab::scatter_grains(&mut world, self.width, self.width, seed)?;
        Ok(world)
    }

    /// It is as heavy as a row of grains, and sinks freely at `√(P/ρ)`.
    pub fn lid(self) -> Piston {
        let load = PRESSURE * self.width;
        Piston { height: lab::scattered_height(2, self.width), mass: self.width, load, damping: load / PRESSURE.sqrt() }
    }

    /// Of the conveyor.
    pub fn speed(self, stage: Stage) -> f64 {
        stage.shear_rate() * self.width
    }

    /// From the drag, the load and the height in each frame of a stage.
    pub fn flow(self, grains: &AnyWorld, frames: &[[f64; 3]]) -> Flow {
        let steady = &frames[(ADAPTING * frames.len() as f64) as usize..];
        let [drag, load, height] = [0, 1, 2].map(|column| mean(steady.iter().map(|frame| frame[column])));
        let area: f64 = grains.radii().iter().map(|&radius| lab::volume(2, radius.into())).sum();
        Flow { friction: drag / load, fraction: area / (self.width * height) }
    }

    /// Goes through the stages in turn, which should slow down. Also returns the world at the end.
    pub fn shear(self, stages: &[Stage], seed: u64) -> Result<(Vec<Flow>, AnyWorld)> {
        let (mut world, lid) = (self.grains(seed)?, self.lid());
        let ends = Periodic::new([0.0; 3], lab::point(2, self.width, lid.height)).axes([true, false, false]);
        world.set_periodic(Some(ends))?;
        let wall = world.add_material("wall", lab::material(lab::RESTITUTION, GRIP))?;
        let grip = MaterialPair::new([MaterialId::DEFAULT, wall]).friction(GRIP as f32).rolling_friction(GRIP as f32);
        world.set_material_pair(grip)?;
        let floor = lab::plane(1, 0.0, 1.0).material(wall);
        let (conveyor, top) = (world.add_obstacle(floor.clone())?, world.add_obstacle(lid.obstacle().material(wall))?);
        let mut flows = Vec::new();
        for &stage in stages {
            world.set_obstacle(conveyor, floor.clone().surface_velocity([self.speed(stage) as f32, 0.0, 0.0]))?;
            lab::run(&mut world, if flows.is_empty() { STARTING } else { 0.0 })?;
            let frames = lab::watch(&mut world, stage.seconds(), |world| {
                let [drag, load, _] = world.obstacle_load(conveyor)?.force.map(|part| -f64::from(part));
                Ok([drag, load, lid.height_in(world, top)?])
            })?;
            flows.push(self.flow(&world, &frames));
        }
        Ok((flows, world))
    }
}
