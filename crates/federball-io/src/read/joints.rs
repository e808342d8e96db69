//! Joints, on obstacles and between balls, and the schedules of obstacles.

use federball::{AnyDim, Cue, Hinge, Joint, Motor, Shake};

use super::Reader;
use crate::Result;
use crate::grammar::Entry;
use crate::tree::Value;

impl Reader<'_> {
    pub(super) fn add_hinges(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("hinge") {
            let ends: Vec<&Value> = entry.or_zero("balls");
            let mut hinge = Hinge::new([self.end(&entry, ends[0])?, self.end(&entry, ends[1])?]).joint(joint(&entry));
            hinge.point = entry.get("point");
            entry.check(self.world.add_hinge(hinge))?;
        }
        Ok(())
    }
}

pub(super) fn joint(entry: &Entry<'_>) -> Joint<AnyDim> {
    let mut joint = Joint::new()
        .force(entry.or_zero("force"))
        .stiffness(entry.or_zero("stiffness"))
        .damping(entry.or_zero("damping"))
        .position(entry.or_zero("position"));
    joint.axis = entry.get("axis");
    joint.limits = entry.get("limits");
    joint.motor = motor(entry);
    joint
}

fn motor(entry: &Entry<'_>) -> Option<Motor> {
    let keys = entry.table("motor")?;
    let mut motor = Motor::new(keys.or_zero("speed"));
    motor.max_force = keys.get("max_force");
    Some(motor)
}

pub(super) fn shake(entry: &Entry<'_>) -> Option<Shake<AnyDim>> {
    let keys = entry.table("shake")?;
    Some(Shake { amplitude: keys.or_zero("amplitude"), frequency: keys.or_zero("frequency") })
}

pub(super) fn cue(entry: Entry<'_>) -> Cue<AnyDim> {
    let mut cue = Cue::new(entry.or_zero("time"))
        .velocity(entry.or_zero("velocity"))
        .angular_velocity(entry.spin("angular_velocity"))
        .surface_velocity(entry.or_zero("surface_velocity"));
    cue.shake = shake(&entry);
    cue.motor = motor(&entry);
    cue
}
