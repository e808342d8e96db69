//! The tools.

use federball::Law;
use glam::Vec3;

use super::*;

const JELLY: &str = "[[jelly]]\nmin = [1.6, 1.6]\nmax = [2.4, 2.4]\nspacing = 0.1\nstiffness = 30\n";
const WALL: &str = "[[segment]]\nfrom = [1, 2]\nto = [3, 2]\n";
const PANE: &str = "[[block]]\nmin = [1, 1.99, -1]\nmax = [3, 2.01, 1]\n";

#[test]
fn a_thrown_ball_keeps_the_speed_of_the_hand() {
    let mut player = Player::open(&[FLOATING, BOX, &ball(1.0, 2.0)]);
    player.drag(Tool::Grab, [1.0, 2.0], [2.5, 2.0], 30);
    let velocity = Vec3::from(player.world().velocities()[0]);
    assert!(velocity.distance(Vec3::X * 3.0) < 1.0 && player.world().grabbed().is_none(), "{velocity}");
}

#[test]
fn stirring_moves_only_the_balls_in_reach() {
    let mut player = Player::open(&[FLOATING, BOX, &ball(1.5, 1.0), &ball(1.5, 3.0)]);
    player.drag(Tool::Stir, [1.0, 1.0], [2.0, 1.0], 20);
    assert!(player.world().velocities()[0][0] > 1.0);
    assert_eq!(player.world().velocities()[1], [0.0; 3]);
}

#[test]
fn what_the_tools_make_stays_in_the_box_and_can_be_erased_and_undone() {
    for (scene, tool) in [BOX, BOX_3D]
        .into_iter()
        .flat_map(|scene| [Tool::Pour, Tool::Jelly, Tool::Balloon, Tool::Rope].map(|tool| (scene, tool)))
    {
        let mut player = Player::open(&[scene]);
        player.drag(tool, [1.7, 3.9], [2.3, 3.4], 8);
        player.run(50);
        let (made, first) = (player.world().radii().len(), player.world().positions()[0]);
        assert!(made > 3, "{tool:?}");
        assert!(
            player.world().positions().iter().all(|at| (0.0..4.0).contains(&at[0]) && (0.0..4.0).contains(&at[1])),
            "{tool:?}"
        );

        let camera = player.simulation.session.as_ref().unwrap().now.opened.info.framing.camera(SIZE);
        let pointer = Pointer::new(&camera, camera.project(first, SIZE).unwrap(), SIZE);
        player.ask(
            vec![Command::Press { gesture: 2, tool: Tool::Erase, size: 1.0, pointer }, Command::Release],
            0.0,
            0.0,
        );
        assert!(player.world().radii().len() < made, "{tool:?}");
        for (command, balls) in [(Command::Undo, made), (Command::Undo, 0), (Command::Redo, made)] {
            player.command(command);
            assert_eq!((player.world().radii().len(), player.world().obstacles().len()), (balls, 1), "{tool:?}");
        }
    }
}

#[test]
fn a_drawn_wall_holds_a_ball_until_it_is_erased() {
    for scene in [[BOX, &ball(2.0, 2.3)], [BOX_3D, "[[ball]]\nposition = [2, 2.3, 0]\nradius = 0.1"]] {
        let mut player = Player::open(&scene).paused();
        player.drag(Tool::Wall, [1.0, 2.0], [3.0, 2.0], 4);
        player.playback.is_paused = false;
        player.run(30);
        assert!(player.world().positions()[0][1] > 1.9);
        player.drag(Tool::Erase, [1.3, 2.0], [1.3, 2.0], 1);
        player.run(60);
        assert!(player.world().positions()[0][1] < 1.0 && player.world().obstacles().len() == 1);
    }
}

#[test]
fn a_ball_hangs_from_a_spring_or_a_rope_until_that_is_cut() {
    for tool in [Tool::Spring, Tool::Rope] {
        let mut player = Player::open(&[BOX, &ball(2.0, 2.0)]).paused();
        player.drag(tool, [2.0, 2.0], [2.0, 3.5], 2);
        player.playback.is_paused = false;
        player.run(60);
        player.drag(Tool::Cut, [2.5, 3.0], [3.5, 3.0], 1);
        player.run(30);
        assert!(player.world().positions()[0][1] > 1.5, "{tool:?}");
        player.drag(Tool::Cut, [1.0, 3.0], [3.0, 3.0], 1);
        player.run(60);
        assert!(player.world().positions()[0][1] < 1.0, "{tool:?}");
    }
}

