//! The simulation as the interface drives it.

use federball::AnyWorld;
use federball_io::Scene;
use glam::Vec3;

use super::Simulation;
use crate::link;
use crate::protocol::{Command, Event, Knob, Playback, Pointer, Report, Request, Source, Status, Tool};

const SIZE: [f32; 2] = [600.0, 600.0];
const BOX: &str = "[[container]]\nmin = [0, 0]\nmax = [4, 4]\n";
const BOX_3D: &str = "dimensions = 3\n[[container]]\nmin = [0, 0, -2]\nmax = [4, 4, 2]\n";
const FLOATING: &str = "gravity = [0, 0]\n";

fn ball(x: f32, y: f32) -> String {
    format!("[[ball]]\nposition = [{x}, {y}]\nradius = 0.1\n")
}

#[derive(Default)]
struct Player {
    simulation: Simulation,
    playback: Playback,
    status: Status,
}

impl Player {
    fn open(parts: &[&str]) -> Self {
        let mut player = Self::default();
        let events = player.load(&parts.concat());
        assert!(matches!(events[..], [Event::Opened(_)]), "{events:?}");
        player
    }

    fn load(&mut self, text: &str) -> Vec<Event> {
        self.command(Command::Open(Source::Text { text: text.into(), path: None }))
    }

    fn ask(&mut self, commands: Vec<Command>, seconds: f32, budget: f32) -> Report {
        let request = Request { commands, seconds, budget, playback: self.playback, ..Request::default() };
        let mut report = pollster::block_on(self.simulation.answer(request));
        self.status = report.status.take().unwrap_or(self.status.clone());
        report
    }

    fn command(&mut self, command: Command) -> Vec<Event> {
        self.ask(vec![command], 0.0, 0.0).events
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            let events = self.ask(Vec::new(), 1.0 / 60.0, f32::INFINITY).events;
            assert!(events.is_empty(), "{events:?}");
        }
    }

    fn world(&self) -> &AnyWorld {
        self.simulation.session.as_ref().unwrap().now.world()
    }

    fn pointer(&self, [x, y]: [f32; 2]) -> Pointer {
        let camera = self.simulation.session.as_ref().unwrap().now.opened.info.framing.camera(SIZE);
        Pointer::new(&camera, camera.project([x, y, 0.0], SIZE).unwrap(), SIZE)
    }

    fn drag(&mut self, tool: Tool, from: [f32; 2], to: [f32; 2], frames: u32) {
        let mut events = self.command(Command::Press { gesture: 1, tool, size: 1.0, pointer: self.pointer(from) });
        for frame in 1..=frames {
            let at = glam::Vec2::from(from).lerp(to.into(), frame as f32 / frames as f32);
            events.extend(self.command(Command::Move(self.pointer(at.into()))));
            self.run(1);
        }
        events.extend(self.command(Command::Release));
        assert!(events.is_empty(), "{tool:?}: {events:?}");
    }

    fn paused(mut self) -> Self {
        self.playback.is_paused = true;
        self
    }
}

#[test]
fn a_ball_falls_the_same_way_in_slow_motion() {
    for (speed, frames) in [(1.0, 30), (0.25, 120)] {
        let mut player = Player::open(&[BOX, &ball(2.0, 3.0)]);
        player.playback.speed = speed;
        player.run(frames);
        assert!((player.world().positions()[0][1] - (3.0 - 9.81 / 8.0)).abs() < 1e-3, "at speed {speed}");
    }
}

#[test]
fn time_that_does_not_fit_the_budget_is_reported_and_not_made_up() {
    let mut player = Player::open(&[BOX, &ball(2.0, 3.0)]);
    let report = player.ask(Vec::new(), 10.0, 0.0);
    assert!((report.simulated - 1.0 / 60.0).abs() < 1e-6 && (report.simulated + report.skipped - 10.0).abs() < 0.02);
    player.run(1);
    assert_eq!(player.world().frame(), 2);
}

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
fn the_timeline_goes_back_and_the_same_future_follows() {
    let mut player = Player::open(&[BOX, &ball(2.0, 3.0), &ball(2.05, 2.0)]);
    player.run(90);
    let end = player.world().positions().to_vec();
    player.command(Command::Seek(0.5));
    assert!((player.status.time - 0.5).abs() < 0.05 && (player.status.timeline[1] - 1.5).abs() < 1e-6);
    player.run(90 - player.world().frame() as u32);
    assert_eq!(player.world().positions(), end);
}

#[test]
fn knobs_outlast_a_reset_and_a_refused_one_changes_nothing() {
    let mut player =
        Player::open(&[BOX, &ball(1.0, 2.0), &ball(2.0, 2.0), "[[spring]]\nballs = [0, 1]\nstiffness = 5"]);
    for knob in [Knob::Gravity([0.0, -1.0, 0.0]), Knob::Stiffness(20.0), Knob::DampingRatio(1.0)] {
        player.command(Command::Set(knob));
    }
    assert!(matches!(player.command(Command::Set(Knob::AirDrag(-1.0)))[..], [Event::Notice(_)]));
    player.run(5);
    player.command(Command::Reset);
    let (world, spring) = (player.world(), player.world().springs().next().unwrap().1);
    assert_eq!((world.time(), world.gravity(), world.air_drag()), (0.0, [0.0, -1.0, 0.0], 0.0));
    let critical = 2.0 * (20.0 * world.masses()[0] / 2.0).sqrt();
    assert!((spring.stiffness - 20.0).abs() < 1e-3 && (spring.damping - critical).abs() < 1e-3);
}

