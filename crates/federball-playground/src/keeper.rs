//! Keeps the user's work in the browser, so that it outlasts a reload.

use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use crate::link;
use crate::protocol::{KeptWorld, Opening, SceneInfo, Source, Status};
use crate::ui::Interface;

/// Keeping waits for this many times as long as it last took, so that it never slows a large world much.
const PAUSE_FACTOR: u32 = 10;
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Balls and springs. Keeping holds several copies of them at once, and WebAssembly never gives memory back.
const MOST_THINGS: usize = 250_000;

/// What is stored. Every release has to read it, so its fields never change.
#[derive(Serialize, Deserialize)]
struct Record {
    world: KeptWorld,
    /// As in a link.
    setup: String,
    draft: Option<String>,
}

/// The work as it stands. While this stays the same, so may the record.
#[derive(Clone, PartialEq)]
pub struct Work {
    run: u32,
    revision: u32,
    /// The world's time, while it stands still.
    paused_at: Option<f64>,
    setup: String,
    draft: Option<String>,
}

impl Work {
    /// `None` while the address alone would open the same again.
    pub fn of(interface: &Interface, scene: &SceneInfo, status: &Status) -> Option<Self> {
        let draft = interface.inspector.editor.draft().map(str::to_owned);
        (status.revision != 0 || draft.is_some() || status.is_comparing() || scene.fragment.is_empty()).then(|| Self {
            run: status.run,
            revision: status.revision,
            paused_at: interface.playback.is_paused.then_some(status.time),
            setup: link::to_setup(&interface.setup(scene, status)),
            draft,
        })
    }
}

#[derive(Default)]
pub struct Keeper {
    kept: Option<Work>,
    /// What the simulation has been asked for, and when.
    asked: Option<(Work, Instant)>,
    rests_until: Option<Instant>,
    has_warned: bool,
}

pub enum Chore {
    /// Ask the simulation for its world.
    Ask,
    Forget,
    /// Say that the world is too large.
    Warn,
}

impl Keeper {
    pub fn has(&self, work: Option<&Work>) -> bool {
        self.kept.as_ref() == work
    }

    /// What to do about `work`, which it does not have. The caller does it at once.
    pub fn next_chore(&mut self, work: Option<Work>, status: &Status) -> Option<Chore> {
        let Some(work) = work else {
            *self = Self::default();
            return Some(Chore::Forget);
        };
        if status.lanes.iter().map(|lane| lane.balls + lane.springs).sum::<usize>() > MOST_THINGS {
            let is_news = work.revision != 0 && !self.has_warned;
            self.has_warned |= is_news;
            self.kept = Some(work);
            return is_news.then_some(Chore::Warn);
        }
        let now = Instant::now();
        self.rests_until.is_none_or(|end| now >= end).then(|| {
            self.asked = Some((work, now));
            // In case there is no answer.
            self.rests_until = Some(now + LONGEST_PAUSE);
            Chore::Ask
        })
    }

    /// The bytes to store, now that the simulation has answered.
    pub fn record(&mut self, world: KeptWorld) -> Option<Vec<u8>> {
        let (work, asked_at) = self.asked.take()?;
        self.rests_until = Some(Instant::now() + (PAUSE_FACTOR * asked_at.elapsed()).min(LONGEST_PAUSE));
        let record = Record { world, setup: work.setup.clone(), draft: work.draft.clone() };
        self.kept = Some(work);
        postcard::to_allocvec(&record).ok()
    }
}

/// Opens what [`Keeper::record`] made.
#[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code, reason = "only a browser keeps work"))]
pub fn reopen(bytes: &[u8]) -> Option<Opening> {
    let Record { world, setup, draft } = postcard::from_bytes(bytes).ok()?;
    Some(Opening { source: Source::Kept(Box::new(world)), setup: link::read_setup(&setup).unwrap_or_default(), draft })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The layout is postcard's: a length before each string and list of bytes, and a flag before what is optional.
    #[test]
    fn the_record_has_its_frozen_layout() {
        let stored = b"\x02ab\x051.2.3\x01c\x07paused&\x01\x04mine";
        let world =
            KeptWorld { snapshot: b"ab".to_vec().into(), release: "1.2.3".into(), handover: b"c".to_vec().into() };
        let work = Work { run: 1, revision: 2, paused_at: None, setup: "paused&".into(), draft: Some("mine".into()) };
        let mut keeper = Keeper::default();
        keeper.next_chore(Some(work.clone()), &Status::default());
        assert_eq!(keeper.record(world.clone()).unwrap(), stored);
        assert!(keeper.has(Some(&work)));

        let opening = reopen(stored).unwrap();
        assert_eq!((opening.source, opening.draft), (Source::Kept(Box::new(world)), work.draft));
        assert!(opening.setup.is_paused && reopen(&stored[..9]).is_none());
    }
}
