//! The running simulation, which answers the interface's requests. It knows nothing of windows.

mod clock;
mod history;
mod knobs;
mod lane;
mod moment;
mod opening;
mod picture;
mod session;
mod speeds;
#[cfg(test)]
mod tests;
mod tools;

use federball_draw::{Canvas, DrawList};
use web_time::Instant;

use crate::protocol::{Command, Event, Report, Request, Source, THUMBNAIL_SIZE};
use opening::Opened;
use session::Session;

/// How far into a scene its picture in the gallery is taken, and the most wall time spent on getting there.
const THUMBNAIL_SECONDS: f64 = 1.5;
const THUMBNAIL_BUDGET: f32 = 0.25;

/// Done, or what to tell the user.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Default)]
pub struct Simulation {
    session: Option<Session>,
}

impl Simulation {
    pub fn answer(&mut self, request: Request) -> Report {
        let start = Instant::now();
        let mut report = Report::default();
        if let Some(session) = &mut self.session {
            session.set_look(request.look);
        }
        for command in request.commands {
            let outcome = self.carry_out(command);
            report.events.extend(outcome.unwrap_or_else(|error| Some(Event::Notice(error.to_string()))));
        }
        if let Some(session) = &mut self.session {
            let has_time = || start.elapsed().as_secs_f32() < request.budget;
            session.advance(request.seconds, request.playback, has_time, &mut report);
            session.describe(&mut report);
        }
        report
    }

    fn carry_out(&mut self, command: Command) -> Outcome<Option<Event>> {
        match (command, &mut self.session) {
            (Command::Check(source), _) => Ok(Some(Event::Checked(Opened::from(source).err()))),
            (Command::Thumbnail(name), _) => thumbnail(name).map(Some),
            (Command::Open(source), session) => {
                match (Opened::from(source), session) {
                    (Err(problem), _) => return Ok(Some(Event::Refused(problem))),
                    (Ok(opened), Some(session)) => session.open(opened),
                    (Ok(opened), none) => *none = Some(Session::new(opened)),
                }
                Ok(None)
            }
            (command, Some(session)) => session.carry_out(command),
            (_, None) => Ok(None),
        }
    }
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

/// A scene's own words, on one line and short enough to lay out in every frame.
fn shortened(text: &str, characters: usize) -> String {
    let mut rest = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = rest.by_ref().take(characters).collect();
    if rest.next().is_some() { start + "…" } else { start }
}
