//! Making, stepping and saving a world.

use federball::internals::NextIds;
use federball_io::tree::{self, Table};
use federball_io::{BuiltInScene, Scene};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::{mistake, text, vector};
use crate::definitions::{complaint, parsed, to_tree};
use crate::readings::{object, object_of, parties};

/// The TOML text of every built-in scene, by its name.
#[wasm_bindgen(js_name = builtInScenes, unchecked_return_type = "Record<string, string>")]
pub fn built_in_scenes() -> JsValue {
    object_of(&Vec::from_iter(federball_io::built_in_scenes().iter().map(|scene| (scene.name, scene.text.into()))))
}

/// The TOML text of one built-in scene. An unknown name throws.
#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(#[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue) -> Result<String> {
    Ok(BuiltInScene::named(&text("name", name)?)?.text.to_owned())
}

/// Balls, springs, soft bodies and obstacles in 2D or 3D. A call that throws changes nothing.
///
/// Time is in seconds, angles are in radians and y is up; any units of length and mass work.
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
            None => parsed(&scene)?,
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

    /// Advances the world by `seconds`; 1/60 by default. A step of 0 changes nothing.
    #[wasm_bindgen(unchecked_return_type = "StepReport")]
    pub fn step(&mut self, seconds: Option<f64>) -> Result<JsValue> {
        self.scene.world.step(seconds.unwrap_or(1.0 / 60.0))?;
        Ok(self.report())
    }

    /// How the last step went.
    #[wasm_bindgen(unchecked_return_type = "StepReport")]
    pub fn report(&self) -> JsValue {
        let report = self.scene.world.report();
        object! {
            substeps: report.substeps, overlap: report.overlap, capped: report.capped, sleeping: report.sleeping,
            rigidSprings: report.rigid_springs, softenedSprings: report.softened_springs, rescued: report.rescued,
        }
    }

    /// What happened during the last step.
    #[wasm_bindgen(unchecked_return_type = "WorldEvent[]")]
    pub fn events(&self) -> Vec<JsValue> {
        self.scene.world.events().filter_map(|event| self.event(event)).collect()
    }

    /// The touches that have begun and not ended: what is in each sensor, and with `touchEvents` all others.
    #[wasm_bindgen(unchecked_return_type = "Parties[]")]
    pub fn touches(&self) -> Vec<JsValue> {
        self.scene.world.touches().iter().map(|&touch| parties(None, touch)).collect()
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
}

impl World {
    /// Adds one `[[kind]]` of a scene.
    pub(crate) fn add(&mut self, kind: &'static str, definition: &JsValue) -> Result<()> {
        self.add_keys(kind, to_tree(definition)?)
    }

    /// The same, returning the first new id of the kind that `pick` chooses.
    pub(crate) fn add_listed(
        &mut self,
        kind: &'static str,
        definition: &JsValue,
        pick: fn(NextIds) -> u32,
    ) -> Result<u32> {
        let first = pick(NextIds::of(&self.scene.world));
        self.add(kind, definition)?;
        if pick(NextIds::of(&self.scene.world)) > first { Ok(first) } else { Err(JsError::new("nothing was added")) }
    }

    /// Adds a scene that has only the table `name`.
    pub(crate) fn add_keys(&mut self, name: &'static str, keys: Table) -> Result<()> {
        tree::add_to(&mut self.scene.world, &Table::default().with(name, keys)).map_err(complaint)
    }

    pub(crate) fn checked(&self, name: &str, value: &JsValue) -> Result<[f32; 3]> {
        vector(name, value, self.dimensions())
    }
}
