//! Obstacles of every shape.

use federball::{AnyDim, Obstacle, Shape, internals};

use super::joints::{cue, joint, shake};
use super::repeat::Repeat;
use super::tally::Budget;
use super::{Reader, Vector};
use crate::Result;
use crate::geometry::shift;
use crate::grammar::{Entry, keys};

/// Each obstacle's kind and table, in the order in which they were given.
pub(crate) fn entries<'a>(root: &Entry<'a>) -> Vec<(&'static str, Entry<'a>)> {
    let kinds = root.keys().filter_map(|given| keys::OBSTACLES.iter().map(|key| key.name).find(|&kind| kind == given));
    let mut entries: Vec<_> = kinds.flat_map(|kind| root.tables(kind).map(move |entry| (kind, entry))).collect();
    // Text may mix the kinds.
    entries.sort_by_key(|(_, entry)| entry.start());
    entries
}

impl Reader<'_> {
    pub(super) fn add_obstacles(&mut self, root: &Entry<'_>) -> Result<()> {
        // Those in files could not be counted beforehand.
        let mut triangle_budget = Budget::of_pieces(self.world);
        for (kind, entry) in entries(root) {
            let (first, repeat) = (self.obstacle(kind, &entry)?, Repeat::of(&entry));
            if let Shape::Mesh { triangles, .. } = &first.shape {
                triangle_budget.spend(&entry, triangles.len().saturating_mul(repeat.copies()))?;
            }
            for offset in repeat.offsets() {
                let mut obstacle = first.clone();
                shift(&mut obstacle, offset);
                let id = entry.check(self.world.add_obstacle(obstacle))?;
                if let Some(phase) = entry.table("shake").and_then(|shake| shake.get("phase")) {
                    entry.check(internals::set_shake_phase(self.world, id, phase))?;
                }
            }
        }
        Ok(())
    }

    fn obstacle(&mut self, kind: &str, entry: &Entry<'_>) -> Result<Obstacle<AnyDim>> {
        let mut obstacle = Obstacle::new(self.shape(kind, entry)?)
            .velocity(entry.or_zero("velocity"))
            .angular_velocity(entry.spin("angular_velocity"))
            .rotation(entry.spin("rotation"));
        obstacle.pivot = entry.get("pivot");
        obstacle.shake = shake(entry);
        obstacle.schedule = entry.tables("schedule").map(cue).collect();
        obstacle.kick = entry.or_zero("kick");
        obstacle.sensor = entry.or_zero("sensor");
        obstacle.surface_velocity = entry.or_zero("surface_velocity");
        obstacle.mass = entry.get("mass");
        obstacle.hinge = entry.table("hinge").as_ref().map(joint);
        obstacle.slider = entry.table("slider").as_ref().map(joint);
        (obstacle.material, obstacle.groups, obstacle.color) = self.surface(entry)?;
        Ok(obstacle)
    }

    fn shape(&mut self, kind: &str, entry: &Entry<'_>) -> Result<Shape<AnyDim>> {
        let vector = |key| entry.or_zero::<Vector>(key);
        let radius = entry.or_zero("radius");
        Ok(match kind {
            "container" => Shape::Container { min: vector("min"), max: vector("max") },
            "bowl" => Shape::Bowl { center: vector("center"), radius },
            "plane" => Shape::Plane { point: vector("point"), normal: vector("normal") },
            "segment" => Shape::Segment { from: vector("from"), to: vector("to"), radius },
            "polyline" => Shape::Polyline { points: entry.or_zero("points"), radius },
            "polygon" => Shape::Polygon { points: entry.or_zero("points") },
            "block" => Shape::Block { min: vector("min"), max: vector("max") },
            "peg" => Shape::Peg { center: vector("center"), radius },
            _ if self.world.dimensions() == 2 => return Err(entry.error("", "a `mesh` needs `dimensions = 3`")),
            _ => self.mesh(entry).map(|(vertices, triangles)| Shape::Mesh { vertices, triangles })?,
        })
    }
}
