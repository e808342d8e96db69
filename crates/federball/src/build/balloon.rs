use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::net::{Link, Net};
use super::soft::{Options, soft_body};
use super::surface::enclosed_volume;
use super::{Site, steps};
use crate::limits::{MAGNITUDE, SMALLEST_RADIUS, STRENGTH};
use crate::math::{Vec3, Vector};
use crate::model::ball::ball_volume;
use crate::model::{check, inward, setters};
use crate::{BodyKind, Dimension, Result};

/// How far the default stiffness lets the pressure stretch the skin.
const SKIN_STRAIN: f32 = 0.15;

soft_body! {
    /// A closed skin around a gas, whose pressure times its area or volume stays the same. The skin starts out just
    /// taut enough to hold the pressure. With a hole in its skin it goes limp.
    ///
    /// ```
    /// use federball::{Balloon, World2};
    ///
    /// let mut world = World2::new();
    /// world.add_balloon(Balloon::new([0.0, 1.0], 0.5).break_strain(0.6))?;
    /// # Ok::<(), federball::Error>(())
    /// ```
    Balloon {
        /// Its centre.
        center: D::Vector,
        /// How far its balls are from the centre.
        radius: f32,
        /// Above the surroundings, at the starting size: force per length in 2D, per area in 3D. Left out, the balloon
        /// flattens a little under its own weight.
        pressure: Option<f32>,
    }
}

impl<D: Dimension> Balloon<D> {
    /// A round balloon, a quarter as heavy as a solid ball.
    pub fn new(center: D::Vector, radius: f32) -> Self {
        Self::with_shared_defaults(center, radius, None)
    }

    setters!(pressure?: f32);

    pub(super) fn net(&self, options: &Options, site: &Site) -> Result<Net> {
        let (center, radius, dimensions) = (inward::<D>(self.center), self.radius, site.dimensions);
        check::vector("center", center.0, dimensions)?;
        check::positive("radius", radius, MAGNITUDE)?;
        check::between("radius", radius, SMALLEST_RADIUS, MAGNITUDE)?;
        check::between("pressure", self.pressure.unwrap_or(0.0), 0.0, STRENGTH)?;
        let spacing = options.spacing.map(|spacing| spacing / radius);
        let skin = if dimensions == 2 {
            let count = steps(TAU as f32, spacing.unwrap_or(0.125)).max(6.0);
            site.room_for(count, count)?;
            UnitSkin::ring(count as usize)
        } else {
            // An icosahedron's edge spans about 1.2 radii once it is bent onto the sphere.
            let cuts = steps(1.2, spacing.unwrap_or(0.25));
            site.room_for(10.0 * cuts * cuts + 2.0, 30.0 * cuts * cuts)?;
            UnitSkin::sphere(cuts as usize)
        };

        let lengths = skin.tensions.keys().map(|&[from, to]| radius * (skin.nodes[to] - skin.nodes[from]).length());
        let step = (lengths.clone().map(f64::from).sum::<f64>() / skin.tensions.len() as f64) as f32;
        let volume = ball_volume(radius, dimensions);
        let mass = options.mass.unwrap_or(0.25 * site.density * volume);
        let firm = (12.0 * (mass / volume) * radius * site.load(radius)).min(STRENGTH);
        let pressure = self.pressure.unwrap_or(firm);
        let force_per_pressure = if dimensions == 2 { radius } else { radius * radius };
        let greatest_tension = force_per_pressure * skin.tensions.values().fold(0.0f32, |most, &one| most.max(one));

        let nodes = skin.nodes.iter().map(|&node| center + node * radius).collect();
        let mut net = Net::new(BodyKind::Balloon, nodes, step, 0.3 * step, mass);
        net.default_stiffness = (pressure.max(firm) * (greatest_tension / (SKIN_STRAIN * step))).min(STRENGTH);
        net.neighbor_distance = 1.3 * lengths.fold(0.0, f32::max);
        net.gas = pressure * enclosed_volume(&net.nodes, &skin.faces, dimensions);
        let link = |([from, to], tension): ([usize; 2], f32)| Link {
            tension: tension * pressure * force_per_pressure,
            ..Link::new(from, to, 1.0)
        };
        net.links = skin.tensions.into_iter().map(link).collect();
        net.skin = skin.faces;
        Ok(net)
    }
}

