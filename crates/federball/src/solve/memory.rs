//! What contacts keep, by the ids of their parties, while the lists of contacts are made anew.

use rustc_hash::FxHashMap;

use crate::laws::contact::KeptRows;

/// The ids of a ball and of an obstacle, and the number of a piece.
pub(super) type WallKey = [u32; 3];
/// The ids of a ball and of a face's corners.
pub(super) type SkinKey = [u32; 4];

#[derive(Clone, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory {
    /// From two ids to a place in `pair_rows`.
    pub pairs: FxHashMap<u64, u32>,
    /// The first is blank, for new pairs.
    pub pair_rows: Vec<KeptRows>,
    pub walls: FxHashMap<WallKey, KeptRows>,
    pub skins: FxHashMap<SkinKey, super::skins::Grasp>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            pairs: FxHashMap::default(),
            pair_rows: vec![KeptRows::default()],
            walls: FxHashMap::default(),
            skins: FxHashMap::default(),
        }
    }
}

#[inline]
fn pair_key([a, b]: [u32; 2]) -> u64 {
    (u64::from(a.min(b)) << 32) | u64::from(a.max(b))
}

impl Memory {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.pair_rows.truncate(1);
        self.walls.clear();
        self.skins.clear();
    }

    #[inline]
    pub fn keep_pair(&mut self, ids: [u32; 2], rows: KeptRows) {
        self.pairs.insert(pair_key(ids), self.pair_rows.len() as u32);
        if self.pair_rows.len() == self.pair_rows.capacity() {
            self.pair_rows.reserve_exact(8 + self.pair_rows.len() / 8);
        }
        self.pair_rows.push(rows);
    }

    #[inline]
    pub fn pair(&self, ids: [u32; 2]) -> u32 {
        self.pairs.get(&pair_key(ids)).copied().unwrap_or(0)
    }

    /// The ids of the balls of the pairs that pressed on each other and are not among those `recalled`.
    pub fn lost_supports(&self, recalled: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        let mut is_lost: Vec<bool> = self.pair_rows.iter().map(|rows| rows[0][3] > 0.0).collect();
        recalled.for_each(|place| is_lost[place as usize] = false);
        let lost = self.pairs.iter().filter(move |(_, place)| is_lost[**place as usize]);
        lost.flat_map(|(&key, _)| [(key >> 32) as u32, key as u32])
    }
}
