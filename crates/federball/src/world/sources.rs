use super::{Core, World};
use crate::math::Random;
use crate::model::check;
use crate::model::sources::EmitterProgress;
use crate::{AnyDim, Attractor, AttractorId, Ball, Dimension, Emitter, EmitterId, Flow, Result, Sink, SinkId};

impl Core {
    pub fn check_emitter(&self, emitter: Emitter<AnyDim>) -> Result<Emitter<AnyDim>> {
        self.model.material(emitter.material)?;
        emitter.check(self.model.dimensions).map(|()| emitter)
    }

    /// Also checks that its balls could be added now. A later edit may change that, so a snapshot is not held to it.
    fn admit_emitter(&mut self, emitter: Emitter<AnyDim>) -> Result<Emitter<AnyDim>> {
        let emitter = self.check_emitter(emitter)?;
        let balls = emitter.radius.into_iter().flat_map(|radius| {
            let ball = Ball::new(emitter.position, radius).material(emitter.material);
            emitter
                .clump
                .map_or(vec![ball], |clump| clump.in_place_of(ball, &mut Random::new(0, 0), self.model.dimensions))
        });
        let sizes = balls.map(|ball| Ok((ball.radius, self.weigh(&ball)?))).collect::<Result<Vec<_>>>()?;
        self.model.balls.admit(sizes.into_iter(), None).map(|()| emitter)
    }

    pub fn check_sink(&self, sink: Sink<AnyDim>) -> Result<Sink<AnyDim>> {
        check::corners(sink.min, sink.max, self.model.dimensions).map(|()| sink)
    }
}

impl<D: Dimension> World<D> {
    /// Adds an attractor.
    pub fn add_attractor(&mut self, attractor: Attractor<D>) -> Result<AttractorId> {
        attractor.cast::<AnyDim>().check(self.dimensions())?;
        self.core.disturbed = true;
        self.core.model.attractors.push(attractor.cast())
    }

    /// One attractor.
    pub fn attractor(&self, id: AttractorId) -> Result<Attractor<D>> {
        Ok(self.core.model.attractors.get(id)?.cast())
    }

    /// All attractors, in id order.
    pub fn attractors(&self) -> impl ExactSizeIterator<Item = (AttractorId, Attractor<D>)> + '_ {
        self.core.model.attractors.iter().map(|(id, attractor)| (id, attractor.cast()))
    }

    /// Replaces an attractor.
    pub fn set_attractor(&mut self, id: AttractorId, attractor: Attractor<D>) -> Result<()> {
        attractor.cast::<AnyDim>().check(self.dimensions())?;
        *self.core.model.attractors.get_mut(id)? = attractor.cast();
        self.core.disturbed = true;
        Ok(())
    }

    /// Removes an attractor.
    pub fn remove_attractor(&mut self, id: AttractorId) -> Result<()> {
        self.core.model.attractors.remove(id)?;
        self.core.disturbed = true;
        Ok(())
    }

    /// Adds an emitter.
    pub fn add_emitter(&mut self, emitter: Emitter<D>) -> Result<EmitterId> {
        let emitter = self.core.admit_emitter(emitter.cast())?;
        self.core.model.emitters.push((emitter, EmitterProgress::default()))
    }

    /// One emitter.
    pub fn emitter(&self, id: EmitterId) -> Result<Emitter<D>> {
        Ok(self.core.model.emitters.get(id)?.0.cast())
    }

    /// All emitters, in id order.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = (EmitterId, Emitter<D>)> + '_ {
        self.core.model.emitters.iter().map(|(id, (emitter, _))| (id, emitter.cast()))
    }

    /// Replaces an emitter. The balls that it has added still go towards its `count`.
    pub fn set_emitter(&mut self, id: EmitterId, emitter: Emitter<D>) -> Result<()> {
        self.core.model.emitters.get_mut(id)?.0 = self.core.admit_emitter(emitter.cast())?;
        Ok(())
    }

    /// Removes an emitter. Its balls stay.
    pub fn remove_emitter(&mut self, id: EmitterId) -> Result<()> {
        self.core.model.emitters.remove(id).map(drop)
    }

    /// Adds a sink.
    pub fn add_sink(&mut self, sink: Sink<D>) -> Result<SinkId> {
        let sink = self.core.check_sink(sink.cast())?;
        self.core.model.sinks.push((sink, Flow::default()))
    }

    /// One sink.
    pub fn sink(&self, id: SinkId) -> Result<Sink<D>> {
        Ok(self.core.model.sinks.get(id)?.0.cast())
    }

    /// All sinks, in id order.
    pub fn sinks(&self) -> impl ExactSizeIterator<Item = (SinkId, Sink<D>)> + '_ {
        self.core.model.sinks.iter().map(|(id, (sink, _))| (id, sink.cast()))
    }

    /// Moves or resizes a sink.
    pub fn set_sink(&mut self, id: SinkId, sink: Sink<D>) -> Result<()> {
        self.core.model.sinks.get_mut(id)?.0 = self.core.check_sink(sink.cast())?;
        Ok(())
    }

    /// Removes a sink.
    pub fn remove_sink(&mut self, id: SinkId) -> Result<()> {
        self.core.model.sinks.remove(id).map(drop)
    }

    /// All that a sink has removed so far.
    pub fn sink_flow(&self, id: SinkId) -> Result<Flow> {
        Ok(self.core.model.sinks.get(id)?.1)
    }
}
