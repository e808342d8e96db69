//! The simulation as the interface drives it.

mod building;
mod following;
mod history;
mod keeping;

use federball::AnyWorld;

use super::Simulation;
use crate::protocol::{Command, Event, Knob, Playback, Pointer, Report, Request, Source, Status, Tool};

const SIZE: [f32; 2] = [600.0, 600.0];
const BOX: &str = "[[container]]\nmin = [0, 0]\nmax = [4, 4]\n";
const BOX_3D: &str = "dimensions = 3\n[[container]]\nmin = [0, 0, -2]\nmax = [4, 4, 2]\n";
const FLOATING: &str = "gravity = [0, 0]\n";

fn ball(x: f32, y: f32) -> String {
    format!("[[ball]]\nposition = [{x}, {y}]\nradius = 0.1\n")
}

fn says(events: &[Event], words: &str) -> bool {
    events.iter().any(|event| matches!(event, Event::Notice(text) if text.contains(words)))
}

#[derive(Default)]
struct Player {
    simulation: Simulation,
    playback: Playback,
    status: Status,
    strokes: u32,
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

    /// Turns a knob, as an edit of its own.
    fn set(&mut self, knob: Knob) -> Vec<Event> {
        self.strokes += 1;
        self.command(Command::Set { knob, stroke: self.strokes })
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
        let events = self.try_drag(tool, from, to, frames);
        assert!(events.is_empty(), "{tool:?}: {events:?}");
    }

    fn try_drag(&mut self, tool: Tool, from: [f32; 2], to: [f32; 2], frames: u32) -> Vec<Event> {
        let mut events = self.command(Command::Press { gesture: 1, tool, size: 1.0, pointer: self.pointer(from) });
        for frame in 1..=frames {
            let at = glam::Vec2::from(from).lerp(to.into(), frame as f32 / frames as f32);
            events.extend(self.command(Command::Move(self.pointer(at.into()))));
            self.run(1);
        }
        events.extend(self.command(Command::Release));
        events
    }

    fn tap(&mut self, tool: Tool, at: [f32; 2]) {
        self.drag(tool, at, at, 1);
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
fn knobs_outlast_a_reset_and_a_refused_one_changes_nothing() {
    let mut player =
        Player::open(&[BOX, &ball(1.0, 2.0), &ball(2.0, 2.0), "[[spring]]\nballs = [0, 1]\nstiffness = 5"]);
    for knob in [Knob::Gravity([0.0, -1.0, 0.0]), Knob::Stiffness(20.0), Knob::DampingRatio(1.0)] {
        player.set(knob);
    }
    assert!(matches!(player.set(Knob::AirDrag(-1.0))[..], [Event::Notice(_)]));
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
    player.set(Knob::TextbookSubsteps(100));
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
        player.set(Knob::AirDrag(0.5));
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
