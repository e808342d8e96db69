use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::balls::Balls;
use super::hinge::Hinged;
use super::ids::Table;
use super::material_pair::MaterialPairs;
use super::moments::Moments;
use super::obstacle::{Frame, Placement};
use super::solid::Solid;
use super::sources::EmitterProgress;
use super::spring::Joined;
use super::tether::Tied;
use super::whereabouts::Whereabouts;
use crate::limits::Capacity;
use crate::math::{DVec3, Rotation, Vec3, Vector};
use crate::{AnyDim, Attractor, AttractorId, BallId, Body, BodyId, Emitter, EmitterId, Error, Flow, Material};
use crate::{Collider, HingeId};
use crate::{Fluid, FluidId, MaterialId, Obstacle, ObstacleId, Periodic, Result, Settings, Sink, SinkId, SpringId};

/// An obstacle in a world. Copies of the world share its geometry.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub obstacle: Arc<Obstacle<AnyDim>>,
    pub solid: Arc<Solid>,
    pub pivot: Vec3,
    pub placement: Placement,
    /// Only if it has a mass.
    pub moments: Moments,
    /// The mean force on it during the last step, and the torque about its pivot.
    pub load: [Vec3; 2],
}

impl Placed {
    pub fn new(obstacle: Obstacle<AnyDim>, placement: Placement, dimensions: usize) -> Self {
        let solid = Arc::new(Solid::new(&obstacle.shape, dimensions));
        let pivot = obstacle.pivot.map_or_else(|| obstacle.shape.center(), Vector);
        let moments = obstacle.joint().map_or_else(Moments::default, |joint| {
            let axis = Rotation(placement.rotation).inverse().apply(joint.direction().rounded());
            Moments::of(&obstacle.shape, pivot, DVec3::lifted(axis).unit(), dimensions)
        });
        Self { obstacle: Arc::new(obstacle), solid, pivot, placement, moments, load: [Vec3::ZERO; 2] }
    }

    pub fn frame(&self, time: f64) -> Frame {
        self.placement.frame(&self.obstacle, self.pivot, time)
    }
}

/// A ball that is being pulled to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grab {
    pub ball: BallId,
    pub target: Vec3,
}

/// Everything that a world holds, apart from what its methods remember between steps.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub dimensions: usize,
    pub time: f64,
    pub frame: u64,
    pub gravity: Vec3,
    pub air_drag: f32,
    pub air_density: f32,
    pub wind: Vec3,
    pub periodic: Option<Periodic<AnyDim>>,
    /// In the periodic box, during the last step.
    pub stress: [[f32; 3]; 3],
    pub settings: Settings,
    pub capacity: Capacity,
    pub materials: Vec<Material>,
    pub material_names: Vec<String>,
    pub material_ids: FxHashMap<String, MaterialId>,
    pub material_pairs: MaterialPairs,
    pub balls: Balls,
    pub springs: Table<SpringId, Joined>,
    /// Their ids are handed out by the springs.
    pub tethers: Table<SpringId, Tied>,
    pub hinges: Table<HingeId, Hinged>,
    pub fluids: Table<FluidId, Fluid<AnyDim>>,
    pub bodies: Table<BodyId, Body>,
    pub obstacles: Table<ObstacleId, Placed>,
    pub attractors: Table<AttractorId, Attractor<AnyDim>>,
    pub emitters: Table<EmitterId, (Emitter<AnyDim>, EmitterProgress)>,
    pub sinks: Table<SinkId, (Sink<AnyDim>, Flow)>,
    /// To act during the next step.
    pub forces: Vec<(BallId, Vec3)>,
    pub torques: Vec<(BallId, Vec3)>,
    /// The latest last.
    pub grabs: Vec<Grab>,
    /// Those that have been reported as begun and not as ended, ascending. Their parties may be gone.
    pub touches: Vec<(BallId, Collider)>,
    pub whereabouts: Whereabouts,
}

