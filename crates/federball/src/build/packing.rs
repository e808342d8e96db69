//! Finds places for the balls of a fill.

use super::sizes::Sizes;
use super::{Arrangement, Site};
use crate::Result;
use crate::limits::MAGNITUDE;
use crate::math::{Bounds, Placings, Random, Vec3, Vector};
use crate::model::ball::ball_volume;
use crate::model::check;

/// A centre and a radius.
type Place = (Vec3, f32);

/// After this many sites in a row are taken, the rest of a vast region is given up.
const MOST_MISSES: usize = 4_000_000;

/// Of the volume that a brief scattering fills, the shares that are tried in turn with no ball left out.
const SHARES: [f64; 6] = [1.0, 0.93, 0.85, 0.75, 0.65, 0.5];

/// The spots that are tried for a ball.
#[derive(Clone, Copy, PartialEq)]
enum Patience {
    /// It is then left out.
    Brief = 30,
    /// The scattering then ends.
    Thorough = 20_000,
}

pub(super) struct Packing<'a> {
    pub bounds: Bounds,
    pub sizes: Sizes,
    pub count: Option<u32>,
    pub spacing: Option<f32>,
    pub seed: u64,
    pub site: &'a Site,
    /// Whether a ball may go there, the fill's own balls aside.
    pub is_free: &'a dyn Fn(Vec3, f32) -> bool,
}

impl Packing<'_> {
    pub fn lay_out(&self, arrangement: Arrangement) -> Result<Vec<Place>> {
        let diameter = 2.0 * self.sizes.range[1];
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
            let margin = if packed { self.sizes.range[1] } else { (0.5 * pitch).min(0.5 * side) };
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
            let radius = self.sizes.draw(&mut random);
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

    /// Without a count, the region takes as many as fit with none left out, since leaving out those that find no room
    /// would favour the small ones. Only a region that is too narrow for the large ones gets such a choice.
    fn scattered(&self) -> Result<Vec<Place>> {
        let (Bounds { min, max }, dimensions) = (self.bounds, self.site.dimensions);
        let cells =
            |width: f32| (0..dimensions).map(|axis| f64::from((max[axis] - min[axis]) / width)).product::<f64>();
        let wanted = self.count.map_or((0.7 * cells(2.0 * self.sizes.typical(dimensions))).ceil(), f64::from);
        self.site.room_for(wanted, 0.0)?;
        let mut random = Random::new(self.seed, 0);
        let radii = Vec::from_iter((0..wanted as usize).map(|_| self.sizes.draw(&mut random)));
        if self.count.is_some() {
            return Ok(self.scatter(&radii, random, Patience::Thorough));
        }
        let choice = self.scatter(&radii, random, Patience::Brief);
        if self.sizes.range[0] == self.sizes.range[1] {
            return Ok(choice);
        }
        let volume = |radius: f32| f64::from(ball_volume(radius / self.sizes.range[1], dimensions));
        let filled: f64 = choice.iter().map(|&(_, radius)| volume(radius)).sum();
        let all: f64 = radii.iter().copied().map(volume).sum();
        let counts =
            SHARES.map(|share| (share * filled / all * wanted) as usize).into_iter().filter(|&count| count > 0);
        let mut trials =
            counts.map(|count| (count, self.scatter(&radii[..count.min(radii.len())], random, Patience::Thorough)));
        Ok(trials.find(|(count, places)| places.len() == *count).map_or(choice, |(_, places)| places))
    }

    /// Tries random spots for each ball in turn, the largest balls first.
    fn scatter(&self, radii: &[f32], mut random: Random, patience: Patience) -> Vec<Place> {
        let (Bounds { min, max }, mut radii) = (self.bounds, radii.to_vec());
        radii.sort_by(|a, b| b.total_cmp(a));
        // A grid is quick only for balls that are alike, so each class of size has its own, with its largest radius.
        let (mut places, mut classes) = (Vec::new(), Vec::<(f32, Placings)>::new());
        for radius in radii {
            if classes.last().is_none_or(|&(largest, _)| radius < 0.4 * largest) {
                classes.push((radius, Placings::new(radius, self.site.dimensions)));
            }
            let is_clear = |point: Vec3| !classes.iter().any(|(_, placed)| placed.block(point, radius, 1.0));
            let spot = |_| Vector([0, 1, 2].map(|axis| random.between(min[axis], max[axis])));
            let found = (0..patience as u32).map(spot).find(|&point| is_clear(point) && (self.is_free)(point, radius));
            match (found, classes.last_mut()) {
                (Some(point), Some((_, placed))) => {
                    places.push((point, radius));
                    placed.add(point, radius);
                }
                _ if patience == Patience::Thorough => break,
                _ => {}
            }
        }
        places
    }
}
