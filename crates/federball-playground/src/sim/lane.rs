//! One world on show.

use federball::{AnyWorld, Method, StepReport};
use glam::Vec3;
use web_time::Instant;

use super::clock::FRAME;
use super::opening::check_size;

/// An explosion has begun once a spring's ends part at this many times the scene's size in a second.
const EXPLOSIVE_SPEED: f32 = 12.0;
/// It would be over within one picture, so each of its substeps is shown for this many seconds.
const EXPLOSION_PACE: f64 = 0.1;
/// It ends after this many substeps, or when a spring grows by this many times the scene's size in one.
const EXPLOSION_SUBSTEPS: u32 = 40;
const EXPLOSION_STRIDE: f32 = 10.0;

#[derive(Clone)]
pub struct Lane {
    pub world: AnyWorld,
    /// Why the world has stopped.
    pub failure: Option<String>,
    /// The wall time of a step, smoothed.
    pub step_seconds: f32,
    /// Of the last step. For the textbook method, its substeps are those of a step at full speed.
    pub report: StepReport,
    /// Time that the textbook method has yet to catch up on.
    owed: f64,
    /// The substeps since an explosion began.
    exploding_for: u32,
}

impl Lane {
    pub fn new(world: AnyWorld) -> Self {
        Self { report: world.report(), world, failure: None, step_seconds: 0.0, owed: 0.0, exploding_for: 0 }
    }

    pub fn is_textbook(&self) -> bool {
        self.world.settings().method == Method::Textbook
    }

    pub fn is_exploding(&self) -> bool {
        self.exploding_for > 0 && self.is_textbook()
    }

    pub fn is_wrecked(&self) -> bool {
        self.failure.is_some() || self.is_exploding()
    }

    /// `extent` is the size of the scene.
    pub fn step(&mut self, seconds: f64, extent: f32) {
        if self.failure.is_some() {
            return;
        }
        let start = Instant::now();
        let holds = if self.is_textbook() { self.step_textbook(seconds, extent) } else { self.step_robust(seconds) };
        self.failure = match holds {
            Ok(true) => check_size(&self.world).err(),
            Ok(false) | Err(federball::Error::Diverged { .. }) => Some("It blew up. Reset to see it again.".to_owned()),
            Err(error) => Some(format!("The simulation has stopped: {error}.")),
        };
        self.note_step(start);
    }

    /// Times a step that has just ended.
    pub fn note_step(&mut self, start: Instant) {
        let taken = start.elapsed().as_secs_f32();
        // A step that compiled shaders is not worth remembering.
        let goes_on = self.step_seconds > 0.0 && self.step_seconds < 20.0 * taken;
        self.step_seconds += (taken - self.step_seconds) * if goes_on { 0.1 } else { 1.0 };
    }

    fn step_robust(&mut self, seconds: f64) -> federball::Result<bool> {
        self.report = self.world.step(seconds)?;
        Ok(true)
    }

    /// Takes its substeps one by one and at their own length: shorter ones in slow motion would cure its flaws.
    fn step_textbook(&mut self, seconds: f64, extent: f32) -> federball::Result<bool> {
        let settings = self.world.settings();
        let substeps = settings.substeps.unwrap_or(1);
        let length = FRAME / f64::from(substeps);
        self.world.set_settings(settings.substeps(1))?;
        self.owed += seconds;
        let mut holds = Ok(true);
        while holds == Ok(true) {
            let pace = if self.is_exploding() { EXPLOSION_PACE } else { length };
            if self.owed < 0.999 * pace {
                break;
            }
            self.owed -= pace;
            holds = self.world.step(length).map(|_| {
                let speed = self.fastest_spring() / extent;
                self.exploding_for = if speed > EXPLOSIVE_SPEED { self.exploding_for + 1 } else { 0 };
                self.exploding_for < EXPLOSION_SUBSTEPS && speed * (length as f32) < EXPLOSION_STRIDE
            });
        }
        self.report = self.world.report();
        self.report.substeps = substeps;
        self.world.set_settings(settings)?;
        holds
    }

    fn fastest_spring(&self) -> f32 {
        let velocity = |id| self.world.ball_index(id).map_or(Vec3::ZERO, |index| self.world.velocities()[index].into());
        let speeds =
            self.world.springs().map(|(_, spring)| velocity(spring.balls[0]).distance(velocity(spring.balls[1])));
        speeds.fold(0.0, f32::max)
    }
}
