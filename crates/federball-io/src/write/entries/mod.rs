//! A world that was built on a scene, as text in which what is untouched stands as the entries that made it.

mod bodies;
mod original;
mod touched;

use std::collections::HashMap;

use federball::internals::State;
use federball::{AnyWorld, BallId, EmitterId, ObstacleId, SpringId};
use original::{Made, Original};
use touched::Touched;

use super::contents::Writer;
use super::{settings, things};
use crate::Scene;
use crate::tree::{Document, Table, Value};

/// What becomes of things that only the passing of time has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    /// They count as touched, so the text gives the same world.
    Kept,
    /// They start over.
    Undone,
}

/// `None` if `original` cannot stand for any of the world: it names files, or lists soft bodies ball by ball. So
/// it is with springs to obstacles, whose ids the entries would not keep.
pub(crate) fn text(scene: &Scene, original: &str, motion: Motion) -> Option<String> {
    if scene.world.tethers().len() > 0 {
        return None;
    }
    let mut head = Document::default();
    settings::write(&mut head, scene);
    let original = Original::new(&head.text, original)?;
    let (world, state) = (&scene.world, &State::of(&scene.world));
    let attempt = |touched: &Touched<'_>| {
        let mut out = Document { text: head.text.clone() };
        Composer::new(&mut out, &original, touched, world, state).write();
        let again = Scene::parse(&out.text).ok()?.world;
        (motion == Motion::Undone || sorted_balls(&again) == sorted_balls(world)).then_some(out.text)
    };
    let mut touched = Touched::find(&original, world, state, motion);
    attempt(&touched).or_else(|| {
        // A fill makes way for what was built, so it may come out differently, or no longer fit.
        touched.include_fills();
        attempt(&touched)
    })
}

/// The places and sizes of all balls, whatever their ids.
fn sorted_balls(world: &AnyWorld) -> Vec<([u32; 3], u32)> {
    let balls = world.positions().iter().zip(world.radii());
    let mut bits = Vec::from_iter(balls.map(|(position, radius)| (position.map(f32::to_bits), radius.to_bits())));
    bits.sort_unstable();
    bits
}

struct Composer<'a> {
    out: &'a mut Document,
    original: &'a Original,
    touched: &'a Touched<'a>,
    world: &'a AnyWorld,
    state: &'a State,
    /// The ids that the text gives to the balls of its `[[ball]]` entries.
    new_ids: HashMap<BallId, u32>,
}

impl<'a> Composer<'a> {
    fn new(
        out: &'a mut Document,
        original: &'a Original,
        touched: &'a Touched<'a>,
        world: &'a AnyWorld,
        state: &'a State,
    ) -> Self {
        let kept = original.balls.iter().flat_map(Made::balls).filter(|&ball| !touched.has(ball));
        let listed = world.ball_ids().iter().copied().filter(|&ball| touched.has(ball));
        let new_ids = kept.chain(listed).zip(0..).collect();
        Self { out, original, touched, world, state, new_ids }
    }

    /// The scene's own entries come first, and the long lists last.
    fn write(&mut self) {
        let Self { original, touched, world, state, .. } = *self;
        let new_ids = self.new_ids.clone();
        let writer = Writer { world, state, new_id: &|ball| new_ids.get(&ball).copied().unwrap_or_default() };
        self.scenery(&writer);
        for made in original.balls.iter().filter(|made| !made.balls().any(|ball| touched.has(ball))) {
            self.out.entry(made.kind, &made.keys);
        }
        for (kind, keys) in touched.kept_bodies() {
            self.out.entry(kind, keys);
        }
        for keys in original.fills.iter().filter(|_| touched.keeps_fills) {
            self.out.entry("fill", keys);
        }
        for made in original.springs.iter().filter(|made| touched.keeps_spring(SpringId(made.ids.start))) {
            let ends = original.world.spring(SpringId(made.ids.start)).map(|spring| self.ends(spring.balls));
            self.out.entry("spring", &made.keys.clone().replacing("balls", ends.ok()));
        }

        for (_, record) in state.balls.items.iter().filter(|(id, _)| touched.has(BallId(*id))) {
            self.out.entry("ball", &things::ball(world, &record.ball));
        }
        for (_, (spring, _)) in state.springs.items.iter().filter(|(id, _)| !touched.keeps_spring(SpringId(*id))) {
            self.out.entry("spring", &writer.spring(*spring).replacing("balls", self.ends(spring.balls)));
        }
        for (_, body) in state.bodies.items.iter().filter(|(_, body)| touched.has(body.balls[0])) {
            self.out.entry("body", &writer.body(body));
        }
        for (id, now) in world.hinges() {
            let start = original.world.hinge(id).ok().filter(|_| !touched.has(now.balls[0]));
            let mut hinge = start.unwrap_or(now);
            hinge.joint.motor = now.joint.motor;
            self.out.entry("hinge", &things::hinge(world, &hinge).replacing("balls", self.ends(hinge.balls)));
        }
    }

    /// A ball that an entry makes among many is named by its place, which stays right when entries are added.
    fn ends(&self, balls: [BallId; 2]) -> Value {
        let start = &self.original.world;
        Value::list(balls.map(|ball| match self.new_ids.get(&ball) {
            Some(&id) => Value::from(id),
            None => start.ball(ball).ok().map(|ball| things::vector(ball.position, start.dimensions())).into(),
        }))
    }

    fn scenery(&mut self, writer: &Writer<'_>) {
        let Self { original, touched, world, state, .. } = *self;
        let mut covered = vec![false; original.world.obstacles().len()];
        for made in &original.obstacles {
            if made.ids.clone().all(|id| touched.keeps_obstacle(ObstacleId(id))) {
                made.ids.clone().for_each(|id| covered[id as usize] = true);
                self.out.entry(made.kind, &made.keys);
            }
        }
        for (id, (obstacle, placement)) in &state.obstacles.items {
            if covered.get(*id as usize) != Some(&true) {
                let (kind, keys) = writer.obstacle(ObstacleId(*id), obstacle.clone(), placement);
                self.out.entry(kind, &keys);
            }
        }
        for (_, attractor) in &state.attractors.items {
            self.out.entry("attractor", &things::attractor(world, attractor));
        }
        for (id, (emitter, progress)) in &state.emitters.items {
            let kept: Option<&Table> =
                original.emitters.get(*id as usize).filter(|_| touched.keeps_emitter(EmitterId(*id)));
            self.out.entry("emitter", kept.unwrap_or(&writer.emitter(*emitter, progress)));
        }
        for (_, (sink, ..)) in &state.sinks.items {
            self.out.entry("sink", &things::sink(world, sink));
        }
        for (_, fluid) in &state.fluids.items {
            self.out.entry("fluid", &things::fluid(world, fluid));
        }
    }
}
