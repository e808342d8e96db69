//! What contacts keep, by the ids of their parties, while the lists are rebuilt.

use rustc_hash::FxHashMap;

use super::edges::Place;
use crate::laws::contact::{CachedContact, CachedRows};
use crate::math::Vector;
use crate::model::Model;
use crate::{AnyDim, BallId, Collider, Contact, ObstacleId};

/// The ids of a ball and of an obstacle, and the number of a piece.
pub(in crate::solver) type ObstacleKey = [u32; 3];
/// The ids of a ball and of a face's corners.
pub(in crate::solver) type FaceKey = [u32; 4];

/// The ids of an edge's balls, and of what it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) enum EdgeKey {
    Edge([u32; 4]),
    /// With an obstacle's id and the number of a piece.
    Wall([u32; 2], u32, u32),
}

impl EdgeKey {
    pub fn balls(&self) -> &[u32] {
        match self {
            Self::Edge(ids) => ids,
            Self::Wall(ids, ..) => ids,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) struct CachedEdge {
    pub rows: CachedRows,
    pub place: Place,
    /// The reduced mass that the impulse is given per.
    pub mass: f32,
}

impl CachedEdge {
    /// The contact of the nearest balls after a substep of length `h`, and its overlap. There is none if a party is gone.
    pub fn measure(&self, key: EdgeKey, model: &Model, h: f32) -> Option<(Contact<AnyDim>, f32)> {
        let (balls, Place { shares, normal, distance }) = (&model.balls, self.place);
        let find = |ids: &[u32]| Some([balls.table.find(BallId(ids[0]))?, balls.table.find(BallId(ids[1]))?]);
        let nearer = |ends: [usize; 2], share: f32| balls.table.ids[ends[usize::from(share > 0.5)]];
        let ends = find(key.balls())?;
        let radius = balls.radii[ends[0]];
        let (other, overlap) = match key {
            EdgeKey::Edge(ids) => {
                let others = find(&ids[2..])?;
                let theirs = balls.radii[others[0]];
                (Collider::Ball(nearer(others, shares[1])), (radius + theirs - distance) / radius.min(theirs))
            }
            EdgeKey::Wall(_, obstacle, _) => {
                model.obstacles.find(ObstacleId(obstacle))?;
                (Collider::Obstacle(ObstacleId(obstacle)), 1.0 - distance / radius)
            }
        };
        let point = balls.positions.get(ends[0]) + model.separation(ends) * shares[0] + Vector(normal) * radius;
        let mut force = CachedContact::<f32, 3>::from_rows(self.rows).impulse.linear * (-self.mass / h);
        force.0[model.dimensions..].fill(0.0);
        Some((Contact { ball: nearer(ends, shares[0]), other, point: point.0, normal, force: force.0 }, overlap))
    }
}

/// Where a ball is in relation to a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) enum Side {
    /// Nearest to an edge or a corner.
    #[default]
    Beside,
    /// It came from the side that the face's normal points to, and belongs there.
    Front,
    Back,
}

impl Side {
    /// Of a ball that is `height` above the face, or of what [`sign`](Self::sign) returned.
    pub fn of(height: f32) -> Self {
        if height.is_sign_negative() { Self::Back } else { Self::Front }
    }

    pub fn sign(self) -> f32 {
        match self {
            Self::Beside => 0.0,
            Self::Front => 1.0,
            Self::Back => -1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) struct CachedFace {
    pub rows: CachedRows,
    /// The corners' shares of the impulse.
    pub weights: [f32; 3],
    /// The reduced mass that the impulse is given per.
    pub mass: f32,
    pub side: Side,
}

/// One contact of a cache, of any kind.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) enum CacheEntry {
    /// With the lower id first.
    Pair([u32; 2], CachedRows),
    Obstacle(ObstacleKey, CachedRows),
    Face(FaceKey, CachedFace),
    Edge(EdgeKey, CachedEdge),
}

impl CacheEntry {
    /// The ids of its balls.
    pub fn balls(&self) -> &[u32] {
        match self {
            Self::Pair(ids, _) => ids,
            Self::Obstacle(key, _) => &key[..1],
            Self::Face(key, _) => key,
            Self::Edge(key, _) => key.balls(),
        }
    }

    fn rows(&mut self) -> &mut CachedRows {
        match self {
            Self::Pair(_, rows) | Self::Obstacle(_, rows) => rows,
            Self::Face(_, CachedFace { rows, .. }) | Self::Edge(_, CachedEdge { rows, .. }) => rows,
        }
    }

    pub fn is_loaded(mut self) -> bool {
        is_loaded(*self.rows())
    }

