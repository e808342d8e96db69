//! The keys of a material. Scenes, snapshots, Python and JavaScript all read and write them through this table.

use federball::Material;

use super::{Key, Kind, optional, required};

/// Every key of a material. A name is for ever, since saved files hold it.
pub(crate) const MATERIAL_KEYS: &[MaterialKey] = &[
    number("density", |it| &mut it.density, "Mass per area in 2D, per volume in 3D; 1 by default."),
    number(
        "restitution",
        |it| &mut it.restitution,
        "The speed of parting over the speed of approach, from 0 to 1; 0.3 by default.",
    ),
    number("friction", |it| &mut it.friction, "Coulomb's coefficient; 0.3 by default."),
    number(
        "tangential_restitution",
        |it| &mut it.tangential_restitution,
        "The share of its slip that an impact turns round, if friction allows; 0 by default.",
    ),
    number(
        "rolling_friction",
        |it| &mut it.rolling_friction,
        "The torque that resists rolling, over normal force times radius.",
    ),
    number(
        "cohesion",
        |it| &mut it.cohesion,
        "Force per length: what touches pulls with this times the reduced radius.",
    ),
];

pub(super) const MATERIAL_PAIR: &[Key] = &[
    required("materials", Kind::Tuple(2, &Kind::Text), "Two names of the world's `materials`, or \"default\"."),
    optional("restitution", Kind::Number, "In the place of the larger of theirs."),
    optional("friction", Kind::Number, "In the place of the geometric mean of theirs."),
    optional("rolling_friction", Kind::Number, "In the place of the larger of theirs."),
];

/// A key, and the field of [`Material`] that it stands for.
pub(crate) struct MaterialKey {
    key: Key,
    field: fn(&mut Material) -> &mut f32,
}

impl MaterialKey {
    pub(crate) fn name(&self) -> &'static str {
        self.key.name
    }

    pub(crate) fn get(&self, mut material: Material) -> f32 {
        *(self.field)(&mut material)
    }

    pub(crate) fn set(&self, material: &mut Material, value: f32) {
        *(self.field)(material) = value;
    }
}

const fn number(name: &'static str, field: fn(&mut Material) -> &mut f32, doc: &'static str) -> MaterialKey {
    MaterialKey { key: optional(name, Kind::Number, doc), field }
}

/// The same keys as a group of the grammar.
pub(super) const MATERIAL: &[Key] = &{
    let mut keys = [MATERIAL_KEYS[0].key; MATERIAL_KEYS.len()];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = MATERIAL_KEYS[index].key;
        index += 1;
    }
    keys
};

#[test]
fn every_field_of_a_material_has_a_key_of_its_own() {
    assert_eq!(size_of::<Material>(), MATERIAL_KEYS.len() * size_of::<f32>());
    let mut material = Material::default();
    MATERIAL_KEYS.iter().zip(0u8..).for_each(|(key, number)| key.set(&mut material, number.into()));
    assert!(MATERIAL_KEYS.iter().zip(0u8..).all(|(key, number)| key.get(material) == f32::from(number)));
}
