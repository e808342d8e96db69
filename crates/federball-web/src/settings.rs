//! What holds for the whole world.

use federball::MaterialId;
use federball_io::tree::{self, Table};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::arguments::{Vector, entries, mistake, text};
use crate::definitions::{from_tree, parsed, to_tree};
use crate::readings::{object, object_of};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// The acceleration of every ball, in lengths a second². Assign to change it.
    #[wasm_bindgen(getter, unchecked_return_type = "readonly number[]")]
    pub fn gravity(&self) -> JsValue {
        self.vector(self.scene.world.gravity())
    }

    /// The acceleration of every ball, in lengths a second².
    #[wasm_bindgen(setter)]
    pub fn set_gravity(&mut self, gravity: &Vector) -> Result<()> {
        let gravity = self.checked("gravity", gravity)?;
        Ok(self.scene.world.set_gravity(gravity)?)
    }

    /// The rate at which every ball slows, per second. Assign to change it.
    #[wasm_bindgen(getter, js_name = airDrag)]
    pub fn air_drag(&self) -> f32 {
        self.scene.world.air_drag()
    }

    /// The rate at which every ball slows, per second.
    #[wasm_bindgen(setter, js_name = airDrag)]
    pub fn set_air_drag(&mut self, air_drag: f32) -> Result<()> {
        Ok(self.scene.world.set_air_drag(air_drag)?)
    }

    /// The density with which the air presses on the faces of cloth, and in 2D on ropes. Assign to change it.
    #[wasm_bindgen(getter, js_name = airDensity)]
    pub fn air_density(&self) -> f32 {
        self.scene.world.air_density()
    }

    /// The density with which the air presses on the faces of cloth, and in 2D on ropes.
    #[wasm_bindgen(setter, js_name = airDensity)]
    pub fn set_air_density(&mut self, air_density: f32) -> Result<()> {
        Ok(self.scene.world.set_air_density(air_density)?)
    }

    /// The velocity of the air, on which `airDrag` acts, in lengths a second. Assign to change it.
    #[wasm_bindgen(getter, unchecked_return_type = "readonly number[]")]
    pub fn wind(&self) -> JsValue {
        self.vector(self.scene.world.wind())
    }

    /// The velocity of the air, in lengths a second.
    #[wasm_bindgen(setter)]
    pub fn set_wind(&mut self, wind: &Vector) -> Result<()> {
        let wind = self.checked("wind", wind)?;
        Ok(self.scene.world.set_wind(wind)?)
    }

    /// Says how two materials meet, in the place of what was said of them before.
    #[wasm_bindgen(js_name = addMaterialPair)]
    pub fn add_material_pair(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MaterialPair")] pair: &JsValue,
    ) -> Result<()> {
        self.add_keys("material_pair", to_tree(pair)?)
    }

    /// The box whose opposite sides are joined, if there is one: the `periodic` of a scene.
    #[wasm_bindgen(unchecked_return_type = "Periodic | undefined")]
    pub fn periodic(&self) -> JsValue {
        tree::periodic(&self.scene.world).map_or(JsValue::UNDEFINED, |keys| from_tree(&keys))
    }

    /// Replaces the periodic box, or with `undefined` removes it.
    #[wasm_bindgen(js_name = setPeriodic)]
    pub fn set_periodic(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Periodic | undefined")] periodic: &JsValue,
    ) -> Result<()> {
        if periodic.is_undefined() {
            return Ok(self.scene.world.set_periodic(None)?);
        }
        self.add_keys("periodic", to_tree(periodic)?)
    }

    /// The mean stress in the periodic box during the last step, row by row. Compression is positive.
    #[wasm_bindgen(unchecked_return_type = "(readonly number[])[] | undefined")]
    pub fn stress(&self) -> JsValue {
        let Some(rows) = self.scene.world.stress() else { return JsValue::UNDEFINED };
        js_sys::Array::from_iter(rows[..self.scene.world.dimensions()].iter().map(|&row| self.vector(row))).into()
    }

    /// The solver's settings: the `solver` of a scene.
    #[wasm_bindgen(unchecked_return_type = "SettingsState")]
    pub fn settings(&self) -> JsValue {
        from_tree(&tree::solver(self.scene.world.settings()))
    }

    /// Changes the given settings, and keeps the rest. One that is given as `undefined` goes back to its default.
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&mut self, #[wasm_bindgen(unchecked_param_type = "Settings")] changes: &JsValue) -> Result<()> {
        entries(changes)?;
        let all = Object::assign(self.settings().unchecked_ref::<Object>(), changes.unchecked_ref::<Object>());
        Ok(self.scene.world.set_settings(parsed(&object! { solver: all })?.world.settings())?)
    }

    /// Every material, by its name. That of a scene's `material` is called `"default"`.
    #[wasm_bindgen(unchecked_return_type = "Record<string, Required<Material>>")]
    pub fn materials(&self) -> JsValue {
        let materials = self.scene.world.materials();
        object_of(&Vec::from_iter(materials.map(|(_, name, material)| (name, from_tree(&tree::material(material))))))
    }

    /// Changes a material, or makes a new one from `"default"`. A new density leaves existing masses as they are.
    #[wasm_bindgen(js_name = setMaterial)]
    pub fn set_material(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Material")] changes: &JsValue,
    ) -> Result<()> {
        self.add_keys("materials", Table::default().with(text("name", name)?, to_tree(changes)?))
    }
}

impl World {
    pub(crate) fn material(&self, key: &str, name: &JsValue) -> Result<MaterialId> {
        let material = self.scene.world.material_named(&text(key, name)?);
        material.map_or_else(|| mistake(key, "must be the name of one of the world's materials"), Ok)
    }
}