impl Model {
    pub fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            time: 0.0,
            frame: 0,
            gravity: Vector([0.0, -9.81, 0.0]),
            air_drag: 0.0,
            air_density: 0.0,
            wind: Vec3::ZERO,
            periodic: None,
            stress: [[0.0; 3]; 3],
            settings: Settings::default(),
            capacity: Capacity::default(),
            materials: vec![Material::default()],
            material_names: vec!["default".into()],
            material_ids: FxHashMap::from_iter([("default".into(), MaterialId::DEFAULT)]),
            material_pairs: MaterialPairs::default(),
            balls: Balls::new(),
            springs: Table::default(),
            tethers: Table::default(),
            hinges: Table::default(),
            fluids: Table::default(),
            bodies: Table::default(),
            obstacles: Table::default(),
            attractors: Table::default(),
            emitters: Table::default(),
            sinks: Table::default(),
            forces: Vec::new(),
            torques: Vec::new(),
            grabs: Vec::new(),
            touches: Vec::new(),
            whereabouts: Whereabouts::default(),
        }
    }

    pub fn material(&self, id: MaterialId) -> Result<&Material> {
        self.materials.get(id.0 as usize).ok_or(Error::UnknownId { kind: "material", id: id.0 })
    }

    #[inline]
    pub fn ball_material(&self, index: usize) -> &Material {
        &self.materials[self.balls.table.items[index].material.0 as usize]
    }

    /// The index of a ball that a spring, a body, a hinge, a force or a grab names. Those never outlive their balls.
    #[inline]
    pub fn index_of(&self, ball: BallId) -> usize {
        self.balls.table.find(ball).expect("what names a ball is removed with it")
    }

    #[inline]
    pub fn position_of(&self, ball: BallId) -> Vec3 {
        self.balls.positions.get(self.index_of(ball))
    }

    /// From one ball to another, or to its nearest copy, by index.
    #[inline]
    pub fn separation(&self, [a, b]: [usize; 2]) -> Vec3 {
        let details = &self.balls.table.items;
        self.shortest(self.balls.positions.get(b) - self.balls.positions.get(a))
            + (details[b].residual - details[a].residual)
    }

    /// Lets a spring break or yield, with its ends at `distance`.
    pub fn strain_spring(
        &mut self,
        index: usize,
        distance: f32,
        tension: Option<f32>,
        time: f64,
        events: &mut Vec<crate::Event<AnyDim>>,
    ) {
        let joined = &mut self.springs.items[index];
        if !joined.broken {
            joined.strain_to(distance, tension, time);
            if joined.broken {
                events.push(crate::Event::SpringBroke { spring: self.springs.ids[index], balls: joined.spring.balls });
            }
        }
    }

    /// The links of ropes in 3D, where they are no skin.
    pub fn rope_links(&self) -> impl Iterator<Item = [BallId; 2]> {
        if self.dimensions == 3 { self.whole_links() } else { Vec::new() }.into_iter()
    }

    /// The neighbours in ropes that a spring still joins, in order.
    pub fn whole_links(&self) -> Vec<[BallId; 2]> {
        let is_rope = |body: &&crate::Body| body.kind == crate::BodyKind::Rope;
        let rows = self.bodies.items.iter().filter(is_rope).flat_map(|rope| rope.balls.windows(2));
        let mut rows = Vec::from_iter(rows.map(|pair| ([pair[0], pair[1]], false)));
        rows.sort_unstable();
        for joined in self.springs.items.iter().take(if rows.is_empty() { 0 } else { usize::MAX }) {
            let [a, b] = joined.spring.balls;
            if let Ok(place) = rows.binary_search_by_key(&[a.min(b), a.max(b)], |row| row.0) {
                rows[place].1 = true;
            }
        }
        rows.into_iter().filter(|&(_, is_whole)| is_whole).map(|(link, _)| link).collect()
    }

    /// Whether a spring, a hinge or a body joins any balls.
    pub fn has_ties(&self) -> bool {
        !(self.springs.is_empty() && self.hinges.is_empty() && self.bodies.is_empty())
    }

    pub fn rouse(&mut self, ball: BallId) {
        self.balls.rouse(self.index_of(ball));
    }
}