#[test]
fn a_stiff_spring_blows_up_in_the_textbook_lane_alone() {
    let spring = "[[spring]]\nballs = [0, 1]\nstiffness = 1e7\nlength = 0.99";
    let mut player = Player::open(&[FLOATING, &ball(1.0, 2.0), &ball(2.0, 2.0), spring]);
    player.command(Command::Compare(true));
    player.run(120);
    let lanes: Vec<_> = player.status.lanes.iter().map(|lane| (lane.is_textbook, lane.failure.is_some())).collect();
    assert_eq!(lanes, [(true, true), (false, false)]);
    player.command(Command::Set(Knob::TextbookSubsteps(100)));
    assert!(player.status.time == 0.0 && player.status.lanes[0].failure.is_none());
}

#[test]
fn a_broken_scene_names_its_line_and_keeps_the_world() {
    let mut player = Player::open(&[BOX, &ball(2.0, 3.0)]);
    let events = player.load("\n[[ball]]\nposition = [0, 0]\nradios = 1");
    assert!(matches!(&events[..], [Event::Refused(problem)] if problem.line == Some(4)), "{events:?}");
    assert_eq!(player.world().radii(), [0.1]);
}

#[test]
fn a_link_carries_what_was_built() {
    let mut player = Player::open(&[BOX]).paused();
    player.drag(Tool::Jelly, [1.0, 1.0], [2.0, 2.0], 1);
    let [Event::Shared(fragment)] = &player.command(Command::Share)[..] else { panic!("no link") };
    let Ok(Source::Text { text, .. }) = link::read(fragment) else { panic!("no text") };
    let world = Scene::parse(&text).unwrap().world;
    assert_eq!((world.positions(), world.bodies().len()), (player.world().positions(), 1));
    assert_eq!(world.settings(), federball::Settings::default());
}

#[test]
fn text_from_a_link_reads_no_file() {
    let events = Player::default().load("[[balls]]\nfile = \"Cargo.toml\"");
    assert!(matches!(&events[..], [Event::Refused(problem)] if problem.message.contains("from disk")), "{events:?}");
}

#[test]
fn text_that_asks_for_too_much_is_refused_at_its_line() {
    for thing in ["[[ball]]\nposition", "[[peg]]\ncenter"] {
        let text = format!("{thing} = [0, 0]\nradius = 0.1\nrepeat = {{ count = [4000, 4000], step = [1, 1] }}");
        let events = Player::default().load(&text);
        assert!(matches!(&events[..], [Event::Refused(problem)] if problem.line.is_some()), "{events:?}");
    }
}

#[test]
fn a_heap_that_would_stall_the_graphics_card_is_not_drawn() {
    let is_heaped =
        |player: &Player| player.status.lanes[0].failure.as_ref().is_some_and(|why| why.contains("to draw"));
    assert!(is_heaped(&Player::open(&[&"[[peg]]\ncenter = [0, 0]\nradius = 1\n".repeat(2000)])));

    // These start far out of view, and fly into it.
    let view = "[view]\nmin = [-1, -1]\nmax = [1, 1]\n";
    let ghosts = "[[ball]]\nposition = [60, 0]\nradius = 2\nvelocity = [-600, 0]\ncollides_with = []\n".repeat(400);
    let mut player = Player::open(&[FLOATING, view, &ghosts]);
    assert!(!is_heaped(&player));
    player.run(5);
    let report = player.ask(vec![Command::Step], 0.0, 0.0);
    assert!(is_heaped(&player) && report.pictures[0].layers.iter().all(|layer| layer.dots.is_empty()));
}

#[test]
fn a_scenes_own_words_are_kept_short_and_on_one_line() {
    let long = "x".repeat(100_000);
    let events = Player::default().load(&format!("title = \"a\\u0000\\n<b>{long}\""));
    assert!(
        matches!(&events[..], [Event::Opened(scene)] if scene.title.starts_with("a  <b>x") && scene.title.len() < 90)
    );
    let events = Player::default().load(&format!("{long} = 1"));
    assert!(matches!(&events[..], [Event::Refused(problem)] if problem.message.len() < 1000));
}

#[cfg(feature = "gpu")]
#[test]
fn a_world_that_is_handed_over_and_back_goes_on_as_it_was() {
    let scene = [BOX, &ball(2.0, 3.0), &ball(2.05, 2.0)];
    let [mut staying, mut leaving] = [(); 2].map(|()| {
        let mut player = Player::open(&scene);
        player.command(Command::Set(Knob::AirDrag(0.5)));
        player.run(50);
        player
    });
    let hand_over = |from: &mut Player, to: &mut Player| {
        let Some(Event::HandedOver(handover)) = from.command(Command::UseGpu(true)).pop() else { panic!("kept") };
        assert!(to.command(Command::TakeOver(handover)).is_empty());
    };
    let mut other = Player::default();
    hand_over(&mut leaving, &mut other);
    other.run(20);
    hand_over(&mut other, &mut leaving);
    leaving.run(20);
    staying.run(40);
    assert_eq!(leaving.world().positions(), staying.world().positions());

    leaving.command(Command::Undo);
    assert_eq!(leaving.world().frame(), 50);
    other.command(Command::Reset);
    assert_eq!((other.world().frame(), other.world().air_drag()), (0, 0.5));
}

#[test]
fn what_the_gpu_must_not_take_is_named_and_stays_on_the_cpu() {
    for (solver, cause) in [("method = \"textbook\"", "textbook"), ("substeps = 65536", "substeps")] {
        let events = Player::open(&["[solver]\n", solver, "\n", BOX]).command(Command::UseGpu(true));
        assert!(matches!(&events[..], [Event::Notice(why)] if why.contains(cause)), "{events:?}");
    }
}

#[test]
fn every_built_in_scene_opens() {
    for scene in federball_io::built_in_scenes() {
        assert!(Player::open(&[scene.text]).status.lanes[0].failure.is_none());
    }
}
