//! Springs between any two balls.

use federball::{BallId, Law, Muscle, Spring, internals};

use super::{Reader, Vector};
use crate::Result;
use crate::grammar::{Entry, FromValue};
use crate::tree::Value;

impl Reader<'_> {
    pub(super) fn add_springs(&mut self, root: &Entry<'_>) -> Result<()> {
        for entry in root.tables("spring") {
            let ends: Vec<&Value> = entry.or_zero("balls");
            if entry.at_most_one(&["stiffness", "frequency"])?.is_none() {
                return Err(entry.error("stiffness", "`spring` needs the key `stiffness` or `frequency`"));
            }
            entry.only_with("obstacle", &["point"])?;
            let end = |place: usize| self.end(&entry, ends[place]);
            match (ends.len(), entry.has("obstacle")) {
                (2, false) => {}
                (1, true) => {
                    self.add_tether(&entry, end(0)?)?;
                    continue;
                }
                (count, _) => {
                    let problem =
                        format!("`balls` must be a list of 2, or with `obstacle` of 1, not a list of {count}");
                    return Err(entry.error("balls", problem));
                }
            }
            let mut spring = Spring::new([end(0)?, end(1)?], 0.0);
            entry.update("stiffness", &mut spring.stiffness);
            (spring.frequency, spring.length) = (entry.get("frequency"), entry.get("length"));
            read_options(&entry, &mut spring)?;
            entry.check(self.world.add_spring(spring))?;
        }
        Ok(())
    }

    /// The ball with this id, or the one nearest to this point.
    pub(super) fn end(&self, entry: &Entry<'_>, end: &Value) -> Result<BallId> {
        let Some(point) = Vector::from_value(end) else { return Ok(BallId(u32::from_value(end).unwrap_or_default())) };
        let nearest = internals::nearest_ball(self.world, point);
        nearest.ok_or_else(|| entry.error("balls", "`balls` names a point, but there is no ball"))
    }
}

fn read_options(entry: &Entry<'_>, spring: &mut Spring) -> Result<()> {
    entry.at_most_one(&["damping", "damping_ratio"])?;
    spring.law = law(entry);
    entry.update("damping", &mut spring.damping);
    entry.update("drag", &mut spring.drag);
    entry.update("stabilization", &mut spring.stabilization);
    entry.update("pull_only", &mut spring.pull_only);
    spring.damping_ratio = entry.get("damping_ratio");
    spring.break_force = entry.get("break_force");
    (spring.break_strain, spring.yield_strain) = (entry.get("break_strain"), entry.get("yield_strain"));
    spring.muscle = muscle(entry);
    Ok(())
}

pub(super) fn law(entry: &Entry<'_>) -> Law {
    if entry.get("law") == Some("quadratic") { Law::Quadratic } else { Law::Hooke }
}

fn muscle(entry: &Entry<'_>) -> Option<Muscle> {
    let muscle = entry.table("muscle")?;
    let [amplitude, frequency, phase] = ["amplitude", "frequency", "phase"].map(|key| muscle.or_zero(key));
    Some(Muscle { amplitude, frequency, phase })
}
