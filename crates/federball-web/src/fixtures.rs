//! Obstacles, emitters, sinks and attractors.

use federball::{AttractorId, EmitterId, ObstacleId, SinkId};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, Id, mistake, spin, text};
use crate::readings::{list, object};
use crate::world::newest;
use crate::{Result, World};

const OBSTACLES: [&str; 9] = ["container", "bowl", "plane", "segment", "polyline", "polygon", "block", "peg", "mesh"];

// wasm-bindgen cannot write a generic signature.
#[wasm_bindgen(typescript_custom_section)]
const ADD_OBSTACLE: &str = r"
export interface World {
    /** Adds an obstacle and returns its id; with `repeat`, that of the last copy. */
    addObstacle<Kind extends keyof Obstacles>(kind: Kind, obstacle: Obstacles[Kind]): number;
}";

#[wasm_bindgen]
impl World {
    /// Adds an obstacle and returns its id.
    #[wasm_bindgen(js_name = addObstacle, skip_typescript)]
    pub fn add_obstacle(&mut self, kind: &JsValue, obstacle: &JsValue) -> Result<u32> {
        let kind = text("kind", kind)?;
        if !OBSTACLES.contains(&kind.as_str()) {
            return mistake("kind", &format!("must be one of {}", OBSTACLES.join(", ")));
        }
        self.add(&kind, obstacle)?;
        newest(self.scene.world.obstacles().map(|(id, _)| id.0))
    }

    /// Where an obstacle has moved to, and the load on it.
    #[wasm_bindgen(unchecked_return_type = "ObstacleState")]
    pub fn obstacle(&self, id: &Id) -> Result<JsValue> {
        let id = ObstacleId(id.get()?);
        let (pose, load) = (self.scene.world.obstacle_pose(id)?, self.scene.world.obstacle_load(id)?);
        Ok(object! {
            rotation: list(&pose.rotation), translation: self.vector(pose.translation),
            force: self.vector(load.force), torque: self.spin(load.torque),
        })
    }

    /// Steers an obstacle from where it is now. What is left out is zero.
    #[wasm_bindgen(js_name = setObstacleMotion)]
    pub fn set_obstacle_motion(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "Motion")] motion: &JsValue,
    ) -> Result<()> {
        let fields = Fields::of(motion, &["velocity", "angularVelocity"])?;
        let velocity = fields.get("velocity", |name, value| self.checked(name, value))?.unwrap_or_default();
        let turning = fields.get("angularVelocity", |name, value| spin(name, value, self.dimensions()))?;
        Ok(self.scene.world.set_obstacle_motion(ObstacleId(id.get()?), velocity, turning.unwrap_or_default())?)
    }

    /// Removes an obstacle.
    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_obstacle(ObstacleId(id.get()?))?)
    }

    /// Adds an emitter and returns its id.
    #[wasm_bindgen(js_name = addEmitter)]
    pub fn add_emitter(&mut self, #[wasm_bindgen(unchecked_param_type = "Emitter")] emitter: &JsValue) -> Result<u32> {
        self.add("emitter", emitter)?;
        newest(self.scene.world.emitters().map(|(id, _)| id.0))
    }

    /// Removes an emitter. Its balls stay.
    #[wasm_bindgen(js_name = removeEmitter)]
    pub fn remove_emitter(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_emitter(EmitterId(id.get()?))?)
    }

    /// Adds a box that removes the balls whose centre enters it, and returns its id.
    #[wasm_bindgen(js_name = addSink)]
    pub fn add_sink(&mut self, #[wasm_bindgen(unchecked_param_type = "Box")] sink: &JsValue) -> Result<u32> {
        self.add("sink", sink)?;
        newest(self.scene.world.sinks().map(|(id, _)| id.0))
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

    /// Adds an attractor and returns its id.
    #[wasm_bindgen(js_name = addAttractor)]
    pub fn add_attractor(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Attractor")] attractor: &JsValue,
    ) -> Result<u32> {
        self.add("attractor", attractor)?;
        newest(self.scene.world.attractors().map(|(id, _)| id.0))
    }

    /// Removes an attractor.
    #[wasm_bindgen(js_name = removeAttractor)]
    pub fn remove_attractor(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_attractor(AttractorId(id.get()?))?)
    }
}
