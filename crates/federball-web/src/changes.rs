//! Reading and changing things by the keys that would add them.

use federball_io::tree::{self, Table};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::arguments::{Id, entries, mistake};
use crate::definitions::{complaint, from_tree, to_tree};
use crate::{Result, World};

macro_rules! accessors {
    ($($kind:ident: $keys:literal, $setter:ident, $method:ident: $changes:literal;)*) => {
        #[wasm_bindgen]
        impl World {$(
            /// Its keys as they are now.
            #[wasm_bindgen(unchecked_return_type = $keys)]
            pub fn $kind(&self, id: &Id) -> Result<JsValue> {
                self.definition(stringify!($kind), id)
            }

            /// Changes the given keys, and keeps the rest. One that is given as `undefined` goes back to its default.
            #[wasm_bindgen(js_name = $method)]
            pub fn $setter(
                &mut self,
                id: &Id,
                #[wasm_bindgen(unchecked_param_type = $changes)] changes: &JsValue,
            ) -> Result<()> {
                self.change(stringify!($kind), id, changes)
            }
        )*}
    };
}

accessors! {
    obstacle: "ObstacleKeys", set_obstacle, setObstacle: "ObstacleChanges";
    emitter: "Emitter", set_emitter, setEmitter: "Partial<Emitter>";
    sink: "Box", set_sink, setSink: "Partial<Box>";
    attractor: "Attractor", set_attractor, setAttractor: "Partial<Attractor>";
    fluid: "Fluid", set_fluid, setFluid: "Partial<Fluid>";
}

impl World {
    pub(crate) fn definition(&self, kind: &str, id: &Id) -> Result<JsValue> {
        Ok(from_tree(&tree::definition(&self.scene.world, kind, id.get()?)?))
    }

    fn change(&mut self, kind: &str, id: &Id, changes: &JsValue) -> Result<()> {
        if let Some((key, _)) = entries(changes)?.iter().find(|(key, _)| ["repeat", "phase", "skip"].contains(&&**key))
        {
            return mistake(key, "can only be given when adding");
        }
        let (keys, shape) = (Object::from(self.definition(kind, id)?), JsValue::from("shape"));
        let table = Reflect::get(&keys, &shape).ok().and_then(|name| name.as_string()).unwrap_or_else(|| kind.into());
        // Deleting a key of a new plain object cannot fail.
        let _ = Reflect::delete_property(&keys, &shape);
        let scene = Table::default().with(table, to_tree(&Object::assign(&keys, changes.unchecked_ref::<Object>()))?);
        let mut stage = tree::rehearsal(&self.scene.world)?;
        tree::add_to(&mut stage, &scene).map_err(complaint)?;
        Ok(tree::replace(&mut self.scene.world, kind, id.get()?, &stage)?)
    }
}
