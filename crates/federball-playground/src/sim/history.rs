//! The past: moments to scrub through, and those before each edit.

use super::moment::Moment;
use crate::IS_BROWSER;

const TIMELINE_SECONDS: f64 = 60.0;
/// A page may be on a phone, and WebAssembly never gives memory back.
const TIMELINE_BYTES: usize = if IS_BROWSER { 96 << 20 } else { 256 << 20 };
const UNDO_BYTES: usize = TIMELINE_BYTES / 2;
const MAX_MOMENTS: usize = 600;
const MAX_UNDOS: usize = 100;

#[derive(Default)]
pub struct History {
    /// In order of time.
    timeline: Vec<Moment>,
    undos: Vec<Moment>,
    redos: Vec<Moment>,
}

impl History {
    /// Keeps `now` if it is due, and forgets the future that it replaces.
    pub fn record(&mut self, now: &Moment) {
        self.timeline.retain(|moment| (now.time - TIMELINE_SECONDS..now.time).contains(&moment.time));
        let room = (TIMELINE_BYTES / now.bytes()).min(MAX_MOMENTS);
        // Filling the room takes ten seconds at least, which bounds the time spent on copying, whatever the world.
        let interval = (10.0 / room as f64).max(0.045);
        if room > 0 && self.timeline.last().is_none_or(|last| now.time - last.time >= interval) {
            self.timeline.push(now.clone());
        }
        while self.timeline.len() > room {
            self.timeline.remove(self.least_missed(now.time));
        }
    }

    /// The moment that leaves the smallest gap for its age, so that the recent past stays the finest.
    fn least_missed(&self, now: f64) -> usize {
        let losses = self.timeline.windows(3).map(|near| (near[2].time - near[0].time) / (now - near[1].time + 5.0));
        (1..).zip(losses).min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
    }

    /// Replaces `now` with the moment nearest to `time`.
    pub fn seek(&mut self, now: &mut Moment, time: f64) {
        if self.timeline.last().is_none_or(|last| last.time < now.time) {
            self.timeline.push(now.clone());
        }
        let distance = |moment: &&Moment| (moment.time - time).abs();
        let nearest = self.timeline.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(nearest) = nearest.filter(|nearest| nearest.time != now.time) {
            *now = nearest.clone();
        }
    }

    /// The earliest and the latest time that can be sought.
    pub fn span(&self, now: &Moment) -> [f64; 2] {
        let time = |moment: Option<&Moment>| moment.map_or(now.time, |moment| moment.time);
        [time(self.timeline.first()).min(now.time), time(self.timeline.last()).max(now.time)]
    }

    /// Begins the timeline anew at `now`.
    pub fn restart(&mut self, now: &Moment) {
        self.timeline.clear();
        self.record(now);
    }

    /// Lets the edit that follows `before` be undone.
    pub fn remember(&mut self, before: Moment) {
        self.redos.clear();
        self.undos.push(before);
        while self.undos.len() > MAX_UNDOS
            || (self.undos.len() > 1 && self.undos.iter().map(Moment::bytes).sum::<usize>() > UNDO_BYTES)
        {
            self.undos.remove(0);
        }
    }

    pub fn undo(&mut self, now: &mut Moment) {
        self.redos.extend(self.undos.pop().map(|before| std::mem::replace(now, before)));
    }

    pub fn redo(&mut self, now: &mut Moment) {
        self.undos.extend(self.redos.pop().map(|after| std::mem::replace(now, after)));
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }
}
