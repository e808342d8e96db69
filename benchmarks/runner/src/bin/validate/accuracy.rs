//! Small scenes with known answers, on Federball, Rapier and Box2D at their default settings.

use anyhow::Result;
use bench::docs;
use bench::peers;
use bench::program::Build;
use bench_protocol::{Ball, FRAME, Job, Lattice, Peer, Scene, Tuning};

use crate::Options;

const RADIUS: f32 = 0.05;
const GRAVITY: f32 = 9.81;
const LINKS: u32 = 50;

/// Runs a scene, and returns its balls at the end.
type Engine<'a> = &'a dyn Fn(&Scene) -> Result<Vec<Ball>>;

struct Test {
    name: &'static str,
    exact: &'static str,
    has_springs: bool,
    measure: fn(Engine) -> Result<String>,
}

const fn contacts(name: &'static str, exact: &'static str, measure: fn(Engine) -> Result<String>) -> Test {
    Test { name, exact, has_springs: false, measure }
}

const fn springs(name: &'static str, exact: &'static str, measure: fn(Engine) -> Result<String>) -> Test {
    Test { name, exact, has_springs: true, measure }
}

const TESTS: [Test; 9] = [
    contacts("elastic gas at 1 m/s: energy left after 20 s", "100%", gas),
    contacts("Newton's cradle with touching balls: speed passed on to the last", "100%", cradle),
    contacts("one ball into two at 2 m/s: energy afterwards", "100%", energy_of_three),
    contacts("the same: change of a velocity with the order of adding", "0 m/s", order_of_three),
    contacts("a ball on one 1000 times lighter: how far it sinks", "0 radii", heavy_on_light),
    contacts("20 balls at 200 m/s, each at another ball: how many pass through", "0", bullets),
    springs("undamped 1 Hz spring: amplitude left after 100 periods", "100%", ringing),
    springs("hanging chain of 50 masses of 1 kg, k = 10⁵ N/m: stretch over Hooke's", "1", |run| chain(run, 1e5)),
    springs("the same at k = 10⁶ N/m", "1", |run| chain(run, 1e6)),
];

pub fn table(options: &Options) -> Result<String> {
    let cut = |scene: &Scene| Scene { frames: if options.smoke { 2 } else { scene.frames }, ..scene.clone() };
    let federball = |scene: &Scene| {
        let mut world = bench_engine::world(scene, 0.0)?;
        (0..cut(scene).frames).try_for_each(|_| world.step(FRAME.into()).map(drop))?;
        Ok(bench_engine::state_of(&world, scene).balls)
    };
    let on_peer = |test: &Test, peer: Peer, joints: bool| {
        let tuning = Tuning { joints: Some(joints), ..Tuning::default() };
        (test.measure)(&|scene| {
            Ok(peers::run(&Job { peer, tuning, scene: cut(scene) }, Build::Plain)?.into_end().balls)
        })
    };
    let mut rows = Vec::new();
    for test in &TESTS {
        let mut row = vec![test.name.into(), test.exact.into(), (test.measure)(&federball)?];
        if !options.no_peers {
            let mut rapier = on_peer(test, Peer::Rapier, true)?;
            if test.has_springs {
                rapier = format!("joints: {rapier}; soft body: {}", on_peer(test, Peer::Rapier, false)?);
            }
            row.extend([rapier, on_peer(test, Peer::Box2D, true)?]);
        }
        rows.push(row);
    }
    let header = ["Test", "Exact", "Federball", "Rapier", "Box2D"];
    Ok(docs::table(&header[..rows[0].len()], rows.into_iter()))
}

fn ball([x, y]: [f32; 2], [vx, vy]: [f32; 2]) -> Ball {
    Ball { position: [x, y, 0.0], velocity: [vx, vy, 0.0], radius: RADIUS, ..Ball::default() }
}

/// Without gravity or friction.
fn elastic(frames: u32, balls: impl IntoIterator<Item = Ball>) -> Scene {
    Scene { dimensions: 2, frames, restitution: 1.0, balls: balls.into_iter().collect(), ..Scene::default() }
}

/// Mass points of 1 kg in a row.
fn linked(frames: u32, balls: impl Iterator<Item = Ball>, stiffness: f32, air_drag: f32) -> Scene {
    let scene = elastic(frames, balls.map(|ball| Ball { radius: 0.0, ..ball }));
    let springs = (1..scene.balls.len() as u32).map(|end| [end - 1, end]).collect();
    Scene { lattice: Some(Lattice { mass: 1.0, stiffness, springs }), air_drag, ..scene }
}

fn distance([ax, ay, _]: [f32; 3], [bx, by, _]: [f32; 3]) -> f32 {
    (bx - ax).hypot(by - ay)
}

