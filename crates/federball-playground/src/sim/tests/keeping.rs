//! What outlasts a link, a reload and a comparison.

use federball::{BodyKind, Law, Method};
use federball_io::Scene;

use super::*;
use crate::link;
use crate::protocol::{KeptWorld, Subject};

const TEXTBOOK: &str = "[solver]\nmethod = \"textbook\"\nsubsteps = 32\n";

impl Player {
    fn shared(&mut self) -> AnyWorld {
        Scene::parse(&self.shared_text()).unwrap().world
    }

    fn shared_text(&mut self) -> String {
        let [Event::Shared(fragment)] = &self.command(Command::Share)[..] else { panic!("no link") };
        let Source::Text { text, .. } = link::read(fragment).unwrap().source else { panic!("no text") };
        text
    }

    fn kept(&mut self) -> Box<KeptWorld> {
        let Some(Event::Kept(kept)) = self.command(Command::Keep).pop() else { panic!("nothing kept") };
        kept
    }
}

#[test]
fn a_link_carries_what_was_built() {
    let mut player = Player::open(&[BOX]).paused();
    player.drag(Tool::Jelly, [1.0, 1.0], [2.0, 2.0], 1);
    let world = player.shared();
    assert_eq!((world.positions(), world.bodies().len()), (player.world().positions(), 1));
    assert_eq!(world.settings(), federball::Settings::default());
}

#[test]
fn a_world_built_on_the_opening_scene_is_short_text_time_and_again() {
    let mut player = Player::default();
    player.command(Command::Open(Source::BuiltIn(crate::OPENING_SCENE.into())));
    player.run(90);
    player.tap(Tool::Jelly, [3.2, 3.55]);
    player.tap(Tool::Balloon, [4.3, 3.45]);
    player.run(60);
    player.tap(Tool::Jelly, [2.1, 3.5]);
    player.drag(Tool::Rope, [5.4, 3.92], [6.2, 3.92], 1);
    player.drag(Tool::Wall, [1.8, 2.85], [2.4, 2.85], 3);
    player.set(Knob::SpringDrag(0.125));
    player.run(5);
    for round in 0..2 {
        let text = player.shared_text();
        let entries =
            ["fill", "jelly", "balloon", "rope", "body"].map(|kind| text.matches(&format!("[[{kind}]]")).count());
        assert!(entries == [1, 5, 1, 1, 0] && text.len() < 5000, "{entries:?} in {} bytes:", text.len());
        let springs = player.world().springs().len();
        player.load(&text);
        let world = player.world();
        assert_eq!((world.springs().len(), world.obstacles().len()), (springs, 2 + round));
        assert!(world.springs().all(|(_, spring)| spring.drag == 0.125));
        player.run(10);
        player.drag(Tool::Wall, [0.2, 0.5], [0.6, 0.5], 3);
    }
}

#[test]
fn the_opening_scene_stays_editable_with_a_body_that_has_to_be_listed() {
    let mut player = Player::default().paused();
    player.command(Command::Open(Source::BuiltIn(crate::OPENING_SCENE.into())));
    player.drag(Tool::Cut, [0.5, 3.04], [1.0, 3.04], 1);
    for _ in 0..2 {
        player.drag(Tool::Wall, [1.8, 2.85], [2.4, 2.85], 3);
        player.command(Command::Step);
        let text = player.shared_text();
        let springs = player.world().springs().len();
        assert!(text.len() < 60_000 && text.contains("[[body]]"), "{} bytes", text.len());
        player.load(&text);
        assert_eq!((player.world().springs().len(), player.world().bodies().len()), (springs, 3));
    }
}

#[test]
fn a_body_that_no_entry_makes_is_listed_as_it_is() {
    let mut player = Player::open(&[FLOATING, BOX]).paused();
    [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [3.0, 3.0]].into_iter().for_each(|at| player.tap(Tool::Jelly, at));
    player.drag(Tool::Cut, [0.5, 1.03], [1.5, 1.03], 1);
    player.drag(Tool::Spring, [3.0, 1.0], [3.0, 2.0], 1);
    player.tap(Tool::Pin, [1.0, 3.0]);
    player.drag(Tool::Grab, [1.0, 3.0], [1.5, 3.0], 10);
    let events = player.command(Command::Describe(Subject::Design));
    let [Event::Described { text: Some(text), .. }] = &events[..] else { panic!("{events:?}") };
    assert_eq!(["[[jelly]]", "[[body]]"].map(|kind| text.matches(kind).count()), [1, 3]);
    let world = Scene::parse(text).unwrap().world;
    assert_eq!(world.springs().len(), player.world().springs().len());
}

