//! Lays out what the shaders only read as rows of four words: obstacles, attractors and the parts of soft bodies.

use federball::internals::handover::{self, Balloon, CellPart, ObstaclePart, PieceKind, TreeNode, View};

use crate::layout::{BLOCK, BOWL, CAPSULE, NONE, OBSTACLE_ROWS, PLANE, Params, TRIANGLE};
use crate::materials::Materials;

pub type Row = [u32; 4];

const EVERYWHERE: [[f32; 3]; 2] = [[f32::MIN; 3], [f32::MAX; 3]];

fn tagged([x, y, z]: [f32; 3], tag: u32) -> Row {
    [x.to_bits(), y.to_bits(), z.to_bits(), tag]
}

fn row(vector: [f32; 3], last: f32) -> Row {
    tagged(vector, last.to_bits())
}

/// How the device numbers obstacles and pieces.
///
/// A search finds the first obstacles in a tree, and each has a tree over its pieces. They are those that move, those
/// that have moved or have no bounds, and a stand-in for all the others.
#[derive(Default)]
pub struct Obstacles {
    /// For each number on the device, the place in the world; `NONE` for the stand-in.
    pub places: Vec<u32>,
    /// For each place in the world, the device's number for its first piece, and after those the count of all.
    first_pieces: Vec<u32>,
    /// The rows of those that move.
    moving: Vec<Row>,
}

impl Obstacles {
    pub fn lay_out(world: View, rows: &mut Vec<Row>, params: &mut Params, materials: &mut Materials) -> Self {
        let parts: Vec<_> = (0..world.obstacle_count()).map(|place| world.obstacle(place)).collect();
        let is_loose = |place: usize| parts[place].is_displaced || world.pieces(place).any(|one| one.bounds.is_none());
        let (mut places, still): (Vec<u32>, Vec<u32>) = (0..parts.len() as u32).partition(|&at| is_loose(at as usize));
        places.sort_by_key(|&place| !parts[place as usize].moves);
        places.extend(still.first().map(|_| NONE));
        params.searched_obstacles = places.len() as u32;
        places.extend(&still);

        let mut first_pieces = vec![0];
        (0..parts.len()).for_each(|place| first_pieces.push(first_pieces[place] + world.pieces(place).count() as u32));
        params.obstacles = rows.len() as u32;
        params.pieces = params.obstacles + OBSTACLE_ROWS * places.len() as u32;
        rows.resize((params.pieces + 3 * first_pieces[parts.len()]) as usize, Row::default());
        let boxes = |place: &u32| {
            let bounds = world.pieces(*place as usize).map(|piece| piece.bounds.unwrap_or(EVERYWHERE));
            (first_pieces[*place as usize]..).zip(bounds)
        };
        for (number, &place) in (0..).zip(&places) {
            let first_node = rows.len() as u32;
            if number < params.searched_obstacles {
                let members = if place == NONE { &still[..] } else { std::slice::from_ref(&place) };
                rows.extend(tree_rows(first_node, handover::plant_tree(members.iter().flat_map(boxes))));
            }
            let (at, end_node) = ((params.obstacles + OBSTACLE_ROWS * number) as usize, rows.len() as u32);
            rows[at + 7] = [0, 0, first_node, end_node];
            if let Some(part) = parts.get(place as usize) {
                let [first, end] = [place, place + 1].map(|place| first_pieces[place as usize]);
                rows[at + 5][3] = first;
                rows[at + 6] =
                    [materials.number(&part.material, true), 0, 0, if part.encloses { end - first } else { 0 }];
                rows[at + 7][..2].copy_from_slice(&[part.groups.member_of, part.groups.collides_with]);
                write_motion(&mut rows[at..], part);
                write_pieces(&mut rows[(params.pieces + 3 * first) as usize..], world, place as usize, number);
            }
        }
        let moving = parts.iter().filter(|part| part.moves).count() * OBSTACLE_ROWS as usize;
        Self { moving: rows[params.obstacles as usize..][..moving].to_vec(), places, first_pieces }
    }

    /// The rows of the obstacles that move, at the world's time.
    pub fn moved(&mut self, world: View) -> &[Row] {
        for (rows, &place) in self.moving.chunks_mut(OBSTACLE_ROWS as usize).zip(&self.places) {
            write_motion(rows, &world.obstacle(place as usize));
        }
        &self.moving
    }

    /// The rows of the tree over the searched obstacles, for a step of `seconds` from the world's time.
    pub fn tree(&self, world: View, seconds: f32, params: &Params) -> impl Iterator<Item = Row> + use<> {
        // The device's search looks a substep beyond the step, and that is at most as long again.
        let sweep =
            |&place: &u32| if place == NONE { EVERYWHERE } else { world.obstacle_sweep(place as usize, 2.0 * seconds) };
        let nodes = handover::plant_tree((0..params.searched_obstacles).zip(self.places.iter().map(sweep)));
        tree_rows(params.obstacle_tree, nodes)
    }

