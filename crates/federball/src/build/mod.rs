//! Soft bodies and fills: definitions that stand for many balls and springs.

mod balloon;
mod closed_mesh;
mod cloth;
mod fill;
mod jelly;
mod lattice;
mod mesh_cloth;
mod net;
mod occupants;
mod packing;
mod pin;
mod region;
mod rope;
mod shell;
mod sizes;
mod soft;
mod surface;

pub use balloon::Balloon;
pub use cloth::Cloth;
pub use fill::{Arrangement, Fill};
pub use jelly::Jelly;
pub use pin::Pin;
pub use region::Region;
pub use rope::Rope;
pub use sizes::Distribution;

use crate::math::Vec3;
use crate::model::body::BodyPlan;
use crate::model::inward;
use crate::{BodyId, Dimension, Error, MaterialId, Result, World, limits};
use net::Net;
use soft::Options;

impl<D: Dimension> World<D> {
    /// Adds a rope or a chain.
    pub fn add_rope(&mut self, rope: Rope<D>) -> Result<BodyId> {
        self.add_soft_body(&rope.options(), |options, site| rope.net(options, site))
    }

    /// Adds a sheet of cloth.
    pub fn add_cloth(&mut self, cloth: Cloth<D>) -> Result<BodyId> {
        self.add_soft_body(&cloth.options(), |options, site| cloth.net(options, site))
    }

    /// Adds a jelly.
    pub fn add_jelly(&mut self, jelly: Jelly<D>) -> Result<BodyId> {
        let options = &jelly.options();
        let plan = self.plan_body(options, |options, site| jelly::net(&jelly.region.cast(), options, site))?;
        self.core.add_body(if jelly.rigid { jelly::hardened(plan, options)? } else { plan })
    }

    /// Adds a balloon.
    pub fn add_balloon(&mut self, balloon: Balloon<D>) -> Result<BodyId> {
        self.add_soft_body(&balloon.options(), |options, site| balloon.net(options, site))
    }

    fn add_soft_body(&mut self, options: &Options, net: impl FnOnce(&Options, &Site) -> Result<Net>) -> Result<BodyId> {
        let plan = self.plan_body(options, net)?;
        self.core.add_body(plan)
    }

    fn plan_body(&self, options: &Options, net: impl FnOnce(&Options, &Site) -> Result<Net>) -> Result<BodyPlan> {
        let site = self.site(options.material)?;
        options.check(site.dimensions)?;
        net(options, &site)?.plan(options)
    }

    fn site(&self, material: MaterialId) -> Result<Site> {
        Ok(Site {
            dimensions: self.dimensions(),
            gravity: inward::<D>(self.gravity()),
            density: self.material(material)?.density,
            balls: self.ball_ids().len(),
            springs: self.springs().len(),
            capacity: self.capacity(),
        })
    }
}

/// What building needs to know of the world.
struct Site {
    dimensions: usize,
    gravity: Vec3,
    density: f32,
    balls: usize,
    springs: usize,
    capacity: limits::Capacity,
}

impl Site {
    /// The counts are reals because a tiny spacing makes them overflow any integer.
    fn room_for(&self, balls: f64, springs: f64) -> Result<()> {
        if balls + self.balls as f64 > self.capacity.balls as f64 {
            Err(Error::Limit { what: "balls", limit: self.capacity.balls })
        } else if springs + self.springs as f64 > self.capacity.springs as f64 {
            Err(Error::Limit { what: "springs", limit: self.capacity.springs })
        } else {
            Ok(())
        }
    }

    /// The acceleration that a body of this size must bear by default: gravity, but at least what throwing it about
    /// in a fraction of a second takes, so that it is not limp where gravity is weak.
    fn load(&self, size: f32) -> f32 {
        self.gravity.length().max(8.0 * size)
    }

    /// The stiffness at which a row of `links` balls of `mass` each, `size` long, hangs with this strain at its top.
    fn stiffness_for(&self, strain: f32, mass: f32, links: f32, size: f32) -> f32 {
        (mass * links * links * (self.load(size) / (strain * size))).min(limits::STRENGTH)
    }
}

/// How many steps of about `spacing` span `length`; at least one.
fn steps(length: f32, spacing: f32) -> f64 {
    (f64::from(length) / f64::from(spacing)).round().max(1.0)
}
