//! Springs between a ball and an obstacle.

use std::f32::consts::TAU;

use federball::{BallId, ObstacleId, Tether};

use super::{Reader, springs};
use crate::Result;
use crate::grammar::Entry;

impl Reader<'_> {
    pub(super) fn add_tether(&mut self, entry: &Entry<'_>, ball: BallId) -> Result<()> {
        if let Some(key) =
            ["muscle", "stabilization", "break_strain", "yield_strain"].into_iter().find(|key| entry.has(key))
        {
            return Err(entry.error(key, format!("`{key}` is for springs between two balls")));
        }
        let obstacle = ObstacleId(entry.need("obstacle")?);
        if let Err(cause) = self.world.obstacle_pose(obstacle) {
            return Err(entry.error("obstacle", format!("`obstacle`: {cause}")));
        }
        let mass = self.world.masses()[entry.check(self.world.ball_index(ball))?];
        let mut tether = Tether::new(ball, obstacle, entry.need("point")?, entry.or_zero("stiffness"))
            .law(springs::law(entry))
            .damping(entry.or_zero("damping"))
            .drag(entry.or_zero("drag"))
            .pull_only(entry.or_zero("pull_only"));
        tether.length = entry.get("length");
        if let Some(frequency) = entry.get::<f32>("frequency") {
            if frequency <= 0.0 || entry.get("law") == Some("quadratic") {
                return Err(entry.error("frequency", "`frequency` must be above 0, and needs Hooke's law"));
            }
            tether.stiffness = mass * (TAU * frequency) * (TAU * frequency);
        }
        if entry.at_most_one(&["damping", "damping_ratio"])? == Some("damping_ratio") {
            let ratio: f32 = entry.or_zero("damping_ratio");
            if ratio < 0.0 {
                return Err(entry.error("damping_ratio", "`damping_ratio` must be at least 0"));
            }
            tether.damping = 2.0 * ratio * tether.stiffness.sqrt() * mass.sqrt();
        }
        entry.check(self.world.add_tether(tether)).map(drop)
    }
}
