//! What holds for the whole scene.

use federball::limits::MAGNITUDE;
use federball::{Material, MaterialId, MaterialPair, Method};
use federball_draw::Bounds;

use super::Reader;
use crate::geometry::is_within_reach;
use crate::grammar::{Entry, MATERIAL_KEYS};
use crate::{Result, Scene};

pub(super) fn read_presentation(root: &Entry<'_>, scene: &mut Scene) -> Result<()> {
    scene.title = root.or_zero::<&str>("title").to_owned();
    scene.description = root.or_zero::<&str>("description").to_owned();
    scene.seconds = root.get("seconds");
    let Some(entry) = root.table("view") else { return Ok(()) };
    let view = &mut scene.view;
    view.color_by = entry.or_zero::<&str>("color_by").parse().unwrap_or_default();
    view.theme = entry.or_zero::<&str>("theme").parse().unwrap_or_default();
    (view.springs, view.forces) = (entry.or_zero("springs"), entry.or_zero("forces"));
    (view.color_max, view.yaw, view.pitch) = (entry.get("color_max"), entry.get("yaw"), entry.get("pitch"));
    view.y_down = entry.or_zero("y_down");
    if view.y_down && scene.world.dimensions() == 3 {
        return Err(entry.error("y_down", "`y_down` is for 2D; in 3D, turn the camera with `yaw` and `pitch`"));
    }
    if entry.has("min") || entry.has("max") {
        let bounds = Bounds { min: entry.need("min")?, max: entry.need("max")? };
        if (0..scene.world.dimensions()).any(|axis| bounds.max[axis] <= bounds.min[axis]) {
            return Err(entry.error("max", "`max` must be above `min` along every axis"));
        }
        if let Some(key) = ["min", "max"].into_iter().find(|key| !is_within_reach(entry.or_zero(key))) {
            return Err(entry.error(key, format!("`{key}` must lie within {MAGNITUDE:e} of the origin, the limit")));
        }
        view.bounds = Some(bounds);
    }
    Ok(())
}

impl Reader<'_> {
    pub(super) fn apply_settings(&mut self, root: &Entry<'_>) -> Result<()> {
        if let Some(gravity) = root.get("gravity") {
            root.check(self.world.set_gravity(gravity))?;
        }
        if let Some(air_drag) = root.get("air_drag") {
            root.check(self.world.set_air_drag(air_drag))?;
        }
        if let Some(air_density) = root.get("air_density") {
            root.check(self.world.set_air_density(air_density))?;
        }
        if let Some(wind) = root.get("wind") {
            root.check(self.world.set_wind(wind))?;
        }
        if let Some(entry) = root.table("periodic") {
            self.apply_periodic(&entry)?;
        }
        if let Some(entry) = root.table("solver") {
            self.apply_solver(&entry)?;
        }
        if let Some(entry) = root.table("material") {
            self.change_material(MaterialId::DEFAULT, &entry)?;
        }
        for (name, entry) in root.named("materials") {
            match self.world.material_named(name) {
                Some(id) => self.change_material(id, &entry)?,
                None => {
                    let material = self.material_based_on(MaterialId::DEFAULT, &entry)?;
                    entry.check(self.world.add_material(name, material))?;
                }
            }
        }
        root.tables("material_pair").try_for_each(|entry| self.pair_materials(&entry))
    }

    fn apply_periodic(&mut self, entry: &Entry<'_>) -> Result<()> {
        let mut periodic = federball::Periodic::new(entry.or_zero("min"), entry.or_zero("max"));
        if let Some(names) = entry.get::<Vec<&str>>("axes") {
            periodic.axes = ["x", "y", "z"].map(|axis| names.contains(&axis));
            if periodic.axes[2] && self.world.dimensions() == 2 {
                return Err(entry.error("axes", "`axes` holds \"z\", but the world is 2D"));
            }
        }
        let periodic = periodic.shear_rate(entry.or_zero("shear_rate")).shear_offset(entry.or_zero("shear_offset"));
        entry.check(self.world.set_periodic(Some(periodic)))
    }

    fn pair_materials(&mut self, entry: &Entry<'_>) -> Result<()> {
        let [a, b] = entry.or_zero::<[&str; 2]>("materials").map(|name| self.material_named(name, entry, "materials"));
        let mut pair = MaterialPair::new([a?, b?]);
        pair.restitution = entry.get("restitution");
        pair.friction = entry.get("friction");
        pair.rolling_friction = entry.get("rolling_friction");
        entry.check(self.world.set_material_pair(pair))
    }

    fn apply_solver(&mut self, entry: &Entry<'_>) -> Result<()> {
        let mut settings = self.world.settings();
        if let Some(method) = entry.get::<&str>("method") {
            settings.method = if method == "textbook" { Method::Textbook } else { Method::Robust };
        }
        settings.substeps = entry.get("substeps").or(settings.substeps);
        entry.update("overlap", &mut settings.overlap);
        entry.update("max_substeps", &mut settings.max_substeps);
        entry.update("sleep", &mut settings.sleep);
        entry.update("impact_events", &mut settings.impact_events);
        entry.update("touch_events", &mut settings.touch_events);
        entry.check(self.world.set_settings(settings))
    }

    fn change_material(&mut self, id: MaterialId, entry: &Entry<'_>) -> Result<()> {
        let material = self.material_based_on(id, entry)?;
        entry.check(self.world.set_material(id, material))
    }

    fn material_based_on(&self, base: MaterialId, entry: &Entry<'_>) -> Result<Material> {
        let mut material = entry.check(self.world.material(base))?;
        for key in MATERIAL_KEYS {
            if let Some(value) = entry.get(key.name()) {
                key.set(&mut material, value);
            }
        }
        Ok(material)
    }
}
