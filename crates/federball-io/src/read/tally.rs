//! Adds up what a scene asks for, so that one past a limit is refused before anything is built.

use federball::{AnyWorld, limits};

use super::repeat::Repeat;
use super::{Reader, obstacles};
use crate::Result;
use crate::geometry::{Vector, length};
use crate::grammar::Entry;
use crate::tree::Value;

/// How many things of one kind there will be, and may be.
pub(super) struct Budget {
    what: &'static str,
    spent: usize,
    limit: usize,
}

impl Budget {
    pub(super) fn of_pieces(world: &AnyWorld) -> Self {
        Self { what: "segments and triangles of obstacles", spent: 0, limit: world.capacity().pieces }
    }

    pub(super) fn spend(&mut self, entry: &Entry<'_>, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count);
        let Self { what, spent, limit } = *self;
        entry.check(if spent <= limit { Ok(()) } else { Err(federball::Error::Limit { what, limit }) })
    }
}

impl Reader<'_> {
    pub(super) fn check_totals(&self, root: &Entry<'_>) -> Result<()> {
        let (world, dimensions) = (&*self.world, self.world.dimensions());
        let [mut materials, mut placed, mut balls, mut springs, mut cues] = [
            ("materials", 0, limits::MATERIALS),
            ("obstacles", world.obstacles().len(), limits::OBSTACLES),
            ("balls", world.ball_ids().len(), world.capacity().balls),
            ("springs", world.springs().len(), world.capacity().springs),
            ("cues of obstacles", 0, limits::CUES),
        ]
        .map(|(what, spent, limit)| Budget { what, spent, limit });
        let mut pieces = Budget::of_pieces(world);
        root.named("materials").try_for_each(|(_, entry)| materials.spend(&entry, 1))?;
        for (_, entry) in obstacles::entries(root) {
            let length = |key| entry.get::<Vec<&Value>>(key).map(|items| items.len());
            let (each, copies) = (length("points").or(length("triangles")).unwrap_or(1), Repeat::of(&entry).copies());
            placed.spend(&entry, copies)?;
            cues.spend(&entry, entry.tables("schedule").count().saturating_mul(copies))?;
            pieces.spend(&entry, each.saturating_mul(copies))?;
        }
        for entry in root.tables("ball") {
            balls.spend(&entry, Repeat::of(&entry).copies())?;
        }
        for (kind, springs_per_ball) in
            [("jelly", dimensions + 1), ("cloth", 2), ("balloon", 1), ("rope", 1), ("fill", 0)]
        {
            for entry in root.tables(kind) {
                let count = fewest_balls(kind, &entry, dimensions) as usize;
                balls.spend(&entry, count)?;
                springs.spend(&entry, count * springs_per_ball)?;
            }
        }
        Ok(())
    }
}

/// What is sure before it is built. The engine checks each one exactly, but only after building those before it.
fn fewest_balls(kind: &str, entry: &Entry<'_>, dimensions: usize) -> f64 {
    if let Some(count) = entry.get("count") {
        return count;
    }
    let Some(spacing) = entry.get::<f64>("spacing").filter(|&spacing| spacing > 0.0) else { return 0.0 };
    let (vector, radius) = (|key| entry.or_zero::<Vector>(key), entry.or_zero::<f64>("radius").max(0.0) / spacing);
    let span = |from, to| [0, 1, 2].map(|axis| vector(to)[axis] - vector(from)[axis]);
    match kind {
        "jelly" if entry.has("center") => 3.0 * radius.powi(dimensions as i32),
        "jelly" => span("min", "max")[..dimensions].iter().map(|&side| f64::from(side.max(0.0)) / spacing).product(),
        "cloth" => length(vector("u")) / spacing * length(vector("v")) / spacing,
        "balloon" => 6.0 * radius.powi(dimensions as i32 - 1),
        "rope" => entry.get("length").unwrap_or(length(span("from", "to"))) / spacing,
        _ => 0.0,
    }
}
