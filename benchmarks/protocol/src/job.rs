//! What a peer is asked to run, and with which settings.

use serde::{Deserialize, Serialize};

use crate::Scene;

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum Peer {
    Rapier,
    Box2D,
    Lammps,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rapier => "Rapier",
            Self::Box2D => "Box2D",
            Self::Lammps => "LAMMPS",
        }
    }
}

/// A peer's solver settings. `None` leaves its default.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Rapier calls these solver iterations.
    pub substeps: Option<u32>,
    /// Contacts with walls get twice this frequency.
    pub contact_hertz: Option<f32>,
    pub damping_ratio: Option<f32>,
    pub length_unit: Option<f32>,
    /// How far a pair may move, in metres, before its contact is computed afresh.
    pub recycling: Option<f32>,
    /// Continuous collision detection.
    pub continuous: Option<bool>,
    /// Rapier's stabilisation iterations in each substep.
    pub relaxations: Option<u32>,
    /// Rapier's Gauss-Seidel iterations in each substep.
    pub passes: Option<u32>,
    /// Whether Rapier's springs are joints, and not a soft body.
    pub joints: Option<bool>,
    /// Whether Rapier warm-starts its joints.
    pub warm_joints: Option<bool>,
    /// Rapier's further Gauss-Seidel iterations for a soft body and all that it touches.
    pub soft_passes: Option<u32>,
    /// The most substeps that Rapier adds while a soft body is hit.
    pub soft_substeps: Option<u32>,
    /// How many times the contact frequency Rapier gives the contacts of soft bodies.
    pub soft_stiffening: Option<f32>,
    /// The highest frequency of a spring in Rapier's soft bodies.
    pub spring_hertz: Option<f32>,
    /// Whether Rapier looks for tangled soft bodies, to free them.
    pub untangling: Option<bool>,
    /// LAMMPS's `kn`, in N/m.
    pub stiffness: Option<f32>,
    /// LAMMPS's steps in the time that two mean balls take to bounce.
    pub contact_steps: Option<f32>,
    /// The margin of LAMMPS's neighbour lists, in metres.
    pub skin: Option<f32>,
}

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub peer: Peer,
    pub tuning: Tuning,
    pub scene: Scene,
}
