//! How long a world's text will be, without writing it.

use federball::{AnyDim, AnyWorld, Ball, Shape};

use super::things;
use crate::tree::{Document, Table};

/// Things of one kind that are written out to stand for all of them.
const SAMPLES: usize = 200;
/// As long in print as most numbers of a world in motion.
const ANY_NUMBER: f32 = -1.234_567_9;

/// About how many bytes of text the world takes once it has run for `seconds`.
pub(crate) fn bytes_after(world: &AnyWorld, seconds: f64) -> u64 {
    let dimensions = world.dimensions();
    let moving = [0, 1, 2].map(|axis| if axis < dimensions { ANY_NUMBER } else { 0.0 });
    let later = |mut ball: Ball<AnyDim>| {
        if seconds > 0.0 && !ball.pinned {
            ball.position = moving;
            ball.velocity = moving;
            ball.angular_velocity = [ANY_NUMBER; 3];
        }
        entry_bytes("ball", &things::ball(world, &ball))
    };
    let balls = total(world.ball_ids().iter(), |&id| world.ball(id).map_or(0, later));
    let springs = total(world.springs(), |(_, spring)| entry_bytes("spring", &things::spring(spring)));

    // An item of a list is followed by a comma and a space, and a list stands in brackets.
    let point_bytes = 2 + dimensions * (ANY_NUMBER.to_string().len() + 1);
    let id_bytes = world.ball_ids().len().to_string().len() + 2;
    let bodies = world.bodies().map(|(_, body)| {
        let cell_bytes = 2 + (dimensions + 1) * id_bytes + point_bytes / dimensions;
        body.balls.len() * (id_bytes + point_bytes)
            + body.skin.len() * (2 + dimensions * id_bytes)
            + body.cells.len() * cell_bytes
    });
    let obstacles = world.obstacles().map(|(_, obstacle)| match &obstacle.shape {
        Shape::Mesh { vertices, triangles } => {
            let corners = total(vertices.iter(), |point| format!("{point:?}, ").len());
            corners + triangles.len() * (2 + 3 * (vertices.len().to_string().len() + 2))
        }
        _ => {
            let (kind, keys) = things::obstacle(world, obstacle);
            entry_bytes(kind, &keys)
        }
    });
    // Sinks take balls, and an emitter without a count may end up buried, so neither case is held against the world.
    let emitted = world.emitters().filter(|_| world.sinks().len() == 0).map(|(_, emitter)| {
        let count = (f64::from(emitter.rate) * seconds).min(emitter.count.map_or(0.0, f64::from));
        let mut ball = Ball::new(emitter.position, emitter.radius[0]).mass(-ANY_NUMBER).material(emitter.material);
        ball.color = emitter.color;
        count * later(ball) as f64
    });
    ((balls + springs + bodies.sum::<usize>() + obstacles.sum::<usize>()) as f64 + emitted.sum::<f64>()) as u64
}

/// The sum of `bytes` over all items, from evenly spaced ones.
fn total<T>(items: impl ExactSizeIterator<Item = T>, bytes: impl Fn(T) -> usize) -> usize {
    let count = items.len();
    let sample = Vec::from_iter(items.step_by(count / SAMPLES + 1).map(bytes));
    (sample.iter().sum::<usize>() as f64 / sample.len().max(1) as f64 * count as f64) as usize
}

fn entry_bytes(kind: &str, keys: &Table) -> usize {
    let mut out = Document::default();
    out.entry(kind, keys);
    out.text.len()
}
