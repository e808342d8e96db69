//! Keeps the world when the desktop's graphics device is lost, which wgpu and eframe answer with panics.

use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Error;
use super::window::Window;
use crate::app::App;
use crate::protocol::Command;

const MOST_WINDOWS: u32 = 10;
/// The time that a driver gets to start again.
const DRIVER_RESET: Duration = Duration::from_secs(1);
const SAVE_PATIENCE: Duration = Duration::from_secs(30);

thread_local!(static WINDOW: Window = Window::default());

/// Calls `show` again for as long as it ends with a lost device.
pub fn outlast_lost_devices(show: impl Fn(&Window) -> Result<(), Error>) -> Result<(), Error> {
    save_on_graphics_panic();
    let window = WINDOW.with(Window::clone);
    let outcome = (0..MOST_WINDOWS).find_map(|_| {
        let outcome = catch_unwind(AssertUnwindSafe(|| show(&window)));
        if outcome.is_err() {
            // wgpu tells of a loss only when it is polled, and may then panic too.
            catch_unwind(AssertUnwindSafe(|| window.with_app(|app| app.renderer.poll()))).ok();
        }
        if window.with_app(|app| app.lost_graphics()).flatten().is_none() {
            return Some(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        std::thread::sleep(DRIVER_RESET);
        None
    });
    let outcome = outcome.unwrap_or_else(|| {
        let saved = window.with_app(save).flatten().map(|path| format!("; the world is saved as {}", path.display()));
        Err(Error::Window(format!("the graphics device is lost{}", saved.unwrap_or_default())))
    });
    window.close();
    outcome
}

/// A second panic while the first unwinds ends the process, so the world is saved before that.
fn save_on_graphics_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        if panic.location().is_some_and(|place| place.file().contains("wgpu"))
            && let Ok(Some(Some(path))) = WINDOW.try_with(|window| window.with_app(save))
        {
            eprintln!("The graphics failed. The world is saved as {}", path.display());
        }
    }));
}

fn save(app: &mut App) -> Option<PathBuf> {
    let name = format!("federball-{}.{}", std::process::id(), federball_io::SNAPSHOT_EXTENSION);
    let (path, start) = (std::env::temp_dir().join(name), Instant::now());
    app.client.push(Command::Save(path.clone()));
    while !app.client.is_settled() && start.elapsed() < SAVE_PATIENCE {
        app.client.skip_elapsed_time();
        app.client.flush(&app.platform, app.interface.playback, app.interface.look, None);
        app.client.receive().ok()?;
        std::thread::sleep(Duration::from_millis(10));
    }
    path.is_file().then_some(path)
}
