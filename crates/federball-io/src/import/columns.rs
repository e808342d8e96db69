//! What the columns of a table of balls stand for, under the names that people and programs give them.

/// What a table can tell of a ball. Code refers to them by their places here.
pub(super) const QUANTITIES: [&str; 15] =
    ["x", "y", "z", "vx", "vy", "vz", "wx", "wy", "wz", "radius", "mass", "time", "momentax", "momentay", "momentaz"];
pub(super) const POSITION: usize = 0;
pub(super) const VELOCITY: usize = 3;
pub(super) const SPIN: usize = 6;
pub(super) const RADIUS: usize = 9;
pub(super) const MASS: usize = 10;
pub(super) const TIME: usize = 11;
pub(super) const MOMENTUM: usize = 12;

/// Each vector with the names that stand before its axis.
const VECTORS: [(usize, &[&str]); 4] = [
    (POSITION, &["", "pos", "position", "positions"]),
    (VELOCITY, &["v", "vel", "velo", "velocity", "velocities"]),
    (SPIN, &["w", "omega", "angularvelocity"]),
    (MOMENTUM, &["momenta"]),
];

/// A column that tells a quantity.
pub(super) struct Column {
    /// In lower case, with no unit and no marks between its words.
    pub name: String,
    /// Where it stands in a row.
    pub place: usize,
    pub quantity: usize,
    /// The quantity is `offset + factor · cell`.
    pub factor: f32,
    pub offset: f32,
}

impl Column {
    /// `Radius (m)` and `radius [mm]` both name `radius`, and `V_x` names `vx`. Any other column is none.
    pub(super) fn named(cell: &str, place: usize, dimensions: usize) -> Option<Self> {
        let words = cell.split(['(', '[']).next().unwrap_or(cell).trim().to_lowercase();
        let name = if words.starts_with(char::is_alphabetic) { words.replace(['_', ' ', '.'], "") } else { words };
        let (quantity, factor) = match &*name {
            "radius" | "radii" => (RADIUS, 1.0),
            "diameter" | "diam" => (RADIUS, 0.5),
            "mass" | "masses" => (MASS, 1.0),
            "time" => (TIME, 1.0),
            // In 3D this would be the size of a spin, with no axis.
            "omega" | "angularvelocity" if dimensions == 2 => (SPIN + 2, 1.0),
            _ => (component(&name)?, 1.0),
        };
        Some(Self { name, place, quantity, factor, offset: 0.0 })
    }

    pub(super) fn value(&self, cell: f32) -> f32 {
        // Adding zero would turn -0 into 0, and a table's numbers are kept to the bit.
        if self.offset == 0.0 { self.factor * cell } else { self.offset + self.factor * cell }
    }
}

fn component(name: &str) -> Option<usize> {
    let (axis, vector) =
        ['x', 'y', 'z'].iter().enumerate().find_map(|(axis, &end)| Some((axis, name.strip_suffix(end)?)))?;
    VECTORS.iter().find(|(_, names)| names.contains(&vector)).map(|(first, _)| first + axis)
}
