//! Adds up what a scene asks for, so that one past a limit is refused before anything is built.

use federball::limits;

use super::repeat::Repeat;
use super::{Reader, obstacles};
use crate::Result;
use crate::geometry::{Vector, length};
use crate::grammar::{Entry, Value};

#[derive(Clone, Copy)]
pub(super) struct Budget {
    what: &'static str,
    limit: usize,
}

const BALLS: Budget = Budget { what: "balls", limit: limits::BALLS };
const MATERIALS: Budget = Budget { what: "materials", limit: limits::MATERIALS };
const OBSTACLES: Budget = Budget { what: "obstacles", limit: limits::OBSTACLES };
const SPRINGS: Budget = Budget { what: "springs", limit: limits::SPRINGS };
pub(super) const PIECES: Budget =
    Budget { what: "segments and triangles of obstacles", limit: limits::OBSTACLE_PIECES };

impl Budget {
    pub(super) fn check(self, entry: &Entry<'_>, total: usize) -> Result<()> {
        let Self { what, limit } = self;
        entry.check(if total <= limit { Ok(()) } else { Err(federball::Error::Limit { what, limit }) })
    }

    fn spend(self, total: &mut usize, entry: &Entry<'_>, count: usize) -> Result<()> {
        *total = total.saturating_add(count);
        self.check(entry, *total)
    }
}

impl Reader<'_> {
    pub(super) fn check_totals(&self, root: &Entry<'_>) -> Result<()> {
        root.named("materials").zip(1..).try_for_each(|((_, entry), total)| MATERIALS.check(&entry, total))?;
        let (mut balls, mut placed, mut pieces) = (self.world.ball_ids().len(), self.world.obstacles().len(), 0);
        for (_, entry) in obstacles::entries(root) {
            let length = |key| entry.get::<Vec<&Value<'_>>>(key).map(|items| items.len());
            let each = length("points").or(length("triangles")).unwrap_or(1);
            OBSTACLES.spend(&mut placed, &entry, Repeat::of(&entry).copies())?;
            PIECES.spend(&mut pieces, &entry, each.saturating_mul(Repeat::of(&entry).copies()))?;
        }
        for entry in root.tables("ball") {
            BALLS.spend(&mut balls, &entry, Repeat::of(&entry).copies())?;
        }
        let (dimensions, mut springs) = (self.world.dimensions(), self.world.springs().len());
        for (kind, springs_per_ball) in
            [("jelly", dimensions + 1), ("cloth", 2), ("balloon", 1), ("rope", 1), ("fill", 0)]
        {
            for entry in root.tables(kind) {
                let count = fewest_balls(kind, &entry, dimensions) as usize;
                BALLS.spend(&mut balls, &entry, count)?;
                SPRINGS.spend(&mut springs, &entry, count * springs_per_ball)?;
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
