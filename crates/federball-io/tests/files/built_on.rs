//! The text of a world that was built on a scene.

use federball::{AnyWorld, Ball, BallId, BodyId, Jelly, ObstacleId, Region, Shape, Spring};
use federball_io::{BuiltInScene, Scene, built_in_scenes};

use crate::{EVERYTHING, after, step, world};

fn text_of(name: &str) -> &'static str {
    BuiltInScene::named(name).unwrap().text
}

/// All balls and springs, whatever their ids.
fn contents(world: &AnyWorld) -> Vec<String> {
    let balls = world.ball_ids().iter().map(|&id| format!("{:?}", world.ball(id).unwrap()));
    let springs = world.springs().map(|(_, spring)| {
        let ends = spring.balls.map(|end| world.ball(end).unwrap().position);
        format!("{ends:?} {:.4e} {:.4e} {:?}", spring.stiffness, spring.damping, spring.length)
    });
    let mut all = Vec::from_iter(balls.chain(springs));
    all.push(format!("{:?}", [world.bodies().len(), world.obstacles().len(), world.emitters().len()]));
    all.sort();
    all
}

fn entries(text: &str, kind: &str) -> usize {
    text.matches(&format!("[[{kind}]]")).count()
}

fn add_ledge(scene: &mut Scene, height: f32) {
    scene
        .world
        .add_obstacle(Shape::Segment { from: [1.8, height, 0.0], to: [2.4, height, 0.0], radius: 0.02 })
        .unwrap();
}

#[test]
fn a_scene_that_nobody_has_touched_is_its_own_entries() {
    let small = built_in_scenes().iter().filter(|scene| scene.name != "big-pit").map(|scene| scene.text);
    for original in small {
        let scene = after(original, 0);
        let text = scene.to_text_after(original);
        assert_eq!(text.matches("\n[[").count(), original.matches("\n[[").count(), "{text}");
        assert!(contents(&world(&text)) == contents(&scene.world), "{text}");
    }
}

#[test]
fn the_text_gives_the_same_world_after_any_edit() {
    let edits: [fn(&mut Scene); 7] = [
        |scene| add_ledge(scene, 1.0),
        |scene| scene.world.remove_ball(BallId(1)).unwrap(),
        |scene| scene.world.remove_obstacle(ObstacleId(0)).unwrap(),
        |scene| scene.world.pin(*scene.world.ball_ids().last().unwrap(), true).unwrap(),
        |scene| scene.world.remove_spring(scene.world.springs().last().map(|(id, _)| id).unwrap()).unwrap(),
        |scene| {
            let ends = [BallId(0), *scene.world.ball_ids().last().unwrap()];
            scene.world.add_spring(Spring::new(ends, 5.0)).unwrap();
        },
        |scene| step(&mut scene.world, 3),
    ];
    for original in [EVERYTHING[0], EVERYTHING[1], text_of("jellies"), text_of("bridge"), text_of("newtons-cradle")] {
        for (number, edit) in edits.iter().enumerate() {
            let mut scene = after(original, 0);
            edit(&mut scene);
            let again = world(&scene.to_text_after(original));
            assert!(contents(&again) == contents(&scene.world), "edit {number} of {}", scene.title);
        }
    }
}

#[test]
fn what_is_built_beside_a_scene_leaves_its_entries() {
    let original = text_of("jellies");
    let mut scene = after(original, 0);
    add_ledge(&mut scene, 3.0);
    scene.world.add_ball(Ball::new([2.0, 3.5, 0.0], 0.1)).unwrap();
    let text = scene.to_text_after(original);
    assert_eq!(["fill", "jelly", "segment", "ball", "spring"].map(|kind| entries(&text, kind)), [1, 3, 1, 1, 0]);
    assert!(contents(&world(&text)) == contents(&scene.world));
}

#[test]
fn a_running_scene_starts_over_around_what_was_built() {
    let original = text_of("jellies");
    let mut scene = after(original, 90);
    add_ledge(&mut scene, 3.0);
    let poured = Ball::new([2.0, 3.5, 0.0], 0.06);
    scene.world.add_ball(poured).unwrap();
    scene.world.remove_body(BodyId(2)).unwrap();
    for (id, mut spring) in Vec::from_iter(scene.world.springs().map(|(id, spring)| (id, *spring))) {
        spring.stiffness *= 4.0;
        scene.world.set_spring(id, spring).unwrap();
    }
    let text = scene.to_text_restarting(original);
    let counts = ["fill", "emitter", "jelly", "segment", "ball", "spring"].map(|kind| entries(&text, kind));
    assert_eq!(counts, [1, 1, 2, 1, 1, 0], "the emitter's thirty balls are not listed");
    let (again, start) = (world(&text), world(original));
    assert_eq!((again.positions()[0], again.positions()[1]), (poured.position, start.positions()[0]));
    assert_eq!(again.emitters().next(), start.emitters().next());
    for ((_, new), (_, old)) in again.springs().zip(start.springs()) {
        assert!((new.stiffness / old.stiffness - 4.0).abs() < 1e-4 && (new.damping / old.damping - 1.0).abs() < 1e-4);
    }
}

#[test]
fn what_is_tied_to_something_new_or_would_start_inside_it_stays_where_it_is() {
    let original = "container = [{ min = [0, 0], max = [9, 4] }]
        jelly = [{ min = [1, 2], max = [2, 3] }, { min = [3, 2], max = [4, 3] }, { min = [5, 2], max = [6, 3] },
                 { min = [7, 2], max = [8, 3] }]";
    let mut scene = after(original, 60);
    let built = &mut scene.world;
    built.add_jelly(Jelly::new(Region::Block { min: [1.2, 2.2, 0.0], max: [1.8, 2.8, 0.0] })).unwrap();
    built.add_obstacle(Shape::Peg { center: [3.5, 2.5, 0.0], radius: 0.2 }).unwrap();
    let hook = built.add_ball(Ball::new([5.5, 3.8, 0.0], 0.05).pinned(true)).unwrap();
    built.add_spring(Spring::new([hook, built.body(BodyId(2)).unwrap().balls[0]], 1.0)).unwrap();

    let again = world(&scene.to_text_restarting(original));
    let mut centers = Vec::from_iter(again.bodies().map(|(id, _)| again.body_state(id).unwrap().center));
    centers.retain(|center| center[1] > 2.0);
    assert_eq!(Vec::from_iter(centers.iter().map(|center| center[0].floor())), [7.0, 1.0], "the last, and the new one");
    assert_eq!((again.bodies().len(), again.springs().len()), (5, scene.world.springs().len()));
}
