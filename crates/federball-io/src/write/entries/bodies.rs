//! The entry that makes a soft body as it is now.

use federball::{AnyWorld, BallId, BodyId, Spring, SpringId};

use super::original::{Made, Original};
use super::touched::Present;
use crate::tree::{self, Table};
use crate::write::things;

/// The body's own entry, or that with the mass, springs and pins that the body has been given since.
pub(super) fn entry(made: &Made, original: &Original, present: Present<'_>) -> Option<Table> {
    let balls = &original.world.body(BodyId(made.ids.start)).ok()?.balls;
    let own_springs = original.springs.first().map_or(usize::MAX, |first| first.ids.start as usize);
    let springs =
        original.world.springs().take(own_springs).filter(|(_, it)| balls.binary_search(&it.balls[0]).is_ok());
    let body = Body { kind: made.kind, balls, springs: springs.map(|(id, _)| id).collect(), original, present };
    Some(made.keys.clone())
        .filter(|keys| body.is_made_by(keys))
        .or_else(|| body.adjusted(made.keys.clone()).filter(|keys| body.is_made_by(keys)))
}

struct Body<'a> {
    kind: &'static str,
    balls: &'a [BallId],
    springs: Vec<SpringId>,
    original: &'a Original,
    present: Present<'a>,
}

impl Body<'_> {
    /// A world with only this body.
    fn alone(&self, keys: &Table) -> Option<AnyWorld> {
        let mut world = self.original.empty.clone();
        tree::add_to(&mut world, &Table::default().with(self.kind, keys.clone())).ok().map(|()| world)
    }

    fn is_made_by(&self, keys: &Table) -> bool {
        let Some(alone) = self.alone(keys) else { return false };
        let has_ball = |(&id, &own)| alone.ball(own).is_ok_and(|made| self.present.has_ball(id, made));
        let has_spring = |(&id, (_, made)): (&SpringId, (SpringId, &Spring))| {
            let mut made = *made;
            made.balls = made.balls.map(|own| self.balls[own.0 as usize]);
            self.present.has_spring(id, made)
        };
        (alone.ball_ids().len(), alone.springs().len()) == (self.balls.len(), self.springs.len())
            && self.balls.iter().zip(alone.ball_ids()).all(has_ball)
            && self.springs.iter().zip(alone.springs()).all(has_spring)
    }

    /// Each spring's stiffness is in proportion to `stiffness`, and its damping to `damping_ratio`, so a trial with 1
    /// for each shows what they have to be.
    fn adjusted(&self, keys: Table) -> Option<Table> {
        let (world, start) = (self.present.world, &self.original.world);
        let now = world.spring(*self.springs.first()?).ok()?;
        let balls = self.balls.iter().map(|&id| world.ball(id).ok().zip(start.ball(id).ok()));
        let balls = balls.collect::<Option<Vec<_>>>()?;
        let pins = Vec::from_iter(balls.iter().filter(|(now, _)| now.pinned).map(|(_, made)| made.position));
        let mass: f64 = balls.iter().filter_map(|(now, _)| now.mass).map(f64::from).sum();
        let mut keys = keys.replacing("mass", mass as f32).replacing("damping", None::<f32>);
        if balls.iter().any(|(now, made)| now.pinned != made.pinned) {
            keys = keys.replacing("pin", things::points(&pins, world.dimensions()));
        }
        let shared = things::spring(&now).fields.into_iter();
        for field in shared.filter(|field| matches!(&*field.key, "law" | "drag" | "stabilization")) {
            keys.fields.retain(|old| old.key != field.key);
            keys.fields.push(field);
        }
        let first_spring = |keys: &Table| self.alone(keys)?.spring(SpringId(0)).ok();
        let keys = keys.replacing("stiffness", 1.0).replacing("damping_ratio", 1.0);
        let stiffness = now.stiffness / first_spring(&keys)?.stiffness;
        let keys = keys.replacing("stiffness", stiffness);
        let critical = first_spring(&keys)?.damping;
        Some(keys.replacing("damping_ratio", if critical > 0.0 { now.damping / critical } else { 0.0 }))
    }
}
