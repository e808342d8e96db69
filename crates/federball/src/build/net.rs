//! From the geometry of a soft body to its balls and springs.

use super::Pin;
use super::soft::{Options, check_resolution};
use crate::limits::{MAGNITUDE, STRENGTH};
use crate::math::{Vec3, Vector};
use crate::model::body::BodyPlan;
use crate::model::check;
use crate::{AnyDim, Ball, BallId, Body, BodyKind, Cell, Law, Result, Spring};

/// The strain at which a quadratic spring is as firm as the Hooke spring that it stands in for.
const TYPICAL_STRAIN: f32 = 0.05;

/// A spring of a net.
pub(super) struct Link {
    pub ends: [u32; 2],
    /// Its stiffness, as a fraction of the body's.
    pub share: f32,
    /// The force that it carries from the start.
    pub tension: f32,
}

impl Link {
    pub fn new(from: usize, to: usize, share: f32) -> Self {
        Self { ends: [from as u32, to as u32], share, tension: 0.0 }
    }
}

/// A soft body's geometry. Balls are named by their place in `nodes`.
pub(super) struct Net {
    pub kind: BodyKind,
    pub nodes: Vec<Vec3>,
    /// The balls in a row of a cloth; otherwise 1.
    pub width: usize,
    /// For a cloth that has no rows, whether each ball is on its border.
    pub border: Option<Vec<bool>>,
    pub spacing: f32,
    pub radius: f32,
    /// Of one ball.
    pub mass: f32,
    /// Under Hooke's law, for a definition that gives none.
    pub default_stiffness: f32,
    pub links: Vec<Link>,
    /// The links' rest length over their length as laid out.
    pub slack: f32,
    pub pull_only: bool,
    pub skin: Vec<[usize; 3]>,
    pub cells: Vec<Cell>,
    pub gas: f32,
    pub bending_stiffness: f32,
    pub neighbor_distance: f32,
}

impl Net {
    /// Balls that are not joined yet.
    pub fn new(kind: BodyKind, nodes: Vec<Vec3>, spacing: f32, radius: f32, total_mass: f32) -> Self {
        Self {
            kind,
            mass: total_mass / nodes.len() as f32,
            nodes,
            width: 1,
            border: None,
            spacing,
            radius,
            default_stiffness: 0.0,
            links: Vec::new(),
            slack: 1.0,
            pull_only: false,
            skin: Vec::new(),
            cells: Vec::new(),
            gas: 0.0,
            bending_stiffness: 0.0,
            neighbor_distance: 0.0,
        }
    }

    pub fn plan(self, options: &Options) -> Result<BodyPlan> {
        check_resolution(self.spacing, &self.nodes)?;
        check::between("bending_stiffness", self.bending_stiffness, 0.0, STRENGTH)?;
        let (balls, springs) = (self.balls(options)?, self.springs(options));
        let body = Body {
            kind: self.kind,
            rigid: false,
            balls: Vec::new(),
            skin: self.skin.iter().map(|face| face.map(|node| BallId(node as u32))).collect(),
            cells: self.cells,
            gas: self.gas,
            bending_stiffness: self.bending_stiffness,
            neighbor_distance: self.neighbor_distance.min(MAGNITUDE),
            color: options.color,
        };
        Ok(BodyPlan { balls, springs, body })
    }

    fn balls(&self, options: &Options) -> Result<Vec<Ball<AnyDim>>> {
        let pinned = match (&options.pin, &self.border) {
            (Pin::Edges, Some(border)) => border.clone(),
            (Pin::Start | Pin::Ends | Pin::Corners, Some(_)) => {
                return check::invalid("pin", "of a cloth from a mesh can be its edges, a side or points");
            }
            (pin, _) => pin.choose(self.kind, &self.nodes, self.width, self.spacing)?,
        };
        let mean = |axis| self.nodes.iter().map(|node| f64::from(node[axis])).sum::<f64>() / self.nodes.len() as f64;
        let center = Vector([0, 1, 2].map(|axis| mean(axis) as f32));
        let ball = |(&node, pinned): (&Vec3, bool)| Ball {
            velocity: (options.velocity + options.angular_velocity.cross(node - center)).0,
            mass: Some(self.mass),
            pinned,
            material: options.material,
            groups: options.groups,
            color: options.color,
            ..Ball::new(node.0, self.radius)
        };
        Ok(self.nodes.iter().zip(pinned).map(ball).collect())
    }

    fn springs(&self, options: &Options) -> Vec<Spring> {
        let quadratic = options.law == Law::Quadratic;
        let to_linear = if quadratic { TYPICAL_STRAIN * self.spacing } else { 1.0 };
        let stiffness = options.stiffness.unwrap_or((self.default_stiffness / to_linear).min(STRENGTH));
        let critical = 2.0 * (stiffness * to_linear).sqrt() * (0.5 * self.mass).sqrt();
        let damping = options.damping.unwrap_or((options.damping_ratio.unwrap_or(1.0) * critical).min(STRENGTH));
        let spring = |link: &Link| {
            let [from, to] = link.ends.map(|node| self.nodes[node as usize]);
            let (distance, give) = ((to - from).length(), link.tension / (stiffness * link.share));
            let stretch = if quadratic { give.sqrt() } else { give };
            Spring {
                // A spring too soft for its tension is left half its length, and stretches further by itself.
                length: Some(distance * self.slack - if stretch > 0.0 { stretch.min(0.5 * distance) } else { 0.0 }),
                law: options.law,
                damping: damping * link.share,
                drag: options.drag,
                stabilization: options.stabilization,
                pull_only: self.pull_only,
                break_strain: options.break_strain,
                break_force: options.break_force,
                yield_strain: options.yield_strain,
                ..Spring::new(link.ends.map(BallId), stiffness * link.share)
            }
        };
        self.links.iter().map(spring).collect()
    }
}
