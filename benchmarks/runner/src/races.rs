//! The scenes that Federball and its peers run in turn.

use std::path::Path;

use anyhow::Result;
use bench::quality::Check;
use bench::{lammps, peers, program, scenes};
use bench_protocol::{Job, Outcome, Peer, Scene};

use crate::Options;
use crate::engine::{Case, Runs};
use crate::results::{Entry, Standings};

/// A column of the chart.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Piles,
    Flows,
    Soft,
}

pub struct Race {
    pub name: &'static str,
    pub family: Family,
    /// What the chart calls it.
    pub title: &'static str,
    pub scene: fn() -> Scene,
    pub check: Check,
}

const fn race(name: &'static str, family: Family, title: &'static str, scene: fn() -> Scene, check: Check) -> Race {
    Race { name, family, title, scene, check }
}

pub const PIT2D: Race = race("pit2d", Family::Piles, "10,000 discs settle", scenes::pit2d, Check::AtRest);
pub const PIT3D: Race = race("pit3d", Family::Piles, "10,000 spheres settle", scenes::pit3d, Check::AtRest);
pub const RACES: [Race; 11] = [
    PIT2D,
    race("bouncy", Family::Piles, "10,000 bouncy discs", scenes::bouncy, Check::AtRest),
    race("wide", Family::Piles, "30,000 discs settle", scenes::wide, Check::AtRest),
    PIT3D,
    race("drum", Family::Flows, "Drum, 1,500 beads", scenes::drum, Check::Drum),
    race("hopper", Family::Flows, "Hopper, 2,000 beads", scenes::hopper, Check::Hopper),
    race("corner", Family::Flows, "A trickle on 20,000 discs", scenes::corner, Check::AtRestBeyondCorner),
    race("gas", Family::Flows, "A gas of 10,000 discs", scenes::gas, Check::Energy),
    race("toys", Family::Soft, "Toys among 2,000 discs", scenes::toys, Check::Toys),
    race("cloth", Family::Soft, "A cloth of 100 × 100", scenes::cloth, Check::Cloth),
    race("lattice", Family::Soft, "39,303 springs hang", scenes::lattice, Check::Sag),
];

impl Race {
    pub fn case(&self) -> Case {
        Case::new(self.name, self.scene, self.check)
    }

    /// `revision` is the program of another revision's Federball.
    pub fn run(&self, runs: &mut Runs, revision: Option<&Path>) -> Result<Standings> {
        let (options, scene) = (runs.options, self.case().scene(runs.options));
        let mut federball = Entry { name: "Federball".into(), ..runs.get(self.case())?.record.entry.clone() };
        let mut revision = match revision.zip(options.against.as_ref()) {
            Some((program, name)) => Some(self.entry(name, &scene, &program::call(program, &scene)?)),
            None => None,
        };
        let peers = self.run_peers(options)?;
        for peer in &peers {
            for entry in revision.iter_mut().chain([&mut federball]) {
                entry.quality = entry.quality.clone().beside(&peer.quality);
            }
        }
        Ok(Standings { scene: self.name.into(), federball, peers, revision })
    }

    pub fn run_peers(&self, options: &Options) -> Result<Vec<Entry>> {
        let mut tunings = options.trials();
        if tunings.is_empty() && !options.no_peers {
            tunings = peers::tunings(self.name);
        }
        let mut entries = Vec::new();
        for (peer, tuning) in tunings {
            if peer == Peer::Lammps && !lammps::is_installed() {
                eprintln!("{}: {}", self.name, lammps::MISSING);
                continue;
            }
            let job = Job { peer, tuning, scene: self.case().scene(options) };
            entries.push(self.entry(peer.name(), &job.scene, &peers::run(&job, options.build())?));
        }
        Ok(entries)
    }

    fn entry(&self, engine: &str, scene: &Scene, outcome: &Outcome) -> Entry {
        let entry = Entry::new(engine, outcome, 1, self.check.judge(scene, &outcome.states));
        eprintln!("{}, {entry}", self.name);
        entry
    }
}
