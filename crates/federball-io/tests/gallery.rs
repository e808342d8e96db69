//! Each built-in scene does what its description says.
#![cfg(feature = "built-in")]

use federball::{AnyWorld, BallId, BodyId, Method, ObstacleId};
use federball_io::{BuiltInScene, Scene, built_in_scenes};

fn open(name: &str) -> AnyWorld {
    Scene::parse(BuiltInScene::named(name).unwrap().text).unwrap().world
}

fn run_to(world: &mut AnyWorld, seconds: f64) {
    while world.time() < seconds - 1e-6 {
        world.step(1.0 / 60.0).unwrap();
    }
}

fn after(name: &str, seconds: f64) -> AnyWorld {
    let mut world = open(name);
    run_to(&mut world, seconds);
    world
}

fn under(method: Method, name: &str) -> AnyWorld {
    let mut world = open(name);
    world.set_settings(world.settings().method(method)).unwrap();
    world
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn speed([x, y, z]: [f32; 3]) -> f32 {
    (x * x + y * y + z * z).sqrt()
}

fn springs_of(world: &AnyWorld, body: u32) -> usize {
    let balls = &world.body(BodyId(body)).unwrap().balls;
    world.springs().filter(|(_, spring)| balls.contains(&spring.balls[0])).count()
}

#[test]
fn every_scene_has_a_title_a_description_and_balls_to_watch() {
    for scene in built_in_scenes() {
        assert!(!scene.title().is_empty() && scene.description().ends_with('.'), "{}", scene.name);
        assert!(!after(scene.name, 0.1).radii().is_empty(), "{}", scene.name);
    }
}

#[test]
fn the_pits_come_to_rest_within_the_overlap_target() {
    for name in ["ball-pit", "ball-pit-3d"] {
        let world = after(name, 8.0);
        assert!(world.report().overlap <= 0.02, "{name}: {:?}", world.report());
        assert!(mean(world.velocities().iter().copied().map(speed)) < 0.02, "{name}");
    }
}

#[test]
fn the_big_pit_has_ten_thousand_balls() {
    assert_eq!(open("big-pit").radii().len(), 10_000);
}

#[test]
fn textbook_discs_have_the_mass_of_their_radius_squared_and_sink_into_each_other() {
    let world = after("textbook-pit", 10.0);
    assert!((world.masses()[0] / world.radii()[0].powi(2) - 1.0).abs() < 1e-5);
    assert!(world.report().overlap > 1.0);
}

#[test]
fn the_container_bears_the_pile_and_the_heavy_ball() {
    let world = after("force-chains", 5.0);
    let weight = 9.81 * world.masses().iter().sum::<f32>();
    assert!((world.obstacle_load(ObstacleId(0)).unwrap().force[1] / weight + 1.0).abs() < 0.03);
}

#[test]
fn the_gas_keeps_its_energy_and_shares_it() {
    let (start, world) = (open("gas"), after("gas", 15.0));
    assert!((world.energy().total() / start.energy().total() - 1.0).abs() < 1e-3);
    let (hot, cold) = world.velocities().split_at(450);
    let [hot, cold] = [hot, cold].map(|half| mean(half.iter().copied().map(speed)));
    assert!(cold > 0.6 * hot, "{cold} and {hot}");
}

#[test]
fn the_break_scatters_the_rack() {
    let (start, world) = (open("billiards"), after("billiards", 4.0));
    let stayed = start.positions()[1..].iter().filter(|&&place| world.ball_at(place).is_some()).count();
    assert!(stayed <= 4, "{stayed}");
}

#[test]
fn the_galton_board_fills_its_middle_most() {
    let world = after("galton-board", 16.0);
    let landed: Vec<_> = world.positions().iter().filter(|[_, y, _]| *y < 1.4).map(|[x, ..]| *x).collect();
    let width = mean(landed.iter().map(|x| x * x)).sqrt();
    let within_width = landed.iter().filter(|x| x.abs() < width).count() as f32 / landed.len() as f32;
    assert!(landed.len() > 200 && mean(landed.iter().copied()).abs() < 0.1);
    // A normal distribution has 68% within one standard deviation; an even one 58%.
    assert!((0.6..0.78).contains(&within_width) && width < 0.65, "{within_width} within {width}");
}

#[test]
fn the_hourglass_runs_at_a_steady_rate() {
    let mut world = open("hourglass");
    let [first, second, third] = [1.0, 3.0, 5.0].map(|seconds| {
        run_to(&mut world, seconds);
        world.positions().iter().filter(|[_, y, _]| *y < 0.0).count() as f32
    });
    assert!(((third - second) / (second - first) - 1.0).abs() < 0.25, "{first}, {second}, {third}");
}

#[test]
fn the_drum_carries_its_grains_up_one_side() {
    assert!(mean(after("drum", 4.0).positions().iter().map(|[x, ..]| *x)) > 0.15);
}

#[test]
fn jellies_and_balloons_land_whole() {
    for (name, seconds) in [("jellies", 4.0), ("jellies-3d", 2.0), ("balloons", 6.0)] {
        let (start, world) = (open(name), after(name, seconds));
        for (id, _) in start.bodies() {
            let [before, now] = [&start, &world].map(|world| world.body_state(id).unwrap());
            assert!((now.volume / before.volume - 1.0).abs() < 0.25, "{name} {id}: {before:?} {now:?}");
            assert!(now.center[1] < before.center[1], "{name} {id}");
        }
    }
}

#[test]
fn each_spring_law_shows_its_trait() {
    let mut world = after("spring-laws", 8.0);
    let mut fastest = [0.0_f32; 6];
    for _ in 0..120 {
        world.step(1.0 / 60.0).unwrap();
        fastest
            .iter_mut()
            .zip(&world.velocities()[6..])
            .for_each(|(most, velocity)| *most = most.max(speed(*velocity)));
    }
    let [hooke, quadratic, damped, dragged, ..] = fastest;
    // A weight let go at rest length peaks at g·√(m/k).
    assert!(
        (hooke - 9.81 / 12.0_f32.sqrt()).abs() < 0.05 && quadratic > 2.0 && damped.max(dragged) < 0.2,
        "{fastest:?}"
    );
    let lengths: Vec<_> = world.springs().map(|(_, spring)| spring.length.unwrap()).collect();
    assert!(lengths.len() == 5 && lengths[4] > 1.2, "{lengths:?}");
}

#[test]
fn only_the_stabilized_chain_holds() {
    let (start, world) = (open("stabilized-chain"), after("stabilized-chain", 20.0));
    assert!(springs_of(&world, 0) < springs_of(&start, 0));
    assert_eq!(springs_of(&world, 1), springs_of(&start, 1));
}

#[test]
fn the_cradle_sends_out_one_ball() {
    let world = after("newtons-cradle", 1.04);
    let rises: Vec<_> = world.positions()[..5].iter().map(|[_, y, _]| y - 0.5).collect();
    let dropped_from = 1.0 - 0.8_f32.cos();
    assert!(rises[..4].iter().all(|rise| rise.abs() < 0.01) && rises[4] > 0.9 * dropped_from, "{rises:?}");
}

#[test]
fn the_bridge_and_the_cloth_hold_at_first_and_then_break() {
    for (name, holds_for, broken_by) in [("bridge", 2.5, 10.0), ("cloth", 1.5, 6.0)] {
        let mut world = open(name);
        let springs = world.springs().len();
        run_to(&mut world, holds_for);
        assert_eq!(world.springs().len(), springs, "{name}");
        run_to(&mut world, broken_by);
        let fallen = world.positions().iter().filter(|[_, y, _]| *y < 0.6).count();
        assert!(world.springs().len() < springs && fallen > 50, "{name}: {fallen} balls fell");
    }
}

#[test]
fn the_walker_walks_upright() {
    let head = |world: &AnyWorld| world.ball(BallId(6)).unwrap().position;
    let ([start, height, _], [x, y, _]) = (head(&open("walker")), head(&after("walker", 5.0)));
    assert!(x > start + 1.5 && (y - height).abs() < 0.3, "its head is at {x}, {y}");
}

#[test]
fn the_lattice_explodes_under_the_textbook_method_only() {
    let survives = |method| {
        let mut world = under(method, "stiff-lattice");
        (0..180)
            .all(|_| world.step(1.0 / 60.0).is_ok() && world.spring_states().all(|spring| spring.strain.abs() < 0.5))
    };
    assert!(survives(Method::Robust) && !survives(Method::Textbook));
}

#[test]
fn the_seesaw_throws_a_crate_into_the_pit_and_the_tower_stands() {
    let world = after("crates", 4.0);
    let [thrown, top] = [1, 7].map(|id| world.body_state(BodyId(id)).unwrap().center);
    assert!(thrown[0] > 3.8 && top[1] > 2.4, "{thrown:?} {top:?}");
}

#[test]
fn the_stream_turns_the_wheel() {
    let turned = after("paddle-wheel", 6.0).obstacle(ObstacleId(0)).unwrap().hinge.unwrap().position;
    assert!(turned < -3.0, "{turned}");
}

#[test]
fn what_is_lighter_than_water_floats() {
    let world = after("pond", 8.0);
    let stone = world.material_named("stone").unwrap();
    for ball in world.ball_ids().iter().map(|&id| world.ball(id).unwrap()) {
        assert_eq!(ball.material == stone, ball.position[1] < 0.5, "{ball:?}");
    }
}

#[test]
fn the_flag_stands_out_downwind() {
    let [x, y, z] = after("flag", 4.0).body_state(BodyId(0)).unwrap().center;
    assert!(x > 0.5 && y > 1.7 && z.abs() < 0.3, "{x} {y} {z}");
}

#[test]
fn the_soft_car_crosses_the_hills_on_its_wheels() {
    let world = after("soft-car", 7.0);
    let ([x, y, _], [rear, front]) =
        (world.body_state(BodyId(0)).unwrap().center, [0, 1].map(|id| world.positions()[id]));
    // The second hill ends at 8 m.
    assert!(
        rear[0] > 8.0 && y > 0.5 * (rear[1] + front[1]) + 0.2 && front[0] > rear[0] + 0.8,
        "{x} {y} {rear:?} {front:?}"
    );
}

#[test]
fn pinballs_stay_on_the_table_until_they_drain_between_the_flippers() {
    let mut world = open("pinball");
    let (mut sensed, mut raised) = (0, 0.0f64);
    while world.time() < 12.0 {
        world.step(1.0 / 60.0).unwrap();
        assert!(world.positions().iter().all(|&[x, y, _]| x.abs() < 1.2 && y < 4.0), "{:?}", world.positions());
        sensed += world.touches().len();
        raised = raised.max(world.obstacle(ObstacleId(1)).unwrap().hinge.unwrap().position);
    }
    let drained = world.sink_flow(federball::SinkId(0)).unwrap().balls;
    assert!(sensed > 0 && drained > 0 && raised > 0.84, "{sensed} {drained} {raised}");
}

#[test]
fn each_takes_more_entries_at_its_end() {
    for scene in built_in_scenes() {
        let mut lists = scene.text.split("\n[").next().unwrap().lines().filter(|line| line.contains("= ["));
        assert!(
            lists.all(|line| line.starts_with("gravity") || line.starts_with("wind")),
            "{} has a list of tables",
            scene.name
        );
    }
    let more = "[[ball]]\nposition = [1, 1]\nradius = 0.02\n[[spring]]\nballs = [0, 1]\nstiffness = 1";
    let world = Scene::parse(&format!("{}{more}", BuiltInScene::named("newtons-cradle").unwrap().text)).unwrap().world;
    assert_eq!((world.ball_ids().len(), world.springs().len()), (11, 6));
}

#[test]
fn the_shear_cell_resists_its_shear_and_the_wet_column_stands() {
    let mut cell = after("shear-cell", 4.0);
    let drag = mean((1..=60).map(|frame| {
        run_to(&mut cell, 4.0 + f64::from(frame) / 60.0);
        cell.stress().unwrap()[0][1]
    }));
    assert!(drag < 0.0, "{drag}");
    let sand = after("wet-sand", 4.0);
    let top =
        |is_wet: bool| sand.positions().iter().filter(|x| (x[0] > 4.0) == is_wet).map(|x| x[1]).fold(0.0, f32::max);
    assert!(top(false) < 1.1 && top(true) > 1.6, "{}, {}", top(false), top(true));
}
