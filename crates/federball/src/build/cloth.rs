use super::net::{Link, Net};
use super::soft::{Options, soft_body};
use super::{Site, mesh_cloth, steps};
use crate::math::Vec3;
use crate::model::{check, inward, setters};
use crate::{BodyKind, Dimension, Result};

soft_body! {
    /// A sheet spanned by `u` and `v`, whose balls come in rows along `u`. No ball gets through it. In 2D it is an open
    /// net that can fold over itself.
    ///
    /// ```
    /// use federball::{Cloth, Pin, World3};
    ///
    /// let mut world = World3::new();
    /// world.add_cloth(Cloth::new([0.0, 1.0, 0.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0]).pin(Pin::Corners))?;
    /// # Ok::<(), federball::Error>(())
    /// ```
    Cloth {
        /// Where its first ball is.
        corner: D::Vector,
        /// One side, from the corner.
        u: D::Vector,
        /// The other side, from the corner.
        v: D::Vector,
        /// The stiffness of its diagonal springs, as a fraction of `stiffness`; by default 0.25, and 0 in 2D.
        shear: Option<f32>,
        /// The stiffness of springs that skip one ball, as a fraction of `stiffness`; by default 0.05, and 0 in 2D.
        bending: Option<f32>,
        /// In 3D, as force · length: it then resists gentle curves as a plate does. 0 by default.
        bending_stiffness: f32,
        /// The corners of a cloth [from a mesh](Self::from_mesh).
        vertices: Option<Vec<D::Vector>>,
        /// With `vertices`: three places in that list each.
        triangles: Vec<[u32; 3]>,
    }
}

impl<D: Dimension> Cloth<D> {
    /// A flat sheet.
    pub fn new(corner: D::Vector, u: D::Vector, v: D::Vector) -> Self {
        Self::with_shared_defaults(corner, u, v, None, None, 0.0, None, Vec::new())
    }

    /// In 3D, a sheet with a ball at each corner of a mesh, which need not be flat or closed. Each triangle is three places
    /// in `vertices`. With a `spacing` they are split until their edges are about that long. `corner`, `u`, `v` and
    /// `shear` are not used.
    pub fn from_mesh(vertices: Vec<D::Vector>, triangles: Vec<[u32; 3]>) -> Self {
        let nowhere = D::Vector::default();
        Self { vertices: Some(vertices), triangles, ..Self::new(nowhere, nowhere, nowhere) }
    }

    setters!(shear?: f32, bending?: f32, bending_stiffness: f32);

    pub(super) fn net(&self, options: &Options, site: &Site) -> Result<Net> {
        let is_sheet = site.dimensions == 3;
        let shear = self.shear.unwrap_or(if is_sheet { 0.25 } else { 0.0 });
        let bending = self.bending.unwrap_or(if is_sheet { 0.05 } else { 0.0 });
        check::between("shear", shear, 0.0, 1e3)?;
        check::between("bending", bending, 0.0, 1e3)?;
        if !is_sheet && self.bending_stiffness != 0.0 {
            return check::invalid("bending_stiffness", "is for a cloth in 3D; in 2D it is a net, which lies flat");
        }
        let net = match &self.vertices {
            Some(vertices) => {
                let vertices = vertices.iter().map(|&vertex| inward::<D>(vertex).0).collect();
                mesh_cloth::net(vertices, &self.triangles, bending, options, site)?
            }
            None => self.grid(shear, bending, options, site)?,
        };
        Ok(Net { bending_stiffness: self.bending_stiffness, ..net })
    }

    fn grid(&self, shear: f32, bending: f32, options: &Options, site: &Site) -> Result<Net> {
        let [corner, u, v] = [self.corner, self.u, self.v].map(inward::<D>);
        let (area, is_sheet) = (spanned_area(corner, u, v, site.dimensions)?, site.dimensions == 3);
        let size = u.length().max(v.length());
        let counts = [u, v].map(|side| steps(side.length(), options.spacing.unwrap_or(size / 20.0)));
        let balls = (counts[0] + 1.0) * (counts[1] + 1.0);
        site.room_for(balls, balls * [1.0, shear, bending].iter().filter(|&&share| share > 0.0).count() as f64 * 2.0)?;

        let [columns, rows] = counts.map(|count| count as usize);
        let width = columns + 1;
        let fraction = |place: usize, count: usize| place as f32 / count as f32;
        let place = |node: usize| corner + u * fraction(node % width, columns) + v * fraction(node / width, rows);
        let nodes = (0..balls as usize).map(place).collect();
        let (across, along) = (u * fraction(1, columns), v * fraction(1, rows));
        let step = across.length().min(along.length());
        let radius = 0.3 * step;
        let mass = options.mass.unwrap_or(site.density * area * if is_sheet { 2.0 * radius } else { 0.3 });
        let mut net = Net::new(BodyKind::Cloth, nodes, step, radius, mass);
        net.width = width;
        net.default_stiffness = site.stiffness_for(0.02, net.mass, columns.max(rows) as f32, size);
        let diagonal = (across + along).length().max((across - along).length());
        net.neighbor_distance = if is_sheet { 1.1 * diagonal } else { 2.0 * size };
        weave(&mut net, shear, bending);
        if is_sheet {
            cover(&mut net);
        }
        Ok(net)
    }
}

fn spanned_area(corner: Vec3, u: Vec3, v: Vec3, dimensions: usize) -> Result<f32> {
    check::vector("corner", corner.0, dimensions)?;
    let direction = |field, side: Vec3| {
        check::vector(field, side.0, dimensions)?;
        side.direction().map_or_else(|| check::invalid(field, "must not be zero"), Ok)
    };
    let sine = direction("u", u)?.cross(direction("v", v)?).length();
    if sine < 0.01 { check::invalid("v", "must not be parallel to `u`") } else { Ok(u.length() * v.length() * sine) }
}

fn weave(net: &mut Net, shear: f32, bending: f32) {
    let (width, count) = (net.width, net.nodes.len());
    let threads = [(1, 0, 1.0), (0, 1, 1.0), (1, 1, shear), (-1, 1, shear), (2, 0, bending), (0, 2, bending)];
    for node in 0..count {
        for (right, up, share) in threads {
            let column = (node % width).checked_add_signed(right).filter(|&column| column < width);
            let other = column.map(|column| (node / width + up) * width + column);
            if let Some(other) = other.filter(|&other| other < count && share > 0.0) {
                net.links.push(Link::new(node, other, share));
            }
        }
    }
}

/// Two triangles a square. The diagonals alternate, so that folds have no favoured direction.
fn cover(net: &mut Net) {
    let width = net.width;
    for a in (0..net.nodes.len() - width).filter(|node| node % width + 1 < width) {
        let (b, c, d) = (a + 1, a + width + 1, a + width);
        let even = (a % width + a / width).is_multiple_of(2);
        net.skin.extend(if even { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
    }
}
