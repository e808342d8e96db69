use super::occupants::Occupants;
use super::packing::Packing;
use super::region::Solid;
use super::sizes::Sizes;
use super::{Distribution, Region};
use crate::math::{Random, Vec3};
use crate::model::{check, inward, setters};
use crate::{AnyDim, Ball, BallId, ClumpShape, Color, Dimension, Groups, MaterialId, Result, World};

/// How a [`Fill`] lays out its balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrangement {
    /// In rows from the bottom up, each ball a little out of line, so that they fall into a natural pile.
    #[default]
    Loose,
    /// In a hexagonal close packing from the bottom up.
    Packed,
    /// Anywhere in the region, like a gas. This reaches about half of an area, or a third of a volume.
    Random,
}

/// Free balls that lie wholly inside a region, clear of each other and of the balls, soft bodies and obstacles that are
/// already there. The same seed gives the same balls on every platform.
///
/// ```
/// use federball::{Fill, Region, World2};
///
/// let mut world = World2::new();
/// let region = Region::Block { min: [0.0, 0.0], max: [4.0, 8.0] };
/// let balls = world.fill(Fill::new(region, 0.05).radius([0.04, 0.06]).count(1000))?;
/// assert_eq!(balls.len(), 1000);
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fill<D: Dimension> {
    /// Where the balls go.
    pub region: Region<D>,
    /// The smallest and the largest radius.
    pub radius: [f32; 2],
    /// How the radii are spread; evenly by default.
    pub distribution: Distribution,
    /// How many balls; it is an error if they do not fit. Left out, the whole region is used.
    pub count: Option<u32>,
    /// How they are laid out.
    pub arrangement: Arrangement,
    /// The distance between the centres of neighbours in a row. By default the largest balls nearly touch.
    pub spacing: Option<f32>,
    /// Of every ball, in lengths a second.
    pub velocity: D::Vector,
    /// The root mean square of a random velocity on top of that, in lengths a second, distributed as in a gas.
    pub speed: f32,
    /// Fixes the radii, places and velocities.
    pub seed: u64,
    /// Adds a copy of this clump in the place of each ball.
    pub clump: Option<ClumpShape<D>>,
    /// The [`rotation`](field@Ball::rotation) of every ball, about x, y and z.
    pub rotation: Option<[f32; 3]>,
    /// Whether its balls are pinned. They then keep the `velocity`, and get no other.
    pub pinned: bool,
    /// What its balls are made of.
    pub material: MaterialId,
    /// What its balls collide with.
    pub groups: Groups,
    /// Of its balls. Left out, pictures choose one.
    pub color: Option<Color>,
}

impl<D: Dimension> Fill<D> {
    /// As many resting balls of one radius as fit in loose rows.
    pub fn new(region: Region<D>, radius: f32) -> Self {
        Self {
            region,
            radius: [radius; 2],
            distribution: Distribution::Even,
            count: None,
            arrangement: Arrangement::Loose,
            spacing: None,
            velocity: D::Vector::default(),
            speed: 0.0,
            seed: 0,
            clump: None,
            rotation: None,
            pinned: false,
            material: MaterialId::DEFAULT,
            groups: Groups::default(),
            color: None,
        }
    }

    setters!(radius: [f32; 2], distribution: Distribution, count?: u32, arrangement: Arrangement, spacing?: f32);
    setters!(velocity: D::Vector, speed: f32, seed: u64, pinned: bool);
    setters!(material: MaterialId, groups: Groups, color?: Color, clump?: ClumpShape<D>);

    /// Sets [`rotation`](field@Self::rotation).
    #[must_use]
    pub fn rotation(mut self, rotation: D::Spin) -> Self {
        self.rotation = Some(D::spin_to_xyz(rotation));
        self
    }
}

impl<D: Dimension> World<D> {
    /// Fills a region with balls, and returns their ids.
    pub fn fill(&mut self, fill: Fill<D>) -> Result<Vec<BallId>> {
        let site = self.site(fill.material)?;
        let solid = Solid::new(&fill.region.cast(), site.dimensions)?;
        let sizes = Sizes::new(&fill.distribution, fill.radius, site.dimensions)?;
        check::not_negative("speed", fill.speed)?;
        let (clump, rotation) = (fill.clump.map(ClumpShape::cast::<AnyDim>), fill.rotation);
        clump.map_or(Ok(()), |clump| clump.check(site.dimensions))?;
        let Fill { count, arrangement, spacing, seed, pinned, material, groups, color, .. } = fill;
        let occupants = Occupants::of(&self.core.model);
        let is_free = |point: Vec3, radius: f32| {
            // Touching is allowed, whichever way the rounding goes.
            let reach = 0.999 * radius;
            solid.holds(point, reach) && occupants.leave_room(point, reach)
        };
        let packing = Packing { bounds: solid.bounds(), sizes, count, spacing, seed, site: &site, is_free: &is_free };

        let mut random = Random::new(seed, 1);
        let ball = |(point, radius): (Vec3, f32)| {
            let velocity = inward::<D>(fill.velocity) + thermal_velocity(&mut random, site.dimensions) * fill.speed;
            let velocity = if pinned { inward::<D>(fill.velocity) } else { velocity + self.core.model.flow_at(point) };
            Ball { velocity: velocity.0, rotation, pinned, material, groups, color, ..Ball::new(point.0, radius) }
        };
        let mut balls = Vec::from_iter(packing.lay_out(arrangement)?.into_iter().map(ball));
        let clump_size = clump.map(|clump| clump.balls().len());
        if let Some(clump) = clump {
            let model = &self.core.model;
            model.balls.table.room_for(balls.len() * clump.balls().len(), "balls", model.capacity.balls)?;
            balls = balls.into_iter().flat_map(|ball| clump.in_place_of(ball, &mut random, site.dimensions)).collect();
        }
        self.core.admit_all(&balls)?;
        let ids = balls.iter().map(|ball| self.core.add_ball(ball)).collect::<Result<Vec<_>>>()?;
        for members in clump_size.into_iter().flat_map(|size| ids.chunks(size)) {
            self.core.add_clump(members)?;
        }
        Ok(ids)
    }
}

/// A velocity from Maxwell's distribution with a mean square of 1, by the method of Box and Muller.
fn thermal_velocity(random: &mut Random, dimensions: usize) -> Vec3 {
    let mut velocity = Vec3::ZERO;
    for axis in 0..dimensions {
        let size = (-2.0 * libm::logf(1.0 - random.between(0.0, 1.0)) / dimensions as f32).sqrt();
        velocity[axis] = size * libm::cosf(random.between(0.0, std::f32::consts::TAU));
    }
    velocity
}
