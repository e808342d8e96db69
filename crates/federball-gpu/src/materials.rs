//! The materials on the device: one table, whose rows balls and obstacles name.

use std::collections::BTreeMap;

use federball::Material;

use crate::layout::{self, COHESION, ROLLING};
use crate::scenery::Row;

macro_rules! surface {
    ($($key:ident),*) => {
        /// The fields of the shaders' `Surface`.
        const FIELDS: &[&str] = &["bounce", $(stringify!($key)),*];

        fn words(material: &Material, bounces: bool) -> Words {
            [f32::from(bounces), $(material.$key),*].map(f32::to_bits)
        }
    };
}

// The keys of a material that contacts use. `mixed` in laws/contact.wgsl says how two of each combine.
surface!(restitution, friction, rolling_friction, cohesion, tangential_restitution);

/// The traits of a world that has this material.
fn traits(material: &Material) -> u32 {
    layout::bits([(material.rolling_friction > 0.0, ROLLING), (material.cohesion > 0.0, COHESION)])
}

type Words = [u32; FIELDS.len()];
const ROWS: usize = FIELDS.len().div_ceil(4);

/// The record, and the function that reads one from the table.
pub fn wgsl() -> String {
    let fields: String = FIELDS.iter().map(|name| format!("{name}: f32, ")).collect();
    let reads: String = (0..FIELDS.len()).map(|at| format!("row(first + {}u)[{}], ", at / 4, at % 4)).collect();
    format!(
        "struct Surface {{ {fields} }}
         fn surface_at(material: u32) -> Surface {{
             let first = params.materials + {ROWS}u * material;
             return Surface({reads});
         }}\n"
    )
}

#[derive(Default)]
pub struct Materials {
    numbers: BTreeMap<Words, u32>,
    pub rows: Vec<Row>,
    pub traits: u32,
}

impl Materials {
    /// Its place in the table, which grows if it is new. The balls of soft bodies never bounce, whatever they meet.
    pub fn number(&mut self, material: &Material, bounces: bool) -> u32 {
        let words = words(material, bounces);
        *self.numbers.entry(words).or_insert_with(|| {
            self.traits |= traits(material);
            let first = self.rows.len();
            self.rows.resize(first + ROWS, Row::default());
            self.rows[first..].as_flattened_mut()[..words.len()].copy_from_slice(&words);
            (first / ROWS) as u32
        })
    }
}
