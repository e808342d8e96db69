//! The wind and the fluids.

use super::World;
use crate::model::{check, outward};
use crate::{Dimension, Fluid, FluidId, Result, limits};

impl<D: Dimension> World<D> {
    /// The velocity of the air, in lengths a second. [`air_drag`](Self::air_drag) acts on a ball's velocity through it.
    pub fn wind(&self) -> D::Vector {
        outward::<D>(self.core.model.wind)
    }

    /// Changes [`wind`](Self::wind).
    pub fn set_wind(&mut self, wind: D::Vector) -> Result<()> {
        let wind = self.checked("wind", wind)?;
        self.core.disturbed |= std::mem::replace(&mut self.core.model.wind, wind) != wind;
        Ok(())
    }

    /// The density with which the air presses on the faces of cloth, and in 2D on ropes; 0 by default.
    pub fn air_density(&self) -> f32 {
        self.core.model.air_density
    }

    /// Changes [`air_density`](Self::air_density).
    pub fn set_air_density(&mut self, air_density: f32) -> Result<()> {
        check::between("air_density", air_density, 0.0, limits::STRENGTH)?;
        self.core.disturbed |= std::mem::replace(&mut self.core.model.air_density, air_density) != air_density;
        Ok(())
    }

    /// Adds a fluid.
    pub fn add_fluid(&mut self, fluid: Fluid<D>) -> Result<FluidId> {
        let fluid = fluid.cast();
        fluid.check(self.dimensions())?;
        self.core.model.fluids.room_for(1, "fluids", limits::FLUIDS)?;
        self.core.upset();
        self.core.model.fluids.push(fluid)
    }

    /// One fluid.
    pub fn fluid(&self, id: FluidId) -> Result<Fluid<D>> {
        Ok(self.core.model.fluids.get(id)?.cast())
    }

    /// All fluids, in id order.
    pub fn fluids(&self) -> impl ExactSizeIterator<Item = (FluidId, Fluid<D>)> + '_ {
        self.core.model.fluids.iter().map(|(id, fluid)| (id, fluid.cast()))
    }

    /// Replaces a fluid.
    pub fn set_fluid(&mut self, id: FluidId, fluid: Fluid<D>) -> Result<()> {
        let fluid = fluid.cast();
        fluid.check(self.dimensions())?;
        *self.core.model.fluids.get_mut(id)? = fluid;
        self.core.upset();
        Ok(())
    }

    /// Removes a fluid.
    pub fn remove_fluid(&mut self, id: FluidId) -> Result<()> {
        self.core.model.fluids.remove(id)?;
        self.core.upset();
        Ok(())
    }
}
