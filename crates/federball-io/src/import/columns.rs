//! What the columns of a table of balls stand for, under the names that people and programs give them.

/// What a table can tell of a ball. Code refers to them by their places here.
pub(super) const QUANTITIES: [&str; 16] = [
    "x", "y", "z", "vx", "vy", "vz", "wx", "wy", "wz", "radius", "mass", "time", "momentax", "momentay", "momentaz",
    "density",
];
pub(super) const POSITION: usize = 0;
pub(super) const VELOCITY: usize = 3;
pub(super) const SPIN: usize = 6;
pub(super) const RADIUS: usize = 9;
pub(super) const MASS: usize = 10;
pub(super) const TIME: usize = 11;
pub(super) const MOMENTUM: usize = 12;
pub(super) const DENSITY: usize = 15;

/// Each vector with the names that stand before its axis.
const VECTORS: [(usize, &[&str]); 4] = [
    (POSITION, &["", "pos", "position", "positions", "points"]),
    (VELOCITY, &["v", "vel", "velo", "velocity", "velocities"]),
    (SPIN, &["w", "omega", "angularvelocity", "angvel"]),
    (MOMENTUM, &["momenta", "momentum"]),
];

/// How the names of columns begin that are meant for a quantity, though not in a form that is read.
const STEMS: [(usize, &[&str]); 3] = [
    (VELOCITY, &["vel", "momentum", "momenta"]),
    (SPIN, &["omeg", "angular", "angvel", "angmom", "spin", "rotvel"]),
    (MASS, &["mass", "dens"]),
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
        let name = plain(cell);
        let (quantity, factor) = match &*name {
            "radius" | "radii" => (RADIUS, 1.0),
            "diameter" | "diam" => (RADIUS, 0.5),
            "mass" | "masses" => (MASS, 1.0),
            "density" => (DENSITY, 1.0),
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

fn plain(cell: &str) -> String {
    let words = cell.split(['(', '[']).next().unwrap_or(cell).trim().to_lowercase();
    if words.starts_with(char::is_alphabetic) { words.replace(['_', ' ', '.'], "") } else { words }
}

/// The velocity, the spin or the mass, if a name that is not known looks like one of theirs.
pub(super) fn lookalike(cell: &str) -> Option<usize> {
    let name = plain(cell).replace('-', "");
    let bare = name
        .trim_start_matches(['x', 'y', 'z'])
        .trim_end_matches(|end: char| end.is_ascii_digit() || "xyz:".contains(end));
    let is_slip = |word: &str| strsim::osa_distance(bare, word) <= word.len() / 4;
    match bare {
        _ if !name.starts_with(char::is_alphabetic) || bare.len() > 64 => None,
        "u" | "v" => Some(VELOCITY),
        "w" if bare != name => Some(SPIN),
        "m" | "mas" if bare == name => Some(MASS),
        _ if is_slip("velocit") => Some(VELOCITY),
        _ if is_slip("omega") => Some(SPIN),
        _ => STEMS.iter().find(|(_, stems)| stems.iter().any(|stem| bare.starts_with(stem))).map(|&(first, _)| first),
    }
}

/// The axis stands after the vector's name or before it. ParaView counts it from 0, after a colon.
fn component(name: &str) -> Option<usize> {
    let first_of = |vector: &str| VECTORS.iter().find(|(_, names)| names.contains(&vector)).map(|&(first, _)| first);
    [["x", ":0"], ["y", ":1"], ["z", ":2"]].into_iter().zip(0..).find_map(|([letter, number], axis)| {
        let after_axis = name.strip_prefix(letter).filter(|vector| vector.len() > 2);
        let vectors = [name.strip_suffix(letter), name.strip_suffix(number), after_axis];
        vectors.into_iter().flatten().find_map(first_of).map(|first| first + axis)
    })
}
