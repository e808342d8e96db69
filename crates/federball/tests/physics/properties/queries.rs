//! Queries against a look at every ball and obstacle.

use federball::internals::{State, nearest_ball};

use super::dice::Dice;
use super::{for_each_seed, workbench};
use crate::support::*;

impl Dice {
    fn filter(&mut self, world: &AnyWorld) -> QueryFilter {
        let usual = QueryFilter::default();
        match self.random.u32(..8) {
            0 => usual.member_of(self.random.u32(..4)),
            1 => usual.balls(false),
            2 => usual.obstacles(false),
            3 => usual.skip_ball(self.pick(world.ball_ids()).unwrap_or_default()),
            4 => usual.skip_body(BodyId(self.random.u32(..2))),
            _ => usual,
        }
    }

    /// Beside the workbench: many balls that stay, and containers that move.
    fn add_surroundings(&mut self, world: &mut AnyWorld) {
        let groups = Groups { member_of: 2, ..Groups::default() };
        let fill = Fill::new(block(self.dimensions, [2.0, -2.0, -1.0], [3.0, 2.0, 1.0]), 1.0).radius([0.01, 0.06]);
        world.fill(fill.arrangement(Arrangement::Random).count(100).pinned(true).groups(groups)).unwrap();
        let bowl = Shape::Bowl { center: [-2.6, 2.0, 0.0], radius: 0.4 };
        for shape in
            [bowl, container(self.dimensions, [-3.0, -2.0, -1.0], [-2.2, 0.0, 1.0]), plane(-2.9 * Vec3::Y, Vec3::Y)]
        {
            let ghost = Obstacle::new(shape).groups(Groups { member_of: 2, collides_with: 0 });
            world.wall(ghost.velocity(self.vector(1.0)).angular_velocity(self.spin(2.0)).rotation(self.spin(1.0)));
        }
    }
}

fn admits(filter: QueryFilter, groups: Groups) -> bool {
    filter.member_of.is_none_or(|wanted| wanted & groups.member_of != 0)
}

fn balls_within(world: &AnyWorld, filter: QueryFilter) -> Vec<(BallId, Vec3, f32)> {
    let passes = |&(&id, body): &(&BallId, &Option<BodyId>)| {
        let is_skipped = filter.skip_ball == Some(id) || body.is_some() && *body == filter.skip_body;
        filter.balls && !is_skipped && admits(filter, world.ball(id).unwrap().groups)
    };
    let ids = world.ball_ids().iter().zip(world.ball_bodies()).filter(passes);
    ids.map(|(&id, _)| (id, world.x(id), world.ball(id).unwrap().radius)).collect()
}

/// Each obstacle in a world of its own.
fn obstacles_apart(world: &AnyWorld) -> Vec<AnyWorld> {
    let whole = State::of(world);
    let alone = |obstacle| {
        let mut state = State { time: whole.time, ..State::of(&space(whole.dimensions, 0.0)) };
        state.obstacles.items.push(obstacle);
        state.obstacles.next_id = whole.obstacles.next_id;
        state.into_world().unwrap()
    };
    whole.obstacles.items.iter().cloned().map(alone).collect()
}

/// Where a ray enters a ball from outside.
fn entry(origin: Vec3, direction: Vec3, center: Vec3, radius: f32) -> Option<f32> {
    let along = (center - origin).dot(direction.normalize());
    let miss = center.distance(origin + along * direction.normalize());
    Some(along - (radius * radius - miss * miss).sqrt()).filter(|&distance| distance >= 0.0)
}

fn assert_queries_agree(dice: &mut Dice, world: &AnyWorld, obstacles: &[AnyWorld]) {
    let (filter, place, reach) = (dice.filter(world), dice.vector(3.0), dice.scale(0.01, 5.0));
    let (query, balls, point) = (world.query(filter), balls_within(world, filter), Vec3::from(place));
    let distance = |id: &BallId| world.x(*id).distance_squared(point);
    let nearer = |a: &BallId, b: &BallId| distance(a).total_cmp(&distance(b));
    let near = |reach: f32| {
        let mut ids =
            Vec::from_iter(balls.iter().filter(|(_, x, r)| x.distance(point) <= reach + r).map(|ball| ball.0));
        ids.sort_by(nearer);
        ids
    };
    assert_eq!(query.balls_near(place, reach), near(reach));
    assert_eq!(query.ball_at(place), near(0.0).first().copied());
    assert_eq!(nearest_ball(world, place), world.ball_ids().iter().copied().min_by(nearer));
    let inside = balls.iter().filter(|(_, x, _)| x.cmpge(point - reach).all() && x.cmple(point + reach).all());
    assert_eq!(
        query.balls_in((point - reach).into(), (point + reach).into()),
        Vec::from_iter(inside.map(|ball| ball.0))
    );

    let is_seen = |alone: &&AnyWorld| filter.obstacles && alone.obstacles().all(|(_, one)| admits(filter, one.groups));
    let obstacles = obstacles.iter().filter(is_seen);
    let touched = Vec::from_iter(obstacles.clone().filter_map(|alone| alone.obstacle_at(place, reach)));
    assert!(query.obstacle_at(place, reach).map_or(touched.is_empty(), |id| touched.contains(&id)));

    let (direction, reach) = (dice.vector(1.0), if dice.random.bool() { reach } else { f32::INFINITY });
    let walls =
        obstacles.filter_map(|alone| alone.raycast(place, direction, reach)).map(|hit| (hit.collider, hit.distance));
    let balls =
        balls.iter().filter_map(|&(id, x, r)| Some((Collider::Ball(id), entry(point, direction.into(), x, r)?)));
    let hits = Vec::from_iter(walls.chain(balls).filter(|&(_, distance)| distance <= reach));
    let first = hits.iter().map(|&(_, distance)| distance).reduce(f32::min);
    let hit = query.raycast(place, direction, reach);
    assert_eq!(hit.is_some(), first.is_some());
    if let Some((hit, first)) = hit.zip(first) {
        assert_near(hit.distance, first, 1e-3, "the ray's length");
        assert!(hits.iter().any(|&(collider, distance)| collider == hit.collider && distance < first + 1e-3));
    }

    // A copy has no index yet, so even ties must come out the same with and without one.
    let copy = world.clone();
    assert_eq!(hit, copy.query(filter).raycast(place, direction, reach));
    assert_eq!(query.obstacle_at(place, reach), copy.query(filter).obstacle_at(place, reach));
}

#[test]
fn queries_find_what_a_look_at_everything_does_between_any_edits_and_steps() {
    for_each_seed(|mut dice| {
        let mut world = workbench(&mut dice);
        dice.add_surroundings(&mut world);
        for _ in 0..40 {
            if dice.random.u32(..3) == 0 {
                world.step(FRAME).unwrap();
            } else {
                (0..3).for_each(|_| _ = dice.edit(&mut world));
            }
            let obstacles = obstacles_apart(&world);
            (0..dice.random.u32(..16)).for_each(|_| assert_queries_agree(&mut dice, &world, &obstacles));
        }
    });
}
