use super::{Core, World};
use crate::math::Vector;
use crate::model::{Model, check};
use crate::{AnyDim, Ball, BallId, Body, BodyId, BodyKind, Dimension, Result};

impl Model {
    /// Pairs of balls that join all of each rigid body in a chain.
    pub fn rigid_links(&self) -> impl Iterator<Item = [BallId; 2]> {
        let rigid = self.bodies.items.iter().filter(|body| body.rigid);
        rigid.flat_map(|body| body.balls.windows(2)).map(|pair| [pair[0], pair[1]])
    }

    /// The indices of the balls of the rigid body that a ball is part of, or else its own.
    pub fn rigid_fellows(&self, index: usize) -> Vec<usize> {
        let body = self.balls.bodies[index].and_then(|body| self.bodies.get(body).ok()).filter(|body| body.rigid);
        body.map_or_else(|| vec![index], |body| body.balls.iter().map(|&ball| self.index_of(ball)).collect())
    }

    /// Pins all of a ball's rigid body to its velocity, or frees all, as the ball is.
    pub fn pin_fellows(&mut self, index: usize) {
        let lead = self.balls.get(index);
        for fellow in self.rigid_fellows(index) {
            let ball = self.balls.get(fellow).pinned(lead.pinned).velocity(lead.velocity);
            self.balls.set(fellow, &ball, self.balls.masses[fellow]);
            self.balls.rouse(fellow);
        }
    }

    /// Tells the balls of a new rigid body that they are part of one.
    pub fn mark_rigid(&mut self, id: BodyId) -> Result<()> {
        let indices = Vec::from_iter(self.bodies.get(id)?.balls.iter().map(|&ball| self.index_of(ball)));
        for &index in &indices {
            self.balls.bodies[index] = Some(id);
            self.balls.table.items[index].is_rigid = true;
        }
        if let Some(&pinned) = indices.iter().find(|&&index| self.balls.table.items[index].pinned) {
            self.pin_fellows(pinned);
        }
        Ok(())
    }
}

impl Core {
    pub fn add_clump(&mut self, ids: &[BallId]) -> Result<BodyId> {
        let model = &mut self.model;
        let mut balls = ids.to_vec();
        balls.sort_unstable();
        if balls.is_empty() || balls.windows(2).any(|pair| pair[0] == pair[1]) {
            return check::invalid("balls", "must name at least one ball, and each only once");
        }
        let indices = balls.iter().map(|&ball| model.balls.table.index(ball)).collect::<Result<Vec<_>>>()?;
        if let Some(place) = indices.iter().position(|&index| model.balls.bodies[index].is_some()) {
            return check::invalid("balls", format!("names ball {}, which is part of a body already", balls[place]));
        }
        let is_member = |ball: &BallId| balls.binary_search(ball).is_ok();
        if model.hinge_links().any(|ends| ends.iter().all(is_member)) {
            return check::invalid("balls", "names two that a hinge joins");
        }
        let anchors = model.anchors();
        let id = model.bodies.push(Body {
            kind: BodyKind::Clump,
            rigid: true,
            balls,
            skin: Vec::new(),
            cells: Vec::new(),
            gas: 0.0,
            bending_stiffness: 0.0,
            neighbor_distance: 0.0,
            color: None,
        })?;
        model.mark_rigid(id)?;
        let state = model.body_state(model.bodies.get(id)?);
        let [center, velocity, spin] = [state.center, state.velocity, state.angular_velocity].map(Vector);
        for index in indices {
            let balls = &mut model.balls;
            let position = balls.positions.get(index);
            let ball = balls.get(index).velocity((velocity + spin.cross(position - center)).0).angular_velocity(spin.0);
            if !ball.pinned {
                balls.set(index, &ball, balls.masses[index]);
            }
            balls.table.items[index].rest = position;
            balls.rouse(index);
        }
        model.remount(anchors);
        self.edited = true;
        Ok(id)
    }

    /// Adds balls as one clump, or none of them.
    pub fn add_fused(&mut self, balls: &[Ball<AnyDim>]) -> Result<Vec<BallId>> {
        self.admit_all(balls)?;
        let ids = balls.iter().map(|ball| self.add_ball(ball)).collect::<Result<Vec<_>>>()?;
        self.add_clump(&ids).map(|_| ids)
    }

    /// Checks that these balls could be added together.
    pub fn admit_all(&mut self, balls: &[Ball<AnyDim>]) -> Result<()> {
        self.model.balls.table.room_for(balls.len(), "balls", self.model.capacity.balls)?;
        let sizes = balls.iter().map(|ball| Ok((ball.radius, self.weigh(ball)?))).collect::<Result<Vec<_>>>()?;
        self.model.balls.admit(sizes.into_iter(), None)
    }
}

impl<D: Dimension> World<D> {
    /// Fuses free balls into one rigid body, which starts with their momentum and angular momentum. They may overlap,
    /// and its mass and inertia are the sums of theirs.
    ///
    /// Moving one of its balls reshapes it. A velocity or an impulse that one is given is shared in the next step, and
    /// pinning one pins all.
    ///
    /// ```
    /// use federball::{Ball, World2};
    ///
    /// let mut world = World2::new();
    /// let ends = [world.add_ball(Ball::new([0.0, 1.0], 0.1))?, world.add_ball(Ball::new([0.15, 1.0], 0.1))?];
    /// world.add_clump(&ends)?;
    /// # Ok::<(), federball::Error>(())
    /// ```
    pub fn add_clump(&mut self, balls: &[BallId]) -> Result<BodyId> {
        self.core.add_clump(balls)
    }
}
