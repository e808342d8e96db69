//! Edits, undo and time, in one model.
//!
//! The *timeline* is one line of moments that leads to the present and, after scrubbing back, on from it. A *version*
//! is a present together with its timeline. Three rules follow:
//!
//! - Seeking moves along the timeline and changes nothing else.
//! - An edit or a step cuts the timeline's future off. If that loses an edit, the cut is an edit too.
//! - An edit keeps the version before it, and undo and redo exchange whole versions.

use std::collections::VecDeque;
use std::rc::{Rc, Weak};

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
    /// In order of time. A moment of the present's time equals the present.
    timeline: Vec<Rc<Moment>>,
    /// Moments that only other versions need, the oldest first. They get the room that the timeline leaves.
    spare: VecDeque<Rc<Moment>>,
    undos: Vec<Version>,
    redos: Vec<Version>,
}

pub struct Version {
    now: Moment,
    /// The last moment of the timeline, if that lies after `now`. It has all the edits, so it is never given up.
    end: Option<Rc<Moment>>,
    timeline: Vec<Weak<Moment>>,
}

impl Version {
    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn has_later_edits(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.edits.revision != self.now.edits.revision)
    }

    /// Going back to a version must show all its edits, or the next step would cut them off again.
    fn with_all_edits(mut self) -> Self {
        if self.has_later_edits()
            && let Some(end) = self.end.take()
        {
            self.now = Moment::clone(&end);
        }
        self
    }

    fn bytes(&self) -> usize {
        self.now.bytes() + self.end.as_deref().map_or(0, Moment::bytes)
    }
}

impl History {
    /// Begins a step from `now`.
    pub fn cut_future(&mut self, now: &Moment) {
        self.set_aside(|moment| moment.time > now.time);
    }

    /// Keeps `now`, which is the timeline's end, if it is due.
    pub fn record(&mut self, now: &Moment) {
        self.timeline.retain(|moment| moment.time >= now.time - TIMELINE_SECONDS);
        let room = (TIMELINE_BYTES / now.bytes()).min(MAX_MOMENTS);
        // Filling the room takes ten seconds at least, which bounds the time spent on copying, whatever the world.
        let interval = (10.0 / room as f64).max(0.045);
        if room > 0 && self.timeline.last().is_none_or(|last| now.time - last.time >= interval) {
            self.timeline.push(Rc::new(now.clone()));
        }
        while self.timeline.len() > room {
            self.timeline.remove(self.least_missed(now.time));
        }
        self.trim_spare();
    }

    /// Replaces `now` with the moment nearest to `time`.
    pub fn seek(&mut self, now: &mut Moment, time: f64) {
        if self.timeline.last().is_none_or(|last| last.time < now.time) {
            self.timeline.push(Rc::new(now.clone()));
        }
        let distance = |moment: &&Rc<Moment>| (moment.time - time).abs();
        let nearest = self.timeline.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(nearest) = nearest.filter(|nearest| nearest.time != now.time) {
            *now = Moment::clone(nearest);
        }
    }

    /// The earliest and the latest time that can be sought.
    pub fn span(&self, now: &Moment) -> [f64; 2] {
        let time = |moment: Option<&Rc<Moment>>| moment.map_or(now.time, |moment| moment.time);
        [time(self.timeline.first()).min(now.time), time(self.timeline.last()).max(now.time)]
    }

    pub fn has_later_edits(&self, now: &Moment) -> bool {
        self.end_after(now).is_some_and(|end| end.edits.revision != now.edits.revision)
    }

    /// What an edit of `now` is undone to.
    pub fn version(&self, now: &Moment) -> Version {
        let timeline = self.timeline.iter().map(Rc::downgrade).collect();
        Version { now: now.clone(), end: self.end_after(now).cloned(), timeline }
    }

    /// Notes that an edit has led from `before` to `now`.
    pub fn commit(&mut self, before: Version, now: &Moment) {
        self.redos.clear();
        self.undos.push(before.with_all_edits());
        while self.undos.len() > MAX_UNDOS
            || (self.undos.len() > 1 && self.undos.iter().map(Version::bytes).sum::<usize>() > UNDO_BYTES)
        {
            self.undos.remove(0);
        }
        self.amend(now);
    }

    /// Notes that the last edit has gone on to `now`.
    pub fn amend(&mut self, now: &Moment) {
        self.set_aside(|moment| moment.run != now.run || moment.time >= now.time);
        self.record(now);
    }

    pub fn undo(&mut self, now: &mut Moment) {
        if let Some(version) = self.undos.pop() {
            self.redos.push(self.version(now).with_all_edits());
            self.restore(version, now);
        }
    }

    pub fn redo(&mut self, now: &mut Moment) {
        if let Some(version) = self.redos.pop() {
            self.undos.push(self.version(now).with_all_edits());
            self.restore(version, now);
        }
    }

    /// Goes back to a version, and keeps nothing of the present one.
    pub fn restore(&mut self, version: Version, now: &mut Moment) {
        let timeline = version.timeline.iter().filter_map(Weak::upgrade).collect();
        self.spare.extend(std::mem::replace(&mut self.timeline, timeline));
        *now = version.now;
        self.trim_spare();
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    fn end_after(&self, now: &Moment) -> Option<&Rc<Moment>> {
        self.timeline.last().filter(|end| end.time > now.time)
    }

    fn set_aside(&mut self, leaves: impl Fn(&Moment) -> bool) {
        self.spare.extend(self.timeline.extract_if(.., |moment| leaves(moment)));
    }

    fn trim_spare(&mut self) {
        self.spare.retain(|moment| Rc::strong_count(moment) == 1 && Rc::weak_count(moment) > 0);
        let mut bytes: usize = self.timeline.iter().chain(&self.spare).map(|moment| moment.bytes()).sum();
        while (bytes > TIMELINE_BYTES || self.spare.len() > MAX_MOMENTS)
            && let Some(oldest) = self.spare.pop_front()
        {
            bytes -= oldest.bytes();
        }
    }

    /// The moment that leaves the smallest gap for its age, so that the recent past stays the finest.
    fn least_missed(&self, now: f64) -> usize {
        let losses = self.timeline.windows(3).map(|near| (near[2].time - near[0].time) / (now - near[1].time + 5.0));
        (1..).zip(losses).min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
    }
}
