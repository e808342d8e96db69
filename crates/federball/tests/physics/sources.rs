//! Emitters and sinks.

use crate::support::*;

#[test]
fn an_emitter_keeps_its_rate_and_spacing_at_any_frame_rate() {
    for fps in [7.0, 60.0, 500.0] {
        let (mut world, mut announced) = (space(2, 0.0), 0);
        world.add_emitter(Emitter::new([0.0; 3], 0.02, 25.0).velocity([2.0, 0.0, 0.0])).unwrap();
        world.watch_at(2.0, fps, |world| {
            announced += world.events().filter(|event| matches!(event, Event::Emitted { .. })).count()
        });
        assert_eq!((world.ball_ids().len(), announced), (50, 50));
        world.positions().windows(2).for_each(|pair| assert_near(pair[0][0] - pair[1][0], 0.08, 1e-4, fps));
    }
}

#[test]
fn an_emitter_stops_at_its_count_and_makes_no_overlaps() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.3, 0.3);
        world.wall(container(dimensions, [-1.0, 0.0, -1.0], [1.0, 4.0, 1.0]));
        world
            .add_emitter(Emitter::new([0.0, 3.0, 0.0], 0.05, 200.0).radius([0.03, 0.06]).spread(0.5).count(150))
            .unwrap();
        world.watch(0.5, |world| assert_below(world.overlap(), 0.02, world.time()));
        world.run(3.0);
        assert_eq!(world.ball_ids().len(), 150);
        assert!(world.radii().iter().all(|radius| (0.03..=0.06).contains(radius)));
    }
}

#[test]
fn emitters_that_share_a_wide_mouth_make_no_overlaps() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        for seed in 0..5 {
            let emitter = Emitter::new([0.0; 3], 0.02, 3000.0).velocity(skew(dimensions).into()).spread(2.0);
            world.add_emitter(emitter.seed(seed)).unwrap();
        }
        world.watch(0.1, |world| assert_below(world.overlap(), 0.0021, world.time()));
        // The stream is 100 balls wide and 3.5 deep, and random placing fills over half of that.
        assert_above(world.ball_ids().len(), 175, dimensions);
    }
}

#[test]
fn of_many_sinks_the_first_that_holds_a_ball_takes_it() {
    let mut world = space(2, 0.0);
    for x in (0..50u8).rev().map(f32::from) {
        world.add_sink(Sink::new([x, 0.0, 0.0], [x + 3.0, 1.0, 0.0])).unwrap();
        world.put(ball([x + 0.5, 0.5, 0.0], 0.1));
    }
    world.step(FRAME).unwrap();
    assert!(world.sinks().all(|(sink, _)| world.sink_flow(sink).unwrap().balls == 1));
}

#[test]
fn a_buried_emitter_does_not_burst_its_box() {
    let (mut world, size) = (earth(2, 0.3, 0.3), vec3(0.6, 0.6, 0.0));
    world.wall(container(2, Vec3::ZERO, size));
    world.add_emitter(Emitter::new([0.3, 0.5, 0.0], 0.05, 100.0)).unwrap();
    world.run(6.0);
    assert!((20..=38).contains(&world.ball_ids().len()), "{} balls", world.ball_ids().len());
    assert_below(world.overlap().max(world.depth_in_box(Vec3::ZERO, size)), 0.02, "overlap");
}

#[test]
fn a_sink_counts_what_it_takes_however_fast() {
    let mut world = space(3, 0.0);
    let sink = world.add_sink(Sink::new([1.0, -1.0, -1.0], [1.1, 1.0, 1.0])).unwrap();
    let [slow, fast, beside] = [(0.0, 2.0), (0.5, 300.0), (1.02, 2.0)]
        .map(|(y, speed)| world.put(moving(y * Vec3::Y, 0.1, speed * Vec3::X).mass(2.0)));
    let mut sunk = Vec::new();
    world.watch(1.0, |world| {
        sunk.extend(
            world.events().filter_map(|event| if let Event::Sunk { ball, .. } = event { Some(ball) } else { None }),
        )
    });
    assert_eq!((sunk, world.ball_ids()), (vec![fast, slow], &[beside][..]));
    let flow = world.sink_flow(sink).unwrap();
    assert_eq!((flow.balls, flow.mass), (2, 4.0));
}

#[test]
fn a_hopper_drains_at_a_rate_that_ignores_its_depth() {
    let mut world = earth(2, 0.2, 0.4);
    for side in [-1.0, 1.0] {
        world.wall(Shape::Polyline {
            points: vec![[0.3 * side, 0.0, 0.0], [0.8 * side, 0.2, 0.0], [0.8 * side, 20.0, 0.0]],
            radius: 0.0,
        });
    }
    world.fill(Fill::new(block(2, [-0.8, 0.0, 0.0], [0.8, 20.0, 0.0]), 1.0).radius([0.03, 0.04]).count(1400)).unwrap();
    let sink = world.add_sink(Sink::new([-9.0, -9.0, 0.0], [9.0, -0.3, 0.0])).unwrap();
    let [start, middle, end] = [1.5, 2.0, 2.0].map(|seconds| {
        world.run(seconds);
        world.sink_flow(sink).unwrap().balls as f32
    });
    assert_above(middle - start, 200.0, "flow");
    assert_close(end - middle, middle - start, 0.2, "flow");
    assert_eq!(end as usize + world.ball_ids().len(), 1400);
}
