//! The starts and ends of touches. One starts with an impact or a load, and lasts until there is a clear gap, so the
//! flickering forces in a pile make no events.

use super::{Core, World};
use crate::math::Vec3;
use crate::solver::tuning::ISLAND_GAP;
use crate::{BallId, Collider, Dimension, Event};

type Touch = (BallId, Collider);

fn sorted(mut touches: Vec<Touch>) -> Vec<Touch> {
    touches.sort_unstable();
    touches.dedup();
    touches
}

impl Core {
    /// Adds the events of the step of `seconds` that has just been taken.
    pub(super) fn report_touches(&mut self, seconds: f32) {
        let [mut lasting, mut brief] = self.sense(seconds);
        let settings = self.model.settings;
        if settings.touch_events {
            brief.extend(self.events.iter().filter_map(|event| match *event {
                Event::Impact { ball, other, .. } => Some((ball, other)),
                _ => None,
            }));
            self.events.retain(|event| settings.impact_events || !matches!(event, Event::Impact { .. }));
            lasting.extend(self.contacts().iter().map(|contact| (contact.ball, contact.other)));
        }
        let before = std::mem::take(&mut self.model.touches);
        lasting.extend(before.iter().chain(&brief).filter(|&&touch| self.is_close(touch)));
        let all = sorted([&before[..], &lasting, &brief].concat());
        let lasting = sorted(lasting);
        let not_in = |touches: &[Touch]| Vec::from_iter(all.iter().filter(|it| touches.binary_search(it).is_err()));
        self.events.extend(not_in(&before).into_iter().map(|&(ball, other)| Event::TouchBegan { ball, other }));
        self.events.extend(not_in(&lasting).into_iter().map(|&(ball, other)| Event::TouchEnded { ball, other }));
        self.model.touches = lasting;
    }

    /// Whether both parties exist, and have no clear gap between them.
    fn is_close(&self, (ball, other): Touch) -> bool {
        let (model, balls) = (&self.model, &self.model.balls);
        let Some(index) = balls.table.find(ball) else { return false };
        let (reach, groups) = (balls.radii[index] * (1.0 + ISLAND_GAP), balls.table.items[index].groups);
        match other {
            Collider::Ball(other) => balls.table.find(other).is_some_and(|other| {
                model.settings.touch_events
                    && model.separation([index, other]).length() <= reach + balls.radii[other] * (1.0 + ISLAND_GAP)
            }),
            Collider::Obstacle(other) => model.obstacles.get(other).is_ok_and(|placed| {
                (model.settings.touch_events || placed.obstacle.sensor)
                    && groups.meets(placed.obstacle.groups)
                    && placed.distance(balls.positions.get(index), reach, model.time).is_some()
            }),
        }
    }

    /// The touches of the balls that reach into a sensor, and of those whose centre has just gone through one.
    fn sense(&mut self, seconds: f32) -> [Vec<Touch>; 2] {
        let (model, balls) = (&self.model, &self.model.balls);
        let is_sensor = |&place: &usize| model.obstacles.items[place].obstacle.sensor;
        let sensors = self.sensors.get_or_insert_with(|| (0..model.obstacles.len()).filter(is_sensor).collect());
        let [mut inside, mut through] = [Vec::new(), Vec::new()];
        if sensors.is_empty() {
            return [inside, through];
        }
        let way = |index: usize| -> Vec3 {
            let from_start = || model.shortest(balls.positions.get(index) - self.starts.get(index));
            if self.report.substeps > 0 { from_start() } else { Vec3::ZERO }
        };
        let farthest = (0..balls.len()).map(|index| way(index).length()).fold(0.0, f32::max);
        for &place in &*sensors {
            let (placed, sensor) = (&model.obstacles.items[place], Collider::Obstacle(model.obstacles.ids[place]));
            let region = placed.bounds(model.time).widened(farthest + placed.obstacle.top_speed() * seconds);
            let counts = |index: usize| balls.table.items[index].groups.meets(placed.obstacle.groups);
            let (before, now) = (placed.frame(model.time - f64::from(seconds)), placed.frame(model.time));
            for index in model.ball_boxes().all_in(region, counts) {
                let (position, touch) = (balls.positions.get(index), (balls.table.ids[index], sensor));
                let start = now.point_to_world(before.point_to_shape(position - way(index)));
                if placed.distance(position, balls.radii[index], model.time).is_some() {
                    inside.push(touch);
                } else if start != position && placed.hit(start, position - start, 1.0, model.time).is_some() {
                    through.push(touch);
                }
            }
        }
        [inside, through]
    }

    /// Whether a step has to note where the balls start out, for the sensors.
    pub(super) fn may_have_sensors(&self) -> bool {
        self.sensors.as_ref().is_none_or(|sensors| !sensors.is_empty())
    }
}

impl<D: Dimension> World<D> {
    /// The touches that have [begun](Event::TouchBegan) and not yet ended, ordered by their parties: what is in each
    /// sensor, and with [`touch_events`](field@crate::Settings::touch_events) all others.
    pub fn touches(&self) -> &[(BallId, Collider)] {
        &self.core.model.touches
    }
}
