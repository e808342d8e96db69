//! Making, stepping and saving a world.

use federball::Method;
use federball_io::{BuiltInScene, Scene};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::{Fields, mistake, text, vector};
use crate::definitions::{complaint, scene_text, table_text};
use crate::readings::object;

/// The names of the built-in scenes.
#[wasm_bindgen(js_name = builtInSceneNames)]
pub fn built_in_scene_names() -> Vec<String> {
    federball_io::built_in_scenes().iter().map(|scene| scene.name.to_owned()).collect()
}

/// The TOML text of a built-in scene.
#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(#[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue) -> Result<String> {
    Ok(BuiltInScene::named(&text("name", name)?)?.text.to_owned())
}

/// Balls, springs, soft bodies and obstacles in 2D or 3D. A call that throws changes nothing.
///
/// Ids count from 0 for each kind of thing and are never reused. Typed arrays are copies, in id order.
#[wasm_bindgen]
#[derive(Clone)]
pub struct World {
    pub(crate) scene: Scene,
}

#[wasm_bindgen]
impl World {
    /// A world from a scene, given as an object or as TOML. Without one, it is empty and 2D.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_optional_param_type = "Scene | string")] scene: JsValue) -> Result<World> {
        let scene = match scene.as_string() {
            Some(text) => Scene::parse(&text)?,
            None if scene.is_undefined() => Scene::parse("")?,
            None => Scene::parse(&scene_text(&scene)?).map_err(complaint)?,
        };
        Ok(Self { scene })
    }

    /// The world that `toSnapshot`, the command, the playground or Python saved.
    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: &JsValue,
    ) -> Result<World> {
        if !bytes.is_instance_of::<Uint8Array>() && !bytes.is_instance_of::<ArrayBuffer>() {
            return mistake("bytes", "must be a Uint8Array or an ArrayBuffer");
        }
        Ok(Self { scene: Scene::from_snapshot(&Uint8Array::new(bytes).to_vec())? })
    }

    /// All of the world, to be continued to the same bits.
    #[wasm_bindgen(js_name = toSnapshot)]
    pub fn to_snapshot(&self) -> Vec<u8> {
        self.scene.to_snapshot()
    }

    /// A copy that continues to the same bits.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> World {
        self.clone()
    }

    /// Advances the world by `seconds`; 1/60 by default.
    #[wasm_bindgen(unchecked_return_type = "StepReport")]
    pub fn step(&mut self, seconds: Option<f64>) -> Result<JsValue> {
        let report = self.scene.world.step(seconds.unwrap_or(1.0 / 60.0))?;
        Ok(object! {
            substeps: report.substeps, overlap: report.overlap, capped: report.capped, sleeping: report.sleeping,
            rigidSprings: report.rigid_springs, softenedSprings: report.softened_springs,
        })
    }

    /// What happened during the last step.
    #[wasm_bindgen(getter, unchecked_return_type = "WorldEvent[]")]
    pub fn events(&self) -> Vec<JsValue> {
        self.scene.world.events().filter_map(|event| self.event(event)).collect()
    }

    /// Changes the settings and materials that are given, and keeps the rest.
    pub fn set(&mut self, #[wasm_bindgen(unchecked_param_type = "Settings")] settings: &JsValue) -> Result<()> {
        Fields::of(settings, &["gravity", "airDrag", "solver", "material", "materials"])?;
        federball_io::add_to(&mut self.scene.world, &scene_text(settings)?).map_err(complaint)
    }

    /// The scene's name.
    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.scene.title.clone()
    }

    /// What to look for.
    #[wasm_bindgen(getter)]
    pub fn description(&self) -> String {
        self.scene.description.clone()
    }

    /// 2 or 3.
    #[wasm_bindgen(getter)]
    pub fn dimensions(&self) -> usize {
        self.scene.world.dimensions()
    }

    /// The seconds simulated so far.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.scene.world.time()
    }

    /// The steps taken so far.
    #[wasm_bindgen(getter)]
    pub fn frame(&self) -> f64 {
        self.scene.world.frame() as f64
    }

    /// The acceleration of every ball.
    #[wasm_bindgen(getter, unchecked_return_type = "readonly number[]")]
    pub fn gravity(&self) -> JsValue {
        self.vector(self.scene.world.gravity())
    }

    /// The rate at which every ball slows, per second.
    #[wasm_bindgen(getter, js_name = airDrag)]
    pub fn air_drag(&self) -> f32 {
        self.scene.world.air_drag()
    }

    /// The solver's settings.
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<SolverState>")]
    pub fn solver(&self) -> JsValue {
        let settings = self.scene.world.settings();
        object! {
            method: if settings.method == Method::Textbook { "textbook" } else { "robust" },
            overlap: settings.overlap, substeps: settings.substeps, maxSubsteps: settings.max_substeps,
            sleep: settings.sleep, impactEvents: settings.impact_events,
        }
    }
}

impl World {
    /// Adds one `[[kind]]` of a scene.
    pub(crate) fn add(&mut self, kind: &str, definition: &JsValue) -> Result<()> {
        federball_io::add_to(&mut self.scene.world, &table_text(kind, definition)?).map_err(complaint)
    }

    pub(crate) fn checked(&self, name: &str, value: &JsValue) -> Result<[f32; 3]> {
        vector(name, value, self.dimensions())
    }
}

/// The id of what was added last.
pub(crate) fn newest(ids: impl Iterator<Item = u32>) -> Result<u32> {
    ids.last().ok_or_else(|| JsError::new("nothing was added"))
}
