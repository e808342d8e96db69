//! The running simulation, which answers the interface's requests. It knows nothing of windows.

mod clock;
mod export;
mod gpu_lane;
mod history;
mod knobs;
mod lane;
mod moment;
mod opening;
mod picture;
mod probe;
mod recipes;
mod session;
mod showing;
mod speeds;
#[cfg(test)]
mod tests;
mod tools;

use std::rc::Rc;

use federball_draw::{Canvas, DrawList};
use web_time::Instant;

use crate::gpu::Gpu;
use crate::protocol::{Command, Event, Look, Problem, Report, Request, Source, THUMBNAIL_SIZE};
use moment::Moment;
use opening::Opened;
use session::Session;

/// How far into a scene its picture in the gallery is taken, and the most wall time spent on getting there.
const THUMBNAIL_SECONDS: f64 = 1.5;
const THUMBNAIL_BUDGET: f32 = 0.25;

/// Done, or what to tell the user.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// By default it steps on the CPU.
#[derive(Default)]
pub struct Simulation {
    session: Option<Session>,
    gpu: Option<Gpu>,
}

impl Simulation {
    pub fn on(gpu: Gpu) -> Self {
        Self { session: None, gpu: Some(gpu) }
    }

    /// It waits only for the GPU. After a report with [`Event::HandedOver`] the world is the other simulation's.
    pub async fn answer(&mut self, request: Request) -> Report {
        let start = Instant::now();
        let mut report = Report::default();
        if let Some(session) = &mut self.session {
            session.set_look(request.look);
            session.follow(request.playback.is_following);
        }
        for command in request.commands {
            let outcome = self.carry_out(command, request.look).await;
            report.events.extend(outcome.unwrap_or_else(|error| Some(Event::Notice(error.to_string()))));
        }
        let Some(session) = &mut self.session else { return report };
        if !matches!(report.events.last(), Some(Event::HandedOver(_))) {
            let has_time = || start.elapsed().as_secs_f32() < request.budget;
            session.advance(request.seconds, request.playback, has_time, &mut report).await;
            if session.gpu_failure().is_some() {
                report.events.push(session.hand_over().await);
            }
        }
        report.events.extend(session.gpu_failure().map(Event::Notice));
        session.describe(&mut report);
        report
    }

    async fn carry_out(&mut self, command: Command, look: Look) -> Outcome<Option<Event>> {
        match (command, &mut self.session) {
            (Command::Check(source), _) => return Ok(Some(Event::Checked(Opened::from(source).err()))),
            (Command::Thumbnail(name), _) => return thumbnail(name).map(Some),
            (Command::Prepare(source), _) => {
                let prepared = Opened::from(source).map(|opened| Event::Prepared(Box::new(opened.pack())));
                return Ok(Some(prepared.unwrap_or_else(Event::Refused)));
            }
            (Command::Open(source), _) => match first_moment(source) {
                Ok((start, serial)) => self.open(start, serial).await,
                Err(problem) => return Ok(Some(Event::Refused(problem))),
            },
            (Command::OpenPrepared(packed), _) => {
                self.open(Moment::start_of(Rc::new(Opened::unpack(&packed)?)), 0).await
            }
            (Command::TakeOver(handover), session) => match (Moment::unpack(&handover), session) {
                (Ok(now), Some(session)) => session.take_over(now, handover.serial),
                (Ok(now), none) => *none = Some(Session::taking_over(now, handover.serial, look, self.gpu.clone())),
                // The CPU's simulation still has the world, and will say what is wrong.
                (Err(_), None) if self.gpu.is_some() => return Ok(Some(Event::HandedOver(handover))),
                (Err(error), _) => return Err(format!("The world could not change sides: {error}.").into()),
            },
            (command, Some(session)) => return session.carry_out(command).await,
            (_, None) => {}
        }
        Ok(None)
    }

    async fn open(&mut self, start: Moment, serial: u32) {
        match &mut self.session {
            Some(session) => session.open(start, serial).await,
            none => *none = Some(Session::new(start, serial)),
        }
    }
}

/// With the last number that it may have been given.
fn first_moment(source: Source) -> Result<(Moment, u32), Problem> {
    if let Source::Kept(kept) = &source
        && let Some(handover) = export::resume(kept)
        && let Ok(moment) = Moment::unpack(&handover)
    {
        return Ok((moment, handover.serial));
    }
    Ok((Moment::start_of(Rc::new(Opened::from(source)?)), 0))
}

fn thumbnail(name: String) -> Outcome<Event> {
    let mut canvas = Canvas::new(THUMBNAIL_SIZE[0], THUMBNAIL_SIZE[1])?;
    let Opened { info, mut scene, .. } =
        Opened::from(Source::BuiltIn(name.clone())).map_err(|problem| problem.message)?;
    let start = Instant::now();
    while scene.world.time() < THUMBNAIL_SECONDS
        && start.elapsed().as_secs_f32() < THUMBNAIL_BUDGET
        && scene.world.step(clock::FRAME).is_ok()
    {}
    canvas.draw(&DrawList::new(&scene.world, &scene.view), &info.framing.camera(canvas.size()));
    Ok(Event::Thumbnail { name, is_3d: info.framing.is_3d, rgba: canvas.pixels().to_vec() })
}
