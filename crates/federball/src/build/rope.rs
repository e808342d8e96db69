use std::f64::consts::PI;

use super::net::{Link, Net};
use super::soft::{Options, soft_body};
use super::{Site, steps};
use crate::limits::{MAGNITUDE, SMALLEST_RADIUS};
use crate::math::Vec3;
use crate::model::ball::ball_volume;
use crate::model::{check, inward, setters};
use crate::{BodyKind, Dimension, Result};

soft_body! {
    /// A row of balls joined by springs: a chain, or with `bending` a rope that resists sharp bends.
    ///
    /// ```
    /// use federball::{Pin, Rope, World2};
    ///
    /// let mut world = World2::new();
    /// world.add_rope(Rope::new([0.0, 2.0], [3.0, 2.0]).length(3.5).pin(Pin::Ends))?;
    /// # Ok::<(), federball::Error>(())
    /// ```
    Rope {
        /// Where its first ball is.
        from: D::Vector,
        /// Where its last ball is.
        to: D::Vector,
        /// At rest. If it is more than the distance between the ends it starts out sagging, and if less, taut.
        length: Option<f32>,
        /// Of its balls; half the spacing by default.
        radius: Option<f32>,
        /// The stiffness of springs that skip one ball, as a fraction of `stiffness`; 0 by default.
        bending: f32,
        /// `E·I`, as force · length²: it then resists gentle curves as a beam does, and is straight at rest. 0 by default.
        bending_stiffness: f32,
        /// A string: its springs go slack instead of pushing.
        pull_only: bool,
    }
}

impl<D: Dimension> Rope<D> {
    /// A straight chain.
    pub fn new(from: D::Vector, to: D::Vector) -> Self {
        Self::with_shared_defaults(from, to, None, None, 0.0, 0.0, false)
    }

    setters!(length?: f32, radius?: f32, bending: f32, bending_stiffness: f32, pull_only: bool);

    pub(super) fn net(&self, options: &Options, site: &Site) -> Result<Net> {
        let (from, to) = (inward::<D>(self.from), inward::<D>(self.to));
        check::vector("from", from.0, site.dimensions)?;
        check::vector("to", to.0, site.dimensions)?;
        check::between("bending", self.bending, 0.0, 1e3)?;
        check::between("radius", self.radius.unwrap_or(1.0), SMALLEST_RADIUS, MAGNITUDE)?;
        let span = (to - from).length();
        if span == 0.0 && self.length.is_none() {
            return check::invalid("to", "must differ from `from`, unless a `length` is given");
        }
        let length = self.length.unwrap_or(span);
        check::positive("length", length, MAGNITUDE)?;
        let sags = length > span * 1.0001;
        let spacing = options.spacing.or(self.radius.map(|radius| 2.0 * radius)).unwrap_or(length / 24.0);
        let links = steps(length, spacing).max(if sags { 3.0 } else { 1.0 });
        site.room_for(links + 1.0, links * if self.bending > 0.0 { 2.0 } else { 1.0 })?;

        let (links, step) = (links as usize, length / links as f32);
        let mut nodes = if sags { arc(from, to, step, links, site) } else { line(from, to, links) };
        nodes[links] = to;
        let radius = self.radius.unwrap_or(0.5 * step);
        let mass = options.mass.unwrap_or(site.density * ball_volume(radius, site.dimensions) * nodes.len() as f32);
        let mut net = Net::new(BodyKind::Rope, nodes, step, radius, mass);
        net.default_stiffness = site.stiffness_for(0.004, net.mass, links as f32, length);
        net.slack = if sags { 1.0 } else { length / span };
        net.bending_stiffness = self.bending_stiffness;
        net.pull_only = self.pull_only;
        net.neighbor_distance = (2.0 * radius + 0.6 * step).max(1.6 * step) / net.slack;
        net.links.extend((0..links).map(|node| Link::new(node, node + 1, 1.0)));
        if self.bending > 0.0 {
            net.links.extend((1..links).map(|node| Link::new(node - 1, node + 1, self.bending)));
        }
        if site.dimensions == 2 {
            net.skin = (0..links).map(|node| [node, node + 1, node + 1]).collect();
        }
        Ok(net)
    }
}

fn line(from: Vec3, to: Vec3, links: usize) -> Vec<Vec3> {
    (0..=links).map(|node| from + (to - from) * (node as f32 / links as f32)).collect()
}

/// Links of length `step` along an arc of a circle that bulges downwards.
fn arc(from: Vec3, to: Vec3, step: f32, links: usize, site: &Site) -> Vec<Vec3> {
    let (count, span) = (links as f64, f64::from((to - from).length() / step));
    // If each link turns by 2·a, the ends are sin(count·a)/sin(a) links apart.
    let (mut low, mut high) = (0.0, PI / count);
    for _ in 0..60 {
        let half_turn = 0.5 * (low + high);
        *if libm::sin(count * half_turn) > span * libm::sin(half_turn) { &mut low } else { &mut high } = half_turn;
    }
    let along = (to - from).direction().unwrap_or(Vec3::axis(0));
    let sideways = [site.gravity, -Vec3::axis(1), Vec3::axis(0)].into_iter().filter_map(Vec3::direction);
    let down = sideways.map(|pull| pull.across(along)).find(|part| part.length() > 0.01).and_then(Vec3::direction);
    let place = |node: usize| {
        let chord = f64::from(step) * libm::sin(node as f64 * high) / libm::sin(high);
        let (sine, cosine) = libm::sincos((count - node as f64) * high);
        from + along * (chord * cosine) as f32 + down.unwrap_or_default() * (chord * sine) as f32
    };
    (0..=links).map(place).collect()
}
