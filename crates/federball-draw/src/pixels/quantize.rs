//! Choosing the few colours of a GIF frame. A neural quantiser is far slower, and tints flat backgrounds.

use glam::Vec3;

use crate::Rgba;

/// Colours that agree in this many leading bits of each channel count as one.
const BITS: usize = 6;
const UNKNOWN: u8 = u8::MAX;
/// The last index is left for transparency.
pub(super) const MAX_COLORS: usize = 255;

fn cell_of([red, green, blue, _]: Rgba) -> usize {
    [red, green, blue].iter().fold(0, |cell, &channel| cell << BITS | usize::from(channel) >> (8 - BITS))
}

fn vector([red, green, blue, _]: Rgba) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into())
}

/// A palette, and the nearest entry to each colour met so far.
pub(super) struct ColorTable {
    pub colors: Vec<[u8; 3]>,
    nearest: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Shade {
    color: Vec3,
    weight: f32,
}

/// Shades that will share one entry.
struct Group {
    shades: Vec<Shade>,
    mean: Vec3,
    /// The weighted squared error of each channel.
    error: Vec3,
}

impl Group {
    fn new(shades: Vec<Shade>) -> Self {
        let weight: f32 = shades.iter().map(|shade| shade.weight).sum();
        let mean = shades.iter().map(|shade| shade.color * shade.weight).sum::<Vec3>() / weight;
        let error = shades.iter().map(|shade| (shade.color - mean) * (shade.color - mean) * shade.weight).sum();
        Self { shades, mean, error }
    }
}

impl ColorTable {
    /// Splits the picture's colours at their mean, again and again where the error is largest.
    pub fn for_picture(pixels: &[Rgba]) -> Self {
        let mut cells = vec![(0_u32, [0; 4]); 1 << (3 * BITS)];
        for &pixel in pixels {
            let cell = &mut cells[cell_of(pixel)];
            *cell = (cell.0 + 1, pixel);
        }
        // Counts are damped, so that one small ball keeps its colours beside a large wall.
        let used = cells.iter().filter(|(count, _)| *count > 0);
        let shades = used.map(|&(count, color)| Shade { color: vector(color), weight: (count as f32).powf(0.8) });
        let mut groups = vec![Group::new(shades.collect())];
        while groups.len() < MAX_COLORS {
            let error = |index: &usize| groups[*index].error.max_element();
            let splittable = (0..groups.len()).filter(|index| error(index) >= 0.5 && groups[*index].shades.len() > 1);
            let Some(worst) = splittable.max_by(|a, b| error(a).total_cmp(&error(b))) else { break };
            let Group { mut shades, mean, error } = groups.swap_remove(worst);
            let channel = error.max_position();
            shades.sort_by(|a, b| a.color[channel].total_cmp(&b.color[channel]));
            let middle = shades.partition_point(|shade| shade.color[channel] < mean[channel]);
            let upper = shades.split_off(middle.clamp(1, shades.len() - 1));
            groups.extend([shades, upper].map(Group::new));
        }
        let colors = groups.iter().map(|group| group.mean.round().to_array().map(|channel| channel as u8)).collect();
        Self { colors, nearest: vec![UNKNOWN; cells.len()] }
    }

    /// The index of the entry nearest to a colour.
    pub fn index_of(&mut self, color: Rgba) -> u8 {
        let nearest = &mut self.nearest[cell_of(color)];
        if *nearest == UNKNOWN {
            let entries = (0..).zip(&self.colors);
            *nearest = entries.min_by_key(|&(_, &entry)| squared_distance(entry, color)).map_or(0, |(index, _)| index);
        }
        *nearest
    }
}

pub(super) fn squared_distance(entry: [u8; 3], color: Rgba) -> u32 {
    entry.iter().zip(color).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