#[test]
fn a_pinned_ball_stays_and_a_cancelled_gesture_leaves_nothing() {
    let mut player = Player::open(&[BOX, &ball(2.0, 2.0)]).paused();
    player.drag(Tool::Pin, [2.0, 2.0], [2.0, 2.0], 1);
    player.playback.is_paused = false;
    player.command(Command::Press { gesture: 2, tool: Tool::Pour, size: 1.0, pointer: player.pointer([1.0, 3.0]) });
    player.run(10);
    player.command(Command::Cancel);
    player.run(10);
    assert_eq!(player.world().positions(), [[2.0, 2.0, 0.0]]);
}

#[test]
fn nothing_is_placed_through_a_wall_a_body_or_a_fixed_ball() {
    let pinned = ball(2.0, 2.0) + "pinned = true\n";
    let balloon = "[[balloon]]\ncenter = [2, 2]\nradius = 0.9\nspacing = 0.6\n";
    let rope = "[[rope]]\nfrom = [1, 2]\nto = [3, 2]\n";
    let balloon_3d = "[[balloon]]\ncenter = [2, 2, 0]\nradius = 0.9\nspacing = 0.6\n";
    let flat = [WALL, JELLY, &pinned, balloon, rope].map(|thing| [BOX, thing]);
    for scene in flat.into_iter().chain([[BOX_3D, PANE], [BOX_3D, balloon_3d]]) {
        for (tool, from, to) in [
            (Tool::Rope, [2.02, 0.4], [2.02, 3.6]),
            (Tool::Jelly, [1.8, 0.8], [2.3, 2.2]),
            (Tool::Balloon, [2.0, 2.5], [2.0, 3.1]),
        ] {
            let mut player = Player::open(&scene).paused();
            let before = player.world().positions().to_vec();
            let events = player.try_drag(tool, from, to, 1);
            assert!(says(&events, "in the way"), "{tool:?} in {}: {events:?}", scene[1]);
            assert!(player.world().positions() == before && !player.status.can_undo);
        }
    }
}

#[test]
fn a_rope_hangs_on_a_wall_and_is_tied_to_the_skin_of_a_jelly() {
    let beam = "[[segment]]\nfrom = [1, 3.5]\nto = [3, 3.5]\nradius = 0.05\n";
    let mut player = Player::open(&[BOX, beam, JELLY]).paused();
    let jelly = player.world().radii().len();
    player.drag(Tool::Rope, [2.0, 2.0], [2.0, 3.5], 1);
    assert!(player.world().positions()[jelly..].iter().all(|at| (2.45..3.45).contains(&at[1])));
    player.playback.is_paused = false;
    player.run(45);
    assert!(player.world().positions()[0][1] > 1.0 && !player.status.lanes[0].is_capped);
}

#[test]
fn a_wall_leaves_a_gap_for_a_body() {
    let mut player = Player::open(&[BOX, JELLY]).paused();
    player.drag(Tool::Wall, [0.5, 2.0], [3.5, 2.0], 20);
    let world = player.world();
    assert!([1.0, 3.0].iter().all(|&x| world.obstacle_at([x, 2.0, 0.0], 0.01).is_some()));
    assert!(world.positions().iter().zip(world.radii()).all(|(&at, &radius)| world.obstacle_at(at, radius).is_none()));
}

#[test]
fn erase_takes_a_spring_and_its_anchor_and_leaves_the_ball() {
    for scene in [[BOX, &ball(2.0, 1.0)], [BOX_3D, "[[ball]]\nposition = [2, 1, 0]\nradius = 0.1"]] {
        let mut player = Player::open(&scene).paused();
        player.drag(Tool::Spring, [2.0, 1.0], [2.0, 3.5], 1);
        player.tap(Tool::Erase, [2.6, 2.2]);
        assert_eq!(player.world().springs().len(), 1);
        player.tap(Tool::Erase, [2.0, 2.2]);
        assert_eq!((player.world().springs().len(), player.world().radii()), (0, &[0.1][..]));
    }
}

