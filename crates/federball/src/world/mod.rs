//! The public face of the engine: checked edits, the step, and readings.

mod balls;
mod bodies;
mod clumps;
mod core;
mod enclosure;
mod flow;
mod grabs;
mod hinges;
mod media;
mod obstacles;
mod periodic;
mod queries;
mod readings;
#[cfg(feature = "snapshots")]
mod saved;
mod schedules;
mod sources;
mod springs;
mod stirring;
mod tethers;
mod touches;

use std::marker::PhantomData;

pub(crate) use self::core::Core;
pub use self::queries::{Query, QueryFilter};
use crate::MaterialPair;
use crate::model::{check, inward, outward};
use crate::{AnyDim, Dim2, Dim3, Dimension, Error, Event, Material, MaterialId, Result, Settings, StepReport, limits};

/// Balls, springs and obstacles, and the laws that move them.
///
/// Edit it between calls of [`step`](Self::step). An edit that is refused changes nothing. A clone continues to the
/// same bits as the original.
///
/// Things of most kinds have the same five methods, such as `add_spring`, `spring`, `springs`, `set_spring` and
/// `remove_spring`. Balls are read in bulk from slices, such as [`positions`](Self::positions).
#[derive(Clone)]
pub struct World<D: Dimension> {
    pub(crate) core: Box<Core>,
    dimension: PhantomData<D>,
}

/// A world of discs.
pub type World2 = World<Dim2>;
/// A world of spheres.
pub type World3 = World<Dim3>;
/// A world whose dimension is chosen at run time, as by a scene file.
pub type AnyWorld = World<AnyDim>;

macro_rules! fixed_dimension {
    ($($dimension:ty = $count:literal),*) => {$(
        impl World<$dimension> {
            /// An empty world, with gravity 9.81 down.
            pub fn new() -> Self {
                Self::around(Box::new(Core::new($count)))
            }
        }

        impl Default for World<$dimension> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl From<World<$dimension>> for AnyWorld {
            fn from(world: World<$dimension>) -> Self {
                Self::around(world.core)
            }
        }

        impl TryFrom<AnyWorld> for World<$dimension> {
            type Error = Error;

            fn try_from(world: AnyWorld) -> Result<Self> {
                match world.dimensions() {
                    $count => Ok(Self::around(world.core)),
                    other => check::invalid("dimensions", format!("must be {}, but is {other}", $count)),
                }
            }
        }
    )*};
}

fixed_dimension!(Dim2 = 2, Dim3 = 3);

impl AnyWorld {
    /// An empty world of 2 or 3 dimensions, with gravity 9.81 down.
    pub fn with_dimensions(dimensions: usize) -> Result<Self> {
        match dimensions {
            2 | 3 => Ok(Self::around(Box::new(Core::new(dimensions)))),
            _ => check::invalid("dimensions", format!("must be 2 or 3, but is {dimensions}")),
        }
    }
}

impl<D: Dimension> std::fmt::Debug for World<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("World");
        fields.field("dimensions", &self.dimensions()).field("time", &self.time());
        fields.field("balls", &self.ball_ids().len()).field("springs", &self.springs().len()).finish_non_exhaustive()
    }
}

impl<D: Dimension> World<D> {
    fn around(mut core: Box<Core>) -> Self {
        core.model.balls.lay_out_for::<D>();
        Self { core, dimension: PhantomData }
    }

    /// A caller's vector, checked.
    fn checked(&self, field: &'static str, vector: D::Vector) -> Result<crate::math::Vec3> {
        let vector = inward::<D>(vector);
        check::vector(field, vector.0, self.dimensions()).map(|()| vector)
    }

