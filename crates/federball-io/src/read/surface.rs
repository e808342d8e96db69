//! The keys that balls, bodies and obstacles share.

use federball::{Color, Groups, MaterialId};

use super::Reader;
use crate::Result;
use crate::error::{excerpt, suggestion};
use crate::grammar::{Entry, color};

impl Reader<'_> {
    pub(super) fn surface(&self, entry: &Entry<'_>) -> Result<(MaterialId, Groups, Option<Color>)> {
        let usual = Groups::default();
        let groups = Groups {
            member_of: group_bits(entry, "member_of")?.unwrap_or(usual.member_of),
            collides_with: group_bits(entry, "collides_with")?.unwrap_or(usual.collides_with),
        };
        Ok((self.material(entry)?, groups, entry.get("color").and_then(color)))
    }

    fn material(&self, entry: &Entry<'_>) -> Result<MaterialId> {
        entry.get("material").map_or(Ok(MaterialId::DEFAULT), |name| self.material_named(name, entry, "material"))
    }

    /// The name is a value of the entry's `key`.
    pub(super) fn material_named(&self, name: &str, entry: &Entry<'_>, key: &str) -> Result<MaterialId> {
        self.world.material_named(name).ok_or_else(|| {
            let name = excerpt(name);
            let advice = suggestion(&name, self.world.materials().map(|(_, name, _)| name))
                .unwrap_or_else(|| format!("; define it as [materials.{name}]"));
            entry.error(key, format!("there is no `material` called `{name}`{advice}"))
        })
    }
}

fn group_bits(entry: &Entry<'_>, key: &str) -> Result<Option<u32>> {
    let Some(groups) = entry.get::<Vec<u32>>(key) else { return Ok(None) };
    match groups.iter().find(|&&group| group >= u32::BITS) {
        Some(group) => Err(entry.error(key, format!("`{key}` names group {group}, but the limit is 31"))),
        None => Ok(Some(groups.iter().fold(0, |bits, group| bits | 1 << group))),
    }
}
