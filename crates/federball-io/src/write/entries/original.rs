//! The entries of a scene, and what each of them makes.

use std::ops::Range;

use federball::internals::State;
use federball::{AnyWorld, BallId};

use crate::grammar::{Entry, keys};
use crate::read::{self, Repeat};
use crate::tree::{self, Origin, Table};
use crate::{Scene, text};

/// One `[[kind]]`.
pub(super) struct Made {
    pub kind: &'static str,
    pub keys: Table,
    /// Of its obstacles, its balls, its soft body or its spring.
    pub ids: Range<u32>,
}

impl Made {
    pub(super) fn balls(&self) -> impl Iterator<Item = BallId> + use<> {
        self.ids.clone().map(BallId)
    }
}

pub(super) struct Original {
    /// Only the settings and materials, as they are now.
    pub empty: AnyWorld,
    /// What the entries make of that.
    pub world: AnyWorld,
    pub state: State,
    pub obstacles: Vec<Made>,
    pub balls: Vec<Made>,
    pub bodies: Vec<Made>,
    pub springs: Vec<Made>,
    pub fills: Vec<Table>,
    pub fill_balls: Range<u32>,
    pub emitters: Vec<Table>,
}

impl Original {
    /// The entries of `scene` under the settings of the text `head`.
    pub(super) fn new(head: &str, scene: &str) -> Option<Self> {
        let mut contents = tree::parse(&text::with_plain_lines(scene)).ok()?;
        contents.fields.retain(|field| !keys::SETTINGS.iter().any(|key| key.name == field.key));
        let empty = Scene::parse(head).ok()?.world;
        let mut world = empty.clone();
        tree::add_to(&mut world, &contents).ok().filter(|()| world.tethers().len() == 0)?;

        let root = Entry::root(&contents, Origin::Tree);
        let of_kind = |kind: &'static str| root.tables(kind).map(move |entry| (kind, entry));
        let tables = |kind| root.tables(kind).map(|entry| entry.keys_and_values().clone()).collect();
        let balls = numbered(0, of_kind("ball"));
        let first_spring = world.springs().len() - root.tables("spring").count();
        let bodies = numbered(0, ["jelly", "cloth", "balloon", "rope"].into_iter().flat_map(of_kind));
        // The balls of a `[[body]]`, which comes after these, are `[[ball]]` entries.
        let body_balls: usize = world.bodies().take(bodies.len()).map(|(_, body)| body.balls.len()).sum();
        let first_fill_ball = balls.last().map_or(0, |made| made.ids.end) + body_balls as u32;
        Some(Self {
            obstacles: numbered(0, read::obstacle_entries(&root)),
            balls,
            bodies,
            springs: numbered(first_spring as u32, of_kind("spring")),
            fills: tables("fill"),
            fill_balls: first_fill_ball..world.ball_ids().len() as u32,
            emitters: tables("emitter"),
            state: State::of(&world),
            empty,
            world,
        })
    }

    /// The balls that are made together with this one, and so are kept or listed together. Those of fills are not.
    pub(super) fn siblings(&self, ball: BallId) -> Vec<BallId> {
        let entry = self.balls.partition_point(|made| made.ids.end <= ball.0);
        if let Some(made) = self.balls.get(entry) {
            return made.balls().collect();
        }
        let body = self.state.balls.items.get(ball.0 as usize).and_then(|(_, record)| record.body);
        body.and_then(|id| self.world.body(id).ok()).map_or_else(Vec::new, |body| body.balls.clone())
    }
}

/// Gives the entries their ids, in the order in which the reader does.
fn numbered<'a>(mut next: u32, entries: impl IntoIterator<Item = (&'static str, Entry<'a>)>) -> Vec<Made> {
    let made = entries.into_iter().map(|(kind, entry)| {
        let ids = next..next + Repeat::of(&entry).copies() as u32;
        next = ids.end;
        Made { kind, keys: entry.keys_and_values().clone(), ids }
    });
    made.collect()
}