/// A skin of radius 1, and the tension in each edge that balances a pressure of 1.
struct UnitSkin {
    nodes: Vec<Vec3>,
    faces: Vec<[usize; 3]>,
    tensions: BTreeMap<[usize; 2], f32>,
}

impl UnitSkin {
    fn ring(count: usize) -> Self {
        let turn = TAU / count as f64;
        let place = |node: usize| {
            let (sine, cosine) = libm::sincos(turn * node as f64);
            Vector([sine as f32, -cosine as f32, 0.0])
        };
        let faces: Vec<_> = (0..count).map(|node| [node, (node + 1) % count, (node + 1) % count]).collect();
        let tensions = faces.iter().map(|&[from, to, _]| ([from, to], libm::cos(0.5 * turn) as f32)).collect();
        Self { nodes: (0..count).map(place).collect(), faces, tensions }
    }

    /// An icosahedron with each edge cut into `cuts` parts.
    fn sphere(cuts: usize) -> Self {
        let (corners, sides) = icosahedron();
        let (mut nodes, mut faces, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
        for side in sides {
            let mut node = |(i, j): (usize, usize)| {
                // Named by the weights of the corners, so that neighbouring sides share the nodes between them.
                let mut weights = [0; 12];
                (weights[side[0]], weights[side[1]], weights[side[2]]) = (cuts - i - j, i, j);
                *known.entry(weights).or_insert_with(|| {
                    // The sine evens out the edges, which a plain projection makes longest amid each side.
                    let pull = |corner: usize| libm::sinf(1.107 * weights[corner] as f32 / cuts as f32);
                    let sum = side.iter().fold(Vec3::ZERO, |sum, &corner| sum + corners[corner] * pull(corner));
                    nodes.push(sum.direction().unwrap_or_default());
                    nodes.len() - 1
                })
            };
            for (i, j) in (0..cuts).flat_map(|i| (0..cuts - i).map(move |j| (i, j))) {
                faces.push([(i, j), (i + 1, j), (i, j + 1)].map(&mut node));
                if i + j + 1 < cuts {
                    faces.push([(i + 1, j), (i + 1, j + 1), (i, j + 1)].map(&mut node));
                }
            }
        }
        let tensions = film_tensions(&nodes, &faces);
        Self { nodes, faces, tensions }
    }
}

/// The edge tensions of a soap film: length · (cot α + cot β) / 2 each, with α and β the angles that face the edge.
/// They are scaled so that they would gain as much energy from swelling as the pressure would lose.
fn film_tensions(nodes: &[Vec3], faces: &[[usize; 3]]) -> BTreeMap<[usize; 2], f32> {
    let (mut tensions, mut work) = (BTreeMap::new(), 0.0);
    for face in faces {
        for turn in 0..3 {
            let [tip, from, to] = [0, 1, 2].map(|corner| face[(turn + corner) % 3]);
            let (left, right) = (nodes[from] - nodes[tip], nodes[to] - nodes[tip]);
            let length = (right - left).length();
            let tension = length * left.dot(right) / left.cross(right).length();
            *tensions.entry([from.min(to), from.max(to)]).or_insert(0.0) += tension;
            work += f64::from(tension * length);
        }
    }
    let scale = 3.0 * enclosed_volume(nodes, faces, 3) / work as f32;
    tensions.values_mut().for_each(|tension| *tension *= scale);
    tensions
}

/// Its corners, and its sides anticlockwise from outside.
fn icosahedron() -> ([Vec3; 12], Vec<[usize; 3]>) {
    let golden = 0.5 * (1.0 + 5f32.sqrt());
    let corners: [Vec3; 12] = std::array::from_fn(|corner| {
        let mut point = [0.0, [1.0, -1.0][corner % 2], [golden, -golden][corner / 2 % 2]];
        point.rotate_left(corner / 4);
        Vector(point)
    });
    let adjacent = |a: usize, b: usize| corners[a].dot(corners[b]) > 0.0;
    let triples = (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let is_side = |&[a, b, c]: &[usize; 3]| {
        adjacent(a, b) && adjacent(b, c) && adjacent(c, a) && corners[a].dot(corners[b].cross(corners[c])) > 1.0
    };
    (corners, triples.filter(is_side).collect())
}
