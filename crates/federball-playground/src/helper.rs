//! A second simulation for the editor's checks and the gallery's pictures, so that they never stall the first.

use crate::client::Client;
use crate::platform::{Crashed, Platform};
use crate::protocol::{Command, Event, Look, Playback, Source};

/// Its simulation starts when it is first needed.
#[derive(Default)]
pub struct Helper(Option<Client>);

impl Helper {
    pub fn check(&mut self, platform: &Platform, source: Source) {
        // A check of text that has changed since is not worth waiting for.
        self.0.take_if(|client| client.busy_seconds().is_some());
        self.push(platform, Command::Check(source));
    }

    /// Does nothing while there is other work.
    pub fn draw_thumbnail(&mut self, platform: &Platform, name: &str) {
        if self.0.as_ref().is_none_or(Client::is_settled) {
            self.push(platform, Command::Thumbnail(name.to_owned()));
        }
    }

    /// Sends what is queued, and returns what has been answered.
    pub fn exchange(&mut self, platform: &Platform) -> Vec<Event> {
        let Some(client) = &mut self.0 else { return Vec::new() };
        client.flush(platform, Playback::default(), Look::default(), None);
        match client.receive() {
            Ok(report) => report.map(|report| report.events).unwrap_or_default(),
            Err(Crashed) => {
                self.0 = None;
                Vec::new()
            }
        }
    }

    fn push(&mut self, platform: &Platform, command: Command) {
        self.0.get_or_insert_with(|| Client::new(platform, None)).push(command);
    }
}