    pub fn piece_number(&self, obstacle: u32, piece: u32) -> Option<u32> {
        let number = self.first_pieces[obstacle as usize].checked_add(piece)?;
        (number < self.first_pieces[obstacle as usize + 1]).then_some(number)
    }

    /// The obstacle's place in the world, and the piece's within it.
    pub fn piece_place(&self, number: u32) -> [u32; 2] {
        let obstacle = self.first_pieces.partition_point(|&first| first <= number) - 1;
        [obstacle as u32, number - self.first_pieces[obstacle]]
    }
}

fn write_motion(rows: &mut [Row], part: &ObstaclePart) {
    rows[0] = tagged(part.pivot, part.is_displaced.into());
    rows[1] = row(part.shift, part.top_speed);
    rows[2] = part.rotation.map(f32::to_bits);
    rows[3] = row(part.velocity, part.shake_rate);
    rows[4] = row(part.spin, part.shake_angle);
    rows[5] = tagged(part.amplitude, rows[5][3]);
}

fn write_pieces(rows: &mut [Row], world: View, place: usize, obstacle: u32) {
    for (rows, piece) in rows.chunks_mut(3).zip(world.pieces(place)) {
        let kind = match piece.kind {
            PieceKind::Plane => PLANE,
            PieceKind::Bowl => BOWL,
            PieceKind::Capsule => CAPSULE,
            PieceKind::Triangle => TRIANGLE,
            PieceKind::Block => BLOCK,
        };
        let [first, second, third] = piece.points;
        rows.copy_from_slice(&[tagged(first, kind), row(second, piece.radius), tagged(third, obstacle)]);
    }
}

/// For a tree that begins at the row `first`.
fn tree_rows(first: u32, nodes: Vec<TreeNode>) -> impl Iterator<Item = Row> {
    nodes.into_iter().flat_map(move |TreeNode { bounds: [min, max], after, item }| {
        [tagged(min, first + 2 * after), tagged(max, item.unwrap_or(NONE))]
    })
}

pub fn attractors(world: View) -> impl Iterator<Item = Row> {
    world.attractors().flat_map(|(position, radius, strength)| [row(position, radius), [strength.to_bits(), 0, 0, 0]])
}

/// One row for each ball up to the last that has an applied force.
pub fn forces(world: View) -> impl Iterator<Item = Row> {
    let mut sums = vec![[0.0; 3]; world.forces().map(|(place, _)| place + 1).max().unwrap_or(0)];
    for (place, force) in world.forces() {
        sums[place].iter_mut().zip(force).for_each(|(sum, part)| *sum += part);
    }
    sums.into_iter().map(|sum| row(sum, 0.0))
}

/// Four to a row.
pub fn numbers(numbers: &[u32]) -> impl Iterator<Item = Row> {
    numbers.chunks(4).map(|four| std::array::from_fn(|at| four.get(at).copied().unwrap_or(NONE)))
}

/// The tree over the sinks and the emitters' mouths, which begins at the row `first`.
pub fn zones(world: View, seconds: f32, first: u32) -> impl Iterator<Item = Row> {
    tree_rows(first, handover::plant_tree((0..).zip(world.zones(seconds))))
}

pub fn face(&[a, b, c]: &[u32; 3]) -> Row {
    [a, b, c, 0]
}

pub fn cell(&CellPart { corners, rest_volume, stiffness }: &CellPart) -> [Row; 2] {
    [corners, [rest_volume.to_bits(), stiffness.to_bits(), 0, 0]]
}

/// Two rows for each balloon, and after them its faces, the faces around each of its corners, and those corners.
pub fn push_balloons(rows: &mut Vec<Row>, balloons: &[Balloon], dimensions: usize) {
    let first = rows.len();
    rows.resize(first + 2 * balloons.len(), Row::default());
    for (number, balloon) in balloons.iter().enumerate() {
        let first_face = rows.len() as u32;
        rows.extend(balloon.skin.iter().map(face));
        let end_face = rows.len() as u32;
        let around = balloon.skin.iter().flat_map(|whole| whole[..dimensions].iter().map(move |&at| (at, face(whole))));
        let mut around: Vec<_> = around.collect();
        around.sort_unstable();
        let mut corners = Vec::new();
        for faces in around.chunk_by(|a, b| a.0 == b.0) {
            corners.push([faces[0].0, rows.len() as u32, (rows.len() + faces.len()) as u32, 0]);
            rows.extend(faces.iter().map(|&(_, face)| face));
        }
        rows[first + 2 * number] = [first_face, end_face, rows.len() as u32, (rows.len() + corners.len()) as u32];
        rows[first + 2 * number + 1] = row([balloon.gas, balloon.rest_volume, 0.0], 0.0);
        rows.extend(corners);
    }
}
