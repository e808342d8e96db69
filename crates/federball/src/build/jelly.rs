use super::lattice::Lattice;
use super::net::Net;
use super::region::Solid;
use super::soft::{Options, soft_body};
use super::surface::enclosed_volume;
use super::{Region, Site, shell, steps};
use crate::math::Bounds;
use crate::model::ball::ball_volume;
use crate::model::body::BodyPlan;
use crate::model::{check, setters};
use crate::{AnyDim, BodyKind, Dimension, Result};

soft_body! {
    /// A soft solid: a braced lattice of balls and springs, whose outer balls have their centres on the region's
    /// surface. The balls' radius is three quarters of the spacing. Parts thinner than the spacing may be lost,
    /// but with no `spacing` given, a shell or a line that is thin throughout is made thicker and keeps its mass.
    ///
    /// ```
    /// use federball::{Jelly, Region, World2};
    ///
    /// let mut world = World2::new();
    /// world.add_jelly(Jelly::new(Region::Block { min: [0.0, 1.0], max: [1.0, 2.0] }).spacing(0.1).stiffness(500.0))?;
    /// # Ok::<(), federball::Error>(())
    /// ```
    Jelly {
        /// Its form.
        region: Region<D>,
        /// Makes the same balls and skin one rigid body, with no springs. It bounces by its material, and pinning any of
        /// its balls pins all.
        rigid: bool,
    }
}

impl<D: Dimension> Jelly<D> {
    /// A jelly that fills `region`.
    pub fn new(region: Region<D>) -> Self {
        Self::with_shared_defaults(region, false)
    }

    setters!(rigid: bool);
}

/// The plan of a jelly without its springs.
pub(super) fn hardened(mut plan: BodyPlan, options: &Options) -> Result<BodyPlan> {
    if let Some(key) = options.spring_key() {
        return check::invalid(key, "is for springs, and a `rigid` jelly has none");
    }
    plan.springs = Vec::new();
    plan.body.cells = Vec::new();
    plan.body.rigid = true;
    plan.balls.iter_mut().for_each(|ball| ball.angular_velocity = options.angular_velocity.0);
    Ok(plan)
}

pub(super) fn net(region: &Region<AnyDim>, options: &Options, site: &Site) -> Result<Net> {
    let dimensions = site.dimensions;
    let solid = Solid::new(region, dimensions)?;
    let Bounds { min, max } = solid.bounds();
    let sides = &(max - min).0[..dimensions];
    let size = sides.iter().copied().fold(0.0, f32::max);
    let spacing = options.spacing.unwrap_or_else(|| default_spacing(region, sides));
    let counts = [0, 1, 2].map(|axis| sides.get(axis).map_or(0.0, |&side| steps(side, spacing)));
    let balls = counts.iter().map(|count| count + 1.0).product();
    site.room_for(balls, balls * if dimensions == 2 { 4.0 } else { 9.0 })?;

    let counts = counts.map(|count| count as usize);
    let mut lattice = Lattice::new(min, max, counts, |point| solid.contains(point));
    let is_block = matches!(solid, Solid::Block { .. });
    let step = lattice.longest_step();
    let is_thin = options.spacing.is_none() && shell::is_thin(&solid, &lattice, counts);
    if is_thin {
        lattice = shell::thickened(&solid, step, dimensions);
    } else if lattice.nodes.is_empty() {
        return check::invalid("spacing", "must be smaller: the shape is thinner than that everywhere");
    } else if !is_block {
        lattice.fit(|point| solid.nearest_on_surface(point, 1.5 * step));
    }
    let skin = lattice.skin();
    let volume = match solid {
        Solid::Block { .. } => sides.iter().product(),
        Solid::Ball { radius, .. } => ball_volume(radius, dimensions),
        _ if is_thin => shell::volume(&solid, dimensions)?,
        Solid::Cone(_) | Solid::Outline(_) | Solid::Mesh(_) => enclosed_volume(&lattice.nodes, &skin, dimensions),
    };
    let (links, cells) = (lattice.links(!is_block), lattice.cells());
    let mass = options.mass.unwrap_or(site.density * volume);
    let mut net = Net::new(BodyKind::Jelly, lattice.nodes, step, 0.75 * step, mass);
    (net.links, net.cells, net.skin) = (links, cells, skin);
    net.default_stiffness = site.stiffness_for(0.035, net.mass, size / step, size);
    // Just over two steps along every axis at once.
    net.neighbor_distance = 2.03 * step * (dimensions as f32).sqrt();
    Ok(net)
}

/// Fine enough to show the form, and coarse enough to be cheap.
fn default_spacing(region: &Region<AnyDim>, sides: &[f32]) -> f32 {
    let (shortest, longest) =
        sides.iter().fold((f32::MAX, 0.0f32), |(low, high), &side| (low.min(side), high.max(side)));
    let [plain, detailed] = if sides.len() == 2 { [8.0, 24.0] } else { [6.0, 14.0] };
    match region {
        Region::Block { .. } | Region::Ball { .. } => (longest / plain).min(shortest / 2.0).max(longest / 40.0),
        _ => longest / detailed,
    }
}
