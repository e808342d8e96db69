//! Edits, undo and time.

use super::*;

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
fn what_is_placed_at_the_end_of_the_timeline_stays_there_until_it_is_undone() {
    let mut player = Player::open(&[BOX]);
    player.run(30);
    player.playback.is_paused = true;
    let scrub = |player: &mut Player| {
        player.command(Command::Seek(0.0));
        player.command(Command::Seek(9.0));
        player.world().bodies().len()
    };
    scrub(&mut player);
    player.tap(Tool::Jelly, [1.0, 1.0]);
    player.tap(Tool::Balloon, [3.0, 3.0]);
    assert_eq!(scrub(&mut player), 2);
    for (command, bodies) in [(Command::Undo, 1), (Command::Undo, 0), (Command::Redo, 1), (Command::Redo, 2)] {
        player.command(command);
        assert_eq!(scrub(&mut player), bodies);
    }
}

#[test]
fn one_stroke_of_a_slider_is_one_edit() {
    let mut player = Player::open(&[BOX]);
    for (stroke, drag) in [(1, 0.1), (1, 0.2), (2, 0.3), (2, 0.4)] {
        player.command(Command::Set { knob: Knob::AirDrag(drag), stroke });
        player.run(5);
    }
    for drag in [0.2, 0.0] {
        player.command(Command::Undo);
        assert_eq!(player.world().air_drag(), drag);
    }
}

/// What edits change, and time does not.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Contents {
    lanes: usize,
    balls: usize,
    pinned: usize,
    springs: usize,
    obstacles: usize,
    air_drag: f32,
}

impl Contents {
    fn of(player: &Player) -> Self {
        let world = player.world();
        Self {
            lanes: player.status.lanes.len(),
            balls: world.radii().len(),
            pinned: world.ball_ids().iter().filter(|&&id| world.ball(id).unwrap().pinned).count(),
            springs: world.springs().len(),
            obstacles: world.obstacles().len(),
            air_drag: world.air_drag(),
        }
    }
}

/// A timeline as the manual describes it: what the world holds from each edit on, the present, and the end.
#[derive(Clone, Debug)]
struct Line {
    edits: Vec<(f64, Contents)>,
    time: f64,
    end: f64,
}

impl Line {
    fn starting(player: &Player) -> Self {
        let time = player.status.time;
        Self { edits: vec![(time, Contents::of(player))], time, end: time }
    }

    fn contents(&self) -> Contents {
        self.edits.iter().rfind(|(time, _)| *time <= self.time).unwrap().1
    }

    fn has_later_edits(&self) -> bool {
        self.edits.last().unwrap().0 > self.time
    }

    /// As undo and redo come back to it.
    fn with_all_edits(&self) -> Self {
        Self { time: if self.has_later_edits() { self.end } else { self.time }, ..self.clone() }
    }

    fn go_on_to(&mut self, later: f64) {
        self.edits.retain(|(time, _)| *time <= self.time);
        self.time = later;
        self.end = later;
    }
}

