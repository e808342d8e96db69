//! The physics that can be changed while a world runs.

use federball::Material;
use serde::{Deserialize, Serialize};

/// A number of a material, and its slider.
pub struct MaterialKnob {
    pub name: &'static str,
    pub hint: &'static str,
    pub range: Range,
    pub field: fn(&mut Material) -> &mut f32,
}

/// What a slider spans. Any other value can be typed.
#[derive(Clone, Copy)]
pub enum Range {
    /// From 0, evenly.
    UpTo(f32),
    /// A factor to either side of the scene's own value, for a quantity whose size depends on the units.
    Relative,
}

/// A new key of materials needs one row here, and nothing else in the playground.
pub const MATERIAL_KNOBS: &[MaterialKnob] = &[
    MaterialKnob {
        name: "Restitution",
        hint: "The share of its speed that a ball keeps in a bounce",
        range: Range::UpTo(1.0),
        field: |material| &mut material.restitution,
    },
    MaterialKnob {
        name: "Friction",
        hint: "Resistance to sliding",
        range: Range::UpTo(1.5),
        field: |material| &mut material.friction,
    },
    MaterialKnob {
        name: "Rolling friction",
        hint: "Resistance to rolling",
        range: Range::UpTo(0.5),
        field: |material| &mut material.rolling_friction,
    },
    MaterialKnob {
        name: "Density",
        hint: "Mass per area in 2D, per volume in 3D",
        range: Range::Relative,
        field: |material| &mut material.density,
    },
];

/// A live change of the physics.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Knob {
    Gravity([f32; 3]),
    AirDrag(f32),
    Textbook(bool),
    TextbookSubsteps(u32),
    MaxSubsteps(u32),
    /// `row` is a place in [`MATERIAL_KNOBS`].
    Material {
        material: u32,
        row: usize,
        value: f32,
    },
    Quadratic(bool),
    /// The springs' geometric mean.
    Stiffness(f32),
    /// A factor on every stiffness. `Stiffness` is remembered as this, since a mean depends on which springs there are.
    Stiffen(f32),
    DampingRatio(f32),
    SpringDrag(f32),
    Stabilization(f32),
}

impl Knob {
    /// Whether both set the same thing.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Material { material, row, .. }, Self::Material { material: other, row: other_row, .. }) => {
                material == other && row == other_row
            }
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaterialValues {
    pub name: String,
    /// In the order of [`MATERIAL_KNOBS`].
    pub values: Vec<f32>,
}

/// Means over all springs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpringValues {
    /// The share of springs under the quadratic law.
    pub quadratic: f32,
    pub stiffness: f32,
    pub damping_ratio: f32,
    pub drag: f32,
    pub stabilization: f32,
}

/// Where the knobs stand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Physics {
    pub gravity: [f32; 3],
    pub air_drag: f32,
    pub max_substeps: u32,
    pub textbook_substeps: u32,
    pub materials: Vec<MaterialValues>,
    pub springs: Option<SpringValues>,
}
