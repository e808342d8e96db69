//! The playground, and what stands in for it where it cannot open.

use std::path::Path;

use clap::Parser;

use crate::args::{Backend, Run};
use crate::failure::{Failure, Outcome, note};

const STAND_IN: [&str; 4] = ["run", "ball-pit", "--out", "ball-pit.gif"];

enum Window {
    #[cfg(feature = "playground")]
    Closed,
    Unavailable(String),
}

pub fn play(scene: Option<&Path>, backend: Backend) -> Outcome {
    if backend == Backend::Gpu && !cfg!(feature = "gpu") {
        return Err(federball_backend::Error::NotBuilt.into());
    }
    match open(scene, backend)? {
        #[cfg(feature = "playground")]
        Window::Closed => Ok(()),
        Window::Unavailable(reason) => {
            Err(Failure::Other(format!("{reason}\n`federball run SCENE --out scene.gif` needs no window.")))
        }
    }
}

pub fn or_draw_the_ball_pit() -> Outcome {
    match open(None, Backend::Cpu)? {
        #[cfg(feature = "playground")]
        Window::Closed => Ok(()),
        Window::Unavailable(reason) => {
            note(&format!("{reason}\nDrawing the ball pit instead: federball {}", STAND_IN.join(" ")));
            crate::run::run(&Run::parse_from(STAND_IN))
        }
    }
}

#[cfg(feature = "playground")]
fn open(scene: Option<&Path>, backend: Backend) -> Outcome<Window> {
    use federball_playground::Error;

    let run = match backend {
        Backend::Cpu => federball_playground::run,
        Backend::Gpu => federball_playground::run_on_gpu,
    };
    match run(scene) {
        Ok(()) => Ok(Window::Closed),
        Err(Error::Scene(error)) => Err(error.into()),
        Err(error @ Error::NoDisplay(_)) => Ok(Window::Unavailable(error.to_string())),
        Err(error) => Err(Failure::Other(error.to_string())),
    }
}

#[cfg(not(feature = "playground"))]
fn open(_scene: Option<&Path>, _backend: Backend) -> Outcome<Window> {
    Ok(Window::Unavailable("This build has no playground: it was made without the cargo feature `playground`.".into()))
}
