//! Which keys a scene has and what each may hold. One description drives the checks, the reader, the JSON Schema
//! and the types of Python and TypeScript.

mod body_keys;
mod check;
mod entry;
mod fluid_keys;
mod joint_keys;
#[cfg(feature = "schema")]
mod json_schema;
pub(crate) mod keys;
mod material_keys;
#[cfg(test)]
mod types;
mod values;

pub(crate) use check::check;
pub(crate) use entry::Entry;
#[cfg(feature = "schema")]
pub use json_schema::json_schema;
pub(crate) use material_keys::MATERIAL_KEYS;
pub(crate) use values::{FromValue, color};

/// The keys of a table, in groups that several tables can share.
pub(crate) type Keys = &'static [&'static [Key]];

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
    /// Only the schema and the generated types need it, so it is left out of other builds.
    #[cfg(any(test, feature = "schema"))]
    pub doc: &'static str,
}

/// What a value may be. The engine checks the ranges that belong to physics.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Number,
    Positive,
    /// A whole number from 0 that fits 32 bits.
    Count,
    /// A whole number from 0 that fits 64 bits.
    Seed,
    Flag,
    Text,
    Color,
    Choice(&'static [&'static str]),
    /// One entry for each dimension.
    PerAxis(&'static Kind),
    /// A number in 2D, a vector in 3D.
    Spin,
    Tuple(usize, &'static Kind),
    List(&'static Kind),
    /// The second if the value is a list, otherwise the first.
    OneOrList(&'static Kind, &'static Kind),
    Table(Keys),
    /// `[[name]]`, any number of times.
    Tables(Keys),
    /// `[name.anything]`.
    Named(Keys),
}

const fn optional(name: &'static str, kind: Kind, _doc: &'static str) -> Key {
    Key {
        name,
        kind,
        required: false,
        #[cfg(any(test, feature = "schema"))]
        doc: _doc,
    }
}

const fn required(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { required: true, ..optional(name, kind, doc) }
}

fn all(keys: Keys) -> impl Iterator<Item = &'static Key> {
    keys.iter().copied().flatten()
}
