//! Clumps of listed balls, and the shape of those of a fill or an emitter.

use federball::{AnyDim, BallId, ClumpShape};

use super::{Reader, Vector};
use crate::Result;
use crate::grammar::Entry;

impl Reader<'_> {
    pub(super) fn add_clumps(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("clump") {
            let balls = Vec::from_iter(entry.or_zero::<Vec<u32>>("balls").into_iter().map(BallId));
            entry.check(self.world.add_clump(&balls))?;
        }
        Ok(())
    }
}

pub(super) fn shape(entry: &Entry<'_>) -> Result<Option<ClumpShape<AnyDim>>> {
    let Some(keys) = entry.table("clump") else { return Ok(None) };
    let centers: Vec<Vector> = keys.or_zero("centers");
    let radii = keys.get("radii").map_or_else(|| keys.or_zero("radii"), |radius: f32| vec![radius; centers.len()]);
    if radii.len() != centers.len() {
        return Err(keys.error("radii", "`radii` must be one number, or hold one for each of `centers`"));
    }
    entry.check(ClumpShape::new(&Vec::from_iter(centers.into_iter().zip(radii)))).map(Some)
}
