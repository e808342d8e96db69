//! The weight that rigid springs may come to carry. Substeps that rise only once a heavy ball has stretched a light
//! chain would stiffen it under load, which adds energy.

use super::Link;
use crate::model::Model;

/// The ball that stands for all those joined to this one.
fn root(parents: &mut [u32], mut ball: u32) -> usize {
    while parents[ball as usize] != ball {
        parents[ball as usize] = parents[parents[ball as usize] as usize];
        ball = parents[ball as usize];
    }
    ball as usize
}

/// Sets the `burden` of each rigid link. A pinned ball passes no weight on.
pub(super) fn weigh(links: &mut [Link], model: &Model) {
    if !links.iter().any(|link| link.is_rigid) {
        return;
    }
    let balls = &model.balls;
    let is_free = |end: &u32| !balls.table.items[*end as usize].pinned;
    let (mut parents, mut heaviest) = (Vec::from_iter(0..balls.len() as u32), balls.masses.clone());
    for link in links.iter().filter(|link| link.is_rigid && link.ends.iter().all(is_free)) {
        let [a, b] = link.ends.map(|end| root(&mut parents, end));
        (parents[b], heaviest[a]) = (a as u32, heaviest[a].max(heaviest[b]));
    }
    for link in links.iter_mut().filter(|link| link.is_rigid) {
        for end in link.ends.into_iter().filter(is_free) {
            link.burden = link.burden.max(heaviest[root(&mut parents, end)] - balls.masses[end as usize]);
        }
    }
}