/// Release 0.1.0 wrote this world's text, and packed it.
#[test]
fn a_link_of_the_first_release_opens_whole() {
    let opening = link::read(include_str!("link-of-0.1.0.txt").trim()).unwrap();
    let mut player = Player::default();
    let events = player.command(Command::Open(opening.source));
    assert!(matches!(&events[..], [Event::Opened(scene)] if scene.title == "Größe & Maß" && scene.look.color_by == 1));
    let world = player.world();
    let bodies: Vec<_> = world.bodies().map(|(_, body)| (body.kind, body.balls.len())).collect();
    assert_eq!(bodies, [(BodyKind::Jelly, 9), (BodyKind::Balloon, 8), (BodyKind::Rope, 5)]);
    assert_eq!((world.radii().len(), world.springs().len(), world.obstacles().len()), (24, 33, 2));
    assert_eq!((world.gravity(), world.materials().next().unwrap().2.friction), ([0.0, -4.0, 0.0], 0.15));
    let (_, spring) = world.springs().find(|(_, spring)| spring.law == Law::Quadratic).unwrap();
    assert_eq!((world.ball(spring.balls[0]).unwrap().position, spring.stiffness), ([3.4, 3.6, 0.0], 5.0));
}

#[test]
fn a_kept_world_goes_on_with_its_comparison_its_knobs_and_its_start() {
    let mut player = Player::open(&[BOX, &ball(3.0, 3.0)]);
    player.tap(Tool::Jelly, [1.0, 1.0]);
    player.set(Knob::AirDrag(0.5));
    player.command(Command::Compare(true));
    player.run(10);
    let mut later = Player::default();
    later.command(Command::Open(Source::Kept(player.kept())));
    player.run(10);
    later.run(10);
    assert_eq!((later.world().positions(), later.status.lanes.len()), (player.world().positions(), 2));
    later.command(Command::Reset);
    assert_eq!((later.world().positions(), later.world().air_drag()), (&[[3.0, 3.0, 0.0]][..], 0.5));
}

#[test]
fn a_world_that_another_release_kept_opens_from_its_snapshot() {
    let mut player = Player::open(&["title = \"Mine\"\n", BOX]).paused();
    player.tap(Tool::Jelly, [1.0, 1.0]);
    let kept = KeptWorld { release: "0.0.1".into(), handover: vec![7; 99].into(), ..*player.kept() };
    let mut later = Player::default();
    let events = later.command(Command::Open(Source::Kept(Box::new(kept))));
    assert!(matches!(&events[..], [Event::Opened(scene)] if scene.title == "Mine"));
    assert_eq!(later.world().positions(), player.world().positions());
}

#[test]
fn a_comparison_keeps_what_was_built_and_the_scenes_method() {
    for (solver, method) in [("", Method::Robust), (TEXTBOOK, Method::Textbook)] {
        let mut player = Player::open(&[solver, BOX]);
        player.tap(Tool::Balloon, [1.0, 3.0]);
        player.run(5);
        player.command(Command::Compare(true));
        player.drag(Tool::Wall, [2.0, 1.0], [3.0, 1.0], 2);
        assert!(player.status.lanes.iter().all(|lane| lane.springs > 0 && lane.obstacles == 2));
        assert_eq!(player.shared().settings().method, method);
        player.command(Command::Compare(false));
        let world = player.world();
        assert_eq!((world.settings().method, world.bodies().len(), world.obstacles().len()), (method, 1, 2));
    }
}

#[test]
fn a_world_that_has_blown_up_starts_again_with_what_was_built() {
    for command in [Command::Compare(true), Command::Set { knob: Knob::Textbook(false), stroke: 0 }] {
        let mut player = Player::open(&[TEXTBOOK, BOX]);
        player.tap(Tool::Jelly, [2.0, 1.0]);
        let built = player.world().positions().to_vec();
        player.set(Knob::Stiffen(1e5));
        player.run(400);
        assert!(player.status.lanes[0].failure.is_some());
        assert!(player.command(command).is_empty());
        assert!(player.world().positions() == built && player.status.lanes.iter().all(|lane| lane.failure.is_none()));
    }
}

#[test]
fn running_text_says_so_when_it_lacks_what_was_built() {
    let mut player = Player::open(&[BOX]).paused();
    player.tap(Tool::Jelly, [1.0, 1.0]);
    assert!(says(&player.load(BOX), "Undo"));
    player.command(Command::Undo);
    let Some(Event::Described { text: Some(text), .. }) = player.command(Command::Describe(Subject::Design)).pop()
    else {
        panic!()
    };
    assert!(!says(&player.load(&text), "Undo") && player.world().bodies().len() == 1);
}
