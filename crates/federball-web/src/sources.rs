//! Emitters, sinks, attractors and fluids.

use federball::{AttractorId, EmitterId, FluidId, SinkId};
use wasm_bindgen::prelude::*;

use crate::arguments::Id;
use crate::readings::object;
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// Adds an emitter and returns its id.
    #[wasm_bindgen(js_name = addEmitter)]
    pub fn add_emitter(&mut self, #[wasm_bindgen(unchecked_param_type = "Emitter")] emitter: &JsValue) -> Result<u32> {
        self.add_listed("emitter", emitter, |next| next.emitter)
    }

    /// The ids of all emitters, ascending.
    #[wasm_bindgen(getter, js_name = emitterIds)]
    pub fn emitter_ids(&self) -> Vec<u32> {
        self.scene.world.emitters().map(|(id, _)| id.0).collect()
    }

    /// Removes an emitter. Its balls stay.
    #[wasm_bindgen(js_name = removeEmitter)]
    pub fn remove_emitter(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_emitter(EmitterId(id.get()?))?)
    }

    /// Adds a box that removes the balls whose centre enters it, and returns its id.
    #[wasm_bindgen(js_name = addSink)]
    pub fn add_sink(&mut self, #[wasm_bindgen(unchecked_param_type = "Box")] sink: &JsValue) -> Result<u32> {
        self.add_listed("sink", sink, |next| next.sink)
    }

    /// The ids of all sinks, ascending.
    #[wasm_bindgen(getter, js_name = sinkIds)]
    pub fn sink_ids(&self) -> Vec<u32> {
        self.scene.world.sinks().map(|(id, _)| id.0).collect()
    }

    /// All that a sink has removed so far.
    #[wasm_bindgen(js_name = sinkFlow, unchecked_return_type = "Flow")]
    pub fn sink_flow(&self, id: &Id) -> Result<JsValue> {
        let flow = self.scene.world.sink_flow(SinkId(id.get()?))?;
        Ok(object! { balls: flow.balls as f64, mass: flow.mass })
    }

    /// Removes a sink.
    #[wasm_bindgen(js_name = removeSink)]
    pub fn remove_sink(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_sink(SinkId(id.get()?))?)
    }

    /// Adds a box of still liquid, with its surface on top, and returns its id.
    #[wasm_bindgen(js_name = addFluid)]
    pub fn add_fluid(&mut self, #[wasm_bindgen(unchecked_param_type = "Fluid")] fluid: &JsValue) -> Result<u32> {
        self.add_listed("fluid", fluid, |next| next.fluid)
    }

    /// The ids of all fluids, ascending.
    #[wasm_bindgen(getter, js_name = fluidIds)]
    pub fn fluid_ids(&self) -> Vec<u32> {
        self.scene.world.fluids().map(|(id, _)| id.0).collect()
    }

    /// Removes a fluid.
    #[wasm_bindgen(js_name = removeFluid)]
    pub fn remove_fluid(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_fluid(FluidId(id.get()?))?)
    }

    /// Adds an attractor and returns its id.
    #[wasm_bindgen(js_name = addAttractor)]
    pub fn add_attractor(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Attractor")] attractor: &JsValue,
    ) -> Result<u32> {
        self.add_listed("attractor", attractor, |next| next.attractor)
    }

    /// The ids of all attractors, ascending.
    #[wasm_bindgen(getter, js_name = attractorIds)]
    pub fn attractor_ids(&self) -> Vec<u32> {
        self.scene.world.attractors().map(|(id, _)| id.0).collect()
    }

    /// Removes an attractor.
    #[wasm_bindgen(js_name = removeAttractor)]
    pub fn remove_attractor(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_attractor(AttractorId(id.get()?))?)
    }
}
