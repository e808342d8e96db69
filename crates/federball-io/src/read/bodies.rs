//! Bodies and fills.

use federball::{AnyDim, Arrangement, Balloon, Cloth, Fill, Jelly, Pin, Region, Rope, limits};

use super::{Reader, springs};
use crate::Result;
use crate::grammar::Entry;

/// Sets the fields that all soft bodies have, which no trait names.
macro_rules! with_shared_keys {
    ($reader:expr, $entry:expr, $body:expr) => {{
        let (entry, mut body) = (&$entry, $body);
        (body.spacing, body.stiffness, body.mass) = (entry.get("spacing"), entry.get("stiffness"), entry.get("mass"));
        (body.damping, body.damping_ratio) = (entry.get("damping"), entry.get("damping_ratio"));
        (body.drag, body.stabilization) = (entry.or_zero("drag"), entry.or_zero("stabilization"));
        (body.break_strain, body.yield_strain) = (entry.get("break_strain"), entry.get("yield_strain"));
        body.break_force = entry.get("break_force");
        (body.velocity, body.angular_velocity) = (entry.or_zero("velocity"), entry.spin("angular_velocity"));
        (body.law, body.pin) = (springs::law(entry), pin(entry));
        (body.material, body.groups, body.color) = $reader.surface(entry)?;
        body
    }};
}

impl Reader<'_> {
    pub(super) fn add_bodies(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("jelly") {
            let jelly = with_shared_keys!(self, entry, Jelly::new(self.region(&entry, "radius")?));
            entry.check(self.world.add_jelly(jelly.rigid(entry.or_zero("rigid"))))?;
        }
        for entry in root.tables("cloth") {
            let mut cloth = with_shared_keys!(self, entry, self.sheet(&entry)?);
            cloth.bending_stiffness = entry.or_zero("bending_stiffness");
            (cloth.shear, cloth.bending) = (entry.get("shear"), entry.get("bending"));
            entry.check(self.world.add_cloth(cloth))?;
        }
        for entry in root.tables("balloon") {
            let mut balloon = Balloon::<AnyDim>::new(entry.or_zero("center"), entry.or_zero("radius"));
            balloon.pressure = entry.get("pressure");
            let balloon = with_shared_keys!(self, entry, balloon);
            entry.check(self.world.add_balloon(balloon))?;
        }
        for entry in root.tables("rope") {
            let mut rope =
                with_shared_keys!(self, entry, Rope::<AnyDim>::new(entry.or_zero("from"), entry.or_zero("to")));
            (rope.length, rope.radius) = (entry.get("length"), entry.get("radius"));
            (rope.bending, rope.pull_only) = (entry.or_zero("bending"), entry.or_zero("pull_only"));
            rope.bending_stiffness = entry.or_zero("bending_stiffness");
            entry.check(self.world.add_rope(rope))?;
        }
        Ok(())
    }

    fn sheet(&mut self, entry: &Entry<'_>) -> Result<Cloth<AnyDim>> {
        let Some(form @ ("vertices" | "file")) = entry.at_most_one(&["corner", "vertices", "file"])? else {
            entry.only_with("file", &["scale", "size", "position"])?;
            entry.only_with("vertices", &["triangles"])?;
            return Ok(Cloth::new(entry.need("corner")?, entry.need("u")?, entry.need("v")?));
        };
        entry.only_with("corner", &["u", "v", "shear"])?;
        if self.world.dimensions() == 2 {
            return Err(entry.error(form, format!("`{form}` makes a cloth in 3D only; use `corner`, `u` and `v`")));
        }
        self.mesh(entry).map(|(vertices, triangles)| Cloth::from_mesh(vertices, triangles))
    }

    pub(super) fn add_fills(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("fill") {
            let mut fill = Fill::new(self.region(&entry, "region_radius")?, 0.0)
                .radius(entry.range("radius"))
                .velocity(entry.or_zero("velocity"))
                .speed(entry.or_zero("speed"))
                .seed(entry.or_zero("seed"))
                .pinned(entry.or_zero("pinned"));
            (fill.count, fill.spacing) = (entry.get("count"), entry.get("spacing"));
            fill.clump = super::clumps::shape(&entry)?;
            fill.rotation = entry.rotation();
            fill.arrangement = match entry.get("arrangement") {
                Some("packed") => Arrangement::Packed,
                Some("random") => Arrangement::Random,
                _ => Arrangement::Loose,
            };
            (fill.material, fill.groups, fill.color) = self.surface(&entry)?;
            entry.check(self.world.fill(fill))?;
        }
        Ok(())
    }

    fn region(&mut self, entry: &Entry<'_>, radius_key: &str) -> Result<Region<AnyDim>> {
        let Some(form) = entry.at_most_one(&["min", "center", "points", "rings", "vertices", "file"])? else {
            let forms = format!("`min` and `max`, `center` and `{radius_key}`, `points`, or `file`");
            return Err(entry.error("", format!("this table needs a region: {forms}")));
        };
        entry.only_with("min", &["max"])?;
        entry.only_with("center", &[radius_key])?;
        entry.only_with("vertices", &["triangles"])?;
        if matches!(form, "min" | "center") {
            entry.only_with("file", &["scale", "size", "position"])?;
        }
        let is_flat = self.world.dimensions() == 2;
        Ok(match form {
            "min" => Region::Block { min: entry.or_zero("min"), max: entry.need("max")? },
            // The engine would call it `radius`, which in a fill is another key.
            "center" if entry.or_zero::<f32>(radius_key) > limits::MAGNITUDE => {
                let problem = format!("`{radius_key}` must be at most {:e}, the limit", limits::MAGNITUDE);
                return Err(entry.error(radius_key, problem));
            }
            "center" => Region::Ball { center: entry.or_zero("center"), radius: entry.need(radius_key)? },
            "points" | "rings" if !is_flat => return Err(entry.error(form, format!("`{form}` is for 2D; use a mesh"))),
            "vertices" if is_flat => return Err(entry.error(form, "`vertices` is for 3D; use `points`")),
            _ if is_flat => Region::Outline { rings: self.outline(entry)? },
            _ => self.mesh(entry).map(|(vertices, triangles)| Region::Mesh { vertices, triangles })?,
        })
    }
}

fn pin(entry: &Entry<'_>) -> Pin<AnyDim> {
    match entry.get("pin") {
        Some("start") => Pin::Start,
        Some("ends") => Pin::Ends,
        Some("corners") => Pin::Corners,
        Some("edges") => Pin::Edges,
        Some("top") => Pin::Top,
        Some("bottom") => Pin::Bottom,
        Some("left") => Pin::Left,
        Some("right") => Pin::Right,
        _ => entry.get("pin").map_or(Pin::None, Pin::Points),
    }
}
