//! Space is cut into strips about one ball thick, and each strip is sorted along its length. Only strips that hold a
//! ball exist, so empty space costs nothing. A ball too large for the strips looks for its own neighbours.

use std::ops::Range;

use crate::math::Vector;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sphere<const D: usize> {
    pub center: Vector<f32, D>,
    /// Zero for what meets nothing.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
struct Strip {
    key: u64,
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Strips<const D: usize> {
    /// The axes from the longest, along which strips are stacked, to the shortest, along which they run.
    axes: [usize; 3],
    /// The largest radius that fits.
    fitting: f32,
    strips: Vec<Strip>,
    /// In sorted order, with their axes in the order of `axes`.
    spheres: Vec<Sphere<D>>,
    /// The places of those that are too large even for [`near`](Self::near) to find in the strips.
    oversized: Vec<u32>,
    /// Strip, place along it and former index, each as an integer that sorts.
    keys: Vec<(u64, u64)>,
    sample: Vec<f32>,
}

/// An integer with the order of the number.
#[inline]
fn sortable(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ if bits >> 31 == 0 { 1 << 31 } else { u32::MAX }
}

const LAYER: u64 = 1 << 32;

impl<const D: usize> Strips<D> {
    #[inline]
    fn turned(&self, sphere: Sphere<D>) -> Sphere<D> {
        Sphere { center: Vector(std::array::from_fn(|place| sphere.center[self.axes[place]])), ..sphere }
    }

    #[inline]
    fn cell(&self, coordinate: f32) -> u64 {
        const LIMIT: f64 = (1u64 << 30) as f64;
        ((f64::from(coordinate) * (0.5 / f64::from(self.fitting))).clamp(-LIMIT, LIMIT) + 2.0 * LIMIT) as u64
    }

    #[inline]
    fn key(&self, center: Vector<f32, D>) -> u64 {
        self.cell(center[0]) * LAYER + if D == 3 { self.cell(center[1]) } else { 0 }
    }

    /// Chooses the axes and the strips' thickness from a sample, which outliers cannot sway. Its members are picked by
    /// the bits of their position, so that it does not depend on the order of the spheres.
    fn size_up(&mut self, spheres: &[Sphere<D>]) {
        let hash = |sphere: &Sphere<D>| {
            sphere
                .center
                .0
                .iter()
                .fold(0, |hash: u32, part| (hash.rotate_left(15) ^ part.to_bits()).wrapping_mul(0x9e37_79b1))
        };
        let share = u32::MAX / (1 + spheres.len() / 100) as u32;
        self.spheres.clear();
        self.spheres.extend(spheres.iter().filter(|sphere| hash(sphere) <= share));
        let mut quantiles = |value: &dyn Fn(&Sphere<D>) -> Option<f32>, shares: [usize; 2]| {
            self.sample.clear();
            self.sample.extend(self.spheres.iter().filter_map(value));
            self.sample.sort_unstable_by(f32::total_cmp);
            shares.map(|percent| self.sample.get(self.sample.len() * percent / 100).copied())
        };
        let extents: [f32; D] = std::array::from_fn(|axis| {
            let [low, high] = quantiles(&|sphere| Some(sphere.center[axis]), [5, 95]);
            high.unwrap_or(0.0) - low.unwrap_or(0.0)
        });
        let [median, _] = quantiles(&|sphere| (sphere.radius > 0.0).then_some(sphere.radius), [50, 50]);
        self.axes = [0, 1, 2];
        self.axes[..D].sort_unstable_by(|&a, &b| extents[b].total_cmp(&extents[a]).then(a.cmp(&b)));
        let most = median.map_or(f32::MAX, |median| 1.7 * median);
        self.fitting =
            spheres.iter().fold(0.0, |largest, one| if one.radius <= most { one.radius.max(largest) } else { largest });
        if self.fitting == 0.0 {
            self.fitting = (extents[self.axes[0]] / 64.0).max(f32::MIN_POSITIVE);
        }
    }

    /// Sorts the spheres by position. Only equal ones on one spot keep their order.
    pub fn fill(&mut self, spheres: &[Sphere<D>]) {
        self.size_up(spheres);
        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.extend(spheres.iter().zip(0..).map(|(&sphere, index)| {
            let center = self.turned(sphere).center;
            (self.key(center), (u64::from(sortable(center[D - 1])) << 32) | index)
        }));
        keys.sort_unstable_by_key(|&(strip, along)| (u128::from(strip) << 64) | u128::from(along));
        for tied in keys.chunk_by_mut(|a, b| (a.0, a.1 >> 32) == (b.0, b.1 >> 32)).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&(_, along)| {
                let sphere = spheres[along as u32 as usize];
                (sphere.center.0.map(sortable), sortable(sphere.radius), along)
            });
        }
        self.strips.clear();
        self.spheres.clear();
        self.oversized.clear();
        for (place, &(key, along)) in (0..).zip(&keys) {
            let sphere = self.turned(spheres[along as u32 as usize]);
            match self.strips.last_mut() {
                Some(strip) if strip.key == key => strip.end += 1,
                _ => self.strips.push(Strip { key, start: place, end: place + 1 }),
            }
            if sphere.radius > self.roomy() {
                self.oversized.push(place);
            }
            self.spheres.push(sphere);
        }
        self.keys = keys;
    }

    /// For each place in the sorted order, the index that the sphere was given at.
    pub fn order(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.keys.iter().map(|&(_, along)| along as u32)
    }

    /// The most spheres in one layer of strips. Neighbours are seldom much farther apart than this in the order.
    pub fn widest_layer(&self) -> usize {
        let layers = self.strips.chunk_by(|a, b| a.key / LAYER == b.key / LAYER);
        layers.map(|layer| (layer[layer.len() - 1].end - layer[0].start) as usize).max().unwrap_or(0)
    }

    /// The largest radius that [`near`](Self::near) looks for in the strips.
    #[inline]
    fn roomy(&self) -> f32 {
        2.0 * self.fitting
    }

    pub fn oversized_count(&self) -> usize {
        self.oversized.len()
    }

    /// Gives a sphere a larger radius, for [`near`](Self::near).
    pub fn enlarge(&mut self, place: u32, radius: f32) {
        let (roomy, sphere) = (self.roomy(), &mut self.spheres[place as usize]);
        if sphere.radius <= roomy && radius > roomy {
            self.oversized.push(place);
        }
        sphere.radius = radius;
    }

    /// Calls `found` with the places of overlapping spheres: each pair once, over ranges that cover all places. It
    /// stops early when `found` returns false.
    #[inline(always)]
    pub fn pairs(&self, places: Range<usize>, mut found: impl FnMut(u32, &[u32]) -> bool) {
        let onward: &[u64] = if D == 2 { &[LAYER] } else { &[1, LAYER - 1, LAYER, LAYER + 1] };
        let first = self.strips.partition_point(|strip| strip.end as usize <= places.start);
        let mut partners = Partners::default();
        for (number, strip) in
            self.strips.iter().enumerate().skip(first).take_while(|(_, strip)| (strip.start as usize) < places.end)
        {
            let mut windows = [(0, 0); 4];
            for (window, step) in windows.iter_mut().zip(onward) {
                let later = &self.strips[number..];
                if let Ok(other) = later.binary_search_by_key(&(strip.key + step), |other| other.key) {
                    *window = (later[other].start as usize, later[other].end as usize);
                }
            }
            for place in (strip.start as usize).max(places.start)..(strip.end as usize).min(places.end) {
                let own = self.spheres[place];
                let mut go_on = true;
                let mut flush = |partners: &[u32]| go_on = go_on && found(place as u32, partners);
                if own.radius > self.fitting {
                    self.scan(own, own.radius, |other| {
                        let is_smaller = (self.spheres[other as usize].radius, other) < (own.radius, place as u32);
                        partners.offer(other, is_smaller, &mut flush);
                    });
                } else if own.radius > 0.0 {
                    self.sweep(own, place + 1..strip.end as usize, &mut partners, &mut flush);
                    for (start, end) in &mut windows[..onward.len()] {
                        let behind = own.center[D - 1] - 2.0 * self.fitting;
                        while *start < *end && self.spheres[*start].center[D - 1] < behind {
                            *start += 1;
                        }
                        self.sweep(own, *start..*end, &mut partners, &mut flush);
                    }
                }
                flush(partners.take());
                if !go_on {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn sweep(&self, own: Sphere<D>, places: Range<usize>, partners: &mut Partners, flush: &mut impl FnMut(&[u32])) {
        let ahead = own.center[D - 1] + own.radius + self.fitting;
        for (other, sphere) in (places.start as u32..).zip(&self.spheres[places]) {
            if sphere.center[D - 1] > ahead {
                break;
            }
            partners.offer(other, (sphere.radius <= self.fitting) & overlap(own, *sphere), flush);
        }
    }

    /// Calls `found` for the overlapping spheres, among them all with a radius up to `largest`.
    fn scan(&self, own: Sphere<D>, largest: f32, mut found: impl FnMut(u32)) {
        let reach = Vector([own.radius + largest; D]);
        let (low, high) = (own.center - reach, own.center + reach);
        let (first, last) = (self.key(low), self.key(high));
        let mut rest = &self.strips[self.strips.partition_point(|strip| strip.key < first)..];
        while let Some(strip) = rest.first().filter(|strip| strip.key <= last) {
            let (layer, row) = (strip.key - strip.key % LAYER, strip.key % LAYER);
            if row < first % LAYER || row > last % LAYER {
                let next = layer + first % LAYER + if row < first % LAYER { 0 } else { LAYER };
                rest = &rest[rest.partition_point(|strip| strip.key < next)..];
                continue;
            }
            let spheres = &self.spheres[strip.start as usize..strip.end as usize];
            let skipped = spheres.partition_point(|sphere| sphere.center[D - 1] < low[D - 1]);
            let within =
                (strip.start..).zip(spheres).skip(skipped).take_while(|(_, one)| one.center[D - 1] <= high[D - 1]);
            within.filter(|(_, sphere)| overlap(own, **sphere)).for_each(|(place, _)| found(place));
            rest = &rest[1..];
        }
    }

    /// Calls `found` with the place of each sphere that overlaps this one.
    pub fn near(&self, sphere: Sphere<D>, mut found: impl FnMut(u32)) {
        let own = self.turned(sphere);
        self.scan(own, self.roomy(), |place| {
            if self.spheres[place as usize].radius <= self.roomy() {
                found(place);
            }
        });
        self.oversized
            .iter()
            .filter(|&&place| overlap(own, self.spheres[place as usize]))
            .for_each(|&place| found(place));
    }
}

#[inline(always)]
fn overlap<const D: usize>(own: Sphere<D>, other: Sphere<D>) -> bool {
    let reach = own.radius + other.radius;
    ((other.center - own.center).length_squared() < reach * reach) & (other.radius > 0.0)
}

/// Collects one sphere's partners without a branch on each, which would be mispredicted half of the time.
#[derive(Default)]
struct Partners {
    places: [u32; 32],
    count: usize,
}

impl Partners {
    #[inline(always)]
    fn offer(&mut self, place: u32, wanted: bool, flush: &mut impl FnMut(&[u32])) {
        self.places[self.count % 32] = place;
        self.count += usize::from(wanted);
        if self.count == 32 {
            flush(self.take());
        }
    }

    #[inline(always)]
    fn take(&mut self) -> &[u32] {
        &self.places[..std::mem::take(&mut self.count)]
    }
}