    /// For a substep that is `stretch` times as long, in which a closed contact keeps its force.
    pub fn stretched(mut self, stretch: f32) -> Self {
        let rows = self.rows();
        let mut cached = CachedContact::<f32, 3>::from_rows(*rows);
        if cached.impulse.is_closed {
            cached.scale(stretch);
            *rows = cached.to_rows();
        }
        self
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) struct ContactCache {
    /// Two ids for each of `pair_rows` but the first.
    pair_keys: Vec<u64>,
    /// From those to a place in `pair_rows`, once they are indexed.
    #[cfg_attr(feature = "snapshots", serde(skip))]
    pair_places: FxHashMap<u64, u32>,
    /// In terms of the lower id. SIMD lanes gather from here, so it begins with the rows of a new contact.
    pub pair_rows: Vec<CachedRows>,
    pub obstacles: FxHashMap<ObstacleKey, CachedRows>,
    pub faces: FxHashMap<FaceKey, CachedFace>,
    pub edges: FxHashMap<EdgeKey, CachedEdge>,
}

impl Default for ContactCache {
    fn default() -> Self {
        Self {
            pair_keys: Vec::new(),
            pair_places: FxHashMap::default(),
            pair_rows: vec![CachedRows::default()],
            obstacles: FxHashMap::default(),
            faces: FxHashMap::default(),
            edges: FxHashMap::default(),
        }
    }
}

#[inline]
fn pair_key([a, b]: [BallId; 2]) -> u64 {
    (u64::from(a.min(b).0) << 32) | u64::from(a.max(b).0)
}

fn pair_ids(key: u64) -> [BallId; 2] {
    [BallId((key >> 32) as u32), BallId(key as u32)]
}

pub(super) fn is_loaded(rows: CachedRows) -> bool {
    CachedContact::<f32, 3>::from_rows(rows).impulse.is_loaded()
}

impl ContactCache {
    /// The place in `pair_rows` of what a new contact has.
    pub const NEW_PAIR: u32 = 0;

    pub fn clear(&mut self) {
        self.pair_keys.clear();
        self.pair_places.clear();
        self.pair_rows.truncate(1);
        self.obstacles.clear();
        self.faces.clear();
        self.edges.clear();
    }

    #[inline]
    pub fn keep_pair(&mut self, ids: [BallId; 2], rows: CachedRows) {
        self.pair_keys.push(pair_key(ids));
        if self.pair_rows.len() == self.pair_rows.capacity() {
            self.pair_rows.reserve_exact(8 + self.pair_rows.len() / 8);
        }
        self.pair_rows.push(rows);
    }

    /// Readies [`find_pair`](Self::find_pair).
    pub fn index_pairs(&mut self) {
        self.pair_places.clear();
        self.pair_places.extend(self.pair_keys.iter().copied().zip(1..self.pair_rows.len() as u32));
    }

    /// A pair's place in `pair_rows`.
    #[inline]
    pub fn find_pair(&self, ids: [BallId; 2]) -> u32 {
        self.pair_places.get(&pair_key(ids)).copied().unwrap_or(Self::NEW_PAIR)
    }

    /// Each with the lower id first.
    pub fn pairs(&self) -> impl Iterator<Item = ([BallId; 2], CachedRows)> {
        self.pair_keys.iter().zip(&self.pair_rows[1..]).map(|(&key, &rows)| (pair_ids(key), rows))
    }

    pub fn entries(&self) -> impl Iterator<Item = CacheEntry> {
        let pairs = self.pairs().map(|(ids, rows)| CacheEntry::Pair(ids.map(|id| id.0), rows));
        let obstacles = self.obstacles.iter().map(|(&key, &rows)| CacheEntry::Obstacle(key, rows));
        let faces = self.faces.iter().map(|(&key, &face)| CacheEntry::Face(key, face));
        pairs.chain(obstacles).chain(faces).chain(self.edges.iter().map(|(&key, &edge)| CacheEntry::Edge(key, edge)))
    }

    pub fn insert(&mut self, entry: CacheEntry) {
        match entry {
            CacheEntry::Pair(ids, rows) => self.keep_pair(ids.map(BallId), rows),
            CacheEntry::Obstacle(key, rows) => _ = self.obstacles.insert(key, rows),
            CacheEntry::Face(key, face) => _ = self.faces.insert(key, face),
            CacheEntry::Edge(key, edge) => _ = self.edges.insert(key, edge),
        }
    }

    /// Whether one that was read from a file can be used without a further check.
    #[cfg(feature = "snapshots")]
    pub fn is_whole(&self) -> bool {
        self.pair_rows.len() == self.pair_keys.len() + 1
    }

    /// The balls of the loaded pairs whose places are not among those `listed`.
    pub fn lost_supports(&self, listed: impl Iterator<Item = u32>) -> impl Iterator<Item = BallId> {
        let mut is_lost: Vec<bool> = self.pair_rows.iter().copied().map(is_loaded).collect();
        listed.for_each(|place| is_lost[place as usize] = false);
        self.pair_keys.iter().zip(1..).filter(move |&(_, place)| is_lost[place]).flat_map(|(&key, _)| pair_ids(key))
    }
}