#[test]
fn new_springs_take_the_chosen_law_and_drag() {
    for tool in [Tool::Jelly, Tool::Balloon, Tool::Rope, Tool::Spring] {
        let mut player = Player::open(&[BOX, JELLY, &ball(0.5, 0.5)]).paused();
        player.set(Knob::Quadratic(true));
        player.set(Knob::SpringDrag(0.25));
        let old = player.world().springs().len();
        player.drag(tool, if tool == Tool::Spring { [0.5, 0.5] } else { [0.9, 0.9] }, [1.2, 1.2], 1);
        assert!(player.world().springs().len() > old);
        assert!(player.world().springs().all(|(_, spring)| spring.law == Law::Quadratic && spring.drag == 0.25));
    }
    let mut player = Player::open(&[BOX, JELLY, "law = \"quadratic\""]).paused();
    player.tap(Tool::Jelly, [0.8, 0.8]);
    assert!(player.world().springs().all(|(_, spring)| spring.law == Law::Quadratic));
}

#[test]
fn a_reset_leaves_the_scenes_springs_as_the_knobs_made_them() {
    let mut player = Player::open(&[BOX, JELLY]).paused();
    player.drag(Tool::Rope, [0.5, 3.5], [3.5, 3.5], 1);
    player.drag(Tool::Rope, [0.5, 3.0], [3.5, 3.0], 1);
    let density = crate::protocol::MATERIAL_KNOBS.iter().position(|knob| knob.name == "Density").unwrap();
    for value in [2.0, 5.0] {
        player.set(Knob::DampingRatio(0.1 * value));
        player.set(Knob::Stiffness(0.5 * player.status.physics.springs.unwrap().stiffness));
        player.set(Knob::Material { material: 0, row: density, value });
    }
    let first = |player: &Player| *player.world().springs().next().unwrap().1;
    let before = first(&player);
    assert!(says(&player.command(Command::Reset), "Undo"));
    assert!((first(&player).stiffness / (30.0 / 4.0) - 1.0).abs() < 1e-4, "{:?}", first(&player));
    assert_eq!(first(&player), before);
}

#[test]
fn a_crate_floats_in_a_pool_whose_surface_can_be_erased() {
    for scene in [BOX, BOX_3D] {
        let mut player = Player::open(&[scene]);
        player.drag(Tool::Pool, [2.0, 2.0], [2.0, 2.0], 1);
        player.drag(Tool::Crate, [1.7, 3.0], [2.3, 2.6], 8);
        player.run(240);
        let (id, body) = player.world().bodies().next().unwrap();
        let (height, surface) =
            (player.world().body_state(id).unwrap().center[1], player.world().fluids().next().unwrap().1.max[1]);
        assert!(body.rigid && (height - surface).abs() < 0.2, "{height} and {surface}");
        player.drag(Tool::Erase, [0.0, 2.0], [0.0, 2.0], 1);
        assert_eq!((player.world().fluids().len(), player.world().bodies().len()), (0, 1));
    }
}

#[test]
fn wheels_drive_a_crate_to_the_right_and_balls_turn_a_paddle_wheel() {
    let mut player = Player::open(&[
        "[material]\nfriction = 1\n",
        BOX,
        "[[jelly]]\nmin = [0.3, 0.2]\nmax = [1.5, 0.4]\nspacing = 0.1\nrigid = true\n",
    ]);
    player.run(60);
    for x in [0.4, 1.4] {
        player.drag(Tool::Wheel, [x, 0.1], [x, 0.1], 1);
    }
    player.run(90);
    let center = player.world().body_state(federball::BodyId(0)).unwrap().center;
    assert!(player.world().hinges().len() == 2 && center[0] > 1.5, "{center:?}");

    for scene in [BOX, BOX_3D] {
        let mut player = Player::open(&[scene]);
        player.drag(Tool::Wheel, [2.0, 2.0], [2.8, 2.0], 4);
        player.drag(Tool::Pour, [2.5, 3.5], [2.5, 3.5], 60);
        let turned = player.world().obstacles().last().unwrap().1.hinge.unwrap().position;
        assert!(turned < -0.1, "{turned}");
    }
}
