use std::iter::once;

use rustc_hash::FxHashSet;

use super::{Core, World};
use crate::math::{Vec3, Vector};
use crate::model::balls::Sleep;
use crate::model::{check, inward};
use crate::solver::tuning::ISLAND_GAP;
use crate::{AnyDim, Ball, BallId, BodyId, Color, Dimension, Result, limits};

impl Core {
    /// Checks a ball and returns its mass.
    pub fn weigh(&self, ball: &Ball<AnyDim>) -> Result<f32> {
        ball.check(self.model.dimensions, self.model.material(ball.material)?.density)
    }

    pub fn add_ball(&mut self, ball: &Ball<AnyDim>) -> Result<BallId> {
        let mass = self.weigh(ball)?;
        self.model.balls.table.room_for(1, "balls", self.model.capacity.balls)?;
        self.model.balls.admit(once((ball.radius, mass)), None)?;
        self.edited = true;
        let id = self.model.balls.push(ball, mass, None)?;
        self.stir_around(self.model.balls.len() - 1);
        Ok(id)
    }

    fn set_ball(&mut self, id: BallId, ball: &Ball<AnyDim>) -> Result<()> {
        let (index, mass) = (self.model.balls.table.index(id)?, self.weigh(ball)?);
        self.model.balls.admit(once((ball.radius, mass)), Some(index))?;
        let (old, was_at) = (self.model.balls.get(index), self.model.balls.bounds(index));
        let (mut ball, was_driven) = (*ball, self.model.balls.table.items[index].is_driven);
        if ball.pinned && !old.pinned {
            // Pinning stops the motion that the ball had.
            let stopped = |own, old| if own == old { [0.0; 3] } else { own };
            ball.velocity = stopped(ball.velocity, old.velocity);
            ball.angular_velocity = stopped(ball.angular_velocity, old.angular_velocity);
        }
        self.model.balls.set(index, &ball, mass);
        let new = self.model.balls.get(index);
        if (old.position, old.radius) != (new.position, new.radius) {
            self.model.note_move(index);
        }
        let is_repinned = old.pinned != new.pinned || new.pinned && old.velocity != new.velocity;
        if is_repinned && self.model.balls.table.items[index].is_rigid {
            self.model.pin_fellows(index);
            self.model.rigid_fellows(index).into_iter().for_each(|fellow| self.stir(self.model.balls.bounds(fellow)));
        }
        let relabelled = Ball { color: new.color, rotation: new.rotation, user_data: new.user_data, ..old };
        self.edited |= was_driven != self.model.balls.table.items[index].is_driven;
        if relabelled != new {
            self.model.balls.rouse(index);
        }
        if relabelled.velocity(new.velocity).angular_velocity(new.angular_velocity) != new {
            self.edited = true;
            if old.pinned || self.model.balls.table.items[index].sleep != Sleep::Awake {
                self.stir(was_at.widened(ISLAND_GAP * old.radius));
            }
            self.stir_around(index);
            if old.pinned && self.report.sleeping > 0 {
                self.rouse_partners(|ball, _| ball == id);
            }
        }
        Ok(())
    }

