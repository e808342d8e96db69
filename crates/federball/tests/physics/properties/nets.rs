//! Random nets of springs, of any stiffness and with masses far apart, under random blows.

use super::dice::Dice;
use super::for_each_seed;
use crate::support::*;

/// Each ball hangs on one to three earlier ones, which makes chains, trees and frames.
fn net(dice: &mut Dice, world: &mut AnyWorld) -> Vec<BallId> {
    let (stiffness, ratio) = (dice.scale(1e5, 1e14), dice.scale(1.0, 1e3));
    let (radius, damping) = (dice.pick(&[0.0, 0.03]).unwrap(), dice.pick(&[0.0, 0.0, 0.1, 1.0]).unwrap());
    let (strings, bracing) = (dice.pick(&[0.0, 0.3, 1.0]).unwrap(), dice.random.usize(1..4));
    let mut balls = vec![world.put(ball(Vec3::ZERO, radius).mass(1.0).pinned(dice.random.bool()))];
    for _ in 0..dice.random.u32(2..60) {
        let near = balls[balls.len().saturating_sub(dice.random.usize(1..4))];
        let place = world.x(near) + Vec3::from(dice.vector(1.0)).normalize() * dice.between(0.1, 0.3);
        if balls.iter().any(|&other| world.x(other).distance(place) < 0.09) || place.abs().max_element() > 1.4 {
            continue;
        }
        let new = world.put(ball(place, radius).mass(dice.scale(1.0 / ratio, 1.0)));
        let mut nearest = balls.clone();
        nearest.sort_by(|&a, &b| world.x(a).distance(place).total_cmp(&world.x(b).distance(place)));
        for &other in nearest.iter().take(dice.random.usize(1..=bracing)) {
            let spring = Spring::new([other, new], stiffness * dice.scale(0.1, 10.0)).damping_ratio(damping);
            world.join(spring.pull_only(dice.random.f32() < strings));
        }
        balls.push(new);
    }
    balls
}

#[test]
fn no_net_of_springs_gains_energy() {
    for_each_seed(|mut dice| {
        let mut world = earth(dice.dimensions, dice.pick(&[0.0, 0.5]).unwrap(), dice.pick(&[0.0, 0.4]).unwrap());
        world.wall(container(dice.dimensions, Vec3::splat(-1.5), Vec3::splat(1.5)));
        let balls = net(&mut dice, &mut world);
        let fps = dice.pick(&[30.0, 60.0, 144.0]).unwrap();
        let mut budget = world.energy().total();
        for _ in 0..3 {
            let struck = dice.pick(&balls).unwrap();
            let mass = world.ball(struck).unwrap().mass.unwrap();
            budget -= world.energy().total();
            world.apply_impulse(struck, dice.vector(5.0 * mass)).unwrap();
            budget += world.energy().total();
            let scale = world.energy().kinetic + f64::from(world.mass() * G);
            world.watch_at(0.5, fps, |world| {
                assert_below(world.energy().total(), budget + 0.01 * scale, (world.frame(), scale, world.report()));
                assert_eq!(world.report().rescued, 0, "frame {}: nothing crushes here", world.frame());
            });
        }
    });
}
