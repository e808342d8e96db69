//! The gallery of scenes that are compiled in.

use toml::de::DeTable;

use crate::error::{excerpt, suggestion};
use crate::{Error, Result};

/// A scene of the gallery. [`Scene::parse`](crate::Scene::parse) loads its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltInScene {
    /// What the command calls it, such as `ball-pit`.
    pub name: &'static str,
    /// Its scene file.
    pub text: &'static str,
}

/// Every built-in scene, in the order of the names.
pub fn built_in_scenes() -> &'static [BuiltInScene] {
    include!(concat!(env!("OUT_DIR"), "/scenes.rs"))
}

impl BuiltInScene {
    /// Finds one by name. The error suggests the nearest name.
    pub fn named(name: &str) -> Result<&'static Self> {
        built_in_scenes().iter().find(|scene| scene.name == name).ok_or_else(|| {
            Error::input(format!("there is no built-in scene called `{}`{}", excerpt(name), advice_on(name)))
        })
    }

    /// Its `title`, without building its world.
    pub fn title(&self) -> String {
        self.heading("title")
    }

    /// Its `description`, without building its world.
    pub fn description(&self) -> String {
        self.heading("description")
    }

    fn heading(&self, key: &str) -> String {
        let above_the_tables = self.text.split("\n[").next().unwrap_or_default();
        let (table, _) = DeTable::parse_recoverable(above_the_tables);
        table.get_ref().get(key).and_then(|value| value.get_ref().as_str()).unwrap_or_default().to_owned()
    }
}

/// Ends a message about a name that is not in the gallery.
pub(crate) fn advice_on(name: &str) -> String {
    let names = || built_in_scenes().iter().map(|scene| scene.name);
    suggestion(name, names())
        .unwrap_or_else(|| format!("; the built-in scenes are {}", Vec::from_iter(names()).join(", ")))
}
