//! Bodies that are spelled out ball by ball, as a saved world has them.

use federball::internals::{BodyRecord, State};
use federball::{BallId, BodyId, BodyKind, Cell};

use super::{Reader, Vector};
use crate::Result;
use crate::grammar::{Entry, color};

impl Reader<'_> {
    pub(super) fn add_listed_bodies(&mut self, root: &Entry<'_>) -> Result<()> {
        let Some(first) = root.tables("body").next() else { return Ok(()) };
        let mut state = State::of(self.world);
        for entry in root.tables("body") {
            let (id, body) = (state.bodies.next_id, record(&entry, state.dimensions)?);
            let rest: Option<Vec<Vector>> = entry.get("rest");
            if rest.as_ref().is_some_and(|rest| rest.len() != body.balls.len()) {
                return Err(entry.error("rest", "`rest` must hold one point for each of `balls`"));
            }
            for (place, &ball) in body.balls.iter().enumerate() {
                let (_, member) = &mut state.balls.items[entry.check(self.world.ball_index(ball))?];
                if member.body.replace(BodyId(id)).is_some() {
                    return Err(entry.error("balls", format!("`balls`: ball {ball} is part of another body")));
                }
                member.rest = rest.as_ref().map_or(member.ball.position, |rest| rest[place]);
            }
            state.bodies.items.push((id, body));
            state.bodies.next_id = id.saturating_add(1);
        }
        // No edit makes a body of balls that are already there, so the world is made anew. This wakes every ball.
        let mut world = first.check(state.into_world())?;
        if world.threads() != self.world.threads() {
            first.check(world.set_threads(self.world.threads()))?;
        }
        world.set_capacity(self.world.capacity());
        *self.world = world;
        Ok(())
    }
}

fn record(entry: &Entry<'_>, dimensions: usize) -> Result<BodyRecord> {
    let balls: Vec<u32> = entry.or_zero("balls");
    if balls.is_empty() || !balls.is_sorted_by(|a, b| a < b) {
        return Err(entry.error("balls", "`balls` must hold ids in ascending order, each once"));
    }
    let skin = parts(entry, "skin", dimensions, &balls)?;
    let corners = parts(entry, "cells", dimensions + 1, &balls)?;
    let volumes: Vec<f32> = entry.or_zero("rest_volumes");
    if volumes.len() != corners.len() {
        return Err(entry.error("rest_volumes", "`rest_volumes` must hold one number for each of `cells`"));
    }
    if let Some(key) =
        ["gas", "bending_stiffness", "neighbor_distance"].into_iter().find(|key| entry.or_zero::<f32>(key) < 0.0)
    {
        return Err(entry.error(key, format!("`{key}` must be at least 0")));
    }
    Ok(BodyRecord {
        kind: match entry.get("kind") {
            Some("rope") => BodyKind::Rope,
            Some("cloth") => BodyKind::Cloth,
            Some("balloon") => BodyKind::Balloon,
            Some("clump") => BodyKind::Clump,
            _ => BodyKind::Jelly,
        },
        rigid: entry.get("rigid").unwrap_or(entry.get("kind") == Some("clump")),
        balls: balls.into_iter().map(BallId).collect(),
        skin,
        cells: corners.into_iter().zip(volumes).map(|(balls, rest_volume)| Cell { balls, rest_volume }).collect(),
        gas: entry.or_zero("gas"),
        bending_stiffness: entry.or_zero("bending_stiffness"),
        neighbor_distance: entry.or_zero("neighbor_distance"),
        color: entry.get("color").and_then(color),
    })
}

/// Faces or cells of `corners` balls each. In 2D the last corner is repeated, as the engine has it.
fn parts<const N: usize>(entry: &Entry<'_>, key: &str, corners: usize, own: &[u32]) -> Result<Vec<[BallId; N]>> {
    let part = |ids: Vec<u32>| {
        let is_own_and_new = |(place, id)| own.binary_search(id).is_ok() && !ids[..place].contains(id);
        if ids.len() == corners && ids.iter().enumerate().all(is_own_and_new) {
            return Ok(std::array::from_fn(|corner| BallId(ids[corner.min(corners - 1)])));
        }
        Err(entry.error(key, format!("each of `{key}` must hold {corners} different ids from `balls`")))
    };
    entry.or_zero::<Vec<Vec<u32>>>(key).into_iter().map(part).collect()
}
