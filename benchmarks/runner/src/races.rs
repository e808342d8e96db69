//! The scenes that Federball and its peers run in turn.

use anyhow::Result;
use bench::peers::{self, Build};
use bench::quality::{Check, Quality};
use bench::scenes;
use bench_protocol::{Job, Peer, Scene};

use crate::Options;
use crate::engine::{Case, Runs};

pub struct Race {
    pub name: &'static str,
    /// What the chart calls it.
    pub title: &'static str,
    pub scene: fn() -> Scene,
    pub check: Check,
}

pub const PIT2D: Race =
    Race { name: "pit2d", title: "10,000 discs settle", scene: scenes::pit2d, check: Check::AtRest };
pub const PIT3D: Race =
    Race { name: "pit3d", title: "10,000 spheres settle", scene: scenes::pit3d, check: Check::AtRest };
pub const RACES: [Race; 5] = [
    PIT2D,
    PIT3D,
    Race { name: "bouncy", title: "10,000 bouncy discs", scene: scenes::bouncy, check: Check::AtRest },
    Race { name: "lattice", title: "39,303 springs", scene: scenes::lattice, check: Check::Sag },
    Race { name: "gas", title: "10,000 elastic discs", scene: scenes::gas, check: Check::Energy },
];

/// One engine's showing.
pub struct Entry {
    pub engine: String,
    pub ms: f64,
    pub quality: Quality,
}

pub struct Standings {
    pub race: &'static Race,
    pub federball: Entry,
    pub peers: Vec<Entry>,
}

impl Race {
    pub fn case(&self) -> Case {
        Case::new(self.name, self.scene, self.check)
    }

    pub fn run(&'static self, runs: &mut Runs) -> Result<Standings> {
        let run = runs.get(self.case())?;
        let federball = Entry { engine: "Federball".into(), ms: run.timing.cpu_ms, quality: run.quality.clone() };
        Ok(Standings { race: self, federball, peers: self.run_peers(runs.options)? })
    }

    pub fn run_peers(&self, options: &Options) -> Result<Vec<Entry>> {
        let [rapier, box2d] = peers::tunings(self.name);
        let mut entries = Vec::new();
        let trying = options.rapier.or(options.box2d).is_some();
        for (peer, best, trial) in [(Peer::Rapier, rapier, options.rapier), (Peer::Box2D, box2d, options.box2d)] {
            let Some(tuning) = trial.or((!trying && !options.no_peers).then_some(best)) else { continue };
            let job = Job { peer, tuning, scene: self.case().scene(options) };
            if matches!((peer, job.scene.dimensions), (Peer::Box2D, 3)) {
                continue;
            }
            let outcome = peers::run(&job, if options.smoke { Build::Plain } else { Build::Fastest })?;
            let quality = self.check.judge(&job.scene, &outcome.balls);
            eprintln!("{}, {peer:?}: {:.2} ms, {quality}", self.name, outcome.timing.cpu_ms);
            entries.push(Entry { engine: format!("{peer:?}"), ms: outcome.timing.cpu_ms, quality });
        }
        Ok(entries)
    }
}

impl Standings {
    /// The fastest peer. One that misses the quality still counts, so a miss never flatters Federball.
    pub fn rival(&self) -> Option<&Entry> {
        self.peers.iter().min_by(|a, b| a.ms.total_cmp(&b.ms))
    }

    pub fn speedup(&self) -> Option<f64> {
        self.rival().map(|rival| rival.ms / self.federball.ms)
    }
}
