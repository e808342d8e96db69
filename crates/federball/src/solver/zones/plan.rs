//! Deals territories out to zones. Those that need about as many substeps share one, so that small islands fill the
//! lanes together and there are never many zones.

use std::collections::BTreeMap;

use super::territory::Territories;
use crate::math::Bounds;
use crate::model::Model;
use crate::model::balls::Sleep;
use crate::solver::constraints::{self, Constraints};
use crate::solver::substeps::{count, falling_rate, most};
use crate::solver::tuning::{FEWEST_DORMANT, SMALLEST_BLOCK, ZONE_COST};

/// The most territories that have a zone to themselves.
const MOST_APART: usize = 8;

/// Who belongs to a zone: indices in the model, ascending, each with its territory.
#[derive(Default)]
pub(super) struct Roster {
    pub balls: Vec<(u32, u32)>,
    pub obstacles: Vec<(u32, u32)>,
}

/// What is in no zone.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dormant {
    pub sleepers: usize,
    pub rigid_springs: usize,
}

pub(super) struct Plan {
    pub territories: Vec<Bounds>,
    /// The largest comes last.
    pub rosters: Vec<Roster>,
    pub dormant: Dormant,
}

impl Plan {
    /// There is none if all balls had better be stepped together. While a world `is_being_edited`, large islands are
    /// kept apart, so that an edit elsewhere leaves them be.
    pub fn of<const D: usize>(
        Territories { bounds, balls, obstacles }: Territories,
        model: &Model,
        seconds: f32,
        is_being_edited: bool,
    ) -> Option<Self> {
        let mut sizes = vec![0; bounds.len()];
        balls.iter().for_each(|&(_, territory)| sizes[territory as usize] += 1);
        let is_apart = |size: usize| is_being_edited && size >= SMALLEST_BLOCK && size * MOST_APART >= balls.len();
        let mut substeps = vec![1; bounds.len()];
        if sizes.iter().filter(|&&size| !is_apart(size)).count() > 1 && model.settings.substeps.is_none() {
            let rates = rates::<D>(model, seconds);
            for &(index, territory) in &balls {
                let own = class_of(count(rates[index as usize], seconds).min(most(&model.settings)));
                substeps[territory as usize] = substeps[territory as usize].max(own as usize);
            }
        }
        let shared = sizes.iter().zip(&substeps).filter(|&(&size, _)| !is_apart(size));
        let (zone_of_class, mut zone_count) = join_classes(shared.map(|(&size, &substeps)| (substeps, size)));
        let zone_of = Vec::from_iter(sizes.iter().zip(&substeps).map(|(&size, substeps)| {
            zone_count += usize::from(is_apart(size));
            if is_apart(size) { zone_count - 1 } else { zone_of_class[substeps] }
        }));

        let dormant = Dormant::beside(&balls, model);
        if zone_count <= 1 && dormant.sleepers < FEWEST_DORMANT.max(balls.len() / 4) {
            return None;
        }
        let mut rosters = Vec::from_iter((0..zone_count).map(|_| Roster::default()));
        balls.into_iter().for_each(|ball| rosters[zone_of[ball.1 as usize]].balls.push(ball));
        obstacles.into_iter().for_each(|obstacle| rosters[zone_of[obstacle.1 as usize]].obstacles.push(obstacle));
        rosters.sort_by_key(|roster| roster.balls.len());
        Some(Self { territories: bounds, rosters, dormant })
    }
}

/// The substeps a second that each ball needs, as far as its weight, its springs and its last contacts tell.
fn rates<const D: usize>(model: &Model, seconds: f32) -> Vec<f32> {
    let (balls, gravity) = (&model.balls, model.gravity.length());
    let falling = |&radius: &f32| if radius > 0.0 { falling_rate(gravity / radius, model) } else { 0.0 };
    let mut rates = Vec::from_iter(balls.radii.iter().map(falling));
    let mut raise = |index: usize, rate: f32| rates[index] = rates[index].max(rate);
    if !model.springs.is_empty() {
        let Constraints { mut springs, mut bends, .. } = Constraints::<D>::default();
        springs.set_ringing_limit(constraints::ringing_limit(&model.settings, seconds));
        springs.load(model);
        bends.load(model);
        bends.rates().for_each(|(ball, rate)| raise(ball.get(), rate.min(springs.ringing_limit())));
        springs.for_each_need(model, |end, rate| raise(end.get(), rate));
    }
    balls.table.items.iter().enumerate().for_each(|(index, details)| raise(index, details.contact_rate));
    rates
}

/// Rounds substeps up to one of 1, 2, 3, 4, 6, 8, 12 and so on. Finer classes would have islands change zones often.
fn class_of(substeps: u32) -> u32 {
    substeps.next_multiple_of((substeps.next_power_of_two() / 4).max(1))
}

/// From each territory's substeps and balls, gives each number of substeps its zone, and counts those. A class joins a
/// finer one if that wastes less than a zone costs.
fn join_classes(territories: impl Iterator<Item = (usize, usize)>) -> (BTreeMap<usize, usize>, usize) {
    let mut classes = BTreeMap::new();
    territories.for_each(|(substeps, size)| *classes.entry(substeps).or_insert(0) += size);
    // The substeps and the balls of each.
    let mut zones: Vec<(usize, usize)> = Vec::new();
    let mut zone_of_class = BTreeMap::new();
    for (substeps, size) in classes.into_iter().rev() {
        match zones.last_mut() {
            Some((finer, others)) if size.saturating_mul(*finer - substeps) < ZONE_COST + *others + size => {
                *others += size
            }
            _ => zones.push((substeps, size)),
        }
        zone_of_class.insert(substeps, zones.len() - 1);
    }
    (zone_of_class, zones.len())
}

impl Dormant {
    fn beside(housed: &[(u32, u32)], model: &Model) -> Self {
        if housed.len() == model.balls.len() {
            return Self::default();
        }
        let details = &model.balls.table.items;
        let sleeps = |index: usize| details[index].sleep == Sleep::Asleep && !details[index].pinned;
        let housed_sleepers = housed.iter().filter(|ball| sleeps(ball.0 as usize)).count();
        let is_housed = |ball| housed.binary_search_by_key(&(model.index_of(ball) as u32), |ball| ball.0).is_ok();
        let rigid = model.springs.items.iter().filter(|joined| joined.rigid.is_some());
        Self {
            sleepers: (0..details.len()).filter(|&index| sleeps(index)).count() - housed_sleepers,
            rigid_springs: rigid.filter(|joined| !is_housed(joined.spring.balls[0])).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_spans_less_than_half_as_many_substeps_again() {
        for substeps in 3..2000u32 {
            let [coarse, fine] = [substeps, (3 * substeps).div_ceil(2)].map(class_of);
            assert!(substeps <= coarse && coarse < fine, "{substeps}");
        }
        let zones = |pile: u32| join_classes([(class_of(pile) as usize, 2000), (8, 100)].into_iter()).1;
        assert_eq!([5, 7].map(zones), [2, 1]);
    }
}
