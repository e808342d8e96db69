//! Cuts a mesh's faces into triangles.

use std::collections::BTreeMap;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;

/// Adds triangles that cover the face and have its sides. Its `corners` are places in `vertices`.
pub(super) fn triangulate(corners: &[u32], vertices: &[[f32; 3]], triangles: &mut Vec<[u32; 3]>) {
    let mut flat = Vec::new();
    if corners.len() > 3 {
        let points = Vec::from_iter(corners.iter().map(|&corner| vertices[corner as usize].map(f64::from)));
        project3d_to_2d(&points, points.len(), &mut flat);
    }
    if fan_covers(&flat) {
        return triangles.extend(corners.windows(2).skip(1).map(|side| [corners[0], side[0], side[1]]));
    }
    let mut ears = Vec::<usize>::new();
    Earcut::new().earcut_slice(&flat, &[], &mut ears);
    let mut rim = Rim::default();
    corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| rim.add(from, to));
    for ear in ears.as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|place| corners[place]);
        [(b, a), (c, b), (a, c)].into_iter().for_each(|(from, to)| rim.add(from, to));
        triangles.push([a, b, c]);
    }
    rim.close(triangles);
}

/// Whether no triangle of a fan from the first corner turns against the others.
fn fan_covers(flat: &[[f64; 2]]) -> bool {
    let turns = flat.windows(2).skip(1).map(|side| {
        let [a, b] = [side[0], side[1]].map(|[x, y]| [x - flat[0][0], y - flat[0][1]]);
        a[0] * b[1] - a[1] * b[0]
    });
    turns.clone().all(|turn| turn >= 0.0) || turns.clone().all(|turn| turn <= 0.0)
}

/// The sides of what is still uncovered, each with how often it occurs. Opposite sides cancel.
#[derive(Default)]
struct Rim(BTreeMap<(u32, u32), u32>);

impl Rim {
    fn add(&mut self, from: u32, to: u32) {
        if from != to && !self.take((to, from)) {
            *self.0.entry((from, to)).or_default() += 1;
        }
    }

    fn take(&mut self, side: (u32, u32)) -> bool {
        let Some(count) = self.0.remove(&side) else { return false };
        if count > 1 {
            self.0.insert(side, count - 1);
        }
        true
    }

    /// Ear cutting skips corners that lie in line with their neighbours. Other faces share those corners, so triangles
    /// of no area have to join them, or a closed mesh would open.
    fn close(mut self, triangles: &mut Vec<[u32; 3]>) {
        while let Some(&(a, b)) = self.0.keys().next()
            && let Some((&(_, c), _)) = self.0.range((b, 0)..=(b, u32::MAX)).next()
        {
            self.take((a, b));
            self.take((b, c));
            self.add(a, c);
            triangles.push([a, b, c]);
        }
    }
}