    pub fn remove_balls(&mut self, ids: &[BallId]) -> Result<()> {
        let mut kept = vec![true; self.model.balls.len()];
        for &id in ids {
            kept[self.model.balls.table.index(id)?] = false;
        }
        for &id in ids {
            self.stir_around(self.model.index_of(id));
            self.model.rouse(id);
        }
        let model = &self.model;
        let stays = |id: &BallId| kept[model.index_of(*id)];
        let springs_kept: Vec<bool> =
            model.springs.items.iter().map(|joined| joined.spring.balls.iter().all(stays)).collect();
        self.keep_springs(&springs_kept);
        self.remove_hinges(|model, hinged| !hinged.balls.iter().all(|&ball| kept[model.index_of(ball)]));
        let anchors = self.model.anchors();
        if !self.model.tethers.is_empty() {
            let gone: FxHashSet<BallId> = ids.iter().copied().collect();
            self.remove_tethers(|_, tether| gone.contains(&tether.ball));
        }
        let model = &mut self.model;
        let table = &model.balls.table;
        let stays = |id: &BallId| table.find(*id).is_some_and(|index| kept[index]);
        let mut unbalanced = Vec::new();
        for body in model.bodies.items.iter_mut().filter(|body| !body.balls.iter().all(stays)) {
            body.balls.retain(stays);
            body.keep_parts(|corners| corners.iter().all(stays));
            unbalanced.extend(body.balls.first().filter(|_| body.rigid));
        }
        let bodies_kept: Vec<bool> = model.bodies.items.iter().map(|body| !body.balls.is_empty()).collect();
        model.bodies.keep(&bodies_kept);
        model.forces.retain(|(ball, _)| stays(ball));
        model.torques.retain(|(ball, _)| stays(ball));
        model.grabs.retain(|grab| stays(&grab.ball));
        model.balls.keep(&kept);
        model.remount(anchors);
        unbalanced.into_iter().for_each(|ball| model.rouse(ball));
        model.whereabouts.balls.clear();
        model.whereabouts.bodies.clear();
        self.edited |= !ids.is_empty();
        Ok(())
    }
}

impl<D: Dimension> World<D> {
    /// Adds a ball. If it overlaps others, they ease apart.
    pub fn add_ball(&mut self, ball: Ball<D>) -> Result<BallId> {
        self.core.add_ball(&ball.cast())
    }

    /// One ball as it is now.
    pub fn ball(&self, id: BallId) -> Result<Ball<D>> {
        Ok(self.core.model.balls.get(self.ball_index(id)?).cast())
    }

    /// Replaces a ball's fields. Its springs and its body stay.
    pub fn set_ball(&mut self, id: BallId, ball: Ball<D>) -> Result<()> {
        self.core.set_ball(id, &ball.cast())
    }

    /// Removes a ball, with its springs and hinges.
    pub fn remove_ball(&mut self, id: BallId) -> Result<()> {
        self.remove_balls(&[id])
    }

    /// Removes many balls and their springs, in the time that one takes.
    pub fn remove_balls(&mut self, ids: &[BallId]) -> Result<()> {
        self.core.remove_balls(ids)
    }

