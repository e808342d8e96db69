use super::{Core, World};
use crate::math::{Vec3, segment_distance};
use crate::model::check;
use crate::model::spring::Joined;
use crate::{BallId, Dimension, Result, Spring, SpringId};

/// The mass that a spring between two balls swings. Between two pinned balls it is as if they were free.
pub(super) fn reduced_mass([(a, a_pinned), (b, b_pinned)]: [(f32, bool); 2]) -> f32 {
    match (a_pinned, b_pinned) {
        (true, false) => b,
        (false, true) => a,
        _ => 1.0 / (1.0 / a + 1.0 / b),
    }
}

fn sorted([a, b]: [BallId; 2]) -> [BallId; 2] {
    [a.min(b), a.max(b)]
}

impl Core {
    pub fn settle(&self, spring: Spring) -> Result<Spring> {
        let balls = &self.model.balls;
        let ends = [balls.table.index(spring.balls[0])?, balls.table.index(spring.balls[1])?];
        let mass = reduced_mass(ends.map(|end| (balls.masses[end], balls.table.items[end].pinned)));
        spring.settled(self.model.separation(ends).length(), mass)
    }

    /// Removes the other springs, and the faces and cells that they were a side of.
    pub fn keep_springs(&mut self, kept: &[bool]) {
        let springs = self.model.springs.items.iter().zip(kept);
        let gone: Vec<_> = springs.filter(|(_, kept)| !**kept).map(|(joined, _)| joined.spring.balls).collect();
        if !gone.is_empty() {
            self.model.springs.keep(kept);
            self.part(gone);
        }
    }

    fn part(&mut self, mut pairs: Vec<[BallId; 2]>) {
        let mut bodies = Vec::new();
        for pair in &mut pairs {
            *pair = sorted(*pair);
            pair.iter().for_each(|&ball| self.model.rouse(ball));
            bodies.extend(self.model.balls.bodies[self.model.index_of(pair[0])]);
        }
        pairs.sort_unstable();
        bodies.sort_unstable();
        bodies.dedup();
        let whole = |corners: &[BallId]| {
            (0..corners.len())
                .all(|k| corners[..k].iter().all(|&other| pairs.binary_search(&sorted([corners[k], other])).is_err()))
        };
        for id in bodies {
            self.model.bodies.get_mut(id).into_iter().for_each(|body| body.keep_parts(whole));
        }
        self.edited = true;
    }
}

impl<D: Dimension> World<D> {
    /// Joins two balls.
    pub fn add_spring(&mut self, spring: Spring) -> Result<SpringId> {
        let spring = self.core.settle(spring)?;
        self.core.model.springs.room_for(1, "springs", self.core.model.capacity.springs)?;
        spring.balls.into_iter().for_each(|ball| self.core.model.rouse(ball));
        self.core.edited = true;
        self.core.model.springs.push(Joined::new(spring))
    }

    /// One spring as it is now.
    pub fn spring(&self, id: SpringId) -> Result<Spring> {
        Ok(self.core.model.springs.get(id)?.spring)
    }

    /// All springs, in id order.
    pub fn springs(&self) -> impl ExactSizeIterator<Item = (SpringId, &Spring)> {
        self.core.model.springs.iter().map(|(id, joined)| (id, &joined.spring))
    }

    /// Replaces a spring's fields.
    pub fn set_spring(&mut self, id: SpringId, spring: Spring) -> Result<()> {
        let (old, spring) = (self.spring(id)?, self.core.settle(spring)?);
        let joined = self.core.model.springs.get_mut(id)?;
        if (old.balls, old.length) == (spring.balls, spring.length) {
            joined.spring = spring;
        } else {
            *joined = Joined::new(spring);
        }
        if sorted(old.balls) != sorted(spring.balls) {
            self.core.part(vec![old.balls]);
        }
        spring.balls.into_iter().for_each(|ball| self.core.model.rouse(ball));
        self.core.edited = true;
        Ok(())
    }

    /// Removes a spring or a tether.
    pub fn remove_spring(&mut self, id: SpringId) -> Result<()> {
        if self.core.model.tethers.find(id).is_some() {
            return self.remove_springs(&[id]);
        }
        let joined = self.core.model.springs.remove(id)?;
        self.core.part(vec![joined.spring.balls]);
        Ok(())
    }

    /// Removes many springs, in the time that one takes.
    pub fn remove_springs(&mut self, ids: &[SpringId]) -> Result<()> {
        let mut kept = vec![true; self.springs().len()];
        let (tethers, springs): (Vec<_>, Vec<_>) =
            ids.iter().partition(|&&id| self.core.model.tethers.find(id).is_some());
        for id in springs {
            kept[self.core.model.springs.index(id)?] = false;
        }
        self.core.keep_springs(&kept);
        self.core.remove_tethers(|id, _| tethers.contains(&id));
        Ok(())
    }

    /// Removes the springs that pass within the length `reach` of the stroke between two points, and returns how many.
    pub fn cut(&mut self, from: D::Vector, to: D::Vector, reach: f32) -> Result<usize> {
        let stroke = [self.checked("from", from)?, self.checked("to", to)?];
        check::not_negative("reach", reach)?;
        let model = &self.core.model;
        let is_missed = |ends: [Vec3; 2]| {
            let rounding = 1e-5 * ((ends[1] - ends[0]).length() + (stroke[1] - stroke[0]).length());
            segment_distance(ends, stroke) > reach + rounding
        };
        let kept =
            Vec::from_iter(self.springs().map(|(_, it)| is_missed(it.balls.map(|ball| model.position_of(ball)))));
        let tethers = model.tethers.iter();
        let tethers = tethers
            .filter(|(_, it)| !is_missed([model.position_of(it.tether.ball), model.tether_point(it, model.time)]));
        let tethers = Vec::from_iter(tethers.map(|(id, _)| id));
        self.core.keep_springs(&kept);
        self.core.remove_tethers(|id, _| tethers.contains(&id));
        Ok(kept.len() - self.springs().len() + tethers.len())
    }
}
