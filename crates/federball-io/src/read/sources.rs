//! What pulls, lifts, adds and removes balls.

use federball::internals::{self, EmitterProgress};
use federball::{Attractor, Emitter, Fluid, Sink};

use super::Reader;
use crate::Result;
use crate::grammar::{Entry, color};

impl Reader<'_> {
    pub(super) fn add_sources(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("attractor") {
            let attractor =
                Attractor::new(entry.or_zero("position"), entry.or_zero("strength"), entry.or_zero("radius"));
            entry.check(self.world.add_attractor(attractor))?;
        }
        for entry in root.tables("emitter") {
            let mut emitter = Emitter::new(entry.or_zero("position"), 0.0, entry.or_zero("rate"))
                .radius(entry.range("radius"))
                .velocity(entry.or_zero("velocity"))
                .spread(entry.or_zero("spread"))
                .seed(entry.or_zero("seed"));
            emitter.count = entry.get("count");
            emitter.clump = super::clumps::shape(&entry)?;
            emitter.rotation = entry.rotation();
            (emitter.material, emitter.groups, emitter.color) = self.surface(&entry)?;
            let progress = EmitterProgress { due: entry.or_zero("phase"), attempts: entry.or_zero("skip"), emitted: 0 };
            if !(0.0..=1.0).contains(&progress.due) {
                return Err(entry.error("phase", "`phase` must be from 0 to 1"));
            }
            let id = entry.check(self.world.add_emitter(emitter))?;
            entry.check(internals::set_emitter_progress(self.world, id, progress))?;
        }
        for entry in root.tables("fluid") {
            let mut fluid = Fluid::new(entry.or_zero("min"), entry.or_zero("max"), entry.or_zero("density"));
            fluid.color = entry.get("color").and_then(color);
            entry.check(self.world.add_fluid(fluid.drag(entry.or_zero("drag"))))?;
        }
        for entry in root.tables("sink") {
            entry.check(self.world.add_sink(Sink::new(entry.or_zero("min"), entry.or_zero("max"))))?;
        }
        Ok(())
    }
}
