//! Finds places for the balls of a fill.

use super::{Arrangement, Site};
use crate::Result;
use crate::limits::MAGNITUDE;
use crate::math::{Bounds, Placings, Random, Vec3, Vector};
use crate::model::check;

/// A centre and a radius.
type Place = (Vec3, f32);

/// After this many sites in a row are taken, the rest of a vast region is given up.
const MOST_MISSES: usize = 4_000_000;

pub(super) struct Packing<'a> {
    pub bounds: Bounds,
    pub radius: [f32; 2],
    pub count: Option<u32>,
    pub spacing: Option<f32>,
    pub seed: u64,
    pub site: &'a Site,
    /// Whether a ball may go there, the fill's own balls aside.
    pub is_free: &'a dyn Fn(Vec3, f32) -> bool,
}

impl Packing<'_> {
    pub fn lay_out(&self, arrangement: Arrangement) -> Result<Vec<Place>> {
        let diameter = 2.0 * self.radius[1];
        check::between("spacing", self.spacing.unwrap_or(diameter), diameter, 2.0 * MAGNITUDE)?;
        let places = match arrangement {
            Arrangement::Loose => match self.in_rows(self.spacing.unwrap_or(1.05 * diameter), false)? {
                // The rows close up if that makes room for the count.
                loose if self.spacing.is_none() && self.count.is_some_and(|count| loose.len() < count as usize) => {
                    std::cmp::max_by_key(self.in_rows(diameter, false)?, loose, Vec::len)
                }
                loose => loose,
            },
            Arrangement::Packed => self.in_rows(self.spacing.unwrap_or(diameter), true)?,
            Arrangement::Random if self.spacing.is_some() => {
                return check::invalid("spacing", "has no meaning in a random arrangement; give a `count`");
            }
            Arrangement::Random => self.scattered()?,
        };
        match self.count {
            Some(count) if places.len() < count as usize => {
                check::invalid("count", format!("is {count}, but there is room for only {} balls", places.len()))
            }
            None if places.is_empty() => check::invalid("radius", "leaves no room for a ball in the region"),
            _ => Ok(places),
        }
    }

    fn in_rows(&self, pitch: f32, packed: bool) -> Result<Vec<Place>> {
        let (Bounds { min, max }, dimensions) = (self.bounds, self.site.dimensions);
        let (row, layer) = (0.75f32.sqrt(), (2.0f32 / 3.0).sqrt());
        let step =
            Vector(if packed { [1.0, if dimensions == 2 { row } else { layer }, row] } else { [1.0; 3] }) * pitch;
        let (mut first, mut counts) = (min, [1.0f64; 3]);
        for axis in 0..dimensions {
            let side = max[axis] - min[axis];
            let margin = if packed { self.radius[1] } else { (0.5 * pitch).min(0.5 * side) };
            counts[axis] = (f64::from((side - 2.0 * margin) / step[axis]) + 1.001).floor().max(1.0);
            let centered = 0.5 * (side - (counts[axis] - 1.0) as f32 * step[axis]);
            first[axis] += if packed || axis == 1 { margin } else { centered };
        }
        self.site.room_for(self.count.map_or(counts.iter().product(), f64::from), 0.0)?;

        let [columns, layers, rows] = counts.map(|count| count as u64);
        let sites = (0..layers).flat_map(|y| (0..rows).flat_map(move |z| (0..columns).map(move |x| [x, y, z])));
        let (mut random, mut places, mut misses) = (Random::new(self.seed, 0), Vec::new(), 0);
        for indices in sites {
            if misses > MOST_MISSES || self.count.is_some_and(|count| places.len() >= count as usize) {
                break;
            }
            let radius = random.between(self.radius[0], self.radius[1]);
            let mut point = first + Vector([0, 1, 2].map(|axis| indices[axis] as f32 * step[axis]));
            if packed {
                let [_, y, z] = indices;
                point[0] += 0.5 * pitch * ((y + z) % 2) as f32;
                point[2] += if dimensions == 3 { step[2] / 3.0 * (y % 2) as f32 } else { 0.0 };
            } else {
                for axis in 0..dimensions {
                    let play = (0.5 * pitch.min(max[axis] - min[axis]) - radius).max(0.0);
                    point[axis] += random.between(-play, play);
                }
            }
            misses += 1;
            if (self.is_free)(point, radius) {
                places.push((point, radius));
                misses = 0;
            }
        }
        Ok(places)
    }

    /// Tries random spots for each ball in turn, the largest balls first.
    fn scattered(&self) -> Result<Vec<Place>> {
        let (Bounds { min, max }, dimensions) = (self.bounds, self.site.dimensions);
        let cells =
            |width: f32| (0..dimensions).map(|axis| f64::from((max[axis] - min[axis]) / width)).product::<f64>();
        let wanted = self.count.map_or((0.7 * cells(self.radius[0] + self.radius[1])).ceil(), f64::from);
        self.site.room_for(wanted, 0.0)?;
        let mut random = Random::new(self.seed, 0);
        let mut radii: Vec<_> = (0..wanted as usize).map(|_| random.between(self.radius[0], self.radius[1])).collect();
        if self.count.is_some() {
            radii.sort_by(|a, b| b.total_cmp(a));
        }

        let (mut places, mut placed) = (Vec::new(), Placings::new(self.radius[1], dimensions));
        let tries = if self.count.is_some() { 20_000 } else { 30 };
        for radius in radii {
            let mut spots = (0..tries).map(|_| Vector([0, 1, 2].map(|axis| random.between(min[axis], max[axis]))));
            match spots.find(|&point| !placed.block(point, radius, 1.0) && (self.is_free)(point, radius)) {
                Some(point) => {
                    places.push((point, radius));
                    placed.add(point, radius);
                }
                None if self.count.is_some() => break,
                None => {}
            }
        }
        Ok(places)
    }
}
