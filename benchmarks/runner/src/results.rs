//! The figures of a run. The docs' own are kept in results.json, so that a run of some rows can renew just those.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use bench::program::WORKSPACE;
use bench::quality::Quality;
use bench_protocol::{Outcome, Timing};
use serde::{Deserialize, Serialize};

/// One run's showing, in milliseconds a frame.
#[derive(Clone, Deserialize, Serialize)]
pub struct Entry {
    pub name: String,
    pub ms: f64,
    pub worst_ms: f64,
    pub quality: Quality,
}

impl Entry {
    /// Takes processor time on one thread, and time on the clock on several.
    pub fn new(name: &str, outcome: &Outcome, threads: usize, quality: Quality) -> Self {
        let ms = |timing: &Timing| if threads == 1 { timing.cpu_ms } else { timing.wall_ms };
        let worst_ms = outcome.frames.iter().map(ms).fold(0.0, f64::max);
        Self { name: name.into(), ms: ms(&Timing::mean(&outcome.frames)), worst_ms, quality }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {:.2} ms, at worst {:.2}; {}", self.name, self.ms, self.worst_ms, self.quality)
    }
}

/// One scene on every engine.
#[derive(Deserialize, Serialize)]
pub struct Standings {
    pub scene: String,
    pub federball: Entry,
    pub peers: Vec<Entry>,
    /// Federball at another revision.
    pub revision: Option<Entry>,
}

impl Standings {
    /// The fastest peer. One that misses the quality still counts, so a miss never flatters Federball.
    pub fn rival(&self) -> Option<&Entry> {
        self.peers.iter().min_by(|a, b| a.ms.total_cmp(&b.ms))
    }
}

/// A line of the table of measures.
#[derive(Deserialize, Serialize)]
pub struct Row {
    pub measure: String,
    pub result: String,
}

/// A run of Federball, with what only it can tell.
#[derive(Clone, Deserialize, Serialize)]
pub struct Record {
    pub entry: Entry,
    pub threads: usize,
    pub frames: u32,
    /// The mean over the frames.
    pub substeps: f64,
    /// The most heap that the world held at one time.
    pub peak_bytes: usize,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Results {
    pub machine: String,
    /// The revision that the scenes also ran on.
    pub revision: Option<String>,
    pub races: Vec<Standings>,
    /// By the name that selects them.
    pub measures: BTreeMap<String, Vec<Row>>,
    pub records: Vec<Record>,
}

fn path() -> PathBuf {
    Path::new(WORKSPACE).join("results.json")
}

/// Puts each newer thing in the place of the older one with its key, or else at the end.
fn renew<T, K: PartialEq>(older: &mut Vec<T>, newer: Vec<T>, key: impl Fn(&T) -> K) {
    for thing in newer {
        match older.iter_mut().find(|old| key(old) == key(&thing)) {
            Some(old) => *old = thing,
            None => older.push(thing),
        }
    }
}

impl Results {
    /// The docs' results, if there are any. It is an error if these cannot stand beside them.
    pub fn load_alike(&self) -> Result<Option<Self>> {
        let Ok(json) = fs::read(path()) else { return Ok(None) };
        let kept: Self = serde_json::from_slice(&json).context("results.json is damaged; run all rows")?;
        ensure!(kept.machine == self.machine, "the docs' other rows are from {}; run all rows", kept.machine);
        let revision = kept.revision.as_deref().unwrap_or("no revision");
        ensure!(kept.revision == self.revision, "the docs' other rows ran against {revision}; give the same --against");
        Ok(Some(kept))
    }

    pub fn renewed(mut self, newer: Self) -> Self {
        renew(&mut self.races, newer.races, |standings| standings.scene.clone());
        renew(&mut self.records, newer.records, |record| (record.entry.name.clone(), record.threads, record.frames));
        self.measures.extend(newer.measures);
        self
    }

    pub fn save(&self) -> Result<()> {
        Ok(fs::write(path(), serde_json::to_string(self)? + "\n")?)
    }

    pub fn race(&self, scene: &str) -> Option<&Standings> {
        self.races.iter().find(|standings| standings.scene == scene)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_new_row_replaces_its_namesake_and_leaves_the_rest() {
        let mut rows = vec![("gas", 1), ("drum", 1)];
        super::renew(&mut rows, vec![("toys", 2), ("gas", 2)], |row| row.0);
        assert_eq!(rows, [("gas", 2), ("drum", 1), ("toys", 2)]);
    }
}
