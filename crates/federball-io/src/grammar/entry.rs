//! One table of a checked scene.

use std::ops::Range;

use super::FromValue;
use crate::tree::{Node, Origin, Table};
use crate::{Error, Result};

/// A table whose keys and values have passed the grammar, so reading them cannot fail.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    origin: Origin<'a>,
    table: &'a Table,
    header: Range<usize>,
}

impl<'a> Entry<'a> {
    pub(crate) fn root(table: &'a Table, origin: Origin<'a>) -> Self {
        Self { origin, table, header: 0..0 }
    }

    /// Its keys, in the order in which they were given.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table.given().map(|field| &*field.key)
    }

    pub(crate) fn keys_and_values(&self) -> &'a Table {
        self.table
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.table.get(key).is_some()
    }

    pub(crate) fn get<T: FromValue<'a>>(&self, key: &str) -> Option<T> {
        T::from_value(&self.table.get(key)?.value)
    }

    /// The value of a required key, or of one whose default is zero.
    pub(crate) fn or_zero<T: FromValue<'a> + Default>(&self, key: &str) -> T {
        self.get(key).unwrap_or_default()
    }

    /// The value of a key that the other keys of the table make necessary.
    pub(crate) fn need<T: FromValue<'a>>(&self, key: &str) -> Result<T> {
        self.get(key).ok_or_else(|| self.error(key, format!("this table needs the key `{key}`")))
    }

    /// Overwrites a default if the key is there.
    pub(crate) fn update<T: FromValue<'a>>(&self, key: &str, field: &mut T) {
        if let Some(value) = self.get(key) {
            *field = value;
        }
    }

    /// The smallest and the largest, which one number gives at once.
    pub(crate) fn range(&self, key: &str) -> [f32; 2] {
        self.get(key).map_or_else(|| self.or_zero(key), |both| [both; 2])
    }

    /// An angular velocity or a rotation: about z in 2D.
    pub(crate) fn spin(&self, key: &str) -> [f32; 3] {
        self.get(key).map_or_else(|| self.or_zero(key), |about_z| [0.0, 0.0, about_z])
    }

    /// The `rotation` of a ball, which may be left out.
    pub(crate) fn rotation(&self) -> Option<[f32; 3]> {
        self.has("rotation").then(|| self.spin("rotation"))
    }

    pub(crate) fn table(&self, key: &str) -> Option<Self> {
        self.child(self.table.get(key)?)
    }

    /// Every `[[key]]` in file order. A lone `[key]` counts as one.
    pub(crate) fn tables(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let values = match self.table.get(key) {
            Some(node) => node.value.as_list().unwrap_or(std::slice::from_ref(node)),
            None => &[],
        };
        let parent = self.clone();
        values.iter().filter_map(move |value| parent.child(value))
    }

    /// Every `[key.name]` in the order of the names.
    pub(crate) fn named(&self, key: &str) -> impl Iterator<Item = (&'a str, Self)> {
        let fields = self.table(key).into_iter().flat_map(|named| named.table.given());
        let mut entries = Vec::from_iter(fields.filter_map(|field| Some((&*field.key, self.child(&field.node)?))));
        entries.sort_unstable_by_key(|&(name, _)| name);
        entries.into_iter()
    }

    /// Whether a whole scene asks for a single edit of the world.
    pub(crate) fn is_one_edit(&self) -> bool {
        let edits = |key: &str| match key {
            "dimensions" => 0,
            "gravity" | "air_drag" | "air_density" | "wind" | "periodic" => 1,
            "materials" => self.named(key).count(),
            _ => self.tables(key).map(|entry| 1 + usize::from(entry.has("repeat"))).sum(),
        };
        !self.has("balls") && self.keys().map(edits).sum::<usize>() <= 1
    }

    /// Where the table starts in the text, in bytes. Without a text all start at 0.
    pub(crate) fn start(&self) -> usize {
        self.header.start
    }

    /// The one of `keys` that is there, if any; two are a mistake.
    pub(crate) fn at_most_one<'k>(&self, keys: &[&'k str]) -> Result<Option<&'k str>> {
        let mut given = keys.iter().copied().filter(|key| self.has(key));
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => Err(self.error(second, format!("give `{first}` or `{second}`, not both"))),
            (first, _) => Ok(first),
        }
    }

    /// Refuses keys that would have no effect without `other`.
    pub(crate) fn only_with(&self, other: &str, keys: &[&str]) -> Result<()> {
        match keys.iter().find(|key| self.has(key) && !self.has(other)) {
            Some(key) => Err(self.error(key, format!("`{key}` only goes with `{other}`"))),
            None => Ok(()),
        }
    }

    /// A mistake at the value of `key`, here or in an inner table, or else at the table's header.
    pub(crate) fn error(&self, key: &str, message: impl Into<String>) -> Error {
        let key = key.rsplit('.').next().unwrap_or(key);
        let inner = || self.table.given().find_map(|field| field.node.value.as_table()?.get(key));
        let span = self.table.get(key).or_else(inner).map_or(&self.header, |node| &node.span);
        self.origin.error(span.clone(), message)
    }

    /// Places the engine's complaint at the key that it names.
    pub(crate) fn check<T>(&self, result: Result<T, federball::Error>) -> Result<T> {
        result.map_err(|cause| {
            let suspects: &[&str] = match cause {
                federball::Error::Invalid { field: "vertices" | "triangles" | "points" | "rings", .. }
                    if self.has("file") =>
                {
                    &["file"]
                }
                federball::Error::Invalid { field, .. } => return self.error(field, cause.to_string()),
                federball::Error::UnknownId { .. } => &["balls"],
                _ => &["repeat", "count", "spacing", "radius"],
            };
            match suspects.iter().find(|key| self.has(key)) {
                Some(key) => self.error(key, format!("`{key}`: {cause}")),
                None => self.error("", cause.to_string()),
            }
        })
    }

    fn child(&self, node: &'a Node) -> Option<Self> {
        Some(Self { origin: self.origin, table: node.value.as_table()?, header: node.span.clone() })
    }
}
