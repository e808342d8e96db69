//! Balls that are listed one by one.

use federball::{AnyDim, Ball};

use super::Reader;
use super::repeat::Repeat;
use crate::Result;
use crate::geometry::shifted;
use crate::grammar::Entry;

impl Reader<'_> {
    pub(super) fn add_balls(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("ball") {
            let first = self.ball(&entry)?;
            for offset in Repeat::of(&entry).offsets() {
                let mut ball = first;
                ball.position = shifted(first.position, offset);
                entry.check(self.world.add_ball(ball))?;
            }
        }
        for entry in root.tables("balls") {
            let template = self.ball(&entry)?;
            self.files.add_table(&entry, template, self.world)?;
        }
        Ok(())
    }

    fn ball(&self, entry: &Entry<'_>) -> Result<Ball<AnyDim>> {
        let mut ball = Ball::new(entry.or_zero("position"), entry.or_zero("radius"))
            .velocity(entry.or_zero("velocity"))
            .angular_velocity(entry.spin("angular_velocity"))
            .pinned(entry.or_zero("pinned"))
            .drag(entry.or_zero("drag"))
            .user_data(entry.or_zero("user_data"));
        entry.update("gravity_scale", &mut ball.gravity_scale);
        ball.rotation = entry.rotation();
        ball.mass = entry.get("mass");
        (ball.material, ball.groups, ball.color) = self.surface(entry)?;
        Ok(ball)
    }
}
