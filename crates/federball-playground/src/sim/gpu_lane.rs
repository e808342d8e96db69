//! Steps a moment's only lane on the GPU.
//!
//! The lane keeps a copy of the world, as it was last read back. Tools, plots and the history work on that copy, and
//! it is what remains if the GPU fails.

use federball::Method;
use federball_backend::{Gpu, Simulation, check_for_gpu};
use federball_io::Scene;
use web_time::Instant;

use super::Outcome;
use super::moment::Moment;
use super::opening::{MAX_BALLS, check_size};

/// The GPU also draws the window, which one longer step would freeze.
const MAX_SUBSTEPS: u32 = 2048;
const MAX_BALL_SUBSTEPS: u64 = 1 << 30;
/// Unless an edit or the picture needs it, a read-back waits for this many steps.
const STEPS_BETWEEN_READS: u32 = 15;
/// It also waits for this many times its own duration: while readings are on show, and for the timeline alone.
const PAUSE_WHEN_WATCHED: f32 = 20.0;
const PAUSE_OTHERWISE: f32 = 100.0;

pub struct GpuLane {
    gpu: Gpu,
    /// `None` until the first step after the lane's world was replaced.
    world: Option<Simulation>,
    /// Steps that the lane's copy lacks.
    steps_ahead: u32,
    /// Whether the lane's copy has edits that the GPU lacks.
    is_behind: bool,
    /// When the last read-back ended and the seconds it took; `None` to have the next at once.
    last_read: Option<(Instant, f32)>,
    /// Changes with every edit.
    pub revision: u32,
    /// Why the world has to go back to the CPU.
    pub failure: Option<String>,
}

/// Fails with the reason why the GPU cannot take this moment.
pub fn check(now: &Moment) -> Outcome {
    let (world, settings) = (now.world(), now.world().settings());
    if now.lanes.len() > 1 || settings.method == Method::Textbook {
        return Err("the textbook method runs only on the CPU".into());
    }
    let most = MAX_SUBSTEPS.min((MAX_BALL_SUBSTEPS / (world.radii().len() as u64 + 1)) as u32);
    if settings.substeps.unwrap_or(settings.max_substeps) > most {
        return Err(format!("more than {most} substeps on the GPU could freeze the window").into());
    }
    Ok(check_for_gpu(world)?)
}

/// The world is saved from within a panic of the graphics, where a second one would be the end.
fn check_calm() -> Outcome {
    if std::thread::panicking() { Err("the graphics failed".into()) } else { Ok(()) }
}

impl GpuLane {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, world: None, steps_ahead: 0, is_behind: true, last_read: None, revision: 0, failure: None }
    }

    /// Notes an edit of the lane's copy, which has to be up to date.
    pub fn touch(&mut self) {
        debug_assert_eq!(self.steps_ahead, 0);
        (self.is_behind, self.revision) = (true, self.revision.wrapping_add(1));
    }

    /// Notes that the lane holds another world, or another time of it.
    pub fn forget(&mut self) {
        (self.world, self.last_read) = (None, None);
        self.touch();
    }

    /// Fails now, and not at the next step, if an edit has brought in what the GPU lacks.
    pub fn check_edits(&mut self, now: &mut Moment) {
        if self.is_behind {
            let outcome = check(now);
            self.note(outcome, now);
        }
    }

    pub async fn step(&mut self, now: &mut Moment, seconds: f64) {
        if self.failure.is_none() && now.lanes[0].failure.is_none() {
            let outcome = self.try_step(now, seconds).await;
            self.note(outcome, now);
        }
    }

    async fn try_step(&mut self, now: &mut Moment, seconds: f64) -> Outcome {
        let start = Instant::now();
        check_calm()?;
        if self.is_behind {
            check(now)?;
        }
        let world = match &mut self.world {
            Some(world) if self.is_behind => {
                world.world_mut()?.clone_from(now.world());
                world
            }
            Some(world) => world,
            none => {
                let mut simulation = Simulation::new(Scene::new(now.world().clone()));
                simulation.move_to_gpu(&self.gpu)?;
                none.insert(simulation)
            }
        };
        now.lanes[0].report = world.step_async(seconds).await?;
        now.lanes[0].note_step(start);
        now.time += seconds;
        if world.ball_count() > MAX_BALLS {
            self.last_read = None;
        }
        (self.steps_ahead, self.is_behind) = (self.steps_ahead + 1, false);
        Ok(())
    }

    /// Brings the lane's copy up to date. Returns whether it was not.
    pub async fn read(&mut self, now: &mut Moment) -> bool {
        let Some(world) = self.world.as_mut().filter(|_| self.steps_ahead > 0) else { return false };
        let (start, lane) = (Instant::now(), &mut now.lanes[0]);
        let outcome = async {
            check_calm()?;
            world.read_async().await?;
            lane.world.clone_from(world.world()?);
            lane.failure = check_size(&lane.world).err();
            Ok(())
        };
        let outcome = outcome.await;
        (self.steps_ahead, self.last_read) = (0, Some((Instant::now(), start.elapsed().as_secs_f32())));
        self.note(outcome, now);
        true
    }

    pub fn read_soon(&mut self) {
        self.last_read = None;
    }

    pub fn is_read_due(&self, is_watched: bool) -> bool {
        let pause = if is_watched { PAUSE_WHEN_WATCHED } else { PAUSE_OTHERWISE };
        self.last_read.is_none_or(|(at, seconds)| {
            self.steps_ahead >= STEPS_BETWEEN_READS && at.elapsed().as_secs_f32() > pause * seconds
        })
    }

    /// The world on the GPU, while it is ahead of the lane's copy.
    pub fn ahead(&self) -> Option<&Simulation> {
        self.world.as_ref().filter(|_| self.steps_ahead > 0)
    }

    /// After a failure the lane's copy is all there is.
    fn note(&mut self, outcome: Outcome, now: &mut Moment) {
        let Some(error) = outcome.err().filter(|_| self.failure.is_none()) else { return };
        let time = now.world().time();
        let setback = if now.time > time + 0.05 { format!(" It goes on from {time:.1} s.") } else { String::new() };
        self.failure = Some(format!("The world is back on the CPU: {error}.{setback}"));
        (now.time, self.world, self.steps_ahead) = (time, None, 0);
    }
}
