//! A cloth in the shape of a mesh: a ball at each corner, and a spring along each edge.

use std::collections::BTreeMap;

use super::Site;
use super::net::{Link, Net};
use super::soft::Options;
use super::surface::welded;
use crate::math::Vec3;
use crate::model::check;
use crate::{AnyDim, BodyKind, Result, Shape};

struct Sheet {
    corners: Vec<Vec3>,
    triangles: Vec<[usize; 3]>,
}

/// `bending` is the share of the stiffness that the springs across its edges have.
pub(super) fn net(
    vertices: Vec<[f32; 3]>,
    triangles: &[[u32; 3]],
    bending: f32,
    options: &Options,
    site: &Site,
) -> Result<Net> {
    if site.dimensions == 2 {
        return check::invalid("mesh", "makes a cloth in 3D only; use `corner`, `u` and `v`");
    }
    Shape::<AnyDim>::Mesh { vertices: vertices.clone(), triangles: triangles.to_vec() }.check(3)?;
    let mut sheet = Sheet::new(&welded(&vertices), triangles);
    if sheet.triangles.is_empty() {
        return check::invalid("triangles", "must hold a triangle that has an area");
    }
    let halvings =
        options.spacing.map_or(0.0, |spacing| libm::log2f(sheet.typical_length() / spacing).round().max(0.0));
    let count = sheet.triangles.len() as f64 * libm::pow(4.0, halvings.into());
    site.room_for(0.5 * count, count * if bending > 0.0 { 3.0 } else { 1.5 })?;
    (0..halvings as u32).for_each(|_| sheet.subdivide());

    let (edges, step) = (sheet.edges(), sheet.typical_length());
    let radius = 0.25 * step;
    let area: f32 = sheet.triangles.iter().map(|&triangle| area(triangle.map(|corner| sheet.corners[corner]))).sum();
    let mass = options.mass.unwrap_or(site.density * area * 2.0 * radius);
    let longest = edges.keys().map(|&edge| sheet.length(edge)).fold(0.0, f32::max);
    let mut net = Net::new(BodyKind::Cloth, sheet.corners, step, radius, mass);
    net.default_stiffness = site.stiffness_for(0.02, net.mass, area.sqrt() / step, area.sqrt());
    net.neighbor_distance = 1.1 * longest;
    let mut border = vec![false; net.nodes.len()];
    for (&[from, to], wings) in &edges {
        net.links.push(Link::new(from, to, 1.0));
        match wings[..] {
            [_] => (border[from], border[to]) = (true, true),
            [first, second] if bending > 0.0 => net.links.push(Link::new(first, second, bending)),
            _ => {}
        }
    }
    (net.skin, net.border) = (sheet.triangles, Some(border));
    Ok(net)
}

fn area([a, b, c]: [Vec3; 3]) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}

impl Sheet {
    /// Makes corners on one spot one, and leaves out triangles that come twice or have no area, and corners of none.
    fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let (mut corners, mut places, mut seen) = (Vec::new(), BTreeMap::new(), std::collections::BTreeSet::new());
        let faces = triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize]));
        let mut place_of = |point: Vec3| {
            *places.entry(point.0.map(|part| (part + 0.0).to_bits())).or_insert_with(|| {
                corners.push(point);
                corners.len() - 1
            })
        };
        let is_new = |triangle: &[usize; 3]| {
            let mut sorted = *triangle;
            sorted.sort_unstable();
            seen.insert(sorted)
        };
        let triangles =
            faces.filter(|&face| area(face) > 0.0).map(|face| face.map(&mut place_of)).filter(is_new).collect();
        Self { corners, triangles }
    }

    /// Each with the third corners of its triangles.
    fn edges(&self) -> BTreeMap<[usize; 2], Vec<usize>> {
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for [from, to, wing] in self.triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]) {
            edges.entry([from.min(to), from.max(to)]).or_default().push(wing);
        }
        edges
    }

    fn length(&self, [from, to]: [usize; 2]) -> f32 {
        (self.corners[to] - self.corners[from]).length()
    }

    /// The median of its edges.
    fn typical_length(&self) -> f32 {
        let mut lengths = Vec::from_iter(self.edges().into_keys().map(|edge| self.length(edge)));
        let middle = lengths.len() / 2;
        *lengths.select_nth_unstable_by(middle, f32::total_cmp).1
    }

    /// Makes four triangles of each.
    fn subdivide(&mut self) {
        let middles = BTreeMap::from_iter(self.edges().into_keys().map(|[from, to]| {
            self.corners.push((self.corners[from] + self.corners[to]) * 0.5);
            ([from, to], self.corners.len() - 1)
        }));
        let quarters = |&[a, b, c]: &[usize; 3]| {
            let [ab, bc, ca] = [[a, b], [b, c], [c, a]].map(|[from, to]| middles[&[from.min(to), from.max(to)]]);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        self.triangles = self.triangles.iter().flat_map(quarters).collect();
    }
}
