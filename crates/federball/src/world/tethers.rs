use super::{Core, World};
use crate::math::Vector;
use crate::model::check;
use crate::model::tether::Tied;
use crate::{AnyDim, Dimension, Result, SpringId, Tether};

impl Core {
    /// Checks a tether whose ends lie `distance` apart, and gives it its length.
    pub fn settle_tether(&self, tether: Tether<AnyDim>, distance: f32) -> Result<Tether<AnyDim>> {
        self.model.balls.table.index(tether.ball)?;
        self.model.obstacles.index(tether.obstacle)?;
        check::vector("point", tether.point, self.model.dimensions)?;
        Ok(Tether { length: tether.spring().settled(distance, 0.0)?.length, ..tether })
    }

    fn add_tether(&mut self, tether: Tether<AnyDim>) -> Result<SpringId> {
        let (model, point) = (&self.model, Vector(tether.point));
        let distance = (model.balls.positions.get(model.balls.table.index(tether.ball)?) - point).length();
        let mut tether = self.settle_tether(tether, distance)?;
        tether.point = model.obstacles.get(tether.obstacle)?.frame(model.time).point_to_shape(point).0;
        model.springs.room_for(1, "springs", model.capacity.springs.saturating_sub(model.tethers.len()))?;
        self.model.rouse(tether.ball);
        self.edited = true;
        self.model.tethers.next = self.model.springs.next;
        self.model.springs.next += 1;
        self.model.tethers.push(Tied { tether, force: [0.0; 3] })
    }

    /// Wakes the balls of the tethers that are `chosen`.
    pub fn rouse_tethers(&mut self, chosen: impl Fn(SpringId, &Tether<AnyDim>) -> bool) {
        let tethers = self.model.tethers.iter().filter(|(id, tied)| chosen(*id, &tied.tether));
        Vec::from_iter(tethers.map(|(_, tied)| tied.tether.ball)).into_iter().for_each(|ball| self.model.rouse(ball));
    }

    /// Removes them.
    pub fn remove_tethers(&mut self, chosen: impl Fn(SpringId, &Tether<AnyDim>) -> bool) {
        self.rouse_tethers(&chosen);
        let kept = Vec::from_iter(self.model.tethers.iter().map(|(id, tied)| !chosen(id, &tied.tether)));
        self.model.tethers.keep(&kept);
        self.edited |= kept.contains(&false);
    }

    fn tether(&self, tied: &Tied) -> Tether<AnyDim> {
        Tether { point: self.model.tether_point(tied, self.model.time).0, ..tied.tether }
    }
}

impl<D: Dimension> World<D> {
    /// Joins a ball to an obstacle. It is removed with either, or by [`remove_spring`](Self::remove_spring).
    pub fn add_tether(&mut self, tether: Tether<D>) -> Result<SpringId> {
        self.core.add_tether(tether.cast())
    }

    /// All tethers as they are now, in id order. They are not among the [`springs`](Self::springs).
    pub fn tethers(&self) -> impl ExactSizeIterator<Item = (SpringId, Tether<D>)> + '_ {
        self.core.model.tethers.iter().map(|(id, tied)| (id, self.core.tether(tied).cast()))
    }
}
