//! Carries solvers and contacts over from the zones of one plan to those of the next.

use std::cmp::Reverse;

use super::archive::Archive;
use super::plan::Roster;
use super::zone::{Lag, Zone};
use crate::BallId;
use crate::model::Model;
use crate::model::excerpt::Excerpt;
use crate::solver::substeps::SpringRate;
use crate::solver::threads::Executor;

/// The ids of `some` that are among `others`. Both are ascending.
fn common<'a>(some: &'a [BallId], mut others: &'a [BallId]) -> impl Iterator<Item = BallId> + 'a {
    some.iter().copied().filter(move |&id| {
        if others.first().is_some_and(|&first| first < id) {
            others =
                &others[if others.get(1) >= Some(&id) { 1 } else { others.partition_point(|&other| other < id) }..];
        }
        others.first() == Some(&id)
    })
}

/// Makes `zones` those of the rosters, or one of all balls. Each goes on with the solver that had most of its balls.
pub(super) fn regroup<const D: usize>(
    zones: &mut Vec<Zone<D>>,
    rosters: Option<Vec<Roster>>,
    archive: &mut Archive,
    model: &Model,
    seconds: f32,
    executor: Executor,
) {
    let is_new = zones.iter().any(|zone| zone.solver.substeps.h.is_none());
    let all_ids = &model.balls.table.ids;
    let members = match &rosters {
        Some(rosters) => Vec::from_iter(
            rosters.iter().map(|roster| Vec::from_iter(roster.balls.iter().map(|ball| all_ids[ball.0 as usize]))),
        ),
        None => vec![all_ids.clone()],
    };
    let mut overlaps = Vec::new();
    for (new, ids) in members.iter().enumerate() {
        let shared = |zone: &Zone<D>| if zone.ids == *ids { ids.len() } else { common(ids, &zone.ids).count() };
        overlaps.extend(zones.iter().enumerate().map(|(old, zone)| (shared(zone), new, old)));
    }
    overlaps.sort_by_key(|&(shared, ..)| Reverse(shared));

    let controllers = Vec::from_iter(zones.iter().map(|zone| zone.solver.substeps));
    let mut former = Vec::from_iter(zones.drain(..).map(Some));
    let mut heirs = Vec::from_iter(members.iter().map(|_| None));
    for &(_, new, old) in &overlaps {
        if heirs[new].is_none() {
            heirs[new] = former[old].take();
        }
    }
    for mut zone in former.into_iter().flatten() {
        part_with(&mut zone, &[], archive, model, executor);
    }
    for (new, (heir, ids)) in heirs.into_iter().zip(&members).enumerate() {
        let mut zone = heir.unwrap_or_else(|| {
            let mut zone = Zone::default();
            match overlaps.iter().find(|&&(shared, own, _)| own == new && shared > 0) {
                Some(&(.., old)) => zone.solver.substeps = controllers[old],
                None => zone.solver.substeps.h = (!is_new).then_some(seconds),
            }
            zone
        });
        part_with(&mut zone, ids, archive, model, executor);
        zones.push(zone);
    }

    let mut rosters = rosters.into_iter().flatten();
    for (zone, ids) in zones.iter_mut().zip(members) {
        if zone.ids != ids {
            let h = zone.solver.substeps.h.unwrap_or(seconds);
            archive.withdraw(&ids, zone.cache(executor), h, model);
            let ends = model.springs.items.iter().map(|joined| joined.spring.balls[0]);
            let mut own_ends = ends.filter(|end| ids.binary_search(end).is_ok()).peekable();
            // The rate for springs changes slowly, so it starts afresh for new ones, and for none.
            if own_ends.peek().is_none() || own_ends.any(|end| !zone.has(end)) {
                zone.solver.substeps.springs = SpringRate::default();
            }
            drop(own_ends);
            zone.ids = ids;
        }
        enrol(zone, rosters.next(), model);
    }
}

/// Puts the zone's contacts into the archive, but for those among the balls that it goes on with.
fn part_with<const D: usize>(
    zone: &mut Zone<D>,
    staying: &[BallId],
    archive: &mut Archive,
    model: &Model,
    executor: Executor,
) {
    if zone.ids == staying {
        return;
    }
    let mut kept = common(&zone.ids, staying).peekable();
    let is_leaving = move |id: &BallId| kept.next_if_eq(id).is_none() && model.balls.table.find(*id).is_some();
    let leaving: rustc_hash::FxHashSet<u32> = zone.ids.iter().copied().filter(is_leaving).map(|id| id.0).collect();
    if let Some(h) = zone.solver.substeps.h.filter(|_| !leaving.is_empty()) {
        let cache = zone.cache(executor);
        for entry in std::mem::take(cache).entries() {
            if entry.balls().iter().any(|ball| leaving.contains(ball)) {
                archive.put(entry, h, model);
            } else {
                cache.insert(entry);
            }
        }
    }
}

/// Gives the zone its excerpt and its moving obstacles, or all there are.
fn enrol<const D: usize>(zone: &mut Zone<D>, roster: Option<Roster>, model: &Model) {
    let places = |obstacles: &[(u32, u32)]| Vec::from_iter(obstacles.iter().map(|obstacle| obstacle.0));
    let had_obstacles = zone.excerpt.as_ref().map(|_| places(&zone.obstacles));
    let Some(Roster { balls, obstacles }) = roster else {
        if had_obstacles.is_some() && model.obstacles.items.iter().any(|placed| placed.obstacle.moves()) {
            zone.lag = Lag::Structure;
        }
        zone.excerpt = None;
        zone.homes.clear();
        zone.obstacles.clear();
        return;
    };
    zone.lag = zone.lag.max(match had_obstacles {
        None => Lag::Motion,
        Some(had) if had == places(&obstacles) => Lag::None,
        Some(_) => Lag::Structure,
    });
    let (indices, homes) = balls.into_iter().unzip();
    let excerpt = zone.excerpt.get_or_insert_with(|| Box::new(Excerpt::new(model.dimensions)));
    excerpt.choose(indices, model);
    zone.homes = homes;
    zone.obstacles = obstacles;
}
