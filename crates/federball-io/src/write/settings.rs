//! What holds for the whole scene, as keys.

use federball::{Material, MaterialId, Method, Settings};
use federball_draw::View;

use super::things::vector;
use crate::Scene;
use crate::grammar::MATERIAL_KEYS;
use crate::tree::{Document, Table, Value};

pub(super) fn write(out: &mut Document, scene: &Scene) {
    let (world, dimensions) = (&scene.world, scene.world.dimensions());
    let top = Table::default()
        .with_default("title", &*scene.title, "")
        .with_default("description", &*scene.description, "")
        .with("seconds", scene.seconds)
        .with("dimensions", dimensions as u32)
        .with("gravity", vector(world.gravity(), dimensions))
        .with_default("air_drag", world.air_drag(), 0.0)
        .with_default("air_density", world.air_density(), 0.0)
        .with_default("wind", vector(world.wind(), dimensions), vector([0.0; 3], dimensions));
    out.keys(&top);
    out.section(&["periodic"], &periodic(world).unwrap_or_default());
    out.section(&["solver"], &solver(world.settings()));
    out.section(&["view"], &view(&scene.view, dimensions));
    for (id, name, values) in world.materials() {
        let path: &[&str] = if id == MaterialId::DEFAULT { &["material"] } else { &["materials", name] };
        out.section(path, &material(values));
    }
    for pair in world.material_pairs() {
        let name = |id: MaterialId| world.materials().nth(id.0 as usize).map(|(_, name, _)| name);
        let keys = Table::default()
            .with("materials", Value::list(pair.materials.map(name)))
            .with("restitution", pair.restitution)
            .with("friction", pair.friction)
            .with("rolling_friction", pair.rolling_friction);
        out.entry("material_pair", &keys);
    }
}

/// The keys of `[periodic]`, if the world has such a box.
pub fn periodic(world: &federball::AnyWorld) -> Option<Table> {
    let (periodic, dimensions) = (world.periodic()?, world.dimensions());
    let axes = ["x", "y", "z"].into_iter().zip(periodic.axes).take(dimensions).filter(|&(_, repeats)| repeats);
    let keys = Table::default()
        .with("min", vector(periodic.min, dimensions))
        .with("max", vector(periodic.max, dimensions))
        .with("axes", Value::list(axes.map(|(name, _)| name)))
        .with_default("shear_rate", periodic.shear_rate, 0.0)
        .with_default("shear_offset", periodic.shear_offset, 0.0);
    Some(keys)
}

/// The keys of a `[material]`.
pub fn material(material: Material) -> Table {
    MATERIAL_KEYS.iter().fold(Table::default(), |table, key| table.with(key.name(), key.get(material)))
}

/// The keys of `[solver]`.
pub fn solver(settings: Settings) -> Table {
    let usual = Settings::default();
    Table::default()
        .with_default("method", if settings.method == Method::Textbook { "textbook" } else { "robust" }, "robust")
        .with_default("overlap", settings.overlap, usual.overlap)
        .with("substeps", settings.substeps)
        .with_default("max_substeps", settings.max_substeps, usual.max_substeps)
        .with_default("sleep", settings.sleep, usual.sleep)
        .with_default("impact_events", settings.impact_events, usual.impact_events)
        .with_default("touch_events", settings.touch_events, usual.touch_events)
}

/// The keys of `[view]`.
pub fn view(view: &View, dimensions: usize) -> Table {
    let usual = View::default();
    Table::default()
        .with_default("color_by", view.color_by.name(), usual.color_by.name())
        .with("color_max", view.color_max)
        .with_default("theme", view.theme.name(), usual.theme.name())
        .with_default("springs", view.springs, false)
        .with_default("forces", view.forces, false)
        .with("min", view.bounds.map(|bounds| vector(bounds.min, dimensions)))
        .with("max", view.bounds.map(|bounds| vector(bounds.max, dimensions)))
        .with_default("y_down", view.y_down, false)
        .with("yaw", view.yaw)
        .with("pitch", view.pitch)
}
