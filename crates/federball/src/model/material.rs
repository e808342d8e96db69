use super::{Model, check, setters};
use crate::{MaterialId, Result, limits};

/// What a ball or an obstacle is made of.
///
/// Where two materials meet, the restitutions and rolling friction are the larger of the two, and friction and
/// cohesion are their geometric mean: rubber bounces on anything, and ice slides on anything.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Mass per area in 2D, per volume in 3D; 1 by default.
    pub density: f32,
    /// The speed of parting over the speed of approach, from 0 to 1; 0.3 by default.
    pub restitution: f32,
    /// Coulomb's coefficient; 0.3 by default.
    pub friction: f32,
    /// The share of its slip that an impact turns round, if friction is strong enough, from 0 to 1; 0 by default.
    pub tangential_restitution: f32,
    /// The torque that resists rolling, over normal force times radius; 0 by default.
    pub rolling_friction: f32,
    /// Force per length: balls that touch pull on each other with this times `r₁r₂/(r₁ + r₂)`, and on an obstacle with
    /// this times `r`; 0 by default.
    pub cohesion: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            density: 1.0,
            restitution: 0.3,
            friction: 0.3,
            tangential_restitution: 0.0,
            rolling_friction: 0.0,
            cohesion: 0.0,
        }
    }
}

impl Material {
    setters!(density: f32, restitution: f32, friction: f32, rolling_friction: f32, cohesion: f32);
    setters!(tangential_restitution: f32);

    pub(crate) fn check(&self) -> Result<()> {
        check::positive("density", self.density, limits::STRENGTH)?;
        check::between("restitution", self.restitution, 0.0, 1.0)?;
        check::between("friction", self.friction, 0.0, 1e3)?;
        check::between("tangential_restitution", self.tangential_restitution, 0.0, 1.0)?;
        check::between("cohesion", self.cohesion, 0.0, limits::STRENGTH)?;
        check::between("rolling_friction", self.rolling_friction, 0.0, 1e3)
    }
}

impl Model {
    pub fn has_cohesion(&self) -> bool {
        self.materials.iter().any(|material| material.cohesion > 0.0)
    }

    /// The force of cohesion between two balls that touch, by their indices.
    pub fn pull(&self, balls: [usize; 2]) -> f32 {
        let [a, b] = balls.map(|ball| self.balls.radii[ball]);
        balls.into_iter().map(|ball| self.ball_material(ball).cohesion.sqrt()).product::<f32>() * (a * b / (a + b))
    }

    /// The same between a ball and the obstacle at a place.
    pub fn wall_pull(&self, ball: usize, obstacle: usize) -> f32 {
        let wall = &self.materials[self.obstacles.items[obstacle].obstacle.material.0 as usize];
        self.ball_material(ball).cohesion.sqrt() * wall.cohesion.sqrt() * self.balls.radii[ball]
    }
}

impl MaterialId {
    /// The material of everything that names no other. Every world has it, under the name "default".
    pub const DEFAULT: Self = Self(0);
}

/// Who collides with whom: two things do if each is a member of a group that the other collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    /// One bit for each of the 32 groups that this belongs to; group 0 alone by default.
    pub member_of: u32,
    /// One bit for each group that this collides with; all by default.
    pub collides_with: u32,
}

impl Default for Groups {
    fn default() -> Self {
        Self { member_of: 1, collides_with: u32::MAX }
    }
}

impl Groups {
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.member_of & other.collides_with != 0 && other.member_of & self.collides_with != 0
    }
}

/// Red, green and blue in sRGB. The engine only carries it, for whatever draws the world.
pub type Color = [u8; 3];