    /// Puts a ball's centre somewhere else, with all of its rigid body. Nothing on the way is pushed.
    pub fn set_position(&mut self, id: BallId, position: D::Vector) -> Result<()> {
        let (index, position) = (self.ball_index(id)?, self.checked("position", position)?);
        let balls = &self.core.model.balls;
        let moved = self.core.model.rigid_fellows(index).into_iter().map(|fellow| {
            let place = position + (balls.positions.get(fellow) - balls.positions.get(index));
            check::vector("position", place.0, self.dimensions())?;
            Ok((balls.table.ids[fellow], Ball { position: place.0, ..balls.get(fellow) }))
        });
        moved.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|(id, ball)| self.core.set_ball(id, &ball))
    }

    /// Sets a ball's velocity, in lengths a second. All of its rigid body changes by as much, and so keeps its spin.
    pub fn set_velocity(&mut self, id: BallId, velocity: D::Vector) -> Result<()> {
        let (index, velocity) = (self.ball_index(id)?, self.checked("velocity", velocity)?);
        let balls = &self.core.model.balls;
        let changed = self.core.model.rigid_fellows(index).into_iter().map(|fellow| {
            let own = velocity + (balls.velocities.get(fellow) - balls.velocities.get(index));
            check::vector("velocity", own.0, self.dimensions())?;
            Ok((balls.table.ids[fellow], balls.get(fellow).velocity(own.0)))
        });
        changed.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|(id, ball)| self.core.set_ball(id, &ball))
    }

    /// Wakes a ball and those around it at the start of the next step.
    pub fn wake(&mut self, id: BallId) -> Result<()> {
        self.core.model.balls.rouse(self.core.model.balls.table.index(id)?);
        Ok(())
    }

    /// Pins a ball where it is, or frees it.
    pub fn pin(&mut self, id: BallId, pinned: bool) -> Result<()> {
        self.set_ball(id, self.ball(id)?.pinned(pinned))
    }

    /// Pushes a ball's centre throughout the next step, with a force in mass · length a second². Forces add up.
    pub fn apply_force(&mut self, id: BallId, force: D::Vector) -> Result<()> {
        let (index, force) = (self.ball_index(id)?, inward::<D>(force));
        check::vector_within("force", force.0, self.dimensions(), limits::STRENGTH)?;
        if force != Vec3::ZERO {
            self.core.model.forces.push((id, force));
            self.core.model.balls.rouse(index);
        }
        Ok(())
    }

    /// Turns a ball or its rigid body throughout the next step, with a torque in force · length. Torques add up.
    pub fn apply_torque(&mut self, id: BallId, torque: D::Spin) -> Result<()> {
        let (index, torque) = (self.ball_index(id)?, Vector(D::spin_to_xyz(torque)));
        check::spin_within("torque", torque.0, self.dimensions(), limits::STRENGTH)?;
        if !self.core.model.balls.can_spin(index) {
            return check::invalid("torque", "needs a ball that spins: no mass point, and none of a soft body");
        }
        if torque != Vec3::ZERO {
            self.core.model.torques.push((id, torque));
            self.core.model.balls.rouse(index);
        }
        Ok(())
    }

    /// Changes a ball's momentum at once, by an impulse in mass · length a second.
    pub fn apply_impulse(&mut self, id: BallId, impulse: D::Vector) -> Result<()> {
        let (index, impulse, dimensions) = (self.ball_index(id)?, inward::<D>(impulse), self.dimensions());
        let balls = &mut self.core.model.balls;
        check::vector_within("impulse", impulse.0, dimensions, limits::MAGNITUDE * balls.masses[index])?;
        if impulse != Vec3::ZERO {
            let velocity = balls.velocities.get(index) + impulse * balls.inverse_mass(index);
            check::vector("velocity", velocity.0, dimensions)?;
            balls.velocities.set(index, velocity);
            balls.rouse(index);
        }
        Ok(())
    }

    /// Whether a ball sleeps: it rests, and costs no time until something disturbs it.
    pub fn is_asleep(&self, id: BallId) -> Result<bool> {
        Ok(self.core.model.balls.table.get(id)?.sleep == Sleep::Asleep && !self.core.disturbed)
    }

    /// A ball's place in [`ball_ids`](Self::ball_ids) and the other slices, until a ball is removed.
    pub fn ball_index(&self, id: BallId) -> Result<usize> {
        self.core.model.balls.table.index(id)
    }

    /// The ids of all balls, ascending. The other slices are in the same order.
    pub fn ball_ids(&self) -> &[BallId] {
        &self.core.model.balls.table.ids
    }

    /// The centres of all balls.
    pub fn positions(&self) -> &[D::Vector] {
        D::vectors(&self.core.model.balls.positions.numbers)
    }

    /// The velocities of all balls in lengths a second, at the same instant as the positions.
    pub fn velocities(&self) -> &[D::Vector] {
        D::vectors(&self.core.model.balls.velocities.numbers)
    }

    /// The angular velocities of all balls, in radians a second.
    pub fn angular_velocities(&self) -> &[D::Spin] {
        D::spins(&self.core.model.balls.spins.numbers)
    }

    /// The radii of all balls, as lengths.
    pub fn radii(&self) -> &[f32] {
        &self.core.model.balls.radii
    }

    /// The masses of all balls.
    pub fn masses(&self) -> &[f32] {
        &self.core.model.balls.masses
    }

    /// The colours of all balls; `None` where pictures are to choose one.
    pub fn colors(&self) -> &[Option<Color>] {
        &self.core.model.balls.colors
    }

    /// The body that each ball belongs to; `None` for a free ball.
    pub fn ball_bodies(&self) -> &[Option<BodyId>] {
        &self.core.model.balls.bodies
    }
}