    /// Advances the world by one frame of `seconds`, usually 1/60. The engine divides it into substeps by itself.
    /// A step of zero, as in a paused game, changes nothing and has no events.
    ///
    /// It fails with [`Error::Diverged`] if a ball flies off to infinity, as under the textbook method, and with
    /// [`Error::Limit`] if very many balls are heaped on one spot. The balls and the time then stay as they were.
    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        self.core.step(seconds)
    }

    /// How the last step went.
    pub fn report(&self) -> StepReport {
        self.core.report
    }

    /// What happened during the last step.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<D>> + '_ {
        self.core.events.iter().map(|event| event.cast())
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> usize {
        self.core.model.dimensions
    }

    /// The seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.core.model.time
    }

    /// The frames so far: one for each call of [`step`](Self::step).
    pub fn frame(&self) -> u64 {
        self.core.model.frame
    }

    /// The acceleration of every ball, in lengths a second².
    pub fn gravity(&self) -> D::Vector {
        outward::<D>(self.core.model.gravity)
    }

    /// Changes [`gravity`](Self::gravity).
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<()> {
        let gravity = self.checked("gravity", gravity)?;
        self.core.disturbed |= std::mem::replace(&mut self.core.model.gravity, gravity) != gravity;
        Ok(())
    }

    /// The rate at which every ball slows, per second: `dv/dt = −air_drag·(v − wind)`.
    pub fn air_drag(&self) -> f32 {
        self.core.model.air_drag
    }

    /// Changes [`air_drag`](Self::air_drag).
    pub fn set_air_drag(&mut self, air_drag: f32) -> Result<()> {
        check::not_negative("air_drag", air_drag)?;
        if std::mem::replace(&mut self.core.model.air_drag, air_drag) != air_drag {
            self.core.upset();
        }
        Ok(())
    }

    /// The solver's settings, which a scene file has under `[solver]`.
    pub fn settings(&self) -> Settings {
        self.core.model.settings
    }

    /// Changes the [`settings`](Self::settings).
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.core.set_settings(settings);
        Ok(())
    }

    /// The most threads that a step uses; 0, the default, means one for each core. Results do not depend on it.
    pub fn threads(&self) -> usize {
        self.core.workers.limit()
    }

    /// Changes [`threads`](Self::threads).
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        check::between("threads", threads as f32, 0.0, limits::THREADS as f32)?;
        self.core.workers.set_limit(threads);
        Ok(())
    }

    /// The limits that hold for this world.
    #[doc(hidden)]
    pub fn capacity(&self) -> limits::Capacity {
        self.core.model.capacity
    }

    /// Lowers the limits, for a front end with little memory. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn set_capacity(&mut self, capacity: limits::Capacity) {
        self.core.model.capacity = capacity;
    }

    /// Adds a material under a name that no other has.
    pub fn add_material(&mut self, name: &str, material: Material) -> Result<MaterialId> {
        material.check()?;
        if self.material_named(name).is_some() {
            return check::invalid("name", format!("must be new, but there is a material named {name:?} already"));
        }
        let model = &mut self.core.model;
        if model.materials.len() >= limits::MATERIALS {
            return Err(Error::Limit { what: "materials", limit: limits::MATERIALS });
        }
        let id = MaterialId(model.materials.len() as u32);
        model.materials.push(material);
        model.material_names.push(name.into());
        model.material_ids.insert(name.into(), id);
        Ok(id)
    }

    /// One material.
    pub fn material(&self, id: MaterialId) -> Result<Material> {
        self.core.model.material(id).copied()
    }

    /// The material of that name, if there is one.
    pub fn material_named(&self, name: &str) -> Option<MaterialId> {
        self.core.model.material_ids.get(name).copied()
    }

    /// All materials with their names, in id order.
    pub fn materials(&self) -> impl ExactSizeIterator<Item = (MaterialId, &str, Material)> {
        let named = self.core.model.material_names.iter().zip(&self.core.model.materials);
        named.enumerate().map(|(number, (name, material))| (MaterialId(number as u32), name.as_str(), *material))
    }

    /// Changes a material, for all that is made of it. A new density leaves the masses of existing balls as they are.
    pub fn set_material(&mut self, id: MaterialId, material: Material) -> Result<()> {
        material.check()?;
        if self.material(id)? != material {
            self.core.model.materials[id.0 as usize] = material;
            self.core.upset();
        }
        Ok(())
    }

    /// Says how two materials meet, in the place of what was said of them before.
    pub fn set_material_pair(&mut self, pair: MaterialPair) -> Result<()> {
        pair.check()?;
        pair.materials.into_iter().try_for_each(|id| self.material(id).map(drop))?;
        self.core.model.material_pairs.set(pair);
        self.core.upset();
        Ok(())
    }

    /// All pairs of materials that have coefficients of their own.
    pub fn material_pairs(&self) -> impl ExactSizeIterator<Item = MaterialPair> + '_ {
        self.core.model.material_pairs.0.iter().copied()
    }
}