fn percent(share: f32) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn energy_left(run: Engine, scene: &Scene) -> Result<String> {
    let energy = |balls: &[Ball]| balls.iter().map(|ball| distance([0.0; 3], ball.velocity).powi(2)).sum::<f32>();
    Ok(percent(energy(&run(scene)?) / energy(&scene.balls)))
}

fn gas(run: Engine) -> Result<String> {
    // Turning by the golden angle spreads the directions evenly.
    let balls = (0..100u8).map(|index| {
        let place = [index % 10, index / 10].map(|cell| 0.1 + 0.2 * f32::from(cell));
        ball(place, (2.4 * f32::from(index)).sin_cos().into())
    });
    energy_left(run, &Scene { container: Some([2.0, 2.0, 0.0]), ..elastic(1200, balls) })
}

fn cradle(run: Engine) -> Result<String> {
    let row = (0..4u8).map(|place| ball([2.0 * RADIUS * f32::from(place), 0.0], [0.0; 2]));
    let after = run(&elastic(60, [ball([-0.51, 0.0], [2.0, 0.0])].into_iter().chain(row)))?;
    Ok(percent(after[4].velocity[0] / 2.0))
}

fn three(side: f32) -> Scene {
    let resting = [side, -side].map(|side| ball([0.0, side * RADIUS], [0.0; 2]));
    elastic(60, [ball([-0.51, 0.0], [2.0, 0.0])].into_iter().chain(resting))
}

fn energy_of_three(run: Engine) -> Result<String> {
    energy_left(run, &three(1.0))
}

fn order_of_three(run: Engine) -> Result<String> {
    let (first, second) = (run(&three(1.0))?, run(&three(-1.0))?);
    let changes = [(0, 0), (1, 2), (2, 1)].map(|(a, b)| distance(first[a].velocity, second[b].velocity));
    Ok(format!("{:.2} m/s", changes.into_iter().fold(0.0, f32::max)))
}

fn heavy_on_light(run: Engine) -> Result<String> {
    let [light, heavy] = [1.0, 3.0].map(|radii| ball([1.02 * RADIUS, radii * RADIUS], [0.0; 2]));
    let balls = elastic(600, [light, Ball { density: Some(1000.0), ..heavy }]);
    let scene = Scene { gravity: GRAVITY, restitution: 0.0, container: Some([2.04 * RADIUS, 1.0, 0.0]), ..balls };
    Ok(format!("{:.2} radii", 3.0 - run(&scene)?[1].position[1] / RADIUS))
}

fn bullets(run: Engine) -> Result<String> {
    // The starts are spread over the way that a bullet covers in a frame.
    let pair = |lane: f32| [ball([-5.03 - lane * 10.0 * FRAME, lane], [200.0, 0.0]), ball([0.0, lane], [0.0; 2])];
    let after = run(&elastic(10, (0..20u8).map(f32::from).flat_map(pair)))?;
    Ok(after.chunks(2).filter(|pair| pair[0].position[0] > pair[1].position[0]).count().to_string())
}

fn ringing(run: Engine) -> Result<String> {
    const SPEED: f32 = 1.0;
    let turn = std::f32::consts::TAU;
    let ends = [ball([0.0; 2], [-0.5 * SPEED, 0.0]), ball([1.0, 0.0], [0.5 * SPEED, 0.0])];
    let after = run(&linked(6000, ends.into_iter(), 0.5 * turn * turn, 0.0))?;
    let stretch = distance(after[0].position, after[1].position) - 1.0;
    Ok(percent((turn * stretch).hypot(distance(after[0].velocity, after[1].velocity)) / SPEED))
}

fn chain(run: Engine, stiffness: f32) -> Result<String> {
    const LINK: f32 = 0.1;
    // A little out of plumb, since a perfectly straight chain would hide an instability.
    let (across, down) = 0.05f32.sin_cos();
    let mass =
        |link: u32| Ball { pinned: link == 0, ..ball([across, -down].map(|way| way * LINK * link as f32), [0.0; 2]) };
    let after = run(&Scene { gravity: GRAVITY, ..linked(600, (0..=LINKS).map(mass), stiffness, 4.0) })?;
    let stretch: f32 = after.windows(2).map(|ends| distance(ends[0].position, ends[1].position) - LINK).sum();
    let ratio = stretch / (GRAVITY * (LINKS * (LINKS + 1) / 2) as f32 / stiffness);
    let is_at_rest = after.iter().all(|ball| distance([0.0; 3], ball.velocity) < 0.1);
    Ok(if is_at_rest { format!("{ratio:.2}") } else { "never rests".into() })
}
