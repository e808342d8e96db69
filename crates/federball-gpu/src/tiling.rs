//! What the host decides about tiles: when the balls are sorted anew, and which dispatches their pairs need.

use crate::layout::{Control, PAIRS, Params, TILE_ROW};
use crate::tuning::{BALLS_FOR_A_NEW_SEAM, FEW_TILES, SEAM_GROWTH, SORTED_BLOCK, STRAY_STEPS};
use crate::tuning::{DISCS_IN_A_TILE, SPHERES_IN_A_TILE};

pub fn tiles(balls: u32, dimensions: usize) -> u32 {
    balls.div_ceil(if dimensions == 2 { DISCS_IN_A_TILE } else { SPHERES_IN_A_TILE })
}

/// In each layer.
pub fn patches(balls: u32, dimensions: usize) -> u32 {
    let tiles = tiles(balls, dimensions);
    if tiles > FEW_TILES { tiles.next_power_of_two() } else { 0 }
}

/// What the rows of all tiles and patches take in the heap.
pub fn row_words(balls: u32, dimensions: usize) -> u32 {
    TILE_ROW * (tiles(balls, dimensions) + dimensions as u32 * patches(balls, dimensions))
}

/// A sort's cells have room for about four times the balls, since these seldom fill their box.
pub fn sort_bits(balls: u32) -> u32 {
    (balls / 2).max(SORTED_BLOCK).next_power_of_two().ilog2()
}

/// The places before the last attached ball that a sort may fill.
pub fn gaps(is_attached: &[bool]) -> Vec<u32> {
    let end = is_attached.iter().rposition(|&is_attached| is_attached).unwrap_or(0);
    (0..end as u32).filter(|&place| !is_attached[place as usize]).collect()
}

/// The pairs between tiles.
fn seams(control: &Control) -> u32 {
    control.listed[PAIRS as usize].saturating_sub(control.within_tiles)
}

#[derive(Default)]
pub struct Tiling {
    /// Since the last sort, if the balls that were uploaded have had one.
    fewest_seams: Option<u32>,
    /// For how many more steps stray pairs are expected.
    stray_steps: u32,
}

impl Tiling {
    pub fn forget_order(&mut self) {
        self.fewest_seams = None;
    }

    pub fn is_sort_due(&self, params: &Params, control: &Control, dimensions: usize) -> bool {
        let is_mixed =
            |fewest: u32| seams(control) > (SEAM_GROWTH * fewest as f32) as u32 + params.balls / BALLS_FOR_A_NEW_SEAM;
        tiles(params.balls, dimensions) > 1
            && params.balls > params.attached_balls
            && self.fewest_seams.is_none_or(is_mixed)
    }

    /// Whether to offer the dispatches for stray pairs.
    pub fn expects_strays(&mut self, control: &Control) -> bool {
        if control.colors[PAIRS as usize] > 0 {
            self.stray_steps = STRAY_STEPS;
        }
        self.stray_steps > 0
    }

    pub fn end_step(&mut self, control: &Control) {
        self.stray_steps = self.stray_steps.saturating_sub(1);
        let known = if control.has_sorted != 0 { Some(u32::MAX) } else { self.fewest_seams };
        self.fewest_seams = known.map(|fewest| fewest.min(seams(control)));
    }
}