/// Plays at random, and keeps its own account of what every move must lead to.
struct Monkey {
    player: Player,
    random: u64,
    line: Line,
    undos: Vec<Line>,
    redos: Vec<Line>,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let player = Player::open(&[BOX, &ball(1.0, 3.0), &ball(3.0, 2.0)]).paused();
        Self { line: Line::starting(&player), player, random: seed, undos: Vec::new(), redos: Vec::new() }
    }

    /// From 0 to 1, by Knuth's linear congruential generator.
    fn share(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random >> 40) as f32 / (1 << 24) as f32
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[(self.share() * choices.len() as f32) as usize].clone()
    }

    fn spot(&mut self) -> [f32; 2] {
        [(); 2].map(|()| 0.5 + 3.0 * self.share())
    }

    fn on_a_ball(&mut self) -> Option<[f32; 2]> {
        let positions = self.player.world().positions().to_vec();
        (!positions.is_empty()).then(|| self.pick(&positions)).map(|[x, y, _]| [x, y])
    }

    fn begin_edit(&mut self) {
        self.undos.push(self.line.with_all_edits());
        self.redos.clear();
    }

    fn note_edit(&mut self) {
        self.begin_edit();
        self.line.go_on_to(self.player.status.time);
        self.line.edits.push((self.line.time, Contents::of(&self.player)));
    }

    fn play(&mut self) {
        self.player.playback.is_paused = false;
        let frames = self.pick(&[1, 4, 12]);
        let events = self.player.ask(Vec::new(), frames as f32 / 60.0, f32::INFINITY).events;
        self.player.playback.is_paused = true;
        assert_eq!(says(&events, "Undo"), self.line.has_later_edits());
        if self.line.has_later_edits() {
            self.begin_edit();
        }
        self.line.go_on_to(self.player.status.time);
    }

    fn seek(&mut self) {
        let time = f64::from(1.3 * self.share()) * self.line.end;
        self.player.command(Command::Seek(time));
        self.line.time = self.player.status.time;
        // The timeline holds every third step, and at these sizes loses none of them to undo and redo.
        assert!((self.line.time - time.clamp(self.line.edits[0].0, self.line.end)).abs() < 0.11, "far from {time}");
    }

    fn build(&mut self) {
        let tool = self.pick(&[Tool::Jelly, Tool::Balloon, Tool::Rope, Tool::Wall, Tool::Pour]);
        let [x, y] = self.spot();
        self.player.try_drag(tool, [x, y], [x + 0.3, y + 0.2], 1);
        self.note_any_edit();
    }

    fn change_a_ball(&mut self) {
        let Some(at) = self.on_a_ball() else { return };
        let tool = self.pick(&[Tool::Pin, Tool::Erase, Tool::Spring]);
        let to = if tool == Tool::Spring { self.spot() } else { at };
        self.player.try_drag(tool, at, to, 1);
        self.note_any_edit();
    }

    /// A tool may have been refused.
    fn note_any_edit(&mut self) {
        if Contents::of(&self.player) != self.line.contents() {
            self.note_edit();
        }
    }

    fn throw(&mut self) {
        let Some([x, y]) = self.on_a_ball() else { return };
        self.player.try_drag(Tool::Grab, [x, y], [x, y + 0.1], 1);
        self.note_edit();
    }

    fn click(&mut self) {
        let Some(at) = self.on_a_ball() else { return };
        let tool = self.pick(&[Tool::Grab, Tool::Stir, Tool::Cut]);
        self.player.drag(tool, at, at, 3);
    }

    fn begin_and_cancel(&mut self) {
        let (tool, from, to) = (self.pick(&[Tool::Pour, Tool::Stir, Tool::Wall]), self.spot(), self.spot());
        self.player.command(Command::Press { gesture: 1, tool, size: 1.0, pointer: self.player.pointer(from) });
        self.player.command(Command::Move(self.player.pointer(to)));
        self.player.run(5);
        self.player.command(Command::Cancel);
    }

    fn turn_a_knob(&mut self) {
        let drag = self.share();
        self.player.set(Knob::AirDrag(drag));
        self.note_edit();
    }

    fn start_over(&mut self) {
        let compare = Command::Compare(!self.player.status.is_comparing());
        let command = self.pick(&[Command::Reset, compare.clone(), compare]);
        self.player.command(command);
        self.begin_edit();
        self.line = Line::starting(&self.player);
    }

    fn undo(&mut self) {
        self.player.command(Command::Undo);
        self.redos.extend(self.undos.pop().map(|line| std::mem::replace(&mut self.line, line).with_all_edits()));
    }

    fn redo(&mut self) {
        self.player.command(Command::Redo);
        self.undos.extend(self.redos.pop().map(|line| std::mem::replace(&mut self.line, line).with_all_edits()));
    }
}

#[test]
fn random_edits_undos_and_seeks_lose_nothing_and_bring_nothing_back() {
    type Move = (&'static str, fn(&mut Monkey));
    let often: [Move; 4] =
        [("play", Monkey::play), ("seek", Monkey::seek), ("build", Monkey::build), ("undo", Monkey::undo)];
    let seldom: [Move; 7] = [
        ("change a ball", Monkey::change_a_ball),
        ("throw", Monkey::throw),
        ("click", Monkey::click),
        ("cancel", Monkey::begin_and_cancel),
        ("knob", Monkey::turn_a_knob),
        ("start over", Monkey::start_over),
        ("redo", Monkey::redo),
    ];
    let moves = [&often[..], &often, &often, &seldom].concat();
    for seed in 0..24 {
        let mut monkey = Monkey::new(seed);
        let mut made = Vec::new();
        for _ in 0..80 {
            let (name, make) = monkey.pick(&moves);
            make(&mut monkey);
            made.push(name);
            let Monkey { player, line, undos, redos, .. } = &monkey;
            let Status { time, timeline: [_, end], can_undo, can_redo, .. } = player.status;
            assert_eq!(
                (Contents::of(player), time, end, can_undo, can_redo),
                (line.contents(), line.time, line.end, !undos.is_empty(), !redos.is_empty()),
                "seed {seed} after {made:?}"
            );
        }
    }
}
